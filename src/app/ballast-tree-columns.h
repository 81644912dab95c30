#pragma once

#include "app/ballast-row-list.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* A column of a tree table, after that of the names. */
typedef struct
{
  BallastSortKey key;
  BallastMeasure measure;
  /* NULL for the current metric. */
  char *other_metric;
  char *title;
} BallastTreeColumn;

/*
 * The columns for the state's trial: the current metric, those chosen beside it, and then what the trial has of calls,
 * imbalance and spread. Spread is the last.
 */
GArray *ballast_list_tree_columns (BallastTrialState *state);

/* That of the current metric, as it was when the columns were listed. */
const BallastMeasure *ballast_get_main_measure (GArray *columns);

/* The position of a column, or %BALLAST_NONE. */
guint ballast_find_tree_column (GArray *columns, BallastSortKey key, const char *other_metric);

G_END_DECLS
