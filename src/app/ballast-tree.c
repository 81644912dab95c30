#include "app/ballast-tree.h"

void
ballast_row_order_set (BallastRowOrder *self, const BallastRowOrder *other)
{
  g_set_object (&self->pairing, other->pairing);
  *self = *other;
}

void
ballast_row_order_clear (BallastRowOrder *self)
{
  g_clear_object (&self->pairing);
}

gboolean
ballast_row_order_equal (const BallastRowOrder *self, const BallastRowOrder *other)
{
  return self->key == other->key && self->descending == other->descending && self->pairing == other->pairing &&
         self->trial == other->trial && ballast_measure_equal (&self->measure, &other->measure);
}

BallastAlignedKey
ballast_get_aligned_key (guint sort_key)
{
  switch (sort_key)
    {
    case BALLAST_SORT_CHANGE:
      return BALLAST_ALIGNED_CHANGE;
    case BALLAST_SORT_RATIO:
      return BALLAST_ALIGNED_RATIO;
    case BALLAST_SORT_NAME:
      return BALLAST_ALIGNED_NAME;
    default:
      return (BallastAlignedKey) sort_key;
    }
}

guint
ballast_find_sort_key (const char *nick)
{
  g_autoptr (GEnumClass) keys = g_type_class_ref (BALLAST_TYPE_SORT_KEY);
  const GEnumValue *key = g_enum_get_value_by_nick (keys, nick);

  if (key != NULL)
    return (guint) key->value;
  return g_str_equal (nick, "change")  ? BALLAST_SORT_CHANGE
         : g_str_equal (nick, "ratio") ? BALLAST_SORT_RATIO
                                       : BALLAST_NONE;
}

BallastTree *
ballast_tree_new (gpointer subject, BallastViewKind kind, BallastGrouping grouping, GError **error)
{
  if (BALLAST_IS_COMPARISON (subject))
    return ballast_aligned_view_new (subject, kind, grouping, error);
  return kind == BALLAST_VIEW_FLAT ? ballast_view_new_flat (subject, grouping)
                                   : ballast_view_new (subject, kind, error);
}

gpointer
ballast_tree_get_subject (BallastTree *self)
{
  return BALLAST_IS_VIEW (self) ? (gpointer) ballast_view_get_trial (self) : ballast_aligned_view_get_comparison (self);
}

BallastAlignedView *
ballast_tree_as_aligned (BallastTree *self)
{
  return BALLAST_IS_VIEW (self) ? NULL : self;
}

guint
ballast_tree_get_n_trials (BallastTree *self)
{
  return BALLAST_IS_VIEW (self) ? 1 : ballast_comparison_get_n_trials (ballast_tree_get_subject (self));
}

BallastView *
ballast_tree_get_view (BallastTree *self, guint trial)
{
  return BALLAST_IS_VIEW (self) ? self : ballast_aligned_view_get_view (self, trial);
}

BallastViewKind
ballast_tree_get_kind (BallastTree *self)
{
  return ballast_view_get_kind (ballast_tree_get_view (self, 0));
}

BallastGrouping
ballast_tree_get_grouping (BallastTree *self)
{
  return ballast_view_get_grouping (ballast_tree_get_view (self, 0));
}

guint
ballast_tree_get_main_key (BallastTree *self)
{
  return BALLAST_IS_VIEW (self) ? (guint) ballast_view_get_main_quantity (self) : BALLAST_SORT_CHANGE;
}

gboolean
ballast_tree_has_children (BallastTree *self, guint row)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_has_children (self, row) : ballast_aligned_view_has_children (self, row);
}

guint
ballast_tree_count_children (BallastTree *self, guint row)
{
  guint first = 0;

  return BALLAST_IS_VIEW (self) ? ballast_view_get_children (self, row, &first)
                                : ballast_aligned_view_get_children (self, row, &first);
}

guint
ballast_tree_get_first_child (BallastTree *self, guint row)
{
  guint first = BALLAST_NONE;

  if (BALLAST_IS_VIEW (self))
    ballast_view_get_children (self, row, &first);
  else
    ballast_aligned_view_get_children (self, row, &first);
  return first;
}

