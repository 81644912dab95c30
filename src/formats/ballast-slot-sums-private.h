#pragma once

#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/* A record for each thread of a sealed builder, in which slots are added up to a new one. */
typedef struct _BallastSlotSums BallastSlotSums;

BallastSlotSums *ballast_slot_sums_new (BallastTrialBuilder *builder);
void ballast_slot_sums_free (BallastSlotSums *self);

void ballast_slot_sums_add (BallastSlotSums *self, guint slot, gboolean with_inclusive);

/* The thread's record, to read or change. The thread then counts as one that ran the new slot. */
double *ballast_slot_sums_touch (BallastSlotSums *self, guint thread);

/* Makes the slot, and empties the sums. */
guint ballast_slot_sums_take (BallastSlotSums *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSlotSums, ballast_slot_sums_free)

G_END_DECLS
