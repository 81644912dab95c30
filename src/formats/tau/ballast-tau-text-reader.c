#include "formats/tau/ballast-tau-text-reader-private.h"

#include "formats/ballast-read-ahead-private.h"
#include "formats/tau/ballast-tau-builder-private.h"
#include "formats/tau/ballast-tau-metadata-private.h"

#include <glib/gi18n-lib.h>

/* More workers than this only wait for the one thread that stores what they parse. */
#define MAX_WORKERS 16
#define MIN_THREADS_FOR_A_WORKER 8
#define SLOTS_PER_WORKER 16

/* A slot keeps the text of its files, so large files get fewer slots. */
#define MAX_TEXT_AHEAD ((gsize) 64 << 20)

typedef struct
{
  const BallastTauTextMetric *layout;
  char *name;
  char *heading; /* the name on a file's first line */
  gsize file_size;
  gboolean calls_differ;
} Metric;

/* All of one thread, parsed. Filling it changes nothing else, so several can be filled at once. */
typedef struct
{
  BallastTauThreadId id;
  GPtrArray *files; /* BallastTauTextFile, one for each metric */
  BallastTauMetadata *metadata;
  gboolean metadata_is_damaged;
  gint64 start;
  gint64 end;

  /* If the thread must be left out. */
  GError *error;
  char *place;
} Thread;

/* Where the current thread's values of a slot are gathered. */
typedef struct
{
  guint row; /* counts from 1 */
  guint calls_metric;
} Gathered;

typedef struct
{
  BallastTrialBuilder *builder;
  BallastTauBuilder *tau;
  BallastTauCensus *census;
  GCancellable *cancellable;
  const GArray *ids; /* BallastTauThreadId */
  GArray *metrics;
  GPtrArray *damaged_metadata;

  GArray *gathered; /* by slot */
  GArray *slots;    /* by row */
  GArray *rows;     /* doubles */
} Reader;

static void
metric_clear (gpointer data)
{
  Metric *metric = data;

  g_free (metric->name);
  g_free (metric->heading);
}

static void
thread_clear (gpointer data)
{
  Thread *thread = data;

  g_ptr_array_unref (thread->files);
  ballast_tau_metadata_free (thread->metadata);
  g_clear_error (&thread->error);
  g_free (thread->place);
}

static void
reader_clear (Reader *self)
{
  ballast_tau_builder_free (self->tau);
  ballast_tau_census_free (self->census);
  g_array_unref (self->metrics);
  g_ptr_array_unref (self->damaged_metadata);
  g_array_unref (self->gathered);
  g_array_unref (self->slots);
  g_array_unref (self->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static int
compare_file_with_id (gconstpointer file, gconstpointer id)
{
  return ballast_tau_thread_id_compare (&((const BallastTauFileName *) file)->id, id);
}

static const char *
find_file (const BallastTauTextMetric *layout, const BallastTauThreadId *id)
{
  guint index = 0;

  if (!g_array_binary_search (layout->files, id, compare_file_with_id, &index))
    return NULL;
  return g_array_index (layout->files, BallastTauFileName, index).name;
}

/* The file's name below the profile's folder. */
static char *
describe_place (const BallastTauTextMetric *layout, const char *name)
{
  return layout->label != NULL ? g_build_filename (layout->label, name, NULL) : g_path_get_basename (name);
}

static gboolean
load_file (const BallastTauTextMetric *layout, const char *name, BallastTauTextFile *file, GCancellable *cancellable,
           GError **error)
{
  g_autofree char *path = layout->folder != NULL ? ballast_folder_build_path (layout->folder, name) : g_strdup (name);

  return ballast_tau_text_file_load (file, path, cancellable, error);
}

/* Takes the metric's name from its first sound file. */
static gboolean
name_metric (Metric *metric, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastTauTextFile) file = ballast_tau_text_file_new ();
  g_autoptr (BallastTauMetadata) metadata = ballast_tau_metadata_new ();
  g_autoptr (GError) first_error = NULL;
  const GArray *files = metric->layout->files;

  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *name = g_array_index (files, BallastTauFileName, i).name;
      if (load_file (metric->layout, name, file, cancellable, i == 0 ? &first_error : NULL))
        {
          ballast_tau_metadata_parse (metadata, file->markup, file->markup_length);
          const char *stated = ballast_tau_metadata_lookup (metadata, "Metric Name");
          metric->name = g_strstrip (g_strdup (stated != NULL && *stated != '\0' ? stated : file->metric));
          metric->heading = g_strdup (file->metric);
          metric->file_size = file->text->len;
          return TRUE;
        }
    }

  if (first_error == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The files vanished while they were read."));
      return FALSE;
    }

  g_autofree char *place = describe_place (metric->layout, g_array_index (files, BallastTauFileName, 0).name);
  g_autofree char *shown = g_filename_display_name (place);
  if (metric->layout->folder != NULL)
    g_prefix_error (&first_error, _ ("No file can be read. %s: "), shown);
  g_propagate_error (error, g_steal_pointer (&first_error));
  return FALSE;
}

