#include "formats/hpc-fixtures.h"

#include <math.h>

#define SUM BALLAST_STATISTIC_SUM
#define TOP_DOWN BALLAST_VIEW_TOP_DOWN
#define FLAT BALLAST_VIEW_FLAT

/* main costs 4 of A and 2 of B itself, and calls f twice. */
#define TWO_SUMS HPC_SUM ("A", 0, 1) HPC_SUM ("B", 2, 3)
#define F(a, b)                                                                                                        \
  "<C><PF n='f'><M n='0' v='" #a "'/><M n='1' v='" #a "'/><M n='2' v='" #b "'/><M n='3' v='" #b "'/></PF></C>"
#define TWO_CALLS                                                                                                      \
  "<PF n='main'><M n='0' v='20'/><M n='1' v='4'/><M n='2' v='7'/><M n='3' v='2'/>" F (10, 1) F (6, 4) "</PF>"

#define VIEW(id, name, side, formula)                                                                                  \
  "<Metric i='" #id "' n='" name "' v='derived-incr' t='" side "'><MetricFormula t='view' frm='" formula "'/></Metric>"

static void
test_raw_values_are_propagated (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='*' n='T (us)'><Info><NV n='period' v='10'/></Info></Metric>"
      "<Metric i='*' n='N.[0,1]' v='raw'><Info><NV n='period' v='10'/><NV n='units' v='events'/></Info></Metric>"
      "<Metric i='*' n='D' v='derived'/>",
      "<PF n='main' f='a.c'><S l='1'><M n='0' v='1'/><M n='1' v='3'/></S><L l='2-9'><S l='3'><M n='0' v='2'/></S>"
      "<L l='4'><S l='5'><M n='0' v='4'/></S></L><C l='6'><PF n='f' f='b.c'><S l='7'><M n='0' v='8'/><M n='2' v='5'/></S>"
      "</PF></C></L></PF>");

  testing_assert_view (trial, TOP_DOWN,
                       "main 150 70\n"
                       "  loop at a.c:2 140 20\n"
                       "    f 80 80\n"
                       "      b.c:7 80 80\n"
                       "    loop at a.c:4 40 40\n"
                       "      a.c:5 40 40\n"
                       "    a.c:3 20 20\n"
                       "  a.c:1 10 10\n");
  hpc_assert_view (trial, FLAT, "N.[0,1]", SUM, "main 3 3\nf 0 0\n");
  hpc_assert_view (trial, FLAT, "D", SUM, "f 5 5\nmain 5 0\n");
  g_assert_cmpfloat (fixture_total (trial, 0), ==, 150);
  g_assert_cmpstr (ballast_metric_get_unit (hpc_get_metric (trial, "T (us)")), ==, "us");
  g_assert_cmpstr (ballast_metric_get_unit (hpc_get_metric (trial, "D")), ==, "count");
  g_assert_false (ballast_trial_has_calls (trial));
}

static void
test_partners_need_not_be_neighbours (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='7' n='A (I)' v='final' t='inclusive' partner='3'/><Metric i='5' n='X:Y (B) (E)' v='final'/>"
      "<Metric i='3' n='own A' v='final' t='exclusive'/><Metric i='9000' n='X:Y (B) (I)' v='final'/>"
      "<Metric i='1' n='Half (E)' v='final'/>",
      "<PF n='main'><M n='9000' v='40'/><M n='7' v='9'/><M n='3' v='2'/><M n='5' v='30'/><M n='1' v='6'/></PF>");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 3);
  hpc_assert_view (trial, FLAT, "A", SUM, "main 9 2\n");
  hpc_assert_view (trial, FLAT, "X:Y (B)", SUM, "main 40 30\n");
  hpc_assert_view (trial, FLAT, "Half", SUM, "main - 6\n");
  g_assert_cmpfloat (fixture_total (trial, hpc_find_metric (trial, "Half")), ==, 6);
  g_assert_cmpuint (ballast_metric_get_id (hpc_get_metric (trial, "A"), BALLAST_QUANTITY_INCLUSIVE), ==, 7);
  g_assert_cmpuint (ballast_metric_get_id (hpc_get_metric (trial, "A"), BALLAST_QUANTITY_EXCLUSIVE), ==, 3);
}

