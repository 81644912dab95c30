#include "formats/fixtures.h"

#include <math.h>

#define ROOT(content) "<profile_xml>\n" content "</profile_xml>\n"
#define METRIC(id, name) "<metric id=\"" #id "\"><name>" name "</name><units>unknown</units></metric>\n"
#define TIMER(id, name) "<event id=\"" #id "\"><name>" name "</name><group>TAU_USER</group></event>\n"
#define EVENT(id, name) "<userevent id=\"" #id "\"><name>" name "</name></userevent>\n"
#define DEFINE(thread, content) "<definitions thread=\"" thread "\">\n" content "</definitions>\n"
#define KEY(rank) #rank ".0.0.99"
#define THREAD(rank) "<thread id=\"" KEY (rank) "\" node=\"" #rank "\" context=\"0\" thread=\"0\"></thread>\n"
#define DATA(metrics, rows) "<interval_data metrics=\"" metrics "\">\n" rows "</interval_data>\n"
#define PROFILE(rank, content) "<profile thread=\"" KEY (rank) "\">" content "</profile>\n"
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a string to be joined. */
#define SHARED(content) ROOT (DEFINE ("*", METRIC (0, "TIME") content))
#define RANK(rank, rows) ROOT (THREAD (rank) PROFILE (rank, DATA ("0 ", rows)))
#define SERIES(rank) ROOT (THREAD (rank) DEFINE (KEY (rank), METRIC (0, "TIME") TIMER (0, "main")))
#define SNAPSHOT(rank, name, rows) ROOT (PROFILE (rank, "<name>" name "</name>" DATA ("0", rows)))
#define STATISTIC(name, timers, events)                                                                                \
  ROOT ("<derivedprofile derivedentity=\"" name "\"><derivedinterval_data metrics=\"0 \">\n" timers                    \
        "</derivedinterval_data><derivedatomic_data>\n" events "</derivedatomic_data></derivedprofile>\n")

#define MERGED_SAMPLE "stencil-merged/tauprofile.xml"
#define SUMMARY_SAMPLE "stencil-summary/tauprofile.xml"

static double
exclusive (BallastTrial *trial, const char *name, BallastStatistic statistic)
{
  return fixture_value (trial, name, BALLAST_QUANTITY_EXCLUSIVE, statistic);
}

static void
assert_sweep (const char *sample, const double seconds[BALLAST_STATISTIC_THREAD])
{
  g_autoptr (BallastTrial) trial = testing_open_sample (sample);

  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 8);
  for (guint statistic = 0; statistic < BALLAST_STATISTIC_THREAD; statistic++)
    g_assert_cmpfloat_with_epsilon (exclusive (trial, "sweep", statistic) / 1e6, seconds[statistic], 0.001);
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "TAU_PRECOMPUTE", BALLAST_NONE), ==, "on");

  BallastEventValues sent = fixture_event (trial, "Message size sent to node 3");
  g_assert_true (sent.count == 40 && sent.n_threads == 2 && sent.min == 2048 && sent.max == 2048 && sent.mean == 2048);
}

static void
test_merged_sample (void)
{
  assert_sweep (MERGED_SAMPLE, (double[]){ 16.683, 2.085, 2.005, 2.606, 0.197 });
}

static void
test_summary_sample (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample (SUMMARY_SAMPLE);

  assert_sweep (SUMMARY_SAMPLE, (double[]){ 16.656, 2.082, 2.003, 2.602, 0.197 });
  g_assert_false (ballast_trial_has_thread_values (trial, 0));
  g_assert_cmpfloat (fixture_value (trial, "sweep", BALLAST_QUANTITY_CHILD_CALLS, BALLAST_STATISTIC_MIN), ==, 0);
}

/*
 * Of four threads, `all` costs 0, 4, 4 and 8, and `some` costs 2 and 6 on two. The event is 10 once on one thread, and
 * -2, 4 and 4 on another.
 */
