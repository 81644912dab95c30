#include "formats/tau/ballast-tau-merged-reader-private.h"

#include "formats/ballast-text-private.h"
#include "formats/tau/ballast-tau-statistics-private.h"
#include "formats/tau/ballast-tau-xml-file-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  BallastTauXmlFile file; /* first, for the listener's callbacks */
  BallastTauXmlThread *current;
  BallastTauStatistics *statistics;
  gboolean has_statistics;
  BallastTauMetadata *first_metadata; /* the trial's, should it turn out to be a summary */

  /* TAU writes rank 0 last, and then declares it again with a note on whether statistics follow. */
  gboolean is_from_tau;
  gboolean has_rank_zero;
  gboolean has_closing_note;
  gboolean promises_statistics;

  gboolean is_anonymized;
  gboolean repeats_cost; /* in call paths or samples */
} Reader;

static void
reader_clear (Reader *self)
{
  ballast_tau_xml_file_clear (&self->file);
  ballast_tau_statistics_free (self->statistics);
  ballast_tau_metadata_free (self->first_metadata);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
ballast_tau_merged_recognize (const guint8 *head, gsize length)
{
  return ballast_tau_xml_recognize (head, length) == BALLAST_TAU_XML_MERGED;
}

static gboolean
is_on (const BallastTauMetadata *metadata, const char *setting)
{
  return g_strcmp0 (ballast_tau_metadata_lookup (metadata, setting), "on") == 0;
}

static void
on_thread (gpointer data, const char *key, const BallastTauThreadId *id, const BallastTauMetadata *metadata)
{
  Reader *self = data;
  const char *note = ballast_tau_metadata_lookup (metadata, "TAU_PRECOMPUTE");

  self->is_from_tau |= ballast_tau_metadata_lookup (metadata, "TAU Version") != NULL;
  self->has_rank_zero |= id->rank == 0;
  self->has_closing_note |= note != NULL || ballast_tau_metadata_lookup (metadata, "TAU Profile Merge Time") != NULL;
  self->promises_statistics |= is_on (metadata, "TAU_PRECOMPUTE");
  self->is_anonymized |= is_on (metadata, "TAU_ANONYMIZE");
  self->repeats_cost |= is_on (metadata, "TAU_CALLPATH") || is_on (metadata, "TAU_SAMPLING");
  ballast_tau_xml_file_add_thread (&self->file, key, id, metadata);

  if (self->current == NULL && self->file.threads->len == 1)
    ballast_tau_metadata_append (self->first_metadata, metadata);
}

/* Only one thread's values are held at a time. */
static gboolean
on_profile (gpointer data, BallastTauXmlProfile *profile, GError **error)
{
  Reader *self = data;

  if (profile->is_statistic)
    {
      self->has_statistics = TRUE;
      ballast_tau_statistics_add (self->statistics, profile);
      return TRUE;
    }

  BallastTauXmlThread *thread = ballast_tau_xml_file_keep (&self->file, profile, error);
  if (thread == NULL)
    return FALSE;

  if (self->current != NULL && self->current != thread)
    ballast_tau_xml_file_commit (&self->file, self->current);
  self->current = thread;
  return TRUE;
}

/* A file that was cut between two roots is sound XML, so only the order in which TAU writes can tell. */
static gboolean
check_end (Reader *self, const BallastTauXmlFraming *framing, GError **error)
{
  if (self->has_statistics)
    return TRUE;
  if (self->promises_statistics)
    return ballast_fail (error, _ ("The file is cut off: it ends before the statistics that it announces."));
  if (framing->has_separators && !self->has_rank_zero && !self->has_closing_note)
    return ballast_fail (error, _ ("The file is cut off: it ends before rank 0, which TAU writes last."));

  if (framing->has_separators ? !framing->ends_with_separator : self->is_from_tau && !self->has_closing_note)
    ballast_trial_builder_add_notice (self->file.trial->builder, "%s",
                                      _ ("The file does not end as TAU ends it. It may be cut off, and lack threads."));
  return TRUE;
}

static gboolean
commit_threads (Reader *self, GError **error)
{
  ballast_tau_xml_file_commit (&self->file, self->current);

  for (guint i = 0; i < self->file.threads->len; i++)
    {
      BallastTauXmlThread *thread = g_ptr_array_index (self->file.threads, i);
      if (!thread->is_committed && thread->handle != BALLAST_NONE)
        ballast_tau_xml_file_commit (&self->file, thread);
    }
  return ballast_tau_census_report (self->file.trial->census, self->file.trial->builder, error);
}

static void
commit_timer_summaries (Reader *self, guint n_threads)
{
  const BallastTauXmlProfile *totals = ballast_tau_statistics_get_totals (self->statistics);

  for (guint i = 0; i < totals->timers->len; i += ballast_tau_xml_profile_get_width (totals))
    {
      guint id = (guint) g_array_index (totals->timers, double, i);
      if (ballast_tau_statistics_summarize_timer (self->statistics, id, BALLAST_COLUMN_CALLS, n_threads).n_ran == 0)
        continue;

      guint slot = ballast_tau_xml_file_resolve (&self->file, &self->file.all, BALLAST_TAU_XML_TIMER, id);
      for (guint column = 0; slot != BALLAST_NONE && column < ballast_column_count (totals->metrics->len); column++)
        {
          BallastSummary summary = ballast_tau_statistics_summarize_timer (self->statistics, id, column, n_threads);
          ballast_trial_builder_add_summary (self->file.trial->builder, slot, column, &summary);
        }
    }
}

static void
commit_event_summaries (Reader *self, guint n_threads)
{
  const GArray *rows = ballast_tau_statistics_get_means (self->statistics)->events;

  for (guint i = 0; i < rows->len; i += BALLAST_TAU_XML_EVENT_WIDTH)
    {
      guint id = (guint) g_array_index (rows, double, i);
      BallastEventRecord record;
      guint n_triggered = ballast_tau_statistics_summarize_event (self->statistics, id, n_threads, &record);
      if (n_triggered == 0)
        continue;

      guint event = ballast_tau_xml_file_resolve (&self->file, &self->file.all, BALLAST_TAU_XML_EVENT, id);
      if (event != BALLAST_NONE)
        ballast_trial_builder_add_event_summary (self->file.trial->builder, event, &record, n_triggered);
    }
}

static gboolean
commit_summary (Reader *self, GError **error)
{
  BallastTrialBuilder *builder = self->file.trial->builder;
  guint n_threads = ballast_tau_statistics_count_threads (self->statistics);
  if (n_threads == 0)
    return ballast_fail (
        error, _ ("The file holds neither a thread's values nor the sums and means over threads. It may be cut off."));

  const GArray *metrics = ballast_tau_statistics_get_totals (self->statistics)->metrics;
  g_autofree guint *order = g_new (guint, metrics->len);
  if (!ballast_tau_xml_file_match_metrics (&self->file, &self->file.all, metrics, order, error))
    return FALSE;

  ballast_trial_builder_set_summary_only (builder, n_threads);
  ballast_tau_metadata_commit_trial (self->first_metadata, builder);
  commit_timer_summaries (self, n_threads);
  commit_event_summaries (self, n_threads);
  if (!ballast_tau_statistics_are_complete (self->statistics))
    ballast_trial_builder_add_notice (
        builder, "%s", _ ("The file lacks some of the minima, maxima and deviations. It may be cut off."));
  return TRUE;
}

gboolean
ballast_tau_merged_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                         GCancellable *cancellable, GError **error)
{
  static const BallastTauXmlListener listener = { on_thread, ballast_tau_xml_file_add_definition, on_profile };
  g_auto (BallastTauXmlTrial) trial;
  ballast_tau_xml_trial_init (&trial, builder);

  g_auto (Reader) self = { .statistics = ballast_tau_statistics_new (), .first_metadata = ballast_tau_metadata_new () };
  ballast_tau_xml_file_init (&self.file, &trial);

  BallastTauXmlFraming framing;
  if (!ballast_tau_xml_parse (source->file, &listener, &self, &framing, progress, cancellable, error))
    return FALSE;

  if (self.is_anonymized && self.repeats_cost)
    ballast_trial_builder_add_notice (
        builder, "%s",
        _ ("TAU_ANONYMIZE has made call paths and samples look like procedures, so the total and all shares count "
           "their cost twice. Measure without TAU_CALLPATH and TAU_SAMPLING, or pack a plain profile anonymously."));
  return check_end (&self, &framing, error) &&
         (self.current != NULL ? commit_threads (&self, error) : commit_summary (&self, error)) &&
         ballast_tau_xml_trial_finish (&trial, cancellable, error);
}
