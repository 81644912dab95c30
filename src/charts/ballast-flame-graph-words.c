/* A flame graph's titles, notes, tooltips and text equivalent. */

#include "charts/ballast-flame-graph-private.h"
#include "charts/ballast-thread-caption-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  /* How many boxes the text equivalent names. */
  N_DESCRIBED = 8,
};

static const struct
{
  BallastFlameGaps gap;
  const char *note;
  const char *tooltip;
} gap_words[] = {
  { BALLAST_FLAME_GAP_ALL_CALLERS,
    N_ ("A dotted edge ends a branch whose further rows the profile knows only over all callers."),
    N_ ("The graph ends here: the profile knows the rows below only over all callers.") },
  { BALLAST_FLAME_GAP_OVERLAP, N_ ("A dotted edge ends a branch whose further rows add up to more than it."),
    N_ ("The graph ends here: the rows below add up to more than this one.") },
  { BALLAST_FLAME_GAP_SAMPLES, N_ ("A dotted edge marks a timer whose samples add up to more than its own cost."),
    N_ ("Its samples are not drawn: they add up to more than its own cost.") },
  { BALLAST_FLAME_GAP_DEPTH, N_ ("A dotted edge ends the last level that is drawn. Zooming in shows more."),
    N_ ("Zoom in to see the rows below.") },
  { BALLAST_FLAME_GAP_UNKNOWN, N_ ("Rows whose value is unknown or negative are left out."),
    N_ ("Rows below it whose value is unknown or negative are left out.") },
  { BALLAST_FLAME_GAP_OVERLAYS, N_ ("Overlays that repeat the cost of other rows are left out."),
    N_ ("Overlays below it, which repeat the cost of other rows, are left out.") },
};

static void
add (GPtrArray *lines, const char *line)
{
  g_ptr_array_add (lines, g_strdup (line));
}

