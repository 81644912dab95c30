#pragma once

#include "analysis/ballast-lineup.h"
#include "charts/ballast-map-chart.h"

G_BEGIN_DECLS

/* A bar for each thread, divided among the procedures: work below, and waiting above it. */
#define BALLAST_TYPE_STACKED_BARS (ballast_stacked_bars_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastStackedBars, ballast_stacked_bars, BALLAST, STACKED_BARS, BallastMapChart)

BALLAST_EXPORT BallastStackedBars *ballast_stacked_bars_new (BallastLineup *lineup);

G_END_DECLS
