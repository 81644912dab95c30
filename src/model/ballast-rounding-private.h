#pragma once

#include <glib.h>
#include <math.h>

/* The same costs, added in another order, can differ in their last bits. That is no difference between threads. */
static inline gboolean
ballast_equal_but_for_rounding (double a, double b)
{
  return a == b || fabs (a - b) < 1e-13 * fabs (a);
}
