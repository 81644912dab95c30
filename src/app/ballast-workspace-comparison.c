/* What a workspace has when it shows a comparison: its pages, its side pane, and its own buttons and actions. */

#include "app/ballast-workspace-private.h"

#include <glib/gi18n.h>

#include "app/ballast-differences-page.h"
#include "app/ballast-menus.h"
#include "app/ballast-pack-dialog.h"
#include "app/ballast-paired-pane.h"
#include "app/ballast-pairing-dialog.h"
#include "app/ballast-scaling-page.h"
#include "app/ballast-style.h"
#include "app/ballast-summary-page.h"
#include "app/ballast-tree-page.h"
#include "app/ballast-window.h"
#include "library/ballast-sources-private.h"

/* Three or more trials, not all of one size. */
static gboolean
is_series (BallastWorkspace *self)
{
  BallastComparison *whole = ballast_comparison_state_get_whole (self->comparison);
  gboolean differs = FALSE;

  for (guint i = 0; i < ballast_workspace_get_n_lenses (self); i++)
    {
      guint n_threads = ballast_trial_get_n_threads (ballast_comparison_get_trial (whole, i));

      if (n_threads == 0)
        return FALSE;
      differs |= n_threads != ballast_trial_get_n_threads (ballast_comparison_get_trial (whole, 0));
    }
  return differs && ballast_workspace_get_n_lenses (self) > 2;
}

/* The page has the place, the menu item and the key of a trial's page that is called @name. */
static void
add_stand_in (BallastWorkspace *self, BallastPage *page, const char *name, const char *title, const char *icon)
{
  ballast_workspace_add_page (self, page, name, title);
  adw_view_stack_page_set_icon_name (adw_view_stack_get_page (self->pages, GTK_WIDGET (page)), icon);
}

static void
add_pages (BallastWorkspace *self)
{
  BallastPage *scaling = ballast_scaling_page_new (self->comparison);

  add_stand_in (self, ballast_summary_page_new (self->comparison), "overview", _ ("Summary"),
                "ballast-summary-symbolic");
  ballast_workspace_add_tree_pages (self);
  add_stand_in (self, scaling, "threads", _ ("Scaling"), "ballast-scaling-symbolic");
  ballast_scaling_page_add_actions (BALLAST_SCALING_PAGE (scaling), self->actions);
  ballast_workspace_add_timeline_page (self);
  ballast_workspace_add_page (self, ballast_differences_page_new (self->comparison), "details", _ ("Details"));

  if (is_series (self))
    adw_view_stack_set_visible_child (self->pages, GTK_WIDGET (scaling));
}

static void
choose_baseline (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (BALLAST_WORKSPACE (self)->baseline_button);
}

static void
set_baseline (GSimpleAction *action, GVariant *trial, gpointer self)
{
  if (g_variant_get_uint32 (trial) > 0 && g_variant_get_uint32 (trial) < ballast_workspace_get_n_lenses (self))
    g_signal_emit_by_name (self, "baseline-chosen", g_variant_get_uint32 (trial));
}

static void
swap (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_signal_emit_by_name (self, "baseline-chosen", 1U);
}

static void
pair_metrics (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_workspace_close_menus (self);
  ballast_show_pairing_dialog (self, BALLAST_WORKSPACE (self)->comparison);
}

static void
show_procedure (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;
  GtkWidget *flat = adw_view_stack_get_child_by_name (self->pages, "flat");
  guint trial = 0;
  guint symbol = 0;

  g_variant_get (parameter, "(uu)", &trial, &symbol);
  ballast_tree_page_go_to_procedure (BALLAST_TREE_PAGE (flat), trial, symbol);
  adw_view_stack_set_visible_child (self->pages, flat);
}

static void
copy_summary (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *page = adw_view_stack_get_child_by_name (BALLAST_WORKSPACE (self)->pages, "overview");
  g_autofree char *text = ballast_summary_page_dup_text (BALLAST_SUMMARY_PAGE (page));

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text);
  ballast_show_message (self, "%s", text != NULL ? _ ("Copied the summary") : _ ("There is no summary to copy yet"));
}

static void
choose_trial_to_pack (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastWorkspace *self = user_data;

  adw_view_stack_set_visible_child_name (self->pages, "overview");
  ballast_summary_page_ask_which_to_pack (BALLAST_SUMMARY_PAGE (ballast_workspace_get_page (self)));
}

static void
pack_trial (GSimpleAction *action, GVariant *trial, gpointer self)
{
  if (g_variant_get_uint32 (trial) < ballast_workspace_get_n_lenses (self))
    ballast_show_pack_dialog (self, ballast_workspace_get_lens (self, g_variant_get_uint32 (trial)));
}

