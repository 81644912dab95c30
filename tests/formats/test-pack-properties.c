/* Packing and reopening changes no value. */

#include "formats/pack-fixtures.h"
#include "formats/tau/ballast-tau-builder-private.h"

#include <math.h>

#define N_RUNS 100
#define N_LETTERS 5

static const BallastQuantity quantities[] = { BALLAST_QUANTITY_INCLUSIVE, BALLAST_QUANTITY_EXCLUSIVE,
                                              BALLAST_QUANTITY_CALLS, BALLAST_QUANTITY_CHILD_CALLS };

static void
assert_identical (double a, double b)
{
  if (!isnan (a) || !isnan (b))
    g_assert_cmpfloat (a, ==, b);
}

static void
assert_identical_rows (BallastView *view, BallastView *other, guint row)
{
  BallastTrial *trial = ballast_view_get_trial (view);

  g_assert_cmpstr (ballast_view_get_name (view, row), ==, ballast_view_get_name (other, row));
  g_assert_cmpint (ballast_view_get_basis (view, row), ==, ballast_view_get_basis (other, row));
  for (guint metric = 0; metric < ballast_trial_get_n_metrics (trial); metric++)
    for (guint i = 0; i < BALLAST_STATISTIC_THREAD + ballast_trial_get_n_threads (trial); i++)
      for (guint j = 0; j < G_N_ELEMENTS (quantities); j++)
        {
          BallastMeasure measure = { metric, MIN (i, BALLAST_STATISTIC_THREAD), i - BALLAST_STATISTIC_THREAD };

          assert_identical (ballast_view_get_value (view, row, quantities[j], &measure),
                            ballast_view_get_value (other, row, quantities[j], &measure));
        }
}

static void
assert_identical_views (BallastTrial *trial, BallastTrial *reopened, BallastViewKind kind)
{
  g_autoptr (BallastView) view = ballast_view_new (trial, kind, NULL);
  g_autoptr (BallastView) other = ballast_view_new (reopened, kind, NULL);

  g_assert_true ((view == NULL) == (other == NULL));
  if (view == NULL)
    return;

  g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });
  g_autoptr (BallastWalk) other_walk = ballast_walk_new (other, &(BallastMeasure){ 0 });

  ballast_walk_set_max_depth (walk, 4);
  ballast_walk_set_max_depth (other_walk, 4);
  for (guint row = 0; row != BALLAST_NONE;)
    {
      row = ballast_walk_next (walk);
      g_assert_cmpuint (ballast_walk_next (other_walk), ==, row);
      if (row != BALLAST_NONE)
        assert_identical_rows (view, other, row);
    }
}

static void
assert_identical_details (BallastTrial *trial, BallastTrial *reopened, guint thread)
{
  for (guint key = 0; key < ballast_trial_get_n_metadata (trial); key++)
    g_assert_cmpstr (ballast_trial_get_metadata_value (trial, key, thread), ==,
                     ballast_trial_lookup_metadata (reopened, ballast_trial_get_metadata_name (trial, key), thread));

  for (guint event = 0; event < ballast_trial_get_n_events (trial); event++)
    {
      BallastEventValues a;
      BallastEventValues b;

      g_assert_cmpstr (ballast_trial_get_event_name (trial, event), ==, ballast_trial_get_event_name (reopened, event));
      ballast_trial_get_event_values (trial, event, thread, &a);
      ballast_trial_get_event_values (reopened, event, thread, &b);
      g_assert_cmpmem (&a, G_STRUCT_OFFSET (BallastEventValues, n_threads), &b,
                       G_STRUCT_OFFSET (BallastEventValues, n_threads));
      g_assert_cmpuint (a.n_threads, ==, b.n_threads);
    }
}

