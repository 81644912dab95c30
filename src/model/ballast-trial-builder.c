#include "model/ballast-trial-builder-private.h"

#include "model/ballast-arrays-private.h"
#include "model/ballast-memory-values-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Less is not worth the time that it takes to put a name together again. */
#define LEAST_BORROWED_SIZE 512

struct _BallastTrialBuilder
{
  BallastTrial *trial;
  BallastMemoryValues *values; /* the trial's */

  GPtrArray *threads; /* BallastThread, by handle */
  GHashTable *thread_set;
  GString *scratch;
  const char *lender; /* the latest timer's name that is kept whole */
  gsize lender_size;
  gsize n_unshared; /* bytes in the ends of the names since then */
  guint n_arrived;
  guint n_slots;
  gboolean is_summary_only;
  gboolean is_sealed;
  gboolean has_overlong_name;
};

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const BallastThread *left = a;
  const BallastThread *right = b;
  int order = ballast_compare_indexes (&left->rank, &right->rank);

  if (order == 0)
    order = ballast_compare_indexes (&left->context, &right->context);
  return order != 0 ? order : ballast_compare_indexes (&left->number, &right->number);
}

static guint
hash_thread (gconstpointer data)
{
  const BallastThread *thread = data;

  return (thread->rank * 1000003U + thread->context) * 1000003U + thread->number;
}

static gboolean
threads_equal (gconstpointer a, gconstpointer b)
{
  return compare_threads (a, b) == 0;
}

BallastTrialBuilder *
ballast_trial_builder_new (void)
{
  BallastTrialBuilder *self = g_new0 (BallastTrialBuilder, 1);

  self->trial = g_object_new (BALLAST_TYPE_TRIAL, NULL);
  self->threads = g_ptr_array_new_with_free_func (g_free);
  self->thread_set = g_hash_table_new (hash_thread, threads_equal);
  self->scratch = g_string_new (NULL);
  return self;
}

void
ballast_trial_builder_free (BallastTrialBuilder *self)
{
  g_clear_object (&self->trial);
  g_hash_table_unref (self->thread_set);
  g_ptr_array_unref (self->threads);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

BallastTrial *
ballast_trial_builder_peek (BallastTrialBuilder *self)
{
  return self->trial;
}

static const char *
intern (BallastTrialBuilder *self, const char *text)
{
  if (text == NULL)
    return NULL;
  if (g_utf8_validate (text, -1, NULL))
    return g_string_chunk_insert_const (self->trial->text, text);

  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_string_chunk_insert_const (self->trial->text, valid);
}

/* After one that is too long the trial is refused, so no more are kept. */
static const char *
limit_name (BallastTrialBuilder *self, const char *name)
{
  if (name == NULL)
    return NULL;
  self->has_overlong_name |= strnlen (name, BALLAST_MAX_NAME_SIZE + 1) > BALLAST_MAX_NAME_SIZE;
  return self->has_overlong_name ? "?" : name;
}

gboolean
ballast_trial_builder_check_names (BallastTrialBuilder *self, GError **error)
{
  if (self->has_overlong_name)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A name in the profile is longer than %d MiB."),
                 BALLAST_MAX_NAME_SIZE >> 20);
  return !self->has_overlong_name;
}

void
ballast_trial_builder_set_origin (BallastTrialBuilder *self, const char *path, const char *name, const char *format,
                                  const char *format_title)
{
  g_free (self->trial->path);
  self->trial->path = g_strdup (path);
  self->trial->name = intern (self, name);
  self->trial->format = format;
  self->trial->format_title = format_title;
}

void
ballast_trial_builder_add_notice (BallastTrialBuilder *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *notice = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_ptr_array_add (self->trial->notices, g_utf8_make_valid (notice, -1));
}

