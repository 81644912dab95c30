#pragma once

#include "app/ballast-namesakes.h"
#include "app/ballast-row-list.h"
#include "app/ballast-table.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/*
 * The rows of a view with their figures. It follows the state's measure and columns while it is on screen and its view
 * is of the state's trial. The names stay in place while the other columns scroll.
 */
#define BALLAST_TYPE_TREE_TABLE (ballast_tree_table_get_type ())
G_DECLARE_FINAL_TYPE (BallastTreeTable, ballast_tree_table, BALLAST, TREE_TABLE, BallastTable)

/* These take @namesakes over. @rows are of the state's trial; the table keeps the first list, which adopts the later.
 */
BallastTreeTable *ballast_tree_table_new (BallastTrialState *state, BallastRowList *rows, BallastNamesakes *namesakes,
                                          int expected_width);
void ballast_tree_table_adopt (BallastTreeTable *self, BallastRowList *rows, BallastNamesakes *namesakes);
BallastRowList *ballast_tree_table_get_rows (BallastTreeTable *self);

/* All its columns, as BallastTreeColumn, in sight or not. */
GArray *ballast_tree_table_get_columns (BallastTreeTable *self);

/* The order that the user chose, for a view of the state's trial. */
BallastRowOrder ballast_tree_table_get_order (BallastTreeTable *self);

/* Marks the matches of a search of its view; %NULL for none. */
void ballast_tree_table_set_search (BallastTreeTable *self, BallastSearch *search);

/* What Right and Left do: open the selected row or step into it, and close it or step out. */
void ballast_tree_table_expand (BallastTreeTable *self);
void ballast_tree_table_collapse (BallastTreeTable *self);

void ballast_tree_table_scroll_columns (BallastTreeTable *self, int n_columns);

G_END_DECLS
