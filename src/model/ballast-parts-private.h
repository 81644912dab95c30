#pragma once

#include "model/ballast-metric-private.h"
#include "model/ballast-series.h"
#include "model/ballast-trial-private.h"

G_BEGIN_DECLS

/* Every number that Ballast shows is computed here, from a set of slots: those of a row, or the trial's total. */

typedef struct
{
  guint32 slot;      /* BALLAST_NONE adds nothing */
  guint32 is_nested; /* in another of the set, whose inclusive cost already holds this one's */
} BallastPart;

typedef struct
{
  BallastTrial *trial;
  const BallastPart *parts;
  guint n_parts;
  gboolean is_total;
  gboolean hides_nesting; /* the parts may overlap by an unknown amount, so inclusive costs are unknown */
} BallastParts;

/* NaN if the profile does not hold the value. */
double ballast_parts_get_value (const BallastParts *self, BallastQuantity quantity, const BallastMeasure *measure);

/* Whether ballast_parts_get_value() has to go through every thread. */
gboolean ballast_parts_need_series (const BallastParts *self, BallastQuantity quantity, const BallastMeasure *measure);

/* NULL if the profile does not hold the values. */
BallastSeries *ballast_parts_dup_series (const BallastParts *self, BallastQuantity quantity, guint metric);

/* The figures over the threads that ran it, if they are known without reading any thread's values. */
gboolean ballast_parts_get_stored_summary (const BallastParts *self, BallastQuantity quantity, guint metric,
                                           BallastSummary *summary);

/* The whole trial. @storage must last as long as the result. */
BallastParts ballast_parts_of_total (BallastTrial *trial, BallastPart *storage);

G_END_DECLS
