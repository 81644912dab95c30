#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * Puts the file's inflated content in @content. If @recognize refuses its beginning, that is all that is read, for the
 * caller to say what it is. Errors give the cause alone.
 */
gboolean ballast_read_whole_file (const char *path, gboolean (*recognize) (const guint8 *head, gsize length),
                                  guint max_megabytes, GString *content, GCancellable *cancellable, GError **error);

G_END_DECLS
