#pragma once

#include <pango/pango.h>

#include "charts/ballast-palette.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_CHART (ballast_chart_get_type ())
BALLAST_EXPORT
G_DECLARE_DERIVABLE_TYPE (BallastChart, ballast_chart, BALLAST, CHART, GObject)

/**
 * BallastChartClass:
 * @draw: draws the chart, without its title or a background
 * @dup_tooltip: says what is at a point, or gives %NULL
 * @dup_text: says in words what the chart shows
 *
 * A chart knows no widget: the window and the command line draw it with the same code.
 */
struct _BallastChartClass
{
  /*< private >*/
  GObjectClass parent_class;

  /*< public >*/
  void (*draw) (BallastChart *self, cairo_t *cr, int width, int height, BallastPalette palette);
  char *(*dup_tooltip) (BallastChart *self, int width, int height, double x, double y);
  char *(*dup_text) (BallastChart *self);
};

BALLAST_EXPORT void ballast_chart_draw (BallastChart *self, cairo_t *cr, int width, int height, BallastPalette palette);
BALLAST_EXPORT char *ballast_chart_dup_tooltip (BallastChart *self, int width, int height, double x, double y);
BALLAST_EXPORT char *ballast_chart_dup_text (BallastChart *self);
BALLAST_EXPORT const char *ballast_chart_get_title (BallastChart *self);
BALLAST_EXPORT void ballast_chart_set_title (BallastChart *self, const char *title);
BALLAST_EXPORT void ballast_chart_set_font (BallastChart *self, const PangoFontDescription *font);

BALLAST_EXPORT gboolean ballast_chart_can_export_to (const char *path);
BALLAST_EXPORT gboolean ballast_chart_export (BallastChart *self, const char *path, int width, int height,
                                              GError **error);

G_END_DECLS
