#include "app/ballast-tree-table-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-figure-cell.h"
#include "app/ballast-hot-path.h"
#include "app/ballast-row-copy.h"
#include "app/ballast-scope-cell.h"
#include "app/ballast-settings.h"
#include "app/ballast-spread-cell.h"
#include "app/ballast-window.h"

enum
{
  SLICE_MICROSECONDS = 12000,
};

G_DEFINE_FINAL_TYPE (BallastTreeTable, ballast_tree_table, BALLAST_TYPE_TABLE)

static BallastTree *
get_tree (BallastTreeTable *self)
{
  return ballast_row_list_get_tree (self->rows);
}

static gboolean
is_current (BallastTreeTable *self)
{
  return ballast_tree_get_subject (get_tree (self)) == ballast_tree_context_get_subject (&self->context);
}

BallastCellSource
ballast_tree_table_get_source (BallastTreeTable *self, const BallastTreeColumn *column, guint row)
{
  BallastCellSource source = { self->rows, get_tree (self), self->namesakes, self->search, row, .scale = self->scale };

  if (column == NULL || row == BALLAST_NONE)
    return source;

  source.measure = column->measure;
  if (column->pairing != NULL)
    {
      source.pairing = column->pairing;
      source.trial = column->trial;
      source.key = ballast_get_aligned_key (column->key);
      source.reach = self->reach;
      return source;
    }

  source.is_imbalance = column->key == BALLAST_SORT_IMBALANCE;
  source.quantity = column->key == BALLAST_SORT_SPREAD || source.is_imbalance
                        ? ballast_view_get_main_quantity (source.tree)
                        : (BallastQuantity) column->key;
  source.has_share = !source.is_imbalance &&
                     !isnan (ballast_view_get_share (source.tree, BALLAST_ROOT_ROW, source.quantity, &source.measure));
  return source;
}

static GtkWidget *
ballast_tree_table_create_cell (BallastTable *table, guint slot)
{
  if (slot == NAME_SLOT)
    return GTK_WIDGET (ballast_scope_cell_new ());
  return GTK_WIDGET (slot == SPREAD_SLOT ? ballast_spread_cell_new () : ballast_figure_cell_new ());
}

static void
ballast_tree_table_fill_cell (BallastTable *table, GtkWidget *cell, guint slot, guint row)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);
  const BallastTreeColumn *column = ballast_tree_table_get_slot (self, slot);
  BallastCellSource source =
      ballast_tree_table_get_source (self, column, column != NULL || slot == NAME_SLOT ? row : BALLAST_NONE);

  ballast_row_cell_set_source (BALLAST_ROW_CELL (cell), &source);
}

static char *
ballast_tree_table_explain_column (BallastTable *table, guint slot)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);
  const BallastTreeColumn *column = ballast_tree_table_get_slot (self, slot);

  if (ballast_tree_as_aligned (get_tree (self)) != NULL)
    return ballast_aligned_view_explain_column (
        get_tree (self), ballast_row_list_get_order (self->rows)->pairing, column != NULL ? column->trial : 0,
        column != NULL ? ballast_get_aligned_key (column->key) : BALLAST_ALIGNED_NAME);
  if (column == NULL)
    return ballast_view_explain_column (get_tree (self), BALLAST_SORT_NAME,
                                        &ballast_row_list_get_order (self->rows)->measure);
  return ballast_view_explain_column (get_tree (self), column->key, &column->measure);
}

/* A column that has gone leaves the order to the current metric. */
guint
ballast_tree_table_find_sorted_column (BallastTreeTable *self, GArray *columns)
{
  if (self->sort_key == BALLAST_SORT_NAME)
    return BALLAST_NONE;

  guint position = ballast_find_tree_column (columns, self->sort_key, self->sort_metric, self->sort_trial);

  if (position == BALLAST_NONE)
    position = ballast_find_tree_column (columns, self->sort_key, NULL, 0);
  if (position == BALLAST_NONE)
    position = ballast_find_tree_column (columns, ballast_tree_get_main_key (get_tree (self)), NULL, BALLAST_NONE);
  return position;
}

static BallastRowOrder
get_order_among (BallastTreeTable *self, GArray *columns)
{
  guint position = ballast_tree_table_find_sorted_column (self, columns);
  const BallastTreeColumn *column =
      &g_array_index (columns, BallastTreeColumn, position != BALLAST_NONE ? position : 0);

  g_assert (column != NULL);
  return (BallastRowOrder){ column->measure, position != BALLAST_NONE ? column->key : BALLAST_SORT_NAME,
                            self->descending, column->pairing, column->trial };
}

