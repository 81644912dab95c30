#include "analysis/ballast-thread-matrix-private.h"

#include "views/ballast-namesakes-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* What is left of a total by rounding alone. Text profiles keep about this many digits. */
#define ROUNDING 1e-9

/* A procedure that stays below this share of the runtime on every thread would be a row of noise. */
#define NEGLIGIBLE_SHARE 1e-3

G_DEFINE_FINAL_TYPE (BallastThreadMatrix, ballast_thread_matrix, G_TYPE_OBJECT)

static void
ballast_thread_matrix_finalize (GObject *object)
{
  BallastThreadMatrix *self = BALLAST_THREAD_MATRIX (object);

  for (guint row = 0; row < self->n_rows; row++)
    g_object_unref (self->rows[row].series);
  g_free (self->rows);
  g_strfreev (self->names);
  g_free (self->work);
  g_array_unref (self->threads);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (ballast_thread_matrix_parent_class)->finalize (object);
}

static void
ballast_thread_matrix_class_init (BallastThreadMatrixClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_thread_matrix_finalize;
}

static void
ballast_thread_matrix_init (BallastThreadMatrix *self)
{
  self->threads = ballast_index_array_new ();
}

/* A thread without any cost stays, as an empty column: that it did nothing here is worth seeing. */
static void
list_threads (BallastThreadMatrix *self)
{
  BallastSeries *useful = ballast_analysis_get_activity_series (self->analysis, BALLAST_ACTIVITY_WORK);
  const double *work = useful != NULL ? ballast_series_get_values (useful, NULL) : NULL;

  self->totals = ballast_series_get_values (self->analysis->totals, NULL);
  self->work = g_new0 (double, self->trial->n_threads);
  for (guint thread = 0; thread < self->trial->n_threads; thread++)
    {
      double total = self->totals[thread];

      if (!ballast_trial_is_thread_chosen (self->trial, thread))
        continue;
      if (!isfinite (total) || (total != 0 && self->analysis->roles[thread] == BALLAST_ROLE_LEFT_OUT))
        {
          self->n_left_out++;
          continue;
        }
      ballast_index_array_add (self->threads, thread);
      self->work[thread] = work != NULL && isfinite (work[thread]) ? work[thread] : total;
      self->longest = MAX (self->longest, total);
    }
}

static int
compare_peaks (gconstpointer a, gconstpointer b, gpointer analysis)
{
  double left = fmax (ballast_analysis_procedure (analysis, *(const guint *) a)->summary.max, 0);
  double right = fmax (ballast_analysis_procedure (analysis, *(const guint *) b)->summary.max, 0);

  return (left < right) - (left > right);
}

/*
 * What one thread of thousands does alone is small in the sum. So the last quarter of the places go to the procedures
 * that cost most on any one thread. A cost that is known only over all callers is no part of a total.
 */
static GArray *
choose_procedures (BallastAnalysis *analysis, guint max_procedures, double least)
{
  GArray *chosen = ballast_index_array_new ();
  g_autoptr (GArray) rest = ballast_index_array_new ();

  for (guint procedure = 0; procedure < analysis->procedures->len; procedure++)
    {
      const BallastProcedure *at = ballast_analysis_procedure (analysis, procedure);

      if (at->is_exact && (chosen->len == 0 || fmin (at->summary.max, at->summary.sum) >= least))
        ballast_index_array_add (chosen->len < max_procedures - max_procedures / 4 ? chosen : rest, procedure);
    }

  g_array_sort_with_data (rest, compare_peaks, analysis);
  g_array_append_vals (chosen, rest->data, MIN (rest->len, max_procedures / 4));
  g_array_sort (chosen, ballast_compare_indexes);
  return chosen;
}

