#include "views/ballast-hot-rows-private.h"

#include "views/ballast-view-private.h"

#include <math.h>

static gboolean
is_source_line (BallastView *view, guint row)
{
  return ballast_view_get_row_kind (view, row) == BALLAST_KIND_LINE && ballast_view_get_line (view, row) > 0;
}

static gboolean
is_within_procedure (BallastView *view, guint row)
{
  BallastKind kind = ballast_view_get_row_kind (view, row);

  return kind == BALLAST_KIND_LOOP || kind == BALLAST_KIND_LINE;
}

/* What one line of a procedure costs: a line that makes a loop has a row in it and one outside. */
typedef struct
{
  double cost;
  guint row; /* its costliest */
  double row_cost;
} Tally;

typedef struct
{
  BallastView *flat;
  gboolean adds_rows;
  GHashTable *tallies;
  Tally hottest;
} Search;

static void
tally (Search *self, guint row, double cost)
{
  Tally *line = &(Tally){ 0 };

  if (self->adds_rows && is_source_line (self->flat, row))
    {
      char *key = g_strdup_printf ("%u %u %s", ballast_view_get_procedure (self->flat, row),
                                   ballast_view_get_line (self->flat, row), ballast_view_get_file (self->flat, row));

      line = g_hash_table_lookup (self->tallies, key);
      if (line == NULL)
        g_hash_table_insert (self->tallies, key, line = g_new0 (Tally, 1));
      else
        g_free (key);
    }
  *line = cost > line->row_cost ? (Tally){ line->cost + cost, row, cost }
                                : (Tally){ line->cost + cost, line->row, line->row_cost };
  if (line->cost > self->hottest.cost)
    self->hottest = *line;
}

/* A row with a negative cost may have lowered a line after it took the lead. */
static void
choose_again (Search *self)
{
  GHashTableIter iter;
  gpointer value = NULL;

  self->hottest = (Tally){ 0, BALLAST_NONE };
  for (g_hash_table_iter_init (&iter, self->tallies); g_hash_table_iter_next (&iter, NULL, &value);)
    {
      const Tally *line = value;

      if (line->cost > self->hottest.cost ||
          (line->cost > 0 && line->cost == self->hottest.cost && line->row < self->hottest.row))
        self->hottest = *line;
    }
}

/* No line below the row has more than this. NaN if there is no such bound. */
static double
get_ceiling (BallastView *flat, guint row, BallastMeasure measure)
{
  BallastMetric *metric = ballast_trial_get_metric (ballast_view_get_trial (flat), measure.metric);

  /* A formula can be negative on other lines, and a loop's cost leaves out its inner loops. */
  if (ballast_metric_get_combine (metric) != BALLAST_COMBINE_SUM || is_within_procedure (flat, row))
    return NAN;

  /* Lines that make up for each other deviate more than their procedure. */
  if (measure.statistic == BALLAST_STATISTIC_STDDEV)
    measure.statistic = BALLAST_STATISTIC_MAX;
  return ballast_view_get_value (flat, row, BALLAST_QUANTITY_EXCLUSIVE, &measure);
}

/* Among the childless rows below @top, by their exclusive cost. */
static Tally
find_hottest_leaf (BallastView *flat, guint top, const BallastMeasure *measure, gboolean only_source_lines)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gboolean adds_up = ballast_metric_adds_up (ballast_trial_get_metric (ballast_view_get_trial (flat), measure->metric));
  gboolean is_linear = measure->statistic == BALLAST_STATISTIC_SUM || measure->statistic == BALLAST_STATISTIC_MEAN ||
                       measure->statistic == BALLAST_STATISTIC_THREAD;
  Search search = { flat, only_source_lines && adds_up && is_linear, tallies, { 0, BALLAST_NONE } };
  gboolean has_negative = FALSE;
  guint n_put_off = ballast_figures_count_put_off (flat->figures);

  /* In haste, a cost that is put off rules nothing out, and the search would go on through every row. */
  g_array_append_val (stack, top);
  while (stack->len > 0 && ballast_figures_count_put_off (flat->figures) == n_put_off)
    {
      guint row = g_array_index (stack, guint, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      if (row != top && get_ceiling (flat, row, *measure) <= search.hottest.cost)
        continue;

      g_autoptr (GArray) children = ballast_view_sort_children (flat, row, measure, BALLAST_SORT_EXCLUSIVE, FALSE);

      g_array_append_vals (stack, children->data, children->len);
      if (row == top || children->len > 0 || (only_source_lines && !is_source_line (flat, row)))
        continue;

      double cost = ballast_view_get_value (flat, row, BALLAST_QUANTITY_EXCLUSIVE, measure);

      has_negative |= cost < 0;
      if (fabs (cost) > 0)
        tally (&search, row, cost);
    }
  if (has_negative && search.adds_rows)
    choose_again (&search);
  return search.hottest;
}

guint
ballast_view_find_hottest_line (BallastView *flat, const BallastMeasure *measure, double *cost)
{
  Tally hottest = find_hottest_leaf (flat, BALLAST_ROOT_ROW, measure, TRUE);

  if (cost != NULL)
    *cost = hottest.cost;
  return hottest.row;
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

  guint line = find_hottest_leaf (view, start, measure, FALSE).row;

  return line != BALLAST_NONE ? line : start;
}

guint
ballast_view_find_costliest_end (BallastView *view, guint start, const BallastMeasure *measure)
{
  return descend (view, start, measure, find_costliest_child);
}

gboolean
ballast_view_has_long_hot_search (BallastView *view)
{
  enum
  {
    MANY_SCOPES = 20000,
  };

  return ballast_view_get_kind (view) == BALLAST_VIEW_FLAT && view->trial->scopes.length > MANY_SCOPES;
}
