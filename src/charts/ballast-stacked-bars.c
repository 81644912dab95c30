#include "charts/ballast-stacked-bars.h"

#include "charts/ballast-lanes-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MIN_PITCH_FOR_GAPS = 5,
  MAX_BAR_WIDTH = 120,
};

/* A procedure that stays below this share of the tallest bar everywhere cannot be seen, and gets no key. */
#define VISIBLE_SHARE 0.002
#define HEADROOM 1.02

typedef struct
{
  guint row;
  guint nth; /* of those that work, or of those that wait */
  gboolean is_visible;
} Layer;

struct _BallastStackedBars
{
  BallastMapChart parent_instance;

  BallastLanes lanes;
  GArray *layers; /* from the bottom */
  double highest;
};

G_DEFINE_FINAL_TYPE (BallastStackedBars, ballast_stacked_bars, BALLAST_TYPE_MAP_CHART)

static guint
count_items (BallastMapChart *chart)
{
  return BALLAST_STACKED_BARS (chart)->lanes.lineup->n_columns;
}

static BallastItem
get_item (BallastMapChart *chart, guint item)
{
  return ballast_lanes_get_item (&BALLAST_STACKED_BARS (chart)->lanes, item);
}

static const Layer *
get_layer (BallastStackedBars *self, guint layer)
{
  return &g_array_index (self->layers, Layer, layer);
}

static guint32
get_color (BallastStackedBars *self, const Layer *layer, BallastPalette palette)
{
  const BallastMatrixRow *row = &self->lanes.matrix->rows[layer->row];

  return row->symbol != BALLAST_NONE ? ballast_activity_get_rgba (row->activity, layer->nth)
                                     : ballast_get_neutral_rgba (palette);
}

static void
prepare (BallastMapChart *chart, BallastFrame *frame)
{
  BallastStackedBars *self = BALLAST_STACKED_BARS (chart);
  BallastRuler *ruler = &frame->rulers[BALLAST_Y];

  ballast_lanes_prepare (&self->lanes, frame);
  ruler->range.high = HEADROOM * self->highest;
  ruler->title = ballast_lanes_dup_value_title (&self->lanes, self->highest, &ruler->range.unit);
}

static void
explain (BallastMapChart *chart, BallastFrame *frame)
{
  BallastStackedBars *self = BALLAST_STACKED_BARS (chart);
  const char *heading = NULL;

  for (guint i = 0; i < self->layers->len; i++)
    {
      const Layer *layer = get_layer (self, i);
      const char *kind =
          self->lanes.matrix->rows[layer->row].activity == BALLAST_ACTIVITY_WORK ? _ ("Work") : _ ("Waiting");

      if (!layer->is_visible)
        continue;
      if (g_strcmp0 (kind, heading) != 0)
        ballast_keys_add_heading (frame->keys, kind);
      heading = kind;
      ballast_keys_add_swatch (frame->keys, get_color (self, layer, frame->palette),
                               self->lanes.matrix->rows[layer->row].symbol != BALLAST_NONE
                                   ? ballast_thread_matrix_get_name (self->lanes.matrix, layer->row)
                                   : _ ("Others, with their waits"));
    }
  ballast_lanes_explain (&self->lanes, frame);
  if (ballast_lanes_are_dense (&self->lanes, frame))
    ballast_legend_add (
        frame->legend, BALLAST_KEY_NONE, "%s",
        _ ("Columns share pixels: a bar is their mean, or an outlier’s own. Lines mark their least and most work, and a shadow their greatest total"));
}

/* The columns whose mean a slot's bar shows. */
static BallastStripSlot
get_shown (BallastStackedBars *self, BallastStripSlot slot)
{
  guint outlier = ballast_lanes_find_outlier (&self->lanes, &slot);

  return outlier != BALLAST_NONE ? (BallastStripSlot){ outlier, outlier + 1, slot.from, slot.to } : slot;
}

static double
get_thickness (BallastStackedBars *self, guint layer, const BallastStripSlot *slot)
{
  return fmax (
      ballast_summarize_slot (ballast_lineup_get_row (self->lanes.lineup, get_layer (self, layer)->row), slot).mean, 0);
}

static double
get_y (const BallastFrame *frame, double value)
{
  return round (ballast_frame_locate (frame, BALLAST_Y, value));
}

static void
draw_bar (BallastStackedBars *self, const BallastFrame *frame, cairo_t *cr, const BallastStripSlot *slot, double inset)
{
  double left = slot->from + floor (inset);
  double right = MAX (slot->to - ceil (inset), left);
  double sum = 0;

  for (guint layer = 0; layer < self->layers->len; layer++)
    {
      double bottom = get_y (frame, sum);

      sum += get_thickness (self, layer, slot);
      ballast_fill_rectangle (cr, get_color (self, get_layer (self, layer), frame->palette), left, get_y (frame, sum),
                              right, bottom);
    }
}

static void
draw_envelope (BallastStackedBars *self, const BallastStrip *strip, cairo_t *cr, gboolean is_upper)
{
  for (guint i = 0; i < strip->n_slots; i++)
    {
      BallastStripSlot slot = ballast_strip_get_slot (strip, i);
      BallastExtremes work = ballast_summarize_slot (ballast_lineup_get_work (self->lanes.lineup), &slot);
      double y = get_y (strip->frame, is_upper ? work.max : work.min) + 0.5;

      cairo_line_to (cr, slot.from + 0.5, y);
      cairo_line_to (cr, slot.to - 0.5, y);
    }
  ballast_palette_set_source (strip->frame->palette, BALLAST_INK_TEXT, cr);
  cairo_set_line_width (cr, 1);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_stroke (cr);
}

