#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * A procedure's name, demangled, and without its return type, arguments, qualifiers and template arguments. A name
 * that is no signature stays as it is. @is_code says that the name is known to come from a compiler, and not from a
 * person.
 */
char *ballast_shorten_signature (const char *signature, gboolean is_code);

/* @prefix, the base name of @path (nullable), a colon and @line. */
char *ballast_name_line (const char *prefix, const char *path, guint line);

/* For a format in which each line of a file repeats its path, at no cost to the profile's size. */
gboolean ballast_check_path_size (const char *path, GError **error);

G_END_DECLS
