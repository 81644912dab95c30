#include "views/ballast-csv-private.h"

#include <math.h>

#define FLUSH_SIZE (64 << 10)

const char *
ballast_get_nick (GType type, guint value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);

  return g_enum_get_value (values, (int) value)->value_nick;
}

const char **
ballast_list_nicks (GType type)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  const char **nicks = g_new0 (const char *, values->n_values + 1);

  for (guint i = 0; i < values->n_values; i++)
    nicks[i] = ballast_get_nick (type, i);
  return nicks;
}

void
ballast_csv_append_text (GString *line, const char *text, char separator)
{
  if (text == NULL)
    return;

  const char *quote = strpbrk (text, "\"\r\n") != NULL || strchr (text, separator) != NULL ? "\"" : "";

  g_string_append (line, quote);

  /* A spreadsheet would take these for the start of a formula. */
  if (*text != '\0' && strchr ("=+-@\t\r", *text) != NULL)
    g_string_append_c (line, '\'');
  for (const char *at = text; *at != '\0'; at++)
    {
      if (*at == '"')
        g_string_append_c (line, '"');
      g_string_append_c (line, *at);
    }
  g_string_append (line, quote);
}

void
ballast_csv_append_number (GString *line, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (number))
    g_string_append (line, g_ascii_dtostr (digits, sizeof digits, number));
}

void
ballast_csv_add_text (BallastCsv *self, const char *text)
{
  ballast_csv_append_text (g_string_append_c (self->text, self->separator), text, self->separator);
}

void
ballast_csv_add_number (BallastCsv *self, double number)
{
  ballast_csv_append_number (g_string_append_c (self->text, self->separator), number);
}

gboolean
ballast_csv_write (BallastCsvSource source, const guint *rows, guint n_rows, BallastExportFormat format,
                   GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  BallastCsv csv = { text, format == BALLAST_EXPORT_FORMAT_TSV ? '\t' : ',' };

  for (gsize line = 0; line <= n_rows; line++)
    {
      if (line == 0)
        source.add_header (source.data, &csv);
      else
        source.add_row (source.data, &csv, rows[line - 1]);
      g_string_append_c (text, '\n');
      if (line < n_rows && text->len < FLUSH_SIZE)
        continue;
      if (!g_output_stream_write_all (stream, text->str, text->len, NULL, cancellable, error))
        return FALSE;
      g_string_truncate (text, 0);
    }
  return TRUE;
}
