#include "formats/ballast-content-private.h"

#include <glib/gi18n-lib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SIGNATURE(offset, bytes, sentence)                                                                             \
  {                                                                                                                    \
    offset, bytes, sizeof (bytes) - 1, sentence                                                                        \
  }

static const char putty_key[] = N_ ("The file is a PuTTY key, not a packed profile.");
static const char lfs_pointer[] = N_ ("The file is a Git LFS pointer: fetch its content with “git lfs pull”.");
static const char archive[] = N_ ("The file is a zip or tar archive: import it into the library, or unpack it.");
static const char compressed[] = N_ ("The file is compressed by another program than gzip: decompress it first.");
static const char compressed_twice[] = N_ ("The file is compressed twice: decompress it once.");
static const char utf16[] = N_ ("The file is UTF-16 text, which no profiler writes: save it as UTF-8.");

static const struct
{
  gsize offset;
  const char *bytes;
  gsize length;
  const char *sentence;
} signatures[] = {
  SIGNATURE (0, "PuTTY-User-Key-File", putty_key),
  SIGNATURE (0, "version https://git-lfs", lfs_pointer),
  SIGNATURE (0, "PK\3\4", archive),
  SIGNATURE (0, "PK\5\6", archive),
  SIGNATURE (257, "ustar", archive),
  SIGNATURE (0, "BZh", compressed),
  SIGNATURE (0, "\3757zXZ", compressed),
  SIGNATURE (0, "\x28\xb5\x2f\xfd", compressed),
  SIGNATURE (0, "\x1f\x8b", compressed_twice),
  SIGNATURE (0, "\xff\xfe", utf16),
  SIGNATURE (0, "\xfe\xff", utf16),
};

static gboolean
holds (const guint8 *head, gsize length, const char *text)
{
  return memmem (head, length, text, strlen (text)) != NULL;
}

/* Without a byte order mark, UTF-16 shows by a NUL beside each of its first letters. */
static gboolean
is_bare_utf16 (const guint8 *head, gsize length)
{
  const gsize probed = 16;
  if (length < probed)
    return FALSE;

  gsize letter = head[0] == '\0' ? 1 : 0;
  for (gsize i = 0; i < probed; i += 2)
    if (head[i + 1 - letter] != '\0' || !(g_ascii_isprint (head[i + letter]) || g_ascii_isspace (head[i + letter])))
      return FALSE;
  return TRUE;
}

gsize
ballast_content_find_text (const guint8 *head, gsize length)
{
  gsize start = 0;

  if (length >= strlen (BYTE_ORDER_MARK) && memcmp (head, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)) == 0)
    start = strlen (BYTE_ORDER_MARK);
  while (start < length && g_ascii_isspace (head[start]))
    start++;
  return start;
}

gsize
ballast_content_skip_count (const guint8 *head, gsize length)
{
  gsize start = ballast_content_find_text (head, length);
  gsize at = start;

  while (at < length && g_ascii_isdigit (head[at]))
    at++;
  if (at == start)
    return length;
  while (at < length && g_ascii_isspace (head[at]))
    at++;
  return at;
}

const char *
ballast_content_identify (const guint8 *head, gsize length)
{
  for (guint i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (length >= signatures[i].offset + signatures[i].length &&
        memcmp (head + signatures[i].offset, signatures[i].bytes, signatures[i].length) == 0)
      return _ (signatures[i].sentence);

  if (is_bare_utf16 (head, length))
    return _ (utf16);
  if (length > 0 && holds (head, MIN (length, 64), " dynamic_trace_events"))
    return _ ("The file holds the definitions of a TAU trace, whose records are in .trc files.");
  return NULL;
}

const char *
ballast_content_describe (const guint8 *head, gsize length)
{
  const char *known = ballast_content_identify (head, length);
  if (known != NULL)
    return known;

  gsize start = ballast_content_find_text (head, length);
  if (start == length)
    return _ ("The file is empty.");
  if (memchr (head, '\0', length) != NULL)
    return _ ("The file holds binary data that is not a profile.");
  if (holds (head, length, "<html") || holds (head, length, "<HTML"))
    return _ ("The file is a web page, not a profile.");
  if (head[start] == '<')
    return _ ("The file holds XML that is not a profile.");
  return _ ("The file holds text that is not a profile.");
}
