/* The efficiencies of the POP centre: what part of the application threads' time is useful, and why the rest is not. */

#include "analysis/ballast-analysis-private.h"
#include "model/ballast-units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NOTABLE_START_STOP 0.05

/* Cost that may belong to another part of the run is harmless while it is this small. */
#define TOLERATED_DOUBT 0.005

/* While a process's first thread starts up or shuts down, its other threads wait for that, if they exist by then. */
static void
share_start_stop (BallastAnalysis *self, double *waits, double *start_stop)
{
  const double *totals = ballast_series_get_values (self->totals, NULL);

  for (guint thread = 0, first = 0; thread < self->trial->n_threads; thread++)
    {
      if (ballast_analysis_starts_process (self, thread))
        first = thread;

      double absence = MAX (0, totals[first] - totals[thread]);
      double part = MIN (start_stop[first] - start_stop[thread] - absence, waits[thread]);

      if (part > 0 && !isnan (start_stop[first]))
        {
          waits[thread] -= part;
          start_stop[thread] += part;
        }
    }
}

static void
gather_activities (BallastAnalysis *self)
{
  gsize n_threads = self->trial->n_threads;
  g_autoptr (GArray) waits = ballast_analysis_sum_waits (self);
  double *sums = (double *) waits->data;
  g_autofree guint8 *counts = g_new0 (guint8, n_threads);
  const double *totals = ballast_series_get_values (self->totals, NULL);

  share_start_stop (self, sums + BALLAST_ACTIVITY_WAIT * n_threads, sums + BALLAST_ACTIVITY_START_STOP * n_threads);
  for (gsize thread = 0; thread < n_threads; thread++)
    {
      double useful = totals[thread] - sums[BALLAST_ACTIVITY_WAIT * n_threads + thread] -
                      sums[BALLAST_ACTIVITY_START_STOP * n_threads + thread];

      sums[thread] = useful < 0 ? 0 : useful;
      counts[thread] = self->roles[thread] <= BALLAST_ROLE_WORKER;
      for (gsize activity = 0; activity < BALLAST_N_ACTIVITIES && !counts[thread]; activity++)
        sums[activity * n_threads + thread] = NAN;
    }
  for (gsize activity = 0; activity < BALLAST_N_ACTIVITIES; activity++)
    self->activities[activity] = ballast_series_new (sums + activity * n_threads, counts, n_threads);
}

/* Ranks do not start together, so the part of the run that start-up takes is what the longest thread loses to it. */
static double
measure_steady_runtime (BallastAnalysis *self)
{
  const double *totals = ballast_series_get_values (self->totals, NULL);
  const double *start_stop = ballast_series_get_values (self->activities[BALLAST_ACTIVITY_START_STOP], NULL);
  double longest = 0;

  for (guint thread = 0; thread < self->trial->n_threads; thread++)
    if (self->roles[thread] <= BALLAST_ROLE_WORKER)
      longest = MAX (longest, totals[thread] - start_stop[thread]);
  return self->n_application_threads > 0 && longest < (1 - NOTABLE_START_STOP) * self->runtime ? longest : NAN;
}

static void
measure_from_sums (BallastAnalysis *self)
{
  double sums[BALLAST_N_ACTIVITIES] = { 0 };

  for (guint procedure = 0; procedure < self->procedures->len; procedure++)
    sums[ballast_analysis_procedure (self, procedure)->activity] +=
        ballast_analysis_procedure (self, procedure)->summary.sum;

  if (self->trial->n_threads > 0)
    {
      self->mean_useful = sums[BALLAST_ACTIVITY_WORK] / self->trial->n_threads;
      self->mean_waiting = sums[BALLAST_ACTIVITY_WAIT] / self->trial->n_threads;
    }
  if (self->trial->n_threads == 1)
    self->max_useful = self->mean_useful;
}

static gboolean
has_doubtful_waits (BallastAnalysis *self)
{
  double doubt = 0;

  for (guint procedure = 0; procedure < self->procedures->len; procedure++)
    {
      const BallastProcedure *at = ballast_analysis_procedure (self, procedure);

      doubt += !at->is_exact && at->activity != BALLAST_ACTIVITY_WORK ? fmin (at->summary.max, at->summary.sum) : 0;
    }
  return doubt > TOLERATED_DOUBT * self->runtime;
}

/* HPCToolkit charges a GPU's time to the thread that launched the work, under names such as GPUOP and GKER. */
gboolean
ballast_is_time_of_gpu (BallastMetric *metric)
{
  static const char *const prefixes[] = { "GPU", "GKER", "GMEM", "GMSET", "GXCOPY", "GICOPY", "GSYNC", "TAUGPU" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (ballast_metric_get_name (metric), prefixes[i]))
      return TRUE;
  return FALSE;
}

/**
 * ballast_analysis_measures_runtime:
 * @self: an analysis
 *
 * Returns: whether the metric is the threads' own time, so that the longest thread's total is how long the run took
 */
gboolean
ballast_analysis_measures_runtime (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), FALSE);

  BallastMetric *metric = ballast_trial_get_metric (self->trial, self->metric);

  return ballast_metric_is_time (metric) && !ballast_is_time_of_gpu (metric);
}

