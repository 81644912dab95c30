#include "app/ballast-list-rows.h"

#include "app/ballast-style.h"

/* GTK 4.8 measures a label wrongly if it both wraps and shortens a text that is narrower than an ellipsis. */
static void
stop_wrapping (GtkWidget *row)
{
  g_autoptr (GPtrArray) widgets = ballast_list_widgets (row);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i]))
      gtk_label_set_wrap (widgets->pdata[i], FALSE);
}

AdwActionRow *
ballast_append_list_row (GtkListBox *list, const char *title, const char *subtitle)
{
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1, "subtitle-lines", 1, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  stop_wrapping (GTK_WIDGET (row));
  gtk_list_box_append (list, GTK_WIDGET (row));
  return row;
}

void
ballast_set_row_action (AdwActionRow *row, const char *action, GVariant *target)
{
  g_object_set (row, "activatable", TRUE, "action-target", target, "action-name", action, NULL);
}

void
ballast_add_row_button (AdwActionRow *row, const char *icon, const char *label, const char *action, GVariant *target)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label, "has-frame", FALSE,
                                    "valign", GTK_ALIGN_CENTER, "action-target", target, NULL);

  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  adw_action_row_add_suffix (row, button);
}

void
ballast_remove_list_rows (GtkListBox *list, int first)
{
  GtkListBoxRow *row = NULL;

  while ((row = gtk_list_box_get_row_at_index (list, first)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

void
ballast_empty_box (GtkBox *box)
{
  GtkWidget *child = NULL;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}
