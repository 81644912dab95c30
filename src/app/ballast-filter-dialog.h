#pragma once

#include <adwaita.h>

#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

/* Edits a copy of the lens's rules, and saves, loads and deletes them by name. */
#define BALLAST_TYPE_FILTER_DIALOG (ballast_filter_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BallastFilterDialog, ballast_filter_dialog, BALLAST, FILTER_DIALOG, AdwWindow)

void ballast_show_filter_dialog (GtkWidget *parent, BallastTrialLens *lens);

G_END_DECLS
