#include "charts/ballast-scatter-plot.h"

#include "analysis/ballast-clustering-private.h"
#include "charts/ballast-map-chart-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  /* Of the points of one kind in a square of this many pixels, one is drawn. */
  CELL_SIZE = 2,
  MANY_POINTS = 1000,
  REACH = 8,
};

#define MIN_SPAN 1e-4
#define MARGIN 0.05
#define RESOLUTION 1e-6
#define STRONG 0.7
#define WEAK 0.3

struct _BallastScatterPlot
{
  BallastMapChart parent_instance;

  BallastVariable *variables[BALLAST_N_AXES];
  const double *values[BALLAST_N_AXES];
  BallastSpan ranges[BALLAST_N_AXES];
  BallastThreadGroups *groups;
  GArray *threads; /* from the left */
  guint n_absent;

  double correlation;
  guint n_correlated;
};

G_DEFINE_FINAL_TYPE (BallastScatterPlot, ballast_scatter_plot, BALLAST_TYPE_MAP_CHART)

static guint
count_items (BallastMapChart *chart)
{
  return BALLAST_SCATTER_PLOT (chart)->threads->len;
}

static double
get_place (BallastScatterPlot *self, guint axis, guint thread)
{
  double fraction =
      (self->values[axis][thread] - self->ranges[axis].from) / (self->ranges[axis].to - self->ranges[axis].from);

  return axis == BALLAST_X ? fraction : 1 - fraction;
}

static BallastItem
get_item (BallastMapChart *chart, guint item)
{
  BallastScatterPlot *self = BALLAST_SCATTER_PLOT (chart);
  const guint *thread = &g_array_index (self->threads, guint, item);
  double x = get_place (self, BALLAST_X, *thread);
  double y = get_place (self, BALLAST_Y, *thread);

  return (BallastItem){ thread, 1, { { x, x }, { y, y } } };
}

static void
prepare (BallastMapChart *chart, BallastFrame *frame)
{
  BallastScatterPlot *self = BALLAST_SCATTER_PLOT (chart);

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    frame->rulers[axis] =
        ballast_map_chart_make_ruler (chart, self->variables[axis], self->ranges[axis].from, self->ranges[axis].to);
}

static const char *
interpret (double correlation)
{
  if (fabs (correlation) < WEAK)
    return _ ("The two have little to do with each other.");
  if (fabs (correlation) < STRONG)
    return correlation > 0 ? _ ("The two tend to rise together.") : _ ("Where one is high, the other tends to be low.");
  return correlation > 0 ? _ ("The two rise together.") : _ ("Where one is high, the other is low.");
}

static void
explain (BallastMapChart *chart, BallastFrame *frame)
{
  BallastScatterPlot *self = BALLAST_SCATTER_PLOT (chart);
  guint n = self->n_correlated;
  guint n_hollow = self->threads->len - n;

  ballast_keys_add_groups (frame->keys, self->groups);
  if (isnan (self->correlation))
    ballast_legend_add (
        frame->legend, BALLAST_KEY_NONE, "%s",
        _ ("No correlation can be given: it takes three threads that ran both, with values that differ"));
  else
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE,
                        g_dngettext (GETTEXT_PACKAGE, "Correlation over %1$'u thread: %2$+.3f. %3$s",
                                     "Correlation over %1$'u threads: %2$+.3f. %3$s", n),
                        n, self->correlation, interpret (self->correlation));
  if (n_hollow > 0)
    ballast_legend_add (
        frame->legend, BALLAST_KEY_NONE,
        g_dngettext (
            GETTEXT_PACKAGE, "%'u thread ran only one of the two: its point is hollow, and left out of the correlation",
            "%'u threads ran only one of the two: their points are hollow, and left out of the correlation", n_hollow),
        n_hollow);
  if (self->n_absent > 0)
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE,
                        g_dngettext (GETTEXT_PACKAGE, "%'u thread ran neither or lacks a value, and has no point",
                                     "%'u threads ran neither or lack a value, and have no point", self->n_absent),
                        self->n_absent);
}

static guint
count_ran (BallastScatterPlot *self, guint thread)
{
  guint n = 0;

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    n += ballast_series_ran_on (ballast_variable_get_series (self->variables[axis]), thread) ? 1 : 0;
  return n;
}

/* Fails for a point that is out of view. */
static gboolean
locate (BallastScatterPlot *self, const BallastFrame *frame, guint thread, double *x, double *y)
{
  const BallastPlot *plot = &frame->plot;

  *x = ballast_frame_to_pixel (frame, BALLAST_X, get_place (self, BALLAST_X, thread));
  *y = ballast_frame_to_pixel (frame, BALLAST_Y, get_place (self, BALLAST_Y, thread));
  return *x >= plot->x && *x <= plot->x + plot->width && *y >= plot->y && *y <= plot->y + plot->height;
}

