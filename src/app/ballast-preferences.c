#include "app/ballast-preferences.h"

#include <glib/gi18n.h>

#include "app/ballast-confirm.h"
#include "app/ballast-editor-preferences.h"
#include "app/ballast-file-dialog.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-settings.h"
#include "app/ballast-style.h"
#include "app/ballast-user-rules.h"

struct _BallastPreferences
{
  AdwPreferencesWindow parent_instance;

  GtkSwitch *overview_switch;
  GtkListBox *files;
  GtkLabel *problem;
  GtkLabel *folder;
  GtkTextView *defaults;
};

G_DEFINE_FINAL_TYPE (BallastPreferences, ballast_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
add_file_row (BallastPreferences *self, const char *path, const char *mistake)
{
  g_autofree char *name = g_filename_display_basename (path);
  /* Translators: the state of a file of rules; %s is its mistake. */
  g_autofree char *status = mistake != NULL ? g_strdup_printf (_ ("Left out. %s"), mistake) : g_strdup (_ ("In use"));
  g_autofree char *edit = g_strdup_printf (_ ("Edit %s"), name);
  g_autofree char *remove = g_strdup_printf (_ ("Remove %s"), name);
  AdwActionRow *row = ballast_append_list_row (self->files, name, status);

  adw_action_row_set_subtitle_lines (row, 0);
  if (mistake != NULL)
    adw_action_row_add_prefix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic", "css-classes",
                                                  (const char *[]){ "error", NULL }, "accessible-role",
                                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  ballast_add_row_button (row, "document-edit-symbolic", edit, "rules.edit", g_variant_new_bytestring (path));
  ballast_add_row_button (row, "user-trash-symbolic", remove, "rules.remove", g_variant_new_bytestring (path));
}

static void
list_files (BallastPreferences *self)
{
  BallastUserRules *rules = ballast_user_rules_get_default ();
  const char *const *paths = ballast_user_rules_get_paths (rules);

  ballast_remove_list_rows (self->files, 0);
  for (guint i = 0; paths[i] != NULL; i++)
    add_file_row (self, paths[i], ballast_user_rules_get_mistake (rules, i));
  if (paths[0] == NULL)
    gtk_widget_set_sensitive (GTK_WIDGET (ballast_append_list_row (self->files, _ ("No files yet"), "")), FALSE);
}

/* It stays until the next command, as a mistake takes time to read. */
static void
report (GtkWidget *widget, const GError *error)
{
  ballast_label_show_text (BALLAST_PREFERENCES (widget)->problem, error != NULL ? error->message : NULL);
}

static void
import_file (GtkWidget *widget, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (ballast_user_rules_import (ballast_user_rules_get_default (), path, &error))
    return;

  g_prefix_error (&error, "%s ", _ ("The file was not added."));
  report (widget, error);
}

static void
files_chosen (GtkWidget *widget, const char *const *paths)
{
  for (guint i = 0; paths[i] != NULL; i++)
    {
      const char *path = paths[i];
      g_autofree char *target = ballast_user_rules_dup_target (path);
      g_autofree char *name = g_filename_display_basename (target);
      g_autofree char *question = g_strdup_printf (_ ("Replace “%s”?"), name);

      if (g_file_test (target, G_FILE_TEST_EXISTS))
        ballast_confirm (widget, question, _ ("You already have a file of rules with this name."), _ ("_Replace"),
                         import_file, path);
      else
        import_file (widget, path);
    }
}

static void
add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  report (widget, NULL);
  ballast_choose_files (widget, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Add Rules"), NULL, files_chosen);
}

static void
launched (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;

  if (g_app_info_launch_default_for_uri_finish (result, &error) || !gtk_widget_get_mapped (widget))
    return;

  g_prefix_error (&error, "%s ",
                  _ ("No program opened it. You can edit the files yourself, in the folder named below."));
  report (widget, error);
}

/* Opens @path in the desktop's editor or file manager. Without one, @error says why. */
static void
launch (GtkWidget *widget, const char *path, const GError *error)
{
  report (widget, error);
  if (path == NULL)
    return;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GdkAppLaunchContext) context = gdk_display_get_app_launch_context (gtk_widget_get_display (widget));

  g_app_info_launch_default_for_uri_async (uri, G_APP_LAUNCH_CONTEXT (context), NULL, launched, g_object_ref (widget));
}

static void
create (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = ballast_user_rules_create (ballast_user_rules_get_default (), &error);

  launch (widget, path, error);
}

static void
edit (GtkWidget *widget, const char *action, GVariant *path)
{
  launch (widget, g_variant_get_bytestring (path), NULL);
}

static void
open_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = ballast_user_rules_make_folder (&error);

  launch (widget, path, error);
}

static void
remove_file (GtkWidget *widget, const char *path)
{
  g_autoptr (GError) error = NULL;

  ballast_user_rules_remove (ballast_user_rules_get_default (), path, &error);
  report (widget, error);
}

static void
ask_to_remove (GtkWidget *widget, const char *action, GVariant *path)
{
  g_autofree char *name = g_filename_display_basename (g_variant_get_bytestring (path));
  g_autofree char *question = g_strdup_printf (_ ("Remove “%s”?"), name);

  ballast_confirm (widget, question, _ ("The file is deleted from your folder of rules for good."), _ ("_Remove"),
                   remove_file, g_variant_get_bytestring (path));
}

static void
ballast_preferences_dispose (GObject *object)
{
  g_signal_handlers_disconnect_by_data (ballast_user_rules_get_default (), object);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_PREFERENCES);

  G_OBJECT_CLASS (ballast_preferences_parent_class)->dispose (object);
}

static void
ballast_preferences_class_init (BallastPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_preferences_dispose;

  gtk_widget_class_install_action (widget_class, "rules.add", NULL, add);
  gtk_widget_class_install_action (widget_class, "rules.new", NULL, create);
  gtk_widget_class_install_action (widget_class, "rules.edit", "ay", edit);
  gtk_widget_class_install_action (widget_class, "rules.remove", "ay", ask_to_remove);
  gtk_widget_class_install_action (widget_class, "rules.open-folder", NULL, open_folder);
  g_type_ensure (BALLAST_TYPE_EDITOR_PREFERENCES);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastPreferences, overview_switch);
  gtk_widget_class_bind_template_child (widget_class, BallastPreferences, files);
  gtk_widget_class_bind_template_child (widget_class, BallastPreferences, problem);
  gtk_widget_class_bind_template_child (widget_class, BallastPreferences, folder);
  gtk_widget_class_bind_template_child (widget_class, BallastPreferences, defaults);
}

static void
ballast_preferences_init (BallastPreferences *self)
{
  g_autofree char *folder = ballast_rules_dup_user_folder ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (ballast_get_settings (), "open-on-overview", self->overview_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "app", G_ACTION_GROUP (g_application_get_default ()));
  ballast_label_show_text (self->folder, folder);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->defaults), ballast_rules_get_default_text (), -1);
  list_files (self);
  g_signal_connect_swapped (ballast_user_rules_get_default (), "changed", G_CALLBACK (list_files), self);
}

void
ballast_show_preferences (GtkWindow *parent)
{
  gtk_window_present (
      g_object_new (BALLAST_TYPE_PREFERENCES, "transient-for", parent, "destroy-with-parent", TRUE, NULL));
}
