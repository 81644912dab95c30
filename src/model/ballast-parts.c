/* A merged value is a statistic of per-thread sums, never a sum of statistics. A formula is applied after the sums. */

#include "model/ballast-parts-private.h"

#include "model/ballast-combine-private.h"

#include <math.h>

/* Steps through the stored values that add up to one column of the parts. */
typedef struct
{
  const BallastParts *parts;
  guint wanted_column;
  guint next_part;
  const BallastTerm *next_term; /* within a composed slot */
  const BallastTerm *terms_end;
  gboolean is_unknown;

  guint slot;
  guint column;
  double sign;
} Terms;

static Terms
list_terms (const BallastParts *parts, guint column)
{
  BallastQuantity quantity = ballast_column_get_quantity (column);
  gboolean is_cost = column >= BALLAST_COLUMN_FIRST_METRIC;

  /* The whole trial has no caller, so its own cost is all its cost. */
  if (parts->is_total && quantity == BALLAST_QUANTITY_EXCLUSIVE)
    column = ballast_column_on_side (column, BALLAST_QUANTITY_INCLUSIVE);

  return (Terms){
    .parts = parts,
    .wanted_column = column,
    .is_unknown = parts->n_parts == 0 || (!is_cost && (parts->is_total || !parts->trial->has_calls)) ||
                  (quantity == BALLAST_QUANTITY_INCLUSIVE && parts->hides_nesting),
  };
}

static inline gboolean
next_term (Terms *self)
{
  BallastTrial *trial = self->parts->trial;
  BallastQuantity quantity = ballast_column_get_quantity (self->wanted_column);

  while (self->next_term == self->terms_end)
    {
      if (self->next_part == self->parts->n_parts || self->is_unknown)
        return FALSE;

      BallastPart part = self->parts->parts[self->next_part++];

      if (part.slot == BALLAST_NONE || (part.is_nested && quantity == BALLAST_QUANTITY_INCLUSIVE))
        continue;
      if (part.slot < trial->n_stored_slots)
        {
          self->slot = part.slot;
          self->column = self->wanted_column;
          self->sign = 1;
          return TRUE;
        }

      const BallastComposedSlot *composed =
          &g_array_index (trial->composed_slots, BallastComposedSlot, part.slot - trial->n_stored_slots);
      guint list = MIN (quantity, BALLAST_QUANTITY_CALLS);

      self->next_term = (const BallastTerm *) trial->terms->data + composed->starts[list];
      self->terms_end = (const BallastTerm *) trial->terms->data + composed->starts[list + 1];
    }

  const BallastTerm *term = self->next_term++;

  self->slot = term->slot;
  self->column = ballast_column_on_side (self->wanted_column, term->side);
  self->sign = term->is_subtracted ? -1 : 1;
  self->is_unknown |= term->slot == BALLAST_NONE;
  return !self->is_unknown;
}

static BallastCombine
get_combine (BallastTrial *trial, guint column)
{
  if (column < BALLAST_COLUMN_FIRST_METRIC)
    return BALLAST_COMBINE_SUM;
  return ((BallastMetric *) trial->stored_metrics->pdata[ballast_column_get_metric (column)])->combine;
}

static double
combine (BallastCombine how, double so_far, double value, double sign, guint n_before)
{
  if (how == BALLAST_COMBINE_SUM)
    return so_far + sign * value;
  if (sign < 0 || (how == BALLAST_COMBINE_NONE && n_before > 0))
    return NAN;
  return ballast_combine_unlike_sum (how, so_far, value);
}

/* The column on one thread or, for BALLAST_NONE, as stored for all threads together. */
static double
add_terms (const BallastParts *self, guint column, guint thread)
{
  BallastTrial *trial = self->trial;
  BallastCombine how = get_combine (trial, column);
  Terms terms = list_terms (self, column);
  double value = 0;

  for (guint n = 0; next_term (&terms); n++)
    {
      if (thread != BALLAST_NONE && !ballast_trial_has_thread_column (trial, terms.column))
        return NAN;
      value = combine (how, value,
                       thread == BALLAST_NONE ? ballast_trial_get_sum (trial, terms.slot, terms.column)
                                              : ballast_values_get (trial->values, terms.slot, terms.column, thread),
                       terms.sign, n);
    }
  return terms.is_unknown ? NAN : value;
}

