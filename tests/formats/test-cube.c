#include "comparison/ballast-comparison-private.h"
#include "formats/ballast-read-private.h"
#include "formats/cube-writer.h"
#include "model/ballast-trial-measures-private.h"
#include "model/ballast-trial-private.h"
#include "support/testing.h"

#include <math.h>
#include <unistd.h>

#define SYSTEM                                                                                                                \
  "<system><systemtreenode><name>node n1</name><class>node</class>"                                                           \
  "<locationgroup><name>P</name><rank>0</rank><type>process</type><location Id='1'><rank>0</rank></location></locationgroup>" \
  "<locationgroup><rank>1</rank><type>accelerator</type><attr key='Creating location group' value='P'/>"                      \
  "<location Id='0'><rank>7</rank></location></locationgroup></systemtreenode></system>"

enum
{
  TIME,
  SHORTEST,
  BYTES
};

/* main(solve(solve), MPI_Barrier, MPI_Barrier) and a second root, with ids out of order. */
/* clang-format off */
static const char anchor[] =
    "<metrics>"
    CUBE_METRIC ("0", "EXCLUSIVE", "visits", "DOUBLE", "occ") "</metric>"
    CUBE_METRIC ("1", "INCLUSIVE", "time", "DOUBLE", "sec")
    CUBE_METRIC ("2", "EXCLUSIVE", "min_time", "MINDOUBLE", "sec") "</metric></metric>"
    CUBE_METRIC ("3", "EXCLUSIVE", "sent", "DOUBLE", "bytes") "</metric>"
    CUBE_METRIC ("4", "POSTDERIVED", "rate", "DOUBLE", "") "</metric></metrics>"
    "<program><region id='0' mod='a.f90' begin='1'><name>main</name></region>"
    "<region id='1' mod='a.f90' begin='10' end='20'><name>solve</name></region>"
    "<region id='2' mod='MPI' begin='-1'><name>MPI_Barrier</name></region>"
    "<region id='3' mod='a.f90' begin='30'><name>!$omp do @a.f90:30</name></region>"
    "<cnode id='5' calleeId='0'><cnode id='1' calleeId='1'><cnode id='0' calleeId='1'/></cnode>"
    "<cnode id='3' calleeId='2'/><cnode id='2' calleeId='2'/></cnode><cnode id='4' calleeId='3'/></program>" SYSTEM;
/* clang-format on */

static GByteArray *
make_run (CubeStyle style)
{
  GByteArray *archive = g_byte_array_new ();

  cube_add_metric (archive, style, 0, (double[]){ 1, 1, 1, 1, 0, 4, 0, 1, 0, 2, 1, 0 }, 6, 2);
  cube_add_metric (archive, style, 1, (double[]){ 10, 20, 8, 12, 0, 1, 0, 2, 0, 5, 3, 0 }, 6, 2);
  cube_add_metric (archive, style, 2, (double[]){ 10, 20, 8, 12, 0, 2, 0, 1, 0, 0.5, 3, 0 }, 6, 2);
  cube_add_metric (archive, style, 3, (double[]){ 0, 0, 1, 0, 0, 6, 0, 0, 0, 0, 0, 0 }, 6, 2);
  cube_finish (archive, style, anchor);
  return archive;
}

static char *
write_run (const char *name)
{
  g_autoptr (GByteArray) archive = make_run (0);

  return testing_write_file (name, archive->data, archive->len);
}

static double
flat (BallastTrial *trial, const char *name, BallastQuantity quantity, guint metric, BallastStatistic statistic)
{
  return testing_flat_value (trial, name, quantity, &(BallastMeasure){ metric, statistic, 0 });
}

