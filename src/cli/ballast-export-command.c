#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"
#include "model/ballast-locale-private.h"
#include "views/ballast-long-table-private.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define HEADER "id,scope,full_name,file,path,basis,thread,label,metric,unit,exclusive,inclusive,calls"

enum
{
  FORMAT_CSV,
  FORMAT_JSON,
  FORMAT_FOLDED,
};

static const char *const formats[] = { "csv", "json", "folded", NULL };

/*
 * Readers guess the quoting and the columns' types from the first rows. So all text is quoted, which a separator that
 * every string holds brings about, and every value has a point or an exponent.
 */
static void
add_text (GString *line, const char *text)
{
  ballast_csv_append_text (g_string_append_c (line, ','), text, '\0');
}

static void
add_value (GString *line, double value)
{
  gsize start = g_string_append_c (line, ',')->len;

  ballast_csv_append_number (line, value);
  if (line->len > start && strpbrk (line->str + start, ".e") == NULL)
    g_string_append (line, ".0");
}

static double
get_thread (const BallastLongRow *row)
{
  return row->thread != BALLAST_NONE ? (double) row->thread : NAN;
}

static gboolean
write_csv_row (const BallastLongRow *row, gpointer data)
{
  GString *line = g_string_truncate (data, 0);

  ballast_csv_append_number (line, row->id);
  add_text (line, row->name);
  add_text (line, row->full_name);
  add_text (line, row->file);
  add_text (line, row->path);
  add_text (line, ballast_get_nick (BALLAST_TYPE_BASIS, row->basis));
  ballast_csv_append_number (g_string_append_c (line, ','), get_thread (row));
  add_text (line, row->thread_name);
  add_text (line, ballast_metric_get_name (row->metric));
  add_text (line, ballast_metric_get_unit (row->metric));
  add_value (line, row->exclusive);
  add_value (line, row->inclusive);
  add_value (line, row->calls);
  return puts (line->str) != EOF;
}

static void
write_csv (BallastView *view, const GArray *metrics)
{
  g_autoptr (GString) line = g_string_new (NULL);

  (void) puts (HEADER);
  ballast_long_table_visit (view, metrics, write_csv_row, line);
}

static gboolean
write_json_row (const BallastLongRow *row, gpointer records)
{
  ballast_records_begin_row (records);
  ballast_records_put_number (records, "id", row->id);
  ballast_records_put_text (records, "scope", row->name);
  ballast_records_put_text (records, "full_name", row->full_name);
  ballast_records_put_text (records, "file", row->file);
  ballast_records_put_text (records, "path", row->path);
  ballast_records_put_text (records, "basis", ballast_get_nick (BALLAST_TYPE_BASIS, row->basis));
  ballast_records_put_number (records, "thread", get_thread (row));
  ballast_records_put_text (records, "label", row->thread_name);
  ballast_records_put_text (records, "metric", ballast_metric_get_name (row->metric));
  ballast_records_put_text (records, "unit", ballast_metric_get_unit (row->metric));
  ballast_records_put_number (records, "exclusive", row->exclusive);
  ballast_records_put_number (records, "inclusive", row->inclusive);
  ballast_records_put_number (records, "calls", row->calls);
  ballast_records_end_row (records);
  return !ferror (stdout);
}

static void
write_json (BallastView *view, const GArray *metrics)
{
  g_autoptr (BallastRecords) records = ballast_records_new (BALLAST_OUTPUT_JSON);

  ballast_records_begin_list (records, "rows", HEADER);
  ballast_long_table_visit (view, metrics, write_json_row, records);
  ballast_records_end_list (records);
}

static gboolean
write_folded (BallastView *view, guint metric, GError **error)
{
  g_autoptr (GOutputStream) stream = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  g_autofree char *note = ballast_view_export_folded (view, &(BallastMeasure){ metric }, stream, NULL, error);

  if (note != NULL && *note != '\0')
    ballast_print_notice (note);
  return note != NULL;
}

static gboolean
choose_metrics (BallastCommand *command, char **names, GArray *metrics, GError **error)
{
  BallastTrial *trial = command->trial;
  g_autofree guint8 *is_named = g_new0 (guint8, ballast_trial_get_n_metrics (trial) + 1);
  g_autoptr (GString) left_out = g_string_new (NULL);

  for (guint i = 0, metric = 0; names != NULL && names[i] != NULL; i++)
    {
      if (!ballast_command_find_metric (command, names[i], &metric, error))
        return FALSE;
      is_named[metric] = TRUE;
    }

  for (guint metric = 0; metric < ballast_trial_get_n_metrics (trial); metric++)
    if (names != NULL ? is_named[metric] : ballast_long_table_suits (trial, metric))
      g_array_append_val (metrics, metric);
    else if (names == NULL && !ballast_trial_is_metric_empty (trial, metric))
      g_string_append_printf (left_out, "%s%s", left_out->len > 0 ? ", " : "",
                              ballast_metric_get_name (ballast_trial_get_metric (trial, metric)));

  g_autofree char *notice =
      g_strdup_printf (_ ("Metrics that do not add up are left out unless --metric names them: %s."), left_out->str);

  if (left_out->len > 0)
    ballast_print_notice (notice);
  return TRUE;
}

gboolean
ballast_run_export (BallastCommand *command, GError **error)
{
  g_autofree char *format_text = NULL;
  g_autofree char *view_text = NULL;
  g_auto (GStrv) names = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_text, N_ ("csv (default) or json; folded for flamegraph.pl"),
      N_ ("FORMAT") },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &view_text, N_ ("top-down for call paths (default), or flat for procedures"),
      N_ ("VIEW") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names, N_ ("Take this metric, and not all; repeatable"),
      N_ ("NAME") },
    { NULL },
  };
  g_autoptr (BallastLens) lens = ballast_lens_new (command, FALSE);
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (guint));
  guint format = FORMAT_CSV;
  guint metric = 0;
  guint is_flat = FALSE;

  command->has_no_format = TRUE;
  if (!ballast_command_parse (command, entries, error) ||
      !ballast_parse_choice ("--format", format_text, formats, &format, error) ||
      !ballast_parse_choice ("--view", view_text, (const char *const[]){ "top-down", "flat", NULL }, &is_flat, error))
    return FALSE;

  if (format == FORMAT_FOLDED && names != NULL && names[1] != NULL)
    return ballast_refuse_call (error, _ ("Folded stacks hold one metric: give --metric once."));

  ballast_locale_make_plain ();
  if (!ballast_lens_open (lens, error) ||
      !(format == FORMAT_FOLDED ? ballast_lens_find_metric (lens, names != NULL ? names[0] : NULL, &metric, error)
                                : choose_metrics (command, names, metrics, error)))
    return FALSE;

  g_autoptr (BallastView) view =
      view_text == NULL ? ballast_lens_make_view (lens, error)
                        : ballast_view_new (command->trial, is_flat ? BALLAST_VIEW_FLAT : BALLAST_VIEW_TOP_DOWN, error);

  if (view == NULL)
    return FALSE;
  if (format == FORMAT_FOLDED)
    return write_folded (view, metric, error);
  (format == FORMAT_JSON ? write_json : write_csv) (view, metrics);
  return TRUE;
}
