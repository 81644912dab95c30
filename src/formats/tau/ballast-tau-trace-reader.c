/* Reads a trace's files one after the other. In a merged one, all threads are followed at once. */

#include "formats/tau/ballast-tau-trace-reader-private.h"

#include "formats/ballast-locate-private.h"
#include "formats/ballast-text-private.h"
#include "formats/tau/ballast-tau-census-private.h"
#include "formats/tau/ballast-tau-names-private.h"
#include "formats/tau/ballast-tau-replay-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define WALL_TIME "TIME"
#define MAX_METRICS 256

/* Timestamps between these count from 1970, so that those of different nodes can be held against each other. */
#define EARLIEST_DATE 5e14
#define LATEST_DATE 5e15

typedef struct
{
  BallastTauTrace trace;
  const BallastFolder *folder;
  BallastTauCensus *census;
  GCancellable *cancellable;

  BallastTauEdf *edf; /* the latest, which a node's threads share */
  const char *edf_name;

  double start;
  double end;
  guint rank; /* of the latest thread */
  double start_of_rank;

  GPtrArray *flawed[BALLAST_TAU_N_FLAWS]; /* the threads' numbers, as text */
  GPtrArray *cut_files;
  gulong n_undefined;
  char *first_undefined;
  gulong n_remote_messages;
} Reader;

static void
reader_init (Reader *self, BallastTrialBuilder *builder, double tolerance, GCancellable *cancellable)
{
  *self = (Reader){
    .trace = {
      .builder = builder,
      .trees = ballast_call_trees_new (builder),
      .symbol_of_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
      .metrics = g_ptr_array_new_with_free_func (g_free),
      .settings = { tolerance, .resolution = 1 },
    },
    .census = ballast_tau_census_new (),
    .cancellable = cancellable,
    .start = INFINITY,
    .end = -INFINITY,
    .rank = BALLAST_NONE,
    .cut_files = g_ptr_array_new (),
  };
  for (guint flaw = 0; flaw < BALLAST_TAU_N_FLAWS; flaw++)
    self->flawed[flaw] = g_ptr_array_new_with_free_func (g_free);
}

static void
reader_clear (Reader *self)
{
  ballast_call_trees_free (self->trace.trees);
  g_hash_table_unref (self->trace.symbol_of_name);
  g_ptr_array_unref (self->trace.metrics);
  ballast_tau_census_free (self->census);
  g_clear_pointer (&self->edf, ballast_tau_edf_free);
  for (guint flaw = 0; flaw < BALLAST_TAU_N_FLAWS; flaw++)
    g_ptr_array_unref (self->flawed[flaw]);
  g_ptr_array_unref (self->cut_files);
  g_free (self->first_undefined);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
load_definitions (Reader *self, const char *name, GError **error)
{
  const char *edf_name = ballast_tau_trace_find_definitions (self->folder, name, error);

  if (edf_name == NULL || edf_name == self->edf_name)
    return edf_name != NULL;

  g_autofree char *path = ballast_folder_build_path (self->folder, edf_name);

  g_clear_pointer (&self->edf, ballast_tau_edf_free);
  self->edf = ballast_tau_edf_read (path, self->cancellable, error);
  self->edf_name = self->edf != NULL ? edf_name : NULL;
  if (self->edf == NULL)
    ballast_prefix_error_with_path (error, edf_name);
  return self->edf != NULL;
}

static guint
get_thread_key (const BallastTauRecord *record)
{
  return (guint) record->node << 16 | record->thread;
}

static BallastTauMeaning
get_meaning (Reader *self, const BallastTauRecord *record)
{
  const BallastTauDefinition *event = ballast_tau_edf_lookup (self->edf, record->event);

  return event != NULL ? event->meaning : BALLAST_TAU_IGNORED;
}

/* The metrics after the first are the counters that follow an entry, once each. A user event's records repeat. */
static void
list_counters (Reader *self, BallastTauRecords *records, const BallastTauRecord *entry, GArray *counters)
{
  BallastTauRecord record;

  while (counters->len <= MAX_METRICS && ballast_tau_records_next (records, &record, NULL))
    {
      if (get_thread_key (&record) != get_thread_key (entry) || get_meaning (self, &record) == BALLAST_TAU_FLUSH)
        continue;
      if (get_meaning (self, &record) != BALLAST_TAU_COUNTER)
        return;
      if (counters->len > 0 && g_array_index (counters, BallastTauRecord, counters->len - 1).event == record.event)
        {
          g_array_set_size (counters, counters->len - 1);
          return;
        }
      g_array_append_val (counters, record);
    }
}

/* The timestamps are the wall time, unless that turns out to be one of the counters. */
static void
add_metrics (Reader *self, const BallastTauRecord *entry, GArray *counters)
{
  BallastTauTrace *trace = &self->trace;

  trace->origin = entry->time;
  for (guint i = 0; i < counters->len; i++)
    {
      const BallastTauRecord *record = &g_array_index (counters, BallastTauRecord, i);
      const char *name = ballast_tau_edf_lookup (self->edf, record->event)->name;

      if (g_ptr_array_find_with_equal_func (trace->metrics, name, g_str_equal, NULL))
        continue;
      g_ptr_array_add (trace->metrics, g_strdup (name));
      if (g_str_equal (name, WALL_TIME))
        {
          trace->clock = trace->metrics->len;
          trace->origin = (guint64) record->parameter;
        }
    }
  g_ptr_array_insert (trace->metrics, 0, g_strdup (trace->clock == 0 ? WALL_TIME : "FIRST_METRIC"));

  for (guint i = 0; i < trace->metrics->len; i++)
    {
      const char *const *names = (const char *const *) trace->metrics->pdata;
      BallastCombine combine = BALLAST_COMBINE_SUM;
      const char *unit = ballast_tau_metric_guess_unit (names[i], names, trace->metrics->len, &combine);

      ballast_trial_builder_add_metric (trace->builder, names[i], unit, combine);
    }
}

static gboolean
check_first_record (Reader *self, const BallastTauRecord *record, GError **error)
{
  if (get_meaning (self, record) == BALLAST_TAU_INIT)
    return TRUE;

  g_autofree char *shown = g_filename_display_name (self->edf_name);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
               _ ("The definitions in %s are not this trace’s: they may be from another merge."), shown);
  return FALSE;
}

