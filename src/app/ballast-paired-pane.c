#include "app/ballast-paired-pane.h"

#include <glib/gi18n.h>

#include "app/ballast-chart-tools.h"
#include "app/ballast-chart-view.h"
#include "views/ballast-namesakes-private.h"
#include "app/ballast-style.h"
#include "app/ballast-tree.h"

enum
{
  /* With many trials, the pane scrolls rather than squeeze their charts. */
  HEIGHT_PER_TRIAL = 225,
};

struct _BallastPairedPane
{
  BallastSidePane parent_instance;

  GtkWidget *content;
  GtkLabel *name;
  GtkLabel *location;
  GtkLabel *change;
  BallastChartTools *chart_tools;
  BallastChartView *chart_view;

  BallastComparisonState *state;

  guint update_idle;
  /* Of the selected row's view, while its chart waits for them. */
  GSignalGroup *arrivals;
};

G_DEFINE_FINAL_TYPE (BallastPairedPane, ballast_paired_pane, BALLAST_TYPE_SIDE_PANE)

static void
show_chart (BallastPairedPane *self, BallastPairedChart *chart, const char *row)
{
  g_autofree char *subject = ballast_comparison_state_dup_subject (self->state);

  ballast_side_pane_take_chart (BALLAST_SIDE_PANE (self), BALLAST_CHART (chart), row, subject);
  ballast_chart_view_set_chart (self->chart_view, BALLAST_CHART (chart), NULL);
  gtk_widget_set_visible (self->content, chart != NULL);
}

static void
show_row (BallastPairedPane *self, BallastAlignedView *view, guint row, BallastPairing *pairing)
{
  BallastRowOrigin origin = ballast_tree_get_origin (view, row);
  const char *file = ballast_view_get_file (origin.view, origin.row);
  g_autofree char *location =
      file != NULL ? ballast_format_location (file, ballast_view_get_line (origin.view, origin.row)) : NULL;
  guint mark = ballast_tree_begin_haste (view);
  g_autofree char *change =
      ballast_aligned_view_explain_value (view, row, pairing, BALLAST_NONE, BALLAST_ALIGNED_CHANGE);
  g_autoptr (BallastPairedChart) chart =
      ballast_paired_chart_new (view, row, pairing, ballast_side_pane_get_quantity (BALLAST_SIDE_PANE (self)));
  gboolean is_known = ballast_tree_end_haste (view, mark);

  ballast_label_set_name (self->name, ballast_view_get_name (origin.view, origin.row));
  ballast_label_show_text (self->location, location);
  ballast_label_show_text (self->change, is_known ? change : "…");
  g_signal_group_set_target (self->arrivals, is_known ? NULL : view);
  if (!is_known)
    {
      show_chart (self, NULL, NULL);
      gtk_widget_set_visible (self->content, TRUE);
      return;
    }

  ballast_paired_chart_set_order (chart, ballast_side_pane_get_order (BALLAST_SIDE_PANE (self)));
  ballast_paired_chart_set_scale (chart, ballast_comparison_state_get_scale (self->state));
  show_chart (self, g_steal_pointer (&chart), ballast_view_get_name (origin.view, origin.row));
}

/* A row of a comparison that was replaced stays until its page selects anew. */
static void
update (BallastPairedPane *self)
{
  guint row = BALLAST_NONE;
  BallastAlignedView *view = ballast_comparison_state_get_selection (self->state, &row);
  BallastPairing *pairing = ballast_comparison_state_get_pairing (self->state, NULL);

  if (view == NULL || pairing == NULL)
    show_chart (self, NULL, NULL);
  else if (ballast_aligned_view_get_comparison (view) == ballast_pairing_get_comparison (pairing))
    show_row (self, view, row, pairing);
}

static gboolean
update_when_idle (gpointer self)
{
  BALLAST_PAIRED_PANE (self)->update_idle = 0;
  update (self);
  return G_SOURCE_REMOVE;
}

/* Keys that came together are answered once. A hidden pane keeps its chart too, for Export. */
static void
queue_update (BallastPairedPane *self)
{
  if (self->update_idle == 0 && self->state != NULL)
    self->update_idle = g_idle_add (update_when_idle, self);
}

static void
selection_changed (BallastPairedPane *self)
{
  guint row = BALLAST_NONE;
  BallastAlignedView *view = ballast_comparison_state_get_selection (self->state, &row);

  if (view != NULL)
    ballast_side_pane_enter_view (BALLAST_SIDE_PANE (self), ballast_aligned_view_get_view (view, 0));
  queue_update (self);
}

static void
options_changed (BallastSidePane *pane)
{
  queue_update (BALLAST_PAIRED_PANE (pane));
}

static gboolean
explain_heading (BallastPairedPane *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  guint row = BALLAST_NONE;
  BallastAlignedView *view = ballast_comparison_state_get_selection (self->state, &row);
  g_autofree char *text = view != NULL ? ballast_aligned_view_explain_row (view, row) : NULL;

  return ballast_set_tooltip (tooltip, text);
}

static void
ballast_paired_pane_dispose (GObject *object)
{
  BallastPairedPane *self = BALLAST_PAIRED_PANE (object);

  if (self->state != NULL)
    g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_handle_id (&self->update_idle, g_source_remove);
  g_clear_object (&self->arrivals);
  g_clear_object (&self->state);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_PAIRED_PANE);

  G_OBJECT_CLASS (ballast_paired_pane_parent_class)->dispose (object);
}

static void
ballast_paired_pane_class_init (BallastPairedPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = ballast_paired_pane_dispose;
  BALLAST_SIDE_PANE_CLASS (klass)->quantity_changed = options_changed;
  BALLAST_SIDE_PANE_CLASS (klass)->order_changed = options_changed;

  g_type_ensure (BALLAST_TYPE_CHART_TOOLS);
  g_type_ensure (BALLAST_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/paired-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastPairedPane, content);
  gtk_widget_class_bind_template_child (widget_class, BallastPairedPane, name);
  gtk_widget_class_bind_template_child (widget_class, BallastPairedPane, location);
  gtk_widget_class_bind_template_child (widget_class, BallastPairedPane, change);
  gtk_widget_class_bind_template_child (widget_class, BallastPairedPane, chart_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastPairedPane, chart_view);
  gtk_widget_class_bind_template_callback (widget_class, explain_heading);
}

static void
ballast_paired_pane_init (BallastPairedPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->arrivals = g_signal_group_new (BALLAST_TYPE_ALIGNED_VIEW);
  g_signal_group_connect_swapped (self->arrivals, "figures-arrived", G_CALLBACK (update), self);
}

BallastPairedPane *
ballast_paired_pane_new (BallastComparisonState *state)
{
  BallastPairedPane *self = g_object_new (BALLAST_TYPE_PAIRED_PANE, NULL);
  BallastComparison *whole = ballast_comparison_state_get_whole (state);
  guint n_trials = ballast_comparison_get_n_trials (whole);

  self->state = g_object_ref (state);
  for (guint trial = 0; trial < n_trials; trial++)
    if (ballast_trial_has_calls (ballast_comparison_get_trial (whole, trial)))
      ballast_chart_tools_offer_calls (self->chart_tools);
  gtk_widget_set_size_request (GTK_WIDGET (self->chart_view), -1, (int) n_trials * HEIGHT_PER_TRIAL);

  g_signal_connect_swapped (state, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect_swapped (state, "figures-changed", G_CALLBACK (queue_update), self);
  return self;
}
