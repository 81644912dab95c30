/* What a packed profile cannot hold as it is. */

#include "formats/hpc-fixtures.h"
#include "formats/pack-fixtures.h"
#include "formats/pack/ballast-pack-private.h"
#include "formats/tau/ballast-tau-builder-private.h"

#include <glib/gstdio.h>
#include <math.h>

static const BallastMeasure sums = { 0 };

static const char *
get_metric_name (BallastTrial *trial, guint metric)
{
  return ballast_metric_get_name (ballast_trial_get_metric (trial, metric));
}

static void
test_times_become_microseconds_and_streams_threads (void)
{
  hpc_write_database ("entry main thread\n  call main 1\n    line 2 = 1 2 4\n", "GKER (sec)", "times/launched");

  g_autofree char *path = testing_scratch_path ("db");
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);

  g_assert_cmpstr (get_metric_name (reopened, 0), ==, "GKER TIME (usec)");
  g_assert_cmpstr (get_metric_name (reopened, 1), ==, "ti-mes_launched");
  g_assert_false (ballast_metric_is_time (ballast_trial_get_metric (reopened, 1)));
  for (guint thread = 0; thread < 3; thread++)
    g_assert_cmpfloat (ballast_trial_get_total (reopened, &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, thread }), ==,
                       1e6 * (1 << thread));

  g_autofree char *stream = ballast_trial_dup_thread_name (trial, 1);

  g_assert_cmpstr (ballast_trial_lookup_metadata (reopened, "Ballast Thread", 1), ==, stream);
  pack_assert_mentions (notes, "microseconds");
  pack_assert_mentions (notes, "GPU streams");
  pack_assert_mentions (notes, "Loops, lines");
}

static void
test_only_metrics_that_add_up_are_packed (void)
{
  g_autoptr (BallastTrial) run = testing_trial_from_stacks ("m;a 3\n--\nm 1\nm;a 4\n", 0);
  g_autoptr (BallastTrial) doubled = ballast_trial_derive (run, "twice the time", "2 * {TIME}", NULL, NULL);
  g_autoptr (BallastTrial) trial = ballast_trial_derive (doubled, "rate", "{calls} / {TIME}", NULL, NULL);
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (ballast_trial_get_n_metrics (reopened), ==, 2);
  g_assert_false (ballast_metric_is_time (ballast_trial_get_metric (reopened, 1)));
  pack_assert_same_view (trial, reopened, BALLAST_VIEW_TOP_DOWN, &(BallastMeasure){ 1, BALLAST_STATISTIC_MAX });
  pack_assert_mentions (notes, "are left out: rate");

  g_assert_null (ballast_pack_new (trial, (guint[]){ 0, 2 }, 2, BALLAST_PACK_DEFAULT, NULL, &error));
  pack_assert_mentions (error->message, "“rate” cannot be packed");
}

/* A chain of frames, each with an own cost of 1. The @period names repeat along it. */
static BallastTrial *
make_chain (const char *const *names, guint period, guint length)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  guint scope = BALLAST_ACCOUNT_TREE;

  ballast_trial_builder_add_metric (builder, "TIME", "us", BALLAST_COMBINE_SUM);
  ballast_trial_builder_set_has_calls (builder, FALSE);
  for (guint i = 0; i < period; i++)
    ballast_trial_builder_add_symbol (builder, &(BallastSymbol){ names[i], names[i] });

  ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, 0, 0, 0));
  for (guint i = 0; i < length; i++)
    {
      scope = ballast_trial_builder_add_scope (builder, scope, i % period, ballast_trial_builder_add_slot (builder),
                                               BALLAST_KIND_PROCEDURE);
      ballast_trial_builder_add_values (builder, i, (double[]){ 0, 0, 1, length - i });
    }
  ballast_trial_builder_end_thread (builder);
  ballast_trial_builder_set_total (builder, 0);
  return ballast_trial_builder_finish (builder);
}

static void
test_names_cannot_pass_for_something_else (void)
{
  static const char *const names[] = { "init", "a => b", "init", "[SAMPLE] x", " init\t", "init #2", "" };
  g_autoptr (BallastTrial) trial = make_chain (names, G_N_ELEMENTS (names), G_N_ELEMENTS (names));
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);

  testing_assert_view (reopened, BALLAST_VIEW_TOP_DOWN,
                       "init 7 1\n"
                       "  a = > b 6 1\n"
                       "    init #2 5 1\n"
                       "      “[SAMPLE] x” 4 1\n"
                       "        init #3 3 1\n"
                       "          init #2 #2 2 1\n"
                       "            “” 1 1\n");
  pack_assert_mentions (notes, "numbered");
  pack_assert_mentions (notes, "“= >”");
}

