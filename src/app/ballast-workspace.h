#pragma once

#include <adwaita.h>

#include "ballast.h"

G_BEGIN_DECLS

/* An open trial: the tool bar, the notices, the pages and the side pane, and the "tab." actions on them. */
#define BALLAST_TYPE_WORKSPACE (ballast_workspace_get_type ())
G_DECLARE_FINAL_TYPE (BallastWorkspace, ballast_workspace, BALLAST, WORKSPACE, AdwBin)

BallastWorkspace *ballast_workspace_new (BallastTrial *trial);
AdwViewStack *ballast_workspace_get_pages (BallastWorkspace *self);
GActionGroup *ballast_workspace_get_actions (BallastWorkspace *self);

G_END_DECLS
