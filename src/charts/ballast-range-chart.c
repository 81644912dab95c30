#include "charts/ballast-range-chart-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "charts/ballast-bars-private.h"
#include "charts/ballast-plot-private.h"
#include "charts/ballast-thread-caption-private.h"

enum
{
  N_BARS = 3,
};

struct _BallastRangeChart
{
  BallastChart parent_instance;

  BallastThreadCaption caption;
  double values[N_BARS];
};

G_DEFINE_FINAL_TYPE (BallastRangeChart, ballast_range_chart, BALLAST_TYPE_CHART)

static void
ballast_range_chart_draw (BallastChart *chart, cairo_t *cr, int width, int height, BallastPalette palette)
{
  static const char *const titles[N_BARS] = { N_ ("Minimum"), N_ ("Mean"), N_ ("Maximum") };
  BallastRangeChart *self = BALLAST_RANGE_CHART (chart);
  BallastPlotRange range = { 0 };
  BallastPlot plot;

  ballast_find_range (self->values, N_BARS, &range.low, &range.high);

  g_autofree char *y_title =
      ballast_thread_caption_dup_axis_title (&self->caption, MAX (range.high, -range.low), &range.unit);

  if (!ballast_plot_init (&plot, chart, width, height, &range))
    return;

  double base = round (ballast_plot_get_y (&plot, 0));
  double pitch = (double) plot.width / N_BARS;

  ballast_plot_draw_axes (&plot, cr, palette, _ ("Over the threads"), y_title);
  for (guint bar = 0; bar < N_BARS; bar++)
    {
      double middle = plot.x + (bar + 0.5) * pitch;

      ballast_palette_set_source (palette, bar == N_BARS - 1 ? BALLAST_INK_WORST : BALLAST_INK_BAR, cr);
      cairo_rectangle (cr, round (middle - pitch / 4), base, round (pitch / 2),
                       round (ballast_plot_get_y (&plot, self->values[bar])) - base);
      cairo_fill (cr);
      ballast_plot_draw_x_tick (&plot, cr, palette, middle, _ (titles[bar]));
    }
}

static char *
ballast_range_chart_dup_text (BallastChart *chart)
{
  BallastRangeChart *self = BALLAST_RANGE_CHART (chart);
  g_autofree char *min = ballast_thread_caption_format (&self->caption, self->values[0]);
  g_autofree char *mean = ballast_thread_caption_format (&self->caption, self->values[1]);
  g_autofree char *max = ballast_thread_caption_format (&self->caption, self->values[2]);

  return g_strdup_printf (_ ("Minimum %1$s, mean %2$s, maximum %3$s"), min, mean, max);
}

static char *
ballast_range_chart_dup_tooltip (BallastChart *chart, int width, int height, double x, double y)
{
  return ballast_range_chart_dup_text (chart);
}

static void
ballast_range_chart_finalize (GObject *object)
{
  g_clear_object (&BALLAST_RANGE_CHART (object)->caption.metric);

  G_OBJECT_CLASS (ballast_range_chart_parent_class)->finalize (object);
}

static void
ballast_range_chart_class_init (BallastRangeChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_range_chart_finalize;
  BALLAST_CHART_CLASS (klass)->draw = ballast_range_chart_draw;
  BALLAST_CHART_CLASS (klass)->dup_tooltip = ballast_range_chart_dup_tooltip;
  BALLAST_CHART_CLASS (klass)->dup_text = ballast_range_chart_dup_text;
}

static void
ballast_range_chart_init (BallastRangeChart *self)
{
}

BallastChart *
ballast_range_chart_new (BallastMetric *metric, BallastScale scale, double min, double mean, double max)
{
  BallastRangeChart *self = g_object_new (BALLAST_TYPE_RANGE_CHART, NULL);

  self->caption =
      (BallastThreadCaption){ .metric = g_object_ref (metric), .quantity = BALLAST_QUANTITY_EXCLUSIVE, .scale = scale };
  self->values[0] = min;
  self->values[1] = mean;
  self->values[2] = max;
  return BALLAST_CHART (self);
}