static void
test_long_names_are_shortened_and_stay_apart (void)
{
  g_autoptr (GString) name = g_string_new (NULL);

  while (name->len < 50000)
    g_string_append (name, "𝄞");

  g_autofree char *timers =
      g_strdup_printf ("%sa 1 1 1 3\n%sb 1 0 2 2\n%sa => %sb 1 0 2 2\n", name->str, name->str, name->str, name->str);
  g_autoptr (BallastTrial) trial = testing_trial_from_timers (timers);
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);
  g_autofree char *tree = testing_dump_view (reopened, BALLAST_VIEW_TOP_DOWN, &sums, 0);

  g_assert_true (g_regex_match_simple ("^𝄞+… 3 1\n  𝄞+… #2 2 2\n$", tree, 0, 0));
  pack_assert_mentions (notes, "cut short");
}

static void
test_deep_calls_keep_their_cost (void)
{
  g_autofree char *first = g_strnfill (390, 'a');
  g_autofree char *second = g_strnfill (390, 'b');
  g_autoptr (BallastTrial) trial = make_chain ((const char *const[]){ first, second }, 2, 100000);
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);
  g_autofree char *top = testing_dump_view (reopened, BALLAST_VIEW_TOP_DOWN, &sums, 2);
  g_autofree char *expected = testing_dump_view (trial, BALLAST_VIEW_TOP_DOWN, &sums, 2);

  g_assert_cmpstr (top, ==, expected);
  g_assert_cmpfloat (ballast_trial_get_total (reopened, &sums), ==, 100000);
  g_assert_cmpfloat (testing_flat_value (reopened, second, BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 50000);
  g_assert_cmpfloat (testing_flat_value (reopened, second, BALLAST_QUANTITY_INCLUSIVE, NULL), ==, 99999);
  g_assert_cmpfloat (testing_flat_value (reopened, "<deeper calls>", BALLAST_QUANTITY_EXCLUSIVE, NULL), ==, 0);
  pack_assert_mentions (notes, "<deeper calls>");
}

/* Only the plan is made: such a file takes seconds to write. */
static void
test_names_of_deep_calls_count_towards_the_limit (void)
{
  enum
  {
    DEPTH = 40000,
  };
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < DEPTH; i++)
    g_ptr_array_add (names, g_strdup_printf ("f%u", i));

  g_autoptr (BallastTrial) trial = make_chain ((const char *const *) names->pdata, DEPTH, DEPTH);
  g_autoptr (BallastPack) pack = ballast_pack_new (trial, NULL, 0, BALLAST_PACK_DEFAULT, NULL, NULL);
  g_autofree guint64 *sizes = g_new0 (guint64, pack->timers->len);
  guint64 total = 0;

  for (guint i = 0; i < pack->timers->len; i++)
    {
      const BallastPackTimer *timer = ballast_pack_timer (pack, i);

      sizes[i] = strlen (timer->name) +
                 (timer->parent != BALLAST_NONE ? sizes[timer->parent] + strlen (BALLAST_PACK_ARROW) : 0);
      total += sizes[i];
    }
  g_assert_cmpuint (pack->timers->len, ==, 2 * DEPTH + 1);
  g_assert_cmpuint (total, <=, G_GUINT64_CONSTANT (1) << 31);
}

static void
test_filtered_phases_and_samples_stay_what_they_are (void)
{
  static const char *const cases[][2] = { { "phases", "MPI_*" }, { "sampling", "no such timer" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastTrial) sample = testing_open_sample (cases[i][0]);
      g_autoptr (BallastFilter) filter = ballast_filter_new ();

      ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE, BALLAST_FILTER_NAME, cases[i][1]);

      g_autoptr (BallastTrial) trial = ballast_filter_apply (filter, sample);
      g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);

      g_assert_cmpint (ballast_trial_has_phases (reopened), ==, ballast_trial_has_phases (trial));
      pack_assert_same_view (trial, reopened, BALLAST_VIEW_FLAT, &sums);
      pack_assert_same_view (trial, reopened, BALLAST_VIEW_TOP_DOWN, &sums);
    }
}

static void
test_sums_are_no_thread (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment ("<MetricTable>" HPC_SUM ("cycles", 0, 1) "</MetricTable>",
                           "<M n='0' v='5'/><PF i='2' n='main'><M n='0' v='5'/><M n='1' v='5'/></PF>");
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);

  g_assert_cmpuint (ballast_trial_get_n_threads (reopened), ==, 0);
  g_assert_cmpfloat (ballast_trial_get_total (reopened, &sums), ==, 5);
  g_assert_true (isnan (ballast_trial_get_total (reopened, &(BallastMeasure){ 0, BALLAST_STATISTIC_MEAN })));
  pack_assert_mentions (ballast_trial_lookup_metadata (reopened, "Ballast Threads", BALLAST_NONE), "no thread");
  pack_assert_mentions (notes, "sums over all threads");
  hpc_visit_everything (reopened);
}

