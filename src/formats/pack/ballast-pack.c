#include "formats/pack/ballast-pack-private.h"

#include "formats/ballast-folder-private.h"
#include "formats/tau/ballast-tau-names-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define THREADS_KEY "Ballast Threads"

G_DEFINE_FINAL_TYPE (BallastPack, ballast_pack, G_TYPE_OBJECT)

typedef struct
{
  char *path;
  BallastProgress *progress;
} Destination;

static void
ballast_pack_finalize (GObject *object)
{
  BallastPack *self = BALLAST_PACK (object);

  g_clear_pointer (&self->privacy, ballast_privacy_free);
  g_clear_object (&self->trial);
  g_string_chunk_free (self->text);
  g_ptr_array_unref (self->notes);
  g_array_unref (self->metrics);
  g_array_unref (self->threads);
  g_array_unref (self->timers);
  g_array_unref (self->parts);
  g_ptr_array_unref (self->event_names);
  g_array_unref (self->index_of_event);
  g_hash_table_unref (self->own_metadata);
  g_array_unref (self->trial_metadata);
  g_array_unref (self->thread_metadata);

  G_OBJECT_CLASS (ballast_pack_parent_class)->finalize (object);
}

static void
ballast_pack_class_init (BallastPackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_pack_finalize;
}

static void
ballast_pack_init (BallastPack *self)
{
  self->text = g_string_chunk_new (1 << 16);
  self->notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->metrics = g_array_new (FALSE, FALSE, sizeof (BallastPackMetric));
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastPackThread));
  self->timers = g_array_new (FALSE, FALSE, sizeof (BallastPackTimer));
  self->parts = g_array_new (FALSE, FALSE, sizeof (BallastPart));
  self->event_names = g_ptr_array_new ();
  self->index_of_event = ballast_index_array_new ();
  self->own_metadata = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->trial_metadata = g_array_new (FALSE, FALSE, sizeof (BallastPackEntry));
  self->thread_metadata = g_array_new (FALSE, FALSE, sizeof (BallastPackEntry));
}

void
ballast_pack_add_note (BallastPack *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

const char *
ballast_pack_keep (BallastPack *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->text, text) : NULL;
}

static void
plan_sums (BallastPack *self)
{
  guint n = self->trial->lacks_threads ? 0 : self->trial->n_threads;

  g_array_append_vals (self->threads, &(BallastPackThread){ BALLAST_NONE }, 1);
  g_hash_table_insert (self->own_metadata, THREADS_KEY,
                       n > 0 ? g_strdup_printf ("0,0,0 is no thread of the run: it holds the sums over all %u", n)
                             : g_strdup ("0,0,0 is no thread of the run: it holds the sums over all of them"));
  ballast_pack_add_note (
      self, "%s",
      _ ("There are no values for each thread, so the file holds the sums over all threads. ParaProf "
         "shows them as one thread, which the metadata explains. Only Ballast reads the other "
         "statistics from the file."));
}

static int
compare_ids (const guint32 *left, const guint32 *right)
{
  for (guint i = 0; i < 3; i++)
    if (left[i] != right[i])
      return ballast_compare_indexes (&left[i], &right[i]);
  return 0;
}

static int
compare_arrivals (gconstpointer a, gconstpointer b, gpointer threads)
{
  const BallastThread *all = threads;

  return ballast_compare_indexes (&all[((const BallastPackThread *) a)->thread].arrival,
                                  &all[((const BallastPackThread *) b)->thread].arrival);
}