static BallastMetric *
add_stored_metric (BallastTrialBuilder *self, const char *name, const char *unit, BallastCombine combine)
{
  BallastMetric *metric = ballast_metric_new (limit_name (self, name), unit, combine);

  g_assert (self->trial->summaries == NULL);

  metric->ids[BALLAST_QUANTITY_INCLUSIVE] = metric->ids[BALLAST_QUANTITY_EXCLUSIVE] = self->trial->stored_metrics->len;
  if (combine != BALLAST_COMBINE_SUM && combine != BALLAST_COMBINE_FORMULA)
    metric->flags |= BALLAST_METRIC_NO_SHARE;
  g_ptr_array_add (self->trial->stored_metrics, metric);
  return metric;
}

guint
ballast_trial_builder_add_metric (BallastTrialBuilder *self, const char *name, const char *unit, BallastCombine combine)
{
  g_assert (self->trial->metrics->len == self->trial->stored_metrics->len);

  g_ptr_array_add (self->trial->metrics, g_object_ref (add_stored_metric (self, name, unit, combine)));
  return self->trial->metrics->len - 1;
}

guint
ballast_trial_builder_add_operand_metric (BallastTrialBuilder *self, const char *name, BallastCombine combine)
{
  add_stored_metric (self, name, "", combine);
  return self->trial->stored_metrics->len - 1;
}

BallastMetric *
ballast_trial_builder_get_metric (BallastTrialBuilder *self, guint metric)
{
  return g_ptr_array_index (self->trial->stored_metrics, metric);
}

void
ballast_trial_builder_set_source_folder (BallastTrialBuilder *self, const char *path)
{
  g_free (self->trial->source_folder);
  self->trial->source_folder = g_strdup (path);
}

void
ballast_trial_builder_set_has_calls (BallastTrialBuilder *self, gboolean has_calls)
{
  self->trial->has_calls = has_calls;
}

guint
ballast_trial_builder_add_thread (BallastTrialBuilder *self, guint rank, guint context, guint number)
{
  BallastThread wanted = { rank, context, number, .handle = self->threads->len, .arrival = BALLAST_NONE };
  BallastThread *thread = g_hash_table_lookup (self->thread_set, &wanted);

  if (thread == NULL)
    {
      thread = g_memdup2 (&wanted, sizeof wanted);
      g_ptr_array_add (self->threads, thread);
      g_hash_table_add (self->thread_set, thread);
    }
  return thread->handle;
}

void
ballast_trial_builder_add_metadata (BallastTrialBuilder *self, guint thread, const char *name, const char *value)
{
  if (!ballast_metadata_repeat (self->trial->metadata, thread, name, value))
    ballast_metadata_set (self->trial->metadata, thread, intern (self, name), intern (self, value));
}

guint
ballast_trial_builder_add_slot (BallastTrialBuilder *self)
{
  return self->n_slots++;
}

/* Once the names' own ends add up to more than a whole name, that makes a better lender. */
static gsize
measure_loan (BallastTrialBuilder *self, const char *name)
{
  gsize size = strlen (name);
  gsize n_shared = ballast_measure_shared_start (name, self->lender, MIN (size, self->lender_size));

  /* The end must start with a whole character. */
  while (n_shared > 0 && (self->lender[n_shared] & 0xc0) == 0x80)
    n_shared--;
  self->n_unshared += size - n_shared;
  return n_shared >= LEAST_BORROWED_SIZE && self->n_unshared <= size ? n_shared : 0;
}

guint
ballast_trial_builder_add_timer (BallastTrialBuilder *self, const char *name, const char *groups, guint slot)
{
  gsize n_borrowed = measure_loan (self, name);
  g_autofree char *end = g_utf8_make_valid (name + n_borrowed, -1);
  BallastTimer timer = { g_string_chunk_insert (self->trial->text, end), intern (self, groups), slot, n_borrowed,
                         self->lender };

  if (n_borrowed == 0)
    {
      self->lender = timer.name_end;
      self->lender_size = strlen (end);
      self->n_unshared = 0;
    }
  g_array_append_val (self->trial->timers, timer);
  return self->trial->timers->len - 1;
}

