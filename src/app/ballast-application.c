#include "config.h"

#include "app/ballast-application.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-help-window.h"
#include "app/ballast-help-topics.h"
#include "app/ballast-desktop.h"
#include "app/ballast-button-names.h"
#include "app/ballast-dispatch.h"
#include "app/ballast-librarian.h"
#include "app/ballast-preferences.h"
#include "app/ballast-settings.h"
#include "app/ballast-window.h"
#include "ballast.h"
#include "formats/ballast-standard-input-private.h"
#include "model/ballast-signals-private.h"

enum
{
  /* What handle-local-options returns to let the program run. */
  GO_ON = -1,
  ICON_DELAY_MS = 1000,
};

struct _BallastApplication
{
  AdwApplication parent_instance;

  GCancellable *stop_signal;
};

G_DEFINE_FINAL_TYPE (BallastApplication, ballast_application, ADW_TYPE_APPLICATION)

/* Keys that entries or panes also use (Escape, Ctrl+C, Ctrl+F, the arrows) are bound in the templates, behind those. */
static const struct
{
  const char *action;
  const char *key;
} shortcuts[] = {
  { "app.quit", "<Control>q" },
  { "app.help", "F1" },
  { "win.show-shortcuts", "<Control>question" },
  { "app.preferences", "<Control>comma" },
  { "app.show-side-pane", "F9" },
  { "app.large-source", "F8" },
  { "app.show-chart", "F7" },
  { "tab.find-in-source", "<Control><Shift>f" },
  { "win.open-file", "<Control>o" },
  { "win.open-folder", "<Control><Shift>o" },
  { "win.compare", "<Control><Shift>m" },
  { "tab.choose-baseline", "<Control>b" },
  { "tab.swap", "<Control><Shift>b" },
  { "tab.pair-metrics", "<Control><Alt>m" },
  { "app.show-library", "<Control><Shift>l" },
  { "library.import", "<Control><Alt>o" },
  { "win.add-to-library", "<Control>s" },
  { "win.reload", "F5" },
  { "win.compare-previous", "<Shift>F5" },
  { "tab.open-in-editor", "<Control><Alt>e" },
  { "win.close-tab", "<Control>w" },
  { "tab.page::overview", "<Control>0" },
  { "tab.page::top-down", "<Control>1" },
  { "tab.page::callers", "<Control>2" },
  { "tab.page::flat", "<Control>3" },
  { "tab.page::threads", "<Control>4" },
  { "tab.page::details", "<Control>5" },
  { "tab.page::timeline", "<Control>6" },
  { "app.show-flame-graph", "F4" },
  { "tab.back", "<Alt>Left" },
  { "tab.forward", "<Alt>Right" },
  { "tab.zoom-in", "<Alt>Down" },
  { "tab.zoom-out", "<Alt>Up" },
  { "tab.show-in-top-down", "<Control><Alt>1" },
  { "tab.show-in-callers", "<Control><Alt>2" },
  { "tab.show-in-flat", "<Control><Alt>3" },
  { "tab.hot-path", "<Control>h" },
  { "tab.hottest-line", "<Control><Shift>h" },
  { "tab.expand-all", "<Control>plus" },
  { "tab.collapse-all", "<Control>minus" },
  { "tab.copy-name", "<Control><Shift>c" },
  { "tab.export-view", "<Control><Shift>e" },
  { "tab.pack", "<Control><Shift>s" },
  { "tab.choose-metric", "<Control>m" },
  { "tab.choose-statistic", "<Control>i" },
  { "tab.choose-unit", "<Control>u" },
  { "tab.choose-columns", "<Control>k" },
  { "tab.new-metric", "<Control>d" },
  { "tab.edit-metrics", "<Control><Shift>d" },
  { "tab.edit-filter", "<Control>r" },
  { "tab.hide-runtimes", "<Control><Shift>r" },
  { "tab.choose-thread", "<Control>t" },
  { "tab.restrict-threads", "<Control><Shift>t" },
  { "tab.next-thread-group", "<Control>period" },
  { "tab.focus", "<Control>j" },
  { "tab.clear-focus", "<Control><Shift>j" },
  { "tab.slowest-thread", "<Control>l" },
  { "tab.next-thread", "<Control>bracketright" },
  { "tab.previous-thread", "<Control>bracketleft" },
};

static BallastWindow *
ensure_window (GtkApplication *self)
{
  for (GList *link = gtk_application_get_windows (self); link != NULL; link = link->next)
    if (BALLAST_IS_WINDOW (link->data))
      return link->data;
  return ballast_window_new (self);
}

static BallastWindow *
present_window (GApplication *self, gboolean opens_profile)
{
  BallastWindow *window = ensure_window (GTK_APPLICATION (self));

  if (opens_profile)
    ballast_window_present_with_tab (window);
  else
    gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (
      gtk_application_get_active_window (self), "application-name", _ ("Ballast"), "application-icon", BALLAST_APP_ID,
      "version", BALLAST_VERSION, "comments",
      _ ("Find where a parallel program spends its time, and which threads keep the others waiting."), "license-type",
      GTK_LICENSE_BSD_3, NULL);
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_show_help (ballast_find_help_topic (gtk_application_get_active_window (self)));
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_show_preferences (gtk_application_get_active_window (self));
}

static void
close_windows (GtkApplication *self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *link = windows; link != NULL; link = link->next)
    {
      /* One that still waits for its first tab would ignore the request. */
      gtk_widget_realize (link->data);
      gtk_window_close (link->data);
    }
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_windows (self);
}

static void
clear_recent (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_settings_reset (ballast_get_settings (), "recent-files");
  g_settings_reset (ballast_get_settings (), "recent-names");
}

