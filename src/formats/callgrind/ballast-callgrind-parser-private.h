#pragma once

#include "formats/callgrind/ballast-callgrind-head-private.h"
#include "formats/callgrind/ballast-callgrind-values-private.h"
#include "model/ballast-progress.h"

G_BEGIN_DECLS

/* A metric that is a weighted sum of the recorded ones. */
typedef struct
{
  double weights[BALLAST_CALLGRIND_MAX_EVENTS];
} BallastCallgrindSum;

/* What the files of one process add to. */
typedef struct
{
  BallastCallgrindCode *code;
  GStrv events;
  GArray *sums;        /* BallastCallgrindSum: the metrics after the events */
  GHashTable *tallies; /* by the number of the thread */
  GHashTable *parts;   /* the set of their numbers */
  BallastCallgrindTraits traits;
  gboolean has_ended;
  gboolean lacks_summary; /* which Cachegrind writes last */
  gboolean lacks_costs;   /* it has no totals, and much less than its summary */
} BallastCallgrindProcess;

/* Errors give the line and the cause. */
gboolean ballast_callgrind_parse_head (const char *path, BallastCallgrindHead *head, GError **error);
gboolean ballast_callgrind_parse (const char *path, BallastCallgrindProcess *process, BallastProgress *progress,
                                  GCancellable *cancellable, GError **error);

G_END_DECLS
