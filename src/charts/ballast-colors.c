#include "charts/ballast-colors-private.h"

#include "charts/ballast-map-chart.h"

#include <math.h>

enum
{
  N_STOPS = 5,
  N_LEVELS = 64,
};

/* By ramp, light and dark. Lightness alone tells the amounts apart, and blue from orange the signs. */
static const guint32 stops[][2][N_STOPS] = {
  [BALLAST_RAMP_AMOUNT] = { { 0xf3f5c9, 0x9ed8b4, 0x3eafc0, 0x2563a8, 0x101c54 },
                            { 0x383f6b, 0x2f6a9e, 0x27998f, 0x7bcb62, 0xf8ec6a } },
  [BALLAST_RAMP_DIFFERENCE] = { { 0x0b4f8c, 0x6fadd8, 0xeeeeec, 0xf0a05c, 0xa33d00 },
                                { 0x9fd4f7, 0x3a7cad, 0x333336, 0xb5621f, 0xffbd7a } },
};

static gboolean
is_dark (BallastPalette palette)
{
  return palette == BALLAST_PALETTE_DARK || palette == BALLAST_PALETTE_DARK_CONTRAST;
}

guint32
ballast_ramp_get_rgba (BallastRamp ramp, BallastPalette palette, double fraction)
{
  double place = round (fmin (fmax (fraction, 0), 1) * N_LEVELS) / N_LEVELS * (N_STOPS - 1);
  int below = MIN ((int) place, N_STOPS - 2);
  const guint32 *pair = stops[ramp][is_dark (palette)] + below;
  guint32 rgba = 0xff;

  for (guint shift = 0; shift < 24; shift += 8)
    {
      double from = pair[0] >> shift & 0xff;
      double to = pair[1] >> shift & 0xff;

      rgba |= (guint32) round (from + (to - from) * (place - below)) << (shift + 8);
    }
  return rgba;
}

guint32
ballast_activity_get_rgba (BallastActivity activity, guint nth)
{
  static const guint32 cool[] = { 0x1f6fb2, 0x8fcbee, 0x13866b, 0x9adbb4, 0x5b4ba8, 0xbdb0e8, 0x2aa9bd, 0x38507a,
                                  0x5fae5a, 0x7f93d9, 0x2c6660, 0xc5e6e8, 0x8a5fbf, 0x3fd0c0, 0x2f7d32, 0x7a9aa8 };
  static const guint32 warm[] = { 0xe8892b, 0xf7d488, 0xb8480f, 0xf5b5a0, 0x8c6420, 0xe3bd2d, 0xd9665b, 0x7d3520,
                                  0xffb347, 0xa8283a, 0xc9a66b, 0xfbe9c8, 0xb5890a, 0xf08fa3, 0xff6a33, 0xa9705a };

  return (activity == BALLAST_ACTIVITY_WORK ? cool[nth % G_N_ELEMENTS (cool)] : warm[nth % G_N_ELEMENTS (warm)]) << 8 |
         0xff;
}

guint32
ballast_get_neutral_rgba (BallastPalette palette)
{
  return is_dark (palette) ? 0x6e6e72ff : 0xb9b9bdff;
}

/**
 * ballast_palette_get_group_rgba:
 * @palette: a palette
 * @group: a group's position, or %BALLAST_NONE for a thread in no group
 *
 * Returns: its colour, as 0xRRGGBBAA
 */
guint32
ballast_palette_get_group_rgba (BallastPalette palette, guint group)
{
  static const guint32 colors[][2] = {
    { 0x3f93c8, 0x3f93c8 }, { 0xd55e00, 0xf58a33 }, { 0xcc79a7, 0xcc79a7 }, { 0xe0b400, 0xf0e442 },
    { 0x3b2f8f, 0xa99bf5 }, { 0x8fd0f0, 0xb5e2f7 }, { 0x7a4a1e, 0xa87545 }, { 0x333333, 0xeeeeee },
  };

  if (group == BALLAST_NONE)
    return ballast_get_neutral_rgba (palette);
  return colors[group % G_N_ELEMENTS (colors)][is_dark (palette)] << 8 | 0xff;
}

guint32
ballast_get_contrasting_rgba (guint32 rgba)
{
  return 0.3 * (rgba >> 24) + 0.59 * (rgba >> 16 & 0xff) + 0.11 * (rgba >> 8 & 0xff) > 125 ? 0x000000e6 : 0xffffffff;
}

void
ballast_set_source_rgba (cairo_t *cr, guint32 rgba)
{
  cairo_set_source_rgba (cr, (rgba >> 24) / 255.0, (rgba >> 16 & 0xff) / 255.0, (rgba >> 8 & 0xff) / 255.0,
                         (rgba & 0xff) / 255.0);
}

void
ballast_fill_rectangle (cairo_t *cr, guint32 rgba, double x0, double y0, double x1, double y1)
{
  if (x0 == x1 || y0 == y1)
    return;
  ballast_set_source_rgba (cr, rgba);
  cairo_rectangle (cr, x0, y0, x1 - x0, y1 - y0);
  cairo_fill (cr);
}
