/* A stored trial is the trial that was read. */

#include "formats/hpc-fixtures.h"
#include "library/ballast-stored-values-private.h"
#include "library/stored-fixtures.h"
#include "model/ballast-trial-builder-private.h"

#include <glib/gstdio.h>
#include <math.h>

#define SEED 20250505

static void
assert_same_number (double actual, double expected)
{
  g_assert_true (isnan (expected) ? isnan (actual) : actual == expected);
}

static void
assert_same_values (BallastTrial *stored, BallastTrial *trial, guint slot, guint column)
{
  BallastSummary actual = ballast_summaries_get (stored->summaries, slot, column);
  BallastSummary expected = ballast_summaries_get (trial->summaries, slot, column);
  gsize n = trial->threads->len;

  g_assert_cmpmem (&actual, sizeof actual, &expected, sizeof expected);
  assert_same_number (ballast_trial_get_sum (stored, slot, column), ballast_trial_get_sum (trial, slot, column));
  g_assert_cmpint (ballast_trial_has_thread_column (stored, column), ==,
                   ballast_trial_has_thread_column (trial, column));
  if (!ballast_trial_has_thread_column (trial, column))
    return;

  g_autofree double *values = g_new0 (double, 2 * n);
  g_autofree guint8 *ran = g_new0 (guint8, 2 * n);

  ballast_values_accumulate (stored->values, slot, column, values, ran);
  ballast_values_accumulate (trial->values, slot, column, values + n, ran + n);
  g_assert_cmpmem (values, n * sizeof *values, values + n, n * sizeof *values);
  g_assert_cmpmem (ran, n, ran + n, n);
  for (guint thread = slot % 7; thread < n; thread += 7)
    assert_same_number (ballast_values_get (stored->values, slot, column, thread),
                        ballast_values_get (trial->values, slot, column, thread));
}

/* All that is not a value of a slot, through the calls that the window makes. */
static char *
describe (BallastTrial *trial)
{
  GString *text = g_string_new (ballast_trial_get_format_title (trial));
  g_autofree char *notices = g_strjoinv ("|", (GStrv) ballast_trial_get_notices (trial));

  g_string_append_printf (text, "%s %u %d %d %u\n", notices, trial->n_threads, trial->has_calls, trial->has_phases,
                          trial->path_depth);
  for (guint i = 0; i <= trial->threads->len; i++)
    {
      guint thread = i < trial->threads->len ? i : BALLAST_NONE;
      g_autofree char *label =
          thread != BALLAST_NONE ? ballast_trial_dup_thread_label (trial, thread) : g_strdup ("all");
      BallastEventValues at;

      g_string_append_printf (text, "%s\n", label);
      for (guint key = 0; key < ballast_trial_get_n_metadata (trial); key++)
        g_string_append_printf (text, "%s=%s of %u\n", ballast_trial_get_metadata_name (trial, key),
                                ballast_trial_get_metadata_value (trial, key, thread) ?: "none",
                                ballast_trial_count_metadata_values (trial, key));
      for (guint event = 0; event < ballast_trial_get_n_events (trial); event++)
        if (ballast_trial_get_event_values (trial, event, thread, &at))
          g_string_append_printf (text, "%s %a %a %a %a %a %u\n", ballast_trial_get_event_name (trial, event), at.count,
                                  at.min, at.max, at.mean, at.stddev, at.n_threads);
    }
  for (guint i = 0; i < trial->symbols->len; i++)
    {
      const BallastSymbol *at = ballast_trial_peek_symbol (trial, i);

      g_string_append_printf (text, "%s %s %s %s %s %u %u %u\n", at->name, at->full_name, at->file ?: "none",
                              at->module ?: "none", at->groups ?: "none", at->line, at->last_line, at->flags);
    }
  for (guint i = 0; i < trial->timers->len; i++)
    {
      const BallastTimer *at = &g_array_index (trial->timers, BallastTimer, i);
      g_autoptr (GString) scratch = g_string_new (NULL);

      g_string_append_printf (text, "%s %s %u\n", ballast_timer_spell (at, scratch), at->groups, at->slot);
    }
  for (guint i = 0; i < trial->metrics->len; i++)
    {
      const BallastMetric *at = trial->metrics->pdata[i];
      g_autofree char *rows = testing_dump_view (trial, ballast_view_choose_kind (trial), &(BallastMeasure){ i }, 4);

      g_string_append_printf (text, "%s %s %s %s %u %u %a %d %u %u\n%s", at->name, at->unit, at->description ?: "none",
                              at->formula_text ?: "none", at->combine, at->flags, at->seconds_per_unit, at->decimals,
                              at->ids[0], at->ids[1], rows);
    }
  return g_string_free (text, FALSE);
}

