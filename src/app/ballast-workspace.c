#include "app/ballast-workspace-private.h"

#include <glib/gi18n.h>

#include "app/ballast-fold-layout.h"
#include "app/ballast-column-memory.h"
#include "app/ballast-menus.h"
#include "app/ballast-overview-page.h"
#include "app/ballast-settings.h"

/* Where the side pane's width is kept. In a small window, it opens narrower to leave the table its own. */
static const struct
{
  const char *key;
  int table_width;
} rooms[] = {
  [BALLAST_PANE_ROOM_CHART] = { "side-pane-width", 856 },
  [BALLAST_PANE_ROOM_SOURCE] = { "source-pane-width", 856 },
  [BALLAST_PANE_ROOM_LARGE_SOURCE] = { "large-source-width", 400 },
};

G_DEFINE_FINAL_TYPE (BallastWorkspace, ballast_workspace, ADW_TYPE_BIN)

BallastPage *
ballast_workspace_get_page (BallastWorkspace *self)
{
  return BALLAST_PAGE (adw_view_stack_get_visible_child (self->pages));
}

BallastRowOrigin
ballast_workspace_get_selection (BallastWorkspace *self)
{
  BallastTreeContext context = { self->state, self->comparison };
  guint row = BALLAST_NONE;
  BallastTree *tree = ballast_tree_context_get_selection (&context, &row);

  if (tree == NULL || row == BALLAST_NONE || !ballast_page_wants_side_pane (ballast_workspace_get_page (self)))
    return (BallastRowOrigin){ 0 };
  return ballast_tree_get_origin (tree, row);
}

void
ballast_workspace_follow_selection (BallastWorkspace *self, void (*callback) (BallastWorkspace *self))
{
  BallastTreeContext context = { self->state, self->comparison };

  g_signal_connect_swapped (ballast_tree_context_get_emitter (&context), "selection-changed", G_CALLBACK (callback),
                            self);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (callback), self);
}

guint
ballast_workspace_get_n_lenses (BallastWorkspace *self)
{
  return self->comparison != NULL
             ? ballast_comparison_get_n_trials (ballast_comparison_state_get_whole (self->comparison))
             : 1;
}

BallastTrialLens *
ballast_workspace_get_lens (BallastWorkspace *self, guint trial)
{
  return self->comparison != NULL ? ballast_comparison_state_get_lens (self->comparison, trial) : self->lens;
}

void
ballast_workspace_follow_page (BallastWorkspace *self)
{
  if (gtk_paned_get_end_child (self->paned) != NULL)
    gtk_widget_set_visible (gtk_paned_get_end_child (self->paned),
                            ballast_page_wants_side_pane (ballast_workspace_get_page (self)) &&
                                g_settings_get_boolean (ballast_get_settings (), "show-side-pane"));
  ballast_workspace_update_actions (self);
}

static void
page_switched (BallastWorkspace *self)
{
  ballast_workspace_follow_page (self);
  ballast_page_focus_table (ballast_workspace_get_page (self));
}

/* Notices that were dismissed come back only when they change. */
static void
show_notices (BallastWorkspace *self)
{
  g_auto (GStrv) notices = self->comparison != NULL ? ballast_comparison_state_dup_notices (self->comparison)
                                                    : ballast_trial_lens_dup_notices (self->lens);
  guint n_more = MAX (g_strv_length (notices), 1) - 1;
  g_autofree char *more = g_strdup_printf (
      ngettext ("The Details page has %'u more notice.", "The Details page has %'u more notices.", n_more), n_more);
  g_autofree char *text = g_strjoin ("\n", notices[0], n_more > 0 ? more : NULL, NULL);

  if (g_str_equal (text, gtk_label_get_text (self->banner_text)))
    return;

  gtk_label_set_text (self->banner_text, text);
  gtk_revealer_set_reveal_child (self->banner, notices[0] != NULL);
  ballast_workspace_update_actions (self);
}