/* The points of a layer: a group's, then those in no group, and last a ring for each selected thread. */
static void
draw_layer (BallastScatterPlot *self, const BallastFrame *frame, cairo_t *cr, const GArray *threads, guint layer)
{
  gboolean is_selection = layer > BALLAST_MAX_GROUPS;
  gsize n_columns = frame->plot.width / CELL_SIZE + 1;
  g_autofree guint8 *taken = g_new0 (guint8, n_columns * (frame->plot.height / CELL_SIZE + 1));
  double radius = (threads->len > MANY_POINTS ? 2 : 3.5) + (is_selection ? 2 : 0);
  double x = 0;
  double y = 0;

  if (is_selection)
    ballast_palette_set_source (frame->palette, BALLAST_INK_CHOSEN, cr);
  else
    ballast_set_source_rgba (
        cr,
        (ballast_palette_get_group_rgba (frame->palette, layer < BALLAST_MAX_GROUPS ? layer : BALLAST_NONE) & ~0xffU) |
            0xd0);
  cairo_set_line_width (cr, 1.5);
  for (guint i = 0; i < threads->len; i++)
    {
      guint thread = ballast_index_at (threads, i);

      if (!locate (self, frame, thread, &x, &y))
        continue;

      guint8 *cell =
          taken + (gsize) ((y - frame->plot.y) / CELL_SIZE) * n_columns + (gsize) ((x - frame->plot.x) / CELL_SIZE);
      guint n_ran = count_ran (self, thread);

      if (*cell & n_ran)
        continue;
      *cell |= n_ran;
      cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
      if (is_selection || n_ran < BALLAST_N_AXES)
        cairo_stroke (cr);
      else
        cairo_fill (cr);
    }
}

static void
draw (BallastMapChart *chart, const BallastFrame *frame, cairo_t *cr)
{
  BallastScatterPlot *self = BALLAST_SCATTER_PLOT (chart);
  GArray *layers[BALLAST_MAX_GROUPS + 2];

  for (guint layer = 0; layer < G_N_ELEMENTS (layers); layer++)
    layers[layer] = ballast_index_array_new ();
  for (guint i = 0; i < self->threads->len; i++)
    {
      guint thread = ballast_index_at (self->threads, i);
      guint group = self->groups != NULL ? ballast_thread_groups_get_group_of (self->groups, thread) : 0;

      ballast_index_array_add (layers[MIN (group, BALLAST_MAX_GROUPS)], thread);
      if (ballast_map_chart_is_selected (chart, thread))
        ballast_index_array_add (layers[BALLAST_MAX_GROUPS + 1], thread);
    }
  for (guint layer = 0; layer < G_N_ELEMENTS (layers); layer++)
    {
      if (layers[layer]->len > 0)
        draw_layer (self, frame, cr, layers[layer], layer);
      g_array_unref (layers[layer]);
    }
}

/* The nearest point within reach, and how many there are. */
static guint
search (BallastScatterPlot *self, const BallastFrame *frame, double x, double y, guint *n_near)
{
  guint found = BALLAST_NONE;
  double nearest = INFINITY;
  double at_x = 0;
  double at_y = 0;

  *n_near = 0;
  for (guint i = 0; i < self->threads->len; i++)
    {
      double distance = locate (self, frame, ballast_index_at (self->threads, i), &at_x, &at_y)
                            ? (at_x - x) * (at_x - x) + (at_y - y) * (at_y - y)
                            : INFINITY;

      if (distance > REACH * REACH)
        continue;
      ++*n_near;
      found = distance < nearest ? i : found;
      nearest = MIN (nearest, distance);
    }
  return found;
}

static guint
find (BallastMapChart *chart, const BallastFrame *frame, double x, double y)
{
  guint n_near = 0;

  return search (BALLAST_SCATTER_PLOT (chart), frame, x, y, &n_near);
}

static char *
describe (BallastMapChart *chart, guint item, const BallastFrame *frame, double x, double y)
{
  BallastScatterPlot *self = BALLAST_SCATTER_PLOT (chart);
  guint thread = ballast_index_at (self->threads, item);
  g_autofree char *label =
      ballast_trial_dup_thread_label (ballast_variable_get_trial (self->variables[BALLAST_X]), thread);
  GString *text = g_string_new (label);
  guint n_near = 0;

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    {
      BallastThreadCaption caption = ballast_map_chart_get_caption (chart, self->variables[axis]);
      const char *name = ballast_variable_get_name (self->variables[axis]);
      const char *what = ballast_thread_caption_is_count (&caption) ? ballast_quantity_get_title (caption.quantity)
                                                                    : ballast_metric_get_name (caption.metric);
      g_autofree char *value = ballast_thread_caption_format (&caption, self->values[axis][thread]);

      g_string_append_c (text, '\n');
      if (ballast_series_ran_on (caption.series, thread))
        /* Translators: a procedure, a metric, and its value. */
        g_string_append_printf (text, _ ("%1$s, %2$s: %3$s"), name, what, value);
      else
        g_string_append_printf (text, _ ("%s: never ran here"), name);
    }

  if (frame != NULL && search (self, frame, x, y, &n_near) != BALLAST_NONE && n_near > 1)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text,
          g_dngettext (GETTEXT_PACKAGE, "%'u other thread lies close by", "%'u other threads lie close by", n_near - 1),
          n_near - 1);
    }
  return g_string_free (text, FALSE);
}