static gboolean
declare_metrics (Reader *self, const BallastTauTextLayout *layout, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GError) last_error = NULL;

  for (guint i = 0; i < layout->metrics->len; i++)
    {
      Metric metric = { .layout = &g_array_index (layout->metrics, BallastTauTextMetric, i) };

      g_clear_error (&last_error);
      if (!name_metric (&metric, self->cancellable, &last_error))
        ballast_trial_builder_add_notice (self->builder, _ ("A metric was left out. %s"), last_error->message);
      else if (g_ptr_array_find_with_equal_func (names, metric.name, g_str_equal, NULL))
        {
          ballast_trial_builder_add_notice (self->builder,
                                            _ ("%s was left out, since another folder has the metric %s."),
                                            metric.layout->label, metric.name);
          metric_clear (&metric);
        }
      else
        {
          g_ptr_array_add (names, metric.name);
          g_array_append_val (self->metrics, metric);
        }
    }

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  if (names->len == 0)
    {
      g_propagate_error (error, g_steal_pointer (&last_error));
      return FALSE;
    }

  ballast_tau_builder_set_metrics (self->tau, (const char *const *) names->pdata, names->len);
  return TRUE;
}

/* The longest wall-clock time of any timer, in microseconds; 0 if no metric gives it. */
static gint64
measure_duration (const Reader *self, const Thread *thread)
{
  double longest = 0;

  for (guint m = 0; m < self->metrics->len; m++)
    {
      const char *name = g_array_index (self->metrics, Metric, m).name;
      if (g_ascii_strcasecmp (name, "TIME") != 0 && !g_str_has_suffix (name, "WALL_CLOCK_TIME") &&
          !g_str_equal (name, "GET_TIME_OF_DAY"))
        continue;

      const GArray *timers = ((const BallastTauTextFile *) g_ptr_array_index (thread->files, m))->timers;
      for (guint i = 0; i < timers->len; i++)
        longest = MAX (longest, g_array_index (timers, BallastTauTextTimer, i).inclusive);
    }
  return (gint64) MIN (longest, 1e18);
}

static void
load_metadata (const Reader *self, Thread *thread)
{
  const BallastTauTextFile *first = g_ptr_array_index (thread->files, 0);

  thread->metadata_is_damaged = !ballast_tau_metadata_parse (thread->metadata, first->markup, first->markup_length);
  thread->start = ballast_tau_metadata_get_time (thread->metadata, "Starting Timestamp");
  thread->end = ballast_tau_metadata_get_time (thread->metadata, "Ending Timestamp");
  if (thread->end <= thread->start && thread->start < G_MAXINT64 / 2)
    thread->end = thread->start + measure_duration (self, thread);
}

static void
load_thread (const Reader *self, Thread *thread)
{
  g_clear_error (&thread->error);
  g_clear_pointer (&thread->place, g_free);

  for (guint m = 0; m < self->metrics->len; m++)
    {
      const Metric *metric = &g_array_index (self->metrics, Metric, m);
      BallastTauTextFile *file = g_ptr_array_index (thread->files, m);
      const char *name = find_file (metric->layout, &thread->id);

      if (name == NULL)
        {
          thread->place = g_strdup (metric->layout->label);
          g_set_error (&thread->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The file of thread %u.%u.%u is missing."),
                       thread->id.rank, thread->id.context, thread->id.number);
          return;
        }

      if (load_file (metric->layout, name, file, self->cancellable, &thread->error) &&
          g_ascii_strcasecmp (file->metric, metric->heading) != 0)
        g_set_error (&thread->error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
                     _ ("The file measures %s, not %s, so it is from another run."), file->metric, metric->heading);
      if (thread->error != NULL)
        {
          thread->place = describe_place (metric->layout, name);
          return;
        }
    }
  load_metadata (self, thread);
}

