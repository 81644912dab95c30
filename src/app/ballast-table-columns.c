/* A table's columns: their cells, their headers, and which of them is sorted. */

#include "app/ballast-table-private.h"

#include "app/ballast-style.h"

enum
{
  MIN_TEXT_WIDTH = 160,
};

static void
fill_cell (Column *column, GtkListItem *item, guint index)
{
  BALLAST_TABLE_GET_CLASS (column->table)
      ->fill_cell (column->table, gtk_list_item_get_child (item), column->number, index);
}

static void
setup_cell (Column *column, GtkListItem *item)
{
  gtk_list_item_set_child (item, BALLAST_TABLE_GET_CLASS (column->table)->create_cell (column->table, column->number));
}

static void
bind_cell (Column *column, GtkListItem *item)
{
  g_hash_table_insert (ballast_table_get_private (column->table)->cells, item, column);
  fill_cell (column, item, get_index (item));
}

static void
unbind_cell (Column *column, GtkListItem *item)
{
  g_hash_table_remove (ballast_table_get_private (column->table)->cells, item);
  if (gtk_list_item_get_child (item) != NULL)
    fill_cell (column, item, BALLAST_NONE);
}

static void
refresh_cell (gpointer item, gpointer column, gpointer user_data)
{
  fill_cell (column, item, get_index (item));
}

void
ballast_table_refresh (BallastTable *self)
{
  g_hash_table_foreach (ballast_table_get_private (self)->cells, refresh_cell, NULL);
}

guint
ballast_table_get_sorted_column (BallastTable *self, gboolean *descending)
{
  *descending = ballast_table_get_private (self)->descending;
  return ballast_table_get_private (self)->sorted_column;
}

void
ballast_table_show_order (BallastTable *self, guint column, gboolean descending)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);

  if (column == priv->sorted_column && descending == priv->descending)
    return;

  priv->sorted_column = column;
  priv->descending = descending;
  /* Without this, GTK leaves the arrow on the column that was sorted before. */
  gtk_column_view_sort_by_column (priv->view, NULL, GTK_SORT_ASCENDING);
  if (column != BALLAST_NONE)
    gtk_column_view_sort_by_column (priv->view, ballast_table_get_column (self, column),
                                    descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static void
sort_by (BallastTable *self, guint column)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);
  const Column *chosen = g_ptr_array_index (priv->columns, column);

  ballast_table_show_order (self, column,
                            column == priv->sorted_column ? !priv->descending : chosen->kind == BALLAST_COLUMN_NUMBER);
  BALLAST_TABLE_GET_CLASS (self)->sort (self);
  ballast_table_scroll_to_top (self);
}

void
ballast_table_sort_by_name (BallastTable *self, const char *name)
{
  GPtrArray *columns = ballast_table_get_private (self)->columns;

  if (BALLAST_TABLE_GET_CLASS (self)->sort_by_name != NULL)
    BALLAST_TABLE_GET_CLASS (self)->sort_by_name (self, name);
  else
    for (guint i = 0; i < columns->len; i++)
      if (g_str_equal (((Column *) g_ptr_array_index (columns, i))->name, name))
        sort_by (self, i);
}

static gboolean
explain_column (Column *column, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = BALLAST_TABLE_GET_CLASS (column->table)->explain_column (column->table, column->number);

  return ballast_set_tooltip (tooltip, text);
}

static void
header_clicked (Column *column, int n_presses, double x, double y, GtkEventController *click)
{
  if (gtk_widget_contains (gtk_event_controller_get_widget (click), x, y))
    sort_by (column->table, column->number);
}

static void
ignore_clicks (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_CLICK (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

/* GTK's header row swallows the second of two quick clicks, and its headers would not say which of them sorted. */
static void
take_over_clicks (GtkWidget *header, Column *column)
{
  GtkGesture *click = gtk_gesture_click_new ();

  ignore_clicks (gtk_widget_get_parent (header));
  ignore_clicks (header);
  g_signal_connect_swapped (click, "released", G_CALLBACK (header_clicked), column);
  gtk_widget_add_controller (header, GTK_EVENT_CONTROLLER (click));
}

static void
adapt_last_header (BallastTable *self, Column *column)
{
  GtkWidget *header_row = gtk_widget_get_first_child (GTK_WIDGET (ballast_table_get_private (self)->view));
  GtkWidget *header = gtk_widget_get_last_child (header_row);

  take_over_clicks (header, column);
  gtk_widget_set_has_tooltip (header, TRUE);
  g_signal_connect_swapped (header, "query-tooltip", G_CALLBACK (explain_column), column);
  if (column->kind != BALLAST_COLUMN_NUMBER)
    return;

  GtkWidget *box = gtk_widget_get_first_child (header);

  /* This puts the title at the right, over its figures, and the arrow to its left. */
  gtk_widget_set_direction (box, GTK_TEXT_DIR_RTL);
  gtk_label_set_justify (GTK_LABEL (gtk_widget_get_first_child (box)), GTK_JUSTIFY_RIGHT);
}

GtkColumnViewColumn *
ballast_table_add_column (BallastTable *self, const char *name, const char *title, BallastColumnKind kind)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Column *column = g_new (Column, 1);
  /* Only a column with a sorter can have the arrow. */
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (NULL, NULL, NULL));

  *column = (Column){ self, priv->columns->len, g_strdup (name), kind, gtk_column_view_column_new (title, factory) };
  g_ptr_array_add (priv->columns, column);

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cell), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cell), column);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cell), column);
  gtk_column_view_column_set_sorter (column->view_column, sorter);
  if (kind == BALLAST_COLUMN_TEXT)
    {
      gtk_column_view_column_set_fixed_width (column->view_column, MIN_TEXT_WIDTH);
      gtk_column_view_column_set_expand (column->view_column, TRUE);
      gtk_column_view_column_set_resizable (column->view_column, TRUE);
    }
  gtk_column_view_append_column (priv->view, column->view_column);
  adapt_last_header (self, column);
  return column->view_column;
}

GtkColumnViewColumn *
ballast_table_get_column (BallastTable *self, guint column)
{
  return ((Column *) g_ptr_array_index (ballast_table_get_private (self)->columns, column))->view_column;
}

void
ballast_table_move_column_to_end (BallastTable *self, guint column)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);

  /* Inserting it elsewhere would leave the headers in another order than the cells, for screen readers. */
  ballast_table_show_order (self, BALLAST_NONE, FALSE);
  gtk_column_view_remove_column (priv->view, ballast_table_get_column (self, column));
  gtk_column_view_append_column (priv->view, ballast_table_get_column (self, column));
  adapt_last_header (self, g_ptr_array_index (priv->columns, column));
}
