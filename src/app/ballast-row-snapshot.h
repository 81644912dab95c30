#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/*
 * How a row list is zoomed, flattened, expanded and selected. A view belongs to one thread, so this is what a worker is
 * given in its place.
 */
typedef struct _BallastRowSnapshot BallastRowSnapshot;

BallastRowSnapshot *ballast_row_snapshot_new (BallastRowList *rows);
/* Its twin will also have the rows in @wanted, which may be %NULL. */
BallastRowSnapshot *ballast_row_snapshot_new_with_rows (BallastRowList *rows, const GArray *wanted);
BallastRowSnapshot *ballast_row_snapshot_ref (BallastRowSnapshot *self);
void ballast_row_snapshot_unref (BallastRowSnapshot *self);

/* A new tree of the same subject, in which the snapshot's rows have the numbers that they had. */
BallastTree *ballast_row_snapshot_create_twin (BallastRowSnapshot *self);

/*
 * A list like the one that was taken, over @tree, which is of the same kind, and of the same profile or another run of
 * it; or, if that is %NULL, over a new tree of the same subject. A row that @tree lacks gives way to the nearest above
 * it.
 */
BallastRowList *ballast_row_snapshot_restore (BallastRowSnapshot *self, BallastTree *tree,
                                              const BallastRowOrder *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastRowSnapshot, ballast_row_snapshot_unref)

G_END_DECLS
