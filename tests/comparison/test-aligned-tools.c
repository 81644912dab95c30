#include "comparison/pair.h"

#include <math.h>

static Pair
compare (BallastTrial *base, BallastTrial *other)
{
  return line_up ((BallastTrial *[]){ base, other }, 2, BALLAST_VIEW_TOP_DOWN, BALLAST_GROUPING_NONE,
                  BALLAST_STATISTIC_SUM);
}

static Pair
compare_stacks (const char *base, const char *other)
{
  return compare (testing_trial_from_stacks (base, 0), testing_trial_from_stacks (other, 0));
}

static GArray *
list (const Pair *pair, BallastAlignedSearch *search, gboolean descending)
{
  return ballast_aligned_search_list (search, BALLAST_ROOT_ROW, pair->pairing, 1, BALLAST_ALIGNED_CHANGE, descending);
}

static void
assert_listed (const Pair *pair, BallastAlignedSearch *search, gboolean descending, const char *expected)
{
  GArray *matches = list (pair, search, descending);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < matches->len; i++)
    {
      guint row = 0;
      BallastView *view = ballast_aligned_view_get_source (pair->view, g_array_index (matches, guint, i), &row);

      g_string_append_printf (names, "%s ", ballast_view_get_name (view, row));
      g_assert_cmpuint (ballast_aligned_search_count_before (search, g_array_index (matches, guint, i)), ==, i);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_search_finds_each_trials_rows_in_order (void)
{
  g_auto (Pair) pair =
      compare_stacks ("main 0\nmain;a 0\nmain;a;send_old 5\nmain;b 9\nmain;b;deep 1\nmain;send_both 1\n",
                      "main 0\nmain;a 0\nmain;a;send_new 25\nmain;b 1\nmain;b;deep 1\nmain;send_both 2\n");
  g_autoptr (BallastAlignedSearch) search = ballast_aligned_search_new (pair.view, "SEND", BALLAST_SEARCH_TEXT, NULL);
  guint deep = ballast_trial_find_procedure (ballast_comparison_get_trial (pair.comparison, 0), "deep", NULL);

  assert_listed (&pair, search, FALSE, "send_both send_old send_new ");
  assert_listed (&pair, search, TRUE, "send_new send_old send_both ");
  g_assert_false (ballast_aligned_search_has_more (search));
  g_assert_cmpuint (
      ballast_aligned_search_count_before (search, ballast_aligned_view_find_symbol (pair.view, pair.pairing, 0, deep)),
      ==, 2);
}

static void
test_search_looks_below_every_call_site (void)
{
  const char *tree = "main a.c\n  solve a.c @1\n    S5 1\n  solve a.c @2\n    send a.c @6\n      S9 1\n";
  g_auto (Pair) pair = compare (testing_trial_from_tree (tree), testing_trial_from_tree (tree));
  g_autoptr (BallastAlignedSearch) search = ballast_aligned_search_new (pair.view, "send", BALLAST_SEARCH_GLOB, NULL);

  assert_listed (&pair, search, TRUE, "send ");
}

static void
test_search_says_that_it_left_matches_out (void)
{
  for (guint n_rows = 500; n_rows <= 501; n_rows++)
    {
      g_autoptr (GString) stacks = g_string_new ("main 0\n");

      for (guint i = 0; i < n_rows; i++)
        g_string_append_printf (stacks, "main;f%u 1\n", i);

      g_auto (Pair) pair = compare_stacks (stacks->str, stacks->str);
      g_autoptr (BallastAlignedSearch) search = ballast_aligned_search_new (pair.view, "f", BALLAST_SEARCH_TEXT, NULL);

      g_assert_cmpuint (list (&pair, search, TRUE)->len, ==, 500);
      g_assert_cmpint (ballast_aligned_search_has_more (search), ==, n_rows > 500);
    }
}

static void
test_bars_show_changes_that_cancel_but_not_noise (void)
{
  g_auto (Pair) moved = compare_stacks ("main 0\nmain;a 70\nmain;b 30\n", "main 0\nmain;a 30\nmain;b 70\n");
  g_auto (Pair) steady = compare_stacks ("main 1000\n", "main 1001\n");

  g_assert_cmpfloat (ballast_aligned_view_get_reach (moved.view, moved.pairing, BALLAST_NONE), ==, 40);
  g_assert_cmpfloat (ballast_aligned_view_get_reach (steady.view, steady.pairing, BALLAST_NONE), ==, 50);
  g_assert_cmpfloat (ballast_get_swing_of_change (-20, 40), ==, -0.5);
  g_assert_cmpfloat (ballast_get_swing_of_change (0, 0), ==, 0);
  g_assert_cmpfloat_with_epsilon (ballast_get_swing_of_ratio (0.5), -0.5, 1e-12);
  g_assert_cmpfloat (ballast_get_swing_of_ratio (0), ==, -1);
  g_assert_cmpfloat (ballast_get_swing_of_ratio (100), ==, 1);
  g_assert_true (isnan (ballast_get_swing_of_ratio (NAN)));
}

static BallastTrial *
derive (BallastTrial *trial, const char *name, const char *formula)
{
  BallastTrial *derived = ballast_trial_derive (trial, name, formula, NULL, NULL);

  g_assert_nonnull (derived);
  g_object_unref (trial);
  return derived;
}

static void
test_formulas_are_borrowed_only_where_they_mean_the_same (void)
{
  g_autoptr (BallastTrial) lender =
      derive (derive (derive (testing_trial_from_stacks ("main 10\n", 0), "A", "{TIME} * 2"), "B", "{TIME} * 3"), "C",
              "{TIME} * 4");
  g_autofree char *formula = g_strdup_printf (
      "$%u + 1", ballast_metric_get_id (ballast_trial_get_metric (lender, 1), BALLAST_QUANTITY_INCLUSIVE));
  g_autoptr (BallastTrial) plain = testing_trial_from_stacks ("main 1\n", 0);
  g_autoptr (BallastTrial) with_own = derive (g_object_ref (plain), "B", "{TIME} * 7");

  lender = derive (lender, "D", formula);
  g_autoptr (BallastTrial) all = ballast_borrow_derived_metrics (plain, lender);
  g_autoptr (BallastTrial) some = ballast_borrow_derived_metrics (with_own, lender);

  g_assert_cmpuint (ballast_trial_get_n_metrics (all), ==, 5);
  g_assert_cmpfloat (ballast_trial_get_total (all, &(BallastMeasure){ 4, BALLAST_STATISTIC_SUM }), ==, 3);
  /* TIME, its own B, A and C. */
  g_assert_cmpuint (ballast_trial_get_n_metrics (some), ==, 4);
  g_assert_cmpfloat (ballast_trial_get_total (some, &(BallastMeasure){ 1, BALLAST_STATISTIC_SUM }), ==, 7);
}

static void
test_rows_are_exported_below_one_header (void)
{
  g_auto (Pair) pair = compare_stacks ("main 2\n", "main 5\n");
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  guint row = 0;

  ballast_aligned_view_get_children (pair.view, BALLAST_ROOT_ROW, &row);
  g_assert_true (ballast_aligned_view_export_rows (pair.view, &row, 1, pair.pairing, BALLAST_EXPORT_FORMAT_TSV, stream,
                                                   NULL, NULL));
  g_assert_true (g_output_stream_write_all (stream, "", 1, NULL, NULL, NULL));
  g_assert_cmpstr (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)), ==,
                   "depth\tkind\tname\tfull_name\tbase_inclusive\tother_inclusive\tbase_exclusive\tother_exclusive\t"
                   "change\tratio\n0\tprocedure\tmain\tmain\t2\t5\t2\t5\t3\t2.5\n");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/aligned-search/finds-each-trials-rows-in-order", test_search_finds_each_trials_rows_in_order);
  g_test_add_func ("/aligned-search/looks-below-every-call-site", test_search_looks_below_every_call_site);
  g_test_add_func ("/aligned-search/says-that-it-left-matches-out", test_search_says_that_it_left_matches_out);
  g_test_add_func ("/swings/show-changes-that-cancel-but-not-noise", test_bars_show_changes_that_cancel_but_not_noise);
  g_test_add_func ("/borrowed-metrics/only-where-they-mean-the-same",
                   test_formulas_are_borrowed_only_where_they_mean_the_same);
  g_test_add_func ("/aligned-tools/rows-are-exported-below-one-header", test_rows_are_exported_below_one_header);
  return g_test_run ();
}
