#pragma once

#include "charts/ballast-map-chart-private.h"

G_BEGIN_DECLS

/* What the files of BallastMapChart share. */

#define BALLAST_MAP_REACH 6
#define BALLAST_MAP_SLACK 1e-9

typedef struct
{
  BallastTrial *trial;
  BallastScale scale;
  BallastSpan view[BALLAST_N_AXES];
  double min_spans[BALLAST_N_AXES];
  guint8 *is_selected; /* by thread; NULL without a selection */
  char *selection_text;
  guint cursor;
  guint anchor;
} BallastMapChartPrivate;

BallastMapChartPrivate *ballast_map_chart_get_state (BallastMapChart *self);

static inline const BallastMapMethods *
ballast_map_chart_get_methods (BallastMapChart *self)
{
  return BALLAST_MAP_CHART_GET_CLASS (self)->methods;
}

gboolean ballast_map_chart_lay_out (BallastMapChart *self, int width, int height, BallastPalette palette,
                                    BallastFrame *frame);
guint ballast_map_chart_find_item (BallastMapChart *self, int width, int height, double x, double y,
                                   BallastFrame *frame);
gboolean ballast_map_chart_holds_selection (BallastMapChart *self, const BallastItem *item);
void ballast_widen_spans (BallastSpan *spans, const BallastItem *item);

G_END_DECLS