BallastRowOrder
ballast_tree_table_get_order (BallastTreeTable *self)
{
  g_autoptr (GArray) columns =
      ballast_tree_context_list_columns (&self->context, ballast_tree_get_kind (get_tree (self)));

  return get_order_among (self, columns);
}

void
ballast_tree_table_show_order (BallastTreeTable *self)
{
  guint position = ballast_tree_table_find_sorted_column (self, self->columns);
  guint slot = 0;

  while (slot < self->slots->len && g_array_index (self->slots, guint, slot) != position)
    slot++;
  ballast_table_show_order (BALLAST_TABLE (self), slot < self->slots->len ? slot : BALLAST_NONE, self->descending);
}

static gboolean
sort_rows (BallastTreeTable *self)
{
  BallastRowOrder order = get_order_among (self, self->columns);

  return ballast_row_list_sort (self->rows, &order);
}

/* @column is NULL for the names. */
static void
sort_by (BallastTreeTable *self, const BallastTreeColumn *column, gboolean descending)
{
  g_free (self->sort_metric);
  self->sort_metric = column != NULL ? g_strdup (column->other_metric) : NULL;
  self->sort_key = column != NULL ? column->key : BALLAST_SORT_NAME;
  self->sort_trial = column != NULL ? column->trial : 0;
  self->descending = descending;
  sort_rows (self);
  self->stays_at_top = !ballast_row_list_is_settled (self->rows);
}

static void
ballast_tree_table_sort (BallastTable *table)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);
  gboolean descending = FALSE;
  const BallastTreeColumn *column =
      ballast_tree_table_get_slot (self, ballast_table_get_sorted_column (table, &descending));

  sort_by (self, column, descending);
}

/* @name is the nick of a sort key, or "next" for the column after the sorted one. */
static void
ballast_tree_table_sort_by_name (BallastTable *table, const char *name)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);
  guint key = ballast_find_sort_key (name);
  guint sorted = ballast_tree_table_find_sorted_column (self, self->columns);
  guint position = key != BALLAST_NONE ? ballast_find_tree_column (self->columns, key, NULL, self->sort_trial)
                                       : (sorted + 1) % self->columns->len;
  gboolean descending = position == sorted ? !self->descending : position != BALLAST_NONE;

  if (position != BALLAST_NONE)
    {
      sort_by (self, &g_array_index (self->columns, BallastTreeColumn, position), descending);
      ballast_tree_table_scroll_to_column (self, position);
    }
  else if (key == BALLAST_SORT_NAME)
    sort_by (self, NULL, descending);
  ballast_tree_table_show_order (self);
  ballast_table_scroll_to_top (table);
}

static void
ballast_tree_table_activate (BallastTable *table, guint row)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);

  ballast_row_list_set_expanded (self->rows, row, !ballast_row_list_is_expanded (self->rows, row));
}

static void
stop_copying (BallastTreeTable *self)
{
  g_cancellable_cancel (self->copying);
  g_clear_object (&self->copying);
}

static void
ballast_tree_table_copy (BallastTable *table, guint row)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);

  stop_copying (self);
  self->copying = g_cancellable_new ();
  ballast_copy_selected_rows (GTK_WIDGET (self), self->rows, self->columns, self->copying);
}

/* Once the rows are sorted. In their usual order, the first saves a pass over all of them. */
static void
measure_reach (BallastTreeTable *self)
{
  const BallastRowOrder *order = ballast_row_list_get_order (self->rows);

  self->reach = NAN;
  self->awaits_reach = order->pairing != NULL;
  if (order->pairing == NULL || ballast_row_list_is_unsorted (self->rows))
    return;

  gboolean is_largest_first = order->key == BALLAST_SORT_CHANGE && order->descending &&
                              order->trial == ballast_tree_context_get_order (&self->context).trial &&
                              ballast_row_list_get_top (self->rows) == BALLAST_ROOT_ROW;
  guint mark = ballast_tree_begin_haste (get_tree (self));
  double reach = ballast_aligned_view_get_reach (
      get_tree (self), order->pairing,
      is_largest_first ? ballast_index_list_get (BALLAST_INDEX_LIST (self->rows), 0) : BALLAST_NONE);

  self->awaits_reach = !ballast_tree_end_haste (get_tree (self), mark);
  if (!self->awaits_reach)
    self->reach = reach;
}

