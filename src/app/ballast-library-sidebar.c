#include "app/ballast-library-sidebar-private.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-library-row.h"
#include "app/ballast-menus.h"
#include "app/ballast-settings.h"
#include "app/ballast-style.h"

G_DEFINE_FINAL_TYPE (BallastLibrarySidebar, ballast_library_sidebar, ADW_TYPE_BIN)

static const char *
get_search (BallastLibrarySidebar *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search));
}

static guint
count_rows (BallastLibrarySidebar *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->selection));
}

/* The model keeps the reference. */
static BallastLibraryNode *
get_node (BallastLibrarySidebar *self, guint position)
{
  g_autoptr (BallastLibraryNode) node = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  return node;
}

/* BALLAST_NONE if there is none. */
static guint
find_first_selected (BallastLibrarySidebar *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  return gtk_bitset_get_minimum (selected);
}

/* BALLAST_NONE if there is none. */
static guint
find_focused (BallastLibrarySidebar *self)
{
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  GtkWidget *row = item != NULL ? gtk_widget_get_first_child (item) : NULL;

  for (guint i = 0; BALLAST_IS_LIBRARY_ROW (row) && i < count_rows (self); i++)
    if (get_node (self, i) == ballast_library_row_get_node (BALLAST_LIBRARY_ROW (row)))
      return i;
  return BALLAST_NONE;
}

GPtrArray *
ballast_library_sidebar_dup_nodes (BallastLibrarySidebar *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  GPtrArray *nodes = g_ptr_array_new_with_free_func (g_object_unref);
  GtkBitsetIter iter;
  guint position = 0;

  for (gboolean has = gtk_bitset_iter_init_first (&iter, selected, &position); has;
       has = gtk_bitset_iter_next (&iter, &position))
    g_ptr_array_add (nodes, g_object_ref (get_node (self, position)));
  return nodes;
}

/* A range of rows that passes an expanded experiment takes only those of its trials that are in the range. */
GPtrArray *
ballast_library_sidebar_dup_entries (BallastLibrarySidebar *self)
{
  g_autoptr (GPtrArray) nodes = ballast_library_sidebar_dup_nodes (self);
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < nodes->len; i++)
    {
      const BallastLibraryNode *node = nodes->pdata[i];
      guint end = node->first + node->n_entries;

      if (i + 1 < nodes->len && BALLAST_LIBRARY_NODE (nodes->pdata[i + 1])->first < end)
        continue;
      for (guint j = node->first; j < end; j++)
        g_ptr_array_add (entries, g_object_ref (node->entries->pdata[j]));
    }
  return entries;
}

static void
focus_row (BallastLibrarySidebar *self, guint position)
{
  for (GtkWidget *item = gtk_widget_get_first_child (GTK_WIDGET (self->list)); item != NULL;
       item = gtk_widget_get_next_sibling (item))
    {
      GtkWidget *row = gtk_widget_get_first_child (item);

      if (BALLAST_IS_LIBRARY_ROW (row) &&
          ballast_library_row_get_node (BALLAST_LIBRARY_ROW (row)) == get_node (self, position))
        gtk_widget_grab_focus (item);
    }
}

static void
go_to_row (BallastLibrarySidebar *self, guint position, gboolean takes_focus)
{
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.select-item", "(ubb)", position, FALSE, FALSE);
  if (takes_focus)
    focus_row (self, position);
}

static const char *
choose_page (BallastLibrarySidebar *self)
{
  GPtrArray *entries = ballast_librarian_get_entries (self->librarian);

  if (entries == NULL)
    return ballast_librarian_get_problem (self->librarian) != NULL ? "unreadable" : "blank";
  if (entries->len > 0)
    return "list";
  if (self->lists_removed)
    return "none-removed";
  return *get_search (self) != '\0' ? "no-match" : "empty";
}

