#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/**
 * BallastCombine:
 * @BALLAST_COMBINE_SUM: values add up, over threads and over scopes
 * @BALLAST_COMBINE_NONE: a stored ratio, which cannot be added
 * @BALLAST_COMBINE_MIN: the least value that is not 0 stands for all
 * @BALLAST_COMBINE_MAX: the greatest value stands for all
 * @BALLAST_COMBINE_FORMULA: computed on each row, after its operands were combined
 */
typedef enum
{
  BALLAST_COMBINE_SUM,
  BALLAST_COMBINE_NONE,
  BALLAST_COMBINE_MIN,
  BALLAST_COMBINE_MAX,
  BALLAST_COMBINE_FORMULA,
} BallastCombine;

/**
 * BallastMetricFlags:
 * @BALLAST_METRIC_HIDES_INCLUSIVE: the file asks that the inclusive value is not shown at first
 * @BALLAST_METRIC_HIDES_EXCLUSIVE: likewise for the exclusive value
 * @BALLAST_METRIC_NO_SHARE: a percentage of the total means nothing
 * @BALLAST_METRIC_DERIVED: the user added it
 */
typedef enum /*< flags >*/
{
  BALLAST_METRIC_HIDES_INCLUSIVE = 1 << 0,
  BALLAST_METRIC_HIDES_EXCLUSIVE = 1 << 1,
  BALLAST_METRIC_NO_SHARE = 1 << 2,
  BALLAST_METRIC_DERIVED = 1 << 3,
} BallastMetricFlags;

#define BALLAST_TYPE_METRIC (ballast_metric_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastMetric, ballast_metric, BALLAST, METRIC, GObject)

BALLAST_EXPORT BallastMetric *ballast_metric_new (const char *name, const char *unit, BallastCombine combine);
BALLAST_EXPORT const char *ballast_metric_get_name (BallastMetric *self);
BALLAST_EXPORT const char *ballast_metric_get_unit (BallastMetric *self);
BALLAST_EXPORT BallastCombine ballast_metric_get_combine (BallastMetric *self);
BALLAST_EXPORT BallastMetricFlags ballast_metric_get_flags (BallastMetric *self);
BALLAST_EXPORT const char *ballast_metric_get_description (BallastMetric *self);
BALLAST_EXPORT const char *ballast_metric_get_formula (BallastMetric *self);
BALLAST_EXPORT guint ballast_metric_get_id (BallastMetric *self, BallastQuantity side);
BALLAST_EXPORT gboolean ballast_metric_adds_up (BallastMetric *self);
BALLAST_EXPORT gboolean ballast_metric_is_time (BallastMetric *self);
BALLAST_EXPORT double ballast_metric_get_seconds_per_unit (BallastMetric *self);

G_END_DECLS