void
ballast_trial_builder_set_timer_groups (BallastTrialBuilder *self, guint timer, const char *groups)
{
  g_array_index (self->trial->timers, BallastTimer, timer).groups = intern (self, groups);
}

guint
ballast_trial_builder_add_event (BallastTrialBuilder *self, const char *name)
{
  g_strstrip (g_string_assign (self->scratch, limit_name (self, name))->str);
  return ballast_events_add (self->trial->events, intern (self, self->scratch->str));
}

static guint
count_columns (BallastTrialBuilder *self)
{
  return ballast_column_count (self->trial->stored_metrics->len);
}

static BallastSummaries *
ensure_summaries (BallastTrialBuilder *self)
{
  if (self->trial->summaries == NULL)
    self->trial->summaries = ballast_summaries_new (count_columns (self));
  return self->trial->summaries;
}

gboolean
ballast_trial_builder_begin_thread (BallastTrialBuilder *self, guint thread)
{
  BallastThread *at = g_ptr_array_index (self->threads, thread);

  g_assert (!self->is_sealed && !self->is_summary_only);

  if (at->arrival != BALLAST_NONE)
    return FALSE;
  at->arrival = self->n_arrived++;

  if (self->values == NULL)
    {
      self->values = ballast_memory_values_new (count_columns (self), ensure_summaries (self));
      self->trial->values = BALLAST_VALUES (self->values);
    }
  return TRUE;
}

void
ballast_trial_builder_add_values (BallastTrialBuilder *self, guint slot, const double *record)
{
  guint n_columns = count_columns (self);

  /* A record of zeros must not make the thread one of those that ran the scope. */
  for (guint column = 0; column < n_columns; column++)
    if (record[column] != 0)
      {
        ballast_memory_values_add (self->values, slot, record);
        return;
      }
}

void
ballast_trial_builder_add_event_record (BallastTrialBuilder *self, guint event, const BallastEventRecord *record)
{
  ballast_events_add_record (self->trial->events, event, record);
}

void
ballast_trial_builder_end_thread (BallastTrialBuilder *self)
{
  ballast_memory_values_end_thread (self->values);
  ballast_events_end_thread (self->trial->events);
}

void
ballast_trial_builder_set_summary_only (BallastTrialBuilder *self, guint n_threads)
{
  g_assert (self->n_arrived == 0);

  self->is_summary_only = TRUE;
  self->trial->n_threads = n_threads;
}

void
ballast_trial_builder_add_summary (BallastTrialBuilder *self, guint slot, guint column, const BallastSummary *summary)
{
  BallastSummary known = ballast_summaries_get (ensure_summaries (self), slot, column);

  if (known.n_ran == 0 && known.sum == 0)
    known = *summary;
  else if (summary->n_ran > 0 || summary->sum != 0)
    known =
        (BallastSummary){ known.sum + summary->sum, NAN, NAN, NAN, MAX (known.n_ran, summary->n_ran), BALLAST_NONE };

  ballast_summaries_set (self->trial->summaries, slot, column, &known);
}

void
ballast_trial_builder_add_event_summary (BallastTrialBuilder *self, guint event, const BallastEventRecord *record,
                                         guint n_threads)
{
  ballast_events_add_to_total (self->trial->events, event, record, n_threads);
}

guint
ballast_trial_builder_append_thread (BallastTrialBuilder *self, BallastThreadKind kind, guint rank, guint context,
                                     guint number)
{
  BallastThread thread = { rank, context, number, kind, .handle = self->threads->len, .arrival = self->n_arrived++ };

  g_assert (self->values == NULL && !self->is_summary_only);

  g_ptr_array_add (self->threads, g_memdup2 (&thread, sizeof thread));
  ballast_events_end_thread (self->trial->events);
  return thread.handle;
}

void
ballast_trial_builder_set_values (BallastTrialBuilder *self, BallastValues *values, gboolean lacks_threads)
{
  g_assert (self->values == NULL);

  g_set_object (&self->trial->values, values);
  self->trial->get_sum = BALLAST_VALUES_GET_IFACE (values)->get_sum;
  self->trial->lacks_threads = lacks_threads;
}

