#pragma once

#include "comparison/ballast-aligned-view.h"
#include "comparison/ballast-comparison-private.h"
#include "views/ballast-view-private.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 parent;
  guint32 depth;
  guint32 first_child; /* BALLAST_NONE until the children are made */
  guint32 n_children;
} BallastAlignedRow;

/* A view hands out a series that was put off only as it arrives, and a chart needs one of every trial at once. */
typedef struct
{
  BallastSeries *series; /* NULL if the trial does not hold it */
  gboolean is_known;
  guint row;
  guint metric;
  BallastQuantity quantity;
} BallastLastSeries;

struct _BallastAlignedView
{
  GObject parent_instance;

  BallastComparison *comparison;
  guint n_trials;
  GPtrArray *views;

  GArray *rows;
  GArray *members;       /* rows of the trials' own views */
  GArray *member_starts; /* by row and trial, and one more */
  GPtrArray *homes;      /* by trial and its own row: the aligned row plus 1, or 0 */

  BallastLastSeries *last_series; /* by trial */
};

#define BALLAST_IS_ALIGNED_ROW(self, row) (BALLAST_IS_ALIGNED_VIEW (self) && (row) < (self)->rows->len)

static inline BallastAlignedRow *
ballast_aligned_view_row (BallastAlignedView *self, guint row)
{
  return &g_array_index (self->rows, BallastAlignedRow, row);
}

/* The rows of one trial that @row stands for: none, one, or several call sites. They last until a row is added. */
static inline const guint32 *
ballast_aligned_view_get_members (BallastAlignedView *self, guint row, guint trial, guint *n_members)
{
  const guint32 *start = &g_array_index (self->member_starts, guint32, (gsize) row * self->n_trials + trial);

  *n_members = start[1] - start[0];
  return &g_array_index (self->members, guint32, start[0]);
}

void ballast_aligned_view_add_children (BallastAlignedView *self, guint row);

/* Whether the trial's value and the baseline's stand for the same thing, as they may not where call paths are cut. */
gboolean ballast_aligned_view_is_comparable (BallastAlignedView *self, guint row, guint trial);

/* @trial itself or, for BALLAST_NONE, the one whose change is largest. */
guint ballast_aligned_view_choose_trial (BallastAlignedView *self, guint row, BallastPairing *pairing, guint trial);

/* Goes up with each answer that a trial's view puts off. */
guint ballast_aligned_view_count_put_off (BallastAlignedView *self);

/* As ballast_view_is_too_deep(), in any of the trials. */
gboolean ballast_aligned_view_is_too_deep (BallastAlignedView *self, guint row);

G_END_DECLS
