#pragma once

#include "analysis/ballast-thread-groups.h"
#include "charts/ballast-chart-private.h"
#include "charts/ballast-colors-private.h"

G_BEGIN_DECLS

/* What a chart's colours mean: short labels that flow in lines under it. */
typedef struct _BallastKeys BallastKeys;

BallastKeys *ballast_keys_new (BallastChart *chart, BallastPalette palette);
void ballast_keys_free (BallastKeys *self);

/* A heading starts a line. */
void ballast_keys_add_heading (BallastKeys *self, const char *text);
void ballast_keys_add_swatch (BallastKeys *self, guint32 rgba, const char *text);
void ballast_keys_add_ramp (BallastKeys *self, BallastRamp ramp, const char *low, const char *high);

/* Adds nothing unless there are several. @groups is nullable. */
void ballast_keys_add_groups (BallastKeys *self, BallastThreadGroups *groups);

/* Breaks the lines at @width, and returns the height of those that fit into @max_height. */
int ballast_keys_fit (BallastKeys *self, int width, int max_height);
void ballast_keys_draw (BallastKeys *self, cairo_t *cr, int y);

G_END_DECLS
