#include "charts/ballast-timeline-chart-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pangocairo.h>

enum
{
  MIN_BAND_WIDTH = 4,
  LABEL_GAP = 4,
  MIN_TICK = 3,
  MAX_TICK = 10,
  POINTER_HEIGHT = 7,
};

typedef struct
{
  BallastTimelineChart *self;
  const BallastFrame *frame;
  cairo_t *cr;
  BallastSpan view;
  cairo_region_t *taken; /* by labels */
} Painter;

guint32
ballast_stroke_get_rgba (const BallastStroke *self, BallastPalette palette)
{
  return self->is_chosen ? ballast_palette_get_rgba (palette, BALLAST_INK_CHOSEN)
                         : ballast_palette_get_group_rgba (palette, self->color);
}

guint32
ballast_band_get_rgba (const BallastCourseRun *run, BallastLineKind kind, BallastPalette palette)
{
  return ballast_palette_get_group_rgba (palette, run->label != NULL ? run->position : kind == BALLAST_LINE_UNNAMED);
}

static void
set_ink (const Painter *self, guint32 rgba, guint8 alpha, double width)
{
  ballast_set_source_rgba (self->cr, (rgba & ~0xffU) | alpha);
  cairo_set_line_width (self->cr, width);
  cairo_set_dash (self->cr, NULL, 0, 0);
}

static double
get_x (const Painter *self, double time)
{
  return ballast_frame_locate (self->frame, BALLAST_X, time);
}

/* Far outside the plot, cairo's coordinates would overflow. */
static double
get_y (const Painter *self, double cost)
{
  return CLAMP (ballast_frame_locate (self->frame, BALLAST_Y, cost), -self->frame->height, 2 * self->frame->height);
}

/* A spike's time is known only to its segment, so it is a dotted level along that; off the scale, at its edge. */
static void
draw_spike (const Painter *self, double left, double right, double cost)
{
  const BallastPlot *plot = &self->frame->plot;
  double y = get_y (self, cost);

  if (isinf (cost) || !ballast_timeline_chart_shows_spikes (self->self))
    return;
  left = round (MAX (left, plot->x));
  right = MAX (MIN (right, plot->x + plot->width), left + MIN_BAND_WIDTH);
  ballast_draw_level (self->cr, left, CLAMP (y, plot->y, plot->y + plot->height), right - left, BALLAST_LINE_DOTTED);
  if (y >= plot->y)
    return;

  cairo_save (self->cr);
  cairo_translate (self->cr, (left + right) / 2, plot->y - POINTER_HEIGHT);
  cairo_scale (self->cr, 1, -1);
  ballast_draw_pointer (self->cr, 0, 0);
  cairo_restore (self->cr);
}

static void
draw_band_spikes (const Painter *self, const BallastBands *bands, BallastLineKind kind, gboolean are_high)
{
  const BallastBandColumn *at = bands->at[kind];
  guint last = ballast_bands_find_column (bands, self->view.to);

  for (guint first = ballast_bands_find_column (bands, self->view.from), end = first + 1; first <= last; first = end++)
    {
      float cost = are_high ? at[first].spikes.high : at[first].spikes.low;

      while (end <= last && (are_high ? at[end].spikes.high : at[end].spikes.low) == cost)
        end++;
      draw_spike (self, get_x (self, ballast_bands_get_time (bands, first)),
                  get_x (self, ballast_bands_get_time (bands, end)), cost);
    }
}

