#pragma once

#include "app/ballast-text-table.h"
#include "ballast.h"

G_BEGIN_DECLS

/* Fills a text table with the figures of a series, a row for each size. It must outlive that table. */
typedef struct
{
  BallastTextTable *table;
  guint n_trials;
  BallastScaling *scaling;
  BallastScale scale;
} BallastRunsTable;

void ballast_runs_table_init (BallastRunsTable *self, BallastTextTable *table, guint n_trials);

/* %NULL empties it. */
void ballast_runs_table_show (BallastRunsTable *self, BallastScaling *scaling, BallastScale scale);
void ballast_runs_table_clear (BallastRunsTable *self);

G_END_DECLS
