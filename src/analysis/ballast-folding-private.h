#pragma once

#include "analysis/ballast-lineup.h"

G_BEGIN_DECLS

/* Some threads of a trial, gathered into units: threads, ranks or hosts, in the order of their first threads. */
typedef struct
{
  GArray *threads; /* a unit's lie together, ascending */
  GArray *starts;  /* where each unit's begin, and where the last one's end */
} BallastFolding;

/* @threads are ascending. */
void ballast_folding_init (BallastFolding *self, BallastTrial *trial, const GArray *threads, BallastFold fold);
void ballast_folding_clear (BallastFolding *self);
guint ballast_folding_count (const BallastFolding *self);
const guint *ballast_folding_get_threads (const BallastFolding *self, guint unit, guint *n_threads);

/* The name of a thread's host, or words that say that it has none. @thread may be %BALLAST_NONE. */
const char *ballast_folding_name_host (BallastTrial *trial, guint thread);

G_END_DECLS
