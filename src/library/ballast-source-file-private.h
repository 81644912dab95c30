#pragma once

#include "library/ballast-sources.h"

G_BEGIN_DECLS

BallastSourceFile *ballast_source_file_read (const char *path, gboolean is_guess, GCancellable *cancellable,
                                             GError **error);

G_END_DECLS
