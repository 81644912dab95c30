/* Finds a row again in a view of the same profile under other filters, groups or derived metrics. */

#include "model/ballast-signatures.h"
#include "views/ballast-view-private.h"

static guint
find_scope_of_origin (BallastView *self, guint origin)
{
  if (!self->trial->is_filtered)
    return origin;

  if (self->scope_of_origin == NULL)
    {
      self->scope_of_origin = g_array_new (FALSE, TRUE, sizeof (guint32));
      for (guint scope = 0; scope < self->scopes->length; scope++)
        {
          guint known = ballast_view_scope (self, scope)->origin;

          if (known == BALLAST_NONE)
            continue;
          g_array_set_size (self->scope_of_origin, MAX (self->scope_of_origin->len, known + 1));
          g_array_index (self->scope_of_origin, guint32, known) = scope + 1;
        }
    }
  return origin < self->scope_of_origin->len ? ballast_index_at (self->scope_of_origin, origin) - 1 : BALLAST_NONE;
}

static gboolean
is_same_step (BallastView *self, guint row, BallastView *other, guint other_row)
{
  const BallastScope *scope = ballast_view_scope (self, ballast_view_row (self, row)->scope);
  const BallastScope *other_scope = ballast_view_scope (other, ballast_view_row (other, other_row)->scope);

  if (self->kind == BALLAST_VIEW_TOP_DOWN)
    return scope->origin == other_scope->origin;
  return scope->symbol == other_scope->symbol &&
         ballast_view_row (self, row)->crosses_link == ballast_view_row (other, other_row)->crosses_link;
}

static guint
find_step (BallastView *self, guint parent, BallastView *other, guint other_row)
{
  guint first = 0;
  guint n_children = ballast_view_get_children (self, parent, &first);

  for (guint child = first; child < first + n_children; child++)
    if (is_same_step (self, child, other, other_row))
      return child;
  return BALLAST_NONE;
}

/* Whether the row can be found without those above it. */
static gboolean
is_anchor (BallastView *view, guint row)
{
  const BallastRow *at = ballast_view_row (view, row);

  if (view->kind == BALLAST_VIEW_TOP_DOWN)
    return !ballast_view_is_in_tail (view, at->scope);
  return at->parent == BALLAST_ROOT_ROW || ballast_view_row (view, at->parent)->group != BALLAST_GROUPING_NONE;
}

static guint
find_group (BallastView *self, BallastGrouping group, const BallastSymbol *symbol)
{
  guint row = self->grouping >= group ? ballast_view_find_group (self, BALLAST_ROOT_ROW, symbol) : BALLAST_NONE;

  return row != BALLAST_NONE && self->grouping > group ? ballast_view_find_group (self, row, symbol) : row;
}

static guint
find_anchor (BallastView *self, BallastView *other, guint row)
{
  const BallastRow *at = ballast_view_row (other, row);
  const BallastScope *scope = ballast_view_scope (other, at->scope);

  if (at->group != BALLAST_GROUPING_NONE)
    return find_group (self, at->group, ballast_trial_peek_symbol (other->trial, scope->symbol));
  if (self->kind != BALLAST_VIEW_TOP_DOWN || scope->origin == BALLAST_NONE)
    return ballast_view_find_symbol (self, scope->symbol, &(BallastMeasure){ 0 });

  guint same = find_scope_of_origin (self, scope->origin);

  return same != BALLAST_NONE ? ballast_view_find_scope (self, same) : BALLAST_NONE;
}

/**
 * ballast_view_find_same_row:
 * @self: a view
 * @other: a view of the same kind and profile
 * @row: a row of @other
 *
 * Returns: the row of @self that stands for the same thing, or %BALLAST_NONE
 */
guint
ballast_view_find_same_row (BallastView *self, BallastView *other, guint row)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self) && BALLAST_IS_ROW (other, row) && self->kind == other->kind,
                        BALLAST_NONE);
  g_return_val_if_fail (self->trial->text == other->trial->text, BALLAST_NONE);

  if (row == BALLAST_ROOT_ROW)
    return row;

  g_autoptr (GArray) steps = ballast_index_array_new ();
  guint wanted = row;
  guint known = self->last_match.serial == other->serial ? self->last_match.row : BALLAST_NONE;

  for (; !is_anchor (other, row) && (row != known || row == wanted); row = ballast_view_row (other, row)->parent)
    ballast_index_array_add (steps, row);

  guint same = is_anchor (other, row) ? find_anchor (self, other, row) : self->last_match.nearest;
  guint nearest = same;

  /* A step on the way may be hidden. */
  while (nearest != BALLAST_NONE && steps->len > 0)
    {
      same = find_step (self, nearest, other, ballast_index_array_pop (steps));
      nearest = same != BALLAST_NONE ? same : nearest;
    }

  self->last_match.serial = other->serial;
  self->last_match.row = wanted;
  self->last_match.nearest = nearest;
  return same;
}

guint
ballast_view_find_context (BallastView *self, guint context)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), BALLAST_NONE);

  guint symbol = ballast_trial_get_context_symbol (self->trial, context);
  guint scope = self->kind == BALLAST_VIEW_TOP_DOWN ? find_scope_of_origin (self, context) : BALLAST_NONE;
  guint row = scope != BALLAST_NONE ? ballast_view_find_scope (self, scope) : BALLAST_NONE;

  return row != BALLAST_NONE ? row : ballast_view_find_symbol (self, symbol, &(BallastMeasure){ 0 });
}