/* Columns that all have calls. */
static void
draw_stretch (const Painter *self, const BallastBands *bands, const BallastBandColumn *at, guint first, guint end,
              guint32 rgba, gboolean has_mean)
{
  double left = get_x (self, ballast_bands_get_time (bands, first));
  double right = get_x (self, ballast_bands_get_time (bands, end));
  double spread = MAX (MIN_BAND_WIDTH - (right - left), 0) / 2;

  cairo_move_to (self->cr, left - spread, get_y (self, at[first].fit.high));
  for (guint i = first; i < end; i++)
    cairo_line_to (self->cr, get_x (self, ballast_bands_get_time (bands, i + 0.5)), get_y (self, at[i].fit.high));
  cairo_line_to (self->cr, right + spread, get_y (self, at[end - 1].fit.high));
  cairo_line_to (self->cr, right + spread, get_y (self, at[end - 1].fit.low));
  for (guint i = end; i-- > first;)
    cairo_line_to (self->cr, get_x (self, ballast_bands_get_time (bands, i + 0.5)), get_y (self, at[i].fit.low));
  cairo_line_to (self->cr, left - spread, get_y (self, at[first].fit.low));
  cairo_close_path (self->cr);
  set_ink (self, rgba, 0x38, 1);
  cairo_fill_preserve (self->cr);
  set_ink (self, rgba, 0x60, 1);
  cairo_stroke (self->cr);
  if (!has_mean)
    return;

  set_ink (self, rgba, 0xff, 1.5);
  cairo_move_to (self->cr, left - spread, get_y (self, at[first].mean));
  for (guint i = first; i < end; i++)
    cairo_line_to (self->cr, get_x (self, ballast_bands_get_time (bands, i + 0.5)), get_y (self, at[i].mean));
  cairo_line_to (self->cr, right + spread, get_y (self, at[end - 1].mean));
  cairo_stroke (self->cr);
}

/* The more of its threads break there, the taller the tick. */
static void
draw_band_breaks (const Painter *self, const BallastBands *bands, const BallastBandColumn *at, guint32 rgba)
{
  double bottom = self->frame->plot.y + self->frame->plot.height;

  for (guint i = 0; i < BALLAST_COURSE_COLUMNS; i++)
    if (at[i].n_breaks > 0)
      {
        double x = floor (get_x (self, ballast_bands_get_time (bands, i + 0.5)));
        double share = MIN ((double) at[i].n_breaks / MAX (at[i].n_lines, 1), 1);

        ballast_fill_rectangle (self->cr, rgba, x - 1, bottom - round (MIN_TICK + (MAX_TICK - MIN_TICK) * sqrt (share)),
                                x + 1, bottom);
      }
}

/* Where its threads are drawn one by one, a mean would pass for one more. */
static void
draw_band (const Painter *self, guint run, BallastLineKind kind)
{
  const BallastBands *bands = ballast_timeline_chart_get_bands (self->self, run);
  const BallastBandColumn *at = bands->at[kind];
  guint32 rgba = ballast_band_get_rgba (ballast_course_run (self->self->axis.course, run), kind, self->frame->palette);
  gboolean has_faint =
      self->self->strokes->len > 0 && ballast_stroke_is_faint (ballast_timeline_chart_stroke (self->self, 0));

  for (guint first = 0, end = 1; first < BALLAST_COURSE_COLUMNS; first = end++)
    if (at[first].n_lines > 0)
      {
        while (end < BALLAST_COURSE_COLUMNS && at[end].n_lines > 0)
          end++;
        draw_stretch (self, bands, at, first, end, rgba, kind == BALLAST_LINE_OF_MANY && !has_faint);
      }
  draw_band_breaks (self, bands, at, rgba);
  set_ink (self, rgba, 0xff, 1);
  draw_band_spikes (self, bands, kind, TRUE);
  draw_band_spikes (self, bands, kind, FALSE);
}

/* Only the part in view. */
static void
trace_piece (const Painter *self, const BallastSegment *piece, double factor)
{
  double from = MAX (piece->x0, self->view.from);
  double to = MIN (piece->x1, self->view.to);

  if (from > to)
    return;
  cairo_move_to (self->cr, get_x (self, from), get_y (self, factor * ballast_segment_evaluate (piece, from)));
  cairo_line_to (self->cr, get_x (self, to),
                 get_y (self, factor * (to < piece->x1 ? ballast_segment_evaluate (piece, to) : piece->y1)));
}

