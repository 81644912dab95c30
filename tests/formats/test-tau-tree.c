/* What TAU's timers mean. Lines are NAME CALLS CHILD_CALLS EXCLUSIVE INCLUSIVE. */

#include "support/testing.h"

#include "model/ballast-trial-private.h"

static double
get_total (BallastTrial *trial)
{
  return ballast_trial_get_total (trial, &(BallastMeasure){ 0 });
}

static void
assert_note (BallastTrial *trial, BallastViewKind kind, const char *words)
{
  g_autoptr (BallastView) view = ballast_view_new (trial, kind, NULL);
  g_autofree char *note = ballast_view_dup_note (view);

  if (words == NULL)
    g_assert_null (note);
  else
    g_assert_nonnull (strstr (note, words));
}

static void
test_paths_are_not_added_to_flat_timers (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 1 3 10\n"
                                                              "operator<=> 1 0 7 7\n"
                                                              "main   => operator<=>  1 0 7 7\n");

  g_assert_cmpfloat (get_total (trial), ==, 10);
  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 10 3\n  operator<=> 7 7\n");
  assert_note (trial, BALLAST_VIEW_TOP_DOWN, NULL);
}

static void
test_no_paths_gives_only_flat (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 1 3 10\nwork 1 0 7 7\n");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (ballast_view_choose_kind (trial), ==, BALLAST_VIEW_FLAT);
  g_assert_null (ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE);
  testing_assert_view (trial, BALLAST_VIEW_FLAT, "main 10 3\nwork 7 7\n");
}

static void
test_pairs_are_never_divided (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main;a;g;f 9\nmain;b;g;f 1\nmain;a;x;y 5\n", 2);

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN,
                       "main 15 0\n"
                       "  a 14 0\n"
                       "    g 9 0\n"
                       "      f 10 10 all-callers\n"
                       "    x 5 0\n"
                       "      y 5 5\n"
                       "  b 1 0\n"
                       "    g 1 0\n"
                       "      f 10 10 all-callers\n");
  assert_note (trial, BALLAST_VIEW_TOP_DOWN, "caller–callee pairs");
  assert_note (trial, BALLAST_VIEW_FLAT, NULL);

  g_autofree char *callers = testing_dump_view (trial, BALLAST_VIEW_CALLERS, &(BallastMeasure){ 0 }, 3);

  g_assert_nonnull (strstr (callers, "f 10 10\n  g 10 10\n    a 9 0 all-callers\n    b 1 0 all-callers\n"));
  g_assert_nonnull (strstr (callers, "y 5 5\n  x 5 5\n    a 5 5\n"));
}

static void
test_pairs_stop_at_a_cycle (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main;f 1\nmain;f;f 2\nmain;f;f;f 4\n", 2);

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 7 0\n  f 7 1\n    f 6 6 all-callers\n");
  testing_assert_view (trial, BALLAST_VIEW_CALLERS,
                       "f 7 7\n"
                       "  main 7 1\n"
                       "  f 6 6\n"
                       "    main 7 1 all-callers\n"
                       "    f 6 6 all-callers\n"
                       "main 7 0\n");
}

static void
test_each_thread_has_its_own_roots (void)
{
  const char *stacks = "main;region;loop 5\n--\nregion;loop 7\n--\nregion;loop 1\n";
  const char *expected = "region 8 0\n"
                         "  loop 8 8\n"
                         "main 5 0\n"
                         "  region 5 0\n"
                         "    loop 5 5\n";
  g_autoptr (BallastTrial) complete = testing_trial_from_stacks (stacks, 0);
  g_autoptr (BallastTrial) pairs = testing_trial_from_stacks (stacks, 2);

  testing_assert_view (complete, BALLAST_VIEW_TOP_DOWN, expected);
  testing_assert_view (pairs, BALLAST_VIEW_TOP_DOWN, expected);
}

static void
test_samples_are_overlays (void)
{
  g_autoptr (BallastTrial) trial =
      testing_trial_from_timers ("main 1 0 10 10\n"
                                 "[CONTEXT] main 3 0 0 11\n"
                                 "[SAMPLE] f 3 0 11 11\n"
                                 "main [ <n> = <1> ] 1 0 4 4\n"
                                 "main => [CONTEXT] main 3 0 0 11\n"
                                 "main => [CONTEXT] main => [SAMPLE] f 3 0 11 11\n"
                                 "[CONTEXT] main => [SAMPLE] f 3 0 11 11 @TAU_CALLPATH_DERIVED\n");

  g_assert_cmpfloat (get_total (trial), ==, 10);
  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN,
                       "main 10 10\n"
                       "  [CONTEXT] main 11 0 overlay\n"
                       "    [SAMPLE] f 11 11 overlay\n");
  testing_assert_view (trial, BALLAST_VIEW_CALLERS,
                       "[SAMPLE] f 11 11 overlay\n"
                       "  [CONTEXT] main 11 11 overlay\n"
                       "    main 11 11 overlay\n"
                       "[CONTEXT] main 11 0 overlay\n"
                       "  main 11 0 overlay\n"
                       "main 10 10\n"
                       "main [n = 1] 4 4 overlay\n");
}