static gboolean
fail_without_timers (GError **error, GError *cause)
{
  if (cause == NULL)
    return ballast_fail (error, _ ("The trace holds no call of a timer."));
  g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}

static gboolean
find_metrics (Reader *self, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (BallastTauRecords) records = ballast_tau_records_open (path, NULL, self->cancellable, &cause);
  g_autoptr (GArray) counters = g_array_new (FALSE, FALSE, sizeof (BallastTauRecord));
  BallastTauRecord record;

  for (gboolean is_first = TRUE; records != NULL && ballast_tau_records_next (records, &record, &cause);
       is_first = FALSE)
    {
      if (is_first && !check_first_record (self, &record, error))
        return FALSE;
      if (get_meaning (self, &record) == BALLAST_TAU_TIMER)
        {
          list_counters (self, records, &record, counters);
          add_metrics (self, &record, counters);
          if (self->trace.metrics->len <= 1 + MAX_METRICS)
            return TRUE;
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The profile is past the limit of %d metrics."),
                       MAX_METRICS);
          return FALSE;
        }
    }
  return fail_without_timers (error, cause);
}

static void
note_undefined (Reader *self, const char *name, const BallastTauRecord *record)
{
  if (self->n_undefined++ > 0)
    return;

  g_autofree char *shown = g_filename_display_name (name);

  /* Translators: an event's id, and a file's name. */
  self->first_undefined = g_strdup_printf (_ ("%1$lld in %2$s"), (long long) record->event, shown);
}

