#include "formats/hpc-fixtures.h"

#include "config.h"

#include <math.h>
#include <unistd.h>

#define TIME "TIME (sec)"
#define SUM BALLAST_STATISTIC_SUM

static const char tree[] = "entry start\n"
                           "  call main 1\n"
                           "    line 2 = 1 0 2\n"
                           "      call f 20\n"
                           "        line 21 = 8 0 0\n"
                           "    loop 3\n"
                           "      line 4 = 0.5 0 0\n"
                           "      loop 5\n"
                           "        line 6 = 4 0 0\n"
                           "        line 7\n"
                           "          inline f 20\n"
                           "            line 21 = 0 0 8\n"
                           "          address 0x1f = 0 16 0\n"
                           "entry unknown\n";

#define TAXONOMY                                                                                                       \
  "inputs:\n"                                                                                                          \
  "  - &time {metric: TIME (sec), scope: function}\n"                                                                  \
  "  - &all-time {<<: *time, scope: execution}\n"                                                                      \
  "  - &count {metric: N, scope: function, formula: $$, combine: sum}\n"                                               \
  "  - &most {<<: *count, combine: max}\n"                                                                             \
  "roots:\n"
#define ENTRY(name, more, formulas)                                                                                    \
  "  - {name: " name ", " more "variants: {Sum: {render: [number], format: '%.1f', formula: {" formulas "}}}}\n"

static void
assert_whole (BallastTrial *trial)
{
  fixture_assert_notice (trial, NULL);
  hpc_assert_view (trial, BALLAST_VIEW_TOP_DOWN, TIME, BALLAST_STATISTIC_THREAD,
                   "start 13.5 0\n"
                   "  main 13.5 5.5\n"
                   "    f 8 8\n"
                   "      a.c:21 8 8\n"
                   "    loop at a.c:3 4.5 0.5\n"
                   "      loop at a.c:5 4 4\n"
                   "        a.c:6 4 4\n"
                   "        <unknown procedure> 0x1f [app] 0 0\n"
                   "        f 0 0\n"
                   "          a.c:21 0 0\n"
                   "      a.c:4 0.5 0.5\n"
                   "    a.c:2 1 1\n"
                   "unknown 0 0\n");
  hpc_assert_view (trial, BALLAST_VIEW_TOP_DOWN, TIME, BALLAST_STATISTIC_MAX,
                   "start 16 0\n"
                   "  main 16 5.5\n"
                   "    loop at a.c:3 16 0.5\n"
                   "      loop at a.c:5 16 4\n"
                   "        <unknown procedure> 0x1f [app] 16 16\n"
                   "        f 8 8\n"
                   "          a.c:21 8 8\n"
                   "        a.c:6 4 4\n"
                   "      a.c:4 0.5 0.5\n"
                   "    f 8 8\n"
                   "      a.c:21 8 8\n"
                   "    a.c:2 2 2\n"
                   "unknown 0 0\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, TIME, SUM,
                   "<unknown procedure> 0x1f [app] 16 16\nf 16 16\nmain 39.5 7.5\n");
  g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MAX), ==, 8);
  g_assert_cmpfloat (fixture_total (trial, 0), ==, 39.5);
}

static void
test_tree_and_threads (void)
{
  static const char *const names[] = { "db/meta.db", "db/profile.db", "db/cct.db", "db/src/a.c",
                                       "db/metrics/METRICS.yaml.ex" };

  hpc_write_database (tree, TIME, "N");
  fixture_write ("db/src/a.c", "int a;");
  fixture_write ("db/metrics/METRICS.yaml.ex", "# An example");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    fixture_assert_opens (names[i], 3, 39.5, NULL);

  g_autoptr (BallastTrial) trial = fixture_open ("db");
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  guint address = ballast_trial_find_procedure (trial, "<unknown procedure> 0x1f [app]", NULL);

  assert_whole (trial);
  hpc_assert_threads (trial, "rank 0; rank 0, GPU context 1, stream 7; rank 1");
  g_assert_cmpstr (ballast_trial_get_format (trial), ==, "hpctoolkit-v4");
  g_assert_cmpstr (ballast_trial_get_thread_host (trial, 2), ==, "000000a0");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Title", BALLAST_NONE), ==, "test");
  g_assert_cmpuint (hpc_get_call_line (view, ballast_view_find_symbol (view, address, &(BallastMeasure){ 0 })), ==, 7);
  g_assert_cmpuint (ballast_metric_get_id (hpc_get_metric (trial, TIME), BALLAST_QUANTITY_INCLUSIVE), ==, 11);
  g_assert_cmpuint (ballast_metric_get_id (hpc_get_metric (trial, TIME), BALLAST_QUANTITY_EXCLUSIVE), ==, 10);
}

