#pragma once

#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/* Hands @values to the trial, with a notice if there are no scopes, or if those at the top do not come to the total. */
void ballast_hpc_set_values (BallastTrialBuilder *builder, BallastValues *values, guint total_slot,
                             gboolean lacks_threads);

G_END_DECLS
