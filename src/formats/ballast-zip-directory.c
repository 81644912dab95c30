/* No checksum covers a zip's names, and libarchive does not compare their two copies. A run could lose a rank. */

#include "formats/ballast-zip-directory-private.h"

#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum
{
  END_SIZE = 22,
  END_COUNT_AT = 10,
  END_DIRECTORY_AT = 16,

  ENTRY_SIZE = 46,
  ENTRY_SYSTEM_AT = 5,
  ENTRY_CHECKSUM_AT = 16,
  ENTRY_LENGTHS_AT = 28, /* of the name, the extra fields and the comment, which follow in this order */
  ENTRY_MODE_AT = 40,
  ENTRY_HEADER_AT = 42,

  HEADER_SIZE = 30,
  HEADER_NAME_LENGTH_AT = 26,

  SYSTEM_UNIX = 3,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

static guint32
decode (const guint8 *bytes, gsize size)
{
  guint32 value = 0;

  while (size-- > 0)
    value = value << 8 | bytes[size];
  return value;
}

static gboolean
read_at (FILE *file, goffset offset, void *bytes, gsize size)
{
  return pread (fileno (file), bytes, size, offset) == (gssize) size;
}

static gboolean
read_record (FILE *file, goffset offset, const char *signature, guint8 *record, gsize size)
{
  return read_at (file, offset, record, size) && memcmp (record, signature, strlen (signature)) == 0;
}

/* Only a comment follows it. */
static gboolean
find_end (FILE *file, guint8 *end)
{
  goffset size = lseek (fileno (file), 0, SEEK_END);
  gsize length = CLAMP (size, 0, END_SIZE + G_MAXUINT16);
  g_autofree guint8 *tail = g_malloc (length);

  if (!read_at (file, size - (goffset) length, tail, length))
    return FALSE;
  for (; length >= END_SIZE; length--)
    if (memcmp (tail + length - END_SIZE, "PK\5\6", 4) == 0)
      {
        memcpy (end, tail + length - END_SIZE, END_SIZE);
        return TRUE;
      }
  return FALSE;
}

/* A name stands both in the directory and before the member's data, and libarchive reads only the second. */
static gboolean
is_entry_sound (FILE *file, const guint8 *entry, goffset name_at)
{
  guint8 header[HEADER_SIZE];
  goffset header_at = decode (entry + ENTRY_HEADER_AT, 4);
  gsize length = decode (entry + ENTRY_LENGTHS_AT, 2);
  g_autofree char *names = g_malloc (2 * length + 1);

  /* A folder has no content, and so the checksum 0. */
  if (entry[ENTRY_SYSTEM_AT] == SYSTEM_UNIX && S_ISDIR (decode (entry + ENTRY_MODE_AT, 2)) &&
      decode (entry + ENTRY_CHECKSUM_AT, 4) != 0)
    return FALSE;
  if (!read_record (file, header_at, "PK\3\4", header, sizeof header) ||
      decode (header + HEADER_NAME_LENGTH_AT, 2) != length)
    return TRUE;
  return read_at (file, name_at, names, length) && read_at (file, header_at + HEADER_SIZE, names + length, length) &&
         memcmp (names, names + length, length) == 0;
}

/* What only Zip64's fields can place is not checked. */
gboolean
ballast_zip_check_directory (const char *path, guint n_entries_read, GCancellable *cancellable, GError **error)
{
  g_autoptr (FILE) file = fopen (path, "re");
  guint8 end[END_SIZE];
  guint8 entry[ENTRY_SIZE];

  if (file == NULL)
    return ballast_fail_with_errno (error);
  if (!find_end (file, end))
    return TRUE;

  guint n_entries = decode (end + END_COUNT_AT, 2);
  gboolean is_sound = n_entries == G_MAXUINT16 || n_entries == (guint16) n_entries_read;

  for (goffset at = decode (end + END_DIRECTORY_AT, 4);
       is_sound && read_record (file, at, "PK\1\2", entry, ENTRY_SIZE);)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      at += ENTRY_SIZE;
      is_sound = is_entry_sound (file, entry, at);
      for (gsize i = 0; i < 3; i++)
        at += decode (entry + ENTRY_LENGTHS_AT + 2 * i, 2);
    }
  return is_sound || ballast_fail (error, _ ("The archive is damaged: its directory does not agree with its entries."));
}