static void
assert_same_signatures (BallastTrial *stored, BallastTrial *trial)
{
  g_autofree char *lack = ballast_trial_explain_lack_of_signatures (stored, 0);
  g_autofree char *expected_lack = ballast_trial_explain_lack_of_signatures (trial, 0);

  g_assert_cmpstr (lack, ==, expected_lack);
  assert_same_number (ballast_trial_get_duration (stored), ballast_trial_get_duration (trial));
  assert_same_number (ballast_trial_get_tolerance (stored), ballast_trial_get_tolerance (trial));
  g_assert_cmpuint (ballast_trial_get_n_signatures (stored), ==, ballast_trial_get_n_signatures (trial));
  for (guint i = 0; i < ballast_trial_get_n_signatures (trial); i++)
    {
      BallastSignature signature;
      guint n_actual = 0;
      guint n_expected = 0;
      const BallastSegment *actual = ballast_trial_get_segments (stored, i, &n_actual);
      const BallastSegment *expected = ballast_trial_get_segments (trial, i, &n_expected);

      ballast_trial_get_signature (trial, i, &signature);
      g_assert_cmpuint (ballast_trial_find_signature (stored, signature.context, signature.metric, signature.thread),
                        ==, i);
      g_assert_cmpmem (actual, n_actual * sizeof *actual, expected, n_expected * sizeof *expected);
    }
}

static void
assert_kept_whole (BallastTrial *trial)
{
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autofree char *fingerprint = ballast_library_fingerprint (trial, NULL, NULL);
  g_autofree char *path = g_strconcat ("a/e/", fingerprint, NULL);
  g_autoptr (BallastTrial) stored = stored_open (library, stored_add (library, trial, path));
  g_autofree char *actual = describe (stored);
  g_autofree char *expected = describe (trial);
  g_autofree char *again = ballast_library_fingerprint (stored, NULL, NULL);

  g_assert_cmpstr (actual, ==, expected);
  g_assert_cmpstr (again, ==, fingerprint);
  assert_same_signatures (stored, trial);
  g_assert_cmpmem (stored->scopes.at, stored->scopes.length * sizeof (BallastScope), trial->scopes.at,
                   trial->scopes.length * sizeof (BallastScope));
  g_assert_cmpmem (stored->scopes.links->data, stored->scopes.links->len * sizeof (BallastLink),
                   trial->scopes.links->data, trial->scopes.links->len * sizeof (BallastLink));
  for (guint column = 0; column < ballast_column_count (trial->stored_metrics->len); column++)
    for (guint slot = 0; slot < trial->n_stored_slots; slot++)
      assert_same_values (stored, trial, slot, column);
  g_assert_true (ballast_trial_check_values (stored, NULL));
}

static void
test_samples (void)
{
  static const char *const names[] = { "align-static.ppk", "align-static-depth2", "hpctoolkit-solver",
                                       "phases",           "recurse-depth2",      "sampling",
                                       "stencil-merged",   "stencil-summary",     "stencil-16",
                                       "drift-a/trace",    "drift-a/snapshots" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (BallastTrial) trial = testing_open_sample (names[i]);

      assert_kept_whole (trial);
    }
}

