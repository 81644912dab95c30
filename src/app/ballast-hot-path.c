#include "app/ballast-hot-path.h"

#include "views/ballast-hot-rows-private.h"

/* The rows may be sorted by one trial's change. */
static guint
find_end_of_change (BallastRowList *rows, guint start)
{
  BallastAlignedView *view = ballast_row_list_get_tree (rows);
  const BallastRowOrder *order = ballast_row_list_get_order (rows);
  guint trial = order->key == BALLAST_SORT_CHANGE || order->key == BALLAST_SORT_RATIO ? order->trial : BALLAST_NONE;

  for (guint child = start; child != BALLAST_NONE;
       child = ballast_aligned_view_follow_change (view, start, order->pairing, trial))
    start = child;
  return start;
}

static guint
find_end_in (BallastRowList *rows, guint start, const BallastMeasure *measure)
{
  BallastTree *tree = ballast_row_list_get_tree (rows);

  return ballast_tree_as_aligned (tree) != NULL ? find_end_of_change (rows, start)
                                                : ballast_view_find_hot_end (tree, start, measure);
}

static void
show_end (BallastRowList *rows, guint end)
{
  if (end == BALLAST_ROOT_ROW)
    return;

  ballast_row_list_reveal (rows, end);
  /* Its children show how the cost divides from there. */
  ballast_row_list_set_expanded (rows, end, TRUE);
}

void
ballast_show_hot_path (BallastRowList *rows, const BallastMeasure *measure)
{
  show_end (rows, find_end_in (rows, ballast_row_list_get_top (rows), measure));
}

void
ballast_follow_hot_path (BallastRowList *rows, const BallastMeasure *measure)
{
  BallastTree *tree = ballast_row_list_get_tree (rows);
  guint start = ballast_index_list_get_selected (BALLAST_INDEX_LIST (rows));
  guint end = start != BALLAST_NONE ? find_end_in (rows, start, measure) : start;

  if (end == start && start != BALLAST_NONE && ballast_tree_as_aligned (tree) == NULL &&
      ballast_tree_get_kind (tree) != BALLAST_VIEW_FLAT)
    end = ballast_view_find_costliest_end (tree, start, measure);
  if (end == start)
    ballast_show_hot_path (rows, measure);
  else
    show_end (rows, end);
}
