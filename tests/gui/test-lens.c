#include "support/testing.h"

#include "app/ballast-derived-metrics.h"
#include "app/ballast-filter-rules.h"

/* As a tab would open them. The trial's one metric, TIME, has the total 10. */
static BallastDerivedMetrics *
open_metrics (BallastTrial **trial)
{
  g_autofree char *path = testing_scratch_path ("saved.ini");
  g_autoptr (BallastSaved) saved = ballast_saved_new (path);
  g_autofree char *profile = testing_write_file ("run/profile.0.0.0",
                                                 "1 templated_functions_MULTI_TIME\n"
                                                 "# Name Calls Subrs Excl Incl ProfileCalls #\n"
                                                 "\"main\" 1 0 10 10 0 GROUP=\"TAU_USER\"\n0 aggregates\n",
                                                 -1);

  g_clear_object (trial);
  *trial = testing_open (profile);
  return ballast_derived_metrics_new (*trial, saved);
}

static void
assert_totals (const char *expected)
{
  g_autoptr (BallastTrial) base = NULL;
  g_autoptr (BallastDerivedMetrics) metrics = open_metrics (&base);
  g_autoptr (BallastTrial) trial = ballast_derived_metrics_apply (metrics, base, BALLAST_NONE);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 1; i < ballast_trial_get_n_metrics (trial); i++)
    g_string_append_printf (text, "%s=%g ", ballast_metric_get_name (ballast_trial_get_metric (trial, i)),
                            ballast_trial_get_total (trial, &(BallastMeasure){ i }));
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_numbers_keep_their_meaning (void)
{
  g_autoptr (BallastTrial) base = NULL;
  g_autoptr (BallastDerivedMetrics) metrics = open_metrics (&base);

  ballast_derived_metrics_set (metrics, BALLAST_NONE, "A", "2 * $0");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "B", "3 * $0");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "C", "5 * $0");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "D", "$2 + @2");
  ballast_derived_metrics_remove (metrics, 0);
  assert_totals ("B=30 C=50 D=60");
}

static void
test_formulas_follow_a_new_name (void)
{
  g_autoptr (BallastTrial) base = NULL;
  g_autoptr (BallastDerivedMetrics) metrics = open_metrics (&base);

  ballast_derived_metrics_set (metrics, BALLAST_NONE, "A", "2 * TIME");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "B", "a + 1");
  ballast_derived_metrics_set (metrics, 0, "Three times", "3 * TIME");
  g_assert_cmpstr (ballast_derived_metrics_get (metrics, 1)->formula, ==, "{Three times} + 1");
  assert_totals ("Three times=30 B=31");
}

static void
test_dependents_go_too (void)
{
  g_autoptr (BallastTrial) base = NULL;
  g_autoptr (BallastDerivedMetrics) metrics = open_metrics (&base);

  ballast_derived_metrics_set (metrics, BALLAST_NONE, "A", "1");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "B", "2");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "C", "B + 1");
  ballast_derived_metrics_set (metrics, BALLAST_NONE, "D", "4");
  ballast_derived_metrics_set (metrics, 0, "A", "C * 2");
  assert_totals ("B=2 C=3 D=4 A=6");

  g_auto (GStrv) dependents = ballast_derived_metrics_list_dependents (metrics, 1);

  g_assert_cmpstrv (dependents, ((const char *[]){ "A", "C", NULL }));
  ballast_derived_metrics_remove (metrics, 1);
  assert_totals ("D=4");
}

static void
test_names_must_differ (void)
{
  g_autoptr (BallastTrial) base = NULL;
  g_autoptr (BallastDerivedMetrics) metrics = open_metrics (&base);

  ballast_derived_metrics_set (metrics, BALLAST_NONE, "A", "1");
  g_assert_true (ballast_derived_metrics_check_name (metrics, 0, "a", NULL));
  g_assert_false (ballast_derived_metrics_check_name (metrics, BALLAST_NONE, "a", NULL));
  g_assert_false (ballast_derived_metrics_check_name (metrics, 0, "time", NULL));
  g_assert_false (ballast_derived_metrics_check_name (metrics, 0, "a}", NULL));
}

static void
test_damaged_file_is_left_alone (void)
{
  g_autofree char *path = testing_write_file ("saved.ini", "nonsense", -1);
  g_autoptr (BallastTrial) base = NULL;
  g_autoptr (BallastDerivedMetrics) metrics = open_metrics (&base);
  g_autofree char *text = NULL;

  ballast_derived_metrics_set (metrics, BALLAST_NONE, "A", "1");

  g_autoptr (BallastTrial) trial = ballast_derived_metrics_apply (metrics, base, BALLAST_NONE);
  g_auto (GStrv) notices = ballast_derived_metrics_dup_notices (metrics);

  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), ==, 2);
  g_assert_nonnull (strstr (notices[0], "only until this tab is closed"));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "nonsense");
}

static void
test_runtimes_are_one_switch_when_loaded (void)
{
  g_autoptr (BallastFilter) filter = ballast_filter_new_for_runtimes ();

  ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE_SUBTREE, BALLAST_FILTER_FILE, "100%s.c");

  g_autoptr (BallastFilterRules) whole = ballast_filter_rules_new_from_filter (filter);
  g_autofree char *text = ballast_filter_rules_describe (whole);

  g_assert_cmpstr (text, ==, "MPI and runtime internals; file “100%s.c” and all below");
  ballast_filter_remove_rule (filter, 0);

  g_autoptr (BallastFilterRules) part = ballast_filter_rules_new_from_filter (filter);

  g_assert_false (part->hides_runtimes);
  g_assert_cmpuint (part->list->len, ==, ballast_filter_get_n_rules (filter));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/derived-metrics/numbers-keep-their-meaning", test_numbers_keep_their_meaning);
  g_test_add_func ("/derived-metrics/formulas-follow-a-new-name", test_formulas_follow_a_new_name);
  g_test_add_func ("/derived-metrics/dependents-go-too", test_dependents_go_too);
  g_test_add_func ("/derived-metrics/names-must-differ", test_names_must_differ);
  g_test_add_func ("/derived-metrics/damaged-file-is-left-alone", test_damaged_file_is_left_alone);
  g_test_add_func ("/rules/runtimes-are-one-switch-when-loaded", test_runtimes_are_one_switch_when_loaded);
  return g_test_run ();
}
