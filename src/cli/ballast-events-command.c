#include "cli/ballast-command.h"
#include "cli/ballast-terminal.h"

#include <glib/gi18n.h>

static void
write_records (BallastCommand *command, guint thread)
{
  g_autoptr (BallastRecords) records = ballast_records_new (command->format);
  BallastEventValues values;

  ballast_records_begin_list (records, "rows", "name,threads,count,min,max,mean,stddev,sum");
  for (guint event = 0; event < ballast_trial_get_n_events (command->trial); event++)
    if (ballast_trial_get_event_values (command->trial, event, thread, &values))
      {
        ballast_records_begin_row (records);
        ballast_records_put_text (records, "name", ballast_trial_get_event_name (command->trial, event));
        ballast_records_put_number (records, "threads", values.n_threads);
        ballast_records_put_number (records, "count", values.count);
        ballast_records_put_number (records, "min", values.min);
        ballast_records_put_number (records, "max", values.max);
        ballast_records_put_number (records, "mean", values.mean);
        ballast_records_put_number (records, "stddev", values.stddev);
        ballast_records_put_number (records, "sum", values.sum);
        ballast_records_end_row (records);
      }
  ballast_records_end_list (records);
}

static void
print_table (BallastTrial *trial, guint thread)
{
  const char *titles[] = { _ ("Count"), _ ("Minimum"), _ ("Mean"), _ ("Maximum"), _ ("Deviation"), _ ("User event") };
  g_autoptr (BallastColumns) columns = ballast_columns_new ("rrrrrl");
  BallastEventValues values;
  gboolean has_any = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    ballast_columns_add (columns, titles[i]);
  for (guint event = 0; event < ballast_trial_get_n_events (trial); event++)
    if (ballast_trial_get_event_values (trial, event, thread, &values))
      {
        double figures[] = { values.count, values.min, values.mean, values.max, values.stddev };

        for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
          ballast_columns_take (columns, ballast_format_count (figures[i], BALLAST_SCALE_AUTO));
        ballast_columns_add (columns, ballast_trial_get_event_name (trial, event));
        has_any = TRUE;
      }

  if (has_any)
    ballast_columns_print (columns);
  else
    ballast_print_line ("%s", _ ("No user event was triggered."));
}

gboolean
ballast_run_events (BallastCommand *command, GError **error)
{
  guint thread = BALLAST_NONE;

  if (!ballast_command_open_for_thread (command, N_ ("Show this thread’s events alone, counting from 0"), &thread,
                                        error))
    return FALSE;

  if (command->format == BALLAST_OUTPUT_TABLE)
    print_table (command->trial, thread);
  else
    write_records (command, thread);
  return TRUE;
}
