#include "app/ballast-row-snapshot.h"

#include "app/ballast-row-list-private.h"

struct _BallastRowSnapshot
{
  gpointer subject;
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

BallastRowSnapshot *
ballast_row_snapshot_new_with_rows (BallastRowList *rows, const GArray *wanted)
{
  BallastRowSnapshot *self = g_atomic_rc_box_new (BallastRowSnapshot);

  *self = (BallastRowSnapshot){
    .subject = g_object_ref (ballast_tree_get_subject (rows->tree)),
    .kind = ballast_tree_get_kind (rows->tree),
    .grouping = ballast_tree_get_grouping (rows->tree),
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
  for (guint i = 0; wanted != NULL && i < wanted->len; i++)
    last = MAX (last, g_array_index (wanted, guint, i));
  for (guint row = BALLAST_ROOT_ROW + 1; row <= last;)
    {
      guint parent = ballast_tree_get_parent (rows->tree, row);

      g_array_append_val (self->parents, parent);
      row += ballast_tree_count_children (rows->tree, parent);
    }
  return self;
}

BallastRowSnapshot *
ballast_row_snapshot_new (BallastRowList *rows)
{
  return ballast_row_snapshot_new_with_rows (rows, NULL);
}

static void
snapshot_clear (gpointer data)
{
  BallastRowSnapshot *self = data;

  g_object_unref (self->subject);
  g_array_unref (self->parents);
  gtk_bitset_unref (self->outer_tops);
  gtk_bitset_unref (self->expanded);
  gtk_bitset_unref (self->unfolding);
}

BallastRowSnapshot *
ballast_row_snapshot_ref (BallastRowSnapshot *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ballast_row_snapshot_unref (BallastRowSnapshot *self)
{
  g_atomic_rc_box_release_full (self, snapshot_clear);
}

BallastTree *
ballast_row_snapshot_create_twin (BallastRowSnapshot *self)
{
  BallastTree *twin = ballast_tree_new (self->subject, self->kind, self->grouping, NULL);

  for (guint i = 0; i < self->parents->len; i++)
    ballast_tree_count_children (twin, g_array_index (self->parents, guint, i));
  return twin;
}

/* The way from one tree's rows to another's. Between two runs, it leads through their comparison. */
typedef struct
{
  BallastTree *from;
  BallastTree *to;
  BallastAlignedView *runs;
} Bridge;

/* NULL for trees of one run. */
static BallastAlignedView *
align_runs (BallastTree *from, BallastTree *to)
{
  if (!BALLAST_IS_VIEW (from))
    return NULL;

  BallastTrial *trials[] = { ballast_view_get_trial (from), ballast_view_get_trial (to) };

  if (ballast_trial_get_original (trials[0]) == ballast_trial_get_original (trials[1]))
    return NULL;

  g_autoptr (BallastComparison) both = ballast_comparison_new (trials, G_N_ELEMENTS (trials));

  return ballast_aligned_view_new (both, ballast_view_get_kind (to), ballast_view_get_grouping (to), NULL);
}

static guint
find_same (const Bridge *bridge, guint row)
{
  if (bridge->from == bridge->to || row == BALLAST_ROOT_ROW)
    return row;
  if (bridge->runs == NULL)
    return ballast_tree_find_same_row (bridge->to, bridge->from, row);

  guint aligned = ballast_tree_find_compared_row (bridge->runs, 0, bridge->from, row);
  guint same = aligned != BALLAST_NONE ? ballast_aligned_view_get_row_in (bridge->runs, aligned, 1) : BALLAST_NONE;

  return same != BALLAST_NONE
             ? ballast_view_find_same_row (bridge->to, ballast_aligned_view_get_view (bridge->runs, 1), same)
             : BALLAST_NONE;
}

static guint
find_nearest (const Bridge *bridge, guint row)
{
  for (; row != BALLAST_NONE; row = ballast_tree_get_parent (bridge->from, row))
    {
      guint same = find_same (bridge, row);

      if (same != BALLAST_NONE)
        return same;
    }
  return BALLAST_NONE;
}

static void
carry_over (const Bridge *bridge, GtkBitset *rows, GtkBitset *same_rows)
{
  GtkBitsetIter iter;
  guint row = 0;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, rows, &row); more; more = gtk_bitset_iter_next (&iter, &row))
    {
      guint same = find_same (bridge, row);

      if (same != BALLAST_NONE && ballast_tree_has_children (bridge->to, same))
        gtk_bitset_add (same_rows, same);
    }
}

/* What was open and in sight stays so, even if a row that was hidden, or a group, now stands above it. */
static void
expand_newcomers (BallastTree *twin, BallastRowList *rows)
{
  g_autoptr (GtkBitset) expanded = gtk_bitset_copy (rows->expanded);
  GtkBitsetIter iter;
  guint row = 0;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, expanded, &row); more;
       more = gtk_bitset_iter_next (&iter, &row))
    for (guint above = ballast_tree_get_parent (rows->tree, row);
         above != BALLAST_ROOT_ROW && above != BALLAST_NONE && !gtk_bitset_contains (rows->expanded, above) &&
         ballast_tree_find_same_row (twin, rows->tree, above) == BALLAST_NONE;
         above = ballast_tree_get_parent (rows->tree, above))
      gtk_bitset_add (rows->expanded, above);
}

BallastRowList *
ballast_row_snapshot_restore (BallastRowSnapshot *self, BallastTree *tree, const BallastRowOrder *order)
{
  g_autoptr (BallastTree) twin = ballast_row_snapshot_create_twin (self);
  BallastRowList *rows = ballast_row_list_new_unlisted (tree != NULL ? tree : twin, order);
  g_autoptr (BallastAlignedView) runs = align_runs (twin, rows->tree);
  Bridge bridge = { twin, rows->tree, runs };
  guint selected = find_nearest (&bridge, self->selected);

  rows->top = find_nearest (&bridge, self->top);
  rows->n_flattened = ballast_tree_get_grouping (rows->tree) == self->grouping ? self->n_flattened : 0;
  rows->unfolding_limit = self->unfolding_limit;
  carry_over (&bridge, self->outer_tops, rows->outer_tops);
  carry_over (&bridge, self->expanded, rows->expanded);
  carry_over (&bridge, self->unfolding, rows->unfolding);
  gtk_bitset_remove (rows->outer_tops, rows->top);
  if (tree != NULL && runs == NULL)
    expand_newcomers (twin, rows);
  ballast_row_list_list_again (rows);

  if (!ballast_row_list_reaches (rows, selected))
    selected = ballast_index_list_get (BALLAST_INDEX_LIST (rows), 0);
  if (selected != BALLAST_NONE)
    ballast_row_list_reveal (rows, selected);
  return rows;
}
