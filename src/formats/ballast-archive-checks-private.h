#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* For an uncompressed file that libarchive has read to its end. Each fails on damage by which a member got lost. */
gboolean ballast_tar_check_end (const char *path, goffset end_mark, GCancellable *cancellable, GError **error);
gboolean ballast_zip_check_directory (const char *path, guint n_entries_read, GCancellable *cancellable,
                                      GError **error);

G_END_DECLS
