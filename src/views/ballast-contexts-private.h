#pragma once

#include "model/ballast-parts-private.h"
#include "views/ballast-view.h"

G_BEGIN_DECLS

/* A procedure, or one call path to it. */
typedef struct
{
  guint scope;
  BallastParts parts;
  BallastBasis basis;
} BallastContext;

/* Returns whether to go on. The context lasts only as long as the call. */
typedef gboolean (*BallastContextFunc) (const BallastContext *context, gpointer data);

/*
 * Goes through Flat's procedures or Top-down's call paths so that their exclusive costs add up to the total: without
 * overlays, loops and lines, and with each path that is known only over all callers once. Callers precede callees.
 */
void ballast_view_visit_contexts (BallastView *self, BallastContextFunc visit, gpointer data);

/* Adds the symbols of the frames from @scope upward. Returns whether the start of the path is known. */
gboolean ballast_trial_list_frames (BallastTrial *self, guint scope, GArray *symbols);

/* The names of the frames down to @scope, joined by " => ". A path whose start is not known starts with "...". */
char *ballast_trial_dup_call_path (BallastTrial *self, guint scope);

/* The last names on the path to a signature's context, after “…” if there are more. */
char *ballast_trial_dup_end_of_path (BallastTrial *self, guint context, guint max_frames, const char *arrow);

G_END_DECLS
