#include "cli/ballast-records.h"

#include "views/ballast-csv-private.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <stdio.h>

#define FLUSH_SIZE (64 << 10)

/* json-glib only quotes text here: it would need a million rows in memory, and its version 1.6 writes 1e+20 wrongly. */
struct _BallastRecords
{
  gboolean is_json;
  GString *buffer;
  JsonGenerator *generator;
  gboolean is_first; /* in the innermost object, list or row */
  guint row_depth;   /* in JSON, a row may hold a list of rows */
};

BallastRecords *
ballast_records_new (BallastOutputFormat format)
{
  BallastRecords *self = g_new0 (BallastRecords, 1);

  self->is_json = format == BALLAST_OUTPUT_JSON;
  self->buffer = g_string_new (self->is_json ? "{" : "");
  self->generator = json_generator_new ();
  self->is_first = TRUE;
  return self;
}

static void
flush (BallastRecords *self)
{
  /* A failure shows in the stream's error flag, which main() reports. */
  (void) fwrite (self->buffer->str, 1, self->buffer->len, stdout);
  g_string_truncate (self->buffer, 0);
}

void
ballast_records_free (BallastRecords *self)
{
  g_string_append (self->buffer, self->is_json ? "\n}\n" : "");
  flush (self);
  g_string_free (self->buffer, TRUE);
  g_object_unref (self->generator);
  g_free (self);
}

static void
append_json_text (BallastRecords *self, const char *text)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);

  json_generator_set_root (self->generator, node);
  json_generator_to_gstring (self->generator, self->buffer);

  /* The one control character that json-glib 1.6 leaves bare. */
  if (strchr (text, '\x1f') != NULL)
    g_string_replace (self->buffer, "\x1f", "\\u001f", 0);
}

/* Returns whether the format has a place for the value. */
static gboolean
begin_value (BallastRecords *self, const char *key)
{
  if (!self->is_json && self->row_depth == 0)
    return FALSE;

  if (!self->is_first)
    g_string_append_c (self->buffer, ',');
  if (self->is_json)
    g_string_append (self->buffer, self->row_depth == 0 ? "\n  " : self->is_first ? "" : " ");
  self->is_first = FALSE;

  if (self->is_json && key != NULL)
    {
      /* A row's keys are our own words, and need no escapes. */
      if (self->row_depth > 0)
        g_string_append_c (g_string_append (g_string_append_c (self->buffer, '"'), key), '"');
      else
        append_json_text (self, key);
      g_string_append (self->buffer, ": ");
    }
  return TRUE;
}

static void
put_bare (BallastRecords *self, const char *key, const char *text)
{
  if (begin_value (self, key))
    g_string_append (self->buffer, text != NULL ? text : self->is_json ? "null" : "");
}

void
ballast_records_put_text (BallastRecords *self, const char *key, const char *text)
{
  /* A trial's names are UTF-8, but paths need not be. */
  g_autofree char *mended = text != NULL && !g_utf8_validate (text, -1, NULL) ? g_utf8_make_valid (text, -1) : NULL;

  if (text == NULL)
    put_bare (self, key, NULL);
  else if (!begin_value (self, key))
    return;
  else if (self->is_json)
    append_json_text (self, mended ?: text);
  else
    ballast_csv_append_text (self->buffer, mended ?: text, ',');
}

void
ballast_records_put_number (BallastRecords *self, const char *key, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  put_bare (self, key, isfinite (number) ? g_ascii_dtostr (digits, sizeof digits, number) : NULL);
}

void
ballast_records_put_boolean (BallastRecords *self, const char *key, gboolean value)
{
  put_bare (self, key, value ? "true" : "false");
}

static void
open_bracket (BallastRecords *self, const char *key, const char *bracket)
{
  if (self->is_json)
    put_bare (self, key, bracket);
  self->is_first = TRUE;
}

static void
close_bracket (BallastRecords *self, const char *bracket)
{
  if (self->is_json)
    g_string_append (self->buffer, bracket);
  self->is_first = FALSE;
}

void
ballast_records_begin_object (BallastRecords *self, const char *key)
{
  open_bracket (self, key, "{");
}

void
ballast_records_end_object (BallastRecords *self)
{
  close_bracket (self, "}");
}

void
ballast_records_begin_list (BallastRecords *self, const char *key, const char *header)
{
  open_bracket (self, key, "[");
  if (!self->is_json)
    g_string_append_printf (self->buffer, "%s\n", header);
}

void
ballast_records_begin_row (BallastRecords *self)
{
  open_bracket (self, NULL, "{");
  self->row_depth++;
}

void
ballast_records_end_row (BallastRecords *self)
{
  close_bracket (self, "}");
  self->row_depth--;
  if (!self->is_json)
    g_string_append_c (self->buffer, '\n');
  if (self->buffer->len >= FLUSH_SIZE)
    flush (self);
}

void
ballast_records_end_list (BallastRecords *self)
{
  close_bracket (self, "]");
}
