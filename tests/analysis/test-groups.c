/* The matrix of threads and procedures, its groups, and its columns. */

#include "support/testing-runs.h"

#include <math.h>

/* From 0 to 1, and the same on every run. */
static double
noise (guint rank, guint which)
{
  guint64 bits = (rank * G_GUINT64_CONSTANT (8) + which + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return (double) (bits >> 40) / (1 << 24);
}

static void
work_and_wait (double *seconds, double solve, double write)
{
  seconds[0] = solve;
  seconds[1] = write;
  seconds[2] = 20 - solve - write;
}

static void
uniform (guint rank, double *seconds)
{
  work_and_wait (seconds, 10 + 0.2 * noise (rank, 0), 3 + 0.2 * noise (rank, 1));
}

static void
slope (guint rank, double *seconds)
{
  work_and_wait (seconds, 0.1 + 0.019 * rank, 0);
}

static void
hump (guint rank, double *seconds)
{
  work_and_wait (seconds, 2 + 4 * (noise (rank, 0) + noise (rank, 1) + noise (rank, 2) + noise (rank, 3)), 1);
}

/* Every third rank writes. The others are far from even, and wait by chance. */
static void
roles (guint rank, double *seconds)
{
  work_and_wait (seconds, rank % 3 != 2 ? 4 + 6 * noise (rank, 0) : 0, rank % 3 == 2 ? 3 + noise (rank, 0) : 0);
}

static void
levels (guint rank, double *seconds)
{
  work_and_wait (seconds, 4 + 6 * (rank % 3) + 0.3 * noise (rank, 0), 0);
}

static void
straggler (guint rank, double *seconds)
{
  work_and_wait (seconds, (rank == 7777 ? 13 : 10) + 0.3 * noise (rank, 0), 0);
}

static void
roles_and_stranger (guint rank, double *seconds)
{
  roles (rank, seconds);
  if (rank == 9)
    work_and_wait (seconds, 0, 19);
}

static void
idle_ranks (guint rank, double *seconds)
{
  seconds[0] = rank < 3 ? 1 : 0;
}

static BallastThreadGroups *
group (BallastTrial *trial)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (trial, BALLAST_DEFAULT_N_PROCEDURES);

  return ballast_thread_groups_new (matrix, NULL, NULL);
}

static void
assert_sizes (BallastTrial *trial, const char *expected)
{
  g_autoptr (BallastThreadGroups) groups = group (trial);
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < ballast_thread_groups_get_n_groups (groups); i++)
    {
      guint n = 0;
      const guint *threads = ballast_thread_groups_get_threads (groups, i, &n);

      for (guint k = 0; k < n; k++)
        g_assert_cmpuint (ballast_thread_groups_get_group_of (groups, threads[k]), ==, i);
      g_array_append_val (sizes, n);
    }
  testing_assert_threads (sizes, expected);
}

static void
test_what_does_not_fall_apart_is_one_group (void)
{
  assert_sizes (testing_trial_from_costs (1, uniform), "1");
  assert_sizes (testing_trial_from_costs (2, uniform), "2");
  assert_sizes (testing_trial_from_costs (1000, uniform), "1000");
  assert_sizes (testing_trial_from_costs (1000, slope), "1000");
  assert_sizes (testing_trial_from_costs (1000, hump), "1000");
  assert_sizes (testing_open_sample ("align-dynamic"), "16");
  assert_sizes (testing_open_sample ("align-static"), "16");
}

static void
test_number_of_groups_is_found (void)
{
  assert_sizes (testing_trial_from_costs (30, roles), "20 10");
  assert_sizes (testing_trial_from_costs (3000, roles), "2000 1000");
  assert_sizes (testing_trial_from_costs (300, levels), "100 100 100");
  assert_sizes (testing_trial_from_costs (300, roles_and_stranger), "199 100 1");
  assert_sizes (testing_trial_from_costs (10000, straggler), "9999 1");
  assert_sizes (testing_trial_from_costs (5, idle_ranks), "3 2");
  assert_sizes (testing_open_sample ("stencil-2"), "1 1");
  assert_sizes (testing_open_sample ("stencil-16"), "15 1");
}

static void
assert_sentence (BallastThreadGroups *groups, guint which, const char *expected)
{
  g_autofree char *sentence = ballast_thread_groups_dup_sentence (groups, which);

  g_assert_cmpstr (sentence, ==, expected);
}

static void
one_slow (guint rank, double *seconds)
{
  work_and_wait (seconds, rank == 1 ? 18 : 10, 2);
}

