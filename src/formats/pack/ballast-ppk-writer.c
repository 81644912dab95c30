/*
 * Writes a pack in the layout of TAU's packed profile. The file goes thread by thread and a trial gives its values
 * timer by timer, so the records of a batch of threads are gathered in each pass over the timers.
 */

#include "formats/pack/ballast-pack-private.h"

#include "formats/ballast-output-private.h"

#include <glib/gi18n-lib.h>

enum
{
  OLDEST_READER = 1,

  /* A batch outgrows this size only if more passes than these would be needed. */
  BATCH_SIZE = 24 << 20,
  MAX_PASSES = 16,

  /* So many bytes of names are mostly repeats, which the best compression is ten times as slow to pass. */
  HURRIED_NAMES_SIZE = 256 << 20,
};

typedef struct
{
  BallastPack *pack;
  BallastOutput *output;
  BallastProgress *progress;
  guint n_columns;
  double share_of_names; /* in the progress */
  gboolean has_records;
  guint passed_limit; /* on the length of a list, or 0 */
} Writer;

static void
encode_int (guint8 *bytes, guint32 value)
{
  value = GUINT32_TO_BE (value);
  memcpy (bytes, &value, sizeof value);
}

static void
encode_double (guint8 *bytes, double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  bits = GUINT64_TO_BE (bits);
  memcpy (bytes, &bits, sizeof bits);
}

static void
put_int (Writer *self, guint32 value)
{
  guint8 bytes[4];

  encode_int (bytes, value);
  ballast_output_write (self->output, bytes, sizeof bytes);
}

static void
put_count (Writer *self, guint count, guint limit)
{
  self->passed_limit = count > limit ? limit : self->passed_limit;
  put_int (self, count);
}

static void
put_doubles (Writer *self, const double *values, guint n_values)
{
  guint8 bytes[8];

  for (guint i = 0; i < n_values; i++)
    {
      encode_double (bytes, values[i]);
      ballast_output_write (self->output, bytes, sizeof bytes);
    }
}

static void
put_surrogate (Writer *self, gunichar unit)
{
  ballast_output_write (self->output, (guint8[]){ 0xe0 | unit >> 12, 0x80 | (unit >> 6 & 0x3f), 0x80 | (unit & 0x3f) },
                        3);
}

/* Java's modified UTF-8 has a character above U+FFFF as its two surrogates. */
static void
put_text (Writer *self, const char *text)
{
  gsize size = ballast_pack_measure (text);

  g_assert (size <= BALLAST_PPK_MAX_TEXT);

  ballast_output_write (self->output, (guint8[]){ size >> 8, size & 0xff }, 2);
  for (;; text = g_utf8_next_char (text))
    {
      gsize length = strcspn (text, BALLAST_PACK_WIDE_STARTS);

      ballast_output_write (self->output, text, length);
      text += length;
      if (*text == '\0')
        return;
      put_surrogate (self, 0xd800 + ((g_utf8_get_char (text) - 0x10000) >> 10));
      put_surrogate (self, 0xdc00 + (g_utf8_get_char (text) & 0x3ff));
    }
}

static void
put_texts (Writer *self, const GPtrArray *texts, guint limit)
{
  put_count (self, texts->len, limit);
  for (guint i = 0; i < texts->len; i++)
    put_text (self, texts->pdata[i]);
}

static void
put_id (Writer *self, guint position)
{
  for (guint i = 0; i < 3; i++)
    put_int (self, ballast_pack_thread (self->pack, position)->id[i]);
}

static guint64
measure_entries (const GArray *entries)
{
  guint64 size = 0;

  for (guint i = 0; i < entries->len; i++)
    size += 4 + ballast_pack_measure (g_array_index (entries, BallastPackEntry, i).name) +
            ballast_pack_measure (g_array_index (entries, BallastPackEntry, i).value);
  return size;
}

static void
put_entries (Writer *self, const GArray *entries, guint start, guint end)
{
  put_count (self, end - start, BALLAST_PPK_MAX_ENTRIES);
  for (guint i = start; i < end; i++)
    {
      put_text (self, g_array_index (entries, BallastPackEntry, i).name);
      put_text (self, g_array_index (entries, BallastPackEntry, i).value);
    }
}

static guint64
measure_statistics (Writer *self)
{
  BallastPack *pack = self->pack;

  return !pack->has_sums ? 0
                         : strlen (BALLAST_PPK_STATISTICS_MARK) + 4 + 4 * (guint64) pack->event_names->len +
                               (guint64) pack->n_timers * self->n_columns * BALLAST_PPK_SUMMARY_SIZE;
}

