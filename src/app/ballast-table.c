#include "app/ballast-table.h"

#include <math.h>

#include "app/ballast-style.h"

enum
{
  MIN_TEXT_WIDTH = 160,
  ROWS_IN_SIGHT_BELOW = 2,
};

typedef struct
{
  BallastTable *table;
  guint number;
  char *name;
  BallastColumnKind kind;
  GtkColumnViewColumn *view_column;
} Column;

typedef struct
{
  GtkColumnView *view;
  BallastIndexList *list;
  GPtrArray *columns;
  /* The Column of each GtkListItem that shows a row. */
  GHashTable *cells;
  /* The column whose sorter was last asked to compare. */
  const Column *asked;
  guint sorted_column;
  gboolean descending;
  guint scroll_tick;
  gboolean laid_out;
} BallastTablePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastTable, ballast_table, ADW_TYPE_BIN)

static BallastTablePrivate *
get_private (gpointer self)
{
  return ballast_table_get_instance_private (self);
}

static GtkWidget *
get_list_view (BallastTable *self)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (get_private (self)->view));

  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static guint
get_index (GtkListItem *item)
{
  return ballast_index_item_get_index (gtk_list_item_get_item (item));
}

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
  g_hash_table_insert (get_private (column->table)->cells, item, column);
  fill_cell (column, item, get_index (item));
}

static void
unbind_cell (Column *column, GtkListItem *item)
{
  g_hash_table_remove (get_private (column->table)->cells, item);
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
  g_hash_table_foreach (get_private (self)->cells, refresh_cell, NULL);
}

char *
ballast_table_dup_selected_text (BallastTable *self)
{
  guint selected = ballast_index_list_get_selected (get_private (self)->list);

  return selected != BALLAST_NONE ? BALLAST_TABLE_GET_CLASS (self)->dup_row_text (self, selected) : NULL;
}

/* NULL if GTK has made no widget for the row. */
static GtkWidget *
find_selected_widget (BallastTable *self)
{
  BallastTablePrivate *priv = get_private (self);
  guint selected = ballast_index_list_get_selected (priv->list);
  GHashTableIter iter;
  gpointer item = NULL;

  g_hash_table_iter_init (&iter, priv->cells);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (get_index (item) == selected)
      return gtk_widget_get_parent (gtk_widget_get_parent (gtk_list_item_get_child (item)));
  return NULL;
}

static GtkAdjustment *
get_adjustment (BallastTable *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_private (self)->view));
}

void
ballast_table_scroll_to_top (BallastTable *self)
{
  BallastIndexList *list = get_private (self)->list;

  if (list != NULL && ballast_index_list_get_length (list) > 0)
    gtk_widget_activate_action (get_list_view (self), "list.scroll-to-item", "u", 0);
}

gboolean
ballast_table_has_focus (BallastTable *self)
{
  return (gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
}

static void
center_if_hidden (BallastTable *self, guint position)
{
  GtkAdjustment *adjustment = get_adjustment (self);
  double page = gtk_adjustment_get_page_size (adjustment);
  double value = gtk_adjustment_get_value (adjustment);
  double row_height = gtk_adjustment_get_upper (adjustment) / ballast_index_list_get_length (get_private (self)->list);
  double top = position * row_height;

  if (top < value || top + (ROWS_IN_SIGHT_BELOW + 1) * row_height > value + page)
    gtk_adjustment_set_value (adjustment, round ((top - page / 2) / row_height) * row_height);
}

/* Scrolling or focusing a list that has not been laid out since it changed makes GTK 4.8 leave rows blank. */
static gboolean
show_selected_after_layout (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  BallastTable *self = BALLAST_TABLE (widget);
  BallastTablePrivate *priv = get_private (self);
  gboolean laid_out = priv->laid_out && gtk_adjustment_get_page_size (get_adjustment (self)) > 0;

  priv->laid_out = TRUE;
  if (!laid_out && gtk_widget_get_mapped (widget))
    return G_SOURCE_CONTINUE;

  guint position = ballast_index_list_find (priv->list, ballast_index_list_get_selected (priv->list));
  priv->scroll_tick = 0;
  if (!laid_out || position == BALLAST_NONE)
    return G_SOURCE_REMOVE;

  center_if_hidden (self, position);
  GtkWidget *row = find_selected_widget (self);
  if (row != NULL && ballast_table_has_focus (self))
    gtk_widget_grab_focus (row);
  return G_SOURCE_REMOVE;
}

void
ballast_table_show_selected (BallastTable *self)
{
  BallastTablePrivate *priv = get_private (self);

  priv->laid_out = FALSE;
  if (priv->scroll_tick == 0)
    priv->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), show_selected_after_layout, NULL, NULL);
}

static gboolean
ballast_table_grab_focus (GtkWidget *widget)
{
  BallastTable *self = BALLAST_TABLE (widget);
  GtkWidget *row = find_selected_widget (self);

  if (row != NULL && gtk_widget_get_height (row) > 0 && get_private (self)->scroll_tick == 0)
    return gtk_widget_grab_focus (row);

  ballast_table_show_selected (self);
  return gtk_widget_grab_focus (get_list_view (self));
}

/* Tab enters at the selected row and then leaves the table, rather than going through every row. */
static gboolean
ballast_table_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !ballast_table_has_focus (BALLAST_TABLE (widget)) && ballast_table_grab_focus (widget);
}

static int
note_column (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Column *column = user_data;

  get_private (column->table)->asked = column;
  return GTK_ORDERING_SMALLER;
}

