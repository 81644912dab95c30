#include "app/ballast-flame-pane.h"

#include <glib/gi18n.h>

#include "app/ballast-chart-dialog.h"
#include "app/ballast-flame-view.h"
#include "app/ballast-menus.h"
#include "app/ballast-settings.h"

struct _BallastFlamePane
{
  AdwBin parent_instance;

  BallastFlameView *flame_view;
  GtkWidget *color_tools;
  GtkWidget *shape_tools;
  GtkWidget *baseline_button;
  GtkWidget *other_button;
  GtkMenuButton *others_button;

  BallastTreeContext context;
  BallastTree *tree;
  guint top;
  guint selected;
  BallastTreeSearch *search;

  /* The graph, and what it was made for. */
  BallastFlameGraph *graph;
  gboolean shows_baseline;
  BallastRowOrder figures;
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

/* The trial whose rows the graph has. */
static guint
get_shape (BallastFlamePane *self)
{
  return self->shows_baseline ? 0 : self->figures.trial;
}

static void
update_graph (BallastFlamePane *self)
{
  /* The measure means nothing to the tree of a trial that was replaced: its graph stays until the next tree comes. */
  if (ballast_tree_get_subject (self->tree) != ballast_tree_context_get_subject (&self->context))
    return;

  BallastRowOrder figures = ballast_tree_context_get_order (&self->context);
  gboolean shows_baseline = FALSE;

  if (figures.pairing != NULL)
    g_object_get (self->context.comparison, "other", &figures.trial, "shows-baseline", &shows_baseline, NULL);
  if (self->graph != NULL && shows_baseline == self->shows_baseline &&
      ballast_row_order_equal (&figures, &self->figures))
    return;

  self->shows_baseline = shows_baseline;
  ballast_row_order_set (&self->figures, &figures);
  take_graph (self, figures.pairing != NULL ? ballast_flame_graph_new_differential (self->tree, figures.pairing,
                                                                                    figures.trial, self->shows_baseline)
                                            : ballast_flame_graph_new (self->tree, &figures.measure));
}

/* BALLAST_NONE if the graph's trial lacks the row. */
static guint
get_row_in_graph (BallastFlamePane *self, guint row)
{
  return self->context.comparison != NULL && row != BALLAST_NONE
             ? ballast_aligned_view_get_row_in (self->tree, row, get_shape (self))
             : row;
}

static guint
get_row_in_tree (BallastFlamePane *self, guint row)
{
  if (self->context.comparison == NULL)
    return row;

  /* A loop that only this trial has may have no row of its own. */
  while (ballast_aligned_view_find_row (self->tree, get_shape (self), row) == BALLAST_NONE)
    row = ballast_view_get_parent (ballast_flame_graph_get_view (self->graph), row);
  return ballast_aligned_view_find_row (self->tree, get_shape (self), row);
}

static void
update (BallastFlamePane *self)
{
  if (self->tree == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  update_graph (self);
  if (self->graph == NULL)
    return;

  g_autofree char *color = g_settings_get_string (ballast_get_settings (), "flame-color");
  guint top = self->top;

  while (get_row_in_graph (self, top) == BALLAST_NONE)
    top = ballast_tree_get_parent (self->tree, top);
  ballast_flame_graph_set_top (self->graph, get_row_in_graph (self, top));
  ballast_flame_graph_set_scale (self->graph, ballast_trial_state_get_scale (self->context.state));
  if (self->context.comparison == NULL)
    ballast_flame_graph_set_color (self->graph, g_str_equal (color, "imbalance") ? BALLAST_FLAME_COLOR_IMBALANCE
                                                                                 : BALLAST_FLAME_COLOR_MODULE);
  ballast_flame_graph_set_search (
      self->graph, self->search != NULL ? ballast_tree_search_get_part (self->search, get_shape (self)) : NULL);
  /* A row stands for several boxes where a procedure has several call sites. The one that was chosen stays. */
  guint box = ballast_flame_graph_get_selected (self->graph);
  if (box == BALLAST_NONE || get_row_in_tree (self, box) != self->selected)
    ballast_flame_graph_set_selected (self->graph, get_row_in_graph (self, self->selected));
}

static void
select_row (BallastFlamePane *self, guint row)
{
  if (self->context.comparison != NULL)
    ballast_flame_graph_set_selected (self->graph, row);
  g_signal_emit (self, select_row_signal, 0, get_row_in_tree (self, row));
}

static void
zoom_to_row (BallastFlamePane *self, guint row)
{
  g_signal_emit (self, zoom_to_row_signal, 0, get_row_in_tree (self, row));
}

static void
export_graph (GtkWidget *widget, const char *action, GVariant *format)
{
  BallastFlamePane *self = BALLAST_FLAME_PANE (widget);
  g_autofree char *name = ballast_tree_context_dup_title (&self->context);
  g_autofree char *title =
      self->top == BALLAST_ROOT_ROW
          /* Translators: %s is the name of a profile. */
          ? g_strdup_printf (_ ("Flame graph of %s"), name)
          /* Translators: the names of a procedure and of a profile. */
          : g_strdup_printf (_ ("Flame graph of %1$s in %2$s"), ballast_tree_get_name (self->tree, self->top), name);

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
  g_clear_object (&self->search);
  g_clear_object (&self->tree);
  ballast_row_order_clear (&self->figures);
  ballast_tree_context_clear (&self->context);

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
  gtk_widget_class_bind_template_child (widget_class, BallastFlamePane, color_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastFlamePane, shape_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastFlamePane, baseline_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFlamePane, other_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFlamePane, others_button);
  ballast_bind_offered_menus (widget_class, "export_menu", NULL);
  gtk_widget_class_bind_template_callback (widget_class, select_row);
  gtk_widget_class_bind_template_callback (widget_class, zoom_to_row);
}

static void
ballast_flame_pane_init (BallastFlamePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  take_graph (self, NULL);
}

static void
label_shape (BallastFlamePane *self, GtkWidget *button, guint trial)
{
  const char *label =
      ballast_comparison_get_label (ballast_comparison_state_get_whole (self->context.comparison), trial);
  /* Translators: the flame graph takes its widths from the trial %s. */
  g_autofree char *purpose = g_strdup_printf (_ ("Shape of %s"), label);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), label);
  gtk_widget_set_tooltip_text (button, purpose);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose, -1);
}

