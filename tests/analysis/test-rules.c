/* Users' own rules and patterns. */

#include "support/testing.h"

#define RUN "m;work 10000\nm;my_spin 30000\n--\nm;work 30000\nm;my_spin 10000\n"

/* The findings of the default rules with @text added, as lines of `RULE: MESSAGE` for own rules and `RULE` for others.
 */
static void
assert_outcome (const char *text, const char *expected)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (RUN, 0);
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_autoptr (GString) found = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  ballast_rules_add_text (rules, text, "own.rules", &error);
  g_assert_no_error (error);

  g_autoptr (BallastAnalysis) analysis = ballast_analysis_new (trial, 0, rules, NULL, NULL);

  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (analysis, i);

      g_string_append_printf (found, "%s %s", ballast_finding_get_rule (finding),
                              ballast_trial_get_symbol_name (trial, ballast_finding_get_symbol (finding)));
      if (g_str_equal (ballast_finding_get_rule (finding), "own"))
        g_string_append_printf (found, ": %s", ballast_finding_get_message (finding));
      g_string_append_c (found, '\n');
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
assert_mistake (const char *text, const char *start)
{
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  guint n_rules = ballast_rules_get_n_rules (rules);
  g_autoptr (GError) error = NULL;

  g_assert_false (ballast_rules_add_text (rules, text, "own.rules", &error));
  if (!g_str_has_prefix (error->message, start))
    g_assert_cmpstr (error->message, ==, start);
  g_assert_cmpuint (ballast_rules_get_n_rules (rules), ==, n_rules);
}

static void
test_a_pattern_makes_a_wait (void)
{
  assert_outcome ("[patterns]\nwait = my_*\n", "load-imbalance work\n");
  assert_outcome ("[patterns]\nwait = work\n", "load-imbalance my_spin\n");
}

static void
test_a_rule_can_be_switched_off (void)
{
  assert_outcome ("[load-imbalance]\nwhen = 0\n", "");
}

static void
test_own_rule (void)
{
  assert_outcome ("[load-imbalance]\nwhen = 0\n"
                  "[own]\nscope = wo*\nwhen = share >= 0.5\n  and max > 0.02 * second\n"
                  "say = {scope} has {share} on {who}; worst is {worst}.\nsay = It ran on {host}.\n",
                  "own work: work has 50.0% on both ranks; worst is rank 1.\n");
}

static void
test_as_users_type_it (void)
{
  assert_outcome (
      "\xef\xbb\xbf# mine\r\n\r\n[Load-Imbalance]\r\n  WHEN=0\r\n\r\n[own]\r\nScope = work\r\nWhen = CV > 0.1\r\nSay = {Scope}",
      "own work: work\n");
}

static void
test_mistakes_have_their_line (void)
{
  assert_mistake ("when = 1\n", "own.rules:1: A rule starts");
  assert_mistake ("[a]\nwhen = 1\n\n[b]\nsay = x\nwhen = cv > 1\n  and shore > 2\n",
                  "own.rules:7: A rule for “procedure” knows no “shore”");
  assert_mistake ("[a]\nwhen = cv >\nsay = x\n", "own.rules:2: ");
  assert_mistake ("[a]\nwhen = cv > 1\nsay = {mean\n", "own.rules:3: This “{”");
  assert_mistake ("[a]\nwhen = cv > 1\nsay = {parent}\n", "own.rules:3: A rule for");
  assert_mistake ("\n[a]\nsay = x\n", "own.rules:2: The rule “a” has no “when”");
  assert_mistake ("[a]\nfor = thread\nwhen = 1\n", "own.rules:2: “thread” is none of");
  assert_mistake ("[patterns]\nwaits = x\n", "own.rules:2: “waits” is none of");
  assert_mistake ("[a]\nwhen = 0\n[A]\nwhen = 0\n", "own.rules:3: The file already has");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/rules/a-pattern-makes-a-wait", test_a_pattern_makes_a_wait);
  g_test_add_func ("/rules/a-rule-can-be-switched-off", test_a_rule_can_be_switched_off);
  g_test_add_func ("/rules/own-rule", test_own_rule);
  g_test_add_func ("/rules/as-users-type-it", test_as_users_type_it);
  g_test_add_func ("/rules/mistakes-have-their-line", test_mistakes_have_their_line);
  return g_test_run ();
}
