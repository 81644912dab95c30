#pragma once

#include "app/ballast-side-pane.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* What the pane needs room for. Each has a width of its own. */
typedef enum
{
  BALLAST_PANE_ROOM_CHART,
  BALLAST_PANE_ROOM_SOURCE,
  BALLAST_PANE_ROOM_LARGE_SOURCE,
} BallastPaneRoom;

/* The selected row: its name, its place, its per-thread chart, its statistics and its source. Emits "room-changed". */
#define BALLAST_TYPE_SCOPE_PANE (ballast_scope_pane_get_type ())
G_DECLARE_FINAL_TYPE (BallastScopePane, ballast_scope_pane, BALLAST, SCOPE_PANE, BallastSidePane)

void ballast_scope_pane_set_state (BallastScopePane *self, BallastTrialState *state);
void ballast_scope_pane_add_actions (BallastScopePane *self, GActionMap *actions);
BallastPaneRoom ballast_scope_pane_get_room (BallastScopePane *self);
BallastThreadChart *ballast_scope_pane_get_chart (BallastScopePane *self);

G_END_DECLS
