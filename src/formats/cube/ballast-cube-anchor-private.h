#pragma once

#include "formats/cube/ballast-cube-archive-private.h"
#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* What anchor.xml says. No text is NULL, unless it is marked so. */

/* Each of these starts with its id. */
typedef struct
{
  guint32 id;
  const char *name;
  const char *type;
  const char *data_type;
  const char *unit;
  const char *description;
  gboolean is_ghost; /* it only serves the formulas of others */
} BallastCubeMetric;

typedef struct
{
  guint32 id;
  const char *name;
  const char *module; /* a file, or a word such as "MPI" */
  guint32 line;       /* 0 if unknown */
  guint32 last_line;
} BallastCubeRegion;

typedef struct
{
  guint32 id;
  guint32 region; /* its index */
  guint32 parent; /* BALLAST_NONE for a root */
  guint32 end;    /* one past the last descendant */
  guint32 call_line;
} BallastCubeNode;

typedef struct
{
  guint32 id; /* its place in a row of values */
  guint32 rank;
  BallastThreadKind kind;
  guint32 context;
  guint32 number;
  guint32 group;
  const char *name;
  const char *type;
  const char *host;
} BallastCubeLocation;

typedef struct
{
  GStringChunk *text;
  GPtrArray *attributes; /* keys and values in turn */
  GArray *metrics;       /* in the file's order, nested or not */
  GArray *regions;
  GArray *nodes;   /* in pre-order; never empty */
  GArray *threads; /* the locations that run code, in the trial's order; never empty */
  guint n_locations;
} BallastCubeAnchor;

BallastCubeAnchor *ballast_cube_anchor_read (BallastCubeArchive *archive, GCancellable *cancellable, GError **error);
void ballast_cube_anchor_free (BallastCubeAnchor *self);

/* Empty if there is none. */
const char *ballast_cube_anchor_get_attribute (const BallastCubeAnchor *self, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastCubeAnchor, ballast_cube_anchor_free)

G_END_DECLS
