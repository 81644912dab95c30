#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * A slot holds one scope's numbers: on each thread that ran it, a record of doubles. The columns of a record are the
 * calls, the child calls, and then each metric's exclusive and inclusive value.
 */
enum
{
  BALLAST_COLUMN_CALLS,
  BALLAST_COLUMN_CHILD_CALLS,
  BALLAST_COLUMN_FIRST_METRIC,
};

static inline guint
ballast_column_count (guint n_metrics)
{
  return BALLAST_COLUMN_FIRST_METRIC + 2 * n_metrics;
}

static inline guint
ballast_column_exclusive (guint metric)
{
  return BALLAST_COLUMN_FIRST_METRIC + 2 * metric;
}

static inline guint
ballast_column_inclusive (guint metric)
{
  return ballast_column_exclusive (metric) + 1;
}

static inline guint
ballast_column_get_metric (guint column)
{
  return (column - BALLAST_COLUMN_FIRST_METRIC) / 2;
}

static inline BallastQuantity
ballast_column_get_quantity (guint column)
{
  if (column < BALLAST_COLUMN_FIRST_METRIC)
    return column == BALLAST_COLUMN_CALLS ? BALLAST_QUANTITY_CALLS : BALLAST_QUANTITY_CHILD_CALLS;
  return column % 2 == 0 ? BALLAST_QUANTITY_EXCLUSIVE : BALLAST_QUANTITY_INCLUSIVE;
}

/* The same metric's inclusive or exclusive column. A column of calls stays as it is. */
static inline guint
ballast_column_on_side (guint column, BallastQuantity side)
{
  return column < BALLAST_COLUMN_FIRST_METRIC ? column : (column & ~1U) + (side == BALLAST_QUANTITY_INCLUSIVE);
}

/* A cost per call is stored nowhere; its column is that of its dividend. */
static inline guint
ballast_column_of (BallastQuantity quantity, guint metric)
{
  switch (quantity)
    {
    case BALLAST_QUANTITY_CALLS:
      return BALLAST_COLUMN_CALLS;
    case BALLAST_QUANTITY_CHILD_CALLS:
      return BALLAST_COLUMN_CHILD_CALLS;
    case BALLAST_QUANTITY_EXCLUSIVE:
      return ballast_column_exclusive (metric);
    default:
      return ballast_column_inclusive (metric);
    }
}

G_END_DECLS
