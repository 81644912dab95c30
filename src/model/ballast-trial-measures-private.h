#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* Whether the metric's values under BALLAST_STATISTIC_SUM come from sums alone, and not from a minimum or maximum. */
gboolean ballast_trial_sums_threads (BallastTrial *self, guint metric);

G_END_DECLS
