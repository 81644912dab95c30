#include "app/ballast-flame-pane.h"

#include <glib/gi18n.h>

#include "app/ballast-chart-dialog.h"
#include "app/ballast-flame-view.h"
#include "app/ballast-settings.h"

struct _BallastFlamePane
{
  AdwBin parent_instance;

  BallastFlameView *flame_view;

  BallastTrialState *state;
  BallastView *view;
  guint top;
  BallastFlameGraph *graph;
  BallastMeasure measure;
};

G_DEFINE_FINAL_TYPE (BallastFlamePane, ballast_flame_pane, ADW_TYPE_BIN)

static guint select_row_signal;
static guint zoom_to_row_signal;

static void
take_graph (BallastFlamePane *self, BallastFlameGraph *graph)
{
  g_clear_object (&self->graph);
  self->graph = graph;
  ballast_flame_view_set_graph (self->flame_view, graph);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "flame.export", graph != NULL);
}

static void
update_graph (BallastFlamePane *self)
{
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);
  const BallastMeasure *measure = ballast_trial_state_get_measure (self->state);

  /* The measure means nothing to the view of a trial that was replaced: its graph stays until the next view comes. */
  if (ballast_view_get_trial (self->view) != trial)
    return;
  if (self->graph != NULL && ballast_measure_equal (measure, &self->measure))
    return;

  self->measure = *measure;
  take_graph (self, ballast_flame_graph_new (self->view, measure));
}

static void
update (BallastFlamePane *self)
{
  if (self->view == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  update_graph (self);
  if (self->graph == NULL)
    return;

  guint row = BALLAST_NONE;
  BallastView *selected_view = ballast_trial_state_get_selection (self->state, &row);
  BallastSearch *search = ballast_trial_state_get_search (self->state);
  g_autofree char *color = g_settings_get_string (ballast_get_settings (), "flame-color");

  ballast_flame_graph_set_top (self->graph, self->top);
  ballast_flame_graph_set_scale (self->graph, ballast_trial_state_get_scale (self->state));
  ballast_flame_graph_set_color (self->graph, g_str_equal (color, "imbalance") ? BALLAST_FLAME_COLOR_IMBALANCE
                                                                               : BALLAST_FLAME_COLOR_MODULE);
  ballast_flame_graph_set_search (self->graph,
                                  search != NULL && ballast_search_get_view (search) == self->view ? search : NULL);
  ballast_flame_graph_set_selected (self->graph, selected_view == self->view ? row : BALLAST_NONE);
}

static void
select_row (BallastFlamePane *self, guint row)
{
  g_signal_emit (self, select_row_signal, 0, row);
}

static void
zoom_to_row (BallastFlamePane *self, guint row)
{
  g_signal_emit (self, zoom_to_row_signal, 0, row);
}

static void
export_graph (GtkWidget *widget, const char *action, GVariant *format)
{
  BallastFlamePane *self = BALLAST_FLAME_PANE (widget);
  g_autofree char *name = ballast_trial_state_dup_subject (self->state, TRUE);
  g_autofree char *title =
      self->top == BALLAST_ROOT_ROW
          /* Translators: %s is the name of a profile. */
          ? g_strdup_printf (_ ("Flame graph of %s"), name)
          /* Translators: the names of a procedure and of a profile. */
          : g_strdup_printf (_ ("Flame graph of %1$s in %2$s"), ballast_view_get_name (self->view, self->top), name);

  ballast_chart_set_title (BALLAST_CHART (self->graph), title);
  ballast_ask_to_export_chart (widget, BALLAST_CHART (self->graph), g_variant_get_string (format, NULL));
}

static void
ballast_flame_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ballast_flame_pane_parent_class)->map (widget);
  update (BALLAST_FLAME_PANE (widget));
}

static gboolean
ballast_flame_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (BALLAST_FLAME_PANE (widget)->flame_view));
}

static void
ballast_flame_pane_dispose (GObject *object)
{
  BallastFlamePane *self = BALLAST_FLAME_PANE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_FLAME_PANE);
  g_clear_object (&self->graph);
  g_clear_object (&self->view);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (ballast_flame_pane_parent_class)->dispose (object);
}

static void
ballast_flame_pane_class_init (BallastFlamePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_flame_pane_dispose;
  widget_class->map = ballast_flame_pane_map;
  widget_class->grab_focus = ballast_flame_pane_grab_focus;

  select_row_signal = g_signal_new ("select-row", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_UINT);
  zoom_to_row_signal = g_signal_new ("zoom-to-row", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                     G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_install_action (widget_class, "flame.export", "s", export_graph);

  g_type_ensure (BALLAST_TYPE_FLAME_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/flame-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastFlamePane, flame_view);
  gtk_widget_class_bind_template_callback (widget_class, select_row);
  gtk_widget_class_bind_template_callback (widget_class, zoom_to_row);
}

static void
ballast_flame_pane_init (BallastFlamePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  take_graph (self, NULL);
}

BallastFlamePane *
ballast_flame_pane_new (BallastTrialState *state)
{
  static const char *const signals[] = { "figures-changed", "selection-changed", "search-changed" };
  BallastFlamePane *self = g_object_new (BALLAST_TYPE_FLAME_PANE, NULL);

  self->state = g_object_ref (state);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (state, signals[i], G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_get_settings (), "changed::flame-color", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
ballast_flame_pane_set_view (BallastFlamePane *self, BallastView *view, guint top)
{
  if (g_set_object (&self->view, view))
    take_graph (self, NULL);
  self->top = top;
  update (self);
}
