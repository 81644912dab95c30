#include "formats/fixtures.h"

#include <locale.h>

#define HEADER(count) #count " templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls"

static const char clean[] =
    HEADER (3) " # <metadata><attribute><name>Host</name><value>n1</value></attribute></metadata>\n"
               "\"main \" 1 2 1.5 1.15E+1 0 GROUP=\"TAU_DEFAULT\" \n"
               "\"solve\" 2 0 10 10 0 GROUP=\"TAU_USER | MPI\" \n"
               "\"main  => solve\" 2 0 10 10 0 GROUP=\"TAU_CALLPATH\" \n"
               "0 aggregates\n"
               "1 userevents\n"
               "# eventname numevents max min mean sumsqr\n"
               "\"Bytes\" 2 30 10 20 1000\n";

static BallastTrial *
open_text (const char *text)
{
  fixture_write ("run/profile.0.0.0", text);
  return fixture_open ("run");
}

static void
assert_is_clean (const char *text)
{
  g_autoptr (BallastTrial) trial = open_text (text);
  BallastEventValues bytes = fixture_event (trial, "Bytes");

  fixture_assert_notice (trial, NULL);
  g_assert_cmpstr (ballast_metric_get_name (ballast_trial_get_metric (trial, 0)), ==, "TIME");
  g_assert_cmpfloat (fixture_total (trial, 0), ==, 11.5);
  g_assert_cmpfloat (fixture_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 1.5);
  g_assert_cmpfloat (fixture_value (trial, "main", BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM), ==, 11.5);
  g_assert_cmpfloat (fixture_value (trial, "main", BALLAST_QUANTITY_CHILD_CALLS, BALLAST_STATISTIC_SUM), ==, 2);
  g_assert_cmpfloat (fixture_value (trial, "solve", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==, 2);
  g_assert_nonnull (
      strstr (ballast_trial_get_symbol_groups (trial, ballast_trial_find_procedure (trial, "solve", NULL)), "MPI"));
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Host", 0), ==, "n1");
  g_assert_true (bytes.count == 2 && bytes.min == 10 && bytes.max == 30 && bytes.mean == 20 && bytes.stddev == 10);
}

static char *
edit_clean (const char *old, const char *new)
{
  GString *text = g_string_new (clean);

  g_assert_cmpuint (g_string_replace (text, old, new, 0), >, 0);
  return g_string_free (text, FALSE);
}

static void
test_as_people_save_it (void)
{
  const char *edits[][2] = {
    { "\n", "\n" },
    { "\n", "\r\n" },
    { "\n", "\r" },
    { "\n", "\n\n \n" },
    { "\n", " \t\n  " },
    { " 0 ", "\t0\t" },
    { "1000\n", "1000" },
    { "3 templ", "\xef\xbb\xbf"
                 "3 templ" },
    { "3 templ", "\n\n3 templ" },
    { " 1.5 1.15", " 1,5 1,15" },
    { " # <metadata>", "<metadata>" },
    { "</attribute>", "</attribute>\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *text = edit_clean (edits[i][0], edits[i][1]);
      assert_is_clean (text);
    }
}

static void
test_locale_with_decimal_comma (void)
{
  if (setlocale (LC_NUMERIC, "de_DE.UTF-8") == NULL)
    {
      g_test_skip ("The German locale is not installed");
      return;
    }
  assert_is_clean (clean);
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
}

static void
test_older_headers (void)
{
  const char *cases[][2] = {
    { "1 templated_functions\n# Name Calls Subrs Excl Incl ProfileCalls\n\"f\" 1 0 5 5 0\n0 aggregates\n", "Time" },
    { "1 templated_functions_hw_counters\n# Name Calls Subrs Excl Incl SumExclSqr ProfileCalls\n"
      "\"f\" 1 0 5 5 25 0 GROUP=\"A\"\n1 aggregates\nskipped\n",
      "Hardware Counter" },
    { HEADER (1) "\n\"f\" 2 0 5 5 2 GROUP=\"A\"\n2 2\n3 3\n0 aggregates\n", "TIME" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastTrial) trial = open_text (cases[i][0]);
      g_assert_cmpstr (ballast_metric_get_name (ballast_trial_get_metric (trial, 0)), ==, cases[i][1]);
      g_assert_cmpfloat (fixture_total (trial, 0), ==, 5);
    }
}

static void
test_odd_names (void)
{
  g_autofree char *long_name = g_strnfill (300000, 'x');
  const char *names[][2] = {
    { "say \"hi\"", "say \"hi\"" },       { "two\nlines", "two\nlines" },   { "a\n\"b\" 1", "a\n\"b\" 1" },
    { "x GROUP=\"y\"", "x GROUP=\"y\"" }, { "caf\xe9", "caf\xef\xbf\xbd" }, { long_name, long_name },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *text =
          g_strdup_printf (HEADER (2) "\n\"%s\" 1 0 5 5 0 GROUP=\"A\" \n\"z\" 1 0 1 1 0 GROUP=\"A\" \n"
                                      "0 aggregates\n1 userevents\n# eventname\n\"%s\" 1 2 2 2 4\n",
                           names[i][0], names[i][0]);
      g_autoptr (BallastTrial) trial = open_text (text);

      g_assert_cmpuint (ballast_trial_find_procedure (trial, names[i][1], NULL), !=, BALLAST_NONE);
      g_assert_cmpfloat (fixture_total (trial, 0), ==, 6);
      g_assert_cmpfloat (fixture_event (trial, names[i][1]).mean, ==, 2);
    }
}

static void
test_repeated_and_negative_values_add_up (void)
{
  g_autoptr (BallastTrial) trial =
      open_text (HEADER (3) "\n\"f\" 1 0 5 5 0\n\"f \" 2 0 3 3 0\n\"g\" 1 0 -2 -2 0\n0 aggregates\n");

  g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==, 3);
  g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 8);
  g_assert_cmpfloat (fixture_value (trial, "g", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, -2);
}

static void
test_nested_metadata (void)
{
  fixture_write_rank (
      "run/profile.0.0.0", "TIME", 1,
      "<attribute><name>Grid</name><value><array_element>4</array_element><array_element>"
      "<attribute><name>y</name><value>8</value></attribute></array_element></value></attribute>"
      "<attribute><name>Step</name><timer_context>solve </timer_context><call_number>3</call_number>"
      "<timestamp>99</timestamp><value>0.5</value></attribute>"
      "<attribute><name>Line</name><value><![CDATA[a <b]]>&#xa;&amp; \033\xc3\xa9\xff</value></attribute>");
  g_autoptr (BallastTrial) trial = fixture_open ("run");

  fixture_assert_notice (trial, NULL);
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Grid[0]", 0), ==, "4");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Grid[1]/y", 0), ==, "8");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Step @ solve #3", 0), ==, "0.5");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Line", 0), ==, "a <b\n& \033\xc3\xa9\xef\xbf\xbd");
}

