/* Which of a tree table's columns are in sight. */

#include "app/ballast-tree-table-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-column-memory.h"
#include "app/ballast-figure-cell.h"
#include "app/ballast-settings.h"
#include "app/ballast-spread-cell.h"

enum
{
  /* What the names keep; more in Top-down, whose rows are indented, where other metrics would take all the rest. */
  NAMES_WIDTH = 220,
  NAMES_WIDTH_BESIDE_METRICS = 260,
  /* At 1280 pixels, this leaves room for both sides of two metrics, Spread and the side pane. */
  LEAST_NAMES_WIDTH = 200,
  CELL_PADDING = 14,
  ARROW_WIDTH = 16,
  TITLE_PERCENT = 90,
};

static int
estimate_width (BallastTreeTable *self, guint position)
{
  const BallastTreeColumn *column = &g_array_index (self->columns, BallastTreeColumn, position);
  BallastCellSource source = ballast_tree_table_get_source (self, column, BALLAST_ROOT_ROW);
  g_autoptr (PangoLayout) title = gtk_widget_create_pango_layout (GTK_WIDGET (self), column->title);
  g_autofree char *total =
      column->pairing != NULL
          ? ballast_aligned_view_format (source.tree, BALLAST_ROOT_ROW, source.pairing, source.trial, source.key,
                                         source.scale)
          : ballast_cell_source_format (
                &source, ballast_view_get_value (source.tree, BALLAST_ROOT_ROW, source.quantity, &source.measure));
  int cell_width = column->key == BALLAST_SORT_SPREAD
                       ? BALLAST_SPREAD_CELL_WIDTH
                       : ballast_figure_cell_get_width_for (GTK_WIDGET (self), total, source.has_share);
  int title_width = 0;

  pango_layout_get_pixel_size (title, &title_width, NULL);
  /* A comparison keeps room for the arrow only on the sorted column. */
  gboolean has_arrow =
      column->pairing == NULL || position == ballast_tree_table_find_sorted_column (self, self->columns);
  return MAX (cell_width, title_width * TITLE_PERCENT / 100 + (has_arrow ? ARROW_WIDTH : 0)) + CELL_PADDING;
}

/* The columns up to the last of another metric; 0 if there is none. */
static guint
count_metric_columns (BallastTreeTable *self)
{
  guint count = self->columns->len;

  while (count > 0 && g_array_index (self->columns, BallastTreeColumn, count - 1).other_metric == NULL)
    count--;
  return count;
}

static int
get_usual_names_width (BallastTreeTable *self)
{
  int chosen = ballast_recall_names_width (self->width);
  gboolean is_indented = ballast_tree_get_kind (ballast_row_list_get_tree (self->rows)) == BALLAST_VIEW_TOP_DOWN;

  if (chosen > 0)
    return chosen;
  return is_indented && count_metric_columns (self) > 0 ? NAMES_WIDTH_BESIDE_METRICS : NAMES_WIDTH;
}

/* Spread, the last column, stays in sight as the names do, unless that leaves room for less than three costs. */
static gboolean
keeps_spread (BallastTreeTable *self)
{
  guint last = self->columns->len - 1;

  return g_array_index (self->columns, BallastTreeColumn, last).key == BALLAST_SORT_SPREAD &&
         get_usual_names_width (self) + 3 * estimate_width (self, 0) + estimate_width (self, last) <= self->width;
}

/* For the columns that scroll. The names give up some of their room if all the metrics then fit beside Spread. */
static int
measure_room (BallastTreeTable *self)
{
  if (!keeps_spread (self))
    return self->width - get_usual_names_width (self);

  int shared = self->width - estimate_width (self, self->columns->len - 1);
  int room = shared - get_usual_names_width (self);
  int wanted = 0;

  for (guint position = count_metric_columns (self); position > 0 && wanted <= shared; position--)
    wanted += estimate_width (self, position - 1);
  return ballast_recall_names_width (self->width) <= 0 && shared - wanted >= LEAST_NAMES_WIDTH ? MAX (room, wanted)
                                                                                               : room;
}

