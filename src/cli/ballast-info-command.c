#include "cli/ballast-command.h"
#include "cli/ballast-terminal.h"

#include <glib/gi18n.h>
#include <math.h>

static double
get_total (BallastTrial *trial, guint metric, BallastStatistic statistic)
{
  return ballast_trial_get_total (trial, &(BallastMeasure){ metric, statistic });
}

static gboolean
differs (BallastTrial *trial, guint key)
{
  return ballast_trial_count_metadata_values (trial, key) > 1;
}

static void
write_json (BallastTrial *trial, guint thread)
{
  g_autoptr (BallastRecords) records = ballast_records_new (BALLAST_OUTPUT_JSON);
  guint n_keys = ballast_trial_get_n_metadata (trial);

  ballast_records_put_text (records, "format", ballast_trial_get_format (trial));
  ballast_records_put_text (records, "name", ballast_trial_get_name (trial));
  ballast_records_put_number (
      records, "threads", ballast_trial_get_n_threads (trial) > 0 ? (double) ballast_trial_get_n_threads (trial) : NAN);

  ballast_records_begin_list (records, "metrics", NULL);
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    {
      ballast_records_begin_row (records);
      ballast_records_put_text (records, "name", ballast_metric_get_name (ballast_trial_get_metric (trial, i)));
      ballast_records_put_text (records, "unit", ballast_metric_get_unit (ballast_trial_get_metric (trial, i)));
      ballast_records_put_boolean (records, "per_thread", ballast_trial_has_thread_values (trial, i));
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);

  ballast_records_begin_object (records, "metadata");
  for (guint key = 0; key < n_keys; key++)
    if (ballast_trial_get_metadata_value (trial, key, thread) != NULL)
      ballast_records_put_text (records, ballast_trial_get_metadata_name (trial, key),
                                ballast_trial_get_metadata_value (trial, key, thread));
  ballast_records_end_object (records);

  ballast_records_begin_list (records, "differing_metadata", NULL);
  for (guint key = 0; key < n_keys; key++)
    if (differs (trial, key))
      ballast_records_put_text (records, NULL, ballast_trial_get_metadata_name (trial, key));
  ballast_records_end_list (records);

  ballast_records_begin_list (records, "notices", NULL);
  for (const char *const *notice = ballast_trial_get_notices (trial); *notice != NULL; notice++)
    ballast_records_put_text (records, NULL, *notice);
  ballast_records_end_list (records);
}

static void
write_csv_row (BallastRecords *records, const char *section, const char *name, const char *value)
{
  ballast_records_begin_row (records);
  ballast_records_put_text (records, "section", section);
  ballast_records_put_text (records, "name", name);
  ballast_records_put_text (records, "value", value);
  ballast_records_end_row (records);
}

static void
write_csv (BallastTrial *trial, guint thread)
{
  g_autoptr (BallastRecords) records = ballast_records_new (BALLAST_OUTPUT_CSV);
  g_autofree char *n_threads = g_strdup_printf ("%u", ballast_trial_get_n_threads (trial));

  ballast_records_begin_list (records, NULL, "section,name,value");
  write_csv_row (records, "trial", "format", ballast_trial_get_format (trial));
  write_csv_row (records, "trial", "name", ballast_trial_get_name (trial));
  write_csv_row (records, "trial", "threads", ballast_trial_get_n_threads (trial) > 0 ? n_threads : NULL);
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    write_csv_row (records, "metric", ballast_metric_get_name (ballast_trial_get_metric (trial, i)),
                   ballast_metric_get_unit (ballast_trial_get_metric (trial, i)));
  for (guint key = 0; key < ballast_trial_get_n_metadata (trial); key++)
    write_csv_row (records, differs (trial, key) ? "differing_metadata" : "metadata",
                   ballast_trial_get_metadata_name (trial, key), ballast_trial_get_metadata_value (trial, key, thread));
  ballast_records_end_list (records);
}

static void
print_metrics (BallastTrial *trial)
{
  g_autoptr (BallastColumns) columns = ballast_columns_new ("lrrl");

  ballast_columns_add (columns, _ ("Metric"));
  ballast_columns_add (columns, _ ("Total"));
  ballast_columns_add (columns, _ ("Longest thread"));
  ballast_columns_add (columns, "");
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    {
      BallastMetric *metric = ballast_trial_get_metric (trial, i);

      ballast_columns_add (columns, ballast_metric_get_name (metric));
      ballast_columns_take (
          columns, ballast_format_value (metric, get_total (trial, i, BALLAST_STATISTIC_SUM), BALLAST_SCALE_AUTO));
      ballast_columns_take (
          columns, ballast_format_value (metric, get_total (trial, i, BALLAST_STATISTIC_MAX), BALLAST_SCALE_AUTO));
      ballast_columns_add (columns, ballast_trial_has_thread_values (trial, i) ? "" : _ ("statistics only"));
    }
  ballast_columns_print (columns);
}

static void
print_metadata (BallastTrial *trial, guint thread)
{
  g_autoptr (BallastColumns) columns = ballast_columns_new ("ll");
  gboolean any_differs = FALSE;

  ballast_columns_add (columns, _ ("Metadata"));
  ballast_columns_add (columns, "");
  for (guint key = 0; key < ballast_trial_get_n_metadata (trial); key++)
    {
      guint n_values = ballast_trial_count_metadata_values (trial, key);

      any_differs |= differs (trial, key);
      ballast_columns_take (
          columns, g_strconcat (ballast_trial_get_metadata_name (trial, key), differs (trial, key) ? " *" : "", NULL));
      if (differs (trial, key) && thread == BALLAST_NONE)
        ballast_columns_take (columns, g_strdup_printf (ngettext ("(%'u value)", "(%'u values)", n_values), n_values));
      else
        ballast_columns_add (columns, ballast_trial_get_metadata_value (trial, key, thread));
    }
  ballast_columns_print (columns);

  if (any_differs)
    ballast_print_paragraph (_ ("* Differs between threads. --thread N shows one thread’s values."));
}

static void
print_table (BallastTrial *trial, guint thread)
{
  guint n_threads = ballast_trial_get_n_threads (trial);

  if (n_threads == 0)
    ballast_print_line ("%s: %s", ballast_trial_get_name (trial), ballast_trial_get_format_title (trial));
  else
    /* Translators: a trial's name and format, as in "stencil-16: TAU text profile, 16 threads". */
    ballast_print_line (ngettext ("%s: %s, %'u thread", "%s: %s, %'u threads", n_threads),
                        ballast_trial_get_name (trial), ballast_trial_get_format_title (trial), n_threads);
  ballast_print_line ("%s", "");
  print_metrics (trial);
  if (ballast_trial_get_n_metadata (trial) > 0)
    {
      ballast_print_line ("%s", "");
      print_metadata (trial, thread);
    }
}

gboolean
ballast_run_info (BallastCommand *command, GError **error)
{
  guint thread = BALLAST_NONE;

  if (!ballast_command_open_for_thread (command, N_ ("Show this thread’s metadata, counting from 0"), &thread, error))
    return FALSE;

  if (command->format == BALLAST_OUTPUT_JSON)
    write_json (command->trial, thread);
  else if (command->format == BALLAST_OUTPUT_CSV)
    write_csv (command->trial, thread);
  else
    print_table (command->trial, thread);
  return TRUE;
}
