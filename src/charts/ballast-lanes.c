#include "charts/ballast-lanes-private.h"

#include "analysis/ballast-clustering-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MIN_COLUMNS_IN_VIEW = 4,
  GROUP_HEIGHT = 8,
  GROUP_GAP = 4,
  MIN_GROUP_HEIGHT = 2,
  REACH = 4,
};

void
ballast_lanes_init (BallastLanes *self, BallastMapChart *chart, BallastLineup *lineup)
{
  BallastThreadMatrix *matrix = lineup->matrix;
  const double *work = ballast_lineup_get_work (lineup);

  *self = (BallastLanes){ chart, g_object_ref (lineup), matrix, .n_rows = matrix->n_rows };
  if (self->n_rows > 1 &&
      ballast_series_get_statistic (matrix->rows[self->n_rows - 1].series, BALLAST_STATISTIC_MAX) == 0)
    self->n_rows--;
  for (guint column = 0; column < lineup->n_columns; column++)
    self->busiest = work[column] > work[self->busiest] ? column : self->busiest;
  ballast_thread_naming_init (&self->naming, matrix->trial);
  ballast_map_chart_set_up (chart, matrix->trial, (double) MIN_COLUMNS_IN_VIEW / lineup->n_columns, 1);
}

void
ballast_lanes_clear (BallastLanes *self)
{
  g_clear_object (&self->lineup);
}

BallastItem
ballast_lanes_get_item (const BallastLanes *self, guint column)
{
  double n = self->lineup->n_columns;
  BallastItem item = { .spans = { { column / n, (column + 1) / n }, { 0, 1 } } };

  item.threads = ballast_lineup_get_threads (self->lineup, column, &item.n_threads);
  return item;
}

BallastStrip
ballast_lanes_get_strip (const BallastLanes *self, const BallastFrame *frame)
{
  BallastStrip strip;

  ballast_strip_init (&strip, frame, BALLAST_X, self->lineup->n_columns);
  return strip;
}

gboolean
ballast_lanes_are_dense (const BallastLanes *self, const BallastFrame *frame)
{
  return frame->plot.width > 0 && ballast_lanes_get_strip (self, frame).is_dense;
}

BallastExtremes
ballast_summarize_slot (const double *values, const BallastStripSlot *slot)
{
  BallastExtremes extremes = { INFINITY, 0, -INFINITY };

  for (guint column = slot->begin; column < slot->end; column++)
    {
      extremes.min = MIN (extremes.min, values[column]);
      extremes.max = MAX (extremes.max, values[column]);
      extremes.mean += values[column];
    }
  extremes.mean /= slot->end - slot->begin;
  return extremes;
}

static BallastThreadCaption
get_caption (const BallastLanes *self)
{
  return (BallastThreadCaption){ self->matrix->trial, NULL, self->matrix->metric, BALLAST_QUANTITY_EXCLUSIVE,
                                 ballast_map_chart_get_scale (self->chart) };
}

char *
ballast_lanes_format (const BallastLanes *self, double value)
{
  return ballast_format_value (self->matrix->metric, value, ballast_map_chart_get_scale (self->chart));
}

char *
ballast_lanes_dup_value_title (const BallastLanes *self, double highest, double *unit)
{
  BallastThreadCaption caption = get_caption (self);

  return ballast_thread_caption_dup_axis_title (&caption, highest, unit);
}

char *
ballast_lanes_dup_row_name (const BallastLanes *self, guint row)
{
  const char *name = ballast_thread_matrix_get_name (self->matrix, row);
  const char *mark = ballast_activity_get_mark (self->matrix->rows[row].activity);

  return mark != NULL ? g_strdup_printf ("%s (%s)", name, mark) : g_strdup (name);
}

static gboolean
has_groups (const BallastLanes *self)
{
  return ballast_thread_groups_get_n_groups (self->lineup->groups) > 1;
}

/* Among columns that are not in the order of their names, a few names would say nothing of the others. */
static gboolean
counts_columns (const BallastLanes *self, const BallastFrame *frame)
{
  const BallastSpan *view = &frame->view[BALLAST_X];
  gboolean is_sorted = self->lineup->order == BALLAST_LINEUP_ORDER_COST ||
                       (self->lineup->order == BALLAST_LINEUP_ORDER_GROUP && has_groups (self));

  return is_sorted && (view->to - view->from) * self->lineup->n_columns * 3 * frame->plot.line_height > frame->width;
}

