/*
 * Closing any descriptor of a file drops all of the process's locks on it, SQLite's too. So a search for profiles must
 * not look into a library that another thread may be writing.
 */

#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* For the rest of the process. */
void ballast_reserve_for_library (const char *path);

/* Fails if @path is a reserved file, by any name. The error gives the cause alone. */
gboolean ballast_check_not_reserved (const char *path, GError **error);

G_END_DECLS