static gboolean
accumulate (const BallastParts *self, guint column, double *values, guint8 *ran)
{
  BallastTrial *trial = self->trial;
  BallastCombine how = get_combine (trial, column);
  Terms terms = list_terms (self, column);
  g_autofree double *apart = NULL;

  if (!ballast_trial_has_thread_column (trial, terms.wanted_column))
    return FALSE;

  for (guint n = 0; next_term (&terms); n++)
    {
      if (!ballast_trial_has_thread_column (trial, terms.column))
        return FALSE;
      if (terms.sign > 0 && (how == BALLAST_COMBINE_SUM || n == 0))
        {
          ballast_values_accumulate (trial->values, terms.slot, terms.column, values, ran);
          continue;
        }

      g_free (apart);
      apart = g_new0 (double, trial->n_threads);
      ballast_values_accumulate (trial->values, terms.slot, terms.column, apart, ran);
      for (guint thread = 0; thread < trial->n_threads; thread++)
        values[thread] = combine (how, values[thread], apart[thread], terms.sign, n);
    }
  return !terms.is_unknown;
}

static BallastSeries *
make_series (BallastTrial *trial, double *values, guint8 *ran)
{
  for (guint thread = 0; trial->n_chosen > 0 && thread < trial->n_threads; thread++)
    if (!g_array_index (trial->is_chosen, guint8, thread))
      {
        values[thread] = NAN;
        ran[thread] = FALSE;
      }
  return ballast_series_new (values, ran, trial->n_threads);
}

/* Without call counts, only an inclusive cost shows that a thread ran a scope in which no sample landed. */
static void
mark_callers (const BallastParts *self, guint column, guint8 *ran)
{
  if (self->trial->has_calls || ballast_column_get_quantity (column) != BALLAST_QUANTITY_EXCLUSIVE ||
      memchr (ran, FALSE, self->trial->n_threads) == NULL)
    return;

  g_autofree double *inclusive = g_new0 (double, self->trial->n_threads);

  accumulate (self, ballast_column_on_side (column, BALLAST_QUANTITY_INCLUSIVE), inclusive, ran);
}

/* A profile with statistics alone may claim any number of threads, so nothing is sized by that claim. */
static gboolean
has_series (const BallastTrial *trial)
{
  return trial->values != NULL && trial->threads->len > 0;
}

static BallastSeries *
dup_column_series (const BallastParts *self, guint column)
{
  if (!has_series (self->trial))
    return NULL;

  g_autofree double *values = g_new0 (double, self->trial->n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, self->trial->n_threads);

  if (!accumulate (self, column, values, ran))
    return NULL;
  mark_callers (self, column, ran);
  return make_series (self->trial, values, ran);
}

static double
take_statistic (BallastSeries *series, BallastStatistic statistic)
{
  g_autoptr (BallastSeries) owned = series;

  return series != NULL ? ballast_series_get_statistic (series, statistic) : NAN;
}

/* Stored extremes and deviations hold only for one stored value. Those that are zero everywhere do not count. */
static gboolean
find_only_summary (const BallastParts *self, guint column, BallastSummary *only)
{
  Terms terms = list_terms (self, column);
  guint n_terms = 0;

  while (next_term (&terms))
    {
      BallastSummary summary = ballast_summaries_get (self->trial->summaries, terms.slot, terms.column);

      summary.sum = ballast_trial_get_sum (self->trial, terms.slot, terms.column);
      if (summary.sum == 0 && !(summary.max > 0))
        continue;
      if (++n_terms > 1 || terms.sign < 0)
        return FALSE;
      *only = summary;
    }
  return !terms.is_unknown && !self->trial->lacks_threads;
}

/* A statistic that needs no thread's values; NaN if there is none. */
static double
get_stored_statistic (const BallastParts *self, guint column, BallastStatistic statistic)
{
  BallastTrial *trial = self->trial;
  BallastCombine how = get_combine (trial, column);

  if (trial->n_chosen > 0)
    return NAN;
  if (statistic == BALLAST_STATISTIC_SUM)
    return how != BALLAST_COMBINE_NONE || trial->n_threads == 1 ? add_terms (self, column, BALLAST_NONE) : NAN;
  if (trial->n_threads == 0 || (trial->lacks_threads && ballast_trial_has_thread_column (trial, column)))
    return NAN;
  if (trial->n_threads == 1 && !trial->lacks_threads)
    return add_terms (self, column, BALLAST_NONE) * (statistic != BALLAST_STATISTIC_STDDEV);
  if (statistic == BALLAST_STATISTIC_MEAN)
    return trial->lacks_threads || how == BALLAST_COMBINE_MIN || how == BALLAST_COMBINE_MAX
               ? NAN
               : add_terms (self, column, BALLAST_NONE) / trial->n_threads;

  BallastSummary only = { 0 };

  return find_only_summary (self, column, &only) ? ballast_summary_get_statistic (&only, statistic, trial->n_threads)
                                                 : NAN;
}

gboolean
ballast_parts_get_stored_summary (const BallastParts *self, BallastQuantity quantity, guint metric,
                                  BallastSummary *summary)
{
  BallastSummary only = { 0 };

  if (self->trial->n_chosen > 0 ||
      ((BallastMetric *) self->trial->metrics->pdata[metric])->combine == BALLAST_COMBINE_FORMULA ||
      !find_only_summary (self, ballast_column_of (quantity, metric), &only) || only.n_ran == 0)
    return FALSE;

  /* A sampled profile's statistics do not tell a thread without samples from one that never ran the scope. */
  if (self->trial->values != NULL && (!self->trial->has_calls || only.worst == BALLAST_NONE))
    return FALSE;
  *summary = only;
  return TRUE;
}

