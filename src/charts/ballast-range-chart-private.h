#pragma once

#include "charts/ballast-chart.h"
#include "model/ballast-units.h"

G_BEGIN_DECLS

/* Three bars for an exclusive cost of which only the minimum, mean and maximum over the threads are known. */
#define BALLAST_TYPE_RANGE_CHART (ballast_range_chart_get_type ())
G_DECLARE_FINAL_TYPE (BallastRangeChart, ballast_range_chart, BALLAST, RANGE_CHART, BallastChart)

BallastChart *ballast_range_chart_new (BallastMetric *metric, BallastScale scale, double min, double mean, double max);

G_END_DECLS
