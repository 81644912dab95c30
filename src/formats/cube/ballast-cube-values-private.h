#pragma once

#include "formats/cube/ballast-cube-rows-private.h"
#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/* Each thread's values, read from the archive when they are asked for. Slot n is node n; later slots unite nodes. */
#define BALLAST_TYPE_CUBE_VALUES (ballast_cube_values_get_type ())
G_DECLARE_FINAL_TYPE (BallastCubeValues, ballast_cube_values, BALLAST, CUBE_VALUES, GObject)

/* Where a metric, or the calls, come from. */
typedef struct
{
  const BallastCubeRows *rows; /* NULL if all is 0 */
  BallastCubeField field;
  BallastCombine combine;
  gboolean is_inclusive;
} BallastCubeSource;

/* A node as a part of a slot. */
typedef struct
{
  guint32 key; /* for whoever sorts them */
  guint32 node;
  gboolean is_nested; /* in another of the slot's nodes, whose inclusive cost holds this one's */
} BallastCubeShare;

/* Takes @archive and @anchor, and adds the nodes' slots to @builder, which has none yet. */
BallastCubeValues *ballast_cube_values_new (BallastCubeArchive *archive, BallastCubeAnchor *anchor,
                                            BallastTrialBuilder *builder);

/* The result belongs to @self. */
const BallastCubeRows *ballast_cube_values_open_rows (BallastCubeValues *self, const BallastCubeMetric *metric,
                                                      guint value_size, GError **error);
void ballast_cube_values_set_calls (BallastCubeValues *self, const BallastCubeSource *source);
void ballast_cube_values_add_metric (BallastCubeValues *self, const BallastCubeSource *source);

/* The slot for these nodes together. */
guint ballast_cube_values_unite (BallastCubeValues *self, BallastTrialBuilder *builder, const BallastCubeShare *shares,
                                 guint n_shares);

/* Goes through all values once: it checks them, and gives @builder their summaries. Slots are complete by then. */
gboolean ballast_cube_values_summarize (BallastCubeValues *self, BallastTrialBuilder *builder,
                                        BallastProgress *progress, GCancellable *cancellable, GError **error);

G_END_DECLS
