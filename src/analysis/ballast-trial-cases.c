/* The cases that a trial has at most one of: its serial work, its waiting, and its instrumentation. */

#include "analysis/ballast-case-private.h"

#include <math.h>

/* "A few" threads are at most one in this many; or two, where those are at most a quarter. */
#define FEW_AMONG 16

/* The others idle through all of some work if they idle for this part of it. */
#define NEARLY_ALL 0.9

/* TAU's own thresholds for throttling a timer. */
#define MANY_CALLS 100000
#define SHORT_CALL_SECONDS 10e-6

static guint
count_processes (BallastAnalysis *analysis)
{
  guint n_processes = 0;

  for (guint thread = 0; thread < analysis->trial->threads->len; thread++)
    n_processes += ballast_analysis_starts_process (analysis, thread);
  return n_processes;
}

/* In a run with several threads to a process, what only each process's first thread does is serial too. */
static gboolean
is_serial (BallastAnalysis *analysis, BallastSeries *series, guint n_few)
{
  guint n_ran = ballast_series_get_n_ran (series);

  for (guint thread = 0; thread < analysis->trial->n_threads; thread++)
    if (ballast_series_ran_on (series, thread) &&
        (analysis->roles[thread] > BALLAST_ROLE_WORKER ||
         (n_ran > n_few && !ballast_analysis_starts_process (analysis, thread))))
      return FALSE;
  return TRUE;
}

static gboolean
may_be_serial (BallastAnalysis *analysis, guint procedure, guint most_threads, const guint8 *claimed)
{
  const BallastProcedure *at = ballast_analysis_procedure (analysis, procedure);

  return at->activity == BALLAST_ACTIVITY_WORK && at->is_exact && !claimed[procedure] && at->summary.n_ran > 0 &&
         at->summary.n_ran <= most_threads && at->summary.max > 0;
}

static void
set_serial (BallastCase *self, double serial, double idle)
{
  self->procedure = ballast_index_at (self->members, 0);
  self->facts[BALLAST_FACT_SERIAL] = self->facts[BALLAST_FACT_SAVING] = serial;
  self->facts[BALLAST_FACT_SHARE] = serial / self->analysis->runtime;
  self->facts[BALLAST_FACT_IDLE] = idle;
}

/* Statistics do not say whether it was the same thread each time, so this is an upper bound. */
static BallastCase *
find_serial_in_summaries (BallastAnalysis *analysis, guint n_few, const guint8 *claimed)
{
  g_autoptr (BallastCase) self = ballast_case_new (analysis, BALLAST_NONE);
  double serial = 0;

  for (guint procedure = 0; procedure < analysis->procedures->len; procedure++)
    if (may_be_serial (analysis, procedure, n_few, claimed))
      {
        ballast_index_array_add (self->members, procedure);
        serial += ballast_analysis_procedure (analysis, procedure)->summary.max;
      }
  if (self->members->len == 0)
    return NULL;

  set_serial (
      self,
      MIN (serial, analysis->mean_waiting * analysis->n_application_threads / (analysis->n_application_threads - 1)),
      analysis->runtime - analysis->mean_useful);
  self->facts[BALLAST_FACT_THREADS] = ballast_analysis_procedure (analysis, self->procedure)->summary.n_ran;
  return g_steal_pointer (&self);
}

/* Keeps the members that the worst thread ran, costliest there first. */
static void
order_members (BallastCase *self)
{
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (BallastRanked));
  BallastMeasure on_worst = { self->analysis->metric, BALLAST_STATISTIC_THREAD, self->worst };

  for (guint i = 0; i < self->members->len; i++)
    {
      BallastParts parts = ballast_analysis_get_parts (self->analysis, ballast_index_at (self->members, i));
      BallastRanked member = { ballast_parts_get_value (&parts, BALLAST_QUANTITY_EXCLUSIVE, &on_worst),
                               ballast_index_at (self->members, i) };

      if (member.amount > 0)
        g_array_append_val (kept, member);
    }

  g_array_sort (kept, ballast_compare_ranked);
  g_array_set_size (self->members, 0);
  for (guint i = 0; i < kept->len; i++)
    ballast_index_array_add (self->members, g_array_index (kept, BallastRanked, i).procedure);
}

