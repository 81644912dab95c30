#include "model/ballast-progress.h"

#define STEPS 10000

/* A worker stores how far it is, and whoever shows that polls it: no signal crosses threads. */
struct _BallastProgress
{
  GObject parent_instance;

  int steps_done;
};

G_DEFINE_FINAL_TYPE (BallastProgress, ballast_progress, G_TYPE_OBJECT)

static void
ballast_progress_class_init (BallastProgressClass *klass)
{
}

static void
ballast_progress_init (BallastProgress *self)
{
}

/**
 * ballast_progress_new:
 *
 * Returns: (transfer full): a progress at 0, which any thread may set and read
 */
BallastProgress *
ballast_progress_new (void)
{
  return g_object_new (BALLAST_TYPE_PROGRESS, NULL);
}

double
ballast_progress_get_fraction (BallastProgress *self)
{
  g_return_val_if_fail (BALLAST_IS_PROGRESS (self), 0);

  return (double) g_atomic_int_get (&self->steps_done) / STEPS;
}

/**
 * ballast_progress_set_fraction:
 * @self: (nullable): a progress, or %NULL if nobody watches
 * @fraction: from 0 to 1
 */
void
ballast_progress_set_fraction (BallastProgress *self, double fraction)
{
  if (self != NULL && fraction >= 0)
    g_atomic_int_set (&self->steps_done, (int) (MIN (fraction, 1) * STEPS));
}
