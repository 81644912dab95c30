#include "support/testing.h"

#include "model/ballast-trial-builder-private.h"

#include <math.h>

static double
get_statistic (BallastTrial *trial, const char *name, BallastQuantity quantity, BallastStatistic statistic)
{
  return testing_flat_value (trial, name, quantity, &(BallastMeasure){ 0, statistic });
}

static void
test_absent_thread_counts_as_zero (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("work 1 0 2 2\n--\n"
                                                              "work 3 0 12 12\n--\n"
                                                              "work 2 0 2 2\n--\n"
                                                              "wait 1 0 9 9\n");

  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 16);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MEAN), ==, 4);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MIN), ==, 0);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MAX), ==, 12);
  g_assert_cmpfloat_with_epsilon (get_statistic (trial, "work", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_STDDEV),
                                  sqrt ((4 + 64 + 4 + 16) / 4.0), 1e-12);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_MEAN), ==, 1.5);
  g_assert_cmpfloat (
      testing_flat_value (trial, "work", BALLAST_QUANTITY_CALLS, &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, 1 }),
      ==, 3);

  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0, BALLAST_STATISTIC_SUM }), ==, 25);
  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0, BALLAST_STATISTIC_MIN }), ==, 2);
}

static void
test_cost_per_call_is_a_ratio_of_sums (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("work 1 0 10 10\n--\n"
                                                              "work 9 0 18 18\n--\n"
                                                              "wait 1 0 9 9\n");

  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_PER_CALL, BALLAST_STATISTIC_SUM), ==, 2.8);
  g_assert_cmpfloat_with_epsilon (get_statistic (trial, "work", BALLAST_QUANTITY_PER_CALL, BALLAST_STATISTIC_MEAN), 2.8,
                                  1e-12);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_PER_CALL, BALLAST_STATISTIC_MIN), ==, 2);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_PER_CALL, BALLAST_STATISTIC_MAX), ==, 10);
  g_assert_cmpfloat (get_statistic (trial, "work", BALLAST_QUANTITY_PER_CALL, BALLAST_STATISTIC_STDDEV), ==, 4);
}

static void
test_deviation_is_stable_for_huge_values (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  /* Several chunks of threads. The raw squares would need 26 digits. */
  for (guint rank = 0; rank < 200; rank++)
    g_string_append_printf (text, "%swork 1 0 100000000000%u 1\nsame 1 0 0.1 0.1\n", rank > 0 ? "--\n" : "",
                            rank % 2 * 2);

  g_autoptr (BallastTrial) trial = testing_trial_from_timers (text->str);

  g_assert_cmpfloat_with_epsilon (get_statistic (trial, "work", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_STDDEV),
                                  1, 1e-6);
  g_assert_cmpfloat (get_statistic (trial, "same", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_STDDEV), ==, 0);
}

static void
test_unknown_value_spoils_only_its_own_figures (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("bad 1 0 nan 5\ngood 1 0 3 3\n--\nbad 1 0 7 7\n");

  for (guint statistic = 0; statistic < BALLAST_STATISTIC_THREAD; statistic++)
    g_assert_true (isnan (get_statistic (trial, "bad", BALLAST_QUANTITY_EXCLUSIVE, statistic)));
  g_assert_cmpfloat (get_statistic (trial, "bad", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_MAX), ==, 7);
  g_assert_cmpfloat (get_statistic (trial, "good", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 3);
  g_assert_nonnull (strstr (ballast_trial_get_notices (trial)[0], "not numbers"));
}

static void
test_series_names_the_worst_thread (void)
{
  g_autoptr (BallastSeries) series = ballast_series_new ((double[]){ 2, 0, 7, 7 }, (guint8[]){ 1, 0, 1, 1 }, 4);

  g_assert_cmpuint (ballast_series_get_worst_thread (series), ==, 2);
  g_assert_cmpuint (ballast_series_get_n_ran (series), ==, 3);
  g_assert_cmpfloat (ballast_series_get_statistic (series, BALLAST_STATISTIC_MEAN), ==, 4);
  g_assert_cmpfloat_with_epsilon (ballast_series_get_mean_of_ran (series), 16 / 3.0, 1e-12);
}

#define N_THREADS 150
#define N_SLOTS 7

/* Threads come in any order, slots repeat within a thread, and both span chunks. */
static void
test_store_keeps_every_value (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  double truth[N_SLOTS][N_THREADS] = { 0 };

  ballast_trial_builder_add_metric (builder, "TIME", "us", BALLAST_COMBINE_SUM);
  for (guint i = 0; i < N_THREADS; i++)
    {
      guint thread = i * 77 % N_THREADS;

      ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, 3 * thread + 5, 0, 0));
      for (guint j = 0; j < N_SLOTS; j++)
        {
          guint slot = g_rand_int_range (rand, 0, N_SLOTS);
          double value = g_rand_int_range (rand, 1, 1000000);

          truth[slot][thread] += value;
          ballast_trial_builder_add_values (builder, slot, (double[]){ 1, 0, value, 2 * value });
        }
      ballast_trial_builder_end_thread (builder);
    }

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

  for (guint slot = 0; slot < N_SLOTS; slot++)
    {
      g_autoptr (BallastSeries) expected = ballast_series_new (truth[slot], NULL, N_THREADS);
      BallastSummary summary = ballast_summaries_get (trial->summaries, slot, ballast_column_exclusive (0));
      double sums[N_THREADS] = { 0 };
      guint8 ran[N_THREADS] = { 0 };

      ballast_values_accumulate (trial->values, slot, ballast_column_inclusive (0), sums, ran);
      for (guint thread = 0; thread < N_THREADS; thread++)
        {
          g_assert_cmpfloat (sums[thread], ==, 2 * truth[slot][thread]);
          g_assert_cmpint (ran[thread], ==, truth[slot][thread] > 0);
          g_assert_cmpfloat (ballast_values_get (trial->values, slot, ballast_column_exclusive (0), thread), ==,
                             truth[slot][thread]);
        }

      g_assert_cmpuint (summary.worst, ==, ballast_series_get_worst_thread (expected));
      for (guint statistic = 0; statistic < BALLAST_STATISTIC_THREAD; statistic++)
        g_assert_cmpfloat_with_epsilon (ballast_summary_get_statistic (&summary, statistic, N_THREADS),
                                        ballast_series_get_statistic (expected, statistic), 1e-6);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/statistics/absent-thread-counts-as-zero", test_absent_thread_counts_as_zero);
  g_test_add_func ("/statistics/cost-per-call-is-a-ratio-of-sums", test_cost_per_call_is_a_ratio_of_sums);
  g_test_add_func ("/statistics/deviation-is-stable-for-huge-values", test_deviation_is_stable_for_huge_values);
  g_test_add_func ("/statistics/unknown-value-spoils-only-its-own-figures",
                   test_unknown_value_spoils_only_its_own_figures);
  g_test_add_func ("/statistics/series-names-the-worst-thread", test_series_names_the_worst_thread);
  g_test_add_func ("/statistics/store-keeps-every-value", test_store_keeps_every_value);
  return g_test_run ();
}
