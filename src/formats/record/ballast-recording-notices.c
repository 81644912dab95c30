#include "formats/record/ballast-recording-notices-private.h"

#include <glib/gi18n-lib.h>

#define SECOND G_GINT64_CONSTANT (1000000000)

/* How far the clocks of a run's nodes may differ. */
#define CLOCK_SKEW SECOND

/* The limits are those of ballast-record-layout-private.h. */
static const char *const loss_texts[BALLAST_RECORD_N_LOSSES] = {
  [BALLAST_RECORD_LOSS_DEPTH] = N_ ("Calls more than 512 deep, which count as their callers’ own time: %s."),
  [BALLAST_RECORD_LOSS_MEMORY] = N_ ("Calls on paths for which the recorder had no memory left, which count as their "
                                     "callers’ own time: %s. Raise BALLAST_RECORD_MEMORY, or instrument less."),
  [BALLAST_RECORD_LOSS_DETAIL] = N_ ("Times that a signature lost detail because the recorder had no memory left: %s. "
                                     "Raise BALLAST_RECORD_MEMORY, or instrument less."),
  [BALLAST_RECORD_LOSS_UNENDED] = N_ ("Calls that were not ended in order, as after an exception or longjmp(): %s. "
                                      "Each counts until the recorder saw that its caller had gone on."),
  [BALLAST_RECORD_LOSS_UNBEGUN] = N_ ("Ends of regions that were not open, which were ignored: %s."),
  [BALLAST_RECORD_LOSS_INVALID] = N_ ("Regions and counter values that were ignored because they had no name, or a "
                                      "number that is NaN or beyond 1e30: %s."),
  [BALLAST_RECORD_LOSS_COUNTERS] = N_ ("Counter values that were ignored because the recorder already had 32 counters, "
                                       "or no memory left: %s."),
  [BALLAST_RECORD_LOSS_INTERRUPTING] = N_ ("Calls from signal handlers that interrupted the recorder, which count as "
                                           "the interrupted code’s time: %s."),
  [BALLAST_RECORD_LOSS_INTERRUPTED] =
      N_ ("Signatures that were lost to a signal handler that did not return: %s. Their "
          "calls are counted."),
  [BALLAST_RECORD_LOSS_SHARED_THREADS] = N_ ("Threads that are shown as part of one that had ended, as happens after a "
                                             "process’s first 256: %s."),
  [BALLAST_RECORD_LOSS_THREADS] = N_ ("Threads that were not recorded, because 4,096 others ran or the recorder had no "
                                      "memory left: %s."),
  [BALLAST_RECORD_LOSS_STALE_THREADS] = N_ ("Threads that were held up inside the recorder, and so are missing or show "
                                            "an earlier state: %s."),
};

char *
ballast_recording_format_time (gint64 nanoseconds, const char *format)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (nanoseconds / SECOND);

  return g_date_time_format (time, format);
}

static void
report_unreadable (BallastTrialBuilder *builder, const BallastRecordingRuns *runs)
{
  guint count = runs->unreadable->len;
  if (count == 0)
    return;

  g_autofree char *list = ballast_list_names (runs->unreadable);
  ballast_trial_builder_add_notice (builder,
                                    g_dngettext (GETTEXT_PACKAGE, "%u file was left out (%s). %s",
                                                 "%u files were left out (%s). Of the first: %s", count),
                                    count, list, ((const GError *) g_ptr_array_index (runs->causes, 0))->message);
}

static void
report_other_runs (BallastTrialBuilder *builder, const BallastRecordingRuns *runs, const BallastRecordingRun *run)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = runs->runs->len; i-- > 0;)
    if (g_ptr_array_index (runs->runs, i) != run)
      g_ptr_array_add (others, ballast_recording_run_get_file (g_ptr_array_index (runs->runs, i), 0)->file_name);
  if (others->len == 0)
    return;

  g_autofree char *start = ballast_recording_format_time (run->start, "%F %T");
  g_autofree char *list = ballast_list_names (others);
  ballast_trial_builder_add_notice (
      builder,
      g_dngettext (
          GETTEXT_PACKAGE, "This is the run of %s. The folder holds %u other run, which opens by its file: %s.",
          "This is the run of %s. The folder holds %u other runs, which open by their files: %s.", others->len),
      start, others->len, list);
}

static gboolean
is_forked (const GPtrArray *files, guint index)
{
  BallastRecordingFile *const *file = (BallastRecordingFile *const *) files->pdata + index;

  return index > 0 && file[0]->rank == file[-1]->rank;
}