static char *
dup_axis_title (const BallastLanes *self, const BallastFrame *frame)
{
  static const char *const counted[] = { N_ ("Number of threads"), N_ ("Number of ranks"), N_ ("Number of hosts") };
  BallastLineup *lineup = self->lineup;
  const char *named = lineup->fold == BALLAST_FOLD_THREADS ? ballast_thread_naming_get_title (&self->naming, FALSE)
                      : lineup->fold == BALLAST_FOLD_RANKS ? _ ("Rank")
                                                           : _ ("Host");
  const char *what = counts_columns (self, frame) ? _ (counted[lineup->fold]) : named;

  if (lineup->order == BALLAST_LINEUP_ORDER_COST && lineup->cost_of != BALLAST_NONE)
    /* Translators: an axis title, from "Rank" or "Number of threads" and a procedure's name. */
    return g_strdup_printf (_ ("%1$s, highest cost in %2$s first"), what,
                            ballast_thread_matrix_get_name (self->matrix, lineup->cost_of));
  if (lineup->order == BALLAST_LINEUP_ORDER_COST)
    return g_strdup_printf (_ ("%s, most work first"), what);
  return lineup->order == BALLAST_LINEUP_ORDER_GROUP && has_groups (self) ? g_strdup_printf (_ ("%s, by group"), what)
                                                                          : g_strdup (what);
}

void
ballast_lanes_prepare (const BallastLanes *self, BallastFrame *frame)
{
  gboolean counts = counts_columns (self, frame);

  frame->rulers[BALLAST_X] =
      (BallastRuler){ { 0, self->lineup->n_columns, counts ? 1 : 0, 1 }, dup_axis_title (self, frame) };
  frame->headroom = has_groups (self) ? GROUP_HEIGHT + GROUP_GAP : 0;
}

static char *
dup_name_with_host (const BallastLanes *self, guint column)
{
  const char *host =
      ballast_trial_get_thread_host (self->matrix->trial, ballast_lanes_get_item (self, column).threads[0]);
  g_autofree char *label = ballast_lineup_dup_label (self->lineup, column);

  return host != NULL && self->lineup->fold != BALLAST_FOLD_HOSTS ? g_strdup_printf (_ ("%1$s on %2$s"), label, host)
                                                                  : g_steal_pointer (&label);
}

/* As in the efficiencies, a thread without any cost took no part, and is not in the mean. */
static double
get_mean_work (const BallastLanes *self)
{
  double sum = 0;
  guint n_columns = 0;

  for (guint column = 0; column < self->lineup->n_columns; column++)
    {
      sum += ballast_lineup_get_work (self->lineup)[column];
      n_columns += ballast_lineup_get_totals (self->lineup)[column] != 0;
    }
  return sum / n_columns;
}

static void
add_busiest (const BallastLanes *self, BallastFrame *frame)
{
  BallastExtremes work = ballast_summarize_slot (ballast_lineup_get_work (self->lineup),
                                                 &(BallastStripSlot){ 0, self->lineup->n_columns });
  g_autofree char *name = dup_name_with_host (self, self->busiest);
  g_autofree char *most = ballast_lanes_format (self, work.max);
  g_autofree char *mean = ballast_lanes_format (self, get_mean_work (self));

  if (work.max > work.min)
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE, _ ("Most work: %1$s, %2$s, against a mean of %3$s"), name,
                        most, mean);
  else
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE, _ ("Work in each column: %s"), most);
}

static void
add_first (const BallastLanes *self, BallastFrame *frame)
{
  g_autofree char *name = dup_name_with_host (self, 0);

  /* Translators: a procedure, and a thread such as "rank 3". */
  ballast_legend_add (frame->legend, BALLAST_KEY_NONE, _ ("Highest in %1$s: %2$s"),
                      ballast_thread_matrix_get_name (self->matrix, self->lineup->cost_of), name);
}

