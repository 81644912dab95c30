#pragma once

#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/*
 * A database lists columns: one side of one statistic of a metric each. This turns them into the trial's metrics, and
 * remembers which column holds what.
 */

#define BALLAST_HPC_MAX_COLUMNS 65536

/* Beside BALLAST_QUANTITY_INCLUSIVE and BALLAST_QUANTITY_EXCLUSIVE. */
#define BALLAST_HPC_BOTH_SIDES 2

typedef enum
{
  BALLAST_HPC_RAW,         /* only statements have values */
  BALLAST_HPC_FINAL,       /* every scope has its value */
  BALLAST_HPC_ACCUMULATOR, /* every scope has what `finalize` turns into its value */
  BALLAST_HPC_DERIVED,     /* `finalize` computes it from other metrics */
} BallastHpcKind;

typedef enum
{
  BALLAST_HPC_SUM,
  BALLAST_HPC_MEAN,
  BALLAST_HPC_DEVIATION,
  BALLAST_HPC_VARIATION,
  BALLAST_HPC_MIN,
  BALLAST_HPC_MAX,
  BALLAST_HPC_SQUARES,
  BALLAST_HPC_COUNT,
  BALLAST_HPC_N_ROLES,
} BallastHpcRole;

/* The values of experiment.xml's attribute. */
typedef enum
{
  BALLAST_HPC_SHOW_LATER,
  BALLAST_HPC_SHOW,
  BALLAST_HPC_SHOW_INCLUSIVE,
  BALLAST_HPC_SHOW_EXCLUSIVE,
  BALLAST_HPC_SHOW_NEVER,
} BallastHpcShow;

typedef struct
{
  char *title; /* with its statistic, without its side */
  char *name;  /* without either */
  char *description;
  char *view;
  char *finalize;
  char *formula_text; /* for people, where the formula's ids would tell them nothing */
  guint id;
  guint partner; /* an id, or BALLAST_NONE */
  guint order;   /* for #n, or BALLAST_NONE */
  guint side;
  BallastHpcKind kind;
  BallastHpcRole role;
  BallastCombine combine; /* of the stored values */
  BallastHpcShow show;
  gboolean has_share;
  int decimals;
  double scale;

  /* ballast_hpc_metrics_add_to_trial() sets these. */
  guint halves[2];    /* the column for each side, this one included, or BALLAST_NONE */
  guint stored;       /* the stored metric that has this column's values, or BALLAST_NONE */
  guint statistic_of; /* the column of which this one is only a statistic, or BALLAST_NONE */
} BallastHpcColumn;

/* The columns of one stored metric, by side; BALLAST_NONE where there is none. */
typedef struct
{
  guint values[2];
  guint statistics[BALLAST_HPC_N_ROLES][2];
} BallastHpcStored;

typedef struct
{
  GPtrArray *columns;
  GHashTable *by_id;
  GArray *stored;   /* BallastHpcStored */
  gboolean is_flat; /* a value without a side is exclusive */
  guint n_threads;  /* 0 if unknown */
} BallastHpcMetrics;

BallastHpcMetrics *ballast_hpc_metrics_new (void);
void ballast_hpc_metrics_free (BallastHpcMetrics *self);

/* A sum that is shown, with finished values. Fails if the id is taken, or past the limit. */
BallastHpcColumn *ballast_hpc_metrics_add_column (BallastHpcMetrics *self, guint id, const char *name, guint side,
                                                  GError **error);

/* A position, or BALLAST_NONE. */
guint ballast_hpc_metrics_find_id (const BallastHpcMetrics *self, guint id);

void ballast_hpc_metrics_add_to_trial (BallastHpcMetrics *self, BallastTrialBuilder *builder);

/* The stored metric with the values of the column at @position, which is made if only formulas need it. */
guint ballast_hpc_metrics_ensure_stored (BallastHpcMetrics *self, BallastTrialBuilder *builder, guint position);

/* The column behind one of the trial's, or BALLAST_NONE. */
guint ballast_hpc_metrics_get_source (const BallastHpcMetrics *self, guint trial_column);

/* NULL if the column's stored values are its values. */
const char *ballast_hpc_column_get_formula (const BallastHpcColumn *self);

/* Whether the column holds the sum over all threads. */
gboolean ballast_hpc_column_holds_sum (const BallastHpcColumn *self);

/* The decimals that a printf format asks for, or -1. */
int ballast_hpc_count_decimals (const char *format);

static inline BallastHpcColumn *
ballast_hpc_metrics_get_column (const BallastHpcMetrics *self, guint position)
{
  return g_ptr_array_index (self->columns, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHpcMetrics, ballast_hpc_metrics_free)

G_END_DECLS