static void
test_every_style_gives_one_trial (void)
{
  for (guint style = 0; style < 16; style++)
    {
      g_autoptr (GByteArray) archive = make_run (style % 8);
      g_autofree char *path =
          (style < 8 ? testing_write_file : testing_write_gzip) ("run", archive->data, archive->len);
      g_autoptr (BallastTrial) trial = testing_open (path);

      testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN,
                           "main 30 7\n  solve 20 15\n    solve 5 5\n  MPI_Barrier 3 3\n!$omp do @a.f90:30 3 3\n");
      g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ TIME, BALLAST_STATISTIC_THREAD, 1 }), ==,
                         13);
      g_assert_cmpfloat (flat (trial, "solve", BALLAST_QUANTITY_INCLUSIVE, TIME, BALLAST_STATISTIC_STDDEV), ==, 2);
      g_assert_cmpfloat (flat (trial, "solve", BALLAST_QUANTITY_CALLS, TIME, BALLAST_STATISTIC_SUM), ==, 6);
      g_assert_cmpfloat (flat (trial, "main", BALLAST_QUANTITY_CHILD_CALLS, TIME, BALLAST_STATISTIC_SUM), ==, 5);
      g_assert_cmpfloat (flat (trial, "main", BALLAST_QUANTITY_INCLUSIVE, BYTES, BALLAST_STATISTIC_THREAD), ==, 6);
    }
}

static void
test_definitions_are_kept (void)
{
  g_autofree char *path = write_run ("a.cubex");
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autofree char *stream = ballast_trial_dup_thread_name (trial, 1);

  g_assert_cmpstr (stream, ==, "GPU context 1, stream 7");
  g_assert_cmpstr (ballast_trial_get_thread_host (trial, 0), ==, "n1");
  g_assert_cmpstr (ballast_metric_get_unit (ballast_trial_get_metric (trial, BYTES)), ==, "bytes");
  g_assert_cmpstr (ballast_trial_peek_symbol (trial, 1)->file, ==, "a.f90");
  g_assert_cmpuint (ballast_trial_peek_symbol (trial, 1)->last_line, ==, 20);
  g_assert_null (ballast_trial_peek_symbol (trial, 2)->file);
  g_assert_true (g_str_has_suffix (trial->notices->pdata[0], ": rate"));
}

static void
test_a_worker_does_not_run_its_masters_path (void)
{
  g_autoptr (GByteArray) archive = g_byte_array_new ();

  cube_add_metric (archive, 0, 0, (double[]){ 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0 }, 6, 2);
  cube_add_metric (archive, 0, 1, (double[]){ 6, 10, 6, 6, 0, 0, 0, 0, 0, 0, 0, 0 }, 6, 2);
  cube_add_metric (archive, 0, 2, (double[]){ 6, 10, 6, 6, 0, 0, 0, 0, 0, 0, 0, 0 }, 6, 2);
  cube_finish (archive, 0, anchor);

  g_autofree char *path = testing_write_file ("a.cubex", archive->data, archive->len);
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  guint row =
      ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "main", NULL), &(BallastMeasure){ TIME });
  g_autoptr (BallastSeries) own = ballast_view_dup_series (view, row, BALLAST_QUANTITY_EXCLUSIVE, TIME);

  g_assert_cmpuint (ballast_series_get_n_ran (own), ==, 1);
  g_assert_cmpfloat (flat (trial, "main", BALLAST_QUANTITY_CHILD_CALLS, TIME, BALLAST_STATISTIC_MIN), ==, 1);
}

