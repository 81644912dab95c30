#include "charts/ballast-map-chart-private.h"

#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  REACH = 6,
  MIN_MARK = 3,
  STRIP_HEIGHT = 4,
};

#define SLACK 1e-9

typedef struct
{
  BallastTrial *trial;
  BallastScale scale;
  BallastSpan view[BALLAST_N_AXES];
  double min_spans[BALLAST_N_AXES];
  guint8 *is_selected; /* by thread; NULL without a selection */
  char *selection_text;
  guint cursor;
  guint anchor;
} BallastMapChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastMapChart, ballast_map_chart, BALLAST_TYPE_CHART)

static BallastMapChartPrivate *
get_private (BallastMapChart *self)
{
  return ballast_map_chart_get_instance_private (self);
}

static const BallastMapMethods *
get_methods (BallastMapChart *self)
{
  return BALLAST_MAP_CHART_GET_CLASS (self)->methods;
}

/* Fails if there is no room for marks. */
static gboolean
lay_out (BallastMapChart *self, int width, int height, BallastPalette palette, BallastFrame *frame)
{
  ballast_frame_init (frame, BALLAST_CHART (self), width, height, palette, get_private (self)->view);
  get_methods (self)->prepare (self, frame);
  ballast_frame_fit_width (frame);
  get_methods (self)->explain (self, frame);
  return ballast_frame_fit_height (frame);
}

/* Lays the chart out, and finds the item at a point that is on the plot, just above it or on its labels. */
static guint
find_item (BallastMapChart *self, int width, int height, double x, double y, BallastFrame *frame)
{
  const BallastPlot *plot = &frame->plot;

  if (!lay_out (self, width, height, BALLAST_PALETTE_LIGHT, frame) ||
      !(x >= plot->x - REACH && x < plot->x + plot->width + REACH && y >= 0 &&
        y <= plot->y + plot->height + plot->line_height))
    return BALLAST_NONE;
  return get_methods (self)->find (self, frame, x, y);
}

static void
add_threads (GArray *threads, const BallastItem *item)
{
  g_array_append_vals (threads, item->threads, item->n_threads);
}

static GArray *
sort_threads (GArray *threads)
{
  g_array_sort (threads, ballast_compare_indexes);
  return threads;
}

static gboolean
holds_selection (BallastMapChart *self, const BallastItem *item)
{
  for (guint i = 0; i < item->n_threads; i++)
    if (ballast_map_chart_is_selected (self, item->threads[i]))
      return TRUE;
  return FALSE;
}

static char *
describe_cursor (BallastMapChart *self)
{
  BallastMapChartPrivate *priv = get_private (self);

  if (priv->cursor == BALLAST_NONE)
    return NULL;
  if (priv->cursor == priv->anchor)
    return get_methods (self)->describe (self, priv->cursor, NULL, NAN, NAN);

  g_autoptr (GArray) threads = ballast_map_chart_pick_cursor (self);

  return ballast_trial_describe_threads (priv->trial, &g_array_index (threads, guint, 0), threads->len);
}

/* A strip under the items that hold a selected thread, and a thinner one above them. */
static void
draw_selection (BallastMapChart *self, const BallastFrame *frame, cairo_t *cr)
{
  const BallastPlot *plot = &frame->plot;
  guint32 rgba = ballast_palette_get_rgba (frame->palette, BALLAST_INK_CHOSEN);
  guint n_items = get_methods (self)->count_items (self);
  double from = plot->x;
  double to = plot->x;

  for (guint i = 0; i <= n_items; i++)
    {
      BallastItem item = i < n_items ? get_methods (self)->get_item (self, i) : (BallastItem){ NULL };
      double left = MAX (round (ballast_frame_to_pixel (frame, BALLAST_X, item.spans[BALLAST_X].from)), plot->x);
      double right =
          MIN (round (ballast_frame_to_pixel (frame, BALLAST_X, item.spans[BALLAST_X].to)), plot->x + plot->width);

      if (i < n_items && (right < left || !holds_selection (self, &item)))
        continue;
      if (i == n_items || left > to)
        {
          ballast_fill_rectangle (cr, rgba, from, plot->y + plot->height + 1, to,
                                  plot->y + plot->height + 1 + STRIP_HEIGHT);
          ballast_fill_rectangle (cr, rgba, from, plot->y - 3, to, plot->y - 1);
          from = left;
        }
      to = MAX (right, from + MIN_MARK);
    }
}

