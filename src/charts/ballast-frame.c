#include "charts/ballast-frame-private.h"

#include <math.h>

enum
{
  GAP = 6,
  MARGIN = 10,
  MIN_SIZE = 16,
  /* Wide enough for one odd item among a hundred thousand to be seen, and hit. */
  DENSE_SLOT = 3,
  X_TICK_PITCH = 90,
  Y_TICK_PITCH = 60,
};

/* Keeps rounding errors from adding an item, or dropping a tick, at the edge of the view. */
#define SLACK 1e-6

void
ballast_frame_init (BallastFrame *self, BallastChart *chart, int width, int height, BallastPalette palette,
                    const BallastSpan *view)
{
  *self = (BallastFrame){
    chart,
    palette,
    width,
    height,
    { view[BALLAST_X], view[BALLAST_Y] },
    .keys = ballast_keys_new (chart, palette),
    .legend = ballast_legend_new (chart),
    .plot = { chart, .line_height = ballast_chart_get_line_height (chart) },
  };
}

void
ballast_frame_clear (BallastFrame *self)
{
  g_clear_pointer (&self->keys, ballast_keys_free);
  g_clear_pointer (&self->legend, ballast_legend_free);
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    g_clear_pointer (&self->rulers[axis].title, g_free);
}

static double
get_value (const BallastFrame *self, guint axis, double place)
{
  const BallastPlotRange *range = &self->rulers[axis].range;

  return range->low + (range->high - range->low) * (axis == BALLAST_X ? place : 1 - place);
}

static BallastAxis
choose_ticks (const BallastFrame *self, guint axis)
{
  const BallastPlotRange *range = &self->rulers[axis].range;
  double from = get_value (self, axis, self->view[axis].from) / range->unit;
  double to = get_value (self, axis, self->view[axis].to) / range->unit;
  int n_steps = axis == BALLAST_X ? self->width / X_TICK_PITCH : self->height / Y_TICK_PITCH;
  BallastAxis ticks;

  ballast_axis_init (&ticks, MIN (from, to), MAX (from, to), CLAMP (n_steps, 3, 10), range->grain / range->unit);
  return ticks;
}

void
ballast_frame_fit_width (BallastFrame *self)
{
  if (self->rulers[BALLAST_Y].range.unit > 0)
    {
      BallastAxis ticks = choose_ticks (self, BALLAST_Y);

      for (guint tick = 0; tick <= ticks.n_steps; tick++)
        {
          g_autofree char *label = ballast_axis_dup_label (&ticks, tick);
          int width = ballast_chart_measure_text (self->chart, label);

          self->label_width = MAX (self->label_width, width);
        }
    }
  self->plot.x = self->label_width + GAP + (self->rulers[BALLAST_Y].title != NULL ? self->plot.line_height + GAP : 0);
  self->plot.width = MAX (self->width - self->plot.x - MARGIN, 1);
}

gboolean
ballast_frame_fit_height (BallastFrame *self)
{
  int line = self->plot.line_height;
  int axis_height = 2 * line + 2 * GAP;
  int legend_height = ballast_legend_fit (self->legend, self->width);
  int keys_height = ballast_keys_fit (self->keys, self->width, self->height / 3);

  /* The line on the cursor and the selection always has its room, so that the marks do not move under the pointer. */
  self->plot.y = MARGIN + self->headroom;
  self->plot.height = self->height - self->plot.y - axis_height - keys_height - legend_height - line;
  if (self->max_height > 0)
    self->plot.height = MIN (self->plot.height, self->max_height);
  self->keys_y = self->plot.y + self->plot.height + axis_height;
  self->legend_y = self->keys_y + keys_height;
  self->status_y = self->legend_y + legend_height;
  return self->plot.width >= MIN_SIZE && self->plot.height >= MIN_SIZE;
}

static int
get_origin (const BallastFrame *self, guint axis)
{
  return axis == BALLAST_X ? self->plot.x : self->plot.y;
}

static int
get_length (const BallastFrame *self, guint axis)
{
  return axis == BALLAST_X ? self->plot.width : self->plot.height;
}

double
ballast_frame_to_pixel (const BallastFrame *self, guint axis, double place)
{
  const BallastSpan *view = &self->view[axis];

  return get_origin (self, axis) + get_length (self, axis) * (place - view->from) / (view->to - view->from);
}

double
ballast_frame_to_place (const BallastFrame *self, guint axis, double pixel)
{
  const BallastSpan *view = &self->view[axis];
  double fraction = (pixel - get_origin (self, axis)) / get_length (self, axis);

  return view->from + (view->to - view->from) * CLAMP (fraction, 0, 1);
}

