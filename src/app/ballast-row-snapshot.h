#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/*
 * How a row list is zoomed, flattened, expanded and selected. A view belongs to one thread, so this is what a worker is
 * given in its place.
 */
typedef struct _BallastRowSnapshot BallastRowSnapshot;

BallastRowSnapshot *ballast_row_snapshot_new (BallastRowList *rows);
void ballast_row_snapshot_free (BallastRowSnapshot *self);

/*
 * A list like the one that was taken, over @view, which is of the same kind and profile; or, if that is %NULL, over a
 * new view of the same trial. A row that @view lacks gives way to the nearest above it.
 */
BallastRowList *ballast_row_snapshot_restore (BallastRowSnapshot *self, BallastView *view,
                                              const BallastRowOrder *order);

/* @grouping counts only for Flat. */
BallastView *ballast_create_view (BallastTrial *trial, BallastViewKind kind, BallastGrouping grouping, GError **error);

/* The row of @view for @row of @other or, if that is hidden, for the nearest above it; at last %BALLAST_ROOT_ROW. */
guint ballast_find_nearest_row (BallastView *view, BallastView *other, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastRowSnapshot, ballast_row_snapshot_free)

G_END_DECLS