static void
draw_box (const BallastFrame *frame, cairo_t *cr, const BallastSpan *spans, double margin, gboolean is_filled)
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
  ballast_frame_clip (frame, cr, 2);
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

static void
widen (BallastSpan *spans, const BallastItem *item)
{
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    spans[axis] =
        (BallastSpan){ MIN (spans[axis].from, item->spans[axis].from), MAX (spans[axis].to, item->spans[axis].to) };
}

static void
draw_cursor (BallastMapChart *self, const BallastFrame *frame, cairo_t *cr)
{
  BallastMapChartPrivate *priv = get_private (self);
  BallastSpan spans[] = { { 1, 0 }, { 1, 0 } };

  for (guint i = MIN (priv->cursor, priv->anchor); i <= MAX (priv->cursor, priv->anchor); i++)
    {
      BallastItem item = get_methods (self)->get_item (self, i);

      widen (spans, &item);
    }
  draw_box (frame, cr, spans, get_methods (self)->has_points ? REACH + 1 : 1, FALSE);
}

static void
draw_status (BallastMapChart *self, const BallastFrame *frame, cairo_t *cr)
{
  g_autofree char *cursor = describe_cursor (self);
  g_auto (GStrv) lines = g_strsplit (cursor != NULL ? cursor : "", "\n", -1);
  g_autofree char *line = g_strjoinv (" · ", lines);
  const char *text = cursor != NULL ? line : get_private (self)->selection_text;

  ballast_palette_set_source (frame->palette, cursor != NULL ? BALLAST_INK_TEXT : BALLAST_INK_CHOSEN, cr);
  if (text != NULL)
    ballast_frame_show_text (frame, cr, text, 0, frame->status_y + frame->plot.line_height / 2.0, 0, frame->width);
}

static void
ballast_map_chart_draw (BallastChart *chart, cairo_t *cr, int width, int height, BallastPalette palette)
{
  BallastMapChart *self = BALLAST_MAP_CHART (chart);
  g_auto (BallastFrame) frame = { 0 };

  if (!lay_out (self, width, height, palette, &frame))
    {
      ballast_legend_draw (frame.legend, cr, palette, 0);
      return;
    }

  ballast_frame_draw_rulers (&frame, cr);
  cairo_save (cr);
  get_methods (self)->draw (self, &frame, cr);
  cairo_restore (cr);
  if (get_private (self)->is_selected != NULL && !get_methods (self)->has_points)
    draw_selection (self, &frame, cr);
  if (get_private (self)->cursor != BALLAST_NONE)
    draw_cursor (self, &frame, cr);
  ballast_keys_draw (frame.keys, cr, frame.keys_y);
  ballast_legend_draw (frame.legend, cr, palette, frame.legend_y);
  draw_status (self, &frame, cr);
}

static char *
ballast_map_chart_dup_tooltip (BallastChart *chart, int width, int height, double x, double y)
{
  BallastMapChart *self = BALLAST_MAP_CHART (chart);
  g_auto (BallastFrame) frame = { 0 };
  guint item = find_item (self, width, height, x, y, &frame);

  return item != BALLAST_NONE ? get_methods (self)->describe (self, item, &frame, x, y) : NULL;
}

static char *
ballast_map_chart_dup_text (BallastChart *chart)
{
  BallastMapChart *self = BALLAST_MAP_CHART (chart);
  g_auto (BallastFrame) frame = { 0 };
  g_autofree char *cursor = describe_cursor (self);

  ballast_frame_init (&frame, chart, 0, 0, BALLAST_PALETTE_LIGHT, get_private (self)->view);
  if (cursor != NULL)
    ballast_legend_add (frame.legend, BALLAST_KEY_NONE, "%s", cursor);
  get_methods (self)->explain (self, &frame);
  if (get_private (self)->selection_text != NULL)
    ballast_legend_add (frame.legend, BALLAST_KEY_NONE, "%s", get_private (self)->selection_text);
  return ballast_legend_dup_text (frame.legend);
}

