#pragma once

#include <adwaita.h>

#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

/* Lists the derived metrics, to edit or remove them. */
#define BALLAST_TYPE_DERIVED_DIALOG (ballast_derived_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BallastDerivedDialog, ballast_derived_dialog, BALLAST, DERIVED_DIALOG, AdwWindow)

void ballast_show_derived_dialog (GtkWidget *parent, BallastTrialLens *lens);

G_END_DECLS
