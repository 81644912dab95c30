#pragma once

#include <gtk/gtk.h>

#include "ballast.h"

G_BEGIN_DECLS

/*
 * Shows a BallastFlameGraph in a GtkScrolledWindow. Clicks and keys become the signals "select-row" and "zoom-to-row",
 * as those of a BallastFlamePane.
 */
#define BALLAST_TYPE_FLAME_VIEW (ballast_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (BallastFlameView, ballast_flame_view, BALLAST, FLAME_VIEW, GtkWidget)

/* @graph may be %NULL. */
void ballast_flame_view_set_graph (BallastFlameView *self, BallastFlameGraph *graph);

G_END_DECLS
