#pragma once

#include "model/ballast-progress.h"
#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

gboolean ballast_ppk_recognize (const guint8 *head, gsize length);

/* Errors give the place and the cause: the caller adds the file's name. */
gboolean ballast_ppk_read (const char *path, BallastTrialBuilder *builder, BallastProgress *progress,
                           GCancellable *cancellable, GError **error);

G_END_DECLS
