/* A row's numbers. Those of a merged row are statistics of its per-thread sums, never sums of statistics. */

#include "views/ballast-view-private.h"

#include <math.h>

typedef struct
{
  guint64 key;
  double statistics[BALLAST_STATISTIC_THREAD];
} CachedStatistics;

/* Steps through the slots that add up to one quantity of a row. */
typedef struct
{
  BallastView *view;
  const BallastRow *row;
  gboolean skips_nested;
  guint position;
} Terms;

static Terms
list_terms (BallastView *self, guint row, BallastQuantity quantity)
{
  return (Terms){ self, ballast_view_row (self, row), .skips_nested = quantity == BALLAST_QUANTITY_INCLUSIVE };
}

static gboolean
next_term (Terms *terms, guint *slot)
{
  const BallastRow *row = terms->row;

  if (row->n_members == 0 && terms->position++ == 0)
    {
      *slot = row->parent == BALLAST_NONE ? terms->view->trial->total_slot
                                          : ballast_view_scope (terms->view, row->scope)->slot;
      return *slot != BALLAST_NONE;
    }

  while (terms->position < row->n_members)
    {
      const BallastMember *member =
          &g_array_index (terms->view->members, BallastMember, row->first_member + terms->position++);

      *slot = ballast_view_scope (terms->view, member->scope)->slot;
      if (*slot != BALLAST_NONE && !(terms->skips_nested && member->is_nested))
        return TRUE;
    }
  return FALSE;
}

guint
ballast_view_count_terms (BallastView *self, guint row, BallastQuantity quantity)
{
  Terms terms = list_terms (self, row, quantity);
  guint n_terms = 0;

  for (guint slot = 0; next_term (&terms, &slot);)
    n_terms++;
  return n_terms;
}

static gboolean
is_cost (BallastQuantity quantity)
{
  return quantity != BALLAST_QUANTITY_CALLS && quantity != BALLAST_QUANTITY_CHILD_CALLS;
}

static gboolean
adds_up (BallastView *self, guint metric)
{
  return ballast_metric_get_combine (ballast_trial_get_metric (self->trial, metric)) == BALLAST_COMBINE_SUM;
}

static gboolean
is_knowable (BallastView *self, guint row, BallastQuantity quantity, guint metric)
{
  const BallastRow *at = ballast_view_row (self, row);

  if (!is_cost (quantity))
    return self->trial->has_calls && row != BALLAST_ROOT_ROW;
  if (!adds_up (self, metric))
    return quantity != BALLAST_QUANTITY_PER_CALL && row != BALLAST_ROOT_ROW &&
           ballast_view_count_terms (self, row, quantity) == 1;
  if (quantity == BALLAST_QUANTITY_PER_CALL && (!self->trial->has_calls || row == BALLAST_ROOT_ROW))
    return FALSE;
  return quantity == BALLAST_QUANTITY_EXCLUSIVE || !at->hides_nesting;
}

static gboolean
accumulate (BallastView *self, guint row, BallastQuantity quantity, guint metric, double *sums, guint8 *ran)
{
  guint column = ballast_column_of (quantity, metric);
  Terms terms = list_terms (self, row, quantity);
  gboolean has_terms = FALSE;

  if (!ballast_trial_has_thread_column (self->trial, column))
    return FALSE;

  for (guint slot = 0; next_term (&terms, &slot); has_terms = TRUE)
    ballast_values_accumulate (self->trial->values, slot, column, sums, ran);
  return has_terms;
}

/**
 * ballast_view_dup_series:
 * @self: a view
 * @row: a row, or %BALLAST_ROOT_ROW for the threads' totals
 * @quantity: which of its numbers
 * @metric: a metric's index
 *
 * Returns: (transfer full) (nullable): the row's value on every thread, or %NULL if the profile does not hold that
 */
BallastSeries *
ballast_view_dup_series (BallastView *self, guint row, BallastQuantity quantity, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row) && metric < self->trial->metrics->len, NULL);

  if (self->trial->values == NULL || !is_knowable (self, row, quantity, metric))
    return NULL;

  guint n_threads = self->trial->n_threads;
  gboolean is_per_call = quantity == BALLAST_QUANTITY_PER_CALL;
  g_autofree double *values = g_new0 (double, n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, n_threads);

  if (!accumulate (self, row, is_per_call ? BALLAST_QUANTITY_INCLUSIVE : quantity, metric, values, ran))
    return NULL;

  if (is_per_call)
    {
      g_autofree double *calls = g_new0 (double, n_threads);

      if (!accumulate (self, row, BALLAST_QUANTITY_CALLS, metric, calls, ran))
        return NULL;
      for (guint thread = 0; thread < n_threads; thread++)
        {
          ran[thread] = calls[thread] > 0;
          values[thread] = ran[thread] ? values[thread] / calls[thread] : NAN;
        }
    }
  return ballast_series_new (values, ran, n_threads);
}

