#include "app/ballast-menus.h"

#include "app/ballast-style.h"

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
  if (gtk_menu_button_get_menu_model (button) != menu)
    gtk_menu_button_set_menu_model (button, menu);
}

void
ballast_offer_menu (GtkMenuButton *button, GMenuModel *menu)
{
  gtk_menu_button_set_create_popup_func (button, make_popover, g_object_ref (menu), g_object_unref);
}

void
ballast_bind_offered_menus (GtkWidgetClass *widget_class, ...)
{
  va_list ids;

  gtk_widget_class_bind_template_callback (widget_class, ballast_offer_menu);
  va_start (ids, widget_class);
  for (const char *id = va_arg (ids, const char *); id != NULL; id = va_arg (ids, const char *))
    gtk_widget_class_bind_template_child_full (widget_class, id, FALSE, 0);
  va_end (ids);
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

GMenuModel *
ballast_make_trials_menu (BallastComparison *comparison, const char *action)
{
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < ballast_comparison_get_n_trials (comparison); i++)
    ballast_menu_append_text (menu, ballast_comparison_get_label (comparison, i), action, g_variant_new_uint32 (i));
  return G_MENU_MODEL (menu);
}

void
ballast_pop_up_menu (GtkWidget **popover, GMenuModel *menu, GtkWidget *parent, double x, double y)
{
  if (*popover == NULL)
    {
      *popover =
          g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (*popover, parent);
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (*popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (*popover));
}

static void
empty_section (gpointer section)
{
  if (G_IS_MENU (section))
    g_menu_remove_all (section);
  g_object_unref (section);
}

static void
add_sections (GPtrArray *sections, GMenuModel *menu)
{
  for (int i = 0; menu != NULL && i < g_menu_model_get_n_items (menu); i++)
    {
      GMenuModel *section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);

      if (section != NULL)
        g_ptr_array_add (sections, section);
    }
}

GPtrArray *
ballast_collect_menu_sections (GtkWidget *widget)
{
  GPtrArray *sections = g_ptr_array_new_with_free_func (empty_section);
  g_autoptr (GPtrArray) widgets = ballast_list_widgets (widget);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_POPOVER_MENU (widgets->pdata[i]))
      add_sections (sections, gtk_popover_menu_get_menu_model (widgets->pdata[i]));
  return sections;
}