/* What the chosen threads have together: for a metric that is a minimum or a maximum, that and not their sum. */
static double
combine_chosen (const BallastParts *self, guint column)
{
  BallastCombine how = get_combine (self->trial, column);
  g_autoptr (BallastSeries) series = dup_column_series (self, column);
  double value = series != NULL ? 0 : NAN;

  for (guint thread = 0, n = 0; series != NULL && thread < self->trial->n_threads; thread++)
    if (g_array_index (self->trial->is_chosen, guint8, thread))
      value = combine (how, value, ballast_series_get_values (series, NULL)[thread], 1, n++);
  return value;
}

static double
get_column_value (const BallastParts *self, guint column, BallastStatistic statistic, guint thread)
{
  if (statistic == BALLAST_STATISTIC_THREAD)
    return thread < self->trial->n_threads && self->trial->values != NULL ? add_terms (self, column, thread) : NAN;

  if (statistic == BALLAST_STATISTIC_SUM && self->trial->n_chosen > 0)
    return combine_chosen (self, column);

  double stored = get_stored_statistic (self, column, statistic);

  if (!isnan (stored) || statistic == BALLAST_STATISTIC_SUM)
    return stored;
  return take_statistic (dup_column_series (self, column), statistic);
}

BallastParts
ballast_parts_of_total (BallastTrial *trial, BallastPart *storage)
{
  *storage = (BallastPart){ trial->total_slot };
  return (BallastParts){ trial, storage, trial->total_slot != BALLAST_NONE, .is_total = TRUE };
}

static double
get_operand_value (const BallastParts *self, guint32 operand, const BallastMeasure *measure)
{
  BallastPart storage;
  BallastParts parts = operand & BALLAST_OPERAND_TOTAL ? ballast_parts_of_total (self->trial, &storage) : *self;
  guint fixed = ballast_operand_get_statistic (operand);

  return get_column_value (&parts, ballast_operand_get_column (operand),
                           fixed != BALLAST_NONE ? fixed : measure->statistic, measure->thread);
}

static double
evaluate (const BallastParts *self, const BallastFormula *formula, const BallastMeasure *measure)
{
  guint n_operands = 0;
  const guint32 *operands = ballast_formula_get_operands (formula, &n_operands);
  double values[BALLAST_MAX_FORMULA_OPERANDS];

  for (guint i = 0; i < n_operands; i++)
    values[i] = get_operand_value (self, operands[i], measure);
  return ballast_formula_evaluate (formula, values);
}

static gboolean
read_operand (const BallastParts *self, guint32 operand, double *values, guint8 *ran)
{
  BallastPart storage;
  BallastParts total = ballast_parts_of_total (self->trial, &storage);
  g_autofree guint8 *ran_at_all = NULL;

  if (ballast_operand_get_statistic (operand) != BALLAST_NONE)
    {
      double value = get_operand_value (self, operand, &(BallastMeasure){ 0 });

      for (guint thread = 0; thread < self->trial->n_threads; thread++)
        values[thread] = value;
      return TRUE;
    }
  if (!(operand & BALLAST_OPERAND_TOTAL))
    return accumulate (self, ballast_operand_get_column (operand), values, ran);

  ran_at_all = g_new0 (guint8, self->trial->n_threads);
  return accumulate (&total, ballast_operand_get_column (operand), values, ran_at_all);
}

/* A thread on which the formula divides by zero has no result, and statistics pass over it. */
static BallastSeries *
dup_formula_series (const BallastParts *self, const BallastFormula *formula)
{
  gsize n_threads = self->trial->n_threads;
  guint n_operands = 0;
  const guint32 *operands = ballast_formula_get_operands (formula, &n_operands);
  g_autofree double *columns = g_new0 (double, (n_operands + 1) * n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, n_threads);
  double *results = columns + n_operands * n_threads;
  double values[BALLAST_MAX_FORMULA_OPERANDS];

  for (gsize i = 0; i < n_operands; i++)
    if (!read_operand (self, operands[i], columns + i * n_threads, ran))
      return NULL;

  for (gsize thread = 0; thread < n_threads; thread++)
    {
      gboolean has_unknown_operand = FALSE;

      for (gsize i = 0; i < n_operands; i++)
        {
          values[i] = columns[i * n_threads + thread];
          has_unknown_operand |= isnan (values[i]) != 0;
        }
      results[thread] = ballast_formula_evaluate (formula, values);
      ran[thread] = isnan (results[thread]) ? has_unknown_operand : ran[thread] || results[thread] != 0;
    }
  return make_series (self->trial, results, ran);
}

