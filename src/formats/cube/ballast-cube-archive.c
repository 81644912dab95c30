/* libarchive cannot serve here: it refuses the wrong checksums that Cube 4.8 and 4.9 write, and it does not seek. */

#include "formats/cube/ballast-cube-archive-private.h"

#include "formats/ballast-archive-private.h"
#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum
{
  BLOCK_SIZE = 512,
  NAME_LENGTH = 100,
  SIZE_AT = 124,
  SIZE_LENGTH = 12,
  TYPE_AT = 156,
  MAGIC_AT = 257,
  MAX_PAX_SIZE = 1 << 16,
};

struct _BallastCubeArchive
{
  int descriptor;
  guint64 size;
  gboolean is_copy;
  struct timespec modified;
  gboolean has_changed; /* atomic */
  GHashTable *members;
};

static gboolean
holds_at (const guint8 *bytes, gsize length, gsize offset, const char *text)
{
  return length >= offset + strlen (text) && memcmp (bytes + offset, text, strlen (text)) == 0;
}

static gboolean
is_header (const guint8 *block, gsize length)
{
  return holds_at (block, length, MAGIC_AT, "ustar");
}

static char *
dup_name (const guint8 *header)
{
  gsize skipped = holds_at (header, NAME_LENGTH, 0, "./") ? 2 : 0;

  return g_strndup ((const char *) header + skipped, NAME_LENGTH - skipped);
}

gboolean
ballast_cube_archive_recognize (const guint8 *head, gsize length)
{
  g_autofree char *name = is_header (head, length) ? dup_name (head) : NULL;

  return name != NULL && (g_str_equal (name, BALLAST_CUBE_ANCHOR) || g_str_equal (name, "remapping.spec") ||
                          (strchr (name, '/') == NULL && (holds_at (head, length, BLOCK_SIZE, "CUBEX.") ||
                                                          holds_at (head, length, BLOCK_SIZE, "ZCUBEX."))));
}

static void
member_free (gpointer member)
{
  g_free (((BallastCubeMember *) member)->name);
  g_free (member);
}

void
ballast_cube_archive_free (BallastCubeArchive *self)
{
  if (self->descriptor >= 0)
    close (self->descriptor);
  g_hash_table_unref (self->members);
  g_free (self);
}

static gboolean
fail_as_cut (BallastCubeArchive *self, GError **error)
{
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The file is cut off after %'llu bytes."),
               (unsigned long long) self->size);
  return FALSE;
}

gboolean
ballast_cube_member_fail (const BallastCubeMember *member, guint64 offset, GError **error)
{
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
               _ ("%s: The file is damaged: what it keeps at byte %llu does not fit there."), member->name,
               (unsigned long long) offset);
  return FALSE;
}

static gboolean
read_at (BallastCubeArchive *self, guint64 offset, void *bytes, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize length =
          TEMP_FAILURE_RETRY (pread (self->descriptor, (char *) bytes + done, size - done, (off_t) (offset + done)));

      if (length <= 0)
        return length < 0 ? ballast_fail_with_errno (error) : fail_as_cut (self, error);
      done += length;
    }
  return TRUE;
}

static int
open_nameless_file (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "ballast-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (descriptor >= 0)
    unlink (path);
  return descriptor;
}

static gboolean
copy (BallastCubeArchive *self, const char *path, gboolean inflates, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastInput) input = ballast_input_open (path, NULL, cancellable, error);
  BallastAllowance allowance = ballast_archive_get_allowance (path);

  if (input == NULL)
    return FALSE;

  close (self->descriptor);
  self->descriptor = inflates ? open_nameless_file () : memfd_create ("cubex", MFD_CLOEXEC);
  self->is_copy = TRUE;
  self->size = 0;
  if (self->descriptor < 0)
    return inflates ? ballast_archive_fail_writing (error) : ballast_fail_with_errno (error);

  for (gsize length = 1; length > 0; self->size += length)
    {
      guint8 *block = NULL;

      if (!ballast_input_read (input, &block, &length, error) ||
          !ballast_allowance_check (&allowance, self->size + length, error))
        return FALSE;
      for (gssize done = 0, written = 0; (gsize) done < length; done += written)
        if ((written = TEMP_FAILURE_RETRY (write (self->descriptor, block + done, length - done))) < 0)
          return inflates ? ballast_archive_fail_writing (error) : ballast_fail_with_errno (error);
    }
  return TRUE;
}

/* Octal digits or, after a byte of 0x80, a big-endian number. */
static gboolean
parse_size (const guint8 *field, guint64 *size)
{
  g_autofree char *digits = g_strndup ((const char *) field, SIZE_LENGTH);

  if (field[0] != 0x80)
    return g_ascii_string_to_unsigned (g_strstrip (digits), 8, 0, G_MAXINT64, size, NULL);
  memcpy (size, field + SIZE_LENGTH - sizeof *size, sizeof *size);
  *size = GUINT64_FROM_BE (*size);
  return TRUE;
}

