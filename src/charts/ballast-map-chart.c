#include "charts/ballast-map-state-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MIN_MARK = 3,
  STRIP_HEIGHT = 4,
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastMapChart, ballast_map_chart, BALLAST_TYPE_CHART)

BallastMapChartPrivate *
ballast_map_chart_get_state (BallastMapChart *self)
{
  return ballast_map_chart_get_instance_private (self);
}

/* Fails if there is no room for marks. */
gboolean
ballast_map_chart_lay_out (BallastMapChart *self, int width, int height, BallastPalette palette, BallastFrame *frame)
{
  ballast_frame_init (frame, BALLAST_CHART (self), width, height, palette, ballast_map_chart_get_state (self)->view);
  ballast_map_chart_get_methods (self)->prepare (self, frame);
  ballast_frame_fit_width (frame);
  ballast_map_chart_get_methods (self)->explain (self, frame);
  return ballast_frame_fit_height (frame);
}

/* Lays the chart out, and finds the item at a point that is on the plot, just above it or on its labels. */
guint
ballast_map_chart_find_item (BallastMapChart *self, int width, int height, double x, double y, BallastFrame *frame)
{
  const BallastPlot *plot = &frame->plot;

  if (!ballast_map_chart_lay_out (self, width, height, BALLAST_PALETTE_LIGHT, frame) ||
      !(x >= plot->x - BALLAST_MAP_REACH && x < plot->x + plot->width + BALLAST_MAP_REACH && y >= 0 &&
        y <= plot->y + plot->height + plot->line_height))
    return BALLAST_NONE;
  return ballast_map_chart_get_methods (self)->find (self, frame, x, y);
}

gboolean
ballast_map_chart_holds_selection (BallastMapChart *self, const BallastItem *item)
{
  for (guint i = 0; i < item->n_threads; i++)
    if (ballast_map_chart_is_selected (self, item->threads[i]))
      return TRUE;
  return FALSE;
}

static char *
describe_cursor (BallastMapChart *self)
{
  BallastMapChartPrivate *priv = ballast_map_chart_get_state (self);

  if (priv->cursor == BALLAST_NONE)
    return NULL;
  if (priv->cursor == priv->anchor)
    return ballast_map_chart_get_methods (self)->describe (self, priv->cursor, NULL, NAN, NAN);

  g_autoptr (GArray) threads = ballast_map_chart_pick_cursor (self);

  return ballast_trial_describe_threads (priv->trial, &g_array_index (threads, guint, 0), threads->len);
}

