#include "model/ballast-metric-private.h"

G_DEFINE_FINAL_TYPE (BallastMetric, ballast_metric, G_TYPE_OBJECT)

static const struct
{
  const char *unit;
  double seconds;
} time_units[] = {
  { "s", 1 },     { "sec", 1 },     { "ms", 1e-3 }, { "msec", 1e-3 },
  { "us", 1e-6 }, { "usec", 1e-6 }, { "ns", 1e-9 }, { "nsec", 1e-9 },
};

static void
ballast_metric_finalize (GObject *object)
{
  BallastMetric *self = BALLAST_METRIC (object);

  g_free (self->name);
  g_free (self->unit);
  g_free (self->description);
  g_free (self->formula_text);
  g_clear_pointer (&self->formulas[BALLAST_QUANTITY_INCLUSIVE], ballast_formula_free);
  g_clear_pointer (&self->formulas[BALLAST_QUANTITY_EXCLUSIVE], ballast_formula_free);

  G_OBJECT_CLASS (ballast_metric_parent_class)->finalize (object);
}

static void
ballast_metric_class_init (BallastMetricClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_metric_finalize;
}

static void
ballast_metric_init (BallastMetric *self)
{
  self->decimals = -1;
}

/**
 * ballast_metric_new:
 * @name: the metric's name
 * @unit: its unit, such as `us` or `count`; empty if it has none
 * @combine: how its values combine
 *
 * Returns: (transfer full): a new metric
 */
BallastMetric *
ballast_metric_new (const char *name, const char *unit, BallastCombine combine)
{
  g_return_val_if_fail (name != NULL && unit != NULL, NULL);

  BallastMetric *self = g_object_new (BALLAST_TYPE_METRIC, NULL);

  self->name = g_utf8_make_valid (name, -1);
  self->unit = g_utf8_make_valid (unit, -1);
  self->combine = combine;
  for (guint i = 0; i < G_N_ELEMENTS (time_units); i++)
    if (g_ascii_strcasecmp (unit, time_units[i].unit) == 0)
      self->seconds_per_unit = time_units[i].seconds;

  return self;
}

const char *
ballast_metric_get_name (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), NULL);

  return self->name;
}

/**
 * ballast_metric_get_unit:
 * @self: a metric
 *
 * Returns: the unit of the values as the file has them; not translated
 */
const char *
ballast_metric_get_unit (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), NULL);

  return self->unit;
}

BallastCombine
ballast_metric_get_combine (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), BALLAST_COMBINE_SUM);

  return self->combine;
}

BallastMetricFlags
ballast_metric_get_flags (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), 0);

  return self->flags;
}

/**
 * ballast_metric_get_description:
 * @self: a metric
 *
 * Returns: (nullable): what the file says about it
 */
const char *
ballast_metric_get_description (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), NULL);

  return self->description;
}

/**
 * ballast_metric_get_formula:
 * @self: a metric
 *
 * Returns: (nullable): the formula that it is computed by, as its author wrote it
 */
const char *
ballast_metric_get_formula (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), NULL);

  return self->formula_text;
}

/**
 * ballast_metric_get_id:
 * @self: a metric
 * @side: %BALLAST_QUANTITY_INCLUSIVE or %BALLAST_QUANTITY_EXCLUSIVE
 *
 * Returns: the `n` of `$n` in a formula, or %BALLAST_NONE. Only HPCToolkit gives the two sides different ones.
 */
guint
ballast_metric_get_id (BallastMetric *self, BallastQuantity side)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self) && side < G_N_ELEMENTS (self->ids), BALLAST_NONE);

  return self->ids[side];
}

/**
 * ballast_metric_adds_up:
 * @self: a metric
 *
 * Returns: whether a row's value is the sum of its parts' values, as it is for a time and not for a ratio
 */
gboolean
ballast_metric_adds_up (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), FALSE);

  return self->combine == BALLAST_COMBINE_SUM ||
         (self->combine == BALLAST_COMBINE_FORMULA && !(self->flags & BALLAST_METRIC_NO_SHARE));
}

gboolean
ballast_metric_is_time (BallastMetric *self)
{
  return ballast_metric_get_seconds_per_unit (self) > 0;
}

/**
 * ballast_metric_get_seconds_per_unit:
 * @self: a metric
 *
 * Returns: how long a value of 1 is, or 0 if the metric is no time
 */
double
ballast_metric_get_seconds_per_unit (BallastMetric *self)
{
  g_return_val_if_fail (BALLAST_IS_METRIC (self), 0);

  return self->seconds_per_unit;
}
