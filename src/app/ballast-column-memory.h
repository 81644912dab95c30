#pragma once

#include <gtk/gtk.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* The user's choice of columns is kept by the metric's name, so that it holds for the next run's profile too. */
void ballast_choose_sides (BallastTrialState *state, guint metric, BallastSides sides);
void ballast_recall_columns (BallastTrialState *state);

/* Forgets what was chosen for this trial's metrics, and returns to its first columns. */
void ballast_forget_columns (BallastTrialState *state);

/* The names take whatever the other columns leave, so dragging their edge only sets how much they are to keep. */
void ballast_remember_names_width (GtkColumnViewColumn *names);

/* For a table of this width; 0 unless the user has chosen one. */
int ballast_recall_names_width (int table_width);

G_END_DECLS
