/* The default rules, on the samples and on small runs stated as text. */

#include "support/testing.h"

#include <math.h>

static BallastAnalysis *
analyse (BallastTrial *given)
{
  g_autoptr (BallastTrial) trial = given;
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  BallastAnalysis *analysis = ballast_analysis_new (trial, ballast_trial_get_default_metric (trial), rules, NULL, NULL);

  g_assert_nonnull (analysis);
  return analysis;
}

/* One rank has the stacks @special, and the others have @usual. Costs are milliseconds. */
static BallastAnalysis *
analyse_ranks (guint n_ranks, guint special_rank, const char *special, const char *usual)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint rank = 0; rank < n_ranks; rank++)
    g_string_append_printf (text, "%s%s", rank > 0 ? "--\n" : "", rank == special_rank ? special : usual);
  g_string_replace (text, "\n", "000\n", 0);
  g_string_replace (text, "--000", "--", 0);
  return analyse (testing_trial_from_stacks (text->str, 0));
}

/* A finding is `RULE SCOPE [RELATED...] @WORST SAVING`, with the saving in milliseconds. */
static void
assert_findings (BallastAnalysis *analysis, const char *expected)
{
  BallastTrial *trial = ballast_analysis_get_trial (analysis);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (analysis, i);
      guint n_related = 0;
      const guint *related = ballast_finding_get_related (finding, &n_related);

      g_string_append_printf (text, "%s %s", ballast_finding_get_rule (finding),
                              ballast_trial_get_symbol_name (trial, ballast_finding_get_symbol (finding)));
      for (guint j = 0; j < n_related; j++)
        g_string_append_printf (text, " [%s]", ballast_trial_get_symbol_name (trial, related[j]));
      if (ballast_finding_get_worst_thread (finding) != BALLAST_NONE)
        g_string_append_printf (text, " @%u", ballast_finding_get_worst_thread (finding));
      if (!isnan (ballast_finding_get_saving (finding)))
        g_string_append_printf (text, " %.0f", ballast_finding_get_saving (finding) / 1000);
      g_string_append_c (text, '\n');
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_efficiencies (BallastAnalysis *analysis, double load_balance, double communication)
{
  g_assert_cmpfloat_with_epsilon (ballast_analysis_get_efficiency (analysis, BALLAST_EFFICIENCY_LOAD_BALANCE),
                                  load_balance, 0.005);
  g_assert_cmpfloat_with_epsilon (ballast_analysis_get_efficiency (analysis, BALLAST_EFFICIENCY_COMMUNICATION),
                                  communication, 0.005);
  g_assert_cmpfloat_with_epsilon (ballast_analysis_get_efficiency (analysis, BALLAST_EFFICIENCY_PARALLEL),
                                  load_balance * communication, 0.005);
}

static void
assert_says (const char *text, const char *words)
{
  if (text == NULL || strstr (text, words) == NULL)
    g_assert_cmpstr (text, ==, words);
}

static const char *
get_first_message (BallastAnalysis *analysis)
{
  return ballast_finding_get_message (ballast_analysis_get_finding (analysis, 0));
}

static void
test_static_schedule (void)
{
  static const char *const samples[] = { "align-static", "align-static.ppk", "align-static-depth2" };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (BallastAnalysis) analysis = analyse (testing_open_sample (samples[i]));

      assert_findings (analysis, "loop-schedule inner_loop [outer_loop] @0 938\n");
      assert_efficiencies (analysis, 0.51, 1);
      assert_says (get_first_message (analysis), "up to 938 ms");
    }
}

static void
test_balanced_runs_say_so (void)
{
  g_autoptr (BallastAnalysis) dynamic = analyse (testing_open_sample ("align-dynamic"));
  g_autoptr (BallastAnalysis) steady = analyse (testing_open_sample ("steady"));

  assert_findings (dynamic, "");
  assert_findings (steady, "");
  assert_efficiencies (dynamic, 0.96, 1);
  assert_says (ballast_analysis_get_verdict (dynamic), "is balanced");
}

static void
test_work_is_blamed_and_not_its_wait (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse (testing_open_sample ("stencil-4"));

  assert_findings (analysis, "load-imbalance sweep [MPI_Allreduce] [MPI Collective Sync] @1 897\n");
}

