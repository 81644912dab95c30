#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * A procedure's name, demangled, and without its return type, arguments, qualifiers and template arguments. A name
 * that is no signature stays as it is. @is_code says that the name is known to come from a compiler, and not from a
 * person.
 */
char *ballast_shorten_signature (const char *signature, gboolean is_code);

G_END_DECLS
