#include "charts/ballast-message-chart.h"

#include "charts/ballast-map-chart-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MIN_PEERS_IN_VIEW = 4,
  MIN_PITCH_FOR_GAPS = 8,
  MIN_PITCH_FOR_FIGURES = 40,
};

struct _BallastMessageChart
{
  BallastMapChart parent_instance;

  BallastMessages *messages;
  const BallastTraffic *traffic;
  guint n_pairs;
  guint n_peers;
  BallastTraffic total;

  BallastMessageQuantity quantity;
  const BallastTraffic *heaviest;
  gboolean is_even;
};

G_DEFINE_FINAL_TYPE (BallastMessageChart, ballast_message_chart, BALLAST_TYPE_MAP_CHART)

static double
get_value (BallastMessageChart *self, const BallastTraffic *pair)
{
  if (self->quantity == BALLAST_MESSAGE_QUANTITY_SIZE)
    return pair->bytes / pair->count;
  return self->quantity == BALLAST_MESSAGE_QUANTITY_COUNT ? pair->count : pair->bytes;
}

static char *
format_bytes (double bytes)
{
  return bytes >= 0 && bytes < (double) G_MAXINT64 ? g_format_size ((guint64) round (bytes)) : g_strdup ("?");
}

static char *
format (BallastMessageChart *self, double value)
{
  return self->quantity == BALLAST_MESSAGE_QUANTITY_COUNT ? ballast_format_count (value, BALLAST_SCALE_AUTO)
                                                          : format_bytes (value);
}

static gboolean
is_by_host (BallastMessageChart *self)
{
  return ballast_messages_get_fold (self->messages) == BALLAST_FOLD_HOSTS;
}

static char *
dup_peer_name (gpointer self, guint peer)
{
  return ballast_messages_dup_peer_name (BALLAST_MESSAGE_CHART (self)->messages, peer);
}

static guint
count_items (BallastMapChart *chart)
{
  return BALLAST_MESSAGE_CHART (chart)->n_peers;
}

static BallastItem
get_item (BallastMapChart *chart, guint peer)
{
  BallastMessageChart *self = BALLAST_MESSAGE_CHART (chart);
  double n = self->n_peers;
  BallastItem item = { .spans = { { peer / n, (peer + 1) / n }, { 0, 1 } } };

  item.threads = ballast_messages_get_threads (self->messages, peer, &item.n_threads);
  return item;
}

static void
prepare (BallastMapChart *chart, BallastFrame *frame)
{
  BallastMessageChart *self = BALLAST_MESSAGE_CHART (chart);
  g_autofree char *last = dup_peer_name (self, self->n_peers - 1);
  int width = ballast_chart_measure_text (frame->chart, last) + frame->plot.line_height / 2;

  frame->rulers[BALLAST_X].title = g_strdup (is_by_host (self) ? _ ("Sending host") : _ ("Sending rank"));
  frame->rulers[BALLAST_Y].title = g_strdup (is_by_host (self) ? _ ("Receiving host") : _ ("Receiving rank"));
  frame->label_width = MIN (width, frame->width / 5);
}

static char *
describe_amount (const BallastTraffic *traffic)
{
  g_autofree char *count = ballast_format_count (traffic->count, BALLAST_SCALE_AUTO);
  g_autofree char *bytes = format_bytes (traffic->bytes);
  g_autofree char *size = format_bytes (traffic->bytes / traffic->count);

  if (traffic->count == 0)
    return g_strdup (_ ("no messages"));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%1$s in %2$s message, of %3$s",
                                       "%1$s in %2$s messages, of %3$s on average",
                                       (gulong) fmin (traffic->count, G_MAXINT)),
                          bytes, count, size);
}

static char *
describe_pair (BallastMessageChart *self, const BallastTraffic *pair)
{
  g_autofree char *sender = dup_peer_name (self, pair->sender);
  g_autofree char *receiver = dup_peer_name (self, pair->receiver);
  g_autofree char *amount = describe_amount (pair);

  return g_strdup_printf (is_by_host (self) ? _ ("From %1$s to %2$s: %3$s") : _ ("From rank %1$s to rank %2$s: %3$s"),
                          sender, receiver, amount);
}

