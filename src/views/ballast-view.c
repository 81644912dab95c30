#include "views/ballast-view-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (BallastView, ballast_view, G_TYPE_OBJECT)

static void
ballast_view_finalize (GObject *object)
{
  BallastView *self = BALLAST_VIEW (object);

  g_clear_object (&self->trial);
  g_array_unref (self->rows);
  g_array_unref (self->members);
  g_array_unref (self->parts);
  ballast_figures_free (self->figures);
  g_hash_table_unref (self->row_of_procedure);
  g_clear_pointer (&self->procedures, g_array_unref);
  g_clear_pointer (&self->scope_of_origin, g_array_unref);
  g_clear_pointer (&self->ways_to_tails, g_array_unref);
  g_clear_pointer (&self->way_to_tail, g_hash_table_unref);
  g_free (self->name_ranks);
  g_free (self->first_frame);
  g_free (self->frames);
  g_free (self->row_of_scope);
  g_clear_pointer (&self->links_by_tail, g_array_unref);

  G_OBJECT_CLASS (ballast_view_parent_class)->finalize (object);
}

static void
ballast_view_class_init (BallastViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_view_finalize;

  /**
   * BallastView::figures-arrived:
   *
   * Some of what was put off in haste is now known. A series can be had at once only during this signal.
   */
  g_signal_new ("figures-arrived", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_view_init (BallastView *self)
{
  static int n_views;
  BallastRow root = { .parent = BALLAST_NONE, .depth = BALLAST_NONE, .first_child = BALLAST_NONE };

  self->serial = (guint) g_atomic_int_add (&n_views, 1) + 1;
  self->rows = g_array_new (FALSE, FALSE, sizeof (BallastRow));
  g_array_append_val (self->rows, root);
  self->members = g_array_new (FALSE, FALSE, sizeof (BallastMember));
  self->parts = g_array_new (FALSE, FALSE, sizeof (BallastPart));
  self->row_of_procedure = g_hash_table_new (NULL, NULL);
  self->figures = ballast_figures_new (G_OBJECT (self));
}

/**
 * ballast_view_kind_get_title:
 * @kind: a kind of view
 *
 * Returns: its translated name
 */
const char *
ballast_view_kind_get_title (BallastViewKind kind)
{
  switch (kind)
    {
    case BALLAST_VIEW_TOP_DOWN:
      return _ ("Top-down");
    case BALLAST_VIEW_CALLERS:
      return _ ("Callers");
    case BALLAST_VIEW_FLAT:
      return _ ("Flat");
    default:
      g_return_val_if_reached (NULL);
    }
}

static gboolean
is_available (BallastTrial *trial, BallastViewKind kind)
{
  /* A filter that hides everything leaves the views that there were. */
  trial = ballast_trial_get_original (trial);

  return kind == BALLAST_VIEW_FLAT || ballast_scopes_has_account (&trial->scopes, BALLAST_ACCOUNT_TREE) ||
         (kind == BALLAST_VIEW_CALLERS && trial->path_depth > 0);
}

static const char *
explain_lack_of_paths (BallastTrial *trial)
{
  if (trial->symbols->len == 0)
    return _ ("This profile holds no procedures, so there is nothing to show.");
  if (!trial->has_calls)
    return _ ("This profile does not say who called whom, so it has only the Flat view.");
  return _ ("This profile does not say who called whom, so it has only the Flat view. TAU records "
            "call paths when a program runs with TAU_CALLPATH=1 and TAU_CALLPATH_DEPTH=100.");
}

/**
 * ballast_view_choose_kind:
 * @trial: a trial
 *
 * Returns: the view to open on: Top-down, or Flat if the trial has no call paths
 */
BallastViewKind
ballast_view_choose_kind (BallastTrial *trial)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), BALLAST_VIEW_FLAT);

  return is_available (trial, BALLAST_VIEW_TOP_DOWN) ? BALLAST_VIEW_TOP_DOWN : BALLAST_VIEW_FLAT;
}

/**
 * ballast_view_new:
 * @trial: a trial
 * @kind: which of the three views
 * @error: return location for an error
 *
 * Returns: (transfer full): the view, or %NULL if the trial lacks the call paths for it
 */
BallastView *
ballast_view_new (BallastTrial *trial, BallastViewKind kind, GError **error)
{
  static const BallastViewShape *const shapes[] = {
    [BALLAST_VIEW_TOP_DOWN] = &ballast_top_down_shape,
    [BALLAST_VIEW_CALLERS] = &ballast_callers_shape,
    [BALLAST_VIEW_FLAT] = &ballast_flat_shape,
  };

  g_return_val_if_fail (BALLAST_IS_TRIAL (trial) && kind < G_N_ELEMENTS (shapes), NULL);

  if (!is_available (trial, kind))
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, explain_lack_of_paths (trial));
      return NULL;
    }

  BallastView *self = g_object_new (BALLAST_TYPE_VIEW, NULL);

  self->trial = g_object_ref (trial);
  self->scopes = &trial->scopes;
  self->kind = kind;
  self->shape = shapes[kind];
  ballast_view_row (self, BALLAST_ROOT_ROW)->scope = trial->scopes.roots[BALLAST_ACCOUNT_TREE];
  return self;
}

