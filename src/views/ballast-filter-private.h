#pragma once

#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-private.h"
#include "views/ballast-filter.h"

G_BEGIN_DECLS

enum
{
  BALLAST_HIDES_SELF = 1 << 0,
  BALLAST_HIDES_BELOW = 1 << 1,
  BALLAST_HIDES_BOTH = BALLAST_HIDES_SELF | BALLAST_HIDES_BELOW,
};

/* What a filter does to the scopes of one symbol. Rules by file, module or group act on frames only. */
typedef struct
{
  guint8 on_frames;
  guint8 on_others;
} BallastVerdict;

/* By symbol. */
BallastVerdict *ballast_filter_judge (BallastFilter *self, BallastTrial *trial);

static inline guint
ballast_verdict_on (const BallastVerdict *verdicts, const BallastScope *scope)
{
  return ballast_kind_is_frame (scope->kind) ? verdicts[scope->symbol].on_frames : verdicts[scope->symbol].on_others;
}

/* How a kept scope's numbers follow from those of its slot. */
typedef enum
{
  BALLAST_KEEPS_OWN,
  BALLAST_ABSORBS_CALLEES, /* its exclusive cost is its inclusive cost */
  BALLAST_PASSES_THROUGH,  /* it stands in for a hidden frame, with the cost of that frame's callees alone */
  BALLAST_COLLECTS,        /* it has nothing but what it receives */
} BallastRole;

/* Hidden cost, and where it goes: to a new scope or, for the procedure table, to a symbol. */
typedef struct
{
  guint32 receiver;
  guint32 slot;
  BallastQuantity side;
} BallastCredit;

/* A filtered trial while it is being made. Its scopes are in the order of their making. */
typedef struct
{
  BallastTrial *base;
  BallastTrial *trial;
  BallastVerdict *verdicts;
  guint hidden_cost;  /* the symbol of the row for cost that has no receiver */
  guint hidden_frame; /* the symbol of what only holds a place */

  GArray *roles;         /* guint8, by new scope */
  GArray *credits;       /* to scopes */
  GArray *table_credits; /* that no scope of the receiving symbol could take */
  guint8 *lost_a_frame;  /* by symbol: some of its frames lay in a hidden subtree */
  gboolean lacked_paths; /* a rule needed to know a procedure's callees, and the profile does not say */

  const GArray *focus; /* nullable: the old scopes, in their order, outside which nothing is kept */
} BallastFiltering;

/* @verdicts are by symbol. */
BallastTrial *ballast_filtering_run (BallastTrial *trial, BallastVerdict *verdicts, const GArray *focus);

/* Gives a trial that ballast_filtering_run() made the inclusive cost of @slots as its total. */
void ballast_filtering_set_total (BallastTrial *trial, const GArray *slots);

guint ballast_filtering_add_scope (BallastFiltering *self, guint parent, const BallastScope *like, BallastRole role);

/* Copies what the filter keeps of the tree and the tails; and of what lies below the procedures of the table, whose
 * new scopes are @copies, by symbol. */
void ballast_filtering_copy_contexts (BallastFiltering *filtering);
void ballast_filtering_copy_insides (BallastFiltering *filtering, const guint32 *copies);

G_END_DECLS