static void
test_sentences (void)
{
  g_autoptr (BallastThreadGroups) groups = group (testing_trial_from_costs (4, one_slow));
  g_autoptr (BallastThreadGroups) uneven = group (testing_trial_from_costs (1001, slope));
  g_autoptr (BallastThreadGroups) idle = group (testing_trial_from_costs (5, idle_ranks));

  assert_sentence (
      groups, 0,
      "3 ranks (0, 2, 3) spend their time in solve (50.0%) and write (10.0%). Waiting takes 40.0%, led by MPI_Wait (40.0%).");
  assert_sentence (
      groups, 1,
      "Rank 1 spends its time in solve (90.0%) and write (10.0%). The mean of solve is 18.0 s here, against 10.0 s elsewhere.");
  assert_sentence (
      uneven, 0,
      "All 1001 ranks spend their time in solve (48.0%). Waiting takes 52.0%, led by MPI_Wait (52.0%). Within the group, solve ranges from 100 ms to 19.1 s.");
  assert_sentence (idle, 1, "2 ranks (3, 4) have no cost here.");

  g_autoptr (BallastThreadGroups) starting =
      group (testing_trial_from_stacks ("main;solve 60\nmain;MPI_Init 40\n--\nmain;solve 60\nmain;MPI_Init 40", 0));

  assert_sentence (
      starting, 0,
      "Both ranks spend their time in solve (60.0%). Start-up, shut-down and waiting take 40.0%, led by MPI_Init (40.0%).");
}

static double
get_cell (BallastThreadMatrix *matrix, guint procedure, guint thread)
{
  return ballast_series_get_values (ballast_thread_matrix_get_series (matrix, procedure), NULL)[thread];
}

static void
test_rest_makes_up_the_total (void)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_costs (4, one_slow), 2);
  guint x = 0;
  guint y = 0;

  g_assert_cmpuint (ballast_thread_matrix_get_n_procedures (matrix), ==, 3);
  g_assert_cmpstr (ballast_thread_matrix_get_name (matrix, 0), ==, "solve");
  g_assert_cmpint (ballast_thread_matrix_get_activity (matrix, 1), ==, BALLAST_ACTIVITY_WAIT);
  g_assert_cmpuint (ballast_thread_matrix_get_symbol (matrix, 2), ==, BALLAST_NONE);
  g_assert_cmpfloat (get_cell (matrix, 0, 1), ==, 18e6);
  g_assert_cmpfloat (get_cell (matrix, 1, 1), ==, 0);
  g_assert_cmpfloat (get_cell (matrix, 2, 1), ==, 2e6);
  ballast_thread_matrix_suggest_pair (matrix, &x, &y);
  g_assert_cmpuint (x, ==, 0);
  g_assert_cmpuint (y, ==, 1);
}

static void
test_one_threads_procedure_is_named (void)
{
  g_autoptr (GString) text = g_string_new ("main;alone 50\n");

  for (guint rank = 0; rank < 100; rank++)
    g_string_append_printf (text, "%smain;a 9\nmain;b 8\nmain;c 7\nmain;d 6\nmain;e 5\n", rank > 0 ? "--\n" : "");

  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_stacks (text->str, 0), 4);

  g_assert_cmpstr (ballast_thread_matrix_get_name (matrix, 2), ==, "c");
  g_assert_cmpstr (ballast_thread_matrix_get_name (matrix, 3), ==, "alone");
  g_assert_cmpfloat (get_cell (matrix, 4, 99), ==, 11);
}

static void
test_only_chosen_threads (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_costs (4, one_slow);
  g_autoptr (BallastThreadMatrix) matrix =
      testing_make_matrix (ballast_trial_choose_threads (trial, (guint[]){ 0, 3 }, 2, NULL), 4);
  g_autoptr (BallastThreadGroups) groups = ballast_thread_groups_new (matrix, NULL, NULL);

  g_assert_true (isnan (get_cell (matrix, 0, 1)));
  g_assert_cmpuint (ballast_thread_groups_get_n_groups (groups), ==, 1);
  g_assert_cmpuint (ballast_thread_groups_get_group_of (groups, 1), ==, BALLAST_NONE);
  g_assert_cmpfloat (ballast_thread_groups_get_mean (groups, 0, 0), ==, 10e6);
}

