#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* All procedures and phases by their inclusive cost, to choose the tab's focus from. */
#define BALLAST_TYPE_FOCUS_DIALOG (ballast_focus_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BallastFocusDialog, ballast_focus_dialog, BALLAST, FOCUS_DIALOG, AdwWindow)

void ballast_show_focus_dialog (GtkWidget *parent, BallastTrialState *state);

G_END_DECLS