static void
ballast_map_chart_finalize (GObject *object)
{
  BallastMapChartPrivate *priv = get_private (BALLAST_MAP_CHART (object));

  g_clear_object (&priv->trial);
  g_free (priv->is_selected);
  g_free (priv->selection_text);

  G_OBJECT_CLASS (ballast_map_chart_parent_class)->finalize (object);
}

static void
ballast_map_chart_class_init (BallastMapChartClass *klass)
{
  BallastChartClass *chart_class = BALLAST_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ballast_map_chart_finalize;
  chart_class->draw = ballast_map_chart_draw;
  chart_class->dup_tooltip = ballast_map_chart_dup_tooltip;
  chart_class->dup_text = ballast_map_chart_dup_text;
}

static void
ballast_map_chart_init (BallastMapChart *self)
{
  *get_private (self) =
      (BallastMapChartPrivate){ .view = { { 0, 1 }, { 0, 1 } }, .cursor = BALLAST_NONE, .anchor = BALLAST_NONE };
}

void
ballast_map_chart_set_up (BallastMapChart *self, BallastTrial *trial, double min_x_span, double min_y_span)
{
  BallastMapChartPrivate *priv = get_private (self);

  g_set_object (&priv->trial, trial);
  priv->min_spans[BALLAST_X] = MIN (min_x_span, 1);
  priv->min_spans[BALLAST_Y] = MIN (min_y_span, 1);
}

BallastScale
ballast_map_chart_get_scale (BallastMapChart *self)
{
  return get_private (self)->scale;
}

gboolean
ballast_map_chart_is_selected (BallastMapChart *self, guint thread)
{
  return get_private (self)->is_selected != NULL && get_private (self)->is_selected[thread];
}

BallastThreadCaption
ballast_map_chart_get_caption (BallastMapChart *self, BallastVariable *variable)
{
  BallastTrial *trial = ballast_variable_get_trial (variable);

  return (BallastThreadCaption){ trial, ballast_variable_get_series (variable),
                                 ballast_trial_get_metric (trial, ballast_variable_get_metric (variable)),
                                 ballast_variable_get_quantity (variable), get_private (self)->scale };
}

BallastRuler
ballast_map_chart_make_ruler (BallastMapChart *self, BallastVariable *variable, double low, double high)
{
  BallastThreadCaption caption = ballast_map_chart_get_caption (self, variable);
  BallastRuler ruler = { { low, high, .grain = ballast_thread_caption_is_count (&caption) ? 1 : 0 } };
  g_autofree char *title = ballast_thread_caption_dup_axis_title (&caption, MAX (high, -low), &ruler.range.unit);

  ruler.title = g_strjoin (" · ", ballast_variable_get_name (variable), title, NULL);
  return ruler;
}

void
ballast_map_chart_set_scale (BallastMapChart *self, BallastScale scale)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self));

  get_private (self)->scale = scale;
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

/**
 * ballast_map_chart_set_selection:
 * @self: a chart
 * @threads: (array length=n_threads) (nullable): the threads to mark, ascending
 * @n_threads: their number; 0 clears the mark
 */
void
ballast_map_chart_set_selection (BallastMapChart *self, const guint *threads, guint n_threads)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self) && (threads != NULL || n_threads == 0));

  BallastMapChartPrivate *priv = get_private (self);

  for (guint i = 0; i < n_threads; i++)
    g_return_if_fail (threads[i] < ballast_trial_get_n_threads (priv->trial));

  g_clear_pointer (&priv->is_selected, g_free);
  g_clear_pointer (&priv->selection_text, g_free);
  if (n_threads > 0)
    {
      g_autofree char *who = ballast_trial_describe_threads (priv->trial, threads, n_threads);

      priv->selection_text = g_strdup_printf (_ ("Selected: %s"), who);
      priv->is_selected = g_new0 (guint8, ballast_trial_get_n_threads (priv->trial));
      for (guint i = 0; i < n_threads; i++)
        priv->is_selected[threads[i]] = TRUE;
    }
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

