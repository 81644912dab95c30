#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* What the pane needs room for. Each has a width of its own. */
typedef enum
{
  BALLAST_PANE_ROOM_CHART,
  BALLAST_PANE_ROOM_SOURCE,
  BALLAST_PANE_ROOM_LARGE_SOURCE,
} BallastPaneRoom;

/*
 * The selected row: its name, its place, its per-thread chart, its statistics and its source. The properties "quantity"
 * and "order" say what is charted and how, and "chart" is the BallastThreadChart, or %NULL. It emits "room-changed".
 */
#define BALLAST_TYPE_SCOPE_PANE (ballast_scope_pane_get_type ())
G_DECLARE_FINAL_TYPE (BallastScopePane, ballast_scope_pane, BALLAST, SCOPE_PANE, AdwBin)

void ballast_scope_pane_set_state (BallastScopePane *self, BallastTrialState *state);
void ballast_scope_pane_add_actions (BallastScopePane *self, GActionMap *actions);
BallastPaneRoom ballast_scope_pane_get_room (BallastScopePane *self);
BallastThreadChart *ballast_scope_pane_get_chart (BallastScopePane *self);

/* @format is "svg", "png" or "pdf". */
void ballast_scope_pane_export (BallastScopePane *self, const char *format);

G_END_DECLS
