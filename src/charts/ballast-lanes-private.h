#pragma once

#include "analysis/ballast-lineup-private.h"
#include "charts/ballast-map-chart-private.h"
#include "charts/ballast-thread-naming-private.h"

G_BEGIN_DECLS

/* What the heat map and the stacked bars share: a lineup's columns along the x axis, their groups and their outliers.
 */
typedef struct
{
  BallastMapChart *chart;
  BallastLineup *lineup;
  BallastThreadMatrix *matrix;
  BallastThreadNaming naming;
  guint n_rows; /* without the other procedures, if those cost nothing */
  guint busiest;
} BallastLanes;

void ballast_lanes_init (BallastLanes *self, BallastMapChart *chart, BallastLineup *lineup);
void ballast_lanes_clear (BallastLanes *self);

BallastItem ballast_lanes_get_item (const BallastLanes *self, guint column);
BallastStrip ballast_lanes_get_strip (const BallastLanes *self, const BallastFrame *frame);
gboolean ballast_lanes_are_dense (const BallastLanes *self, const BallastFrame *frame);

void ballast_lanes_prepare (const BallastLanes *self, BallastFrame *frame);
void ballast_lanes_explain (const BallastLanes *self, BallastFrame *frame);

/* The labels, and above the plot the groups and a pointer at each outlier that shares its pixels. */
void ballast_lanes_draw (const BallastLanes *self, const BallastStrip *strip, cairo_t *cr);

/* The oddest outlier in a slot, or BALLAST_NONE. */
guint ballast_lanes_find_outlier (const BallastLanes *self, const BallastStripSlot *slot);

/* The column at @x; of several, an outlier within reach, or else the one whose value is farthest from their mean. */
guint ballast_lanes_find (const BallastLanes *self, const BallastFrame *frame, const double *values, double x);

char *ballast_lanes_format (const BallastLanes *self, double value);
char *ballast_lanes_dup_value_title (const BallastLanes *self, double highest, double *unit);
char *ballast_lanes_dup_row_name (const BallastLanes *self, guint row);

/* A column; its cost in @row, unless that is BALLAST_NONE; and with a @frame, the columns that share its pixels. */
char *ballast_lanes_describe (const BallastLanes *self, guint column, guint row, const BallastFrame *frame);

typedef struct
{
  double min;
  double mean;
  double max;
} BallastExtremes;

BallastExtremes ballast_summarize_slot (const double *values, const BallastStripSlot *slot);

G_END_DECLS