/**
 * ballast_map_chart_pick:
 * @self: a chart
 * @width: the width at which it is drawn
 * @height: the height at which it is drawn
 * @x: the distance from its left edge
 * @y: the distance from its top
 *
 * Where columns share pixels, a click means the one that stands out most.
 *
 * Returns: (transfer full) (element-type guint): the threads of the column, bin, point or sender there
 */
GArray *
ballast_map_chart_pick (BallastMapChart *self, int width, int height, double x, double y)
{
  g_return_val_if_fail (BALLAST_IS_MAP_CHART (self), NULL);

  g_auto (BallastFrame) frame = { 0 };
  guint found = find_item (self, width, height, x, y, &frame);
  BallastItem item = found != BALLAST_NONE ? get_methods (self)->get_item (self, found) : (BallastItem){ NULL };
  GArray *threads = ballast_index_array_new ();

  add_threads (threads, &item);
  return sort_threads (threads);
}

guint
ballast_map_chart_pick_symbol (BallastMapChart *self, int width, int height, double x, double y)
{
  g_return_val_if_fail (BALLAST_IS_MAP_CHART (self), BALLAST_NONE);

  g_auto (BallastFrame) frame = { 0 };
  guint item = find_item (self, width, height, x, y, &frame);

  if (get_methods (self)->find_symbol == NULL || frame.plot.height <= 0 || y < frame.plot.y ||
      y >= frame.plot.y + frame.plot.height)
    return BALLAST_NONE;
  return get_methods (self)->find_symbol (self, item, &frame, y);
}

/* Only points are told apart by their height. */
static void
get_range (const BallastFrame *frame, double x0, double y0, double x1, double y1, gboolean has_height,
           BallastSpan *spans)
{
  spans[BALLAST_X] = (BallastSpan){ ballast_frame_to_place (frame, BALLAST_X, MIN (x0, x1)),
                                    ballast_frame_to_place (frame, BALLAST_X, MAX (x0, x1)) };
  spans[BALLAST_Y] = has_height ? (BallastSpan){ ballast_frame_to_place (frame, BALLAST_Y, MIN (y0, y1)),
                                                 ballast_frame_to_place (frame, BALLAST_Y, MAX (y0, y1)) }
                                : frame->view[BALLAST_Y];
}

static gboolean
overlap (const BallastSpan *a, const BallastSpan *b)
{
  return a->from < b->to - SLACK && b->from < a->to - SLACK;
}

/**
 * ballast_map_chart_pick_range:
 * @self: a chart
 * @width: the width at which it is drawn
 * @height: the height at which it is drawn
 * @x0: where a drag began, from the left edge
 * @y0: likewise, from the top
 * @x1: where it ended, from the left edge
 * @y1: likewise, from the top
 *
 * Returns: (transfer full) (element-type guint): the threads of all that the drag touches
 */
GArray *
ballast_map_chart_pick_range (BallastMapChart *self, int width, int height, double x0, double y0, double x1, double y1)
{
  g_return_val_if_fail (BALLAST_IS_MAP_CHART (self), NULL);

  const BallastMapMethods *methods = get_methods (self);
  g_auto (BallastFrame) frame = { 0 };
  GArray *threads = ballast_index_array_new ();
  BallastSpan spans[BALLAST_N_AXES];

  if (!lay_out (self, width, height, BALLAST_PALETTE_LIGHT, &frame))
    return threads;

  get_range (&frame, x0, y0, x1, y1, methods->has_points, spans);
  for (guint i = 0, n = methods->count_items (self); i < n; i++)
    {
      BallastItem item = methods->get_item (self, i);

      if (overlap (&item.spans[BALLAST_X], &spans[BALLAST_X]) && overlap (&item.spans[BALLAST_Y], &spans[BALLAST_Y]))
        add_threads (threads, &item);
    }
  return sort_threads (threads);
}

