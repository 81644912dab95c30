#include "charts/ballast-flame-graph-private.h"

#include <math.h>

enum
{
  /* For a graph that is asked for its words before it was ever drawn. */
  DEFAULT_WIDTH = 1000,
  /* What an export puts around a chart. */
  EXPORT_MARGINS = 32,
};

G_DEFINE_FINAL_TYPE (BallastFlameGraph, ballast_flame_graph, BALLAST_TYPE_CHART)

static void
clear_key (gpointer key)
{
  g_object_unref (((BallastFlameKey *) key)->layout);
}

static const BallastFlameBox *
find_box_at (BallastFlameGraph *self, int width, double x, double y)
{
  ballast_flame_graph_lay_out (self, width);

  double level = floor ((y - self->boxes_y) / self->level_height);

  /* A box is drawn on the pixels whose middles it covers. */
  return level >= 0 && level < self->n_levels
             ? ballast_flame_boxes_find_at (self->boxes, (guint) level, (floor (x) + 0.5) / self->width)
             : NULL;
}

static const BallastFlameBox *
find_box_of (BallastFlameGraph *self, int width, guint row)
{
  ballast_flame_graph_lay_out (self, width);

  const BallastFlameBox *box = ballast_flame_boxes_find_row (self->boxes, row);

  return box != NULL && box->level < self->n_levels ? box : NULL;
}

static char *
ballast_flame_graph_dup_tooltip (BallastChart *chart, int width, int height, double x, double y)
{
  BallastFlameGraph *self = BALLAST_FLAME_GRAPH (chart);
  const BallastFlameBox *box = find_box_at (self, width, x, y);

  return box != NULL ? ballast_flame_graph_describe_box (self, box) : NULL;
}

static char *
ballast_flame_graph_dup_text (BallastChart *chart)
{
  BallastFlameGraph *self = BALLAST_FLAME_GRAPH (chart);

  ballast_flame_graph_lay_out (self, self->width);
  return ballast_flame_graph_describe (self);
}

static void
ballast_flame_graph_finalize (GObject *object)
{
  BallastFlameGraph *self = BALLAST_FLAME_GRAPH (object);

  g_clear_object (&self->widths.view);
  g_clear_object (&self->changes.view);
  g_clear_object (&self->changes.pairing);
  g_clear_object (&self->search);
  g_clear_pointer (&self->boxes, ballast_flame_boxes_free);
  g_array_unref (self->keys);
  g_object_unref (self->notes);
  for (guint hue = 0; hue < BALLAST_FLAME_N_HUES; hue++)
    g_free (self->hue_names[hue]);

  G_OBJECT_CLASS (ballast_flame_graph_parent_class)->finalize (object);
}

static void
ballast_flame_graph_class_init (BallastFlameGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_flame_graph_finalize;
  BALLAST_CHART_CLASS (klass)->draw = ballast_flame_graph_draw;
  BALLAST_CHART_CLASS (klass)->dup_tooltip = ballast_flame_graph_dup_tooltip;
  BALLAST_CHART_CLASS (klass)->dup_text = ballast_flame_graph_dup_text;
}

static void
ballast_flame_graph_init (BallastFlameGraph *self)
{
  self->max_depth = G_MAXUINT;
  self->selected = BALLAST_NONE;
  self->hovered = BALLAST_NONE;
  self->matched = NAN;
  self->width = DEFAULT_WIDTH;
  self->keys = g_array_new (FALSE, FALSE, sizeof (BallastFlameKey));
  g_array_set_clear_func (self->keys, clear_key);
  self->notes = ballast_chart_create_layout (BALLAST_CHART (self), "");
  pango_layout_set_wrap (self->notes, PANGO_WRAP_WORD_CHAR);
}

/**
 * ballast_flame_graph_new:
 * @view: the rows to draw
 * @measure: their widths; a minimum, maximum or deviation gives way to the mean, which adds up
 *
 * Returns: (transfer full): a flame graph of the whole view
 */
BallastFlameGraph *
ballast_flame_graph_new (BallastView *view, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (view) && measure != NULL, NULL);

  BallastTrial *trial = ballast_view_get_trial (view);

  g_return_val_if_fail (measure->metric < ballast_trial_get_n_metrics (trial), NULL);

  BallastFlameGraph *self = g_object_new (BALLAST_TYPE_FLAME_GRAPH, NULL);

  self->widths = (BallastFlameWidths){ g_object_ref (view), *measure };
  self->has_modules = ballast_flame_trial_has_modules (trial);
  self->replaces_statistic = measure->statistic == BALLAST_STATISTIC_MIN ||
                             measure->statistic == BALLAST_STATISTIC_MAX ||
                             measure->statistic == BALLAST_STATISTIC_STDDEV;
  if (self->replaces_statistic)
    self->widths.measure.statistic = ballast_trial_has_statistic (trial, measure->metric, BALLAST_STATISTIC_MEAN)
                                         ? BALLAST_STATISTIC_MEAN
                                         : BALLAST_STATISTIC_SUM;
  return self;
}