/* Ids must differ and ascend as the threads do. GPU streams take the contexts above those of the CPU's threads. */
static void
plan_threads (BallastPack *self)
{
  BallastTrial *trial = self->trial;
  BallastThread *threads = (BallastThread *) trial->threads->data;
  BallastPackThread previous = { 0 };
  guint32 first_gpu_context = 1;
  gboolean has_new_id = FALSE;

  for (guint i = 0; i < trial->threads->len; i++)
    if (threads[i].kind == BALLAST_THREAD_CPU)
      first_gpu_context = MAX (first_gpu_context, threads[i].context + 1);

  for (guint i = 0; i < trial->threads->len; i++)
    {
      guint64 context = threads[i].context + (guint64) (threads[i].kind == BALLAST_THREAD_GPU ? first_gpu_context : 0);
      BallastPackThread thread = {
        i, { MIN (threads[i].rank, G_MAXINT32), MIN (context, G_MAXINT32), MIN (threads[i].number, G_MAXINT32) }
      };

      if (i > 0 && compare_ids (thread.id, previous.id) <= 0)
        {
          memcpy (thread.id, previous.id, sizeof thread.id);
          for (guint part = 3; part-- > 0 && ++thread.id[part] > G_MAXINT32;)
            thread.id[part] = 0;
        }
      previous = thread;
      if (!ballast_trial_is_thread_chosen (trial, i))
        continue;
      has_new_id |= compare_ids (thread.id, (guint32[]){ threads[i].rank, threads[i].context, threads[i].number }) != 0;
      g_array_append_val (self->threads, thread);
    }

  /* Sums over threads then add up in the same order when the file is read, and agree to the last bit. */
  g_array_sort_with_data (self->threads, compare_arrivals, threads);

  if (self->threads->len < trial->threads->len)
    g_hash_table_insert (self->own_metadata, THREADS_KEY,
                         g_strdup_printf ("%u chosen from %u", self->threads->len, trial->threads->len));
  if (has_new_id)
    ballast_pack_add_note (self, "%s",
                           _ ("GPU streams, and threads that share an id, become ordinary threads with new ids. Their "
                              "metadata has their own names."));
  if (trial->lacks_threads)
    ballast_pack_add_note (self, "%s",
                           _ ("Some threads’ values are missing. The file holds the others, so its sums are less than "
                              "those of the whole run."));
}

/* Takes a TAU profile's own timers, if the file can hold each under its name. */
static gboolean
take_stored_timers (BallastPack *self)
{
  g_autoptr (GHashTable) names = g_hash_table_new (ballast_tau_name_hash, ballast_tau_names_equal);
  g_autoptr (GString) scratch = g_string_new (NULL);
  GArray *stored = self->trial->timers;

  for (guint i = 0; i < stored->len && !self->trial->is_filtered; i++)
    {
      const BallastTimer *timer = &g_array_index (stored, BallastTimer, i);
      const char *name = ballast_timer_spell (timer, scratch);

      if (self->privacy != NULL)
        name = ballast_privacy_strip_folders (self->privacy, name);
      if (name == scratch->str)
        name = g_string_chunk_insert (self->text, name);

      if (ballast_pack_measure (name) > BALLAST_PPK_MAX_TEXT ||
          ballast_pack_measure (timer->groups) > BALLAST_PPK_MAX_TEXT || !g_hash_table_add (names, (gpointer) name))
        {
          g_array_set_size (self->timers, 0);
          g_array_set_size (self->parts, 0);
          break;
        }
      g_array_append_vals (self->timers, &(BallastPackTimer){ name, timer->groups, BALLAST_NONE, i, 1 }, 1);
      g_array_append_vals (self->parts, &(BallastPart){ timer->slot }, 1);
    }
  return self->timers->len > 0;
}

/* The most that one record of the event counts, or infinity if one is no whole number. */
static double *
find_greatest_counts (BallastPack *self)
{
  const BallastEvents *events = self->trial->events;
  double *counts = g_new0 (double, ballast_events_count (events) + 1);

  for (guint event = 0; self->has_sums && event < ballast_events_count (events); event++)
    counts[event] = ballast_events_get_total (events, event, NULL)->count;
  for (guint position = 0; !self->has_sums && position < self->threads->len; position++)
    {
      guint arrival =
          g_array_index (self->trial->threads, BallastThread, ballast_pack_thread (self, position)->thread).arrival;

      for (guint i = 0, event = 0; i < ballast_events_count_records (events, arrival); i++)
        {
          double count = ballast_events_get_record (events, arrival, i, &event)->count;

          counts[event] = count == floor (count) ? MAX (counts[event], count) : INFINITY;
        }
    }
  return counts;
}

