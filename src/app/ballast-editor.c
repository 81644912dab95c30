#include "app/ballast-editor.h"

#include <glib/gi18n.h>

#include "app/ballast-editor-command.h"
#include "app/ballast-settings.h"
#include "app/ballast-tasks.h"
#include "app/ballast-window.h"
#include "library/ballast-sources-private.h"

typedef struct
{
  char *name;
  guint line;
} Place;

static void
place_free (gpointer data)
{
  g_free (((Place *) data)->name);
  g_free (data);
}

static gboolean
is_in_sandbox (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

/* A sandbox has none of the host's editors, and reaches them only if the user has allowed that. */
char *
ballast_dup_editor_command (void)
{
  g_autofree char *id = g_settings_get_string (ballast_get_settings (), "editor");
  guint n_editors = 0;
  const BallastEditor *editor = ballast_get_editors (&n_editors) + ballast_find_editor (id);

  if (g_str_equal (editor->id, "custom"))
    return g_settings_get_string (ballast_get_settings (), "editor-command");
  return editor->command != NULL ? g_strconcat (is_in_sandbox () ? "flatpak-spawn --host " : "", editor->command, NULL)
                                 : NULL;
}

static void
report (GtkWidget *widget, const GError *error)
{
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);
  g_autofree char *markup = g_markup_printf_escaped (_ ("The editor did not open. %s"), cause);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_button_label (toast, _ ("Preferences"));
  adw_toast_set_action_name (toast, "app.preferences");
  ballast_show_toast (widget, toast);
}

/* An editor can run for hours, and must not keep the tab and its trial alive. */
static void
editor_ended (GObject *process, GAsyncResult *result, gpointer user_data)
{
  GWeakRef *owner = user_data;
  g_autoptr (GtkWidget) widget = g_weak_ref_get (owner);
  g_autoptr (GError) error = NULL;

  if (!g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, &error) && widget != NULL)
    report (widget, error);
  g_weak_ref_clear (owner);
  g_free (owner);
}

static gboolean
run_command (GtkWidget *widget, const char *command, const char *path, guint line, GError **error)
{
  g_auto (GStrv) arguments = ballast_editor_command_expand (command, path, line, error);
  g_autoptr (GSubprocess) process =
      arguments != NULL ? g_subprocess_newv ((const char *const *) arguments, G_SUBPROCESS_FLAGS_NONE, error) : NULL;

  if (process == NULL)
    return FALSE;

  GWeakRef *owner = g_new0 (GWeakRef, 1);

  g_weak_ref_init (owner, widget);
  g_subprocess_wait_check_async (process, NULL, editor_ended, owner);
  return TRUE;
}

static void
portal_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) widget = user_data;
  g_autoptr (GError) error = NULL;

  if (!g_app_info_launch_default_for_uri_finish (result, &error))
    report (widget, error);
}

/* The preset for the same program, which can also go to the line; or NULL. */
static const char *
find_command_for (GAppInfo *program)
{
  g_autofree char *start = g_strconcat (g_app_info_get_executable (program) ?: "", " ", NULL);
  const char *name = strrchr (start, '/') != NULL ? strrchr (start, '/') + 1 : start;
  guint n_editors = 0;
  const BallastEditor *editors = ballast_get_editors (&n_editors);

  for (guint i = 0; i < n_editors; i++)
    if (editors[i].command != NULL && g_str_has_prefix (editors[i].command, name))
      {
        g_autofree char *word = g_strndup (name, strlen (name) - 1);
        g_autofree char *found = g_find_program_in_path (word);

        return found != NULL ? editors[i].command : NULL;
      }
  return NULL;
}

/* The program is the one for plain text, whatever the file: a profile could name one that its own program would run. */
static gboolean
run_default (GtkWidget *widget, const char *path, guint line, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GdkAppLaunchContext) context = gdk_display_get_app_launch_context (gtk_widget_get_display (widget));

  if (is_in_sandbox ())
    {
      g_autofree char *uri = g_file_get_uri (file);

      g_app_info_launch_default_for_uri_async (uri, G_APP_LAUNCH_CONTEXT (context), NULL, portal_answered,
                                               g_object_ref (widget));
      return TRUE;
    }

  g_autoptr (GAppInfo) program = g_app_info_get_default_for_type ("text/plain", FALSE);
  const char *command = program != NULL ? find_command_for (program) : NULL;

  if (command != NULL)
    return run_command (widget, command, path, line, error);
  if (program != NULL)
    return g_app_info_launch (program, &(GList){ file }, G_APP_LAUNCH_CONTEXT (context), error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The desktop has no text editor."));
  return FALSE;
}

static void
find_in_thread (GTask *task, gpointer sources, gpointer place, GCancellable *cancellable)
{
  GError *error = NULL;
  char *path = ballast_sources_find_editable (sources, ((Place *) place)->name, cancellable, &error);

  if (path != NULL)
    g_task_return_pointer (task, path, g_free);
  else
    g_task_return_error (task, error);
}

static void
found (GObject *sources, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) widget = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *command = ballast_dup_editor_command ();
  guint line = ((Place *) g_task_get_task_data (G_TASK (result)))->line;

  if (gtk_widget_get_root (widget) == NULL)
    return;
  if (path == NULL)
    {
      g_autofree char *message = g_utf8_make_valid (error->message, -1);

      ballast_show_message (widget, "%s", message);
    }
  else if (command != NULL ? !run_command (widget, command, path, line, &error)
                           : !run_default (widget, path, line, &error))
    report (widget, error);
}

void
ballast_open_in_editor (GtkWidget *widget, BallastSources *sources, const char *name, guint line)
{
  if (name == NULL)
    {
      ballast_show_message (widget, _ ("The profile names no source file for this row."));
      return;
    }

  g_autoptr (GTask) task = g_task_new (sources, NULL, found, g_object_ref (widget));

  g_task_set_task_data (task, g_memdup2 (&(Place){ g_strdup (name), line }, sizeof (Place)), place_free);
  ballast_run_task (task, find_in_thread);
}
