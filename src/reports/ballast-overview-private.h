#pragma once

#include "reports/ballast-overview.h"

G_BEGIN_DECLS

struct _BallastOverview
{
  GObject parent_instance;

  BallastAnalysis *analysis;
  BallastTrial *trial;
  BallastMetric *metric;
  BallastScale scale;
  GArray *headlines;
  GArray *costs;
  BallastCostLine cost_titles;
  const char *efficiency_gap;
  const char *other_costs;
  /* Owns the text that the members above point to. */
  GPtrArray *texts;
};

G_END_DECLS
