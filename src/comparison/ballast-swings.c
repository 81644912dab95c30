#include "comparison/ballast-swings.h"

#include "comparison/ballast-aligned-view-private.h"

#include <math.h>

#define FULL_RATIO 4.0
#define LEAST_REACH_OF_TOTAL 0.05

static double
limit (double swing)
{
  return isnan (swing) ? NAN : CLAMP (swing, -1, 1);
}

/**
 * ballast_get_swing_of_change:
 * @change: a value less the baseline's
 * @reach: the size of a change that fills the bar
 *
 * Returns: the swing, or NaN if the change is not known
 */
double
ballast_get_swing_of_change (double change, double reach)
{
  return change == 0 ? 0 : limit (change / reach);
}

/**
 * ballast_get_swing_of_ratio:
 * @ratio: a value over the baseline's
 *
 * Twice and half the baseline lead equally far; four times and a quarter fill the bar.
 *
 * Returns: the swing, or NaN if the ratio is not known or negative
 */
double
ballast_get_swing_of_ratio (double ratio)
{
  return limit (log (ratio) / log (FULL_RATIO));
}

/* Of the children whose costs are exact, the one with the largest value, if that is at least @least and not 0. */
static guint
find_largest (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial, BallastAlignedKey key,
              double least)
{
  guint first = 0;
  guint n_children = ballast_aligned_view_get_children (self, row, &first);
  guint best = BALLAST_NONE;
  double largest = 0;

  for (guint child = first; child < first + n_children; child++)
    {
      double size = fabs (ballast_aligned_view_get_value (self, child, pairing, trial, key));
      guint source_row = 0;
      BallastView *source = ballast_aligned_view_get_source (self, child, &source_row);

      if (size > largest && size >= least && ballast_view_get_basis (source, source_row) == BALLAST_BASIS_EXACT)
        {
          best = child;
          largest = size;
        }
    }
  return best;
}

/**
 * ballast_aligned_view_follow_change:
 * @self: an aligned view
 * @row: a row
 * @pairing: what is compared
 * @trial: whose change, or %BALLAST_NONE for the largest
 *
 * As ballast_aligned_view_get_hot_child(), but it also goes on below a row that did not change at all, where changes
 * may cancel: to the largest change, or else to a child with half of the row's cost.
 *
 * Returns: the next row on the path, or %BALLAST_NONE
 */
guint
ballast_aligned_view_follow_change (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self), BALLAST_NONE);

  guint next = ballast_aligned_view_get_hot_child (self, row, pairing, trial);
  if (next != BALLAST_NONE || ballast_aligned_view_is_too_deep (self, row) ||
      ballast_aligned_view_get_value (self, row, pairing, trial, BALLAST_ALIGNED_CHANGE) != 0)
    return next;

  next = find_largest (self, row, pairing, trial, BALLAST_ALIGNED_CHANGE, 0);
  return next != BALLAST_NONE
             ? next
             : find_largest (self, row, pairing, 0, BALLAST_ALIGNED_INCLUSIVE,
                             ballast_aligned_view_get_value (self, row, pairing, 0, BALLAST_ALIGNED_INCLUSIVE) / 2);
}

/**
 * ballast_aligned_view_get_reach:
 * @self: an aligned view
 * @pairing: what is compared
 * @largest: the top-level row with the largest change, if the caller has sorted them; or %BALLAST_NONE
 *
 * Returns: the largest change at the top level and, in Top-down, along the path of the change; but at least 5% of the
 *   baseline's total, so that noise does not look large
 */
double
ballast_aligned_view_get_reach (BallastAlignedView *self, BallastPairing *pairing, guint largest)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self), NAN);

  gboolean is_top_down = ballast_view_get_kind (ballast_aligned_view_get_view (self, 0)) == BALLAST_VIEW_TOP_DOWN;
  double total = ballast_aligned_view_get_value (self, BALLAST_ROOT_ROW, pairing, 0, BALLAST_ALIGNED_INCLUSIVE);
  double reach = fmax (fabs (total) * LEAST_REACH_OF_TOTAL, 0);

  for (guint row = BALLAST_ROOT_ROW; row != BALLAST_NONE;
       row = is_top_down ? ballast_aligned_view_follow_change (self, row, pairing, BALLAST_NONE) : BALLAST_NONE)
    {
      if (row != BALLAST_ROOT_ROW || largest == BALLAST_NONE)
        largest = find_largest (self, row, pairing, BALLAST_NONE, BALLAST_ALIGNED_CHANGE, reach);
      if (largest != BALLAST_NONE)
        reach =
            fmax (reach,
                  fabs (ballast_aligned_view_get_value (self, largest, pairing, BALLAST_NONE, BALLAST_ALIGNED_CHANGE)));
    }
  return reach;
}
