/* Flat by file and module, and the other things that are read off a view: call sites, line costs and exports. */

#include "support/testing.h"
#include "views/ballast-hot-rows-private.h"

#include <math.h>

static const char tree[] = "<root>\n"
                           "  main a.c app\n"
                           "    L2\n"
                           "      S3 1 3\n"
                           "      f a.c app @3\n"
                           "        L10\n"
                           "          S11 2\n"
                           "          g b.c lib @12\n"
                           "            S20 0 8\n"
                           "            f a.c app @21\n"
                           "              L10\n"
                           "                S11 0 16\n"
                           "    h @5\n"
                           "      S30 32\n";

static void
assert_rows (BallastView *view, BallastStatistic statistic, guint depth, const char *expected)
{
  g_autofree char *text = testing_dump_rows (view, &(BallastMeasure){ 0, statistic }, depth);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_groups_count_the_outermost (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastView) modules = ballast_view_new_flat (trial, BALLAST_GROUPING_MODULE);
  g_autoptr (BallastView) files = ballast_view_new_flat (trial, BALLAST_GROUPING_FILE);

  assert_rows (modules, BALLAST_STATISTIC_SUM, 0,
               "app 62 22\n"
               "  a.c 62 22\n"
               "    main 62 4\n"
               "      L2 30 4\n"
               "        S3 4 4\n"
               "    f 26 18\n"
               "      L10 26 18\n"
               "        S11 18 18\n"
               "<unknown module> 32 32\n"
               "  <unknown file> 32 32\n"
               "    h 32 32\n"
               "      S30 32 32\n"
               "lib 24 8\n"
               "  b.c 24 8\n"
               "    g 24 8\n"
               "      S20 8 8\n");
  assert_rows (files, BALLAST_STATISTIC_MAX, 1, "a.c 35 19\n<unknown file> 32 32\nb.c 24 8\n");
}

static void
test_tau_files_need_whole_paths_for_inclusive (void)
{
  const char *stacks = "f [{a.c} {1}] 1\nf [{a.c} {1}];g [{a.c} {5}] 2\nf [{a.c} {1}];g [{a.c} {5}];h [{b.c} {1}] 4\n";
  g_autoptr (BallastTrial) whole = testing_trial_from_stacks (stacks, 0);
  g_autoptr (BallastTrial) flat = testing_trial_from_stacks (stacks, 1);
  g_autoptr (BallastView) whole_view = ballast_view_new_flat (whole, BALLAST_GROUPING_FILE);
  g_autoptr (BallastView) flat_view = ballast_view_new_flat (flat, BALLAST_GROUPING_FILE);

  assert_rows (whole_view, BALLAST_STATISTIC_SUM, 0, "a.c 7 3\n  f 7 1\n  g 6 2\nb.c 4 4\n  h 4 4\n");
  assert_rows (flat_view, BALLAST_STATISTIC_SUM, 1, "b.c 4 4\na.c - 3\n");
}

static void
test_samples_stay_out_of_their_file (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers (
      "f [{a.c} {1}] 1 0 9 9\n[SAMPLE] f [{a.c} {2}] 1 0 8 8\n[SAMPLE] g [{b.c} {2}] 1 0 1 1\n");
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_FILE);

  assert_rows (view, BALLAST_STATISTIC_SUM, 0,
               "a.c 9 9\n  f 9 9\n  [SAMPLE] f 8 8 overlay\nb.c 1 1 overlay\n  [SAMPLE] g 1 1 overlay\n");
}

static void
test_flatten_keeps_rows_without_children (void)
{
  static const char *const expected[] = { "app <unknown module> lib ", "a.c <unknown file> b.c ", "main h f g ",
                                          "S30 L2 L10 S20 ", "S30 S11 S20 S3 " };
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_MODULE);

  for (guint n_levels = 0; n_levels < G_N_ELEMENTS (expected); n_levels++)
    {
      g_autoptr (GArray) rows = ballast_view_flatten (view, BALLAST_ROOT_ROW, n_levels);
      g_autoptr (GString) names = g_string_new (NULL);

      ballast_view_sort_rows (view, rows, &(BallastMeasure){ 0 }, BALLAST_SORT_INCLUSIVE, TRUE);
      for (guint i = 0; i < rows->len; i++)
        g_string_append_printf (names, "%s ", ballast_view_get_name (view, g_array_index (rows, guint, i)));
      g_assert_cmpstr (names->str, ==, expected[n_levels]);
    }
}

static guint
find_row (BallastView *view, const char *name)
{
  return ballast_view_find_symbol (view, ballast_trial_find_procedure (ballast_view_get_trial (view), name, NULL),
                                   &(BallastMeasure){ 0 });
}