static void
other_changed (BallastFlamePane *self)
{
  label_shape (self, self->other_button, ballast_comparison_state_get_other (self->context.comparison));
  update (self);
}

static void
set_up_comparison (BallastFlamePane *self, BallastComparisonState *comparison)
{
  BallastComparison *whole = ballast_comparison_state_get_whole (comparison);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint trial = 1; trial < ballast_comparison_get_n_trials (whole); trial++)
    ballast_menu_append_text (menu, ballast_comparison_get_label (whole, trial), "tab.other",
                              g_variant_new_uint32 (trial));
  gtk_menu_button_set_menu_model (self->others_button, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (self->others_button), ballast_comparison_get_n_trials (whole) > 2);
  gtk_widget_set_visible (self->color_tools, FALSE);
  gtk_widget_set_visible (self->shape_tools, TRUE);
  g_object_bind_property (comparison, "shows-baseline", self->baseline_button, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_object_bind_property (comparison, "shows-baseline", self->other_button, "active",
                          G_BINDING_INVERT_BOOLEAN | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (comparison, "notify::other", G_CALLBACK (other_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (comparison, "notify::shows-baseline", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  label_shape (self, self->baseline_button, 0);
  other_changed (self);
}

BallastFlamePane *
ballast_flame_pane_new (const BallastTreeContext *context)
{
  BallastFlamePane *self = g_object_new (BALLAST_TYPE_FLAME_PANE, NULL);

  self->context = ballast_tree_context_copy (context);
  if (context->comparison != NULL)
    set_up_comparison (self, context->comparison);
  g_signal_connect_object (ballast_tree_context_get_emitter (context), "figures-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_get_settings (), "changed::flame-color", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
ballast_flame_pane_show (BallastFlamePane *self, BallastRowList *rows, BallastTreeSearch *search)
{
  if (g_set_object (&self->tree, ballast_row_list_get_tree (rows)))
    take_graph (self, NULL);
  g_set_object (&self->search, search != NULL && ballast_tree_search_get_tree (search) == self->tree ? search : NULL);
  self->top = ballast_row_list_get_top (rows);
  self->selected = ballast_index_list_get_selected (BALLAST_INDEX_LIST (rows));
  update (self);
}