/**
 * ballast_flame_graph_get_view:
 * @self: a flame graph
 *
 * Returns: (transfer none): the view that it draws
 */
BallastView *
ballast_flame_graph_get_view (BallastFlameGraph *self)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), NULL);

  return self->widths.view;
}

static void
discard_layout (BallastFlameGraph *self)
{
  g_clear_pointer (&self->boxes, ballast_flame_boxes_free);
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

void
ballast_flame_graph_set_scale (BallastFlameGraph *self, BallastScale scale)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self));

  if (self->scale == scale)
    return;
  self->scale = scale;
  discard_layout (self);
}

void
ballast_flame_graph_set_color (BallastFlameGraph *self, BallastFlameColor color)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self));

  if (self->color == color)
    return;
  self->color = color;
  discard_layout (self);
}

void
ballast_flame_graph_set_max_depth (BallastFlameGraph *self, guint n_levels)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self));

  if (self->max_depth == n_levels)
    return;
  self->max_depth = n_levels;
  discard_layout (self);
}

/**
 * ballast_flame_graph_set_search:
 * @self: a flame graph
 * @search: (nullable): a search of the graph's view
 *
 * Dims all but the matches, and says how much of the cost they hold.
 */
void
ballast_flame_graph_set_search (BallastFlameGraph *self, BallastSearch *search)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self));
  g_return_if_fail (search == NULL || BALLAST_IS_SEARCH (search));

  if (!g_set_object (&self->search, search))
    return;
  self->matched = NAN;
  discard_layout (self);
}

/**
 * ballast_flame_graph_set_top:
 * @self: a flame graph
 * @row: the row that is to fill the width, or %BALLAST_ROOT_ROW
 *
 * Zooms in or out.
 */
void
ballast_flame_graph_set_top (BallastFlameGraph *self, guint row)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self) && row != BALLAST_NONE);

  if (self->top == row)
    return;
  self->top = row;
  self->matched = NAN;
  discard_layout (self);
}

guint
ballast_flame_graph_get_top (BallastFlameGraph *self)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), BALLAST_ROOT_ROW);

  return self->top;
}

static void
set_outlined_row (BallastFlameGraph *self, guint *place, guint row)
{
  if (*place == row)
    return;
  *place = row;
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

void
ballast_flame_graph_set_selected (BallastFlameGraph *self, guint row)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self));

  set_outlined_row (self, &self->selected, row);
}

guint
ballast_flame_graph_get_selected (BallastFlameGraph *self)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), BALLAST_NONE);

  return self->selected;
}

void
ballast_flame_graph_set_hovered (BallastFlameGraph *self, guint row)
{
  g_return_if_fail (BALLAST_IS_FLAME_GRAPH (self));

  set_outlined_row (self, &self->hovered, row);
}

guint
ballast_flame_graph_begin_haste (BallastFlameGraph *self)
{
  enum
  {
    PATIENCE_MS = 20,
  };

  return self->changes.view != NULL ? ballast_aligned_view_begin_haste (self->changes.view, PATIENCE_MS)
                                    : ballast_view_begin_haste (self->widths.view, PATIENCE_MS);
}

gboolean
ballast_flame_graph_end_haste (BallastFlameGraph *self, guint mark)
{
  return self->changes.view != NULL ? ballast_aligned_view_end_haste (self->changes.view, mark)
                                    : ballast_view_end_haste (self->widths.view, mark);
}

static void
figures_arrived (BallastFlameGraph *self)
{
  if (!self->awaits_figures || (self->changes.view != NULL ? ballast_aligned_view_awaits_figures (self->changes.view)
                                                           : ballast_view_awaits_figures (self->widths.view)))
    return;
  self->awaits_figures = FALSE;
  ballast_chart_emit_changed (BALLAST_CHART (self));
}

/**
 * ballast_flame_graph_prepare:
 * @self: a flame graph
 * @width: the width at which it is drawn
 *
 * For a caller that must not block its main loop: lays the graph out in haste, and from now on colours it so too. The
 * graph has changed when the figures that were put off have arrived.
 *
 * Returns: whether it can be drawn at once
 */
