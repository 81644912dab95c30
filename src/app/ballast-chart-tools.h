#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The buttons above a side pane's chart. */
#define BALLAST_TYPE_CHART_TOOLS (ballast_chart_tools_get_type ())
G_DECLARE_FINAL_TYPE (BallastChartTools, ballast_chart_tools, BALLAST, CHART_TOOLS, GtkBox)

void ballast_chart_tools_offer_calls (BallastChartTools *self);
void ballast_chart_tools_offer_statistics (BallastChartTools *self, gboolean offers);

G_END_DECLS
