#pragma once

#include "formats/cube/ballast-cube-anchor-private.h"
#include "formats/cube/ballast-cube-fields-private.h"

G_BEGIN_DECLS

/* One metric's N.index and N.data: for some nodes, a row with a value for each location. */
typedef struct _BallastCubeRows BallastCubeRows;

gboolean ballast_cube_metric_has_members (const BallastCubeMetric *metric, BallastCubeArchive *archive);

/* The result is freed with ballast_cube_rows_free(), before @archive and @anchor. */
BallastCubeRows *ballast_cube_rows_open (BallastCubeArchive *archive, const BallastCubeAnchor *anchor,
                                         const BallastCubeMetric *metric, guint value_size, GError **error);
void ballast_cube_rows_free (BallastCubeRows *self);

/* A node without a row is 0 everywhere. */
gboolean ballast_cube_rows_has (const BallastCubeRows *self, guint node);

/* The values of @n_threads threads from @first_thread on, for a node that has a row. */
gboolean ballast_cube_rows_read (const BallastCubeRows *self, const BallastCubeField *field, guint node,
                                 guint first_thread, guint n_threads, double *values, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastCubeRows, ballast_cube_rows_free)

G_END_DECLS
