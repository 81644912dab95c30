#pragma once

#include "app/ballast-text-table.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* These fill a table from the trial, for the state's thread or for all. @state must outlive the table. */
void ballast_show_metadata (BallastTextTable *table, BallastTrialState *state);
void ballast_show_events (BallastTextTable *table, BallastTrialState *state);

gboolean ballast_metadata_differs (BallastTrial *trial, guint key);

G_END_DECLS
