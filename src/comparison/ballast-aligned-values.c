/* An aligned row's numbers, and the order that they give. */

#include "comparison/ballast-aligned-view-private.h"
#include "model/ballast-rounding-private.h"

#include <math.h>

static double
get_factor (BallastPairing *pairing, guint trial, BallastQuantity quantity)
{
  return quantity == BALLAST_QUANTITY_CALLS || quantity == BALLAST_QUANTITY_CHILD_CALLS
             ? 1
             : ballast_pairing_get_factor (pairing, trial);
}

static double
get_quantity (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial, BallastQuantity quantity,
              double if_lacking)
{
  BallastView *view = self->views->pdata[trial];
  const BallastMeasure *measure = ballast_pairing_get_measure (pairing, trial);
  guint n_members = 0;
  const guint32 *members = ballast_aligned_view_get_members (self, row, trial, &n_members);

  if (n_members == 0)
    return if_lacking;
  if (n_members == 1)
    return ballast_view_get_value (view, members[0], quantity, measure) * get_factor (pairing, trial, quantity);

  g_autoptr (GArray) storage = g_array_new (FALSE, FALSE, sizeof (BallastPart));
  BallastParts parts = ballast_view_gather_parts (view, members, n_members, storage);

  return ballast_figures_get_value (view->figures, BALLAST_ROWS_LED_BY (members[0]), &parts, quantity, measure) *
         get_factor (pairing, trial, quantity);
}

static BallastSeries *
dup_own_series (BallastAlignedView *self, guint row, guint trial, BallastQuantity quantity, guint metric)
{
  BallastView *view = self->views->pdata[trial];
  guint n_members = 0;
  const guint32 *members = ballast_aligned_view_get_members (self, row, trial, &n_members);

  if (n_members <= 1)
    return n_members == 1 ? ballast_view_dup_series (view, members[0], quantity, metric) : NULL;

  g_autoptr (GArray) storage = g_array_new (FALSE, FALSE, sizeof (BallastPart));
  BallastParts parts = ballast_view_gather_parts (view, members, n_members, storage);

  return ballast_figures_dup_series (view->figures, BALLAST_ROWS_LED_BY (members[0]), &parts, quantity, metric);
}

static BallastSeries *
get_own_series (BallastAlignedView *self, guint row, guint trial, BallastQuantity quantity, guint metric)
{
  BallastLastSeries *last = &self->last_series[trial];

  if (last->is_known && last->row == row && last->quantity == quantity && last->metric == metric)
    return last->series;

  guint n_put_off = ballast_aligned_view_count_put_off (self);
  BallastSeries *series = dup_own_series (self, row, trial, quantity, metric);

  g_clear_object (&last->series);
  *last = (BallastLastSeries){ series, ballast_aligned_view_count_put_off (self) == n_put_off, row, metric, quantity };
  return series;
}

static gboolean
is_over_all_callers (BallastAlignedView *self, guint row, guint trial)
{
  guint own = ballast_aligned_view_get_row_in (self, row, trial);

  return own != BALLAST_NONE && ballast_view_get_basis (self->views->pdata[trial], own) == BALLAST_BASIS_ALL_CALLERS;
}

/* The trial has the nearest row above @row; its view stops there if its cut paths go round in a circle. */
static gboolean
is_cut_off (BallastAlignedView *self, guint row, guint trial)
{
  BallastView *view = self->views->pdata[trial];

  if (view->shape->ends_in_cycle == NULL || view->scopes->links->len == 0 ||
      ballast_aligned_view_get_row_in (self, row, trial) != BALLAST_NONE)
    return FALSE;
  while (ballast_aligned_view_get_row_in (self, row, trial) == BALLAST_NONE)
    row = ballast_aligned_view_row (self, row)->parent;
  return row != BALLAST_ROOT_ROW &&
         view->shape->ends_in_cycle (view, ballast_aligned_view_get_row_in (self, row, trial));
}

