#pragma once

#include "formats/ballast-xml-private.h"

G_BEGIN_DECLS

/*
 * TAU copies any byte of a name into its XML, though XML allows neither control bytes nor invalid UTF-8. So bytes
 * outside printable ASCII pass through the parser disguised as private-use characters.
 */
gboolean ballast_tau_markup_feed (BallastXml *xml, const char *bytes, gsize length, GError **error);

/* Turns the disguised characters in parsed text back into their bytes. */
void ballast_tau_markup_restore (GString *text);

G_END_DECLS
