#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Finds the schema, in the build folder or where it was installed. Must succeed before the other functions are used. */
gboolean ballast_settings_load (GError **error);
GSettings *ballast_get_settings (void);

char *ballast_dup_samples_folder (void);

/* The static recorder in the build folder, or %NULL if this program has been installed. */
char *ballast_dup_uninstalled_recorder (void);

/* The paths of the profiles that were last opened, newest first. */
GStrv ballast_dup_recent_paths (void);
void ballast_remember_path (const char *path, const char *name);

/* The name that the profile had when it was last opened, or else that of its file. */
char *ballast_dup_recent_name (const char *path);
void ballast_forget_path (const char *path);

G_END_DECLS