/* The row of a trial's experiment, whose button compares its trials; or the trial's own, if it has no siblings. */
static guint
find_series (BallastLibrarySidebar *self, guint trial)
{
  guint position = trial;

  while (get_node (self, position)->level == BALLAST_LEVEL_TRIAL)
    position--;
  return get_node (self, position)->n_entries > 1 ? position : trial;
}

static void
listed (BallastLibrarySidebar *self)
{
  const char *path = ballast_library_get_path (ballast_librarian_get_library (self->librarian));
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *location = g_filename_display_name (path);
  guint focused = find_focused (self);
  gboolean had_focus = focused != BALLAST_NONE;

  ballast_library_tree_set_entries (self->tree, ballast_librarian_get_entries (self->librarian),
                                    *get_search (self) != '\0' || self->lists_removed);
  gtk_stack_set_visible_child_name (self->stack, choose_page (self));
  ballast_label_show_text (self->problem, ballast_librarian_get_problem (self->librarian));
  gtk_label_set_text (self->file_name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->file_name), location);

  guint awaited = self->awaited != NULL ? ballast_library_tree_reveal (self->tree, self->awaited) : BALLAST_NONE;
  if (awaited != BALLAST_NONE)
    {
      g_clear_pointer (&self->awaited, g_free);
      go_to_row (self, self->awaits_siblings ? find_series (self, awaited) : awaited, had_focus);
    }
  else if (had_focus && count_rows (self) == 0)
    gtk_widget_grab_focus (self->search);
  else if (had_focus && find_first_selected (self) == BALLAST_NONE)
    focus_row (self, MIN (focused, count_rows (self) - 1));
  ballast_library_sidebar_update_actions (self);
}

static void
busy_changed (BallastLibrarySidebar *self)
{
  gtk_widget_set_visible (self->waiting_bar, ballast_librarian_is_busy (self->librarian));
}

static void
search_changed (BallastLibrarySidebar *self)
{
  ballast_librarian_set_query (self->librarian, get_search (self), self->lists_removed);
}

static void
search_stopped (BallastLibrarySidebar *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
}

/* Enter and Down lead from the search to the first trial. */
static gboolean
enter_list (BallastLibrarySidebar *self)
{
  guint position = 0;

  if (count_rows (self) == 0)
    return FALSE;
  while (position + 1 < count_rows (self) && get_node (self, position)->is_expanded)
    position++;
  go_to_row (self, position, TRUE);
  return TRUE;
}

static gboolean
search_key_pressed (BallastLibrarySidebar *self, guint key, guint code, GdkModifierType state)
{
  /* The search gets the focus when the last row is removed, and would keep Ctrl+Z for its own text. */
  if (gdk_keyval_to_lower (key) == GDK_KEY_z && (state & gtk_accelerator_get_default_mod_mask ()) == GDK_CONTROL_MASK &&
      *get_search (self) == '\0' && self->removals->len > 0)
    return gtk_widget_activate_action (GTK_WIDGET (self), "library.undo", NULL);
  return (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) && enter_list (self);
}

static void
search_activated (BallastLibrarySidebar *self)
{
  enter_list (self);
}

void
ballast_library_sidebar_list_removed (BallastLibrarySidebar *self, gboolean lists_removed)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), "show-removed");

  self->lists_removed = lists_removed;
  g_simple_action_set_state (G_SIMPLE_ACTION (action), g_variant_new_boolean (lists_removed));
  gtk_widget_set_visible (self->removed_bar, lists_removed);
  gtk_widget_set_sensitive (self->search, !lists_removed);
  search_stopped (self);
  search_changed (self);
  g_settings_set_boolean (ballast_get_settings (), "show-library", TRUE);
}

void
ballast_library_sidebar_reveal (BallastLibrarySidebar *self, const char *path, gboolean with_siblings)
{
  g_free (self->awaited);
  self->awaited = g_strdup (path);
  self->awaits_siblings = with_siblings;
  ballast_library_sidebar_list_removed (self, FALSE);
}

