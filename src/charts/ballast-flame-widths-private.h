#pragma once

#include "views/ballast-search.h"

G_BEGIN_DECLS

/* Which of a view's numbers add up from children to their parent, and so can be widths. */
typedef struct
{
  BallastView *view;
  BallastMeasure measure; /* a sum, a mean or one thread */
} BallastFlameWidths;

typedef struct
{
  guint row;
  double width;
} BallastFlamePart;

/* Why something below a row is not drawn. */
typedef enum
{
  BALLAST_FLAME_GAP_ALL_CALLERS = 1 << 0,
  BALLAST_FLAME_GAP_OVERLAP = 1 << 1,
  BALLAST_FLAME_GAP_SAMPLES = 1 << 2,
  BALLAST_FLAME_GAP_DEPTH = 1 << 3,
  BALLAST_FLAME_GAP_UNKNOWN = 1 << 4,
  BALLAST_FLAME_GAP_OVERLAYS = 1 << 5,
} BallastFlameGaps;

/* The gaps at which a branch ends early, and is marked so. */
#define BALLAST_FLAME_CUTS                                                                                             \
  (BALLAST_FLAME_GAP_ALL_CALLERS | BALLAST_FLAME_GAP_OVERLAP | BALLAST_FLAME_GAP_SAMPLES | BALLAST_FLAME_GAP_DEPTH)

BallastQuantity ballast_flame_widths_get_quantity (const BallastFlameWidths *self, guint row);

/* Whether the row is a loop of Flat, whose width takes in the exclusive cost of its inner loops. */
gboolean ballast_flame_widths_takes_inner_loops (const BallastFlameWidths *self, guint row);
double ballast_flame_widths_get (const BallastFlameWidths *self, guint row);

/* Replaces @parts by the children of @whole that divide it, in no order. */
BallastFlameGaps ballast_flame_widths_divide (const BallastFlameWidths *self, BallastFlamePart whole, GArray *parts);

/* The row's greatest width on any thread over its mean, or NaN. */
double ballast_flame_widths_get_imbalance (const BallastFlameWidths *self, guint row);

/* The width that matches cover from @top down, however narrow they are; in Callers, at the top level. */
double ballast_flame_widths_add_matches (const BallastFlameWidths *self, BallastSearch *search, guint top);

G_END_DECLS
