#include "formats/ballast-edited-text-private.h"

#include <glib/gi18n-lib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLOCK_SIZE 65536

/* Stops soon after @limit, since a pipe tells no size. */
static gboolean
read_bytes (const char *path, const char *name, gsize limit, GString *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autofree char *block = g_malloc (BLOCK_SIZE);

  for (gssize length = 1; stream != NULL && length > 0 && bytes->len <= limit;)
    {
      if ((length = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_SIZE, cancellable, error)) < 0)
        {
          g_prefix_error (error, "%s: ", name);
          return FALSE;
        }
      g_string_append_len (bytes, block, length);
    }
  return stream != NULL;
}

/* NULL if the bytes are no text. */
static char *
decode (const GString *bytes)
{
  gsize length = bytes->len;

  if (g_str_has_prefix (bytes->str, "\xff\xfe") || g_str_has_prefix (bytes->str, "\xfe\xff"))
    {
      g_autofree char *text = g_convert (bytes->str, (gssize) length, "UTF-8", "UTF-16", NULL, &length, NULL);

      return text != NULL && strlen (text) == length ? g_steal_pointer (&text) : NULL;
    }
  if (strlen (bytes->str) != length)
    return NULL;
  return g_strdup (bytes->str + (g_str_has_prefix (bytes->str, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0));
}

void
ballast_unify_line_ends (char *text)
{
  char *out = text;

  for (const char *in = text; *in != '\0'; in++)
    if (*in != '\r')
      *out++ = *in;
    else if (in[1] != '\n')
      *out++ = '\n';
  *out = '\0';
}

char *
ballast_read_edited_text (const char *path, guint max_mebibytes, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GString) bytes = g_string_new (NULL);
  gsize limit = (gsize) max_mebibytes << 20;

  if (!read_bytes (path, name, limit, bytes, cancellable, error))
    return NULL;
  if (bytes->len > limit)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("%1$s is too large: the limit is %2$u MiB."), name,
                   max_mebibytes);
      return NULL;
    }

  char *text = decode (bytes);

  if (text == NULL)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED, _ ("%s is not a text file."), name);
  else
    ballast_unify_line_ends (text);
  return text;
}