static void
row_activated (BallastLibrarySidebar *self, guint position)
{
  BallastLibraryNode *node = get_node (self, position);

  if (node->level != BALLAST_LEVEL_TRIAL)
    {
      ballast_library_tree_set_expanded (self->tree, node, !node->is_expanded);
      return;
    }
  if (!gtk_selection_model_is_selected (self->selection, position))
    gtk_selection_model_select_item (self->selection, position, TRUE);
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), self->lists_removed ? "restore" : "open", NULL);
}

static void
row_toggled (BallastLibrarySidebar *self, BallastLibraryRow *row)
{
  BallastLibraryNode *node = ballast_library_row_get_node (row);

  ballast_library_tree_set_expanded (self->tree, node, !node->is_expanded);
}

static void
expand (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;
  guint position = find_first_selected (self);
  BallastLibraryNode *node = get_node (self, position);

  if (node != NULL && node->is_expanded)
    go_to_row (self, position + 1, TRUE);
  else if (node != NULL)
    ballast_library_tree_set_expanded (self->tree, node, TRUE);
}

static void
collapse (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;
  guint position = find_first_selected (self);
  BallastLibraryNode *node = get_node (self, position);

  if (node != NULL && node->is_expanded)
    ballast_library_tree_set_expanded (self->tree, node, FALSE);
  else if (node != NULL && node->level > BALLAST_LEVEL_APPLICATION)
    {
      while (get_node (self, position)->level >= node->level)
        position--;
      go_to_row (self, position, TRUE);
    }
}

/* When a menu closes, GTK would hand the focus to the search. */
static void
focus_selection (BallastLibrarySidebar *self)
{
  if (find_first_selected (self) != BALLAST_NONE)
    focus_row (self, find_first_selected (self));
}

static void
pop_up_menu (BallastLibrarySidebar *self, GtkWidget *near, double x, double y)
{
  graphene_point_t point;

  if (self->context_menu == NULL)
    {
      self->context_menu = gtk_popover_menu_new_from_model (self->selection_menu);
      gtk_popover_set_has_arrow (GTK_POPOVER (self->context_menu), FALSE);
      gtk_widget_set_halign (self->context_menu, GTK_ALIGN_START);
      gtk_widget_set_parent (self->context_menu, GTK_WIDGET (self));
      g_signal_connect_object (self->context_menu, "closed", G_CALLBACK (focus_selection), self, G_CONNECT_SWAPPED);
    }
  if (!gtk_widget_compute_point (near, GTK_WIDGET (self), &GRAPHENE_POINT_INIT (x, y), &point))
    return;
  gtk_popover_set_pointing_to (GTK_POPOVER (self->context_menu), &(GdkRectangle){ point.x, point.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->context_menu));
}

static void
show_menu (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  BallastLibrarySidebar *self = data;
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (self->list));

  if (item != NULL)
    pop_up_menu (self, item, gtk_widget_get_width (item) / 2.0, gtk_widget_get_height (item));
}

static void
row_right_clicked (GtkGesture *gesture, int n_presses, double x, double y, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);
  BallastLibrarySidebar *self = BALLAST_LIBRARY_SIDEBAR (gtk_widget_get_ancestor (row, BALLAST_TYPE_LIBRARY_SIDEBAR));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (!gtk_list_item_get_selected (item))
    go_to_row (self, gtk_list_item_get_position (item), TRUE);
  pop_up_menu (self, row, x, y);
}

static void
set_up_row (BallastLibrarySidebar *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (BALLAST_TYPE_LIBRARY_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_object (click, "released", G_CALLBACK (row_right_clicked), item, 0);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  g_signal_connect_swapped (row, "toggled", G_CALLBACK (row_toggled), self);
  gtk_list_item_set_child (item, row);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  ballast_library_row_set_node (BALLAST_LIBRARY_ROW (gtk_list_item_get_child (item)), gtk_list_item_get_item (item));
}

static void
unbind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  ballast_library_row_set_node (BALLAST_LIBRARY_ROW (gtk_list_item_get_child (item)), NULL);
}

