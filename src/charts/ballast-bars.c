#include "charts/ballast-bars-private.h"

#include <math.h>

enum
{
  MAX_BAR_WIDTH = 64,
};

void
ballast_find_range (const double *values, guint n_values, double *low, double *high)
{
  *low = 0;
  *high = 0;
  for (guint i = 0; i < n_values; i++)
    if (isfinite (values[i]))
      {
        *low = MIN (*low, values[i]);
        *high = MAX (*high, values[i]);
      }
}

guint
ballast_bars_count_slots (const BallastBars *self)
{
  return MIN (self->n_values, (guint) MAX (self->width, 1));
}

/* The first of @n_items that falls into @part when they are dealt evenly into @n_parts. */
static guint
first_of_part (guint part, guint n_parts, guint n_items)
{
  return (guint) (((guint64) part * n_items + n_parts - 1) / n_parts);
}

guint
ballast_bars_get_slot_of (const BallastBars *self, guint position)
{
  return (guint) ((guint64) position * ballast_bars_count_slots (self) / self->n_values);
}

guint
ballast_bars_get_slot_at (const BallastBars *self, double x)
{
  guint64 pixel = (guint64) CLAMP (x - self->x, 0, self->width - 1);

  return (guint) (pixel * ballast_bars_count_slots (self) / (guint) self->width);
}

/* Bars that are wide enough are all equally wide, and stand apart. */
static void
get_extent (const BallastBars *self, guint slot, int *left, int *width)
{
  guint n_slots = ballast_bars_count_slots (self);
  int begin = (int) first_of_part (slot, n_slots, self->width);
  int room = (int) first_of_part (slot + 1, n_slots, self->width) - begin;
  int pitch = self->width / (int) n_slots;

  *width = pitch < 3 ? room : MIN (pitch - MAX (pitch / 6, 1), MAX_BAR_WIDTH);
  *left = self->x + begin + (pitch < 3 ? 0 : (pitch - *width) / 2);
}

double
ballast_bars_get_middle (const BallastBars *self, guint position)
{
  int left = 0;
  int width = 0;

  get_extent (self, ballast_bars_get_slot_of (self, position), &left, &width);
  return left + width / 2.0;
}

gboolean
ballast_bars_summarize (const BallastBars *self, guint slot, BallastSlot *summary)
{
  guint n_slots = ballast_bars_count_slots (self);
  guint n_finite = 0;
  double sum = 0;

  *summary = (BallastSlot){ .begin = first_of_part (slot, n_slots, self->n_values),
                            .end = first_of_part (slot + 1, n_slots, self->n_values),
                            .min = INFINITY,
                            .max = -INFINITY };
  for (guint position = summary->begin; position < summary->end; position++)
    {
      guint index = self->order != NULL ? self->order[position] : position;
      double value = self->values[index];

      if (!isfinite (value))
        continue;
      n_finite++;
      sum += value;
      if (value < summary->min)
        {
          summary->min = value;
          summary->min_index = index;
        }
      if (value > summary->max)
        {
          summary->max = value;
          summary->max_index = index;
        }
    }

  if (n_finite == 0)
    return FALSE;
  summary->mean = sum / n_finite;
  return TRUE;
}

static void
fill_slot (const BallastBars *self, cairo_t *cr, guint slot, double y0, double y1, int min_width)
{
  int left = 0;
  int width = 0;

  get_extent (self, slot, &left, &width);
  if (width < min_width)
    {
      left -= (min_width - width) / 2;
      width = min_width;
    }
  cairo_rectangle (cr, left, y0, width, y1 - y0);
  cairo_fill (cr);
}

void
ballast_bars_fill (const BallastBars *self, cairo_t *cr, guint position, double y0, double y1, int min_width)
{
  fill_slot (self, cr, ballast_bars_get_slot_of (self, position), round (y0), round (y1), min_width);
}

static void
draw_value (const BallastBars *self, cairo_t *cr, BallastPalette palette, BallastInk ink, guint slot, double value)
{
  if (value == 0)
    return;

  double base = round (self->base);
  /* However small, a value that is not 0 shows. */
  double length = MAX (fabs (round (self->base - value * self->scale) - base), 1);

  ballast_palette_set_source (palette, ink, cr);
  fill_slot (self, cr, slot, base, base - copysign (length, value), 1);
}

void
ballast_bars_draw (const BallastBars *self, cairo_t *cr, BallastPalette palette)
{
  guint n_slots = ballast_bars_count_slots (self);

  for (guint slot = 0; slot < n_slots; slot++)
    {
      BallastSlot summary;

      if (!ballast_bars_summarize (self, slot, &summary))
        continue;
      if (n_slots == self->n_values)
        {
          draw_value (self, cr, palette, BALLAST_INK_BAR, slot, summary.mean);
          continue;
        }

      /* On either side of 0, the longer bars go behind the shorter. */
      draw_value (self, cr, palette, BALLAST_INK_BAR_MAX, slot, MAX (summary.max, 0));
      draw_value (self, cr, palette, BALLAST_INK_BAR_MIN, slot, MIN (summary.min, 0));
      draw_value (self, cr, palette, BALLAST_INK_BAR, slot, summary.mean);
      draw_value (self, cr, palette, BALLAST_INK_BAR_MIN, slot, MAX (summary.min, 0));
      draw_value (self, cr, palette, BALLAST_INK_BAR_MAX, slot, MIN (summary.max, 0));
    }
}
