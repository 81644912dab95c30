#pragma once

#include <gtk/gtk.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* More than a table's, so that the pane does not flicker whenever the table has used up its own. */
#define BALLAST_PANE_PATIENCE_MS 25

/*
 * Fills @grid with the row's statistics over the threads or, if there is one thread, with its quantities; @view may be
 * %NULL. Returns why the figures that are missing are, a reason on each line. @is_waiting says whether
 * some have yet to arrive.
 */
char *ballast_fill_figures_grid (GtkGrid *grid, BallastTrialState *state, BallastView *view, guint row,
                                 gboolean *is_waiting);

G_END_DECLS
