#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* For a zip file that libarchive has read to its end. Fails on damage by which a member got lost or renamed. */
gboolean ballast_zip_check_directory (const char *path, guint n_entries_read, GCancellable *cancellable,
                                      GError **error);

G_END_DECLS
