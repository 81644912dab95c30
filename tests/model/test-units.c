#include "support/testing.h"

#include <math.h>

static void
assert_text (BallastMetric *metric, double value, BallastScale scale, const char *expected)
{
  g_autofree char *text = ballast_format_value (metric, value, scale);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_time_has_three_digits (void)
{
  g_autoptr (BallastMetric) time = ballast_metric_new ("TIME", "us", BALLAST_COMBINE_SUM);

  assert_text (time, 2410000, BALLAST_SCALE_AUTO, "2.41 s");
  assert_text (time, 1200, BALLAST_SCALE_AUTO, "1.20 ms");
  assert_text (time, 999.6, BALLAST_SCALE_AUTO, "1.00 ms");
  assert_text (time, 999.4, BALLAST_SCALE_AUTO, "999 µs");
  assert_text (time, 99.96, BALLAST_SCALE_AUTO, "100 µs");
  assert_text (time, 0.25, BALLAST_SCALE_AUTO, "250 ns");
  assert_text (time, -1500, BALLAST_SCALE_AUTO, "-1.50 ms");
  assert_text (time, 15014e6, BALLAST_SCALE_AUTO, "15014 s");
  assert_text (time, 0, BALLAST_SCALE_AUTO, "0");
  assert_text (time, NAN, BALLAST_SCALE_AUTO, "");
}

static void
test_chosen_unit_never_rounds_to_zero (void)
{
  g_autoptr (BallastMetric) time = ballast_metric_new ("TIME", "us", BALLAST_COMBINE_SUM);
  g_autoptr (BallastMetric) seconds = ballast_metric_new ("REALTIME (sec)", "sec", BALLAST_COMBINE_SUM);

  assert_text (time, 2410000, BALLAST_SCALE_SECONDS, "2.410 s");
  assert_text (time, 12, BALLAST_SCALE_SECONDS, "0.0000120 s");
  assert_text (time, 2410000, BALLAST_SCALE_MICROSECONDS, "2410000 µs");
  assert_text (time, 2410000.5, BALLAST_SCALE_UNSCALED, "2410000.5 µs");
  assert_text (seconds, 2.41, BALLAST_SCALE_MILLISECONDS, "2410.000 ms");
  assert_text (seconds, 0.0012, BALLAST_SCALE_UNSCALED, "0.0012 s");
}

static void
test_counts_scale_when_long (void)
{
  assert_text (NULL, 9999, BALLAST_SCALE_AUTO, "9999");
  assert_text (NULL, 12800128, BALLAST_SCALE_AUTO, "12.8 M");
  assert_text (NULL, 12800128, BALLAST_SCALE_SECONDS, "12.8 M");
  assert_text (NULL, 12800128, BALLAST_SCALE_UNSCALED, "12800128");
  assert_text (NULL, 0.0625, BALLAST_SCALE_AUTO, "0.0625");
  assert_text (NULL, 20, BALLAST_SCALE_AUTO, "20");
}

static void
test_small_share_is_not_zero (void)
{
  g_autofree char *tiny = ballast_format_share (1e-6);
  g_autofree char *none = ballast_format_share (0);
  g_autofree char *part = ballast_format_share (0.4234);

  g_assert_cmpstr (tiny, ==, "<0.1%");
  g_assert_cmpstr (none, ==, "0.0%");
  g_assert_cmpstr (part, ==, "42.3%");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/units/time-has-three-digits", test_time_has_three_digits);
  g_test_add_func ("/units/chosen-unit-never-rounds-to-zero", test_chosen_unit_never_rounds_to_zero);
  g_test_add_func ("/units/counts-scale-when-long", test_counts_scale_when_long);
  g_test_add_func ("/units/small-share-is-not-zero", test_small_share_is_not_zero);
  return g_test_run ();
}
