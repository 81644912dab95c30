#pragma once

#include "charts/ballast-chart.h"

G_BEGIN_DECLS

/* Appends @format, which is markup, with its arguments escaped as text. */
void ballast_html_append (GString *html, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Appends the chart under its title, as inline SVG of the classes "light" and "dark". */
void ballast_html_append_chart (GString *html, BallastChart *chart, int width, int height);

G_END_DECLS
