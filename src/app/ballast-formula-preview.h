#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* A derived metric's values for the whole trial and for the costliest procedures. It computes in a thread. */
#define BALLAST_TYPE_FORMULA_PREVIEW (ballast_formula_preview_get_type ())
G_DECLARE_FINAL_TYPE (BallastFormulaPreview, ballast_formula_preview, BALLAST, FORMULA_PREVIEW, AdwBin)

/* Shows @metric of @trial under the state's statistic and scale. With %BALLAST_NONE, the procedures have no values. */
void ballast_formula_preview_show (BallastFormulaPreview *self, BallastTrialState *state, BallastTrial *trial,
                                   guint metric);

G_END_DECLS
