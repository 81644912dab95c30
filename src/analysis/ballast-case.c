#include "analysis/ballast-case-private.h"

#include <math.h>

#define OUTLIER_FACTOR 1.5
#define MAX_WAITS 3
#define LEAST_YARDSTICK 0.2

/* A wait mirrors some work if it tends to be short where that is long, and by a fair part of the saving. */
#define MIRROR_CORRELATION (-0.3)
#define MIRROR_PART 0.15

/* A long start-up must not make all real work look small, nor may a trifle beside it become a finding. */
static double
measure_yardstick (BallastAnalysis *analysis)
{
  return analysis->steady_runtime < analysis->runtime / 2
             ? MAX (analysis->steady_runtime, LEAST_YARDSTICK * analysis->runtime)
             : analysis->runtime;
}

BallastCase *
ballast_case_new (BallastAnalysis *analysis, guint procedure)
{
  BallastCase *self = g_new0 (BallastCase, 1);
  double seconds_per_unit =
      ballast_metric_get_seconds_per_unit (ballast_trial_get_metric (analysis->trial, analysis->metric));

  *self = (BallastCase){
    .analysis = analysis,
    .has_details = TRUE,
    .procedure = procedure,
    .parent = BALLAST_NONE,
    .worst = BALLAST_NONE,
    .context = BALLAST_NONE,
    .outliers = ballast_index_array_new (),
    .members = ballast_index_array_new (),
    .throttled = ballast_index_array_new (),
    .waits = ballast_index_array_new (),
    .alike = ballast_index_array_new (),
    .opposite = ballast_index_array_new (),
  };
  for (guint fact = 0; fact < BALLAST_N_NUMBERS; fact++)
    self->facts[fact] = NAN;

  self->facts[BALLAST_FACT_RUNTIME] = analysis->runtime;
  self->facts[BALLAST_FACT_YARDSTICK] = measure_yardstick (analysis);
  self->facts[BALLAST_FACT_SECOND] = seconds_per_unit > 0 ? 1 / seconds_per_unit : NAN;
  self->facts[BALLAST_FACT_ALL_THREADS] = self->facts[BALLAST_FACT_THREADS] = analysis->n_application_threads;
  for (guint efficiency = 0; efficiency < BALLAST_N_EFFICIENCIES; efficiency++)
    self->facts[BALLAST_FACT_LOAD_BALANCE + efficiency] = ballast_analysis_get_efficiency (analysis, efficiency);
  return self;
}

BallastCase *
ballast_case_new_for_procedure (BallastAnalysis *analysis, guint procedure)
{
  BallastCase *self = ballast_case_new (analysis, procedure);
  BallastFacts facts;

  ballast_analysis_get_facts (analysis, procedure, &facts);
  self->has_details = FALSE;
  self->worst = facts.worst_thread;
  self->facts[BALLAST_FACT_THREADS] = facts.n_threads;
  self->facts[BALLAST_FACT_MEAN] = facts.mean;
  self->facts[BALLAST_FACT_MIN] = facts.min;
  self->facts[BALLAST_FACT_MAX] = facts.max;
  self->facts[BALLAST_FACT_DEVIATION] = facts.deviation;
  self->facts[BALLAST_FACT_CV] = facts.cv;
  self->facts[BALLAST_FACT_RATIO] = facts.mean > 0 ? facts.max / facts.mean : NAN;
  self->facts[BALLAST_FACT_SHARE] = facts.share;
  self->facts[BALLAST_FACT_SAVING] = facts.saving;
  self->facts[BALLAST_FACT_IS_WAITING] = facts.activity != BALLAST_ACTIVITY_WORK;
  self->facts[BALLAST_FACT_IS_THROTTLED] =
      (ballast_trial_get_symbol_flags (analysis->trial, facts.symbol) & BALLAST_SYMBOL_THROTTLED) != 0;
  self->facts[BALLAST_FACT_IS_CLAIMED] = FALSE;
  return self;
}

void
ballast_case_free (BallastCase *self)
{
  GArray *arrays[] = { self->outliers, self->members, self->throttled, self->waits, self->alike, self->opposite };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_clear_object (&self->series);
  g_free (self);
}

static void
add_calls (BallastCase *self)
{
  BallastAnalysis *analysis = self->analysis;
  BallastParts parts = ballast_analysis_get_parts (analysis, self->procedure);

  self->facts[BALLAST_FACT_CALLS] =
      ballast_parts_get_value (&parts, BALLAST_QUANTITY_CALLS, &(BallastMeasure){ analysis->metric }) /
      self->facts[BALLAST_FACT_THREADS];
  if (self->worst != BALLAST_NONE)
    self->facts[BALLAST_FACT_WORST_CALLS] = ballast_parts_get_value (
        &parts, BALLAST_QUANTITY_CALLS, &(BallastMeasure){ analysis->metric, BALLAST_STATISTIC_THREAD, self->worst });
}

