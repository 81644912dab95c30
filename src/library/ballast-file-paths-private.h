#pragma once

#include "model/ballast-trial.h"

#include <dirent.h>

G_BEGIN_DECLS

/* Whether the profile is a folder that holds nothing else, with its copies of sources under src/. */
gboolean ballast_is_database (BallastTrial *trial);

/* The source files that the trial names, each once. The strings are the trial's. */
GPtrArray *ballast_list_source_names (BallastTrial *trial);

/* The absolute path, without symbolic links if it exists. */
char *ballast_resolve_path (const char *path);

/* What follows the folder @prefix in @path: "" if they are the same, and NULL if it does not lie there. */
const char *ballast_path_skip_prefix (const char *path, const char *prefix);

/* How many whole names two paths share at their ends. */
guint ballast_paths_count_shared_names (const char *a, const char *b);

/* A file that was found in a search. The nearer it is to where the search began, the lower its @distance. */
typedef struct
{
  char *path;
  guint distance;
} BallastFind;

GArray *ballast_finds_new (void);

/* Adds the regular files that are @folder followed by an end of @name. */
void ballast_find_in_folder (GArray *finds, const char *folder, const char *name, guint distance);

/* Does that in a bounded number of folders in and around @folder. Returns a distance beyond all of theirs. */
guint ballast_find_around_folder (GArray *finds, const char *folder, const char *name, GCancellable *cancellable);

/* The set of the names that such a search can find within @folder. */
GHashTable *ballast_list_base_names (const char *folder, GCancellable *cancellable);

/* Whether the entry is a folder that is neither hidden nor a link. */
gboolean ballast_entry_is_plain_folder (DIR *folder, const struct dirent *entry);

G_END_DECLS