static void
test_samples_without_paths_stand_below_their_timer (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 1 3 10\n"
                                                              "work 1 0 7 7\n"
                                                              "[CONTEXT] work 2 0 0 6\n"
                                                              "work => [CONTEXT] work 2 0 0 6\n");

  g_assert_cmpint (ballast_view_choose_kind (trial), ==, BALLAST_VIEW_FLAT);
  testing_assert_view (trial, BALLAST_VIEW_FLAT,
                       "main 10 3\n"
                       "work 7 7\n"
                       "  [CONTEXT] work 6 0 overlay\n"
                       "[CONTEXT] work 6 0 overlay\n");
}

static void
test_derived_tails_are_no_depth_limit (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 1 0 4\na 1 1 0 4\nb 1 0 4 4\n"
                                                              "main => a 1 1 0 4\n"
                                                              "main => a => b 1 0 4 4\n"
                                                              "a => b 1 0 4 4 @TAU_CALLPATH_DERIVED\n");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 4 0\n  a 4 0\n    b 4 4\n");
  assert_note (trial, BALLAST_VIEW_TOP_DOWN, NULL);
}

static void
test_throttled_timer_is_one_procedure (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 4 1 8\n"
                                                              "f [THROTTLED] 2 0 3 3 @TAU_DISABLE\n"
                                                              "g [THROTTLED] 2 0 4 4\n"
                                                              "main => f 2 0 3 3\n"
                                                              "main => g void (int) 2 0 4 4\n"
                                                              "--\n"
                                                              "main 1 2 1 31\n"
                                                              "f 1 0 10 10\n"
                                                              "g void (int) 1 0 20 20\n"
                                                              "main => f 1 0 10 10\n"
                                                              "main => g void (int) 1 0 20 20\n");

  testing_assert_view (trial, BALLAST_VIEW_FLAT, "main 39 2\ng void (int) 24 24\nf 13 13\n");
  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 39 2\n  g void (int) 24 24\n  f 13 13\n");
  g_assert_cmpint (ballast_trial_get_symbol_flags (trial, ballast_trial_find_procedure (trial, "f", NULL)), ==,
                   BALLAST_SYMBOL_THROTTLED);
}

static void
test_phases_hold_what_ran_in_them (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 1 1 10 @TAU_PHASE\n"
                                                              "setup 1 1 2 9 @TAU_PHASE\n"
                                                              "smooth 1 1 3 7\n"
                                                              "copy 1 0 4 4\n"
                                                              "main => setup 1 1 2 9\n"
                                                              "setup => smooth 1 1 3 7\n"
                                                              "setup => copy 1 0 4 4\n");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 10 1\n  setup 9 2\n    smooth 7 3\n    copy 4 4\n");
  assert_note (trial, BALLAST_VIEW_TOP_DOWN, "can overlap");
}

static void
test_thread_without_paths_keeps_the_total (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 1 3 10\nwork 1 0 7 7\nmain => work 1 0 7 7\n--\n"
                                                              "main 1 1 1 6\nwork 1 0 5 5\n");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 10 3\n  work 7 7\n<no call paths> 6 6\n");
  testing_assert_view (trial, BALLAST_VIEW_FLAT, "main 16 4\nwork 12 12\n");
  g_assert_nonnull (strstr (ballast_trial_get_notices (trial)[0], "1 thread recorded no call paths"));
}

static void
test_missing_timers_lose_nothing (void)
{
  g_autoptr (BallastTrial) no_flat = testing_trial_from_timers ("main 1 1 3 10\nmain => work 1 0 7 7\n");
  g_autoptr (BallastTrial) no_path = testing_trial_from_timers ("main 1 1 1 10\na 1 1 2 9\nb 1 1 3 7\nc 1 0 4 4\n"
                                                                "main => a 1 1 2 9\n"
                                                                "main => a => b => c 1 0 4 4\n");

  testing_assert_view (no_flat, BALLAST_VIEW_FLAT, "main 10 3\nwork 7 7\n");
  testing_assert_view (no_path, BALLAST_VIEW_TOP_DOWN, "main 10 1\n  a 9 2\n    b - -\n      c 4 4\nb 7 3\n");
  g_assert_nonnull (strstr (ballast_trial_get_notices (no_path)[0], "lack the call paths"));
}

