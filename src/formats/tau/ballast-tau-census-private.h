#pragma once

#include "formats/tau/ballast-tau-files-private.h"
#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/* Keeps count of the threads that were read and of those that were not, to say at the end what the trial lacks. */
typedef struct _BallastTauCensus BallastTauCensus;

BallastTauCensus *ballast_tau_census_new (void);
void ballast_tau_census_free (BallastTauCensus *self);

/* A thread that was read, and when its process ran: microseconds since 1970, or 0 if that is not known. */
void ballast_tau_census_add (BallastTauCensus *self, const BallastTauThreadId *id, gint64 start, gint64 end);

/* A thread that was left out. @place is its file, and @cause a sentence. */
void ballast_tau_census_leave_out (BallastTauCensus *self, const BallastTauThreadId *id, const char *place,
                                   const GError *cause);

/* A file that was not read because another is that thread's. */
GPtrArray *ballast_tau_census_get_repeats (BallastTauCensus *self);

/* Adds notices of threads that were left out, are missing or seem to be from another run. Fails if none was read. */
gboolean ballast_tau_census_report (BallastTauCensus *self, BallastTrialBuilder *builder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTauCensus, ballast_tau_census_free)

G_END_DECLS