static void
assert_round_trip (BallastTrial *trial)
{
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);

  g_assert_cmpuint (reopened->n_threads, ==, trial->n_threads);
  g_assert_cmpuint (reopened->threads->len, ==, trial->threads->len);
  g_assert_cmpuint (reopened->timers->len, ==, trial->timers->len);
  g_assert_cmpuint (ballast_trial_get_n_events (reopened), ==, ballast_trial_get_n_events (trial));
  g_assert_cmpuint (ballast_trial_get_n_metadata (reopened), ==,
                    ballast_trial_get_n_metadata (trial) + (trial->values == NULL));
  for (guint i = 0; i < trial->timers->len; i++)
    {
      const BallastTimer *timer = &g_array_index (trial->timers, BallastTimer, i);
      g_autoptr (GString) scratch = g_string_new (NULL);
      g_autoptr (GString) other_scratch = g_string_new (NULL);

      g_assert_cmpstr (ballast_timer_spell (&g_array_index (reopened->timers, BallastTimer, i), other_scratch), ==,
                       ballast_timer_spell (timer, scratch));
      g_assert_cmpstr (g_array_index (reopened->timers, BallastTimer, i).groups, ==, timer->groups);
    }
  for (guint thread = 0; thread < trial->threads->len; thread++)
    {
      g_assert_cmpmem (&g_array_index (trial->threads, BallastThread, thread), G_STRUCT_OFFSET (BallastThread, kind),
                       &g_array_index (reopened->threads, BallastThread, thread),
                       G_STRUCT_OFFSET (BallastThread, kind));
      assert_identical_details (trial, reopened, thread);
    }
  assert_identical_details (trial, reopened, BALLAST_NONE);
  for (guint kind = BALLAST_VIEW_TOP_DOWN; kind <= BALLAST_VIEW_FLAT; kind++)
    assert_identical_views (trial, reopened, kind);
}

static void
test_samples_round_trip (void)
{
  static const char *const names[] = { "align-static.ppk", "align-static-depth2", "phases",
                                       "recurse-depth2",   "recurse-full",        "sampling",
                                       "stencil-4",        "stencil-merged",      "stencil-summary" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (BallastTrial) trial = testing_open_sample (names[i]);

      assert_round_trip (trial);
    }
}

/* Whatever a file may hold, whether or not it adds up: odd names and spellings, fractions, threads out of order. */
static void
add_arbitrary_thread (BallastTrialBuilder *builder, BallastTauBuilder *tau, GRand *rand, guint thread)
{
  static const char *const timers[][2] = {
    { "main ", "TAU_DEFAULT" },
    { "f() [{a.c} {1,1}-{9,1}]", "TAU_USER|MPI" },
    { "f() [{a.c} {1,1}-{9,1}] [THROTTLED]", "TAU_DISABLE" },
    { "main  => f() [{a.c} {1,1}-{9,1}]  ", "TAU_CALLPATH" },
    { "main => f() [{a.c} {1,1}-{9,1}]", "TAU_CALLPATH" },
    { "f() [{a.c} {1,1}-{9,1}] => \"𝄞 é\"", "TAU_CALLPATH|TAU_CALLPATH_DERIVED" },
    { "\"𝄞 é\"", "" },
    { "operator<=>", "TAU_PHASE" },
    { "g [ <n> = <1> ]", "TAU_PARAM" },
    { "main => [CONTEXT] main => [SAMPLE] h", "TAU_SAMPLE|TAU_CALLPATH" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (timers); i++)
    {
      double record[6];

      for (guint column = 0; column < G_N_ELEMENTS (record); column++)
        record[column] = g_rand_double_range (rand, -1, 1e6);
      if (i == 0 || g_rand_boolean (rand))
        ballast_trial_builder_add_values (builder, ballast_tau_builder_add_timer (tau, timers[i][0], timers[i][1]),
                                          record);
    }
  for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--)
    {
      char name[] = { (char) g_rand_int_range (rand, 'a', 'd'), '\0' };
      BallastEventRecord record = { n, g_rand_double (rand), 2 + g_rand_double (rand), 1 + g_rand_double (rand), 9 };

      ballast_trial_builder_add_event_record (builder, ballast_trial_builder_add_event (builder, name), &record);
      ballast_trial_builder_add_metadata (builder, n == 3 ? BALLAST_NONE : thread, name,
                                          g_rand_boolean (rand) ? "😀" : "");
    }
}

static void
test_arbitrary_timers_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
      g_autoptr (BallastTauBuilder) tau = ballast_tau_builder_new (builder);

      ballast_tau_builder_set_metrics (tau, (const char *const[]){ "TIME", i % 2 ? "cycles" : "(cycles / TIME)" }, 2);
      for (int n = g_rand_int_range (rand, 1, 6); n > 0; n--)
        {
          guint thread =
              ballast_trial_builder_add_thread (builder, g_rand_int_range (rand, 0, 99), g_rand_boolean (rand), n);

          ballast_trial_builder_begin_thread (builder, thread);
          add_arbitrary_thread (builder, tau, rand, thread);
          ballast_trial_builder_end_thread (builder);
        }
      g_assert_true (ballast_tau_builder_finish (tau, NULL, NULL));

      g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

      assert_round_trip (trial);
    }
}

