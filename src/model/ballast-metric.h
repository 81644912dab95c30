#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/**
 * BallastCombine:
 * @BALLAST_COMBINE_SUM: values add up, over threads and over scopes
 * @BALLAST_COMBINE_NONE: a stored ratio, which cannot be added
 */
typedef enum
{
  BALLAST_COMBINE_SUM,
  BALLAST_COMBINE_NONE,
} BallastCombine;

#define BALLAST_TYPE_METRIC (ballast_metric_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastMetric, ballast_metric, BALLAST, METRIC, GObject)

BALLAST_EXPORT BallastMetric *ballast_metric_new (const char *name, const char *unit, BallastCombine combine);
BALLAST_EXPORT const char *ballast_metric_get_name (BallastMetric *self);
BALLAST_EXPORT const char *ballast_metric_get_unit (BallastMetric *self);
BALLAST_EXPORT BallastCombine ballast_metric_get_combine (BallastMetric *self);
BALLAST_EXPORT gboolean ballast_metric_is_time (BallastMetric *self);
BALLAST_EXPORT double ballast_metric_get_seconds_per_unit (BallastMetric *self);

G_END_DECLS
