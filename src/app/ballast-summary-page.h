#pragma once

#include "app/ballast-comparison-state.h"
#include "app/ballast-page.h"

G_BEGIN_DECLS

/* What changed from the baseline to each other trial, in words and figures. It analyses them in a thread. */
#define BALLAST_TYPE_SUMMARY_PAGE (ballast_summary_page_get_type ())
G_DECLARE_FINAL_TYPE (BallastSummaryPage, ballast_summary_page, BALLAST, SUMMARY_PAGE, BallastPage)

BallastPage *ballast_summary_page_new (BallastComparisonState *state);

/* The page's sentences as plain text, or %NULL while there are none. */
char *ballast_summary_page_dup_text (BallastSummaryPage *self);

void ballast_summary_page_ask_which_to_pack (BallastSummaryPage *self);

G_END_DECLS
