/* Trials side by side in one view. */

#pragma once

#include "support/testing.h"

typedef struct
{
  BallastComparison *comparison;
  BallastPairing *pairing;
  BallastAlignedView *view;
} Pair;

static inline void
pair_clear (Pair *pair)
{
  g_object_unref (pair->view);
  g_object_unref (pair->pairing);
  g_object_unref (pair->comparison);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, pair_clear)

/* Takes the trials. */
static inline Pair
line_up (BallastTrial **trials, guint n_trials, BallastViewKind kind, BallastGrouping grouping,
         BallastStatistic statistic)
{
  Pair pair = { ballast_comparison_new (trials, n_trials) };

  pair.pairing = ballast_pairing_new (pair.comparison, &(BallastMeasure){ 0, statistic }, NULL, 0, NULL);
  pair.view = ballast_aligned_view_new (pair.comparison, kind, grouping, NULL);
  for (guint i = 0; i < n_trials; i++)
    g_object_unref (trials[i]);
  return pair;
}
