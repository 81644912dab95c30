#pragma once

#include "views/ballast-view.h"

G_BEGIN_DECLS

/* Goes through a view's rows, parents before children and costliest first. Set its limits before the first step. */
#define BALLAST_TYPE_WALK (ballast_walk_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastWalk, ballast_walk, BALLAST, WALK, GObject)

BALLAST_EXPORT BallastWalk *ballast_walk_new (BallastView *view, const BallastMeasure *measure);
BALLAST_EXPORT void ballast_walk_set_top_rows (BallastWalk *self, const guint *rows, guint n_rows);
BALLAST_EXPORT void ballast_walk_set_order (BallastWalk *self, BallastSortKey key, gboolean descending);
BALLAST_EXPORT void ballast_walk_set_max_depth (BallastWalk *self, guint n_levels);
BALLAST_EXPORT void ballast_walk_set_max_children (BallastWalk *self, guint n_children);
BALLAST_EXPORT void ballast_walk_set_min_share (BallastWalk *self, double share);
BALLAST_EXPORT void ballast_walk_set_hot_path (BallastWalk *self, gboolean hot_path);

BALLAST_EXPORT guint ballast_walk_next (BallastWalk *self);
BALLAST_EXPORT guint ballast_walk_get_n_skipped (BallastWalk *self);
BALLAST_EXPORT gboolean ballast_walk_was_limited (BallastWalk *self);

G_END_DECLS
