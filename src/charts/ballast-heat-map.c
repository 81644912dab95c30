#include "charts/ballast-heat-map.h"

#include "charts/ballast-lanes-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MAX_ROW_HEIGHT = 96,
  LABEL_GAP = 6,
  MIN_PITCH_FOR_GAPS = 8,
  FIGURE_GAP = 6,
  /* Where columns share a slot, its cell is their maximum, mean and minimum, from the top. */
  N_BANDS = 3,
};

/* The scale of differences spans at least this share of the runtime, so that noise stays pale. */
#define MIN_DIFFERENCE 0.02

struct _BallastHeatMap
{
  BallastMapChart parent_instance;

  BallastLanes lanes;
  BallastHeat heat;
  double *means; /* by row, over the columns with any cost in it */
  double highest;
  double highest_named; /* leaves out the other procedures, whose sum would make all the named ones pale */
  double farthest;
};

G_DEFINE_FINAL_TYPE (BallastHeatMap, ballast_heat_map, BALLAST_TYPE_MAP_CHART)

static guint
count_items (BallastMapChart *chart)
{
  return BALLAST_HEAT_MAP (chart)->lanes.lineup->n_columns;
}

static BallastItem
get_item (BallastMapChart *chart, guint item)
{
  return ballast_lanes_get_item (&BALLAST_HEAT_MAP (chart)->lanes, item);
}

static void
prepare (BallastMapChart *chart, BallastFrame *frame)
{
  const BallastLanes *lanes = &BALLAST_HEAT_MAP (chart)->lanes;

  ballast_lanes_prepare (lanes, frame);
  frame->max_height = (int) lanes->n_rows * MAX_ROW_HEIGHT;
  for (guint row = 0; row < lanes->n_rows; row++)
    {
      g_autofree char *name = ballast_lanes_dup_row_name (lanes, row);
      int width = ballast_chart_measure_text (frame->chart, name) + 1;

      frame->label_width = MAX (frame->label_width, MIN (width, frame->width / 4));
    }
}

static double
get_top_of_scale (BallastHeatMap *self)
{
  return self->highest_named > 0 ? self->highest_named : self->highest;
}

static void
explain (BallastMapChart *chart, BallastFrame *frame)
{
  BallastHeatMap *self = BALLAST_HEAT_MAP (chart);
  gboolean is_cost = self->heat == BALLAST_HEAT_COST;
  g_autofree char *high = ballast_lanes_format (&self->lanes, is_cost ? get_top_of_scale (self) : self->farthest);
  /* Translators: the upper end of a scale of colours; %s is a cost. */
  g_autofree char *top =
      self->highest > get_top_of_scale (self) ? g_strdup_printf (_ ("%s or more"), high) : g_strdup (high);
  g_autofree char *below = g_strconcat ("−", high, NULL);
  g_autofree char *above = g_strconcat ("+", high, NULL);
  /* Translators: %s is a metric's name. */
  g_autofree char *title = g_strdup_printf (is_cost ? _ ("Exclusive %s") : _ ("Exclusive %s, less the row’s mean"),
                                            ballast_metric_get_name (self->lanes.matrix->metric));

  ballast_keys_add_heading (frame->keys, title);
  ballast_keys_add_ramp (frame->keys, is_cost ? BALLAST_RAMP_AMOUNT : BALLAST_RAMP_DIFFERENCE, is_cost ? "0" : below,
                         is_cost ? top : above);
  ballast_lanes_explain (&self->lanes, frame);
  if (ballast_lanes_are_dense (&self->lanes, frame))
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE, "%s",
                        _ ("Columns share pixels: from its top, each row shows their maximum, mean and minimum"));
}

/* No cost at all leaves the cell blank. */
static guint32
get_color (BallastHeatMap *self, BallastPalette palette, guint row, double value)
{
  if (value == 0)
    return 0;
  if (self->heat == BALLAST_HEAT_COST)
    return ballast_ramp_get_rgba (BALLAST_RAMP_AMOUNT, palette, value / get_top_of_scale (self));
  return ballast_ramp_get_rgba (BALLAST_RAMP_DIFFERENCE, palette,
                                0.5 + (value - self->means[row]) / (2 * self->farthest));
}

static double
get_row_edge (BallastHeatMap *self, const BallastFrame *frame, double row)
{
  return round (frame->plot.y + frame->plot.height * row / self->lanes.n_rows);
}

