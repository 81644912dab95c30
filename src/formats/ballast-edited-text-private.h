/* Files that people write in an editor: sources, rules, and what Ballast saves. */

#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * The file's text without a byte order mark, and with line feeds alone. UTF-16 is converted; other bytes stay as they
 * are, and need not be valid UTF-8. Errors name the file: BALLAST_ERROR_LIMIT, BALLAST_ERROR_UNSUPPORTED if it is no
 * text, or a G_IO_ERROR.
 */
char *ballast_read_edited_text (const char *path, guint max_mebibytes, GCancellable *cancellable, GError **error);

/* Turns CR LF and CR into LF. */
void ballast_unify_line_ends (char *text);

G_END_DECLS
