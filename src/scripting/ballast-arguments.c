#include "scripting/ballast-arguments-private.h"

#include "ballast-enum-types.h"
#include "views/ballast-csv-private.h"

#include <glib/gi18n-lib.h>

gboolean
ballast_read_choice (const char *text, const char *const *choices, guint *choice, GError **error)
{
  if (text == NULL)
    return TRUE;

  g_autofree char *wanted = g_strdelimit (g_strdup (text), "_", '-');

  for (guint i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (wanted, choices[i]) == 0)
      {
        *choice = i;
        return TRUE;
      }

  g_autofree char *list = g_strjoinv (", ", (char **) choices);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, _ ("“%1$s” is not one of: %2$s."), text, list);
  return FALSE;
}

gboolean
ballast_read_nick (const char *text, GType type, guint *value, GError **error)
{
  g_autofree const char **nicks = ballast_list_nicks (type);

  return ballast_read_choice (text, nicks, value, error);
}

gboolean
ballast_read_statistic (const char *text, BallastStatistic *statistic, GError **error)
{
  return ballast_read_choice (text, (const char *const[]){ "sum", "mean", "min", "max", "stddev", NULL }, statistic,
                              error);
}

gboolean
ballast_read_metric (BallastTrial *trial, const char *name, guint *metric, GError **error)
{
  if (ballast_trial_get_n_metrics (trial) == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, _ ("The profile has no metric."));
      return FALSE;
    }

  *metric = name != NULL ? ballast_trial_find_metric (trial, name, error) : ballast_trial_get_default_metric (trial);
  return *metric != BALLAST_NONE;
}

gboolean
ballast_read_quantity (BallastTrial *trial, const char *name, BallastQuantity *quantity, GError **error)
{
  *quantity = BALLAST_QUANTITY_EXCLUSIVE;
  if (!ballast_read_nick (name, BALLAST_TYPE_QUANTITY, quantity, error))
    return FALSE;
  if (*quantity <= BALLAST_QUANTITY_EXCLUSIVE || ballast_trial_has_calls (trial))
    return TRUE;

  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, _ ("This profile does not count calls."));
  return FALSE;
}

BallastRules *
ballast_read_rules (BallastRules *rules, GError **error)
{
  return rules != NULL ? g_object_ref (rules) : ballast_rules_load (NULL, error);
}

gboolean
ballast_require_statistic (BallastTrial *trial, const BallastMeasure *measure, GError **error)
{
  if (ballast_trial_has_statistic (trial, measure->metric, measure->statistic))
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
               _ ("“%1$s” does not hold this statistic of %2$s. Choose another."), ballast_trial_get_name (trial),
               ballast_metric_get_name (ballast_trial_get_metric (trial, measure->metric)));
  return FALSE;
}

gboolean
ballast_require_thread_values (BallastTrial *trial, guint metric, GError **error)
{
  if (ballast_trial_has_thread_values (trial, metric))
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
               /* Translators: a trial's name, and a metric's. */
               _ ("“%1$s” keeps only statistics of %2$s, and no single thread’s values."),
               ballast_trial_get_name (trial), ballast_metric_get_name (ballast_trial_get_metric (trial, metric)));
  return FALSE;
}
