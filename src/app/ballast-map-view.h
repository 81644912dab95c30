#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/*
 * Shows a chart of all threads, and lets the pointer and the keyboard pick, zoom and pan in it. It emits "picked" with
 * a GArray of threads and whether they are to be added to the chosen ones; "menu" with a point and the symbol there, or
 * %BALLAST_NONE; and "changed" when the chart has.
 */
#define BALLAST_TYPE_MAP_VIEW (ballast_map_view_get_type ())
G_DECLARE_FINAL_TYPE (BallastMapView, ballast_map_view, BALLAST, MAP_VIEW, GtkWidget)

/* @chart may be %NULL. */
void ballast_map_view_set_chart (BallastMapView *self, BallastMapChart *chart);

/* Zooms in by so many steps, or out by a negative number, round the cursor. */
void ballast_map_view_zoom (BallastMapView *self, int steps);

G_END_DECLS