static void
test_summary_claims_only_what_is_true (void)
{
  fixture_write (
      "s.xml",
      SHARED (TIMER (0, "all") TIMER (1, "some") EVENT (0, "size")) STATISTIC ("total", "0 4 0 16 16\n1 2 0 8 8\n", "")
          STATISTIC ("mean_all", "0 1 0 4 4\n1 0.5 0 2 2\n",
                     "0 1 3.5 2 3 34\n") STATISTIC ("mean_no_null", "0 1 0 4 4\n1 1 0 4 4\n", "0 2 7 4 6 68\n")
              STATISTIC ("stddev_no_null", "0 0 0 2.828427124746190 2.828427124746190\n1 0 0 2 2\n", "0 1 3 6 4 32\n")
                  STATISTIC ("min_no_null", "0 1 -1 4 4\n1 1 -1 2 2\n", "0 1 4 10 2 36\n")
                      STATISTIC ("max_no_null", "0 1 0 8 8\n1 1 0 6 6\n", "0 3 10 10 10 100\n"));
  g_autoptr (BallastTrial) trial = fixture_open ("s.xml");
  BallastEventValues size = fixture_event (trial, "size");

  fixture_assert_notice (trial, NULL);
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 4);
  g_assert_cmpfloat (exclusive (trial, "all", BALLAST_STATISTIC_MIN), ==, 0);
  g_assert_cmpfloat (exclusive (trial, "some", BALLAST_STATISTIC_MEAN), ==, 2);
  g_assert_cmpfloat (exclusive (trial, "some", BALLAST_STATISTIC_MIN), ==, 0);
  g_assert_cmpfloat_with_epsilon (exclusive (trial, "some", BALLAST_STATISTIC_STDDEV), sqrt (6), 1e-12);
  g_assert_true (size.count == 4 && size.n_threads == 2 && size.max == 10);
  g_assert_true (isnan (size.mean) && isnan (size.min));
}

static void
test_ids_with_one_name_add_up (void)
{
  fixture_write ("m.xml", SHARED (TIMER (0, "f") TIMER (2000000000, "f ")) RANK (0, "0 1 0 2 2\n2000000000 1 0 3 3\n"));
  g_autoptr (BallastTrial) trial = fixture_open ("m.xml");

  g_assert_cmpfloat (exclusive (trial, "f", BALLAST_STATISTIC_SUM), ==, 5);
}

static void
test_undefined_ids_are_noticed (void)
{
  fixture_write ("m.xml", SHARED (TIMER (0, "f")) RANK (0, "0 1 0 2 2\n7 1 0 3 3\n"));
  fixture_assert_opens ("m.xml", 1, 2, "1 line of values was skipped");
}

static void
test_metrics_match_by_name (void)
{
  fixture_write ("m.xml", ROOT (DEFINE ("*", METRIC (0, "A") METRIC (1, "B") TIMER (0, "f")))
                              ROOT (THREAD (1) PROFILE (1, DATA ("0 1", "0 1 0 1 1 10 10\n")))
                                  ROOT (THREAD (2) PROFILE (2, DATA ("0", "0 1 0 5 5\n")))
                                      ROOT (THREAD (0) DEFINE (KEY (0), METRIC (0, "B") METRIC (1, "A"))
                                                PROFILE (0, DATA ("0 1", "0 1 0 20 20 2 2\n"))));
  g_autoptr (BallastTrial) trial = fixture_open ("m.xml");

  fixture_assert_notice (trial, "2.0.0: The metrics are not those of the other threads");
  g_assert_cmpfloat (fixture_total (trial, 0), ==, 3);
  g_assert_cmpfloat (fixture_total (trial, 1), ==, 30);
}

static void
test_any_bytes_in_names (void)
{
  fixture_write (
      "m.xml",
      "\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n" SHARED (TIMER (0, "caf\xe9\001") TIMER (
          1,
          "<![CDATA[a<\xc3\xa9]]> &amp; \xef\xbf\xbe&#xe9;")) "\xc0<\001" RANK (0,
                                                                                "0 1 0 2 2\r\n\r\n1 1 0 3,5 3,5\r\n"));
  g_autoptr (BallastTrial) trial = fixture_open ("m.xml");

  g_assert_cmpuint (ballast_trial_find_procedure (trial, "caf\xef\xbf\xbd\001", NULL), !=, BALLAST_NONE);
  g_assert_cmpuint (ballast_trial_find_procedure (trial, "a<\xc3\xa9 & \xef\xbf\xbe\xc3\xa9", NULL), !=, BALLAST_NONE);
  g_assert_cmpfloat (fixture_total (trial, 0), ==, 5.5);
}