static void
draw (BallastMapChart *chart, const BallastFrame *frame, cairo_t *cr)
{
  BallastStackedBars *self = BALLAST_STACKED_BARS (chart);
  BallastStrip strip = ballast_lanes_get_strip (&self->lanes, frame);
  double inset =
      strip.pitch < MIN_PITCH_FOR_GAPS ? 0 : MAX (floor (strip.pitch / 6), MAX (strip.pitch - MAX_BAR_WIDTH, 1)) / 2;

  ballast_lanes_draw (&self->lanes, &strip, cr);
  for (guint i = 0; i < strip.n_slots; i++)
    {
      BallastStripSlot slot = ballast_strip_get_slot (&strip, i);
      BallastStripSlot shown = get_shown (self, slot);

      if (strip.is_dense)
        ballast_fill_rectangle (
            cr, ballast_palette_get_rgba (frame->palette, BALLAST_INK_SHARE), slot.from,
            get_y (frame, ballast_summarize_slot (ballast_lineup_get_totals (self->lanes.lineup), &slot).max), slot.to,
            get_y (frame, 0));
      draw_bar (self, frame, cr, &shown, inset);
    }
  if (strip.is_dense)
    {
      draw_envelope (self, &strip, cr, FALSE);
      draw_envelope (self, &strip, cr, TRUE);
    }
}

/* The procedure that is drawn at this height in the column's slot. */
static guint
find_row (BallastStackedBars *self, guint column, const BallastFrame *frame, double y)
{
  if (frame == NULL || column == BALLAST_NONE || y >= get_y (frame, 0))
    return BALLAST_NONE;

  BallastStrip strip = ballast_lanes_get_strip (&self->lanes, frame);
  BallastStripSlot shown =
      get_shown (self, ballast_strip_get_slot (&strip, ballast_strip_get_slot_of (&strip, column)));
  double sum = 0;

  for (guint layer = 0; layer < self->layers->len; layer++)
    {
      sum += get_thickness (self, layer, &shown);
      if (y >= get_y (frame, sum))
        return get_layer (self, layer)->row;
    }
  return BALLAST_NONE;
}

static guint
find (BallastMapChart *chart, const BallastFrame *frame, double x, double y)
{
  const BallastLanes *lanes = &BALLAST_STACKED_BARS (chart)->lanes;

  return ballast_lanes_find (lanes, frame, ballast_lineup_get_work (lanes->lineup), x);
}

static char *
describe (BallastMapChart *chart, guint item, const BallastFrame *frame, double x, double y)
{
  BallastStackedBars *self = BALLAST_STACKED_BARS (chart);

  return ballast_lanes_describe (&self->lanes, item, find_row (self, item, frame, y), frame);
}

static guint
find_symbol (BallastMapChart *chart, guint item, const BallastFrame *frame, double y)
{
  BallastStackedBars *self = BALLAST_STACKED_BARS (chart);
  guint row = find_row (self, item, frame, y);

  return row != BALLAST_NONE ? self->lanes.matrix->rows[row].symbol : BALLAST_NONE;
}

static void
ballast_stacked_bars_finalize (GObject *object)
{
  BallastStackedBars *self = BALLAST_STACKED_BARS (object);

  ballast_lanes_clear (&self->lanes);
  g_clear_pointer (&self->layers, g_array_unref);

  G_OBJECT_CLASS (ballast_stacked_bars_parent_class)->finalize (object);
}

static void
ballast_stacked_bars_class_init (BallastStackedBarsClass *klass)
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

  G_OBJECT_CLASS (klass)->finalize = ballast_stacked_bars_finalize;
  BALLAST_MAP_CHART_CLASS (klass)->methods = &methods;
}

static void
ballast_stacked_bars_init (BallastStackedBars *self)
{
}

static void
add_layers (BallastStackedBars *self, gboolean works)
{
  BallastLineup *lineup = self->lanes.lineup;
  guint nth = 0;

  for (guint row = 0; row < self->lanes.n_rows; row++)
    if ((lineup->matrix->rows[row].activity == BALLAST_ACTIVITY_WORK) == works)
      {
        double most =
            ballast_summarize_slot (ballast_lineup_get_row (lineup, row), &(BallastStripSlot){ 0, lineup->n_columns })
                .max;
        Layer layer = { row, nth++, most >= VISIBLE_SHARE * self->highest };

        g_array_append_val (self->layers, layer);
      }
}

/**
 * ballast_stacked_bars_new:
 * @lineup: the columns and their costs
 *
 * Returns: (transfer full): a bar for each column
 */
BallastStackedBars *
ballast_stacked_bars_new (BallastLineup *lineup)
{
  g_return_val_if_fail (BALLAST_IS_LINEUP (lineup), NULL);

  BallastStackedBars *self = g_object_new (BALLAST_TYPE_STACKED_BARS, NULL);

  ballast_lanes_init (&self->lanes, BALLAST_MAP_CHART (self), lineup);
  self->highest = G_MINDOUBLE;
  for (guint column = 0; column < lineup->n_columns; column++)
    {
      double sum = 0;

      for (guint row = 0; row < self->lanes.n_rows; row++)
        sum += fmax (ballast_lineup_get_row (lineup, row)[column], 0);
      self->highest = MAX (self->highest, sum);
    }

  self->layers = g_array_new (FALSE, FALSE, sizeof (Layer));
  add_layers (self, TRUE);
  add_layers (self, FALSE);
  return self;
}