static gboolean
fill_thread (gpointer slot, gsize index, gpointer data)
{
  const Reader *self = data;
  Thread *thread = slot;

  thread->id = g_array_index (self->ids, BallastTauThreadId, index);
  load_thread (self, thread);
  return TRUE;
}

/* Adds one file's timers to the rows. Returns a digest of its calls, in which the order of the lines has no part. */
static guint64
gather (Reader *self, const BallastTauTextFile *file, guint metric)
{
  guint n_columns = ballast_column_count (self->metrics->len);
  guint64 digest = 0;

  for (guint i = 0; i < file->timers->len; i++)
    {
      const BallastTauTextTimer *timer = &g_array_index (file->timers, BallastTauTextTimer, i);
      guint slot = ballast_tau_builder_add_timer (self->tau, timer->name, timer->groups);

      if (slot >= self->gathered->len)
        g_array_set_size (self->gathered, slot + 1);
      Gathered *gathered = &g_array_index (self->gathered, Gathered, slot);
      if (gathered->row == 0)
        {
          g_array_append_val (self->slots, slot);
          g_array_set_size (self->rows, self->slots->len * n_columns);
          *gathered = (Gathered){ self->slots->len, metric };
        }
      else if (gathered->calls_metric == metric)
        ballast_tau_builder_note_repeat (self->tau, slot);

      /* Every metric's file repeats the calls. */
      double *row = &g_array_index (self->rows, double, (gsize) (gathered->row - 1) * n_columns);
      if (gathered->calls_metric == metric)
        {
          row[BALLAST_COLUMN_CALLS] += timer->calls;
          row[BALLAST_COLUMN_CHILD_CALLS] += timer->child_calls;
        }
      row[ballast_column_exclusive (metric)] += timer->exclusive;
      row[ballast_column_inclusive (metric)] += timer->inclusive;

      guint64 weight = (slot + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      digest += (weight ^ weight >> 29) * (guint64) (timer->calls > 0 ? MIN (timer->calls, 1e18) : 0);
    }
  return digest;
}

static void
commit_timers (Reader *self, const Thread *thread)
{
  guint n_columns = ballast_column_count (self->metrics->len);
  guint64 digest = gather (self, g_ptr_array_index (thread->files, 0), 0);

  for (guint m = 1; m < self->metrics->len; m++)
    if (gather (self, g_ptr_array_index (thread->files, m), m) != digest)
      g_array_index (self->metrics, Metric, m).calls_differ = TRUE;

  for (guint row = 0; row < self->slots->len; row++)
    {
      guint slot = g_array_index (self->slots, guint, row);
      ballast_trial_builder_add_values (self->builder, slot,
                                        &g_array_index (self->rows, double, (gsize) row *n_columns));
      g_array_index (self->gathered, Gathered, slot).row = 0;
    }
  g_array_set_size (self->slots, 0);
  g_array_set_size (self->rows, 0);
}

static void
commit_metadata (Reader *self, const Thread *thread, guint handle)
{
  const BallastTauThreadId *id = &thread->id;

  ballast_tau_metadata_commit_thread (thread->metadata, self->builder, handle, id);
  if (thread->metadata_is_damaged)
    {
      const BallastTauTextMetric *layout = g_array_index (self->metrics, Metric, 0).layout;
      g_ptr_array_add (self->damaged_metadata, describe_place (layout, find_file (layout, id)));
    }
  ballast_tau_census_add (self->census, id, thread->start, thread->end);
}

static void
commit_thread (Reader *self, const Thread *thread)
{
  if (thread->error != NULL)
    {
      ballast_tau_census_leave_out (self->census, &thread->id, thread->place, thread->error);
      return;
    }

  guint handle =
      ballast_trial_builder_add_thread (self->builder, thread->id.rank, thread->id.context, thread->id.number);
  commit_metadata (self, thread, handle);

  ballast_trial_builder_begin_thread (self->builder, handle);
  commit_timers (self, thread);

  const GArray *events = ((const BallastTauTextFile *) g_ptr_array_index (thread->files, 0))->events;
  for (guint i = 0; i < events->len; i++)
    {
      const BallastTauTextEvent *event = &g_array_index (events, BallastTauTextEvent, i);
      if (event->record.count > 0)
        ballast_trial_builder_add_event_record (
            self->builder, ballast_trial_builder_add_event (self->builder, event->name), &event->record);
    }
  ballast_trial_builder_end_thread (self->builder);
}

static GArray *
make_slots (Reader *self, guint n_workers)
{
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (Thread));
  gsize text_size = 1;

  g_array_set_clear_func (threads, thread_clear);
  for (guint m = 0; m < self->metrics->len; m++)
    text_size += g_array_index (self->metrics, Metric, m).file_size;

  while (threads->len < CLAMP (MAX_TEXT_AHEAD / text_size, 2, 2 + n_workers * SLOTS_PER_WORKER))
    {
      Thread thread = {
        .files = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_tau_text_file_free),
        .metadata = ballast_tau_metadata_new (),
      };

      for (guint m = 0; m < self->metrics->len; m++)
        g_ptr_array_add (thread.files, ballast_tau_text_file_new ());
      g_array_append_val (threads, thread);
    }
  return threads;
}

