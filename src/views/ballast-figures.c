#include "views/ballast-figures-private.h"

#include "model/ballast-series-private.h"

#include <math.h>

enum
{
  MAX_KEPT = 200000,
  /* More than a sort and a flame graph ask of one row. */
  KEPT_PER_ROW = 6,

  /* In stored values. Less is read faster than it is looked up; more is never read in haste. */
  FEW_VALUES = 8,
  MANY_VALUES = 50000,
  /* A trial with less than this takes no time to speak of, whatever is asked of it. */
  SMALL_TRIAL = 200000,

  /* Patience is renewed this often. */
  TURN_MICROSECONDS = 150000,
  BATCH_MICROSECONDS = 100000,
};

typedef enum
{
  WANTS_VALUE,
  WANTS_STATISTICS,
  WANTS_SERIES,
} Wish;

typedef struct
{
  guint32 row;
  guint32 wish;
  guint32 quantity;
  BallastMeasure measure;
} Key;

typedef struct
{
  Key key;
  gboolean is_known;
  BallastRowStatistics figures; /* a value is the first statistic */
  BallastSeries *series;        /* only while its arrival is announced */
} Answer;

/* A thread works on this, with parts of its own. */
typedef struct
{
  Answer answer;
  BallastParts parts;
} Request;

struct _BallastFigures
{
  GObject *view;
  GHashTable *answers;

  gint64 patience;
  gint64 turn_start;
  gint64 spent;
  guint n_put_off;
  gsize n_requested;
  guint last_requested_row;

  GPtrArray *requests; /* the latest last; it is the most likely to be still wanted */
  gboolean is_fetching;
};

static guint
hash_key (gconstpointer data)
{
  const Key *key = data;

  return key->row * 2654435761U + key->measure.thread * 40503U + key->measure.metric * 1021U +
         (key->measure.statistic << 5 | key->quantity << 2 | key->wish);
}

static gboolean
keys_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Key)) == 0;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->answer.series);
  g_free ((gpointer) request->parts.parts);
  g_free (request);
}

BallastFigures *
ballast_figures_new (GObject *view)
{
  BallastFigures *self = g_new0 (BallastFigures, 1);

  self->view = view;
  self->answers = g_hash_table_new_full (hash_key, keys_equal, g_free, NULL);
  self->patience = BALLAST_ENDLESS_PATIENCE;
  self->requests = g_ptr_array_new_with_free_func (request_free);
  return self;
}

void
ballast_figures_free (BallastFigures *self)
{
  g_hash_table_unref (self->answers);
  g_ptr_array_unref (self->requests);
  g_free (self);
}

static Answer
leave_open (const Key *key)
{
  return (Answer){ *key, FALSE, { { NAN, NAN, NAN, NAN, NAN }, { NAN, NAN, NAN, NAN, 0, BALLAST_NONE } } };
}

static Answer
work_out (const Key *key, const BallastParts *parts)
{
  Answer answer = leave_open (key);
  g_autoptr (BallastSeries) series =
      key->wish != WANTS_VALUE ? ballast_parts_dup_series (parts, key->quantity, key->measure.metric) : NULL;

  answer.is_known = TRUE;
  if (key->wish == WANTS_VALUE)
    answer.figures.statistics[0] = ballast_parts_get_value (parts, key->quantity, &key->measure);
  else if (series != NULL)
    {
      for (guint statistic = 0; statistic < G_N_ELEMENTS (answer.figures.statistics); statistic++)
        answer.figures.statistics[statistic] = ballast_series_get_statistic (series, statistic);
      answer.figures.of_ran = ballast_series_summarize_ran (series);
      answer.figures.has_series = TRUE;
    }
  if (key->wish == WANTS_SERIES)
    answer.series = g_steal_pointer (&series);
  return answer;
}