/* Neighbours of one colour are one rectangle, which keeps an SVG file small. */
static void
draw_band (const BallastStrip *strip, cairo_t *cr, const guint32 *colors, double top, double bottom)
{
  int gap = strip->pitch >= MIN_PITCH_FOR_GAPS;

  for (guint first = 0, end = 1; first < strip->n_slots; first = end++)
    {
      while (gap == 0 && end < strip->n_slots && colors[end] == colors[first])
        end++;

      double left = ballast_strip_get_slot (strip, first).from;

      if (colors[first] != 0)
        ballast_fill_rectangle (cr, colors[first], left, top,
                                MAX (ballast_strip_get_slot (strip, end - 1).to - gap, left), bottom);
    }
}

/* Either all whole cells have their figure, or none. */
static gboolean
has_room_for_figures (BallastHeatMap *self, const BallastStrip *strip)
{
  g_autofree char *highest = ballast_lanes_format (&self->lanes, self->highest);

  return strip->pitch >= FIGURE_GAP + ballast_chart_measure_text (strip->frame->chart, "88.8 ms") &&
         strip->pitch >= FIGURE_GAP + ballast_chart_measure_text (strip->frame->chart, highest);
}

static void
draw_figures (BallastHeatMap *self, const BallastStrip *strip, cairo_t *cr, guint row, const guint32 *colors, double y)
{
  for (guint i = 0; i < strip->n_slots; i++)
    {
      BallastStripSlot slot = ballast_strip_get_slot (strip, i);
      g_autofree char *text =
          ballast_lanes_format (&self->lanes, ballast_lineup_get_row (self->lanes.lineup, row)[slot.begin]);
      int room = (int) (slot.to - slot.from) - 2;

      ballast_set_source_rgba (cr, ballast_get_contrasting_rgba (colors[i]));
      if (colors[i] != 0 && ballast_chart_measure_text (strip->frame->chart, text) < room)
        ballast_frame_show_text (strip->frame, cr, text, (slot.from + slot.to) / 2, y, 0.5, room);
    }
}

static void
draw_row (BallastHeatMap *self, const BallastStrip *strip, cairo_t *cr, guint row)
{
  const BallastFrame *frame = strip->frame;
  gsize n = strip->n_slots;
  g_autofree guint32 *colors = g_new0 (guint32, N_BANDS * n);
  double top = get_row_edge (self, frame, row);
  double height = get_row_edge (self, frame, row + 1) - top;
  guint n_bands = strip->is_dense && height >= N_BANDS ? N_BANDS : 1;

  height -= height > 4 * N_BANDS ? 1 + strip->is_dense : 0;
  for (guint i = 0; i < n; i++)
    {
      BallastStripSlot slot = ballast_strip_get_slot (strip, i);
      BallastExtremes extremes = ballast_summarize_slot (ballast_lineup_get_row (self->lanes.lineup, row), &slot);

      colors[i] = get_color (self, frame->palette, row, extremes.max);
      colors[n + i] = get_color (self, frame->palette, row, extremes.mean);
      colors[2 * n + i] = get_color (self, frame->palette, row, extremes.min);
    }

  for (guint band = 0; band < n_bands; band++)
    draw_band (strip, cr, colors + band * n, top + round (height * band / n_bands),
               top + round (height * (band + 1) / n_bands));
  if (has_room_for_figures (self, strip) && height >= frame->plot.line_height)
    draw_figures (self, strip, cr, row, colors, top + height / 2);
}

static void
draw (BallastMapChart *chart, const BallastFrame *frame, cairo_t *cr)
{
  BallastHeatMap *self = BALLAST_HEAT_MAP (chart);
  BallastStrip strip = ballast_lanes_get_strip (&self->lanes, frame);
  double taken = -INFINITY;

  ballast_lanes_draw (&self->lanes, &strip, cr);
  for (guint row = 0; row < self->lanes.n_rows; row++)
    {
      g_autofree char *name = ballast_lanes_dup_row_name (&self->lanes, row);
      gboolean waits = self->lanes.matrix->rows[row].activity != BALLAST_ACTIVITY_WORK;
      double y = get_row_edge (self, frame, row + 0.5);

      draw_row (self, &strip, cr, row);
      if (y - taken < 0.8 * frame->plot.line_height)
        continue;
      taken = y;
      ballast_palette_set_source (frame->palette, waits ? BALLAST_INK_WORST : BALLAST_INK_TEXT, cr);
      ballast_frame_show_text (frame, cr, name, frame->plot.x - LABEL_GAP, y, 1, frame->label_width);
    }
}

