#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

#define BALLAST_MAX_GROUPS 8

/* Points whose coordinates lie together, in units of the runtime. */
typedef struct
{
  const double *coordinates;
  guint n_points;
  guint n_dimensions;
} BallastPoints;

/*
 * Divides the clusters that @labels gives further, as long as one falls into two clearly separate parts. Labels are
 * below %BALLAST_MAX_GROUPS, and some may be unused. Fails only when cancelled.
 */
gboolean ballast_cluster (const BallastPoints *points, guint8 *labels, GCancellable *cancellable, GError **error);

G_END_DECLS
