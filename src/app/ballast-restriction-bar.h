#pragma once

#include <adwaita.h>

#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

/* A chip for the tab's focus and one for its chosen threads. It is visible for as long as either restricts a figure. */
#define BALLAST_TYPE_RESTRICTION_BAR (ballast_restriction_bar_get_type ())
G_DECLARE_FINAL_TYPE (BallastRestrictionBar, ballast_restriction_bar, BALLAST, RESTRICTION_BAR, AdwBin)

void ballast_restriction_bar_set_lens (BallastRestrictionBar *self, BallastTrialLens *lens);

/* Says, in place of the usual remark, what the visible page does not restrict. @text may be %NULL. */
void ballast_restriction_bar_set_exception (BallastRestrictionBar *self, const char *text);

G_END_DECLS
