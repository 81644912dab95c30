#pragma once

#include "app/ballast-index-list.h"

G_BEGIN_DECLS

/*
 * The visible rows of a view, in order: the top-level rows and what is expanded below them. The signal
 * "expansion-changed" follows every change of that.
 */
#define BALLAST_TYPE_ROW_LIST (ballast_row_list_get_type ())
G_DECLARE_FINAL_TYPE (BallastRowList, ballast_row_list, BALLAST, ROW_LIST, BallastIndexList)

/* It starts collapsed, with the view's main quantity in descending order. */
BallastRowList *ballast_row_list_new (BallastView *view, const BallastMeasure *measure);
BallastView *ballast_row_list_get_view (BallastRowList *self);
void ballast_row_list_sort (BallastRowList *self, const BallastMeasure *measure, BallastSortKey key,
                            gboolean descending);

/* The level of a top-level row is 0. */
guint ballast_row_list_get_level (BallastRowList *self, guint row);
guint ballast_row_list_get_deepest_level (BallastRowList *self);

gboolean ballast_row_list_is_expanded (BallastRowList *self, guint row);

/* A selection that goes out of sight moves to the collapsed row. */
void ballast_row_list_set_expanded (BallastRowList *self, guint row, gboolean expanded);
void ballast_row_list_collapse_all (BallastRowList *self);

/* Expands all that is above @row, and selects it. */
void ballast_row_list_reveal (BallastRowList *self, guint row);

/* Reveals and expands the end of the hot path below the selected row or, if there is none, of that from the root. */
void ballast_row_list_reveal_hot_path (BallastRowList *self);

G_END_DECLS