static void
put_statistics (Writer *self)
{
  BallastPack *pack = self->pack;

  ballast_output_write (self->output, BALLAST_PPK_STATISTICS_MARK, strlen (BALLAST_PPK_STATISTICS_MARK));
  put_int (self, pack->trial->lacks_threads ? 0 : pack->trial->n_threads);
  for (guint timer = 0; timer < pack->timers->len && !ballast_output_has_stopped (self->output); timer++)
    for (guint column = 0; column < self->n_columns && ballast_pack_timer (pack, timer)->n_parts > 0; column++)
      {
        BallastSummary summary = ballast_pack_summarize (pack, timer, column);

        put_doubles (self, (double[]){ summary.squares, summary.min, summary.max }, 3);
        put_int (self, summary.n_ran);
      }

  for (guint event = 0, n_threads = 0; event < pack->index_of_event->len; event++)
    if (ballast_index_at (pack->index_of_event, event) != BALLAST_NONE)
      {
        ballast_events_get_total (pack->trial->events, event, &n_threads);
        put_int (self, n_threads);
      }
}

static gboolean
put_header (Writer *self, GError **error)
{
  BallastPack *pack = self->pack;
  const GArray *entries = pack->thread_metadata;
  guint64 size = 12 + measure_statistics (self) + measure_entries (pack->trial_metadata) +
                 16 * (guint64) pack->threads->len + measure_entries (entries);

  if (size > G_MAXINT32)
    {
      g_set_error_literal (
          error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
          _ ("The metadata and statistics are past the format’s limit of 2 GiB. Choose fewer threads or metrics."));
      return FALSE;
    }

  ballast_output_write (self->output, BALLAST_PPK_MAGIC, sizeof BALLAST_PPK_MAGIC - 1);
  put_int (self, BALLAST_PPK_VERSION);
  put_int (self, OLDEST_READER);
  put_int (self, size);
  put_int (self, measure_statistics (self));
  if (pack->has_sums)
    put_statistics (self);

  put_entries (self, pack->trial_metadata, 0, pack->trial_metadata->len);
  put_count (self, pack->threads->len, BALLAST_PPK_MAX_ENTRIES);
  for (guint position = 0, start = 0; position < pack->threads->len; position++)
    {
      guint end = ballast_lower_bound (entries->data, entries->len, sizeof (BallastPackEntry), position + 1);

      put_id (self, position);
      put_entries (self, entries, start, end);
      start = end;
    }
  return TRUE;
}

/* Writes the groups that have members, and returns the indexes for each timer's text of groups. */
static GHashTable *
put_groups (Writer *self)
{
  GHashTable *lists = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) index_of_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->pack->timers->len; i++)
    {
      const BallastPackTimer *timer = ballast_pack_timer (self->pack, i);

      if (timer->n_parts == 0 || g_hash_table_contains (lists, timer->groups))
        continue;

      g_auto (GStrv) own = g_strsplit (timer->groups, "|", -1);
      GArray *list = ballast_index_array_new ();

      for (guint j = 0; own[j] != NULL; j++)
        {
          if (!g_hash_table_contains (index_of_name, own[j]))
            {
              g_ptr_array_add (names, g_strdup (own[j]));
              ballast_index_table_insert (index_of_name, names->pdata[names->len - 1], names->len - 1);
            }
          ballast_index_array_add (list, ballast_index_table_lookup (index_of_name, own[j]));
        }
      g_hash_table_insert (lists, (gpointer) timer->groups, list);
    }
  put_texts (self, names, BALLAST_PPK_MAX_GROUPS);
  return lists;
}

/* The name of the latest timer, most of which the next one shares. */
typedef struct
{
  GString *name;
  GArray *timers; /* from the outermost, so in ascending order */
  GArray *ends;   /* of their names */
} Spelling;

static const char *
spell (BallastPack *pack, guint timer, Spelling *last)
{
  g_autoptr (GArray) added = ballast_index_array_new ();
  const guint32 *shared = NULL;

  for (; timer != BALLAST_NONE &&
         (shared = ballast_find_sorted (last->timers->data, last->timers->len, sizeof *shared, timer)) == NULL;
       timer = ballast_pack_timer (pack, timer)->parent)
    ballast_index_array_add (added, timer);

  guint n_shared = shared != NULL ? shared - (const guint32 *) last->timers->data + 1 : 0;

  g_string_truncate (last->name, n_shared > 0 ? ballast_index_at (last->ends, n_shared - 1) : 0);
  g_array_set_size (last->timers, n_shared);
  g_array_set_size (last->ends, n_shared);
  while (added->len > 0)
    {
      timer = ballast_index_array_pop (added);
      g_string_append (last->name, last->timers->len > 0 ? BALLAST_PACK_ARROW : "");
      g_string_append (last->name, ballast_pack_timer (pack, timer)->name);
      ballast_index_array_add (last->timers, timer);
      ballast_index_array_add (last->ends, last->name->len);
    }
  return last->name->str;
}

