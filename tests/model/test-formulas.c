#include "support/testing.h"

#include "model/ballast-trial-builder-private.h"

#include <math.h>

/* One procedure, f, on three threads; the last one never ran it. Its inclusive values are twice the exclusive ones. */
static BallastTrial *
make_trial (gboolean has_hpcviewer_ids)
{
  static const double records[][8] = { { 2, 0, 10, 20, 30, 60, 1, 2 }, { 6, 0, 40, 80, 20, 40, 3, 6 } };
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();

  ballast_trial_builder_add_metric (builder, "PAPI_TOT_CYC", "count", BALLAST_COMBINE_SUM);
  ballast_trial_builder_add_metric (builder, "PAPI_TOT_INS", "count", BALLAST_COMBINE_SUM);
  ballast_trial_builder_add_metric (builder, "CPU (us)", "us", BALLAST_COMBINE_SUM);
  for (guint i = 0; i < 6 && has_hpcviewer_ids; i++)
    ballast_trial_builder_get_metric (builder, i / 2)->ids[i % 2] = 10 + i;

  guint slot = ballast_trial_builder_add_slot (builder);
  guint total = ballast_trial_builder_add_slot (builder);

  for (guint thread = 0; thread < 3; thread++)
    {
      ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, thread, 0, 0));
      if (thread < G_N_ELEMENTS (records))
        ballast_trial_builder_add_values (builder, slot, records[thread]);
      ballast_trial_builder_add_values (builder, total, (double[]){ 0, 0, 0, 100, 0, 200, 0, 10 });
      ballast_trial_builder_end_thread (builder);
    }
  ballast_trial_builder_set_total (builder, total);
  ballast_trial_builder_add_scope (builder, BALLAST_ACCOUNT_TREE,
                                   ballast_trial_builder_add_symbol (builder, &(BallastSymbol){ "f", "f" }), slot,
                                   BALLAST_KIND_PROCEDURE);
  return ballast_trial_builder_finish (builder);
}

static BallastTrial *
derive (BallastTrial *trial, const char *name, const char *formula)
{
  g_autoptr (GError) error = NULL;
  BallastTrial *derived = ballast_trial_derive (trial, name, formula, NULL, &error);

  g_assert_no_error (error);
  return derived;
}

static double
compute (BallastTrial *trial, const char *formula, BallastQuantity side, BallastStatistic statistic)
{
  g_autoptr (BallastTrial) derived = derive (trial, "X", formula);

  return testing_flat_value (derived, "f", side,
                             &(BallastMeasure){ ballast_trial_get_n_metrics (trial), statistic, 1 });
}

