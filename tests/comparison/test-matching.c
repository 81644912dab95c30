/* Which rows of two trials are the same. */

#include "comparison/pair.h"

#include <math.h>

static double
get_value (const Pair *pair, guint row, guint trial, BallastAlignedKey key)
{
  return ballast_aligned_view_get_value (pair->view, row, pair->pairing, trial, key);
}

/* Lines of `NAME INCLUSIVE...`, by name, with "-" for a row that a trial lacks and "?" after an unknown change. */
static void
assert_rows (const Pair *pair, const char *expected)
{
  g_autoptr (GArray) rows =
      ballast_aligned_view_list_rows (pair->view, pair->pairing, BALLAST_ALIGNED_NAME, 0, 0, FALSE, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      guint row = g_array_index (rows, guint, i);
      guint own = 0;
      BallastView *view = ballast_aligned_view_get_source (pair->view, row, &own);

      g_string_append_printf (text, "%*s%s", 2 * (int) ballast_aligned_view_get_depth (pair->view, row), "",
                              ballast_view_get_name (view, own));
      for (guint trial = 0; trial < ballast_comparison_get_n_trials (pair->comparison); trial++)
        if (ballast_aligned_view_get_row_in (pair->view, row, trial) == BALLAST_NONE)
          g_string_append (text, " -");
        else
          g_string_append_printf (text, " %g", get_value (pair, row, trial, BALLAST_ALIGNED_INCLUSIVE));
      g_string_append (text, isnan (get_value (pair, row, 1, BALLAST_ALIGNED_CHANGE)) ? " ?\n" : "\n");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_timers (const char *base, const char *other, const char *expected)
{
  BallastTrial *trials[] = { testing_trial_from_timers (base), testing_trial_from_timers (other) };
  g_auto (Pair) pair = line_up (trials, 2, BALLAST_VIEW_FLAT, BALLAST_GROUPING_NONE, BALLAST_STATISTIC_SUM);

  assert_rows (&pair, expected);
}

static Pair
line_up_trees (const char *base, const char *other, BallastStatistic statistic)
{
  BallastTrial *trials[] = { testing_trial_from_tree (base), testing_trial_from_tree (other) };

  return line_up (trials, 2, BALLAST_VIEW_TOP_DOWN, BALLAST_GROUPING_NONE, statistic);
}

static void
assert_trees (const char *base, const char *other, const char *expected)
{
  g_auto (Pair) pair = line_up_trees (base, other, BALLAST_STATISTIC_SUM);

  assert_rows (&pair, expected);
}

static void
test_moved_and_rebuilt (void)
{
  assert_timers ("void f(int) C [{/one/src/a.c} {10,1}-{20,1}] 1 0 1 1\n"
                 "void f(double) C [{/one/src/a.c} {30,1}-{40,1}] 1 0 2 2\n"
                 "UNRESOLVED /one/lib/libm.so 1 0 3 3\n"
                 "void g(int) C [{/one/src/a.c} {50,1}-{60,1}] 1 0 4 4\n",
                 "void f(double) C [{/build/two/src/a.c} {10,1}-{20,1}] 1 0 20 20\n"
                 "void f(int) C [{/build/two/src/a.c} {30,1}-{40,1}] 1 0 10 10\n"
                 "UNRESOLVED /build/two/lib/libm.so 1 0 30 30\n"
                 "long g(long) C [{/build/two/src/a.c} {55,1}-{65,1}] [THROTTLED] 1 0 40 40\n",
                 "f 1 10\nf 2 20\ng 4 40\nUNRESOLVED /one/lib/libm.so 3 30\n");
}

static void
test_static_functions (void)
{
  assert_timers (
      "init [{/one/a.c} {1,1}] 1 0 1 1\ninit [{/one/b.c} {9,1}] 1 0 2 2\nrun [{/one/a.c} {5,1}] 1 0 3 3\n",
      "init [{/two/b.c} {1,1}] 1 0 20 20\ninit [{/two/a.c} {9,1}] 1 0 10 10\nrun [{/two/b.c} {5,1}] 1 0 4 4\n",
      "init 1 10\ninit 2 20\nrun 3 -\nrun - 4\n");
  assert_timers ("init [{a.c} {1,1}] 1 0 1 1\n", "init [{b.c} {1,1}] 1 0 2 2\n", "init 1 -\ninit - 2\n");
}

static void
test_files_of_one_name (void)
{
  assert_timers ("init [{/one/util.c} {1,1}] 1 0 1 1\ninit [{/one/io/util.c} {1,1}] 1 0 2 2\n"
                 "init [{/one/mesh/util.c} {1,1}] 1 0 3 3\n",
                 "init [{/two/io/util.c} {1,1}] 1 0 20 20\ninit [{/two/util.c} {1,1}] 1 0 10 10\n"
                 "init [{/two/solver/util.c} {1,1}] 1 0 40 40\n",
                 "init 1 10\ninit 2 20\ninit 3 -\ninit - 40\n");
}

static void
test_renamed_file (void)
{
  assert_timers ("main [{v1.c} {1,1}] 1 0 1 1\nf [{v1.c} {9,1}] 1 0 2 2\nMPI_Init() 1 0 3 3\n",
                 "main [{v2.c} {1,1}] 1 0 10 10\nf [{v2.c} {9,1}] 1 0 20 20\nMPI_Init [{mpi.c} {1,1}] 1 0 30 30\n",
                 "f 2 20\nmain 1 10\nMPI_Init 3 30\n");
}

/* After the edit, the first loop stands where the second did. */
static void
test_timed_loops (void)
{
  assert_timers ("f [{a.c} {5,1}] 1 0 9 9\nLoop: f [{a.c} {10,1}] 1 0 1 1\nLoop: f [{a.c} {20,1}] 1 0 2 2\n"
                 "Loop: f [{a.c} {45,1}] 1 0 3 3\n!$omp for a.c:60 [{a.c} {60,1}] 1 0 4 4\n",
                 "f [{a.c} {15,1}] 1 0 90 90\nLoop: f [{a.c} {20,1}] 1 0 10 10\nLoop: f [{a.c} {55,1}] 1 0 30 30\n"
                 "!$omp for a.c:70 [{a.c} {70,1}] 1 0 40 40\n",
                 "!$omp for a.c:60 4 40\nf 9 90\nLoop: f 1 10\nLoop: f 2 -\nLoop: f 3 30\n");
}

static void
test_edit_inside_a_procedure (void)
{
  assert_trees (
      "main a.c\n  S2 1\n  L10\n    S11 2\n    f @12\n      S1 3\n  L20\n    S21 4\n    g @22\n      S1 5\n",
      "main a.c\n  S2 10\n  S5 7\n  L20\n    S21 20\n    f @22\n      S1 30\n  L30\n    S31 40\n    g @32\n      S1 50\n",
      "main 15 157\n  L10 5 50\n    f 3 30\n      S1 3 30\n    S11 2 20\n  L20 9 90\n    g 5 50\n      S1 5 50\n"
      "    S21 4 40\n  S2 1 10\n  S5 - 7\n");
}

static void
test_sampled_lines_stay (void)
{
  assert_trees ("main a.c\n  S10 1\n  S12 2\n  S20 3\n", "main a.c\n  S11 4\n  S13 5\n  S20 6\n",
                "main 6 15\n  S10 1 -\n  S11 - 4\n  S12 2 -\n  S13 - 5\n  S20 3 6\n");
}

/* The next procedure stayed where it was, so these are other loops and lines, however well a shift would fit. */
static void
test_nothing_moves_without_an_edit (void)
{
  assert_timers ("f [{a.c} {5,1}] 1 0 9 9\nLoop: f [{a.c} {10,1}] 1 0 1 1\nLoop: f [{a.c} {20,1}] 1 0 2 2\n"
                 "g [{a.c} {50,1}] 1 0 3 3\n",
                 "f [{a.c} {5,1}] 1 0 9 9\nLoop: f [{a.c} {10,1}] 1 0 1 1\nLoop: f [{a.c} {30,1}] 1 0 4 4\n"
                 "g [{a.c} {50,1}] 1 0 3 3\n",
                 "f 9 9\ng 3 3\nLoop: f 1 1\nLoop: f 2 -\nLoop: f - 4\n");
}

/* The samples' path is another, but the timer still shows how far their lines moved. */
static void
test_samples_of_a_timed_file (void)
{
  static const char base[] = "f [{a.c} {5,1}] 1 0 9 9\n[SAMPLE] f [{/one/a.c} {7}] 1 0 1 1\n"
                             "[SAMPLE] f [{/one/a.c} {8}] 1 0 2 2\n";

  assert_timers (base,
                 "f [{a.c} {6,1}] 1 0 90 90\n[SAMPLE] f [{/two/a.c} {8}] 1 0 10 10\n"
                 "[SAMPLE] f [{/two/a.c} {9}] 1 0 20 20\n[SAMPLE] f [{/two/a.c} {12}] 1 0 30 30\n",
                 "[SAMPLE] f 1 10\n[SAMPLE] f 2 20\n[SAMPLE] f - 30\nf 9 90\n");
  assert_timers (base, "f [{/two/a.c} {6,1}] 1 0 90 90\n[SAMPLE] f [{/two/a.c} {8}] 1 0 10 10\n",
                 "[SAMPLE] f 1 10\n[SAMPLE] f 2 -\nf 9 90\n");
}

static void
test_lines_in_names (void)
{
  assert_timers ("!$omp for a.c:10 1 0 1 1\n!$omp for a.c:30 1 0 2 2\nL_f_10__par_loop0 1 0 3 3\n"
                 "[UNWIND] a.c.11 [@] g [{a.c} {40}] 1 0 4 4\n[UNWIND] b.c.5 [@] h [{b.c} {9}] 1 0 5 5\n",
                 "!$omp for a.c:30 1 0 10 10\n!$omp for a.c:50 1 0 20 20\nL_f_30__par_loop0 1 0 30 30\n"
                 "[UNWIND] a.c.31 [@] g [{a.c} {60}] 1 0 40 40\n[UNWIND] b.c.6 [@] h [{b.c} {9}] 1 0 50 50\n",
                 "!$omp for a.c:10 1 10\n!$omp for a.c:30 2 20\n[UNWIND] a.c.11 [@] g 4 40\n"
                 "[UNWIND] b.c.5 [@] h 5 -\n[UNWIND] b.c.6 [@] h - 50\nL_f_10__par_loop0 3 30\n");
}

static void
assert_no_change (BallastTrial **trials, BallastViewKind kind, guint n_rows)
{
  g_auto (Pair) pair = line_up (trials, 2, kind, BALLAST_GROUPING_NONE, BALLAST_STATISTIC_SUM);
  g_autoptr (GArray) rows =
      ballast_aligned_view_list_rows (pair.view, pair.pairing, BALLAST_ALIGNED_CHANGE, 0, 0, FALSE, NULL);

  g_assert_cmpuint (rows->len, ==, n_rows);
  for (guint i = 0; i < rows->len; i++)
    g_assert_cmpfloat (get_value (&pair, g_array_index (rows, guint, i), 1, BALLAST_ALIGNED_CHANGE), ==, 0);
}

static void
test_many_files_of_one_name (void)
{
  BallastTrial *trials[2];

  for (guint trial = 0; trial < 2; trial++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (guint i = 1; i <= 600; i++)
        g_string_append_printf (text, "init [{/build%u/part%u/init.c} {1,1}] 1 0 %u %u\n", trial, i, i, i);
      trials[trial] = testing_trial_from_timers (text->str);
    }
  assert_no_change (trials, BALLAST_VIEW_FLAT, 600);
}

static void
test_edit_inside_a_long_procedure (void)
{
  BallastTrial *trials[2];

  for (guint trial = 0; trial < 2; trial++)
    {
      g_autoptr (GString) text = g_string_new ("main a.c\n");

      for (guint i = 1; i <= 600; i++)
        g_string_append_printf (text, "  S%u %u\n", 10 * i + 3 * trial * (i > 300), i);
      trials[trial] = testing_trial_from_tree (text->str);
    }
  assert_no_change (trials, BALLAST_VIEW_TOP_DOWN, 601);
}

static void
test_unrolled_loop (void)
{
  assert_trees ("main a.c\n  L10\n    L11\n      f @12\n        S1 3\n  L20\n    S21 4\n",
                "main a.c\n  f @12\n    S1 30\n", "main 7 30\n  f 3 30\n    S1 3 30\n  L20 4 -\n    S21 4 -\n");
}

static void
test_entry_points (void)
{
  assert_trees ("<root>\n  main\n    PMPI_Wait\n      S1 3\n", "<thread>\n  main\n    MPI_Wait\n      S1 30\n",
                "main 3 30\n  PMPI_Wait 3 30\n    S1 3 30\n");
  assert_trees ("<root>\n  main\n    f\n      S1 3\n", "main\n  f\n    S1 30\n", "main 3 30\n  f 3 30\n    S1 3 30\n");
  assert_trees ("a\n  S1 1\n  f\n    S1 3\n", "f\n  S1 30\n",
                "a 4 -\n  f 3 -\n    S1 3 -\n  S1 1 -\nf - 30\n  S1 - 30\n");
}

static void
test_call_sites (void)
{
  static const char base[] = "main a.c\n  f @10\n    S1 1 8\n  f @14\n    S1 6 2\n";
  g_auto (Pair) merged = line_up_trees (base, "main a.c\n  f @12\n    S1 5 5\n", BALLAST_STATISTIC_MAX);
  guint row = ballast_aligned_view_find_symbol (merged.view, merged.pairing, 0, 1);
  g_autofree char *mark = ballast_aligned_view_dup_mark (merged.view, row);

  assert_trees (base, "main a.c\n  f @24\n    S1 80\n  f @20\n    S1 90\n",
                "main 17 170\n  f 9 90\n    S1 9 90\n  f 8 80\n    S1 8 80\n");

  /* The maximum of the sums, 8 + 2, and not the sum of the maxima. */
  assert_rows (&merged, "main 10 5\n  f 10 5\n    S1 10 5\n");
  g_assert_cmpstr (mark, ==, "2 call sites");
}

static void
test_groups (void)
{
  BallastTrial *trials[] = {
    testing_trial_from_tree ("main /one/a.c old.exe\n  S1 1\n  f /one/b.c old.exe\n    S1 2\n"),
    testing_trial_from_tree ("main /two/a.c new.exe\n  S1 3\n  f /two/b.c new.exe\n    S1 4\n")
  };
  g_auto (Pair) pair = line_up (trials, 2, BALLAST_VIEW_FLAT, BALLAST_GROUPING_MODULE, BALLAST_STATISTIC_SUM);

  assert_rows (&pair, "old.exe 3 7\n  a.c 3 7\n    main 3 7\n      S1 1 3\n  b.c 2 4\n    f 2 4\n      S1 2 4\n");
}

static void
test_three_trials (void)
{
  BallastTrial *trials[] = { testing_trial_from_stacks ("m;a 1\n", 0), testing_trial_from_stacks ("m;a 2\nm;b 3\n", 0),
                             testing_trial_from_stacks ("m;b 9\nm;c 1\n", 0) };
  g_auto (Pair) pair = line_up (trials, 3, BALLAST_VIEW_TOP_DOWN, BALLAST_GROUPING_NONE, BALLAST_STATISTIC_SUM);
  guint top = ballast_aligned_view_get_hot_child (pair.view, BALLAST_ROOT_ROW, pair.pairing, BALLAST_NONE);
  guint hot = ballast_aligned_view_get_hot_child (pair.view, top, pair.pairing, BALLAST_NONE);
  g_autofree char *mark = ballast_aligned_view_dup_mark (pair.view, hot);

  assert_rows (&pair, "m 1 5 10\n  a 1 2 -\n  b - 3 9\n  c - - 1\n");
  g_assert_cmpfloat (get_value (&pair, hot, BALLAST_NONE, BALLAST_ALIGNED_CHANGE), ==, 9);
  g_assert_true (isnan (get_value (&pair, hot, 2, BALLAST_ALIGNED_RATIO)));
  g_assert_true (g_str_has_prefix (mark, "not in "));
}

/* A value over all callers, less an exact one, would be a change where there is none. */
static void
test_cut_paths (void)
{
  static const char stacks[] = "m;a;x;y 1\nm;b;x;y 2\n";
  BallastTrial *trials[] = { testing_trial_from_stacks (stacks, 0), testing_trial_from_stacks (stacks, 2) };
  g_auto (Pair) pair = line_up (trials, 2, BALLAST_VIEW_TOP_DOWN, BALLAST_GROUPING_NONE, BALLAST_STATISTIC_SUM);

  assert_rows (&pair, "m 3 3\n  a 1 1\n    x 1 1\n      y 1 3 ?\n  b 2 2\n    x 2 2\n      y 2 3 ?\n");
}

static char *
make_stacks (GRand *rand)
{
  GString *stacks = g_string_new (NULL);

  for (int n_stacks = g_rand_int_range (rand, 1, 12); n_stacks > 0; n_stacks--)
    {
      g_string_append_c (stacks, 'm');
      for (int n = g_rand_int_range (rand, 1, 5); n > 0; n--)
        g_string_append_printf (stacks, ";%c", 'a' + g_rand_int_range (rand, 0, 5));
      g_string_append_printf (stacks, " %d\n%s", g_rand_int_range (rand, 1, 1000),
                              n_stacks > 1 && g_rand_int_range (rand, 0, 4) == 0 ? "--\n" : "");
    }
  return g_string_free (stacks, FALSE);
}

/* Each of a trial's own rows is in the comparison, alone, with the value that it has without it. */
static void
assert_same_as_alone (const Pair *pair, guint trial)
{
  BallastView *view = ballast_aligned_view_get_view (pair->view, trial);
  const BallastMeasure *measure = ballast_pairing_get_measure (pair->pairing, trial);
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, measure);

  for (guint own = ballast_walk_next (walk); own != BALLAST_NONE; own = ballast_walk_next (walk))
    {
      guint row = ballast_aligned_view_find_row (pair->view, trial, own);
      guint theirs = ballast_aligned_view_get_row_in (pair->view, row, !trial);
      double alone = ballast_view_get_value (view, own, BALLAST_QUANTITY_INCLUSIVE, measure);
      double value = get_value (pair, row, trial, BALLAST_ALIGNED_INCLUSIVE);

      g_assert_cmpuint (ballast_aligned_view_get_row_in (pair->view, row, trial), ==, own);
      g_assert_true (value == alone || (isnan (value) && isnan (alone)));
      if (theirs != BALLAST_NONE)
        g_assert_cmpstr (ballast_view_get_name (ballast_aligned_view_get_view (pair->view, !trial), theirs), ==,
                         ballast_view_get_name (view, own));
    }
}

static void
test_random_runs (void)
{
  for (guint seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *base = make_stacks (rand);
      g_autofree char *other = make_stacks (rand);
      guint depth = seed % 2 * 2;
      BallastTrial *trials[] = { testing_trial_from_stacks (base, depth), testing_trial_from_stacks (other, depth) };
      BallastTrial *twins[] = { testing_trial_from_stacks (base, depth), testing_trial_from_stacks (base, depth) };
      g_auto (Pair) pair = line_up (trials, 2, seed % 3, BALLAST_GROUPING_NONE, seed % 5);
      g_auto (Pair) same = line_up (twins, 2, seed % 3, BALLAST_GROUPING_NONE, seed % 5);
      g_autoptr (GArray) rows =
          ballast_aligned_view_list_rows (same.view, same.pairing, BALLAST_ALIGNED_CHANGE, 6, 0, FALSE, NULL);

      assert_same_as_alone (&pair, 0);
      assert_same_as_alone (&pair, 1);
      g_assert_cmpuint (rows->len, >, 0);
      for (guint i = 0; i < rows->len; i++)
        {
          guint row = g_array_index (rows, guint, i);

          g_assert_cmpuint (ballast_aligned_view_get_row_in (same.view, row, 1), !=, BALLAST_NONE);
          if (!isnan (get_value (&same, row, 0, BALLAST_ALIGNED_INCLUSIVE)))
            g_assert_cmpfloat (get_value (&same, row, 1, BALLAST_ALIGNED_CHANGE), ==, 0);
        }
    }
}

static BallastTrial *
open_with_metric (const char *metric)
{
  g_autofree char *name = g_strdup_printf ("%s/profile.0.0.0", metric);
  g_autofree char *text = g_strdup_printf ("1 templated_functions_MULTI_%s\n# Name Calls Subrs Excl Incl ProfileCalls\n"
                                           "\"main\" 1 0 5 5 0\n0 aggregates\n",
                                           metric);
  g_autofree char *path = testing_write_file (name, text, -1);

  return testing_open (path);
}

static void
test_a_gpus_time_is_not_the_runs (void)
{
  g_autoptr (BallastTrial) wall = open_with_metric ("TIME");
  g_autoptr (BallastTrial) wall_with_streams = open_with_metric ("TAUGPU_TIME");
  g_autoptr (BallastTrial) gpu = open_with_metric ("GPU_TIME");

  g_assert_true (ballast_metric_is_time (ballast_trial_get_metric (gpu, 0)));
  g_assert_cmpuint (ballast_pairing_suggest_metric (wall, 0, gpu), ==, BALLAST_NONE);
  g_assert_cmpuint (ballast_pairing_suggest_metric (gpu, 0, wall), ==, BALLAST_NONE);
  g_assert_cmpuint (ballast_pairing_suggest_metric (wall, 0, wall_with_streams), ==, 0);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/matching/moved-and-rebuilt", test_moved_and_rebuilt);
  g_test_add_func ("/matching/static-functions", test_static_functions);
  g_test_add_func ("/matching/files-of-one-name", test_files_of_one_name);
  g_test_add_func ("/matching/renamed-file", test_renamed_file);
  g_test_add_func ("/matching/timed-loops", test_timed_loops);
  g_test_add_func ("/matching/edit-inside-a-procedure", test_edit_inside_a_procedure);
  g_test_add_func ("/matching/sampled-lines-stay", test_sampled_lines_stay);
  g_test_add_func ("/matching/nothing-moves-without-an-edit", test_nothing_moves_without_an_edit);
  g_test_add_func ("/matching/samples-of-a-timed-file", test_samples_of_a_timed_file);
  g_test_add_func ("/matching/lines-in-names", test_lines_in_names);
  g_test_add_func ("/matching/many-files-of-one-name", test_many_files_of_one_name);
  g_test_add_func ("/matching/edit-inside-a-long-procedure", test_edit_inside_a_long_procedure);
  g_test_add_func ("/matching/unrolled-loop", test_unrolled_loop);
  g_test_add_func ("/matching/entry-points", test_entry_points);
  g_test_add_func ("/matching/call-sites", test_call_sites);
  g_test_add_func ("/matching/groups", test_groups);
  g_test_add_func ("/matching/three-trials", test_three_trials);
  g_test_add_func ("/matching/cut-paths", test_cut_paths);
  g_test_add_func ("/matching/a-gpus-time-is-not-the-runs", test_a_gpus_time_is_not_the_runs);
  g_test_add_func ("/matching/random-runs", test_random_runs);
  return g_test_run ();
}
