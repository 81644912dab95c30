#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/* Shows any BallastChart in the desktop's font and style. It emits "clicked" with the point's x and y. */
#define BALLAST_TYPE_CHART_VIEW (ballast_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (BallastChartView, ballast_chart_view, BALLAST, CHART_VIEW, GtkWidget)

/* @chart may be %NULL. @hint follows each of its tooltips, to say what a click does. */
void ballast_chart_view_set_chart (BallastChartView *self, BallastChart *chart, const char *hint);

/* Gives @chart the font of @widget, a little smaller. */
void ballast_use_font_in_chart (GtkWidget *widget, BallastChart *chart);

G_END_DECLS
