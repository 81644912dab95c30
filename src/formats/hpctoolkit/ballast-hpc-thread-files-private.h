#pragma once

#include "formats/ballast-folder-private.h"
#include "formats/hpctoolkit/ballast-hpc-threads-private.h"

G_BEGIN_DECLS

/*
 * The per-thread values beside an experiment.xml: *.metric-db files, or their merged form. No file stays open, and one
 * that changes later gives unknown values. Safe to read from several threads at once.
 */
typedef struct _BallastHpcThreadFiles BallastHpcThreadFiles;

/* What experiment.xml leads one to expect. */
typedef struct
{
  const char *glob;
  guint n_nodes; /* at least */
  guint n_columns;
  gsize copy_limit; /* files of no more bytes in all are copied, and so outlast a change */
} BallastHpcThreadShape;

gboolean ballast_hpc_thread_files_exist (const BallastFolder *folder);

/* What is damaged is left out, with a notice. Returns NULL if no thread is left, or if cancelled. */
BallastHpcThreadFiles *ballast_hpc_thread_files_open (const BallastFolder *folder, const BallastHpcThreadShape *shape,
                                                      BallastTrialBuilder *builder, GCancellable *cancellable);
void ballast_hpc_thread_files_free (BallastHpcThreadFiles *self);

/* BallastHpcThread, in the trial's order. */
const GArray *ballast_hpc_thread_files_get_threads (BallastHpcThreadFiles *self);
gboolean ballast_hpc_thread_files_left_some_out (BallastHpcThreadFiles *self);

/* Of all threads' values, in bytes. */
guint64 ballast_hpc_thread_files_get_size (BallastHpcThreadFiles *self);

/* The sum of the threads' totals. */
double ballast_hpc_thread_files_get_total (BallastHpcThreadFiles *self, guint column);

/* Adds @scale times the node's value to @sums: for every thread if @thread is BALLAST_NONE, else to sums[0] alone. */
void ballast_hpc_thread_files_add (BallastHpcThreadFiles *self, guint node, guint column, guint thread, double scale,
                                   double *sums, guint8 *ran);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHpcThreadFiles, ballast_hpc_thread_files_free)

G_END_DECLS
