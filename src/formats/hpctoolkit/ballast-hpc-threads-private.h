#pragma once

#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 rank;
  guint32 context;
  guint32 number;
  BallastThreadKind kind;
  gint64 host;    /* what gethostid() gave, or -1 */
  guint32 source; /* the reader's own number for where the values lie */
} BallastHpcThread;

/* Puts @threads, an array of BallastHpcThread, into the trial's order. */
void ballast_hpc_threads_sort (GArray *threads);
void ballast_hpc_threads_add_to_trial (const GArray *threads, BallastTrialBuilder *builder);

/* Whether the threads' totals, which come to @found, are not those of the run. Unknown values prove nothing. */
gboolean ballast_hpc_threads_miss_total (double found, double total);

void ballast_hpc_threads_notice_missing (const GArray *threads, BallastTrialBuilder *builder);

/* Tells of the first rank or CPU thread that the numbering passes over, if there is one. */
void ballast_hpc_threads_notice_gap (const GArray *threads, BallastTrialBuilder *builder);

G_END_DECLS
