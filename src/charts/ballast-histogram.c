#include "charts/ballast-histogram.h"

#include "analysis/ballast-clustering-private.h"
#include "charts/ballast-map-chart-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MIN_BINS = 10,
  MAX_AUTOMATIC_BINS = 80,
  MAX_BINS = 1000,
  /* One thread beside a hundred thousand still has a bar. */
  MIN_BAR_HEIGHT = 4,
  REACH = 4,
};

#define MIN_SPAN 1e-4
#define HEADROOM 1.05

/* Values that differ by less than this share of themselves are one. */
#define RESOLUTION 1e-6

/* A value on an edge belongs to the bin above it, even if dividing leaves it a little short. */
#define SLACK 1e-9

/* The sorted threads from @begin up to @end, whose values lie between @number and @number + 1 steps. */
typedef struct
{
  guint begin;
  guint end;
  double number;
} Bin;

struct _BallastHistogram
{
  BallastMapChart parent_instance;

  BallastVariable *variable;
  BallastThreadGroups *groups;
  const double *values;
  GArray *threads; /* by value */
  guint n_absent;  /* chosen threads that never ran it, or have no value */

  guint n_bins;
  double low;
  double high;
  double step;
  GArray *bins; /* those that hold a thread */
};

G_DEFINE_FINAL_TYPE (BallastHistogram, ballast_histogram, BALLAST_TYPE_MAP_CHART)

static double
get_sorted_value (BallastHistogram *self, guint position)
{
  return self->threads->len > 0 ? self->values[ballast_index_at (self->threads, position)] : 0;
}

static const Bin *
get_bin (BallastHistogram *self, guint bin)
{
  return &g_array_index (self->bins, Bin, bin);
}

static double
choose_step (BallastHistogram *self, double span)
{
  BallastThreadCaption caption = ballast_map_chart_get_caption (BALLAST_MAP_CHART (self), self->variable);
  double least = get_sorted_value (self, 0);
  double most = get_sorted_value (self, self->threads->len - 1);
  double size = MAX (fabs (least), fabs (most));
  double range = most - least > RESOLUTION * size ? most - least : size > 0 ? size : 1;
  double n_bins = self->n_bins > 0 ? self->n_bins : CLAMP (3 * sqrt (self->threads->len), MIN_BINS, MAX_AUTOMATIC_BINS);

  /* A round step is up to two and a half times as wide as the one asked for. */
  return ballast_round_step (
      MAX (range * span / (1.5 * n_bins), ballast_thread_caption_is_count (&caption) ? 1 : 1e-300));
}

static gboolean
follow_zoom (BallastMapChart *chart, double span)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (chart);
  double step = choose_step (self, span);

  if (step == self->step)
    return FALSE;

  self->step = step;
  g_array_set_size (self->bins, 0);
  for (guint i = 0; i < self->threads->len; i++)
    {
      Bin bin = { i, i, floor (get_sorted_value (self, i) / step + SLACK) };

      if (i == 0 || get_bin (self, self->bins->len - 1)->number != bin.number)
        g_array_append_val (self->bins, bin);
      g_array_index (self->bins, Bin, self->bins->len - 1).end++;
    }
  return TRUE;
}

static guint
count_items (BallastMapChart *chart)
{
  return BALLAST_HISTOGRAM (chart)->bins->len;
}

static BallastItem
get_item (BallastMapChart *chart, guint item)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (chart);
  const Bin *bin = get_bin (self, item);
  double from = (bin->number * self->step - self->low) / (self->high - self->low);

  return (BallastItem){ &g_array_index (self->threads, guint, bin->begin),
                        bin->end - bin->begin,
                        { { from, from + self->step / (self->high - self->low) }, { 0, 1 } } };
}

static gboolean
is_in_view (const BallastFrame *frame, const BallastItem *item)
{
  return item->spans[BALLAST_X].to > frame->view[BALLAST_X].from + SLACK &&
         item->spans[BALLAST_X].from < frame->view[BALLAST_X].to - SLACK;
}

static void
prepare (BallastMapChart *chart, BallastFrame *frame)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (chart);
  guint most = 1;

  for (guint bin = 0; bin < self->bins->len; bin++)
    {
      BallastItem item = get_item (chart, bin);

      most = is_in_view (frame, &item) ? MAX (most, item.n_threads) : most;
    }
  frame->rulers[BALLAST_X] = ballast_map_chart_make_ruler (chart, self->variable, self->low, self->high);
  frame->rulers[BALLAST_Y] = (BallastRuler){ { 0, HEADROOM * most, 1, 1 }, g_strdup (_ ("Number of threads")) };
}

static char *
format (BallastHistogram *self, double value)
{
  BallastThreadCaption caption = ballast_map_chart_get_caption (BALLAST_MAP_CHART (self), self->variable);

  return ballast_thread_caption_format (&caption, value);
}

