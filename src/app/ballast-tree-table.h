#pragma once

#include "app/ballast-matches.h"
#include "app/ballast-table.h"
#include "app/ballast-tree-context.h"

G_BEGIN_DECLS

/*
 * The rows of a tree with their figures. It follows the context's measure and columns while it is on screen and its
 * tree is of the context's subject. The names stay in place while the other columns scroll.
 */
#define BALLAST_TYPE_TREE_TABLE (ballast_tree_table_get_type ())
G_DECLARE_FINAL_TYPE (BallastTreeTable, ballast_tree_table, BALLAST, TREE_TABLE, BallastTable)

/*
 * @rows are of the context's subject, and @namesakes has the BallastNamesakes of each trial. The table keeps the first
 * list, which adopts the later.
 */
BallastTreeTable *ballast_tree_table_new (const BallastTreeContext *context, BallastRowList *rows, GPtrArray *namesakes,
                                          int expected_width);
void ballast_tree_table_adopt (BallastTreeTable *self, BallastRowList *rows, GPtrArray *namesakes);
BallastRowList *ballast_tree_table_get_rows (BallastTreeTable *self);

/* All its columns, as BallastTreeColumn, in sight or not. */
GArray *ballast_tree_table_get_columns (BallastTreeTable *self);

/* The order that the user chose, for a tree of the context's subject. */
BallastRowOrder ballast_tree_table_get_order (BallastTreeTable *self);

/* Marks the matches of a search of its view; %NULL for none. */
void ballast_tree_table_set_search (BallastTreeTable *self, BallastTreeSearch *search);

/* What Right and Left do: open the selected row or step into it, and close it or step out. */
void ballast_tree_table_expand (BallastTreeTable *self);
void ballast_tree_table_collapse (BallastTreeTable *self);

/* One that takes long is shown later, unless the selection, the figures or the page change before that. */
void ballast_tree_table_follow_hot_path (BallastTreeTable *self);

/* For Flat. A thread searches, since a formula can need every row. */
void ballast_tree_table_seek_hottest_line (BallastTreeTable *self);

void ballast_tree_table_scroll_columns (BallastTreeTable *self, int n_columns);

G_END_DECLS