static void
give_up_hot_path (BallastTreeTable *self)
{
  ballast_worker_submit (self->path_finder, NULL);
}

static void
hot_path_found (gpointer table, gpointer job)
{
  if (ballast_hot_path_job_show (job, BALLAST_TREE_TABLE (table)->rows))
    ballast_table_show_selected (table);
  else
    ballast_show_message (table, "%s", _ ("The profile gives no line of source a cost in this metric"));
}

static const BallastJobKind hot_path_kind = { ballast_hot_path_job_run, hot_path_found, ballast_hot_path_job_free };

void
ballast_tree_table_follow_hot_path (BallastTreeTable *self)
{
  /* The table's columns are of its own trial, which the state's measure may not be yet. */
  const BallastMeasure *measure = ballast_get_main_measure (self->columns);

  self->stays_at_top = FALSE;
  give_up_hot_path (self);
  if (!ballast_follow_hot_path (self->rows, measure))
    ballast_worker_submit (self->path_finder, ballast_hot_path_job_new (self->rows, measure));
}

void
ballast_tree_table_seek_hottest_line (BallastTreeTable *self)
{
  self->stays_at_top = FALSE;
  ballast_worker_submit (self->path_finder,
                         ballast_hot_path_job_new_for_line (self->rows, ballast_get_main_measure (self->columns)));
}

static void
take_columns (BallastTreeTable *self)
{
  g_clear_pointer (&self->columns, g_array_unref);
  self->columns = ballast_tree_context_list_columns (&self->context, ballast_tree_get_kind (get_tree (self)));
  self->scale = ballast_trial_state_get_scale (self->context.state);
  ballast_tree_table_empty_slots (self);
  ballast_tree_table_fill_slots (self);
}

static void
follow_state (BallastTreeTable *self)
{
  g_autoptr (GArray) old_columns = g_array_ref (self->columns);

  give_up_hot_path (self);
  take_columns (self);
  ballast_tree_table_scroll_to_newcomer (self, old_columns);
  self->stays_at_top = FALSE;

  gboolean has_moved = sort_rows (self);

  measure_reach (self);
  if (has_moved)
    ballast_table_show_selected (BALLAST_TABLE (self));
  if (!has_moved || self->context.comparison != NULL)
    ballast_table_refresh (BALLAST_TABLE (self));
}

static void
figures_changed (BallastTreeTable *self)
{
  self->outdated = !gtk_widget_get_mapped (GTK_WIDGET (self)) || !is_current (self);
  if (!self->outdated)
    follow_state (self);
}

static void
figures_arrived (BallastTreeTable *self, gboolean has_moved)
{
  if (self->awaits_reach && !ballast_tree_awaits_figures (get_tree (self)))
    measure_reach (self);
  ballast_table_refresh (BALLAST_TABLE (self));
  if (has_moved)
    (self->stays_at_top ? ballast_table_scroll_to_top : ballast_table_show_selected) (BALLAST_TABLE (self));
  self->stays_at_top &= !ballast_row_list_is_settled (self->rows);
}

static void
ballast_tree_table_map (GtkWidget *widget)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (widget);

  GTK_WIDGET_CLASS (ballast_tree_table_parent_class)->map (widget);
  if (self->outdated)
    figures_changed (self);
}

static void
step_to (BallastTreeTable *self, guint row)
{
  ballast_index_list_select (BALLAST_INDEX_LIST (self->rows), row);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
ballast_tree_table_expand (BallastTreeTable *self)
{
  BallastIndexList *list = BALLAST_INDEX_LIST (self->rows);
  guint row = ballast_index_list_get_selected (list);
  guint position = ballast_index_list_find (list, row);

  if (position == BALLAST_NONE)
    return;
  if (!ballast_row_list_is_expanded (self->rows, row))
    ballast_row_list_set_expanded (self->rows, row, TRUE);
  else if (position + 1 < ballast_index_list_get_length (list))
    step_to (self, ballast_index_list_get (list, position + 1));
}

void
ballast_tree_table_collapse (BallastTreeTable *self)
{
  guint row = ballast_index_list_get_selected (BALLAST_INDEX_LIST (self->rows));

  if (row == BALLAST_NONE)
    return;

  guint parent = ballast_row_list_get_parent (self->rows, row);
  if (ballast_row_list_is_expanded (self->rows, row))
    ballast_row_list_set_expanded (self->rows, row, FALSE);
  else if (parent != BALLAST_ROOT_ROW)
    step_to (self, parent);
}

void
ballast_tree_table_set_search (BallastTreeTable *self, BallastTreeSearch *search)
{
  if (g_set_object (&self->search, search))
    ballast_table_refresh (BALLAST_TABLE (self));
}

void
ballast_tree_table_adopt (BallastTreeTable *self, BallastRowList *rows, GPtrArray *namesakes)
{
  g_autoptr (GPtrArray) old_namesakes = g_steal_pointer (&self->namesakes);
  g_autoptr (GObject) old_search = g_steal_pointer (&self->search);

  /* The columns are of the old trial, and come back once the view is of the new one. */
  self->namesakes = g_ptr_array_ref (namesakes);
  ballast_tree_table_empty_slots (self);
  ballast_row_list_adopt (self->rows, rows);
  follow_state (self);
}

static void
ballast_tree_table_dispose (GObject *object)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (object);

  G_OBJECT_CLASS (ballast_tree_table_parent_class)->dispose (object);
  g_clear_handle_id (&self->fitting_idle, g_source_remove);
  stop_copying (self);
  give_up_hot_path (self);
}

