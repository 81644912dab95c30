#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/* What a tree page shows: the BallastView of one trial, or the BallastAlignedView of a comparison. */
typedef void BallastTree;

/* A comparison's own sort keys, after those of BallastSortKey. */
#define BALLAST_SORT_CHANGE ((guint) BALLAST_SORT_IMBALANCE + 1)
#define BALLAST_SORT_RATIO ((guint) BALLAST_SORT_IMBALANCE + 2)

typedef struct
{
  BallastMeasure measure;
  guint key;
  gboolean descending;
  /* In a comparison, these stand in for the measure. With %BALLAST_NONE, the trial that changed most counts. */
  BallastPairing *pairing;
  guint trial;
} BallastRowOrder;

/* A row as the first trial that has it knows it. */
typedef struct
{
  guint trial;
  BallastView *view;
  guint row;
} BallastRowOrigin;

/* An order borrows its pairing. Whoever keeps one stores it with the first of these, and ends with the second. */
void ballast_row_order_set (BallastRowOrder *self, const BallastRowOrder *other);
void ballast_row_order_clear (BallastRowOrder *self);
gboolean ballast_row_order_equal (const BallastRowOrder *self, const BallastRowOrder *other);

BallastAlignedKey ballast_get_aligned_key (guint sort_key);

/* The sort key with this nick, or %BALLAST_NONE. */
guint ballast_find_sort_key (const char *nick);

/* @subject is a BallastTrial or a BallastComparison. @grouping counts only for Flat. */
BallastTree *ballast_tree_new (gpointer subject, BallastViewKind kind, BallastGrouping grouping, GError **error);
gpointer ballast_tree_get_subject (BallastTree *self);

/* %NULL for the tree of one trial. */
BallastAlignedView *ballast_tree_as_aligned (BallastTree *self);

guint ballast_tree_get_n_trials (BallastTree *self);
BallastView *ballast_tree_get_view (BallastTree *self, guint trial);
BallastViewKind ballast_tree_get_kind (BallastTree *self);
BallastGrouping ballast_tree_get_grouping (BallastTree *self);

/* What the rows are first sorted by. */
guint ballast_tree_get_main_key (BallastTree *self);

/* These do what the functions of BallastView do. */
gboolean ballast_tree_has_children (BallastTree *self, guint row);
guint ballast_tree_count_children (BallastTree *self, guint row);
/* Of a row that has children. The others have the next numbers. */
guint ballast_tree_get_first_child (BallastTree *self, guint row);
guint ballast_tree_get_parent (BallastTree *self, guint row);
guint ballast_tree_get_depth (BallastTree *self, guint row);
GArray *ballast_tree_sort_children (BallastTree *self, guint row, const BallastRowOrder *order);
const char *ballast_tree_get_name (BallastTree *self, guint row);
char *ballast_tree_dup_mark (BallastTree *self, guint row);
char *ballast_tree_dup_note (BallastTree *self);
char *ballast_tree_explain_row (BallastTree *self, guint row);
guint ballast_tree_find_same_row (BallastTree *self, BallastTree *other, guint row);

/* In a comparison's tree: the row for @row of another view of one of its trials, or %BALLAST_NONE. */
guint ballast_tree_find_compared_row (BallastTree *self, guint trial, BallastView *view, guint row);

BallastRowOrigin ballast_tree_get_origin (BallastTree *self, guint row);

/* The row for @row of @other or, if that is hidden, for the nearest above it; at last %BALLAST_ROOT_ROW. */
guint ballast_tree_find_nearest_row (BallastTree *self, BallastTree *other, guint row);

/* A row's procedure, as a symbol of the @trial that it gives; or %BALLAST_NONE. */
guint ballast_tree_get_procedure (BallastTree *self, guint row, guint *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTree, g_object_unref)

/* As for a view, with the patience of a table. */
guint ballast_tree_begin_haste (BallastTree *self);
gboolean ballast_tree_end_haste (BallastTree *self, guint mark);
gboolean ballast_tree_awaits_figures (BallastTree *self);

G_END_DECLS
