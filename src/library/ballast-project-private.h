#pragma once

#include "formats/ballast-finder.h"

G_BEGIN_DECLS

/*
 * The BallastFound profiles in a project's folder, newest first. NULL if @path is no such folder: it holds no profile,
 * is one itself, or stands for the only one in it.
 */
GPtrArray *ballast_project_list_profiles (const char *path, GCancellable *cancellable);

/* The files of a source tree by their base names: a GPtrArray of paths for each, the shallowest first. */
GHashTable *ballast_project_index_files (const char *root, GCancellable *cancellable);

/* What all the paths of one profile's threads have in common. */
char *ballast_dup_profile_key (const char *path);

G_END_DECLS