gboolean
ballast_flame_graph_prepare (BallastFlameGraph *self, int width)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), FALSE);

  if (!self->is_hasty)
    g_signal_connect_object (self->changes.view != NULL ? (gpointer) self->changes.view : self->widths.view,
                             "figures-arrived", G_CALLBACK (figures_arrived), self, G_CONNECT_SWAPPED);
  self->is_hasty = TRUE;

  guint mark = ballast_flame_graph_begin_haste (self);

  ballast_flame_graph_lay_out (self, width);
  if (ballast_flame_graph_end_haste (self, mark))
    return TRUE;

  g_clear_pointer (&self->boxes, ballast_flame_boxes_free);
  self->matched = NAN;
  self->awaits_figures = TRUE;
  return FALSE;
}

/**
 * ballast_flame_graph_get_natural_height:
 * @self: a flame graph
 * @width: the width at which it is drawn
 *
 * Returns: the height of the legend, the axis, all levels and the notes
 */
int
ballast_flame_graph_get_natural_height (BallastFlameGraph *self, int width)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), 0);

  ballast_flame_graph_lay_out (self, width);
  return self->height;
}

/**
 * ballast_flame_graph_pick:
 * @self: a flame graph
 * @width: the width at which it is drawn
 * @x: the distance from its left edge
 * @y: the distance from its top
 *
 * Returns: the row at that point, or %BALLAST_NONE
 */
guint
ballast_flame_graph_pick (BallastFlameGraph *self, int width, double x, double y)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), BALLAST_NONE);

  const BallastFlameBox *box = find_box_at (self, width, x, y);

  return box != NULL ? box->row : BALLAST_NONE;
}

/**
 * ballast_flame_graph_get_box:
 * @self: a flame graph
 * @width: the width at which it is drawn
 * @row: a row of its view
 * @box: (out caller-allocates): where the row is drawn
 *
 * Returns: whether the row is drawn
 */
gboolean
ballast_flame_graph_get_box (BallastFlameGraph *self, int width, guint row, cairo_rectangle_int_t *box)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self) && box != NULL, FALSE);

  const BallastFlameBox *found = find_box_of (self, width, row);

  if (found != NULL)
    *box = ballast_flame_graph_place_box (self, found);
  return found != NULL;
}

static guint
step_sideways (BallastFlameBoxes *boxes, const BallastFlameBox *box, int direction)
{
  gssize begin = ballast_flame_boxes_get_level_start (boxes, box->level);
  gssize end = ballast_flame_boxes_get_level_start (boxes, box->level + 1);

  for (gssize i = box - ballast_flame_box_at (boxes, 0) + direction; i >= begin && i < end; i += direction)
    if (ballast_flame_box_at (boxes, i)->row != BALLAST_NONE)
      return (guint) i;
  return BALLAST_NONE;
}

/**
 * ballast_flame_graph_step:
 * @self: a flame graph
 * @width: the width at which it is drawn
 * @row: where to start, or %BALLAST_NONE
 * @step: which way
 *
 * Returns: the row of the next box that way: @row itself at an edge, and the top row if @row is not drawn
 */
guint
ballast_flame_graph_step (BallastFlameGraph *self, int width, guint row, BallastFlameStep step)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), BALLAST_NONE);

  const BallastFlameBox *box = find_box_of (self, width, row);

  if (box == NULL)
    return self->top;

  guint next = step == BALLAST_FLAME_STEP_UP ? box->parent
               : step == BALLAST_FLAME_STEP_DOWN
                   ? box->first_child
                   : step_sideways (self->boxes, box, step == BALLAST_FLAME_STEP_LEFT ? -1 : 1);
  guint next_row = next != BALLAST_NONE ? ballast_flame_box_at (self->boxes, next)->row : BALLAST_NONE;

  return next_row != BALLAST_NONE ? next_row : row;
}

/**
 * ballast_flame_graph_export_whole:
 * @self: a flame graph
 * @path: (type filename): the file to write; its ending chooses SVG, PNG or PDF
 * @width: the picture's width
 * @error: return location for an error
 *
 * Writes the whole graph, without the outlines of the selected and hovered rows.
 *
 * Returns: whether the file was written
 */
gboolean
ballast_flame_graph_export_whole (BallastFlameGraph *self, const char *path, int width, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), FALSE);

  int height = ballast_flame_graph_get_natural_height (self, width - EXPORT_MARGINS) + EXPORT_MARGINS;
  guint selected = self->selected;
  guint hovered = self->hovered;
  gboolean is_hasty = self->is_hasty;

  if (ballast_chart_get_title (BALLAST_CHART (self)) != NULL)
    height += 2 * self->line_height;

  self->selected = self->hovered = BALLAST_NONE;
  self->is_hasty = FALSE;
  gboolean is_written = ballast_chart_export (BALLAST_CHART (self), path, width, height, error);
  self->selected = selected;
  self->hovered = hovered;
  self->is_hasty = is_hasty;
  return is_written;
}
