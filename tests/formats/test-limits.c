#include "support/testing.h"

static void
test_sample_under_cap (void)
{
  g_autoptr (BallastTrial) trial = NULL;

  if (!testing_under_memory_cap (32))
    return;

  trial = testing_open_sample ("hpctoolkit-solver");
  g_assert_cmpuint (ballast_trial_get_n_metrics (trial), >, 0);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/limits/sample-under-cap", test_sample_under_cap);
  return g_test_run ();
}