/* Takes the row's cost out of @rest. A procedure that is unknown on some thread stays in there. */
static void
add_row (BallastThreadMatrix *self, guint symbol, BallastActivity activity, BallastSeries *whole, double *rest)
{
  guint n_threads = self->trial->n_threads;
  const double *known = ballast_series_get_values (whole, NULL);
  g_autofree double *values = g_new (double, n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, n_threads);

  for (guint thread = 0; thread < n_threads; thread++)
    values[thread] = NAN;
  for (guint i = 0; i < self->threads->len; i++)
    {
      guint thread = ballast_index_at (self->threads, i);

      ran[thread] = self->totals[thread] != 0 && ballast_series_ran_on (whole, thread);
      values[thread] = ran[thread] ? known[thread] : 0;
      if (!isfinite (values[thread]))
        return;
    }
  for (guint thread = 0; thread < n_threads; thread++)
    rest[thread] -= ran[thread] ? values[thread] : 0;

  BallastSeries *series = ballast_series_new (values, ran, n_threads);

  self->rows[self->n_rows++] = (BallastMatrixRow){ symbol, activity, series, ballast_series_get_values (series, NULL) };
}

static void
add_rest (BallastThreadMatrix *self, double *rest)
{
  for (guint thread = 0; thread < self->trial->n_threads; thread++)
    if (rest[thread] < ROUNDING * self->totals[thread])
      rest[thread] = 0;

  g_autoptr (BallastSeries) series = ballast_series_new (rest, NULL, self->trial->n_threads);

  add_row (self, BALLAST_NONE, BALLAST_ACTIVITY_WORK, series, rest);
}

static void
name_rows (BallastThreadMatrix *self)
{
  g_autofree guint *symbols = g_new (guint, self->n_rows);

  for (guint row = 0; row < self->n_rows; row++)
    symbols[row] = self->rows[row].symbol;
  self->names = ballast_dup_distinct_names (self->trial, symbols, self->n_rows);
}

/**
 * ballast_thread_matrix_new:
 * @analysis: an analysis
 * @max_procedures: how many procedures to name, at least 1
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): the matrix, or %NULL with @error set
 */
BallastThreadMatrix *
ballast_thread_matrix_new (BallastAnalysis *analysis, guint max_procedures, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (analysis) && max_procedures > 0, NULL);

  g_autoptr (BallastThreadMatrix) self = g_object_new (BALLAST_TYPE_THREAD_MATRIX, NULL);

  self->analysis = g_object_ref (analysis);
  self->trial = analysis->trial;
  self->metric = ballast_trial_get_metric (self->trial, analysis->metric);
  if (analysis->totals != NULL)
    list_threads (self);
  if (!(self->longest > 0))
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   analysis->totals == NULL
                       ? _ ("The profile keeps “%s” only as statistics over its threads, and not for each of them.")
                       : _ ("No thread of the application has any “%s” here."),
                   ballast_metric_get_name (self->metric));
      return NULL;
    }

  g_autoptr (GArray) procedures = choose_procedures (analysis, max_procedures, NEGLIGIBLE_SHARE * self->longest);
  g_autofree double *rest = g_memdup2 (self->totals, self->trial->n_threads * sizeof (double));

  self->rows = g_new0 (BallastMatrixRow, procedures->len + 1);
  for (guint i = 0; i < procedures->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;

      const BallastProcedure *procedure = ballast_analysis_procedure (analysis, ballast_index_at (procedures, i));
      g_autoptr (BallastSeries) series = ballast_analysis_dup_series (analysis, ballast_index_at (procedures, i));

      if (series != NULL)
        add_row (self, procedure->symbol, procedure->activity, series, rest);
    }
  name_rows (self);
  add_rest (self, rest);
  return g_steal_pointer (&self);
}

/**
 * ballast_thread_matrix_get_analysis:
 * @self: a matrix
 *
 * Returns: (transfer none): the analysis that it was made from
 */
BallastAnalysis *
ballast_thread_matrix_get_analysis (BallastThreadMatrix *self)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_MATRIX (self), NULL);

  return self->analysis;
}

/**
 * ballast_thread_matrix_get_threads:
 * @self: a matrix
 * @n_threads: (out): their number
 *
 * Returns: (array length=n_threads) (transfer none): the chosen threads, without progress threads
 */