/* A strip under the items that hold a selected thread, and a thinner one above them. */
static void
draw_selection (BallastMapChart *self, const BallastFrame *frame, cairo_t *cr)
{
  const BallastPlot *plot = &frame->plot;
  guint32 rgba = ballast_palette_get_rgba (frame->palette, BALLAST_INK_CHOSEN);
  guint n_items = ballast_map_chart_get_methods (self)->count_items (self);
  double from = plot->x;
  double to = plot->x;

  for (guint i = 0; i <= n_items; i++)
    {
      BallastItem item = i < n_items ? ballast_map_chart_get_methods (self)->get_item (self, i) : (BallastItem){ NULL };
      double left = MAX (round (ballast_frame_to_pixel (frame, BALLAST_X, item.spans[BALLAST_X].from)), plot->x);
      double right =
          MIN (round (ballast_frame_to_pixel (frame, BALLAST_X, item.spans[BALLAST_X].to)), plot->x + plot->width);

      if (i < n_items && (right < left || !ballast_map_chart_holds_selection (self, &item)))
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

void
ballast_widen_spans (BallastSpan *spans, const BallastItem *item)
{
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    spans[axis] =
        (BallastSpan){ MIN (spans[axis].from, item->spans[axis].from), MAX (spans[axis].to, item->spans[axis].to) };
}

static void
draw_cursor (BallastMapChart *self, const BallastFrame *frame, cairo_t *cr)
{
  BallastMapChartPrivate *priv = ballast_map_chart_get_state (self);
  BallastSpan spans[] = { { 1, 0 }, { 1, 0 } };

  for (guint i = MIN (priv->cursor, priv->anchor); i <= MAX (priv->cursor, priv->anchor); i++)
    {
      BallastItem item = ballast_map_chart_get_methods (self)->get_item (self, i);

      ballast_widen_spans (spans, &item);
    }
  ballast_frame_draw_box (frame, cr, spans,
                          ballast_map_chart_get_methods (self)->has_points ? BALLAST_MAP_REACH + 1 : 1, FALSE);
}

static void
draw_status (BallastMapChart *self, const BallastFrame *frame, cairo_t *cr)
{
  g_autofree char *cursor = describe_cursor (self);
  g_auto (GStrv) lines = g_strsplit (cursor != NULL ? cursor : "", "\n", -1);
  g_autofree char *line = g_strjoinv (" · ", lines);
  const char *text = cursor != NULL ? line : ballast_map_chart_get_state (self)->selection_text;

  ballast_palette_set_source (frame->palette, cursor != NULL ? BALLAST_INK_TEXT : BALLAST_INK_CHOSEN, cr);
  if (text != NULL)
    ballast_frame_show_text (frame, cr, text, 0, frame->status_y + frame->plot.line_height / 2.0, 0, frame->width);
}

static void
ballast_map_chart_draw (BallastChart *chart, cairo_t *cr, int width, int height, BallastPalette palette)
{
  BallastMapChart *self = BALLAST_MAP_CHART (chart);
  g_auto (BallastFrame) frame = { 0 };

  if (!ballast_map_chart_lay_out (self, width, height, palette, &frame))
    {
      ballast_legend_draw (frame.legend, cr, palette, 0);
      return;
    }

  ballast_frame_draw_rulers (&frame, cr);
  cairo_save (cr);
  ballast_map_chart_get_methods (self)->draw (self, &frame, cr);
  cairo_restore (cr);
  if (ballast_map_chart_get_state (self)->is_selected != NULL && !ballast_map_chart_get_methods (self)->has_points)
    draw_selection (self, &frame, cr);
  if (ballast_map_chart_get_state (self)->cursor != BALLAST_NONE)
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
  guint item = ballast_map_chart_find_item (self, width, height, x, y, &frame);

  return item != BALLAST_NONE ? ballast_map_chart_get_methods (self)->describe (self, item, &frame, x, y) : NULL;
}

static char *
ballast_map_chart_dup_text (BallastChart *chart)
{
  BallastMapChart *self = BALLAST_MAP_CHART (chart);
  g_auto (BallastFrame) frame = { 0 };
  g_autofree char *cursor = describe_cursor (self);

  ballast_frame_init (&frame, chart, 0, 0, BALLAST_PALETTE_LIGHT, ballast_map_chart_get_state (self)->view);
  if (cursor != NULL)
    ballast_legend_add (frame.legend, BALLAST_KEY_NONE, "%s", cursor);
  ballast_map_chart_get_methods (self)->explain (self, &frame);
  if (ballast_map_chart_get_state (self)->selection_text != NULL)
    ballast_legend_add (frame.legend, BALLAST_KEY_NONE, "%s", ballast_map_chart_get_state (self)->selection_text);
  return ballast_legend_dup_text (frame.legend);
}

static void
ballast_map_chart_finalize (GObject *object)
{
  BallastMapChartPrivate *priv = ballast_map_chart_get_state (BALLAST_MAP_CHART (object));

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
  *ballast_map_chart_get_state (self) =
      (BallastMapChartPrivate){ .view = { { 0, 1 }, { 0, 1 } }, .cursor = BALLAST_NONE, .anchor = BALLAST_NONE };
}

void
ballast_map_chart_set_up (BallastMapChart *self, BallastTrial *trial, double min_x_span, double min_y_span)
{
  BallastMapChartPrivate *priv = ballast_map_chart_get_state (self);

  g_set_object (&priv->trial, trial);
  priv->min_spans[BALLAST_X] = MIN (min_x_span, 1);
  priv->min_spans[BALLAST_Y] = MIN (min_y_span, 1);
}

BallastScale
ballast_map_chart_get_scale (BallastMapChart *self)
{
  return ballast_map_chart_get_state (self)->scale;
}

gboolean
ballast_map_chart_is_selected (BallastMapChart *self, guint thread)
{
  return ballast_map_chart_get_state (self)->is_selected != NULL &&
         ballast_map_chart_get_state (self)->is_selected[thread];
}

BallastThreadCaption
ballast_map_chart_get_caption (BallastMapChart *self, BallastVariable *variable)
{
  BallastTrial *trial = ballast_variable_get_trial (variable);

  return (BallastThreadCaption){ trial, ballast_variable_get_series (variable),
                                 ballast_trial_get_metric (trial, ballast_variable_get_metric (variable)),
                                 ballast_variable_get_quantity (variable), ballast_map_chart_get_state (self)->scale };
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

  ballast_map_chart_get_state (self)->scale = scale;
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

  BallastMapChartPrivate *priv = ballast_map_chart_get_state (self);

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
