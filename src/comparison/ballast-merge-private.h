#pragma once

#include "comparison/ballast-comparison-private.h"
#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/* In place of a run's slot: the run has the scope, but no values for it. BALLAST_NONE says that it never ran it. */
#define BALLAST_UNKNOWN_SLOT (BALLAST_NONE - 1)

/* Where a number of a merged trial comes from. */
typedef struct
{
  BallastTrial *run;
  guint slot;
  guint column;
} BallastOrigin;

/* The values of a merged trial, which stay in its runs. */
#define BALLAST_TYPE_MERGED_VALUES (ballast_merged_values_get_type ())
G_DECLARE_FINAL_TYPE (BallastMergedValues, ballast_merged_values, BALLAST, MERGED_VALUES, GObject)

BallastMergedValues *ballast_merged_values_new (BallastTrial **runs, guint n_runs);

/* These go in the order of the trial's stored metrics, and of its slots. @slots has one for each run. */
void ballast_merged_values_add_metric (BallastMergedValues *self, guint run, guint metric);
void ballast_merged_values_add_slot (BallastMergedValues *self, const guint32 *slots);
BallastOrigin ballast_merged_values_locate (BallastMergedValues *self, guint slot, guint column);

typedef struct
{
  BallastTrial **runs;
  guint n_runs;
  BallastComparison *comparison; /* a merged symbol's index is its key here */
  BallastTrialBuilder *builder;
  BallastMergedValues *values;
  guint n_slots;
  GArray *sources; /* by merged scope and run: that run's scope, or BALLAST_NONE */
} BallastMerge;

static inline const guint32 *
ballast_merge_get_sources (const BallastMerge *self, guint scope)
{
  return &g_array_index (self->sources, guint32, (gsize) scope * self->n_runs);
}

/* Adds the symbols, the scopes, their slots and the total. Returns FALSE if the call paths had to be left out. */
gboolean ballast_merge_add_scopes (BallastMerge *self);

/* Says where the runs disagree. Before the builder is sealed. */
void ballast_merge_note_differences (BallastMerge *self);

/* The runs that @merged was made from, if its notices are in the user's words; else NULL. */
GPtrArray *ballast_merge_get_translated_runs (BallastTrial *merged);

G_END_DECLS
