#include "signatures/ballast-drift-private.h"
#include "support/testing-courses.h"

enum
{
  N_RANKS = 4,
  N_ITERATIONS = 200,
};

/* Each drift as "SCOPE: its first sentence [RELATED]". Takes the trial. */
static char *
list_drifts (BallastTrial *trial, gboolean *has_imbalance)
{
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_autoptr (BallastAnalysis) analysis = ballast_analysis_new (trial, 0, rules, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (analysis, i);
      const char *message = ballast_finding_get_message (finding);
      guint n_related = 0;
      const guint *related = ballast_finding_get_related (finding, &n_related);

      *has_imbalance |= g_str_equal (ballast_finding_get_rule (finding), "outlier-thread");
      if (!g_str_equal (ballast_finding_get_rule (finding), "drift"))
        continue;
      g_string_append_len (text, message, strstr (message, ". ") - message);
      for (guint j = 0; j < n_related; j++)
        g_string_append_printf (text, " [%s]", ballast_trial_get_symbol_name (trial, related[j]));
      g_string_append_c (text, '\n');
    }
  g_object_unref (trial);
  return g_string_free (text, FALSE);
}

/* Call paths must make no difference. Returns whether there is an imbalance too. */
static gboolean
assert_drifts (TestingCourseFunc course, const char *expected)
{
  gboolean has_imbalance = FALSE;

  for (guint has_paths = 0; has_paths < 2; has_paths++)
    {
      g_autofree char *text =
          list_drifts (testing_trial_from_course (N_RANKS, N_ITERATIONS, course, (gboolean) has_paths), &has_imbalance);

      g_assert_cmpstr (text, ==, expected);
    }
  return has_imbalance;
}

static void
one_rank_grows (guint rank, guint iteration, double *seconds)
{
  seconds[0] = 0.01 + (rank == 2 && iteration > 60 ? 0.0003 * (MIN (iteration, 160) - 60) : 0);
  seconds[1] = 0.005;
}

static void
test_growth_beside_its_imbalance (void)
{
  g_assert_true (assert_drifts (
      one_rank_grows, "push on rank 2 grows from 10.0 ms to 40.0 ms a call, starting at 896 ms [MPI_Allreduce]\n"));
}

static void
all_fall (guint rank, guint iteration, double *seconds)
{
  seconds[0] = 0.01;
  seconds[1] = iteration < 50 ? 0.02 : 0.005;
}

static void
bump (guint rank, guint iteration, double *seconds)
{
  seconds[0] = 0.01;
  seconds[1] = iteration >= 100 && iteration < 120 ? 0.02 : 0.005;
}

static void
caller_grows (guint rank, guint iteration, double *seconds)
{
  seconds[0] = 0.01;
  seconds[1] = 0.005;
  seconds[2] = iteration < 100 ? 0.001 : 0.011;
}

static void
test_any_direction_and_time (void)
{
  g_assert_false (
      assert_drifts (all_fall, "solve on rank 0 falls from 20.0 ms to 5.00 ms a call, starting at 1.50 s\n"));
  assert_drifts (bump, "solve on rank 0 grows from 5.00 ms to 20.0 ms a call, starting at 1.50 s\n");
  assert_drifts (caller_grows, "step on rank 0 grows from 16.0 ms to 26.0 ms a call, starting at 1.60 s\n");
}

static void
small_change (guint rank, guint iteration, double *seconds)
{
  seconds[0] = iteration < 20 ? 0.01 : 0.012;
  seconds[1] = 0.001;
}

static void
small_excess (guint rank, guint iteration, double *seconds)
{
  seconds[0] = 0.01;
  seconds[1] = iteration < 100 ? 0.0001 : 0.001;
}

static void
spikes_and_a_dip (guint rank, guint iteration, double *seconds)
{
  seconds[0] = iteration == 0 || iteration == 130 ? 1 : 0.01;
  seconds[1] = iteration >= 90 && iteration < 95 ? 0.0001 : 0.01;
}

static void
test_no_drift (void)
{
  assert_drifts (small_change, "");
  assert_drifts (small_excess, "");
  assert_drifts (spikes_and_a_dip, "");
}

static BallastSegment
level (double start, double cost, double count, double residual)
{
  return (BallastSegment){ .x0 = start,
                           .y0 = cost,
                           .x1 = start + 1,
                           .y1 = cost,
                           .count = count,
                           .total = cost * count,
                           .min = 10,
                           .max = 20000,
                           .residual = residual };
}

static void
test_waits_for_a_core (void)
{
  BallastSegment steady[] = { level (0, 12, 3000, 1), level (1, 40, 3000, 650), level (2, 17000, 1, 0),
                              level (3, 12, 3000, 1) };
  BallastSegment step[] = { level (0, 12, 3000, 300), level (1, 17000, 2, 0), level (2, 12, 3000, 1),
                            level (3, 50, 3000, 500) };
  BallastDrift drift = ballast_measure_drift (step, G_N_ELEMENTS (step));

  g_assert_cmpfloat (ballast_measure_drift (steady, G_N_ELEMENTS (steady)).excess, ==, 0);
  g_assert_cmpfloat (drift.from, ==, 12);
  g_assert_cmpfloat (drift.to, ==, 50);
  g_assert_cmpfloat (drift.start, ==, 3);
}

static void
test_restrictions (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_course (N_RANKS, N_ITERATIONS, one_rank_grows, TRUE);
  gboolean has_imbalance = FALSE;
  g_autofree char *of_others =
      list_drifts (ballast_trial_choose_threads (trial, (guint[]){ 0, 1 }, 2, NULL), &has_imbalance);
  g_autofree char *in_solve = list_drifts (
      ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "solve", NULL), NULL), &has_imbalance);
  g_autofree char *in_step = list_drifts (
      ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "step", NULL), NULL), &has_imbalance);

  g_assert_cmpstr (of_others, ==, "");
  g_assert_cmpstr (in_solve, ==, "");
  g_assert_true (g_str_has_prefix (in_step, "push on rank 2 grows"));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/drift/growth-beside-its-imbalance", test_growth_beside_its_imbalance);
  g_test_add_func ("/drift/any-direction-and-time", test_any_direction_and_time);
  g_test_add_func ("/drift/no-drift", test_no_drift);
  g_test_add_func ("/drift/waits-for-a-core", test_waits_for_a_core);
  g_test_add_func ("/drift/restrictions", test_restrictions);
  return g_test_run ();
}