/* A caller in haste asks again for all that was put off, and would never be done if some of it were forgotten. */
static gboolean
is_full (BallastFigures *self)
{
  gsize room = MAX_KEPT + MIN (2 * self->n_requested, KEPT_PER_ROW * ((gsize) self->last_requested_row + 1));

  return g_hash_table_size (self->answers) >= room && !self->is_fetching && self->requests->len == 0;
}

/* Of a series, that is its statistics. */
static void
keep (BallastFigures *self, Answer answer)
{
  answer.series = NULL;
  if (answer.key.wish == WANTS_SERIES)
    answer.key.wish = WANTS_STATISTICS;
  if (is_full (self))
    g_hash_table_remove_all (self->answers);
  g_hash_table_add (self->answers, g_memdup2 (&answer, sizeof answer));
}

static void
fetch_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GPtrArray *batch = data;
  gint64 deadline = g_get_monotonic_time () + BATCH_MICROSECONDS;
  guint next = batch->len;

  do
    {
      Request *request = batch->pdata[--next];

      request->answer = work_out (&request->answer.key, &request->parts);
    }
  while (next > 0 && g_get_monotonic_time () < deadline);
  g_task_return_int (task, next);
}

static void fetch (BallastFigures *self);

static void
batch_fetched (GObject *view, GAsyncResult *result, gpointer data)
{
  BallastFigures *self = data;
  GPtrArray *batch = g_task_get_task_data (G_TASK (result));
  guint n_left = (guint) g_task_propagate_int (G_TASK (result), NULL);
  guint signal = g_signal_lookup ("figures-arrived", G_OBJECT_TYPE (view));
  g_autoptr (GPtrArray) done = g_ptr_array_new_with_free_func (request_free);

  while (batch->len > n_left)
    {
      Request *request = g_ptr_array_steal_index (batch, batch->len - 1);

      keep (self, request->answer);
      if (request->answer.key.wish == WANTS_SERIES)
        g_hash_table_add (self->answers, g_memdup2 (&request->answer, sizeof request->answer));
      g_ptr_array_add (done, request);
    }
  g_ptr_array_extend_and_steal (batch, g_steal_pointer (&self->requests));
  self->requests = g_ptr_array_ref (batch);

  /* Nobody waits for a view that has been replaced, or whose tab is closed. */
  while (self->requests->len > 0 && !g_signal_has_handler_pending (view, signal, 0, TRUE))
    {
      g_hash_table_remove (self->answers, self->requests->pdata[self->requests->len - 1]);
      g_ptr_array_remove_index (self->requests, self->requests->len - 1);
    }
  self->is_fetching = FALSE;
  fetch (self);

  g_signal_emit (view, signal, 0);
  for (guint i = 0; i < done->len; i++)
    if (((Request *) done->pdata[i])->answer.key.wish == WANTS_SERIES)
      g_hash_table_remove (self->answers, done->pdata[i]);
}

/*
 * The task keeps the view, and so the trial, alive. The window's ballast_run_task() lies outside this library, and is
 * for work that must end before the program does. This only reads values, and uses nothing that exit() frees.
 */
static void
fetch (BallastFigures *self)
{
  if (self->is_fetching || self->requests->len == 0)
    return;

  g_autoptr (GTask) task = g_task_new (self->view, NULL, batch_fetched, self);

  g_task_set_task_data (task, self->requests, (GDestroyNotify) g_ptr_array_unref);
  self->requests = g_ptr_array_new_with_free_func (request_free);
  self->is_fetching = TRUE;
  g_task_run_in_thread (task, fetch_in_thread);
}

static void
request (BallastFigures *self, const Key *key, const BallastParts *parts)
{
  Request added = { leave_open (key), *parts };

  if (is_full (self))
    g_hash_table_remove_all (self->answers);
  self->n_requested++;
  self->last_requested_row =
      MAX (self->last_requested_row, key->row & ~(BALLAST_ROWS_LED_BY (0) | BALLAST_LOOP_NEST_OF (0)));
  added.parts.parts = g_memdup2 (parts->parts, parts->n_parts * sizeof (BallastPart));
  g_ptr_array_add (self->requests, g_memdup2 (&added, sizeof added));
  g_hash_table_add (self->answers, g_memdup2 (&added.answer, sizeof added.answer));
}

