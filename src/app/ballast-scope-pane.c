#include "app/ballast-scope-pane.h"

#include <glib/gi18n.h>

#include "app/ballast-chart-dialog.h"
#include "app/ballast-chart-view.h"
#include "app/ballast-figures-grid.h"
#include "app/ballast-namesakes.h"
#include "app/ballast-settings.h"
#include "app/ballast-style.h"

struct _BallastScopePane
{
  AdwBin parent_instance;

  GtkWidget *content;
  GtkLabel *name;
  GtkLabel *location;
  GtkWidget *chart_tools;
  GtkWidget *calls_button;
  BallastChartView *chart_view;
  GtkLabel *no_chart;
  GtkLabel *full_name;
  GtkGrid *figures;

  BallastTrialState *state;
  BallastQuantity quantity;
  /* That of the view which the selection was last in. The chart goes back to it when it changes. */
  BallastQuantity main_quantity;
  BallastThreadOrder order;
  BallastThreadChart *chart;
  guint charted_metric;
};

G_DEFINE_FINAL_TYPE (BallastScopePane, ballast_scope_pane, ADW_TYPE_BIN)

enum
{
  PROP_QUANTITY = 1,
  PROP_ORDER,
  PROP_CHART,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static const char *
explain_missing_chart (BallastScopePane *self)
{
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);

  if (ballast_trial_get_n_threads (trial) == 1)
    return _ ("This profile has one thread, so there is no chart across threads.");
  if (!ballast_trial_has_thread_values (trial, self->charted_metric))
    return _ ("This profile keeps only statistics, not each thread’s values, so there is no chart across threads.");
  return _ ("The profile does not hold this value for each thread, so there is no chart.");
}

static void
update_chart_options (BallastScopePane *self)
{
  if (self->chart == NULL)
    return;

  ballast_thread_chart_set_order (self->chart, self->order);
  ballast_thread_chart_set_scale (self->chart, ballast_trial_state_get_scale (self->state));
  ballast_thread_chart_set_chosen_thread (self->chart, ballast_trial_state_get_thread (self->state));
}

static BallastThreadChart *
create_chart (BallastScopePane *self)
{
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);

  if (view == NULL || !ballast_trial_state_can_choose_thread (self->state))
    return NULL;

  g_autoptr (BallastSeries) series = ballast_view_dup_series (view, row, self->quantity, self->charted_metric);
  if (series == NULL)
    return NULL;

  BallastThreadChart *chart = ballast_thread_chart_new (trial, series, self->quantity, self->charted_metric);
  /* Translators: a chart's title, from a procedure's name and a profile's. */
  g_autofree char *title =
      g_strdup_printf (_ ("%1$s in %2$s"), ballast_view_get_name (view, row), ballast_trial_get_name (trial));
  ballast_chart_set_title (BALLAST_CHART (chart), title);
  return chart;
}

static void
update_chart (BallastScopePane *self)
{
  self->charted_metric = ballast_trial_state_get_measure (self->state)->metric;
  g_clear_object (&self->chart);
  self->chart = create_chart (self);
  update_chart_options (self);

  ballast_chart_view_set_chart (self->chart_view, BALLAST_CHART (self->chart),
                                _ ("Click to show this thread’s values in the table"));
  gtk_widget_set_visible (GTK_WIDGET (self->chart_view), self->chart != NULL);
  gtk_widget_set_visible (self->chart_tools, ballast_trial_state_can_choose_thread (self->state));
  gtk_widget_set_visible (GTK_WIDGET (self->no_chart), self->chart == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->full_name), self->chart == NULL);
  gtk_label_set_text (self->no_chart, explain_missing_chart (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CHART]);
}

static void
show_heading (BallastScopePane *self, BallastView *view, guint row)
{
  const char *file = ballast_view_get_file (view, row);
  const char *name = ballast_view_get_name (view, row);
  const char *full_name = ballast_view_get_full_name (view, row);
  gboolean located = file != NULL && *file != '\0';
  g_autofree char *location = located ? ballast_format_location (file, ballast_view_get_line (view, row)) : NULL;

  ballast_label_set_name (self->name, name);
  gtk_label_set_text (self->full_name, full_name);
  gtk_label_set_text (self->location, located ? location : full_name);
  gtk_label_set_ellipsize (self->location, located ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
  if (!located && g_str_equal (name, full_name))
    gtk_label_set_text (self->location, _ ("No source location"));
}

static gboolean
explain_heading (BallastScopePane *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);
  g_autofree char *text = view != NULL ? ballast_view_explain_row (view, row) : NULL;

  return ballast_set_tooltip (tooltip, text);
}

