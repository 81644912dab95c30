#pragma once

#include "app/ballast-page.h"
#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

/* What the trial is, its metadata and its user events. */
#define BALLAST_TYPE_DETAILS_PAGE (ballast_details_page_get_type ())
G_DECLARE_FINAL_TYPE (BallastDetailsPage, ballast_details_page, BALLAST, DETAILS_PAGE, BallastPage)

BallastPage *ballast_details_page_new (BallastTrialLens *lens);

G_END_DECLS
