/* The overview as one page that needs nothing else. It is well-formed XML too. */

#include "config.h"

#include "reports/ballast-overview-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ballast-data.h"
#include "charts/ballast-heat-map.h"
#include "charts/ballast-message-chart.h"
#include "charts/ballast-stacked-bars.h"
#include "reports/ballast-html-private.h"
#include "reports/ballast-leads-private.h"

enum
{
  FINDING_CHART_WIDTH = 420,
  FINDING_CHART_HEIGHT = 200,
  MAP_WIDTH = 1000,
  MAP_HEIGHT = 460,
  /* A rule can fire on every procedure, and the page must stay small enough to send. */
  MAX_FINDING_CHARTS = 20,
};

static void
write_head (BallastOverview *self, GString *html)
{
  g_autoptr (GBytes) style =
      g_resource_lookup_data (ballast_data_get_resource (), "/org/ballast/data/findings.css", 0, NULL);
  g_autofree char *title = g_strdup_printf (_ ("Findings for %s"), ballast_trial_get_name (self->trial));

  ballast_html_append (html,
                       "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
                       "<meta http-equiv=\"Content-Security-Policy\" "
                       "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\"/>\n"
                       "<title>%s</title>\n<style>\n",
                       /* Translators: the code of your language, for the HTML page. */
                       C_ ("language code", "en"), title);
  g_string_append_len (html, g_bytes_get_data (style, NULL), (gssize) g_bytes_get_size (style));
  ballast_html_append (html, "</style>\n</head>\n<body>\n<h1>%s</h1>\n", title);
}

static void
write_paragraph (GString *html, const char *style, const char *text)
{
  if (text != NULL)
    ballast_html_append (html, "<p class=\"%s\">%s</p>\n", style, text);
}

static void
write_remark (GString *html, const char *format, const char *subject)
{
  g_autofree char *text = subject != NULL ? g_strdup_printf (format, subject) : NULL;

  write_paragraph (html, "remark", text);
}

static char *
describe_chosen_threads (BallastTrial *trial)
{
  if (ballast_trial_get_n_chosen_threads (trial) == ballast_trial_get_n_threads (trial))
    return NULL;

  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint thread = 0; thread < ballast_trial_get_n_threads (trial); thread++)
    if (ballast_trial_is_thread_chosen (trial, thread))
      g_array_append_val (chosen, thread);
  return ballast_trial_describe_threads (trial, (const guint *) chosen->data, chosen->len);
}

/* The reader did not choose what is left out, and must be told. */
static void
write_remarks (BallastOverview *self, GString *html, guint focus, const char *filter)
{
  g_autofree char *threads = describe_chosen_threads (self->trial);

  write_remark (html, _ ("These figures cover only what ran inside %s."),
                focus != BALLAST_NONE ? ballast_trial_get_symbol_name (self->trial, focus) : NULL);
  write_remark (html, _ ("These figures cover only %s."), threads);
  write_remark (html, _ ("A filter moves the cost of hidden scopes to their callers: %s"), filter);
  for (const char *const *notice = ballast_trial_get_notices (self->trial); *notice != NULL; notice++)
    write_paragraph (html, "remark", *notice);
}

static void
write_bar (GString *html, double fraction)
{
  if (!isnan (fraction))
    ballast_html_append (html, "<div class=\"bar\"><div style=\"width: %d%%\"></div></div>",
                         (int) round (CLAMP (fraction, 0, 1) * 100));
}

static void
write_headlines (BallastOverview *self, GString *html)
{
  g_string_append (html, "<section class=\"headlines\">\n");
  for (guint i = 0; i < self->headlines->len; i++)
    {
      const BallastHeadline *headline = ballast_overview_get_headline (self, i);

      ballast_html_append (html, "<div class=\"card\" title=\"%s\">\n<h3>%s</h3>\n", headline->explanation,
                           headline->title);
      write_paragraph (html, "value", headline->value);
      write_bar (html, headline->fraction);
      write_paragraph (html, "dim", headline->meaning);
      write_paragraph (html, "steady", headline->steady);
      g_string_append (html, "</div>\n");
    }
  if (self->efficiency_gap != NULL)
    ballast_html_append (html, "<div class=\"card\">\n<h3>%s</h3>\n<p>%s</p>\n</div>\n", _ ("No efficiencies"),
                         self->efficiency_gap);
  g_string_append (html, "</section>\n");
}

static void
write_leads (BallastOverview *self, GString *html)
{
  BallastLead leads[] = { ballast_find_worst_imbalance (self->analysis, self->scale),
                          ballast_find_hottest_line (self->analysis) };

  for (guint i = 0; i < G_N_ELEMENTS (leads); i++)
    {
      if (leads[i].text != NULL)
        ballast_html_append (html, "<p class=\"card lead\"><strong>%s</strong> %s</p>\n", leads[i].title,
                             leads[i].text);
      ballast_lead_clear (&leads[i]);
    }
}

static void
write_finding (BallastOverview *self, GString *html, BallastFinding *finding, gboolean has_chart)
{
  guint symbol = ballast_finding_get_symbol (finding);
  const char *file = ballast_trial_get_symbol_file (self->trial, symbol);
  guint line = ballast_trial_get_symbol_line (self->trial, symbol);
  g_autofree char *saving = ballast_overview_dup_saving (self, finding);
  g_autoptr (BallastChart) chart = has_chart ? ballast_overview_make_chart (self, finding) : NULL;

  ballast_html_append (html, "<article class=\"card finding\">\n<div>\n<h3>%s</h3>\n",
                       ballast_finding_get_title (finding));
  write_paragraph (html, "saving", saving);
  write_paragraph (html, "message", ballast_finding_get_message (finding));
  ballast_html_append (html, "<p class=\"dim\">%s", ballast_finding_get_rule (finding));
  if (file != NULL)
    ballast_html_append (html, " · %s", file);
  if (file != NULL && line > 0)
    ballast_html_append (html, ":%u", line);
  g_string_append (html, "</p>\n</div>\n");
  if (chart != NULL)
    ballast_html_append_chart (html, chart, FINDING_CHART_WIDTH, FINDING_CHART_HEIGHT);
  g_string_append (html, "</article>\n");
}

