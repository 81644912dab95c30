#pragma once

#include <adwaita.h>

#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_FORMULA_DIALOG (ballast_formula_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BallastFormulaDialog, ballast_formula_dialog, BALLAST, FORMULA_DIALOG, AdwWindow)

/* Edits the derived metric at @position, or with %BALLAST_NONE defines a new one. */
void ballast_show_formula_dialog (GtkWidget *parent, BallastTrialLens *lens, guint position);

G_END_DECLS
