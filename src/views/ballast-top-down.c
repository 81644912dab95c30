/* Top-down: a row for each scope of the tree and, behind a link, for the callees that are known over all callers. */

#include "views/ballast-view-private.h"

#include <math.h>

static guint
get_row_link (BallastView *self, guint row)
{
  return ballast_scopes_get_link (self->scopes, ballast_view_row (self, row)->scope);
}

static gboolean
ends_in_cycle (BallastView *self, guint row)
{
  guint tail = get_row_link (self, row);

  /* Only a row that lies behind a link can have one above it. */
  while (tail != BALLAST_NONE && ballast_view_is_in_tail (self, ballast_view_row (self, row)->scope))
    {
      row = ballast_view_row (self, row)->parent;
      if (get_row_link (self, row) == tail)
        return TRUE;
    }
  return FALSE;
}

static guint
get_open_link (BallastView *self, guint row)
{
  return ends_in_cycle (self, row) ? BALLAST_NONE : get_row_link (self, row);
}

static void
add_children (BallastView *self, guint row)
{
  guint tail = get_open_link (self, row);

  ballast_view_add_scope_children (self, row, ballast_view_row (self, row)->scope, BALLAST_BASIS_EXACT);
  if (tail != BALLAST_NONE)
    ballast_view_add_scope_children (self, row, tail, BALLAST_BASIS_ALL_CALLERS);
}

static gboolean
has_children (BallastView *self, guint row)
{
  guint tail = get_open_link (self, row);

  return ballast_scopes_has_children (self->scopes, ballast_view_row (self, row)->scope) ||
         (tail != BALLAST_NONE && ballast_scopes_has_children (self->scopes, tail));
}

/* For each tail that the tree leads to, the linking scope on a shortest way there. */
static GHashTable *
find_ways_to_tails (BallastView *self)
{
  GArray *links = self->scopes->links;
  GHashTable *way_to = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) queue = ballast_index_array_new ();

  ballast_index_array_add (queue, self->scopes->roots[BALLAST_ACCOUNT_TREE]);
  for (guint i = 0; i < queue->len; i++)
    {
      guint top = ballast_index_at (queue, i);

      for (guint j = ballast_lower_bound (links->data, links->len, sizeof (BallastLink), top); j < links->len; j++)
        {
          const BallastLink *link = &g_array_index (links, BallastLink, j);

          if (!ballast_scopes_contains (self->scopes, top, link->scope))
            break;
          if (!g_hash_table_contains (way_to, GUINT_TO_POINTER (link->tail)))
            {
              ballast_index_table_insert (way_to, GUINT_TO_POINTER (link->tail), link->scope);
              ballast_index_array_add (queue, link->tail);
            }
        }
    }
  return way_to;
}

static guint
find_child (BallastView *self, guint row, guint scope)
{
  guint first = 0;
  guint n_children = ballast_view_get_children (self, row, &first);

  for (guint child = first; child < first + n_children; child++)
    if (ballast_view_row (self, child)->scope == scope)
      return child;
  return BALLAST_NONE;
}

static guint
find_scope (BallastView *self, guint scope)
{
  g_autoptr (GHashTable) way_to = find_ways_to_tails (self);
  g_autoptr (GArray) steps = ballast_index_array_new ();
  guint row = BALLAST_ROOT_ROW;

  while (scope != self->scopes->roots[BALLAST_ACCOUNT_TREE])
    {
      if (ballast_view_scope (self, scope)->parent == BALLAST_NONE)
        return BALLAST_NONE;
      ballast_index_array_add (steps, scope);
      scope = ballast_view_scope (self, scope)->parent;
      if (g_hash_table_contains (way_to, GUINT_TO_POINTER (scope)))
        scope = ballast_index_table_lookup (way_to, GUINT_TO_POINTER (scope));
    }

  while (steps->len > 0 && row != BALLAST_NONE)
    row = find_child (self, row, ballast_index_array_pop (steps));
  return row;
}

static guint
find_symbol (BallastView *self, guint symbol, const BallastMeasure *measure)
{
  guint n_frames = 0;
  const guint32 *frames = ballast_view_get_frames (self, symbol, &n_frames);
  guint best = BALLAST_NONE;
  double best_cost = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      guint slot = ballast_view_scope (self, frames[i])->slot;
      double cost = ballast_parts_get_value (&(BallastParts){ self->trial, &(BallastPart){ slot }, 1 },
                                             BALLAST_QUANTITY_INCLUSIVE, measure);

      if (slot != BALLAST_NONE && (best == BALLAST_NONE || cost > best_cost || (isnan (best_cost) && !isnan (cost))))
        {
          best = frames[i];
          best_cost = cost;
        }
    }
  return best != BALLAST_NONE ? find_scope (self, best) : BALLAST_NONE;
}

const BallastViewShape ballast_top_down_shape = { add_children, has_children, ends_in_cycle, find_symbol };
