#include "charts/ballast-chart-private.h"

#include <math.h>
#include <pango/pangocairo.h>

typedef struct
{
  char *title;
  PangoContext *text_context;
} BallastChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastChart, ballast_chart, G_TYPE_OBJECT)

static guint changed_signal;

static void
ballast_chart_finalize (GObject *object)
{
  BallastChartPrivate *priv = ballast_chart_get_instance_private (BALLAST_CHART (object));

  g_free (priv->title);
  g_object_unref (priv->text_context);

  G_OBJECT_CLASS (ballast_chart_parent_class)->finalize (object);
}

static void
ballast_chart_class_init (BallastChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_chart_finalize;

  /**
   * BallastChart::changed:
   *
   * The chart would now be drawn differently.
   */
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_chart_init (BallastChart *self)
{
  BallastChartPrivate *priv = ballast_chart_get_instance_private (self);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans 12px");
  cairo_font_options_t *options = cairo_font_options_create ();

  priv->text_context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (priv->text_context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (priv->text_context, FALSE);
  pango_context_set_font_description (priv->text_context, font);
}

/**
 * ballast_chart_draw:
 * @self: a chart
 * @cr: where to draw, from the origin
 * @width: the width to fill
 * @height: the height to fill
 * @palette: the colours
 *
 * Draws the chart, without its title or a background.
 */
void
ballast_chart_draw (BallastChart *self, cairo_t *cr, int width, int height, BallastPalette palette)
{
  g_return_if_fail (BALLAST_IS_CHART (self));
  g_return_if_fail (cr != NULL);

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  BALLAST_CHART_GET_CLASS (self)->draw (self, cr, width, height, palette);
  cairo_restore (cr);
}

/**
 * ballast_chart_dup_tooltip:
 * @self: a chart
 * @width: the width at which it is drawn
 * @height: the height at which it is drawn
 * @x: the distance from its left edge
 * @y: the distance from its top
 *
 * Returns: (transfer full) (nullable): plain text on what is drawn at that point
 */
char *
ballast_chart_dup_tooltip (BallastChart *self, int width, int height, double x, double y)
{
  g_return_val_if_fail (BALLAST_IS_CHART (self), NULL);

  return BALLAST_CHART_GET_CLASS (self)->dup_tooltip (self, width, height, x, y);
}

/**
 * ballast_chart_dup_text:
 * @self: a chart
 *
 * Returns: (transfer full): what the chart shows, in words, for those who cannot see it
 */
char *
ballast_chart_dup_text (BallastChart *self)
{
  g_return_val_if_fail (BALLAST_IS_CHART (self), NULL);

  return BALLAST_CHART_GET_CLASS (self)->dup_text (self);
}

/**
 * ballast_chart_get_title:
 * @self: a chart
 *
 * Returns: (nullable): the heading of its exports
 */
const char *
ballast_chart_get_title (BallastChart *self)
{
  g_return_val_if_fail (BALLAST_IS_CHART (self), NULL);

  BallastChartPrivate *priv = ballast_chart_get_instance_private (self);
  return priv->title;
}

/**
 * ballast_chart_set_title:
 * @self: a chart
 * @title: (nullable): plain text to head its exports
 */
void
ballast_chart_set_title (BallastChart *self, const char *title)
{
  g_return_if_fail (BALLAST_IS_CHART (self));

  BallastChartPrivate *priv = ballast_chart_get_instance_private (self);
  char *valid = title != NULL ? g_utf8_make_valid (title, -1) : NULL;

  g_free (priv->title);
  priv->title = valid;
}

/**
 * ballast_chart_set_font:
 * @self: a chart
 * @font: the font of all its text; a point is 4/3 of a pixel
 */
void
ballast_chart_set_font (BallastChart *self, const PangoFontDescription *font)
{
  g_return_if_fail (BALLAST_IS_CHART (self));
  g_return_if_fail (font != NULL);

  BallastChartPrivate *priv = ballast_chart_get_instance_private (self);
  pango_context_set_font_description (priv->text_context, font);
}

PangoLayout *
ballast_chart_create_layout (BallastChart *self, const char *text)
{
  BallastChartPrivate *priv = ballast_chart_get_instance_private (self);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  PangoLayout *layout = pango_layout_new (priv->text_context);

  pango_layout_set_text (layout, valid, -1);
  return layout;
}

int
ballast_chart_measure_text (BallastChart *self, const char *text)
{
  g_autoptr (PangoLayout) layout = ballast_chart_create_layout (self, text);
  int width = 0;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

int
ballast_chart_get_line_height (BallastChart *self)
{
  g_autoptr (PangoLayout) layout = ballast_chart_create_layout (self, "0");
  int height = 0;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return MAX (height, 1);
}

void
ballast_show_layout (cairo_t *cr, PangoLayout *layout, double x, double y, double x_align, double y_align)
{
  int width = 0;
  int height = 0;
  double baseline = pango_units_to_double (pango_layout_get_baseline (layout));

  pango_layout_get_pixel_size (layout, &width, &height);
  /* Letters are sharp only with their base line on a pixel. */
  cairo_move_to (cr, round (x - width * x_align), round (y - height * y_align + baseline) - baseline);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
ballast_chart_emit_changed (BallastChart *self)
{
  g_signal_emit (self, changed_signal, 0);
}