static void
test_a_minimum_is_never_summed (void)
{
  g_autofree char *path = write_run ("a.cubex");
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autofree char *title = ballast_trial_describe_measure (trial, &(BallastMeasure){ SHORTEST });

  g_assert_cmpstr (title, ==, "Minimum of 2 threads");
  g_assert_cmpint (ballast_trial_resolve_statistic (trial, &(BallastMeasure){ SHORTEST }), ==, BALLAST_STATISTIC_MIN);
  g_assert_cmpint (ballast_trial_resolve_statistic (trial, &(BallastMeasure){ SHORTEST, BALLAST_STATISTIC_MEAN }), ==,
                   BALLAST_STATISTIC_MEAN);
  g_assert_cmpfloat (ballast_trial_get_total (trial, &(BallastMeasure){ SHORTEST }), ==, 0.5);
  g_assert_cmpfloat (flat (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, SHORTEST, BALLAST_STATISTIC_SUM), ==, 10);
  g_assert_cmpfloat (flat (trial, "solve", BALLAST_QUANTITY_EXCLUSIVE, SHORTEST, BALLAST_STATISTIC_SUM), ==, 2);
  g_assert_cmpfloat (flat (trial, "solve", BALLAST_QUANTITY_INCLUSIVE, SHORTEST, BALLAST_STATISTIC_STDDEV), ==, 3);
  g_assert_false (ballast_pack_check_metric (trial, SHORTEST, NULL));

  g_autoptr (BallastTrial) derived = ballast_trial_derive (trial, "twice", "2 * {min_time}", NULL, NULL);
  g_autofree char *derived_title = ballast_trial_describe_measure (derived, &(BallastMeasure){ BYTES + 1 });

  g_assert_cmpstr (derived_title, ==, "All threads");
  g_assert_true (ballast_trial_sums_threads (derived, TIME));
  g_assert_false (ballast_trial_sums_threads (derived, SHORTEST));
  g_assert_false (ballast_trial_sums_threads (derived, BYTES + 1));
}

/* One node in @step has a cost. */
static void
assert_recursion_adds_up (guint depth, guint step)
{
  g_autoptr (GByteArray) archive = g_byte_array_new ();
  g_autoptr (GString) xml = g_string_new ("<metrics>" CUBE_METRIC (
      "0", "EXCLUSIVE", "time", "DOUBLE", "sec") "</metric></metrics><program><region id='0'><name>f</name></region>");
  g_autofree double *values = g_new (double, (gsize) 2 * depth);
  guint n_costs = depth / step;

  for (guint i = 0; i < 2 * depth; i++)
    {
      values[i] = i / 2 % step == 0 ? 1 + i % 2 : 0;
      g_string_append (xml, i < depth ? "<cnode calleeId='0'>" : "</cnode>");
    }
  cube_add_metric (archive, 0, 0, values, depth, 2);
  cube_finish (archive, 0, g_string_append (xml, "</program>" SYSTEM)->str);

  g_autofree char *path = testing_write_file ("deep.cubex", archive->data, archive->len);
  g_autoptr (BallastTrial) trial = testing_open (path);

  for (guint i = 0; i < n_costs; i++)
    g_assert_cmpfloat (ballast_values_get (trial->values, i * step, ballast_column_inclusive (0), 0), ==,
                       2 * (n_costs - i));
  g_assert_cmpfloat (flat (trial, "f", BALLAST_QUANTITY_INCLUSIVE, 0, BALLAST_STATISTIC_SUM), ==, 3 * n_costs);
  g_assert_cmpfloat (flat (trial, "f", BALLAST_QUANTITY_EXCLUSIVE, 0, BALLAST_STATISTIC_THREAD), ==, 2 * n_costs);
}

static void
test_tree_100000_deep (void)
{
  assert_recursion_adds_up (300, 1);
  assert_recursion_adds_up (100000, 1000);
}

static BallastTrial *
try_reading (const char *path, gsize copy_limit)
{
  g_autoptr (GError) error = NULL;
  BallastTrial *trial = ballast_read_profile (path, 0, copy_limit, NULL, NULL, &error);

  g_assert_true (trial != NULL || strstr (error->message, path) != NULL);
  return trial;
}

static void
test_damage_never_passes (void)
{
  g_autoptr (GByteArray) archive = make_run (CUBE_COMPRESSED);

  for (guint at = 0; at < archive->len - 1024; at += 13)
    {
      g_autofree char *path = testing_write_file ("a.cubex", archive->data, at);

      g_assert_null (try_reading (path, 0));
      archive->data[at] ^= 0x40;
      g_free (testing_write_file ("a.cubex", archive->data, archive->len));
      archive->data[at] ^= 0x40;

      g_autoptr (BallastTrial) trial = try_reading (path, 0);

      if (trial != NULL)
        g_assert_cmpfloat (flat (trial, "solve", BALLAST_QUANTITY_EXCLUSIVE, TIME, BALLAST_STATISTIC_SUM), ==, 20);
    }
}