static void
plan_events (BallastPack *self)
{
  g_autofree double *counts = find_greatest_counts (self);
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean overflows = FALSE;

  for (guint event = 0; event < ballast_trial_get_n_events (self->trial); event++)
    {
      const char *name = ballast_trial_get_event_name (self->trial, event);

      if (self->privacy != NULL)
        name = ballast_privacy_strip_folders (self->privacy, name);

      gboolean fits = counts[event] <= G_MAXUINT32 && ballast_pack_measure (name) <= BALLAST_PPK_MAX_TEXT &&
                      g_hash_table_add (names, (gpointer) name);

      ballast_index_array_add (self->index_of_event, fits ? self->event_names->len : BALLAST_NONE);
      g_ptr_array_add (fits ? self->event_names : left_out, fits ? (gpointer) name : ballast_pack_cut (name, 80));
      overflows |= fits && counts[event] > G_MAXINT32;
    }

  g_autofree char *list = ballast_list_names (left_out);

  if (left_out->len > 0)
    ballast_pack_add_note (self, _ ("User events whose name or count the file cannot hold are left out: %s."), list);
  if (overflows)
    ballast_pack_add_note (self, _ ("ParaProf shows a user event’s count as negative where it is past %'d."),
                           G_MAXINT32);
}

static void
note_what_stays (BallastPack *self)
{
  const char *example = NULL;

  for (guint i = 0; i < self->timers->len && example == NULL; i++)
    example = ballast_privacy_find_name (self->privacy, ballast_pack_timer (self, i)->name);
  for (guint i = 0; i < self->event_names->len && example == NULL; i++)
    example = ballast_privacy_find_name (self->privacy, self->event_names->pdata[i]);

  ballast_pack_add_note (
      self, "%s",
      _ ("Folders are taken out of the names of timers and user events. The names of procedures, files "
         "and libraries stay, and so does other metadata, such as dates and hardware."));
  if (example != NULL)
    ballast_pack_add_note (self, _ ("“%s”, a user or host, stays in the name of a timer or user event."), example);
  if (ballast_pack_get_name (self) != self->trial->name)
    ballast_pack_add_note (
        self, _ ("The trial’s name, “%s”, names a user, host or path. It is not packed; give the file another name."),
        self->trial->name);
}

/**
 * ballast_pack_new:
 * @trial: a trial; its filter, focus and chosen threads apply
 * @metrics: (array length=n_metrics) (nullable): the metrics to pack, or %NULL for all that can be
 * @n_metrics: their number
 * @flags: what to leave out
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Works out what a packed profile will hold of the trial. Nothing is written yet.
 *
 * Returns: (transfer full): the pack, or %NULL with @error set
 */
BallastPack *
ballast_pack_new (BallastTrial *trial, const guint *metrics, guint n_metrics, BallastPackFlags flags,
                  GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial) && (metrics != NULL || n_metrics == 0), NULL);

  g_autoptr (BallastPack) self = g_object_new (BALLAST_TYPE_PACK, NULL);

  self->trial = g_object_ref (trial);
  self->privacy = flags & BALLAST_PACK_ANONYMOUS ? ballast_privacy_new (trial) : NULL;
  if (!ballast_pack_plan_metrics (self, metrics, n_metrics, error))
    return NULL;

  if (ballast_trial_get_n_signatures (trial) > 0)
    ballast_pack_add_note (
        self, "%s", _ ("A packed profile cannot hold signatures: it keeps the totals, and not when they arose."));
  (self->has_sums ? plan_sums : plan_threads) (self);
  if (!take_stored_timers (self))
    ballast_pack_plan_paths (self, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  for (guint i = 0; i < self->timers->len; i++)
    self->n_timers += ballast_pack_timer (self, i)->n_parts > 0;
  if (self->n_timers == 0 && (trial->is_filtered || ballast_trial_get_n_events (trial) == 0))
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, _ ("There is no procedure to pack."));
      return NULL;
    }

  if ((guint64) MAX (self->n_timers, self->threads->len) * self->metrics->len > BALLAST_PPK_MAX_CELLS)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("The timers or the threads, times the metrics, are past the limit of %'d. Choose fewer metrics."),
                   BALLAST_PPK_MAX_CELLS);
      return NULL;
    }

  if (trial->is_filtered)
    g_hash_table_insert (self->own_metadata, "Ballast Filter", g_strdup ("a filter or a focus was applied"));
  if (g_str_equal (trial->format, "tau-snapshot"))
    ballast_pack_add_note (self, "%s", _ ("Only each thread’s last snapshot is packed."));
  if (g_str_equal (trial->format, "hpctoolkit-xml") && !self->has_sums)
    ballast_pack_add_note (
        self, "%s", _ ("Sums will be those of the threads’ values, and not rounded to six digits as in the database."));
  if (trial->source_folder != NULL)
    ballast_pack_add_note (self, "%s", _ ("The copies of source files are left out."));
  plan_events (self);
  ballast_pack_plan_metadata (self);
  if (self->privacy != NULL)
    note_what_stays (self);
  return g_steal_pointer (&self);
}

