#include "formats/fixtures.h"

/* Ranks @first to before @end, each of which costs @cost. */
static void
write_ranks (const char *prefix, const char *metric, guint first, guint end, int cost, const char *attributes)
{
  for (guint rank = first; rank < end; rank++)
    {
      g_autofree char *name = g_strdup_printf ("%s.%u.0.0", prefix, rank);
      fixture_write_rank (name, metric, cost, attributes);
    }
}

static void
test_threads_are_in_numeric_order (void)
{
  write_ranks ("run/profile", "TIME", 0, 10, 1, "");
  fixture_write_rank ("run/PROFILE.10.0.0", "TIME", 5, "");
  g_autoptr (BallastTrial) trial = fixture_open ("run");

  fixture_assert_notice (trial, NULL);
  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, 10 }), ==, 5);
}

static void
test_stray_files_are_no_threads (void)
{
  const char *strays[] = { "run/profile.0.0.0~", "run/profile.1.0.0.bak", "run/._profile.1.0.0", "run/profile.1.0" };

  fixture_write_rank ("run/profile.0.0.0", "TIME", 1, "");
  for (guint i = 0; i < G_N_ELEMENTS (strays); i++)
    fixture_write_rank (strays[i], "TIME", 100, "");

  fixture_assert_opens ("run", 1, 1, NULL);
  fixture_assert_opens ("run/profile.1.0.0.bak", 1, 100, "read alone");
}

static void
test_gzipped_ranks (void)
{
  g_autoptr (GBytes) rank = fixture_read_sample ("stencil-2/profile.1.0.0");
  g_autoptr (BallastTrial) whole = testing_open_sample ("stencil-2");

  fixture_copy_sample ("run/profile.0.0.0", "stencil-2/profile.0.0.0", -1);
  g_free (testing_write_gzip ("run/profile.1.0.0.gz", g_bytes_get_data (rank, NULL), (gssize) g_bytes_get_size (rank)));
  fixture_assert_opens ("run/profile.1.0.0.gz", 2, fixture_total (whole, 0), NULL);

  fixture_copy_sample ("run/profile.1.0.0", "stencil-2/profile.1.0.0", -1);
  fixture_assert_opens ("run", 2, fixture_total (whole, 0), "not read: profile.1.0.0.gz");
}

static void
test_gaps_are_noticed (void)
{
  write_ranks ("ranks/profile", "TIME", 1, 3, 1, "");
  write_ranks ("ranks/profile", "TIME", 2000000000, 2000000001, 1, "");
  fixture_write_rank ("threads/profile.0.0.1", "TIME", 1, "");

  fixture_assert_opens ("ranks", 3, 3, "1999999998 ranks are missing from the profile: 0, 3–1999999999.");
  fixture_assert_opens ("threads", 1, 1, "1 thread is missing from the profile: 0.0.0.");
}

static void
test_damaged_ranks_are_left_out (void)
{
  write_ranks ("run/profile", "TIME", 1, 6, 1, "");
  fixture_write ("run/profile.0.0.0", "");
  fixture_assert_opens ("run", 5, 5, "profile.0.0.0: The file is empty.");
  fixture_assert_opens ("run/profile.0.0.0", 5, 5, "profile.0.0.0: The file is empty.");

  fixture_write ("run/profile.2.0.0", "2 templated_functions\n#\n\"main\" 1 0 7 7 0\n");
  fixture_write ("run/profile.3.0.0", "\xff\xfe");
  fixture_write_rank ("run/profile.4.0.0", "PAPI_FP_INS", 1000, "");
  fixture_assert_opens ("run", 2, 2,
                        "4 threads were left out (profile.0.0.0, profile.2.0.0, profile.3.0.0, profile.4.0.0)");
}

static void
test_no_good_rank_is_an_error (void)
{
  fixture_write ("run/profile.0.0.0", "");
  fixture_write ("run/profile.1.0.0", "1 templated_functions\n");

  fixture_assert_refused ("run", "run: No file can be read. profile.0.0.0: The file is empty.");
}

static void
test_leftovers_are_noticed (void)
{
  const char *first_run = "<attribute><name>Starting Timestamp</name><value>1000000000</value></attribute>";
  const char *second_run = "<attribute><name>Starting Timestamp</name><value>1005000000</value></attribute>";

  write_ranks ("run/profile", "TIME", 0, 4, 4000000, first_run);
  write_ranks ("run/profile", "TIME", 0, 2, 1000000, second_run);
  fixture_assert_opens ("run", 4, 10000000, "left over from another run in this folder: 2.0.0, 3.0.0.");

  /* Ranks that were still running when the others began are of the same run. */
  write_ranks ("run/profile", "TIME", 2, 4, 6000000, first_run);
  fixture_assert_opens ("run", 4, 14000000, NULL);
}