static void
draw_dot (const Painter *self, double time, double cost, double radius)
{
  if (time < self->view.from || time > self->view.to)
    return;
  cairo_arc (self->cr, get_x (self, time), get_y (self, cost), radius, 0, 2 * G_PI);
  cairo_fill (self->cr);
}

static void
draw_stroke (const Painter *self, const BallastStroke *stroke)
{
  const BallastLine *line = stroke->line;
  double factor = ballast_course_run (self->self->axis.course, stroke->run)->factor;
  gboolean is_faint = ballast_stroke_is_faint (stroke);
  guint32 rgba = ballast_stroke_get_rgba (stroke, self->frame->palette);
  double radius = is_faint ? 2 : self->self->is_brief ? 2.5 : 3.5;

  for (guint i = 0; i < line->n_segments; i++)
    {
      const BallastSegment *at = &line->segments[i];
      BallastReach spikes = ballast_segment_get_spikes (at);
      gboolean is_bridged = ballast_line_is_bridged (line, i);

      set_ink (self, rgba, 0xff, 1);
      if (is_bridged)
        trace_piece (self, &(BallastSegment){ at->x1, at->y1, at[1].x0, at[1].y0 }, factor);
      cairo_stroke (self->cr);
      set_ink (self, rgba, 0xff, is_faint ? 1 : 2.25);
      trace_piece (self, at, factor);
      cairo_stroke (self->cr);
      draw_dot (self, at->x0, factor * at->y0, radius);
      if (!is_bridged)
        draw_dot (self, at->x1, factor * at->y1, radius);
      if (is_faint || at->x1 < self->view.from || at->x0 > self->view.to)
        continue;
      draw_spike (self, get_x (self, at->x0), get_x (self, at->x1), factor * spikes.high);
      draw_spike (self, get_x (self, at->x0), get_x (self, at->x1), factor * spikes.low);
    }
}

/* Ends at @x, at the nearest free place above or below @y. Where there is none, the keys must do. */
static void
draw_label (const Painter *self, const char *text, guint32 rgba, double x, double y, int side)
{
  if (isnan (x) || isnan (y))
    return;

  const BallastPlot *plot = &self->frame->plot;
  g_autoptr (PangoLayout) layout = ballast_chart_create_layout (self->frame->chart, text);
  cairo_rectangle_int_t box = { .height = plot->line_height };

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, MAX (plot->width / 2, 1) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_get_pixel_size (layout, &box.width, NULL);
  box.x = (int) MAX (MIN (x, plot->x + plot->width) - box.width - LABEL_GAP, plot->x + LABEL_GAP);
  for (int attempt = 0; attempt < 4; attempt++, side = -side)
    {
      int distance = LABEL_GAP + attempt / 2 * box.height;

      box.y = (int) y + (side < 0 ? -distance - box.height : distance);
      if (box.y < 0 || box.y + box.height > plot->y + plot->height ||
          cairo_region_contains_rectangle (self->taken, &box) != CAIRO_REGION_OVERLAP_OUT)
        continue;

      cairo_region_union_rectangle (self->taken, &box);
      ballast_fill_rectangle (self->cr, ballast_palette_get_rgba (self->frame->palette, BALLAST_INK_BACKGROUND) - 0x50,
                              box.x - 2, box.y + 1, box.x + box.width + 2, box.y + box.height - 1);
      ballast_set_source_rgba (self->cr, rgba);
      ballast_show_layout (self->cr, layout, box.x, box.y, 0, 0);
      return;
    }
}

