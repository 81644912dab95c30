/* The chart beside a finding. */

#include "reports/ballast-overview-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "charts/ballast-range-chart-private.h"
#include "charts/ballast-thread-chart.h"
#include "charts/ballast-timeline-chart-private.h"

static BallastChart *
make_range_chart (BallastOverview *self, guint symbol)
{
  for (guint procedure = 0; procedure < ballast_analysis_get_n_procedures (self->analysis); procedure++)
    {
      BallastFacts facts;

      ballast_analysis_get_facts (self->analysis, procedure, &facts);
      if (facts.symbol == symbol && facts.n_threads > 1 && isfinite (facts.min + facts.mean + facts.max))
        return ballast_range_chart_new (self->metric, self->scale, facts.min, facts.mean, facts.max);
    }
  return NULL;
}

/* A card is made at once, so among very many threads it shows the finding's alone. */
static BallastChart *
make_course_chart (BallastOverview *self, BallastFinding *finding)
{
  double onset = NAN;
  BallastCourseSource source = { self->trial,
                                 ballast_finding_get_context (finding, &onset),
                                 ballast_analysis_get_metric (self->analysis),
                                 ballast_finding_get_worst_thread (finding),
                                 ballast_finding_get_n_threads (finding) > BALLAST_COURSE_MAX_LIVE_LINES,
                                 .factor = 1 };
  g_autoptr (BallastCourse) course =
      ballast_course_new (&source, 1, ballast_trial_get_metric (self->trial, source.metric), onset, NULL);

  if (course == NULL)
    return NULL;

  BallastTimelineChart *chart = ballast_timeline_chart_new (course);
  /* Translators: a chart's title; %s is a procedure's name. */
  g_autofree char *title = g_strdup_printf (
      _ ("%s over time"), ballast_trial_get_symbol_name (self->trial, ballast_finding_get_symbol (finding)));

  ballast_timeline_chart_make_brief (chart);
  ballast_map_chart_set_scale (BALLAST_MAP_CHART (chart), self->scale);
  ballast_chart_set_title (BALLAST_CHART (chart), title);
  return BALLAST_CHART (chart);
}

/**
 * ballast_overview_make_chart:
 * @self: an overview
 * @finding: one of its analysis’s findings
 *
 * Charts the cost that a finding is about: on each thread or, if the profile keeps only statistics, by its minimum,
 * mean and maximum. A drift is charted over time.
 *
 * Returns: (transfer full) (nullable): a chart with a title, or %NULL if there are no threads to compare
 */
BallastChart *
ballast_overview_make_chart (BallastOverview *self, BallastFinding *finding)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self) && BALLAST_IS_FINDING (finding), NULL);

  BallastSeries *series = ballast_finding_get_series (finding);
  guint symbol = ballast_finding_get_symbol (finding);

  if (ballast_finding_get_context (finding, NULL) != BALLAST_NONE)
    return make_course_chart (self, finding);
  if (series == NULL)
    {
      BallastChart *range = make_range_chart (self, symbol);

      if (range != NULL)
        ballast_chart_set_title (range, ballast_trial_get_symbol_name (self->trial, symbol));
      return range;
    }
  if (ballast_series_get_n_threads (series) < 2)
    return NULL;

  BallastThreadChart *chart = ballast_thread_chart_new (self->trial, series, BALLAST_QUANTITY_EXCLUSIVE,
                                                        ballast_analysis_get_metric (self->analysis));

  ballast_thread_chart_make_brief (chart);
  ballast_thread_chart_set_scale (chart, self->scale);
  ballast_chart_set_title (BALLAST_CHART (chart), ballast_finding_get_series_title (finding));
  return BALLAST_CHART (chart);
}
