#pragma once

#include "formats/ballast-format-private.h"
#include "formats/ballast-refusal-private.h"

G_BEGIN_DECLS

/* Finds the profile that @path is, holds or is a part of. An error names the file or folder, and says what it holds. */
BallastSource *ballast_locate (const char *path, GCancellable *cancellable, GError **error);
void ballast_source_free (BallastSource *self);

/* The path of a trace, or else of other time data, that lies beside the profile that @path gave; or NULL. */
char *ballast_locate_time_data (const char *path, const BallastSource *opened);

/* What a profile that is this one file is called. */
char *ballast_name_after_file (const char *path);

/* Whether opening @folder gives its trace. */
gboolean ballast_folder_stands_for_trace (const BallastFolder *folder);

char *ballast_make_absolute (const char *path, gboolean is_folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSource, ballast_source_free)

G_END_DECLS
