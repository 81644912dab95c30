#include "analysis/ballast-variable.h"

#include "model/ballast-parts-private.h"
#include "model/ballast-series-private.h"
#include "views/ballast-view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Two points always lie on a line. */
#define MIN_CORRELATED 3

struct _BallastVariable
{
  GObject parent_instance;

  BallastTrial *trial;
  BallastSeries *series;
  char *name;
  BallastQuantity quantity;
  guint metric;
};

G_DEFINE_FINAL_TYPE (BallastVariable, ballast_variable, G_TYPE_OBJECT)

static void
ballast_variable_finalize (GObject *object)
{
  BallastVariable *self = BALLAST_VARIABLE (object);

  g_clear_object (&self->trial);
  g_clear_object (&self->series);
  g_free (self->name);

  G_OBJECT_CLASS (ballast_variable_parent_class)->finalize (object);
}

static void
ballast_variable_class_init (BallastVariableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_variable_finalize;
}

static void
ballast_variable_init (BallastVariable *self)
{
}

/**
 * ballast_variable_new_from_series:
 * @trial: the trial that names the threads
 * @series: a value for each of its threads
 * @name: what the values are of, such as a procedure's name
 * @quantity: what the values are
 * @metric: the index of their metric
 *
 * Returns: (transfer full): a variable
 */
BallastVariable *
ballast_variable_new_from_series (BallastTrial *trial, BallastSeries *series, const char *name,
                                  BallastQuantity quantity, guint metric)
{
  g_return_val_if_fail (metric < ballast_trial_get_n_metrics (trial) && name != NULL, NULL);
  g_return_val_if_fail (ballast_series_get_n_threads (series) == ballast_trial_get_n_threads (trial), NULL);

  BallastVariable *self = g_object_new (BALLAST_TYPE_VARIABLE, NULL);

  self->trial = g_object_ref (trial);
  self->series = g_object_ref (series);
  self->name = g_strdup (name);
  self->quantity = quantity;
  self->metric = metric;
  return self;
}

static BallastSeries *
dup_flat_series (BallastTrial *trial, guint symbol, BallastQuantity quantity, guint metric)
{
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  guint row = ballast_view_find_symbol (view, symbol, &(BallastMeasure){ metric });

  return row != BALLAST_NONE ? ballast_view_dup_series (view, row, quantity, metric) : NULL;
}

/**
 * ballast_variable_new:
 * @trial: a trial
 * @symbol: a procedure, or %BALLAST_NONE for each thread's total
 * @quantity: which of the procedure's values; a total is always inclusive
 * @metric: a metric's index
 * @error: return location for an error
 *
 * Returns: (transfer full): a variable, or %NULL with @error set
 */
BallastVariable *
ballast_variable_new (BallastTrial *trial, guint symbol, BallastQuantity quantity, guint metric, GError **error)
{
  g_return_val_if_fail (metric < ballast_trial_get_n_metrics (trial), NULL);

  BallastPart storage;
  BallastParts total = ballast_parts_of_total (trial, &storage);
  gboolean is_total = symbol == BALLAST_NONE;
  const char *name = is_total ? _ ("Total") : ballast_trial_get_symbol_name (trial, symbol);

  quantity = is_total ? BALLAST_QUANTITY_INCLUSIVE : quantity;

  g_autoptr (BallastSeries) series = is_total ? ballast_parts_dup_series (&total, quantity, metric)
                                              : dup_flat_series (trial, symbol, quantity, metric);

  if (series != NULL)
    return ballast_variable_new_from_series (trial, series, name, quantity, metric);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
               _ ("The profile has no such value of “%s” for each thread."), name);
  return NULL;
}

/**
 * ballast_variable_get_trial:
 * @self: a variable
 *
 * Returns: (transfer none): the trial that names its threads
 */
BallastTrial *
ballast_variable_get_trial (BallastVariable *self)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (self), NULL);

  return self->trial;
}

/**
 * ballast_variable_get_series:
 * @self: a variable
 *
 * Returns: (transfer none): its values
 */
BallastSeries *
ballast_variable_get_series (BallastVariable *self)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (self), NULL);

  return self->series;
}

const char *
ballast_variable_get_name (BallastVariable *self)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (self), NULL);

  return self->name;
}

BallastQuantity
ballast_variable_get_quantity (BallastVariable *self)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (self), BALLAST_QUANTITY_INCLUSIVE);

  return self->quantity;
}

guint
ballast_variable_get_metric (BallastVariable *self)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (self), 0);

  return self->metric;
}

/**
 * ballast_variable_correlate:
 * @self: a variable
 * @other: another of the same trial
 * @n_threads: (out) (optional): how many threads ran both
 *
 * Returns: Pearson's correlation coefficient over those threads, or NaN
 */
double
ballast_variable_correlate (BallastVariable *self, BallastVariable *other, guint *n_threads)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (self) && BALLAST_IS_VARIABLE (other), NAN);
  g_return_val_if_fail (self->trial->n_threads == other->trial->n_threads, NAN);

  const double *x = ballast_series_get_values (self->series, NULL);
  const double *y = ballast_series_get_values (other->series, NULL);
  g_autofree guint8 *counts = g_new (guint8, self->trial->n_threads);
  guint n = 0;

  for (guint thread = 0; thread < self->trial->n_threads; thread++)
    {
      counts[thread] = isfinite (x[thread]) && isfinite (y[thread]) && ballast_series_ran_on (self->series, thread) &&
                       ballast_series_ran_on (other->series, thread);
      n += counts[thread];
    }

  if (n_threads != NULL)
    *n_threads = n;
  return n >= MIN_CORRELATED ? ballast_series_correlate (self->series, other->series, counts) : NAN;
}
