#include "formats/hpc-fixtures.h"

#include <math.h>
#include <sys/resource.h>

#define N_NODES 8
#define THREAD_SIZE (32 + N_NODES * 2 * 8)
#define TABLES                                                                                                         \
  HPC_SUM ("T", 2, 3)                                                                                                  \
  HPC_SUM ("Other", 4, 5)                                                                                              \
  "<MetricDB n='T (E)' t='exclusive' db-glob='*.metric-db' db-id='0' db-num-metrics='2'/>"                             \
  "<MetricDB n='T (I)' t='inclusive' db-glob='*.metric-db' db-id='1' db-num-metrics='2'/>"

/* What two statements of one line of main cost, and two calls of f. */
static const struct
{
  const char *file;
  guint rank;
  guint number;
  double costs[4];
} threads[] = {
  { "db/1.my-2-app-000001-000-0000beef-77-0.metric-db", 1, 0, { 1, 0, 4, 2 } },
  { "db/1.my-2-app-000000-500-0000cafe-78-0.metric-db", 0, 500, { 0, 0, 0, 6 } },
  { "db/my-2-app-000000-000-12345678-78.metric-db", 0, 0, { 1, 2, 6, 0 } },
};

static void
append_number (GByteArray *bytes, guint64 number, guint size)
{
  while (size-- > 0)
    g_byte_array_append (bytes, &(guint8){ number >> 8 * size }, 1);
}

static void
append_thread (GByteArray *bytes, const double costs[4])
{
  double own = costs[0] + costs[1];
  double all = own + costs[2] + costs[3];
  double values[N_NODES][2] = {
    { 0, all },      { own, all },           { costs[0], costs[0] }, { costs[1], costs[1] },
    { 0, costs[2] }, { costs[2], costs[2] }, { 0, costs[3] },        { costs[3], costs[3] },
  };

  g_byte_array_append (bytes, (const guint8 *) "HPCPROF-metricdb__00.10b", 24);
  append_number (bytes, N_NODES, 4);
  append_number (bytes, 2, 4);
  for (guint i = 0; i < N_NODES * 2; i++)
    {
      guint64 bits = 0;

      memcpy (&bits, &values[i / 2][i % 2], sizeof bits);
      append_number (bytes, bits, 8);
    }
}

static void
write_thread (const char *name, const double costs[4], guint length)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  append_thread (bytes, costs);
  g_free (testing_write_file (name, bytes->data, length));
}

static void
write_sums (void)
{
#define BOTH(inclusive, exclusive) "<M n='2' v='" #inclusive "'/><M n='3' v='" #exclusive "'/>"
  hpc_write_experiment (
      TABLES,
      "<M n='2' v='22'/><PF i='2' n='main' f='a.c'>" BOTH (22, 4) "<M n='4' v='9'/><S i='3' l='1'>" BOTH (
          2, 2) "</S><S i='4' l='1'>" BOTH (2,
                                            2) "</S>"
                                               "<C i='5'><PF i='6' n='f'>" BOTH (
                                                   10,
                                                   10) "</PF></C><C i='7'><PF i='8' n='f'>" BOTH (8,
                                                                                                  8) "</PF></C></PF>");
}

static void
write_files (void)
{
  write_sums ();
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    write_thread (threads[i].file, threads[i].costs, THREAD_SIZE);
}

static GByteArray *
make_merged (void)
{
  GByteArray *bytes = g_byte_array_new ();
  guint count = G_N_ELEMENTS (threads);

  append_number (bytes, 3, 4);
  append_number (bytes, count, 4);
  for (guint i = 0; i < count; i++)
    {
      append_number (bytes, threads[i].rank, 4);
      append_number (bytes, threads[i].number, 4);
      append_number (bytes, 8 + 16 * count + i * THREAD_SIZE, 8);
    }
  for (guint i = 0; i < count; i++)
    append_thread (bytes, threads[i].costs);
  append_number (bytes, 0xffffffffdeadf00d, 8);
  return bytes;
}

static void
assert_whole (BallastTrial *trial)
{
  fixture_assert_notice (trial, NULL);
  hpc_assert_threads (trial, "rank 0; rank 0, GPU context 0, stream 500; rank 1");
  hpc_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "T", BALLAST_STATISTIC_THREAD,
                   "main 9 3\n  f 6 6\n  a.c:1 3 3\n  f 0 0\n");

  /* f costs 6 on every thread, though each of its frames varies. */
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_MIN, "f 6 6\nmain 6 0\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_MAX, "f 6 6\nmain 9 3\n");
  g_assert_false (ballast_trial_has_thread_values (trial, 1));
  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 1, BALLAST_STATISTIC_MEAN }), ==, 3);
}

/* The name, size and time of each file. */
static char *
describe_database (void)
{
  g_autofree char *path = testing_scratch_path ("db");
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GFileEnumerator) files = g_file_enumerate_children (folder, "standard::*,etag::*", 0, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (GFileInfo *info = NULL; g_file_enumerator_iterate (files, &info, NULL, NULL, NULL) && info != NULL;)
    g_string_append_printf (text, "%s %d %s\n", g_file_info_get_name (info), (int) g_file_info_get_size (info),
                            g_file_info_get_etag (info));
  return g_string_free (text, FALSE);
}

static void
test_files_are_read_in_place (void)
{
  write_files ();

  g_autofree char *before = describe_database ();
  BallastTrial *trial = fixture_open (threads[0].file);

  assert_whole (trial);
  g_assert_cmpstr (ballast_trial_get_thread_host (trial, 0), ==, "12345678");
  g_assert_cmpstr (ballast_trial_get_thread_host (trial, 2), ==, "0000beef");
  g_object_unref (trial);

  g_autofree char *after = describe_database ();

  g_assert_nonnull (strstr (after, "beef"));
  g_assert_cmpstr (after, ==, before);
}

