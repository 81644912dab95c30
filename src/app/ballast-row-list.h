#pragma once

#include "app/ballast-index-list.h"
#include "app/ballast-tree.h"

G_BEGIN_DECLS

/*
 * The visible rows of a view, in order: the top-level rows and what is expanded below them. The signal
 * "expansion-changed" follows each expanding or collapsing, and "top-changed" each change of the view, the zoom or the
 * flattening.
 */
#define BALLAST_TYPE_ROW_LIST (ballast_row_list_get_type ())
G_DECLARE_FINAL_TYPE (BallastRowList, ballast_row_list, BALLAST, ROW_LIST, BallastIndexList)

/* It starts collapsed, with the first row selected. */
BallastRowList *ballast_row_list_new (BallastTree *tree, const BallastRowOrder *order);
BallastTree *ballast_row_list_get_tree (BallastRowList *self);

/*
 * From now on, very many rows are listed in slices of about this duration, while the main loop is idle. Nor does
 * the list wait for figures that take long: it emits "figures-arrived", with whether it has moved its rows for them.
 * It does so after the last slice too.
 */
void ballast_row_list_set_gradual (BallastRowList *self, gint64 microseconds);

/* Whether some rows wait for the figures that order them; and whether none does, and all are listed. */
gboolean ballast_row_list_is_unsorted (BallastRowList *self);
gboolean ballast_row_list_is_settled (BallastRowList *self);

/* Takes on the view and all else of @other, which is not gradual. */
void ballast_row_list_adopt (BallastRowList *self, BallastRowList *other);

const BallastRowOrder *ballast_row_list_get_order (BallastRowList *self);

/* Returns whether the rows were listed anew. */
gboolean ballast_row_list_sort (BallastRowList *self, const BallastRowOrder *order);

/*
 * A list that is zoomed has the top row first, and only what is below it after that; %BALLAST_ROOT_ROW is no zoom. The
 * rows directly below the top are replaced @n_flattened times by their children, except in a comparison.
 */
void ballast_row_list_set_top (BallastRowList *self, guint top, guint n_flattened);
guint ballast_row_list_get_top (BallastRowList *self);
guint ballast_row_list_get_n_flattened (BallastRowList *self);
gboolean ballast_row_list_can_flatten (BallastRowList *self);

/* The row above the top that the list was zoomed to before, or %BALLAST_ROOT_ROW. */
guint ballast_row_list_get_outer_top (BallastRowList *self);

/* Whether expanding alone can show the row. */
gboolean ballast_row_list_reaches (BallastRowList *self, guint row);

/* The rows that stand directly below @row, in order. */
GArray *ballast_row_list_dup_children (BallastRowList *self, guint row);

/* At level 0 stand the rows whose parent in the list is %BALLAST_ROOT_ROW. */
guint ballast_row_list_get_parent (BallastRowList *self, guint row);
guint ballast_row_list_get_level (BallastRowList *self, guint row);
guint ballast_row_list_get_deepest_level (BallastRowList *self);

gboolean ballast_row_list_is_expanded (BallastRowList *self, guint row);

/* A selection that goes out of sight moves to the collapsed row. */
void ballast_row_list_set_expanded (BallastRowList *self, guint row, gboolean expanded);
void ballast_row_list_collapse_all (BallastRowList *self);

/*
 * Expands @row, which may be the top, and all below it. Where that has no end, it stops: three levels down in Callers,
 * and at rows that are known only over all callers.
 */
void ballast_row_list_expand_all (BallastRowList *self, guint row);

/* Selects @row, after expanding all above it and, if need be, zooming out and unflattening. */
void ballast_row_list_reveal (BallastRowList *self, guint row);

/* Likewise for a row that the list reaches; but the next preview collapses again what this one expanded. */
void ballast_row_list_preview (BallastRowList *self, guint row);

G_END_DECLS