static double
get_mean (BallastHistogram *self)
{
  double sum = 0;

  for (guint i = 0; i < self->threads->len; i++)
    sum += get_sorted_value (self, i);
  return sum / self->threads->len;
}

static void
explain (BallastMapChart *chart, BallastFrame *frame)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (chart);
  guint n = self->threads->len;

  ballast_keys_add_groups (frame->keys, self->groups);
  if (n > 0)
    {
      g_autofree char *mean = format (self, get_mean (self));
      g_autofree char *least = format (self, get_sorted_value (self, 0));
      g_autofree char *median =
          format (self, (get_sorted_value (self, (n - 1) / 2) + get_sorted_value (self, n / 2)) / 2);
      g_autofree char *most = format (self, get_sorted_value (self, n - 1));
      g_autofree char *worst = ballast_trial_dup_thread_label (ballast_variable_get_trial (self->variable),
                                                               ballast_index_at (self->threads, n - 1));

      ballast_legend_add (frame->legend, BALLAST_KEY_DASHED,
                          g_dngettext (GETTEXT_PACKAGE, "Mean of %'u thread: %s", "Mean of %'u threads: %s", n), n,
                          mean);
      if (get_sorted_value (self, 0) < get_sorted_value (self, n - 1))
        ballast_legend_add (frame->legend, BALLAST_KEY_NONE, _ ("Minimum %1$s, median %2$s, maximum %3$s on %4$s"),
                            least, median, most, worst);
    }
  if (self->n_absent > 0)
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE,
                        g_dngettext (GETTEXT_PACKAGE, "%'u thread never ran this or has no value, and is not counted",
                                     "%'u threads never ran this or have no value, and are not counted",
                                     self->n_absent),
                        self->n_absent);
}

static BallastSpan
get_pixels (const BallastFrame *frame, const BallastItem *item)
{
  double left =
      round (ballast_frame_to_pixel (frame, BALLAST_X, MAX (item->spans[BALLAST_X].from, frame->view[BALLAST_X].from)));
  double right =
      round (ballast_frame_to_pixel (frame, BALLAST_X, MIN (item->spans[BALLAST_X].to, frame->view[BALLAST_X].to)));

  return (BallastSpan){ left, MAX (right, left + 1) };
}

/* The smallest group is at the bottom, where each gets its least height. */
static void
draw_bar (BallastHistogram *self, const BallastFrame *frame, cairo_t *cr, const BallastItem *item)
{
  guint counts[BALLAST_MAX_GROUPS + 1] = { 0 };
  BallastSpan pixels = get_pixels (frame, item);
  double bottom = frame->plot.y + frame->plot.height;
  guint sum = 0;

  for (guint i = 0; i < item->n_threads; i++)
    {
      guint group = self->groups != NULL ? ballast_thread_groups_get_group_of (self->groups, item->threads[i]) : 0;

      counts[MIN (group, BALLAST_MAX_GROUPS)]++;
    }
  for (guint group = BALLAST_MAX_GROUPS + 1; group-- > 0;)
    if (counts[group] > 0)
      {
        sum += counts[group];

        double top = fmin (round (ballast_frame_locate (frame, BALLAST_Y, sum)), bottom - MIN_BAR_HEIGHT);

        ballast_fill_rectangle (
            cr, ballast_palette_get_group_rgba (frame->palette, group < BALLAST_MAX_GROUPS ? group : BALLAST_NONE),
            pixels.from + (pixels.to - pixels.from > 3), top, pixels.to, bottom);
        bottom = top;
      }
}

static void
draw (BallastMapChart *chart, const BallastFrame *frame, cairo_t *cr)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (chart);
  double mean = ballast_frame_locate (frame, BALLAST_X, get_mean (self));

  for (guint bin = 0; bin < self->bins->len; bin++)
    {
      BallastItem item = get_item (chart, bin);

      if (is_in_view (frame, &item))
        draw_bar (self, frame, cr, &item);
    }

  if (mean >= frame->plot.x && mean <= frame->plot.x + frame->plot.width)
    {
      ballast_palette_set_source (frame->palette, BALLAST_INK_TEXT, cr);
      cairo_rotate (cr, G_PI_2);
      ballast_draw_level (cr, frame->plot.y, -mean - 1, frame->plot.height, BALLAST_LINE_DASHED);
    }
}

static guint
find (BallastMapChart *chart, const BallastFrame *frame, double x, double y)
{
  guint found = BALLAST_NONE;
  double nearest = REACH;

  for (guint bin = 0; bin < count_items (chart); bin++)
    {
      BallastItem item = get_item (chart, bin);
      BallastSpan pixels = get_pixels (frame, &item);
      double distance = MAX (pixels.from - x, x - pixels.to);

      if (is_in_view (frame, &item) && distance <= nearest)
        {
          found = bin;
          nearest = distance;
        }
    }
  return found;
}

