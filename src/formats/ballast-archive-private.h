#pragma once

#include "model/ballast-progress.h"

G_BEGIN_DECLS

/* What may still be unpacked. Archives within an archive draw on the same allowance. */
typedef struct
{
  guint64 bytes;
  guint64 entries;
} BallastAllowance;

/* The limits for the archive at @path. */
BallastAllowance ballast_archive_get_allowance (const char *path);

/* Fails if @bytes are more than are left. */
gboolean ballast_allowance_check (const BallastAllowance *self, guint64 bytes, GError **error);

/* Says, by errno, why nothing can be written to the folder for temporary files. Returns FALSE. */
gboolean ballast_archive_fail_writing (GError **error);

/* The length of an ending such as ".tar.gz" in @name, or 0. */
gsize ballast_archive_count_ending (const char *name);

/* Whether the file is a tar or zip archive, or is named like one. */
gboolean ballast_archive_recognize (const char *path);

/*
 * Unpacks regular files, their folders, and the links that lead to one of those into @folder, a canonical path that
 * holds nothing yet. For each other entry, @left_out gets the path that it would have had, or "" if that is outside.
 * After an error, which gives the cause alone, nothing in the folder may be read.
 */
gboolean ballast_archive_unpack (const char *path, const char *folder, BallastAllowance *allowance, GPtrArray *left_out,
                                 BallastProgress *progress, GCancellable *cancellable, GError **error);

/* Removes a folder that was unpacked into, with all that it holds. */
void ballast_remove_unpacked (const char *folder);

G_END_DECLS
