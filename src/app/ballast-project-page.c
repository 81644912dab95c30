#include "app/ballast-project-page.h"

#include <glib/gi18n.h>

#include "app/ballast-import-offer.h"
#include "app/ballast-list-rows.h"
#include "ballast.h"
#include "library/ballast-file-paths-private.h"

#define MAX_ROWS 100U

struct _BallastProjectPage
{
  AdwBin parent_instance;

  AdwStatusPage *status;
  GtkListBox *list;

  char *folder;
  GPtrArray *profiles;
  guint focus_idle;
};

G_DEFINE_FINAL_TYPE (BallastProjectPage, ballast_project_page, ADW_TYPE_BIN)

static guint chosen_signal;

static void
row_activated (BallastProjectPage *self, GtkListBoxRow *row)
{
  g_signal_emit (self, chosen_signal, 0,
                 ballast_found_get_path (self->profiles->pdata[gtk_list_box_row_get_index (row)]));
}

static void
import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ballast_accept_import_offer (widget, BALLAST_PROJECT_PAGE (widget)->folder);
}

static void
add_row (BallastProjectPage *self, BallastFound *found, const char *top)
{
  const char *path = ballast_found_get_path (found);
  const char *below = ballast_path_skip_prefix (path, top);
  g_autofree char *title = g_filename_display_name (below != NULL && *below != '\0' ? below : path);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (ballast_found_get_modified (found) / G_USEC_PER_SEC);
  g_autofree char *date = time != NULL ? g_date_time_format (time, "%x %X") : NULL;
  g_autofree char *subtitle = g_strjoin (" · ", ballast_found_get_format_title (found), date, NULL);
  AdwActionRow *row = ballast_append_list_row (self->list, title, subtitle);

  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
}

static void
focus_newest (gpointer user_data)
{
  BallastProjectPage *self = user_data;

  self->focus_idle = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
}

/* The tab view moves the focus on after it has shown a tab. */
static void
ballast_project_page_map (GtkWidget *widget)
{
  BallastProjectPage *self = BALLAST_PROJECT_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_project_page_parent_class)->map (widget);
  if (self->focus_idle == 0)
    self->focus_idle = g_idle_add_once (focus_newest, self);
}

static void
ballast_project_page_dispose (GObject *object)
{
  BallastProjectPage *self = BALLAST_PROJECT_PAGE (object);

  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  g_clear_handle_id (&self->focus_idle, g_source_remove);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_PROJECT_PAGE);

  G_OBJECT_CLASS (ballast_project_page_parent_class)->dispose (object);
}

static void
ballast_project_page_class_init (BallastProjectPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_project_page_dispose;
  widget_class->map = ballast_project_page_map;

  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "project.import", NULL, import);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/project-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastProjectPage, status);
  gtk_widget_class_bind_template_child (widget_class, BallastProjectPage, list);
  gtk_widget_class_bind_template_callback (widget_class, row_activated);
}

static void
ballast_project_page_init (BallastProjectPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ballast_project_page_new (const char *folder, GPtrArray *profiles)
{
  BallastProjectPage *self = g_object_new (BALLAST_TYPE_PROJECT_PAGE, NULL);
  g_autofree char *top = g_canonicalize_filename (folder, NULL);
  g_autofree char *name = g_filename_display_basename (top);
  g_autofree char *title =
      g_strdup_printf (ngettext ("%1$s Holds %2$'u Run", "%1$s Holds %2$'u Runs", profiles->len), name, profiles->len);
  g_autofree char *cut =
      g_strdup_printf (ngettext ("The newest %'u is listed.", "The newest %'u are listed.", MAX_ROWS), MAX_ROWS);

  self->folder = g_strdup (folder);
  self->profiles = g_ptr_array_ref (profiles);
  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status,
                                   profiles->len > MAX_ROWS ? cut : _ ("Choose the one to open. The newest is first."));
  for (guint i = 0; i < MIN (profiles->len, MAX_ROWS); i++)
    add_row (self, profiles->pdata[i], top);
  return GTK_WIDGET (self);
}

const char *
ballast_project_page_get_folder (BallastProjectPage *self)
{
  return self->folder;
}