static void
test_call_sites (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastView) top_down = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastView) callers = ballast_view_new (trial, BALLAST_VIEW_CALLERS, NULL);
  g_autoptr (GArray) callers_of_f =
      ballast_view_sort_children (callers, find_row (callers, "f"), &(BallastMeasure){ 0 }, BALLAST_SORT_NAME, FALSE);
  guint g = find_row (top_down, "g");
  guint line = 0;

  g_assert_cmpstr (ballast_view_get_call_site (top_down, g, &line), ==, "a.c");
  g_assert_cmpuint (line, ==, 12);
  g_assert_cmpuint (ballast_view_get_procedure (top_down, ballast_view_get_parent (top_down, g)), ==,
                    ballast_trial_find_procedure (trial, "f", NULL));
  g_assert_cmpstr (ballast_view_get_call_site (callers, g_array_index (callers_of_f, guint, 0), &line), ==, "b.c");
  g_assert_cmpuint (line, ==, 21);
  g_assert_null (ballast_view_get_call_site (callers, find_row (callers, "f"), &line));
}

static void
test_line_costs_hold_calls (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastLineCosts) costs = ballast_line_costs_new (trial, "a.c");
  const guint expected[] = { 3, 5, 11, 12 };
  guint n_lines = 0;
  const guint *lines = ballast_line_costs_get_lines (costs, &n_lines);

  g_assert_cmpmem (lines, n_lines * sizeof *lines, expected, sizeof expected);
  g_assert_cmpfloat (ballast_line_costs_get_value (costs, 3, &(BallastMeasure){ 0 }), ==, 4 + 26);
  g_assert_cmpfloat (ballast_line_costs_get_value (costs, 11, &(BallastMeasure){ 0, BALLAST_STATISTIC_MAX }), ==, 16);
  g_assert_cmpfloat (ballast_line_costs_get_share (costs, 5, &(BallastMeasure){ 0 }), ==, 32 / 62.0);
  g_assert_true (isnan (ballast_line_costs_get_value (costs, 4, &(BallastMeasure){ 0 })));
}

static void
test_line_costs_of_timers_and_samples (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("sampling");
  g_autoptr (BallastLineCosts) costs = ballast_line_costs_new (trial, "sampling.c");
  g_autofree char *meaning = ballast_line_costs_explain (costs, 15, &(BallastMeasure){ 0 });

  g_assert_cmpfloat (ballast_line_costs_get_value (costs, 27, &(BallastMeasure){ 0 }), ==, 1514811);
  g_assert_cmpfloat (ballast_line_costs_get_value (costs, 15, &(BallastMeasure){ 0 }), ==, 762947);
  g_assert_nonnull (strstr (meaning, "samples"));
}

static void
test_export_has_every_shown_metric (void)
{
  g_autoptr (BallastTrial) base = testing_trial_from_timers ("=f,g [{a.c} {4}] 2 0 3 3\n");
  g_autoptr (BallastTrial) trial = ballast_trial_derive (base, "+half", "{TIME} / 2", NULL, NULL);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  guint row = 0;

  ballast_view_get_children (view, BALLAST_ROOT_ROW, &row);
  g_assert_true (ballast_view_export_rows (view, &row, 1, &(BallastMeasure){ 0 }, (guint[]){ 1 }, 1,
                                           BALLAST_EXPORT_FORMAT_CSV, stream, NULL, NULL));
  g_output_stream_write (stream, "", 1, NULL, NULL);
  g_assert_cmpstr (
      g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)), ==,
      "depth,kind,name,full_name,file,line,inclusive,exclusive,calls,basis,'+half inclusive,'+half exclusive\n"
      "0,procedure,\"'=f,g\",\"'=f,g [{a.c} {4}]\",a.c,4,3,3,2,exact,1.5,1.5\n");
}

static void
test_many_rows_are_in_order (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);

  for (guint i = 0; i < 2500; i++)
    g_string_append_printf (stacks, "m;p%u %u\n", i, 1 + i * 7 % 2500);

  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (stacks->str, 0);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  BallastMeasure sum = { 0 };
  g_autoptr (GArray) rows = ballast_view_sort_children (view, BALLAST_ROOT_ROW, &sum, BALLAST_SORT_EXCLUSIVE, FALSE);

  g_assert_cmpuint (rows->len, ==, 2501);
  for (guint i = 0; i < rows->len; i++)
    g_assert_cmpfloat (ballast_view_get_value (view, g_array_index (rows, guint, i), BALLAST_QUANTITY_EXCLUSIVE, &sum),
                       ==, i);
}