static void
test_arrow_in_a_name_is_no_path (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("main 1 2 1 10\nhost=>device 1 0 6 6\nf 1 0 3 3\n"
                                                              "main => host=>device 1 0 6 6 @TAU_CALLPATH\n"
                                                              "main=>f 1 0 3 3 @TAU_CALLPATH\n");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 10 1\n  host=>device 6 6\n  f 3 3\n");
}

static void
test_call_site_stands_below_its_caller (void)
{
  g_autoptr (BallastTrial) trial =
      testing_trial_from_timers ("main 1 1 0 4\na 1 1 0 4\nf 1 0 4 4\n[CALLSITE] f 1 0 4 4\n"
                                 "main => a 1 1 0 4\n"
                                 "main => a => f 1 0 4 4\n"
                                 "a => main => [CALLSITE] f 1 0 4 4\n");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 4 0\n  a 4 0\n    [CALLSITE] f 4 4 overlay\n    f 4 4\n");
}

static void
test_throttled_timer_with_a_type_and_no_paths (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("f() [THROTTLED] 9 0 3 3\n--\nf() void (int) 2 0 4 4\n");

  testing_assert_view (trial, BALLAST_VIEW_FLAT, "f 7 7\n");
}

static void
test_hot_path_follows_phases (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("phases");
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  guint root = ballast_view_get_hot_child (view, BALLAST_ROOT_ROW, &(BallastMeasure){ 0 });

  g_assert_cmpstr (ballast_view_get_name (view, ballast_view_get_hot_child (view, root, &(BallastMeasure){ 0 })), ==,
                   "solve");
}

/* Both procedures of each level call both of the next, so the pairs stand for a tree of 2^5000 rows. */
static void
test_tails_grow_with_the_file (void)
{
  const guint n_levels = 5000;

  if (!testing_under_memory_cap (48))
    return;

  g_autoptr (GString) text = g_string_new (NULL);

  for (guint level = 0; level < n_levels; level++)
    for (const char *name = "ab"; *name != '\0'; name++)
      {
        guint inclusive = 2 * (n_levels - level);
        guint n_callees = level + 1 < n_levels;

        g_string_append_printf (text, "%c%u 2 %u 2 %u\n", *name, level, 2 * n_callees, inclusive);
        for (const char *caller = "ab"; level > 0 && *caller != '\0'; caller++)
          g_string_append_printf (text, "%c%u => %c%u 1 %u 1 %u\n", *caller, level - 1, *name, level, n_callees,
                                  inclusive / 2);
      }

  g_autoptr (BallastTrial) trial = testing_trial_from_timers (g_strchomp (text->str));

  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0 }), ==, 4 * n_levels);
  g_assert_cmpuint (trial->path_depth, ==, 2);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/tau-tree/paths-are-not-added-to-flat-timers", test_paths_are_not_added_to_flat_timers);
  g_test_add_func ("/tau-tree/no-paths-gives-only-flat", test_no_paths_gives_only_flat);
  g_test_add_func ("/tau-tree/pairs-are-never-divided", test_pairs_are_never_divided);
  g_test_add_func ("/tau-tree/pairs-stop-at-a-cycle", test_pairs_stop_at_a_cycle);
  g_test_add_func ("/tau-tree/each-thread-has-its-own-roots", test_each_thread_has_its_own_roots);
  g_test_add_func ("/tau-tree/samples-are-overlays", test_samples_are_overlays);
  g_test_add_func ("/tau-tree/samples-without-paths-stand-below-their-timer",
                   test_samples_without_paths_stand_below_their_timer);
  g_test_add_func ("/tau-tree/derived-tails-are-no-depth-limit", test_derived_tails_are_no_depth_limit);
  g_test_add_func ("/tau-tree/throttled-timer-is-one-procedure", test_throttled_timer_is_one_procedure);
  g_test_add_func ("/tau-tree/phases-hold-what-ran-in-them", test_phases_hold_what_ran_in_them);
  g_test_add_func ("/tau-tree/thread-without-paths-keeps-the-total", test_thread_without_paths_keeps_the_total);
  g_test_add_func ("/tau-tree/missing-timers-lose-nothing", test_missing_timers_lose_nothing);
  g_test_add_func ("/tau-tree/arrow-in-a-name-is-no-path", test_arrow_in_a_name_is_no_path);
  g_test_add_func ("/tau-tree/call-site-stands-below-its-caller", test_call_site_stands_below_its_caller);
  g_test_add_func ("/tau-tree/throttled-timer-with-a-type-and-no-paths", test_throttled_timer_with_a_type_and_no_paths);
  g_test_add_func ("/tau-tree/tails-grow-with-the-file", test_tails_grow_with_the_file);
  g_test_add_func ("/tau-tree/hot-path-follows-phases", test_hot_path_follows_phases);
  return g_test_run ();
}
