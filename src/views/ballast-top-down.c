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

static void
follow_links_in (BallastView *self, guint top)
{
  GArray *links = self->scopes->links;

  for (guint i = ballast_lower_bound (links->data, links->len, sizeof (BallastLink), top);
       i < links->len && ballast_scopes_contains (self->scopes, top, g_array_index (links, BallastLink, i).scope); i++)
    {
      const BallastLink *link = &g_array_index (links, BallastLink, i);

      if (!g_hash_table_contains (self->way_to_tail, GUINT_TO_POINTER (link->tail)))
        {
          ballast_index_table_insert (self->way_to_tail, GUINT_TO_POINTER (link->tail), link->scope);
          g_array_append_vals (self->ways_to_tails, link, 1);
        }
    }
}

GArray *
ballast_view_get_ways_to_tails (BallastView *self)
{
  if (self->ways_to_tails == NULL)
    {
      self->ways_to_tails = g_array_new (FALSE, FALSE, sizeof (BallastLink));
      self->way_to_tail = g_hash_table_new (NULL, NULL);
      follow_links_in (self, self->scopes->roots[BALLAST_ACCOUNT_TREE]);
      for (guint i = 0; i < self->ways_to_tails->len; i++)
        follow_links_in (self, g_array_index (self->ways_to_tails, BallastLink, i).tail);
    }
  return self->ways_to_tails;
}

guint
ballast_view_get_way_to_tail (BallastView *self, guint tail)
{
  return ballast_view_get_ways_to_tails (self)->len > 0
             ? ballast_index_table_lookup (self->way_to_tail, GUINT_TO_POINTER (tail))
             : BALLAST_NONE;
}

/* The scope whose row the scope stands below, on the shortest way to it. */
static guint
get_scope_above (BallastView *self, guint scope)
{
  guint parent = ballast_view_scope (self, scope)->parent;
  guint link = parent != BALLAST_NONE ? ballast_view_get_way_to_tail (self, parent) : BALLAST_NONE;

  return link != BALLAST_NONE ? link : parent;
}

static void
note_children (BallastView *self, guint row)
{
  guint first = 0;
  guint n_children = ballast_view_get_children (self, row, &first);

  for (guint child = first; child < first + n_children; child++)
    if (get_scope_above (self, ballast_view_row (self, child)->scope) == ballast_view_row (self, row)->scope)
      self->row_of_scope[ballast_view_row (self, child)->scope] = child;
}

guint
ballast_view_find_scope (BallastView *self, guint scope)
{
  g_autoptr (GArray) steps = ballast_index_array_new ();

  if (self->row_of_scope == NULL)
    self->row_of_scope = g_new0 (guint32, self->scopes->length);

  while (scope != self->scopes->roots[BALLAST_ACCOUNT_TREE] && self->row_of_scope[scope] == 0)
    {
      ballast_index_array_add (steps, scope);
      if ((scope = get_scope_above (self, scope)) == BALLAST_NONE)
        return BALLAST_NONE;
    }

  while (steps->len > 0)
    {
      note_children (self, self->row_of_scope[scope]);
      scope = ballast_index_array_pop (steps);
      if (self->row_of_scope[scope] == 0)
        return BALLAST_NONE;
    }
  return self->row_of_scope[scope];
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
  return best != BALLAST_NONE ? ballast_view_find_scope (self, best) : BALLAST_NONE;
}

const BallastViewShape ballast_top_down_shape = { add_children, has_children, ends_in_cycle, find_symbol };
