#include "formats/fixtures.h"

#include <locale.h>
#include <math.h>
#include <unistd.h>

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

static double
inclusive (BallastTrial *trial, const char *name)
{
  return fixture_value (trial, name, BALLAST_QUANTITY_INCLUSIVE, BALLAST_STATISTIC_SUM);
}

static BallastTrial *
pack_and_open (BallastTrial *trial)
{
  g_autoptr (BallastPack) pack = ballast_pack_new (trial, NULL, 0, BALLAST_PACK_DEFAULT, NULL, NULL);
  g_autofree char *path = testing_scratch_path ("run.ppk");

  g_assert_true (ballast_pack_write (pack, path, NULL, NULL, NULL));
  return testing_open (path);
}

#define TWO_NAMED_F "\"f\" 1 1 20 80 0\n\"f\" 1 0 60 60 0\n"

static void
test_nested_namesakes_count_once (void)
{
  const char *texts[] = {
    HEADER (5) "\n\"main\" 1 1 120 200 0\n" TWO_NAMED_F "\"main => f\" 1 1 20 80 0\n\"main => f => f\" 1 0 60 60 0\n"
               "0 aggregates\n",
    HEADER (3) "\n" TWO_NAMED_F "\"f => f\" 1 0 60 60 0\n0 aggregates\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (BallastTrial) trial = open_text (texts[i]);
      g_autoptr (BallastTrial) packed = pack_and_open (trial);

      g_assert_cmpfloat (inclusive (trial, "f"), ==, 80);
      g_assert_cmpfloat (inclusive (packed, "f"), ==, 80);
      g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_EXCLUSIVE, BALLAST_STATISTIC_SUM), ==, 80);
      g_assert_cmpfloat (fixture_value (trial, "f", BALLAST_QUANTITY_CALLS, BALLAST_STATISTIC_SUM), ==, 2);
      if (i == 0)
        fixture_assert_notice (trial, NULL);
      else
        testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "f 80 20\n  f 60 60\n");
    }
}

static void
test_namesakes_without_paths_never_pass_the_total (void)
{
  g_autoptr (BallastTrial) nested = open_text (HEADER (3) "\n\"main\" 1 1 20 100 0\n" TWO_NAMED_F "0 aggregates\n");
  g_autoptr (BallastTrial) unsure = open_text (HEADER (3) "\n\"main\" 1 1 120 200 0\n" TWO_NAMED_F "0 aggregates\n");

  g_assert_true (isnan (inclusive (nested, "f")));
  g_assert_cmpfloat (fixture_total (nested, 0), ==, 100);
  fixture_assert_notice (nested, "share a name, such as “f”");
  g_assert_cmpfloat (inclusive (unsure, "f"), ==, 140);
  fixture_assert_notice (unsure, "share a name, such as “f”");
}

static void
test_addresses_are_no_part_of_a_name (void)
{
  fixture_write ("run/profile.1.0.0", HEADER (1) "\n\"main  [{0x5501}-{0}]\" 1 0 1 1 0\n0 aggregates\n");

  g_autoptr (BallastTrial) trial =
      open_text (HEADER (3) "\n\"main  [{0x4011d6}-{0x401200}]\" 1 1 3 10 0\n\"f[{0}-{0x4012ab}]\" 1 0 7 7 0\n"
                            "\"main   => f\" 1 0 7 7 0\n0 aggregates\n");

  testing_assert_view (trial, BALLAST_VIEW_TOP_DOWN, "main 11 4\n  f 7 7\n");
  g_assert_cmpfloat (fixture_total (trial, 0), ==, 11);
}

static void
test_user_events_alone (void)
{
  g_autoptr (BallastTrial) trial =
      open_text (HEADER (0) "\n0 aggregates\n1 userevents\n# eventname\n\"Bytes\" 2 30 10 20 1000\n");
  g_autoptr (BallastTrial) packed = pack_and_open (trial);

  fixture_assert_notice (trial, "user events, but no timer");
  g_assert_cmpfloat (fixture_event (trial, "Bytes").mean, ==, 20);
  g_assert_cmpfloat (fixture_event (packed, "Bytes").mean, ==, 20);
  testing_assert_view (trial, BALLAST_VIEW_FLAT, "");

  fixture_write ("run/profile.0.0.0", HEADER (0) "\n0 aggregates\n");
  fixture_assert_refused ("run", "no timer with values");
}

/* The second timer's name or groups hold @piece so many times. */
static void
write_repeated (const char *before, const char *piece, guint count, const char *after)
{
  g_autoptr (GString) text = g_string_new (HEADER (2) "\n\"g [THROTTLED]\" 1 0 1 1 0\n\"f");

  g_string_append (text, before);
  for (guint i = 0; i < count; i++)
    g_string_append (text, piece);
  g_string_append (text, after);
  fixture_write ("run/profile.0.0.0", g_string_append (text, "\n0 aggregates\n")->str);
}

static void
test_limits (void)
{
  g_autofree char *kilobyte = g_strnfill (1024, 'x');

  if (!testing_under_memory_cap (128))
    return;

  write_repeated ("", " => f", 100000 - 1, "\" 1 0 5 5 0");
  g_autoptr (BallastTrial) deep = fixture_open ("run");
  g_assert_cmpfloat (fixture_total (deep, 0), ==, 6);

  write_repeated ("", " x", 100000, "\" 1 0 5 5 0");
  fixture_assert_opens ("run", 1, 6, NULL);

  write_repeated ("", " => f", 200000, "\" 1 0 5 5 0");
  fixture_assert_refused ("run", "nested past the limit of 200000 levels");
  write_repeated ("", kilobyte, 16 << 10, "\" 1 0 5 5 0");
  fixture_assert_refused ("run", "name is past the limit of 16 MiB");
  write_repeated ("\" 1 0 5 5 0 GROUP=\"", kilobyte, 100, "\"");
  fixture_assert_refused ("run", "groups are past the limit");

  g_autofree char *zeros = testing_write_file ("run/profile.1.0.0", "", 0);
  g_assert_cmpint (truncate (zeros, 900 << 20), ==, 0);
  fixture_write ("run/profile.0.0.0", clean);
  fixture_assert_opens ("run", 1, 11.5, "left out. profile.1.0.0");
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
  g_test_add_func ("/tau-text/nested-namesakes-count-once", test_nested_namesakes_count_once);
  g_test_add_func ("/tau-text/namesakes-without-paths-never-pass-the-total",
                   test_namesakes_without_paths_never_pass_the_total);
  g_test_add_func ("/tau-text/addresses-are-no-part-of-a-name", test_addresses_are_no_part_of_a_name);
  g_test_add_func ("/tau-text/user-events-alone", test_user_events_alone);
  g_test_add_func ("/tau-text/limits", test_limits);

  return g_test_run ();
}