guint
ballast_tree_get_parent (BallastTree *self, guint row)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_get_parent (self, row) : ballast_aligned_view_get_parent (self, row);
}

guint
ballast_tree_get_depth (BallastTree *self, guint row)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_get_depth (self, row) : ballast_aligned_view_get_depth (self, row);
}

GArray *
ballast_tree_sort_children (BallastTree *self, guint row, const BallastRowOrder *order)
{
  if (BALLAST_IS_VIEW (self))
    return ballast_view_sort_children (self, row, &order->measure, order->key, order->descending);
  return ballast_aligned_view_sort_children (self, row, order->pairing, order->trial,
                                             ballast_get_aligned_key (order->key), order->descending);
}

BallastRowOrigin
ballast_tree_get_origin (BallastTree *self, guint row)
{
  BallastRowOrigin origin = { 0, self, row };

  if (BALLAST_IS_VIEW (self))
    return origin;

  origin.view = ballast_aligned_view_get_source (self, row, &origin.row);
  while (ballast_aligned_view_get_view (self, origin.trial) != origin.view)
    origin.trial++;
  return origin;
}

const char *
ballast_tree_get_name (BallastTree *self, guint row)
{
  BallastRowOrigin origin = ballast_tree_get_origin (self, row);

  return ballast_view_get_name (origin.view, origin.row);
}

guint
ballast_tree_get_procedure (BallastTree *self, guint row, guint *trial)
{
  BallastRowOrigin origin = ballast_tree_get_origin (self, row);

  *trial = origin.trial;
  return ballast_view_get_procedure (origin.view, origin.row);
}

char *
ballast_tree_dup_mark (BallastTree *self, guint row)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_dup_mark (self, row) : ballast_aligned_view_dup_mark (self, row);
}

char *
ballast_tree_dup_note (BallastTree *self)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_dup_note (self) : ballast_aligned_view_dup_note (self);
}

char *
ballast_tree_explain_row (BallastTree *self, guint row)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_explain_row (self, row) : ballast_aligned_view_explain_row (self, row);
}

guint
ballast_tree_find_compared_row (BallastTree *self, guint trial, BallastView *view, guint row)
{
  guint same = ballast_view_find_same_row (ballast_aligned_view_get_view (self, trial), view, row);

  return same != BALLAST_NONE ? ballast_aligned_view_find_row (self, trial, same) : BALLAST_NONE;
}

guint
ballast_tree_find_same_row (BallastTree *self, BallastTree *other, guint row)
{
  if (BALLAST_IS_VIEW (self))
    return ballast_view_find_same_row (self, other, row);
  if (row == BALLAST_ROOT_ROW)
    return row;

  BallastRowOrigin origin = ballast_tree_get_origin (other, row);
  return ballast_tree_find_compared_row (self, origin.trial, origin.view, origin.row);
}

guint
ballast_tree_find_nearest_row (BallastTree *self, BallastTree *other, guint row)
{
  if (self == other || row == BALLAST_NONE)
    return row;
  for (;; row = ballast_tree_get_parent (other, row))
    {
      guint same = ballast_tree_find_same_row (self, other, row);

      if (same != BALLAST_NONE)
        return same;
    }
}

guint
ballast_tree_begin_haste (BallastTree *self)
{
  enum
  {
    PATIENCE_MS = 10,
  };

  return BALLAST_IS_VIEW (self) ? ballast_view_begin_haste (self, PATIENCE_MS)
                                : ballast_aligned_view_begin_haste (self, PATIENCE_MS);
}

gboolean
ballast_tree_end_haste (BallastTree *self, guint mark)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_end_haste (self, mark) : ballast_aligned_view_end_haste (self, mark);
}

gboolean
ballast_tree_awaits_figures (BallastTree *self)
{
  return BALLAST_IS_VIEW (self) ? ballast_view_awaits_figures (self) : ballast_aligned_view_awaits_figures (self);
}
