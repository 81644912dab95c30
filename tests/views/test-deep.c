/* A chain of 100,000 calls. Work that grows with the square of that would not end, and recursion would overflow. */

#include "support/testing.h"
#include "views/ballast-view-private.h"

#define DEPTH 100000

static const BallastMeasure sum = { 0 };

/* main, the chain, and a leaf with all the cost. */
static BallastTrial *
open_chain (gboolean is_recursive)
{
  g_autoptr (GString) text = g_string_new ("main;");

  for (guint level = 0; level < DEPTH; level++)
    g_string_append_printf (text, "f%u;", is_recursive ? 0 : level);
  g_string_append (text, "leaf 7\n");

  g_autofree char *path = testing_write_file ("chain.folded", text->str, -1);

  return testing_open (path);
}

static guint
follow_hot_path (BallastView *view, guint row)
{
  for (guint child = row; child != BALLAST_NONE; child = ballast_view_get_hot_child (view, row, &sum))
    row = child;
  return row;
}

/* As the window does for the expanded rows when a filter changes. Returns the row that the last one has become. */
static guint
carry_rows_over (BallastView *view, guint first, BallastTrial *trial, BallastView **other)
{
  guint same = BALLAST_NONE;

  *other = ballast_view_new (trial, view->kind, NULL);
  for (guint row = first; row < view->rows->len; row++)
    same = ballast_view_find_same_row (*other, view, row);
  return same;
}

static void
check_top_down (BallastTrial *trial, BallastTrial *filtered)
{
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastView) other = NULL;
  guint leaf = follow_hot_path (view, BALLAST_ROOT_ROW);
  g_autoptr (BallastSearch) search = ballast_search_new (view, "leaf", BALLAST_SEARCH_TEXT, NULL);
  g_autoptr (BallastFlameGraph) graph = ballast_flame_graph_new (view, &sum);

  g_assert_cmpuint (ballast_view_get_depth (view, leaf), ==, DEPTH + 1);
  g_assert_cmpuint (ballast_search_step (search, BALLAST_ROOT_ROW, leaf, TRUE), ==, leaf);

  guint same = carry_rows_over (view, 1, filtered, &other);

  g_assert_cmpstr (ballast_view_get_name (other, same), ==, "leaf");
  ballast_flame_graph_set_top (graph, leaf);
  g_assert_true (ballast_flame_graph_get_box (graph, 800, leaf, &(cairo_rectangle_int_t){ 0 }));
}

static void
check_callers (BallastTrial *trial, BallastTrial *filtered)
{
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_CALLERS, NULL);
  g_autoptr (BallastView) other = NULL;
  guint leaf = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "leaf", NULL), &sum);
  guint first = view->rows->len;

  g_assert_cmpstr (ballast_view_get_name (view, follow_hot_path (view, leaf)), ==, "main");

  guint same = carry_rows_over (view, first, filtered, &other);

  g_assert_cmpstr (ballast_view_get_name (other, same), ==, "main");

  /* Below a recursive procedure, each level holds nearly all of its calls again. */
  guint chain = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "f0", NULL), &sum);
  guint end = follow_hot_path (view, chain);

  g_assert_cmpfloat (ballast_view_get_value (view, end, BALLAST_QUANTITY_EXCLUSIVE, &sum), ==, 0);
  g_assert_cmpuint (ballast_view_get_depth (view, end), <, 100);
}

static void
test_chain (gconstpointer is_recursive)
{
  g_autoptr (BallastTrial) trial = open_chain (GPOINTER_TO_INT (is_recursive));
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE, BALLAST_FILTER_NAME, "f7");

  g_autoptr (BallastTrial) filtered = ballast_filter_apply (filter, trial);
  g_autoptr (BallastTrial) focused =
      ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "f0", NULL), NULL);
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_autoptr (BallastAnalysis) analysis = ballast_analysis_new (focused, 0, rules, NULL, NULL);

  g_assert_cmpfloat (ballast_analysis_get_runtime (analysis), ==, 7);
  g_assert_cmpfloat (testing_flat_value (trial, "f0", BALLAST_QUANTITY_INCLUSIVE, &sum), ==, 7);
  check_top_down (trial, filtered);
  check_callers (trial, filtered);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_data_func ("/deep/different-procedures", GINT_TO_POINTER (FALSE), test_chain);
  g_test_add_data_func ("/deep/recursion", GINT_TO_POINTER (TRUE), test_chain);
  return g_test_run ();
}
