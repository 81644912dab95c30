#include "charts/ballast-flame-widths-private.h"

#include "model/ballast-arrays-private.h"
#include "views/ballast-view-private.h"

#include <math.h>

/* Files round their values, so parts may exceed their whole by a little. They are then clipped at its edge. */
#define TOLERANCE 1.01

static gboolean
is_kind (const BallastFlameWidths *self, guint row, BallastKind kind)
{
  return row != BALLAST_ROOT_ROW && ballast_view_get_row_kind (self->view, row) == kind;
}

static gboolean
is_frame (const BallastFlameWidths *self, guint row)
{
  return is_kind (self, row, BALLAST_KIND_PROCEDURE) || is_kind (self, row, BALLAST_KIND_INLINED);
}

static gboolean
is_overlay (const BallastFlameWidths *self, guint row)
{
  return ballast_view_get_basis (self->view, row) == BALLAST_BASIS_OVERLAY;
}

/* Below a phase, what a procedure called stands beside it. */
static gboolean
stands_beside_callees (const BallastFlameWidths *self, guint row)
{
  if (row == BALLAST_ROOT_ROW || !ballast_trial_has_phases (ballast_view_get_trial (self->view)))
    return FALSE;

  guint first = 0;
  guint n_children = ballast_view_get_children (self->view, row, &first);

  for (guint child = first; child < first + n_children; child++)
    if (!is_overlay (self, child))
      return FALSE;
  return TRUE;
}

/* In Callers and Flat, inclusive costs overlap: at the top level always, and below it under recursion. */
BallastQuantity
ballast_flame_widths_get_quantity (const BallastFlameWidths *self, guint row)
{
  BallastViewKind kind = ballast_view_get_kind (self->view);

  if (kind != BALLAST_VIEW_CALLERS && is_overlay (self, row))
    return BALLAST_QUANTITY_INCLUSIVE;
  return kind != BALLAST_VIEW_TOP_DOWN || stands_beside_callees (self, row) ? BALLAST_QUANTITY_EXCLUSIVE
                                                                            : BALLAST_QUANTITY_INCLUSIVE;
}

/* The loops at any depth below a loop of Flat; NULL for any other row. */
static GArray *
list_inner_loops (const BallastFlameWidths *self, guint row)
{
  if (ballast_view_get_kind (self->view) != BALLAST_VIEW_FLAT || !is_kind (self, row, BALLAST_KIND_LOOP))
    return NULL;

  /* In a profile without calling contexts, a loop's stored cost is all that it encloses. */
  if (ballast_view_choose_kind (ballast_view_get_trial (self->view)) == BALLAST_VIEW_FLAT)
    return NULL;

  GArray *loops = ballast_index_array_new ();

  ballast_index_array_add (loops, row);
  for (guint i = 0; i < loops->len; i++)
    {
      guint first = 0;
      guint n_children = ballast_view_get_children (self->view, ballast_index_at (loops, i), &first);

      for (guint child = first; child < first + n_children; child++)
        if (is_kind (self, child, BALLAST_KIND_LOOP))
          ballast_index_array_add (loops, child);
    }
  return g_array_remove_index_fast (loops, 0);
}

gboolean
ballast_flame_widths_takes_inner_loops (const BallastFlameWidths *self, guint row)
{
  g_autoptr (GArray) loops = list_inner_loops (self, row);

  return loops != NULL && loops->len > 0;
}

double
ballast_flame_widths_get (const BallastFlameWidths *self, guint row)
{
  g_autoptr (GArray) loops = list_inner_loops (self, row);
  BallastQuantity quantity = ballast_flame_widths_get_quantity (self, row);
  double width = ballast_view_get_value (self->view, row, quantity, &self->measure);

  for (guint i = 0; loops != NULL && i < loops->len; i++)
    width += ballast_view_get_value (self->view, ballast_index_at (loops, i), quantity, &self->measure);
  return width;
}

/* Of all overlays, only the samples taken in a timer are a part of the row above them. */
static gboolean
holds_samples (const BallastFlameWidths *self, guint parent, guint row)
{
  const char *name = ballast_view_get_full_name (self->view, row);

  return is_frame (self, parent) && ballast_view_get_kind (self->view) != BALLAST_VIEW_CALLERS &&
         (g_str_has_prefix (name, "[CONTEXT]") || g_str_has_prefix (name, "[INTERMEDIATE]"));
}

