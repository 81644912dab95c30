/* An aligned view is in haste when all of its trials' views are. */

#include "comparison/ballast-aligned-view-private.h"

guint
ballast_aligned_view_count_put_off (BallastAlignedView *self)
{
  guint n_put_off = 0;

  for (guint trial = 0; trial < self->n_trials; trial++)
    n_put_off += ballast_figures_count_put_off (((BallastView *) self->views->pdata[trial])->figures);
  return n_put_off;
}

/**
 * ballast_aligned_view_begin_haste:
 * @self: an aligned view
 * @patience: in milliseconds, for all trials together
 *
 * As ballast_view_begin_haste().
 *
 * Returns: a mark for ballast_aligned_view_end_haste()
 */
guint
ballast_aligned_view_begin_haste (BallastAlignedView *self, guint patience)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self), 0);

  for (guint trial = 0; trial < self->n_trials; trial++)
    ballast_view_begin_haste (self->views->pdata[trial], (patience + self->n_trials - 1) / self->n_trials);
  return ballast_aligned_view_count_put_off (self);
}

/**
 * ballast_aligned_view_end_haste:
 * @self: an aligned view
 * @mark: what ballast_aligned_view_begin_haste() returned
 *
 * Returns: whether every answer since then was the true one
 */
gboolean
ballast_aligned_view_end_haste (BallastAlignedView *self, guint mark)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self), FALSE);

  for (guint trial = 0; trial < self->n_trials; trial++)
    ballast_view_end_haste (self->views->pdata[trial], 0);
  return ballast_aligned_view_count_put_off (self) == mark;
}

/**
 * ballast_aligned_view_awaits_figures:
 * @self: an aligned view
 *
 * Returns: whether #BallastAlignedView::figures-arrived is still to come
 */
gboolean
ballast_aligned_view_awaits_figures (BallastAlignedView *self)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self), FALSE);

  for (guint trial = 0; trial < self->n_trials; trial++)
    if (ballast_view_awaits_figures (self->views->pdata[trial]))
      return TRUE;
  return FALSE;
}
