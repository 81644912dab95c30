#include "formats/ballast-whole-file-private.h"

#include "formats/ballast-format-private.h"
#include "formats/ballast-input-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* A gzipped file gets this much memory on trust, or this many times its size. For more it is surveyed first. */
#define TRUSTED_SIZE ((guint64) 16 << 20)
#define TRUSTED_EXPANSION 8

/* A name, or a value in the metadata, cannot be as long. */
#define MAX_FILLER_MEGABYTES 64

static gboolean
check_size (guint64 size, guint max_megabytes, GError **error)
{
  if (size <= (guint64) max_megabytes << 20)
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The file is past the limit of %d MiB."), max_megabytes);
  return FALSE;
}

/* In text, each record has quotes and metadata has tags. In a recording, these bytes are among the numbers. */
static gboolean
is_filler (const guint8 *block, gsize length)
{
  return memchr (block, '"', length) == NULL && memchr (block, '<', length) == NULL;
}

/* Inflates the file without keeping any of it. */
static gboolean
survey (const char *path, guint max_megabytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastInput) input = ballast_input_open (path, NULL, cancellable, error);
  guint8 *block = NULL;
  gsize length = 0;

  for (guint64 size = 0, n_filled = 0; input != NULL && ballast_input_read (input, &block, &length, error);)
    {
      if (length == 0)
        return TRUE;
      size += length;
      n_filled = is_filler (block, length) ? n_filled + length : 0;
      if (!check_size (size, max_megabytes, error))
        break;
      if (n_filled > (guint64) MAX_FILLER_MEGABYTES << 20)
        {
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                       _ ("The file inflates to more than %d MiB in a row that hold no part of a profile."),
                       MAX_FILLER_MEGABYTES);
          break;
        }
    }
  return FALSE;
}

static guint64
measure_file (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : 0;
}

gboolean
ballast_read_whole_file (const char *path, gboolean (*recognize) (const guint8 *head, gsize length),
                         guint max_megabytes, GString *content, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastInput) input = ballast_input_open (path, NULL, cancellable, error);
  guint8 *block = NULL;
  gsize length = 0;
  gboolean is_surveyed = FALSE;

  g_string_truncate (content, 0);
  while (input != NULL && ballast_input_read (input, &block, &length, error))
    {
      if (length == 0 ||
          (content->len >= BALLAST_HEAD_SIZE && !recognize ((const guint8 *) content->str, content->len)))
        return TRUE;

      guint64 size = content->len + length;
      guint64 file_size = size > TRUSTED_SIZE ? measure_file (path) : 0;

      if (!check_size (MAX (size, file_size), max_megabytes, error))
        break;
      if (!is_surveyed && size > MAX (TRUSTED_SIZE, TRUSTED_EXPANSION * file_size) &&
          !(is_surveyed = survey (path, max_megabytes, cancellable, error)))
        break;
      g_string_append_len (content, (const char *) block, (gssize) length);
    }
  return FALSE;
}
