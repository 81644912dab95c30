#pragma once

#include "app/ballast-namesakes.h"
#include "app/ballast-row-list.h"
#include "app/ballast-table.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* The rows of a view with their figures. It follows the state's measure while it is on screen. */
#define BALLAST_TYPE_TREE_TABLE (ballast_tree_table_get_type ())
G_DECLARE_FINAL_TYPE (BallastTreeTable, ballast_tree_table, BALLAST, TREE_TABLE, BallastTable)

/* Takes @namesakes over. */
BallastTreeTable *ballast_tree_table_new (BallastTrialState *state, BallastRowList *rows, BallastNamesakes *namesakes);
BallastRowList *ballast_tree_table_get_rows (BallastTreeTable *self);

/* What Right and Left do: open the selected row or step into it, and close it or step out. */
void ballast_tree_table_expand (BallastTreeTable *self);
void ballast_tree_table_collapse (BallastTreeTable *self);

G_END_DECLS
