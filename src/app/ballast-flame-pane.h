#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/*
 * The flame graph of a view, with its own tools. It follows the state's measure, scale, selection and search, and does
 * no work while it is hidden. It changes nothing itself, but asks its page with two signals, each with a guint row:
 * "select-row" for the top row or one below it, and "zoom-to-row" for any row, %BALLAST_ROOT_ROW included.
 */
#define BALLAST_TYPE_FLAME_PANE (ballast_flame_pane_get_type ())
G_DECLARE_FINAL_TYPE (BallastFlamePane, ballast_flame_pane, BALLAST, FLAME_PANE, AdwBin)

BallastFlamePane *ballast_flame_pane_new (BallastTrialState *state);

/* @view may be %NULL. @top is the row that the page is zoomed to, or %BALLAST_ROOT_ROW. */
void ballast_flame_pane_set_view (BallastFlamePane *self, BallastView *view, guint top);

G_END_DECLS