static void
order_threads (BallastTrialBuilder *self)
{
  BallastTrial *trial = self->trial;

  for (guint handle = 0; handle < self->threads->len; handle++)
    {
      const BallastThread *thread = g_ptr_array_index (self->threads, handle);

      if (thread->arrival != BALLAST_NONE)
        g_array_append_vals (trial->threads, thread, 1);
    }
  if (self->values != NULL)
    g_array_sort (trial->threads, compare_threads);

  const BallastThread *first_on_cpu = NULL;

  for (guint i = 0; i < trial->threads->len; i++)
    {
      const BallastThread *thread = &g_array_index (trial->threads, BallastThread, i);

      trial->ranks_differ |= thread->rank != g_array_index (trial->threads, BallastThread, 0).rank;
      if (thread->kind != BALLAST_THREAD_CPU)
        continue;
      if (first_on_cpu == NULL)
        first_on_cpu = thread;
      trial->contexts_differ |= thread->context != first_on_cpu->context;
      trial->numbers_differ |= thread->number != first_on_cpu->number;
    }
  if (!self->is_summary_only)
    trial->n_threads = trial->threads->len;
}

void
ballast_trial_builder_seal (BallastTrialBuilder *self)
{
  if (self->is_sealed)
    return;
  self->is_sealed = TRUE;

  ensure_summaries (self);
  order_threads (self);

  GArray *threads = self->trial->threads;
  g_autofree guint32 *thread_of = g_new (guint32, threads->len);
  g_autofree guint32 *handles = g_new (guint32, threads->len);

  for (guint i = 0; i < threads->len; i++)
    {
      thread_of[g_array_index (threads, BallastThread, i).arrival] = i;
      handles[i] = g_array_index (threads, BallastThread, i).handle;
    }
  if (self->values != NULL)
    ballast_memory_values_seal (self->values, thread_of);
  ballast_metadata_seal (self->trial->metadata, handles, threads->len);
}

guint
ballast_trial_builder_count_threads (BallastTrialBuilder *self)
{
  return self->is_summary_only ? 1 : self->trial->n_threads;
}

static gboolean
has_sums (BallastTrialBuilder *self, guint slot)
{
  for (guint column = 0; column < count_columns (self); column++)
    if (ballast_summaries_get_sum (self->trial->summaries, slot, column) != 0)
      return TRUE;
  return FALSE;
}

GArray *
ballast_trial_builder_list_threads (BallastTrialBuilder *self, guint slot)
{
  if (self->values != NULL)
    return ballast_memory_values_list_threads (self->values, slot);

  GArray *threads = ballast_index_array_new ();

  if (has_sums (self, slot))
    ballast_index_array_add (threads, 0);
  return threads;
}

gboolean
ballast_trial_builder_get_record (BallastTrialBuilder *self, guint slot, guint thread, double *record)
{
  if (self->values != NULL)
    return ballast_memory_values_get_record (self->values, slot, thread, record);

  for (guint column = 0; column < count_columns (self); column++)
    record[column] = ballast_summaries_get_sum (self->trial->summaries, slot, column);
  return has_sums (self, slot);
}

guint
ballast_trial_builder_add_computed_slot (BallastTrialBuilder *self, const guint32 *threads, const double *records,
                                         guint n_threads)
{
  guint slot = ballast_trial_builder_add_slot (self);

  g_assert (self->is_sealed);

  if (self->values != NULL)
    ballast_memory_values_add_slot (self->values, slot, threads, records, n_threads);
  else
    for (guint column = 0; column < count_columns (self) && n_threads > 0; column++)
      ballast_summaries_set (self->trial->summaries, slot, column,
                             &(BallastSummary){ records[column], NAN, NAN, NAN, self->trial->n_threads, BALLAST_NONE });

  return slot;
}

