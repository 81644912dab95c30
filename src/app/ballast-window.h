#pragma once

#include <adwaita.h>

#include "app/ballast-tab.h"

G_BEGIN_DECLS

/* The one window: a header, and a tab for each profile. It lends the visible tab's actions to its menus as "tab.". */
#define BALLAST_TYPE_WINDOW (ballast_window_get_type ())
G_DECLARE_FINAL_TYPE (BallastWindow, ballast_window, BALLAST, WINDOW, AdwApplicationWindow)

BallastWindow *ballast_window_new (GtkApplication *application);

/* A new window waits a moment for its first profile, which is quicker than drawing it empty and then again. */
void ballast_window_present_with_tab (BallastWindow *self);

AdwTabView *ballast_window_get_tabs (BallastWindow *self);
void ballast_window_add_tab (BallastWindow *self, BallastTab *tab);
void ballast_window_open_paths (BallastWindow *self, const char *const *paths);

/* Compares two or more profiles in a new tab. Each is a path or a `library:` name, and the first is the baseline. */
void ballast_window_compare_paths (BallastWindow *self, const char *const *paths);

/* Likewise, where @trials has for each path its trial if that was read already, or else %NULL. */
void ballast_window_compare_trials (BallastWindow *self, const char *const *paths, BallastTrial *const *trials);

/* Shows plain text for a moment, in the window that holds @widget. */
void ballast_show_message (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Takes @toast. */
void ballast_show_toast (GtkWidget *widget, AdwToast *toast);

G_END_DECLS