static void
test_statistics_alone (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse (testing_open_sample ("stencil-summary"));

  assert_findings (analysis, "load-imbalance sweep 520\n");
  g_assert_true (isnan (ballast_analysis_get_efficiency (analysis, BALLAST_EFFICIENCY_LOAD_BALANCE)));
  assert_says (ballast_analysis_get_verdict (analysis), "only statistics");
}

static void
test_samples_inside_a_wait_are_waiting (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse (
      testing_trial_from_tree ("main\n  work\n    S1 40000 100000\n  PMPI_Wait\n    memcpy\n      S2 60000 0\n"));

  assert_efficiencies (analysis, 0.7, 1);
  assert_findings (analysis, "load-imbalance work [PMPI_Wait] @1 30\n");
}

static void
test_outlier (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (10, 7, "m;work 200\nm;MPI_Wait 1\n", "m;work 100\nm;MPI_Wait 101\n");

  assert_findings (analysis, "outlier-thread work [MPI_Wait] @7 90\n");
  assert_says (get_first_message (analysis), "on rank 7, against a median of 100 ms");
}

static void
test_one_cause_gives_one_finding (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (10, 2, "m;a 200\nm;b 100\nm;MPI_Wait 1\n", "m;a 100\nm;b 50\nm;MPI_Wait 151\n");

  assert_findings (analysis, "outlier-thread a [MPI_Wait] [b] @2 90\n");
}

static void
test_small_procedures_join_their_cause (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (10, 2, "m;a 400\nm;b 20\nm;c 20\nm;MPI_Wait 1\n", "m;a 200\nm;b 10\nm;c 10\nm;MPI_Wait 221\n");

  assert_findings (analysis, "outlier-thread a [MPI_Wait] [b] [c] @2 180\n");
  assert_says (get_first_message (analysis), "b and c, where up to 18.0 ms more");
}

static void
test_thread_that_is_slow_everywhere_is_named (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse_ranks (4, 2, "m;a 25\nm;b 25\nm;c 25\nm;d 25\nm;MPI_Wait 1\n",
                                                        "m;a 20\nm;b 20\nm;c 20\nm;d 20\nm;MPI_Wait 21\n");

  assert_says (ballast_analysis_get_verdict (analysis), "rank 2, with 100 ms against a mean of 85.0 ms");
}

static void
test_ranks_that_are_slow_in_turn (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (2, 0, "m;a 90\nm;b 10\nm;MPI_Barrier 60\n", "m;a 10\nm;b 70\nm;MPI_Barrier 80\n");

  assert_findings (analysis, "load-imbalance a [MPI_Barrier] @0 40\nload-imbalance b @1 30\n");
}

static void
test_ramp_has_no_outliers (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint rank = 1; rank <= 8; rank++)
    g_string_append_printf (text, "m;work %u0000\nm;MPI_Wait %u0000\n%s", rank, 9 - rank, rank < 8 ? "--\n" : "");

  g_autoptr (BallastAnalysis) analysis = analyse (testing_trial_from_stacks (text->str, 0));

  assert_findings (analysis, "load-imbalance work [MPI_Wait] @7 35\n");
}

static void
test_master_beside_its_workers_is_not_serial (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (8, 0, "m;dispatch 30\nm;MPI_Recv 70\n", "m;task 80\nm;MPI_Recv 20\n");

  assert_findings (analysis, "");
}

static void
test_serial_work_saves_no_more_than_the_others_wait (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse_ranks (8, 0, "m;serve 100\n", "m;work 30\nm;MPI_Recv 70\n");

  assert_findings (analysis, "serial-section serve [MPI_Recv] @0 70\n");
}

static void
test_long_start_up_hides_nothing (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (8, 3, "m;MPI_Init 900\nm;work 80\nm;MPI_Wait 1\n", "m;MPI_Init 900\nm;work 40\nm;MPI_Wait 41\n");

  assert_findings (analysis, "outlier-thread work [MPI_Wait] @3 35\n");
}

static void
test_throttling_is_no_imbalance (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse (testing_trial_from_timers (
      "m 1 100001 900000 1000000\ntiny [THROTTLED] 100001 0 100000 100000\n--\nm 1 90000 100000 1000000\ntiny 90000 0 900000 900000\n"));

  assert_findings (analysis, "instrumentation-overhead tiny\n");
}

