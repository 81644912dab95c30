#include "app/ballast-workspace-private.h"

#include "app/ballast-chart-dialog.h"
#include "app/ballast-menus.h"
#include "app/ballast-pack-dialog.h"
#include "app/ballast-thread-dialog.h"
#include "app/ballast-threads-page.h"
#include "app/ballast-tree-actions.h"

static BallastTable *
get_table (BallastWorkspace *self)
{
  return ballast_page_get_table (ballast_workspace_get_page (self));
}

static void
sort (GSimpleAction *action, GVariant *column, gpointer self)
{
  ballast_table_sort_by_name (get_table (self), g_variant_get_string (column, NULL));
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_table_copy (get_table (self));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_page_start_search (ballast_workspace_get_page (self));
}

static void
choose_metric (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (BALLAST_WORKSPACE (self)->metric_button);
}

static void
choose_statistic (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (BALLAST_WORKSPACE (self)->statistic_button);
}

static void
choose_unit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (BALLAST_WORKSPACE (self)->unit_button);
}

static void
choose_thread (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_show_thread_dialog (self, BALLAST_WORKSPACE (self)->state, BALLAST_NONE);
}

static void
all_threads (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_trial_state_set_thread (BALLAST_WORKSPACE (self)->state, BALLAST_NONE);
}

static void
slowest_thread (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;
  BallastSeries *series = ballast_thread_chart_get_series (ballast_scope_pane_get_chart (self->side_pane));

  ballast_trial_state_set_thread (self->state, ballast_series_get_worst_thread (series));
}

/* Passes over the threads that the tab leaves out. */
static void
step_thread (BallastWorkspace *self, int steps)
{
  BallastThreadChart *chart = ballast_scope_pane_get_chart (self->side_pane);
  guint thread = ballast_trial_state_get_thread (self->state);
  guint next = BALLAST_NONE;

  for (; (next = ballast_thread_chart_get_neighbor (chart, thread, steps)) != thread; thread = next)
    if (ballast_trial_is_thread_chosen (ballast_trial_state_get_trial (self->state), next))
      {
        ballast_trial_state_set_thread (self->state, next);
        return;
      }
}

static void
next_thread (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step_thread (self, 1);
}

static void
previous_thread (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step_thread (self, -1);
}

/* The chart that Export acts on. */
static BallastChart *
get_chart (BallastWorkspace *self)
{
  BallastPage *page = ballast_workspace_get_page (self);

  if (ballast_page_wants_side_pane (page))
    return ballast_side_pane_get_chart (BALLAST_SIDE_PANE (gtk_paned_get_end_child (self->paned)));
  return ballast_page_get_chart (page);
}

static void
export_chart (GSimpleAction *action, GVariant *format, gpointer self)
{
  ballast_ask_to_export_chart (self, get_chart (self), g_variant_get_string (format, NULL));
}

static void
pack (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_show_pack_dialog (self, BALLAST_WORKSPACE (self)->lens);
}

static void
dismiss_notices (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_revealer_set_reveal_child (BALLAST_WORKSPACE (self)->banner, FALSE);
  ballast_workspace_update_actions (self);
}

void
ballast_workspace_add_property_action (BallastWorkspace *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

/* A comparison has none of these, and a Pack of its own. */
static void
add_trial_actions (BallastWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "choose-thread", choose_thread }, { "all-threads", all_threads },         { "slowest-thread", slowest_thread },
    { "next-thread", next_thread },     { "previous-thread", previous_thread }, { "pack", pack },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  ballast_workspace_add_finding_actions (self);
}

void
ballast_workspace_add_actions (BallastWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "sort", sort, "s" },
    { "copy", copy },
    { "search", search },
    { "choose-metric", choose_metric },
    { "choose-statistic", choose_statistic },
    { "choose-unit", choose_unit },
    { "export-chart", export_chart, "s" },
    { "dismiss-notices", dismiss_notices },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  if (self->comparison == NULL)
    add_trial_actions (self);
  ballast_workspace_add_editor_actions (self);
  ballast_workspace_add_lens_actions (self);
  ballast_workspace_add_restriction_actions (self);
  ballast_workspace_add_property_action (self, "page", self->pages, "visible-child-name");
  ballast_workspace_add_property_action (self, "metric", self->state, "metric");
  ballast_workspace_add_property_action (self, "statistic", self->state, "statistic");
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tab", G_ACTION_GROUP (self->actions));
}

void
ballast_workspace_add_page_actions (BallastWorkspace *self)
{
  GtkWidget *side_pane = gtk_paned_get_end_child (self->paned);

  ballast_add_tree_actions (self->actions, self->pages);
  if (self->comparison == NULL)
    {
      ballast_scope_pane_add_actions (self->side_pane, G_ACTION_MAP (self->actions));
      ballast_threads_page_add_actions (
          BALLAST_THREADS_PAGE (adw_view_stack_get_child_by_name (self->pages, "threads")), self->actions);
    }
  ballast_workspace_add_property_action (self, "chart-quantity", side_pane, "quantity");
  g_signal_connect_object (side_pane, "notify::chart", G_CALLBACK (ballast_workspace_update_actions), self,
                           G_CONNECT_SWAPPED);
  ballast_workspace_update_actions (self);
}

void
ballast_workspace_update_actions (BallastWorkspace *self)
{
  BallastPage *page = ballast_workspace_get_page (self);
  gboolean charted = self->side_pane != NULL && ballast_scope_pane_get_chart (self->side_pane) != NULL;
  const struct
  {
    const char *name;
    gboolean enabled;
  } actions[] = {
    { "sort", get_table (self) != NULL },
    { "copy", get_table (self) != NULL },
    { "search", ballast_page_can_search (page) },
    { "choose-statistic", gtk_widget_get_visible (GTK_WIDGET (self->statistic_button)) },
    { "choose-thread", ballast_trial_state_can_choose_thread (self->state) },
    { "all-threads", ballast_trial_state_get_thread (self->state) != BALLAST_NONE },
    { "slowest-thread", charted },
    { "next-thread", charted },
    { "previous-thread", charted },
    { "export-chart", get_chart (self) != NULL },
    { "dismiss-notices", gtk_revealer_get_reveal_child (self->banner) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_action_group_has_action (G_ACTION_GROUP (self->actions), actions[i].name))
      ballast_enable_action (self->actions, actions[i].name, actions[i].enabled);
}
