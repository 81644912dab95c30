#include "app/ballast-window.h"

#include <glib/gi18n.h>

#include "app/ballast-shortcuts-window.h"
#include "app/ballast-compare-dialog.h"
#include "app/ballast-file-dialog.h"
#include "app/ballast-library-sidebar.h"
#include "app/ballast-menus.h"
#include "app/ballast-settings.h"
#include "app/ballast-style.h"
#include "app/ballast-tab.h"
#include "app/ballast-welcome-page.h"
#include "app/ballast-window-menus.h"
#include "library/ballast-project-private.h"

enum
{
  LONGEST_WAIT_FOR_A_TAB_MS = 100,
};

struct _BallastWindow
{
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkStack *titles;
  AdwViewSwitcher *switcher;
  GtkWidget *narrow_switcher;
  GtkPaned *paned;
  BallastLibrarySidebar *library;
  GtkStack *body;
  AdwTabView *tabs;
  AdwSplitButton *open_button;
  GtkMenuButton *menu_button;

  BallastWindowMenus *menus;
  guint waiting_for_tab;
};

G_DEFINE_FINAL_TYPE (BallastWindow, ballast_window, ADW_TYPE_APPLICATION_WINDOW)

static void
follow_visible_tab (BallastWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  BallastTab *tab = page != NULL ? BALLAST_TAB (adw_tab_page_get_child (page)) : NULL;
  AdwViewStack *pages = tab != NULL ? ballast_tab_get_pages (tab) : NULL;

  /* Translators: the window's title; %s is the name of a profile. */
  g_autofree char *title = tab != NULL ? g_strdup_printf (_ ("%s – Ballast"), ballast_tab_get_title (tab)) : NULL;
  gtk_window_set_title (GTK_WINDOW (self), title != NULL ? title : _ ("Ballast"));
  adw_view_switcher_set_stack (self->switcher, pages);
  gtk_stack_set_visible_child_name (self->titles, pages != NULL ? "switcher" : "title");
  gtk_stack_set_visible_child_name (self->body, tab != NULL ? "tabs" : "welcome");
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tab", tab != NULL ? ballast_tab_get_actions (tab) : NULL);
  ballast_enable_action (self, "close-tab", tab != NULL);
  ballast_enable_action (self, "reload", tab != NULL && ballast_tab_can_reload (tab));
  ballast_enable_action (self, "compare-previous", tab != NULL && ballast_tab_can_compare_with_previous (tab));

  BallastTrial *trial = tab != NULL ? ballast_tab_get_shown_trial (tab) : NULL;
  ballast_enable_action (self, "add-to-library",
                         trial != NULL && !g_str_has_prefix (ballast_trial_get_path (trial), BALLAST_LIBRARY_PREFIX));

  /* GTK 4.8 loses track of a resize that a tab asked for while it was hidden, and then stops drawing. */
  gtk_widget_queue_resize (GTK_WIDGET (self->tabs));
}

static void
make_welcome_page (AdwBin *bin)
{
  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, g_object_new (BALLAST_TYPE_WELCOME_PAGE, NULL));
}

static void
stop_waiting (gpointer data)
{
  BallastWindow *self = data;

  g_clear_handle_id (&self->waiting_for_tab, g_source_remove);
  gtk_window_present (GTK_WINDOW (self));
}

void
ballast_window_present_with_tab (BallastWindow *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    gtk_window_present (GTK_WINDOW (self));
  else if (self->waiting_for_tab == 0)
    self->waiting_for_tab = g_timeout_add_once (LONGEST_WAIT_FOR_A_TAB_MS, stop_waiting, self);
}

static void
tab_changed (BallastWindow *self, BallastTab *tab)
{
  AdwTabPage *page = adw_tab_view_get_page (self->tabs, GTK_WIDGET (tab));
  g_autofree char *tooltip = ballast_escape_markup (ballast_tab_get_location (tab));

  adw_tab_page_set_title (page, ballast_tab_get_short_title (tab));
  adw_tab_page_set_tooltip (page, tooltip);
  adw_tab_page_set_loading (page, ballast_tab_is_loading (tab));
  if (adw_tab_page_get_selected (page))
    follow_visible_tab (self);

  /* What can be done ahead is done while the profile is read. */
  if (self->waiting_for_tab != 0 && !ballast_tab_is_loading (tab))
    stop_waiting (self);
  else if (self->waiting_for_tab != 0)
    gtk_widget_realize (GTK_WIDGET (self));
}