static void
ballast_tree_table_finalize (GObject *object)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (object);

  ballast_tree_context_clear (&self->context);
  g_clear_object (&self->rows);
  g_clear_object (&self->search);
  g_clear_pointer (&self->namesakes, g_ptr_array_unref);
  g_clear_pointer (&self->columns, g_array_unref);
  g_array_unref (self->slots);
  g_free (self->sort_metric);
  ballast_worker_free (self->path_finder);

  G_OBJECT_CLASS (ballast_tree_table_parent_class)->finalize (object);
}

static void
ballast_tree_table_class_init (BallastTreeTableClass *klass)
{
  BallastTableClass *table_class = BALLAST_TABLE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_tree_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_tree_table_finalize;
  GTK_WIDGET_CLASS (klass)->map = ballast_tree_table_map;
  table_class->create_cell = ballast_tree_table_create_cell;
  table_class->fill_cell = ballast_tree_table_fill_cell;
  table_class->explain_column = ballast_tree_table_explain_column;
  table_class->sort = ballast_tree_table_sort;
  table_class->sort_by_name = ballast_tree_table_sort_by_name;
  table_class->activate = ballast_tree_table_activate;
  table_class->copy = ballast_tree_table_copy;
}

static void
ballast_tree_table_init (BallastTreeTable *self)
{
  self->path_finder = ballast_worker_new (&hot_path_kind, self);
  ballast_tree_table_add_slots (self);
}

BallastTreeTable *
ballast_tree_table_new (const BallastTreeContext *context, BallastRowList *rows, GPtrArray *namesakes,
                        int expected_width)
{
  BallastTreeTable *self = g_object_new (BALLAST_TYPE_TREE_TABLE, NULL);

  self->context = ballast_tree_context_copy (context);
  self->rows = g_object_ref (rows);
  self->namesakes = g_ptr_array_ref (namesakes);
  self->width = expected_width;
  self->sort_key = ballast_row_list_get_order (rows)->key;
  self->sort_trial = ballast_row_list_get_order (rows)->trial;
  self->descending = ballast_row_list_get_order (rows)->descending;
  if (context->comparison != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self), "compared");
  ballast_row_list_set_gradual (rows, SLICE_MICROSECONDS);
  take_columns (self);
  sort_rows (self);
  measure_reach (self);
  ballast_table_set_list (BALLAST_TABLE (self), BALLAST_INDEX_LIST (rows),
                          ballast_view_kind_get_title (ballast_tree_get_kind (get_tree (self))));

  g_signal_connect_object (ballast_tree_context_get_emitter (context), "figures-changed", G_CALLBACK (figures_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_tree_context_get_emitter (context), "columns-changed", G_CALLBACK (figures_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_get_settings (), "changed::show-child-calls", G_CALLBACK (figures_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "expansion-changed", G_CALLBACK (ballast_table_refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "notify::selected", G_CALLBACK (give_up_hot_path), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "top-changed", G_CALLBACK (give_up_hot_path), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "unmap", G_CALLBACK (give_up_hot_path), NULL);
  g_signal_connect_object (rows, "figures-arrived", G_CALLBACK (figures_arrived), self, G_CONNECT_SWAPPED);
  return self;
}

BallastRowList *
ballast_tree_table_get_rows (BallastTreeTable *self)
{
  return self->rows;
}

GArray *
ballast_tree_table_get_columns (BallastTreeTable *self)
{
  return self->columns;
}
