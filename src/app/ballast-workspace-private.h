#pragma once

#include "app/ballast-metric-list.h"
#include "app/ballast-page.h"
#include "app/ballast-comparison-state.h"
#include "app/ballast-restriction-bar.h"
#include "app/ballast-scope-pane.h"
#include "app/ballast-tree-page.h"
#include "app/ballast-workspace.h"

G_BEGIN_DECLS

struct _BallastWorkspace
{
  AdwBin parent_instance;

  GtkBox *folding_bar;
  GtkMenuButton *baseline_button;
  GtkWidget *swap_button;
  GtkMenuButton *metric_button;
  BallastMetricList *metric_list;
  GtkWidget *pair_button;
  GtkMenuButton *statistic_button;
  GMenu *statistics_menu;
  GtkMenuButton *unit_button;
  GtkWidget *all_threads_button;
  GtkMenuButton *columns_button;
  BallastMetricList *column_list;
  GMenuModel *compared_columns_menu;
  GtkWidget *side_pane_button;
  GtkWidget *filter_bar;
  GtkLabel *filter_text;
  GtkLabel *filter_hits;
  GtkLabel *filter_notices;
  BallastRestrictionBar *restriction_bar;
  GtkRevealer *banner;
  GtkLabel *banner_text;
  GtkLabel *pairing_note;
  GtkPaned *paned;
  AdwViewStack *pages;

  /* One trial has the first, and a comparison the second. */
  BallastScopePane *side_pane;
  BallastComparisonState *comparison;
  guint n_derived_metrics;

  /* In a comparison, these are the baseline's. */
  BallastTrialState *state;
  BallastTrialLens *lens;
  GSimpleActionGroup *actions;
  /* A bit for each item that the menu of statistics has. */
  guint listed_statistics;
  /* Where the side pane's handle was last seen, and the width that the user gave the pane, or 0. */
  int position;
  int max_position;
  int dragged_width;
  BallastPaneRoom room;

  /* It has only the Overview so far, and no side pane. */
  gboolean is_bare;
  guint furnishing;
};

BallastPage *ballast_workspace_get_page (BallastWorkspace *self);
void ballast_workspace_follow_page (BallastWorkspace *self);

void ballast_workspace_begin_with_overview (BallastWorkspace *self, BallastPage *overview);
void ballast_workspace_furnish (BallastWorkspace *self);
void ballast_workspace_stop_furnishing (BallastWorkspace *self);

/* Never a stand-in. */
GtkWidget *ballast_workspace_find_page (BallastWorkspace *self, const char *name);

void ballast_workspace_add_side_pane (BallastWorkspace *self);
void ballast_workspace_add_page (BallastWorkspace *self, BallastPage *page, const char *name, const char *title);
void ballast_workspace_add_tree_pages (BallastWorkspace *self);
BallastTreePage *ballast_workspace_get_tree_page (BallastWorkspace *self, BallastViewKind kind);
void ballast_workspace_add_timeline_page (BallastWorkspace *self);
void ballast_workspace_add_comparison (BallastWorkspace *self);

/* The row that is selected on the visible page. Its view is %NULL if there is none. */
BallastRowOrigin ballast_workspace_get_selection (BallastWorkspace *self);

/* The lens of a trial of the comparison, or the only one. */
guint ballast_workspace_get_n_lenses (BallastWorkspace *self);
BallastTrialLens *ballast_workspace_get_lens (BallastWorkspace *self, guint trial);

/* Calls @callback with the workspace whenever the selection or the visible page changes. */
void ballast_workspace_follow_selection (BallastWorkspace *self, void (*callback) (BallastWorkspace *self));

void ballast_workspace_fill_tool_bar (BallastWorkspace *self);
void ballast_workspace_close_menus (BallastWorkspace *self);

void ballast_workspace_add_actions (BallastWorkspace *self);
/* Those that need all pages and the side pane. */
void ballast_workspace_add_page_actions (BallastWorkspace *self);
void ballast_workspace_add_editor_actions (BallastWorkspace *self);
void ballast_workspace_add_finding_actions (BallastWorkspace *self);
void ballast_workspace_add_lens_actions (BallastWorkspace *self);
void ballast_workspace_add_restriction_actions (BallastWorkspace *self);
void ballast_workspace_add_property_action (BallastWorkspace *self, const char *name, gpointer object,
                                            const char *property);

/* Enables the actions that apply to the visible page, the measure and the chart. */
void ballast_workspace_update_actions (BallastWorkspace *self);

G_END_DECLS