static void
write_findings (BallastOverview *self, GString *html)
{
  ballast_html_append (html, "<h2>%s</h2>\n", _ ("Findings"));
  write_paragraph (html, "card verdict", ballast_analysis_get_verdict (self->analysis));
  for (guint i = 0; i < ballast_analysis_get_n_findings (self->analysis); i++)
    write_finding (self, html, ballast_analysis_get_finding (self->analysis, i), i < MAX_FINDING_CHARTS);
}

static void
write_cost (GString *html, const BallastCostLine *line)
{
  ballast_html_append (html, "<tr class=\"%s\" title=\"%s\"><td>%s", line->mark != NULL ? "waits" : "works",
                       line->explanation, line->name);
  if (line->mark != NULL)
    ballast_html_append (html, " <span class=\"mark\">%s</span>", line->mark);
  if (line->threads != NULL)
    ballast_html_append (html, " <span class=\"dim\">%s</span>", line->threads);
  ballast_html_append (html, "</td><td>%s</td><td>%s</td><td>%s</td><td>", line->mean, line->max, line->share);
  write_bar (html, line->fraction);
  g_string_append (html, "</td></tr>\n");
}

static void
write_costs (BallastOverview *self, GString *html)
{
  const BallastCostLine *titles = &self->cost_titles;

  if (self->costs->len == 0)
    return;

  ballast_html_append (html,
                       "<h2>%s</h2>\n<section class=\"card\">\n<table>\n"
                       "<tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th><th></th></tr>\n",
                       _ ("Costliest Procedures"), titles->name, titles->mean, titles->max, titles->share);
  for (guint i = 0; i < self->costs->len; i++)
    write_cost (html, ballast_overview_get_cost (self, i));
  g_string_append (html, "</table>\n");
  write_paragraph (html, "dim", self->other_costs);
  write_paragraph (html, "dim", titles->explanation);
  g_string_append (html, "</section>\n");
}

/* Takes @chart. */
static void
write_map (BallastOverview *self, GString *html, gpointer chart, const char *title)
{
  ballast_map_chart_set_scale (chart, self->scale);
  ballast_chart_set_title (chart, title);
  g_string_append (html, "<section class=\"card\">\n");
  ballast_html_append_chart (html, chart, MAP_WIDTH, MAP_HEIGHT);
  g_string_append (html, "</section>\n");
  g_object_unref (chart);
}

static void
write_threads (BallastOverview *self, GString *html)
{
  g_autoptr (BallastThreadMatrix) matrix =
      ballast_trial_get_n_chosen_threads (self->trial) > 1
          ? ballast_thread_matrix_new (self->analysis, BALLAST_DEFAULT_N_PROCEDURES, NULL, NULL)
          : NULL;

  if (matrix == NULL)
    return;

  g_autoptr (BallastThreadGroups) groups = ballast_thread_groups_new (matrix, NULL, NULL);
  g_autoptr (BallastLineup) lineup =
      ballast_lineup_new (matrix, groups, BALLAST_FOLD_THREADS, BALLAST_LINEUP_ORDER_RANK, BALLAST_NONE);
  g_autoptr (BallastMessages) messages = ballast_messages_new (self->trial, BALLAST_FOLD_RANKS, NULL, NULL);

  ballast_html_append (html, "<h2>%s</h2>\n<section class=\"card\">\n", _ ("Threads"));
  for (guint group = 0; group < ballast_thread_groups_get_n_groups (groups); group++)
    {
      g_autofree char *sentence = ballast_thread_groups_dup_sentence (groups, group);

      write_paragraph (html, "group", sentence);
    }
  g_string_append (html, "</section>\n");
  write_map (self, html, ballast_stacked_bars_new (lineup), _ ("Work and waiting"));
  write_map (self, html, ballast_heat_map_new (lineup), _ ("Costliest procedures"));
  if (messages != NULL)
    write_map (self, html, ballast_message_chart_new (messages), _ ("Messages of the whole run"));
}

/**
 * ballast_overview_dup_html:
 * @self: an overview
 * @focus: the procedure that the trial was focused on, or %BALLAST_NONE
 * @filter: (nullable): the filter that it went through, in words
 *
 * Writes the figures, the findings and their charts as one page without scripts or outside resources, which follows the
 * reader’s light or dark style. Safe in any thread.
 *
 * Returns: (transfer full): the page, in UTF-8
 */
char *
ballast_overview_dup_html (BallastOverview *self, guint focus, const char *filter)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), NULL);

  GString *html = g_string_new (NULL);
  g_autofree char *run = ballast_describe_run (self->trial);
  g_autofree char *credit = g_strdup_printf (_ ("Made by Ballast %s."), BALLAST_VERSION);

  write_head (self, html);
  write_paragraph (html, "dim", run);
  write_remarks (self, html, focus, filter);
  write_headlines (self, html);
  write_leads (self, html);
  write_findings (self, html);
  write_costs (self, html);
  write_threads (self, html);
  ballast_html_append (html, "<footer>%s</footer>\n</body>\n</html>\n", credit);
  return g_string_free (html, FALSE);
}
