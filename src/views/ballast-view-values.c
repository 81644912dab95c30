/* A row's numbers. */

#include "model/ballast-rounding-private.h"
#include "views/ballast-view-private.h"

#include <math.h>

BallastParts
ballast_view_get_parts (BallastView *self, guint row, BallastPart *storage)
{
  const BallastRow *at = ballast_view_row (self, row);

  if (row == BALLAST_ROOT_ROW)
    return ballast_parts_of_total (self->trial, storage);
  if (at->n_members > 0)
    return (BallastParts){ self->trial, &g_array_index (self->parts, BallastPart, at->first_member), at->n_members,
                           .hides_nesting = at->hides_nesting };

  *storage = (BallastPart){ ballast_view_scope (self, at->scope)->slot };
  return (BallastParts){ self->trial, storage, storage->slot != BALLAST_NONE };
}

BallastParts
ballast_view_gather_parts (BallastView *self, const guint32 *rows, guint n_rows, GArray *storage)
{
  BallastParts all = { self->trial };

  for (guint i = 0; i < n_rows; i++)
    {
      BallastPart only;
      BallastParts parts = ballast_view_get_parts (self, rows[i], &only);

      g_array_append_vals (storage, parts.parts, parts.n_parts);
      all.hides_nesting |= parts.hides_nesting;
    }
  all.parts = (const BallastPart *) storage->data;
  all.n_parts = storage->len;
  return all;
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

  BallastPart storage;
  BallastParts parts = ballast_view_get_parts (self, row, &storage);

  return ballast_figures_dup_series (self->figures, row, &parts, quantity, metric);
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

  BallastPart storage;
  BallastParts parts = ballast_view_get_parts (self, row, &storage);

  return ballast_figures_get_value (self->figures, row, &parts, quantity, measure);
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
      !ballast_trial_has_shares (self->trial, measure))
    return NAN;

  double total = ballast_view_get_value (self, BALLAST_ROOT_ROW, quantity, measure);
  double share = total > 0 ? ballast_view_get_value (self, row, quantity, measure) / total : NAN;

  /* A cost over all callers need not lie within a focus. */
  return share > 1 + 1e-9 && ballast_view_get_basis (self, row) == BALLAST_BASIS_ALL_CALLERS ? NAN : share;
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

BallastSummary
ballast_view_summarize_ran (BallastView *self, guint row, guint metric)
{
  BallastQuantity quantity = ballast_view_get_main_quantity (self);
  BallastPart storage;
  BallastParts parts = ballast_view_get_parts (self, row, &storage);
  BallastSummary summary;

  if (ballast_parts_get_stored_summary (&parts, quantity, metric, &summary))
    return summary;
  return ballast_figures_get_statistics (self->figures, row, &parts, quantity, metric).of_ran;
}

/**
 * ballast_view_get_imbalance:
 * @self: a view
 * @row: a row
 * @metric: a metric's index
 * @ratio: (out) (optional): the maximum over the mean
 *
 * Returns: the main quantity's maximum less its mean, over the threads that ran the row; NaN if fewer than two did
 */
double
ballast_view_get_imbalance (BallastView *self, guint row, guint metric, double *ratio)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row) && metric < self->trial->metrics->len, NAN);

  BallastSummary summary = ballast_view_summarize_ran (self, row, metric);
  gboolean is_even = ballast_equal_but_for_rounding (summary.min, summary.max);
  double mean = summary.n_ran < 2 ? NAN : is_even ? summary.max : summary.sum / summary.n_ran;

  if (ratio != NULL)
    *ratio = mean > 0 ? summary.max / mean : NAN;
  return summary.max < mean ? 0 : summary.max - mean;
}

/**
 * ballast_view_begin_haste:
 * @self: a view
 * @patience: for how many milliseconds, in a short while, it may work on figures that take long
 *
 * For a caller that must not block its main loop. Until ballast_view_end_haste(), a figure or series that would take
 * longer seems unknown, and is worked out in a thread. #BallastView::figures-arrived says when to ask again. Calls may
 * nest; the outermost sets the patience.
 *
 * Returns: a mark for ballast_view_end_haste()
 */
guint
ballast_view_begin_haste (BallastView *self, guint patience)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), 0);

  if (self->n_hastes++ == 0)
    ballast_figures_set_patience (self->figures, patience * G_TIME_SPAN_MILLISECOND);
  return ballast_figures_count_put_off (self->figures);
}

/**
 * ballast_view_end_haste:
 * @self: a view
 * @mark: what ballast_view_begin_haste() returned
 *
 * Returns: whether every answer since then was the true one
 */
gboolean
ballast_view_end_haste (BallastView *self, guint mark)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self) && self->n_hastes > 0, FALSE);

  if (--self->n_hastes == 0)
    ballast_figures_set_patience (self->figures, BALLAST_ENDLESS_PATIENCE);
  return ballast_figures_count_put_off (self->figures) == mark;
}

/**
 * ballast_view_awaits_figures:
 * @self: a view
 *
 * Returns: whether #BallastView::figures-arrived is still to come
 */
gboolean
ballast_view_awaits_figures (BallastView *self)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), FALSE);

  return ballast_figures_are_coming (self->figures);
}