/* How many of the first @n_columns fit in @room, going from the one at @position by @step. */
static guint
count_fitting (BallastTreeTable *self, guint n_columns, int room, guint position, int step)
{
  guint count = 0;

  for (; position < n_columns; position += step, count++)
    {
      room -= estimate_width (self, position);
      if (room < 0 && count > 0)
        break;
    }
  return count;
}

static void
add_slot (BallastTreeTable *self, const char *title, BallastColumnKind kind)
{
  guint unused = BALLAST_NONE;

  g_array_append_val (self->slots, unused);
  ballast_table_add_column (BALLAST_TABLE (self), "", title, kind);
  if (self->slots->len > FIRST_FIGURE_SLOT)
    ballast_table_move_column_to_end (BALLAST_TABLE (self), SPREAD_SLOT);
}

void
ballast_tree_table_empty_slots (BallastTreeTable *self)
{
  for (guint slot = 0; slot < self->slots->len; slot++)
    g_array_index (self->slots, guint, slot) = BALLAST_NONE;
}

static void scrolled (BallastTreeTable *self);

gboolean
ballast_tree_table_fill_slots (BallastTreeTable *self)
{
  g_autoptr (GArray) before = g_array_copy (self->slots);
  gboolean spread_stays = keeps_spread (self);
  guint n_columns = self->columns->len - (spread_stays ? 1 : 0);
  int room = measure_room (self);
  guint n_last = count_fitting (self, n_columns, room, n_columns - 1, -1);
  guint first = MIN ((guint) lround (gtk_adjustment_get_value (self->scrolling)), n_columns - n_last);
  guint end = first + count_fitting (self, n_columns, room, first, 1);

  g_signal_handlers_block_by_func (self->scrolling, scrolled, self);
  gtk_adjustment_configure (self->scrolling, first, 0, n_columns, 1, n_last, n_last);
  g_signal_handlers_unblock_by_func (self->scrolling, scrolled, self);
  gtk_widget_set_visible (self->scroll_bar, n_last < n_columns);

  ballast_tree_table_empty_slots (self);
  if (spread_stays)
    g_array_index (self->slots, guint, SPREAD_SLOT) = n_columns;
  for (guint position = first; position < end; position++)
    {
      gboolean is_spread = g_array_index (self->columns, BallastTreeColumn, position).key == BALLAST_SORT_SPREAD;
      guint slot = is_spread ? SPREAD_SLOT : FIRST_FIGURE_SLOT + position - first;

      if (slot == self->slots->len)
        add_slot (self, "", BALLAST_COLUMN_NUMBER);
      g_array_index (self->slots, guint, slot) = position;
    }
  for (guint slot = SPREAD_SLOT; slot < self->slots->len; slot++)
    {
      GtkColumnViewColumn *shown = ballast_table_get_column (BALLAST_TABLE (self), slot);
      const BallastTreeColumn *column = ballast_tree_table_get_slot (self, slot);

      gtk_column_view_column_set_visible (shown, column != NULL);
      if (column != NULL)
        gtk_column_view_column_set_title (shown, column->title);
    }
  ballast_tree_table_show_order (self);
  return before->len != self->slots->len || memcmp (before->data, self->slots->data, before->len * sizeof (guint)) != 0;
}

static void
scrolled (BallastTreeTable *self)
{
  if (ballast_tree_table_fill_slots (self))
    ballast_table_refresh (BALLAST_TABLE (self));
}

void
ballast_tree_table_scroll_columns (BallastTreeTable *self, int n_columns)
{
  gtk_adjustment_set_value (self->scrolling, gtk_adjustment_get_value (self->scrolling) + n_columns);
}

