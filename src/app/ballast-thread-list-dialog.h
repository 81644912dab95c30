#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* Asks for a list such as "0-15,99", and restricts the tab to those threads. */
#define BALLAST_TYPE_THREAD_LIST_DIALOG (ballast_thread_list_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BallastThreadListDialog, ballast_thread_list_dialog, BALLAST, THREAD_LIST_DIALOG, AdwWindow)

void ballast_show_thread_list_dialog (GtkWidget *parent, BallastTrialState *state);

G_END_DECLS
