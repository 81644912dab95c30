#include "app/ballast-flame-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/ballast-chart-view.h"
#include "app/ballast-style.h"

enum
{
  MARGIN = 10,
  SCROLL_STEP = 24,
};

struct _BallastFlameView
{
  GtkWidget parent_instance;

  GtkAdjustment *adjustments[2];
  BallastFlameGraph *graph;
  /* The graph can be drawn and asked without waiting for its figures. */
  gboolean is_ready;
  /* The part in sight, kept so that hovering only adds an outline. */
  GskRenderNode *picture;
  guint hovered;
  /* The row under the first press of a double click, unless that press zoomed. */
  guint pressed;
  /* The selected row and the top row when they were last scrolled into sight. */
  guint revealed;
  guint revealed_top;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (BallastFlameView, ballast_flame_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint select_row_signal;
static guint zoom_to_row_signal;

static int
get_graph_width (BallastFlameView *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN, 1);
}

/* Where the graph's top edge is, in the widget. */
static int
get_graph_y (BallastFlameView *self)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];

  return MARGIN - (adjustment != NULL ? (int) gtk_adjustment_get_value (adjustment) : 0);
}

static guint
pick (BallastFlameView *self, double x, double y)
{
  if (!self->is_ready)
    return BALLAST_NONE;
  return ballast_flame_graph_pick (self->graph, get_graph_width (self), x - MARGIN, y - get_graph_y (self));
}

static gboolean
get_box (BallastFlameView *self, guint row, GdkRectangle *box)
{
  if (row == BALLAST_NONE || !ballast_flame_graph_get_box (self->graph, get_graph_width (self), row, box))
    return FALSE;

  box->x += MARGIN;
  box->y += get_graph_y (self);
  return TRUE;
}

static void
discard_picture (BallastFlameView *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  self->hovered = BALLAST_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GskRenderNode *
draw_picture (BallastFlameView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int width = get_graph_width (self);
  GskRenderNode *picture = gsk_cairo_node_new (
      &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget), (float) gtk_widget_get_height (widget)));
  cairo_t *cr = gsk_cairo_node_get_draw_context (picture);

  cairo_translate (cr, MARGIN, get_graph_y (self));
  ballast_chart_draw (BALLAST_CHART (self->graph), cr, width,
                      ballast_flame_graph_get_natural_height (self->graph, width), ballast_get_palette ());
  cairo_destroy (cr);
  return picture;
}

static void
ballast_flame_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (widget);
  GdkRectangle box;

  if (!self->is_ready)
    return;
  if (self->picture == NULL)
    self->picture = draw_picture (self);
  gtk_snapshot_append_node (snapshot, self->picture);

  if (get_box (self, self->hovered, &box))
    {
      GdkRGBA ink = ballast_get_ink (BALLAST_INK_TEXT);
      GskRoundedRect outline = GSK_ROUNDED_RECT_INIT ((float) box.x - 1, (float) box.y - 1,
                                                      (float) MAX (box.width, 1) + 1, (float) box.height + 1);

      gtk_snapshot_append_border (snapshot, &outline, (const float[]){ 1, 1, 1, 1 },
                                  (const GdkRGBA[]){ ink, ink, ink, ink });
    }
}

/* With @shows_below, as much of what lies below the row as fits, and one level above it as the way back. */
static void
reveal (BallastFlameView *self, guint row, gboolean shows_below)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
  GdkRectangle box;

  if (!get_box (self, row, &box))
    return;

  double y = box.y + gtk_adjustment_get_value (adjustment);

  gtk_adjustment_clamp_page (adjustment, y - box.height,
                             shows_below ? gtk_adjustment_get_upper (adjustment) : y + box.height + MARGIN);
}

