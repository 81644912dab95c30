#pragma once

#include "views/ballast-walk.h"

G_BEGIN_DECLS

/* How far a walk goes down. */
typedef struct
{
  guint max_depth; /* 0 for the view's own */
  gboolean hot_path;
  guint n_behind_links;
  gboolean were_reached;
} BallastWalkLimits;

gboolean ballast_walk_limits_go_below (BallastWalkLimits *self, BallastView *view, guint depth, BallastBasis basis);
gboolean ballast_walk_limits_were_reached (const BallastWalkLimits *self);

G_END_DECLS