/**
 * ballast_view_new_flat:
 * @trial: a trial
 * @grouping: what stands above the procedures
 *
 * Returns: (transfer full): the Flat view
 */
BallastView *
ballast_view_new_flat (BallastTrial *trial, BallastGrouping grouping)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial) && grouping <= BALLAST_GROUPING_MODULE, NULL);

  BallastView *self = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);

  self->grouping = grouping;
  return self;
}

BallastGrouping
ballast_view_get_grouping (BallastView *self)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), BALLAST_GROUPING_NONE);

  return self->grouping;
}

/**
 * ballast_view_get_trial:
 * @self: a view
 *
 * Returns: (transfer none): the trial that it shows
 */
BallastTrial *
ballast_view_get_trial (BallastView *self)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), NULL);

  return self->trial;
}

BallastViewKind
ballast_view_get_kind (BallastView *self)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), BALLAST_VIEW_FLAT);

  return self->kind;
}

BallastQuantity
ballast_view_get_main_quantity (BallastView *self)
{
  return ballast_view_get_kind (self) == BALLAST_VIEW_FLAT ? BALLAST_QUANTITY_EXCLUSIVE : BALLAST_QUANTITY_INCLUSIVE;
}

guint
ballast_view_add_row (BallastView *self, guint parent, guint scope, BallastBasis basis)
{
  const BallastRow *above = ballast_view_row (self, parent);

  if (ballast_view_scope (self, scope)->is_undivided)
    basis = BALLAST_BASIS_ALL_CALLERS;
  if (above->group == BALLAST_GROUPING_NONE)
    basis = MAX (basis, above->basis);

  BallastRow row = {
    .parent = parent,
    .depth = above->depth + 1,
    .scope = scope,
    .first_child = BALLAST_NONE,
    .basis = ballast_view_scope_flags (self, scope) & BALLAST_SYMBOL_OVERLAY ? BALLAST_BASIS_OVERLAY : basis,
  };

  g_array_append_val (self->rows, row);
  return self->rows->len - 1;
}

void
ballast_view_add_scope_children (BallastView *self, guint row, guint scope, BallastBasis basis)
{
  guint end = ballast_view_scope (self, scope)->end;

  for (guint child = scope + 1; child < end; child = ballast_view_scope (self, child)->end)
    ballast_view_add_row (self, row, child, basis);
}

void
ballast_view_set_members (BallastView *self, guint row, const BallastMember *members, guint n_members)
{
  BallastRow *at = ballast_view_row (self, row);
  guint outermost_end = 0;

  at->first_member = self->members->len;
  at->n_members = n_members;
  g_array_append_vals (self->members, members, n_members);
  g_array_set_size (self->parts, self->members->len);

  for (guint i = 0; i < n_members; i++)
    {
      const BallastScope *scope = ballast_view_scope (self, members[i].scope);
      gboolean is_nested = members[i].scope < outermost_end;

      g_array_index (self->parts, BallastPart, at->first_member + i) = (BallastPart){ scope->slot, is_nested };
      if (!is_nested)
        outermost_end = scope->end;
    }
}

/**
 * ballast_view_has_children:
 * @self: a view
 * @row: a row
 *
 * Returns: whether the row can be expanded; cheaper than making its children
 */
gboolean
ballast_view_has_children (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), FALSE);

  if (row == BALLAST_ROOT_ROW || ballast_view_row (self, row)->first_child != BALLAST_NONE)
    return ballast_view_get_children (self, row, NULL) > 0;
  return self->shape->has_children (self, row);
}

/**
 * ballast_view_get_children:
 * @self: a view
 * @row: a row, or %BALLAST_ROOT_ROW for the top level
 * @first: (out) (optional): the first child; the others follow it
 *
 * Returns: the number of children
 */
guint
ballast_view_get_children (BallastView *self, guint row, guint *first)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), 0);

  if (ballast_view_row (self, row)->first_child == BALLAST_NONE)
    {
      guint first_child = self->rows->len;

      self->shape->add_children (self, row);
      ballast_view_row (self, row)->first_child = first_child;
      ballast_view_row (self, row)->n_children = self->rows->len - first_child;
    }

  if (first != NULL)
    *first = ballast_view_row (self, row)->first_child;
  return ballast_view_row (self, row)->n_children;
}

/**
 * ballast_view_get_parent:
 * @self: a view
 * @row: a row
 *
 * Returns: its parent, which is %BALLAST_ROOT_ROW at the top level; %BALLAST_NONE for that
 */
guint
ballast_view_get_parent (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), BALLAST_NONE);

  return ballast_view_row (self, row)->parent;
}

/**
 * ballast_view_get_depth:
 * @self: a view
 * @row: a row
 *
 * Returns: 0 for a top-level row
 */
guint
ballast_view_get_depth (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), 0);

  return ballast_view_row (self, row)->depth;
}

/**
 * ballast_view_find_symbol:
 * @self: a view
 * @symbol: a symbol of the trial
 * @measure: what "costliest" means
 *
 * Returns: the symbol's costliest row, or %BALLAST_NONE
 */
guint
ballast_view_find_symbol (BallastView *self, guint symbol, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self) && measure != NULL && measure->metric < self->trial->metrics->len,
                        BALLAST_NONE);

  return symbol < self->trial->symbols->len ? self->shape->find_symbol (self, symbol, measure) : BALLAST_NONE;
}
