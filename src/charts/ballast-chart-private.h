#pragma once

#include "charts/ballast-chart.h"

G_BEGIN_DECLS

/* Plain text in the chart's font. It measures the same on every surface, so hit tests agree with the drawing. */
PangoLayout *ballast_chart_create_layout (BallastChart *self, const char *text);
int ballast_chart_measure_text (BallastChart *self, const char *text);
int ballast_chart_get_line_height (BallastChart *self);

/* Draws @layout so that the point (@x, @y) lies at these fractions of its width and height. */
void ballast_show_layout (cairo_t *cr, PangoLayout *layout, double x, double y, double x_align, double y_align);

/* Tells whoever shows the chart to draw it again. */
void ballast_chart_emit_changed (BallastChart *self);

G_END_DECLS
