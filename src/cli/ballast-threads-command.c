#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"
#include "model/ballast-series-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define BAR_WIDTH 24
#define N_QUANTITIES 3

static const BallastQuantity quantities[N_QUANTITIES] = { BALLAST_QUANTITY_INCLUSIVE, BALLAST_QUANTITY_EXCLUSIVE,
                                                          BALLAST_QUANTITY_CALLS };

typedef struct
{
  BallastTrial *trial;
  BallastView *view;
  BallastMetric *metric;
  guint row;
  BallastSeries *series[N_QUANTITIES]; /* by quantity; NULL where the profile has none */
} Scope;

static double
get_value (const Scope *scope, BallastQuantity quantity, guint thread)
{
  return scope->series[quantity] != NULL ? ballast_series_get_values (scope->series[quantity], NULL)[thread] : NAN;
}

static void
write_records (const Scope *scope, BallastOutputFormat format)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);

  ballast_records_put_text (records, "name", ballast_view_get_name (scope->view, scope->row));
  ballast_records_put_text (records, "full_name", ballast_view_get_full_name (scope->view, scope->row));
  ballast_records_put_text (records, "metric", ballast_metric_get_name (scope->metric));
  ballast_records_put_text (records, "unit", ballast_metric_get_unit (scope->metric));

  ballast_records_begin_list (records, "rows", "index,label,inclusive,exclusive,calls");
  for (guint thread = 0; thread < ballast_trial_get_n_threads (scope->trial); thread++)
    {
      if (!ballast_trial_is_thread_chosen (scope->trial, thread))
        continue;

      g_autofree char *label = ballast_trial_dup_thread_name (scope->trial, thread);

      ballast_records_begin_row (records);
      ballast_records_put_number (records, "index", thread);
      ballast_records_put_text (records, "label", label);
      for (guint i = 0; i < N_QUANTITIES; i++)
        ballast_records_put_number (records, ballast_get_nick (BALLAST_TYPE_QUANTITY, quantities[i]),
                                    get_value (scope, quantities[i], thread));
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

static char *
draw_bar (double fraction)
{
  static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
  guint length = fraction > 0 && fraction <= 1 ? lround (fraction * BAR_WIDTH * 8) : 0;
  GString *bar = g_string_new (NULL);

  for (guint i = 0; i < length / 8; i++)
    g_string_append (bar, "█");
  return g_string_free (g_string_append (bar, eighths[length % 8]), FALSE);
}

static void
print_summary (const Scope *scope)
{
  BallastSeries *series = scope->series[BALLAST_QUANTITY_INCLUSIVE];
  guint n_threads = ballast_trial_get_n_chosen_threads (scope->trial);
  guint worst = ballast_series_get_worst_thread (series);
  double mean = ballast_series_get_mean_of_ran (series);

  if (n_threads == 1 || worst == BALLAST_NONE || !(mean > 0) ||
      ballast_series_get_statistic (series, BALLAST_STATISTIC_STDDEV) == 0)
    return;

  g_autofree char *label = ballast_trial_dup_thread_label (scope->trial, worst);
  g_autofree char *mean_text = ballast_format_value (scope->metric, mean, BALLAST_SCALE_AUTO);
  g_autofree char *text = g_strdup_printf (
      ngettext ("It ran on %'u of %'u thread, with a mean inclusive cost of %s there. The most is on %s: %.2f × that.",
                "It ran on %'u of %'u threads, with a mean inclusive cost of %s there. The most is on %s: %.2f × that.",
                n_threads),
      ballast_series_get_n_ran (series), n_threads, mean_text, label, ballast_series_get_worst_ratio (series));

  ballast_print_line ("%s", "");
  ballast_print_paragraph (text);
}

static void
print_table (const Scope *scope)
{
  g_autoptr (BallastColumns) columns = ballast_columns_new ("rlrrrl");
  BallastSeries *inclusive = scope->series[BALLAST_QUANTITY_INCLUSIVE];
  double longest = inclusive != NULL ? ballast_series_get_statistic (inclusive, BALLAST_STATISTIC_MAX) : NAN;

  ballast_print_line ("%s · %s", ballast_view_get_full_name (scope->view, scope->row),
                      ballast_metric_get_name (scope->metric));
  ballast_print_line ("%s", "");

  ballast_columns_add (columns, _ ("Index"));
  ballast_columns_add (columns, _ ("Thread"));
  for (guint i = 0; i < N_QUANTITIES; i++)
    ballast_columns_add (columns, ballast_quantity_get_title (quantities[i]));
  ballast_columns_add (columns, "");

  for (guint thread = 0; thread < ballast_trial_get_n_threads (scope->trial); thread++)
    {
      if (!ballast_trial_is_thread_chosen (scope->trial, thread))
        continue;
      ballast_columns_take (columns, g_strdup_printf ("%u", thread));
      ballast_columns_take (columns, ballast_trial_dup_thread_label (scope->trial, thread));
      for (guint i = 0; i < N_QUANTITIES; i++)
        ballast_columns_take (columns,
                              ballast_format_quantity (scope->metric, quantities[i],
                                                       get_value (scope, quantities[i], thread), BALLAST_SCALE_AUTO));
      ballast_columns_take (columns, draw_bar (get_value (scope, BALLAST_QUANTITY_INCLUSIVE, thread) / longest));
    }
  ballast_columns_print (columns);
  if (inclusive != NULL)
    print_summary (scope);
}

static gboolean
show_procedure (BallastCommand *command, guint symbol, guint metric, GError **error)
{
  g_autoptr (BallastView) view = ballast_view_new (command->trial, BALLAST_VIEW_FLAT, NULL);
  Scope scope = { command->trial, view, ballast_trial_get_metric (command->trial, metric),
                  ballast_view_find_symbol (view, symbol, &(BallastMeasure){ metric }) };

  if (scope.row == BALLAST_NONE || !ballast_trial_has_thread_values (command->trial, metric))
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   _ ("The profile has no value of “%s” for each thread. “report --stat” shows its statistics."),
                   ballast_trial_get_symbol_name (command->trial, symbol));
      return FALSE;
    }

  for (guint i = 0; i < N_QUANTITIES; i++)
    scope.series[quantities[i]] = ballast_view_dup_series (view, scope.row, quantities[i], metric);

  if (command->format == BALLAST_OUTPUT_TABLE)
    print_table (&scope);
  else
    write_records (&scope, command->format);

  for (guint i = 0; i < N_QUANTITIES; i++)
    g_clear_object (&scope.series[i]);
  return TRUE;
}

gboolean
ballast_run_threads (BallastCommand *command, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *metric_name = NULL;
  const GOptionEntry entries[] = {
    { "scope", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("The procedure: its full name, or a name that no other has"),
      N_ ("NAME") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &metric_name, N_ ("The metric (default: wall-clock time)"), N_ ("NAME") },
    { NULL },
  };
  g_autoptr (BallastLens) lens = ballast_lens_new (command, FALSE);
  guint metric = 0;

  if (!ballast_command_parse (command, entries, error))
    return FALSE;
  if (name == NULL)
    return ballast_refuse_call (error, _ ("Name a procedure with --scope."));
  if (!ballast_lens_open (lens, error) || !ballast_lens_find_metric (lens, metric_name, &metric, error))
    return FALSE;

  guint symbol = ballast_trial_find_procedure (command->trial, name, error);

  return symbol != BALLAST_NONE && show_procedure (command, symbol, metric, error);
}