static void
test_version_4_database (void)
{
  g_autofree char *path = testing_scratch_path ("db");

  hpc_write_database ("entry start\n"
                      "  call main 1\n"
                      "    loop 3\n"
                      "      line 4 = 0.5 0 0\n"
                      "      loop 5\n"
                      "        inline f 20\n"
                      "          line 21 = 0 16 8\n",
                      "TIME (sec)", "N");

  g_autoptr (BallastTrial) plain = testing_open (path);
  g_autofree char *trace = testing_write_file ("db/trace.db", "HPCTOOLKITtrce", -1);
  g_autoptr (BallastTrial) traced = testing_open (path);
  g_autofree char *plain_lack = ballast_trial_explain_lack_of_signatures (plain, 0);
  g_autofree char *traced_lack = ballast_trial_explain_lack_of_signatures (traced, 0);
  g_autofree char *plain_fingerprint = ballast_library_fingerprint (plain, NULL, NULL);
  g_autofree char *traced_fingerprint = ballast_library_fingerprint (traced, NULL, NULL);

  g_assert_null (strstr (plain_lack, "HPCToolkit"));
  g_assert_nonnull (strstr (traced_lack, "HPCToolkit trace"));
  g_assert_cmpstr (traced_fingerprint, ==, plain_fingerprint);
  assert_kept_whole (traced);
}

/* hpcviewer's "if" and "==" are not the built-in ones. */
static void
test_formulas_keep_their_dialect (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<MetricTable>" HPC_SUM ("T", 0, 1) "<Metric i='2' n='R' v='derived' t='inclusive'>"
                                          "<MetricFormula t='view' frm='if($0 == 20, fact(3), 7) + $0 / @0'/></Metric>"
                                          "</MetricTable>",
      "<PF i='2' n='main'><S i='3' l='1'><M n='0' v='20'/><M n='1' v='20'/></S></PF>");

  g_assert_nonnull (hpc_get_metric (trial, "R")->formulas[BALLAST_QUANTITY_INCLUSIVE]);
  assert_kept_whole (trial);
}

static double
draw_number (GRand *random)
{
  static const double odd[] = { 0, -0.0, 4.9e-324, 1.7e308, -1, 1 + 0x1p-52, INFINITY, NAN };

  if (g_rand_int_range (random, 0, 200) == 0)
    return odd[g_rand_int_range (random, 0, G_N_ELEMENTS (odd))];
  return ldexp (g_rand_double (random), g_rand_int_range (random, -20, 60));
}

static void
draw_signature (GRand *random, BallastTrialBuilder *builder, guint slot, guint thread, guint n_metrics)
{
  double numbers[3 * sizeof (BallastSegment) / sizeof (double)];

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = draw_number (random);
  ballast_trial_builder_add_signature (builder, slot, g_rand_int_range (random, 0, (int) n_metrics), thread,
                                       (const BallastSegment *) numbers, g_rand_int_range (random, 0, 4));
  ballast_trial_builder_set_time_span (builder, g_rand_double (random), 0.05);
}

static void
draw_thread (GRand *random, BallastTrialBuilder *builder, guint thread, guint n_slots, guint n_columns)
{
  g_autofree double *record = g_new (double, n_columns);
  g_autofree char *host = g_strdup_printf ("node %d ü", g_rand_int_range (random, 0, 3));
  BallastEventRecord event = { 1 + thread, -1, draw_number (random), draw_number (random), draw_number (random) };

  if (g_rand_boolean (random))
    ballast_trial_builder_add_metadata (builder, thread, "Hostname", host);
  ballast_trial_builder_add_event_record (builder, ballast_trial_builder_add_event (builder, host), &event);

  /* Some slots ran everywhere, some nowhere, and the rest here and there. */
  for (guint slot = 0; slot < n_slots; slot++)
    if (g_rand_int_range (random, 0, 4) < (int) (4 - slot % 5))
      {
        for (guint column = 0; column < n_columns; column++)
          record[column] = draw_number (random);
        ballast_trial_builder_add_values (builder, slot, record);
        if (n_slots % 3 == 0)
          draw_signature (random, builder, slot, thread, ballast_column_get_metric (n_columns));
      }
}

