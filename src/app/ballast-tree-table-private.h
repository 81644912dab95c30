#pragma once

#include "app/ballast-row-cell.h"
#include "app/ballast-tree-columns.h"
#include "app/ballast-tree-table.h"
#include "app/ballast-worker.h"

G_BEGIN_DECLS

/*
 * GTK makes cells for every column, seen or not. So the table has only a screenful of them, its slots, and scrolls by
 * showing other columns in them.
 */
enum
{
  NAME_SLOT,
  SPREAD_SLOT,
  FIRST_FIGURE_SLOT,
};

struct _BallastTreeTable
{
  BallastTable parent_instance;

  BallastTreeContext context;
  BallastRowList *rows;
  GPtrArray *namesakes;
  BallastTreeSearch *search;
  gboolean outdated;
  /* Of the last Copy, or NULL. */
  GCancellable *copying;
  BallastWorker *path_finder;

  /* These are of the view's trial. */
  GArray *columns;
  BallastScale scale;
  double reach;
  gboolean awaits_reach;
  /* For each slot, the position of its column, or BALLAST_NONE. */
  GArray *slots;
  GtkWidget *scroll_bar;
  /* Counts in columns. */
  GtkAdjustment *scrolling;
  double scrolled_part;
  int width;
  guint fitting_idle;

  guint sort_key;
  char *sort_metric;
  guint sort_trial;
  gboolean descending;
  /* The user has just sorted, and so wants to see the first rows and not the selected one. */
  gboolean stays_at_top;
};

/* NULL for the names, and for a slot that is not in use. */
static inline const BallastTreeColumn *
ballast_tree_table_get_slot (BallastTreeTable *self, guint slot)
{
  guint position = g_array_index (self->slots, guint, slot);

  return position != BALLAST_NONE ? &g_array_index (self->columns, BallastTreeColumn, position) : NULL;
}

BallastCellSource ballast_tree_table_get_source (BallastTreeTable *self, const BallastTreeColumn *column, guint row);

/* A position among @columns; BALLAST_NONE stands for the names. */
guint ballast_tree_table_find_sorted_column (BallastTreeTable *self, GArray *columns);
void ballast_tree_table_show_order (BallastTreeTable *self);

/* The first slots, and the bar and the wheel that scroll them. */
void ballast_tree_table_add_slots (BallastTreeTable *self);
void ballast_tree_table_empty_slots (BallastTreeTable *self);

/* Returns whether any slot got another column. The cells are left as they were. */
gboolean ballast_tree_table_fill_slots (BallastTreeTable *self);

void ballast_tree_table_scroll_to_column (BallastTreeTable *self, guint position);

/* A column that the user has just chosen must not stay out of sight. */
void ballast_tree_table_scroll_to_newcomer (BallastTreeTable *self, GArray *old_columns);

G_END_DECLS
