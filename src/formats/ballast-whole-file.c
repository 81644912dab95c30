#include "formats/ballast-whole-file-private.h"

#include "formats/ballast-format-private.h"
#include "formats/ballast-input-private.h"

#include <glib/gi18n-lib.h>

gboolean
ballast_read_whole_file (const char *path, gboolean (*recognize) (const guint8 *head, gsize length),
                         guint max_megabytes, GString *content, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastInput) input = ballast_input_open (path, NULL, cancellable, error);
  guint8 *block = NULL;
  gsize length = 0;

  g_string_truncate (content, 0);
  while (input != NULL && ballast_input_read (input, &block, &length, error))
    {
      if (length == 0 ||
          (content->len >= BALLAST_HEAD_SIZE && !recognize ((const guint8 *) content->str, content->len)))
        return TRUE;
      if (content->len + length > (gsize) max_megabytes << 20)
        {
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The file is past the limit of %d MiB."),
                       max_megabytes);
          break;
        }
      g_string_append_len (content, (const char *) block, (gssize) length);
    }
  return FALSE;
}
