#include "app/ballast-tree-table.h"

#include <glib/gi18n.h>

#include "app/ballast-figure-cell.h"
#include "app/ballast-scope-cell.h"
#include "app/ballast-settings.h"
#include "app/ballast-spread-cell.h"

struct _BallastTreeTable
{
  BallastTable parent_instance;

  BallastTrialState *state;
  BallastRowList *rows;
  BallastNamesakes *namesakes;
  /* The BallastSortKey that each column shows. */
  GArray *keys;
  gboolean outdated;
};

G_DEFINE_FINAL_TYPE (BallastTreeTable, ballast_tree_table, BALLAST_TYPE_TABLE)

static BallastSortKey
get_key (BallastTreeTable *self, guint column)
{
  return g_array_index (self->keys, BallastSortKey, column);
}

static GtkWidget *
ballast_tree_table_create_cell (BallastTable *table, guint column)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);
  BallastSortKey key = get_key (self, column);
  BallastRowCell *cell = NULL;

  if (key == BALLAST_SORT_NAME)
    cell = ballast_scope_cell_new (self->namesakes);
  else if (key == BALLAST_SORT_SPREAD)
    cell = ballast_spread_cell_new ();
  else
    cell = ballast_figure_cell_new ((BallastQuantity) key);
  ballast_row_cell_attach (cell, self->rows, self->state);
  return GTK_WIDGET (cell);
}

static void
ballast_tree_table_fill_cell (BallastTable *table, GtkWidget *cell, guint column, guint row)
{
  ballast_row_cell_set_row (BALLAST_ROW_CELL (cell), row);
}

static char *
ballast_tree_table_explain_column (BallastTable *table, guint column)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);

  return ballast_view_explain_column (ballast_row_list_get_view (self->rows), get_key (self, column),
                                      ballast_trial_state_get_measure (self->state));
}

static void
ballast_tree_table_sort (BallastTable *table)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);
  gboolean descending = FALSE;
  guint column = ballast_table_get_sorted_column (table, &descending);

  ballast_row_list_sort (self->rows, ballast_trial_state_get_measure (self->state), get_key (self, column), descending);
}

static void
ballast_tree_table_activate (BallastTable *table, guint row)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (table);

  ballast_row_list_set_expanded (self->rows, row, !ballast_row_list_is_expanded (self->rows, row));
}

static char *
ballast_tree_table_dup_row_text (BallastTable *table, guint row)
{
  return g_strdup (ballast_view_get_full_name (ballast_row_list_get_view (BALLAST_TREE_TABLE (table)->rows), row));
}

static void
figures_changed (BallastTreeTable *self)
{
  BallastTable *table = BALLAST_TABLE (self);
  gboolean had_focus = ballast_table_has_focus (table);

  self->outdated = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->outdated)
    return;

  ballast_tree_table_sort (table);
  ballast_table_refresh (table);
  ballast_table_show_selected (table);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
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

  if (row == BALLAST_NONE)
    return;
  if (ballast_row_list_is_expanded (self->rows, row))
    step_to (self, ballast_index_list_get (list, ballast_index_list_find (list, row) + 1));
  else
    ballast_row_list_set_expanded (self->rows, row, TRUE);
}

void
ballast_tree_table_collapse (BallastTreeTable *self)
{
  guint row = ballast_index_list_get_selected (BALLAST_INDEX_LIST (self->rows));

  if (row == BALLAST_NONE)
    return;

  guint parent = ballast_view_get_parent (ballast_row_list_get_view (self->rows), row);
  if (ballast_row_list_is_expanded (self->rows, row))
    ballast_row_list_set_expanded (self->rows, row, FALSE);
  else if (parent != BALLAST_ROOT_ROW)
    step_to (self, parent);
}

