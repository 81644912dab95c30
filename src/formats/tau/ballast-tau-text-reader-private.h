#pragma once

#include "formats/tau/ballast-tau-text-file-private.h"
#include "formats/tau/ballast-tau-text-layout-private.h"

G_BEGIN_DECLS

gboolean ballast_tau_text_read (BallastSource *source, BallastTrialBuilder *builder, BallastProgress *progress,
                                GCancellable *cancellable, GError **error);

G_END_DECLS
