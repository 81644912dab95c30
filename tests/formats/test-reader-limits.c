/* Limits of single formats, with their real figures. Those that take long to reach are in slow-limits.c. */

#include "config.h"

#include "formats/limit-fixtures.h"

#include <limits.h>
#include <unistd.h>

#define MAIN "\n\"main\" 1 0 5 5 0\n"
#define CUBE_PROGRAM "<program><region id='0'><name>main</name></region><cnode calleeId='0'/></program>"

static void
assert_text_refused (const char *name, char *text, const char *words)
{
  fixture_write (name, text);
  g_free (text);
  fixture_assert_refused (name, words);
}

static void
extend (const char *name, goffset size)
{
  g_autofree char *path = testing_scratch_path (name);

  g_assert_no_errno (truncate (path, size));
}

static void
test_bombs_are_refused_in_little_memory (void)
{
  static const char *const pieces[] = { "", " ", "\n", "junk" };

  if (!testing_under_memory_cap (64))
    return;

  for (guint i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      limit_write_bomb ("run/profile.0.0.0", &(LimitBomb){ LIMIT_TAU_HEADER (1) MAIN, pieces[i], NULL, 900, TRUE });
      fixture_assert_refused ("run", "more than 64 MiB in a row");
    }
  limit_write_bomb ("run/profile.0.0.0", &(LimitBomb){ LIMIT_TAU_HEADER (1), MAIN, NULL, 1100, TRUE });
  fixture_assert_refused ("run", "past the limit of 1024 MiB");
}

static void
test_a_sound_file_passes_its_survey (void)
{
  limit_write_bomb ("run/profile.0.0.0", &(LimitBomb){ LIMIT_TAU_HEADER (1) MAIN "0 aggregates\n1 userevents\n#", "x",
                                                       "\n\"sent\" 1 7 7 7 49\n", 20, TRUE });

  g_autoptr (BallastTrial) trial = fixture_open ("run");

  g_assert_cmpfloat (fixture_event (trial, "sent").max, ==, 7);
}

static void
test_sizes_of_whole_files (void)
{
  if (!testing_under_memory_cap (64))
    return;

  fixture_write ("text/profile.0.0.0", LIMIT_TAU_HEADER (1) MAIN);
  extend ("text/profile.0.0.0", (1 << 30) + 1);
  fixture_assert_refused ("text", "past the limit of 1024 MiB");

  limit_write_trace (0, 1);
  extend ("run/events.0.edf", (256 << 20) + 1);
  fixture_assert_refused ("run", "past the limit of 256 MiB");
}

static void
test_path_and_rank (void)
{
  g_autofree char *path = limit_repeat ("", "d/", PATH_MAX / 2, "");

  testing_assert_refused (path, "too long");
  assert_text_refused ("a.xml", g_strdup ("<profile_xml><thread id='t' node='2147483648' context='0' thread='0'/>"),
                       "node");
}

static void
test_tau_xml (void)
{
  if (!testing_under_memory_cap (192))
    return;

  assert_text_refused ("a.xml", limit_repeat (LIMIT_TAU_XML_START "<interval_data metrics='", "0 ", 4097, "'>"),
                       "past the limit of 4096 metrics");
  assert_text_refused ("a.xml", limit_repeat ("<profile_xml>", "<a>", 256, ""), "past the limit of 256 levels");
  limit_write_bomb ("a.xml", &(LimitBomb){ "<profile_xml><thread id='t' node='0' context='0' thread='0'><metadata>"
                                           "<attribute><name>a</name><value>",
                                           "x", NULL, 65 });
  fixture_assert_refused ("a.xml", "metadata is past the limit of 64 MiB");
}

static void
test_trace_metrics (void)
{
  if (!testing_under_memory_cap (32))
    return;

  limit_write_trace (256, 1);

  g_autoptr (BallastTrial) trial = fixture_open ("run");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 1 + 256);
  limit_write_trace (257, 1);
  fixture_assert_refused ("run", "past the limit of 256 metrics");
}

static void
test_hpctoolkit_columns (void)
{
  if (!testing_under_memory_cap (64))
    return;

  g_autofree char *metrics = limit_repeat ("", "<Metric n='m%u'/>", 65537, "");

  hpc_write_experiment (metrics, "");
  fixture_assert_refused ("db", "more than 65536 columns");
}

static void
assert_cube_refused (char *xml, const char *words)
{
  limit_write_cube (xml, 1);
  g_free (xml);
  fixture_assert_refused ("a.cubex", words);
}

static void
test_cube (void)
{
  if (!testing_under_memory_cap (32))
    return;

  assert_cube_refused (limit_repeat ("<metrics>", "<metric id='%u'/>", 10001, ""), "limit of 10000 for <metric>");
  assert_cube_refused (limit_repeat (LIMIT_CUBE_METRICS CUBE_PROGRAM "<system>", "<systemtreenode>", 65, ""),
                       "limit of 64 for <systemtreenode>");

  g_autofree char *xml =
      limit_repeat ("<metrics>" CUBE_METRIC ("0", "EXCLUSIVE", "m", "DOUBLE", "sec") "</metric>" CUBE_METRIC (
                        "1", "EXCLUSIVE", "list", "NDOUBLES(65537)", "") "</metric></metrics>" CUBE_PROGRAM
                                                                         "<system><systemtreenode><name>",
                    "h", 256, "</name><locationgroup><location Id='0'/></locationgroup></systemtreenode></system>");

  limit_write_cube (xml, 2);

  g_autoptr (BallastTrial) trial = fixture_open ("a.cubex");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 1);
  fixture_assert_notice (trial, "list");
  g_assert_cmpuint (strlen (ballast_trial_lookup_metadata (trial, "Hostname", 0)), ==, 255);
}

