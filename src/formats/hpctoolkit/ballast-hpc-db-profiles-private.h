#pragma once

#include "formats/hpctoolkit/ballast-hpc-db-file-private.h"
#include "formats/hpctoolkit/ballast-hpc-threads-private.h"

G_BEGIN_DECLS

/*
 * The values of a version 4 database, by context and id. They stay in profile.db, and in cct.db, which has the same
 * values with all threads of a context side by side. What is damaged or has changed gives NaN.
 */
typedef struct _BallastHpcProfiles BallastHpcProfiles;

BallastHpcProfiles *ballast_hpc_profiles_open (const BallastFolder *folder, BallastHpcDbFile *meta, gsize copy_limit,
                                               GError **error);
void ballast_hpc_profiles_free (BallastHpcProfiles *self);

/* FALSE once the values can no longer be read. */
gboolean ballast_hpc_profiles_are_intact (BallastHpcProfiles *self);

/* FALSE if there is only cct.db. No thread is known then, and the summary's values are sums under the threads' ids. */
gboolean ballast_hpc_profiles_have_summary (BallastHpcProfiles *self);

/* BallastHpcThread, in the trial's order. */
const GArray *ballast_hpc_profiles_get_threads (BallastHpcProfiles *self);
gboolean ballast_hpc_profiles_left_some_out (BallastHpcProfiles *self);

/* With BALLAST_NONE for @thread, the value is the summary's. */
double ballast_hpc_profiles_get (BallastHpcProfiles *self, guint thread, guint context, guint id);

/* Adds each thread's value to @sums, and sets @ran where it is not 0. */
void ballast_hpc_profiles_add (BallastHpcProfiles *self, guint context, guint id, double *sums, guint8 *ran);

/* Whether the summary has a value of the context under an id that is set in @ids, which has 65,536 entries. */
gboolean ballast_hpc_profiles_has_any (BallastHpcProfiles *self, guint context, const guint8 *ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHpcProfiles, ballast_hpc_profiles_free)

G_END_DECLS
