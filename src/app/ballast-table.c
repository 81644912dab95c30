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
  guint sorted_column;
  gboolean descending;
  guint scroll_tick;
  gboolean laid_out;
  /* The selected row is to be shown as soon as it is listed. */
  gboolean awaiting_selected;
  /* The rows have moved, and the focus has stayed in its place. */
  gboolean focus_astray;
  gboolean had_focus;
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

static guint
find_selected (BallastTable *self)
{
  BallastIndexList *list = get_private (self)->list;

  return list != NULL ? ballast_index_list_find (list, ballast_index_list_get_selected (list)) : BALLAST_NONE;
}

static GtkWidget *
get_row_widget (GtkListItem *item)
{
  return gtk_widget_get_parent (gtk_widget_get_parent (gtk_list_item_get_child (item)));
}

guint
ballast_table_pick (BallastTable *self, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GHashTableIter iter;
  gpointer item = NULL;

  g_hash_table_iter_init (&iter, get_private (self)->cells);
  while (picked != NULL && g_hash_table_iter_next (&iter, &item, NULL))
    if (picked == get_row_widget (item) || gtk_widget_is_ancestor (picked, get_row_widget (item)))
      return get_index (item);
  return BALLAST_NONE;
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
      return get_row_widget (item);
  return NULL;
}

gboolean
ballast_table_get_selected_bounds (BallastTable *self, graphene_rect_t *bounds)
{
  GtkWidget *row = find_selected_widget (self);

  return row != NULL && gtk_widget_compute_bounds (row, GTK_WIDGET (self), bounds) && bounds->origin.y >= 0 &&
         bounds->origin.y < (float) gtk_widget_get_height (GTK_WIDGET (self));
}

GtkAdjustment *
ballast_table_get_hadjustment (BallastTable *self)
{
  return gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (get_private (self)->view));
}

static GtkAdjustment *
get_adjustment (BallastTable *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_private (self)->view));
}

void
ballast_table_scroll_to_top (BallastTable *self)
{
  BallastTablePrivate *priv = get_private (self);

  priv->awaiting_selected = FALSE;
  if (priv->list != NULL && ballast_index_list_get_length (priv->list) > 0)
    gtk_widget_activate_action (get_list_view (self), "list.scroll-to-item", "u", 0);
}

gboolean
ballast_table_has_focus (BallastTable *self)
{
  return (gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
}

/* All rows are equally high. */
static int
get_row_height (BallastTable *self)
{
  GtkWidget *row = gtk_widget_get_first_child (get_list_view (self));
  int height = 0;

  if (row != NULL)
    gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  return MAX (height, 1);
}

static void
center_if_hidden (BallastTable *self, guint position)
{
  GtkAdjustment *adjustment = get_adjustment (self);
  double page = gtk_adjustment_get_page_size (adjustment);
  double value = gtk_adjustment_get_value (adjustment);
  double row_height = get_row_height (self);
  double top = position * row_height;

  if (top < value || top + (ROWS_IN_SIGHT_BELOW + 1) * row_height > value + page)
    gtk_adjustment_set_value (adjustment, round ((top - page / 2) / row_height) * row_height);
}

static gboolean
focus_selected_row (BallastTable *self, GtkWidget *row)
{
  BallastTablePrivate *priv = get_private (self);
  guint position = find_selected (self);

  /* GTK extends a selection from the last row that it selected itself. */
  if (!ballast_index_list_has_several_selected (priv->list))
    gtk_widget_activate_action (get_list_view (self), "list.select-item", "(ubb)", position, FALSE, FALSE);
  if (row == NULL)
    return FALSE;
  priv->focus_astray = FALSE;
  return gtk_widget_grab_focus (row);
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

  guint position = find_selected (self);
  priv->scroll_tick = 0;
  priv->awaiting_selected = position == BALLAST_NONE;
  if (!laid_out || position == BALLAST_NONE)
    return G_SOURCE_REMOVE;

  center_if_hidden (self, position);
  focus_selected_row (self, ballast_table_has_focus (self) ? find_selected_widget (self) : NULL);
  return G_SOURCE_REMOVE;
}

void
ballast_table_show_selected (BallastTable *self)
{
  BallastTablePrivate *priv = get_private (self);

  priv->laid_out = FALSE;
  priv->awaiting_selected = find_selected (self) == BALLAST_NONE;
  if (priv->scroll_tick == 0)
    priv->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), show_selected_after_layout, NULL, NULL);
}

static gboolean
ballast_table_grab_focus (GtkWidget *widget)
{
  BallastTable *self = BALLAST_TABLE (widget);
  GtkWidget *row = find_selected_widget (self);

  if (row != NULL && gtk_widget_get_height (row) > 0 && get_private (self)->scroll_tick == 0)
    return focus_selected_row (self, row);

  ballast_table_show_selected (self);
  return gtk_widget_grab_focus (get_list_view (self));
}

/* Tab enters at the selected row and then leaves the table, rather than going through every row. */
static gboolean
ballast_table_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !ballast_table_has_focus (BALLAST_TABLE (widget)) && ballast_table_grab_focus (widget);
}