/* The view's sorter asks the sorted column first, and turns its answer round if the order is descending. */
static void
sorter_changed (BallastTable *self, GtkSorterChange change, GtkSorter *sorter)
{
  BallastTablePrivate *priv = get_private (self);

  priv->asked = NULL;
  gboolean descending = gtk_sorter_compare (sorter, self, sorter) == GTK_ORDERING_LARGER;
  const Column *column = priv->asked;

  if (column == NULL)
    return;
  if (column->number != priv->sorted_column && descending != (column->kind == BALLAST_COLUMN_NUMBER))
    {
      ballast_table_sort_by (self, column->number);
      return;
    }

  priv->sorted_column = column->number;
  priv->descending = descending;
  BALLAST_TABLE_GET_CLASS (self)->sort (self);
  ballast_table_scroll_to_top (self);
}

guint
ballast_table_get_sorted_column (BallastTable *self, gboolean *descending)
{
  *descending = get_private (self)->descending;
  return get_private (self)->sorted_column;
}

void
ballast_table_sort_by (BallastTable *self, guint column)
{
  BallastTablePrivate *priv = get_private (self);
  const Column *chosen = g_ptr_array_index (priv->columns, column);
  gboolean descending = column == priv->sorted_column ? !priv->descending : chosen->kind == BALLAST_COLUMN_NUMBER;

  /* Without this, GTK leaves the arrow on the column that was sorted before. */
  gtk_column_view_sort_by_column (priv->view, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column (priv->view, chosen->view_column,
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

void
ballast_table_sort_by_name (BallastTable *self, const char *name)
{
  GPtrArray *columns = get_private (self)->columns;

  for (guint i = 0; i < columns->len; i++)
    if (g_str_equal (((Column *) g_ptr_array_index (columns, i))->name, name))
      ballast_table_sort_by (self, i);
}

static gboolean
explain_column (Column *column, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = BALLAST_TABLE_GET_CLASS (column->table)->explain_column (column->table, column->number);

  return ballast_set_tooltip (tooltip, text);
}

static void
adapt_last_header (BallastTable *self, Column *column)
{
  GtkWidget *header_row = gtk_widget_get_first_child (GTK_WIDGET (get_private (self)->view));
  GtkWidget *header = gtk_widget_get_last_child (header_row);

  gtk_widget_set_has_tooltip (header, TRUE);
  g_signal_connect_swapped (header, "query-tooltip", G_CALLBACK (explain_column), column);
  if (column->kind == BALLAST_COLUMN_NUMBER)
    /* This puts the title at the right, over its figures, and the arrow to its left. */
    gtk_widget_set_direction (gtk_widget_get_first_child (header), GTK_TEXT_DIR_RTL);
}

GtkColumnViewColumn *
ballast_table_add_column (BallastTable *self, const char *name, const char *title, BallastColumnKind kind)
{
  BallastTablePrivate *priv = get_private (self);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Column *column = g_new (Column, 1);
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (note_column, column, NULL));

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

void
ballast_table_set_list (BallastTable *self, BallastIndexList *list, const char *accessible_name)
{
  BallastTablePrivate *priv = get_private (self);

  g_set_object (&priv->list, list);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->view), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
  gtk_column_view_set_model (priv->view, GTK_SELECTION_MODEL (list));
}

static void
row_activated (BallastTable *self, guint position)
{
  BALLAST_TABLE_GET_CLASS (self)->activate (self, ballast_index_list_get (get_private (self)->list, position));
}

static void
column_free (gpointer data)
{
  Column *column = data;

  g_object_unref (column->view_column);
  g_free (column->name);
  g_free (column);
}

static void
ballast_table_dispose (GObject *object)
{
  BallastTablePrivate *priv = get_private (object);

  /* The cells go while the subclass can still empty them. */
  if (priv->view != NULL)
    gtk_column_view_set_model (g_steal_pointer (&priv->view), NULL);

  G_OBJECT_CLASS (ballast_table_parent_class)->dispose (object);
}

static void
ballast_table_finalize (GObject *object)
{
  BallastTablePrivate *priv = get_private (object);

  g_clear_object (&priv->list);
  g_ptr_array_unref (priv->columns);
  g_hash_table_unref (priv->cells);

  G_OBJECT_CLASS (ballast_table_parent_class)->finalize (object);
}

static void
ballast_table_class_init (BallastTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_table_finalize;
  widget_class->grab_focus = ballast_table_grab_focus;
  widget_class->focus = ballast_table_focus;
}

static void
ballast_table_init (BallastTable *self)
{
  BallastTablePrivate *priv = get_private (self);

  priv->columns = g_ptr_array_new_with_free_func (column_free);
  priv->cells = g_hash_table_new (NULL, NULL);
  priv->sorted_column = BALLAST_NONE;
  priv->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, "hexpand", TRUE, "vexpand", TRUE, NULL);

  /* No template: GTK 4.8 cannot dispose of one that a subclass inherits. */
  gtk_widget_add_css_class (GTK_WIDGET (priv->view), "dense");
  /* A scroll bar that stays in sight tells that figures at the edge are cut off. */
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", priv->view, "overlay-scrolling", FALSE, NULL));
  ballast_hide_while_unmapped (GTK_WIDGET (self));
  g_signal_connect_swapped (priv->view, "activate", G_CALLBACK (row_activated), self);
  g_signal_connect_object (gtk_column_view_get_sorter (priv->view), "changed", G_CALLBACK (sorter_changed), self,
                           G_CONNECT_SWAPPED);
}