static void
test_damage_is_placed (void)
{
  const char *cases[][2] = {
    { SHARED (TIMER (0, "f")) RANK (0, "0 1 0 2 2\n0 1 0 2\n"), "m.xml: Line 11: The line is not an id followed by 4" },
    { SHARED (TIMER (0, "a & b")), "Line 4: The XML is damaged" },
    { SHARED (TIMER (x, "f")), "Line 4: The attribute “id” of <event>" },
    { SHARED (TIMER (0, "f")), "neither a thread's values nor the sums" },
    { SHARED (TIMER (0, "f")) "<profile_xml>" RANK (0, ""), "begins inside another" },
    { SHARED (TIMER (0, "f")) RANK (0, "0 1 0 2 2\n") "<profile_xnl>" THREAD (1) PROFILE (1, DATA ("0", "0 1 0 2 2\n")),
      "text outside" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fixture_write ("m.xml", cases[i][0]);
      fixture_assert_refused ("m.xml", cases[i][1]);
    }
}

/* Large enough that tags straddle the blocks in which the file is read. */
static void
test_many_threads (void)
{
  const guint n_threads = 20000;
  g_autoptr (GString) text = g_string_new (SHARED (TIMER (0, "f")));

  for (guint rank = 0; rank < n_threads; rank++)
    g_string_append_printf (text, ROOT ("<profile thread=\"%u.0.0.1\">" DATA ("0", "0 1 0 2 2") "</profile>"), rank);
  g_free (testing_write_gzip ("m.xml.gz", text->str, -1));
  fixture_assert_opens ("m.xml.gz", n_threads, 2 * n_threads, NULL);
}

/* Everywhere at a stride, and byte by byte around the end of each root. */
static GArray *
choose_cuts (const char *sample)
{
  g_autoptr (GBytes) content = fixture_read_sample (sample);
  const char *text = g_bytes_get_data (content, NULL);
  gssize size = (gssize) g_bytes_get_size (content);
  GArray *cuts = g_array_new (FALSE, FALSE, sizeof (gssize));

  for (gssize cut = 0; cut < size; cut++)
    if (cut >= 20 && memmem (text + cut - 20, 20, "/profile_xml", 12) != NULL)
      g_array_append_val (cuts, cut);
  return cuts;
}

/* What opens without a notice must have lost nothing that is shown. */
static void
assert_no_silent_loss (const char *sample)
{
  g_autoptr (BallastTrial) whole = testing_open_sample (sample);
  g_autoptr (GArray) cuts = choose_cuts (sample);

  for (guint i = 0; i < cuts->len; i++)
    {
      fixture_copy_sample ("cut.xml", sample, g_array_index (cuts, gssize, i));
      g_autoptr (BallastTrial) trial = fixture_try_open ("cut.xml");
      if (trial == NULL || fixture_count_notices (trial) > 0)
        continue;

      for (guint statistic = 0; statistic < BALLAST_STATISTIC_THREAD; statistic++)
        g_assert_cmpfloat (exclusive (trial, "sweep", statistic), ==, exclusive (whole, "sweep", statistic));
      g_assert_cmpuint (ballast_trial_get_n_metadata (trial), ==, ballast_trial_get_n_metadata (whole));
    }
}

static void
test_merged_cut_between_documents (void)
{
  assert_no_silent_loss (MERGED_SAMPLE);
}

static void
test_summary_cut_between_documents (void)
{
  assert_no_silent_loss (SUMMARY_SAMPLE);
}

static void
test_snapshot_sample (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("drift-a/snapshots/snapshot.2.0.0");

  g_assert_cmpstr (ballast_trial_get_format (trial), ==, "tau-snapshot");
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 4);
  g_assert_cmpfloat (fixture_value (trial, "push_particles", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==, 800);
}

static void
test_several_series_in_one_file (void)
{
  fixture_write ("all.xml", SERIES (0) SERIES (1) SNAPSHOT (0, "a", "0 1 0 1 1\n") SNAPSHOT (1, "a", "0 1 0 2 2\n")
                                ROOT (DEFINE (KEY (0), TIMER (1, "late")) DEFINE (KEY (1), TIMER (1, "other")))
                                    SNAPSHOT (0, "final", "0 1 1 10 15\n1 1 0 5 5\n")
                                        SNAPSHOT (1, "final", "0 1 1 20 27\n1 1 0 7 7\n"));
  g_autoptr (BallastTrial) trial = fixture_open ("all.xml");

  fixture_assert_notice (trial, NULL);
  g_assert_cmpfloat (exclusive (trial, "main", BALLAST_STATISTIC_SUM), ==, 30);
  g_assert_cmpfloat (exclusive (trial, "late", BALLAST_STATISTIC_SUM), ==, 5);
  g_assert_cmpfloat (exclusive (trial, "other", BALLAST_STATISTIC_SUM), ==, 7);
}

static void
test_series_that_end_early (void)
{
  fixture_write ("run/snapshot.0.0.0", SERIES (0) SNAPSHOT (0, "final", "0 1 0 10 10\n"));

  fixture_write ("run/snapshot.1.0.0", SERIES (1) SNAPSHOT (1, "step 1", "0 1 0 2 2\n"));
  fixture_assert_opens ("run", 2, 12, "only up to “step 1”");

  fixture_write ("run/snapshot.1.0.0",
                 SERIES (1) SNAPSHOT (1, "step 1", "0 1 0 2 2\n") "<profile_xml><profile thread=\"" KEY (1) "\">" DATA (
                     "0", "0 1 0 4 4\n"));
  fixture_assert_opens ("run", 2, 12, "last complete snapshot in snapshot.1.0.0");

  fixture_write ("run/snapshot.1.0.0", "");
  fixture_assert_opens ("run/snapshot.1.0.0", 1, 10, "snapshot.1.0.0: The file is empty");
}

static void
test_profile_files_win_unless_a_snapshot_is_named (void)
{
  fixture_write ("run/snapshot.0.0.0", SERIES (0) SNAPSHOT (0, "final", "0 1 0 10 10\n"));
  fixture_write_rank ("run/profile.0.0.0", "TIME", 12, "");
  fixture_assert_opens ("run", 1, 12, "Open “snapshot.0.0.0”");

  g_autoptr (BallastTrial) named = fixture_open ("run/snapshot.0.0.0");
  g_autoptr (BallastTrial) reopened = testing_open (ballast_trial_get_path (named));
  g_assert_cmpfloat (fixture_total (named, 0), ==, 10);
  g_assert_cmpfloat (fixture_total (reopened, 0), ==, 10);
}

static void
test_failed_checksum_is_refused (void)
{
  g_autofree char *path = testing_write_gzip ("all.xml.gz", SERIES (0) SNAPSHOT (0, "final", "0 1 0 10 10\n"), -1);
  g_autofree char *bytes = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  bytes[size - 6] ^= 1;
  g_free (testing_write_file ("all.xml.gz", bytes, (gssize) size));
  fixture_assert_refused ("all.xml.gz", "checksum");
}

#define TIMED(seconds, rows)                                                                                           \
  ROOT (PROFILE (0, "<name>final</name><timestamp>" #seconds "000000</timestamp>" DATA ("0", rows)))

/* Each signature as "PATH CALLS TOTAL FIRST_END LAST_END". */
static void
assert_signatures (const char *name, const char *expected)
{
  g_autoptr (BallastTrial) trial = fixture_open (name);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ballast_trial_get_n_signatures (trial); i++)
    {
      BallastSignature at;
      guint n_segments = 0;
      const BallastSegment *segments = ballast_trial_get_segments (trial, i, &n_segments);

      ballast_trial_get_signature (trial, i, &at);

      g_auto (GStrv) names = ballast_trial_dup_context_path (trial, at.context);
      g_autofree char *path = g_strjoinv (";", names);

      g_string_append_printf (text, "%s %g %g %g %g\n", path, at.n_calls, at.total, segments->x0,
                              segments[n_segments - 1].x1);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_signatures_of_snapshots (void)
{
  /* One call that runs through all snapshots, and ends before the last. */
  fixture_write ("a/snapshot.0.0.0", SERIES (0) TIMED (1, "0 1 0 5 5\n") TIMED (2, "0 1 0 8 8\n")
                                         TIMED (4, "0 1 0 9 9\n") TIMED (7, "0 1 0 9 9\n"));
  assert_signatures ("a", "main 1 9 3 3\n");

  fixture_write ("b/snapshot.0.0.0",
                 SERIES (0) TIMED (1, "0 2 0 4 4\n") TIMED (2, "0 2 0 6 6\n") TIMED (4, "0 5 0 15 15\n"));
  assert_signatures ("b", "main 5 15 1 3\n");

  fixture_write ("single/snapshot.0.0.0", SERIES (0) TIMED (1, "0 2 0 4 4\n"));
  assert_signatures ("single", "");
  fixture_write ("undated/snapshot.0.0.0",
                 SERIES (0) SNAPSHOT (0, "a", "0 2 0 4 4\n") SNAPSHOT (0, "final", "0 3 0 6 6\n"));
  assert_signatures ("undated", "");
}

static void
test_snapshots_count_calls_once (void)
{
  fixture_write ("snapshot.0.0.0",
                 SERIES (0) ROOT (DEFINE (KEY (0), TIMER (1, "f") TIMER (2, "main =&gt; f")))
                     TIMED (1, "0 1 1 1 4\n1 1 0 3 3\n2 1 0 3 3\n") TIMED (2, "0 1 2 2 8\n1 2 0 6 6\n2 2 0 6 6\n"));
  assert_signatures ("snapshot.0.0.0", "main 1 8 1 1\nmain;f 2 6 0 1\n");
}

static void
test_nested_namesakes_count_once (void)
{
  fixture_write ("p.xml", SHARED (TIMER (0, "f") TIMER (1, "f") TIMER (2, "f =&gt; f"))
                              RANK (0, "0 1 1 20 80\n1 1 0 60 60\n2 1 0 60 60\n"));
  g_autoptr (BallastTrial) trial = fixture_open ("p.xml");

  testing_assert_view (trial, BALLAST_VIEW_FLAT, "f 80 80\n");
}

#define SETTING(name) "<attribute><name>" name "</name><value>on</value></attribute>"

static void
test_anonymized_paths_are_noticed (void)
{
  fixture_write (
      "p.xml",
      SHARED (TIMER (0, "FUNCTION_0"))
          ROOT ("<thread id=\"" KEY (0) "\" node=\"0\" context=\"0\" thread=\"0\"><metadata>" SETTING ("TAU_ANONYMIZE")
                    SETTING ("TAU_CALLPATH") "</metadata></thread>" PROFILE (0, DATA ("0", "0 1 0 5 5\n"))));
  fixture_assert_opens ("p.xml", 1, 5, "count their cost twice");
}

static void
test_as_people_save_it (void)
{
  static const char *const line_ends[] = { "\r\n", "\r", " \n\n" };
  static const char *const texts[] = {
    SHARED (TIMER (0, "main")) RANK (0, "0 1 0 1,5 1,5\n") RANK (1, "0\t1\t0\t2.5\t2.5\n"),
    SERIES (0) SNAPSHOT (0, "final", "0 1 0 1.5 1.5\n") SERIES (1) SNAPSHOT (1, "final", "0 1 0 2.5 2.5\n"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts) * G_N_ELEMENTS (line_ends); i++)
    {
      g_autoptr (GString) text = g_string_new ("\xef\xbb\xbf<?xml version=\"1.0\"?>\n");

      g_string_replace (g_string_append (text, texts[i % 2]), "\n", line_ends[i / 2], 0);
      fixture_write ("Läufe #1/TAUPROFILE.XML", text->str);
      fixture_assert_opens ("Läufe #1", 2, 4, NULL);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/tau-xml/merged-sample", test_merged_sample);
  g_test_add_func ("/tau-xml/summary-sample", test_summary_sample);
  g_test_add_func ("/tau-xml/summary-claims-only-what-is-true", test_summary_claims_only_what_is_true);
  g_test_add_func ("/tau-xml/ids-with-one-name-add-up", test_ids_with_one_name_add_up);
  g_test_add_func ("/tau-xml/undefined-ids-are-noticed", test_undefined_ids_are_noticed);
  g_test_add_func ("/tau-xml/metrics-match-by-name", test_metrics_match_by_name);
  g_test_add_func ("/tau-xml/any-bytes-in-names", test_any_bytes_in_names);
  g_test_add_func ("/tau-xml/damage-is-placed", test_damage_is_placed);
  g_test_add_func ("/tau-xml/many-threads", test_many_threads);
  g_test_add_func ("/tau-xml/merged-cut-between-documents", test_merged_cut_between_documents);
  g_test_add_func ("/tau-xml/summary-cut-between-documents", test_summary_cut_between_documents);
  g_test_add_func ("/tau-xml/snapshot-sample", test_snapshot_sample);
  g_test_add_func ("/tau-xml/several-series-in-one-file", test_several_series_in_one_file);
  g_test_add_func ("/tau-xml/series-that-end-early", test_series_that_end_early);
  g_test_add_func ("/tau-xml/profile-files-win-unless-a-snapshot-is-named",
                   test_profile_files_win_unless_a_snapshot_is_named);
  g_test_add_func ("/tau-xml/failed-checksum-is-refused", test_failed_checksum_is_refused);

  g_test_add_func ("/tau-xml/signatures-of-snapshots", test_signatures_of_snapshots);
  g_test_add_func ("/tau-xml/snapshots-count-calls-once", test_snapshots_count_calls_once);
  g_test_add_func ("/tau-xml/nested-namesakes-count-once", test_nested_namesakes_count_once);
  g_test_add_func ("/tau-xml/anonymized-paths-are-noticed", test_anonymized_paths_are_noticed);
  g_test_add_func ("/tau-xml/as-people-save-it", test_as_people_save_it);
  return g_test_run ();
}