/* Enough of them tie for the view to rank its names. */
static void
test_equal_rows_go_by_name (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);

  for (guint i = 0; i < 21000; i++)
    g_string_append_printf (stacks, "%c%05u %u\n", "pP"[i % 2], i * 11 % 21000, 1 + i % 3);

  g_autofree char *path = testing_write_file ("run.folded", stacks->str, -1);
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  BallastMeasure sum = { 0 };
  g_autoptr (GArray) rows = ballast_view_sort_children (view, BALLAST_ROOT_ROW, &sum, BALLAST_SORT_EXCLUSIVE, TRUE);
  g_autoptr (GArray) named = ballast_view_sort_children (view, BALLAST_ROOT_ROW, &sum, BALLAST_SORT_NAME, TRUE);

  g_assert_cmpuint (rows->len, ==, 21000);
  for (guint i = 0; i < rows->len; i++)
    {
      guint row = g_array_index (rows, guint, i);

      g_assert_cmpfloat (ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE, &sum), ==,
                         (guint) (3 - i / 7000));
      if (i % 7000 > 0)
        g_assert_cmpstr (ballast_view_get_name (view, row) + 1, >,
                         ballast_view_get_name (view, g_array_index (rows, guint, i - 1)) + 1);
      g_assert_cmpuint (g_ascii_strtoull (ballast_view_get_name (view, g_array_index (named, guint, i)) + 1, NULL, 10),
                        ==, 20999 - i);
    }
}

static void
assert_hottest_line (BallastTrial *trial, const BallastMeasure *measure, const char *expected)
{
  g_autoptr (BallastView) flat = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  guint row = ballast_view_find_hottest_line (flat, measure, NULL);

  g_assert_cmpuint (row, !=, BALLAST_NONE);
  g_assert_cmpstr (ballast_view_get_name (flat, row), ==, expected);
}

/* The lines of f make up for each other, so f itself does not deviate at all. */
static void
test_line_can_deviate_more_than_its_procedure (void)
{
  g_autoptr (BallastTrial) trial =
      testing_trial_from_tree ("main a.c\n  S1 1 3\n  f a.c\n    S5 0 20\n    S6 10 0\n    S7 10 0\n");

  assert_hottest_line (trial, &(BallastMeasure){ 0, BALLAST_STATISTIC_STDDEV }, "S5");
}

/* A − B is 10 on line 1, but below 0 for main as a whole. */
static void
test_line_can_exceed_its_procedure_in_a_difference (void)
{
  g_autofree char *path =
      testing_write_file ("callgrind.out", "events: A B\nfl=a.c\nfn=main\n1 10 0\n2 0 20\nfn=f\n5 8 0\n", -1);
  g_autoptr (BallastTrial) base = testing_open (path);
  g_autoptr (BallastTrial) trial = ballast_trial_derive (base, "D", "A - B", NULL, NULL);

  assert_hottest_line (trial, &(BallastMeasure){ 2, BALLAST_STATISTIC_SUM }, "a.c:1");
}

static void
test_negative_row_lowers_its_line (void)
{
  g_autoptr (BallastTrial) base = testing_trial_from_tree ("main a.c\n  S7 20\n  S9 10\n  L7\n    S7 -15\n");
  g_autoptr (BallastTrial) trial = ballast_trial_derive (base, "D", "2 * TIME", NULL, NULL);

  assert_hottest_line (trial, &(BallastMeasure){ 1, BALLAST_STATISTIC_SUM }, "S9");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/flat/groups-count-the-outermost", test_groups_count_the_outermost);
  g_test_add_func ("/flat/tau-files-need-whole-paths-for-inclusive", test_tau_files_need_whole_paths_for_inclusive);
  g_test_add_func ("/flat/samples-stay-out-of-their-file", test_samples_stay_out_of_their_file);
  g_test_add_func ("/flat/flatten-keeps-rows-without-children", test_flatten_keeps_rows_without_children);
  g_test_add_func ("/flat/call-sites", test_call_sites);
  g_test_add_func ("/flat/line-costs-hold-calls", test_line_costs_hold_calls);
  g_test_add_func ("/flat/line-costs-of-timers-and-samples", test_line_costs_of_timers_and_samples);
  g_test_add_func ("/flat/export-has-every-shown-metric", test_export_has_every_shown_metric);
  g_test_add_func ("/flat/many-rows-are-in-order", test_many_rows_are_in_order);
  g_test_add_func ("/flat/equal-rows-go-by-name", test_equal_rows_go_by_name);
  g_test_add_func ("/flat/line-can-deviate-more-than-its-procedure", test_line_can_deviate_more_than_its_procedure);
  g_test_add_func ("/flat/line-can-exceed-its-procedure-in-a-difference",
                   test_line_can_exceed_its_procedure_in_a_difference);
  g_test_add_func ("/flat/negative-row-lowers-its-line", test_negative_row_lowers_its_line);
  return g_test_run ();
}
