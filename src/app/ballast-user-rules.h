#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/*
 * The default rules with the files of the user's folder, which it watches. A file with a mistake is left out. The
 * signal "changed" follows each new reading.
 */
#define BALLAST_TYPE_USER_RULES (ballast_user_rules_get_type ())
G_DECLARE_FINAL_TYPE (BallastUserRules, ballast_user_rules, BALLAST, USER_RULES, GObject)

BallastUserRules *ballast_user_rules_get_default (void);
BallastRules *ballast_user_rules_get_rules (BallastUserRules *self);

/* The files in the order in which they apply; and a file's mistake, with its line, or %NULL. */
const char *const *ballast_user_rules_get_paths (BallastUserRules *self);
const char *ballast_user_rules_get_mistake (BallastUserRules *self, guint file);

/* Says which files are left out and why, or gives %NULL. */
char *ballast_user_rules_dup_problem (BallastUserRules *self);

/* Where a copy of @path would go. */
char *ballast_user_rules_dup_target (const char *path);

/* Copies a file into the folder, over any of its name, unless it has a mistake. */
gboolean ballast_user_rules_import (BallastUserRules *self, const char *path, GError **error);

/* Makes a file with an example in comments, under a name that is free, and returns its path. */
char *ballast_user_rules_create (BallastUserRules *self, GError **error);
gboolean ballast_user_rules_remove (BallastUserRules *self, const char *path, GError **error);

/* Makes the folder if need be, and returns its path. */
char *ballast_user_rules_make_folder (GError **error);

G_END_DECLS
