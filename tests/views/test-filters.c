#include "support/testing.h"

static const char looped[] = "main main.c app\n"
                             "  S1 1\n"
                             "  L2\n"
                             "    S3 2\n"
                             "    L4\n"
                             "      S5 4\n"
                             "      wrap wrap.c libwrap.so\n"
                             "        L10\n"
                             "          S11 8\n"
                             "          work main.c app\n"
                             "            S20 16\n";

static BallastTrial *
filter_by (BallastTrial *trial, BallastFilterAction action, BallastFilterField field, const char *pattern)
{
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  ballast_filter_add_rule (filter, action, field, pattern);
  return ballast_filter_apply (filter, trial);
}

static void
assert_filtered (BallastTrial *trial, BallastFilterAction action, const char *pattern, BallastViewKind kind,
                 const char *expected)
{
  g_autoptr (BallastTrial) filtered = filter_by (trial, action, BALLAST_FILTER_NAME, pattern);

  testing_assert_view (filtered, kind, expected);
  g_assert_cmpfloat (ballast_trial_get_total (filtered, &(BallastMeasure){ 0 }), ==,
                     ballast_trial_get_total (trial, &(BallastMeasure){ 0 }));
}

static void
test_hidden_frame_pays_its_loop_and_frame (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (looped);

  assert_filtered (trial, BALLAST_FILTER_HIDE, "wrap", BALLAST_VIEW_TOP_DOWN,
                   "main 31 15\n"
                   "  L2 30 2\n"
                   "    L4 28 12\n"
                   "      work 16 16\n"
                   "        S20 16 16\n"
                   "      S5 4 4\n"
                   "    S3 2 2\n"
                   "  S1 1 1\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE, "wrap", BALLAST_VIEW_CALLERS, "main 31 15\nwork 16 16\n  main 16 16\n");
}

static void
test_hidden_subtree_pays_its_loop_and_frame (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (looped);

  assert_filtered (trial, BALLAST_FILTER_HIDE_SUBTREE, "wr?p", BALLAST_VIEW_FLAT,
                   "main 31 31\n"
                   "  L2 30 2\n"
                   "    L4 28 28\n"
                   "      S5 4 4\n"
                   "    S3 2 2\n"
                   "  S1 1 1\n");
}

static void
test_hidden_descendants_become_own_cost (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (looped);

  assert_filtered (trial, BALLAST_FILTER_HIDE_BELOW, "wrap", BALLAST_VIEW_CALLERS,
                   "main 31 7\nwrap 24 24\n  main 24 24\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE_BELOW, "main", BALLAST_VIEW_TOP_DOWN, "main 31 31\n");
}

static void
test_loops_can_be_hidden (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (looped);

  assert_filtered (trial, BALLAST_FILTER_HIDE_BELOW, "L4", BALLAST_VIEW_TOP_DOWN,
                   "main 31 31\n  L2 30 2\n    L4 28 28\n    S3 2 2\n  S1 1 1\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE_SUBTREE, "L4", BALLAST_VIEW_TOP_DOWN,
                   "main 31 31\n  L2 30 30\n    S3 2 2\n  S1 1 1\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE, "L4", BALLAST_VIEW_TOP_DOWN,
                   "main 31 7\n"
                   "  L2 30 6\n"
                   "    wrap 24 8\n"
                   "      L10 24 8\n"
                   "        work 16 16\n"
                   "          S20 16 16\n"
                   "        S11 8 8\n"
                   "    S5 4 4\n"
                   "    S3 2 2\n"
                   "  S1 1 1\n");
}

static void
test_cost_without_a_parent_gets_a_row (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\nmain;f 2\nidle 4\n", 0);
  g_autoptr (BallastTrial) rooted = testing_trial_from_tree ("<root>\n  main\n    S1 3\n");

  assert_filtered (trial, BALLAST_FILTER_HIDE, "main", BALLAST_VIEW_TOP_DOWN, "idle 4 4\nf 2 2\n<hidden> 1 1\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE_SUBTREE, "*", BALLAST_VIEW_FLAT, "<hidden> 7 7\n");
  assert_filtered (rooted, BALLAST_FILTER_HIDE, "<root>", BALLAST_VIEW_TOP_DOWN, "main 3 3\n  S1 3 3\n");
  assert_filtered (rooted, BALLAST_FILTER_HIDE, "main", BALLAST_VIEW_FLAT, "<root> 3 3\n");
}

static void
test_rules_by_place_and_group (void)
{
  g_autoptr (BallastTrial) tree = testing_trial_from_tree (looped);
  g_autoptr (BallastTrial) by_file = filter_by (tree, BALLAST_FILTER_HIDE, BALLAST_FILTER_FILE, "wrap.*");
  g_autoptr (BallastTrial) by_module = filter_by (tree, BALLAST_FILTER_HIDE, BALLAST_FILTER_MODULE, "lib*.so");
  g_autoptr (BallastTrial) timers =
      testing_trial_from_timers ("main 1 1 3 10\nf(int[2]) 1 0 7 7 @IO|MPI\nmain => f(int[2]) 1 0 7 7\n");
  g_autoptr (BallastTrial) by_group = filter_by (timers, BALLAST_FILTER_HIDE, BALLAST_FILTER_GROUP, "MPI");

  testing_assert_view (by_file, BALLAST_VIEW_CALLERS, "main 31 15\nwork 16 16\n  main 16 16\n");
  testing_assert_view (by_module, BALLAST_VIEW_CALLERS, "main 31 15\nwork 16 16\n  main 16 16\n");
  testing_assert_view (by_group, BALLAST_VIEW_FLAT, "main 10 10\n");
  g_assert_cmpuint (ballast_filter_count_matches (tree, BALLAST_FILTER_FILE, "main.c"), ==, 2);
  g_assert_cmpuint (ballast_filter_count_matches (timers, BALLAST_FILTER_NAME, "f(int[2])"), ==, 1);
  g_assert_cmpuint (ballast_filter_count_matches (timers, BALLAST_FILTER_NAME, "F"), ==, 0);
}

static void
test_escaped_name_fits_itself_alone (void)
{
  static const char *const names[] = { "operator*", "operator*=", "operator+", "is?", "is!", "a\\*", "a\\b", "a*" };
  g_autoptr (GString) stacks = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_string_append_printf (stacks, "main;%s 1\n", names[i]);

  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (stacks->str, 0);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *pattern = ballast_filter_escape (names[i]);

      g_assert_cmpuint (ballast_filter_count_matches (trial, BALLAST_FILTER_NAME, pattern), ==, 1);
    }
  g_assert_cmpuint (ballast_filter_count_matches (trial, BALLAST_FILTER_NAME, "operator*"), ==, 3);
  g_assert_cmpuint (ballast_filter_count_matches (trial, BALLAST_FILTER_NAME, "o?erator\\**"), ==, 2);
  g_assert_cmpuint (ballast_filter_count_matches (trial, BALLAST_FILTER_NAME, "a\\b"), ==, 1);
}

static void
test_runtimes_keep_the_programs_calls (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("__libc_start_main;main;MPI_Wait;opal_progress;poll 5\n"
                                                              "__libc_start_main;main;GOMP_parallel;body 3\n"
                                                              "__libc_start_main;main;mpi_exchange_halo;pack 1\n",
                                                              0);
  g_autoptr (BallastFilter) filter = ballast_filter_new_for_runtimes ();
  g_autoptr (BallastTrial) filtered = ballast_filter_apply (filter, trial);

  testing_assert_view (filtered, BALLAST_VIEW_TOP_DOWN,
                       "main 9 0\n  MPI_Wait 5 5\n  body 3 3\n  mpi_exchange_halo 1 0\n    pack 1 1\n");
}

static void
test_no_paths_leave_no_caller (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\nmain;f 2\nmain;f;g 4\n", 1);
  g_autoptr (BallastTrial) filtered = filter_by (trial, BALLAST_FILTER_HIDE_SUBTREE, BALLAST_FILTER_NAME, "f");

  testing_assert_view (filtered, BALLAST_VIEW_FLAT, "main 7 1\ng 4 4\n<hidden> 2 2\n");
  g_assert_nonnull (strstr (ballast_trial_get_notices (filtered)[0], "no callees could be hidden"));
  g_assert_null (ballast_trial_get_notices (trial)[0]);
}

static void
test_pairs_are_still_never_divided (void)
{
  g_autoptr (BallastTrial) trial =
      testing_trial_from_stacks ("main;a;g 1\nmain;a;g;f 8\nmain;b;g 2\nmain;b;g;f 4\n", 2);

  assert_filtered (trial, BALLAST_FILTER_HIDE, "f", BALLAST_VIEW_FLAT, "g 15 15\nmain 15 0\na 9 0\nb 6 0\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE_SUBTREE, "a", BALLAST_VIEW_FLAT,
                   "main 15 9\nf 12 12 all-callers\ng 6 2\nb 6 0\n");
  assert_filtered (trial, BALLAST_FILTER_HIDE, "g", BALLAST_VIEW_TOP_DOWN,
                   "main 15 0\n"
                   "  a 9 1\n"
                   "    <hidden> 8 0\n"
                   "      f 12 12 all-callers\n"
                   "  b 6 2\n"
                   "    <hidden> 4 0\n"
                   "      f 12 12 all-callers\n");
}

static void
test_samples_move_no_cost (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("sampling");
  g_autoptr (BallastTrial) filtered = filter_by (trial, BALLAST_FILTER_HIDE_SUBTREE, BALLAST_FILTER_NAME, "[CONTEXT]*");

  testing_assert_view (filtered, BALLAST_VIEW_FLAT,
                       ".TAU application 1515246 379\nmain 1514867 56\ncompute 1514811 1514811\n");
}

static void
test_phases_are_not_counted_twice (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("phases");
  g_autoptr (BallastTrial) filtered = filter_by (trial, BALLAST_FILTER_HIDE_SUBTREE, BALLAST_FILTER_NAME, "smooth");

  g_assert_cmpfloat (testing_flat_value (filtered, "cycle 1", BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 7 + 100152);
  g_assert_cmpfloat (testing_flat_value (filtered, "transfer", BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 580969);
}

static void
test_rows_are_found_again (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (looped);
  g_autoptr (BallastTrial) filtered = filter_by (trial, BALLAST_FILTER_HIDE, BALLAST_FILTER_NAME, "wrap");
  guint work = ballast_trial_find_procedure (trial, "work", NULL);
  guint wrap = ballast_trial_find_procedure (trial, "wrap", NULL);

  for (guint kind = BALLAST_VIEW_TOP_DOWN; kind <= BALLAST_VIEW_FLAT; kind++)
    {
      g_autoptr (BallastView) before = ballast_view_new (trial, kind, NULL);
      g_autoptr (BallastView) after = kind == BALLAST_VIEW_FLAT
                                          ? ballast_view_new_flat (filtered, BALLAST_GROUPING_MODULE)
                                          : ballast_view_new (filtered, kind, NULL);
      guint row = ballast_view_find_symbol (before, work, &(BallastMeasure){ 0 });
      guint same = ballast_view_find_same_row (after, before, row);

      g_assert_cmpstr (ballast_view_get_name (after, same), ==, "work");
      g_assert_cmpuint (ballast_view_find_same_row (before, after, same), ==, row);
      g_assert_cmpuint (
          ballast_view_find_same_row (after, before, ballast_view_find_symbol (before, wrap, &(BallastMeasure){ 0 })),
          ==, BALLAST_NONE);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/filters/hidden-frame-pays-its-loop-and-frame", test_hidden_frame_pays_its_loop_and_frame);
  g_test_add_func ("/filters/hidden-subtree-pays-its-loop-and-frame", test_hidden_subtree_pays_its_loop_and_frame);
  g_test_add_func ("/filters/hidden-descendants-become-own-cost", test_hidden_descendants_become_own_cost);
  g_test_add_func ("/filters/loops-can-be-hidden", test_loops_can_be_hidden);
  g_test_add_func ("/filters/cost-without-a-parent-gets-a-row", test_cost_without_a_parent_gets_a_row);
  g_test_add_func ("/filters/rules-by-place-and-group", test_rules_by_place_and_group);
  g_test_add_func ("/filters/escaped-name-fits-itself-alone", test_escaped_name_fits_itself_alone);
  g_test_add_func ("/filters/runtimes-keep-the-programs-calls", test_runtimes_keep_the_programs_calls);
  g_test_add_func ("/filters/no-paths-leave-no-caller", test_no_paths_leave_no_caller);
  g_test_add_func ("/filters/pairs-are-still-never-divided", test_pairs_are_still_never_divided);
  g_test_add_func ("/filters/samples-move-no-cost", test_samples_move_no_cost);
  g_test_add_func ("/filters/phases-are-not-counted-twice", test_phases_are_not_counted_twice);
  g_test_add_func ("/filters/rows-are-found-again", test_rows_are_found_again);
  return g_test_run ();
}
