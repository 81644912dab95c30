#pragma once

#include "analysis/ballast-thread-groups.h"

G_BEGIN_DECLS

/**
 * BallastFold:
 * @BALLAST_FOLD_THREADS: each thread stands alone
 * @BALLAST_FOLD_RANKS: the threads of a rank are one
 * @BALLAST_FOLD_HOSTS: the threads on a host are one
 */
typedef enum
{
  BALLAST_FOLD_THREADS,
  BALLAST_FOLD_RANKS,
  BALLAST_FOLD_HOSTS,
} BallastFold;

/**
 * BallastLineupOrder:
 * @BALLAST_LINEUP_ORDER_RANK: by rank, then thread
 * @BALLAST_LINEUP_ORDER_COST: the most work first, waiting left aside
 * @BALLAST_LINEUP_ORDER_GROUP: by group, then rank
 */
typedef enum
{
  BALLAST_LINEUP_ORDER_RANK,
  BALLAST_LINEUP_ORDER_COST,
  BALLAST_LINEUP_ORDER_GROUP,
} BallastLineupOrder;

/* Whether the fold joins any threads. For hosts, the profile must name them. */
BALLAST_EXPORT gboolean ballast_trial_can_fold (BallastTrial *self, BallastFold fold);

/* A matrix as a chart shows it: its threads folded into columns, in some order. A column holds their mean. Immutable.
 */
#define BALLAST_TYPE_LINEUP (ballast_lineup_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastLineup, ballast_lineup, BALLAST, LINEUP, GObject)

/* @cost_of is the matrix's procedure that the order by cost goes by, or %BALLAST_NONE for all work. Safe in any thread.
 */
BALLAST_EXPORT BallastLineup *ballast_lineup_new (BallastThreadMatrix *matrix, BallastThreadGroups *groups,
                                                  BallastFold fold, BallastLineupOrder order, guint cost_of);
BALLAST_EXPORT guint ballast_lineup_get_n_columns (BallastLineup *self);
BALLAST_EXPORT const guint *ballast_lineup_get_threads (BallastLineup *self, guint column, guint *n_threads);
BALLAST_EXPORT char *ballast_lineup_dup_label (BallastLineup *self, guint column);
BALLAST_EXPORT double ballast_lineup_get_value (BallastLineup *self, guint column, guint procedure);

/* The group of most of the column's threads. */
BALLAST_EXPORT guint ballast_lineup_get_group (BallastLineup *self, guint column);

G_END_DECLS
