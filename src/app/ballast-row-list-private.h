#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

struct _BallastRowList
{
  BallastIndexList parent_instance;

  BallastTree *tree;
  BallastRowOrder order;
  guint top;
  guint n_flattened;
  /* The rows that were zoomed to on the way to the top. */
  GtkBitset *outer_tops;

  /* Rows stay in here while an ancestor is collapsed, and come back as they were. */
  GtkBitset *expanded;
  /* Those of them that were expanded for a preview. */
  GtkBitset *previewed;
  /* Those whose children are to be expanded in turn when they are listed, above a level. */
  GtkBitset *unfolding;
  guint unfolding_limit;
  guint deepest_level;

  /* The rows that are still to be listed, the next one last; and where they go. */
  GArray *pending;
  guint pending_position;
  gboolean gradual;
  gint64 slice_duration;
  guint idle;

  /* A gradual list does not wait for figures that take long. It is sorted again when they have all arrived. */
  GSignalGroup *arrivals;
  gboolean is_unsorted;
};

static inline guint
get_selected (BallastRowList *self)
{
  return ballast_index_list_get_selected (BALLAST_INDEX_LIST (self));
}

static inline void
select_first (BallastRowList *self)
{
  ballast_index_list_select (BALLAST_INDEX_LIST (self), ballast_index_list_get (BALLAST_INDEX_LIST (self), 0));
}

/* 1 for a child of the top. */
static inline guint
count_steps_from_top (BallastRowList *self, guint row)
{
  guint depth = ballast_tree_get_depth (self->tree, row);

  return self->top == BALLAST_ROOT_ROW ? depth + 1 : depth - ballast_tree_get_depth (self->tree, self->top);
}

static inline gboolean
is_within (BallastRowList *self, guint row, guint top)
{
  while (row != top && row != BALLAST_ROOT_ROW)
    row = ballast_tree_get_parent (self->tree, row);
  return row == top;
}

/* A list with no rows yet, for its maker to fill in. */
BallastRowList *ballast_row_list_new_unlisted (BallastTree *tree, const BallastRowOrder *order);
void ballast_row_list_list_again (BallastRowList *self);

/* Makes the list follow @row, which was just expanded or collapsed. */
void ballast_row_list_update_below (BallastRowList *self, guint row);

G_END_DECLS
