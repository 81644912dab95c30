#pragma once

#include "charts/ballast-map-chart.h"

G_BEGIN_DECLS

/* How many of the threads that ran a procedure fall into each range of its values. Zooming in makes the bins finer. */
#define BALLAST_TYPE_HISTOGRAM (ballast_histogram_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastHistogram, ballast_histogram, BALLAST, HISTOGRAM, BallastMapChart)

/* @groups, which may be %NULL, colour the bars. */
BALLAST_EXPORT BallastHistogram *ballast_histogram_new (BallastVariable *variable, BallastThreadGroups *groups);

/* About this many bins, with round edges; 0 leaves it to the chart. */
BALLAST_EXPORT void ballast_histogram_set_n_bins (BallastHistogram *self, guint n_bins);

G_END_DECLS
