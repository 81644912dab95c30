#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"
#include "model/ballast-trial-threads-private.h"

#include <glib/gi18n.h>

static void
write_means (BallastRecords *records, BallastThreadMatrix *matrix, BallastThreadGroups *groups, guint group)
{
  BallastTrial *trial = ballast_analysis_get_trial (ballast_thread_matrix_get_analysis (matrix));

  ballast_records_begin_list (records, "procedures", "name,is_waiting,mean");
  for (guint procedure = 0; procedure < ballast_thread_matrix_get_n_procedures (matrix); procedure++)
    {
      guint symbol = ballast_thread_matrix_get_symbol (matrix, procedure);

      ballast_records_begin_row (records);
      ballast_records_put_text (records, "name",
                                symbol != BALLAST_NONE ? ballast_trial_get_symbol_name (trial, symbol) : NULL);
      ballast_records_put_boolean (records, "is_waiting",
                                   ballast_thread_matrix_get_activity (matrix, procedure) != BALLAST_ACTIVITY_WORK);
      ballast_records_put_number (records, "mean", ballast_thread_groups_get_mean (groups, group, procedure));
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

static void
write_records (BallastOutputFormat format, BallastThreadMatrix *matrix, BallastThreadGroups *groups)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);

  ballast_records_begin_list (records, "groups", "group,count,threads");
  for (guint group = 0; group < ballast_thread_groups_get_n_groups (groups); group++)
    {
      guint n_threads = 0;
      const guint *threads = ballast_thread_groups_get_threads (groups, group, &n_threads);
      g_autofree char *list = ballast_format_thread_list (threads, n_threads);

      ballast_records_begin_row (records);
      ballast_records_put_number (records, "group", group + 1);
      ballast_records_put_number (records, "count", n_threads);
      ballast_records_put_text (records, "threads", list);
      if (format == BALLAST_OUTPUT_JSON)
        write_means (records, matrix, groups, group);
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

static void
print_sentences (BallastThreadGroups *groups)
{
  for (guint group = 0; group < ballast_thread_groups_get_n_groups (groups); group++)
    {
      g_autofree char *sentence = ballast_thread_groups_dup_sentence (groups, group);

      if (group > 0)
        ballast_print_line ("%s", "");
      ballast_print_paragraph (sentence);
    }
}

gboolean
ballast_run_groups (BallastCommand *command, GError **error)
{
  g_autoptr (BallastLens) lens = ballast_lens_new (command, FALSE);
  g_autofree char *metric_text = NULL;
  g_auto (GStrv) rule_paths = NULL;
  const GOptionEntry entries[] = {
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &metric_text, N_ ("The metric (default: wall-clock time)"), N_ ("NAME") },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rule_paths, N_ ("Add a file’s patterns for waiting"), N_ ("FILE") },
    { NULL },
  };
  guint metric = 0;

  if (!ballast_command_parse (command, entries, error) || !ballast_lens_open (lens, error) ||
      !ballast_lens_find_metric (lens, metric_text, &metric, error))
    return FALSE;

  g_autoptr (BallastThreadMatrix) matrix =
      ballast_command_make_matrix (command, metric, rule_paths, BALLAST_DEFAULT_N_PROCEDURES, error);
  g_autoptr (BallastThreadGroups) groups = matrix != NULL ? ballast_thread_groups_new (matrix, NULL, error) : NULL;

  if (groups == NULL)
    return FALSE;
  if (command->format == BALLAST_OUTPUT_TABLE)
    print_sentences (groups);
  else
    write_records (command->format, matrix, groups);
  return TRUE;
}
