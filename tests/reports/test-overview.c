#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <locale.h>

#include "support/testing.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* Rank 0 works for 8 of the 10 seconds, and rank 1 for 2. */
static const char uneven[] = "main;MPI_Init() 2000000\nmain;work 8000000\n--\n"
                             "main;MPI_Init() 2000000\nmain;work 2000000\nmain;MPI_Barrier() 6000000\n";

/* Takes @trial. */
static BallastOverview *
look_over (BallastTrial *trial, const char *more_rules)
{
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_autoptr (GError) error = NULL;

  ballast_rules_add_text (rules, more_rules, "test", &error);
  g_assert_no_error (error);

  g_autoptr (BallastAnalysis) analysis =
      ballast_analysis_new (trial, ballast_trial_get_default_metric (trial), rules, NULL, &error);

  g_assert_no_error (error);
  g_object_unref (trial);
  return ballast_overview_new (analysis, BALLAST_SCALE_AUTO);
}

static xmlDoc *
parse_page (BallastOverview *overview, const char *filter)
{
  g_autofree char *html = ballast_overview_dup_html (overview, BALLAST_NONE, filter);
  xmlDoc *page = xmlReadMemory (html, (int) strlen (html), NULL, NULL, XML_PARSE_NONET);

  g_assert_nonnull (page);
  g_assert_null (strstr (html, "://"));
  return page;
}

static xmlXPathObject *
select_in (xmlDoc *page, const char *path)
{
  xmlXPathContext *context = xmlXPathNewContext (page);
  xmlXPathObject *result = xmlXPathEval ((const xmlChar *) path, context);

  xmlXPathFreeContext (context);
  g_assert_nonnull (result);
  return result;
}

static void
assert_path (xmlDoc *page, const char *path, const char *expected)
{
  xmlXPathObject *result = xmlXPathConvertString (select_in (page, path));

  g_assert_cmpstr ((const char *) result->stringval, ==, expected);
  xmlXPathFreeObject (result);
}

static void
test_headlines_and_costs (void)
{
  g_autoptr (BallastOverview) overview = look_over (testing_trial_from_stacks (uneven, 0), "");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ballast_overview_get_n_headlines (overview); i++)
    {
      const BallastHeadline *headline = ballast_overview_get_headline (overview, i);

      g_string_append_printf (text, "%s: %s, %s\n", headline->title, headline->value, headline->steady);
    }
  for (guint i = 0; i < ballast_overview_get_n_costs (overview); i++)
    {
      const BallastCostLine *line = ballast_overview_get_cost (overview, i);

      g_string_append_printf (text, "%s [%s] [%s] %s, %s, %s\n", line->name, line->mark != NULL ? line->mark : "",
                              line->threads != NULL ? line->threads : "", line->mean, line->max, line->share);
    }
  g_assert_cmpstr (text->str, ==,
                   "Runtime: 10.0 s, 8.00 s without start-up and shut-down\n"
                   "Load balance: 62.5%, 62.5% without start-up and shut-down\n"
                   "Communication: 80.0%, 100.0% without start-up and shut-down\n"
                   "Parallel efficiency: 50.0%, 62.5% without start-up and shut-down\n"
                   "work [] [] 5.00 s, 8.00 s, 50.0%\n"
                   "MPI_Barrier [wait] [1 thread] 6.00 s, 6.00 s, 30.0%\n"
                   "MPI_Init [start/stop] [] 2.00 s, 2.00 s, 20.0%\n");
}

static void
test_unlisted_costs_are_added_up (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);

  for (guint i = 0; i < 16; i++)
    g_string_append_printf (stacks, "main;p%u 100\n", i);

  g_autoptr (BallastOverview) overview = look_over (testing_trial_from_stacks (stacks->str, 0), "");

  g_assert_cmpuint (ballast_overview_get_n_costs (overview), ==, 10);
  g_assert_cmpstr (ballast_overview_get_other_costs (overview), ==, "6 other procedures hold 37.5%.");
}

static void
test_run_is_described (void)
{
  g_autoptr (BallastTrial) ranks = testing_open_sample ("stencil-4");
  g_autoptr (BallastTrial) threads = testing_open_sample ("align-static");
  g_autofree char *of_ranks = ballast_describe_run (ranks);
  g_autofree char *of_threads = ballast_describe_run (threads);

  g_assert_true (g_str_has_prefix (of_ranks, "./stencil · 4 ranks · 1 host · 20"));
  g_assert_nonnull (strstr (of_threads, " · 16 threads · 1 host · "));
}