static BallastFlameGaps
add_samples (const BallastFlameWidths *self, guint timer, guint row, double room, GArray *parts)
{
  BallastFlamePart samples = { row, ballast_flame_widths_get (self, row) };
  double own = ballast_view_get_value (self->view, timer, BALLAST_QUANTITY_EXCLUSIVE, &self->measure);

  if (!(samples.width > 0))
    return 0;
  if (!(samples.width <= fmin (own, room) * TOLERANCE))
    return BALLAST_FLAME_GAP_SAMPLES;

  g_array_append_val (parts, samples);
  return 0;
}

BallastFlameGaps
ballast_flame_widths_divide (const BallastFlameWidths *self, BallastFlamePart whole, GArray *parts)
{
  BallastBasis basis = ballast_view_get_basis (self->view, whole.row);
  BallastFlameGaps gaps = 0;
  guint first = 0;
  guint n_children = ballast_view_get_children (self->view, whole.row, &first);
  guint samples = BALLAST_NONE;
  double sum = 0;

  g_array_set_size (parts, 0);
  for (guint child = first; child < first + n_children; child++)
    {
      BallastBasis child_basis = ballast_view_get_basis (self->view, child);

      if (child_basis == BALLAST_BASIS_ALL_CALLERS)
        gaps |= BALLAST_FLAME_GAP_ALL_CALLERS;
      else if (child_basis != basis && samples == BALLAST_NONE && holds_samples (self, whole.row, child))
        samples = child;
      else if (child_basis != basis)
        gaps |= BALLAST_FLAME_GAP_OVERLAYS;
      else
        {
          BallastFlamePart part = { child, ballast_flame_widths_get (self, child) };

          if (!isfinite (part.width) || part.width < 0)
            gaps |= BALLAST_FLAME_GAP_UNKNOWN;
          else if (part.width > 0)
            {
              sum += part.width;
              g_array_append_val (parts, part);
            }
        }
    }

  if (sum > whole.width * TOLERANCE)
    {
      g_array_set_size (parts, 0);
      return gaps | BALLAST_FLAME_GAP_OVERLAP;
    }
  return samples != BALLAST_NONE ? gaps | add_samples (self, whole.row, samples, whole.width - sum, parts) : gaps;
}

static double
get_statistic (const BallastFlameWidths *self, guint row, BallastStatistic statistic)
{
  g_autoptr (GArray) loops = list_inner_loops (self, row);
  BallastQuantity quantity = ballast_flame_widths_get_quantity (self, row);
  BallastMeasure measure = { self->measure.metric, statistic };

  if (loops == NULL || loops->len == 0)
    return ballast_view_get_value (self->view, row, quantity, &measure);

  ballast_index_array_add (loops, row);

  g_autoptr (GArray) storage = g_array_new (FALSE, FALSE, sizeof (BallastPart));
  BallastParts parts = ballast_view_gather_parts (self->view, (const guint32 *) loops->data, loops->len, storage);

  return ballast_figures_get_value (self->view->figures, BALLAST_LOOP_NEST_OF (row), &parts, quantity, &measure);
}

double
ballast_flame_widths_get_imbalance (const BallastFlameWidths *self, guint row)
{
  if (ballast_trial_get_n_threads (ballast_view_get_trial (self->view)) < 2)
    return NAN;

  double mean = get_statistic (self, row, BALLAST_STATISTIC_MEAN);

  return mean > 0 ? get_statistic (self, row, BALLAST_STATISTIC_MAX) / mean : NAN;
}

double
ballast_flame_widths_add_matches (const BallastFlameWidths *self, BallastSearch *search, guint top)
{
  gboolean is_callers = ballast_view_get_kind (self->view) == BALLAST_VIEW_CALLERS;
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (BallastFlamePart));
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (BallastFlamePart));
  BallastFlamePart part = { is_callers ? BALLAST_ROOT_ROW : top };
  double sum = 0;

  part.width = ballast_flame_widths_get (self, part.row);
  g_array_append_val (stack, part);
  while (stack->len > 0)
    {
      part = g_array_index (stack, BallastFlamePart, stack->len - 1);
      g_array_set_size (stack, stack->len - 1);

      if (part.row != BALLAST_ROOT_ROW && ballast_search_matches (search, part.row))
        sum += part.width;
      else if (part.row == BALLAST_ROOT_ROW || (!is_callers && ballast_search_count (search, part.row) > 0))
        {
          ballast_flame_widths_divide (self, part, parts);
          g_array_append_vals (stack, parts->data, parts->len);
        }
    }
  return sum;
}
