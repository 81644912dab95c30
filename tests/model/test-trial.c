#include "support/testing.h"

#include "model/ballast-trial-builder-private.h"

#include <math.h>

static guint
add_thread (BallastTrialBuilder *builder, guint rank, guint number, const BallastEventRecord *record)
{
  guint thread = ballast_trial_builder_add_thread (builder, rank, 0, number);

  ballast_trial_builder_begin_thread (builder, thread);
  if (record != NULL)
    ballast_trial_builder_add_event_record (builder, ballast_trial_builder_add_event (builder, "Bytes "), record);
  ballast_trial_builder_end_thread (builder);
  return thread;
}

static void
assert_label (BallastTrial *trial, guint thread, const char *expected)
{
  g_autofree char *label = ballast_trial_dup_thread_label (trial, thread);

  g_assert_cmpstr (label, ==, expected);
}

static void
test_threads_sort_as_numbers (void)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();

  add_thread (builder, 10, 0, NULL);
  add_thread (builder, 2, 11, NULL);
  add_thread (builder, 2, 3, NULL);
  ballast_trial_builder_add_thread (builder, 0, 0, 0);

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 3);
  assert_label (trial, 0, "rank 2, thread 3");
  assert_label (trial, 1, "rank 2, thread 11");
  assert_label (trial, 2, "rank 10, thread 0");
}

static void
test_metadata_marks_what_differs (void)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  guint second = add_thread (builder, 1, 0, NULL);
  guint first = add_thread (builder, 0, 0, NULL);
  guint worker = add_thread (builder, 1, 1, NULL);

  ballast_trial_builder_add_metadata (builder, BALLAST_NONE, "Compiler", "gcc");
  ballast_trial_builder_add_metadata (builder, BALLAST_NONE, "OS", "Linux");
  ballast_trial_builder_add_metadata (builder, worker, "Compiler", "icc");
  ballast_trial_builder_add_metadata (builder, first, "Hostname", "a");
  ballast_trial_builder_add_metadata (builder, second, "Hostname", "b");
  ballast_trial_builder_add_metadata (builder, first, "cwd", "old");
  ballast_trial_builder_add_metadata (builder, first, "cwd", "new\xff");
  ballast_trial_builder_add_metadata (builder, ballast_trial_builder_add_thread (builder, 9, 0, 0), "Ghost", "boo");

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

  g_assert_cmpuint (ballast_trial_get_n_metadata (trial), ==, 4);
  g_assert_cmpstr (ballast_trial_get_metadata_name (trial, 1), ==, "cwd");
  g_assert_cmpstr (ballast_trial_get_metadata_value (trial, 1, BALLAST_NONE), ==, "new\xef\xbf\xbd");
  g_assert_cmpuint (ballast_trial_count_metadata_values (trial, 0), ==, 2);
  g_assert_null (ballast_trial_lookup_metadata (trial, "Compiler", BALLAST_NONE));
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Compiler", 0), ==, "gcc");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Compiler", 2), ==, "icc");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "OS", BALLAST_NONE), ==, "Linux");
  g_assert_cmpstr (ballast_trial_get_thread_host (trial, 0), ==, "a");
  g_assert_cmpstr (ballast_trial_get_thread_host (trial, 2), ==, "b");
}

static void
test_events_weigh_threads_by_count (void)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  BallastEventValues values;

  add_thread (builder, 2, 0, &(BallastEventRecord){ 0, 1e300, -1e300, 0, 0 });
  add_thread (builder, 1, 0, &(BallastEventRecord){ 3, 2, 2, 2, 12 });
  add_thread (builder, 0, 0, &(BallastEventRecord){ 1, 10, 10, 10, 100 });

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

  g_assert_cmpstr (ballast_trial_get_event_name (trial, 0), ==, "Bytes");
  g_assert_true (ballast_trial_get_event_values (trial, 0, BALLAST_NONE, &values));
  g_assert_cmpfloat (values.count, ==, 4);
  g_assert_cmpfloat (values.min, ==, 2);
  g_assert_cmpfloat (values.max, ==, 10);
  g_assert_cmpfloat (values.mean, ==, 4);
  g_assert_cmpfloat (values.sum, ==, 16);
  g_assert_cmpfloat (values.stddev, ==, sqrt (12));
  g_assert_cmpuint (values.n_threads, ==, 2);

  g_assert_true (ballast_trial_get_event_values (trial, 0, 0, &values));
  g_assert_cmpfloat (values.mean, ==, 10);
  g_assert_false (ballast_trial_get_event_values (trial, 0, 2, &values));
}

static void
test_event_deviation_lost_in_rounding_is_unknown (void)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  BallastEventValues values;

  add_thread (builder, 0, 0, &(BallastEventRecord){ 2, 4e9 - 4, 4e9 + 4, 4e9, 3.200000000000001e19 });

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

  g_assert_true (ballast_trial_get_event_values (trial, 0, 0, &values));
  g_assert_true (isnan (values.stddev));
}

static void
test_default_metric_is_wall_clock (void)
{
  static const struct
  {
    const char *names[3];
    guint expected;
  } cases[] = {
    { { "PAPI_FP_INS", "CPU_TIME", "TIME" }, 2 },           { { "CPU_TIME", "P_WALL_CLOCK_TIME", "PAPI_FP_INS" }, 1 },
    { { "CPU_TIME", "PAPI_TIME", "PAPI_FP_INS" }, 1 },      { { "PAPI_FP_INS", "PAPI_L1_DCM", "CPU_TIME" }, 2 },
    { { "PAPI_FP_INS", "PAPI_L1_DCM", "PAPI_BR_MSP" }, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();

      for (guint j = 0; j < G_N_ELEMENTS (cases[i].names); j++)
        ballast_trial_builder_add_metric (builder, cases[i].names[j],
                                          strstr (cases[i].names[j], "TIME") ? "us" : "count", BALLAST_COMBINE_SUM);

      g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

      g_assert_cmpuint (ballast_trial_get_default_metric (trial), ==, cases[i].expected);
    }
}

static void
assert_not_found (BallastTrial *trial, const char *name, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (ballast_trial_find_procedure (trial, name, &error), ==, BALLAST_NONE);
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_procedures_are_found_by_either_name (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("void init() [{a.c} {1}] 1 0 1 1\n"
                                                              "void init() [{b.c} {1}] 1 0 2 2\n"
                                                              "MPI_Allreduce() 1 0 3 3\n");

  g_assert_cmpfloat (testing_flat_value (trial, "void init() [{b.c} {1}]", BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 2);
  g_assert_cmpfloat (testing_flat_value (trial, "MPI_Allreduce()", BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 3);
  g_assert_cmpfloat (testing_flat_value (trial, "mpi_allreduce", BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 3);
  assert_not_found (trial, "init", "[{a.c} {1}]");
  assert_not_found (trial, "alreduce", "are:\n  MPI_Allreduce");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/trial/threads-sort-as-numbers", test_threads_sort_as_numbers);
  g_test_add_func ("/trial/metadata-marks-what-differs", test_metadata_marks_what_differs);
  g_test_add_func ("/trial/events-weigh-threads-by-count", test_events_weigh_threads_by_count);
  g_test_add_func ("/trial/default-metric-is-wall-clock", test_default_metric_is_wall_clock);
  g_test_add_func ("/trial/procedures-are-found-by-either-name", test_procedures_are_found_by_either_name);
  g_test_add_func ("/trial/event-deviation-lost-in-rounding-is-unknown",
                   test_event_deviation_lost_in_rounding_is_unknown);
  return g_test_run ();
}
