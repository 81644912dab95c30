#pragma once

#include "formats/hpctoolkit/ballast-hpc-db-metrics-private.h"
#include "formats/hpctoolkit/ballast-hpc-db-profiles-private.h"

G_BEGIN_DECLS

/* Gives a slot the values of its context in a version 4 database. */
#define BALLAST_TYPE_HPC_DB_VALUES (ballast_hpc_db_values_get_type ())
G_DECLARE_FINAL_TYPE (BallastHpcDbValues, ballast_hpc_db_values, BALLAST, HPC_DB_VALUES, GObject)

/* Takes @profiles. @ids has the BallastHpcValueIds of each of the trial's columns. */
BallastHpcDbValues *ballast_hpc_db_values_new (BallastHpcProfiles *profiles, GArray *ids);

/* Makes the trial's next slot. */
guint ballast_hpc_db_values_add_slot (BallastHpcDbValues *self, BallastTrialBuilder *builder, guint context,
                                      BallastKind kind);

/* Says that @context is a loop within the loop or line of @slot, whose exclusive cost does not take it in. */
void ballast_hpc_db_values_add_inner_loop (BallastHpcDbValues *self, guint slot, guint context);

/* Whether any metric has a value in the context that no call separates from it. */
gboolean ballast_hpc_db_values_has_own_cost (BallastHpcDbValues *self, guint context);

/* Whether the threads' values of @slot do not come to its sums. */
gboolean ballast_hpc_db_values_miss_sums (BallastHpcDbValues *self, guint slot);

G_END_DECLS