static void
put_definitions (Writer *self)
{
  BallastPack *pack = self->pack;

  put_int (self, pack->metrics->len);
  for (guint i = 0; i < pack->metrics->len; i++)
    put_text (self, ballast_pack_metric (pack, i)->name);

  g_autoptr (GHashTable) lists = put_groups (self);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GArray) timers = ballast_index_array_new ();
  g_autoptr (GArray) ends = ballast_index_array_new ();
  Spelling last = { name, timers, ends };

  /* The reader has the same limit on call paths, and counts those that only lead to others. */
  if (pack->timers->len > BALLAST_PPK_MAX_ENTRIES)
    self->passed_limit = BALLAST_PPK_MAX_ENTRIES;
  put_count (self, pack->n_timers, BALLAST_PPK_MAX_ENTRIES);
  for (guint i = 0; i < pack->timers->len && !ballast_output_has_stopped (self->output); i++)
    if (ballast_pack_timer (pack, i)->n_parts > 0)
      {
        const GArray *groups = g_hash_table_lookup (lists, ballast_pack_timer (pack, i)->groups);

        put_text (self, spell (pack, i, &last));
        put_int (self, groups->len);
        for (guint j = 0; j < groups->len; j++)
          put_int (self, ballast_index_at (groups, j));
        ballast_progress_set_fraction (self->progress, self->share_of_names * i / pack->timers->len);
      }
  put_texts (self, pack->event_names, BALLAST_PPK_MAX_ENTRIES);
}

/* The thread's record at @position, or the sums'; NULL if there is none, or if its event is left out. */
static const BallastEventRecord *
get_event_record (BallastPack *pack, guint arrival, guint position, guint *index)
{
  guint event = position;
  const BallastEventRecord *record = pack->has_sums
                                         ? ballast_events_get_total (pack->trial->events, event, NULL)
                                         : ballast_events_get_record (pack->trial->events, arrival, position, &event);

  *index = ballast_index_at (pack->index_of_event, event);
  return *index != BALLAST_NONE && record->count > 0 ? record : NULL;
}

static void
put_events (Writer *self, guint position)
{
  BallastPack *pack = self->pack;
  guint thread = ballast_pack_thread (pack, position)->thread;
  guint arrival = pack->has_sums ? BALLAST_NONE : g_array_index (pack->trial->threads, BallastThread, thread).arrival;
  guint n_records =
      pack->has_sums ? pack->index_of_event->len : ballast_events_count_records (pack->trial->events, arrival);
  guint n_kept = 0;
  guint index = 0;

  for (guint i = 0; i < n_records; i++)
    n_kept += get_event_record (pack, arrival, i, &index) != NULL;

  put_int (self, n_kept);
  self->has_records |= n_kept > 0;
  for (guint i = 0; i < n_records; i++)
    {
      const BallastEventRecord *record = get_event_record (pack, arrival, i, &index);

      if (record == NULL)
        continue;
      put_int (self, index);
      put_int (self, (guint32) record->count);
      put_doubles (self, (double[]){ record->min, record->max, record->mean, record->sum_of_squares }, 4);
    }
}

static gsize
measure_record (Writer *self)
{
  return 4 + 8 * (gsize) self->n_columns;
}

static void
append_record (Writer *self, GString *records, guint timer, const double *record)
{
  gsize start = records->len;
  guint8 *bytes = (guint8 *) g_string_set_size (records, start + measure_record (self))->str + start;

  encode_int (bytes, timer);
  for (gsize column = 0; column < self->n_columns; column++)
    encode_double (bytes + 4 + 8 * column, record[column]);
}

static void
report_progress (Writer *self, double threads_done)
{
  ballast_progress_set_fraction (self->progress, self->share_of_names + (1 - self->share_of_names) * threads_done /
                                                                            self->pack->threads->len);
}

static void
free_records (gpointer records)
{
  g_string_free (records, TRUE);
}

