#pragma once

#include "formats/ballast-call-trees-private.h"
#include "formats/tau/ballast-tau-edf-private.h"
#include "formats/tau/ballast-tau-records-private.h"
#include "signatures/ballast-fit-private.h"

G_BEGIN_DECLS

/* What the threads of one trace share. */
typedef struct
{
  BallastTrialBuilder *builder;
  BallastCallTrees *trees;
  GHashTable *symbol_of_name;
  GPtrArray *metrics; /* names; the first is the timestamps' */
  guint clock;        /* the metric that tells the time */
  guint64 origin;     /* a reading of that clock, from which the signatures' x counts for now */
  BallastFitSettings settings;
  gsize n_fits; /* for each call path and metric of the threads that are being followed */
} BallastTauTrace;

/* What was amiss in a thread's records. */
typedef enum
{
  BALLAST_TAU_FLAW_OPEN_TIMERS,
  BALLAST_TAU_FLAW_NO_END,
  BALLAST_TAU_FLAW_STRAY_EXITS,
  BALLAST_TAU_FLAW_MISSING_EXITS,
  BALLAST_TAU_FLAW_CLOCK_WENT_BACK,
  BALLAST_TAU_FLAW_ODD_CLOCK,
  BALLAST_TAU_FLAW_NO_COUNTERS,
  BALLAST_TAU_N_FLAWS,
} BallastTauFlaw;

typedef struct
{
  double start; /* microseconds from the trace's origin */
  double end;
  gboolean has_flaw[BALLAST_TAU_N_FLAWS];
} BallastTauReplayResult;

/* Follows one thread's records. It keeps sums and a fit for each call path, and no record. */
typedef struct _BallastTauReplay BallastTauReplay;

BallastTauReplay *ballast_tau_replay_new (BallastTauTrace *trace);
void ballast_tau_replay_free (BallastTauReplay *self);

/* @event is the record's definition, and must last until the commit. Fails only at a limit. */
gboolean ballast_tau_replay_add (BallastTauReplay *self, BallastTauDefinition *event, const BallastTauRecord *record,
                                 GError **error);
gboolean ballast_tau_replay_has_timers (BallastTauReplay *self);

/* Gives all to the trial's thread with the handle @thread. Running timers count up to the last record. */
BallastTauReplayResult ballast_tau_replay_commit (BallastTauReplay *self, guint thread);

G_END_DECLS
