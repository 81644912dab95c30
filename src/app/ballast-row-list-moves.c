/* What changes which rows are in sight: zooming, flattening, expanding and revealing. */

#include "app/ballast-row-list-private.h"

enum
{
  /* Callers repeats each context once for every frame in it, so it grows far beyond the tree. */
  CALLERS_LEVELS = 3,
};

/* Returns the topmost row that was collapsed, or BALLAST_NONE. */
static guint
expand_above (BallastRowList *self, guint row)
{
  guint topmost = BALLAST_NONE;

  for (row = ballast_row_list_get_parent (self, row); row != BALLAST_ROOT_ROW;
       row = ballast_row_list_get_parent (self, row))
    if (gtk_bitset_add (self->expanded, row))
      {
        gtk_bitset_add (self->previewed, row);
        topmost = row;
      }
  return topmost;
}

/* A row that was flattened away hands the selection down to its first child. */
static guint
find_reachable_row (BallastRowList *self, guint row)
{
  if (row == BALLAST_NONE || !is_within (self, row, self->top))
    return BALLAST_NONE;

  while (!ballast_row_list_reaches (self, row))
    {
      g_autoptr (GArray) children = ballast_row_list_dup_children (self, row);

      row = g_array_index (children, guint, 0);
    }
  return row;
}

void
ballast_row_list_set_top (BallastRowList *self, guint top, guint n_flattened)
{
  if (top == self->top && n_flattened == self->n_flattened)
    return;

  if (top == BALLAST_ROOT_ROW)
    gtk_bitset_remove_all (self->outer_tops);
  else if (top != self->top && is_within (self, top, self->top))
    gtk_bitset_add (self->outer_tops, self->top);
  gtk_bitset_remove (self->outer_tops, top);
  self->top = top;
  self->n_flattened = n_flattened;

  guint selected = find_reachable_row (self, get_selected (self));

  if (top != BALLAST_ROOT_ROW && ballast_tree_has_children (self->tree, top))
    gtk_bitset_add (self->expanded, top);
  if (selected != BALLAST_NONE)
    expand_above (self, selected);
  gtk_bitset_remove_all (self->previewed);

  ballast_row_list_list_again (self);
  g_object_freeze_notify (G_OBJECT (self));
  if (selected != BALLAST_NONE)
    ballast_index_list_select (BALLAST_INDEX_LIST (self), selected);
  else
    select_first (self);
  g_signal_emit_by_name (self, "top-changed");
  g_object_thaw_notify (G_OBJECT (self));
}

guint
ballast_row_list_get_top (BallastRowList *self)
{
  return self->top;
}

guint
ballast_row_list_get_n_flattened (BallastRowList *self)
{
  return self->n_flattened;
}

gboolean
ballast_row_list_can_flatten (BallastRowList *self)
{
  if (ballast_tree_get_kind (self->tree) != BALLAST_VIEW_FLAT || ballast_tree_as_aligned (self->tree) != NULL)
    return FALSE;

  g_autoptr (GArray) rows = ballast_view_flatten (self->tree, self->top, self->n_flattened);

  for (guint i = 0; i < rows->len; i++)
    if (ballast_tree_has_children (self->tree, g_array_index (rows, guint, i)))
      return TRUE;
  return FALSE;
}

guint
ballast_row_list_get_outer_top (BallastRowList *self)
{
  guint row = self->top;

  while (row != BALLAST_ROOT_ROW && !gtk_bitset_contains (self->outer_tops, row))
    row = ballast_tree_get_parent (self->tree, row);
  return row;
}

void
ballast_row_list_set_expanded (BallastRowList *self, guint row, gboolean expanded)
{
  guint selected = get_selected (self);

  if (expanded == ballast_row_list_is_expanded (self, row) || !ballast_tree_has_children (self->tree, row))
    return;

  gtk_bitset_remove_all (self->previewed);
  if (expanded)
    gtk_bitset_add (self->expanded, row);
  else
    gtk_bitset_remove (self->expanded, row);
  if (!expanded && selected != BALLAST_NONE && selected != row && is_within (self, selected, row))
    ballast_index_list_select (BALLAST_INDEX_LIST (self), row);
  ballast_row_list_update_below (self, row);
}

void
ballast_row_list_collapse_all (BallastRowList *self)
{
  guint row = get_selected (self);

  while (row != BALLAST_NONE && row != self->top && ballast_row_list_get_parent (self, row) != self->top)
    row = ballast_row_list_get_parent (self, row);
  ballast_index_list_select (BALLAST_INDEX_LIST (self), row);

  gtk_bitset_remove_all (self->expanded);
  gtk_bitset_remove_all (self->previewed);
  gtk_bitset_remove_all (self->unfolding);
  if (self->top != BALLAST_ROOT_ROW && ballast_tree_has_children (self->tree, self->top))
    gtk_bitset_add (self->expanded, self->top);
  ballast_row_list_list_again (self);
}

void
ballast_row_list_expand_all (BallastRowList *self, guint row)
{
  if (!ballast_tree_has_children (self->tree, row))
    return;

  self->unfolding_limit = G_MAXUINT;
  if (ballast_tree_get_kind (self->tree) == BALLAST_VIEW_CALLERS)
    self->unfolding_limit =
        CALLERS_LEVELS - 1 + (row != BALLAST_ROOT_ROW ? ballast_row_list_get_level (self, row) + 1 : 0);
  gtk_bitset_remove_all (self->previewed);
  gtk_bitset_add (self->unfolding, row);
  if (row != BALLAST_ROOT_ROW)
    gtk_bitset_add (self->expanded, row);
  ballast_row_list_list_again (self);
}

void
ballast_row_list_reveal (BallastRowList *self, guint row)
{
  g_return_if_fail (row != BALLAST_NONE && row != BALLAST_ROOT_ROW);

  if (!is_within (self, row, self->top))
    ballast_row_list_set_top (self, BALLAST_ROOT_ROW, 0);
  else if (!ballast_row_list_reaches (self, row))
    ballast_row_list_set_top (self, self->top, count_steps_from_top (self, row) - 1);

  guint topmost = expand_above (self, row);

  gtk_bitset_remove_all (self->previewed);
  if (topmost != BALLAST_NONE)
    ballast_row_list_update_below (self, topmost);
  ballast_index_list_select (BALLAST_INDEX_LIST (self), row);
}

void
ballast_row_list_preview (BallastRowList *self, guint row)
{
  g_return_if_fail (ballast_row_list_reaches (self, row));

  g_autoptr (GtkBitset) before = gtk_bitset_copy (self->previewed);

  gtk_bitset_subtract (self->expanded, self->previewed);
  gtk_bitset_remove_all (self->previewed);
  expand_above (self, row);
  if (!gtk_bitset_equals (before, self->previewed))
    ballast_row_list_list_again (self);
  ballast_index_list_select (BALLAST_INDEX_LIST (self), row);
}
