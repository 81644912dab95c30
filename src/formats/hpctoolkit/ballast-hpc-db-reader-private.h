#pragma once

#include "formats/ballast-format-private.h"

G_BEGIN_DECLS

gboolean ballast_hpc_db_recognize (const guint8 *head, gsize length);
gboolean ballast_hpc_db_recognize_folder (const BallastFolder *folder);
gboolean ballast_hpc_db_is_part (const BallastFolder *folder, const char *name, gboolean is_folder);
gboolean ballast_hpc_db_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                              GCancellable *cancellable, GError **error);

G_END_DECLS
