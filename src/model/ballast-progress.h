#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_PROGRESS (ballast_progress_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastProgress, ballast_progress, BALLAST, PROGRESS, GObject)

BALLAST_EXPORT BallastProgress *ballast_progress_new (void);
BALLAST_EXPORT double ballast_progress_get_fraction (BallastProgress *self);
BALLAST_EXPORT void ballast_progress_set_fraction (BallastProgress *self, double fraction);

G_END_DECLS