/* One thread, with a cost of 1 in each timer. @metadata has names and values in turn. */
static BallastTrial *
make_trial (const char *const *timers, const char *const *metadata, double event_count)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  g_autoptr (BallastTauBuilder) tau = ballast_tau_builder_new (builder);
  guint thread = ballast_trial_builder_add_thread (builder, 0, 0, 0);

  ballast_trial_builder_set_origin (builder, "", "jdoe_run3", "tau-text", "");
  ballast_tau_builder_set_metrics (tau, (const char *const[]){ "TIME" }, 1);
  ballast_trial_builder_begin_thread (builder, thread);
  for (; *timers != NULL; timers++)
    ballast_trial_builder_add_values (builder, ballast_tau_builder_add_timer (tau, *timers, ""),
                                      (double[]){ 1, 0, 1, 1 });
  for (; *metadata != NULL; metadata += 2)
    ballast_trial_builder_add_metadata (builder, thread, metadata[0], metadata[1]);
  ballast_trial_builder_add_event_record (builder,
                                          ballast_trial_builder_add_event (builder, "Bytes <file=/home/jdoe/out>"),
                                          &(BallastEventRecord){ event_count, 1, 1, 1, event_count });
  ballast_trial_builder_end_thread (builder);
  g_assert_true (ballast_tau_builder_finish (tau, NULL, NULL));
  return ballast_trial_builder_finish (builder);
}

static void
test_what_does_not_fit_is_told (void)
{
  g_autofree char *value = g_strnfill (70000, 'x');
  g_autoptr (BallastTrial) trial =
      make_trial ((const char *const[]){ "main", NULL }, (const char *const[]){ "Input", value, NULL }, 1e10);
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, &notes);

  g_assert_cmpuint (strlen (ballast_trial_lookup_metadata (reopened, "Input", 0)), ==, 65535);
  g_assert_cmpuint (ballast_trial_get_n_events (reopened), ==, 0);
  pack_assert_mentions (notes, "Metadata longer than");
  pack_assert_mentions (notes, "left out: Bytes");
}

static void
test_private_metadata_is_told_by_key_and_by_value (void)
{
  static const char *const private[][2] = {
    { "username", "x" },          { "SLURM_JOB_ID", "17" },          { "CRAY_PMI_NODEID", "1045" },
    { "CRAY_TOPO_CAGE_ID", "1" }, { "Note", "run by JDoe" },         { "Note", "on node-07" },
    { "Note", "ann's copy" },     { "Input", "/scratch/in" },        { "Input", "cases/big.dat" },
    { "Flags", "-O2 -I/opt/x" },  { "Input", "C:\\runs" },           { "Contact", "a@example.org" },
    { "Peer", "10.1.2.3" },       { "Peer", "n1.site.example.org" }, { "Step @ f [{/src/a.c} {1}] #1", "on" },
    { "jdoe's count", "3" },
  };
  static const char *const harmless[][2] = {
    { "TAU_CALLPATH_DEPTH", "2" }, { "TAU_TRACK_USER_IO", "on" }, { "OS Release", "2.6.27.19-170.2.35.fc10.i686" },
    { "Ghost cells", "2" },        { "Grid/width", "64" },        { "Mode", "read/write" },
    { "Date", "2009/04/07" },      { "Method", "annealing" },     { "CPU Type", "Xeon(R) CPU 5160 @ 3.00GHz" },
  };
  g_autoptr (BallastTrial) trial = make_trial (
      (const char *const[]){ "main", NULL },
      (const char *const[]){ "username", "jdoe", "Hostname", "node-07.example.org", "CWD", "/home/ann/x", NULL }, 1);
  BallastPrivacy *privacy = ballast_privacy_new (trial);

  for (guint i = 0; i < G_N_ELEMENTS (private); i++)
    if (!ballast_privacy_is_private_entry (privacy, private[i][0], private[i][1]))
      g_test_fail_printf ("%s = %s would stay", private[i][0], private[i][1]);
  for (guint i = 0; i < G_N_ELEMENTS (harmless); i++)
    if (ballast_privacy_is_private_entry (privacy, harmless[i][0], harmless[i][1]))
      g_test_fail_printf ("%s = %s would be left out", harmless[i][0], harmless[i][1]);
  ballast_privacy_free (privacy);
}