static void
test_metric_folders_agree_with_the_packed_sample (void)
{
  g_autoptr (BallastTrial) text = testing_open_sample ("align-static");
  g_autoptr (BallastTrial) packed = testing_open_sample ("align-static.ppk");
  const char *metrics[] = { "TIME", "CPU_TIME" };

  for (guint i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      BallastMeasure of_text = { ballast_trial_find_metric (text, metrics[i], NULL), BALLAST_STATISTIC_MAX, 0 };
      BallastMeasure of_packed = { ballast_trial_find_metric (packed, metrics[i], NULL), BALLAST_STATISTIC_MAX, 0 };
      g_autofree char *got = testing_dump_view (text, BALLAST_VIEW_TOP_DOWN, &of_text, 100);
      g_autofree char *expected = testing_dump_view (packed, BALLAST_VIEW_TOP_DOWN, &of_packed, 100);
      g_assert_cmpstr (got, ==, expected);
    }
  g_assert_cmpfloat (fixture_value (text, "inner_loop", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==,
                     fixture_value (packed, "inner_loop", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM));
  g_assert_null (ballast_trial_lookup_metadata (text, "Metric Name", 0));
}

static void
test_metric_is_named_by_its_files (void)
{
  fixture_write_rank ("run/MULTI__perf__a_b/profile.0.0.0", "perf::a/b", 1, "");
  fixture_write_rank ("run/MULTI__perf__a_b copy/profile.0.0.0", "perf::a/b", 2, "");
  g_autoptr (BallastTrial) trial = fixture_open ("run");

  fixture_assert_notice (trial, "MULTI__perf__a_b copy was left out");
  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 1);
  g_assert_cmpstr (ballast_metric_get_name (ballast_trial_get_metric (trial, 0)), ==, "perf::a/b");
}

static void
test_missing_file_costs_a_thread_or_a_metric (void)
{
  write_ranks ("run/MULTI__A/profile", "A", 0, 1, 1, "");
  write_ranks ("run/MULTI__B/profile", "B", 0, 4, 10, "");
  fixture_assert_opens ("run", 4, 40, "MULTI__A has files for only 1 of 4 threads");

  write_ranks ("run/MULTI__A/profile", "A", 0, 3, 1, "");
  fixture_assert_opens ("run", 3, 3, "MULTI__A: The file of thread 3.0.0 is missing.");

  fixture_write ("run/MULTI__A/profile.3.0.0", "");
  fixture_assert_opens ("run", 3, 3, "MULTI__A/profile.3.0.0: The file is empty.");
}

static void
test_metric_without_a_good_file_is_left_out (void)
{
  fixture_write ("run/MULTI__A/profile.0.0.0", "");
  fixture_write_rank ("run/MULTI__B/profile.0.0.0", "B", 10, "");

  fixture_assert_opens ("run", 1, 10, "A metric was left out. No file can be read. MULTI__A/profile.0.0.0");
}