static gboolean
is_cost (BallastQuantity quantity)
{
  return quantity != BALLAST_QUANTITY_CALLS && quantity != BALLAST_QUANTITY_CHILD_CALLS;
}

static BallastSeries *
dup_plain_series (const BallastParts *self, BallastQuantity quantity, guint metric)
{
  const BallastMetric *at = self->trial->metrics->pdata[metric];

  if (!is_cost (quantity) || at->combine != BALLAST_COMBINE_FORMULA)
    return dup_column_series (self, ballast_column_of (quantity, metric));
  if (at->formulas[quantity] == NULL || !has_series (self->trial))
    return NULL;
  return dup_formula_series (self, at->formulas[quantity]);
}

/* A share of a ratio for each call would mean nothing. */
static gboolean
has_cost_per_call (const BallastParts *self, guint metric)
{
  return ballast_metric_adds_up (self->trial->metrics->pdata[metric]);
}

BallastSeries *
ballast_parts_dup_series (const BallastParts *self, BallastQuantity quantity, guint metric)
{
  if (quantity != BALLAST_QUANTITY_PER_CALL)
    return dup_plain_series (self, quantity, metric);

  g_autoptr (BallastSeries) calls = dup_plain_series (self, BALLAST_QUANTITY_CALLS, metric);
  g_autoptr (BallastSeries) costs = dup_plain_series (self, BALLAST_QUANTITY_INCLUSIVE, metric);

  if (calls == NULL || costs == NULL || !has_cost_per_call (self, metric))
    return NULL;

  guint n_threads = 0;
  const double *n_calls = ballast_series_get_values (calls, &n_threads);
  g_autofree double *values = g_memdup2 (ballast_series_get_values (costs, NULL), n_threads * sizeof (double));
  g_autofree guint8 *ran = g_new (guint8, n_threads);

  for (guint thread = 0; thread < n_threads; thread++)
    {
      ran[thread] = n_calls[thread] > 0;
      values[thread] = ran[thread] ? values[thread] / n_calls[thread] : NAN;
    }
  return ballast_series_new (values, ran, n_threads);
}

static gboolean
is_linear (BallastStatistic statistic)
{
  return statistic == BALLAST_STATISTIC_SUM || statistic == BALLAST_STATISTIC_MEAN ||
         statistic == BALLAST_STATISTIC_THREAD;
}

static gboolean
is_computed (const BallastParts *self, BallastQuantity quantity, guint metric)
{
  return quantity == BALLAST_QUANTITY_PER_CALL ||
         (is_cost (quantity) &&
          ((BallastMetric *) self->trial->metrics->pdata[metric])->combine == BALLAST_COMBINE_FORMULA);
}

gboolean
ballast_parts_need_series (const BallastParts *self, BallastQuantity quantity, const BallastMeasure *measure)
{
  if (self->trial->n_chosen > 0 && measure->statistic != BALLAST_STATISTIC_THREAD &&
      !is_computed (self, quantity, measure->metric))
    return measure->statistic != BALLAST_STATISTIC_SUM ||
           get_combine (self->trial, ballast_column_of (quantity, measure->metric)) == BALLAST_COMBINE_SUM;
  return !is_linear (measure->statistic) && self->trial->values != NULL &&
         (is_computed (self, quantity, measure->metric) ||
          isnan (get_stored_statistic (self, ballast_column_of (quantity, measure->metric), measure->statistic)));
}

static double
get_plain_value (const BallastParts *self, BallastQuantity quantity, const BallastMeasure *measure)
{
  if (!is_computed (self, quantity, measure->metric))
    return get_column_value (self, ballast_column_of (quantity, measure->metric), measure->statistic, measure->thread);

  const BallastFormula *formula = ((BallastMetric *) self->trial->metrics->pdata[measure->metric])->formulas[quantity];

  return formula != NULL ? evaluate (self, formula, measure) : NAN;
}

double
ballast_parts_get_value (const BallastParts *self, BallastQuantity quantity, const BallastMeasure *measure)
{
  double value = NAN;

  if (is_computed (self, quantity, measure->metric) && !is_linear (measure->statistic))
    value = take_statistic (ballast_parts_dup_series (self, quantity, measure->metric), measure->statistic);
  else if (quantity != BALLAST_QUANTITY_PER_CALL)
    value = get_plain_value (self, quantity, measure);
  else if (has_cost_per_call (self, measure->metric) && get_plain_value (self, BALLAST_QUANTITY_CALLS, measure) > 0)
    value = get_plain_value (self, BALLAST_QUANTITY_INCLUSIVE, measure) /
            get_plain_value (self, BALLAST_QUANTITY_CALLS, measure);

  return isfinite (value) ? value : NAN;
}
