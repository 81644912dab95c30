/* The rows of an aligned view, and the way between them and those of each trial's own view. */

#include "comparison/ballast-aligned-view-private.h"

G_DEFINE_FINAL_TYPE (BallastAlignedView, ballast_aligned_view, G_TYPE_OBJECT)

static void
ballast_aligned_view_finalize (GObject *object)
{
  BallastAlignedView *self = BALLAST_ALIGNED_VIEW (object);

  for (guint trial = 0; trial < self->n_trials; trial++)
    g_clear_object (&self->last_series[trial].series);
  g_free (self->last_series);
  g_clear_object (&self->comparison);
  g_ptr_array_unref (self->views);
  g_array_unref (self->rows);
  g_array_unref (self->members);
  g_array_unref (self->member_starts);
  g_ptr_array_unref (self->homes);

  G_OBJECT_CLASS (ballast_aligned_view_parent_class)->finalize (object);
}

static void
ballast_aligned_view_class_init (BallastAlignedViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_aligned_view_finalize;

  /**
   * BallastAlignedView::figures-arrived:
   *
   * As #BallastView::figures-arrived, of any trial's view.
   */
  g_signal_new ("figures-arrived", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
figures_arrived (BallastAlignedView *self)
{
  g_signal_emit_by_name (self, "figures-arrived");
}

static void
ballast_aligned_view_init (BallastAlignedView *self)
{
  BallastAlignedRow root = { BALLAST_NONE, BALLAST_NONE, BALLAST_NONE };

  self->views = g_ptr_array_new_with_free_func (g_object_unref);
  self->rows = g_array_new (FALSE, FALSE, sizeof (BallastAlignedRow));
  self->members = ballast_index_array_new ();
  self->member_starts = ballast_index_array_new ();
  self->homes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_array_append_val (self->rows, root);
  ballast_index_array_add (self->member_starts, 0);
}

/**
 * ballast_aligned_view_new:
 * @comparison: a comparison
 * @kind: which of the three views
 * @grouping: what stands above the procedures of Flat
 * @error: return location for an error
 *
 * Returns: (transfer full): the view, or %NULL if a trial lacks the call paths for it
 */
BallastAlignedView *
ballast_aligned_view_new (BallastComparison *comparison, BallastViewKind kind, BallastGrouping grouping, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_COMPARISON (comparison), NULL);

  g_autoptr (BallastAlignedView) self = g_object_new (BALLAST_TYPE_ALIGNED_VIEW, NULL);

  self->comparison = g_object_ref (comparison);
  self->n_trials = comparison->n_trials;
  self->last_series = g_new0 (BallastLastSeries, self->n_trials);
  for (guint position = 0; position < self->n_trials; position++)
    {
      BallastTrial *trial = comparison->editions[position].trial;
      BallastView *view =
          kind == BALLAST_VIEW_FLAT ? ballast_view_new_flat (trial, grouping) : ballast_view_new (trial, kind, error);
      GArray *homes = NULL;

      if (view == NULL)
        {
          g_prefix_error (error, "%s: ", comparison->labels[position]);
          return NULL;
        }

      homes = g_array_new (FALSE, TRUE, sizeof (guint32));
      ballast_index_array_add (homes, BALLAST_ROOT_ROW + 1);
      g_ptr_array_add (self->homes, homes);
      g_ptr_array_add (self->views, view);
      g_signal_connect_object (view, "figures-arrived", G_CALLBACK (figures_arrived), self, G_CONNECT_SWAPPED);
      ballast_index_array_add (self->members, BALLAST_ROOT_ROW);
      ballast_index_array_add (self->member_starts, self->members->len);
    }
  return g_steal_pointer (&self);
}

/**
 * ballast_aligned_view_get_comparison:
 * @self: an aligned view
 *
 * Returns: (transfer none): the comparison that it shows
 */
BallastComparison *
ballast_aligned_view_get_comparison (BallastAlignedView *self)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self), NULL);

  return self->comparison;
}

/**
 * ballast_aligned_view_get_view:
 * @self: an aligned view
 * @trial: a trial's position
 *
 * Returns: (transfer none): that trial's own view
 */
BallastView *
ballast_aligned_view_get_view (BallastAlignedView *self, guint trial)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self) && trial < self->n_trials, NULL);

  return self->views->pdata[trial];
}

