#include "model/ballast-types.h"

#include <glib/gi18n-lib.h>

G_DEFINE_BOXED_TYPE (BallastMeasure, ballast_measure, ballast_measure_copy, ballast_measure_free)

GQuark
ballast_error_quark (void)
{
  return g_quark_from_static_string ("ballast-error-quark");
}

/**
 * ballast_measure_new:
 * @metric: the index of a metric
 * @statistic: how the threads' values become one
 * @thread: the thread's index, for %BALLAST_STATISTIC_THREAD
 *
 * Returns: (transfer full): a new measure
 */
BallastMeasure *
ballast_measure_new (guint metric, BallastStatistic statistic, guint thread)
{
  return ballast_measure_copy (&(BallastMeasure){ metric, statistic, thread });
}

/**
 * ballast_measure_copy:
 * @self: a measure
 *
 * Returns: (transfer full): a copy
 */
BallastMeasure *
ballast_measure_copy (const BallastMeasure *self)
{
  return g_memdup2 (self, sizeof *self);
}

gboolean
ballast_measure_equal (const BallastMeasure *self, const BallastMeasure *other)
{
  return self->metric == other->metric && self->statistic == other->statistic &&
         (self->statistic != BALLAST_STATISTIC_THREAD || self->thread == other->thread);
}

void
ballast_measure_free (BallastMeasure *self)
{
  g_free (self);
}

/**
 * ballast_quantity_get_title:
 * @quantity: a quantity
 *
 * Returns: its translated name, as a column's title
 */
const char *
ballast_quantity_get_title (BallastQuantity quantity)
{
  switch (quantity)
    {
    case BALLAST_QUANTITY_INCLUSIVE:
      return _ ("Inclusive");
    case BALLAST_QUANTITY_EXCLUSIVE:
      return _ ("Exclusive");
    case BALLAST_QUANTITY_CALLS:
      return _ ("Calls");
    case BALLAST_QUANTITY_CHILD_CALLS:
      return _ ("Child calls");
    case BALLAST_QUANTITY_PER_CALL:
      return _ ("Per call");
    default:
      g_return_val_if_reached (NULL);
    }
}
