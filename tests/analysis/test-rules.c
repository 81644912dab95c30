/* Users' own rules and patterns. */

#include "support/testing.h"

#include <unistd.h>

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

static void
assert_repeated_mistake (const char *start, const char *piece, guint n_pieces, const char *expected)
{
  g_autoptr (GString) text = g_string_new (start);

  for (guint i = 0; i < n_pieces; i++)
    g_string_append_printf (text, piece, i);
  assert_mistake (text->str, expected);
}

static void
test_limits (void)
{
  if (!testing_under_memory_cap (32))
    return;

  g_autofree char *path = testing_write_file ("vast.rules", "", -1);
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (truncate (path, 1 << 30));
  g_assert_false (ballast_rules_add_file (rules, path, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);

  assert_repeated_mistake ("", "[r%u]\nwhen=0\n", 1001, "own.rules:2001: A file may have at most 1000 rules");
  assert_repeated_mistake ("[patterns]\nwait=", "p%u,", 10001, "own.rules:2: A file may have at most 10000 patterns");
  assert_repeated_mistake ("[a]\r\nwhen=1\r\n", " +1\r\n", 30000,
                           "own.rules:2: The formula is too large. It may have 65536");
  assert_repeated_mistake ("[a]\nsay=x\n", " y\n", 250000, "own.rules:1: The rule “a” has no “when”");
  assert_repeated_mistake ("[a]\nwhen=", "(1+", 513, "own.rules:2: The formula is too large. It may have 10000");
}

static void
test_as_windows_saves_it (void)
{
  gsize length = 0;
  g_autofree char *text = g_convert ("[größe]\r\nwhen = 0\r\n", -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  g_autofree char *wide = testing_write_file ("wide.rules", text, (gssize) length);
  g_autofree char *latin = testing_write_file ("latin.rules",
                                               "; gr\xf6\xdf"
                                               "er\r\n[last]\r\nwhen = 0",
                                               -1);
  g_autoptr (BallastRules) rules = ballast_rules_load ((char *[]){ wide, latin, NULL }, NULL);

  g_assert_nonnull (rules);
  g_assert_cmpstr (ballast_rules_get_name (rules, ballast_rules_get_n_rules (rules) - 2), ==, "größe");
}

static void
test_pasted_signs (void)
{
  assert_outcome ("[load-imbalance]\nwhen = 0\n[own]\nscope = work\n"
                  "when = \xe2\x80\x8bshare ≥ 1 ÷ 2 and share ≤ 0.5 and max ≠ min\nsay = Yes.\n",
                  "own work: Yes.\n");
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
  g_test_add_func ("/rules/limits", test_limits);
  g_test_add_func ("/rules/as-windows-saves-it", test_as_windows_saves_it);
  g_test_add_func ("/rules/pasted-signs", test_pasted_signs);
  return g_test_run ();
}