static void
test_a_shrunken_file_gives_no_values (void)
{
  g_autofree char *path = write_run ("a.cubex");
  g_autoptr (BallastTrial) trial = try_reading (path, 0);
  g_autoptr (BallastTrial) copy = try_reading (path, G_MAXSIZE);

  g_assert_no_errno (truncate (path, 600));
  g_assert_true (isnan (flat (trial, "main", BALLAST_QUANTITY_INCLUSIVE, TIME, BALLAST_STATISTIC_THREAD)));
  g_assert_cmpfloat (flat (trial, "main", BALLAST_QUANTITY_INCLUSIVE, TIME, BALLAST_STATISTIC_SUM), ==, 30);
  g_assert_cmpfloat (flat (copy, "main", BALLAST_QUANTITY_INCLUSIVE, TIME, BALLAST_STATISTIC_THREAD), ==, 20);
}

static void
test_an_experiment_opens_its_profile (void)
{
  g_autofree char *path = write_run ("scorep-1/profile.cubex");
  g_autofree char *folder = g_path_get_dirname (path);

  g_free (write_run ("scorep-1/summary.cubex"));
  g_free (testing_write_file ("scorep-1/scorep.cfg", "SCOREP_TOTAL_MEMORY=16384000\n", -1));

  g_autoptr (BallastTrial) trial = testing_open (folder);
  g_autoptr (GPtrArray) found = ballast_find_profiles ((const char *[]){ folder, NULL }, 1, 0, NULL, NULL);

  g_assert_cmpstr (ballast_trial_get_name (trial), ==, "scorep-1");
  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpint (ballast_found_get_kind (found->pdata[0]), ==, BALLAST_FOUND_PROFILE);
}

static void
test_code_lines_up_with_tau (void)
{
  g_autofree char *path = write_run ("a.cubex");
  g_autoptr (BallastTrial) cube = testing_open (path);
  g_autoptr (BallastTrial) tau =
      testing_trial_from_timers ("MAIN [{a.f90} {1,1}-{9,1}] 1 3 1 4\n"
                                 "SOLVE [{a.f90} {10,1}-{20,1}] 1 0 1 1\nMPI_Barrier() 1 0 1 1\n"
                                 "do (loop body) [OpenMP location: file:a.f90 <30, 40>] 1 0 1 1\n");
  g_autoptr (BallastComparison) comparison = ballast_comparison_new ((BallastTrial *[]){ tau, cube }, 2);

  for (guint symbol = 0; symbol < 4; symbol++)
    g_assert_cmpuint (ballast_comparison_get_key (comparison, 0, symbol), ==,
                      ballast_comparison_get_key (comparison, 1, symbol));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/cube/every-style-gives-one-trial", test_every_style_gives_one_trial);
  g_test_add_func ("/cube/definitions-are-kept", test_definitions_are_kept);
  g_test_add_func ("/cube/a-worker-does-not-run-its-masters-path", test_a_worker_does_not_run_its_masters_path);
  g_test_add_func ("/cube/a-minimum-is-never-summed", test_a_minimum_is_never_summed);
  g_test_add_func ("/cube/tree-100000-deep", test_tree_100000_deep);
  g_test_add_func ("/cube/damage-never-passes", test_damage_never_passes);
  g_test_add_func ("/cube/a-shrunken-file-gives-no-values", test_a_shrunken_file_gives_no_values);
  g_test_add_func ("/cube/an-experiment-opens-its-profile", test_an_experiment_opens_its_profile);
  g_test_add_func ("/cube/code-lines-up-with-tau", test_code_lines_up_with_tau);
  return g_test_run ();
}
