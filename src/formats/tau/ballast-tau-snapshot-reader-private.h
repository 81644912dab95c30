#pragma once

#include "formats/ballast-format-private.h"

G_BEGIN_DECLS

/* snapshot.N.C.T, or several of them in one file. Each thread's last complete snapshot is its profile. */
gboolean ballast_tau_snapshot_recognize (const guint8 *head, gsize length);
gboolean ballast_tau_snapshot_recognize_folder (const BallastFolder *folder);
gboolean ballast_tau_snapshot_is_part (const BallastFolder *folder, const char *name, gboolean is_folder);
gboolean ballast_tau_snapshot_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                                    GCancellable *cancellable, GError **error);

G_END_DECLS