void
ballast_map_chart_draw_range (BallastMapChart *self, cairo_t *cr, int width, int height, BallastPalette palette,
                              double x0, double y0, double x1, double y1)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self) && cr != NULL);

  g_auto (BallastFrame) frame = { 0 };
  BallastSpan spans[BALLAST_N_AXES];

  if (!lay_out (self, width, height, palette, &frame))
    return;
  get_range (&frame, x0, y0, x1, y1, get_methods (self)->has_points, spans);
  draw_box (&frame, cr, spans, 0, TRUE);
}

/* Shows as much of these spans as the limits allow. */
static void
set_view (BallastMapChart *self, const BallastSpan *spans)
{
  BallastMapChartPrivate *priv = get_private (self);
  const BallastMapMethods *methods = get_methods (self);

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    {
      double length = CLAMP (spans[axis].to - spans[axis].from, priv->min_spans[axis], 1);
      double from = CLAMP ((spans[axis].from + spans[axis].to - length) / 2, 0, 1 - length);

      priv->view[axis] = length > 1 - SLACK ? (BallastSpan){ 0, 1 } : (BallastSpan){ from, from + length };
    }
  if (methods->follow_zoom != NULL &&
      methods->follow_zoom (self, priv->view[BALLAST_X].to - priv->view[BALLAST_X].from))
    priv->cursor = priv->anchor = BALLAST_NONE;
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

void
ballast_map_chart_zoom (BallastMapChart *self, int width, int height, double x, double y, double factor)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self) && factor > 0);

  BallastMapChartPrivate *priv = get_private (self);
  g_auto (BallastFrame) frame = { 0 };
  gboolean has_point = !isnan (x) && !isnan (y) && lay_out (self, width, height, BALLAST_PALETTE_LIGHT, &frame);
  BallastSpan spans[BALLAST_N_AXES];

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    {
      BallastSpan view = priv->view[axis];
      BallastSpan near =
          priv->cursor != BALLAST_NONE ? get_methods (self)->get_item (self, priv->cursor).spans[axis] : view;
      double fixed = has_point ? ballast_frame_to_place (&frame, axis, axis == BALLAST_X ? x : y)
                               : (MAX (near.from, view.from) + MIN (near.to, view.to)) / 2;
      double ratio = MAX (1 / factor, priv->min_spans[axis] / (view.to - view.from));

      spans[axis] = (BallastSpan){ fixed - (fixed - view.from) * ratio, fixed + (view.to - fixed) * ratio };
    }
  set_view (self, spans);
}

void
ballast_map_chart_zoom_to_range (BallastMapChart *self, int width, int height, double x0, double y0, double x1,
                                 double y1)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self));

  g_auto (BallastFrame) frame = { 0 };
  BallastSpan spans[BALLAST_N_AXES];

  if (!lay_out (self, width, height, BALLAST_PALETTE_LIGHT, &frame))
    return;
  get_range (&frame, x0, y0, x1, y1, fabs (y1 - y0) > REACH, spans);
  set_view (self, spans);
}

void
ballast_map_chart_zoom_to_selection (BallastMapChart *self)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self));

  BallastSpan spans[] = { { 1, 0 }, { 1, 0 } };

  for (guint i = 0, n = get_methods (self)->count_items (self); i < n; i++)
    {
      BallastItem item = get_methods (self)->get_item (self, i);

      if (holds_selection (self, &item))
        widen (spans, &item);
    }
  if (spans[BALLAST_X].from > spans[BALLAST_X].to)
    return;

  for (guint axis = 0; axis < BALLAST_N_AXES && get_methods (self)->has_points; axis++)
    {
      double margin = (spans[axis].to - spans[axis].from) / 20;

      spans[axis] = (BallastSpan){ spans[axis].from - margin, spans[axis].to + margin };
    }
  set_view (self, spans);
}

void
ballast_map_chart_reset_zoom (BallastMapChart *self)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self));

  set_view (self, (BallastSpan[]){ { 0, 1 }, { 0, 1 } });
}

static double
get_view_length (BallastMapChart *self, guint axis)
{
  return get_private (self)->view[axis].to - get_private (self)->view[axis].from;
}

gboolean
ballast_map_chart_is_zoomed (BallastMapChart *self)
{
  g_return_val_if_fail (BALLAST_IS_MAP_CHART (self), FALSE);

  return get_view_length (self, BALLAST_X) < 1 || get_view_length (self, BALLAST_Y) < 1;
}