static void
test_other_roles_are_not_idle (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse (testing_trial_from_stacks ("m;a 9000\n--\nm;a 9000\n--\nm;b 9000\n--\nm;b 9000\n", 0));
  BallastFacts facts;

  ballast_analysis_get_facts (analysis, 0, &facts);
  g_assert_cmpuint (facts.n_threads, ==, 2);
  g_assert_cmpfloat (facts.mean, ==, 9000);
  g_assert_cmpfloat (facts.cv, ==, 0);
  assert_findings (analysis, "");
}

static void
test_serial_work_adds_up (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse_ranks (
      8, 0, "m;work 920\nm;save;write 45\nm;save;pack 35\nm;MPI_Bcast 1\n", "m;work 920\nm;MPI_Bcast 81\n");

  assert_findings (analysis, "serial-section write [MPI_Bcast] @0 80\n");
  assert_says (get_first_message (analysis), "It is called from save ← m.");
}

static void
test_own_work_beside_the_others_is_not_serial (void)
{
  g_autoptr (BallastAnalysis) analysis = analyse_ranks (8, 0, "m;serve 100\n", "m;work 100\n");

  assert_findings (analysis, "");
}

static void
test_communication_leaves_out_what_imbalance_explains (void)
{
  g_autoptr (BallastAnalysis) bound =
      analyse_ranks (4, 1, "m;work 60\nm;halo;MPI_Recv 40\n", "m;work 20\nm;halo;MPI_Recv 80\n");
  g_autoptr (BallastAnalysis) uneven = analyse_ranks (4, 1, "m;work 90\nm;MPI_Recv 10\n", "m;work 10\nm;MPI_Recv 90\n");

  assert_findings (bound, "communication-bound MPI_Recv 40\noutlier-thread work [MPI_Recv] @1 30\n");
  assert_says (get_first_message (bound), "mostly from halo");
  assert_efficiencies (bound, 0.5, 0.6);
  assert_findings (uneven, "outlier-thread work [MPI_Recv] @1 60\n");
}

static void
test_waiting_for_a_gpu_is_no_communication (void)
{
  const char *on_gpu = "m;work 20\nm;cudaDeviceSynchronize 70\nm;MPI_Recv 10\n";
  const char *in_mpi = "m;work 20\nm;cudaDeviceSynchronize 10\nm;MPI_Recv 70\n";
  g_autoptr (BallastAnalysis) gpu = analyse_ranks (4, 0, on_gpu, on_gpu);
  g_autoptr (BallastAnalysis) mpi = analyse_ranks (4, 0, in_mpi, in_mpi);

  assert_findings (gpu, "gpu-bound cudaDeviceSynchronize [MPI_Recv] 80\n");
  assert_says (get_first_message (gpu), "70.0 ms of that is for a GPU");
  assert_findings (mpi, "communication-bound MPI_Recv [cudaDeviceSynchronize] 80\n");
  g_assert_null (strstr (get_first_message (mpi), "GPU"));
}

static void
test_start_up_and_shut_down_raise_nothing (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse_ranks (4, 0, "m;MPI_Init 40\nm;work 20\nm;MPI_Finalize;MPI_File_open 40\n",
                     "m;MPI_Init 10\nm;work 20\nm;MPI_Finalize;MPI_File_open 70\n");

  assert_findings (analysis, "");
  assert_efficiencies (analysis, 1, 0.2);
  g_assert_cmpfloat (ballast_analysis_get_steady_runtime (analysis), ==, 20000);
  g_assert_cmpfloat (ballast_analysis_get_steady_efficiency (analysis, BALLAST_EFFICIENCY_PARALLEL), ==, 1);
  assert_says (ballast_analysis_get_verdict (analysis), "take 80.0% of the run");
}

static void
test_instrumentation (void)
{
  g_autoptr (BallastAnalysis) many =
      analyse (testing_trial_from_timers ("m 1 2000000 1000000 3000000\ntiny 2000000 0 2000000 2000000\n"));
  g_autoptr (BallastAnalysis) throttled = analyse (testing_trial_from_timers (
      "m 1 100001 900000 1000000\ntiny [THROTTLED] 100001 0 100000 100000\n--\nm 1 100001 500000 1000000\ntiny [THROTTLED] 100001 0 500000 500000\n"));

  assert_findings (many, "instrumentation-overhead tiny\n");
  g_assert_cmpstr (ballast_finding_get_rule (
                       ballast_analysis_get_finding (throttled, ballast_analysis_get_n_findings (throttled) - 1)),
                   ==, "instrumentation-overhead");
}