double
ballast_frame_locate (const BallastFrame *self, guint axis, double value)
{
  const BallastPlotRange *range = &self->rulers[axis].range;
  double place = (value - range->low) / (range->high - range->low);

  return ballast_frame_to_pixel (self, axis, axis == BALLAST_X ? place : 1 - place);
}

void
ballast_frame_show_text (const BallastFrame *self, cairo_t *cr, const char *text, double x, double y, double x_align,
                         int room)
{
  g_autoptr (PangoLayout) layout = ballast_chart_create_layout (self->chart, text);

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, MAX (room, 1) * PANGO_SCALE);
  /* Methods differ in what follows their class. */
  pango_layout_set_ellipsize (layout, strstr (text, "::") != NULL ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE);
  ballast_show_layout (cr, layout, x, y, x_align, 0.5);
}

static void
draw_label (const BallastFrame *self, cairo_t *cr, guint axis, double pixel, const char *label)
{
  ballast_palette_set_source (self->palette, BALLAST_INK_DIM_TEXT, cr);
  if (axis == BALLAST_X)
    ballast_plot_draw_x_tick (&self->plot, cr, self->palette, pixel, label);
  else
    ballast_frame_show_text (self, cr, label, self->plot.x - GAP, pixel, 1, self->label_width);
}

static void
draw_ticks (const BallastFrame *self, cairo_t *cr, guint axis)
{
  const BallastPlot *plot = &self->plot;
  BallastAxis ticks = choose_ticks (self, axis);
  guint32 grid = ballast_palette_get_rgba (self->palette, BALLAST_INK_GRID);
  double taken = -INFINITY;

  for (guint tick = 0; tick <= ticks.n_steps; tick++)
    {
      g_autofree char *label = ballast_axis_dup_label (&ticks, tick);
      double pixel = round (
          ballast_frame_locate (self, axis, ballast_axis_get_tick (&ticks, tick) * self->rulers[axis].range.unit));
      double room = axis == BALLAST_X ? ballast_chart_measure_text (self->chart, label) + GAP : plot->line_height;

      if (pixel < get_origin (self, axis) || pixel > get_origin (self, axis) + get_length (self, axis) ||
          fabs (pixel - taken) < room)
        continue;
      taken = pixel;
      if (axis == BALLAST_X)
        ballast_fill_rectangle (cr, grid, pixel, plot->y, pixel + 1, plot->y + plot->height);
      else
        ballast_fill_rectangle (cr, grid, plot->x, pixel, plot->x + plot->width, pixel + 1);
      draw_label (self, cr, axis, pixel, label);
    }
}

void
ballast_frame_draw_rulers (const BallastFrame *self, cairo_t *cr)
{
  const BallastPlot *plot = &self->plot;

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    if (self->rulers[axis].range.unit > 0)
      draw_ticks (self, cr, axis);

  ballast_palette_set_source (self->palette, BALLAST_INK_TEXT, cr);
  ballast_frame_show_text (self, cr, self->rulers[BALLAST_X].title, plot->x + plot->width / 2.0,
                           plot->y + plot->height + GAP + 1.5 * plot->line_height, 0.5, plot->width);
  if (self->rulers[BALLAST_Y].title == NULL)
    return;

  cairo_save (cr);
  cairo_rotate (cr, -G_PI_2);
  ballast_frame_show_text (self, cr, self->rulers[BALLAST_Y].title, -(plot->y + plot->height / 2.0),
                           plot->line_height / 2.0, 0.5, plot->height + 2 * MARGIN);
  cairo_restore (cr);
}

static void
clip (const BallastFrame *self, cairo_t *cr, int margin)
{
  cairo_rectangle (cr, self->plot.x - margin, self->plot.y - margin, self->plot.width + 2 * margin,
                   self->plot.height + 2 * margin);
  cairo_clip (cr);
}

void
ballast_frame_get_range (const BallastFrame *frame, double x0, double y0, double x1, double y1, gboolean has_height,
                         BallastSpan *spans)
{
  spans[BALLAST_X] = (BallastSpan){ ballast_frame_to_place (frame, BALLAST_X, MIN (x0, x1)),
                                    ballast_frame_to_place (frame, BALLAST_X, MAX (x0, x1)) };
  spans[BALLAST_Y] = has_height ? (BallastSpan){ ballast_frame_to_place (frame, BALLAST_Y, MIN (y0, y1)),
                                                 ballast_frame_to_place (frame, BALLAST_Y, MAX (y0, y1)) }
                                : frame->view[BALLAST_Y];
}