/* Fills @replays, by thread key. With @own, the file is that thread's, whatever its records say. */
static gboolean
replay_file (Reader *self, BallastTauRecords *records, const char *name, const BallastTauThreadId *own,
             GHashTable *replays, GError **error)
{
  g_autoptr (GError) cause = NULL;
  BallastTauReplay *replay = NULL;
  BallastTauRecord record;
  guint key = 0;

  while (ballast_tau_records_next (records, &record, &cause))
    {
      BallastTauDefinition *event = ballast_tau_edf_lookup (self->edf, record.event);

      if (event == NULL)
        {
          note_undefined (self, name, &record);
          continue;
        }
      if (own != NULL && event->meaning == BALLAST_TAU_SEND && record.node != (guint16) own->rank)
        {
          self->n_remote_messages++;
          continue;
        }

      if (replay == NULL || (own == NULL && key != get_thread_key (&record)))
        {
          key = get_thread_key (&record);
          replay = g_hash_table_lookup (replays, GUINT_TO_POINTER (key));
          if (replay == NULL)
            g_hash_table_insert (replays, GUINT_TO_POINTER (key), replay = ballast_tau_replay_new (&self->trace));
        }
      if (!ballast_tau_replay_add (replay, event, &record, error))
        return FALSE;
    }
  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gint64
get_date (Reader *self, double time)
{
  double date = (double) self->trace.origin + time;

  return date > EARLIEST_DATE && date < LATEST_DATE ? (gint64) date : 0;
}

/* Threads come in their order. */
static void
commit_thread (Reader *self, BallastTauReplay *replay, const BallastTauThreadId *id)
{
  BallastTauReplayResult result = ballast_tau_replay_commit (
      replay, ballast_trial_builder_add_thread (self->trace.builder, id->rank, id->context, id->number));

  self->start = fmin (self->start, result.start);
  self->end = fmax (self->end, result.end);
  self->start_of_rank = id->rank == self->rank ? self->start_of_rank : result.start;
  self->rank = id->rank;
  ballast_tau_census_add (self->census, id, get_date (self, self->start_of_rank), get_date (self, result.end));
  for (guint flaw = 0; flaw < BALLAST_TAU_N_FLAWS; flaw++)
    if (result.has_flaw[flaw])
      g_ptr_array_add (self->flawed[flaw], g_strdup_printf ("%u.%u.%u", id->rank, id->context, id->number));
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

/* Nothing of a file that fails reaches the trial. */
static gboolean
read_file (Reader *self, const char *name, const BallastTauThreadId *own, BallastProgress *progress, GError **error)
{
  g_autofree char *path = ballast_folder_build_path (self->folder, name);
  g_autoptr (BallastTauRecords) records = ballast_tau_records_open (path, progress, self->cancellable, error);
  g_autoptr (GHashTable) replays = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ballast_tau_replay_free);

  if (records == NULL || !load_definitions (self, name, error) ||
      (self->trace.metrics->len == 0 && !find_metrics (self, path, error)) ||
      !replay_file (self, records, name, own, replays, error))
    return FALSE;

  g_autoptr (GList) keys = g_list_sort (g_hash_table_get_keys (replays), compare_keys);
  gboolean has_timers = FALSE;

  for (const GList *at = keys; at != NULL; at = at->next)
    {
      BallastTauReplay *replay = g_hash_table_lookup (replays, at->data);
      BallastTauThreadId id = { GPOINTER_TO_UINT (at->data) >> 16, 0, GPOINTER_TO_UINT (at->data) & G_MAXUINT16 };

      has_timers |= ballast_tau_replay_has_timers (replay);
      if (ballast_tau_replay_has_timers (replay))
        commit_thread (self, replay, own != NULL ? own : &id);
      g_hash_table_remove (replays, at->data);
    }
  if (has_timers && ballast_tau_records_are_cut (records))
    g_ptr_array_add (self->cut_files, (gpointer) name);
  return has_timers || fail_without_timers (error, NULL);
}

static gboolean
read_threads (Reader *self, BallastProgress *progress, GError **error)
{
  g_autoptr (GArray) files =
      ballast_tau_trace_list_threads (self->folder, ballast_tau_census_get_repeats (self->census));

  for (guint i = 0; i < files->len; i++)
    {
      const BallastTauFileName *file = &g_array_index (files, BallastTauFileName, i);
      g_autoptr (GError) cause = NULL;

      if (!read_file (self, file->name, &file->id, files->len == 1 ? progress : NULL, &cause))
        ballast_tau_census_leave_out (self->census, &file->id, file->name, cause);
      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      ballast_progress_set_fraction (progress, (double) (i + 1) / files->len);
    }
  return TRUE;
}

static const char *
describe_flaw (BallastTauFlaw flaw, guint n_threads)
{
  switch (flaw)
    {
    case BALLAST_TAU_FLAW_OPEN_TIMERS:
      return g_dngettext (GETTEXT_PACKAGE,
                          "The trace of %u thread ends while timers run, as when a job is killed: %s. Those timers "
                          "count up to the last record, and later calls are missing.",
                          "The traces of %u threads end while timers run, as when a job is killed: %s. Those timers "
                          "count up to the last record, and later calls are missing.",
                          n_threads);
    case BALLAST_TAU_FLAW_NO_END:
      return g_dngettext (
          GETTEXT_PACKAGE, "The trace of %u thread has no closing record, so later calls may be missing: %s.",
          "The traces of %u threads have no closing record, so later calls may be missing: %s.", n_threads);
    case BALLAST_TAU_FLAW_STRAY_EXITS:
      return g_dngettext (GETTEXT_PACKAGE,
                          "%u thread stops timers that are not running: %s. Those records were skipped.",
                          "%u threads stop timers that are not running: %s. Those records were skipped.", n_threads);
    case BALLAST_TAU_FLAW_MISSING_EXITS:
      return g_dngettext (
          GETTEXT_PACKAGE,
          "%u thread stops timers before those inside them: %s. The inner ones count up to that moment.",
          "%u threads stop timers before those inside them: %s. The inner ones count up to that moment.", n_threads);
    case BALLAST_TAU_FLAW_CLOCK_WENT_BACK:
      return g_dngettext (GETTEXT_PACKAGE, "The clock of %u thread went back: %s. Each such step counts as no time.",
                          "The clocks of %u threads went back: %s. Each such step counts as no time.", n_threads);
    case BALLAST_TAU_FLAW_ODD_CLOCK:
      return g_dngettext (
          GETTEXT_PACKAGE,
          "The timestamps of %u thread are not the wall clock’s microseconds, yet are shown as such: %s. "
          "Put TIME first in TAU_METRICS.",
          "The timestamps of %u threads are not the wall clock’s microseconds, yet are shown as such: %s. "
          "Put TIME first in TAU_METRICS.",
          n_threads);
    default:
      return g_dngettext (GETTEXT_PACKAGE, "%u thread has only the first metric, and counts as 0 in the others: %s.",
                          "%u threads have only the first metric, and count as 0 in the others: %s.", n_threads);
    }
}

static void
report_flaws (Reader *self)
{
  BallastTrialBuilder *builder = self->trace.builder;
  g_autofree char *cut = ballast_list_names (self->cut_files);

  for (guint flaw = 0; flaw < BALLAST_TAU_N_FLAWS; flaw++)
    {
      g_autofree char *list = ballast_list_names (self->flawed[flaw]);
      guint n_threads = self->flawed[flaw]->len;

      if (n_threads > 0)
        ballast_trial_builder_add_notice (builder, describe_flaw (flaw, n_threads), n_threads, list);
    }

  if (self->cut_files->len > 0)
    ballast_trial_builder_add_notice (builder,
                                      g_dngettext (GETTEXT_PACKAGE, "%u file is cut off inside a record: %s.",
                                                   "%u files are cut off inside a record: %s.", self->cut_files->len),
                                      self->cut_files->len, cut);
  if (self->n_undefined > 0)
    ballast_trial_builder_add_notice (
        builder,
        g_dngettext (GETTEXT_PACKAGE,
                     "%lu record was skipped, since its id is never defined: %s. A timer that it stands for counts as "
                     "its caller’s own cost.",
                     "%lu records were skipped, since their ids are never defined, such as %s. A timer that they stand "
                     "for counts as its caller’s own cost.",
                     self->n_undefined),
        self->n_undefined, self->first_undefined);
  if (self->n_remote_messages > 0)
    ballast_trial_builder_add_notice (
        builder,
        g_dngettext (GETTEXT_PACKAGE, "%lu one-sided transfer, recorded by its receiver, is not among the messages.",
                     "%lu one-sided transfers, recorded by their receivers, are not among the messages.",
                     self->n_remote_messages),
        self->n_remote_messages);
}

/* The folder stands for a merged trace only if that is all it holds. */
static void
name_merged_trace (BallastSource *source, const BallastFolder *folder, const char *name)
{
  g_autoptr (GPtrArray) all = ballast_tau_trace_list (folder);

  if (source->folder == NULL || (all->len == 1 && g_str_equal (g_ptr_array_index (all, 0), name)))
    return;

  g_free (source->path);
  source->path = ballast_folder_build_path (folder, name);
  if (all->len > 1)
    {
      g_free (source->name);
      source->name = ballast_name_after_file (source->path);
    }
}

gboolean
ballast_tau_trace_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                        GCancellable *cancellable, GError **error)
{
  g_autofree char *named = source->file != NULL ? g_path_get_basename (source->file) : NULL;
  g_autofree char *around = source->folder == NULL ? g_path_get_dirname (source->file) : NULL;
  g_autoptr (BallastFolder) folder = around != NULL ? ballast_folder_open (around, error) : NULL;
  g_auto (Reader) self;
  BallastTauFileName file;

  reader_init (&self, builder, source->tolerance, cancellable);
  self.folder = around != NULL ? folder : source->folder;

  const char *name = self.folder != NULL ? ballast_tau_trace_choose (self.folder, named, error) : NULL;

  if (name == NULL)
    return FALSE;
  if (ballast_tau_trace_parse_name (&file, name))
    {
      if (!read_threads (&self, progress, error))
        return FALSE;
    }
  else if (read_file (&self, name, NULL, progress, error))
    name_merged_trace (source, self.folder, name);
  else
    {
      if (source->folder != NULL)
        ballast_prefix_error_with_path (error, name);
      return FALSE;
    }

  if (!ballast_tau_census_report (self.census, builder, error))
    return FALSE;
  report_flaws (&self);
  ballast_trial_builder_convert_times (builder, self.start, G_USEC_PER_SEC);
  ballast_trial_builder_set_time_span (builder, fmax (self.end - self.start, 0) / G_USEC_PER_SEC, source->tolerance);
  return ballast_call_trees_finish (self.trace.trees, cancellable, error);
}