static void
test_statistics_are_charted_without_threads (void)
{
  g_autoptr (BallastOverview) overview = look_over (testing_open_sample ("stencil-summary"), "");
  BallastFinding *finding = ballast_analysis_get_finding (ballast_overview_get_analysis (overview), 0);
  g_autoptr (BallastChart) chart = ballast_overview_make_chart (overview, finding);
  g_autofree char *text = ballast_chart_dup_text (chart);
  g_autoptr (xmlDoc) page = parse_page (overview, NULL);

  g_assert_cmpstr (text, ==, "Minimum 2.00 s, mean 2.08 s, maximum 2.60 s");
  g_assert_cmpstr (ballast_overview_get_headline (overview, 1)->value, ==, "—");
  assert_path (page, "//article//svg/@aria-label", text);
}

static void
test_page_has_findings_in_both_styles (void)
{
  g_autoptr (BallastOverview) overview = look_over (testing_trial_from_stacks (uneven, 0), "");
  g_autoptr (xmlDoc) page = parse_page (overview, NULL);

  assert_path (page, "count(//p[@class='remark'])", "0");
  assert_path (page, "//article//h3", "work is out of balance");
  assert_path (page, "//article//p[@class='saving']", "Save up to 3.00 s (30.0%)");
  assert_path (page, "count(//article//svg[@class='light'][.//path])", "1");
  assert_path (page, "count(//article//svg[@class='dark'][.//path])", "1");
  assert_path (page, "count(//script | //link | //@src | //@href[not(starts-with(., '#') or starts-with(., 'data:'))])",
               "0");
}

/* Otherwise a chart would be lettered with another's glyphs. */
static void
test_charts_share_no_ids (void)
{
  g_autoptr (BallastOverview) overview = look_over (testing_open_sample ("stencil-4"), "");
  g_autoptr (xmlDoc) page = parse_page (overview, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  xmlXPathObject *ids = select_in (page, "//@id");
  xmlXPathObject *uses = select_in (page, "//use/@href");

  for (int i = 0; i < ids->nodesetval->nodeNr; i++)
    g_assert_true (g_hash_table_add (seen, ids->nodesetval->nodeTab[i]->children->content));
  g_assert_cmpint (uses->nodesetval->nodeNr, >, 0);
  for (int i = 0; i < uses->nodesetval->nodeNr; i++)
    g_assert_true (g_hash_table_contains (seen, uses->nodesetval->nodeTab[i]->children->content + 1));
  xmlXPathFreeObject (ids);
  xmlXPathFreeObject (uses);
}

static void
test_names_stay_text (void)
{
  g_autoptr (BallastOverview) overview =
      look_over (testing_trial_from_stacks ("main;a&b'c 9000000\n--\nmain;a&b'c 1000000\n", 0),
                 "[marked-up]\nfor = procedure\nwhen = share > 0.5\ntitle = <b>\"{scope}\"</b>\nsay = <i>so</i>\n");
  g_autoptr (xmlDoc) page = parse_page (overview, "<b>&amp;");

  assert_path (page, "//td", "a&b'c");
  assert_path (page, "//article[last()]//h3", "<b>\"a&b'c\"</b>");
  assert_path (page, "substring-after(//p[@class='remark'], ': ')", "<b>&amp;");
  assert_path (page, "count(//b | //i)", "0");
}

static void
test_charts_are_bounded (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);

  for (guint i = 0; i < 60; i++)
    g_string_append_printf (stacks, "%smain;p%u 1000000\n", i == 30 ? "--\n" : "", i % 30);

  g_autoptr (BallastOverview) overview = look_over (testing_trial_from_stacks (stacks->str, 0),
                                                    "[every]\nfor = procedure\nwhen = mean > 0\nsay = {scope} ran.\n");
  g_autoptr (xmlDoc) page = parse_page (overview, NULL);

  assert_path (page, "count(//article)", "30");
  assert_path (page, "count(//article/figure)", "20");
}

static void
test_markup_ignores_the_locale (void)
{
  if (setlocale (LC_ALL, "de_DE.UTF-8") == NULL)
    {
      g_test_skip ("There is no German locale");
      return;
    }

  g_autoptr (BallastOverview) overview = look_over (testing_trial_from_stacks (uneven, 0), "");
  g_autoptr (xmlDoc) page = parse_page (overview, NULL);

  setlocale (LC_ALL, "C.UTF-8");
  assert_path (page, "//p[@class='value']", "10,0 s");
  assert_path (page, "//div[@class='bar']/div/@style", "width: 63%");
  assert_path (page, "count(//path[contains(@d, ',')])", "0");
}