void
ballast_frame_draw_box (const BallastFrame *frame, cairo_t *cr, const BallastSpan *spans, double margin,
                        gboolean is_filled)
{
  double edges[BALLAST_N_AXES][2];

  /* Far outside the view, cairo's coordinates would overflow. */
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    {
      double limit = MAX (frame->width, frame->height);

      edges[axis][0] = CLAMP (round (ballast_frame_to_pixel (frame, axis, spans[axis].from)) - margin, -limit, limit);
      edges[axis][1] = CLAMP (round (ballast_frame_to_pixel (frame, axis, spans[axis].to)) + margin, -limit, limit);
    }

  cairo_save (cr);
  clip (frame, cr, 2);
  cairo_rectangle (cr, edges[BALLAST_X][0], edges[BALLAST_Y][0], edges[BALLAST_X][1] - edges[BALLAST_X][0],
                   edges[BALLAST_Y][1] - edges[BALLAST_Y][0]);
  ballast_palette_set_source (frame->palette, BALLAST_INK_CHOSEN_BAND, cr);
  if (is_filled)
    cairo_fill_preserve (cr);
  ballast_palette_set_source (frame->palette, BALLAST_INK_BACKGROUND, cr);
  cairo_set_line_width (cr, 4);
  cairo_stroke_preserve (cr);
  ballast_palette_set_source (frame->palette, is_filled ? BALLAST_INK_CHOSEN : BALLAST_INK_TEXT, cr);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
ballast_strip_init (BallastStrip *self, const BallastFrame *frame, guint axis, guint n_items)
{
  const BallastSpan *view = &frame->view[axis];
  int length = get_length (frame, axis);

  *self = (BallastStrip){ frame, axis, n_items };
  self->first = MIN ((guint) (view->from * n_items + SLACK), n_items - 1);
  self->end = CLAMP ((guint) ceil (view->to * n_items - SLACK), self->first + 1, n_items);
  self->pitch = length / ((view->to - view->from) * n_items);
  self->is_dense = self->pitch < 1;
  self->n_slots = self->is_dense ? (guint) MAX (length / DENSE_SLOT, 1) : self->end - self->first;
}

static guint
get_first_item (const BallastStrip *self, guint slot)
{
  return self->first + (guint) (((guint64) slot * (self->end - self->first) + self->n_slots - 1) / self->n_slots);
}

static double
get_edge (const BallastStrip *self, guint slot)
{
  int origin = get_origin (self->frame, self->axis);
  int length = get_length (self->frame, self->axis);
  double pixel = self->is_dense
                     ? origin + (double) slot * length / self->n_slots
                     : ballast_frame_to_pixel (self->frame, self->axis, (double) (self->first + slot) / self->n_items);

  return CLAMP (round (pixel), origin, origin + length);
}

BallastStripSlot
ballast_strip_get_slot (const BallastStrip *self, guint slot)
{
  return (BallastStripSlot){ get_first_item (self, slot), get_first_item (self, slot + 1), get_edge (self, slot),
                             get_edge (self, slot + 1) };
}

guint
ballast_strip_get_slot_of (const BallastStrip *self, guint item)
{
  return (guint) ((guint64) (item - self->first) * self->n_slots / (self->end - self->first));
}

guint
ballast_strip_get_slot_at (const BallastStrip *self, double pixel)
{
  guint low = 0;

  for (guint high = self->n_slots - 1; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (get_edge (self, middle + 1) <= pixel)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
ballast_strip_draw_labels (const BallastStrip *self, cairo_t *cr, BallastNameFunc dup_name, gpointer data)
{
  const BallastFrame *frame = self->frame;
  int origin = get_origin (frame, self->axis);
  int room = frame->plot.line_height;

  /* In some orders the last name is not the longest. */
  for (guint i = 0; i <= 8 && self->axis == BALLAST_X; i++)
    {
      g_autofree char *name = dup_name (data, self->first + (guint) ((guint64) i * (self->end - 1 - self->first) / 8));
      int width = ballast_chart_measure_text (frame->chart, name) + GAP;

      room = MAX (room, width);
    }

  guint64 step = room <= self->pitch ? 1 : (guint64) ballast_round_step (MAX (1.5 * room / self->pitch, 2));

  for (guint64 item = (self->first + step - 1) / step * step; item < self->end; item += step)
    {
      g_autofree char *name = dup_name (data, (guint) item);
      double pixel = ballast_frame_to_pixel (frame, self->axis, ((double) item + 0.5) / self->n_items);

      if (pixel >= origin && pixel <= origin + get_length (frame, self->axis))
        draw_label (frame, cr, self->axis, pixel, name);
    }
}
