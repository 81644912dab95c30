#include "app/ballast-tree-actions.h"

#include "app/ballast-page.h"
#include "app/ballast-tree-table.h"

static BallastTreeTable *
get_tree (AdwViewStack *pages)
{
  GtkWidget *page = adw_view_stack_get_visible_child (pages);
  BallastTable *table = page != NULL ? ballast_page_get_table (BALLAST_PAGE (page)) : NULL;

  return BALLAST_IS_TREE_TABLE (table) ? BALLAST_TREE_TABLE (table) : NULL;
}

static void
change_rows (BallastTreeTable *tree, void (*change) (BallastRowList *rows))
{
  if (tree == NULL)
    return;
  change (ballast_tree_table_get_rows (tree));
  ballast_table_show_selected (BALLAST_TABLE (tree));
  gtk_widget_grab_focus (GTK_WIDGET (tree));
}

static void
hot_path (GSimpleAction *action, GVariant *parameter, gpointer pages)
{
  change_rows (get_tree (pages), ballast_row_list_reveal_hot_path);
}

static void
collapse_all (GSimpleAction *action, GVariant *parameter, gpointer pages)
{
  change_rows (get_tree (pages), ballast_row_list_collapse_all);
}

static void
expand (GSimpleAction *action, GVariant *parameter, gpointer pages)
{
  if (get_tree (pages) != NULL)
    ballast_tree_table_expand (get_tree (pages));
}

static void
collapse (GSimpleAction *action, GVariant *parameter, gpointer pages)
{
  if (get_tree (pages) != NULL)
    ballast_tree_table_collapse (get_tree (pages));
}

void
ballast_add_tree_actions (GSimpleActionGroup *actions, AdwViewStack *pages)
{
  static const GActionEntry entries[] = {
    { "hot-path", hot_path },
    { "collapse-all", collapse_all },
    { "expand", expand },
    { "collapse", collapse },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), pages);
}