static void
ballast_tree_table_finalize (GObject *object)
{
  BallastTreeTable *self = BALLAST_TREE_TABLE (object);

  g_clear_object (&self->state);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->namesakes, ballast_namesakes_free);
  g_array_unref (self->keys);

  G_OBJECT_CLASS (ballast_tree_table_parent_class)->finalize (object);
}

static void
ballast_tree_table_class_init (BallastTreeTableClass *klass)
{
  BallastTableClass *table_class = BALLAST_TABLE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ballast_tree_table_finalize;
  GTK_WIDGET_CLASS (klass)->map = ballast_tree_table_map;
  table_class->create_cell = ballast_tree_table_create_cell;
  table_class->fill_cell = ballast_tree_table_fill_cell;
  table_class->explain_column = ballast_tree_table_explain_column;
  table_class->sort = ballast_tree_table_sort;
  table_class->activate = ballast_tree_table_activate;
  table_class->dup_row_text = ballast_tree_table_dup_row_text;
}

static void
ballast_tree_table_init (BallastTreeTable *self)
{
  self->keys = g_array_new (FALSE, FALSE, sizeof (BallastSortKey));
}

static GtkColumnViewColumn *
add_column (BallastTreeTable *self, BallastSortKey key, const char *title)
{
  g_autoptr (GEnumClass) keys = g_type_class_ref (BALLAST_TYPE_SORT_KEY);
  GtkColumnViewColumn *column =
      ballast_table_add_column (BALLAST_TABLE (self), g_enum_get_value (keys, (int) key)->value_nick, title,
                                key == BALLAST_SORT_NAME ? BALLAST_COLUMN_TEXT : BALLAST_COLUMN_NUMBER);

  g_array_append_val (self->keys, key);
  if (key == (BallastSortKey) ballast_view_get_main_quantity (ballast_row_list_get_view (self->rows)))
    ballast_table_sort_by (BALLAST_TABLE (self), self->keys->len - 1);
  return column;
}

static GtkColumnViewColumn *
add_quantity (BallastTreeTable *self, BallastQuantity quantity)
{
  return add_column (self, (BallastSortKey) quantity, ballast_quantity_get_title (quantity));
}

static void
add_columns (BallastTreeTable *self)
{
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);

  add_column (self, BALLAST_SORT_NAME, _ ("Scope"));
  add_quantity (self, BALLAST_QUANTITY_INCLUSIVE);
  add_quantity (self, BALLAST_QUANTITY_EXCLUSIVE);
  if (ballast_trial_has_calls (trial))
    {
      add_quantity (self, BALLAST_QUANTITY_CALLS);
      g_settings_bind (ballast_get_settings (), "show-child-calls", add_quantity (self, BALLAST_QUANTITY_CHILD_CALLS),
                       "visible", G_SETTINGS_BIND_GET);
      add_quantity (self, BALLAST_QUANTITY_PER_CALL);
    }
  if (ballast_trial_get_n_threads (trial) > 1)
    add_column (self, BALLAST_SORT_SPREAD, _ ("Spread"));
}

BallastTreeTable *
ballast_tree_table_new (BallastTrialState *state, BallastRowList *rows, BallastNamesakes *namesakes)
{
  BallastTreeTable *self = g_object_new (BALLAST_TYPE_TREE_TABLE, NULL);

  self->state = g_object_ref (state);
  self->rows = g_object_ref (rows);
  self->namesakes = namesakes;
  add_columns (self);
  ballast_table_set_list (BALLAST_TABLE (self), BALLAST_INDEX_LIST (rows),
                          ballast_view_kind_get_title (ballast_view_get_kind (ballast_row_list_get_view (rows))));
  g_signal_connect_object (state, "figures-changed", G_CALLBACK (figures_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rows, "expansion-changed", G_CALLBACK (ballast_table_refresh), self,
                           G_CONNECT_SWAPPED);
  return self;
}

BallastRowList *
ballast_tree_table_get_rows (BallastTreeTable *self)
{
  return self->rows;
}
