#include "app/ballast-menus.h"

void
ballast_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);

  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

void
ballast_menu_append_all (GMenu *menu, GMenuModel *other)
{
  for (int i = 0; i < g_menu_model_get_n_items (other); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new_from_model (other, i);

      g_menu_append_item (menu, item);
    }
}

static void
make_popover (GtkMenuButton *button, gpointer menu)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_menu_model (button, menu);
}

void
ballast_offer_menu (GtkMenuButton *button, GMenuModel *menu)
{
  gtk_menu_button_set_create_popup_func (button, make_popover, g_object_ref (menu), g_object_unref);
}

void
ballast_enable_action (gpointer actions, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), name)), enabled);
}

void
ballast_set_menu_button_text (GtkMenuButton *button, const char *text)
{
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}