static void
test_anonymous_names_lose_their_folders_and_stay_apart (void)
{
  static const char *const timers[] = { "f [{/home/jdoe/a b/u.c} {1}]",
                                        "f [{/home/jdoe/c/u.c} {1}]",
                                        "f [{u.c} {1}]",
                                        "[SAMPLE] UNRESOLVED /home/jdoe/x.so",
                                        "jdoe_solve I/O",
                                        NULL };
  static const char *const expected[] = { "f [{u.c} {1}]", "f [{2/u.c} {1}]", "f [{3/u.c} {1}]",
                                          "[SAMPLE] UNRESOLVED .../x.so", "jdoe_solve I/O" };
  g_autoptr (BallastTrial) trial = make_trial (timers, (const char *const[]){ "username", "jdoe", "N", "4", NULL }, 1);
  g_autofree char *notes = NULL;
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_ANONYMOUS, &notes);
  g_autoptr (BallastPack) pack = ballast_pack_new (trial, NULL, 0, BALLAST_PACK_ANONYMOUS, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpstr (ballast_trial_get_symbol_full_name (reopened, i), ==, expected[i]);
  g_assert_cmpstr (ballast_trial_get_event_name (reopened, 0), ==, "Bytes <file=.../out>");
  g_assert_cmpuint (ballast_trial_get_n_metadata (reopened), ==, 1);
  g_assert_cmpstr (ballast_pack_get_name (pack), ==, "trial");
  pack_assert_mentions (notes, "left out: username.");
  pack_assert_mentions (notes, "“jdoe”, a user or host, stays");
}

/* Each thread's records take 2 MB, so that they are written in several batches. */
static void
test_batches_keep_each_threads_values (void)
{
  enum
  {
    N_METRICS = 1000,
    N_TIMERS = 125,
    N_THREADS = 15,
  };
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  g_autoptr (BallastTauBuilder) tau = ballast_tau_builder_new (builder);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree double *record = g_new0 (double, ballast_column_count (N_METRICS));

  for (guint i = 0; i < N_METRICS; i++)
    g_ptr_array_add (names, g_strdup_printf ("n%u", i));
  ballast_tau_builder_set_metrics (tau, (const char *const *) names->pdata, N_METRICS);
  for (guint rank = N_THREADS; rank-- > 0;)
    {
      ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, rank, 0, 0));
      record[ballast_column_exclusive (0)] = record[ballast_column_inclusive (0)] = rank + 1;
      for (guint i = 0; i < N_TIMERS; i++)
        ballast_trial_builder_add_values (builder, ballast_tau_builder_add_timer (tau, names->pdata[i], ""), record);
      ballast_trial_builder_end_thread (builder);
    }
  g_assert_true (ballast_tau_builder_finish (tau, NULL, NULL));

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);

  g_assert_cmpuint (ballast_trial_get_n_threads (reopened), ==, N_THREADS);
  for (guint rank = 0; rank < N_THREADS; rank++)
    g_assert_cmpfloat (ballast_trial_get_total (reopened, &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, rank }), ==,
                       N_TIMERS * (rank + 1));
}

static void
test_cancelling_leaves_nothing (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("stencil-2");
  g_autoptr (BallastPack) pack = ballast_pack_new (trial, NULL, 0, BALLAST_PACK_DEFAULT, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *path = testing_scratch_path ("out/x.ppk");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (ballast_pack_write (pack, path, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_no_errno (g_rmdir (folder));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/pack/times-become-microseconds-and-streams-threads",
                   test_times_become_microseconds_and_streams_threads);
  g_test_add_func ("/pack/only-metrics-that-add-up-are-packed", test_only_metrics_that_add_up_are_packed);
  g_test_add_func ("/pack/names-cannot-pass-for-something-else", test_names_cannot_pass_for_something_else);
  g_test_add_func ("/pack/long-names-are-shortened-and-stay-apart", test_long_names_are_shortened_and_stay_apart);
  g_test_add_func ("/pack/deep-calls-keep-their-cost", test_deep_calls_keep_their_cost);
  g_test_add_func ("/pack/names-of-deep-calls-count-towards-the-limit",
                   test_names_of_deep_calls_count_towards_the_limit);
  g_test_add_func ("/pack/filtered-phases-and-samples-stay-what-they-are",
                   test_filtered_phases_and_samples_stay_what_they_are);
  g_test_add_func ("/pack/sums-are-no-thread", test_sums_are_no_thread);
  g_test_add_func ("/pack/what-does-not-fit-is-told", test_what_does_not_fit_is_told);
  g_test_add_func ("/pack/private-metadata-is-told-by-key-and-by-value",
                   test_private_metadata_is_told_by_key_and_by_value);
  g_test_add_func ("/pack/anonymous-names-lose-their-folders-and-stay-apart",
                   test_anonymous_names_lose_their_folders_and_stay_apart);
  g_test_add_func ("/pack/batches-keep-each-threads-values", test_batches_keep_each_threads_values);
  g_test_add_func ("/pack/cancelling-leaves-nothing", test_cancelling_leaves_nothing);
  return g_test_run ();
}