static BallastTrial *
draw_trial (GRand *random, guint n_threads, guint n_slots)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  guint n_metrics = g_rand_int_range (random, 1, 3);

  for (guint i = 0; i < n_metrics; i++)
    ballast_trial_builder_add_metric (builder, i == 0 ? "TIME" : "other", "us", BALLAST_COMBINE_SUM);
  for (guint slot = 0, last = BALLAST_ACCOUNT_TREE; slot < n_slots; slot++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", slot);
      guint symbol = ballast_trial_builder_add_symbol (builder, &(BallastSymbol){ name, name, .line = slot });
      guint parent = slot > 0 ? (guint) g_rand_int_range (random, BALLAST_N_ACCOUNTS, (int) last + 1) : last;

      last = ballast_trial_builder_add_scope (builder, parent, symbol, ballast_trial_builder_add_slot (builder),
                                              BALLAST_KIND_PROCEDURE);
      ballast_trial_builder_set_call_line (builder, last, g_rand_int (random) >> 4);
    }

  /* Threads arrive in any order, and some never do. */
  ballast_trial_builder_add_metadata (builder, BALLAST_NONE, "Hostname", "login");
  for (guint rank = 0; rank < n_threads; rank++)
    ballast_trial_builder_add_thread (builder, rank / 2, 0, rank % 2);
  for (guint i = 0; i < 2 * n_threads; i++)
    {
      guint thread = g_rand_int_range (random, 0, (int) n_threads);

      if (!ballast_trial_builder_begin_thread (builder, thread))
        continue;
      draw_thread (random, builder, thread, n_slots, ballast_column_count (n_metrics));
      ballast_trial_builder_end_thread (builder);
    }
  ballast_trial_builder_seal (builder);
  ballast_trial_builder_set_total (builder, 0);
  return ballast_trial_builder_finish (builder);
}

static void
test_random_trials (void)
{
  static const guint sizes[][2] = {
    { 1, 1 }, { 1, 3000 }, { 2, 9 }, { 17, 700 }, { 65, 30 }, { 300, 90 }, { 6000, 6 }
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (BallastTrial) trial = draw_trial (random, sizes[i][0], sizes[i][1]);

      assert_kept_whole (trial);
    }
}

static void
test_parts_of_any_size (void)
{
  static const BallastPartKind kind = { "later", FALSE };
  static const gsize sizes[] = { 0, 1, 4 << 20, (4 << 20) + 1 };
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);
  gint64 id = stored_add (library, trial, "a/e/t");
  g_autoptr (BallastDatabase) database = ballast_database_begin (
      ballast_database_open (ballast_library_get_path (library), BALLAST_DATABASE_CHANGE, NULL));
  g_autoptr (BallastPartWriter) writer = ballast_part_writer_new (database, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autofree guint32 *noise = g_new (guint32, (1 << 20) + 1);

  for (guint i = 0; i <= 1 << 20; i++)
    noise[i] = g_rand_int (random);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (noise, sizes[i]);

      ballast_part_writer_add (writer, &kind, i, bytes);
    }
  ballast_part_writer_copy (writer, id);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GBytes) bytes = ballast_part_reader_read (&(BallastPartReader){ database, id, "t" }, &kind, i);

      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), noise, sizes[i]);
    }
  g_assert_true (ballast_database_commit (database, NULL));

  /* A kind that this release does not know is no obstacle. */
  g_object_unref (stored_open (library, id));
}