static void
test_presentation (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='0' n='Later' show='0' md='Rarely wanted'/><Metric i='1' n='Never' show='4'/>"
      "<Metric i='2' n='Own' show='3' show-percent='0' fmt='%%%6.2f %s%n'/><Metric i='3' n='All' show='2' fmt='%s'/>"
      "<Metric i='4' n='All' md=\"Sum over rank/thread of inclusive 'A thread's time'\"/>",
      "");
  g_autofree char *formatted = ballast_format_value (hpc_get_metric (trial, "Own"), 1.5, BALLAST_SCALE_AUTO);

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 4);
  g_assert_cmpuint (ballast_metric_get_flags (hpc_get_metric (trial, "Later")), ==,
                    BALLAST_METRIC_HIDES_INCLUSIVE | BALLAST_METRIC_HIDES_EXCLUSIVE);
  g_assert_cmpuint (ballast_metric_get_flags (hpc_get_metric (trial, "Own")), ==,
                    BALLAST_METRIC_HIDES_INCLUSIVE | BALLAST_METRIC_NO_SHARE);
  g_assert_cmpuint (ballast_metric_get_flags (hpc_get_metric (trial, "All")), ==, BALLAST_METRIC_HIDES_EXCLUSIVE);
  g_assert_cmpuint (ballast_metric_get_flags (hpc_get_metric (trial, "All #2")), ==, 0);
  g_assert_cmpstr (ballast_metric_get_description (hpc_get_metric (trial, "Later")), ==, "Rarely wanted");
  g_assert_cmpstr (ballast_metric_get_description (hpc_get_metric (trial, "All #2")), ==, "A thread's time");
  g_assert_cmpstr (formatted, ==, "1.50");
}

static void
test_unknown_value_spoils_only_what_depends_on_it (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='0' n='A'/><Metric i='1' n='B'/>",
      "<PF n='main'><S><M n='0' v='1'/></S><C><PF n='bad'><S><M n='0' v='nan'/><M n='1' v='2'/></S></PF>"
      "<PF n='good'><S><M n='0' v='4'/><M n='1' v='n/a'/><M n='8' v='1'/></S></PF></C></PF>");

  hpc_assert_view (trial, FLAT, "A", SUM, "good 4 4\nmain - 1\nbad - -\n");
  hpc_assert_view (trial, FLAT, "B", SUM, "bad 2 2\nmain - 0\ngood - -\n");
  fixture_assert_notice (trial, "never defined");
}

static void
test_formula_is_a_ratio_of_sums (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      TWO_SUMS VIEW (4, "R (I)", "inclusive", "$0 / $2") VIEW (
          5, "R (E)", "exclusive",
          "$1 / $3") "<Metric i='6' n='Twice' v='derived'><MetricFormula t='finalize' frm='2 * $0'/></Metric>" VIEW (7,
                                                                                                                     "Share (E)",
                                                                                                                     "exclusive",
                                                                                                                     "100 * $1 / @0 + $8")
          VIEW (8, "Later", "nil", "$5 - $5"),
      TWO_CALLS);

  hpc_assert_view (trial, FLAT, "R", SUM, "f 3.2 3.2\nmain 2.857142857 2\n");
  hpc_assert_view (trial, FLAT, "Twice", SUM, "main 40 -\nf 32 -\n");
  hpc_assert_view (trial, FLAT, "Share", SUM, "f - 80\nmain - 20\n");
  g_assert_false (ballast_metric_adds_up (hpc_get_metric (trial, "R")));
  g_assert_true (ballast_metric_adds_up (hpc_get_metric (trial, "Twice")));
  g_assert_cmpstr (ballast_metric_get_formula (hpc_get_metric (trial, "R")), ==, "$0 / $2");
  fixture_assert_notice (trial, NULL);
}

static void
test_order_names_the_formulas_own_side (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='0' o='5' n='A:Sum (I)' v='derived-incr' show='4'/><Metric i='1' o='-1' n='A:Sum (E)' v='derived-incr' show='4'/>" HPC_SUM (
          "B", 2, 3) VIEW (4, "R (I)", "inclusive", "#5") VIEW (5, "R (E)", "exclusive", "#5"),
      TWO_CALLS);

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 2);
  hpc_assert_view (trial, FLAT, "R", SUM, "f 16 16\nmain 20 4\n");
}