static void
test_cct_is_not_needed (void)
{
  hpc_write_database ("entry other = 5 5 5\n", TIME, "N");

  g_autoptr (GBytes) other = hpc_read_file ("db/cct.db");

  hpc_write_database (tree, TIME, "N");
  g_free (testing_write_file ("db/cct.db", g_bytes_get_data (other, NULL), (gssize) g_bytes_get_size (other)));

  g_autoptr (BallastTrial) with_other = fixture_open ("db");

  assert_whole (with_other);
  hpc_remove_file ("db/cct.db");

  g_autoptr (BallastTrial) without = fixture_open ("db");

  assert_whole (without);
}

static void
test_cct_alone_gives_the_sums (void)
{
  hpc_write_database (tree, TIME, "N");

  g_autoptr (BallastTrial) whole = fixture_open ("db");
  g_autofree char *expected = testing_dump_view (whole, BALLAST_VIEW_TOP_DOWN, &(BallastMeasure){ 0, SUM }, 0);

  hpc_remove_file ("db/profile.db");
  fixture_assert_opens ("db/cct.db", 0, 39.5, "lacks its profile.db");

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  hpc_assert_view (trial, BALLAST_VIEW_TOP_DOWN, TIME, SUM, expected);
  g_assert_true (isnan (ballast_trial_get_total (trial, &(BallastMeasure){ 0, BALLAST_STATISTIC_MEAN })));
}

static void
test_functions_without_a_name_stay_apart (void)
{
  hpc_write_database ("entry start\n  call  1 = 1\n", TIME, "N");

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, TIME, SUM, "<unknown procedure> 0x0 [app] 1 1\n");
}

/* Each function's name is an end of the first one's, so that 300 kB stand for 200 MB. */
static void
test_overlapping_names_are_refused (void)
{
  if (!testing_under_memory_cap (64))
    return;

  g_autofree char *name = g_strnfill (200000, 'x');
  g_autoptr (GString) wide = g_string_new (NULL);

  g_string_printf (wide, "entry %s\n", name);
  for (guint i = 0; i < 1000; i++)
    g_string_append (wide, "  call ? 1\n");
  hpc_write_database (wide->str, TIME, "N");

  gsize size = 0;
  g_autofree char *meta = g_bytes_unref_to_data (hpc_read_file ("db/meta.db"), &size);
  guint64 offset = (char *) memmem (meta, size, name, 100) - meta;

  /* The writer puts a function's record, which starts with the name's place, right after the name. */
  for (gsize at = 0; at + 10 < size; at++)
    if (memcmp (meta + at, "?", 2) == 0 && memcmp (meta + at + 2, &(guint64){ GUINT64_TO_LE (at) }, 8) == 0)
      memcpy (meta + at + 2, &(guint64){ GUINT64_TO_LE (offset + at / 100) }, 8);
  g_free (testing_write_file ("db/meta.db", meta, (gssize) size));
  fixture_assert_refused ("db", "meta.db: The file is damaged");
}

static void
test_missing_files_are_named (void)
{
  hpc_write_database (tree, TIME, "N");
  hpc_remove_file ("db/meta.db");
  fixture_assert_refused ("db", "lacks its meta.db");

  hpc_write_database (tree, TIME, "N");
  hpc_remove_file ("db/profile.db");
  hpc_remove_file ("db/cct.db");
  fixture_assert_refused ("db/meta.db", "lacks its profile.db");
}

static gboolean
skip_without_yaml (void)
{
  if (!BALLAST_HAS_YAML)
    g_test_skip ("This build does not read the taxonomy");
  return !BALLAST_HAS_YAML;
}