/* One thread's value can lie in a block with those of all the others. */
static guint64
count_values (const Key *key, const BallastParts *parts)
{
  gboolean is_stored_sum =
      key->wish == WANTS_VALUE && key->measure.statistic != BALLAST_STATISTIC_THREAD && parts->trial->n_chosen == 0;

  return (guint64) parts->n_parts * (is_stored_sum ? 1 : MAX (parts->trial->n_threads, 1));
}

static gboolean
must_put_off (BallastFigures *self, const Key *key, const BallastParts *parts)
{
  const BallastTrial *trial = parts->trial;

  if (self->patience == BALLAST_ENDLESS_PATIENCE ||
      (guint64) trial->n_stored_slots * MAX (trial->n_threads, 1) < SMALL_TRIAL)
    return FALSE;
  if (g_get_monotonic_time () - self->turn_start > TURN_MICROSECONDS)
    {
      self->turn_start = g_get_monotonic_time ();
      self->spent = 0;
    }
  return self->spent >= self->patience || count_values (key, parts) > MANY_VALUES;
}

/* The caller gets a reference to any series. */
static Answer
ask (BallastFigures *self, const Key *key, const BallastParts *parts)
{
  if (key->wish == WANTS_VALUE && count_values (key, parts) < FEW_VALUES)
    return work_out (key, parts);

  const Answer *kept = g_hash_table_lookup (self->answers, key);

  if (kept != NULL && kept->is_known)
    {
      if (kept->series != NULL)
        g_object_ref (kept->series);
      return *kept;
    }
  if (kept != NULL ? self->patience != BALLAST_ENDLESS_PATIENCE : must_put_off (self, key, parts))
    {
      if (kept == NULL)
        request (self, key, parts);
      self->n_put_off++;
      return leave_open (key);
    }

  gint64 start = g_get_monotonic_time ();
  Answer answer = work_out (key, parts);

  self->spent += g_get_monotonic_time () - start;
  keep (self, answer);
  return answer;
}

double
ballast_figures_get_value (BallastFigures *self, guint row, const BallastParts *parts, BallastQuantity quantity,
                           const BallastMeasure *measure)
{
  Key key = { row, WANTS_VALUE, quantity, *measure };

  if (measure->statistic != BALLAST_STATISTIC_THREAD)
    key.measure.thread = 0;
  if (!ballast_parts_need_series (parts, quantity, measure))
    return ask (self, &key, parts).figures.statistics[0];

  double value =
      ballast_figures_get_statistics (self, row, parts, quantity, measure->metric).statistics[measure->statistic];

  return isfinite (value) ? value : NAN;
}

BallastRowStatistics
ballast_figures_get_statistics (BallastFigures *self, guint row, const BallastParts *parts, BallastQuantity quantity,
                                guint metric)
{
  return ask (self, &(Key){ row, WANTS_STATISTICS, quantity, { metric } }, parts).figures;
}

BallastSeries *
ballast_figures_dup_series (BallastFigures *self, guint row, const BallastParts *parts, BallastQuantity quantity,
                            guint metric)
{
  if (parts->trial->values == NULL)
    return NULL;
  return ask (self, &(Key){ row, WANTS_SERIES, quantity, { metric } }, parts).series;
}

void
ballast_figures_set_patience (BallastFigures *self, gint64 microseconds)
{
  self->patience = microseconds;
  fetch (self);
}

guint
ballast_figures_count_put_off (const BallastFigures *self)
{
  return self->n_put_off;
}

gboolean
ballast_figures_are_coming (const BallastFigures *self)
{
  return self->is_fetching;
}