/* The records of up to @n_threads from @first on. When they grow too large, the later half waits for the next pass. */
static GPtrArray *
gather_batch (Writer *self, BallastPackValues *values, guint first, guint n_threads)
{
  BallastPack *pack = self->pack;
  guint least = (pack->threads->len + MAX_PASSES - 1) / MAX_PASSES;
  GPtrArray *batch = g_ptr_array_new_with_free_func (free_records);
  g_autofree double *record = g_new0 (double, self->n_columns);
  gsize size = 0;

  while (batch->len < n_threads)
    g_ptr_array_add (batch, g_string_new (NULL));

  for (guint timer = 0, index = 0; timer < pack->timers->len && !ballast_output_has_stopped (self->output); timer++)
    {
      if (ballast_pack_timer (pack, timer)->n_parts == 0)
        continue;

      ballast_pack_values_load (values, timer, first, first + batch->len);
      for (guint i = 0; i < batch->len; i++)
        if (ballast_pack_values_get (values, first + i, record))
          {
            append_record (self, batch->pdata[i], index, record);
            size += measure_record (self);
          }
      index++;

      for (guint n_kept = size > BATCH_SIZE ? MAX (batch->len / 2, least) : batch->len; batch->len > n_kept;)
        {
          size -= ((GString *) batch->pdata[batch->len - 1])->len;
          g_ptr_array_remove_index (batch, batch->len - 1);
        }
      report_progress (self, first + 0.5 * batch->len * index / pack->n_timers);
    }
  return batch;
}

static void
put_threads (Writer *self)
{
  g_autoptr (BallastPackValues) values = ballast_pack_values_new (self->pack);
  guint n_threads = self->pack->threads->len;

  put_int (self, n_threads);
  for (guint first = 0, length = n_threads; first < n_threads && !ballast_output_has_stopped (self->output);
       first += length)
    {
      g_autoptr (GPtrArray) batch = gather_batch (self, values, first, MIN (length, n_threads - first));

      length = batch->len;
      for (guint i = 0; i < length; i++)
        {
          const GString *records = batch->pdata[i];

          put_id (self, first + i);
          put_int (self, records->len / measure_record (self));
          ballast_output_write (self->output, records->str, records->len);
          put_events (self, first + i);
          self->has_records |= records->len > 0;
          report_progress (self, first + 0.5 * (length + i + 1));
        }
    }
}

static gboolean
put_all (BallastPack *pack, BallastOutput *output, BallastProgress *progress, GError **error)
{
  Writer writer = { pack, output, progress, ballast_column_count (pack->metrics->len), 4.0 / (4 + pack->threads->len) };

  if (!put_header (&writer, error))
    return FALSE;
  put_definitions (&writer);
  if (writer.passed_limit > 0)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("The file would list more than %'u timers, groups or other entries, and so could not be opened."),
                   writer.passed_limit);
      return FALSE;
    }
  put_threads (&writer);

  if (!writer.has_records && !ballast_output_has_stopped (output))
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                           _ ("Every value of the chosen metrics and threads is 0."));
      return FALSE;
    }
  return ballast_trial_check_values (pack->trial, error);
}

static guint64
measure_names (BallastPack *pack)
{
  g_autofree gsize *sizes = g_new0 (gsize, pack->timers->len);
  guint64 total = 0;

  for (guint i = 0; i < pack->timers->len; i++)
    {
      const BallastPackTimer *timer = ballast_pack_timer (pack, i);

      sizes[i] = strlen (timer->name) +
                 (timer->parent != BALLAST_NONE ? sizes[timer->parent] + strlen (BALLAST_PACK_ARROW) : 0);
      total += timer->n_parts > 0 ? sizes[i] : 0;
    }
  return total;
}

gboolean
ballast_ppk_write (BallastPack *pack, const char *path, BallastProgress *progress, GCancellable *cancellable,
                   GError **error)
{
  /* In a hurry, a run of one byte packs so tightly that the file might not open. Without, it takes more room. */
  for (gboolean hurries = measure_names (pack) > HURRIED_NAMES_SIZE;; hurries = FALSE)
    {
      g_autoptr (BallastOutput) output = ballast_output_open (path, cancellable, error);
      g_autoptr (GError) fault = NULL;

      if (output != NULL && hurries)
        ballast_output_hurry (output);
      if (output == NULL || !put_all (pack, output, progress, error))
        return FALSE;
      if (ballast_output_commit (output, &fault))
        return TRUE;
      if (!hurries || !g_error_matches (fault, BALLAST_ERROR, BALLAST_ERROR_LIMIT))
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          return FALSE;
        }
    }
}
