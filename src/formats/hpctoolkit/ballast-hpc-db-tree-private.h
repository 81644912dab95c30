#pragma once

#include "formats/hpctoolkit/ballast-hpc-code-private.h"
#include "formats/hpctoolkit/ballast-hpc-db-values-private.h"
#include "model/ballast-progress.h"

G_BEGIN_DECLS

/* Turns the contexts of meta.db into scopes, and gives each its slot in @values. */
gboolean ballast_hpc_db_read_tree (BallastHpcDbFile *meta, BallastHpcCode *code, BallastHpcDbValues *values,
                                   BallastTrialBuilder *builder, BallastProgress *progress, GCancellable *cancellable,
                                   GError **error);

G_END_DECLS