/* Every thread has something of its own, such as a sample in a rare place. Only the excess over that is serial. */
static void
measure_serial (BallastCase *self, const double *sums, const guint8 *ran)
{
  BallastAnalysis *analysis = self->analysis;
  guint n_threads = analysis->trial->n_threads;
  const double *useful = ballast_series_get_values (analysis->activities[BALLAST_ACTIVITY_WORK], NULL);
  g_autofree guint8 *counts = g_new0 (guint8, n_threads);
  double idle = 0;
  guint n_others = 0;

  self->series = ballast_series_new (sums, ran, n_threads);
  self->worst = ballast_series_get_worst_thread (self->series);
  for (guint thread = 0; thread < n_threads; thread++)
    {
      counts[thread] = analysis->roles[thread] <= BALLAST_ROLE_WORKER && thread != self->worst;

      /* Those that do much of it themselves are not among the others, who wait. */
      gboolean is_other = counts[thread] && sums[thread] < sums[self->worst] / 2;

      idle += is_other ? analysis->runtime - useful[thread] : 0;
      n_others += is_other;
    }

  g_autoptr (BallastSeries) others = ballast_series_new (sums, counts, n_threads);
  double usual = MIN (ballast_series_get_median_of_ran (others), ballast_series_get_mean_of_ran (others));

  order_members (self);
  set_serial (self,
              sums[self->worst] -
                  (ballast_series_get_n_ran (self->series) * 2 > analysis->n_application_threads ? usual : 0),
              idle / MAX (1, n_others));
  self->facts[BALLAST_FACT_THREADS] = ballast_analysis_procedure (analysis, self->procedure)->summary.n_ran;
  counts[self->worst] = TRUE;
  ballast_case_find_waits (self, counts);
}

/* A master that hands out work is less busy than its workers, who go on while it does so. */
static gboolean
runs_beside_the_others (BallastCase *self)
{
  const double *useful = ballast_series_get_values (self->analysis->activities[BALLAST_ACTIVITY_WORK], NULL);

  return useful[self->worst] < self->analysis->mean_useful &&
         self->facts[BALLAST_FACT_IDLE] < NEARLY_ALL * self->facts[BALLAST_FACT_SERIAL];
}

BallastCase *
ballast_find_serial_work (BallastAnalysis *analysis, const guint8 *claimed)
{
  guint n_threads = analysis->trial->n_threads;
  guint n_few = MAX (analysis->n_application_threads >= 8 ? 2 : 1, analysis->n_application_threads / FEW_AMONG);

  if (analysis->n_application_threads < 2)
    return NULL;
  if (analysis->totals == NULL)
    return find_serial_in_summaries (analysis, n_few, claimed);

  guint n_processes = count_processes (analysis);
  guint most_threads = analysis->n_application_threads >= 2 * n_processes ? MAX (n_few, n_processes) : n_few;
  g_autoptr (BallastCase) self = ballast_case_new (analysis, BALLAST_NONE);
  g_autofree double *sums = g_new0 (double, n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, n_threads);

  for (guint procedure = 0; procedure < analysis->procedures->len; procedure++)
    {
      g_autoptr (BallastSeries) series = may_be_serial (analysis, procedure, most_threads, claimed)
                                             ? ballast_analysis_dup_series (analysis, procedure)
                                             : NULL;

      if (series == NULL || !is_serial (analysis, series, n_few))
        continue;

      const double *values = ballast_series_get_values (series, NULL);

      ballast_index_array_add (self->members, procedure);
      for (guint thread = 0; thread < n_threads; thread++)
        if (values[thread] > 0)
          {
            sums[thread] += values[thread];
            ran[thread] = TRUE;
          }
    }
  if (self->members->len == 0 || analysis->activities[BALLAST_ACTIVITY_WORK] == NULL)
    return NULL;

  measure_serial (self, sums, ran);
  return runs_beside_the_others (self) ? NULL : g_steal_pointer (&self);
}

/* What a wait costs the mean application thread, if it is for a GPU. A stream's own record of it does not count. */
static double
measure_gpu_wait (BallastAnalysis *analysis, guint procedure)
{
  const BallastProcedure *at = ballast_analysis_procedure (analysis, procedure);

  if (analysis->n_application_threads == 0 ||
      ballast_rules_interpret (analysis->rules, ballast_trial_peek_symbol (analysis->trial, at->symbol),
                               BALLAST_MEANS_GPU_WAIT, BALLAST_MEANS_GPU_WAIT) == BALLAST_MEANS_NOTHING)
    return 0;

  g_autoptr (BallastSeries) series = ballast_analysis_dup_series (analysis, procedure);
  const double *values = series != NULL ? ballast_series_get_values (series, NULL) : NULL;
  double sum = series != NULL ? 0 : at->summary.sum;

  for (guint thread = 0; values != NULL && thread < analysis->trial->n_threads; thread++)
    sum += analysis->roles[thread] <= BALLAST_ROLE_WORKER ? values[thread] : 0;
  return sum / analysis->n_application_threads;
}

