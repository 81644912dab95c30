#pragma once

#include "formats/cube/ballast-cube-values-private.h"

G_BEGIN_DECLS

/* Adds the metrics to the trial, and tells @values where they and the calls lie. */
gboolean ballast_cube_add_metrics (BallastCubeArchive *archive, const BallastCubeAnchor *anchor,
                                   BallastCubeValues *values, BallastTrialBuilder *builder, GError **error);

G_END_DECLS