/* A member of 8 GiB or more has its size in a pax header before it. Leaves @size alone if the header has none. */
static gboolean
read_pax_size (BallastCubeArchive *self, const BallastCubeMember *pax, guint64 *size, GError **error)
{
  gsize length = MIN (pax->size, MAX_PAX_SIZE);
  g_autofree char *records = g_malloc0 (length + 1);

  if (!read_at (self, pax->start, records, length, error))
    return FALSE;

  const char *record = strstr (records, " size=");

  if (record != NULL)
    *size = g_ascii_strtoull (record + strlen (" size="), NULL, 10);
  return TRUE;
}

static gboolean
check_start (BallastCubeArchive *self, GError **error)
{
  guint8 head[BLOCK_SIZE];
  gsize length = MIN (self->size, sizeof head);

  if (!read_at (self, 0, head, length, error))
    return FALSE;
  if (is_header (head, length))
    return TRUE;
  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE, ballast_content_describe (head, length));
  return FALSE;
}

static gboolean
list_members (BallastCubeArchive *self, GCancellable *cancellable, GError **error)
{
  static const guint8 end_mark[BLOCK_SIZE];
  guint8 header[BLOCK_SIZE];
  guint64 pax_size = 0;

  for (guint64 at = 0; !g_cancellable_set_error_if_cancelled (cancellable, error);)
    {
      if (!read_at (self, at, header, sizeof header, error))
        return FALSE;

      /* CubeW pads a member that ends with its block by a whole further block. */
      if (memcmp (header, end_mark, sizeof header) == 0)
        {
          at += BLOCK_SIZE;
          if (at + BLOCK_SIZE > self->size)
            return TRUE;
          if (!read_at (self, at, header, sizeof header, error))
            return FALSE;
          if (!is_header (header, sizeof header))
            return TRUE;
        }

      g_autofree char *name = dup_name (header);
      BallastCubeMember member = { name, at + BLOCK_SIZE, pax_size };

      if (!is_header (header, sizeof header) || (pax_size == 0 && !parse_size (header + SIZE_AT, &member.size)))
        return ballast_cube_member_fail (&(BallastCubeMember){ (char *) "tar" }, at, error);
      if (member.start > self->size || member.size > self->size - member.start)
        return fail_as_cut (self, error);

      at = member.start + (member.size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
      pax_size = 0;
      if (header[TYPE_AT] == 'x' && !read_pax_size (self, &member, &pax_size, error))
        return FALSE;
      if (header[TYPE_AT] == '0' || header[TYPE_AT] == '\0')
        g_hash_table_replace (self->members, g_steal_pointer (&name), g_memdup2 (&member, sizeof member));
    }
  return FALSE;
}

BallastCubeArchive *
ballast_cube_archive_open (const char *path, gsize copy_limit, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastCubeArchive) self = g_new0 (BallastCubeArchive, 1);
  struct stat status;
  guint8 magic[2];

  self->members = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, member_free);
  self->descriptor = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->descriptor < 0 || fstat (self->descriptor, &status) != 0)
    {
      ballast_fail_with_errno (error);
      return NULL;
    }
  self->size = status.st_size;
  self->modified = status.st_mtim;

  gboolean is_gzip = read_at (self, 0, magic, sizeof magic, NULL) && holds_at (magic, sizeof magic, 0, "\x1f\x8b");

  if ((is_gzip || self->size <= copy_limit) && !copy (self, path, is_gzip, cancellable, error))
    return NULL;
  return check_start (self, error) && list_members (self, cancellable, error) ? g_steal_pointer (&self) : NULL;
}

const BallastCubeMember *
ballast_cube_archive_find (BallastCubeArchive *self, const char *name, GError **error)
{
  const BallastCubeMember *member = g_hash_table_lookup (self->members, name);

  if (member == NULL)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
                 _ ("The profile lacks its %s, and cannot be read without it."), name);
  return member;
}

gboolean
ballast_cube_archive_read (BallastCubeArchive *self, const BallastCubeMember *member, guint64 offset, void *bytes,
                           gsize size, GError **error)
{
  if (offset > member->size || size > member->size - offset)
    return ballast_cube_member_fail (member, offset, error);
  if (read_at (self, member->start + offset, bytes, size, error))
    return TRUE;
  g_atomic_int_set (&self->has_changed, TRUE);
  return FALSE;
}

gboolean
ballast_cube_archive_check (BallastCubeArchive *self, GError **error)
{
  struct stat status;

  if (!self->is_copy &&
      (fstat (self->descriptor, &status) != 0 || (guint64) status.st_size != self->size ||
       status.st_mtim.tv_sec != self->modified.tv_sec || status.st_mtim.tv_nsec != self->modified.tv_nsec))
    g_atomic_int_set (&self->has_changed, TRUE);
  if (!g_atomic_int_get (&self->has_changed))
    return TRUE;
  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                       _ ("The file was written over after it was opened."));
  return FALSE;
}
