#include "app/ballast-shortcuts-window.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkApplication *application;
  AdwPreferencesPage *page;
  /* The actions that have a row. */
  GHashTable *listed;
} Listing;

/* A submenu's group is made with its first row. */
typedef struct
{
  const char *title;
  AdwPreferencesGroup *widget;
} Group;

static char *
dup_attribute (GMenuModel *menu, int item, const char *name)
{
  char *text = NULL;

  g_menu_model_get_item_attribute (menu, item, name, "s", &text);
  return text;
}

static char *
dup_title (GMenuModel *menu, int item)
{
  g_autofree char *label = dup_attribute (menu, item, G_MENU_ATTRIBUTE_LABEL);
  GString *title = g_string_new (label);

  g_string_replace (title, "_", "", 0);
  g_string_replace (title, "…", "", 0);
  return g_string_free (title, FALSE);
}

static void
add_group (Listing *listing, Group *group)
{
  g_autofree char *markup = g_markup_escape_text (group->title, -1);

  group->widget = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);
  adw_preferences_page_add (listing->page, group->widget);
}

static void
add_row (Listing *listing, Group *group, const char *title, const char *key)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  guint keyval = 0;
  GdkModifierType modifiers = 0;

  gtk_accelerator_parse (key, &keyval, &modifiers);

  g_autofree char *words = gtk_accelerator_get_label (keyval, modifiers);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", key, "valign",
                                                                 GTK_ALIGN_CENTER, NULL));
  /* In newer GTK the empty subtitle would win over the description. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
  if (group->widget == NULL)
    add_group (listing, group);
  adw_preferences_group_add (group->widget, row);
}

static void
list_item (Listing *listing, Group *group, GMenuModel *menu, int item)
{
  g_autofree char *name = dup_attribute (menu, item, G_MENU_ATTRIBUTE_ACTION);

  if (name == NULL)
    return;

  g_autoptr (GVariant) target = g_menu_model_get_item_attribute_value (menu, item, G_MENU_ATTRIBUTE_TARGET, NULL);
  g_autofree char *action = g_action_print_detailed_name (name, target);
  g_auto (GStrv) keys = gtk_application_get_accels_for_action (listing->application, action);
  g_autofree char *key = keys[0] != NULL ? g_strdup (keys[0]) : dup_attribute (menu, item, "accel");
  g_autofree char *title = dup_title (menu, item);

  if (key != NULL && g_hash_table_add (listing->listed, g_steal_pointer (&action)))
    add_row (listing, group, title, key);
}

/* Each submenu makes a group, and one within another has the titles of both. */
static void
/* NOLINTNEXTLINE(misc-no-recursion): only as deep as the program's own menus. */
list_menu (Listing *listing, Group *group, GMenuModel *menu, gboolean is_top)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autofree char *title = dup_title (menu, i);
      g_autofree char *path = g_strjoin (" › ", group->title, title, NULL);

      if (section != NULL)
        list_menu (listing, group, section, is_top);
      else if (submenu != NULL)
        list_menu (listing, &(Group){ is_top ? title : path }, submenu, FALSE);
      else
        list_item (listing, group, menu, i);
    }
}

void
ballast_show_shortcuts (GtkWindow *parent, GMenuModel *const *menus)
{
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Listing listing = { gtk_window_get_application (parent),
                      g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Keyboard Shortcuts"), NULL), listed };
  Group general = { _ ("General") };
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for", parent,
                    "destroy-with-parent", TRUE, "default-height", 720, NULL);

  add_group (&listing, &general);
  adw_preferences_group_set_description (general.widget, _ ("The keys that move about in a chart are in Help."));
  for (guint i = 0; menus[i] != NULL; i++)
    list_menu (&listing, &general, menus[i], TRUE);
  /* GTK binds this one itself. */
  add_row (&listing, &general, _ ("Main Menu"), "F10");
  adw_preferences_window_add (window, listing.page);
  gtk_window_present (GTK_WINDOW (window));
}
