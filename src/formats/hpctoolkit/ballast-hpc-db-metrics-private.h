#pragma once

#include "formats/hpctoolkit/ballast-hpc-db-file-private.h"
#include "formats/hpctoolkit/ballast-hpc-metrics-private.h"

G_BEGIN_DECLS

/* The ids under which the values of a column lie; BALLAST_NONE where it has none. */
typedef struct
{
  guint32 in_summary;
  guint32 in_threads;
} BallastHpcValueIds;

/*
 * Adds the metrics of meta.db to the trial, with what the database's metrics/default.yaml says of them. Returns the
 * BallastHpcValueIds of each of the trial's columns.
 */
GArray *ballast_hpc_db_read_metrics (BallastHpcDbFile *meta, const char *folder, BallastTrialBuilder *builder,
                                     GError **error);

G_END_DECLS