static void
test_taxonomy (void)
{
  if (skip_without_yaml ())
    return;

  hpc_write_database (tree, TIME, "N");
  fixture_write (
      "db/metrics/default.yaml",
      TAXONOMY ENTRY ("Each", "", "exclusive: {standard: {/: [*time, *count]}}") ENTRY (
          TIME, "description: Wall, visible by default: false, ", "inclusive: *all-time, exclusive: *time")
          ENTRY ("Infix", "", "inclusive: [2 *, [*all-time, -, 1]], exclusive: {max: [{-: [*time]}, {prod: [-4, 2]}]}")
              ENTRY ("Peak", "", "exclusive: *most")
                  ENTRY ("Strict", "", "inclusive: {strict ceil: [*all-time]}, exclusive: {strict floor: [*time]}"));

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  fixture_assert_notice (trial, "Peak is left out");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "Each", SUM, "<unknown procedure> 0x1f [app] - 16\nf - 8\nmain - 1.875\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "Infix", SUM,
                   "main 77 -7.5\n<unknown procedure> 0x1f [app] 30 -8\nf 30 -8\n");
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "Strict", SUM,
                   "main 40 7\n<unknown procedure> 0x1f [app] 17 15\nf 17 15\n");
  g_assert_cmpuint (hpc_find_metric (trial, "Each"), ==, 0);
  g_assert_cmpstr (ballast_metric_get_formula (hpc_get_metric (trial, "Each")), ==, "({TIME (sec)} / {N})");
  g_assert_cmpstr (ballast_metric_get_description (hpc_get_metric (trial, TIME)), ==, "Wall");
  g_assert_true (ballast_metric_get_flags (hpc_get_metric (trial, TIME)) & BALLAST_METRIC_HIDES_INCLUSIVE);
  g_assert_true (ballast_metric_get_flags (hpc_get_metric (trial, "N")) & BALLAST_METRIC_HIDES_INCLUSIVE);
}

static void
test_bad_taxonomy_loses_no_measured_metric (void)
{
  if (skip_without_yaml ())
    return;

  g_autofree char *deep = g_strnfill (100000, '[');
  const char *cases[] = { "", "roots: [{", deep, TAXONOMY ENTRY ("Loop", "", "exclusive: &self [*self, +, *self]") };

  hpc_write_database (tree, TIME, "N");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fixture_write ("db/metrics/default.yaml", cases[i]);
      fixture_assert_opens ("db", 3, 39.5, "default.yaml was skipped");
    }
}

static void
test_only_a_lost_metric_gives_a_notice (void)
{
  static const char start[] = "inputs:\n"
                              "  - &time {metric: TIME (sec), scope: function}\n"
                              "roots:\n"
                              "  - name: TIME (sec)\n"
                              "    variants: {Sum: {formula: {exclusive: *time}}}\n";
  static const char *const derived[] = { ENTRY ("Twice", "", "exclusive: [2 *, *time]"),
                                         ENTRY ("Twice", "", "exclusive:\n      {sum: [*time, *time]}") };

  hpc_write_database (tree, TIME, "N");
  fixture_write ("db/metrics/default.yaml", start);
  fixture_assert_opens ("db", 3, 39.5, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (derived); i++)
    {
      g_autofree char *text = g_strconcat (start, derived[i], NULL);

      fixture_write ("db/metrics/default.yaml", text);
      fixture_assert_opens ("db", 3, 39.5, BALLAST_HAS_YAML ? NULL : "lacks LibYAML");
    }
}

static void
test_kernel_properties_are_not_summed (void)
{
  hpc_write_database ("entry start\n  call kernel 1 = 128 128 128\n", "GKER:BLKS_ACUMU", "GKER:COUNT");

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 2);
  hpc_assert_view (trial, BALLAST_VIEW_FLAT, "GKER:BLKS", SUM, "kernel - 128\n");

  if (!BALLAST_HAS_YAML)
    return;
  fixture_write ("db/metrics/default.yaml",
                 "roots:\n" ENTRY ("GKER:BLKS (B)", "", "exclusive: {metric: 'GKER:BLKS_ACUMU', scope: function}"));

  g_autoptr (BallastTrial) described = fixture_open ("db");

  g_assert_cmpuint (ballast_trial_get_n_metrics (described), ==, 2);
}

static void
test_gpu_total_is_the_default (void)
{
  hpc_write_database (tree, "GKER (sec)", "GPUOP (sec)");

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  g_assert_cmpuint (ballast_trial_get_default_metric (trial), ==, hpc_find_metric (trial, "GPUOP (sec)"));
}

