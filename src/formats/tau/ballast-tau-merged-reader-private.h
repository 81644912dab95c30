#pragma once

#include "formats/ballast-format-private.h"

G_BEGIN_DECLS

/* tauprofile.xml: all the threads of a run, or statistics alone. */
gboolean ballast_tau_merged_recognize (const guint8 *head, gsize length);
gboolean ballast_tau_merged_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                                  GCancellable *cancellable, GError **error);

G_END_DECLS