static guint
find_row (BallastHeatMap *self, const BallastFrame *frame, double y)
{
  for (guint row = 0; frame != NULL && row < self->lanes.n_rows; row++)
    if (y >= get_row_edge (self, frame, row) && y < get_row_edge (self, frame, row + 1))
      return row;
  return BALLAST_NONE;
}

static guint
find (BallastMapChart *chart, const BallastFrame *frame, double x, double y)
{
  BallastHeatMap *self = BALLAST_HEAT_MAP (chart);
  BallastLineup *lineup = self->lanes.lineup;
  guint row = find_row (self, frame, y);

  return ballast_lanes_find (
      &self->lanes, frame,
      row != BALLAST_NONE ? ballast_lineup_get_row (lineup, row) : ballast_lineup_get_work (lineup), x);
}

static char *
describe (BallastMapChart *chart, guint item, const BallastFrame *frame, double x, double y)
{
  BallastHeatMap *self = BALLAST_HEAT_MAP (chart);

  return ballast_lanes_describe (&self->lanes, item, find_row (self, frame, y), frame);
}

static guint
find_symbol (BallastMapChart *chart, guint item, const BallastFrame *frame, double y)
{
  BallastHeatMap *self = BALLAST_HEAT_MAP (chart);
  guint row = find_row (self, frame, y);

  return row != BALLAST_NONE ? self->lanes.matrix->rows[row].symbol : BALLAST_NONE;
}

static void
ballast_heat_map_finalize (GObject *object)
{
  BallastHeatMap *self = BALLAST_HEAT_MAP (object);

  ballast_lanes_clear (&self->lanes);
  g_free (self->means);

  G_OBJECT_CLASS (ballast_heat_map_parent_class)->finalize (object);
}

static void
ballast_heat_map_class_init (BallastHeatMapClass *klass)
{
  static const BallastMapMethods methods = {
    .count_items = count_items,
    .get_item = get_item,
    .prepare = prepare,
    .explain = explain,
    .draw = draw,
    .find = find,
    .describe = describe,
    .find_symbol = find_symbol,
  };

  G_OBJECT_CLASS (klass)->finalize = ballast_heat_map_finalize;
  BALLAST_MAP_CHART_CLASS (klass)->methods = &methods;
}

static void
ballast_heat_map_init (BallastHeatMap *self)
{
}

static void
measure_row (BallastHeatMap *self, guint row)
{
  BallastLineup *lineup = self->lanes.lineup;
  const double *values = ballast_lineup_get_row (lineup, row);
  double sum = 0;
  double least = INFINITY;
  double most = -INFINITY;
  guint n = 0;

  for (guint column = 0; column < lineup->n_columns; column++)
    if (values[column] != 0)
      {
        sum += values[column];
        least = MIN (least, values[column]);
        most = MAX (most, values[column]);
        n++;
      }
  if (n == 0)
    return;

  self->means[row] = sum / n;
  self->highest = MAX (self->highest, most);
  if (self->lanes.matrix->rows[row].symbol != BALLAST_NONE)
    self->highest_named = MAX (self->highest_named, most);
  self->farthest = fmax (self->farthest, fmax (most - self->means[row], self->means[row] - least));
}

/**
 * ballast_heat_map_new:
 * @lineup: the columns and their costs
 *
 * Returns: (transfer full): a heat map of the costs
 */
BallastHeatMap *
ballast_heat_map_new (BallastLineup *lineup)
{
  g_return_val_if_fail (BALLAST_IS_LINEUP (lineup), NULL);

  BallastHeatMap *self = g_object_new (BALLAST_TYPE_HEAT_MAP, NULL);

  ballast_lanes_init (&self->lanes, BALLAST_MAP_CHART (self), lineup);
  self->means = g_new0 (double, self->lanes.n_rows);
  self->farthest = MIN_DIFFERENCE * lineup->matrix->longest;
  for (guint row = 0; row < self->lanes.n_rows; row++)
    measure_row (self, row);
  return self;
}

void
ballast_heat_map_set_heat (BallastHeatMap *self, BallastHeat heat)
{
  g_return_if_fail (BALLAST_IS_HEAT_MAP (self));

  self->heat = heat;
  ballast_chart_emit_changed (BALLAST_CHART (self));
}