static void
test_calls_that_disagree_are_noticed (void)
{
  fixture_write_rank ("run/MULTI__A/profile.0.0.0", "A", 1, "");
  fixture_write ("run/MULTI__B/profile.0.0.0", "1 templated_functions_MULTI_B\n#\n\"main\" 2 0 7 7 0\n0 aggregates\n");
  g_autoptr (BallastTrial) trial = fixture_open ("run");

  fixture_assert_notice (trial, "The calls in MULTI__B differ from those in MULTI__A");
  g_assert_cmpfloat (fixture_value (trial, "main", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==, 1);
  g_assert_cmpfloat (fixture_total (trial, 1), ==, 7);
}

static void
test_plain_files_and_metric_folders_never_mix (void)
{
  fixture_write_rank ("run/profile.0.0.0", "TIME", 1, "");
  fixture_write_rank ("run/MULTI__TIME/profile.0.0.0", "TIME", 10, "");

  fixture_assert_opens ("run", 1, 10, "To see them, open profile.0.0.0.");
  fixture_assert_opens ("run/profile.0.0.0", 1, 1, "The MULTI__ folders beside these files");
}

static void
test_dumps_are_never_added_to_profiles (void)
{
  write_ranks ("run/dump", "TIME", 0, 2, 1, "");
  fixture_assert_opens ("run", 2, 2, NULL);

  write_ranks ("run/profile", "TIME", 0, 2, 10, "");
  fixture_assert_opens ("run", 2, 20, NULL);

  g_autoptr (BallastTrial) dump = fixture_open ("run/dump.1.0.0");
  g_autoptr (BallastTrial) reopened = testing_open (ballast_trial_get_path (dump));
  g_assert_cmpfloat (fixture_total (dump, 0), ==, 2);
  g_assert_cmpfloat (fixture_total (reopened, 0), ==, 2);
}

static void
test_latest_of_a_series (void)
{
  fixture_write_rank ("run/dump__Thu-Dec-31-23:59:50-2026__.0.0.0", "TIME", 1, "");
  fixture_write_rank ("run/dump__Thu-Dec-31-23:59:51-2026__.1.0.0", "TIME", 2, "");
  fixture_write_rank ("run/dump__Fri-Jan-1-00:00:10-2027__.0.0.0", "TIME", 10, "");
  fixture_write_rank ("run/dump__Fri-Jan-1-00_00_10-2027__.1.0.0", "TIME", 20, "");

  fixture_assert_opens ("run", 2, 30, NULL);
  fixture_assert_opens ("run/dump__Thu-Dec-31-23:59:50-2026__.0.0.0", 2, 3, NULL);
}

static void
test_other_prefixes (void)
{
  write_ranks ("run/sel_dump", "TIME", 0, 2, 1, "");
  fixture_assert_opens ("run", 2, 2, "only the timers that the program chose");

  write_ranks ("run/after.setup", "TIME", 0, 2, 10, "");
  fixture_assert_opens ("run", 2, 20, "only the first was read: after.setup.0.0.0, sel_dump.0.0.0");

  write_ranks ("run/before", "TIME", 0, 2, 100, "");
  fixture_assert_refused ("run", "several dumps. Open one of them: after.setup.0.0.0, before.0.0.0");
  fixture_assert_opens ("run/before.1.0.0", 2, 200, NULL);
}

static void
test_missing_highest_ranks_are_noticed (void)
{
  write_ranks ("stated/profile", "TIME", 0, 2, 1,
               "<attribute><name>MPI Comm World Size</name><value>5</value></attribute>");
  fixture_assert_opens ("stated", 2, 2, "3 ranks are missing from the profile: 2–4.");

  fixture_copy_sample ("sent/profile.0.0.0", "stencil-2/profile.0.0.0", -1);
  g_autoptr (BallastTrial) sender = fixture_open ("sent");
  fixture_assert_notice (sender, "1 rank is missing from the profile: 1.");
}

static void
test_process_that_never_learnt_its_rank (void)
{
  fixture_write_rank ("run/profile.-1.0.0", "TIME", 3, "");
  fixture_write_rank ("run/profile.-1.0.1", "TIME", 4, "");
  fixture_assert_opens ("run", 2, 7, NULL);

  fixture_write_rank ("run/profile.0.0.0", "TIME", 1, "");
  fixture_assert_opens ("run", 1, 1, NULL);
  fixture_assert_opens ("run/profile.-1.0.1", 2, 7, NULL);
}

static void
test_odd_folder_names (void)
{
  fixture_write_rank ("Läufe 100% #1 [a] 'b' & \xff\n.0.0.0/multi__Time/Profile.0.0.0", "TIME", 3, "");
  fixture_assert_opens ("Läufe 100% #1 [a] 'b' & \xff\n.0.0.0", 1, 3, NULL);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/tau-folders/threads-are-in-numeric-order", test_threads_are_in_numeric_order);
  g_test_add_func ("/tau-folders/stray-files-are-no-threads", test_stray_files_are_no_threads);
  g_test_add_func ("/tau-folders/gzipped-ranks", test_gzipped_ranks);
  g_test_add_func ("/tau-folders/gaps-are-noticed", test_gaps_are_noticed);
  g_test_add_func ("/tau-folders/damaged-ranks-are-left-out", test_damaged_ranks_are_left_out);
  g_test_add_func ("/tau-folders/no-good-rank-is-an-error", test_no_good_rank_is_an_error);
  g_test_add_func ("/tau-folders/leftovers-are-noticed", test_leftovers_are_noticed);
  g_test_add_func ("/tau-folders/metric-folders-agree-with-the-packed-sample",
                   test_metric_folders_agree_with_the_packed_sample);
  g_test_add_func ("/tau-folders/metric-is-named-by-its-files", test_metric_is_named_by_its_files);
  g_test_add_func ("/tau-folders/missing-file-costs-a-thread-or-a-metric",
                   test_missing_file_costs_a_thread_or_a_metric);
  g_test_add_func ("/tau-folders/metric-without-a-good-file-is-left-out", test_metric_without_a_good_file_is_left_out);
  g_test_add_func ("/tau-folders/calls-that-disagree-are-noticed", test_calls_that_disagree_are_noticed);
  g_test_add_func ("/tau-folders/plain-files-and-metric-folders-never-mix",
                   test_plain_files_and_metric_folders_never_mix);
  g_test_add_func ("/tau-folders/dumps-are-never-added-to-profiles", test_dumps_are_never_added_to_profiles);
  g_test_add_func ("/tau-folders/latest-of-a-series", test_latest_of_a_series);
  g_test_add_func ("/tau-folders/other-prefixes", test_other_prefixes);
  g_test_add_func ("/tau-folders/missing-highest-ranks-are-noticed", test_missing_highest_ranks_are_noticed);
  g_test_add_func ("/tau-folders/process-that-never-learnt-its-rank", test_process_that_never_learnt_its_rank);
  g_test_add_func ("/tau-folders/odd-folder-names", test_odd_folder_names);

  return g_test_run ();
}
