#include "formats/ballast-lines-private.h"

#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  BallastLineFunc func;
  gpointer data;
  BallastLine line; /* what the blocks so far hold of it */
  char last_end;
} Splitter;

static gboolean
split_block (Splitter *self, const char *at, const char *end, GError **error)
{
  BallastLine *line = &self->line;

  for (; at < end; at++)
    {
      const char *start = at;

      while (at < end && *at != '\0' && *at != '\n' && *at != '\r')
        at++;
      g_string_append_len (line->text, start, at - start);
      if (line->text->len > BALLAST_MAX_LINE_SIZE)
        {
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("Line %1$u is longer than %2$u MiB."),
                       line->number, BALLAST_MAX_LINE_SIZE >> 20);
          return FALSE;
        }
      if (at == end)
        break;
      if (*at == '\0')
        return ballast_fail_at_line (error, line->number, "%s", _ ("The text breaks off in binary data."));

      gboolean ends_a_line = line->text->len > 0 || self->last_end != '\r' || *at != '\n';

      if (ends_a_line && !self->func (self->data, line, error))
        return FALSE;
      line->number += ends_a_line;
      self->last_end = *at;
      g_string_truncate (line->text, 0);
    }
  return TRUE;
}

static void
split_input (Splitter *self, BallastInput *input, GError **error)
{
  for (gsize length = 1; length > 0;)
    {
      guint8 *block = NULL;

      if (!ballast_input_read (input, &block, &length, error) ||
          !split_block (self, (const char *) block, (const char *) block + length, error))
        return;
    }
  self->line.lacks_end = TRUE;
  if (self->line.text->len > 0)
    self->func (self->data, &self->line, error);
}

gboolean
ballast_read_lines (const char *path, BallastLineFunc func, gpointer data, BallastProgress *progress,
                    GCancellable *cancellable, GError **error)
{
  GError *fault = NULL;
  g_autoptr (BallastInput) input = ballast_input_open (path, progress, cancellable, &fault);
  g_autoptr (GString) text = g_string_new (NULL);

  if (input != NULL)
    split_input (&(Splitter){ func, data, { text, 1 } }, input, &fault);
  if (fault == NULL)
    return TRUE;
  g_propagate_error (error, fault);
  return FALSE;
}
