#pragma once

#include "model/ballast-series.h"
#include "model/ballast-summaries-private.h"

G_BEGIN_DECLS

/* These are over the threads that ran the scope. */
BallastSummary ballast_series_summarize_ran (BallastSeries *self);
double ballast_series_get_median_of_ran (BallastSeries *self);

/* Pearson's, over the threads with both values and, unless it is NULL, a mark in @counts. NaN if one does not vary. */
double ballast_series_correlate (BallastSeries *self, BallastSeries *other, const guint8 *counts);

G_END_DECLS
