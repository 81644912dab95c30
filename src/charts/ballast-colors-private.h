#pragma once

#include "analysis/ballast-analysis.h"
#include "charts/ballast-palette.h"

G_BEGIN_DECLS

/* Colours that stand for values and for kinds, as 0xRRGGBBAA. */

typedef enum
{
  BALLAST_RAMP_AMOUNT,     /* from little, near the background, to much */
  BALLAST_RAMP_DIFFERENCE, /* from far below, in blue, to far above, in orange */
} BallastRamp;

/* @fraction runs from 0 to 1, in few enough steps that neighbours often share a colour. */
guint32 ballast_ramp_get_rgba (BallastRamp ramp, BallastPalette palette, double fraction);

/* The @nth procedure that works, in a cool colour, or that waits, in a warm one. */
guint32 ballast_activity_get_rgba (BallastActivity activity, guint nth);
guint32 ballast_get_neutral_rgba (BallastPalette palette);

/* Black or white, whichever reads better on @rgba. */
guint32 ballast_get_contrasting_rgba (guint32 rgba);

void ballast_set_source_rgba (cairo_t *cr, guint32 rgba);
void ballast_fill_rectangle (cairo_t *cr, guint32 rgba, double x0, double y0, double x1, double y1);

G_END_DECLS