static void
test_metadata_that_tau_kept_on_rank_zero (void)
{
  fixture_write_rank ("run/profile.0.0.0", "TIME", 1,
                      "<attribute><name>TAU MetaData Merge Time</name><value>1</value></attribute>"
                      "<attribute><name>OS</name><value>Linux</value></attribute>"
                      "<attribute><name>pid</name><value>7</value></attribute>");
  fixture_write_rank ("run/profile.1.0.0", "TIME", 1, "<attribute><name>pid</name><value>8</value></attribute>");
  g_autoptr (BallastTrial) trial = fixture_open ("run");

  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "OS", 1), ==, "Linux");
  g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "pid", 1), ==, "8");
}

static void
test_damaged_metadata_keeps_the_numbers (void)
{
  const char *edits[][2] = { { "n1", "a & b" }, { "</metadata>", "" }, { "</value>", "</valu>" } };

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *text = edit_clean (edits[i][0], edits[i][1]);
      fixture_write ("run/profile.0.0.0", text);
      fixture_assert_opens ("run", 1, 11.5, "metadata is damaged");
    }
}

static void
test_damage_is_placed (void)
{
  const char *edits[][3] = {
    { "\"solve\" 2 0 10 10", "\"solve\" 2 0 1O 10", "profile.0.0.0: Line 4: The line is not a name" },
    { "\"solve\" 2 0 10 10", "\"solve\" 2 0 10", "Line 4: The line is not a name" },
    { "3 templ", "2000000000 templ", "Line 6: The list should have 2000000000 entries" },
    { "3 templ", "99999999999999999999 templ", "Line 1: The count of timers" },
    { "3 templ", "2 templ", "Line 6: The list should have 2 entries" },
    { "0 aggregates", "2000000000 aggregates", "cut off" },
    { "1 userevents", "2 userevents", "cut off" },
    { "1000\n", "10", "Line 9: The file is cut off" },
    { "1000\n", "1000\nmore\n", "Line 10: Nothing may follow" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autofree char *text = edit_clean (edits[i][0], edits[i][1]);
      fixture_write ("run/profile.0.0.0", text);
      fixture_assert_refused ("run", edits[i][2]);
    }
}

/* Only a cut between the timers and the user events leaves a file that TAU could have written. */
static void
test_sample_cut_anywhere (void)
{
  const char *sample = "stencil-2/profile.1.0.0";
  g_autoptr (GBytes) content = fixture_read_sample (sample);
  const char *text = g_bytes_get_data (content, NULL);
  gssize size = (gssize) g_bytes_get_size (content);
  gssize timers_end = strstr (text, "0 aggregates") + strlen ("0 aggregates") - text;
  g_autoptr (BallastTrial) whole = testing_open_sample ("stencil-2");

  fixture_copy_sample ("run/profile.0.0.0", "stencil-2/profile.0.0.0", -1);
  for (gssize length = 0; length < size; length += length < 64 || length > timers_end - 200 ? 1 : 23)
    {
      fixture_copy_sample ("run/profile.1.0.0", sample, length);
      g_autoptr (BallastTrial) trial = fixture_open ("run");

      if (length == timers_end || length == timers_end + 1 || length == size - 1)
        g_assert_cmpfloat (fixture_total (trial, 0), ==, fixture_total (whole, 0));
      else
        {
          fixture_assert_notice (trial, "left out. profile.1.0.0: ");
          g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, 1);
        }
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/tau-text/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/tau-text/locale-with-decimal-comma", test_locale_with_decimal_comma);
  g_test_add_func ("/tau-text/older-headers", test_older_headers);
  g_test_add_func ("/tau-text/odd-names", test_odd_names);
  g_test_add_func ("/tau-text/repeated-and-negative-values-add-up", test_repeated_and_negative_values_add_up);
  g_test_add_func ("/tau-text/nested-metadata", test_nested_metadata);
  g_test_add_func ("/tau-text/metadata-that-tau-kept-on-rank-zero", test_metadata_that_tau_kept_on_rank_zero);
  g_test_add_func ("/tau-text/damaged-metadata-keeps-the-numbers", test_damaged_metadata_keeps_the_numbers);
  g_test_add_func ("/tau-text/damage-is-placed", test_damage_is_placed);
  g_test_add_func ("/tau-text/sample-cut-anywhere", test_sample_cut_anywhere);

  return g_test_run ();
}
