#pragma once

#include "charts/ballast-palette.h"
#include "model/ballast-series.h"

G_BEGIN_DECLS

BALLAST_EXPORT void ballast_draw_spread (cairo_t *cr, int width, int height, BallastPalette palette,
                                         BallastSeries *series);
BALLAST_EXPORT void ballast_draw_spread_range (cairo_t *cr, int width, int height, BallastPalette palette, double min,
                                               double mean, double max);

G_END_DECLS