const guint *
ballast_thread_matrix_get_threads (BallastThreadMatrix *self, guint *n_threads)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_MATRIX (self) && n_threads != NULL, NULL);

  *n_threads = self->threads->len;
  return &g_array_index (self->threads, guint, 0);
}

guint
ballast_thread_matrix_get_n_procedures (BallastThreadMatrix *self)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_MATRIX (self), 0);

  return self->n_rows;
}

guint
ballast_thread_matrix_get_symbol (BallastThreadMatrix *self, guint procedure)
{
  g_return_val_if_fail (procedure < ballast_thread_matrix_get_n_procedures (self), BALLAST_NONE);

  return self->rows[procedure].symbol;
}

const char *
ballast_thread_matrix_get_name (BallastThreadMatrix *self, guint procedure)
{
  guint symbol = ballast_thread_matrix_get_symbol (self, procedure);

  return symbol != BALLAST_NONE ? self->names[procedure] : _ ("Other procedures");
}

BallastActivity
ballast_thread_matrix_get_activity (BallastThreadMatrix *self, guint procedure)
{
  g_return_val_if_fail (procedure < ballast_thread_matrix_get_n_procedures (self), BALLAST_ACTIVITY_WORK);

  return self->rows[procedure].activity;
}

/**
 * ballast_thread_matrix_get_series:
 * @self: a matrix
 * @procedure: a procedure's position
 *
 * Returns: (transfer none): its cost on each thread; NaN on those that the matrix leaves out
 */
BallastSeries *
ballast_thread_matrix_get_series (BallastThreadMatrix *self, guint procedure)
{
  g_return_val_if_fail (procedure < ballast_thread_matrix_get_n_procedures (self), NULL);

  return self->rows[procedure].series;
}

/**
 * ballast_thread_matrix_dup_variable:
 * @self: a matrix
 * @procedure: a procedure's position
 *
 * Returns: (transfer full): its cost on each thread, with its name
 */
BallastVariable *
ballast_thread_matrix_dup_variable (BallastThreadMatrix *self, guint procedure)
{
  g_return_val_if_fail (procedure < ballast_thread_matrix_get_n_procedures (self), NULL);

  return ballast_variable_new_from_series (self->trial, self->rows[procedure].series,
                                           ballast_thread_matrix_get_name (self, procedure), BALLAST_QUANTITY_EXCLUSIVE,
                                           self->analysis->metric);
}

static double
get_excess (const BallastMatrixRow *row)
{
  return ballast_series_get_statistic (row->series, BALLAST_STATISTIC_MAX) -
         ballast_series_get_mean_of_ran (row->series);
}

/**
 * ballast_thread_matrix_suggest_pair:
 * @self: a matrix
 * @x: (out): the work whose maximum lies farthest above its mean
 * @y: (out) (optional): the procedure that falls most where that one rises; @x itself if there is no other
 */
void
ballast_thread_matrix_suggest_pair (BallastThreadMatrix *self, guint *x, guint *y)
{
  g_return_if_fail (BALLAST_IS_THREAD_MATRIX (self) && x != NULL);

  double best = -1;

  *x = 0;
  for (guint row = 0; row + 1 < self->n_rows; row++)
    if (self->rows[row].activity == BALLAST_ACTIVITY_WORK && get_excess (&self->rows[row]) > best)
      {
        best = get_excess (&self->rows[row]);
        *x = row;
      }
  if (y == NULL)
    return;

  g_autoptr (BallastVariable) work = ballast_thread_matrix_dup_variable (self, *x);

  best = 0;
  *y = *x == 0 && self->n_rows > 1 ? 1 : 0;
  for (guint row = 0; row + 1 < self->n_rows; row++)
    {
      g_autoptr (BallastVariable) other = ballast_thread_matrix_dup_variable (self, row);
      BallastSeries *series = self->rows[row].series;
      double range = ballast_series_get_statistic (series, BALLAST_STATISTIC_STDDEV);
      double fall = -ballast_variable_correlate (work, other, NULL) * range;

      if (fall > best && self->rows[row].activity != BALLAST_ACTIVITY_START_STOP)
        {
          best = fall;
          *y = row;
        }
    }
}