static void
test_microseconds_after_start_up (void)
{
  g_autoptr (BallastAnalysis) analysis =
      analyse (testing_trial_from_stacks ("m;MPI_Init 9000\nm;work 90\n--\nm;MPI_Init 9000\nm;work 10\n", 0));
  g_autoptr (BallastAnalysis) whole = analyse (testing_trial_from_stacks ("m;work 90\n--\nm;work 10\n", 0));

  assert_findings (analysis, "");
  assert_says (ballast_analysis_get_verdict (analysis), "too little");
  g_assert_cmpuint (ballast_analysis_get_n_findings (whole), ==, 1);
}

/* Whatever the run, the findings together never promise more than there is. */
static void
test_no_saving_counts_twice (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  guint n_findings = 0;

  for (guint run = 0; run < 200; run++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (int rank = g_rand_int_range (rand, 2, 12); rank > 0; rank--)
        {
          int left = 900000;

          for (int name = 'a'; name < 'e'; name++)
            {
              int cost = g_rand_boolean (rand) ? g_rand_int_range (rand, 1, 200000) : 0;

              if (cost > 0)
                g_string_append_printf (text, "m;%c %d\n", name, cost);
              left -= cost;
            }
          g_string_append_printf (text, "m;MPI_Barrier %d\n%s", left, rank > 1 ? "--\n" : "");
        }

      g_autoptr (BallastAnalysis) analysis = analyse (testing_trial_from_stacks (text->str, 0));
      double savings = 0;

      for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++, n_findings++)
        savings += ballast_finding_get_saving (ballast_analysis_get_finding (analysis, i));
      g_assert_cmpfloat (savings, <=, ballast_analysis_get_runtime (analysis));
    }
  g_assert_cmpuint (n_findings, >, 200);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/findings/static-schedule", test_static_schedule);
  g_test_add_func ("/findings/balanced-runs-say-so", test_balanced_runs_say_so);
  g_test_add_func ("/findings/work-is-blamed-and-not-its-wait", test_work_is_blamed_and_not_its_wait);
  g_test_add_func ("/findings/statistics-alone", test_statistics_alone);
  g_test_add_func ("/findings/samples-inside-a-wait-are-waiting", test_samples_inside_a_wait_are_waiting);
  g_test_add_func ("/findings/outlier", test_outlier);
  g_test_add_func ("/findings/one-cause-gives-one-finding", test_one_cause_gives_one_finding);
  g_test_add_func ("/findings/other-roles-are-not-idle", test_other_roles_are_not_idle);
  g_test_add_func ("/findings/serial-work-adds-up", test_serial_work_adds_up);
  g_test_add_func ("/findings/own-work-beside-the-others-is-not-serial", test_own_work_beside_the_others_is_not_serial);
  g_test_add_func ("/findings/communication-leaves-out-what-imbalance-explains",
                   test_communication_leaves_out_what_imbalance_explains);
  g_test_add_func ("/findings/waiting-for-a-gpu-is-no-communication", test_waiting_for_a_gpu_is_no_communication);
  g_test_add_func ("/findings/start-up-and-shut-down-raise-nothing", test_start_up_and_shut_down_raise_nothing);
  g_test_add_func ("/findings/instrumentation", test_instrumentation);
  g_test_add_func ("/findings/microseconds-after-start-up", test_microseconds_after_start_up);
  g_test_add_func ("/findings/no-saving-counts-twice", test_no_saving_counts_twice);
  g_test_add_func ("/findings/small-procedures-join-their-cause", test_small_procedures_join_their_cause);
  g_test_add_func ("/findings/thread-that-is-slow-everywhere-is-named", test_thread_that_is_slow_everywhere_is_named);
  g_test_add_func ("/findings/ranks-that-are-slow-in-turn", test_ranks_that_are_slow_in_turn);
  g_test_add_func ("/findings/master-beside-its-workers-is-not-serial", test_master_beside_its_workers_is_not_serial);
  g_test_add_func ("/findings/serial-work-saves-no-more-than-the-others-wait",
                   test_serial_work_saves_no_more_than_the_others_wait);
  g_test_add_func ("/findings/long-start-up-hides-nothing", test_long_start_up_hides_nothing);
  g_test_add_func ("/findings/throttling-is-no-imbalance", test_throttling_is_no_imbalance);
  g_test_add_func ("/findings/ramp-has-no-outliers", test_ramp_has_no_outliers);
  return g_test_run ();
}