static void
selection_changed (BallastScopePane *self)
{
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);

  gtk_widget_set_visible (self->content, view != NULL);
  if (view != NULL)
    show_heading (self, view, row);
  if (view != NULL && ballast_view_get_main_quantity (view) != self->main_quantity)
    {
      self->quantity = self->main_quantity = ballast_view_get_main_quantity (view);
      g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_QUANTITY]);
    }
  update_chart (self);
  ballast_fill_figures_grid (self->figures, self->state);
}

static void
figures_changed (BallastScopePane *self)
{
  if (ballast_trial_state_get_measure (self->state)->metric != self->charted_metric)
    update_chart (self);
  else
    update_chart_options (self);
  ballast_fill_figures_grid (self->figures, self->state);
}

static void
chart_clicked (BallastScopePane *self, double x, double y, GtkWidget *view)
{
  guint thread =
      ballast_thread_chart_pick (self->chart, gtk_widget_get_width (view), gtk_widget_get_height (view), x, y);

  if (thread != BALLAST_NONE)
    ballast_trial_state_set_thread (self->state,
                                    thread != ballast_trial_state_get_thread (self->state) ? thread : BALLAST_NONE);
}

static void
ballast_scope_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  BallastScopePane *self = BALLAST_SCOPE_PANE (object);

  if (id == PROP_CHART)
    g_value_set_object (value, self->chart);
  else
    g_value_set_enum (value, id == PROP_QUANTITY ? (int) self->quantity : (int) self->order);
}

static void
ballast_scope_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  BallastScopePane *self = BALLAST_SCOPE_PANE (object);

  if (id == PROP_QUANTITY)
    {
      self->quantity = g_value_get_enum (value);
      update_chart (self);
    }
  else
    {
      self->order = g_value_get_enum (value);
      update_chart_options (self);
    }
}

static void
ballast_scope_pane_dispose (GObject *object)
{
  BallastScopePane *self = BALLAST_SCOPE_PANE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_SCOPE_PANE);
  g_clear_object (&self->chart);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (ballast_scope_pane_parent_class)->dispose (object);
}

static void
ballast_scope_pane_class_init (BallastScopePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = ballast_scope_pane_get_property;
  object_class->set_property = ballast_scope_pane_set_property;
  object_class->dispose = ballast_scope_pane_dispose;

  properties[PROP_QUANTITY] =
      g_param_spec_enum ("quantity", NULL, NULL, BALLAST_TYPE_QUANTITY, BALLAST_QUANTITY_INCLUSIVE,
                         G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_ORDER] = g_param_spec_enum ("order", NULL, NULL, BALLAST_TYPE_THREAD_ORDER, BALLAST_THREAD_ORDER_RANK,
                                              G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_CHART] =
      g_param_spec_object ("chart", NULL, NULL, BALLAST_TYPE_THREAD_CHART, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_type_ensure (BALLAST_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/scope-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, content);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, name);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, location);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, chart_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, calls_button);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, chart_view);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, no_chart);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, full_name);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, figures);
  gtk_widget_class_bind_template_callback (widget_class, chart_clicked);
  gtk_widget_class_bind_template_callback (widget_class, explain_heading);
}

static void
ballast_scope_pane_init (BallastScopePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (ballast_get_settings (), "chart-order", self, "order", G_SETTINGS_BIND_GET);
}

void
ballast_scope_pane_set_state (BallastScopePane *self, BallastTrialState *state)
{
  g_return_if_fail (self->state == NULL);

  self->state = g_object_ref (state);
  gtk_widget_set_visible (self->calls_button, ballast_trial_has_calls (ballast_trial_state_get_trial (state)));
  g_signal_connect_object (state, "selection-changed", G_CALLBACK (selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "figures-changed", G_CALLBACK (figures_changed), self, G_CONNECT_SWAPPED);
  selection_changed (self);
}

BallastThreadChart *
ballast_scope_pane_get_chart (BallastScopePane *self)
{
  return self->chart;
}

void
ballast_scope_pane_export (BallastScopePane *self, const char *format)
{
  g_return_if_fail (self->chart != NULL);

  ballast_ask_to_export_chart (GTK_WIDGET (self), BALLAST_CHART (self->chart), format);
}
