#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* One quantity of one row on every thread, by thread index. Immutable. */
#define BALLAST_TYPE_SERIES (ballast_series_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastSeries, ballast_series, BALLAST, SERIES, GObject)

BALLAST_EXPORT BallastSeries *ballast_series_new (const double *values, const guint8 *ran, guint n_threads);
BALLAST_EXPORT guint ballast_series_get_n_threads (BallastSeries *self);
BALLAST_EXPORT const double *ballast_series_get_values (BallastSeries *self, guint *n_threads);
BALLAST_EXPORT gboolean ballast_series_ran_on (BallastSeries *self, guint thread);
BALLAST_EXPORT guint ballast_series_get_n_ran (BallastSeries *self);
BALLAST_EXPORT double ballast_series_get_statistic (BallastSeries *self, BallastStatistic statistic);
BALLAST_EXPORT double ballast_series_get_mean_of_ran (BallastSeries *self);
BALLAST_EXPORT guint ballast_series_get_worst_thread (BallastSeries *self);

G_END_DECLS
