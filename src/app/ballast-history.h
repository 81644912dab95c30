#pragma once

#include "app/ballast-tree-page.h"

G_BEGIN_DECLS

/* The pages of a tab that the user has been on, and where each stood. It notes every change of the page by itself. */
#define BALLAST_TYPE_HISTORY (ballast_history_get_type ())
G_DECLARE_FINAL_TYPE (BallastHistory, ballast_history, BALLAST, HISTORY, GObject)

/* @pages must be there whenever a method is called. */
BallastHistory *ballast_history_new (AdwViewStack *pages);

/* Notes where the visible page stands, before it is made to go elsewhere. */
void ballast_history_note (BallastHistory *self);

gboolean ballast_history_can_go (BallastHistory *self, gboolean forward);
void ballast_history_go (BallastHistory *self, gboolean forward);

G_END_DECLS