static void
test_dialect (void)
{
  static const struct
  {
    const char *formula;
    double value;
  } cases[] = {
    { "$0 == 20", 0 },
    { "$0 == 21", 1 },
    { "if($0 == 20, 5, 6)", 5 },
    { "if($0, 5, 6)", 6 },
    { "if($0 > 1, 5, 6)", 5 },
    { "fact(5) + combin(6, 2)", 135 },
    { "ln(e())", 1 },
    { "lg(8) + log(100) + log(81, 3)", 9 },
    { "-2 + mod(7, 4) ^ 2", 7 },
    { "avg(1, 2, 6) + sum(1, 1)", 5 },
    { "$$ + 1", 4 },
    { "1 / 0", NAN },
    { "fact(1000)", NAN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *tables = g_strdup_printf (TWO_SUMS VIEW (4, "R", "inclusive", "%s"), cases[i].formula);
      g_autoptr (BallastTrial) trial = hpc_open_experiment (tables, "<M n='4' v='3'/>" TWO_CALLS);
      double value = fixture_total (trial, hpc_find_metric (trial, "R"));

      fixture_assert_notice (trial, NULL);
      if (isnan (cases[i].value) ? !isnan (value) : !(fabs (value - cases[i].value) < 1e-12))
        g_error ("%s gives %g", cases[i].formula, value);
    }
}

static void
test_bad_formula_harms_no_other_metric (void)
{
  g_autoptr (BallastTrial) trial =
      hpc_open_experiment (TWO_SUMS VIEW (4, "Hen", "nil", "$5") VIEW (5, "Egg", "nil", "1 + $4")
                               VIEW (6, "Cut", "nil", "($0") VIEW (7, "Stray", "inclusive", "$0 + $99"),
                           TWO_CALLS);

  g_assert_true (hpc_has_notice (trial, "Hen cannot be computed. The formula depends on itself."));
  g_assert_true (hpc_has_notice (trial, "Egg cannot be computed. The formula depends on itself."));
  g_assert_true (hpc_has_notice (trial, "Cut cannot be computed"));
  g_assert_true (hpc_has_notice (trial, "Stray names a metric that the database lacks"));
  hpc_assert_view (trial, FLAT, "Hen", SUM, "main - -\nf - -\n");
  hpc_assert_view (trial, FLAT, "Stray", SUM, "main 20 -\nf 16 -\n");
  hpc_assert_view (trial, FLAT, "A", SUM, "f 16 16\nmain 20 4\n");
}

static void
test_formulas_that_double_are_refused (void)
{
  g_autoptr (GString) tables = g_string_new (TWO_SUMS);

  for (guint id = 1000; id > 3; id--)
    g_string_append_printf (tables,
                            "<Metric i='%u' n='M%u' v='derived'><MetricFormula t='finalize' frm='$%u + $%u'/></Metric>",
                            id, id, id - 1, id - 1);

  g_autoptr (BallastTrial) trial = hpc_open_experiment (tables->str, TWO_CALLS);

  g_assert_true (hpc_has_notice (trial, "M1000 cannot be computed. The formula is too large."));
  hpc_assert_view (trial, FLAT, "M6", SUM, "f - 40\nmain - 16\n");
}

static void
test_accumulators_are_combined_then_finalized (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='1' n='Peak (E)' v='derived-incr'><MetricFormula t='combine' frm='max($1, $1)'/>"
      "<MetricFormula t='finalize' frm='$1 * $1 + $3'/></Metric>"
      "<Metric i='3' n='Least (E)' v='derived-incr'><MetricFormula t='combine' frm='min( $3,$3 )'/>"
      "<MetricFormula t='finalize' frm='$3'/></Metric><Metric i='0' n='A (I)' v='final'/><Metric i='2' n='B (I)' v='final'/>",
      TWO_CALLS);

  hpc_assert_view (trial, FLAT, "Peak", SUM, "f - 101\nmain - 18\n");
  hpc_assert_view (trial, FLAT, "Least", SUM, "main - 2\nf - 1\n");
}

#define STATISTIC(id, suffix, finalize)                                                                                \
  "<Metric i='" #id "' n='T:" suffix " (I)' v='derived-incr'><MetricFormula t='finalize' frm='" finalize "'/></Metric>"
#define FIGURES(sum, squares, min, max)                                                                                \
  "<M n='0' v='" #sum "'/><M n='1' v='4'/><M n='2' v='" #sum "'/><M n='3' v='" #squares "'/><M n='4' v='" #min         \
  "'/><M n='5' v='" #max "'/>"

