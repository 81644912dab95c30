/* A table's rows: scrolling to them, and keeping the focus on the selected one. */

#include "app/ballast-table-private.h"

#include <math.h>

#include "app/ballast-style.h"

enum
{
  ROWS_IN_SIGHT_BELOW = 2,
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastTable, ballast_table, ADW_TYPE_BIN)

BallastTablePrivate *
ballast_table_get_private (gpointer self)
{
  return ballast_table_get_instance_private (self);
}

static GtkWidget *
get_list_view (BallastTable *self)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (ballast_table_get_private (self)->view));

  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

void
ballast_table_copy (BallastTable *self)
{
  guint selected = ballast_index_list_get_selected (ballast_table_get_private (self)->list);

  if (selected != BALLAST_NONE)
    BALLAST_TABLE_GET_CLASS (self)->copy (self, selected);
}

static guint
find_selected (BallastTable *self)
{
  BallastIndexList *list = ballast_table_get_private (self)->list;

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

  g_hash_table_iter_init (&iter, ballast_table_get_private (self)->cells);
  while (picked != NULL && g_hash_table_iter_next (&iter, &item, NULL))
    if (picked == get_row_widget (item) || gtk_widget_is_ancestor (picked, get_row_widget (item)))
      return get_index (item);
  return BALLAST_NONE;
}

/* NULL if GTK has made no widget for the row. */
static GtkWidget *
find_selected_widget (BallastTable *self)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);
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
  return gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (ballast_table_get_private (self)->view));
}

static GtkAdjustment *
get_adjustment (BallastTable *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (ballast_table_get_private (self)->view));
}

void
ballast_table_scroll_to_top (BallastTable *self)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);

  priv->awaiting_selected = FALSE;
  if (priv->list != NULL && ballast_index_list_get_length (priv->list) > 0)
    gtk_widget_activate_action (get_list_view (self), "list.scroll-to-item", "u", 0);
}

static gboolean
has_focus (BallastTable *self)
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
  BallastTablePrivate *priv = ballast_table_get_private (self);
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
  BallastTablePrivate *priv = ballast_table_get_private (self);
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
  focus_selected_row (self, has_focus (self) ? find_selected_widget (self) : NULL);
  return G_SOURCE_REMOVE;
}

void
ballast_table_show_selected (BallastTable *self)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);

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

  if (row != NULL && gtk_widget_get_height (row) > 0 && ballast_table_get_private (self)->scroll_tick == 0)
    return focus_selected_row (self, row);

  ballast_table_show_selected (self);
  return gtk_widget_grab_focus (get_list_view (self));
}

/* Tab enters at the selected row and then leaves the table, rather than going through every row. */
static gboolean
ballast_table_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !has_focus (BALLAST_TABLE (widget)) && ballast_table_grab_focus (widget);
}

/* GTK would go on from the focused row. While that is astray, these keys go on from the selected one. */
static gboolean
key_pressed (BallastTable *self, guint key, guint code, GdkModifierType modifiers)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);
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

void
ballast_table_add_footer (BallastTable *self, GtkWidget *footer)
{
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), footer);
}

/* GTK would destroy the widgets of rows that go, and make new ones. Moving them first takes a tenth of that time. */
static void
list_refilling (BallastTable *self, guint new_length)
{
  GtkAdjustment *place = get_adjustment (self);
  guint length = ballast_index_list_get_length (ballast_table_get_private (self)->list);

  if (gtk_adjustment_get_value (place) * length > gtk_adjustment_get_upper (place) * new_length && new_length > 0)
    gtk_widget_activate_action (get_list_view (self), "list.scroll-to-item", "u", 0);
}

static void
list_refilled (BallastTable *self)
{
  ballast_table_get_private (self)->focus_astray = TRUE;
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
  ballast_table_get_private (self)->had_focus = holds_focus_widget (self);
}

static void
items_changed (BallastTable *self)
{
  BallastTablePrivate *priv = ballast_table_get_private (self);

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
  BallastTablePrivate *priv = ballast_table_get_private (self);

  g_set_object (&priv->list, list);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->view), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
  g_signal_connect_object (list, "items-changed", G_CALLBACK (items_changing), self, G_CONNECT_SWAPPED);
  gtk_column_view_set_model (priv->view, GTK_SELECTION_MODEL (list));
  g_signal_connect_object (list, "refilling", G_CALLBACK (list_refilling), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (list, "refilled", G_CALLBACK (list_refilled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (list, "items-changed", G_CALLBACK (items_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
row_activated (BallastTable *self, guint position)
{
  BALLAST_TABLE_GET_CLASS (self)->activate (self,
                                            ballast_index_list_get (ballast_table_get_private (self)->list, position));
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
  BallastTablePrivate *priv = ballast_table_get_private (object);

  /* The cells go while the subclass can still empty them. */
  if (priv->view != NULL)
    gtk_column_view_set_model (g_steal_pointer (&priv->view), NULL);

  G_OBJECT_CLASS (ballast_table_parent_class)->dispose (object);
}

static void
ballast_table_finalize (GObject *object)
{
  BallastTablePrivate *priv = ballast_table_get_private (object);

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
  BallastTablePrivate *priv = ballast_table_get_private (self);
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
