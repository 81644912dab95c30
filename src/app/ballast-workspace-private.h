#pragma once

#include "app/ballast-page.h"
#include "app/ballast-scope-pane.h"
#include "app/ballast-workspace.h"

G_BEGIN_DECLS

struct _BallastWorkspace
{
  AdwBin parent_instance;

  GtkMenuButton *metric_button;
  GtkMenuButton *statistic_button;
  GtkMenuButton *unit_button;
  GtkWidget *all_threads_button;
  GtkRevealer *banner;
  GtkLabel *banner_text;
  GtkPaned *paned;
  AdwViewStack *pages;
  BallastScopePane *side_pane;

  BallastTrialState *state;
  GSimpleActionGroup *actions;
  /* Where the side pane's handle was last seen, and the width that the user gave the pane, or 0. */
  int position;
  int max_position;
  int dragged_width;
  BallastPaneRoom room;
};

BallastPage *ballast_workspace_get_page (BallastWorkspace *self);

void ballast_workspace_add_actions (BallastWorkspace *self);

/* Enables the actions that apply to the visible page, the measure and the chart. */
void ballast_workspace_update_actions (BallastWorkspace *self);

G_END_DECLS
