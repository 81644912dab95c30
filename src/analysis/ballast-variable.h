#pragma once

#include "model/ballast-series.h"
#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* A named value on each thread: what a histogram, or one axis of a scatter plot, is of. Immutable. */
#define BALLAST_TYPE_VARIABLE (ballast_variable_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastVariable, ballast_variable, BALLAST, VARIABLE, GObject)

/* A procedure's values as in Flat; with %BALLAST_NONE, each thread's total. Fails without per-thread values. */
BALLAST_EXPORT BallastVariable *ballast_variable_new (BallastTrial *trial, guint symbol, BallastQuantity quantity,
                                                      guint metric, GError **error);
BALLAST_EXPORT BallastVariable *ballast_variable_new_from_series (BallastTrial *trial, BallastSeries *series,
                                                                  const char *name, BallastQuantity quantity,
                                                                  guint metric);

BALLAST_EXPORT BallastTrial *ballast_variable_get_trial (BallastVariable *self);
BALLAST_EXPORT BallastSeries *ballast_variable_get_series (BallastVariable *self);
BALLAST_EXPORT const char *ballast_variable_get_name (BallastVariable *self);
BALLAST_EXPORT BallastQuantity ballast_variable_get_quantity (BallastVariable *self);
BALLAST_EXPORT guint ballast_variable_get_metric (BallastVariable *self);

/* Pearson's r over the threads that ran both. NaN for fewer than three, or if either is the same on all of them. */
BALLAST_EXPORT double ballast_variable_correlate (BallastVariable *self, BallastVariable *other, guint *n_threads);

G_END_DECLS
