#pragma once

#include "charts/ballast-map-chart.h"

G_BEGIN_DECLS

/* A point for each thread, at its values of two variables, with their correlation. */
#define BALLAST_TYPE_SCATTER_PLOT (ballast_scatter_plot_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastScatterPlot, ballast_scatter_plot, BALLAST, SCATTER_PLOT, BallastMapChart)

/* @groups, which may be %NULL, colour the points. */
BALLAST_EXPORT BallastScatterPlot *ballast_scatter_plot_new (BallastVariable *x, BallastVariable *y,
                                                             BallastThreadGroups *groups);

G_END_DECLS
