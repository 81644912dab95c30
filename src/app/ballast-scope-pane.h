#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/*
 * The selected row: its name, its place, its per-thread chart and its statistics. The properties "quantity" and "order"
 * say what is charted and how, and "chart" is the BallastThreadChart, or %NULL.
 */
#define BALLAST_TYPE_SCOPE_PANE (ballast_scope_pane_get_type ())
G_DECLARE_FINAL_TYPE (BallastScopePane, ballast_scope_pane, BALLAST, SCOPE_PANE, AdwBin)

void ballast_scope_pane_set_state (BallastScopePane *self, BallastTrialState *state);
BallastThreadChart *ballast_scope_pane_get_chart (BallastScopePane *self);

/* @format is "svg", "png" or "pdf". */
void ballast_scope_pane_export (BallastScopePane *self, const char *format);

G_END_DECLS