static gboolean
wheel_turned (BallastTreeTable *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  enum
  {
    PIXELS_PER_COLUMN = 60,
  };
  gboolean shifted = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_SHIFT_MASK;
  double delta = shifted ? dy : dx;

  if (!gtk_widget_get_visible (self->scroll_bar) || fabs (delta) <= fabs (shifted ? dx : dy))
    return GDK_EVENT_PROPAGATE;

  self->scrolled_part +=
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? delta : delta / PIXELS_PER_COLUMN;
  ballast_tree_table_scroll_columns (self, (int) self->scrolled_part);
  self->scrolled_part -= trunc (self->scrolled_part);
  return GDK_EVENT_STOP;
}

static gboolean
fit_columns (gpointer user_data)
{
  BallastTreeTable *self = user_data;

  self->fitting_idle = 0;
  scrolled (self);
  return G_SOURCE_REMOVE;
}

/* This comes during the layout, when no widget may change. The columns must fit before the next frame is drawn. */
static void
width_changed (BallastTreeTable *self, GParamSpec *pspec, GtkAdjustment *adjustment)
{
  self->width = (int) gtk_adjustment_get_page_size (adjustment);
  if (self->fitting_idle == 0)
    self->fitting_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, fit_columns, self, NULL);
}

static gboolean
is_in_sight (BallastTreeTable *self, guint position)
{
  for (guint slot = 0; slot < self->slots->len; slot++)
    if (g_array_index (self->slots, guint, slot) == position)
      return TRUE;
  return FALSE;
}

void
ballast_tree_table_scroll_to_column (BallastTreeTable *self, guint position)
{
  if (!is_in_sight (self, position))
    gtk_adjustment_clamp_page (self->scrolling, position, position + 1);
  /* A page is as many as fit of the last columns, which are the narrow ones. */
  for (guint first = (guint) gtk_adjustment_get_value (self->scrolling) + 1;
       first <= position && !is_in_sight (self, position); first++)
    gtk_adjustment_set_value (self->scrolling, first);
}

void
ballast_tree_table_scroll_to_newcomer (BallastTreeTable *self, GArray *old_columns)
{
  guint n_new = 0;
  guint last = 0;

  for (guint i = 0; i < self->columns->len; i++)
    {
      const BallastTreeColumn *column = &g_array_index (self->columns, BallastTreeColumn, i);

      if (ballast_find_tree_column (old_columns, column->key, column->other_metric, column->trial) == BALLAST_NONE)
        {
          n_new++;
          last = i;
        }
    }
  if (n_new > 0 && self->columns->len == old_columns->len + n_new)
    ballast_tree_table_scroll_to_column (self, last);
  else if (old_columns->len > 0 && g_array_index (old_columns, BallastTreeColumn, 0).measure.metric !=
                                       g_array_index (self->columns, BallastTreeColumn, 0).measure.metric)
    gtk_adjustment_set_value (self->scrolling, 0);
}

void
ballast_tree_table_add_slots (BallastTreeTable *self)
{
  GtkEventController *wheel = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->slots = g_array_new (FALSE, FALSE, sizeof (guint));
  add_slot (self, _ ("Scope"), BALLAST_COLUMN_TEXT);
  ballast_remember_names_width (ballast_table_get_column (BALLAST_TABLE (self), NAME_SLOT));
  add_slot (self, "", BALLAST_COLUMN_NUMBER);

  self->scroll_bar = gtk_scrollbar_new (GTK_ORIENTATION_HORIZONTAL, NULL);
  self->scrolling = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (self->scroll_bar));
  gtk_widget_set_margin_start (self->scroll_bar, NAMES_WIDTH);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scroll_bar), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Columns"), -1);
  ballast_table_add_footer (BALLAST_TABLE (self), self->scroll_bar);
  g_signal_connect_object (ballast_get_settings (), "changed::names-width", G_CALLBACK (scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->scrolling, "value-changed", G_CALLBACK (scrolled), self);
  g_signal_connect_object (ballast_table_get_hadjustment (BALLAST_TABLE (self)), "notify::page-size",
                           G_CALLBACK (width_changed), self, G_CONNECT_SWAPPED);

  gtk_event_controller_set_propagation_phase (wheel, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (wheel_turned), self);
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
}