/**
 * ballast_pack_get_notes:
 * @self: a pack
 *
 * Returns: (array zero-terminated=1) (transfer none): what the file will lack or hold differently, in whole sentences;
 *   empty if it gives the same trial again
 */
const char *const *
ballast_pack_get_notes (BallastPack *self)
{
  g_return_val_if_fail (BALLAST_IS_PACK (self), NULL);

  return (const char *const *) self->notes->pdata;
}

/**
 * ballast_pack_describe:
 * @self: a pack
 *
 * Returns: (transfer full): how much the file will hold, such as `16 threads, 2 metrics, 340 timers`
 */
char *
ballast_pack_describe (BallastPack *self)
{
  g_return_val_if_fail (BALLAST_IS_PACK (self), NULL);

  guint n_threads = self->threads->len;
  guint n_metrics = self->metrics->len;
  g_autofree char *threads =
      self->has_sums
          /* Translators: a noun, in the list that follows "The file will hold". */
          ? g_strdup (_ ("sums over all threads"))
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u thread", "%'u threads", n_threads), n_threads);
  g_autofree char *metrics =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u metric", "%'u metrics", n_metrics), n_metrics);
  g_autofree char *timers =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u timer", "%'u timers", self->n_timers), self->n_timers);

  return g_strjoin (", ", timers, metrics, threads, NULL);
}

/**
 * ballast_pack_get_name:
 * @self: a pack
 *
 * Returns: what to call the file: the trial's name, unless an anonymous pack would give something away by it
 */
const char *
ballast_pack_get_name (BallastPack *self)
{
  g_return_val_if_fail (BALLAST_IS_PACK (self), NULL);

  return self->privacy != NULL && ballast_privacy_is_private_text (self->privacy, self->trial->name)
             ? "trial"
             : self->trial->name;
}

/**
 * ballast_pack_write:
 * @self: a pack
 * @path: (type filename): the file to write
 * @progress: (nullable): is told how much has been written
 * @cancellable: (nullable): stops the work
 * @error: return location for an error, which names the file and the cause
 *
 * Writes the file beside @path and renames it into place, so a failure leaves all as it was. It never replaces the
 * trial's own files, a profile of another format or a database.
 *
 * Returns: whether the file was written
 */
gboolean
ballast_pack_write (BallastPack *self, const char *path, BallastProgress *progress, GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (BALLAST_IS_PACK (self) && path != NULL, FALSE);
  g_return_val_if_fail (progress == NULL || BALLAST_IS_PROGRESS (progress), FALSE);

  g_autofree char *target = ballast_pack_check_target (self, path, error);
  g_autofree char *name = g_filename_display_name (path);

  if (target != NULL && ballast_ppk_write (self, target, progress, cancellable, error))
    return TRUE;

  /* Translators: the cause follows. */
  g_prefix_error (error, _ ("%s was not written: "), name);
  return FALSE;
}

static void
destination_free (gpointer data)
{
  Destination *destination = data;

  g_clear_object (&destination->progress);
  g_free (destination->path);
  g_free (destination);
}

static void
write_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Destination *destination = data;
  GError *error = NULL;

  if (ballast_pack_write (self, destination->path, destination->progress, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/**
 * ballast_pack_write_async:
 * @self: a pack
 * @path: (type filename): the file to write
 * @progress: (nullable): is told how much has been written
 * @cancellable: (nullable): stops the work
 * @callback: (scope async): calls ballast_pack_write_finish()
 * @user_data: data for @callback
 *
 * Runs ballast_pack_write() in another thread.
 */
void
ballast_pack_write_async (BallastPack *self, const char *path, BallastProgress *progress, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (BALLAST_IS_PACK (self) && path != NULL);

  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  Destination destination = { g_strdup (path), progress != NULL ? g_object_ref (progress) : NULL };

  /* A file that was renamed into place is written, however late the cancellation. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_memdup2 (&destination, sizeof destination), destination_free);
  g_task_run_in_thread (task, write_in_thread);
}

/**
 * ballast_pack_write_finish:
 * @self: a pack
 * @result: what the callback of ballast_pack_write_async() was given
 * @error: return location for an error
 *
 * Returns: whether the file was written
 */
gboolean
ballast_pack_write_finish (BallastPack *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}