gboolean
ballast_map_chart_can_zoom_in (BallastMapChart *self)
{
  g_return_val_if_fail (BALLAST_IS_MAP_CHART (self), FALSE);

  const double *least = get_private (self)->min_spans;

  return get_view_length (self, BALLAST_X) > least[BALLAST_X] + SLACK ||
         get_view_length (self, BALLAST_Y) > least[BALLAST_Y] + SLACK;
}

static void
shift_view (BallastMapChart *self, double dx, double dy)
{
  const BallastSpan *view = get_private (self)->view;

  set_view (self, (BallastSpan[]){ { view[BALLAST_X].from + dx, view[BALLAST_X].to + dx },
                                   { view[BALLAST_Y].from + dy, view[BALLAST_Y].to + dy } });
}

void
ballast_map_chart_pan (BallastMapChart *self, double dx, double dy)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self) && isfinite (dx) && isfinite (dy));

  shift_view (self, dx * get_view_length (self, BALLAST_X), dy * get_view_length (self, BALLAST_Y));
}

/* How far the view must move to show the item; nowhere, if the item fills it. */
static double
get_shortfall (const BallastSpan *view, const BallastSpan *item)
{
  double margin = item->from == item->to ? (view->to - view->from) / 20 : 0;
  double before = MIN (item->from - margin - view->from, 0);
  double after = MAX (item->to + margin - view->to, 0);

  return item->from <= view->from && item->to >= view->to ? 0 : before + after;
}

/* Where the cursor starts: just outside the items in view, on the side that it comes from. */
static gint64
find_start (BallastMapChart *self, gboolean is_forward)
{
  const BallastSpan *view = &get_private (self)->view[BALLAST_X];
  guint n_items = get_methods (self)->count_items (self);
  gint64 n_before = 0;

  for (guint i = 0; i < n_items; i++)
    {
      BallastSpan span = get_methods (self)->get_item (self, i).spans[BALLAST_X];

      n_before += is_forward ? span.to <= view->from + SLACK : span.from < view->to - SLACK;
    }
  return is_forward ? n_before - 1 : n_before;
}

void
ballast_map_chart_move_cursor (BallastMapChart *self, int steps, gboolean extend)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self));

  BallastMapChartPrivate *priv = get_private (self);
  gint64 last = (gint64) get_methods (self)->count_items (self) - 1;

  if (last < 0)
    return;

  gint64 position = (priv->cursor != BALLAST_NONE ? priv->cursor : find_start (self, steps >= 0)) + steps;

  priv->cursor = (guint) CLAMP (position, 0, last);
  if (!extend || priv->anchor == BALLAST_NONE)
    priv->anchor = priv->cursor;

  BallastItem item = get_methods (self)->get_item (self, priv->cursor);

  shift_view (self, get_shortfall (&priv->view[BALLAST_X], &item.spans[BALLAST_X]),
              get_shortfall (&priv->view[BALLAST_Y], &item.spans[BALLAST_Y]));
}

void
ballast_map_chart_clear_cursor (BallastMapChart *self)
{
  g_return_if_fail (BALLAST_IS_MAP_CHART (self));

  get_private (self)->cursor = get_private (self)->anchor = BALLAST_NONE;
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

/**
 * ballast_map_chart_pick_cursor:
 * @self: a chart
 *
 * Returns: (transfer full) (element-type guint): the threads of all that the cursor covers
 */
GArray *
ballast_map_chart_pick_cursor (BallastMapChart *self)
{
  g_return_val_if_fail (BALLAST_IS_MAP_CHART (self), NULL);

  BallastMapChartPrivate *priv = get_private (self);
  GArray *threads = ballast_index_array_new ();

  for (guint i = MIN (priv->cursor, priv->anchor);
       priv->cursor != BALLAST_NONE && i <= MAX (priv->cursor, priv->anchor); i++)
    {
      BallastItem item = get_methods (self)->get_item (self, i);

      add_threads (threads, &item);
    }
  return sort_threads (threads);
}