static void
test_merged_form (void)
{
  g_autoptr (GByteArray) merged = make_merged ();

  write_sums ();
  g_free (testing_write_file ("db/experiment-1.mdb", merged->data, merged->len));
  write_thread (threads[0].file, threads[0].costs, THREAD_SIZE);

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  assert_whole (trial);
}

static void
test_without_any (void)
{
  write_sums ();
  fixture_assert_opens ("db", 0, 22, "lacks its per-thread values");
}

static void
test_missing_rank (void)
{
  write_files ();
  hpc_remove_file (threads[0].file);

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  fixture_assert_notice (trial,
                         "Sums cover the whole run, and the other statistics only the 2 threads that were found.");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "f 18 18\nmain 22 4\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_MEAN, "f 6 6\nmain 7.5 1.5\n");
  g_assert_true (isnan (ballast_trial_get_total (trial, &(BallastMeasure){ 1, BALLAST_STATISTIC_MEAN })));
}

static void
test_missing_idle_thread (void)
{
  hpc_write_experiment (TABLES,
                        "<M n='2' v='1e9'/><PF i='2' n='main'><M n='2' v='1e9'/><S i='3' l='1'><M n='2' v='1e9'/></S>"
                        "<S i='4' l='2'><M n='2' v='3'/></S></PF>");
  write_thread ("db/1.app-000000-000-0-1-0.metric-db", (double[4]){ 1e9, 2 }, THREAD_SIZE);
  fixture_assert_opens ("db", 1, 1e9, "only the 1 thread that was found");
  write_thread ("db/1.app-000000-001-0-1-0.metric-db", (double[4]){ 0, 1 }, THREAD_SIZE);
  fixture_assert_opens ("db", 2, 1e9, NULL);
  write_thread ("db/1.app-000001-001-0-2-0.metric-db", (double[4]){ 0 }, THREAD_SIZE);
  fixture_assert_opens ("db", 3, 1e9, "first at rank 1, thread 0");
}

static void
test_cut_off_file_is_left_out (void)
{
  write_files ();
  for (guint length = 0; length < THREAD_SIZE; length += 7)
    {
      write_thread (threads[0].file, threads[0].costs, length);

      g_autoptr (BallastTrial) trial = fixture_open ("db");

      g_assert_true (hpc_has_notice (trial, "0000beef-77-0.metric-db") && hpc_has_notice (trial, "only the 2 threads"));
      g_assert_cmpfloat (fixture_total (trial, 0), ==, 22);
    }
}

static void
test_damaged_merged_form (void)
{
  g_autoptr (GByteArray) merged = make_merged ();

  write_sums ();
  for (guint i = 0; i < merged->len - 8; i++)
    {
      g_free (testing_write_file ("db/experiment.mdb", merged->data, i));

      g_autoptr (BallastTrial) cut = fixture_open ("db");

      g_assert_true (hpc_has_notice (cut, "damaged, unreadable or of another run: experiment.mdb"));

      merged->data[i] ^= 0xc1;
      g_free (testing_write_file ("db/experiment.mdb", merged->data, merged->len));
      merged->data[i] ^= 0xc1;

      g_autoptr (BallastTrial) changed = fixture_open ("db");

      g_assert_true (ballast_trial_get_n_threads (changed) == 3 || fixture_count_notices (changed) > 0);
      hpc_visit_everything (changed);
    }
}

static void
test_file_that_changes_later_is_unknown (void)
{
  write_files ();

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  hpc_remove_file (threads[0].file);
  write_thread (threads[2].file, threads[2].costs, 40);
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_THREAD, "main - -\nf - -\n");

  /* What was read before the change stays known. */
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_MAX, "main 9 -\nf 6 -\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_SUM, "f 18 18\nmain 22 4\n");
  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, 1 }), ==, 6);
}

static void
test_more_threads_than_descriptors (void)
{
  struct rlimit usual;

  write_sums ();
  for (guint number = 0; number < 600; number++)
    {
      g_autofree char *name = g_strdup_printf ("db/1.app-000000-%03u-0-1-0.metric-db", number);

      write_thread (name, number < G_N_ELEMENTS (threads) ? threads[number].costs : (double[4]){ 0 }, THREAD_SIZE);
    }

  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 32, usual.rlim_max }));

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  fixture_assert_notice (trial, NULL);
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "T", BALLAST_STATISTIC_MAX, "f 6 6\nmain 9 3\n");
  g_assert_cmpint (ballast_trial_get_thread_kind (trial, 599), ==, BALLAST_THREAD_CPU);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &usual));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/hpc-threads/files-are-read-in-place", test_files_are_read_in_place);
  g_test_add_func ("/hpc-threads/merged-form", test_merged_form);
  g_test_add_func ("/hpc-threads/without-any", test_without_any);
  g_test_add_func ("/hpc-threads/missing-rank", test_missing_rank);
  g_test_add_func ("/hpc-threads/missing-idle-thread", test_missing_idle_thread);
  g_test_add_func ("/hpc-threads/cut-off-file-is-left-out", test_cut_off_file_is_left_out);
  g_test_add_func ("/hpc-threads/damaged-merged-form", test_damaged_merged_form);
  g_test_add_func ("/hpc-threads/file-that-changes-later-is-unknown", test_file_that_changes_later_is_unknown);
  g_test_add_func ("/hpc-threads/more-threads-than-descriptors", test_more_threads_than_descriptors);

  return g_test_run ();
}