static void
test_cube_paths_times_metrics (void)
{
  if (!testing_under_memory_cap (96))
    return;

  g_autofree char *metrics =
      limit_repeat ("<metrics>", CUBE_METRIC ("%1$u", "EXCLUSIVE", "m%1$u", "DOUBLE", "sec") "</metric>", 10000,
                    "</metrics><program><region id='0'/>");
  g_autofree char *xml = limit_repeat (metrics, "<cnode calleeId='0'/>", 10001,
                                       "</program><system><locationgroup><location Id='0'/></locationgroup></system>");

  limit_write_cube (xml, 10000);
  fixture_assert_refused ("a.cubex", "100000000 for call paths times metrics");
}

static void
test_callgrind (void)
{
  if (!testing_under_memory_cap (64))
    return;

  g_autofree char *sums =
      limit_repeat ("# callgrind format\n", "event: S%u = Ir + Dr\n", 129, "events: Ir Dr\nfn=f\n1 1 1\n");

  fixture_write ("callgrind.out", sums);

  g_autoptr (BallastTrial) trial = fixture_open ("callgrind.out");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 2 + 128);
  fixture_assert_notice (trial, "S128");
}

static void
assert_pack_refused (guint n_metrics, guint n_procedures, const char *words)
{
  g_autofree char *metrics = limit_repeat ("", "<Metric n='m%u (E)' v='final' t='exclusive'/>", n_metrics, "");
  g_autofree char *values = limit_repeat ("<PF n='main'><S>", "<M n='%u' v='1'/>", n_metrics, "</S>");
  g_autofree char *scopes =
      limit_repeat (values, "<C><PF n='f%u'><S><M n='0' v='1'/></S></PF></C>", n_procedures, "</PF>");
  g_autoptr (BallastTrial) trial = hpc_open_experiment (metrics, scopes);
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_pack_new (trial, NULL, 0, 0, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_pack (void)
{
  if (!testing_under_memory_cap (256))
    return;

  assert_pack_refused (4097, 0, "at most 4096 metrics");
  assert_pack_refused (4096, 12300, "times the metrics");
}

static void
assert_formula_refused (BallastTrial *trial, char *formula, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_trial_derive (trial, "x", formula, NULL, &error));
  g_assert_nonnull (strstr (error->message, words));
  g_free (formula);
}

static void
test_formulas (void)
{
  if (!testing_under_memory_cap (32))
    return;

  limit_write_trace (256, 1);

  g_autoptr (BallastTrial) trial = fixture_open ("run");
  g_autofree char *closing = limit_repeat ("1", ")", 512, "");

  assert_formula_refused (trial, limit_repeat ("1", " ", 65536, ""), "65536 bytes");
  assert_formula_refused (trial, limit_repeat ("", "{C%u} + ", 256, "{TIME}"), "256 different operands");
  assert_formula_refused (trial, limit_repeat ("", "{C0} + (", 512, closing), "512 values");
}

static void
test_hpctoolkit_taxonomy (void)
{
  if (!BALLAST_HAS_YAML || !testing_under_memory_cap (32))
    return;

  g_autofree char *text = limit_repeat ("version: 0\nroots: []\n", "# A line of comment, 32 bytes. \n", 1 << 17, "");

  hpc_write_database ("entry start\n  call f 1 = 1 1 1\n", "a", "b");
  fixture_write ("db/metrics/default.yaml", text);
  fixture_assert_opens ("db", 3, 3, "default.yaml was skipped");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/reader-limits/bombs-are-refused-in-little-memory", test_bombs_are_refused_in_little_memory);
  g_test_add_func ("/reader-limits/a-sound-file-passes-its-survey", test_a_sound_file_passes_its_survey);
  g_test_add_func ("/reader-limits/sizes-of-whole-files", test_sizes_of_whole_files);
  g_test_add_func ("/reader-limits/path-and-rank", test_path_and_rank);
  g_test_add_func ("/reader-limits/tau-xml", test_tau_xml);
  g_test_add_func ("/reader-limits/trace-metrics", test_trace_metrics);
  g_test_add_func ("/reader-limits/hpctoolkit-columns", test_hpctoolkit_columns);
  g_test_add_func ("/reader-limits/cube", test_cube);
  g_test_add_func ("/reader-limits/cube-paths-times-metrics", test_cube_paths_times_metrics);
  g_test_add_func ("/reader-limits/callgrind", test_callgrind);
  g_test_add_func ("/reader-limits/pack", test_pack);
  g_test_add_func ("/reader-limits/formulas", test_formulas);
  g_test_add_func ("/reader-limits/hpctoolkit-taxonomy", test_hpctoolkit_taxonomy);
  return g_test_run ();
}