static void
label_stroke (const Painter *self, const BallastStroke *stroke)
{
  const BallastCourseRun *run = ballast_course_run (self->self->axis.course, stroke->run);
  const BallastSegment *last = stroke->line->segments + stroke->line->n_segments - 1;
  g_autofree char *name = ballast_course_run_name_line (run, stroke->line);

  while (last > stroke->line->segments && last->x0 > self->view.to)
    last--;
  if (last->x0 <= self->view.to && last->x1 >= self->view.from)
    draw_label (self, name, ballast_stroke_get_rgba (stroke, self->frame->palette), get_x (self, last->x1),
                get_y (self, run->factor * ballast_segment_evaluate (last, self->view.to)), -1);
}

static void
label_band (const Painter *self, guint run)
{
  const BallastBands *bands = ballast_timeline_chart_get_bands (self->self, run);
  const BallastBandColumn *at = bands->at[BALLAST_LINE_OF_MANY];

  for (guint i = ballast_bands_find_column (bands, self->view.to) + 1;
       i-- > ballast_bands_find_column (bands, self->view.from);)
    if (at[i].n_lines > 0)
      {
        draw_label (self, ballast_timeline_chart_get_band_name (self->self, run, BALLAST_LINE_OF_MANY),
                    ballast_band_get_rgba (ballast_course_run (self->self->axis.course, run), BALLAST_LINE_OF_MANY,
                                           self->frame->palette),
                    get_x (self, ballast_bands_get_time (bands, i + 1)), get_y (self, at[i].fit.low), 1);
        return;
      }
}

static void
draw_onset (const Painter *self, double onset)
{
  const BallastPlot *plot = &self->frame->plot;
  g_autofree char *time = ballast_format_seconds (onset);
  /* Translators: marks when a cost began to move; %s is a time. */
  g_autofree char *text = g_strdup_printf (_ ("starts at %s"), time);
  double x = round (get_x (self, onset));
  int width = ballast_chart_measure_text (self->frame->chart, text) + 2 * LABEL_GAP;

  ballast_palette_set_source (self->frame->palette, BALLAST_INK_DIM_TEXT, self->cr);
  cairo_save (self->cr);
  cairo_rotate (self->cr, G_PI_2);
  ballast_draw_level (self->cr, plot->y, -x - 1, plot->height, BALLAST_LINE_DASHED);
  cairo_restore (self->cr);
  draw_label (self, text, ballast_palette_get_rgba (self->frame->palette, BALLAST_INK_DIM_TEXT),
              x + width <= plot->x + plot->width ? x + width : x, plot->y - LABEL_GAP, 1);
}

void
ballast_timeline_chart_draw_marks (BallastMapChart *chart, const BallastFrame *frame, cairo_t *cr)
{
  BallastTimelineChart *self = BALLAST_TIMELINE_CHART (chart);
  BallastCourse *course = self->axis.course;
  Painter painter = { self, frame, cr, ballast_time_axis_get_view (&self->axis), cairo_region_create () };

  cairo_rectangle (cr, frame->plot.x - MIN_BAND_WIDTH, 0, frame->plot.width + 2 * MIN_BAND_WIDTH,
                   frame->plot.y + frame->plot.height + MIN_BAND_WIDTH);
  cairo_clip (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (guint run = 0; run < course->runs->len; run++)
    {
      draw_band (&painter, run, BALLAST_LINE_UNNAMED);
      draw_band (&painter, run, BALLAST_LINE_OF_MANY);
    }
  for (guint i = 0; i < self->strokes->len; i++)
    draw_stroke (&painter, ballast_timeline_chart_stroke (self, i));

  for (guint i = self->strokes->len; i-- > 0 && !ballast_stroke_is_faint (ballast_timeline_chart_stroke (self, i));)
    label_stroke (&painter, ballast_timeline_chart_stroke (self, i));
  for (guint run = 0; run < course->runs->len; run++)
    label_band (&painter, run);
  if (course->onset >= painter.view.from && course->onset <= painter.view.to)
    draw_onset (&painter, course->onset);
  cairo_region_destroy (painter.taken);
}
