/* Lists a tree's rows in their order, a slice at a time. */

#include "app/ballast-row-list-private.h"

enum
{
  /* A slice of a gradual list has at least so many rows, so that GTK keeps the widgets that it has. */
  SLICE_ROWS = 300,
  /* GTK makes widgets for up to so many rows, which is slow. A shorter list grows by only so many at a time. */
  WIDGET_ROWS = 200,
  NEW_WIDGET_ROWS = 32,
};

G_DEFINE_FINAL_TYPE (BallastRowList, ballast_row_list, BALLAST_TYPE_INDEX_LIST)

static guint expansion_changed_signal;
static guint top_changed_signal;
static guint figures_arrived_signal;

static void
ballast_row_list_finalize (GObject *object)
{
  BallastRowList *self = BALLAST_ROW_LIST (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_object (&self->arrivals);
  g_clear_object (&self->tree);
  ballast_row_order_clear (&self->order);
  gtk_bitset_unref (self->outer_tops);
  gtk_bitset_unref (self->expanded);
  gtk_bitset_unref (self->previewed);
  gtk_bitset_unref (self->unfolding);
  g_array_unref (self->pending);

  G_OBJECT_CLASS (ballast_row_list_parent_class)->finalize (object);
}

static void
ballast_row_list_class_init (BallastRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_row_list_finalize;

  expansion_changed_signal = g_signal_new ("expansion-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
  top_changed_signal =
      g_signal_new ("top-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  figures_arrived_signal = g_signal_new ("figures-arrived", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
ballast_row_list_init (BallastRowList *self)
{
  self->outer_tops = gtk_bitset_new_empty ();
  self->expanded = gtk_bitset_new_empty ();
  self->previewed = gtk_bitset_new_empty ();
  self->unfolding = gtk_bitset_new_empty ();
  self->pending = g_array_new (FALSE, FALSE, sizeof (guint));
  ballast_index_list_allow_several (BALLAST_INDEX_LIST (self));
}

guint
ballast_row_list_get_level (BallastRowList *self, guint row)
{
  guint steps = count_steps_from_top (self, row);
  guint level = steps > self->n_flattened ? steps - self->n_flattened : MIN (steps, 1);

  return self->top == BALLAST_ROOT_ROW ? level - 1 : level;
}

guint
ballast_row_list_get_parent (BallastRowList *self, guint row)
{
  if (row == self->top)
    return BALLAST_ROOT_ROW;
  return count_steps_from_top (self, row) > self->n_flattened + 1 ? ballast_tree_get_parent (self->tree, row)
                                                                  : self->top;
}

gboolean
ballast_row_list_reaches (BallastRowList *self, guint row)
{
  return row != BALLAST_NONE && row != BALLAST_ROOT_ROW && is_within (self, row, self->top) &&
         (row == self->top || count_steps_from_top (self, row) > self->n_flattened ||
          !ballast_tree_has_children (self->tree, row));
}

GArray *
ballast_row_list_dup_children (BallastRowList *self, guint row)
{
  const BallastRowOrder *order = &self->order;

  if (row != self->top || self->n_flattened == 0)
    return ballast_tree_sort_children (self->tree, row, order);

  GArray *children = ballast_view_flatten (self->tree, row, self->n_flattened);

  ballast_view_sort_rows (self->tree, children, &order->measure, order->key, order->descending);
  return children;
}

static gboolean
can_unfold (BallastRowList *self, guint row)
{
  BallastRowOrigin origin = ballast_tree_get_origin (self->tree, row);

  return ballast_tree_has_children (self->tree, row) &&
         (ballast_tree_get_kind (self->tree) == BALLAST_VIEW_FLAT ||
          ballast_view_get_basis (origin.view, origin.row) != BALLAST_BASIS_ALL_CALLERS) &&
         (self->unfolding_limit == G_MAXUINT || ballast_row_list_get_level (self, row) < self->unfolding_limit);
}

static GArray *
dup_children_in_haste (BallastRowList *self, guint row)
{
  if (!self->gradual)
    return ballast_row_list_dup_children (self, row);

  guint mark = ballast_tree_begin_haste (self->tree);
  GArray *children = ballast_row_list_dup_children (self, row);

  self->is_unsorted |= !ballast_tree_end_haste (self->tree, mark);
  return children;
}

static void
push_sorted_children (BallastRowList *self, guint row, const GArray *children)
{
  gboolean unfolds = gtk_bitset_remove (self->unfolding, row);

  for (guint i = children->len; i > 0; i--)
    {
      guint child = g_array_index (children, guint, i - 1);

      g_array_append_val (self->pending, child);
      if (unfolds && can_unfold (self, child))
        {
          gtk_bitset_add (self->expanded, child);
          gtk_bitset_add (self->unfolding, child);
        }
    }
}

static void
push_children (BallastRowList *self, guint row)
{
  g_autoptr (GArray) children = dup_children_in_haste (self, row);

  push_sorted_children (self, row, children);
}

/* @n_replaced rows of the list are about to go. */
static GArray *
take_pending (BallastRowList *self, gboolean all, guint n_replaced)
{
  gboolean has_widgets = ballast_index_list_get_length (BALLAST_INDEX_LIST (self)) >= WIDGET_ROWS;
  guint most = all || has_widgets ? G_MAXUINT : n_replaced + NEW_WIDGET_ROWS;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));
  gint64 deadline = g_get_monotonic_time () + self->slice_duration;

  while (self->pending->len > 0 && rows->len < most)
    {
      guint row = g_array_index (self->pending, guint, self->pending->len - 1);
      guint level = ballast_row_list_get_level (self, row);

      g_array_set_size (self->pending, self->pending->len - 1);
      g_array_append_val (rows, row);
      self->deepest_level = MAX (self->deepest_level, level);
      if (!gtk_bitset_contains (self->expanded, row))
        continue;
      push_children (self, row);
      if (!all && rows->len >= SLICE_ROWS && g_get_monotonic_time () >= deadline)
        break;
    }
  return rows;
}

static void
insert_pending (BallastRowList *self, gboolean all)
{
  g_autoptr (GArray) rows = take_pending (self, all, 0);

  self->pending_position += rows->len;
  ballast_index_list_splice (BALLAST_INDEX_LIST (self), self->pending_position - rows->len, 0, rows);
}

static void figures_arrived (BallastRowList *self);

static gboolean
insert_slice (gpointer user_data)
{
  BallastRowList *self = user_data;
  guint deepest_level = self->deepest_level;

  insert_pending (self, FALSE);
  if (self->deepest_level != deepest_level)
    g_signal_emit (self, expansion_changed_signal, 0);
  if (self->pending->len > 0)
    return G_SOURCE_CONTINUE;

  self->idle = 0;
  figures_arrived (self);
  return G_SOURCE_REMOVE;
}

static void
insert_rest_later (BallastRowList *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  if (self->pending->len > 0)
    self->idle = g_idle_add (insert_slice, self);
}

/* @top_rows is nullable: the root's children, if they are sorted already. */
static void
list_again (BallastRowList *self, const GArray *top_rows)
{
  g_array_set_size (self->pending, 0);
  self->deepest_level = 0;
  self->is_unsorted = FALSE;
  if (self->top != BALLAST_ROOT_ROW)
    g_array_append_val (self->pending, self->top);
  else if (top_rows != NULL)
    push_sorted_children (self, self->top, top_rows);
  else
    push_children (self, self->top);

  g_autoptr (GArray) rows =
      take_pending (self, !self->gradual, ballast_index_list_get_length (BALLAST_INDEX_LIST (self)));

  self->pending_position = rows->len;
  ballast_index_list_replace (BALLAST_INDEX_LIST (self), rows);
  insert_rest_later (self);
}

void
ballast_row_list_list_again (BallastRowList *self)
{
  list_again (self, NULL);
}

BallastRowList *
ballast_row_list_new_unlisted (BallastTree *tree, const BallastRowOrder *order)
{
  BallastRowList *self = g_object_new (BALLAST_TYPE_ROW_LIST, NULL);

  self->tree = g_object_ref (tree);
  ballast_row_order_set (&self->order, order);
  return self;
}

BallastRowList *
ballast_row_list_new (BallastTree *tree, const BallastRowOrder *order)
{
  BallastRowList *self = ballast_row_list_new_unlisted (tree, order);

  ballast_row_list_list_again (self);
  select_first (self);
  return self;
}

BallastTree *
ballast_row_list_get_tree (BallastRowList *self)
{
  return self->tree;
}

/* Rather than go out of order for a while, the rows keep their old one. Returns whether they moved. */
static gboolean
sort_if_known (BallastRowList *self)
{
  self->is_unsorted = FALSE;

  g_autoptr (GArray) top_rows = self->gradual ? dup_children_in_haste (self, self->top) : NULL;

  if (self->is_unsorted)
    {
      g_array_set_size (self->pending, 0);
      g_clear_handle_id (&self->idle, g_source_remove);
      return FALSE;
    }

  list_again (self, top_rows);
  return TRUE;
}

static void
figures_arrived (BallastRowList *self)
{
  gboolean has_moved =
      self->is_unsorted && self->pending->len == 0 && !ballast_tree_awaits_figures (self->tree) && sort_if_known (self);

  g_signal_emit (self, figures_arrived_signal, 0, has_moved);
}

static void
listen_to_tree (BallastRowList *self)
{
  if (self->arrivals != NULL)
    g_signal_group_set_target (self->arrivals, self->tree);
}

void
ballast_row_list_set_gradual (BallastRowList *self, gint64 microseconds)
{
  g_return_if_fail (!self->gradual);

  self->slice_duration = microseconds;
  self->gradual = TRUE;
  self->arrivals = g_signal_group_new (G_OBJECT_TYPE (self->tree));
  g_signal_group_connect_swapped (self->arrivals, "figures-arrived", G_CALLBACK (figures_arrived), self);
  listen_to_tree (self);

  /* No table has widgets for these rows yet. */
  BallastIndexList *list = BALLAST_INDEX_LIST (self);
  guint length = ballast_index_list_get_length (list);

  if (length >= WIDGET_ROWS && ballast_index_list_find (list, get_selected (self)) < NEW_WIDGET_ROWS)
    {
      ballast_index_list_splice (list, NEW_WIDGET_ROWS, length - NEW_WIDGET_ROWS, NULL);
      ballast_row_list_list_again (self);
    }
}

gboolean
ballast_row_list_is_unsorted (BallastRowList *self)
{
  return self->is_unsorted;
}

gboolean
ballast_row_list_is_settled (BallastRowList *self)
{
  return !self->is_unsorted && self->pending->len == 0;
}

static void
copy_set (GtkBitset *set, GtkBitset *other)
{
  gtk_bitset_remove_all (set);
  gtk_bitset_union (set, other);
}

void
ballast_row_list_adopt (BallastRowList *self, BallastRowList *other)
{
  BallastIndexList *list = BALLAST_INDEX_LIST (self);
  g_autoptr (BallastTree) old_tree = g_steal_pointer (&self->tree);

  self->tree = g_object_ref (other->tree);
  self->is_unsorted = FALSE;
  listen_to_tree (self);
  ballast_row_order_set (&self->order, &other->order);
  self->top = other->top;
  self->n_flattened = other->n_flattened;
  self->deepest_level = other->deepest_level;
  copy_set (self->outer_tops, other->outer_tops);
  copy_set (self->expanded, other->expanded);
  gtk_bitset_remove_all (self->previewed);
  gtk_bitset_remove_all (self->unfolding);
  g_array_set_size (self->pending, 0);
  g_clear_handle_id (&self->idle, g_source_remove);

  /* Whoever hears of the selection must know of the new view. */
  g_object_freeze_notify (G_OBJECT (self));
  ballast_index_list_replace (list, ballast_index_list_get_all (BALLAST_INDEX_LIST (other)));
  ballast_index_list_select (list, get_selected (other));
  g_signal_emit (self, top_changed_signal, 0);
  g_object_thaw_notify (G_OBJECT (self));
}

const BallastRowOrder *
ballast_row_list_get_order (BallastRowList *self)
{
  return &self->order;
}

gboolean
ballast_row_list_sort (BallastRowList *self, const BallastRowOrder *order)
{
  if (ballast_row_order_equal (order, &self->order))
    return FALSE;

  ballast_row_order_set (&self->order, order);
  return sort_if_known (self);
}

guint
ballast_row_list_get_deepest_level (BallastRowList *self)
{
  return self->deepest_level;
}

gboolean
ballast_row_list_is_expanded (BallastRowList *self, guint row)
{
  return gtk_bitset_contains (self->expanded, row);
}

static void
insert_below (BallastRowList *self, guint row, guint position)
{
  push_children (self, row);
  self->pending_position = position + 1;
  insert_pending (self, !self->gradual);
  insert_rest_later (self);
}

static guint
find_deepest_level (BallastRowList *self, guint start, guint end)
{
  GArray *rows = ballast_index_list_get_all (BALLAST_INDEX_LIST (self));
  guint deepest = 0;

  for (guint i = start; i < end && deepest < self->deepest_level; i++)
    {
      guint level = ballast_row_list_get_level (self, g_array_index (rows, guint, i));

      deepest = MAX (deepest, level);
    }
  return deepest;
}

static void
remove_below (BallastRowList *self, guint row, guint position)
{
  GArray *rows = ballast_index_list_get_all (BALLAST_INDEX_LIST (self));
  guint end = position + 1;

  /* The rows below it come first, and then only others. */
  for (guint limit = rows->len; end < limit;)
    {
      guint middle = end + (limit - end) / 2;

      if (is_within (self, g_array_index (rows, guint, middle), row))
        end = middle + 1;
      else
        limit = middle;
    }

  gboolean may_be_shallower =
      end - position > rows->len / 2 || find_deepest_level (self, position + 1, end) == self->deepest_level;

  ballast_index_list_splice (BALLAST_INDEX_LIST (self), position + 1, end - position - 1, NULL);
  if (may_be_shallower)
    self->deepest_level = find_deepest_level (self, 0, rows->len);
}

void
ballast_row_list_update_below (BallastRowList *self, guint row)
{
  guint position = ballast_index_list_find (BALLAST_INDEX_LIST (self), row);

  if (self->pending->len > 0)
    ballast_row_list_list_again (self);
  else if (position != BALLAST_NONE && ballast_row_list_is_expanded (self, row))
    insert_below (self, row, position);
  else if (position != BALLAST_NONE)
    remove_below (self, row, position);
  g_signal_emit (self, expansion_changed_signal, 0);
}
