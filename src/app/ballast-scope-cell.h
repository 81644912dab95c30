#pragma once

#include "app/ballast-namesakes.h"
#include "app/ballast-row-cell.h"

G_BEGIN_DECLS

/* A row's place in the tree, its expander, its name and its mark. */
#define BALLAST_TYPE_SCOPE_CELL (ballast_scope_cell_get_type ())
G_DECLARE_FINAL_TYPE (BallastScopeCell, ballast_scope_cell, BALLAST, SCOPE_CELL, BallastRowCell)

/* @namesakes must live as long as the cell has a row. */
BallastRowCell *ballast_scope_cell_new (BallastNamesakes *namesakes);

G_END_DECLS
