#include "charts/ballast-axis-private.h"

#include <math.h>

/* Keeps rounding errors from adding a step or a decimal. */
#define SLACK 1e-9

double
ballast_round_step (double at_least)
{
  static const double factors[] = { 1, 2, 5 };
  double power = pow (10, floor (log10 (at_least)));

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    if (factors[i] * power >= at_least * (1 - SLACK))
      return factors[i] * power;
  return 10 * power;
}

void
ballast_axis_init (BallastAxis *self, double low, double high, guint max_steps, double min_step)
{
  if (!isnormal (high - low) || high < low)
    {
      low = 0;
      high = 1;
    }

  self->step = ballast_round_step (MAX ((high - low) / MAX (max_steps, 1), min_step));
  double first = floor (low / self->step + SLACK);
  self->first_tick = first * self->step;
  self->n_steps = (guint) MAX (ceil (high / self->step - SLACK) - first, 1);
}

double
ballast_axis_get_tick (const BallastAxis *self, guint tick)
{
  return (round (self->first_tick / self->step) + tick) * self->step;
}

char *
ballast_axis_dup_label (const BallastAxis *self, guint tick)
{
  double value = ballast_axis_get_tick (self, tick);
  double decimals = ceil (-log10 (self->step) - SLACK);

  if (value == 0)
    return g_strdup ("0");
  if (decimals > 6 || decimals < -12)
    return g_strdup_printf ("%g", value);
  return g_strdup_printf ("%'.*f", (int) MAX (decimals, 0), value);
}

double
ballast_axis_get_fraction (const BallastAxis *self, double value)
{
  return (value - self->first_tick) / (self->step * self->n_steps);
}
