#include "app/ballast-dispatch.h"

#include <glib/gi18n.h>

#include "app/ballast-project-page.h"
#include "app/ballast-tab.h"
#include "app/ballast-tasks.h"
#include "library/ballast-file-paths-private.h"
#include "library/ballast-project-private.h"

/* What one path of a request turns out to be. */
typedef struct
{
  char *path;
  char *key;
  BallastStamp *stamp; /* nullable */
  GPtrArray *offers;   /* nullable: the profiles of a project's folder */
} Target;

typedef struct
{
  BallastWindow *window; /* weak */
  BallastRequest *request;
  GPtrArray *open_keys; /* the visible tab's first */
  GArray *targets;
} Survey;

static void
target_clear (gpointer data)
{
  Target *target = data;

  g_free (target->path);
  g_free (target->key);
  g_clear_pointer (&target->stamp, ballast_stamp_unref);
  g_clear_pointer (&target->offers, g_ptr_array_unref);
}

static void
survey_free (gpointer data)
{
  Survey *survey = data;

  ballast_request_unref (survey->request);
  g_ptr_array_unref (survey->open_keys);
  g_array_unref (survey->targets);
  g_free (survey);
}

/* An IDE names the project with each line that it wants shown, and means the profile that was chosen there. */
static const char *
find_open_profile_in (const Survey *survey, const char *path)
{
  g_autofree char *folder = ballast_resolve_path (path);
  const char *found = NULL;

  for (guint i = 0; i < survey->open_keys->len && ballast_request_names_code (survey->request); i++)
    if (found == NULL && ballast_path_skip_prefix (survey->open_keys->pdata[i], folder) != NULL)
      found = survey->open_keys->pdata[i];
  return found;
}

static Target
look_at (const Survey *survey, const char *path)
{
  g_autoptr (BallastStamp) own = ballast_stamp_new (path, NULL);
  g_autofree char *resolved = ballast_resolve_path (path);
  gboolean is_itself = own != NULL && ballast_path_skip_prefix (resolved, ballast_stamp_get_key (own)) != NULL;
  const char *open = !is_itself && !survey->request->compares ? find_open_profile_in (survey, path) : NULL;
  Target target = { g_strdup (open ?: path) };

  target.stamp = open != NULL ? ballast_stamp_new (open, NULL) : g_steal_pointer (&own);
  target.key = g_strdup (target.stamp != NULL ? ballast_stamp_get_key (target.stamp) : target.path);
  if (open == NULL && !is_itself)
    target.offers = ballast_project_list_profiles (path, NULL);
  return target;
}

static void
survey_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (char **path = survey->request->paths; *path != NULL; path++)
    if (g_hash_table_add (seen, ballast_dup_profile_key (*path)))
      {
        Target target = look_at (survey, *path);

        g_array_append_val (survey->targets, target);
      }
  g_task_return_boolean (task, TRUE);
}

static BallastTab *
get_tab (AdwTabPage *page)
{
  return page != NULL ? BALLAST_TAB (adw_tab_page_get_child (page)) : NULL;
}

static BallastTab *
get_visible_tab (BallastWindow *window)
{
  return get_tab (adw_tab_view_get_selected_page (ballast_window_get_tabs (window)));
}

/* Prefers the visible tab. */
static BallastTab *
show_tab_with_key (BallastWindow *window, const char *key)
{
  AdwTabView *tabs = ballast_window_get_tabs (window);

  for (int i = -1; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      AdwTabPage *page = i < 0 ? adw_tab_view_get_selected_page (tabs) : adw_tab_view_get_nth_page (tabs, i);

      if (page != NULL && g_strcmp0 (ballast_tab_get_key (get_tab (page)), key) == 0)
        {
          adw_tab_view_set_selected_page (tabs, page);
          return get_tab (page);
        }
    }
  return NULL;
}

static void
close_tab (BallastWindow *window, GtkWidget *tab)
{
  AdwTabView *tabs = ballast_window_get_tabs (window);

  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, tab));
}

/* The choice takes the place of the project's folder in the request, which then starts again. */
static void
profile_chosen (GtkWidget *page, const char *path, BallastRequest *offered)
{
  g_autoptr (BallastRequest) request = ballast_request_copy (offered);
  BallastWindow *window = BALLAST_WINDOW (gtk_widget_get_root (page));
  const char *folder = ballast_project_page_get_folder (BALLAST_PROJECT_PAGE (page));
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  gboolean is_placed = FALSE;

  for (guint i = 0; offered->paths[i] != NULL; i++)
    if (!is_placed && g_str_equal (offered->paths[i], folder))
      {
        g_strv_builder_add (paths, path);
        is_placed = TRUE;
      }
    else if (offered->compares)
      g_strv_builder_add (paths, offered->paths[i]);
  request->paths = g_strv_builder_end (paths);
  close_tab (window, gtk_widget_get_ancestor (page, BALLAST_TYPE_TAB));
  ballast_dispatch_request (window, request);
}