static void
test_tree_100000_deep (void)
{
  g_autoptr (GString) deep = g_string_new ("entry start\n");

  for (guint i = 0; i < 100000; i++)
    g_string_append (deep, ">call f 1 = 1\n");
  hpc_write_database (deep->str, TIME, "N");

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  hpc_assert_view (trial, BALLAST_VIEW_FLAT, TIME, BALLAST_STATISTIC_SUM, "f 100000 100000\n");
}

/* @step shares no factor with the size of a record, so each field is hit in one record or another. */
static void
damage (const char *name, gboolean is_needed, gsize step)
{
  g_autoptr (GBytes) whole = hpc_read_file (name);
  gsize length = g_bytes_get_size (whole);
  g_autofree guint8 *bytes = g_memdup2 (g_bytes_get_data (whole, NULL), length);

  for (gsize cut = 0; cut < length; cut += 37 * step)
    {
      g_free (testing_write_file (name, bytes, (gssize) cut));
      if (is_needed)
        fixture_assert_refused ("db", "cut off");
      else
        fixture_assert_opens ("db", 3, 39.5, NULL);
    }

  for (gsize i = 0; i < length; i += step)
    {
      guint8 change = i % 5 < 2 ? 0xff : 1 << i / 5 % 7;

      bytes[i] ^= change;
      g_free (testing_write_file (name, bytes, (gssize) length));
      bytes[i] ^= change;

      g_autoptr (BallastTrial) trial = fixture_try_open ("db");

      if (trial == NULL)
        continue;
      hpc_visit_everything (trial);
      g_assert_true (ballast_trial_get_n_threads (trial) == 3 || fixture_count_notices (trial) > 0);
    }
  g_free (testing_write_file (name, bytes, (gssize) length));
}

static void
test_cut_off_or_changed (void)
{
  hpc_write_database (tree, TIME, "N");
  damage ("db/meta.db", TRUE, 3);
  damage ("db/profile.db", TRUE, 13);
  damage ("db/cct.db", FALSE, 23);
  hpc_remove_file ("db/profile.db");
  damage ("db/cct.db", TRUE, 23);
}

static void
test_file_that_shrinks_later_is_unknown (void)
{
  g_autofree char *by_thread = testing_scratch_path ("db/profile.db");
  g_autofree char *by_context = testing_scratch_path ("db/cct.db");

  hpc_write_database (tree, TIME, "N");

  g_autoptr (BallastTrial) trial = fixture_open ("db");

  g_assert_no_errno (truncate (by_context, 0));
  g_usleep (2 * G_TIME_SPAN_MILLISECOND);
  assert_whole (trial);

  g_assert_no_errno (truncate (by_thread, 0));
  g_usleep (2 * G_TIME_SPAN_MILLISECOND);
  g_assert_true (isnan (fixture_total (trial, 0)));
  hpc_visit_everything (trial);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/hpc-v4/tree-and-threads", test_tree_and_threads);
  g_test_add_func ("/hpc-v4/cct-is-not-needed", test_cct_is_not_needed);
  g_test_add_func ("/hpc-v4/cct-alone-gives-the-sums", test_cct_alone_gives_the_sums);
  g_test_add_func ("/hpc-v4/functions-without-a-name-stay-apart", test_functions_without_a_name_stay_apart);
  g_test_add_func ("/hpc-v4/overlapping-names-are-refused", test_overlapping_names_are_refused);
  g_test_add_func ("/hpc-v4/missing-files-are-named", test_missing_files_are_named);
  g_test_add_func ("/hpc-v4/taxonomy", test_taxonomy);
  g_test_add_func ("/hpc-v4/bad-taxonomy-loses-no-measured-metric", test_bad_taxonomy_loses_no_measured_metric);
  g_test_add_func ("/hpc-v4/only-a-lost-metric-gives-a-notice", test_only_a_lost_metric_gives_a_notice);
  g_test_add_func ("/hpc-v4/kernel-properties-are-not-summed", test_kernel_properties_are_not_summed);
  g_test_add_func ("/hpc-v4/gpu-total-is-the-default", test_gpu_total_is_the_default);
  g_test_add_func ("/hpc-v4/tree-100000-deep", test_tree_100000_deep);
  g_test_add_func ("/hpc-v4/cut-off-or-changed", test_cut_off_or_changed);
  g_test_add_func ("/hpc-v4/file-that-shrinks-later-is-unknown", test_file_that_shrinks_later_is_unknown);

  return g_test_run ();
}