static BallastTrial *
make_run (GRand *rand, guint depth)
{
  g_autoptr (GString) stacks = g_string_new (NULL);

  for (int n_threads = g_rand_int_range (rand, 1, 4); n_threads > 0; n_threads--)
    {
      for (int n_stacks = g_rand_int_range (rand, 1, 7); n_stacks > 0; n_stacks--)
        {
          g_string_append_c (stacks, 'm');
          for (int n = g_rand_int_range (rand, 1, 5); n > 0; n--)
            g_string_append_printf (stacks, ";%c", 'a' + g_rand_int_range (rand, 0, N_LETTERS));
          g_string_append_printf (stacks, " %d\n", g_rand_int_range (rand, 1, 1000));
        }
      g_string_append (stacks, n_threads > 1 ? "--\n" : "");
    }
  if (g_test_verbose ())
    g_test_message ("%s", stacks->str);
  return testing_trial_from_stacks (stacks->str, depth);
}

static void
test_runs_round_trip_at_any_depth (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (BallastTrial) trial = make_run (rand, i % 4);

      assert_round_trip (trial);
    }
}

/* Hides one or two procedures, perhaps the root, and at times takes a focus. */
static BallastTrial *
restrict_at_random (BallastTrial *trial, GRand *rand)
{
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  for (int n = g_rand_int_range (rand, 1, 3); n > 0; n--)
    ballast_filter_add_rule (filter, g_rand_int_range (rand, 0, 3), BALLAST_FILTER_NAME,
                             (char[]){ "abcdem"[g_rand_int_range (rand, 0, N_LETTERS + 1)], '\0' });

  g_autoptr (BallastTrial) filtered = ballast_filter_apply (filter, trial);
  guint symbol = g_rand_int_range (rand, 0, 3) == 0 ? ballast_trial_find_procedure (filtered, "a", NULL) : BALLAST_NONE;
  BallastTrial *focused = symbol != BALLAST_NONE ? ballast_trial_focus (filtered, symbol, NULL) : NULL;

  return focused != NULL ? focused : g_steal_pointer (&filtered);
}

/* Loops and lines have no rows in the file, and the calls of one procedure from one frame share a row. */
static void
assert_same_procedures (BallastTrial *trial, BallastTrial *reopened)
{
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  guint first = 0;
  guint n_rows = ballast_view_get_children (view, BALLAST_ROOT_ROW, &first);

  for (guint row = first; row < first + n_rows; row++)
    for (guint thread = 0; thread < ballast_trial_get_n_threads (trial); thread++)
      for (guint i = 0; i < G_N_ELEMENTS (quantities) && *ballast_view_get_name (view, row) != '<'; i++)
        {
          BallastMeasure measure = { 0, BALLAST_STATISTIC_THREAD, thread };
          double value = ballast_view_get_value (view, row, quantities[i], &measure);

          if (value != 0 && !isnan (value))
            assert_identical (
                value, testing_flat_value (reopened, ballast_view_get_name (view, row), quantities[i], &measure));
        }
}

/* By the names of the frames on each exact row's path; rows that share one add up. */
static GHashTable *
sum_paths (BallastTrial *trial)
{
  GHashTable *sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });
  g_autoptr (GString) path = g_string_new (NULL);

  for (guint row = ballast_walk_next (walk); row != BALLAST_NONE; row = ballast_walk_next (walk))
    {
      gboolean is_frame = ballast_kind_is_frame (ballast_view_get_row_kind (view, row));

      g_string_truncate (path, ballast_view_get_depth (view, row));
      g_string_append_c (path, is_frame ? *ballast_view_get_name (view, row) : ' ');
      for (guint side = BALLAST_QUANTITY_INCLUSIVE; side <= BALLAST_QUANTITY_EXCLUSIVE && is_frame; side++)
        {
          GString *key = g_string_append_c (g_string_new (path->str), side == BALLAST_QUANTITY_INCLUSIVE ? '+' : '-');
          int value = (int) ballast_view_get_value (view, row, side, &(BallastMeasure){ 0 });

          g_string_replace (key, " ", "", 0);
          value += GPOINTER_TO_INT (g_hash_table_lookup (sums, key->str));
          g_hash_table_insert (sums, g_string_free (key, FALSE), GINT_TO_POINTER (value));
        }
    }
  return sums;
}

