#pragma once

#include "app/ballast-breadcrumbs.h"
#include "app/ballast-flame-pane.h"
#include "app/ballast-row-snapshot.h"
#include "app/ballast-tree-page.h"

G_BEGIN_DECLS

/* What the page is to do when it is next on screen with a current view. */
typedef enum
{
  BALLAST_ERRAND_NONE,
  BALLAST_ERRAND_FOLLOW_SELECTION,
  BALLAST_ERRAND_PLACE,
  BALLAST_ERRAND_SPOT,
  BALLAST_ERRAND_ROW,
  BALLAST_ERRAND_HOTTEST_LINE,
} BallastErrand;

struct _BallastTreePage
{
  BallastPage parent_instance;

  GtkStack *stack;
  GtkSpinner *spinner;
  AdwStatusPage *unavailable_page;
  GtkWidget *unpaired_page;
  GtkWidget *content;
  BallastBreadcrumbs *breadcrumbs;
  GtkWidget *export_progress;
  GtkWidget *flame_label;
  GtkWidget *hot_path_button;
  GtkWidget *flat_tools;
  GtkWidget *flatten_tools;
  GtkLabel *grouping_label;
  BallastSearchBar *search_bar;
  GtkWidget *note_bar;
  GtkLabel *note;
  GtkPaned *paned;
  AdwBin *table_bin;
  GMenuModel *row_menu;

  BallastTreeContext context;
  BallastViewKind kind;
  BallastGrouping grouping;
  /* These are NULL unless that work is going on. */
  GCancellable *building;
  GCancellable *exporting;
  /* These are NULL until the first view is built. */
  BallastTreeTable *table;
  BallastFlamePane *flame_pane;
  GtkWidget *popover;

  gboolean is_unavailable;
  /* Its selection is still the one that it opened with. */
  gboolean is_untouched;
  BallastErrand errand;
  BallastPlace wanted_place;
  guint wanted_trial;
  BallastSpot wanted_spot;
  BallastView *wanted_view;
  guint wanted_row;

  /* How an earlier run's rows stood, until the first view is built; or NULL. */
  BallastRowSnapshot *inherited;
  guint inherited_key;
  gboolean inherits_descending;
  gboolean is_held;
};

static inline BallastTree *
get_tree (BallastTreePage *self)
{
  return ballast_row_list_get_tree (ballast_tree_page_get_rows (self));
}

static inline guint
get_selected (BallastTreePage *self)
{
  return ballast_index_list_get_selected (BALLAST_INDEX_LIST (ballast_tree_page_get_rows (self)));
}

/* Builds the view if it is not current, and otherwise runs the errand. A page that is out of sight does neither. */
void ballast_tree_page_catch_up (BallastTreePage *self);
void ballast_tree_page_run_errand (BallastTreePage *self);

/* Adds the flame pane and the rows' menu, once there is a table. */
void ballast_tree_page_add_tools (BallastTreePage *self);

G_END_DECLS
