#include "app/ballast-chart-tools.h"

#include "app/ballast-menus.h"

struct _BallastChartTools
{
  GtkBox parent_instance;

  GtkWidget *calls_button;
  GtkWidget *statistics_button;
};

G_DEFINE_FINAL_TYPE (BallastChartTools, ballast_chart_tools, GTK_TYPE_BOX)

void
ballast_chart_tools_offer_calls (BallastChartTools *self)
{
  gtk_widget_set_visible (self->calls_button, TRUE);
}

void
ballast_chart_tools_offer_statistics (BallastChartTools *self, gboolean offers)
{
  gtk_widget_set_visible (self->statistics_button, offers);
}

static void
ballast_chart_tools_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_CHART_TOOLS);

  G_OBJECT_CLASS (ballast_chart_tools_parent_class)->dispose (object);
}

static void
ballast_chart_tools_class_init (BallastChartToolsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_chart_tools_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/chart-tools.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastChartTools, calls_button);
  gtk_widget_class_bind_template_child (widget_class, BallastChartTools, statistics_button);
  ballast_bind_offered_menus (widget_class, "export_menu", NULL);
}

static void
ballast_chart_tools_init (BallastChartTools *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