static void
tab_closed (BallastWindow *self, AdwTabPage *page)
{
  ballast_tab_stop (BALLAST_TAB (adw_tab_page_get_child (page)));
}

void
ballast_window_add_tab (BallastWindow *self, BallastTab *tab)
{
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (tab)));
  g_signal_connect_object (tab, "changed", G_CALLBACK (tab_changed), self, G_CONNECT_SWAPPED);
  tab_changed (self, tab);
}

AdwTabView *
ballast_window_get_tabs (BallastWindow *self)
{
  return self->tabs;
}

void
ballast_window_open_paths (BallastWindow *self, const char *const *paths)
{
  g_autoptr (GHashTable) opened = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    if (g_hash_table_add (opened, ballast_dup_profile_key (paths[i])))
      ballast_window_add_tab (self, ballast_tab_new_for_path (paths[i]));
}

void
ballast_window_compare_trials (BallastWindow *self, const char *const *paths, BallastTrial *const *trials)
{
  ballast_window_add_tab (self, ballast_tab_new_for_comparison (paths, trials));
}

/* A profile can be compared with itself, but not each of its threads' files with the others. */
void
ballast_window_compare_paths (BallastWindow *self, const char *const *paths)
{
  g_autoptr (GHashTable) first_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const char **profiles = g_new0 (const char *, g_strv_length ((GStrv) paths) + 1);
  guint n_profiles = 0;

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *key = ballast_dup_profile_key (paths[i]);
      const char *first = g_hash_table_lookup (first_paths, key);

      if (first == NULL || g_str_equal (first, paths[i]))
        {
          profiles[n_profiles++] = paths[i];
          g_hash_table_insert (first_paths, g_steal_pointer (&key), (gpointer) paths[i]);
        }
    }
  if (n_profiles > 1)
    ballast_window_compare_trials (self, profiles, NULL);
  else
    ballast_show_message (GTK_WIDGET (self), _ ("These files are all of one profile. A comparison needs two."));
}

void
ballast_show_toast (GtkWidget *widget, AdwToast *toast)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  while (window != NULL && !BALLAST_IS_WINDOW (window))
    window = gtk_window_get_transient_for (window);
  if (window != NULL)
    adw_toast_overlay_add_toast (BALLAST_WINDOW (window)->toasts, toast);
  else
    g_object_unref (toast);
}

void
ballast_show_message (GtkWidget *widget, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *markup = ballast_escape_markup (text);
  ballast_show_toast (widget, adw_toast_new (markup));
}

static void
files_chosen (GtkWidget *self, const char *const *paths)
{
  ballast_window_open_paths (BALLAST_WINDOW (self), paths);
}

static void
open_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_choose_profiles (self, _ ("Open a Profile"), files_chosen);
}

static void
open_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_choose_files (self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Open a Profile Folder"), NULL, files_chosen);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  ballast_window_open_paths (self, (const char *[]){ g_variant_get_bytestring (path), NULL });
}

static void
compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_show_compare_dialog (self, BALLAST_WINDOW (self)->tabs);
}

