#pragma once

#include "model/ballast-formula-private.h"
#include "model/ballast-metric.h"

G_BEGIN_DECLS

/* Whoever makes a metric may fill these fields, until its trial is finished. The metric owns what they point to. */
struct _BallastMetric
{
  GObject parent_instance;

  char *name;
  char *unit;
  char *description; /* nullable; valid UTF-8 */
  BallastCombine combine;
  BallastMetricFlags flags;
  double seconds_per_unit;
  int decimals; /* that the file asks for, or -1 */

  /* These two are indexed by BALLAST_QUANTITY_INCLUSIVE and BALLAST_QUANTITY_EXCLUSIVE. */
  guint ids[2];                /* what $n means in a user's formula; by default the metric's position */
  BallastFormula *formulas[2]; /* for BALLAST_COMBINE_FORMULA; without one, that side is unknown */
  char *formula_text;          /* nullable; for people */
};

/*
 * In a metric's formulas, an operand is a stored column of the row under the statistic that is shown. It can instead
 * be that of the whole trial, or be fixed to one statistic.
 */
#define BALLAST_OPERAND_TOTAL 1U

static inline guint32
ballast_operand_new (guint column)
{
  return column << 4;
}

static inline guint32
ballast_operand_with_statistic (guint32 operand, BallastStatistic statistic)
{
  return operand | (statistic + 1) << 1;
}

static inline guint
ballast_operand_get_column (guint32 operand)
{
  return operand >> 4;
}

/* BALLAST_NONE if it is not fixed. */
static inline guint
ballast_operand_get_statistic (guint32 operand)
{
  return (operand >> 1 & 7) - 1;
}

G_END_DECLS