static void
ballast_flame_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (widget);
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];

  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (widget);
  if (self->graph == NULL || adjustment == NULL)
    return;

  ballast_use_font_in_chart (widget, BALLAST_CHART (self->graph));
  self->is_ready = ballast_flame_graph_prepare (self->graph, get_graph_width (self));
  if (!self->is_ready)
    {
      gtk_accessible_reset_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
      return;
    }

  int whole = ballast_flame_graph_get_natural_height (self->graph, get_graph_width (self)) + 2 * MARGIN;
  guint selected = ballast_flame_graph_get_selected (self->graph);
  guint top = ballast_flame_graph_get_top (self->graph);
  gboolean has_zoomed = top != self->revealed_top;
  g_autofree char *text = ballast_chart_dup_text (BALLAST_CHART (self->graph));

  gtk_adjustment_configure (adjustment, has_zoomed ? 0 : gtk_adjustment_get_value (adjustment), 0, MAX (whole, height),
                            SCROLL_STEP, height, height);
  if (has_zoomed && top != BALLAST_ROOT_ROW)
    reveal (self, top, TRUE);
  if (has_zoomed || selected != self->revealed)
    reveal (self, selected, FALSE);
  self->revealed = selected;
  self->revealed_top = top;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static gboolean
is_above_top (BallastFlameView *self, guint row)
{
  BallastView *view = ballast_flame_graph_get_view (self->graph);

  for (guint above = ballast_flame_graph_get_top (self->graph); above != BALLAST_ROOT_ROW;)
    if ((above = ballast_view_get_parent (view, above)) == row)
      return TRUE;
  return FALSE;
}

static const char *
get_hint (BallastFlameView *self, guint row)
{
  if (row == BALLAST_NONE)
    return NULL;
  if (is_above_top (self, row))
    return _ ("Click to zoom out to here");
  if (row == ballast_flame_graph_get_top (self->graph))
    return row != BALLAST_ROOT_ROW ? _ ("Double-click to zoom out") : NULL;
  return _ ("Double-click to zoom in");
}

static gboolean
ballast_flame_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (widget);

  if (!self->is_ready)
    return FALSE;

  g_autofree char *text =
      ballast_chart_dup_tooltip (BALLAST_CHART (self->graph), get_graph_width (self), gtk_widget_get_height (widget),
                                 x - MARGIN, y - get_graph_y (self));
  g_autofree char *hinted = text != NULL ? g_strjoin ("\n", text, get_hint (self, pick (self, x, y)), NULL) : NULL;

  return ballast_set_tooltip (tooltip, hinted);
}

static void
set_hovered (BallastFlameView *self, guint row)
{
  if (self->hovered != row)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = row;
}

static void
pointer_moved (BallastFlameView *self, double x, double y)
{
  set_hovered (self, pick (self, x, y));
}

static void
pointer_left (BallastFlameView *self)
{
  set_hovered (self, BALLAST_NONE);
}

static void
select_row (BallastFlameView *self, guint row)
{
  if (row != BALLAST_ROOT_ROW && !is_above_top (self, row))
    g_signal_emit (self, select_row_signal, 0, row);
}

static void
zoom_out (BallastFlameView *self)
{
  guint top = ballast_flame_graph_get_top (self->graph);

  if (top != BALLAST_ROOT_ROW)
    g_signal_emit (self, zoom_to_row_signal, 0,
                   ballast_view_get_parent (ballast_flame_graph_get_view (self->graph), top));
}

static void
pressed (BallastFlameView *self, int n_presses, double x, double y)
{
  guint row = pick (self, x, y);
  gboolean is_double = n_presses == 2 && row == self->pressed;

  self->pressed = BALLAST_NONE;
  if (row != BALLAST_NONE && n_presses == 1 && !is_above_top (self, row))
    {
      self->pressed = row;
      select_row (self, row);
    }
  else if (row != BALLAST_NONE && is_double && row == ballast_flame_graph_get_top (self->graph))
    zoom_out (self);
  else if (row != BALLAST_NONE && (is_double || n_presses == 1))
    g_signal_emit (self, zoom_to_row_signal, 0, row);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
step_key (GtkWidget *widget, GVariant *direction, gpointer user_data)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (widget);

  if (self->graph == NULL)
    return FALSE;

  int width = get_graph_width (self);
  guint selected = ballast_flame_graph_get_selected (self->graph);
  guint row = ballast_flame_graph_step (self->graph, width, selected, g_variant_get_int32 (direction));

  /* The total cannot be selected, so a walk that has no box to start from begins below it. */
  if (row == BALLAST_ROOT_ROW && !get_box (self, selected, &(GdkRectangle){ 0 }))
    row = ballast_flame_graph_step (self->graph, width, row, BALLAST_FLAME_STEP_DOWN);
  select_row (self, row);
  gtk_widget_grab_focus (widget);
  return TRUE;
}

