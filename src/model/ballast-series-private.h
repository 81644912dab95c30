#pragma once

#include "model/ballast-series.h"
#include "model/ballast-summaries-private.h"

G_BEGIN_DECLS

/* These are over the threads that ran the scope. */
BallastSummary ballast_series_summarize_ran (BallastSeries *self);
double ballast_series_get_median_of_ran (BallastSeries *self);

/* The worst thread's value over the mean of those that ran the scope. NaN unless that mean is above 0. */
double ballast_series_get_worst_ratio (BallastSeries *self);

/* Pearson's, over the threads with both values and, unless it is NULL, a mark in @counts. NaN if one does not vary. */
double ballast_series_correlate (BallastSeries *self, BallastSeries *other, const guint8 *counts);

G_END_DECLS
