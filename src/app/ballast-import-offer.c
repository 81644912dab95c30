#include "app/ballast-import-offer.h"

#include <glib/gi18n.h>

#include "app/ballast-tasks.h"
#include "ballast.h"

enum
{
  MAX_DEPTH = 4,
};

static void
find_in_thread (GTask *task, gpointer page, gpointer path, GCancellable *cancellable)
{
  GPtrArray *found =
      ballast_find_profiles ((const char *[]){ path, NULL }, MAX_DEPTH, BALLAST_FIND_BY_NAME, cancellable, NULL);

  g_task_return_pointer (task, found, found != NULL ? (GDestroyNotify) g_ptr_array_unref : NULL);
}

/* NULL if there is nothing to offer. */
static char *
dup_title (const char *path, GPtrArray *found)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_filename_display_basename (absolute);
  guint n_profiles = 0;
  guint n_archives = 0;

  for (guint i = 0; i < found->len; i++)
    {
      BallastFoundKind kind = ballast_found_get_kind (found->pdata[i]);

      if (g_str_equal (ballast_found_get_path (found->pdata[i]), absolute))
        return kind == BALLAST_FOUND_ARCHIVE ? g_strdup_printf (_ ("%s Is an Archive"), name) : NULL;
      n_profiles += kind == BALLAST_FOUND_PROFILE;
      n_archives += kind == BALLAST_FOUND_ARCHIVE;
    }
  if (n_profiles > 0)
    return g_strdup_printf (ngettext ("%1$s Holds %2$'u Run", "%1$s Holds %2$'u Runs", n_profiles), name, n_profiles);
  if (n_archives > 0)
    return g_strdup_printf (ngettext ("%1$s Holds %2$'u Archive", "%1$s Holds %2$'u Archives", n_archives), name,
                            n_archives);
  return NULL;
}

void
ballast_accept_import_offer (GtkWidget *button, const char *path)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (button));

  gtk_widget_activate_action (window, "library.import-path", "^ay", path);
  gtk_widget_activate_action (window, "win.close-tab", NULL);
}

static void
add_button (AdwStatusPage *page, const char *path)
{
  GtkWidget *buttons = adw_status_page_get_child (page);
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("_Import into the Library…"));

  for (GtkWidget *first = buttons; first != NULL; first = gtk_widget_get_first_child (first))
    gtk_widget_remove_css_class (first, "suggested-action");
  gtk_widget_add_css_class (button, "pill");
  gtk_widget_add_css_class (button, "suggested-action");
  g_object_set_data_full (G_OBJECT (button), "path", g_strdup (path), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (ballast_accept_import_offer),
                    g_object_get_data (G_OBJECT (button), "path"));
  gtk_box_prepend (GTK_BOX (buttons), button);
  if (gtk_widget_get_mapped (button))
    gtk_widget_grab_focus (button);
}

static void
search_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (AdwStatusPage) page = data;
  g_autoptr (GPtrArray) found = g_task_propagate_pointer (G_TASK (result), NULL);
  const char *path = g_task_get_task_data (G_TASK (result));
  g_autofree char *title = found != NULL ? dup_title (path, found) : NULL;

  if (title == NULL)
    return;
  adw_status_page_set_icon_name (page, "ballast-library-symbolic");
  adw_status_page_set_title (page, title);
  adw_status_page_set_description (page,
                                   _ ("Import lists the trials in it, and keeps those that you choose. You can then "
                                      "open any of them, or compare them."));
  add_button (page, path);
}

void
ballast_offer_import (AdwStatusPage *page, const char *path, const GError *error, GCancellable *cancellable)
{
  if (!g_error_matches (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE))
    return;

  g_autoptr (GTask) task = g_task_new (NULL, cancellable, search_ended, g_object_ref (page));
  g_task_set_task_data (task, g_strdup (path), g_free);
  ballast_run_task (task, find_in_thread);
}
