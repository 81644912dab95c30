#pragma once

#include "analysis/ballast-folding-private.h"
#include "analysis/ballast-thread-matrix-private.h"

G_BEGIN_DECLS

struct _BallastLineup
{
  GObject parent_instance;

  BallastThreadMatrix *matrix;
  BallastThreadGroups *groups;
  BallastFold fold;
  BallastLineupOrder order;
  guint cost_of;
  BallastFolding folding;

  /* By column. */
  guint n_columns;
  GArray *units;
  guint8 *group_of;
  double *values; /* a procedure's lie together; after the matrix's come the work and the total */

  /* The few columns that are unlike all the common kinds, the oddest first. */
  GArray *outliers;
};

static inline const double *
ballast_lineup_get_row (BallastLineup *self, guint procedure)
{
  return self->values + (gsize) procedure * self->n_columns;
}

static inline const double *
ballast_lineup_get_work (BallastLineup *self)
{
  return ballast_lineup_get_row (self, self->matrix->n_rows);
}

static inline const double *
ballast_lineup_get_totals (BallastLineup *self)
{
  return ballast_lineup_get_row (self, self->matrix->n_rows + 1);
}

G_END_DECLS