static gboolean
zoom_key (GtkWidget *widget, GVariant *inward, gpointer user_data)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (widget);

  if (self->graph == NULL)
    return FALSE;

  guint selected = ballast_flame_graph_get_selected (self->graph);

  if (!g_variant_get_boolean (inward))
    zoom_out (self);
  else if (selected != BALLAST_NONE)
    g_signal_emit (self, zoom_to_row_signal, 0, selected);
  gtk_widget_grab_focus (widget);
  return TRUE;
}

void
ballast_flame_view_set_graph (BallastFlameView *self, BallastFlameGraph *graph)
{
  if (self->graph != NULL)
    g_signal_handlers_disconnect_by_data (self->graph, self);
  g_set_object (&self->graph, graph);
  if (graph != NULL)
    g_signal_connect_object (graph, "changed", G_CALLBACK (gtk_widget_queue_resize), self, G_CONNECT_SWAPPED);

  self->pressed = self->revealed = BALLAST_NONE;
  self->is_ready = FALSE;
  discard_picture (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
ballast_flame_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, BALLAST_FLAME_VIEW (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
ballast_flame_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (object);

  if (id > PROP_VADJUSTMENT)
    return;

  GtkAdjustment **adjustment = &self->adjustments[id - PROP_HADJUSTMENT];

  if (*adjustment != NULL)
    g_signal_handlers_disconnect_by_data (*adjustment, self);
  g_set_object (adjustment, g_value_get_object (value));
  if (*adjustment != NULL)
    g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (discard_picture), self, G_CONNECT_SWAPPED);
}

static void
ballast_flame_view_finalize (GObject *object)
{
  BallastFlameView *self = BALLAST_FLAME_VIEW (object);

  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  g_clear_object (&self->graph);
  g_clear_pointer (&self->picture, gsk_render_node_unref);

  G_OBJECT_CLASS (ballast_flame_view_parent_class)->finalize (object);
}

static void
add_keys (GtkWidgetClass *widget_class)
{
  static const guint arrows[][2] = {
    [BALLAST_FLAME_STEP_LEFT] = { GDK_KEY_Left, GDK_KEY_KP_Left },
    [BALLAST_FLAME_STEP_RIGHT] = { GDK_KEY_Right, GDK_KEY_KP_Right },
    [BALLAST_FLAME_STEP_UP] = { GDK_KEY_Up, GDK_KEY_KP_Up },
    [BALLAST_FLAME_STEP_DOWN] = { GDK_KEY_Down, GDK_KEY_KP_Down },
  };

  for (int step = 0; step < (int) G_N_ELEMENTS (arrows); step++)
    for (guint i = 0; i < G_N_ELEMENTS (arrows[0]); i++)
      gtk_widget_class_add_binding (widget_class, arrows[step][i], 0, step_key, "i", step);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, zoom_key, "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Enter, 0, zoom_key, "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_BackSpace, 0, zoom_key, "b", FALSE);
}

static void
ballast_flame_view_class_init (BallastFlameViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = ballast_flame_view_get_property;
  object_class->set_property = ballast_flame_view_set_property;
  object_class->finalize = ballast_flame_view_finalize;
  widget_class->size_allocate = ballast_flame_view_size_allocate;
  widget_class->snapshot = ballast_flame_view_snapshot;
  widget_class->query_tooltip = ballast_flame_view_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "flamegraph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  add_keys (widget_class);

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  select_row_signal = g_signal_new ("select-row", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_UINT);
  zoom_to_row_signal = g_signal_new ("zoom-to-row", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                     G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
ballast_flame_view_init (BallastFlameView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->hovered = self->pressed = self->revealed = BALLAST_NONE;
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (pointer_moved), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (pointer_left), self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (discard_picture), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
}