static GPtrArray *
new_lines (void)
{
  return g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

static char *
join (GPtrArray *lines)
{
  return g_strjoinv ("\n", (char **) lines->pdata);
}

static char *
format_value (BallastFlameGraph *self, double value)
{
  return ballast_format_value (ballast_flame_graph_get_metric (self), value, self->scale);
}

/* As in "1.02 s, 42.3% of the total". */
static char *
format_with_share (BallastFlameGraph *self, double value)
{
  double total = ballast_flame_widths_get (&self->widths, BALLAST_ROOT_ROW);
  g_autofree char *text = format_value (self, value);
  g_autofree char *share = ballast_format_share (value / total);

  if (*share == '\0' || total < 0)
    return g_steal_pointer (&text);
  /* Translators: a value and a percentage. */
  return g_strdup_printf (_ ("%1$s, %2$s of the total"), text, share);
}

static char *
name_value (BallastFlameGraph *self, const char *name, double value)
{
  g_autofree char *text = format_with_share (self, value);

  return g_strdup_printf (_ ("%s: %s"), name, text);
}

static const char *
get_row_name (BallastFlameGraph *self, guint row)
{
  return row == BALLAST_ROOT_ROW ? _ ("Total") : ballast_view_get_name (self->widths.view, row);
}

/**
 * ballast_flame_graph_dup_problem:
 * @self: a flame graph
 *
 * Returns: (transfer full) (nullable): why there is no graph of its top row, or %NULL if there is one
 */
char *
ballast_flame_graph_dup_problem (BallastFlameGraph *self)
{
  g_return_val_if_fail (BALLAST_IS_FLAME_GRAPH (self), NULL);

  BallastMetric *metric = ballast_flame_graph_get_metric (self);

  if (!ballast_metric_adds_up (metric))
    return g_strdup_printf (_ ("There is no flame graph of “%s”: widths must add up, and ratios, minima and maxima do "
                               "not. Choose another metric."),
                            ballast_metric_get_name (metric));

  double whole = ballast_flame_widths_get (&self->widths, self->top);
  const char *name = self->top != BALLAST_ROOT_ROW ? get_row_name (self, self->top) : ballast_metric_get_name (metric);

  if (!isfinite (whole))
    return g_strdup_printf (_ ("There is no flame graph of “%s”: the profile does not hold this value of it."), name);
  if (whole > 0)
    return NULL;
  if (self->top != BALLAST_ROOT_ROW &&
      ballast_flame_widths_get_quantity (&self->widths, self->top) == BALLAST_QUANTITY_EXCLUSIVE)
    return g_strdup_printf (_ ("There is no flame graph of “%s”: it has no cost of its own here."), name);
  return g_strdup_printf (_ ("There is no flame graph of “%s”: its value here is not above zero."), name);
}

char *
ballast_flame_graph_dup_matches (BallastFlameGraph *self)
{
  if (isnan (self->matched))
    self->matched = ballast_flame_widths_add_matches (&self->widths, self->search, self->top);

  if (ballast_view_get_kind (self->widths.view) == BALLAST_VIEW_CALLERS)
    return name_value (self, _ ("Own cost of the matches"), self->matched);
  return name_value (self, self->top == BALLAST_ROOT_ROW ? _ ("Matches") : _ ("Matches in this part"), self->matched);
}

char *
ballast_flame_graph_dup_axis_title (BallastFlameGraph *self, double *unit)
{
  BallastTrial *trial = ballast_flame_graph_get_trial (self);
  BallastThreadCaption caption = { .metric = ballast_flame_graph_get_metric (self),
                                   .quantity = ballast_flame_widths_get_quantity (&self->widths, self->top),
                                   .scale = self->scale };
  double whole = ballast_flame_box_at (self->boxes, self->boxes->top)->value;
  g_autofree char *title = ballast_thread_caption_dup_axis_title (&caption, whole, unit);
  g_autofree char *combined = ballast_trial_describe_measure (trial, &self->widths.measure);

  return g_strjoin (" · ", title, ballast_trial_get_n_threads (trial) != 1 ? combined : NULL, NULL);
}

static gboolean
has_overlays (BallastFlameGraph *self)
{
  for (guint i = self->boxes->top; i < self->boxes->all->len; i++)
    {
      guint row = ballast_flame_box_at (self->boxes, i)->row;

      if (row != BALLAST_NONE && ballast_view_get_basis (self->widths.view, row) == BALLAST_BASIS_OVERLAY)
        return TRUE;
    }
  return FALSE;
}

char *
ballast_flame_graph_dup_notes (BallastFlameGraph *self)
{
  BallastTrial *trial = ballast_flame_graph_get_trial (self);
  BallastViewKind kind = ballast_view_get_kind (self->widths.view);
  g_autoptr (GPtrArray) lines = new_lines ();

  if (self->changes.view != NULL)
    g_ptr_array_add (lines, ballast_flame_changes_dup_note (self));
  if (self->replaces_statistic)
    add (lines, self->widths.measure.statistic == BALLAST_STATISTIC_MEAN
                    ? _ ("Minima, maxima and deviations do not add up, so the widths are means.")
                    : _ ("Minima, maxima and deviations do not add up, so the widths are sums."));
  if (kind == BALLAST_VIEW_CALLERS)
    add (lines, ballast_trial_has_phases (trial)
                    ? _ ("Each procedure is as wide as its own cost, which is divided below it among its phases.")
                    : _ ("Each procedure is as wide as its own cost, which is divided below it among its callers."));
  if (kind == BALLAST_VIEW_TOP_DOWN && ballast_trial_has_phases (trial))
    add (lines, _ ("Below a phase, a procedure is as wide as its exclusive cost: what it called stands beside it."));
  if (self->color == BALLAST_FLAME_COLOR_IMBALANCE && ballast_trial_get_n_threads (trial) == 1)
    add (lines, _ ("A profile of one thread has no imbalance."));
  if (has_overlays (self))
    add (lines, _ ("Dashed boxes are overlays, such as samples: they divide cost that another row already holds."));
  if (ballast_view_get_basis (self->widths.view, self->top) == BALLAST_BASIS_ALL_CALLERS)
    add (lines, _ ("This row is known only over all callers. It is no part of the rows above it."));

  for (guint i = 0; i < G_N_ELEMENTS (gap_words); i++)
    if (self->boxes->gaps & gap_words[i].gap)
      add (lines, _ (gap_words[i].note));
  return join (lines);
}

char *
ballast_flame_graph_dup_box_name (BallastFlameGraph *self, const BallastFlameBox *box)
{
  if (box->row == BALLAST_NONE)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u small row", "%'u small rows", box->n_gathered),
                            box->n_gathered);

  const char *name = get_row_name (self, box->row);
  guint n_skipped = box->level == 1 ? ballast_view_get_depth (self->widths.view, box->row) : 0;

  if (n_skipped == 0)
    return g_strdup (name);
  /* Translators: %s is a procedure, before which its outer callers are left out. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "(%'u more level) %s", "(%'u more levels) %s", n_skipped),
                          n_skipped, name);
}

static void
add_values (BallastFlameGraph *self, const BallastFlameBox *box, GPtrArray *lines)
{
  BallastView *view = self->widths.view;
  double imbalance = ballast_flame_widths_get_imbalance (&self->widths, box->row);

  if (ballast_flame_widths_takes_inner_loops (&self->widths, box->row))
    g_ptr_array_add (lines, name_value (self, _ ("Exclusive, with its inner loops"), box->value));

  /* The one that gives the width comes first. */
  BallastQuantity first = ballast_flame_widths_get_quantity (&self->widths, box->row);
  BallastQuantity quantities[] = { first, first == BALLAST_QUANTITY_INCLUSIVE ? BALLAST_QUANTITY_EXCLUSIVE
                                                                              : BALLAST_QUANTITY_INCLUSIVE };

  for (guint i = 0; i < G_N_ELEMENTS (quantities); i++)
    {
      double value = ballast_view_get_value (view, box->row, quantities[i], &self->widths.measure);

      if (!isnan (value))
        g_ptr_array_add (lines, name_value (self, ballast_quantity_get_title (quantities[i]), value));
    }
  if (isfinite (imbalance))
    g_ptr_array_add (lines, g_strdup_printf (_ ("Highest thread: %.2f × the mean"), imbalance));
}