static void
test_grammar (void)
{
  static const struct
  {
    const char *formula;
    double value;
  } cases[] = {
    { "1 + 2 * 3", 7 },
    { "(1 + 2) * 3", 9 },
    { "8 - 2 - 1", 5 },
    { "8 / 2 / 2", 2 },
    { "2 ^ 3 ^ 2", 512 },
    { "-2 ^ 2", -4 },
    { "2 ** -1", 0.5 },
    { "- - 3", 3 },
    { "2 * -3 + 1", -5 },
    { "1.5e3 + .5", 1500.5 },
    { "6 × 2 − 1", 11 },
    { "\t1\n+\xc2\xa0 1 ", 2 },
    { "1 < 2", 1 },
    { "2 <= 1", 0 },
    { "1 + 1 == 2", 1 },
    { "1 != 1", 0 },
    { "3 >= 3", 1 },
    { "1 > 2 or 2 > 1 and not 0", 1 },
    { "!1 || 0 && 1", 0 },
    { "not 1 > 2", 1 },
    { "if(1 < 2, 10, 20)", 10 },
    { "IF(0, 10, 20)", 20 },
    { "min(3, 1, 2)", 1 },
    { "max(3, min(9, 4))", 4 },
    { "sqrt(16)", 4 },
    { "abs(-2)", 2 },
    { "pow(2, 10)", 1024 },
    { "log(1000)", 3 },
    { "log(8, 2)", 3 },
    { "ln(exp(2))", 2 },
    { "lg(8)", 3 },
    { "avg(1, 2, 6) + sum(1, 1)", 5 },
    { "mod(7, 4) + floor(1.9) + ceil(0.1) + round(2.5) + sign(-4)", 7 },
    { "stdev(1, 3)", 1 },
  };
  g_autoptr (BallastTrial) trial = make_trial (FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpfloat_with_epsilon (
        compute (trial, cases[i].formula, BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), cases[i].value, 1e-12);
}

static void
test_no_result_is_unknown (void)
{
  static const char *const formulas[] = { "1 / 0",  "0 / 0",    "1 / (1 / 0)", "min(1 / 0, 3)",   "sqrt(-1)",
                                          "log(0)", "10 ^ 400", "1 / 0 > 2",   "if(1 / 0, 1, 2)", "pow(1 / 0, 0)" };
  g_autoptr (BallastTrial) trial = make_trial (FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    g_assert_true (isnan (compute (trial, formulas[i], BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM)));
  g_assert_cmpfloat (compute (trial, "if(0 > 0, 1 / 0, 5)", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 5);
}

static void
test_errors_have_a_position (void)
{
  static const struct
  {
    const char *formula;
    guint position;
    const char *words;
  } cases[] = {
    { "  ", 0, "empty" },
    { "1 +", 3, "ends where" },
    { "1 + * 2", 4, "not “*”" },
    { "1 2", 2, "operator should" },
    { "2 * (1 + 3", 4, "never closed" },
    { "1)", 1, "closes nothing" },
    { "1,5", 1, "Decimals take a point" },
    { "1 + sqrt(1, 2)", 4, "takes 1 argument" },
    { "min()", 0, "at least 1" },
    { "cube(2)", 0, "no function “cube”" },
    { "1 + {PAPI_TOT_CY}", 4, "PAPI_TOT_CYC" },
    { "{CPU (us)", 0, "never closed" },
    { "1 = 1", 2, "==" },
    { "1 < 2 < 3", 6, "chained" },
    { "2 − $9", 4, "number 9" },
    { "total(1 + 2)", 6, "no metric" },
    { "total(calls)", 6, "no total" },
    { "$$", 0, "{NAME}" },
    { "1e999", 0, "too large" },
    { "max(1,)", 6, "not “)”" },
    { "{X}", 0, "no metric “X”" },
  };
  g_autoptr (BallastTrial) trial = make_trial (FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      guint position = 0;

      g_assert_null (ballast_trial_derive (trial, "X", cases[i].formula, &position, &error));
      if (strstr (error->message, cases[i].words) == NULL || position != cases[i].position)
        g_error ("%s: at %u: %s", cases[i].formula, position, error->message);
    }
}

static void
test_name_must_be_new (void)
{
  g_autoptr (BallastTrial) trial = make_trial (FALSE);
  guint position = 0;

  g_assert_null (ballast_trial_derive (trial, " ", "1", &position, NULL));
  g_assert_null (ballast_trial_derive (trial, "PAPI_TOT_CYC", "1", &position, NULL));
  g_assert_cmpuint (position, ==, BALLAST_NONE);
}

static void
test_ratio_is_of_sums (void)
{
  const char *ratio = "{PAPI_TOT_INS} / PAPI_TOT_CYC";
  g_autoptr (BallastTrial) trial = make_trial (FALSE);

  g_assert_cmpfloat (compute (trial, ratio, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 1);
  g_assert_cmpfloat (compute (trial, ratio, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MEAN), ==, 1);
  g_assert_cmpfloat (compute (trial, ratio, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_THREAD), ==, 0.5);

  /* The thread that never ran it has no ratio; but twice nothing is nothing. */
  g_assert_cmpfloat (compute (trial, ratio, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MIN), ==, 0.5);
  g_assert_cmpfloat (compute (trial, ratio, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MAX), ==, 3);
  g_assert_cmpfloat (compute (trial, ratio, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_STDDEV), ==, 1.25);
  g_assert_cmpfloat (compute (trial, "2 * {PAPI_TOT_INS}", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_MIN), ==, 0);
}

static void
test_operands (void)
{
  g_autoptr (BallastTrial) trial = make_trial (FALSE);
  g_autoptr (BallastTrial) derived = derive (trial, "Both", "$0 + $1");

  g_assert_cmpfloat (compute (trial, "{ CPU (us) } / calls", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 1);
  g_assert_cmpfloat (
      compute (trial, "total({PAPI_TOT_CYC}) + @1 + @{CPU (us)}", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM),
      ==, 930);
  g_assert_cmpfloat (compute (trial, "$0 / @0", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_MAX), ==, 0.8);
  g_assert_cmpfloat (
      compute (trial, "exclusive($0) / inclusive($0)", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 0.5);
  g_assert_cmpfloat (compute (derived, "{Both} / total($3)", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==,
                     100 / 900.0);
}

static void
test_hpcviewer_ids_name_a_side (void)
{
  g_autoptr (BallastTrial) trial = make_trial (TRUE);

  g_assert_cmpfloat (compute (trial, "$10 + $14", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 108);
  g_assert_cmpfloat (compute (trial, "$11 + $15", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 54);
  g_assert_cmpfloat (compute (trial, "$10 + $14", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 54);
  g_assert_cmpfloat (compute (trial, "$11 / $10", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 0.5);
  g_assert_cmpfloat (compute (trial, "300 * $11 / @10", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 50);
}

static void
test_only_sums_keep_unit_and_share (void)
{
  static const struct
  {
    const char *formula;
    const char *unit;
    gboolean adds_up;
  } cases[] = {
    { "$2 + $2", "us", TRUE }, { "$2 / 1000", "", TRUE },    { "$0 - 4 * $1", "", TRUE },   { "$2 + 1", "", FALSE },
    { "$0 / $1", "", FALSE },  { "max($0, $1)", "", FALSE }, { "$0 + @0", "count", FALSE },
  };
  g_autoptr (BallastTrial) trial = make_trial (FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastTrial) derived = derive (trial, "X", cases[i].formula);

      g_assert_cmpstr (ballast_metric_get_unit (ballast_trial_get_metric (derived, 3)), ==, cases[i].unit);
      g_assert_cmpint (ballast_metric_adds_up (ballast_trial_get_metric (derived, 3)), ==, cases[i].adds_up);
    }
}

static void
test_usual_metrics_are_offered (void)
{
  g_autoptr (BallastTrial) trial = make_trial (FALSE);
  g_auto (GStrv) offered = ballast_trial_suggest_metrics (trial);
  g_autoptr (BallastTrial) derived = derive (trial, "Instructions per cycle", "1");
  g_auto (GStrv) left = ballast_trial_suggest_metrics (derived);

  g_assert_cmpstrv (offered, ((const char *[]){ "Instructions per cycle={PAPI_TOT_INS} / {PAPI_TOT_CYC}", NULL }));
  g_assert_null (left[0]);
}

static void
test_large_formulas_are_refused (void)
{
  g_autoptr (BallastTrial) trial = make_trial (FALSE);
  g_autofree char *open = g_strnfill (20000, '(');
  g_autofree char *close = g_strnfill (20000, ')');
  g_autofree char *deep = g_strconcat (open, "7", close, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (compute (trial, deep, BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 7);

  /* Each metric doubles the last. */
  for (guint i = 2; error == NULL; i++)
    {
      g_autofree char *formula = g_strdup_printf ("$%u * $%u", i, i);
      g_autoptr (BallastTrial) derived = ballast_trial_derive (trial, formula, formula, NULL, &error);

      g_assert_cmpuint (i, <, 30);
      g_set_object (&trial, derived);
    }
  g_assert_nonnull (strstr (error->message, "too large"));
}

static void
test_any_text_is_read_or_refused (void)
{
  static const char *const pieces[] = { "(", ")", ",",   "+",    "-",      "^", "<", "!",    "1",   "$0", "@",
                                        "{", "}", "if(", "max(", "total(", " ", "é", "\xff", "and", "." };
  g_autoptr (BallastTrial) trial = make_trial (FALSE);
  g_autoptr (GRand) rand = g_rand_new_with_seed (9);
  guint n_read = 0;

  for (guint i = 0; i < 20000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      guint position = 0;

      for (int n = g_rand_int_range (rand, 1, 7); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);

      g_autoptr (BallastTrial) derived = ballast_trial_derive (trial, "X", text->str, &position, NULL);

      if (derived == NULL)
        g_assert_cmpuint (position, <=, text->len);
      else
        n_read += !isnan (ballast_trial_get_total (derived, &(BallastMeasure){ 3 }));
    }
  g_assert_cmpuint (n_read, >, 100);
}

static void
test_renaming_changes_only_that_metric (void)
{
  g_autoptr (BallastTrial) trial = make_trial (FALSE);
  g_autofree char *renamed =
      ballast_trial_rename_in_formula (trial, "papi_tot_ins+ $1 / @1 - total( {PAPI_TOT_INS} ) * $0 - calls", 1, "I");

  g_assert_cmpstr (renamed, ==, "{I}+ {I} / @{I} - total( {I} ) * $0 - calls");
  g_assert_null (ballast_trial_rename_in_formula (trial, "$0 + {CPU (us)} + 1", 1, "I"));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/formulas/grammar", test_grammar);
  g_test_add_func ("/formulas/no-result-is-unknown", test_no_result_is_unknown);
  g_test_add_func ("/formulas/errors-have-a-position", test_errors_have_a_position);
  g_test_add_func ("/formulas/name-must-be-new", test_name_must_be_new);
  g_test_add_func ("/formulas/ratio-is-of-sums", test_ratio_is_of_sums);
  g_test_add_func ("/formulas/operands", test_operands);
  g_test_add_func ("/formulas/hpcviewer-ids-name-a-side", test_hpcviewer_ids_name_a_side);
  g_test_add_func ("/formulas/only-sums-keep-unit-and-share", test_only_sums_keep_unit_and_share);
  g_test_add_func ("/formulas/usual-metrics-are-offered", test_usual_metrics_are_offered);
  g_test_add_func ("/formulas/renaming-changes-only-that-metric", test_renaming_changes_only_that_metric);
  g_test_add_func ("/formulas/large-formulas-are-refused", test_large_formulas_are_refused);
  g_test_add_func ("/formulas/any-text-is-read-or-refused", test_any_text_is_read_or_refused);
  return g_test_run ();
}
