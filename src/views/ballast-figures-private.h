#pragma once

#include "model/ballast-parts-private.h"

G_BEGIN_DECLS

/* Keeps those figures of a view's rows that take long to work out, and can leave that work to another thread. */
typedef struct _BallastFigures BallastFigures;

/* Of one quantity and metric of a row. */
typedef struct
{
  double statistics[BALLAST_STATISTIC_THREAD];
  BallastSummary of_ran;
  gboolean has_series;
} BallastRowStatistics;

/* @view owns the result. It emits "figures-arrived" for it. */
BallastFigures *ballast_figures_new (GObject *view);
void ballast_figures_free (BallastFigures *self);

/* In place of a row: the one set of rows that a comparison adds up with it, or a loop with all the loops below it. */
#define BALLAST_ROWS_LED_BY(row) ((row) | 1U << 31)
#define BALLAST_LOOP_NEST_OF(row) ((row) | 1U << 30)

/* @parts are those of @row. What is unknown or put off is NaN, or NULL. */
double ballast_figures_get_value (BallastFigures *self, guint row, const BallastParts *parts, BallastQuantity quantity,
                                  const BallastMeasure *measure);
BallastRowStatistics ballast_figures_get_statistics (BallastFigures *self, guint row, const BallastParts *parts,
                                                     BallastQuantity quantity, guint metric);
BallastSeries *ballast_figures_dup_series (BallastFigures *self, guint row, const BallastParts *parts,
                                           BallastQuantity quantity, guint metric);

/* See ballast_view_begin_haste(). The count goes up with each answer that is put off. */
void ballast_figures_set_patience (BallastFigures *self, gint64 microseconds);
guint ballast_figures_count_put_off (const BallastFigures *self);
gboolean ballast_figures_are_coming (const BallastFigures *self);

#define BALLAST_ENDLESS_PATIENCE G_MAXINT64

G_END_DECLS
