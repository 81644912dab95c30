#include "support/testing.h"

#include "model/ballast-trial-builder-private.h"

#include <math.h>

static const char recursive_stacks[] = "main;a 1\n"
                                       "main;a;a 2\n"
                                       "main;a;b 4\n"
                                       "main;a;b;a 8\n"
                                       "main;a;b;a;b 16\n";

/* The same stacks as a tree alone, without a stored procedure table. */
static BallastTrial *
make_tree_trial (const char *stacks)
{
  BallastTrial *trial = testing_trial_from_stacks (stacks, 0);
  BallastScopes *scopes = &trial->scopes;
  guint table = scopes->roots[BALLAST_ACCOUNT_PROCEDURES];

  scopes->at[table].end = table + 1;
  return trial;
}

static void
test_top_down_keeps_every_context (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (recursive_stacks, 0);

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN,
                       "main 31 0\n"
                       "  a 31 1\n"
                       "    b 28 4\n"
                       "      a 24 8\n"
                       "        b 16 16\n"
                       "    a 2 2\n");
}

static void
test_flat_counts_recursion_once (void)
{
  g_autoptr (BallastTrial) stored = testing_trial_from_stacks (recursive_stacks, 0);
  g_autoptr (BallastTrial) derived = make_tree_trial (recursive_stacks);
  const char *expected = "a 31 11\n"
                         "main 31 0\n"
                         "b 28 20\n";

  testing_assert_view (stored, BALLAST_VIEW_FLAT, expected);
  testing_assert_view (derived, BALLAST_VIEW_FLAT, expected);
}

static void
test_callers_decide_nesting_for_each_row (void)
{
  g_autoptr (BallastTrial) stored = testing_trial_from_stacks (recursive_stacks, 0);
  g_autoptr (BallastTrial) derived = make_tree_trial (recursive_stacks);
  const char *expected = "a 31 11\n"
                         "  main 31 1\n"
                         "  b 24 8\n"
                         "    a 24 8\n"
                         "      main 24 8\n"
                         "  a 2 2\n"
                         "    main 2 2\n"
                         "main 31 0\n"
                         "b 28 20\n"
                         "  a 28 20\n"
                         "    main 28 4\n"
                         "    b 16 16\n"
                         "      a 16 16\n"
                         "        main 16 16\n";

  testing_assert_view (stored, BALLAST_VIEW_CALLERS, expected);
  testing_assert_view (derived, BALLAST_VIEW_CALLERS, expected);
}

static void
test_merged_row_has_statistics_of_sums (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main;x;g;f 9\nmain;y;g;f 1\n--\n"
                                                              "main;x;g;f 1\nmain;y;g;f 9\n",
                                                              0);
  g_autofree char *max =
      testing_dump_view (trial, BALLAST_VIEW_CALLERS, &(BallastMeasure){ 0, BALLAST_STATISTIC_MAX }, 3);
  g_autofree char *deviation =
      testing_dump_view (trial, BALLAST_VIEW_CALLERS, &(BallastMeasure){ 0, BALLAST_STATISTIC_STDDEV }, 3);

  g_assert_nonnull (strstr (max, "f 10 10\n  g 10 10\n    x 9 9\n    y 9 9\n"));
  g_assert_nonnull (strstr (deviation, "f 0 0\n  g 0 0\n    x 4 4\n    y 4 4\n"));
}

static char *
list_names (BallastWalk *walk, BallastView *view)
{
  GString *names = g_string_new (NULL);

  for (guint row = ballast_walk_next (walk); row != BALLAST_NONE; row = ballast_walk_next (walk))
    g_string_append_printf (names, "%s ", ballast_view_get_name (view, row));
  return g_strchomp (g_string_free (names, FALSE));
}

static void
assert_hot_path (const char *stacks, guint depth, const char *expected)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (stacks, depth);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });

  ballast_walk_set_hot_path (walk, TRUE);

  g_autofree char *names = list_names (walk, view);

  g_assert_cmpstr (names, ==, expected);
}

static void
test_hot_path_needs_half_of_the_parent (void)
{
  assert_hot_path ("main 5\nmain;a 3\nmain;a;b 2\n", 0, "main a");
  assert_hot_path ("main 6\nmain;a 5\n", 0, "main");
  assert_hot_path ("one 3\ntwo 4\nthree;x 2\n", 0, "two");
  assert_hot_path ("main;a;g;f 9\nmain;b;g;f 1\n", 2, "main a g");
}

static void
test_sorting_by_any_column (void)
{
  static const struct
  {
    BallastSortKey key;
    gboolean descending;
    const char *names;
  } cases[] = {
    { BALLAST_SORT_INCLUSIVE, TRUE, "b C a" }, { BALLAST_SORT_EXCLUSIVE, TRUE, "C a b" },
    { BALLAST_SORT_CALLS, FALSE, "C b a" },    { BALLAST_SORT_PER_CALL, FALSE, "a b C" },
    { BALLAST_SORT_PER_CALL, TRUE, "b a C" },  { BALLAST_SORT_NAME, FALSE, "a b C" },
    { BALLAST_SORT_SPREAD, TRUE, "C b a" },
  };
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("a 5 0 2 2\nb 1 1 1 9\nC 0 0 8 8\n--\n"
                                                              "a 5 0 2 2\nb 1 1 2 9\n");
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });

      ballast_walk_set_order (walk, cases[i].key, cases[i].descending);

      g_autofree char *names = list_names (walk, view);

      g_assert_cmpstr (names, ==, cases[i].names);
    }
}

