#include <math.h>

#include "charts/ballast-axis-private.h"
#include "support/testing.h"

static void
assert_ticks (double low, double high, guint max_steps, double min_step, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  BallastAxis axis;

  ballast_axis_init (&axis, low, high, max_steps, min_step);
  for (guint tick = 0; tick <= axis.n_steps; tick++)
    {
      g_autofree char *label = ballast_axis_dup_label (&axis, tick);

      g_string_append_printf (text, "%s%s", tick > 0 ? " " : "", label);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_ticks_are_round (void)
{
  assert_ticks (0, 1.3, 4, 0, "0 0.5 1.0 1.5");
  assert_ticks (0, 0.3, 3, 0, "0 0.1 0.2 0.3");
  assert_ticks (0, 1000, 5, 0, "0 200 400 600 800 1000");
  assert_ticks (-3, 7, 2, 0, "-5 0 5 10");
  assert_ticks (0, 2e-9, 2, 0, "0 1e-09 2e-09");
}

static void
test_counts_are_not_divided (void)
{
  assert_ticks (0, 2, 8, 1, "0 1 2");
}

static void
test_empty_range_still_has_an_axis (void)
{
  assert_ticks (0, 0, 1, 0, "0 1");
  assert_ticks (0, NAN, 1, 0, "0 1");
}

static void
test_axis_covers_any_range (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 5000; i++)
    {
      double size = pow (10, g_rand_double_range (random, -12, 18));
      double low = i % 2 == 0 ? 0 : -size * g_rand_double (random);
      guint max_steps = (guint) g_rand_int_range (random, 1, 10);
      BallastAxis axis;

      ballast_axis_init (&axis, low, size, max_steps, 0);
      g_assert_cmpfloat (ballast_axis_get_fraction (&axis, low), >=, -1e-6);
      g_assert_cmpfloat (ballast_axis_get_fraction (&axis, size), <=, 1 + 1e-6);
      g_assert_cmpuint (axis.n_steps, <=, max_steps + 1);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/axis/ticks-are-round", test_ticks_are_round);
  g_test_add_func ("/axis/counts-are-not-divided", test_counts_are_not_divided);
  g_test_add_func ("/axis/empty-range-still-has-an-axis", test_empty_range_still_has_an_axis);
  g_test_add_func ("/axis/covers-any-range", test_axis_covers_any_range);

  return g_test_run ();
}