static void
follow_mapping (BallastLibrarySidebar *self)
{
  ballast_librarian_set_watching (self->librarian, gtk_widget_get_mapped (GTK_WIDGET (self)));
  ballast_library_sidebar_update_actions (self);
}

static gboolean
ballast_library_sidebar_grab_focus (GtkWidget *widget)
{
  BallastLibrarySidebar *self = BALLAST_LIBRARY_SIDEBAR (widget);

  /* Newer GTK also comes here when a menu or a row that had the focus goes away. */
  focus_selection (self);
  return find_focused (self) != BALLAST_NONE || gtk_widget_grab_focus (self->search);
}

static void
ballast_library_sidebar_dispose (GObject *object)
{
  BallastLibrarySidebar *self = BALLAST_LIBRARY_SIDEBAR (object);

  ballast_librarian_set_watching (self->librarian, FALSE);
  g_signal_handlers_disconnect_by_data (self->librarian, self);
  g_signal_handlers_disconnect_by_data (self->selection, self);
  g_signal_handlers_disconnect_by_func (self, follow_mapping, NULL);
  g_clear_weak_pointer (&self->removal_toast);
  g_clear_pointer (&self->context_menu, gtk_widget_unparent);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_LIBRARY_SIDEBAR);

  G_OBJECT_CLASS (ballast_library_sidebar_parent_class)->dispose (object);
}

static void
ballast_library_sidebar_finalize (GObject *object)
{
  BallastLibrarySidebar *self = BALLAST_LIBRARY_SIDEBAR (object);

  g_object_unref (self->librarian);
  g_object_unref (self->selection);
  g_object_unref (self->actions);
  ballast_library_tree_free (self->tree);
  g_ptr_array_unref (self->removals);
  g_free (self->awaited);

  G_OBJECT_CLASS (ballast_library_sidebar_parent_class)->finalize (object);
}

static void
ballast_library_sidebar_class_init (BallastLibrarySidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_library_sidebar_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_library_sidebar_finalize;
  widget_class->grab_focus = ballast_library_sidebar_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/library-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, search);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, removed_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, problem);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, waiting_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, list);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, main_button);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, file_name);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, menu);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, selection_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastLibrarySidebar, selection_submenu);
  gtk_widget_class_bind_template_callback (widget_class, ballast_offer_menu);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, search_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, row_activated);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row);
}

static void
ballast_library_sidebar_init (BallastLibrarySidebar *self)
{
  static const GActionEntry entries[] = { { "expand", expand }, { "collapse", collapse }, { "show-menu", show_menu } };

  self->librarian = ballast_librarian_new ();
  self->tree = ballast_library_tree_new ();
  self->selection =
      GTK_SELECTION_MODEL (gtk_multi_selection_new (g_object_ref (ballast_library_tree_get_rows (self->tree))));
  self->actions = g_simple_action_group_new ();
  self->removals = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  ballast_library_sidebar_add_actions (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_model (self->list, self->selection);
  ballast_menu_append_all (self->selection_submenu, self->selection_menu);
  ballast_hide_unmapped_pages (self->stack);
  ballast_accept_drops (GTK_WIDGET (self), GTK_WIDGET (self), ballast_library_sidebar_import_files);

  g_signal_connect_after (self, "map", G_CALLBACK (follow_mapping), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (follow_mapping), NULL);
  g_signal_connect_swapped (self->librarian, "listed", G_CALLBACK (listed), self);
  g_signal_connect_swapped (self->librarian, "busy-changed", G_CALLBACK (busy_changed), self);
  g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (ballast_library_sidebar_update_actions),
                            self);
  g_signal_connect_swapped (self->selection, "items-changed", G_CALLBACK (ballast_library_sidebar_update_actions),
                            self);
  listed (self);
}

GActionGroup *
ballast_library_sidebar_get_actions (BallastLibrarySidebar *self)
{
  return G_ACTION_GROUP (self->actions);
}

GMenuModel *
ballast_library_sidebar_get_menu (BallastLibrarySidebar *self)
{
  return self->menu;
}
