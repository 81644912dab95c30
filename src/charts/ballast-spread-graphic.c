#include "charts/ballast-spread-graphic.h"

#include <math.h>

#include "charts/ballast-bars-private.h"

/**
 * ballast_draw_spread:
 * @cr: where to draw, from the origin
 * @width: the width to fill
 * @height: the height to fill
 * @palette: the colours
 * @series: a value for each thread
 *
 * Draws a per-thread chart small enough for a table's cell: no axes, and the greatest value at full height.
 */
void
ballast_draw_spread (cairo_t *cr, int width, int height, BallastPalette palette, BallastSeries *series)
{
  g_return_if_fail (cr != NULL);
  g_return_if_fail (BALLAST_IS_SERIES (series));

  BallastBars bars = { .width = width };
  double low = 0;
  double high = 0;

  bars.values = ballast_series_get_values (series, &bars.n_values);
  ballast_find_range (bars.values, bars.n_values, &low, &high);
  if (width < 1 || height < 1)
    return;

  cairo_save (cr);
  ballast_palette_set_source (palette, BALLAST_INK_GRID, cr);
  cairo_rectangle (cr, 0, height - 1, width, 1);
  cairo_fill (cr);
  if (isnormal (high - low))
    {
      bars.scale = height / (high - low);
      bars.base = high * bars.scale;
      ballast_bars_draw (&bars, cr, palette);
    }
  cairo_restore (cr);
}

/**
 * ballast_draw_spread_range:
 * @cr: where to draw, from the origin
 * @width: the width to fill
 * @height: the height to fill
 * @palette: the colours
 * @min: the least value of any thread
 * @mean: the mean over the threads
 * @max: the greatest value of any thread
 *
 * Stands in for ballast_draw_spread() where only statistics are known: on a line from 0 to @max, a band from @min on,
 * and a tick at @mean. Draws nothing if one of them is unknown.
 */
void
ballast_draw_spread_range (cairo_t *cr, int width, int height, BallastPalette palette, double min, double mean,
                           double max)
{
  g_return_if_fail (cr != NULL);

  if (!(min >= 0 && isfinite (mean) && max > 0 && isfinite (max)))
    return;

  double middle = round (height / 2.0);
  double band_x = round ((width - 2) * MIN (min / max, 1));

  cairo_save (cr);
  ballast_palette_set_source (palette, BALLAST_INK_GRID, cr);
  cairo_rectangle (cr, 0, middle - 1, width, 2);
  cairo_fill (cr);
  ballast_palette_set_source (palette, BALLAST_INK_BAR, cr);
  cairo_rectangle (cr, band_x, middle - 3, width - band_x, 6);
  cairo_fill (cr);
  ballast_palette_set_source (palette, BALLAST_INK_BAR_MAX, cr);
  cairo_rectangle (cr, round ((width - 2) * CLAMP (mean / max, 0, 1)), middle - 6, 2, 12);
  cairo_fill (cr);
  cairo_restore (cr);
}
