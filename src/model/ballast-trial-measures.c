/* What the values of a measure really are, and how to say so. */

#include "model/ballast-trial-measures-private.h"

#include "model/ballast-metric-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>

static char *
describe_measure_of_chosen (BallastTrial *self, BallastStatistic statistic)
{
  guint n = self->n_chosen;

  switch (statistic)
    {
    case BALLAST_STATISTIC_SUM:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Sum of %'u chosen thread", "Sum of %'u chosen threads", n),
                              n);
    case BALLAST_STATISTIC_MEAN:
      return g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "Mean of %'u chosen thread", "Mean of %'u chosen threads", n), n);
    case BALLAST_STATISTIC_MIN:
      return g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "Minimum of %'u chosen thread", "Minimum of %'u chosen threads", n), n);
    case BALLAST_STATISTIC_MAX:
      return g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "Maximum of %'u chosen thread", "Maximum of %'u chosen threads", n), n);
    default:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Standard deviation of %'u chosen thread",
                                           "Standard deviation of %'u chosen threads", n),
                              n);
    }
}

/**
 * ballast_trial_resolve_statistic:
 * @self: a trial
 * @measure: a measure
 *
 * A minimum or maximum metric is never summed: its extreme over the threads stands in the sum's place.
 *
 * Returns: the statistic that the values of @measure really are
 */
BallastStatistic
ballast_trial_resolve_statistic (BallastTrial *self, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && measure != NULL, BALLAST_STATISTIC_SUM);

  if (measure->statistic != BALLAST_STATISTIC_SUM || measure->metric >= self->metrics->len)
    return measure->statistic;

  BallastCombine combine = ballast_metric_get_combine (self->metrics->pdata[measure->metric]);

  if (combine == BALLAST_COMBINE_MIN)
    return BALLAST_STATISTIC_MIN;
  return combine == BALLAST_COMBINE_MAX ? BALLAST_STATISTIC_MAX : BALLAST_STATISTIC_SUM;
}

/* Under the sum, such a formula has an extreme of all threads for an operand, so its result is no sum. */
static gboolean
is_formula_of_extreme (BallastTrial *self, guint metric)
{
  const BallastMetric *at = metric < self->metrics->len ? self->metrics->pdata[metric] : NULL;
  const BallastFormula *formula = at != NULL ? at->formulas[at->formulas[BALLAST_QUANTITY_INCLUSIVE] == NULL] : NULL;
  guint n_operands = 0;
  const guint32 *operands = formula != NULL ? ballast_formula_get_operands (formula, &n_operands) : NULL;

  for (guint i = 0; i < n_operands; i++)
    {
      guint column = ballast_operand_get_column (operands[i]);
      BallastCombine combine =
          column >= BALLAST_COLUMN_FIRST_METRIC
              ? ballast_metric_get_combine (self->stored_metrics->pdata[ballast_column_get_metric (column)])
              : BALLAST_COMBINE_SUM;

      if (combine == BALLAST_COMBINE_MIN || combine == BALLAST_COMBINE_MAX)
        return TRUE;
    }
  return FALSE;
}

gboolean
ballast_trial_sums_threads (BallastTrial *self, guint metric)
{
  return ballast_trial_resolve_statistic (self, &(BallastMeasure){ metric, BALLAST_STATISTIC_SUM }) ==
             BALLAST_STATISTIC_SUM &&
         !is_formula_of_extreme (self, metric);
}

/**
 * ballast_trial_describe_measure:
 * @self: a trial
 * @measure: a measure
 *
 * Returns: (transfer full): how the threads' values were combined, such as `Mean of 16 threads`
 */
char *
ballast_trial_describe_measure (BallastTrial *self, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && measure != NULL, NULL);

  guint n = self->n_threads;
  BallastMeasure named = *measure;

  named.statistic = ballast_trial_resolve_statistic (self, measure);
  if (measure->statistic == BALLAST_STATISTIC_SUM && is_formula_of_extreme (self, measure->metric))
    return g_strdup (self->n_chosen > 0 ? _ ("The chosen threads") : _ ("All threads"));
  if (named.statistic != measure->statistic && (n == 0 || self->lacks_threads))
    return g_strdup (_ ("All threads"));
  measure = &named;

  if (self->n_chosen > 0 && measure->statistic != BALLAST_STATISTIC_THREAD)
    return describe_measure_of_chosen (self, measure->statistic);
  if (measure->statistic == BALLAST_STATISTIC_SUM && (n == 0 || self->lacks_threads))
    return g_strdup (_ ("Sum of all threads"));
  if (n == 0)
    return g_strdup (_ ("The number of threads is not known"));

  switch (measure->statistic)
    {
    case BALLAST_STATISTIC_SUM:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Sum of %'u thread", "Sum of %'u threads", n), n);
    case BALLAST_STATISTIC_MEAN:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Mean of %'u thread", "Mean of %'u threads", n), n);
    case BALLAST_STATISTIC_MIN:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Minimum of %'u thread", "Minimum of %'u threads", n), n);
    case BALLAST_STATISTIC_MAX:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Maximum of %'u thread", "Maximum of %'u threads", n), n);
    case BALLAST_STATISTIC_STDDEV:
      return g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "Standard deviation of %'u thread", "Standard deviation of %'u threads", n), n);
    default:
      {
        g_autofree char *label = ballast_trial_dup_thread_label (self, measure->thread);

        /* Translators: %s is a thread's label, such as "rank 3". */
        return g_strdup_printf (_ ("Only %s"), label);
      }
    }
}
