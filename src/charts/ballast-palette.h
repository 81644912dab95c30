#pragma once

#include <cairo.h>

#include "model/ballast-types.h"

G_BEGIN_DECLS

/**
 * BallastInk:
 * @BALLAST_INK_BACKGROUND: the paper of an export
 * @BALLAST_INK_TEXT: titles, captions and reference lines
 * @BALLAST_INK_DIM_TEXT: tick labels and the base line
 * @BALLAST_INK_GRID: grid lines
 * @BALLAST_INK_BAR: a value, or the mean of several that share a pixel
 * @BALLAST_INK_BAR_MIN: the least of several values that share a pixel
 * @BALLAST_INK_BAR_MAX: the greatest of several values that share a pixel
 * @BALLAST_INK_WORST: the value that a chart points out
 * @BALLAST_INK_CHOSEN: the value that the user chose
 * @BALLAST_INK_CHOSEN_BAND: what lies behind the chosen value
 * @BALLAST_INK_SHARE: the bar behind a figure in a table
 * @BALLAST_INK_GPU: the value of a GPU stream
 *
 * What a colour is used for.
 */
typedef enum
{
  BALLAST_INK_BACKGROUND,
  BALLAST_INK_TEXT,
  BALLAST_INK_DIM_TEXT,
  BALLAST_INK_GRID,
  BALLAST_INK_BAR,
  BALLAST_INK_BAR_MIN,
  BALLAST_INK_BAR_MAX,
  BALLAST_INK_WORST,
  BALLAST_INK_CHOSEN,
  BALLAST_INK_CHOSEN_BAND,
  BALLAST_INK_SHARE,
  BALLAST_INK_GPU,
} BallastInk;

/**
 * BallastPalette:
 * @BALLAST_PALETTE_LIGHT: for a light background, and for exports
 * @BALLAST_PALETTE_DARK: for a dark background
 * @BALLAST_PALETTE_LIGHT_CONTRAST: light, with stronger lines and text
 * @BALLAST_PALETTE_DARK_CONTRAST: dark, with stronger lines and text
 *
 * A colour for each #BallastInk. The hues stay apart for colour-blind readers.
 */
typedef enum
{
  BALLAST_PALETTE_LIGHT,
  BALLAST_PALETTE_DARK,
  BALLAST_PALETTE_LIGHT_CONTRAST,
  BALLAST_PALETTE_DARK_CONTRAST,
} BallastPalette;

BALLAST_EXPORT BallastPalette ballast_palette_choose (gboolean dark, gboolean high_contrast);
BALLAST_EXPORT guint32 ballast_palette_get_rgba (BallastPalette palette, BallastInk ink);
BALLAST_EXPORT void ballast_palette_set_source (BallastPalette palette, BallastInk ink, cairo_t *cr);

G_END_DECLS
