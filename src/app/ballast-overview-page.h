#pragma once

#include "app/ballast-page.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* What ran, how efficiently, its costliest procedures, and the findings. It follows the state's analysis. */
#define BALLAST_TYPE_OVERVIEW_PAGE (ballast_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (BallastOverviewPage, ballast_overview_page, BALLAST, OVERVIEW_PAGE, BallastPage)

BallastPage *ballast_overview_page_new (BallastTrialState *state);

/* The procedure of the finding or row that last had the focus, at first the topmost; or %BALLAST_NONE. */
guint ballast_overview_page_get_subject (BallastOverviewPage *self);

/* Findings are listed a batch at a time. */
gboolean ballast_overview_page_has_more (BallastOverviewPage *self);
void ballast_overview_page_show_more (BallastOverviewPage *self);

G_END_DECLS
