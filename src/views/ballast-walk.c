#include "views/ballast-walk-private.h"

#include "views/ballast-view-private.h"

/* Callers repeats each context once for every frame in it, so it grows far beyond the tree. */
#define DEFAULT_CALLERS_DEPTH 3

/* What lies behind links can grow exponentially with the depth. */
#define MAX_ROWS_BEHIND_LINKS 200000

/* At any depth, Callers of a chain would take the square of its length. Three levels have 3 calls for each scope. */
#define MAX_CALLS_PER_SCOPE 32
#define MAX_CALLS_IN_ANY_TREE 4000000

struct _BallastWalk
{
  GObject parent_instance;

  BallastView *view;
  BallastMeasure measure;
  BallastSortKey key;
  gboolean descending;
  BallastWalkLimits limits;
  guint max_children;
  double min_share;

  GArray *stack;    /* the rows still to come, the next one last */
  GArray *top_rows; /* nullable: in place of the view's own */
  guint current;
  guint n_skipped;
};

G_DEFINE_FINAL_TYPE (BallastWalk, ballast_walk, G_TYPE_OBJECT)

static void
ballast_walk_finalize (GObject *object)
{
  BallastWalk *self = BALLAST_WALK (object);

  g_clear_object (&self->view);
  g_array_unref (self->stack);
  g_clear_pointer (&self->top_rows, g_array_unref);

  G_OBJECT_CLASS (ballast_walk_parent_class)->finalize (object);
}

static void
ballast_walk_class_init (BallastWalkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_walk_finalize;
}

static void
ballast_walk_init (BallastWalk *self)
{
  self->descending = TRUE;
  self->max_children = G_MAXUINT;
  self->stack = ballast_index_array_new ();
}

/**
 * ballast_walk_new:
 * @view: a view
 * @measure: what "costliest" means
 *
 * Without a depth, the walk takes every row of Top-down, three levels of Callers and the procedures of Flat (every
 * row, if it is grouped), and
 * nothing below a row that is known only over all callers.
 *
 * Returns: (transfer full): a walk that stands before the first row
 */
BallastWalk *
ballast_walk_new (BallastView *view, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (view) && measure != NULL, NULL);

  BallastWalk *self = g_object_new (BALLAST_TYPE_WALK, NULL);

  self->view = g_object_ref (view);
  self->measure = *measure;
  return self;
}

/**
 * ballast_walk_set_top_rows:
 * @self: a walk
 * @rows: (array length=n_rows): the rows to start from, as in a view that is zoomed or flattened
 * @n_rows: their number
 */
void
ballast_walk_set_top_rows (BallastWalk *self, const guint *rows, guint n_rows)
{
  g_return_if_fail (BALLAST_IS_WALK (self) && self->top_rows == NULL);

  self->top_rows = g_array_append_vals (ballast_index_array_new (), rows, n_rows);
}

void
ballast_walk_set_order (BallastWalk *self, BallastSortKey key, gboolean descending)
{
  g_return_if_fail (BALLAST_IS_WALK (self));

  self->key = key;
  self->descending = descending;
}

/**
 * ballast_walk_set_max_depth:
 * @self: a walk
 * @n_levels: how many levels to take, of any basis; 0 for the default
 */
void
ballast_walk_set_max_depth (BallastWalk *self, guint n_levels)
{
  g_return_if_fail (BALLAST_IS_WALK (self));

  self->limits.max_depth = n_levels;
}

/**
 * ballast_walk_set_max_children:
 * @self: a walk
 * @n_children: how many children of each row to take; 0 for all
 */
void
ballast_walk_set_max_children (BallastWalk *self, guint n_children)
{
  g_return_if_fail (BALLAST_IS_WALK (self));

  self->max_children = n_children > 0 ? n_children : G_MAXUINT;
}

/**
 * ballast_walk_set_min_share:
 * @self: a walk
 * @share: rows with less of the total than this are skipped
 */
void
ballast_walk_set_min_share (BallastWalk *self, double share)
{
  g_return_if_fail (BALLAST_IS_WALK (self));

  self->min_share = share;
}

void
ballast_walk_set_hot_path (BallastWalk *self, gboolean hot_path)
{
  g_return_if_fail (BALLAST_IS_WALK (self));

  self->limits.hot_path = hot_path;
}

