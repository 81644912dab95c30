#include "charts/ballast-palette.h"

#include "charts/ballast-colors-private.h"

/* 0xRRGGBBAA, in the order of BallastPalette. Blue, vermilion, green and purple follow Okabe and Ito. */
static const guint32 colors[][4] = {
  [BALLAST_INK_BACKGROUND] = { 0xffffffff, 0x1e1e1eff, 0xffffffff, 0x1e1e1eff },
  [BALLAST_INK_TEXT] = { 0x000000cc, 0xffffffff, 0x000000ff, 0xffffffff },
  [BALLAST_INK_DIM_TEXT] = { 0x00000099, 0xffffffa6, 0x000000e6, 0xffffffe6 },
  [BALLAST_INK_GRID] = { 0x0000001a, 0xffffff1f, 0x00000073, 0xffffff73 },
  [BALLAST_INK_BAR] = { 0x3f93c8ff, 0x3f93c8ff, 0x0072b2ff, 0x56b4e9ff },
  [BALLAST_INK_BAR_MIN] = { 0x9cc9e6ff, 0x31668aff, 0x7fb8dcff, 0x2f7fb3ff },
  [BALLAST_INK_BAR_MAX] = { 0x0b4f7cff, 0xa9d8f5ff, 0x00263dff, 0xe1f2fcff },
  [BALLAST_INK_WORST] = { 0xd55e00ff, 0xf58a33ff, 0xb84f00ff, 0xffa04dff },
  [BALLAST_INK_CHOSEN] = { 0x00694cff, 0x6fe3bfff, 0x004733ff, 0x9bf5d8ff },
  [BALLAST_INK_CHOSEN_BAND] = { 0x009e7333, 0x6fe3bf33, 0x009e7359, 0x6fe3bf59 },
  [BALLAST_INK_SHARE] = { 0x0072b238, 0x56b4e947, 0x0072b261, 0x56b4e96b },
  [BALLAST_INK_GPU] = { 0xcc79a7ff, 0xcc79a7ff, 0xa04a7aff, 0xe6a3c8ff },
};

/**
 * ballast_palette_choose:
 * @dark: whether the background is dark
 * @high_contrast: whether the user asked for high contrast
 *
 * Returns: the palette for that style
 */
BallastPalette
ballast_palette_choose (gboolean dark, gboolean high_contrast)
{
  if (high_contrast)
    return dark ? BALLAST_PALETTE_DARK_CONTRAST : BALLAST_PALETTE_LIGHT_CONTRAST;
  return dark ? BALLAST_PALETTE_DARK : BALLAST_PALETTE_LIGHT;
}

/**
 * ballast_palette_get_rgba:
 * @palette: a palette
 * @ink: what the colour is for
 *
 * Returns: the colour, as 0xRRGGBBAA
 */
guint32
ballast_palette_get_rgba (BallastPalette palette, BallastInk ink)
{
  g_return_val_if_fail ((guint) ink < G_N_ELEMENTS (colors), 0);
  g_return_val_if_fail ((guint) palette < G_N_ELEMENTS (colors[0]), 0);

  return colors[ink][palette];
}

/**
 * ballast_palette_set_source:
 * @palette: a palette
 * @ink: what the colour is for
 * @cr: the context that is to draw in that colour
 */
void
ballast_palette_set_source (BallastPalette palette, BallastInk ink, cairo_t *cr)
{
  ballast_set_source_rgba (cr, ballast_palette_get_rgba (palette, ink));
}
