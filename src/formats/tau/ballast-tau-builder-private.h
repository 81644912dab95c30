#pragma once

#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/*
 * What TAU's three formats share: the meaning of the names of timers and metrics. A reader declares those here, gives
 * threads, metadata, user events and values to the trial builder itself, and ends with ballast_tau_builder_finish().
 */
typedef struct _BallastTauBuilder BallastTauBuilder;

#define BALLAST_TAU_MAX_GROUPS_SIZE 100000

BallastTauBuilder *ballast_tau_builder_new (BallastTrialBuilder *builder);
void ballast_tau_builder_free (BallastTauBuilder *self);

/* All the metrics, in the order of their columns. */
void ballast_tau_builder_set_metrics (BallastTauBuilder *self, const char *const *names, guint n_names);

/*
 * Returns the slot of a flat or call-path timer. @name is as the file has it, untrimmed; @groups are joined by "|".
 * Names that are the same once trimmed get the same slot. A name seen before costs one hash look-up. A name past a
 * limit makes ballast_tau_builder_finish() fail.
 */
guint ballast_tau_builder_add_timer (BallastTauBuilder *self, const char *name, const char *groups);

/* Says that one thread has several timers with this slot. */
void ballast_tau_builder_note_repeat (BallastTauBuilder *self, guint slot);

/* Seals the values, and builds the procedure table, the tree and the totals. Fails if nothing has values. */
gboolean ballast_tau_builder_finish (BallastTauBuilder *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTauBuilder, ballast_tau_builder_free)

G_END_DECLS
