#pragma once

#include "analysis/ballast-analysis.h"
#include "charts/ballast-chart.h"
#include "model/ballast-units.h"

G_BEGIN_DECLS

/**
 * BallastHeadline:
 * @title: what the figure is called
 * @value: the figure, or a dash if there is none
 * @fraction: an efficiency from 0 to 1, or NaN
 * @meaning: what the figure says in a few plain words, or why there is none
 * @steady: (nullable): the figure without start-up and shut-down, where those matter
 * @explanation: how the figure comes about
 *
 * The runtime or one of the three efficiencies.
 */
typedef struct
{
  const char *title;
  const char *value;
  double fraction;
  const char *meaning;
  const char *steady;
  const char *explanation;
} BallastHeadline;

/**
 * BallastCostLine:
 * @symbol: the procedure
 * @name: its short name, and what tells it from another of that name in the list
 * @mark: (nullable): the word that says that it is no work
 * @threads: (nullable): how many threads ran it, if only some did
 * @mean: its mean cost on those threads; the sum, if the profile does not say how many ran
 * @max: its greatest cost
 * @share: its part of the cost of all threads
 * @fraction: that part, from 0 to 1
 * @explanation: its full name, and what the figures are
 *
 * One of the costliest procedures. A figure that is not known is empty.
 */
typedef struct
{
  guint symbol;
  const char *name;
  const char *mark;
  const char *threads;
  const char *mean;
  const char *max;
  const char *share;
  double fraction;
  const char *explanation;
} BallastCostLine;

/* An analysis in the words and charts that both the window and the HTML page show. All its text is plain. */
#define BALLAST_TYPE_OVERVIEW (ballast_overview_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastOverview, ballast_overview, BALLAST, OVERVIEW, GObject)

BALLAST_EXPORT BallastOverview *ballast_overview_new (BallastAnalysis *analysis, BallastScale scale);
BALLAST_EXPORT BallastAnalysis *ballast_overview_get_analysis (BallastOverview *self);

/* What ran, on what, and when, in one line. */
BALLAST_EXPORT char *ballast_describe_run (BallastTrial *trial);

/* The runtime, and then the efficiencies unless one reason rules out all three: that is the gap. */
BALLAST_EXPORT guint ballast_overview_get_n_headlines (BallastOverview *self);
BALLAST_EXPORT const BallastHeadline *ballast_overview_get_headline (BallastOverview *self, guint headline);
BALLAST_EXPORT const char *ballast_overview_get_efficiency_gap (BallastOverview *self);

BALLAST_EXPORT guint ballast_overview_get_n_costs (BallastOverview *self);
BALLAST_EXPORT const BallastCostLine *ballast_overview_get_cost (BallastOverview *self, guint cost);
BALLAST_EXPORT const BallastCostLine *ballast_overview_get_cost_titles (BallastOverview *self);
BALLAST_EXPORT const char *ballast_overview_get_other_costs (BallastOverview *self);

BALLAST_EXPORT char *ballast_overview_dup_saving (BallastOverview *self, BallastFinding *finding);
BALLAST_EXPORT BallastChart *ballast_overview_make_chart (BallastOverview *self, BallastFinding *finding);

BALLAST_EXPORT char *ballast_overview_dup_html (BallastOverview *self, guint focus, const char *filter);

G_END_DECLS
