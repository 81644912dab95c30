#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* A searchable list of all threads. Activating one makes the tab show that thread's values. */
#define BALLAST_TYPE_THREAD_DIALOG (ballast_thread_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BallastThreadDialog, ballast_thread_dialog, BALLAST, THREAD_DIALOG, AdwWindow)

/* Beside each thread stands its value of the metadata @key or, for %BALLAST_NONE, its host. */
void ballast_show_thread_dialog (GtkWidget *parent, BallastTrialState *state, guint key);

G_END_DECLS
