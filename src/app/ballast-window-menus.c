#include "app/ballast-window-menus.h"

#include <glib/gi18n.h>

#include "app/ballast-menus.h"
#include "app/ballast-samples.h"
#include "app/ballast-settings.h"

/* The main menu's submenus after Library. */
static const char *const topics[] = { "page",   "findings", "compare", "go",    "rows",
                                      "values", "filters",  "threads", "chart", "source" };

/* Runs are often called alike, in folders that tell them apart. */
static char *
dup_name_with_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *folder_name = g_filename_display_basename (folder);
  g_autofree char *name = g_filename_display_basename (path);

  return g_build_filename (folder_name, name, NULL);
}

static void
fill_recent_menu (BallastWindowMenus *self)
{
  g_auto (GStrv) paths = ballast_dup_recent_paths ();

  g_menu_remove_all (self->recent);
  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *label = dup_name_with_folder (paths[i]);

      ballast_menu_append_text (self->recent, label, "win.open-path", g_variant_new_bytestring (paths[i]));
    }
  if (paths[0] != NULL)
    g_menu_append (self->recent, _ ("_Clear Recent Files"), "app.clear-recent");
}

static void
fill_samples_menu (GMenu *menu)
{
  for (const BallastSample *sample = ballast_get_samples (); sample->name != NULL; sample++)
    {
      g_autofree char *path = ballast_sample_dup_path (sample);

      ballast_menu_append_text (menu, sample->name, "win.open-path", g_variant_new_bytestring (path));
    }
}

static GtkBuilder *
read_menu (const char *name)
{
  g_autofree char *path = g_strdup_printf ("/org/ballast/Ballast/menus/%s.ui", name);

  return gtk_builder_new_from_resource (path);
}

static GMenu *
get_menu (GtkBuilder *builder, const char *id)
{
  return G_MENU (gtk_builder_get_object (builder, id));
}

BallastWindowMenus *
ballast_window_menus_new (GMenuModel *library)
{
  BallastWindowMenus *self = g_new (BallastWindowMenus, 1);
  g_autoptr (GtkBuilder) open_file = read_menu ("open");
  g_autoptr (GtkBuilder) main_file = read_menu ("main");

  self->open = G_MENU_MODEL (g_object_ref (get_menu (open_file, "open_menu")));
  self->recent = g_object_ref (get_menu (open_file, "recent_menu"));
  self->main = G_MENU_MODEL (g_object_ref (get_menu (main_file, "main_menu")));

  fill_samples_menu (get_menu (open_file, "samples_menu"));
  fill_recent_menu (self);
  g_signal_connect_swapped (ballast_get_settings (), "changed::recent-files", G_CALLBACK (fill_recent_menu), self);

  ballast_menu_append_all (get_menu (main_file, "library_menu"), library);
  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    {
      g_autoptr (GtkBuilder) topic_file = read_menu (topics[i]);

      ballast_menu_append_all (get_menu (main_file, "topics"), G_MENU_MODEL (get_menu (topic_file, topics[i])));
    }
  return self;
}

void
ballast_window_menus_free (BallastWindowMenus *self)
{
  g_signal_handlers_disconnect_by_data (ballast_get_settings (), self);
  g_object_unref (self->open);
  g_object_unref (self->recent);
  g_object_unref (self->main);
  g_free (self);
}