static void
assert_leads (BallastTrial *trial, const char *first, const char *second)
{
  g_autoptr (BallastOverview) overview = look_over (trial, "");
  g_autoptr (xmlDoc) page = parse_page (overview, NULL);

  assert_path (page, "(//p[@class='card lead'])[1]", first);
  assert_path (page, "(//p[@class='card lead'])[2]", second);
}

static void
test_worst_imbalance_is_of_work (void)
{
  /* The barrier's times differ more, and the costliest procedure's not at all. */
  assert_leads (
      testing_trial_from_stacks ("main;even 9000000\nmain;a 8000000\nmain;b 1000000\nmain;MPI_Barrier() 1\n--\n"
                                 "main;even 9000000\nmain;a 1000000\nmain;b 1000000\nmain;MPI_Barrier() 7000001\n",
                                 0),
      "Worst imbalance a on rank 0: 8.00 s, against a mean of 4.50 s", "");
  assert_leads (testing_trial_from_stacks ("main;a 8000000\n--\nmain;a 7999000\n", 0), "", "");
}

static void
test_hottest_line_adds_up_its_rows (void)
{
  assert_leads (testing_trial_from_tree ("main a.c\n  S2 40\n  solve a.c\n    S7 20\n    S9 10\n    L7\n      S7 30\n"),
                "Hottest line S7, with 50.0% of the total, in solve", "");
}

static void
test_one_working_thread_has_no_efficiencies (void)
{
  g_autoptr (BallastOverview) works = look_over (testing_trial_from_stacks ("main;a 8000000\n", 0), "");
  g_autoptr (BallastOverview) waits =
      look_over (testing_trial_from_stacks ("main;a 8000000\nmain;MPI_Recv() 2000000\n", 0), "");

  g_assert_cmpuint (ballast_overview_get_n_headlines (works), ==, 1);
  g_assert_nonnull (ballast_overview_get_efficiency_gap (works));
  g_assert_cmpstr (ballast_overview_get_headline (waits, 3)->value, ==, "80.0%");
}

static void
test_namesakes_are_told_apart (void)
{
  g_autoptr (BallastOverview) overview = look_over (
      testing_trial_from_timers (
          "step [{a.c} {3,1}-{5,1}] 1 0 9 9\nstep [{b.c} {4,1}-{5,1}] 1 0 8 8\nother [{b.c} {9,1}-{9,9}] 1 0 7 7\n"),
      "");
  g_autoptr (BallastThreadMatrix) matrix =
      ballast_thread_matrix_new (ballast_overview_get_analysis (overview), 8, NULL, NULL);
  const char *names[] = { "step a.c:3", "step b.c:4", "other" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_assert_cmpstr (ballast_overview_get_cost (overview, i)->name, ==, names[i]);
      g_assert_cmpstr (ballast_thread_matrix_get_name (matrix, i), ==, names[i]);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/overview/headlines-and-costs", test_headlines_and_costs);
  g_test_add_func ("/overview/unlisted-costs-are-added-up", test_unlisted_costs_are_added_up);
  g_test_add_func ("/overview/worst-imbalance-is-of-work", test_worst_imbalance_is_of_work);
  g_test_add_func ("/overview/hottest-line-adds-up-its-rows", test_hottest_line_adds_up_its_rows);
  g_test_add_func ("/overview/one-working-thread-has-no-efficiencies", test_one_working_thread_has_no_efficiencies);
  g_test_add_func ("/overview/namesakes-are-told-apart", test_namesakes_are_told_apart);
  g_test_add_func ("/overview/run-is-described", test_run_is_described);
  g_test_add_func ("/overview/statistics-are-charted-without-threads", test_statistics_are_charted_without_threads);
  g_test_add_func ("/overview/html/has-findings-in-both-styles", test_page_has_findings_in_both_styles);
  g_test_add_func ("/overview/html/charts-share-no-ids", test_charts_share_no_ids);
  g_test_add_func ("/overview/html/names-stay-text", test_names_stay_text);
  g_test_add_func ("/overview/html/charts-are-bounded", test_charts_are_bounded);
  g_test_add_func ("/overview/html/markup-ignores-the-locale", test_markup_ignores_the_locale);
  return g_test_run ();
}