/* A bin's edges with as many digits as tell them apart. */
static char *
describe (BallastMapChart *chart, guint item, const BallastFrame *frame, double x, double y)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (chart);
  BallastThreadCaption caption = ballast_map_chart_get_caption (chart, self->variable);
  BallastItem bin = get_item (chart, item);
  g_autoptr (GArray) threads = g_array_append_vals (ballast_index_array_new (), bin.threads, bin.n_threads);
  double size = 1;
  const char *unit = ballast_thread_caption_is_count (&caption)
                         ? ""
                         : ballast_choose_unit (caption.metric, MAX (self->high, -self->low), caption.scale, &size);
  BallastAxis edges = { get_bin (self, item)->number * self->step / size, self->step / size, 1 };
  g_autofree char *from = ballast_axis_dup_label (&edges, 0);
  g_autofree char *edge = ballast_axis_dup_label (&edges, 1);
  g_autofree char *to = g_strchomp (g_strjoin (" ", edge, unit, NULL));

  g_array_sort (threads, ballast_compare_indexes);

  g_autofree char *who =
      ballast_trial_describe_threads (caption.trial, &g_array_index (threads, guint, 0), threads->len);

  /* Translators: a bin of a histogram, as in "From 1.2 to under 1.4 s: rank 1". */
  return g_strdup_printf (_ ("From %1$s to under %2$s: %3$s"), from, to, who);
}

static void
ballast_histogram_finalize (GObject *object)
{
  BallastHistogram *self = BALLAST_HISTOGRAM (object);

  g_clear_object (&self->variable);
  g_clear_object (&self->groups);
  g_clear_pointer (&self->threads, g_array_unref);
  g_clear_pointer (&self->bins, g_array_unref);

  G_OBJECT_CLASS (ballast_histogram_parent_class)->finalize (object);
}

static void
ballast_histogram_class_init (BallastHistogramClass *klass)
{
  static const BallastMapMethods methods = {
    .count_items = count_items,
    .get_item = get_item,
    .prepare = prepare,
    .explain = explain,
    .draw = draw,
    .find = find,
    .describe = describe,
    .follow_zoom = follow_zoom,
  };

  G_OBJECT_CLASS (klass)->finalize = ballast_histogram_finalize;
  BALLAST_MAP_CHART_CLASS (klass)->methods = &methods;
}

static void
ballast_histogram_init (BallastHistogram *self)
{
}

/**
 * ballast_histogram_new:
 * @variable: the values
 * @groups: (nullable): groups of the same trial's threads, to colour the bars by
 *
 * Returns: (transfer full): a histogram
 */
BallastHistogram *
ballast_histogram_new (BallastVariable *variable, BallastThreadGroups *groups)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (variable) && (groups == NULL || BALLAST_IS_THREAD_GROUPS (groups)), NULL);

  BallastHistogram *self = g_object_new (BALLAST_TYPE_HISTOGRAM, NULL);
  BallastTrial *trial = ballast_variable_get_trial (variable);
  BallastSeries *series = ballast_variable_get_series (variable);
  guint n_threads = 0;

  self->variable = g_object_ref (variable);
  g_set_object (&self->groups, groups);
  self->values = ballast_series_get_values (series, &n_threads);
  self->threads = ballast_index_array_new ();
  self->bins = g_array_new (FALSE, FALSE, sizeof (Bin));
  for (guint thread = 0; thread < n_threads; thread++)
    if (isfinite (self->values[thread]) && ballast_series_ran_on (series, thread))
      ballast_index_array_add (self->threads, thread);
    else
      self->n_absent += ballast_trial_is_thread_chosen (trial, thread) ? 1 : 0;
  g_array_sort_with_data (self->threads, ballast_compare_by_value, (gpointer) self->values);

  ballast_map_chart_set_up (BALLAST_MAP_CHART (self), trial, MIN_SPAN, 1);
  ballast_histogram_set_n_bins (self, 0);
  return self;
}

void
ballast_histogram_set_n_bins (BallastHistogram *self, guint n_bins)
{
  g_return_if_fail (BALLAST_IS_HISTOGRAM (self));

  self->n_bins = MIN (n_bins, MAX_BINS);

  /* An empty bin on either side shows that nothing is cut off. */
  double step = choose_step (self, 1);
  double least = get_sorted_value (self, 0);

  self->low = fmax ((floor (least / step + SLACK) - 1) * step, least >= 0 ? 0 : -INFINITY);
  self->high = (floor (get_sorted_value (self, self->threads->len - 1) / step + SLACK) + 2) * step;
  ballast_map_chart_reset_zoom (BALLAST_MAP_CHART (self));
}