static void
update (BallastWorkspace *self)
{
  BallastPairing *pairing = ballast_comparison_state_get_pairing (self->comparison, NULL);
  g_autofree char *note = pairing != NULL ? ballast_pairing_dup_note (pairing) : NULL;

  ballast_label_show_text (self->pairing_note, note);
  ballast_enable_action (self->actions, "pack", pairing != NULL);
  ballast_enable_action (self->actions, "copy-summary", BALLAST_IS_SUMMARY_PAGE (ballast_workspace_get_page (self)));
}

/* A comparison has columns for one metric only, so a new one takes its place. */
static void
derived_metrics_changed (BallastWorkspace *self, BallastDerivedMetrics *metrics)
{
  guint n_metrics = ballast_derived_metrics_get_length (metrics);

  if (n_metrics > self->n_derived_metrics)
    g_object_set (self->state, "metric",
                  ballast_trial_find_metric (ballast_trial_state_get_trial (self->state),
                                             ballast_derived_metrics_get (metrics, n_metrics - 1)->name, NULL),
                  NULL);
  self->n_derived_metrics = n_metrics;
}

static void
fill_tool_bar (BallastWorkspace *self)
{
  BallastComparison *whole = ballast_comparison_state_get_whole (self->comparison);
  g_autofree char *text = g_strdup_printf (_ ("Baseline: %s"), ballast_comparison_get_label (whole, 0));
  g_autoptr (GMenuModel) menu = ballast_make_trials_menu (whole, "tab.baseline");

  ballast_offer_menu (self->baseline_button, menu);
  ballast_set_menu_button_text (self->baseline_button, text);
  ballast_offer_menu (self->columns_button, self->compared_columns_menu);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->columns_button), _ ("Show more of each trial’s figures"));
  gtk_widget_set_visible (GTK_WIDGET (self->baseline_button), TRUE);
  gtk_widget_set_visible (self->swap_button, ballast_workspace_get_n_lenses (self) == 2);
  gtk_widget_set_visible (self->pair_button, TRUE);
}

void
ballast_workspace_add_comparison (BallastWorkspace *self)
{
  static const GActionEntry entries[] = {
    { "choose-baseline", choose_baseline },
    { "baseline", NULL, "u", "uint32 0", set_baseline },
    { "swap", swap },
    { "pair-metrics", pair_metrics },
    { "show-procedure", show_procedure, "(uu)" },
    { "copy-summary", copy_summary },
    { "pack", choose_trial_to_pack },
    { "pack-trial", pack_trial, "u" },
  };

  gtk_paned_set_end_child (self->paned, GTK_WIDGET (ballast_paired_pane_new (self->comparison)));
  add_pages (self);
  fill_tool_bar (self);

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  ballast_enable_action (self->actions, "swap", ballast_workspace_get_n_lenses (self) == 2);
  ballast_workspace_add_property_action (self, "other", self->comparison, "other");
  ballast_workspace_add_property_action (self, "show-baseline-shape", self->comparison, "shows-baseline");
  ballast_workspace_add_property_action (self, "show-both-sides", self->comparison, "shows-both-sides");
  ballast_workspace_add_property_action (self, "show-calls", self->comparison, "shows-calls");

  self->n_derived_metrics = ballast_derived_metrics_get_length (ballast_trial_lens_get_metrics (self->lens));
  g_signal_connect_object (ballast_trial_lens_get_metrics (self->lens), "changed", G_CALLBACK (derived_metrics_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->comparison, "figures-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (update), self);
  update (self);
}

void
ballast_workspace_take_over (BallastWorkspace *self, BallastWorkspace *old, const guint *order)
{
  guint row = BALLAST_NONE;
  guint old_trial = 0;
  BallastAlignedView *view = ballast_comparison_state_get_selection (old->comparison, &row);
  guint symbol = view != NULL ? ballast_tree_get_procedure (view, row, &old_trial) : BALLAST_NONE;
  const char *name = adw_view_stack_get_visible_child_name (old->pages);
  GtkWidget *page = adw_view_stack_get_child_by_name (self->pages, name);
  BallastTrial *owner = ballast_comparison_get_trial (ballast_comparison_state_get_whole (old->comparison), old_trial);

  ballast_workspace_set_source_root (self, ballast_sources_get_root (ballast_trial_state_get_sources (old->state)));
  ballast_comparison_state_take_over (self->comparison, old->comparison, order);
  adw_view_stack_set_visible_child (self->pages, page);
  for (guint trial = 0; trial < ballast_workspace_get_n_lenses (self); trial++)
    if (order[trial] == old_trial && symbol < ballast_trial_get_n_symbols (owner) && BALLAST_IS_TREE_PAGE (page))
      ballast_tree_page_go_to_procedure (BALLAST_TREE_PAGE (page), trial, symbol);
}
