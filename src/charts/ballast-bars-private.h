#pragma once

#include "charts/ballast-palette.h"

G_BEGIN_DECLS

/* Values side by side on whole pixels: a slot for each or, where they outnumber the pixels, a slot for each pixel. */
typedef struct
{
  const double *values;
  /* The index of the value at each position, or NULL if they stand in their own order. */
  const guint *order;
  guint n_values;
  int x;
  int width;
  /* A value v reaches from @base up to base - v * scale. */
  double base;
  double scale;
} BallastBars;

/* The values of one slot, at the positions from @begin up to @end. Those that are not finite are left out. */
typedef struct
{
  guint begin;
  guint end;
  double min;
  double mean;
  double max;
  guint min_index;
  guint max_index;
} BallastSlot;

/* The least range that holds 0 and all finite values. */
void ballast_find_range (const double *values, guint n_values, double *low, double *high);

guint ballast_bars_count_slots (const BallastBars *self);
guint ballast_bars_get_slot_of (const BallastBars *self, guint position);
guint ballast_bars_get_slot_at (const BallastBars *self, double x);
double ballast_bars_get_middle (const BallastBars *self, guint position);

/* Fails if the slot has no finite value. */
gboolean ballast_bars_summarize (const BallastBars *self, guint slot, BallastSlot *summary);

/* A slot of several values shows their minimum, mean and maximum. */
void ballast_bars_draw (const BallastBars *self, cairo_t *cr, BallastPalette palette);

/* Fills the bar at @position from @y0 to @y1 in the current colour, widened to at least @min_width. */
void ballast_bars_fill (const BallastBars *self, cairo_t *cr, guint position, double y0, double y1, int min_width);

G_END_DECLS