static void
close_tab (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWindow *self = user_data;

  adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

static BallastTab *
get_visible_tab (BallastWindow *self)
{
  return BALLAST_TAB (adw_tab_page_get_child (adw_tab_view_get_selected_page (self->tabs)));
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tab_reload (get_visible_tab (self));
}

static void
compare_previous (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tab_compare_with_previous (get_visible_tab (self));
}

static void
add_to_library (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWindow *self = user_data;

  ballast_library_sidebar_add_trial (self->library, ballast_tab_get_shown_trial (get_visible_tab (self)));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWindow *self = user_data;

  ballast_show_shortcuts (GTK_WINDOW (self), (GMenuModel *[]){ self->menus->open, self->menus->main, NULL });
}

/* The keyboard follows the sidebar in and out. */
static void
show_or_hide_library (BallastWindow *self)
{
  GtkWidget *sidebar = GTK_WIDGET (self->library);
  gboolean is_shown = g_settings_get_boolean (ballast_get_settings (), "show-library");

  if (is_shown == gtk_widget_get_visible (sidebar))
    return;
  if (!is_shown && gtk_widget_get_focus_child (sidebar) != NULL)
    gtk_widget_child_focus (GTK_WIDGET (self->body), GTK_DIR_TAB_FORWARD);
  gtk_widget_set_visible (sidebar, is_shown);
  if (is_shown)
    gtk_widget_grab_focus (sidebar);
}

static void
set_up_library (BallastWindow *self)
{
  GSettings *settings = ballast_get_settings ();

  gtk_widget_insert_action_group (GTK_WIDGET (self), "library", ballast_library_sidebar_get_actions (self->library));
  gtk_paned_set_position (self->paned, g_settings_get_int (settings, "library-width"));
  g_signal_connect_swapped (settings, "changed::show-library", G_CALLBACK (show_or_hide_library), self);
  gtk_widget_set_visible (GTK_WIDGET (self->library), g_settings_get_boolean (settings, "show-library"));
}

static void
set_up_menus (BallastWindow *self)
{
  self->menus = ballast_window_menus_new (ballast_library_sidebar_get_menu (self->library));
  adw_split_button_set_menu_model (self->open_button, self->menus->open);
  ballast_offer_menu (self->menu_button, self->menus->main);
}

static gboolean
ballast_window_close_request (GtkWindow *window)
{
  int width = 0;
  int height = 0;

  g_clear_handle_id (&BALLAST_WINDOW (window)->waiting_for_tab, g_source_remove);
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (ballast_get_settings (), "window-size", "(ii)", width, height);
  g_settings_set_int (ballast_get_settings (), "library-width",
                      gtk_paned_get_position (BALLAST_WINDOW (window)->paned));
  g_settings_set_boolean (ballast_get_settings (), "window-maximized", gtk_window_is_maximized (window));

  return GTK_WINDOW_CLASS (ballast_window_parent_class)->close_request (window);
}

static void
restore_size (BallastWindow *self)
{
  int width = 0;
  int height = 0;

  g_settings_get (ballast_get_settings (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (ballast_get_settings (), "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

static void
ballast_window_dispose (GObject *object)
{
  BallastWindow *self = BALLAST_WINDOW (object);

  g_signal_handlers_disconnect_by_data (ballast_get_settings (), self);
  g_clear_handle_id (&self->waiting_for_tab, g_source_remove);
  g_clear_pointer (&self->menus, ballast_window_menus_free);
  if (self->tabs != NULL)
    {
      g_signal_handlers_disconnect_by_func (self->tabs, follow_visible_tab, self);
      for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
        tab_closed (self, adw_tab_view_get_nth_page (self->tabs, i));
      adw_view_switcher_set_stack (self->switcher, NULL);
    }
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_WINDOW);

  G_OBJECT_CLASS (ballast_window_parent_class)->dispose (object);
}

static void
ballast_window_class_init (BallastWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = ballast_window_close_request;

  g_type_ensure (BALLAST_TYPE_LIBRARY_SIDEBAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/window.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, titles);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, narrow_switcher);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, paned);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, library);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, body);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, menu_button);
  gtk_widget_class_bind_template_callback (widget_class, follow_visible_tab);
  gtk_widget_class_bind_template_callback (widget_class, make_welcome_page);
  gtk_widget_class_bind_template_callback (widget_class, tab_closed);
}

static void
ballast_window_init (BallastWindow *self)
{
  static const GActionEntry entries[] = {
    { "open-file", open_file },
    { "open-folder", open_folder },
    { "open-path", open_path, "ay" },
    { "compare", compare },
    { "add-to-library", add_to_library },
    { "close-tab", close_tab },
    { "show-shortcuts", show_shortcuts },
    { "reload", reload },
    { "compare-previous", compare_previous },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_init_template (GTK_WIDGET (self));
  set_up_menus (self);

  /* Newer libadwaita would rather cut the titles of the wide switcher short than give way to the narrow one. */
  if (adw_get_minor_version () > 2)
    g_object_set (gtk_widget_get_parent (self->narrow_switcher), "switch-threshold-policy",
                  ADW_FOLD_THRESHOLD_POLICY_NATURAL, NULL);
  ballast_hide_while_unmapped (GTK_WIDGET (self->switcher));
  ballast_hide_while_unmapped (self->narrow_switcher);
  ballast_accept_drops (GTK_WIDGET (self->body), GTK_WIDGET (self), files_chosen);
  /* These keys belong to the tables. */
  adw_tab_view_remove_shortcuts (self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END);

  set_up_library (self);
  restore_size (self);
  follow_visible_tab (self);
}

BallastWindow *
ballast_window_new (GtkApplication *application)
{
  return g_object_new (BALLAST_TYPE_WINDOW, "application", application, NULL);
}
