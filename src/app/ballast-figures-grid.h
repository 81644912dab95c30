#pragma once

#include <gtk/gtk.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* Fills @grid with the selected row's statistics over the threads or, if there is one thread, with its quantities. */
void ballast_fill_figures_grid (GtkGrid *grid, BallastTrialState *state);

G_END_DECLS