static void
release_request (gpointer request, GClosure *closure)
{
  ballast_request_unref (request);
}

/* The caller does not wait for the user's choice. A newer offer for a folder replaces the older. */
static void
offer (BallastWindow *window, const Target *target, BallastRequest *request)
{
  g_autofree char *key = g_strconcat ("project ", target->path, NULL);
  GtkWidget *page = ballast_project_page_new (target->path, target->offers);
  BallastTab *older = show_tab_with_key (window, key);
  BallastTab *tab = ballast_tab_new_for_page (page, target->path);
  BallastRequest *kept = ballast_request_copy (request);

  kept->paths = g_strdupv (request->paths);
  g_signal_connect_data (page, "chosen", G_CALLBACK (profile_chosen), kept, release_request, 0);
  ballast_tab_set_key (tab, key);
  ballast_window_add_tab (window, tab);
  if (older != NULL)
    close_tab (window, GTK_WIDGET (older));
}

static void
show_profile (BallastWindow *window, const Target *target, BallastRequest *request)
{
  BallastTab *tab = show_tab_with_key (window, target->key);

  if (tab == NULL)
    {
      tab = ballast_tab_new_for_path (target->path);
      ballast_tab_set_key (tab, target->key);
      ballast_window_add_tab (window, tab);
    }
  else
    ballast_tab_catch_up (tab, target->stamp);
  ballast_tab_follow_request (tab, request);
}

/* A comparison is not reloaded, so its tab serves again only while all its files are as they were. */
static void
show_comparison (BallastWindow *window, GArray *targets, BallastRequest *request)
{
  g_autoptr (GString) key = g_string_new ("comparison");

  for (guint i = 0; i < targets->len; i++)
    {
      const Target *target = &g_array_index (targets, Target, i);

      if (target->offers != NULL)
        {
          offer (window, target, request);
          return;
        }
      g_string_append_printf (key, "\n%s\n%s", target->key,
                              target->stamp != NULL ? ballast_stamp_get_digest (target->stamp) : "");
    }

  BallastTab *tab = show_tab_with_key (window, key->str);

  if (tab == NULL)
    {
      BallastTab *before = get_visible_tab (window);

      ballast_window_compare_paths (window, (const char *const *) request->paths);
      if ((tab = get_visible_tab (window)) == before)
        return;
      ballast_tab_set_key (tab, key->str);
    }
  ballast_tab_follow_request (tab, request);
}

static void
surveyed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Survey *survey = g_task_get_task_data (G_TASK (result));
  BallastWindow *window = survey->window;

  g_clear_weak_pointer (&survey->window);

  /* It was closed meanwhile. */
  if (window == NULL || gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;

  gtk_widget_set_cursor (GTK_WIDGET (window), NULL);
  if (survey->request->compares)
    show_comparison (window, survey->targets, survey->request);
  for (guint i = 0; i < survey->targets->len && !survey->request->compares; i++)
    {
      const Target *target = &g_array_index (survey->targets, Target, i);

      (target->offers != NULL ? offer : show_profile) (window, target, survey->request);
    }
}

static void
follow_in_visible_tab (BallastWindow *window, BallastRequest *request)
{
  BallastTab *tab = get_visible_tab (window);
  const char *message = _ ("No profile is open. Name one, or a project’s folder.");

  if (tab != NULL && (ballast_tab_get_pages (tab) != NULL || ballast_tab_is_loading (tab)))
    ballast_tab_follow_request (tab, request);
  else if (ballast_request_has_wishes (request))
    {
      ballast_request_fail (request, message);
      ballast_show_message (GTK_WIDGET (window), "%s", message);
    }
}

void
ballast_dispatch_request (BallastWindow *window, BallastRequest *request)
{
  if (request->paths[0] == NULL)
    {
      follow_in_visible_tab (window, request);
      return;
    }

  AdwTabView *tabs = ballast_window_get_tabs (window);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, surveyed, NULL);
  Survey *survey = g_new0 (Survey, 1);

  *survey = (Survey){ NULL, ballast_request_ref (request), g_ptr_array_new_with_free_func (g_free),
                      g_array_new (FALSE, FALSE, sizeof (Target)) };
  g_set_weak_pointer (&survey->window, window);
  g_array_set_clear_func (survey->targets, target_clear);
  for (int i = adw_tab_view_get_n_pages (tabs); i-- > 0;)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (tabs, i);
      const char *key = ballast_tab_get_key (get_tab (page));

      if (key != NULL)
        g_ptr_array_insert (survey->open_keys, adw_tab_page_get_selected (page) ? 0 : -1, g_strdup (key));
    }
  gtk_widget_set_cursor_from_name (GTK_WIDGET (window), "progress");
  g_task_set_task_data (task, survey, survey_free);
  ballast_run_task (task, survey_in_thread);
}
