#pragma once

#include <adwaita.h>

#include "app/ballast-request.h"
#include "ballast.h"
#include "library/ballast-stamp-private.h"

G_BEGIN_DECLS

/*
 * A tab of the window. It shows the progress of its work, and then the error or the result. It emits "changed" when
 * anything that the functions below tell has changed.
 */
#define BALLAST_TYPE_TAB (ballast_tab_get_type ())
G_DECLARE_FINAL_TYPE (BallastTab, ballast_tab, BALLAST, TAB, AdwBin)

BallastTab *ballast_tab_new_for_path (const char *path);

/* The first path is the baseline. @trials is %NULL, or has for each path its trial if that was read already. */
BallastTab *ballast_tab_new_for_comparison (const char *const *paths, BallastTrial *const *trials);

/* Cancels the tab's work. It emits nothing after this. */
void ballast_tab_stop (BallastTab *self);

const char *ballast_tab_get_title (BallastTab *self);
const char *ballast_tab_get_short_title (BallastTab *self);
const char *ballast_tab_get_location (BallastTab *self);
gboolean ballast_tab_is_loading (BallastTab *self);

/* The trial as it was read; %NULL until then, and in a comparison. */
BallastTrial *ballast_tab_get_trial (BallastTab *self);

/* What the header offers for the result; %NULL while there is none. */
AdwViewStack *ballast_tab_get_pages (BallastTab *self);
GActionGroup *ballast_tab_get_actions (BallastTab *self);

/* The trial as it is shown; %NULL unless the tab shows just one. */
BallastTrial *ballast_tab_get_shown_trial (BallastTab *self);

/* A tab that shows just @page, which is about @path. */
BallastTab *ballast_tab_new_for_page (GtkWidget *page, const char *path);

/* What tells that a later call means this tab; %NULL if none can. For one profile, it is that of its stamp. */
const char *ballast_tab_get_key (BallastTab *self);
void ballast_tab_set_key (BallastTab *self, const char *key);

/* Meets the request's wishes, once the profile is read. */
void ballast_tab_follow_request (BallastTab *self, BallastRequest *request);

/* Reads the one profile again, and goes on where the user was. If that fails, the earlier trial stays. */
gboolean ballast_tab_can_reload (BallastTab *self);
void ballast_tab_reload (BallastTab *self);

/* Reloads unless the files are as @stamp (nullable) says. */
void ballast_tab_catch_up (BallastTab *self, BallastStamp *stamp);

/* Opens a comparison of the run before the last reload with the newest. It reloads first if a new run is on offer. */
gboolean ballast_tab_can_compare_with_previous (BallastTab *self);
void ballast_tab_compare_with_previous (BallastTab *self);

G_END_DECLS
