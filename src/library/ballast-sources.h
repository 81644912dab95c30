#pragma once

#include "library/ballast-saved.h"

G_BEGIN_DECLS

/* A source file that was found and read. Immutable. */
#define BALLAST_TYPE_SOURCE_FILE (ballast_source_file_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastSourceFile, ballast_source_file, BALLAST, SOURCE_FILE, GObject)

BALLAST_EXPORT const char *ballast_source_file_get_path (BallastSourceFile *self);

/* Valid UTF-8 in which only a line feed ends a line, so that lines count as they did for the compiler. */
BALLAST_EXPORT const char *ballast_source_file_get_text (BallastSourceFile *self);

/* Whether little but its base name ties the file to the profile. Show its path then, and offer “Locate…”. */
BALLAST_EXPORT gboolean ballast_source_file_is_guess (BallastSourceFile *self);

/* Whether it is a library's copy. Its path is then where the file lay when the trial was stored. */
BALLAST_EXPORT gboolean ballast_source_file_is_stored (BallastSourceFile *self);

/* Finds the source files that one trial names. Safe in any thread. */
#define BALLAST_TYPE_SOURCES (ballast_sources_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastSources, ballast_sources, BALLAST, SOURCES, GObject)

/* Without @saved, what “Locate…” teaches lasts only as long as the object. */
BALLAST_EXPORT BallastSources *ballast_sources_new (BallastTrial *trial, BallastSaved *saved);

/*
 * @name is as ballast_view_get_file() gives it. Fails with %BALLAST_ERROR_NOT_FOUND if no file fits or several fit
 * alike, %BALLAST_ERROR_UNSUPPORTED if it is no regular text file, or %BALLAST_ERROR_LIMIT if it is too large.
 */
BALLAST_EXPORT BallastSourceFile *ballast_sources_load (BallastSources *self, const char *name,
                                                        GCancellable *cancellable, GError **error);
BALLAST_EXPORT void ballast_sources_load_async (BallastSources *self, const char *name, GCancellable *cancellable,
                                                GAsyncReadyCallback callback, gpointer user_data);
BALLAST_EXPORT BallastSourceFile *ballast_sources_load_finish (BallastSources *self, GAsyncResult *result,
                                                               GError **error);

/*
 * “Locate…”: the user says that @name is the file at @path. Learns where the other files are too; load @name again
 * afterwards. Fails if @path is no text file, or if what was learnt could not be saved, though it then holds for now.
 */
BALLAST_EXPORT gboolean ballast_sources_locate (BallastSources *self, const char *name, const char *path,
                                                GError **error);

G_END_DECLS