void
ballast_case_add_details (BallastCase *self)
{
  if (self->has_details)
    return;
  self->has_details = TRUE;

  add_calls (self);
  if (self->series == NULL && (self->series = ballast_analysis_dup_series (self->analysis, self->procedure)) == NULL)
    return;

  guint n_threads = 0;
  const double *values = ballast_series_get_values (self->series, &n_threads);
  double median = self->facts[BALLAST_FACT_MEDIAN] = ballast_series_get_median_of_ran (self->series);

  for (guint thread = 0; thread < n_threads; thread++)
    if (values[thread] > OUTLIER_FACTOR * median)
      ballast_index_array_add (self->outliers, thread);
  self->facts[BALLAST_FACT_OUTLIERS] = self->outliers->len;
}

double
ballast_case_evaluate (BallastCase *self, const BallastFormula *formula)
{
  guint n_operands = 0;
  const guint32 *operands = ballast_formula_get_operands (formula, &n_operands);
  double values[BALLAST_N_NUMBERS];

  for (guint i = 0; i < n_operands; i++)
    values[i] = self->facts[operands[i]];
  return ballast_formula_evaluate (formula, values);
}

static gboolean
is_in_scope (BallastCase *self, const BallastRule *rule)
{
  const BallastSymbol *symbol = ballast_trial_peek_symbol (
      self->analysis->trial, ballast_analysis_procedure (self->analysis, self->procedure)->symbol);

  for (guint i = 0; i < rule->scopes->len; i++)
    if (g_pattern_spec_match_string (rule->scopes->pdata[i], symbol->name) ||
        g_pattern_spec_match_string (rule->scopes->pdata[i], symbol->full_name))
      return TRUE;
  return rule->scopes->len == 0;
}

gboolean
ballast_case_fires (BallastCase *self, const BallastRule *rule)
{
  double truth = is_in_scope (self, rule) ? ballast_case_evaluate (self, rule->condition) : 0;

  if (isnan (truth) && !self->has_details)
    {
      ballast_case_add_details (self);
      truth = ballast_case_evaluate (self, rule->condition);
    }
  return fabs (truth) > 0;
}

int
ballast_compare_ranked (gconstpointer a, gconstpointer b)
{
  return (((const BallastRanked *) a)->amount < ((const BallastRanked *) b)->amount) -
         (((const BallastRanked *) a)->amount > ((const BallastRanked *) b)->amount);
}

/* How much longer than the worst thread the counted ones wait, on average. */
static double
measure_extra_wait (BallastCase *self, BallastSeries *wait, const guint8 *counts)
{
  guint n_threads = 0;
  const double *values = ballast_series_get_values (wait, &n_threads);
  double sum = 0;
  guint n_counted = 0;

  for (guint thread = 0; thread < n_threads; thread++)
    if (counts[thread])
      {
        sum += values[thread];
        n_counted++;
      }
  return n_counted > 0 ? sum / n_counted - values[self->worst] : 0;
}

/* With one slow thread among many, noise in the others' waits hides any correlation. */
static gboolean
mirrors (BallastCase *self, BallastSeries *wait, const guint8 *counts, double extra)
{
  return extra > 0.5 * self->facts[BALLAST_FACT_SAVING] ||
         ballast_series_correlate (self->series, wait, counts) < MIRROR_CORRELATION;
}

void
ballast_case_find_waits (BallastCase *self, const guint8 *counts)
{
  BallastAnalysis *analysis = self->analysis;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (BallastRanked));
  double least = MIRROR_PART * self->facts[BALLAST_FACT_SAVING];

  for (guint procedure = 0;
       procedure < analysis->procedures->len && self->series != NULL && self->worst != BALLAST_NONE; procedure++)
    {
      const BallastProcedure *at = ballast_analysis_procedure (analysis, procedure);

      if (at->activity != BALLAST_ACTIVITY_WAIT || !at->is_exact || !(at->summary.max > least) ||
          procedure == self->parent || procedure == self->procedure)
        continue;

      g_autoptr (BallastSeries) wait = ballast_analysis_dup_series (analysis, procedure);
      BallastRanked mirror = { measure_extra_wait (self, wait, counts), procedure };

      if (mirror.amount > least && mirrors (self, wait, counts, mirror.amount))
        g_array_append_val (found, mirror);
    }

  g_array_sort (found, ballast_compare_ranked);
  for (guint i = 0; i < MIN (found->len, MAX_WAITS); i++)
    ballast_index_array_add (self->waits, g_array_index (found, BallastRanked, i).procedure);
}
