#pragma once

#include "app/ballast-row-cell.h"

G_BEGIN_DECLS

enum
{
  BALLAST_SPREAD_CELL_WIDTH = 64,
};

/* A small picture of a row's cost on every thread. */
#define BALLAST_TYPE_SPREAD_CELL (ballast_spread_cell_get_type ())
G_DECLARE_FINAL_TYPE (BallastSpreadCell, ballast_spread_cell, BALLAST, SPREAD_CELL, BallastRowCell)

BallastRowCell *ballast_spread_cell_new (void);

G_END_DECLS
