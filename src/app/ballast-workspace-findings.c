/* The actions that lead from the Overview to a row, its threads and its source, and the export of the findings. */

#include "app/ballast-workspace-private.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-menus.h"
#include "app/ballast-overview-page.h"
#include "app/ballast-settings.h"
#include "app/ballast-tasks.h"
#include "app/ballast-timeline-page.h"
#include "app/ballast-tree-page.h"
#include "app/ballast-window.h"

#define EXPORT_KEY "ballast-findings-to-export"

/* What the tab showed when the user asked. */
typedef struct
{
  BallastOverview *overview;
  guint focus;
  char *filter;
} Export;

static BallastOverviewPage *
get_overview (BallastWorkspace *self)
{
  return BALLAST_OVERVIEW_PAGE (adw_view_stack_get_child_by_name (self->pages, "overview"));
}

/* A button gives its own symbol. The menu gives -1, for the finding or row that has the focus. */
static guint
get_symbol (BallastWorkspace *self, GVariant *parameter)
{
  int symbol = g_variant_get_int32 (parameter);

  return symbol >= 0 ? (guint) symbol : ballast_overview_page_get_subject (get_overview (self));
}

/* The findings' figures are Flat's: in Top-down, a procedure's threads can be spread over several rows. */
static void
go_to_row (BallastWorkspace *self, guint symbol, guint thread, gboolean large_source)
{
  GtkWidget *flat = ballast_workspace_find_page (self, "flat");

  ballast_trial_state_set_thread (self->state, thread);
  g_settings_set_boolean (ballast_get_settings (), "large-source", large_source);
  ballast_tree_page_go_to_procedure (BALLAST_TREE_PAGE (flat), 0, symbol);
  adw_view_stack_set_visible_child (self->pages, flat);
}

static void
show_row (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  go_to_row (self, get_symbol (self, parameter), BALLAST_NONE, FALSE);
}

static void
show_row_on_thread (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint symbol = 0;
  guint thread = 0;

  g_variant_get (parameter, "(uu)", &symbol, &thread);
  go_to_row (self, symbol, thread, FALSE);
}

static void
show_row_with_chart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_settings_set_boolean (ballast_get_settings (), "show-side-pane", TRUE);
  g_settings_set_boolean (ballast_get_settings (), "show-chart", TRUE);
  g_settings_set_boolean (ballast_get_settings (), "show-statistics", FALSE);
  show_row (action, parameter, self);
}

static void
show_source (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_settings_set_boolean (ballast_get_settings (), "show-side-pane", TRUE);
  go_to_row (self, get_symbol (self, parameter), BALLAST_NONE, TRUE);
}

/* The Overview names the hottest line over all threads, which need not be that of one thread or of an extreme. */
static void
show_hottest_line (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;

  ballast_workspace_furnish (self);
  if (ballast_trial_state_get_measure (self->state)->statistic != BALLAST_STATISTIC_SUM)
    g_object_set (self->state, "statistic", BALLAST_STATISTIC_MEAN, NULL);
  g_settings_set_boolean (ballast_get_settings (), "show-side-pane", TRUE);
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "hottest-line", NULL);
}

static void
show_threads (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;

  ballast_workspace_furnish (self);
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "map-order-by",
                                  g_variant_new_uint32 (get_symbol (self, parameter)));
  adw_view_stack_set_visible_child_name (self->pages, "threads");
}

static void
show_timeline (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;
  GtkWidget *page = ballast_workspace_find_page (self, "timeline");

  ballast_timeline_page_go_to_procedure (BALLAST_TIMELINE_PAGE (page), get_symbol (self, parameter));
  adw_view_stack_set_visible_child (self->pages, page);
}

static void
more_findings (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_overview_page_show_more (get_overview (self));
}

static void
export_free (gpointer data)
{
  Export *export = data;

  g_object_unref (export->overview);
  g_free (export->filter);
  g_free (export);
}

static void
export_in_thread (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  g_autofree char *html = ballast_overview_dup_html (export->overview, export->focus, export->filter);
  GError *error = NULL;

  if (g_file_set_contents (g_file_peek_path (file), html, -1, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
exported (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) workspace = data;
  g_autofree char *name = g_file_get_parse_name (G_FILE (file));
  g_autoptr (GError) error = NULL;
  gboolean is_written = g_task_propagate_boolean (G_TASK (result), &error);

  if (gtk_widget_get_root (workspace) == NULL)
    return;
  if (is_written)
    ballast_show_message (workspace, _ ("Exported the findings to %s"), name);
  else
    ballast_show_message (workspace, "%s", error->message);
}

static void
export_to (GtkWidget *workspace, const char *const *paths)
{
  g_autoptr (GFile) file = g_file_new_for_path (paths[0]);
  g_autoptr (GTask) task = g_task_new (file, NULL, exported, g_object_ref (workspace));

  g_task_set_task_data (task, g_object_steal_data (G_OBJECT (workspace), EXPORT_KEY), export_free);
  ballast_run_task (task, export_in_thread);
}

static void
export_findings (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;
  g_autoptr (GError) error = NULL;
  BallastAnalysis *analysis = ballast_trial_state_get_analysis (self->state, &error);

  if (analysis == NULL || ballast_trial_lens_is_filtering (self->lens))
    {
      ballast_show_message (GTK_WIDGET (self), "%s",
                            analysis != NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING)
                                ? _ ("The findings are still being made. Try again in a moment.")
                                : error->message);
      return;
    }

  const BallastFilterRules *rules = ballast_trial_lens_get_rules (self->lens);
  g_autofree char *name =
      ballast_propose_file_name (ballast_trial_get_name (ballast_analysis_get_trial (analysis)), "html");
  Export *export = g_new0 (Export, 1);

  export->overview = ballast_overview_new (analysis, ballast_trial_state_get_scale (self->state));
  export->focus = ballast_trial_lens_get_shown_focus (self->lens);
  export->filter = ballast_filter_rules_are_on (rules) ? ballast_filter_rules_describe (rules) : NULL;
  g_object_set_data_full (G_OBJECT (self), EXPORT_KEY, export, export_free);
  ballast_choose_files (GTK_WIDGET (self), GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export the Findings"), name, export_to);
}

static void
update_actions (BallastWorkspace *self)
{
  BallastOverviewPage *page = get_overview (self);
  gboolean is_visible = ballast_workspace_get_page (self) == BALLAST_PAGE (page);
  gboolean has_subject = is_visible && ballast_overview_page_get_subject (page) != BALLAST_NONE;

  ballast_enable_action (self->actions, "show-row", has_subject);
  ballast_enable_action (self->actions, "show-source", has_subject);
  ballast_enable_action (self->actions, "show-threads",
                         has_subject && ballast_trial_state_can_choose_thread (self->state));
  ballast_enable_action (self->actions, "show-timeline",
                         has_subject &&
                             ballast_trial_get_n_signatures (ballast_trial_state_get_trial (self->state)) > 0);
  ballast_enable_action (self->actions, "more-findings", is_visible && ballast_overview_page_has_more (page));
}

void
ballast_workspace_add_finding_actions (BallastWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "show-row", show_row, "i" },
    { "show-row-on-thread", show_row_on_thread, "(uu)" },
    { "show-threads", show_threads, "i" },
    { "show-source", show_source, "i" },
    { "show-timeline", show_timeline, "i" },
    { "more-findings", more_findings },
    { "export-findings", export_findings },
    { "show-row-with-chart", show_row_with_chart, "i" },
    { "show-hottest-line", show_hottest_line, "i" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (get_overview (self), "changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (update_actions), self);
  update_actions (self);
}