BallastCase *
ballast_find_waiting (BallastAnalysis *analysis, double savings, double minor_savings)
{
  g_autoptr (BallastCase) self = ballast_case_new (analysis, BALLAST_NONE);
  double all_savings = 0;

  for (guint procedure = 0; procedure < analysis->procedures->len; procedure++)
    {
      BallastFacts facts;

      ballast_analysis_get_facts (analysis, procedure, &facts);
      if (facts.activity == BALLAST_ACTIVITY_WAIT && ballast_analysis_procedure (analysis, procedure)->is_exact)
        ballast_index_array_add (self->members, procedure);
      else if (facts.activity == BALLAST_ACTIVITY_WORK)
        all_savings += facts.saving;
    }
  if (self->members->len == 0)
    return NULL;

  /* Imbalance in one part of a run can cancel that in another, so the findings may explain more than the totals do.
   * Without the threads' totals, every procedure's imbalance has to be allowed for. */
  double imbalance = isnan (analysis->max_useful) ? all_savings : analysis->max_useful - analysis->mean_useful;
  double explained = isnan (imbalance) ? NAN : MIN (MAX (imbalance, savings), analysis->mean_waiting);

  self->procedure = ballast_index_at (self->members, 0);
  g_set_object (&self->series, analysis->activities[BALLAST_ACTIVITY_WAIT]);
  self->facts[BALLAST_FACT_WAITING] = analysis->mean_waiting;
  self->facts[BALLAST_FACT_GPU_WAITING] = 0;
  for (guint i = 0; i < self->members->len; i++)
    self->facts[BALLAST_FACT_GPU_WAITING] += measure_gpu_wait (analysis, ballast_index_at (self->members, i));
  self->facts[BALLAST_FACT_EXPLAINED] = explained;
  self->facts[BALLAST_FACT_UNEXPLAINED] = analysis->mean_waiting - explained;
  self->facts[BALLAST_FACT_SAVING] =
      analysis->mean_waiting - MIN (MAX (savings + minor_savings, explained), analysis->mean_waiting);
  self->facts[BALLAST_FACT_SHARE] = self->facts[BALLAST_FACT_UNEXPLAINED] / analysis->runtime;
  return g_steal_pointer (&self);
}

BallastCase *
ballast_find_instrumentation (BallastAnalysis *analysis)
{
  BallastTrial *trial = analysis->trial;
  BallastMeasure time = { ballast_trial_get_default_metric (trial) };
  double seconds_per_unit = ballast_metric_get_seconds_per_unit (ballast_trial_get_metric (trial, time.metric));
  g_autoptr (GArray) timers = g_array_new (FALSE, FALSE, sizeof (BallastRanked));
  g_autoptr (BallastCase) self = ballast_case_new (analysis, BALLAST_NONE);
  double short_calls = 0;

  for (guint procedure = 0; procedure < analysis->procedures->len && trial->has_calls; procedure++)
    {
      const BallastProcedure *at = ballast_analysis_procedure (analysis, procedure);
      BallastParts parts = ballast_analysis_get_parts (analysis, procedure);
      double calls = ballast_parts_get_value (&parts, BALLAST_QUANTITY_CALLS, &time);
      BallastRanked timer = {
        calls / MAX (1, at->summary.n_ran > 0 ? at->summary.n_ran : analysis->n_application_threads), procedure
      };
      gboolean is_short =
          timer.amount >= MANY_CALLS && seconds_per_unit > 0 &&
          ballast_parts_get_value (&parts, BALLAST_QUANTITY_PER_CALL, &time) * seconds_per_unit < SHORT_CALL_SECONDS;

      if (is_short || (ballast_trial_get_symbol_flags (trial, at->symbol) & BALLAST_SYMBOL_THROTTLED))
        g_array_append_val (timers, timer);
      short_calls += is_short ? calls : 0;
    }
  if (timers->len == 0)
    return NULL;

  g_array_sort (timers, ballast_compare_ranked);
  for (guint i = 0; i < timers->len; i++)
    {
      guint procedure = g_array_index (timers, BallastRanked, i).procedure;
      gboolean is_throttled =
          (ballast_trial_get_symbol_flags (trial, ballast_analysis_procedure (analysis, procedure)->symbol) &
           BALLAST_SYMBOL_THROTTLED) != 0;

      ballast_index_array_add (is_throttled ? self->throttled : self->members, procedure);
    }

  self->procedure = g_array_index (timers, BallastRanked, 0).procedure;
  self->series = ballast_analysis_dup_series (analysis, self->procedure);
  self->facts[BALLAST_FACT_THROTTLED] = self->throttled->len;
  self->facts[BALLAST_FACT_SHORT_CALLS] = short_calls / MAX (1, analysis->n_application_threads);
  return g_steal_pointer (&self);
}
