#include "views/ballast-hot-rows-private.h"

#include "views/ballast-view-private.h"

static gboolean
is_source_line (BallastView *view, guint row)
{
  return ballast_view_get_row_kind (view, row) == BALLAST_KIND_LINE && ballast_view_get_line (view, row) > 0;
}

/* The childless row below @top with the greatest exclusive cost. */
static guint
find_hottest_leaf (BallastView *flat, guint top, const BallastMeasure *measure, gboolean only_source_lines)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean adds_up = ballast_metric_adds_up (ballast_trial_get_metric (ballast_view_get_trial (flat), measure->metric));
  guint hottest = BALLAST_NONE;
  double greatest = 0;

  g_array_append_val (stack, top);
  while (stack->len > 0)
    {
      guint row = g_array_index (stack, guint, stack->len - 1);
      double cost = ballast_view_get_value (flat, row, BALLAST_QUANTITY_EXCLUSIVE, measure);

      g_array_set_size (stack, stack->len - 1);

      /* No line costs more than its procedure, file or module. A loop's cost leaves out its inner loops. */
      if (row != top && adds_up && cost <= greatest && ballast_view_get_row_kind (flat, row) != BALLAST_KIND_LOOP)
        continue;

      g_autoptr (GArray) children = ballast_view_sort_children (flat, row, measure, BALLAST_SORT_EXCLUSIVE, FALSE);

      g_array_append_vals (stack, children->data, children->len);
      if (row != top && children->len == 0 && cost > greatest && (!only_source_lines || is_source_line (flat, row)))
        {
          hottest = row;
          greatest = cost;
        }
    }
  return hottest;
}

guint
ballast_view_find_hottest_line (BallastView *flat, const BallastMeasure *measure)
{
  return find_hottest_leaf (flat, BALLAST_ROOT_ROW, measure, TRUE);
}

static guint
find_costliest_child (BallastView *view, guint row, const BallastMeasure *measure)
{
  if (ballast_view_get_basis (view, row) == BALLAST_BASIS_ALL_CALLERS || ballast_view_is_too_deep (view, row))
    return BALLAST_NONE;

  g_autoptr (GArray) children = ballast_view_sort_children (view, row, measure, BALLAST_SORT_INCLUSIVE, TRUE);

  for (guint i = 0; i < children->len; i++)
    {
      guint child = g_array_index (children, guint, i);

      if (ballast_view_get_basis (view, child) != BALLAST_BASIS_ALL_CALLERS &&
          ballast_view_get_value (view, child, BALLAST_QUANTITY_INCLUSIVE, measure) > 0)
        return child;
    }
  return BALLAST_NONE;
}

static guint
descend (BallastView *view, guint row, const BallastMeasure *measure,
         guint (*step) (BallastView *view, guint row, const BallastMeasure *measure))
{
  for (guint child = row; child != BALLAST_NONE; child = step (view, row, measure))
    row = child;
  return row;
}

guint
ballast_view_find_hot_end (BallastView *view, guint start, const BallastMeasure *measure)
{
  if (ballast_view_get_kind (view) != BALLAST_VIEW_FLAT)
    return descend (view, start, measure, ballast_view_get_hot_child);

  guint line = find_hottest_leaf (view, start, measure, FALSE);

  return line != BALLAST_NONE ? line : start;
}

guint
ballast_view_find_costliest_end (BallastView *view, guint start, const BallastMeasure *measure)
{
  return descend (view, start, measure, find_costliest_child);
}
