/* Where a tree page is told to go. It goes there once it is on screen with a current view. */

#include "app/ballast-tree-page-private.h"

#include <glib/gi18n.h>

#include "app/ballast-window.h"

static guint
find_procedure (BallastTreePage *self, guint trial, guint symbol)
{
  BallastRowOrder order = ballast_tree_context_get_order (&self->context);

  if (order.pairing != NULL)
    return ballast_aligned_view_find_symbol (get_tree (self), order.pairing, trial, symbol);
  return ballast_view_find_symbol (get_tree (self), symbol, &order.measure);
}

static guint
find_wanted_spot (BallastTreePage *self)
{
  BallastRowOrder order = ballast_tree_context_get_order (&self->context);
  guint trial = self->wanted_trial;
  guint row = ballast_view_find_spot (ballast_tree_get_view (get_tree (self), trial), &self->wanted_spot,
                                      order.pairing != NULL ? ballast_pairing_get_measure (order.pairing, trial)
                                                            : &order.measure);

  if (order.pairing == NULL)
    return row;
  row = ballast_aligned_view_find_row (get_tree (self), trial, row);
  return row != BALLAST_NONE ? row : find_procedure (self, trial, self->wanted_spot.procedure);
}

static gboolean
is_of_untouched_page (BallastTreePage *self, BallastTree *tree)
{
  for (GtkWidget *page = gtk_widget_get_first_child (gtk_widget_get_parent (GTK_WIDGET (self))); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    if (BALLAST_IS_TREE_PAGE (page) && BALLAST_TREE_PAGE (page)->table != NULL &&
        get_tree (BALLAST_TREE_PAGE (page)) == tree)
      return BALLAST_TREE_PAGE (page)->is_untouched;
  return FALSE;
}

/* Goes to the procedure that the user chose on another page, unless this page is on it already or zoomed away from it.
 */
static void
follow_selection (BallastTreePage *self)
{
  BallastRowList *rows = ballast_tree_page_get_rows (self);
  guint other_row = BALLAST_NONE;
  guint trial = 0;
  guint own_trial = 0;
  BallastTree *other = ballast_tree_context_get_selection (&self->context, &other_row);
  guint symbol = other != NULL ? ballast_tree_get_procedure (other, other_row, &trial) : BALLAST_NONE;

  /* The Timeline selects a call path, in a tree of its own. */
  gboolean is_path = symbol != BALLAST_NONE && other != get_tree (self) && self->kind == BALLAST_VIEW_TOP_DOWN &&
                     ballast_tree_get_kind (other) == self->kind;
  guint same = is_path ? ballast_tree_find_same_row (get_tree (self), other, other_row) : BALLAST_NONE;

  if (symbol == BALLAST_NONE || is_of_untouched_page (self, other) || get_selected (self) == BALLAST_NONE ||
      (same == BALLAST_NONE &&
       symbol == ballast_tree_get_procedure (get_tree (self), get_selected (self), &own_trial) && trial == own_trial))
    return;

  guint row = same != BALLAST_NONE ? same : find_procedure (self, trial, symbol);

  if (ballast_row_list_reaches (rows, row))
    ballast_row_list_reveal (rows, row);
}

static void
reveal_or_tell (BallastTreePage *self, guint row, const char *reason)
{
  if (row != BALLAST_NONE)
    ballast_row_list_reveal (ballast_tree_page_get_rows (self), row);
  else
    ballast_show_message (GTK_WIDGET (self), "%s", reason);
}

void
ballast_place_move_to_tree (BallastPlace *place, BallastTree *tree)
{
  place->top = ballast_tree_find_nearest_row (tree, place->tree, place->top);
  place->selected = ballast_tree_find_nearest_row (tree, place->tree, place->selected);
  g_set_object (&place->tree, tree);
}

static void
return_to_place (BallastTreePage *self)
{
  BallastRowList *rows = ballast_tree_page_get_rows (self);
  BallastPlace *place = &self->wanted_place;

  ballast_place_move_to_tree (place, get_tree (self));
  ballast_row_list_set_top (rows, place->top, place->n_flattened);
  if (ballast_row_list_reaches (rows, place->selected))
    ballast_row_list_reveal (rows, place->selected);
}

void
ballast_tree_page_run_errand (BallastTreePage *self)
{
  if (self->errand == BALLAST_ERRAND_FOLLOW_SELECTION)
    follow_selection (self);
  else if (self->errand == BALLAST_ERRAND_PLACE)
    return_to_place (self);
  else if (self->errand == BALLAST_ERRAND_SPOT)
    reveal_or_tell (self, find_wanted_spot (self), _ ("This view has no row for that procedure"));
  else if (self->errand == BALLAST_ERRAND_ROW)
    reveal_or_tell (
        self, ballast_tree_find_compared_row (get_tree (self), self->wanted_trial, self->wanted_view, self->wanted_row),
        _ ("This view has no row for that call path"));
  else if (self->errand == BALLAST_ERRAND_HOTTEST_LINE)
    ballast_tree_table_seek_hottest_line (self->table);

  /* An errand may end on the row that was selected anyway. */
  self->is_untouched &= self->errand == BALLAST_ERRAND_NONE || self->errand == BALLAST_ERRAND_FOLLOW_SELECTION;
  self->errand = BALLAST_ERRAND_NONE;
  g_clear_object (&self->wanted_place.tree);
  g_clear_object (&self->wanted_view);
}

BallastPlace
ballast_tree_page_dup_place (BallastTreePage *self)
{
  BallastRowList *rows = ballast_tree_page_get_rows (self);
  BallastPlace place = self->wanted_place;

  if (self->errand != BALLAST_ERRAND_PLACE && rows != NULL)
    place = (BallastPlace){ get_tree (self), self->grouping, ballast_row_list_get_top (rows),
                            ballast_row_list_get_n_flattened (rows), get_selected (self) };
  if (place.tree != NULL)
    g_object_ref (place.tree);
  return place;
}

void
ballast_tree_page_go_to_place (BallastTreePage *self, const BallastPlace *place)
{
  if (place->tree == NULL)
    return;

  g_set_object (&self->wanted_place.tree, place->tree);
  self->wanted_place = *place;
  self->errand = BALLAST_ERRAND_PLACE;
  ballast_tree_page_set_grouping (self, place->grouping);
  ballast_tree_page_catch_up (self);
}

void
ballast_tree_page_go_to_procedure (BallastTreePage *self, guint trial, guint symbol)
{
  ballast_tree_page_go_to_spot (self, trial, &(BallastSpot){ symbol, symbol });
}

void
ballast_tree_page_go_to_spot (BallastTreePage *self, guint trial, const BallastSpot *spot)
{
  self->wanted_trial = trial;
  self->wanted_spot = *spot;
  self->errand = BALLAST_ERRAND_SPOT;
  ballast_tree_page_catch_up (self);
}

void
ballast_tree_page_go_to_compared_row (BallastTreePage *self, guint trial, BallastView *view, guint row)
{
  self->wanted_trial = trial;
  g_set_object (&self->wanted_view, view);
  self->wanted_row = row;
  self->errand = BALLAST_ERRAND_ROW;
  ballast_tree_page_catch_up (self);
}

void
ballast_tree_page_go_to_hottest_line (BallastTreePage *self)
{
  g_return_if_fail (self->kind == BALLAST_VIEW_FLAT);

  self->errand = BALLAST_ERRAND_HOTTEST_LINE;
  ballast_tree_page_catch_up (self);
}