void
ballast_trial_builder_set_total (BallastTrialBuilder *self, guint slot)
{
  self->trial->total_slot = slot;
}

guint
ballast_trial_builder_add_symbol (BallastTrialBuilder *self, const BallastSymbol *symbol)
{
  BallastSymbol copy = *symbol;

  copy.full_name = intern (self, limit_name (self, symbol->full_name));
  copy.name = intern (self, limit_name (self, symbol->name));
  copy.file = intern (self, limit_name (self, symbol->file));
  copy.module = intern (self, limit_name (self, symbol->module));
  copy.groups = intern (self, limit_name (self, symbol->groups));
  g_array_append_val (self->trial->symbols, copy);

  return self->trial->symbols->len - 1;
}

guint
ballast_trial_builder_add_scope (BallastTrialBuilder *self, guint parent, guint symbol, guint slot, BallastKind kind)
{
  return ballast_scopes_add (&self->trial->scopes, parent, symbol, slot, kind);
}

void
ballast_trial_builder_set_call_line (BallastTrialBuilder *self, guint scope, guint line)
{
  self->trial->scopes.at[scope].call_line = line < 1U << 28 ? line : 0;
}

void
ballast_trial_builder_link_scope (BallastTrialBuilder *self, guint scope, guint tail)
{
  const BallastScope *scopes = self->trial->scopes.at;
  guint caller = scope;

  /* The scope's chain ends in the frames of the tail's. Their caller is the frame above those. */
  for (guint step = tail; step >= BALLAST_N_ACCOUNTS && caller >= BALLAST_N_ACCOUNTS; step = scopes[step].parent)
    caller = scopes[caller].parent;
  ballast_scopes_link (&self->trial->scopes, scope, tail, caller >= BALLAST_N_ACCOUNTS ? caller : BALLAST_NONE);
}

void
ballast_trial_builder_set_path_depth (BallastTrialBuilder *self, guint depth)
{
  self->trial->path_depth = depth;
}

void
ballast_trial_builder_set_has_phases (BallastTrialBuilder *self, gboolean has_phases)
{
  self->trial->has_phases = has_phases;
}

void
ballast_trial_builder_add_signature (BallastTrialBuilder *self, guint slot, guint metric, guint thread,
                                     const BallastSegment *segments, guint n_segments)
{
  BallastSignatureTable *table = self->trial->signatures;
  BallastSignatureEntry entry = { slot, metric, thread, table->segments->len, n_segments };

  g_array_append_vals (table->entries, &entry, n_segments > 0);
  g_array_append_vals (table->segments, segments, n_segments);
}

void
ballast_trial_builder_set_time_span (BallastTrialBuilder *self, double duration, double tolerance)
{
  self->trial->signatures->duration = duration;
  self->trial->signatures->tolerance = tolerance;
}

void
ballast_trial_builder_set_has_unread_trace (BallastTrialBuilder *self, gboolean has_unread_trace)
{
  self->trial->signatures->has_unread_trace = has_unread_trace;
}

void
ballast_trial_builder_convert_times (BallastTrialBuilder *self, double start, double ticks_per_second)
{
  GArray *segments = self->trial->signatures->segments;

  for (guint i = 0; i < segments->len; i++)
    {
      BallastSegment *segment = &g_array_index (segments, BallastSegment, i);

      segment->x0 = (segment->x0 - start) / ticks_per_second;
      segment->x1 = (segment->x1 - start) / ticks_per_second;
    }
}

BallastTrial *
ballast_trial_builder_finish (BallastTrialBuilder *self)
{
  ballast_trial_builder_seal (self);
  ballast_scopes_seal (&self->trial->scopes);
  for (guint scope = 0; scope < self->trial->scopes.length; scope++)
    self->trial->scopes.at[scope].origin = scope;
  self->trial->n_stored_slots = self->n_slots;
  ballast_signature_table_seal (self->trial->signatures, self->trial);

  return g_steal_pointer (&self->trial);
}