gboolean
ballast_aligned_view_is_comparable (BallastAlignedView *self, guint row, guint trial)
{
  if (is_cut_off (self, row, 0) || is_cut_off (self, row, trial))
    return FALSE;
  if (is_over_all_callers (self, row, 0) == is_over_all_callers (self, row, trial))
    return !is_over_all_callers (self, row, 0) ||
           self->comparison->editions[0].trial->path_depth == self->comparison->editions[trial].trial->path_depth;

  /* What one has over all callers, the other can lack in the same sense only if its paths are cut alike. */
  guint exact = is_over_all_callers (self, row, 0) ? trial : 0;

  return ballast_aligned_view_get_row_in (self, row, exact) == BALLAST_NONE &&
         self->comparison->editions[0].trial->path_depth == self->comparison->editions[trial].trial->path_depth;
}

static double
compare_with_base (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial, BallastAlignedKey key)
{
  BallastQuantity quantity = ballast_view_get_main_quantity (self->views->pdata[0]);
  /* Code that did not run cost nothing, but it has no ratio, such as instructions per cycle. */
  double if_lacking = ballast_metric_adds_up (ballast_pairing_get_metric (pairing)) ? 0 : NAN;
  double base = get_quantity (self, row, pairing, 0, quantity, if_lacking);
  double other = get_quantity (self, row, pairing, trial, quantity, if_lacking);

  if (!ballast_aligned_view_is_comparable (self, row, trial))
    return NAN;

  /* A conversion of units rounds. */
  if (ballast_pairing_get_factor (pairing, trial) != 1 && ballast_equal_but_for_rounding (base, other))
    other = base;
  if (key == BALLAST_ALIGNED_CHANGE)
    return other - base;
  return base != 0 ? other / base : NAN;
}

guint
ballast_aligned_view_choose_trial (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial)
{
  guint best = self->n_trials - 1;
  double largest = -1;

  for (guint other = 1; other < self->n_trials && trial == BALLAST_NONE && self->n_trials > 2; other++)
    {
      double size = fabs (compare_with_base (self, row, pairing, other, BALLAST_ALIGNED_CHANGE));

      if (size > largest)
        {
          best = other;
          largest = size;
        }
    }
  return trial != BALLAST_NONE ? trial : best;
}

/**
 * ballast_aligned_view_get_value:
 * @self: an aligned view
 * @row: a row, or %BALLAST_ROOT_ROW for the total
 * @pairing: the metrics and the statistic
 * @trial: a trial's position, or %BALLAST_NONE for the one whose change is largest
 * @key: which of its numbers
 *
 * Returns: the value, in the baseline's unit; or NaN
 */
double
ballast_aligned_view_get_value (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial,
                                BallastAlignedKey key)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row) && key < BALLAST_ALIGNED_NAME, NAN);
  g_return_val_if_fail (ballast_pairing_get_comparison (pairing) == self->comparison, NAN);
  g_return_val_if_fail (trial < self->n_trials || trial == BALLAST_NONE, NAN);

  trial = ballast_aligned_view_choose_trial (self, row, pairing, trial);
  return key < BALLAST_ALIGNED_CHANGE ? get_quantity (self, row, pairing, trial, (BallastQuantity) key, NAN)
                                      : compare_with_base (self, row, pairing, trial, key);
}

/**
 * ballast_aligned_view_dup_series:
 * @self: an aligned view
 * @row: a row
 * @pairing: the metrics
 * @trial: a trial's position
 * @quantity: which of its numbers
 *
 * Returns: (transfer full) (nullable): the row's value on each of the trial's threads, in the baseline's unit
 */
BallastSeries *
ballast_aligned_view_dup_series (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial,
                                 BallastQuantity quantity)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row) && trial < self->n_trials, NULL);

  BallastSeries *series =
      get_own_series (self, row, trial, quantity, ballast_pairing_get_measure (pairing, trial)->metric);
  double factor = get_factor (pairing, trial, quantity);

  if (series == NULL || factor == 1)
    return series != NULL ? g_object_ref (series) : NULL;

  guint n_threads = ballast_series_get_n_threads (series);
  g_autofree double *values = g_new (double, n_threads);
  g_autofree guint8 *ran = g_new (guint8, n_threads);

  for (guint thread = 0; thread < n_threads; thread++)
    {
      values[thread] = factor * ballast_series_get_values (series, NULL)[thread];
      ran[thread] = ballast_series_ran_on (series, thread);
    }
  return ballast_series_new (values, ran, n_threads);
}

