#include "model/ballast-series-private.h"

#include "model/ballast-arrays-private.h"

#include <math.h>

struct _BallastSeries
{
  GObject parent_instance;

  double *values;
  guint8 *ran;
  guint n_threads;
  guint n_ran;
  double sum_of_ran;
  BallastSummary summary; /* of the values that are known */
  gboolean is_partial;
};

G_DEFINE_FINAL_TYPE (BallastSeries, ballast_series, G_TYPE_OBJECT)

static void
ballast_series_finalize (GObject *object)
{
  BallastSeries *self = BALLAST_SERIES (object);

  g_free (self->values);
  g_free (self->ran);

  G_OBJECT_CLASS (ballast_series_parent_class)->finalize (object);
}

static void
ballast_series_class_init (BallastSeriesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_series_finalize;
}

static void
ballast_series_init (BallastSeries *self)
{
}

static void
summarize (BallastSeries *self)
{
  g_autofree double *known = g_new (double, self->n_threads);
  guint n_known = 0;
  guint worst = BALLAST_NONE;

  for (guint thread = 0; thread < self->n_threads; thread++)
    {
      double value = self->values[thread];

      self->n_ran += self->ran[thread] != 0;
      if (isnan (value))
        {
          self->is_partial |= self->ran[thread] != 0;
          continue;
        }
      known[n_known++] = value;
      self->sum_of_ran += self->ran[thread] ? value : 0;
      if (self->ran[thread] && (worst == BALLAST_NONE || value > self->values[worst]))
        worst = thread;
    }

  self->summary = ballast_summary_of (known, n_known);
  self->summary.worst = worst;
}

/**
 * ballast_series_new:
 * @values: (array length=n_threads): a value for each thread
 * @ran: (array length=n_threads) (nullable): whether each thread ran the scope; %NULL if all did
 * @n_threads: the number of threads
 *
 * A thread that never ran the scope has 0, or NaN where the quantity is a ratio: statistics then pass over it. NaN on a
 * thread that did run it makes the statistics unknown.
 *
 * Returns: (transfer full): a series with a copy of the values
 */
BallastSeries *
ballast_series_new (const double *values, const guint8 *ran, guint n_threads)
{
  g_return_val_if_fail (values != NULL && n_threads > 0, NULL);

  BallastSeries *self = g_object_new (BALLAST_TYPE_SERIES, NULL);

  self->n_threads = n_threads;
  self->values = g_memdup2 (values, n_threads * sizeof *values);
  self->ran = ran != NULL ? g_memdup2 (ran, n_threads) : memset (g_malloc (n_threads), TRUE, n_threads);
  summarize (self);

  return self;
}

guint
ballast_series_get_n_threads (BallastSeries *self)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self), 0);

  return self->n_threads;
}

/**
 * ballast_series_get_values:
 * @self: a series
 * @n_threads: (out) (optional): the number of values
 *
 * Returns: (array length=n_threads) (transfer none): the values, by thread index
 */
const double *
ballast_series_get_values (BallastSeries *self, guint *n_threads)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self), NULL);

  if (n_threads != NULL)
    *n_threads = self->n_threads;
  return self->values;
}

gboolean
ballast_series_ran_on (BallastSeries *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self) && thread < self->n_threads, FALSE);

  return self->ran[thread] != 0;
}

guint
ballast_series_get_n_ran (BallastSeries *self)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self), 0);

  return self->n_ran;
}

/**
 * ballast_series_get_statistic:
 * @self: a series
 * @statistic: any but %BALLAST_STATISTIC_THREAD
 *
 * Returns: the statistic over all threads, or NaN
 */
double
ballast_series_get_statistic (BallastSeries *self, BallastStatistic statistic)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self) && statistic != BALLAST_STATISTIC_THREAD, NAN);

  if (self->is_partial || self->summary.n_ran == 0)
    return NAN;
  return ballast_summary_get_statistic (&self->summary, statistic, self->summary.n_ran);
}

/**
 * ballast_series_get_mean_of_ran:
 * @self: a series
 *
 * Returns: the mean over the threads that ran the scope, or NaN if none did
 */
double
ballast_series_get_mean_of_ran (BallastSeries *self)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self), NAN);

  return self->n_ran > 0 && !self->is_partial ? self->sum_of_ran / self->n_ran : NAN;
}

/**
 * ballast_series_get_worst_thread:
 * @self: a series
 *
 * Returns: the first thread with the greatest value, or %BALLAST_NONE if none ran the scope
 */
guint
ballast_series_get_worst_thread (BallastSeries *self)
{
  g_return_val_if_fail (BALLAST_IS_SERIES (self), BALLAST_NONE);

  return self->summary.worst;
}

double
ballast_series_get_worst_ratio (BallastSeries *self)
{
  double mean = ballast_series_get_mean_of_ran (self);

  return mean > 0 ? self->values[self->summary.worst] / mean : NAN;
}

static GArray *
list_values_of_ran (BallastSeries *self)
{
  GArray *values = g_array_sized_new (FALSE, FALSE, sizeof (double), self->n_ran);

  for (guint thread = 0; thread < self->n_threads; thread++)
    if (self->ran[thread])
      g_array_append_val (values, self->values[thread]);
  return values;
}

BallastSummary
ballast_series_summarize_ran (BallastSeries *self)
{
  if (self->n_ran == self->n_threads && !self->is_partial)
    return self->summary;

  g_autoptr (GArray) values = list_values_of_ran (self);
  BallastSummary summary = ballast_summary_of ((const double *) values->data, values->len);

  summary.worst = self->summary.worst;
  return summary;
}

double
ballast_series_get_median_of_ran (BallastSeries *self)
{
  if (self->n_ran == 0 || self->is_partial)
    return NAN;

  g_autoptr (GArray) values = list_values_of_ran (self);

  g_array_sort (values, ballast_compare_doubles);
  return (g_array_index (values, double, (values->len - 1) / 2) + g_array_index (values, double, values->len / 2)) / 2;
}

double
ballast_series_correlate (BallastSeries *self, BallastSeries *other, const guint8 *counts)
{
  double n = 0;
  double mean_x = 0;
  double mean_y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;

  for (guint thread = 0; thread < self->n_threads; thread++)
    {
      double dx = self->values[thread] - mean_x;
      double dy = other->values[thread] - mean_y;

      if (isnan (dx) || isnan (dy) || (counts != NULL && !counts[thread]))
        continue;
      mean_x += dx / ++n;
      mean_y += dy / n;
      xx += dx * (self->values[thread] - mean_x);
      yy += dy * (other->values[thread] - mean_y);
      xy += dx * (other->values[thread] - mean_y);
    }
  return xx > 0 && yy > 0 ? CLAMP (xy / sqrt (xx * yy), -1, 1) : NAN;
}