static void
ballast_scatter_plot_finalize (GObject *object)
{
  BallastScatterPlot *self = BALLAST_SCATTER_PLOT (object);

  g_clear_object (&self->variables[BALLAST_X]);
  g_clear_object (&self->variables[BALLAST_Y]);
  g_clear_object (&self->groups);
  g_clear_pointer (&self->threads, g_array_unref);

  G_OBJECT_CLASS (ballast_scatter_plot_parent_class)->finalize (object);
}

static void
ballast_scatter_plot_class_init (BallastScatterPlotClass *klass)
{
  static const BallastMapMethods methods = {
    .has_points = TRUE,
    .count_items = count_items,
    .get_item = get_item,
    .prepare = prepare,
    .explain = explain,
    .draw = draw,
    .find = find,
    .describe = describe,
  };

  G_OBJECT_CLASS (klass)->finalize = ballast_scatter_plot_finalize;
  BALLAST_MAP_CHART_CLASS (klass)->methods = &methods;
}

static void
ballast_scatter_plot_init (BallastScatterPlot *self)
{
}

static BallastSpan
find_range (const double *values, const GArray *threads)
{
  double low = threads->len > 0 ? INFINITY : 0;
  double high = threads->len > 0 ? -INFINITY : 0;

  for (guint i = 0; i < threads->len; i++)
    {
      low = MIN (low, values[ballast_index_at (threads, i)]);
      high = MAX (high, values[ballast_index_at (threads, i)]);
    }

  double size = MAX (fabs (low), fabs (high));
  double margin = high - low > RESOLUTION * size ? MARGIN * (high - low) : size / 2;

  /* An axis of nothing but zeros must not suggest negative costs. */
  return size > 0 ? (BallastSpan){ low - margin, high + margin } : (BallastSpan){ -MARGIN, 1 };
}

/**
 * ballast_scatter_plot_new:
 * @x: the values along the bottom
 * @y: the values up the side, of the same trial
 * @groups: (nullable): groups of its threads, to colour the points by
 *
 * Returns: (transfer full): a scatter plot
 */
BallastScatterPlot *
ballast_scatter_plot_new (BallastVariable *x, BallastVariable *y, BallastThreadGroups *groups)
{
  g_return_val_if_fail (BALLAST_IS_VARIABLE (x) && BALLAST_IS_VARIABLE (y) &&
                            (groups == NULL || BALLAST_IS_THREAD_GROUPS (groups)),
                        NULL);

  BallastTrial *trial = ballast_variable_get_trial (x);
  guint n_threads = ballast_trial_get_n_threads (trial);

  g_return_val_if_fail (ballast_trial_get_n_threads (ballast_variable_get_trial (y)) == n_threads, NULL);

  BallastScatterPlot *self = g_object_new (BALLAST_TYPE_SCATTER_PLOT, NULL);

  g_set_object (&self->groups, groups);
  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    {
      self->variables[axis] = g_object_ref (axis == BALLAST_X ? x : y);
      self->values[axis] = ballast_series_get_values (ballast_variable_get_series (self->variables[axis]), NULL);
    }

  self->threads = ballast_index_array_new ();
  for (guint thread = 0; thread < n_threads; thread++)
    if (isfinite (self->values[BALLAST_X][thread]) && isfinite (self->values[BALLAST_Y][thread]) &&
        count_ran (self, thread) > 0)
      ballast_index_array_add (self->threads, thread);
    else
      self->n_absent += ballast_trial_is_thread_chosen (trial, thread) ? 1 : 0;
  g_array_sort_with_data (self->threads, ballast_compare_by_value, (gpointer) self->values[BALLAST_X]);

  for (guint axis = 0; axis < BALLAST_N_AXES; axis++)
    self->ranges[axis] = find_range (self->values[axis], self->threads);
  self->correlation = ballast_variable_correlate (x, y, &self->n_correlated);
  ballast_map_chart_set_up (BALLAST_MAP_CHART (self), trial, MIN_SPAN, MIN_SPAN);
  return self;
}