static double
get_statistic_of_series (BallastView *self, guint row, BallastQuantity quantity, const BallastMeasure *measure)
{
  guint64 key = (guint64) row << 32 | (measure->metric << 3 | quantity);
  CachedStatistics *cached = g_hash_table_lookup (self->summaries, &key);

  if (cached == NULL)
    {
      g_autoptr (BallastSeries) series = ballast_view_dup_series (self, row, quantity, measure->metric);

      if (series == NULL)
        return NAN;

      cached = g_new (CachedStatistics, 1);
      cached->key = key;
      for (guint statistic = 0; statistic < G_N_ELEMENTS (cached->statistics); statistic++)
        cached->statistics[statistic] = ballast_series_get_statistic (series, statistic);
      g_hash_table_add (self->summaries, cached);
    }
  return cached->statistics[measure->statistic];
}

static gboolean
is_linear (BallastStatistic statistic)
{
  return statistic == BALLAST_STATISTIC_SUM || statistic == BALLAST_STATISTIC_MEAN ||
         statistic == BALLAST_STATISTIC_THREAD;
}

static double
get_stored_quantity (BallastView *self, guint row, BallastQuantity quantity, const BallastMeasure *measure)
{
  /* Means are added as sums, so that the division rounds once. */
  gboolean divides = measure->statistic == BALLAST_STATISTIC_MEAN && adds_up (self, measure->metric);
  BallastMeasure term_measure = divides ? (BallastMeasure){ measure->metric, BALLAST_STATISTIC_SUM } : *measure;
  guint column = ballast_column_of (quantity, measure->metric);
  Terms terms = list_terms (self, row, quantity);
  double value = 0;
  guint n_terms = 0;

  for (guint slot = 0; next_term (&terms, &slot); n_terms++)
    {
      if (n_terms > 0 && !is_linear (measure->statistic))
        return get_statistic_of_series (self, row, quantity, measure);
      value += ballast_trial_get_slot_value (self->trial, slot, column, &term_measure);
    }

  if (n_terms == 0)
    return NAN;
  return divides ? value / self->trial->n_threads : value;
}

static double
get_cost_per_call (BallastView *self, guint row, const BallastMeasure *measure)
{
  if (!is_linear (measure->statistic))
    return get_statistic_of_series (self, row, BALLAST_QUANTITY_PER_CALL, measure);

  double calls = get_stored_quantity (self, row, BALLAST_QUANTITY_CALLS, measure);

  return calls > 0 ? get_stored_quantity (self, row, BALLAST_QUANTITY_INCLUSIVE, measure) / calls : NAN;
}

/**
 * ballast_view_get_value:
 * @self: a view
 * @row: a row, or %BALLAST_ROOT_ROW for the total
 * @quantity: which of its numbers
 * @measure: the metric and the statistic
 *
 * Returns: the value in the file's unit, or NaN if the profile does not hold it
 */
double
ballast_view_get_value (BallastView *self, guint row, BallastQuantity quantity, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), NAN);
  g_return_val_if_fail (measure != NULL && measure->metric < self->trial->metrics->len, NAN);

  if (!is_knowable (self, row, quantity, measure->metric))
    return NAN;

  double value = quantity == BALLAST_QUANTITY_PER_CALL ? get_cost_per_call (self, row, measure)
                                                       : get_stored_quantity (self, row, quantity, measure);

  return isfinite (value) ? value : NAN;
}

/**
 * ballast_view_get_share:
 * @self: a view
 * @row: a row
 * @quantity: which of its numbers
 * @measure: the metric and the statistic
 *
 * Returns: the value over the trial's total under the same measure, or NaN where that has no meaning
 */
double
ballast_view_get_share (BallastView *self, guint row, BallastQuantity quantity, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row) && measure != NULL, NAN);

  if ((quantity != BALLAST_QUANTITY_INCLUSIVE && quantity != BALLAST_QUANTITY_EXCLUSIVE) ||
      measure->statistic == BALLAST_STATISTIC_STDDEV)
    return NAN;

  double total = ballast_trial_get_total (self->trial, measure);

  return total > 0 ? ballast_view_get_value (self, row, quantity, measure) / total : NAN;
}

/**
 * ballast_view_get_spread:
 * @self: a view
 * @row: a row
 * @metric: a metric's index
 *
 * Returns: the standard deviation of the view's main quantity over its mean, both over all threads; or NaN
 */
double
ballast_view_get_spread (BallastView *self, guint row, guint metric)
{
  BallastQuantity quantity = ballast_view_get_main_quantity (self);
  double mean = ballast_view_get_value (self, row, quantity, &(BallastMeasure){ metric, BALLAST_STATISTIC_MEAN });

  if (!(mean > 0))
    return NAN;
  return ballast_view_get_value (self, row, quantity, &(BallastMeasure){ metric, BALLAST_STATISTIC_STDDEV }) / mean;
}
