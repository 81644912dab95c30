#include "model/ballast-values-private.h"

G_DEFINE_INTERFACE (BallastValues, ballast_values, G_TYPE_OBJECT)

static void
ballast_values_default_init (BallastValuesInterface *iface)
{
}

gboolean
ballast_values_has_column (BallastValues *self, guint column)
{
  return BALLAST_VALUES_GET_IFACE (self)->has_column (self, column);
}

void
ballast_values_accumulate (BallastValues *self, guint slot, guint column, double *sums, guint8 *ran)
{
  BALLAST_VALUES_GET_IFACE (self)->accumulate (self, slot, column, sums, ran);
}

double
ballast_values_get (BallastValues *self, guint slot, guint column, guint thread)
{
  return BALLAST_VALUES_GET_IFACE (self)->get (self, slot, column, thread);
}