/* All cores parse, but the threads are stored in order, so that the trial is the same on any machine. */
static gboolean
read_threads (Reader *self, BallastProgress *progress, GError **error)
{
  guint n_workers = MIN (MIN (g_get_num_processors (), MAX_WORKERS), self->ids->len / MIN_THREADS_FOR_A_WORKER);
  g_autoptr (GArray) slots = make_slots (self, n_workers);
  g_autoptr (BallastReadAhead) ahead = ballast_read_ahead_new (&(BallastReadPlan){
      .name = "parse",
      .n_workers = n_workers,
      .max_items = self->ids->len,
      .slots = slots->data,
      .n_slots = slots->len,
      .slot_size = sizeof (Thread),
      .fill = fill_thread,
      .data = self,
  });

  for (guint i = 0; i < self->ids->len; i++)
    {
      const Thread *thread = ballast_read_ahead_take (ahead);

      if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
        return FALSE;
      commit_thread (self, thread);
      ballast_progress_set_fraction (progress, (double) i / self->ids->len);
    }
  return TRUE;
}

static void
report_doubts (Reader *self)
{
  const Metric *metrics = (const Metric *) self->metrics->data;
  g_autoptr (GPtrArray) differing = g_ptr_array_new ();

  for (guint m = 1; m < self->metrics->len; m++)
    if (metrics[m].calls_differ)
      g_ptr_array_add (differing, (gpointer) metrics[m].layout->label);

  g_autofree char *folders = ballast_list_names (differing);
  if (differing->len > 0)
    ballast_trial_builder_add_notice (
        self->builder,
        _ ("The calls in %s differ from those in %s, which are shown. The metrics may be from different runs."),
        folders, metrics[0].layout->label);

  g_autofree char *files = ballast_list_names (self->damaged_metadata);
  if (self->damaged_metadata->len > 0)
    ballast_trial_builder_add_notice (
        self->builder, _ ("Some metadata is damaged, and was skipped, in %s. All values were read."), files);
}

gboolean
ballast_tau_text_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                       GCancellable *cancellable, GError **error)
{
  g_auto (Reader) self = {
    .builder = builder,
    .tau = ballast_tau_builder_new (builder),
    .census = ballast_tau_census_new (),
    .cancellable = cancellable,
    .metrics = g_array_new (FALSE, FALSE, sizeof (Metric)),
    .damaged_metadata = g_ptr_array_new_with_free_func (g_free),
    .gathered = g_array_new (FALSE, TRUE, sizeof (Gathered)),
    .slots = g_array_new (FALSE, FALSE, sizeof (guint)),
    .rows = g_array_new (FALSE, TRUE, sizeof (double)),
  };
  g_array_set_clear_func (self.metrics, metric_clear);

  g_autoptr (BallastTauTextLayout) layout = ballast_tau_text_layout_new (source, builder, self.census, error);
  if (layout == NULL || !declare_metrics (&self, layout, error))
    return FALSE;

  self.ids = layout->threads;
  if (!read_threads (&self, progress, error) || !ballast_tau_census_report (self.census, builder, error))
    return FALSE;
  report_doubts (&self);
  return ballast_tau_builder_finish (self.tau, cancellable, error);
}