static gboolean
ran_one_after_another (const GPtrArray *files)
{
  gint64 last_start = 0;
  gint64 first_end = G_MAXINT64;

  for (guint i = 0; i < files->len; i++)
    {
      const BallastRecordingFile *file = g_ptr_array_index (files, i);

      if (!is_forked (files, i) && *file->job == '\0')
        {
          last_start = MAX (last_start, file->start);
          first_end = MIN (first_end, file->start + file->duration);
        }
    }
  return last_start - CLOCK_SKEW > first_end;
}

static void
report_doubts (BallastTrialBuilder *builder, const BallastRecordingRun *run, const GPtrArray *files)
{
  if (run->is_doubtful)
    ballast_trial_builder_add_notice (builder, "%s",
                                      _ ("Another run wrote to this folder at the same time, and their ranks may be "
                                         "mixed. Give each run its own BALLAST_RECORD_DIR."));
  if (ran_one_after_another (files))
    ballast_trial_builder_add_notice (builder, "%s",
                                      _ ("Some ranks began after others had ended, so they may be from different runs. "
                                         "All are counted."));
}

static void
report_missing_ranks (BallastTrialBuilder *builder, const BallastRecordingRun *run, const GPtrArray *files)
{
  const BallastRecordingFile *last = ballast_recording_run_get_file (run, run->files->len - 1);
  g_autoptr (GPtrArray) ranges = g_ptr_array_new_with_free_func (g_free);
  guint next = 0;
  guint count = 0;

  for (guint i = 0; i < files->len; i++)
    {
      guint rank = ballast_recording_file_get_rank (g_ptr_array_index (files, i));

      count += ballast_list_range (ranges, "", next, rank);
      next = rank + 1;
    }
  count += ballast_list_range (ranges, "", next, MAX (last->n_ranks, ballast_recording_file_get_rank (last) + 1));
  if (count == 0)
    return;

  g_autofree char *list = ballast_list_names (ranges);
  ballast_trial_builder_add_notice (builder,
                                    g_dngettext (GETTEXT_PACKAGE, "%u rank is missing from the recording: %s.",
                                                 "%u ranks are missing from the recording: %s.", count),
                                    count, list);
}

static void
report_unended (BallastTrialBuilder *builder, const GPtrArray *files)
{
  g_autoptr (GPtrArray) processes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    {
      const BallastRecordingFile *file = g_ptr_array_index (files, i);

      if (!file->has_ended)
        g_ptr_array_add (processes, g_strdup_printf (is_forked (files, i) ? _ ("a child of rank %u") : _ ("rank %u"),
                                                     ballast_recording_file_get_rank (file)));
    }
  if (processes->len == 0)
    return;

  g_autofree char *list = ballast_list_names (processes);
  ballast_trial_builder_add_notice (
      builder,
      g_dngettext (
          GETTEXT_PACKAGE,
          "%u process was killed, could not write, or is still running: %s. Its last saved state is shown.",
          "%u processes were killed, could not write, or are still running: %s. Their last saved states are shown.",
          processes->len),
      processes->len, list);
}

static void
report_losses (BallastTrialBuilder *builder, const GPtrArray *files)
{
  for (guint loss = 0; loss < BALLAST_RECORD_N_LOSSES; loss++)
    {
      double count = 0;

      for (guint i = 0; i < files->len; i++)
        count += (double) ((const BallastRecordingFile *) g_ptr_array_index (files, i))->losses[loss];

      g_autofree char *number = g_strdup_printf ("%.0f", count);
      if (count > 0)
        ballast_trial_builder_add_notice (builder, _ (loss_texts[loss]), number);
    }
}

static void
report_lack_of_cpu_time (BallastTrialBuilder *builder, const GPtrArray *files)
{
  guint count = 0;

  for (guint i = 0; i < files->len; i++)
    count += !((const BallastRecordingFile *) g_ptr_array_index (files, i))->has_cpu_time;
  if (count > 0 && count < files->len)
    ballast_trial_builder_add_notice (builder,
                                      g_dngettext (GETTEXT_PACKAGE, "%u process recorded no CPU time, and counts as 0.",
                                                   "%u processes recorded no CPU time, and count as 0.", count),
                                      count);
}

void
ballast_recording_add_notices (BallastTrialBuilder *builder, const BallastRecordingRuns *runs,
                               const BallastRecordingRun *run, const GPtrArray *files)
{
  /* The window shows the first, so what is missing goes before what else the folder holds. */
  report_doubts (builder, run, files);
  report_unreadable (builder, runs);
  report_missing_ranks (builder, run, files);
  report_unended (builder, files);
  report_other_runs (builder, runs, run);
  report_lack_of_cpu_time (builder, files);
  report_losses (builder, files);
}