void
ballast_lanes_explain (const BallastLanes *self, BallastFrame *frame)
{
  BallastLineup *lineup = self->lineup;
  guint n_left_out = self->matrix->n_left_out;

  ballast_keys_add_groups (frame->keys, lineup->groups);
  if (lineup->order == BALLAST_LINEUP_ORDER_COST && lineup->cost_of != BALLAST_NONE)
    add_first (self, frame);
  add_busiest (self, frame);
  if (lineup->n_columns < self->matrix->threads->len)
    ballast_legend_add (frame->legend, BALLAST_KEY_NONE, "%s",
                        lineup->fold == BALLAST_FOLD_HOSTS ? _ ("Each host shows the mean of its threads")
                                                           : _ ("Each rank shows the mean of its threads"));
  if (n_left_out > 0)
    ballast_legend_add (
        frame->legend, BALLAST_KEY_NONE,
        g_dngettext (GETTEXT_PACKAGE, "%'u thread is left out, as it is a runtime’s helper or has no values",
                     "%'u threads are left out, as they are a runtime’s helpers or have no values", n_left_out),
        n_left_out);
  if (lineup->outliers->len > 0 && ballast_lanes_are_dense (self, frame))
    {
      g_autofree char *name = dup_name_with_host (self, ballast_index_at (lineup->outliers, 0));

      ballast_legend_add (frame->legend, BALLAST_KEY_WORST, _ ("Unlike the rest, most of all %s"), name);
    }
}

static char *
dup_short_name (gpointer data, guint column)
{
  const BallastLanes *self = data;
  guint thread = ballast_lanes_get_item (self, column).threads[0];

  if (self->lineup->fold == BALLAST_FOLD_THREADS)
    return ballast_thread_naming_dup_name (&self->naming, thread);
  if (self->lineup->fold == BALLAST_FOLD_RANKS)
    return g_strdup_printf ("%u", ballast_analysis_rank_of (self->matrix->analysis, thread));
  return ballast_lineup_dup_label (self->lineup, column);
}

/* Groups that share a slot share its height, and the rarest still shows. */
static void
draw_groups (const BallastLanes *self, const BallastFrame *frame, cairo_t *cr, const BallastStripSlot *slot)
{
  guint counts[BALLAST_MAX_GROUPS] = { 0 };
  int top = frame->plot.y - frame->headroom;
  int bottom = top + GROUP_HEIGHT;
  guint n_left = 0;

  for (guint column = slot->begin; column < slot->end; column++)
    for (guint i = 0, n = ballast_lanes_get_item (self, column).n_threads; i < n; i++, n_left++)
      counts[ballast_thread_groups_get_group_of (self->lineup->groups,
                                                 ballast_lanes_get_item (self, column).threads[i])]++;
  for (guint group = BALLAST_MAX_GROUPS; group-- > 0 && top < bottom;)
    if (counts[group] > 0)
      {
        int share = (int) round ((double) (bottom - top) * counts[group] / n_left);
        int end = MIN (top + MAX (share, MIN_GROUP_HEIGHT), bottom);

        ballast_fill_rectangle (cr, ballast_palette_get_group_rgba (frame->palette, group), slot->from, top, slot->to,
                                end);
        n_left -= counts[group];
        top = end;
      }
}

guint
ballast_lanes_find_outlier (const BallastLanes *self, const BallastStripSlot *slot)
{
  for (guint i = 0; i < self->lineup->outliers->len; i++)
    {
      guint column = ballast_index_at (self->lineup->outliers, i);

      if (column >= slot->begin && column < slot->end)
        return column;
    }
  return BALLAST_NONE;
}

void
ballast_lanes_draw (const BallastLanes *self, const BallastStrip *strip, cairo_t *cr)
{
  const BallastFrame *frame = strip->frame;

  if (!counts_columns (self, frame))
    ballast_strip_draw_labels (strip, cr, dup_short_name, (gpointer) self);
  for (guint i = 0; i < strip->n_slots; i++)
    {
      BallastStripSlot slot = ballast_strip_get_slot (strip, i);

      if (has_groups (self))
        draw_groups (self, frame, cr, &slot);
      if (strip->is_dense && ballast_lanes_find_outlier (self, &slot) != BALLAST_NONE)
        {
          ballast_palette_set_source (frame->palette, BALLAST_INK_WORST, cr);
          ballast_draw_pointer (cr, (slot.from + slot.to) / 2, frame->plot.y - frame->headroom - 2);
        }
    }
}

