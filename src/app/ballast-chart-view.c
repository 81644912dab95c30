#include "app/ballast-chart-view.h"

#include "app/ballast-style.h"

#define FONT_SCALE 0.86

struct _BallastChartView
{
  GtkWidget parent_instance;

  BallastChart *chart;
  char *hint;
};

G_DEFINE_FINAL_TYPE (BallastChartView, ballast_chart_view, GTK_TYPE_WIDGET)

static guint clicked_signal;

void
ballast_use_font_in_chart (GtkWidget *widget, BallastChart *chart)
{
  g_autoptr (PangoFontDescription) font =
      pango_font_description_copy (pango_context_get_font_description (gtk_widget_get_pango_context (widget)));

  /* GTK states a widget's font in pixels. */
  pango_font_description_set_absolute_size (font, pango_font_description_get_size (font) * FONT_SCALE);
  ballast_chart_set_font (chart, font);
}

static void
ballast_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastChartView *self = BALLAST_CHART_VIEW (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  if (self->chart == NULL)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));

  ballast_use_font_in_chart (widget, self->chart);
  ballast_chart_draw (self->chart, cr, width, height, ballast_get_palette ());
  cairo_destroy (cr);
}

static gboolean
ballast_chart_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  BallastChartView *self = BALLAST_CHART_VIEW (widget);

  if (self->chart == NULL)
    return FALSE;

  g_autofree char *text =
      ballast_chart_dup_tooltip (self->chart, gtk_widget_get_width (widget), gtk_widget_get_height (widget), x, y);
  g_autofree char *hinted = text != NULL ? g_strjoin ("\n", text, self->hint, NULL) : NULL;
  return ballast_set_tooltip (tooltip, hinted);
}

static void
released (BallastChartView *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->chart != NULL)
    g_signal_emit (self, clicked_signal, 0, x, y);
}

static void
chart_changed (BallastChartView *self)
{
  g_autofree char *text = self->chart != NULL ? ballast_chart_dup_text (self->chart) : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ballast_chart_view_set_chart (BallastChartView *self, BallastChart *chart, const char *hint)
{
  if (self->chart != NULL)
    g_signal_handlers_disconnect_by_data (self->chart, self);
  g_set_object (&self->chart, chart);
  if (chart != NULL)
    g_signal_connect_object (chart, "changed", G_CALLBACK (chart_changed), self, G_CONNECT_SWAPPED);

  g_free (self->hint);
  self->hint = g_strdup (hint);
  chart_changed (self);
}

static void
ballast_chart_view_finalize (GObject *object)
{
  BallastChartView *self = BALLAST_CHART_VIEW (object);

  g_clear_object (&self->chart);
  g_free (self->hint);

  G_OBJECT_CLASS (ballast_chart_view_parent_class)->finalize (object);
}

static void
ballast_chart_view_class_init (BallastChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ballast_chart_view_finalize;
  widget_class->snapshot = ballast_chart_view_snapshot;
  widget_class->query_tooltip = ballast_chart_view_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "chart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  clicked_signal = g_signal_new ("clicked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
ballast_chart_view_init (BallastChartView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "released", G_CALLBACK (released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  ballast_follow_palette (GTK_WIDGET (self));
}
