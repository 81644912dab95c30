#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The page to open on, the user's files of rules, and the default rules to copy from. */
#define BALLAST_TYPE_PREFERENCES (ballast_preferences_get_type ())
G_DECLARE_FINAL_TYPE (BallastPreferences, ballast_preferences, BALLAST, PREFERENCES, AdwPreferencesWindow)

void ballast_show_preferences (GtkWindow *parent);

G_END_DECLS