gboolean
ballast_aligned_view_has_children (BallastAlignedView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row), FALSE);

  for (guint trial = 0; trial < self->n_trials; trial++)
    {
      guint n_members = 0;
      const guint32 *members = ballast_aligned_view_get_members (self, row, trial, &n_members);

      for (guint i = 0; i < n_members; i++)
        if (ballast_view_has_children (self->views->pdata[trial], members[i]))
          return TRUE;
    }
  return FALSE;
}

/**
 * ballast_aligned_view_get_children:
 * @self: an aligned view
 * @row: a row, or %BALLAST_ROOT_ROW for the top level
 * @first: (out) (optional): the first child; the others follow it
 *
 * Returns: the number of children
 */
guint
ballast_aligned_view_get_children (BallastAlignedView *self, guint row, guint *first)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row), 0);

  if (ballast_aligned_view_row (self, row)->first_child == BALLAST_NONE)
    {
      guint first_child = self->rows->len;

      ballast_aligned_view_add_children (self, row);
      ballast_aligned_view_row (self, row)->first_child = first_child;
      ballast_aligned_view_row (self, row)->n_children = self->rows->len - first_child;
    }

  if (first != NULL)
    *first = ballast_aligned_view_row (self, row)->first_child;
  return ballast_aligned_view_row (self, row)->n_children;
}

guint
ballast_aligned_view_get_parent (BallastAlignedView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row), BALLAST_NONE);

  return ballast_aligned_view_row (self, row)->parent;
}

guint
ballast_aligned_view_get_depth (BallastAlignedView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row) && row != BALLAST_ROOT_ROW, 0);

  return ballast_aligned_view_row (self, row)->depth;
}

guint
ballast_aligned_view_get_row_in (BallastAlignedView *self, guint row, guint trial)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row) && trial < self->n_trials, BALLAST_NONE);

  guint n_members = 0;
  const guint32 *members = ballast_aligned_view_get_members (self, row, trial, &n_members);

  return n_members > 0 ? members[0] : BALLAST_NONE;
}

/**
 * ballast_aligned_view_get_source:
 * @self: an aligned view
 * @row: a row
 * @source_row: (out): the same row in the result
 *
 * Returns: (transfer none): the view of the first trial that has the row
 */
BallastView *
ballast_aligned_view_get_source (BallastAlignedView *self, guint row, guint *source_row)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_ROW (self, row) && source_row != NULL, NULL);

  guint trial = 0;

  while ((*source_row = ballast_aligned_view_get_row_in (self, row, trial)) == BALLAST_NONE)
    trial++;
  return self->views->pdata[trial];
}

static guint
get_home (BallastAlignedView *self, guint trial, guint row_in_trial)
{
  GArray *homes = self->homes->pdata[trial];

  return row_in_trial < homes->len ? ballast_index_at (homes, row_in_trial) - 1 : BALLAST_NONE;
}

guint
ballast_aligned_view_find_row (BallastAlignedView *self, guint trial, guint row_in_trial)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self) && trial < self->n_trials, BALLAST_NONE);

  BallastView *view = self->views->pdata[trial];

  if (row_in_trial >= view->rows->len)
    return BALLAST_NONE;

  g_autoptr (GArray) above = ballast_index_array_new ();

  for (guint row = row_in_trial; get_home (self, trial, row) == BALLAST_NONE;)
    {
      row = ballast_view_get_parent (view, row);
      ballast_index_array_add (above, row);
    }

  /* A loop or an entry point that gave way to what it holds has no row. */
  while (above->len > 0)
    {
      guint home = get_home (self, trial, ballast_index_array_pop (above));

      if (home != BALLAST_NONE)
        ballast_aligned_view_get_children (self, home, NULL);
    }
  return get_home (self, trial, row_in_trial);
}

guint
ballast_aligned_view_find_symbol (BallastAlignedView *self, BallastPairing *pairing, guint trial, guint symbol)
{
  g_return_val_if_fail (BALLAST_IS_ALIGNED_VIEW (self) && trial < self->n_trials, BALLAST_NONE);

  return ballast_aligned_view_find_row (
      self, trial,
      ballast_view_find_symbol (self->views->pdata[trial], symbol, ballast_pairing_get_measure (pairing, trial)));
}