static void
explain (BallastMapChart *chart, BallastFrame *frame)
{
  static const char *const titles[] = { N_ ("Bytes sent"), N_ ("Messages sent"), N_ ("Mean size of a message") };
  BallastMessageChart *self = BALLAST_MESSAGE_CHART (chart);
  g_autofree char *high = format (self, get_value (self, self->heaviest));
  g_autofree char *total = describe_amount (&self->total);
  g_autofree char *heaviest = describe_pair (self, self->heaviest);

  ballast_keys_add_heading (frame->keys, _ (titles[self->quantity]));
  ballast_keys_add_ramp (frame->keys, BALLAST_RAMP_AMOUNT, "0", high);
  ballast_legend_add (frame->legend, BALLAST_KEY_NONE, _ ("Point to point, over the whole run: %s"), total);
  /* Translators: the argument is a phrase such as "From rank 0 to rank 1: 41 kB in 20 messages". */
  ballast_legend_add (frame->legend, BALLAST_KEY_NONE,
                      self->is_even ? _ ("No pair is higher than another · %s") : _ ("Highest pair · %s"), heaviest);

  /* The plot's height is not known yet, but it is over half of the chart's. */
  const BallastSpan *view = frame->view;

  if (frame->width > 0 && (self->n_peers * (view[BALLAST_X].to - view[BALLAST_X].from) > frame->plot.width ||
                           2 * self->n_peers * (view[BALLAST_Y].to - view[BALLAST_Y].from) > frame->height))
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE, "%s", _ ("Where pairs share pixels, the highest shows"));
}

static guint
find_first_pair (BallastMessageChart *self, guint sender)
{
  return ballast_lower_bound (self->traffic, self->n_pairs, sizeof (BallastTraffic), sender);
}

/* The highest pair in each of the @rows, among those with a sender in @column. */
static const BallastTraffic **
dup_cells (BallastMessageChart *self, const BallastStripSlot *column, const BallastStrip *rows)
{
  const BallastTraffic **cells = g_new0 (const BallastTraffic *, rows->n_slots);

  for (guint i = find_first_pair (self, column->begin); i < self->n_pairs && self->traffic[i].sender < column->end; i++)
    {
      const BallastTraffic *pair = &self->traffic[i];

      if (pair->receiver < rows->first || pair->receiver >= rows->end)
        continue;

      guint row = ballast_strip_get_slot_of (rows, pair->receiver);

      if (cells[row] == NULL || get_value (self, pair) > get_value (self, cells[row]))
        cells[row] = pair;
    }
  return cells;
}

static guint32
get_color (BallastMessageChart *self, BallastPalette palette, const BallastTraffic *pair)
{
  return pair != NULL ? ballast_ramp_get_rgba (BALLAST_RAMP_AMOUNT, palette,
                                               get_value (self, pair) / get_value (self, self->heaviest))
                      : 0;
}

static void
draw_column (BallastMessageChart *self, const BallastStrip *strips, cairo_t *cr, const BallastStripSlot *column)
{
  const BallastStrip *rows = &strips[BALLAST_Y];
  const BallastFrame *frame = rows->frame;
  g_autofree const BallastTraffic **cells = dup_cells (self, column, rows);
  int gap = MIN (strips[BALLAST_X].pitch, rows->pitch) >= MIN_PITCH_FOR_GAPS;
  int room = (int) (column->to - column->from) - 2;

  for (guint first = 0, end = 1; first < rows->n_slots; first = end++)
    {
      guint32 color = get_color (self, frame->palette, cells[first]);

      while (gap == 0 && end < rows->n_slots && get_color (self, frame->palette, cells[end]) == color)
        end++;
      if (cells[first] == NULL)
        continue;

      double top = ballast_strip_get_slot (rows, first).from;
      double bottom = MAX (ballast_strip_get_slot (rows, end - 1).to - gap, top);

      ballast_fill_rectangle (cr, color, column->from, top, MAX (column->to - gap, column->from), bottom);
      if (gap == 0 || room < MIN_PITCH_FOR_FIGURES || bottom - top < frame->plot.line_height)
        continue;

      g_autofree char *text = format (self, get_value (self, cells[first]));

      ballast_set_source_rgba (cr, ballast_get_contrasting_rgba (color));
      if (ballast_chart_measure_text (frame->chart, text) < room)
        ballast_frame_show_text (frame, cr, text, (column->from + column->to) / 2, (top + bottom) / 2, 0.5, room);
    }
}

static void
init_strips (BallastMessageChart *self, const BallastFrame *frame, BallastStrip *strips)
{
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    ballast_strip_init (&strips[axis], frame, axis, self->n_peers);
}

static void
draw (BallastMapChart *chart, const BallastFrame *frame, cairo_t *cr)
{
  BallastMessageChart *self = BALLAST_MESSAGE_CHART (chart);
  const BallastPlot *plot = &frame->plot;
  BallastStrip strips[BALLAST_N_AXES];

  init_strips (self, frame, strips);
  ballast_palette_set_source (frame->palette, BALLAST_INK_GRID, cr);
  cairo_set_line_width (cr, 1);
  cairo_rectangle (cr, plot->x - 0.5, plot->y - 0.5, plot->width + 1, plot->height + 1);
  cairo_stroke (cr);
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    ballast_strip_draw_labels (&strips[axis], cr, dup_peer_name, self);
  for (guint i = 0; i < strips[BALLAST_X].n_slots; i++)
    {
      BallastStripSlot column = ballast_strip_get_slot (&strips[BALLAST_X], i);

      draw_column (self, strips, cr, &column);
    }
}