/* When the handle's range is as before, it was the user who moved it, not the window. */
static void
handle_moved (BallastWorkspace *self, GParamSpec *pspec, GtkPaned *paned)
{
  int position = gtk_paned_get_position (paned);
  int max_position = 0;

  g_object_get (paned, "max-position", &max_position, NULL);
  if (max_position == self->max_position && position != MIN (self->position, max_position) &&
      gtk_widget_get_mapped (GTK_WIDGET (paned)))
    self->dragged_width = gtk_widget_get_width (GTK_WIDGET (paned)) - position - 1;
  self->position = position;
  self->max_position = max_position;
}

/* The pane's width is kept rather than the handle's position, which depends on the window. */
static void
restore_pane_width (BallastWorkspace *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkRoot *window = gtk_widget_get_root (widget);
  int wanted = g_settings_get_int (ballast_get_settings (), rooms[self->room].key);
  int width =
      gtk_widget_get_width (widget) > 0 ? gtk_widget_get_width (widget) : gtk_widget_get_width (GTK_WIDGET (window));
  int min_position = 0;

  if (width == 0)
    g_object_get (window, "default-width", &width, NULL);
  if (gtk_paned_get_end_child (self->paned) == NULL ||
      gtk_widget_get_width (gtk_paned_get_end_child (self->paned)) == wanted)
    return;

  /* Known beforehand, the move is not taken for the user's. */
  g_object_get (self->paned, "min-position", &min_position, NULL);
  self->position = MAX (MAX (width - wanted - 1, MIN (rooms[self->room].table_width, width)), min_position);
  gtk_paned_set_position (self->paned, self->position);
}

static void
remember_pane_width (BallastWorkspace *self)
{
  if (self->dragged_width > 0)
    g_settings_set_int (ballast_get_settings (), rooms[self->room].key, self->dragged_width);
  self->dragged_width = 0;
}

static void
room_changed (BallastWorkspace *self)
{
  remember_pane_width (self);
  self->room = ballast_scope_pane_get_room (self->side_pane);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    restore_pane_width (self);
}

static void
ballast_workspace_map (GtkWidget *widget)
{
  BallastWorkspace *self = BALLAST_WORKSPACE (widget);

  restore_pane_width (self);
  GTK_WIDGET_CLASS (ballast_workspace_parent_class)->map (widget);
  ballast_page_focus_table (ballast_workspace_get_page (self));
}

static void
ballast_workspace_unmap (GtkWidget *widget)
{
  remember_pane_width (BALLAST_WORKSPACE (widget));
  GTK_WIDGET_CLASS (ballast_workspace_parent_class)->unmap (widget);
}

static void
ballast_workspace_dispose (GObject *object)
{
  BallastWorkspace *self = BALLAST_WORKSPACE (object);
  G_GNUC_UNUSED g_autoptr (GPtrArray) sections = ballast_collect_menu_sections (GTK_WIDGET (self));

  ballast_workspace_stop_furnishing (self);
  if (self->state != NULL)
    {
      g_settings_unbind (self->state, "scale");
      g_signal_handlers_disconnect_by_data (self->pages, self);
      g_signal_handlers_disconnect_by_data (self->state, self);
      for (guint i = 0; i < ballast_workspace_get_n_lenses (self); i++)
        g_signal_handlers_disconnect_by_data (ballast_workspace_get_lens (self, i), self);
    }
  if (self->comparison != NULL)
    g_signal_handlers_disconnect_by_data (self->comparison, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tab", NULL);
  g_clear_object (&self->actions);
  g_clear_object (&self->comparison);
  g_clear_object (&self->lens);
  g_clear_object (&self->state);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_WORKSPACE);

  G_OBJECT_CLASS (ballast_workspace_parent_class)->dispose (object);
}

static void
ballast_workspace_class_init (BallastWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_workspace_dispose;
  widget_class->map = ballast_workspace_map;
  widget_class->unmap = ballast_workspace_unmap;

  g_signal_new ("baseline-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);

  g_type_ensure (BALLAST_TYPE_METRIC_LIST);
  g_type_ensure (BALLAST_TYPE_RESTRICTION_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, folding_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, metric_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, statistic_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, unit_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, all_threads_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, metric_list);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, statistics_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, columns_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, column_list);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, side_pane_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, filter_text);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, filter_hits);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, filter_notices);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, restriction_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, banner);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, banner_text);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, paned);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, pages);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, baseline_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, swap_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, pair_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, compared_columns_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastWorkspace, pairing_note);
  ballast_bind_offered_menus (widget_class, "statistic_menu", "unit_menu", NULL);
  gtk_widget_class_bind_template_callback (widget_class, handle_moved);
}

