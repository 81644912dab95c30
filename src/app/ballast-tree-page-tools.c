/* What stands round a tree page's table: the flame pane, the rows' menu, and the export. */

#include "app/ballast-tree-page-private.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-menus.h"
#include "app/ballast-settings.h"
#include "app/ballast-view-export.h"
#include "app/ballast-window.h"

enum
{
  /* Of the height, when the flame graph opens. */
  TABLE_PERCENT = 45,
  /* From the row's left edge, for a menu that a key opened. */
  MENU_OFFSET = 80,
};

static void
select_row (BallastTreePage *self, guint row)
{
  if (row == BALLAST_ROOT_ROW)
    return;

  ballast_row_list_reveal (ballast_tree_page_get_rows (self), row);
  ballast_table_show_selected (BALLAST_TABLE (self->table));
}

static void
zoom_to_row (BallastTreePage *self, guint row)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "tab.zoom-to", "u", row);
  gtk_widget_grab_focus (GTK_WIDGET (self->flame_pane));
}

static void
flame_pane_mapped (BallastTreePage *self)
{
  int height = gtk_widget_get_height (gtk_widget_get_parent (GTK_WIDGET (self)));
  gboolean is_placed = FALSE;

  g_object_get (self->paned, "position-set", &is_placed, NULL);
  if (!is_placed && height > 0)
    gtk_paned_set_position (self->paned, height * TABLE_PERCENT / 100);
  ballast_table_show_selected (BALLAST_TABLE (self->table));
}

static void
show_menu_at (BallastTreePage *self, double x, double y)
{
  gboolean is_first = self->popover == NULL;

  gtk_widget_translate_coordinates (GTK_WIDGET (self->table), GTK_WIDGET (self), x, y, &x, &y);
  ballast_pop_up_menu (&self->popover, self->row_menu, GTK_WIDGET (self), x, y);
  if (is_first)
    g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (ballast_page_focus_table), self);
}

void
ballast_tree_page_show_row_menu (BallastTreePage *self)
{
  graphene_rect_t row;

  if (ballast_table_get_selected_bounds (BALLAST_TABLE (self->table), &row))
    show_menu_at (self, MENU_OFFSET, row.origin.y + row.size.height);
  else
    show_menu_at (self, MENU_OFFSET, 0);
}

static void
secondary_button_pressed (BallastTreePage *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  BallastIndexList *list = BALLAST_INDEX_LIST (ballast_tree_page_get_rows (self));
  guint row = ballast_table_pick (BALLAST_TABLE (self->table), x, y);

  if (row == BALLAST_NONE)
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (list), ballast_index_list_find (list, row)))
    ballast_index_list_lead_with (list, row);
  else
    ballast_index_list_select (list, row);
  show_menu_at (self, x, y);
}

void
ballast_tree_page_add_tools (BallastTreePage *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (secondary_button_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self->table), GTK_EVENT_CONTROLLER (click));

  self->flame_pane = ballast_flame_pane_new (&self->context);
  g_settings_bind (ballast_get_settings (), "show-flame-graph", self->flame_pane, "visible", G_SETTINGS_BIND_GET);
  g_signal_connect_object (self->flame_pane, "select-row", G_CALLBACK (select_row), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->flame_pane, "zoom-to-row", G_CALLBACK (zoom_to_row), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->flame_pane, "map", G_CALLBACK (flame_pane_mapped), self, G_CONNECT_SWAPPED);
  gtk_paned_set_end_child (self->paned, GTK_WIDGET (self->flame_pane));
}

static void
show_exporting (BallastTreePage *self)
{
  gtk_widget_set_visible (self->export_progress, self->exporting != NULL);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

gboolean
ballast_tree_page_is_exporting (BallastTreePage *self)
{
  return self->exporting != NULL;
}

void
ballast_tree_page_cancel_export (BallastTreePage *self)
{
  g_cancellable_cancel (self->exporting);
  g_clear_object (&self->exporting);
  show_exporting (self);
}

static void
export_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *summary = ballast_export_view_finish (result, &error);

  g_application_release (g_application_get_default ());

  /* The page may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  BallastTreePage *self = user_data;
  g_clear_object (&self->exporting);
  show_exporting (self);
  if (summary != NULL)
    ballast_show_message (GTK_WIDGET (self), "%s", summary);
  else
    ballast_show_message (GTK_WIDGET (self), _ ("Cannot export: %s"), error->message);
}

static void
begin_export (BallastTreePage *self, const char *path, gboolean is_folded)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (self->table == NULL || self->exporting != NULL)
    return;

  /* An export that is cancelled by quitting must have the time to remove its unfinished file. */
  g_application_hold (g_application_get_default ());
  self->exporting = g_cancellable_new ();
  ballast_export_view_async (ballast_tree_page_get_rows (self), ballast_tree_table_get_columns (self->table), file,
                             is_folded, self->exporting, export_ended, self);
  show_exporting (self);
}

static void
file_chosen (GtkWidget *widget, const char *const *paths)
{
  begin_export (BALLAST_TREE_PAGE (widget), paths[0], FALSE);
}

static void
folded_file_chosen (GtkWidget *widget, const char *const *paths)
{
  begin_export (BALLAST_TREE_PAGE (widget), paths[0], TRUE);
}

void
ballast_tree_page_ask_to_export_folded (BallastTreePage *self)
{
  g_autofree char *subject = ballast_tree_context_dup_file_name (&self->context);
  g_autofree char *name = g_strconcat (subject, ".folded", NULL);

  ballast_choose_files (GTK_WIDGET (self), GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export as Folded Stacks"),
                        g_strdelimit (name, "/", '-'), folded_file_chosen);
}

void
ballast_tree_page_ask_to_export (BallastTreePage *self)
{
  g_autoptr (GEnumClass) kinds = g_type_class_ref (BALLAST_TYPE_VIEW_KIND);
  g_autofree char *subject = ballast_tree_context_dup_file_name (&self->context);
  g_autofree char *name =
      g_strdup_printf ("%s-%s.csv", subject, g_enum_get_value (kinds, (int) self->kind)->value_nick);

  ballast_choose_files (GTK_WIDGET (self), GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export View as CSV"),
                        g_strdelimit (name, "/", '-'), file_chosen);
}