typedef struct
{
  guint32 row;
  double key;
  const char *name;
} Entry;

/* An unknown value comes last, whichever way the others go. */
static int
compare_entries (gconstpointer a, gconstpointer b, gpointer direction)
{
  const Entry *left = a;
  const Entry *right = b;
  int order = (isnan (left->key) != 0) - (isnan (right->key) != 0);

  if (order == 0)
    order = GPOINTER_TO_INT (direction) * ((left->key > right->key) - (left->key < right->key));
  return order != 0 ? order : g_ascii_strcasecmp (left->name, right->name);
}

/**
 * ballast_aligned_view_sort_children:
 * @self: an aligned view
 * @row: a row, or %BALLAST_ROOT_ROW for the top level
 * @pairing: the metrics and the statistic
 * @trial: whose number to sort by, or %BALLAST_NONE for the trial whose change is largest
 * @key: what to sort by
 * @descending: whether the greatest comes first
 *
 * In haste, they are in no order until their figures have arrived.
 *
 * Returns: (transfer full) (element-type guint): the row's children, in that order
 */
GArray *
ballast_aligned_view_sort_children (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial,
                                    BallastAlignedKey key, gboolean descending)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row), NULL);

  guint first = 0;
  guint n_children = ballast_aligned_view_get_children (self, row, &first);
  g_autofree Entry *entries = g_new (Entry, n_children + 1);
  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_children);
  gboolean by_name = key == BALLAST_ALIGNED_NAME;
  guint n_put_off = ballast_aligned_view_count_put_off (self);

  for (guint i = 0; i < n_children; i++)
    {
      guint source_row = 0;
      BallastView *source = ballast_aligned_view_get_source (self, first + i, &source_row);
      double value = by_name ? 0 : ballast_aligned_view_get_value (self, first + i, pairing, trial, key);

      entries[i] = (Entry){ first + i, key == BALLAST_ALIGNED_CHANGE ? fabs (value) : value,
                            ballast_view_get_name (source, source_row) };
    }

  if (ballast_aligned_view_count_put_off (self) == n_put_off)
    g_qsort_with_data (entries, (int) n_children, sizeof (Entry), compare_entries,
                       GINT_TO_POINTER (descending ? -1 : 1));
  for (guint i = 0; i < n_children; i++)
    ballast_index_array_add (sorted, entries[by_name && descending ? n_children - 1 - i : i].row);
  return sorted;
}

gboolean
ballast_aligned_view_is_too_deep (BallastAlignedView *self, guint row)
{
  for (guint trial = 0; trial < self->n_trials; trial++)
    {
      guint own = ballast_aligned_view_get_row_in (self, row, trial);

      if (own != BALLAST_NONE && ballast_view_is_too_deep (self->views->pdata[trial], own))
        return TRUE;
    }
  return FALSE;
}

guint
ballast_aligned_view_get_hot_child (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row), BALLAST_NONE);

  if (ballast_aligned_view_is_too_deep (self, row))
    return BALLAST_NONE;

  guint first = 0;
  guint n_children = ballast_aligned_view_get_children (self, row, &first);
  guint chosen = row == BALLAST_ROOT_ROW ? trial : ballast_aligned_view_choose_trial (self, row, pairing, trial);
  double own = ballast_aligned_view_get_value (self, row, pairing, chosen, BALLAST_ALIGNED_CHANGE);
  guint best = BALLAST_NONE;
  double largest = 0;

  for (guint child = first; child < first + n_children; child++)
    {
      double change = ballast_aligned_view_get_value (self, child, pairing, chosen, BALLAST_ALIGNED_CHANGE);
      double size = row == BALLAST_ROOT_ROW ? fabs (change) : own < 0 ? -change : change;
      guint source_row = 0;
      BallastView *source = ballast_aligned_view_get_source (self, child, &source_row);

      if (size > largest && ballast_view_get_basis (source, source_row) == BALLAST_BASIS_EXACT)
        {
          best = child;
          largest = size;
        }
    }
  return row == BALLAST_ROOT_ROW || (own != 0 && largest >= fabs (own) / 2) ? best : BALLAST_NONE;
}