/* The pair that is drawn at a point, or else one without messages. */
static BallastTraffic
find_pair (BallastMessageChart *self, const BallastFrame *frame, double x, double y)
{
  BallastStrip strips[BALLAST_N_AXES];

  init_strips (self, frame, strips);

  BallastStripSlot column =
      ballast_strip_get_slot (&strips[BALLAST_X], ballast_strip_get_slot_at (&strips[BALLAST_X], x));
  guint row = ballast_strip_get_slot_at (&strips[BALLAST_Y], y);
  g_autofree const BallastTraffic **cells = dup_cells (self, &column, &strips[BALLAST_Y]);

  return cells[row] != NULL ? *cells[row]
                            : (BallastTraffic){ column.begin, ballast_strip_get_slot (&strips[BALLAST_Y], row).begin };
}

static guint
find (BallastMapChart *chart, const BallastFrame *frame, double x, double y)
{
  return find_pair (BALLAST_MESSAGE_CHART (chart), frame, x, y).sender;
}

static char *
describe (BallastMapChart *chart, guint sender, const BallastFrame *frame, double x, double y)
{
  BallastMessageChart *self = BALLAST_MESSAGE_CHART (chart);
  BallastTraffic sent = { 0 };

  for (guint i = find_first_pair (self, sender); i < self->n_pairs && self->traffic[i].sender == sender; i++)
    {
      sent.count += self->traffic[i].count;
      sent.bytes += self->traffic[i].bytes;
    }

  g_autofree char *name = dup_peer_name (self, sender);
  g_autofree char *amount = describe_amount (&sent);
  g_autofree char *all = g_strdup_printf (
      is_by_host (self) ? _ ("From %1$s in all: %2$s") : _ ("From rank %1$s in all: %2$s"), name, amount);

  if (frame == NULL || y < frame->plot.y || y >= frame->plot.y + frame->plot.height)
    return g_steal_pointer (&all);

  BallastTraffic pair = find_pair (self, frame, x, y);
  g_autofree char *text = describe_pair (self, &pair);

  return g_strjoin ("\n", text, all, NULL);
}

static void
ballast_message_chart_finalize (GObject *object)
{
  BallastMessageChart *self = BALLAST_MESSAGE_CHART (object);

  g_clear_object (&self->messages);

  G_OBJECT_CLASS (ballast_message_chart_parent_class)->finalize (object);
}

static void
ballast_message_chart_class_init (BallastMessageChartClass *klass)
{
  static const BallastMapMethods methods = {
    .count_items = count_items,
    .get_item = get_item,
    .prepare = prepare,
    .explain = explain,
    .draw = draw,
    .find = find,
    .describe = describe,
  };

  G_OBJECT_CLASS (klass)->finalize = ballast_message_chart_finalize;
  BALLAST_MAP_CHART_CLASS (klass)->methods = &methods;
}

static void
ballast_message_chart_init (BallastMessageChart *self)
{
}

/**
 * ballast_message_chart_new:
 * @messages: who sent how much to whom
 *
 * Returns: (transfer full): a chart of the bytes sent
 */
BallastMessageChart *
ballast_message_chart_new (BallastMessages *messages)
{
  g_return_val_if_fail (BALLAST_IS_MESSAGES (messages), NULL);

  BallastMessageChart *self = g_object_new (BALLAST_TYPE_MESSAGE_CHART, NULL);

  self->messages = g_object_ref (messages);
  self->traffic = ballast_messages_get_traffic (messages, &self->n_pairs);
  self->n_peers = ballast_messages_get_n_peers (messages);
  for (guint i = 0; i < self->n_pairs; i++)
    {
      self->total.count += self->traffic[i].count;
      self->total.bytes += self->traffic[i].bytes;
    }

  double min_span = (double) MIN_PEERS_IN_VIEW / self->n_peers;

  ballast_map_chart_set_up (BALLAST_MAP_CHART (self), ballast_messages_get_trial (messages), min_span, min_span);
  ballast_message_chart_set_quantity (self, BALLAST_MESSAGE_QUANTITY_BYTES);
  return self;
}

void
ballast_message_chart_set_quantity (BallastMessageChart *self, BallastMessageQuantity quantity)
{
  g_return_if_fail (BALLAST_IS_MESSAGE_CHART (self) && quantity <= BALLAST_MESSAGE_QUANTITY_SIZE);

  self->quantity = quantity;
  self->heaviest = self->traffic;
  for (guint i = 1; i < self->n_pairs; i++)
    if (get_value (self, &self->traffic[i]) > get_value (self, self->heaviest))
      self->heaviest = &self->traffic[i];
  self->is_even = self->n_pairs > 1;
  for (guint i = 0; i < self->n_pairs; i++)
    self->is_even &= get_value (self, &self->traffic[i]) == get_value (self, self->heaviest);
  ballast_chart_emit_changed (BALLAST_CHART (self));
}