/* On X11 a new window waits while its icon is drawn in every size, so the first one gets it later. */
static void
set_icon (gpointer data)
{
  gtk_window_set_default_icon_name (BALLAST_APP_ID);
}

static void
ballast_application_startup (GApplication *application)
{
  BallastApplication *self = BALLAST_APPLICATION (application);
  static const GActionEntry entries[] = {
    { "about", show_about }, { "clear-recent", clear_recent },
    { "help", show_help },   { "preferences", show_preferences },
    { "quit", quit },
  };
  static const char *const setting_actions[] = { "unit",           "chart-order",      "flame-color",
                                                 "large-source",   "show-chart",       "show-statistics",
                                                 "show-side-pane", "show-child-calls", "show-flame-graph",
                                                 "search-mode",    "show-library",     "style" };

  G_APPLICATION_CLASS (ballast_application_parent_class)->startup (application);

  gtk_source_init ();
  g_timeout_add_once (ICON_DELAY_MS, set_icon, NULL);
  ballast_mend_button_names ();
  ballast_watch_windows ();
  ballast_restore_chosen_library ();
  self->stop_signal = ballast_cancel_on_signals ();
  g_signal_connect_swapped (self->stop_signal, "cancelled", G_CALLBACK (close_windows), self);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries), application);
  for (guint i = 0; i < G_N_ELEMENTS (setting_actions); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (ballast_get_settings (), setting_actions[i]);

      g_action_map_add_action (G_ACTION_MAP (application), action);
    }
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           (const char *[]){ shortcuts[i].key, NULL });
}

static void
ballast_application_shutdown (GApplication *application)
{
  g_clear_object (&BALLAST_APPLICATION (application)->stop_signal);

  G_APPLICATION_CLASS (ballast_application_parent_class)->shutdown (application);
}

/* --compare is a switch, as it can stand before all profiles. GLib would drop the OTHER of --compare=OTHER. */
static gboolean
ballast_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) given = *arguments;
  g_autoptr (GPtrArray) others = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; given[i] != NULL; i++)
    {
      gboolean names_other = g_str_has_prefix (given[i], "--compare=");

      /* A running instance cannot read this process's standard input. */
      if (ballast_is_standard_input (given[i]) || g_str_equal (given[i], "--compare=-"))
        g_application_set_flags (application, g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
      g_strv_builder_add (builder, names_other ? "--compare" : given[i]);
      if (names_other)
        g_ptr_array_add (others, strchr (given[i], '=') + 1);
    }
  g_strv_builder_addv (builder, (const char **) others->pdata);
  *arguments = g_strv_builder_end (builder);
  return G_APPLICATION_CLASS (ballast_application_parent_class)->local_command_line (application, arguments, status);
}

static int
ballast_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("ballast %s\n", BALLAST_VERSION);
      return EXIT_SUCCESS;
    }
  if (!ballast_request_check_options (options, &error))
    {
      g_printerr ("ballast: %s\n", error->message);
      return EXIT_FAILURE;
    }
  ballast_adapt_to_session ();
  if (!gtk_init_check ())
    {
      g_printerr ("%s\n", _ ("ballast: there is no display to open a window on.\n"
                             "Log in with “ssh -X”, or get the same numbers as text: ballast-cli report PROFILE"));
      return EXIT_FAILURE;
    }
  if (!ballast_settings_load (&error))
    {
      g_printerr ("ballast: %s\n", error->message);
      return EXIT_FAILURE;
    }
  return GO_ON;
}

static int
ballast_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  g_autoptr (BallastRequest) request = ballast_request_new (command_line);

  ballast_dispatch_request (present_window (application, request->paths[0] != NULL), request);
  return g_application_command_line_get_is_remote (command_line)
             ? g_application_command_line_get_exit_status (command_line)
             : EXIT_SUCCESS;
}

static void
ballast_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  BallastWindow *window = present_window (application, TRUE);
  g_autofree const char **paths = ballast_list_local_paths (GTK_WIDGET (window), files, n_files);

  ballast_window_open_paths (window, paths);
}

static void
ballast_application_activate (GApplication *application)
{
  present_window (application, FALSE);
}

static void
ballast_application_class_init (BallastApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->local_command_line = ballast_application_local_command_line;
  application_class->handle_local_options = ballast_application_handle_local_options;
  application_class->startup = ballast_application_startup;
  application_class->shutdown = ballast_application_shutdown;
  application_class->command_line = ballast_application_command_line;
  application_class->open = ballast_application_open;
  application_class->activate = ballast_application_activate;
}

static void
ballast_application_init (BallastApplication *self)
{
  static const GOptionEntry options[] = {
    { "view", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("The page: overview, top-down, callers, flat, threads, timeline or details"), N_ ("VIEW") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("The metric to show"), N_ ("NAME") },
    { "select", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Select this procedure"), N_ ("PROCEDURE") },
    { "line", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Select the innermost scope at this line"), N_ ("FILE:LINE") },
    { "source-root", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Look for source files in this folder first"), N_ ("DIR") },
    { "compare", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Compare the profiles in one tab; the first is the baseline"),
      NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version and exit"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[PROFILE…]") },
    G_OPTION_ENTRY_NULL,
  };

  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("Opens each profile in a tab: of TAU, HPCToolkit, Score-P or callgrind,\n"
                               "or folded stacks.\n"
                               "A PROFILE is a file, a folder, or any file in that folder.\n"
                               "“-” reads one from standard input, in a window of its own.\n"
                               "A project’s folder offers the profiles in it.\n"
                               "Without a display, use ballast-cli."));
}

BallastApplication *
ballast_application_new (void)
{
  return g_object_new (BALLAST_TYPE_APPLICATION, "application-id", BALLAST_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN, NULL);
}