/* GTK would go on from the focused row. While that is astray, these keys go on from the selected one. */
static gboolean
key_pressed (BallastTable *self, guint key, guint code, GdkModifierType modifiers)
{
  BallastTablePrivate *priv = get_private (self);
  gboolean activates = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  guint position = priv->focus_astray && (activates || key == GDK_KEY_Up || key == GDK_KEY_Down) &&
                           (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK | GDK_ALT_MASK)) == 0
                       ? find_selected (self)
                       : BALLAST_NONE;

  if (position == BALLAST_NONE)
    return GDK_EVENT_PROPAGATE;

  guint index = ballast_index_list_get (priv->list, position + (key == GDK_KEY_Down) - (key == GDK_KEY_Up));

  if (activates)
    BALLAST_TABLE_GET_CLASS (self)->activate (self, index);
  else if (index != BALLAST_NONE)
    ballast_index_list_select (priv->list, index);
  ballast_table_show_selected (self);
  return GDK_EVENT_STOP;
}

guint
ballast_table_get_sorted_column (BallastTable *self, gboolean *descending)
{
  *descending = get_private (self)->descending;
  return get_private (self)->sorted_column;
}

void
ballast_table_show_order (BallastTable *self, guint column, gboolean descending)
{
  BallastTablePrivate *priv = get_private (self);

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

void
ballast_table_sort_by (BallastTable *self, guint column)
{
  BallastTablePrivate *priv = get_private (self);
  const Column *chosen = g_ptr_array_index (priv->columns, column);

  ballast_table_show_order (self, column,
                            column == priv->sorted_column ? !priv->descending : chosen->kind == BALLAST_COLUMN_NUMBER);
  BALLAST_TABLE_GET_CLASS (self)->sort (self);
  ballast_table_scroll_to_top (self);
}

void
ballast_table_sort_by_name (BallastTable *self, const char *name)
{
  GPtrArray *columns = get_private (self)->columns;

  if (BALLAST_TABLE_GET_CLASS (self)->sort_by_name != NULL)
    BALLAST_TABLE_GET_CLASS (self)->sort_by_name (self, name);
  else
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
header_clicked (Column *column, int n_presses, double x, double y, GtkEventController *click)
{
  if (gtk_widget_contains (gtk_event_controller_get_widget (click), x, y))
    ballast_table_sort_by (column->table, column->number);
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
  GtkWidget *header_row = gtk_widget_get_first_child (GTK_WIDGET (get_private (self)->view));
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
  BallastTablePrivate *priv = get_private (self);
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
  return ((Column *) g_ptr_array_index (get_private (self)->columns, column))->view_column;
}

void
ballast_table_move_column_to_end (BallastTable *self, guint column)
{
  BallastTablePrivate *priv = get_private (self);

  /* Inserting it elsewhere would leave the headers in another order than the cells, for screen readers. */
  ballast_table_show_order (self, BALLAST_NONE, FALSE);
  gtk_column_view_remove_column (priv->view, ballast_table_get_column (self, column));
  gtk_column_view_append_column (priv->view, ballast_table_get_column (self, column));
  adapt_last_header (self, g_ptr_array_index (priv->columns, column));
}

void
ballast_table_add_footer (BallastTable *self, GtkWidget *footer)
{
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), footer);
}

static void
list_refilled (BallastTable *self)
{
  get_private (self)->focus_astray = TRUE;
  ballast_table_refresh (self);
}

static gboolean
holds_focus_widget (BallastTable *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self));
}

static void
items_changing (BallastTable *self)
{
  get_private (self)->had_focus = holds_focus_widget (self);
}

static void
items_changed (BallastTable *self)
{
  BallastTablePrivate *priv = get_private (self);

  /* The focus must not leave the table with the row that had it. */
  if (priv->had_focus && !holds_focus_widget (self))
    {
      gtk_widget_grab_focus (get_list_view (self));
      priv->focus_astray = TRUE;
    }
  if (priv->awaiting_selected && find_selected (self) != BALLAST_NONE)
    {
      priv->awaiting_selected = FALSE;
      ballast_table_show_selected (self);
    }
}

void
ballast_table_set_list (BallastTable *self, BallastIndexList *list, const char *accessible_name)
{
  BallastTablePrivate *priv = get_private (self);

  g_set_object (&priv->list, list);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->view), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
  g_signal_connect_object (list, "items-changed", G_CALLBACK (items_changing), self, G_CONNECT_SWAPPED);
  gtk_column_view_set_model (priv->view, GTK_SELECTION_MODEL (list));
  g_signal_connect_object (list, "refilled", G_CALLBACK (list_refilled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (list, "items-changed", G_CALLBACK (items_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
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
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *keys = gtk_event_controller_key_new ();

  priv->columns = g_ptr_array_new_with_free_func (column_free);
  priv->cells = g_hash_table_new (NULL, NULL);
  priv->sorted_column = BALLAST_NONE;
  priv->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, "hexpand", TRUE, "vexpand", TRUE, NULL);

  /* No template: GTK 4.8 cannot dispose of one that a subclass inherits. */
  gtk_widget_add_css_class (GTK_WIDGET (priv->view), "dense");
  /* A scroll bar that stays in sight tells that figures at the edge are cut off. */
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", priv->view, "overlay-scrolling", FALSE, NULL));
  adw_bin_set_child (ADW_BIN (self), box);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (priv->view), keys);
  ballast_hide_while_unmapped (GTK_WIDGET (self));
  g_signal_connect_swapped (priv->view, "activate", G_CALLBACK (row_activated), self);
}
