/* What a row is: its names and its place in the source. */

#include "views/ballast-view-private.h"

static gboolean
is_group (BallastView *self, guint row)
{
  return ballast_view_row (self, row)->group != BALLAST_GROUPING_NONE;
}

/* For a file or a module, that of one of its procedures. */
static const BallastSymbol *
peek_symbol (BallastView *self, guint row)
{
  return ballast_trial_peek_symbol (self->trial,
                                    ballast_view_scope (self, ballast_view_row (self, row)->scope)->symbol);
}

/**
 * ballast_view_get_symbol:
 * @self: a view
 * @row: a row
 *
 * Returns: its symbol, or %BALLAST_NONE for a file or a module
 */
guint
ballast_view_get_symbol (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), BALLAST_NONE);

  return is_group (self, row) ? BALLAST_NONE : ballast_view_scope (self, ballast_view_row (self, row)->scope)->symbol;
}

/**
 * ballast_view_get_procedure:
 * @self: a view
 * @row: a row
 *
 * Returns: the symbol of the procedure that the row is or stands in, or %BALLAST_NONE
 */
guint
ballast_view_get_procedure (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), BALLAST_NONE);

  const BallastScope *scope = ballast_view_scope (self, ballast_view_row (self, row)->scope);

  while (!ballast_kind_is_frame (scope->kind) && scope->parent != BALLAST_NONE)
    scope = ballast_view_scope (self, scope->parent);
  return is_group (self, row) ? BALLAST_NONE : scope->symbol;
}

const char *
ballast_view_get_name (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), "");

  return is_group (self, row) ? ballast_view_get_group_name (self, row, FALSE) : peek_symbol (self, row)->name;
}

const char *
ballast_view_get_full_name (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), "");

  return is_group (self, row) ? ballast_view_get_group_name (self, row, TRUE) : peek_symbol (self, row)->full_name;
}

/**
 * ballast_view_get_file:
 * @self: a view
 * @row: a row
 *
 * Returns: (nullable): its source file, as the profile names it
 */
const char *
ballast_view_get_file (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), NULL);

  return ballast_view_row (self, row)->group != BALLAST_GROUPING_MODULE ? peek_symbol (self, row)->file : NULL;
}

/**
 * ballast_view_get_line:
 * @self: a view
 * @row: a row
 *
 * Returns: its first line, or 0 if that is unknown
 */
guint
ballast_view_get_line (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), 0);

  return is_group (self, row) ? 0 : peek_symbol (self, row)->line;
}

/**
 * ballast_view_get_module:
 * @self: a view
 * @row: a row
 *
 * Returns: (nullable): its program or shared library, as the profile names it
 */
const char *
ballast_view_get_module (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), NULL);

  /* A header's code may be in many modules. */
  return is_group (self, row) && self->grouping == BALLAST_GROUPING_FILE ? NULL : peek_symbol (self, row)->module;
}

/* The frame that the member's caller called. */
static guint
find_callee (BallastView *self, const BallastMember *member)
{
  guint callee = member->scope;

  for (guint scope = member->scope; scope > member->frame; scope = ballast_view_scope (self, scope)->parent)
    if (ballast_kind_is_frame (ballast_view_scope (self, scope)->kind))
      callee = scope;
  return callee;
}

/* A caller may make the call from several lines. The costliest stands for them. */
static guint
find_costliest_callee (BallastView *self, const BallastRow *row)
{
  BallastMeasure sum = { ballast_trial_get_default_metric (self->trial) };
  guint best = row->first_member;
  double best_cost = 0;

  for (guint i = row->first_member; i < row->first_member + row->n_members; i++)
    {
      BallastParts part = { self->trial, &g_array_index (self->parts, BallastPart, i), 1 };
      double cost = ballast_parts_get_value (&part, BALLAST_QUANTITY_INCLUSIVE, &sum);

      if (cost > best_cost)
        {
          best = i;
          best_cost = cost;
        }
    }
  return find_callee (self, &g_array_index (self->members, BallastMember, best));
}

/**
 * ballast_view_get_call_site:
 * @self: a view
 * @row: a row
 * @line: (out) (optional): the line of the call
 *
 * Returns: (nullable): the file of the call that the row stands for
 */
const char *
ballast_view_get_call_site (BallastView *self, guint row, guint *line)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), NULL);

  const BallastRow *at = ballast_view_row (self, row);
  const BallastScope *callee = NULL;

  if (self->kind == BALLAST_VIEW_TOP_DOWN)
    callee = ballast_view_scope (self, at->scope);
  else if (self->kind == BALLAST_VIEW_CALLERS && at->depth > 0)
    callee = ballast_view_scope (self, find_costliest_callee (self, at));

  guint above =
      callee != NULL && callee->call_line > 0 ? ballast_view_scope (self, callee->parent)->symbol : BALLAST_NONE;
  const char *file = above != BALLAST_NONE ? ballast_trial_peek_symbol (self->trial, above)->file : NULL;

  if (line != NULL)
    *line = file != NULL ? callee->call_line : 0;
  return file;
}

BallastKind
ballast_view_get_row_kind (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), BALLAST_KIND_PROCEDURE);

  if (is_group (self, row))
    return ballast_view_row (self, row)->group == BALLAST_GROUPING_FILE ? BALLAST_KIND_FILE : BALLAST_KIND_MODULE;
  return ballast_view_scope (self, ballast_view_row (self, row)->scope)->kind;
}

BallastBasis
ballast_view_get_basis (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), BALLAST_BASIS_EXACT);

  return ballast_view_row (self, row)->basis;
}