static void
test_stored_statistics (void)
{
  /* On four threads, main costs 10, 10, 14, 14; f 1, 1, 3, 3 and then 0, 0, 0, 4; g 0, 2, 6, 6. */
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      STATISTIC (0, "Mean", "$0 / $1") STATISTIC (1, "Mean:num-src", "$1")
          STATISTIC (2, "StdDev", "sqrt($3 / $1 - pow($2 / $1, 2))") STATISTIC (3, "StdDev:accum2", "")
              STATISTIC (4, "Min", "$4") STATISTIC (5, "Max", "$5") VIEW (6, "Worst", "inclusive", "$5 / $0"),
      "<PF n='main'>" FIGURES (48, 592, 10, 14) "<C><PF n='g'>" FIGURES (14, 76, 2, 6) "</PF><PF n='f'>" FIGURES (
          8, 20, 1, 3) "</PF></C><C><PF n='f'>" FIGURES (4, 16, 4,
                                                         4) "</PF><PF n='idle'>" FIGURES (0, 0, 2.22507e-308,
                                                                                          0) "</PF></C></PF>");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 2);
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 4);
  g_assert_false (ballast_trial_has_thread_values (trial, 0));
  hpc_assert_view (trial, TOP_DOWN, "T", BALLAST_STATISTIC_MEAN,
                   "main 12 -\n  g 3.5 -\n  f 2 -\n  f 1 -\n  idle 0 -\n");
  hpc_assert_view (trial, TOP_DOWN, "T", BALLAST_STATISTIC_MIN, "main 10 -\n  f 1 -\n  f 0 -\n  g 0 -\n  idle 0 -\n");
  hpc_assert_view (trial, TOP_DOWN, "T", BALLAST_STATISTIC_STDDEV,
                   "main 2 -\n  g 2.598076211 -\n  f 1.732050808 -\n  f 1 -\n  idle 0 -\n");
  hpc_assert_view (trial, TOP_DOWN, "Worst", SUM,
                   "main 1.166666667 -\n  f 4 -\n  g 1.714285714 -\n  f 1.5 -\n  idle - -\n");

  /* The maximum of two frames together is neither's, nor their sum. */
  hpc_assert_view (trial, FLAT, "T", BALLAST_STATISTIC_MAX, "main 14 -\ng 6 -\nidle 0 -\nf - -\n");
  g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_MEAN), ==, 3);
}

static void
test_finished_statistics (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment (
      "<Metric i='0' n='T:Sum (I)' v='final'/><Metric i='1' n='T:Mean (I)' v='final'/><Metric i='2' n='T:StdDev (I)' v='final'/>",
      "<PF n='main'><M n='0' v='12'/><M n='1' v='4'/><M n='2' v='0.5'/></PF>");

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 1);
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 3);
  hpc_assert_view (trial, TOP_DOWN, "T", BALLAST_STATISTIC_STDDEV, "main 0.5 -\n");
}

static void
test_no_metrics (void)
{
  g_autoptr (BallastTrial) trial = hpc_open_experiment ("", "<PF n='main'/>");

  fixture_assert_notice (trial, "no metrics");
  testing_assert_view (trial, TOP_DOWN, "main - -\n");

  hpc_write_experiment ("<Metric i='1' n='A'/><Metric i='*' n='B'/>", "");
  fixture_assert_refused ("db", "experiment.xml: Two metrics have the id 1.");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/hpc-metrics/raw-values-are-propagated", test_raw_values_are_propagated);
  g_test_add_func ("/hpc-metrics/partners-need-not-be-neighbours", test_partners_need_not_be_neighbours);
  g_test_add_func ("/hpc-metrics/presentation", test_presentation);
  g_test_add_func ("/hpc-metrics/unknown-value-spoils-only-what-depends-on-it",
                   test_unknown_value_spoils_only_what_depends_on_it);
  g_test_add_func ("/hpc-metrics/formula-is-a-ratio-of-sums", test_formula_is_a_ratio_of_sums);
  g_test_add_func ("/hpc-metrics/order-names-the-formulas-own-side", test_order_names_the_formulas_own_side);
  g_test_add_func ("/hpc-metrics/dialect", test_dialect);
  g_test_add_func ("/hpc-metrics/bad-formula-harms-no-other-metric", test_bad_formula_harms_no_other_metric);
  g_test_add_func ("/hpc-metrics/formulas-that-double-are-refused", test_formulas_that_double_are_refused);
  g_test_add_func ("/hpc-metrics/accumulators-are-combined-then-finalized",
                   test_accumulators_are_combined_then_finalized);
  g_test_add_func ("/hpc-metrics/stored-statistics", test_stored_statistics);
  g_test_add_func ("/hpc-metrics/finished-statistics", test_finished_statistics);
  g_test_add_func ("/hpc-metrics/no-metrics", test_no_metrics);

  return g_test_run ();
}
