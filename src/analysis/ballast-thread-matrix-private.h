#pragma once

#include "analysis/ballast-analysis-private.h"
#include "analysis/ballast-thread-matrix.h"

G_BEGIN_DECLS

typedef struct
{
  guint symbol;
  BallastActivity activity;
  BallastSeries *series;
  const double *values; /* by thread; finite on all of the matrix's */
} BallastMatrixRow;

struct _BallastThreadMatrix
{
  GObject parent_instance;

  BallastAnalysis *analysis;
  BallastTrial *trial;
  BallastMetric *metric;
  GArray *threads;
  guint n_left_out; /* chosen threads that are not among them */

  BallastMatrixRow *rows;
  guint n_rows;
  GStrv names; /* of the rows that are procedures */

  /* By thread. */
  const double *totals;
  double *work;
  double longest;
};

G_END_DECLS