static void
test_many_equal_rows_sort_by_name (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 25000; i++)
    g_string_append_printf (text, "%c%05u 1 0 1 1\n", i % 2 ? 'f' : 'F', i * 7 % 25000);

  g_autoptr (BallastTrial) trial = testing_trial_from_timers (text->str);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  g_autoptr (GArray) rows =
      ballast_view_sort_children (view, BALLAST_ROOT_ROW, &(BallastMeasure){ 0 }, BALLAST_SORT_CALLS, TRUE);

  for (guint i = 0; i < rows->len; i++)
    g_assert_cmpuint (g_ascii_strtoull (ballast_view_get_name (view, g_array_index (rows, guint, i)) + 1, NULL, 10), ==,
                      i);
}

static void
test_find_symbol_takes_the_costliest_row (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main;a;g;f;h 1\nmain;b;g;f;h 9\n", 2);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  guint g = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "g", NULL), &(BallastMeasure){ 0 });
  guint h = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "h", NULL), &(BallastMeasure){ 0 });

  g_assert_cmpstr (ballast_view_get_name (view, ballast_view_get_parent (view, g)), ==, "b");
  g_assert_cmpuint (ballast_view_get_depth (view, h), ==, 4);
  g_assert_cmpint (ballast_view_get_basis (view, h), ==, BALLAST_BASIS_ALL_CALLERS);
}

static void
test_empty_cell_says_why (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("stencil-summary");
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  BallastMeasure max = { 0, BALLAST_STATISTIC_MAX };
  guint row = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "sweep", NULL), &max);
  g_autofree char *gap = ballast_view_explain_value (view, row, BALLAST_QUANTITY_PER_CALL, &max);
  g_autofree char *value = ballast_view_explain_value (view, row, BALLAST_QUANTITY_EXCLUSIVE, &max);

  g_assert_true (isnan (ballast_view_get_value (view, row, BALLAST_QUANTITY_PER_CALL, &max)));
  g_assert_null (ballast_view_dup_series (view, row, BALLAST_QUANTITY_EXCLUSIVE, 0));
  g_assert_nonnull (strstr (gap, "only statistics"));
  g_assert_nonnull (strstr (value, "Exclusive: 2601990 µs\nMaximum of 8 threads"));
}

static void
test_very_deep_tree (void)
{
  enum
  {
    DEPTH = 100000
  };
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  guint symbol = ballast_trial_builder_add_symbol (builder, &(BallastSymbol){ "f", "f" });
  guint scope = BALLAST_ACCOUNT_TREE;

  ballast_trial_builder_add_metric (builder, "TIME", "us", BALLAST_COMBINE_SUM);
  ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, 0, 0, 0));
  for (guint level = 0; level < DEPTH; level++)
    {
      guint slot = ballast_trial_builder_add_slot (builder);

      ballast_trial_builder_add_values (builder, slot, (double[]){ 1, 1, 1, DEPTH - level });
      scope = ballast_trial_builder_add_scope (builder, scope, symbol, slot, BALLAST_KIND_PROCEDURE);
    }
  ballast_trial_builder_end_thread (builder);

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });
  g_autofree char *callers = testing_dump_view (trial, BALLAST_VIEW_CALLERS, &(BallastMeasure){ 0 }, 2);
  guint n_rows = 0;

  while (ballast_walk_next (walk) != BALLAST_NONE)
    n_rows++;
  g_assert_cmpuint (n_rows, ==, DEPTH);
  g_assert_cmpstr (callers, ==, "f 100000 100000\n  f 99999 99999\n");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/views/top-down-keeps-every-context", test_top_down_keeps_every_context);
  g_test_add_func ("/views/flat-counts-recursion-once", test_flat_counts_recursion_once);
  g_test_add_func ("/views/callers-decide-nesting-for-each-row", test_callers_decide_nesting_for_each_row);
  g_test_add_func ("/views/merged-row-has-statistics-of-sums", test_merged_row_has_statistics_of_sums);
  g_test_add_func ("/views/hot-path-needs-half-of-the-parent", test_hot_path_needs_half_of_the_parent);
  g_test_add_func ("/views/sorting-by-any-column", test_sorting_by_any_column);
  g_test_add_func ("/views/many-equal-rows-sort-by-name", test_many_equal_rows_sort_by_name);
  g_test_add_func ("/views/find-symbol-takes-the-costliest-row", test_find_symbol_takes_the_costliest_row);
  g_test_add_func ("/views/empty-cell-says-why", test_empty_cell_says_why);
  g_test_add_func ("/views/very-deep-tree", test_very_deep_tree);
  return g_test_run ();
}
