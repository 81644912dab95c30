/* One run of a series: its size, the threads that count, and its time. */

#include "comparison/ballast-scaling-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/*
 * A run's size must not depend on a filter, a focus or a metric, under which some of its threads may have no cost. So
 * the application's threads are those of the trial as it was read, in its default metric.
 */
static BallastAnalysis *
analyse_whole_run (BallastTrial *trial, guint metric, BallastRules *rules, GCancellable *cancellable, GError **error)
{
  BallastTrial *whole = ballast_trial_get_original (trial);
  guint usual = ballast_trial_get_default_metric (whole);

  return ballast_metric_adds_up (ballast_trial_get_metric (whole, usual)) &&
                 ballast_metric_adds_up (ballast_trial_get_metric (trial, metric))
             ? ballast_analysis_new (whole, usual, rules, cancellable, error)
             : ballast_analysis_new (trial, metric, rules, cancellable, error);
}

/* Returns whether the threads that count are the application's. A GPU's metric can lie on its streams alone. */
static gboolean
leave_out_helpers (BallastScalingRun *run, BallastAnalysis *whole)
{
  BallastPart storage;
  BallastParts total = ballast_parts_of_total (run->trial, &storage);
  g_autoptr (BallastSeries) series = ballast_parts_dup_series (&total, BALLAST_QUANTITY_INCLUSIVE, run->metric);
  g_autoptr (GArray) own = ballast_index_array_new ();
  g_autoptr (GArray) others = ballast_index_array_new ();
  gboolean own_have_cost = FALSE;

  if (series == NULL || run->trial->lacks_threads)
    return TRUE;

  const double *totals = ballast_series_get_values (series, NULL);

  for (guint thread = 0; thread < run->trial->n_threads; thread++)
    {
      gboolean is_own = ballast_analysis_is_application_thread (whole, thread);
      gboolean has_cost = fabs (totals[thread]) > 0;

      if (ballast_trial_is_thread_chosen (run->trial, thread) && (is_own || has_cost))
        ballast_index_array_add (is_own ? own : others, thread);
      own_have_cost |= is_own && has_cost;
    }

  GArray *counted = own_have_cost || others->len == 0 ? own : others;

  if (counted->len > 0 && counted->len < ballast_trial_get_n_chosen_threads (run->trial))
    {
      g_autoptr (BallastTrial) given = run->trial;

      run->trial = ballast_trial_choose_threads (given, (const guint *) counted->data, counted->len, NULL);
    }
  run->n_left_out = counted == own ? others->len : 0;
  return counted == own;
}

gboolean
ballast_scaling_measure_run (BallastScaling *self, BallastScalingRun *run, BallastRules *rules,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastAnalysis) whole = analyse_whole_run (run->trial, run->metric, rules, cancellable, error);

  if (whole == NULL)
    return FALSE;

  gboolean is_sample = run->trial->n_chosen > 0;
  guint n_own = run->trial->lacks_threads ? 0 : ballast_analysis_get_n_application_threads (whole);

  run->n_threads = n_own > 0 ? n_own : run->trial->n_threads;
  if (self->key == NULL && run->n_threads == 0)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   _ ("%s does not say how many threads ran, so it has no place in a series by threads."), run->label);
      return FALSE;
    }

  is_sample &= leave_out_helpers (run, whole);
  run->analysis = ballast_analysis_get_trial (whole) == run->trial && ballast_analysis_get_metric (whole) == run->metric
                      ? g_object_ref (whole)
                      : ballast_analysis_new (run->trial, run->metric, rules, cancellable, error);
  if (run->analysis == NULL)
    return FALSE;

  double factor = ballast_pairing_get_factor (self->pairing, run->index);
  guint n_counted = ballast_trial_get_n_chosen_threads (run->trial);

  self->is_of_chosen_threads |= is_sample;
  run->x = self->key == NULL ? run->n_threads : run->x;
  run->time = factor * ballast_analysis_get_runtime (run->analysis);
  run->to_mean = n_counted > 0 ? factor / n_counted : NAN;

  /* The sum over a fixed choice of threads would fall as threads are added, so the choice stands for all. */
  run->to_cost = self->kind == BALLAST_SCALING_WEAK ? run->to_mean : is_sample ? run->to_mean * run->n_threads : factor;
  return TRUE;
}
