#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* A sentence on what a file that starts with these bytes is, if it is something that people mistake for a profile. */
const char *ballast_content_identify (const guint8 *head, gsize length);

/* A sentence on any file that is no profile. */
const char *ballast_content_describe (const guint8 *head, gsize length);

/* How many bytes of byte order mark and blank space stand before the text. */
gsize ballast_content_find_text (const guint8 *head, gsize length);

/* Where the text goes on after the count that it starts with, and any blank space. @length if it starts with none. */
gsize ballast_content_skip_count (const guint8 *head, gsize length);

G_END_DECLS
