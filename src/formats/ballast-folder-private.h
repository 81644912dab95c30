#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* What a folder holds, without hidden files. Nothing but the names is read, since there may be a million. */
typedef struct
{
  char *path;
  GPtrArray *names; /* sorted bytewise */
} BallastFolder;

/* Errors give the cause alone. */
BallastFolder *ballast_folder_open (const char *path, GError **error);
void ballast_folder_free (BallastFolder *self);

static inline const char *
ballast_folder_get_name (const BallastFolder *self, guint index)
{
  return g_ptr_array_index (self->names, index);
}

gboolean ballast_folder_has_name_ending (const BallastFolder *self, const char *ending);
char *ballast_folder_build_path (const BallastFolder *self, const char *name);

/* Whether both paths lead to one file or folder. */
gboolean ballast_is_same_file (const char *a, const char *b);

/* The first few of @names for a message, as valid UTF-8: "a, b, c, …". */
char *ballast_list_names (const GPtrArray *names);

/* Adds the numbers from @first to before @end as "3" or "3–5", each after @prefix. Returns how many they are. */
guint ballast_list_range (GPtrArray *ranges, const char *prefix, guint first, guint end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastFolder, ballast_folder_free)

G_END_DECLS
