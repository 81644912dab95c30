#pragma once

#include "app/ballast-row-cell.h"

G_BEGIN_DECLS

/* A row's place in the tree, its expander, its kind, its name and its mark. */
#define BALLAST_TYPE_SCOPE_CELL (ballast_scope_cell_get_type ())
G_DECLARE_FINAL_TYPE (BallastScopeCell, ballast_scope_cell, BALLAST, SCOPE_CELL, BallastRowCell)

BallastRowCell *ballast_scope_cell_new (void);

G_END_DECLS
