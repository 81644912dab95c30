#pragma once

#include "app/ballast-page.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* Charts of all threads, and their groups. What is picked in them restricts the tab's other pages. */
#define BALLAST_TYPE_THREADS_PAGE (ballast_threads_page_get_type ())
G_DECLARE_FINAL_TYPE (BallastThreadsPage, ballast_threads_page, BALLAST, THREADS_PAGE, BallastPage)

BallastPage *ballast_threads_page_new (BallastTrialState *state);

/* Adds the page's actions to the tab's. The page must be in its stack. */
void ballast_threads_page_add_actions (BallastThreadsPage *self, GSimpleActionGroup *actions);

G_END_DECLS
