#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Any bytes as UTF-8 without control characters, which a terminal would obey. */
char *ballast_make_printable (const char *text, gboolean keeps_lines);

G_END_DECLS