static void
add_place (BallastFlameGraph *self, guint row, GPtrArray *lines)
{
  const char *file = ballast_view_get_file (self->widths.view, row);
  const char *module = ballast_view_get_module (self->widths.view, row);
  guint line = ballast_view_get_line (self->widths.view, row);

  /* A TAU timer's full name holds its place already. */
  if (file != NULL && strstr (ballast_view_get_full_name (self->widths.view, row), file) == NULL)
    g_ptr_array_add (lines, line > 0 ? g_strdup_printf ("%s:%u", file, line) : g_strdup (file));
  if (module != NULL && ballast_view_get_row_kind (self->widths.view, row) == BALLAST_KIND_FILE)
    g_ptr_array_add (lines, g_strdup_printf (_ ("Module: %s"), module));
}

char *
ballast_flame_graph_describe_box (BallastFlameGraph *self, const BallastFlameBox *box)
{
  BallastTrial *trial = ballast_flame_graph_get_trial (self);
  g_autoptr (GPtrArray) lines = new_lines ();

  if (box->row == BALLAST_NONE || box->row == BALLAST_ROOT_ROW)
    {
      g_autofree char *name = ballast_flame_graph_dup_box_name (self, box);

      g_ptr_array_add (lines, name_value (self, name, box->value));
    }
  else
    {
      g_ptr_array_add (lines, ballast_view_explain_row (self->widths.view, box->row));
      add_place (self, box->row, lines);
      add_values (self, box, lines);
    }

  if (self->changes.view != NULL && box->row != BALLAST_NONE)
    g_ptr_array_add (lines, ballast_flame_changes_describe (self, box->row));
  if (ballast_trial_get_n_threads (trial) != 1)
    g_ptr_array_add (lines, ballast_trial_describe_measure (trial, &self->widths.measure));
  if (box->row == BALLAST_NONE)
    add (lines, _ ("Each of them is narrower than a pixel."));
  for (guint i = 0; i < G_N_ELEMENTS (gap_words); i++)
    if (box->gaps & gap_words[i].gap)
      add (lines, _ (gap_words[i].tooltip));
  return join (lines);
}

static void
add_box (BallastFlameGraph *self, const BallastFlameBox *box, GPtrArray *lines)
{
  g_autofree char *name = ballast_flame_graph_dup_box_name (self, box);

  g_ptr_array_add (lines, name_value (self, name, box->value));
  if (self->changes.view != NULL && box->row != BALLAST_NONE)
    g_ptr_array_add (lines, ballast_flame_changes_describe (self, box->row));
}

/* The first level that branches says the most. */
static void
add_first_branches (BallastFlameGraph *self, GPtrArray *lines)
{
  for (guint level = self->boxes->top + 1; level < self->n_levels; level++)
    {
      guint begin = ballast_flame_boxes_get_level_start (self->boxes, level);
      guint end = ballast_flame_boxes_get_level_start (self->boxes, level + 1);
      guint parent = ballast_flame_box_at (self->boxes, ballast_flame_box_at (self->boxes, begin)->parent)->row;

      if (end - begin < 2 && level + 1 < self->n_levels)
        continue;

      g_ptr_array_add (lines, g_strdup_printf (_ ("The widest below “%s”:"), get_row_name (self, parent)));
      for (guint i = begin; i < MIN (end, begin + N_DESCRIBED); i++)
        add_box (self, ballast_flame_box_at (self->boxes, i), lines);
      return;
    }
}

char *
ballast_flame_graph_describe (BallastFlameGraph *self)
{
  const char *notes = pango_layout_get_text (self->notes);

  if (self->n_levels <= self->boxes->top)
    return g_strdup (notes);

  double unit = 1;
  g_autoptr (GPtrArray) lines = new_lines ();
  g_autofree char *title = ballast_flame_graph_dup_axis_title (self, &unit);
  const BallastFlameBox *selected = ballast_flame_boxes_find_row (self->boxes, self->selected);

  if (selected != NULL)
    {
      g_autofree char *text = name_value (self, get_row_name (self, selected->row), selected->value);

      g_ptr_array_add (lines, g_strdup_printf (_ ("Selected: %s"), text));
    }

  /* Translators: the name of a view and the title of the axis. */
  g_ptr_array_add (lines,
                   g_strdup_printf (_ ("Flame graph of %1$s: %2$s"),
                                    ballast_view_kind_get_title (ballast_view_get_kind (self->widths.view)), title));
  add_box (self, ballast_flame_box_at (self->boxes, self->boxes->top), lines);
  add_first_branches (self, lines);
  if (self->search != NULL)
    g_ptr_array_add (lines, ballast_flame_graph_dup_matches (self));
  if (*notes != '\0')
    add (lines, notes);
  return join (lines);
}