static char *
load_text (BallastTrial *trial, const char *name)
{
  g_autoptr (BallastSources) sources = ballast_sources_new (trial, NULL);
  g_autoptr (BallastSourceFile) file = ballast_sources_load (sources, name, NULL, NULL);

  return g_strdup (file != NULL ? ballast_source_file_get_text (file) : "not found");
}

static void
test_sources_outlast_their_files (void)
{
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autofree char *own = testing_write_file ("run/code/own.c", "int own;\r\n", -1);
  g_autofree char *other = testing_write_file ("elsewhere/other.c", "int other;\n", -1);
  g_autofree char *text =
      g_strdup_printf ("2 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls #\n"
                       "\"f [{own.c} {1,0}]\" 1 0 1 1 0 GROUP=\"TAU_USER\"\n"
                       "\"g [{%s} {1,0}]\" 1 0 1 1 0 GROUP=\"TAU_USER\"\n0 aggregates\n",
                       other);
  g_autofree char *profile = testing_write_file ("run/profile.0.0.0", text, -1);
  g_autoptr (BallastTrial) trial = testing_open (profile);
  g_autoptr (BallastTrial) stored = stored_open (library, stored_add (library, trial, "a/e/t"));
  g_autofree char *still_there = load_text (stored, other);

  g_assert_cmpint (g_remove (own) | g_remove (other) | g_remove (profile), ==, 0);

  g_autoptr (BallastTrial) copy = stored_open (library, stored_add (library, stored, "a/e/copy"));
  g_autofree char *kept = load_text (copy, "own.c");
  g_autofree char *gone = load_text (copy, other);

  g_assert_cmpstr (still_there, ==, "int other;\n");
  g_assert_cmpstr (kept, ==, "int own;\n");
  g_assert_cmpstr (gone, ==, "not found");
}

static double
get_efficiency (BallastTrial *trial, const char *more_rules)
{
  g_autoptr (BallastRules) rules = ballast_rules_new ();

  g_assert_true (ballast_rules_add_text (rules, more_rules, "test", NULL));

  g_autoptr (BallastAnalysis) analysis = ballast_analysis_new (trial, 0, rules, NULL, NULL);

  return ballast_analysis_get_efficiency (analysis, BALLAST_EFFICIENCY_PARALLEL);
}

static void
test_waits_are_kept_for_their_rules (void)
{
  static const char more_waits[] = "[patterns]\nwait = poll\n";
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main;solve 6000\nmain;poll 2000\n--\n"
                                                              "main;solve 2000\nmain;poll 2000\nmain;MPI_Wait() 4000\n",
                                                              0);
  gint64 id = stored_add (library, trial, "a/e/t");
  g_autoptr (BallastTrial) stored = stored_open (library, id);

  g_assert_cmpfloat (get_efficiency (stored, ""), ==, 0.75);
  g_assert_cmpfloat (get_efficiency (stored, more_waits), ==, 0.5);

  /* Without the block of exclusive times, only the sums that were kept can give the answer. */
  stored_run_sql (library, "DELETE FROM part WHERE kind = 'values' AND number = 2");

  g_autoptr (BallastTrial) without = stored_open (library, id);

  g_assert_cmpfloat (get_efficiency (without, ""), ==, 0.75);
  g_assert_true (isnan (get_efficiency (without, more_waits)));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/stored/samples", test_samples);
  g_test_add_func ("/stored/version-4-database", test_version_4_database);
  g_test_add_func ("/stored/formulas-keep-their-dialect", test_formulas_keep_their_dialect);
  g_test_add_func ("/stored/random-trials", test_random_trials);
  g_test_add_func ("/stored/parts-of-any-size", test_parts_of_any_size);
  g_test_add_func ("/stored/sources-outlast-their-files", test_sources_outlast_their_files);
  g_test_add_func ("/stored/waits-are-kept-for-their-rules", test_waits_are_kept_for_their_rules);
  return g_test_run ();
}
