/* The source files that are stored with a trial: those that lie in its profile's folder. */

#pragma once

#include "library/ballast-library.h"
#include "library/ballast-stored-parts-private.h"

G_BEGIN_DECLS

/* Like the parts, their rows wait in a temporary table until they are copied. */
void ballast_stored_sources_stage (BallastTrial *trial, BallastDatabase *database, BallastPartWriter *writer,
                                   GCancellable *cancellable);
void ballast_stored_sources_copy (BallastDatabase *database, gint64 id);

/*
 * The names of those that would be stored. A database's copy comes with a digest of its text. Any other file comes with
 * NULL, as it may have been edited since the run.
 */
GHashTable *ballast_stored_sources_digest (BallastTrial *trial, GCancellable *cancellable);

/* As ballast_library_find(), but prefers an entry that has all the sources in @digests, and says whether it does. */
BallastLibraryEntry *ballast_library_find_twin (BallastLibrary *self, const char *fingerprint, GHashTable *digests,
                                                gboolean *has_sources, GError **error);

G_END_DECLS