void
ballast_analysis_measure_efficiency (BallastAnalysis *self)
{
  BallastMetric *metric = ballast_trial_get_metric (self->trial, self->metric);

  self->mean_useful = self->max_useful = self->mean_waiting = self->steady_runtime = NAN;
  if (has_doubtful_waits (self))
    {
      self->efficiency_gap =
          _ ("The call paths are too short to say how much of the waiting lies in this part of the run.");
      return;
    }

  if (self->totals != NULL)
    {
      gather_activities (self);
      self->mean_useful = ballast_series_get_mean_of_ran (self->activities[BALLAST_ACTIVITY_WORK]);
      self->max_useful = ballast_series_get_statistic (self->activities[BALLAST_ACTIVITY_WORK], BALLAST_STATISTIC_MAX);
      self->mean_waiting = ballast_series_get_mean_of_ran (self->activities[BALLAST_ACTIVITY_WAIT]);
      self->steady_runtime = measure_steady_runtime (self);
    }
  else
    measure_from_sums (self);

  if (!ballast_metric_is_time (metric))
    self->efficiency_gap = _ ("Efficiencies need a metric of time.");
  else if (ballast_is_time_of_gpu (metric))
    self->efficiency_gap = _ ("Efficiencies need the threads’ own time, and this metric is a GPU’s.");
}

static double
compute (BallastAnalysis *self, BallastEfficiency efficiency, double runtime)
{
  double dividend = efficiency == BALLAST_EFFICIENCY_COMMUNICATION ? self->max_useful : self->mean_useful;
  double divisor = efficiency == BALLAST_EFFICIENCY_LOAD_BALANCE ? self->max_useful : runtime;

  return self->efficiency_gap == NULL && divisor > 0 && !isnan (runtime) ? dividend / divisor : NAN;
}

double
ballast_analysis_get_efficiency (BallastAnalysis *self, BallastEfficiency efficiency)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NAN);

  return compute (self, efficiency, self->runtime);
}

double
ballast_analysis_get_steady_runtime (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NAN);

  return self->steady_runtime;
}

double
ballast_analysis_get_steady_efficiency (BallastAnalysis *self, BallastEfficiency efficiency)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NAN);

  return compute (self, efficiency, self->steady_runtime);
}

/**
 * ballast_analysis_get_efficiency_caveat:
 * @self: an analysis
 *
 * Returns: (nullable): why the efficiencies may be too good, if they may
 */
const char *
ballast_analysis_get_efficiency_caveat (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NULL);

  return self->efficiency_gap == NULL && self->n_application_threads > 1 && self->mean_waiting == 0
             ? _ ("No waits are timed, so any time in MPI or at a barrier counts as work.")
             : NULL;
}

gboolean
ballast_analysis_lacks_marked_waits (BallastAnalysis *self)
{
  return g_strcmp0 (self->trial->format, "recording") == 0 && ballast_analysis_get_efficiency_caveat (self) != NULL;
}

/**
 * ballast_efficiency_get_title:
 * @efficiency: one of the three
 *
 * Returns: its translated name
 */
const char *
ballast_efficiency_get_title (BallastEfficiency efficiency)
{
  static const char *const titles[] = { N_ ("Load balance"), N_ ("Communication"), N_ ("Parallel efficiency") };

  g_return_val_if_fail (efficiency < G_N_ELEMENTS (titles), NULL);

  return _ (titles[efficiency]);
}

/**
 * ballast_analysis_explain_efficiency:
 * @self: an analysis
 * @efficiency: one of the three
 *
 * Returns: (transfer full): how the figure comes about, or why there is none
 */
char *
ballast_analysis_explain_efficiency (BallastAnalysis *self, BallastEfficiency efficiency)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NULL);

  if (self->efficiency_gap != NULL)
    return g_strdup (self->efficiency_gap);
  if (isnan (ballast_analysis_get_efficiency (self, efficiency)))
    return g_strdup (self->totals == NULL
                         ? _ ("This figure needs each thread’s values, and the profile keeps only statistics.")
                         : _ ("No thread has a known useful time."));

  BallastMetric *metric = ballast_trial_get_metric (self->trial, self->metric);
  g_autofree char *mean = ballast_format_value (metric, self->mean_useful, BALLAST_SCALE_AUTO);
  g_autofree char *max = ballast_format_value (metric, self->max_useful, BALLAST_SCALE_AUTO);
  g_autofree char *runtime = ballast_format_value (metric, self->runtime, BALLAST_SCALE_AUTO);

  if (efficiency == BALLAST_EFFICIENCY_LOAD_BALANCE)
    return g_strdup_printf (
        _ ("How evenly the work is shared: the threads’ mean useful time, %s, over the greatest, %s. Useful time is a thread’s total less its waiting."),
        mean, max);
  if (efficiency == BALLAST_EFFICIENCY_COMMUNICATION)
    return g_strdup_printf (
        _ ("How little even the busiest thread waits: the greatest useful time, %s, over the runtime, %s. All of MPI counts as waiting."),
        max, runtime);
  return g_strdup_printf (
      _ ("Load balance times communication: the threads’ mean useful time, %s, over the runtime, %s."), mean, runtime);
}
