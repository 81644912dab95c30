#include "app/ballast-row-list.h"

struct _BallastRowList
{
  BallastIndexList parent_instance;

  BallastView *view;
  BallastMeasure measure;
  BallastSortKey key;
  gboolean descending;
  /* Rows stay in here while an ancestor is collapsed, and come back as they were. */
  GtkBitset *expanded;
  guint deepest_level;
};

G_DEFINE_FINAL_TYPE (BallastRowList, ballast_row_list, BALLAST_TYPE_INDEX_LIST)

static guint expansion_changed_signal;

static void
ballast_row_list_finalize (GObject *object)
{
  BallastRowList *self = BALLAST_ROW_LIST (object);

  g_clear_object (&self->view);
  gtk_bitset_unref (self->expanded);

  G_OBJECT_CLASS (ballast_row_list_parent_class)->finalize (object);
}

static void
ballast_row_list_class_init (BallastRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_row_list_finalize;

  expansion_changed_signal = g_signal_new ("expansion-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_row_list_init (BallastRowList *self)
{
  self->expanded = gtk_bitset_new_empty ();
}

static void
push_children (BallastRowList *self, guint row, GArray *stack)
{
  g_autoptr (GArray) children =
      ballast_view_sort_children (self->view, row, &self->measure, self->key, self->descending);

  for (guint i = children->len; i > 0; i--)
    g_array_append_val (stack, g_array_index (children, guint, i - 1));
}

/* The rows that show below @top while it is expanded. */
static GArray *
list_below (BallastRowList *self, guint top)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint));
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  push_children (self, top, stack);
  while (stack->len > 0)
    {
      guint row = g_array_index (stack, guint, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      g_array_append_val (rows, row);
      if (gtk_bitset_contains (self->expanded, row))
        push_children (self, row, stack);
    }
  return rows;
}

static void
list_again (BallastRowList *self)
{
  g_autoptr (GArray) rows = list_below (self, BALLAST_ROOT_ROW);

  ballast_index_list_replace (BALLAST_INDEX_LIST (self), rows);
}

static void
announce_expansion (BallastRowList *self)
{
  BallastIndexList *list = BALLAST_INDEX_LIST (self);
  guint length = ballast_index_list_get_length (list);

  self->deepest_level = 0;
  for (guint position = 0; position < length; position++)
    {
      guint level = ballast_row_list_get_level (self, ballast_index_list_get (list, position));

      self->deepest_level = MAX (self->deepest_level, level);
    }
  g_signal_emit (self, expansion_changed_signal, 0);
}

BallastRowList *
ballast_row_list_new (BallastView *view, const BallastMeasure *measure)
{
  BallastRowList *self = g_object_new (BALLAST_TYPE_ROW_LIST, NULL);

  self->view = g_object_ref (view);
  self->measure = *measure;
  self->key = (BallastSortKey) ballast_view_get_main_quantity (view);
  self->descending = TRUE;
  list_again (self);
  return self;
}

BallastView *
ballast_row_list_get_view (BallastRowList *self)
{
  return self->view;
}

void
ballast_row_list_sort (BallastRowList *self, const BallastMeasure *measure, BallastSortKey key, gboolean descending)
{
  if (key == self->key && descending == self->descending && measure->metric == self->measure.metric &&
      measure->statistic == self->measure.statistic && measure->thread == self->measure.thread)
    return;

  self->measure = *measure;
  self->key = key;
  self->descending = descending;
  list_again (self);
}

guint
ballast_row_list_get_level (BallastRowList *self, guint row)
{
  return ballast_view_get_depth (self->view, row);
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
remove_below (BallastRowList *self, guint row, guint position)
{
  BallastIndexList *list = BALLAST_INDEX_LIST (self);
  guint length = ballast_index_list_get_length (list);
  guint level = ballast_row_list_get_level (self, row);
  guint end = position + 1;

  while (end < length && ballast_row_list_get_level (self, ballast_index_list_get (list, end)) > level)
    end++;

  guint selected = ballast_index_list_find (list, ballast_index_list_get_selected (list));
  if (selected > position && selected < end)
    ballast_index_list_select (list, row);
  ballast_index_list_splice (list, position + 1, end - position - 1, NULL);
}

void
ballast_row_list_set_expanded (BallastRowList *self, guint row, gboolean expanded)
{
  guint position = ballast_index_list_find (BALLAST_INDEX_LIST (self), row);

  if (position == BALLAST_NONE || expanded == ballast_row_list_is_expanded (self, row) ||
      !ballast_view_has_children (self->view, row))
    return;

  if (expanded)
    {
      g_autoptr (GArray) rows = list_below (self, row);

      gtk_bitset_add (self->expanded, row);
      ballast_index_list_splice (BALLAST_INDEX_LIST (self), position + 1, 0, rows);
    }
  else
    {
      gtk_bitset_remove (self->expanded, row);
      remove_below (self, row, position);
    }
  announce_expansion (self);
}

void
ballast_row_list_collapse_all (BallastRowList *self)
{
  guint top = ballast_index_list_get_selected (BALLAST_INDEX_LIST (self));

  while (top != BALLAST_NONE && ballast_view_get_parent (self->view, top) != BALLAST_ROOT_ROW)
    top = ballast_view_get_parent (self->view, top);
  ballast_index_list_select (BALLAST_INDEX_LIST (self), top);

  gtk_bitset_remove_all (self->expanded);
  list_again (self);
  announce_expansion (self);
}

void
ballast_row_list_reveal (BallastRowList *self, guint row)
{
  g_return_if_fail (row != BALLAST_NONE && row != BALLAST_ROOT_ROW);

  guint topmost_opened = BALLAST_NONE;

  for (guint above = ballast_view_get_parent (self->view, row); above != BALLAST_ROOT_ROW;
       above = ballast_view_get_parent (self->view, above))
    if (gtk_bitset_add (self->expanded, above))
      topmost_opened = above;

  if (topmost_opened != BALLAST_NONE)
    {
      gtk_bitset_remove (self->expanded, topmost_opened);
      ballast_row_list_set_expanded (self, topmost_opened, TRUE);
    }
  ballast_index_list_select (BALLAST_INDEX_LIST (self), row);
}

static guint
follow_hot_path (BallastRowList *self, guint row)
{
  for (;;)
    {
      guint child = ballast_view_get_hot_child (self->view, row, &self->measure);

      if (child == BALLAST_NONE)
        return row;
      row = child;
    }
}

void
ballast_row_list_reveal_hot_path (BallastRowList *self)
{
  BallastIndexList *list = BALLAST_INDEX_LIST (self);
  guint start = ballast_index_list_get_selected (list);
  guint end = start != BALLAST_NONE ? follow_hot_path (self, start) : start;

  if (end == start)
    end = follow_hot_path (self, BALLAST_ROOT_ROW);
  if (end == BALLAST_ROOT_ROW)
    end = ballast_index_list_get (list, 0);
  if (end == BALLAST_NONE)
    return;

  ballast_row_list_reveal (self, end);
  /* Its children show how the cost divides from there. */
  ballast_row_list_set_expanded (self, end, TRUE);
}