static void
assert_same_paths (BallastTrial *trial, BallastTrial *reopened)
{
  g_autoptr (GHashTable) expected = sum_paths (trial);
  g_autoptr (GHashTable) found = sum_paths (reopened);
  g_autoptr (GList) paths = g_list_concat (g_hash_table_get_keys (expected), g_hash_table_get_keys (found));

  for (GList *link = paths; link != NULL; link = link->next)
    g_assert_cmpint (GPOINTER_TO_INT (g_hash_table_lookup (found, link->data)), ==,
                     GPOINTER_TO_INT (g_hash_table_lookup (expected, link->data)));
}

static void
test_filtered_runs_keep_their_values (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autoptr (BallastTrial) run = make_run (rand, 0);
      g_autoptr (BallastTrial) trial = restrict_at_random (run, rand);
      g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);

      assert_same_procedures (trial, reopened);
      assert_same_paths (trial, reopened);
    }
}

static double
add_top_level (BallastTrial *trial)
{
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  guint first = 0;
  guint n_rows = ballast_view_get_children (view, BALLAST_ROOT_ROW, &first);
  double sum = 0;

  for (guint row = first; row < first + n_rows; row++)
    sum += ballast_view_get_value (view, row, BALLAST_QUANTITY_INCLUSIVE, &(BallastMeasure){ 0 });
  return sum;
}

static void
test_filtered_cut_paths_keep_flat_and_total (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  guint n_with_pairs = 0;

  for (guint i = 0; i < 3 * N_RUNS; i++)
    {
      g_autoptr (BallastTrial) run = make_run (rand, i % 3 == 0 ? 3 : 2);
      g_autoptr (BallastTrial) trial = restrict_at_random (run, rand);
      g_autofree char *notes = NULL;
      g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);
      double total = ballast_trial_get_total (trial, &(BallastMeasure){ 0 });

      assert_same_procedures (trial, reopened);
      if (!isnan (total) && strstr (notes, "of the trial’s total") == NULL)
        g_assert_cmpfloat_with_epsilon (ballast_trial_get_total (reopened, &(BallastMeasure){ 0 }), total,
                                        1e-3 * total);
      if (strstr (notes, "call paths are left out") != NULL)
        continue;

      if (isnan (add_top_level (reopened)))
        pack_assert_mentions (notes, "NaN");
      else
        g_assert_cmpfloat (add_top_level (reopened), ==, total);
      n_with_pairs += reopened->path_depth == 2;
    }
  g_assert_cmpuint (n_with_pairs, >, N_RUNS / 3);
}

/* Roots that are also callees, recursion, and calls from inside loops. */
static BallastTrial *
make_tree (GRand *rand)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int n = g_rand_int_range (rand, 1, 14), depth = 0; n > 0; n--)
    {
      g_string_append_printf (text, "%*s%c x.c\n", 4 * depth, "", 'a' + g_rand_int_range (rand, 0, 3));
      g_string_append_printf (text, "%*sL%d\n", 4 * depth + 2, "", n);
      g_string_append_printf (text, "%*sS%d %d %d\n", 4 * depth + 4, "", n, g_rand_int_range (rand, 1, 99),
                              g_rand_int_range (rand, 0, 2));
      depth += g_rand_int_range (rand, -MIN (depth, 2), 2);
    }
  return testing_trial_from_tree (text->str);
}

static void
test_trees_without_calls_keep_their_values (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (guint i = 0; i < 2 * N_RUNS; i++)
    {
      g_autoptr (BallastTrial) tree = make_tree (rand);
      g_autoptr (BallastTrial) trial = i % 2 == 0 ? g_object_ref (tree) : restrict_at_random (tree, rand);
      g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);

      g_assert_false (ballast_trial_has_calls (reopened));
      assert_same_procedures (trial, reopened);
      assert_same_paths (trial, reopened);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/pack/samples-round-trip", test_samples_round_trip);
  g_test_add_func ("/pack/arbitrary-timers-round-trip", test_arbitrary_timers_round_trip);
  g_test_add_func ("/pack/runs-round-trip-at-any-depth", test_runs_round_trip_at_any_depth);
  g_test_add_func ("/pack/filtered-runs-keep-their-values", test_filtered_runs_keep_their_values);
  g_test_add_func ("/pack/filtered-cut-paths-keep-flat-and-total", test_filtered_cut_paths_keep_flat_and_total);
  g_test_add_func ("/pack/trees-without-calls-keep-their-values", test_trees_without_calls_keep_their_values);
  return g_test_run ();
}
