#pragma once

#include "analysis/ballast-analysis-private.h"

G_BEGIN_DECLS

/* One subject that rules are tried on, with its facts. A case on which a rule has fired becomes a finding. */
typedef struct
{
  BallastAnalysis *analysis;
  double facts[BALLAST_N_NUMBERS];
  gboolean has_details; /* the facts that need each thread's values */

  guint procedure;
  guint parent;
  guint worst;
  guint context;         /* of a drift */
  BallastSeries *series; /* nullable */
  GArray *outliers;      /* threads; of a drift, the others that have it */

  /* Positions of procedures. */
  GArray *members;
  GArray *throttled;
  GArray *waits;
  GArray *alike;
  GArray *opposite;

  const BallastRule *rule;
} BallastCase;

/* A case with the trial's own facts; and one with a procedure's too. */
BallastCase *ballast_case_new (BallastAnalysis *analysis, guint procedure);
BallastCase *ballast_case_new_for_procedure (BallastAnalysis *analysis, guint procedure);
void ballast_case_free (BallastCase *self);

void ballast_case_add_details (BallastCase *self);

/* Each thread's values are read only if the condition cannot be decided without them. */
gboolean ballast_case_fires (BallastCase *self, const BallastRule *rule);
double ballast_case_evaluate (BallastCase *self, const BallastFormula *formula);

/* Finds the waits that are short where the case's cost is high, among the threads for which @counts is set. */
void ballast_case_find_waits (BallastCase *self, const guint8 *counts);

/* The cases of each other subject; NULL where there is none. @claimed is by procedure. */
GPtrArray *ballast_list_nested_pairs (BallastAnalysis *analysis);
GPtrArray *ballast_list_drifts (BallastAnalysis *analysis);
BallastCase *ballast_find_serial_work (BallastAnalysis *analysis, const guint8 *claimed);
BallastCase *ballast_find_waiting (BallastAnalysis *analysis, double savings, double minor_savings);
BallastCase *ballast_find_instrumentation (BallastAnalysis *analysis);

/* @callers is nullable. */
BallastFinding *ballast_finding_new (BallastCase *fired, BallastView *callers);

/* TAU times the waiting inside a collective apart. This is the symbol of the call that the program made, or
 * BALLAST_NONE. */
guint ballast_find_enclosing_wait (BallastAnalysis *analysis, guint procedure, BallastView *callers);

/* The text with the facts in place of their names in braces; NULL if one of them is not known. */
char *ballast_case_fill_in (BallastCase *self, const char *text, BallastView *callers);

/* For putting procedures in order, the greatest amount first. */
typedef struct
{
  double amount;
  guint procedure;
} BallastRanked;

int ballast_compare_ranked (gconstpointer a, gconstpointer b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastCase, ballast_case_free)

G_END_DECLS
