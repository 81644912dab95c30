#pragma once

#include "app/ballast-librarian.h"
#include "app/ballast-library-sidebar.h"
#include "app/ballast-library-tree.h"

G_BEGIN_DECLS

struct _BallastLibrarySidebar
{
  AdwBin parent_instance;

  GtkWidget *search;
  GtkWidget *removed_bar;
  GtkLabel *problem;
  GtkWidget *waiting_bar;
  GtkStack *stack;
  GtkListView *list;
  GtkButton *main_button;
  GtkLabel *file_name;
  GMenuModel *menu;
  GMenuModel *selection_menu;
  GMenu *selection_submenu;
  GtkWidget *context_menu;

  BallastLibrarian *librarian;
  BallastLibraryTree *tree;
  GtkSelectionModel *selection;
  GSimpleActionGroup *actions;
  gboolean lists_removed;
  /* The path of the trial to select once it is listed, or NULL. */
  char *awaited;
  gboolean awaits_siblings;
  /* The ids of each removal that can be undone, the latest last. */
  GPtrArray *removals;
  AdwToast *removal_toast;
};

/* The selected rows; and the trials that they stand for, each once, in the order of the list. */
GPtrArray *ballast_library_sidebar_dup_nodes (BallastLibrarySidebar *self);
GPtrArray *ballast_library_sidebar_dup_entries (BallastLibrarySidebar *self);

/* Shows the sidebar with the whole library, and there the trial at @path, if that is not %NULL. */
void ballast_library_sidebar_reveal (BallastLibrarySidebar *self, const char *path, gboolean with_siblings);
void ballast_library_sidebar_list_removed (BallastLibrarySidebar *self, gboolean lists_removed);

void ballast_library_sidebar_add_actions (BallastLibrarySidebar *self);
void ballast_library_sidebar_update_actions (BallastLibrarySidebar *self);
void ballast_library_sidebar_import_files (GtkWidget *self, const char *const *paths);

G_END_DECLS
