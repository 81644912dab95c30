#pragma once

#include "charts/ballast-chart.h"
#include "model/ballast-series.h"
#include "model/ballast-trial.h"
#include "model/ballast-units.h"

G_BEGIN_DECLS

/**
 * BallastThreadOrder:
 * @BALLAST_THREAD_ORDER_RANK: by rank, then thread
 * @BALLAST_THREAD_ORDER_VALUE: the greatest value first
 */
typedef enum
{
  BALLAST_THREAD_ORDER_RANK,
  BALLAST_THREAD_ORDER_VALUE,
} BallastThreadOrder;

/* A bar for each thread, with the mean and the slowest thread. */
#define BALLAST_TYPE_THREAD_CHART (ballast_thread_chart_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastThreadChart, ballast_thread_chart, BALLAST, THREAD_CHART, BallastChart)

BALLAST_EXPORT BallastThreadChart *ballast_thread_chart_new (BallastTrial *trial, BallastSeries *series,
                                                             BallastQuantity quantity, guint metric);
BALLAST_EXPORT BallastSeries *ballast_thread_chart_get_series (BallastThreadChart *self);
BALLAST_EXPORT void ballast_thread_chart_set_order (BallastThreadChart *self, BallastThreadOrder order);
BALLAST_EXPORT void ballast_thread_chart_set_scale (BallastThreadChart *self, BallastScale scale);
BALLAST_EXPORT void ballast_thread_chart_make_brief (BallastThreadChart *self);
BALLAST_EXPORT void ballast_thread_chart_set_chosen_thread (BallastThreadChart *self, guint thread);
BALLAST_EXPORT guint ballast_thread_chart_pick (BallastThreadChart *self, int width, int height, double x, double y);
BALLAST_EXPORT guint ballast_thread_chart_get_neighbor (BallastThreadChart *self, guint thread, int steps);

G_END_DECLS
