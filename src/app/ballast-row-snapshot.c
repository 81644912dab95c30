#include "app/ballast-row-snapshot.h"

#include "app/ballast-row-list-private.h"

struct _BallastRowSnapshot
{
  BallastTrial *trial;
  BallastViewKind kind;
  BallastGrouping grouping;
  /* The rows whose children were made, in that order. Making them so again gives every row the same number. */
  GArray *parents;

  guint top;
  guint n_flattened;
  guint selected;
  GtkBitset *outer_tops;
  GtkBitset *expanded;
  GtkBitset *unfolding;
  guint unfolding_limit;
};

BallastView *
ballast_create_view (BallastTrial *trial, BallastViewKind kind, BallastGrouping grouping, GError **error)
{
  return kind == BALLAST_VIEW_FLAT ? ballast_view_new_flat (trial, grouping) : ballast_view_new (trial, kind, error);
}

guint
ballast_find_nearest_row (BallastView *view, BallastView *other, guint row)
{
  if (view == other || row == BALLAST_NONE)
    return row;

  for (;; row = ballast_view_get_parent (other, row))
    {
      guint same = ballast_view_find_same_row (view, other, row);

      if (same != BALLAST_NONE)
        return same;
    }
}

BallastRowSnapshot *
ballast_row_snapshot_new (BallastRowList *rows)
{
  BallastRowSnapshot *self = g_new (BallastRowSnapshot, 1);

  *self = (BallastRowSnapshot){
    .trial = g_object_ref (ballast_view_get_trial (rows->view)),
    .kind = ballast_view_get_kind (rows->view),
    .grouping = ballast_view_get_grouping (rows->view),
    .parents = g_array_new (FALSE, FALSE, sizeof (guint)),
    .top = rows->top,
    .n_flattened = rows->n_flattened,
    .selected = ballast_index_list_get_selected (BALLAST_INDEX_LIST (rows)),
    .outer_tops = gtk_bitset_copy (rows->outer_tops),
    .expanded = gtk_bitset_copy (rows->expanded),
    .unfolding = gtk_bitset_copy (rows->unfolding),
    .unfolding_limit = rows->unfolding_limit,
  };

  /* A row's number is greater than its parent's, so this covers the top too. */
  guint last = MAX (gtk_bitset_get_maximum (self->expanded), gtk_bitset_get_maximum (self->unfolding));

  last = MAX (last, gtk_bitset_get_maximum (self->outer_tops));
  last = MAX (last, self->selected != BALLAST_NONE ? self->selected : self->top);
  for (guint row = BALLAST_ROOT_ROW + 1; row <= last;)
    {
      guint parent = ballast_view_get_parent (rows->view, row);

      g_array_append_val (self->parents, parent);
      row += ballast_view_get_children (rows->view, parent, NULL);
    }
  return self;
}

void
ballast_row_snapshot_free (BallastRowSnapshot *self)
{
  g_object_unref (self->trial);
  g_array_unref (self->parents);
  gtk_bitset_unref (self->outer_tops);
  gtk_bitset_unref (self->expanded);
  gtk_bitset_unref (self->unfolding);
  g_free (self);
}

static BallastView *
create_twin (BallastRowSnapshot *self)
{
  BallastView *twin = ballast_create_view (self->trial, self->kind, self->grouping, NULL);

  for (guint i = 0; i < self->parents->len; i++)
    ballast_view_get_children (twin, g_array_index (self->parents, guint, i), NULL);
  return twin;
}

static void
carry_over (GtkBitset *rows, BallastView *from, GtkBitset *same_rows, BallastView *to)
{
  GtkBitsetIter iter;
  guint row = 0;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, rows, &row); more; more = gtk_bitset_iter_next (&iter, &row))
    {
      guint same = from == to ? row : ballast_view_find_same_row (to, from, row);

      if (same != BALLAST_NONE && ballast_view_has_children (to, same))
        gtk_bitset_add (same_rows, same);
    }
}

/* What was open and in sight stays so, even if a row that was hidden, or a group, now stands above it. */
static void
expand_newcomers (BallastView *twin, BallastRowList *rows)
{
  g_autoptr (GtkBitset) expanded = gtk_bitset_copy (rows->expanded);
  GtkBitsetIter iter;
  guint row = 0;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, expanded, &row); more;
       more = gtk_bitset_iter_next (&iter, &row))
    for (guint above = ballast_view_get_parent (rows->view, row);
         above != BALLAST_ROOT_ROW && above != BALLAST_NONE && !gtk_bitset_contains (rows->expanded, above) &&
         ballast_view_find_same_row (twin, rows->view, above) == BALLAST_NONE;
         above = ballast_view_get_parent (rows->view, above))
      gtk_bitset_add (rows->expanded, above);
}

BallastRowList *
ballast_row_snapshot_restore (BallastRowSnapshot *self, BallastView *view, const BallastRowOrder *order)
{
  g_autoptr (BallastView) twin = create_twin (self);
  BallastRowList *rows = ballast_row_list_new_unlisted (view != NULL ? view : twin, order);
  guint selected = ballast_find_nearest_row (rows->view, twin, self->selected);

  rows->top = ballast_find_nearest_row (rows->view, twin, self->top);
  rows->n_flattened = ballast_view_get_grouping (rows->view) == self->grouping ? self->n_flattened : 0;
  rows->unfolding_limit = self->unfolding_limit;
  carry_over (self->outer_tops, twin, rows->outer_tops, rows->view);
  carry_over (self->expanded, twin, rows->expanded, rows->view);
  carry_over (self->unfolding, twin, rows->unfolding, rows->view);
  gtk_bitset_remove (rows->outer_tops, rows->top);
  if (view != NULL)
    expand_newcomers (twin, rows);
  ballast_row_list_list_again (rows);

  if (!ballast_row_list_reaches (rows, selected))
    selected = ballast_index_list_get (BALLAST_INDEX_LIST (rows), 0);
  if (selected != BALLAST_NONE)
    ballast_row_list_reveal (rows, selected);
  return rows;
}
