#pragma once

#include <gtk/gtk.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/*
 * Fills @grid with the row's statistics over the threads or, if there is one thread, with its quantities; @view may be
 * %NULL. Returns why the figures that are missing are, a reason on each line.
 */
char *ballast_fill_figures_grid (GtkGrid *grid, BallastTrialState *state, BallastView *view, guint row);

G_END_DECLS