static void
test_cancelling (void)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_costs (4, one_slow), 4);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (ballast_thread_groups_new (matrix, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
assert_order (BallastLineupOrder order, const char *expected)
{
  g_autoptr (BallastLineup) lineup =
      testing_make_lineup (testing_trial_from_costs (4, one_slow), BALLAST_FOLD_THREADS, order);
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n = 0;

  for (guint column = 0; column < ballast_lineup_get_n_columns (lineup); column++)
    g_array_append_vals (threads, ballast_lineup_get_threads (lineup, column, &n), 1);
  testing_assert_threads (threads, expected);
}

/* All four totals are equal, so only the work can sort them. */
static void
test_orders (void)
{
  assert_order (BALLAST_LINEUP_ORDER_RANK, "0 1 2 3");
  assert_order (BALLAST_LINEUP_ORDER_COST, "1 0 2 3");
  assert_order (BALLAST_LINEUP_ORDER_GROUP, "0 2 3 1");
}

/* Ranks 0 and 2 are on one host. Each rank has two threads, and thread i costs i + 1. */
static BallastTrial *
open_hybrid (void)
{
  g_autofree char *folder = testing_scratch_path ("hybrid");

  for (guint thread = 0; thread < 6; thread++)
    {
      g_autofree char *name = g_strdup_printf ("hybrid/profile.%u.0.%u", thread / 2, thread % 2);
      g_autofree char *text = g_strdup_printf (
          "1 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute><name>Hostname</name><value>%s</value></attribute></metadata>\n"
          "\"solve\" 1 0 %u %u 0 GROUP=\"TAU_USER\"\n0 aggregates\n",
          thread / 2 == 1 ? "elm" : "oak", thread + 1, thread + 1);

      g_free (testing_write_file (name, text, -1));
    }
  return testing_open (folder);
}

static void
assert_columns (BallastTrial *trial, BallastFold fold, const char *expected)
{
  g_autoptr (BallastLineup) lineup = testing_make_lineup (g_object_ref (trial), fold, BALLAST_LINEUP_ORDER_RANK);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_true (ballast_trial_can_fold (trial, fold));
  for (guint column = 0; column < ballast_lineup_get_n_columns (lineup); column++)
    {
      g_autofree char *label = ballast_lineup_dup_label (lineup, column);

      g_string_append_printf (text, "%s=%g;", label, 2 * ballast_lineup_get_value (lineup, column, 0));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

/* The figures are twice the means. */
static void
test_folding (void)
{
  g_autoptr (BallastTrial) hybrid = open_hybrid ();
  g_autoptr (BallastTrial) plain = testing_trial_from_costs (4, one_slow);

  assert_columns (hybrid, BALLAST_FOLD_RANKS, "rank 0=3;rank 1=7;rank 2=11;");
  assert_columns (hybrid, BALLAST_FOLD_HOSTS, "oak=7;elm=7;");
  g_assert_false (ballast_trial_can_fold (plain, BALLAST_FOLD_RANKS));
  g_assert_false (ballast_trial_can_fold (plain, BALLAST_FOLD_HOSTS));
}

static double
correlate (BallastTrial *trial, const char *x_name, const char *y_name, guint *n)
{
  g_autoptr (BallastVariable) x = ballast_variable_new (trial, ballast_trial_find_procedure (trial, x_name, NULL),
                                                        BALLAST_QUANTITY_EXCLUSIVE, 0, NULL);
  g_autoptr (BallastVariable) y = ballast_variable_new (trial, ballast_trial_find_procedure (trial, y_name, NULL),
                                                        BALLAST_QUANTITY_EXCLUSIVE, 0, NULL);

  return ballast_variable_correlate (x, y, n);
}

static void
test_correlation_is_over_threads_that_ran_both (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (
      "m;a 1\nm;b 1\nm;c 5\n--\nm;a 2\nm;b 3\nm;c 5\n--\nm;a 3\nm;b 2\nm;c 5\n--\nm;a 99\n", 0);
  guint n = 0;

  g_assert_cmpfloat_with_epsilon (correlate (trial, "a", "b", &n), 0.5, 1e-12);
  g_assert_cmpuint (n, ==, 3);
  g_assert_true (isnan (correlate (trial, "a", "c", NULL)));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/groups/what-does-not-fall-apart-is-one-group", test_what_does_not_fall_apart_is_one_group);
  g_test_add_func ("/groups/number-of-groups-is-found", test_number_of_groups_is_found);
  g_test_add_func ("/groups/sentences", test_sentences);
  g_test_add_func ("/groups/rest-makes-up-the-total", test_rest_makes_up_the_total);
  g_test_add_func ("/groups/one-threads-procedure-is-named", test_one_threads_procedure_is_named);
  g_test_add_func ("/groups/only-chosen-threads", test_only_chosen_threads);
  g_test_add_func ("/groups/cancelling", test_cancelling);
  g_test_add_func ("/groups/orders", test_orders);
  g_test_add_func ("/groups/folding", test_folding);
  g_test_add_func ("/groups/correlation-is-over-threads-that-ran-both", test_correlation_is_over_threads_that_ran_both);

  return g_test_run ();
}
