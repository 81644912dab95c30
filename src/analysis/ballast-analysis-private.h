#pragma once

#include "analysis/ballast-analysis.h"
#include "analysis/ballast-rules-private.h"
#include "model/ballast-arrays-private.h"
#include "model/ballast-parts-private.h"
#include "model/ballast-series-private.h"
#include "views/ballast-view.h"

G_BEGIN_DECLS

/* Where a timer means work on some threads and idling on others, it is two procedures. */
typedef enum
{
  BALLAST_ON_ALL_THREADS,
  BALLAST_ON_WORKERS,
  BALLAST_ON_OTHERS,
} BallastWhere;

typedef struct
{
  guint symbol;
  BallastActivity activity;
  BallastWhere where;
  guint first_part;
  guint n_parts;
  gboolean is_exact;      /* not known only over all callers */
  BallastSummary summary; /* over the threads that ran it; for a negligible one, perhaps the sum alone */
} BallastProcedure;

typedef enum
{
  BALLAST_ROLE_APPLICATION,
  BALLAST_ROLE_WORKER, /* an application thread that idles outside its parallel regions */
  BALLAST_ROLE_GPU,
  BALLAST_ROLE_LEFT_OUT,
} BallastThreadRole;

#define BALLAST_N_ACTIVITIES 3
#define BALLAST_N_EFFICIENCIES 3

struct _BallastAnalysis
{
  GObject parent_instance;

  BallastTrial *given;
  BallastTrial *trial; /* the given one, with what start-up and shut-down call folded into them */
  guint metric;
  BallastRules *rules;

  GArray *procedures;
  GArray *parts;

  /* These are NULL without per-thread values. */
  BallastSeries *totals;
  guint8 *roles;
  BallastSeries *activities[BALLAST_N_ACTIVITIES];

  gboolean leaves_threads_out; /* some that have a cost, so that stored summaries do not hold */
  guint n_application_threads;
  double runtime;
  double steady_runtime;
  double mean_useful;
  double max_useful;
  double mean_waiting;        /* without start-up and shut-down */
  const char *efficiency_gap; /* why there are no efficiencies, or NULL */

  GPtrArray *findings;
  char *verdict;
};

static inline BallastProcedure *
ballast_analysis_procedure (BallastAnalysis *self, guint procedure)
{
  return &g_array_index (self->procedures, BallastProcedure, procedure);
}

static inline guint
ballast_analysis_rank_of (BallastAnalysis *self, guint thread)
{
  return g_array_index (self->trial->threads, BallastThread, thread).rank;
}

static inline gboolean
ballast_analysis_starts_process (BallastAnalysis *self, guint thread)
{
  return thread == 0 || ballast_analysis_rank_of (self, thread) != ballast_analysis_rank_of (self, thread - 1);
}

/* The steps of an analysis, in their order. The diagnosis measures the efficiencies once it knows every wait. */
gboolean ballast_analysis_gather_procedures (BallastAnalysis *self, GCancellable *cancellable, GError **error);
void ballast_analysis_measure_efficiency (BallastAnalysis *self);
void ballast_analysis_diagnose (BallastAnalysis *self);

/*
 * Each thread's cost in the procedures that are no work: doubles by activity and then by thread. A library keeps them
 * under the key, a digest of exactly what is added up, which is NULL if they cannot be kept.
 */
GArray *ballast_analysis_sum_waits (BallastAnalysis *self);
char *ballast_analysis_dup_key_of_waits (BallastAnalysis *self);

/* Whether the figures cover under a millisecond of a longer run: its time on a GPU, or what start-up leaves. */
gboolean ballast_analysis_is_too_short (BallastAnalysis *self);

/* For a metric that is a time: whether it is a GPU's, and not that of the threads. */
gboolean ballast_is_time_of_gpu (BallastMetric *metric);

BallastParts ballast_analysis_get_parts (BallastAnalysis *self, guint procedure);

/* By symbol: whether a signature of it moves by enough to be a drift, before its callees explain any of that. */
guint8 *ballast_mark_moving_symbols (BallastAnalysis *analysis);

/* Profilers time waits by themselves, but the recorder sees only those that the program marks. */
gboolean ballast_analysis_lacks_marked_waits (BallastAnalysis *self);

G_END_DECLS