static void
ballast_workspace_init (BallastWorkspace *self)
{
  self->actions = g_simple_action_group_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_fold_when_narrow (self->folding_bar);
}

/* What one trial and a comparison have alike, once a page is there. */
static void
complete (BallastWorkspace *self)
{
  GSettings *settings = ballast_get_settings ();

  g_settings_bind (settings, "unit", self->state, "scale", G_SETTINGS_BIND_GET);
  ballast_workspace_add_actions (self);
  ballast_workspace_fill_tool_bar (self);
  show_notices (self);

  g_signal_connect_swapped (self->lens, "changed", G_CALLBACK (show_notices), self);
  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (page_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::show-side-pane", G_CALLBACK (ballast_workspace_follow_page), self,
                           G_CONNECT_SWAPPED);
  ballast_workspace_follow_page (self);
}

void
ballast_workspace_add_side_pane (BallastWorkspace *self)
{
  self->side_pane = g_object_new (BALLAST_TYPE_SCOPE_PANE, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->side_pane), FALSE);
  gtk_paned_set_end_child (self->paned, GTK_WIDGET (self->side_pane));
  g_signal_connect_object (self->side_pane, "room-changed", G_CALLBACK (room_changed), self, G_CONNECT_SWAPPED);
  ballast_scope_pane_set_state (self->side_pane, self->state);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    restore_pane_width (self);
}

BallastWorkspace *
ballast_workspace_new (BallastTrial *trial)
{
  BallastTrialState *state = ballast_trial_state_new (trial);
  BallastTrialLens *lens = ballast_trial_lens_new (state);
  gboolean opens_on_overview = g_settings_get_boolean (ballast_get_settings (), "open-on-overview");

  ballast_recall_columns (state);

  BallastPage *overview = ballast_overview_page_new (state);

  /* The analysis runs while the widgets are made. */
  if (opens_on_overview)
    ballast_trial_state_get_analysis (state, NULL);

  BallastWorkspace *self = g_object_new (BALLAST_TYPE_WORKSPACE, NULL);

  self->state = state;
  self->lens = lens;
  ballast_workspace_begin_with_overview (self, overview);
  complete (self);
  if (!opens_on_overview)
    adw_view_stack_set_visible_child (
        self->pages, GTK_WIDGET (ballast_workspace_get_tree_page (self, ballast_view_choose_kind (trial))));
  return self;
}

BallastWorkspace *
ballast_workspace_new_for_comparison (BallastComparison *comparison)
{
  BallastWorkspace *self = g_object_new (BALLAST_TYPE_WORKSPACE, NULL);

  self->comparison = ballast_comparison_state_new (comparison);
  self->lens = g_object_ref (ballast_comparison_state_get_lens (self->comparison, 0));
  self->state = g_object_ref (ballast_trial_lens_get_state (self->lens));
  g_settings_bind (ballast_get_settings (), "compare-calls", self->comparison, "shows-calls", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (ballast_get_settings (),
                   ballast_comparison_get_n_trials (comparison) == 2 ? "compare-both-sides"
                                                                     : "compare-both-sides-of-many",
                   self->comparison, "shows-both-sides", G_SETTINGS_BIND_DEFAULT);
  ballast_workspace_add_comparison (self);
  complete (self);
  ballast_workspace_add_page_actions (self);
  return self;
}

AdwViewStack *
ballast_workspace_get_pages (BallastWorkspace *self)
{
  return self->pages;
}

GActionGroup *
ballast_workspace_get_actions (BallastWorkspace *self)
{
  return G_ACTION_GROUP (self->actions);
}

BallastTrial *
ballast_workspace_get_shown_trial (BallastWorkspace *self)
{
  return ballast_trial_state_get_trial (self->state);
}
