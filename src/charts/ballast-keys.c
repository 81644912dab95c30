#include "charts/ballast-keys-private.h"

#include "charts/ballast-map-chart.h"

#include <glib/gi18n-lib.h>

enum
{
  SWATCH_SIZE = 10,
  RAMP_WIDTH = 160,
  RAMP_STEP = 4,
  INNER_GAP = 5,
  OUTER_GAP = 14,
  LINE_GAP = 3,
  MAX_TEXT_WIDTH = 240,
};

typedef enum
{
  HEADING,
  PLAIN,
  SWATCH,
  RAMP,
} Kind;

typedef struct
{
  Kind kind;
  guint32 paint; /* a colour or a ramp */
  PangoLayout *layout;
  int x;
  int y; /* negative if there is no room */
} Key;

struct _BallastKeys
{
  BallastChart *chart;
  BallastPalette palette;
  int line_height;
  GArray *keys;
};

static void
clear_key (gpointer key)
{
  g_object_unref (((Key *) key)->layout);
}

BallastKeys *
ballast_keys_new (BallastChart *chart, BallastPalette palette)
{
  BallastKeys *self = g_new (BallastKeys, 1);

  *self =
      (BallastKeys){ chart, palette, ballast_chart_get_line_height (chart), g_array_new (FALSE, FALSE, sizeof (Key)) };
  g_array_set_clear_func (self->keys, clear_key);
  return self;
}

void
ballast_keys_free (BallastKeys *self)
{
  g_array_unref (self->keys);
  g_free (self);
}

static void
add (BallastKeys *self, Kind kind, guint32 paint, const char *text)
{
  Key key = { kind, paint, ballast_chart_create_layout (self->chart, text) };

  pango_layout_set_single_paragraph_mode (key.layout, TRUE);
  pango_layout_set_width (key.layout, (kind == HEADING ? 2 : 1) * MAX_TEXT_WIDTH * PANGO_SCALE);
  pango_layout_set_ellipsize (key.layout, PANGO_ELLIPSIZE_MIDDLE);
  g_array_append_val (self->keys, key);
}

void
ballast_keys_add_heading (BallastKeys *self, const char *text)
{
  add (self, HEADING, 0, text);
}

void
ballast_keys_add_swatch (BallastKeys *self, guint32 rgba, const char *text)
{
  add (self, SWATCH, rgba, text);
}

void
ballast_keys_add_ramp (BallastKeys *self, BallastRamp ramp, const char *low, const char *high)
{
  add (self, PLAIN, 0, low);
  add (self, RAMP, ramp, high);
}

void
ballast_keys_add_groups (BallastKeys *self, BallastThreadGroups *groups)
{
  guint n_groups = groups != NULL ? ballast_thread_groups_get_n_groups (groups) : 0;

  if (n_groups < 2)
    return;

  ballast_keys_add_heading (self, _ ("Groups"));
  for (guint group = 0; group < n_groups; group++)
    {
      g_autofree char *title = ballast_thread_groups_dup_title (groups, group);

      ballast_keys_add_swatch (self, ballast_palette_get_group_rgba (self->palette, group), title);
    }
}

static int
get_indent (const Key *key)
{
  return key->kind == SWATCH ? SWATCH_SIZE + INNER_GAP : key->kind == RAMP ? RAMP_WIDTH + INNER_GAP : 0;
}

int
ballast_keys_fit (BallastKeys *self, int width, int max_height)
{
  int pitch = self->line_height + LINE_GAP;
  int height = 0;
  int x = 0;
  int y = 0;

  for (guint i = 0; i < self->keys->len; i++)
    {
      Key *key = &g_array_index (self->keys, Key, i);
      int length = 0;

      pango_layout_get_pixel_size (key->layout, &length, NULL);
      length += get_indent (key);
      if (x > 0 && (key->kind == HEADING || x + length > width))
        {
          x = 0;
          y += pitch;
        }
      key->x = x;
      key->y = y + pitch <= max_height ? y : -1;
      height = key->y >= 0 ? y + pitch : height;
      x += length + (key->kind == PLAIN ? INNER_GAP : OUTER_GAP);
    }
  return height;
}

void
ballast_keys_draw (BallastKeys *self, cairo_t *cr, int y)
{
  for (guint i = 0; i < self->keys->len; i++)
    {
      const Key *key = &g_array_index (self->keys, Key, i);
      int top = y + key->y + (self->line_height - SWATCH_SIZE) / 2;

      if (key->y < 0)
        continue;
      if (key->kind == SWATCH)
        ballast_fill_rectangle (cr, key->paint, key->x, top, key->x + SWATCH_SIZE, top + SWATCH_SIZE);
      for (int x = 0; key->kind == RAMP && x < RAMP_WIDTH; x += RAMP_STEP)
        ballast_fill_rectangle (
            cr, ballast_ramp_get_rgba (key->paint, self->palette, (double) x / (RAMP_WIDTH - RAMP_STEP)), key->x + x,
            top, key->x + x + RAMP_STEP, top + SWATCH_SIZE);
      ballast_palette_set_source (self->palette, key->kind == HEADING ? BALLAST_INK_DIM_TEXT : BALLAST_INK_TEXT, cr);
      ballast_show_layout (cr, key->layout, key->x + get_indent (key), y + key->y, 0, 0);
    }
}
