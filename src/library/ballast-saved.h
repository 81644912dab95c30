#pragma once

#include "views/ballast-filter.h"

G_BEGIN_DECLS

/*
 * What a user keeps between runs, in one file. Each call reads it anew, and each change is made under a lock, so any
 * thread or process can use it. No file is an empty one. A damaged file (%BALLAST_ERROR_DAMAGED) or one from a newer
 * release (%BALLAST_ERROR_UNSUPPORTED) makes every call fail, and is left as it is.
 */
#define BALLAST_TYPE_SAVED (ballast_saved_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastSaved, ballast_saved, BALLAST, SAVED, GObject)

/* With %NULL for @path, the user's own file: $XDG_DATA_HOME/ballast/saved.ini. */
BALLAST_EXPORT BallastSaved *ballast_saved_new (const char *path);
BALLAST_EXPORT const char *ballast_saved_get_path (BallastSaved *self);

/* Filters by name, listed in the locale's order. An unknown name is %BALLAST_ERROR_NOT_FOUND. Saving replaces. */
BALLAST_EXPORT char **ballast_saved_list_filters (BallastSaved *self, GError **error);
BALLAST_EXPORT BallastFilter *ballast_saved_load_filter (BallastSaved *self, const char *name, GError **error);
BALLAST_EXPORT gboolean ballast_saved_save_filter (BallastSaved *self, const char *name, BallastFilter *filter,
                                                   GError **error);
BALLAST_EXPORT gboolean ballast_saved_remove_filter (BallastSaved *self, const char *name, GError **error);

/*
 * The derived metrics of the profile at ballast_trial_get_path(), as name, formula, name, formula… in the order in
 * which they were first saved. Saving a name again replaces its formula in place.
 */
BALLAST_EXPORT char **ballast_saved_list_metrics (BallastSaved *self, const char *profile, GError **error);
BALLAST_EXPORT gboolean ballast_saved_save_metric (BallastSaved *self, const char *profile, const char *name,
                                                   const char *formula, GError **error);
BALLAST_EXPORT gboolean ballast_saved_remove_metric (BallastSaved *self, const char *profile, const char *name,
                                                     GError **error);

/* Where sources are, as recorded path, local path, recorded path, local path… with the newest first. */
BALLAST_EXPORT char **ballast_saved_list_mappings (BallastSaved *self, GError **error);
BALLAST_EXPORT gboolean ballast_saved_save_mapping (BallastSaved *self, const char *recorded, const char *local,
                                                    GError **error);
BALLAST_EXPORT gboolean ballast_saved_remove_mapping (BallastSaved *self, const char *recorded, const char *local,
                                                      GError **error);

G_END_DECLS