gboolean
ballast_walk_limits_go_below (BallastWalkLimits *self, BallastView *view, guint depth, BallastBasis basis)
{
  if (self->max_depth > 0)
    {
      gboolean is_too_much =
          (basis == BALLAST_BASIS_ALL_CALLERS && ++self->n_behind_links > MAX_ROWS_BEHIND_LINKS) ||
          (depth + 1 < self->max_depth &&
           view->members->len > MAX_CALLS_IN_ANY_TREE + (guint64) MAX_CALLS_PER_SCOPE * view->scopes->length);

      self->were_reached |= is_too_much;
      return !is_too_much && depth + 1 < self->max_depth;
    }
  if (view->kind == BALLAST_VIEW_FLAT)
    return view->grouping != BALLAST_GROUPING_NONE;
  if (basis == BALLAST_BASIS_ALL_CALLERS)
    return FALSE;
  return view->kind == BALLAST_VIEW_TOP_DOWN || self->hot_path || depth + 1 < DEFAULT_CALLERS_DEPTH;
}

gboolean
ballast_walk_limits_were_reached (const BallastWalkLimits *self)
{
  return self->were_reached;
}

static gboolean
goes_below (BallastWalk *self, guint row)
{
  const BallastRow *at = ballast_view_row (self->view, row);

  return row == BALLAST_ROOT_ROW || ballast_walk_limits_go_below (&self->limits, self->view, at->depth, at->basis);
}

/* A minimum or a deviation does not say whether a row matters. */
static gboolean
is_negligible (BallastWalk *self, guint row)
{
  BallastMeasure measure = self->measure;

  if (measure.statistic == BALLAST_STATISTIC_MIN || measure.statistic == BALLAST_STATISTIC_STDDEV)
    measure.statistic = BALLAST_STATISTIC_MEAN;
  return self->min_share > 0 &&
         ballast_view_get_share (self->view, row, BALLAST_QUANTITY_INCLUSIVE, &measure) < self->min_share;
}

static void
push_children (BallastWalk *self, guint row)
{
  if (self->limits.hot_path)
    {
      guint child = ballast_view_get_hot_child (self->view, row, &self->measure);

      if (child != BALLAST_NONE)
        ballast_index_array_add (self->stack, child);
      return;
    }

  g_autoptr (GArray) children = row == BALLAST_ROOT_ROW ? g_steal_pointer (&self->top_rows) : NULL;

  if (children != NULL)
    ballast_view_sort_rows (self->view, children, &self->measure, self->key, self->descending);
  else
    children = ballast_view_sort_children (self->view, row, &self->measure, self->key, self->descending);

  for (guint i = children->len; i-- > 0;)
    if (i < self->max_children && !is_negligible (self, ballast_index_at (children, i)))
      ballast_index_array_add (self->stack, ballast_index_at (children, i));
    else
      self->n_skipped++;
}

/**
 * ballast_walk_next:
 * @self: a walk
 *
 * Returns: the next row, or %BALLAST_NONE after the last
 */
guint
ballast_walk_next (BallastWalk *self)
{
  g_return_val_if_fail (BALLAST_IS_WALK (self), BALLAST_NONE);

  if (self->current != BALLAST_NONE && goes_below (self, self->current) &&
      ballast_view_has_children (self->view, self->current))
    push_children (self, self->current);

  self->current = self->stack->len > 0 ? ballast_index_array_pop (self->stack) : BALLAST_NONE;
  return self->current;
}

/**
 * ballast_walk_get_n_skipped:
 * @self: a walk
 *
 * Returns: how many rows were passed over so far for being too many or too small, without counting what is below them
 */
guint
ballast_walk_get_n_skipped (BallastWalk *self)
{
  g_return_val_if_fail (BALLAST_IS_WALK (self), 0);

  return self->n_skipped;
}

/**
 * ballast_walk_was_limited:
 * @self: a walk
 *
 * Returns: whether rows repeated one another so often that the walk stopped going below them
 */
gboolean
ballast_walk_was_limited (BallastWalk *self)
{
  g_return_val_if_fail (BALLAST_IS_WALK (self), FALSE);

  return ballast_walk_limits_were_reached (&self->limits);
}