guint
ballast_lanes_find (const BallastLanes *self, const BallastFrame *frame, const double *values, double x)
{
  BallastStrip strip = ballast_lanes_get_strip (self, frame);
  BallastStripSlot slot = ballast_strip_get_slot (&strip, ballast_strip_get_slot_at (&strip, x));
  BallastStripSlot near = { ballast_strip_get_slot (&strip, ballast_strip_get_slot_at (&strip, x - REACH)).begin,
                            ballast_strip_get_slot (&strip, ballast_strip_get_slot_at (&strip, x + REACH)).end };
  double mean = ballast_summarize_slot (values, &slot).mean;
  guint found = slot.begin;

  if (strip.is_dense && ballast_lanes_find_outlier (self, &slot) != BALLAST_NONE)
    return ballast_lanes_find_outlier (self, &slot);
  if (strip.is_dense && ballast_lanes_find_outlier (self, &near) != BALLAST_NONE)
    return ballast_lanes_find_outlier (self, &near);
  for (guint column = slot.begin; column < slot.end; column++)
    found = fabs (values[column] - mean) > fabs (values[found] - mean) ? column : found;
  return found;
}

static void
describe_cell (const BallastLanes *self, guint column, guint row, GString *text)
{
  const double *values = ballast_lineup_get_row (self->lineup, row);
  BallastItem item = ballast_lanes_get_item (self, column);
  double mean = ballast_series_get_mean_of_ran (self->matrix->rows[row].series);
  g_autofree char *name = ballast_lanes_dup_row_name (self, row);
  g_autofree char *value = ballast_lanes_format (self, values[column]);
  gboolean ran = FALSE;

  for (guint i = 0; i < item.n_threads; i++)
    ran |= ballast_series_ran_on (self->matrix->rows[row].series, item.threads[i]);

  g_string_append_c (text, '\n');
  if (!ran)
    g_string_append_printf (text, _ ("%s: never ran here"), name);
  else if (item.n_threads == 1 && mean > 0)
    g_string_append_printf (text, _ ("%1$s: %2$s, %3$.2f × the mean of the threads that ran it"), name, value,
                            values[column] / mean);
  else
    /* Translators: a procedure and its cost. */
    g_string_append_printf (text, C_ ("procedure and cost", "%1$s: %2$s"), name, value);
}

static void
describe_neighbors (const BallastLanes *self, guint column, guint row, const BallastFrame *frame, GString *text)
{
  BallastStrip strip = ballast_lanes_get_strip (self, frame);
  BallastStripSlot slot = ballast_strip_get_slot (&strip, ballast_strip_get_slot_of (&strip, column));
  BallastExtremes extremes = ballast_summarize_slot (
      row != BALLAST_NONE ? ballast_lineup_get_row (self->lineup, row) : ballast_lineup_get_work (self->lineup), &slot);
  guint n = slot.end - slot.begin;
  g_autofree char *min = ballast_lanes_format (self, extremes.min);
  g_autofree char *mean = ballast_lanes_format (self, extremes.mean);
  g_autofree char *max = ballast_lanes_format (self, extremes.max);

  if (n < 2)
    return;
  g_string_append_c (text, '\n');
  g_string_append_printf (
      text,
      g_dngettext (GETTEXT_PACKAGE, "%1$s in the %2$'u column here: minimum %3$s, mean %4$s, maximum %5$s",
                   "%1$s in the %2$'u columns here: minimum %3$s, mean %4$s, maximum %5$s", n),
      row != BALLAST_NONE ? ballast_thread_matrix_get_name (self->matrix, row) : _ ("Work"), n, min, mean, max);
}

char *
ballast_lanes_describe (const BallastLanes *self, guint column, guint row, const BallastFrame *frame)
{
  guint n_threads = ballast_lanes_get_item (self, column).n_threads;
  g_autofree char *name = dup_name_with_host (self, column);
  g_autofree char *work = ballast_lanes_format (self, ballast_lineup_get_work (self->lineup)[column]);
  g_autofree char *total = ballast_lanes_format (self, ballast_lineup_get_totals (self->lineup)[column]);
  GString *text = g_string_new (NULL);

  if (n_threads > 1)
    g_string_printf (
        text, g_dngettext (GETTEXT_PACKAGE, "%1$s, mean of %2$'u thread", "%1$s, mean of %2$'u threads", n_threads),
        name, n_threads);
  else
    g_string_assign (text, name);
  if (row != BALLAST_NONE)
    describe_cell (self, column, row, text);
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Work: %1$s of %2$s in all"), work, total);
  if (frame != NULL)
    describe_neighbors (self, column, row, frame, text);
  return g_string_free (text, FALSE);
}
