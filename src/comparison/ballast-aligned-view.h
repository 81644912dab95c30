#pragma once

#include "comparison/ballast-pairing.h"
#include "model/ballast-units.h"
#include "views/ballast-export.h"

G_BEGIN_DECLS

/**
 * BallastAlignedKey:
 * @BALLAST_ALIGNED_INCLUSIVE: a trial's inclusive cost
 * @BALLAST_ALIGNED_EXCLUSIVE: its exclusive cost
 * @BALLAST_ALIGNED_CALLS: its calls
 * @BALLAST_ALIGNED_CHANGE: its main quantity less the baseline's; sorted by size, up or down
 * @BALLAST_ALIGNED_RATIO: its main quantity over the baseline's
 * @BALLAST_ALIGNED_NAME: the row's name, for sorting
 *
 * A column of a comparison. The first three equal the #BallastQuantity of the same name.
 */
typedef enum
{
  BALLAST_ALIGNED_INCLUSIVE,
  BALLAST_ALIGNED_EXCLUSIVE,
  BALLAST_ALIGNED_CALLS,
  BALLAST_ALIGNED_CHANGE,
  BALLAST_ALIGNED_RATIO,
  BALLAST_ALIGNED_NAME,
} BallastAlignedKey;

/*
 * One view of several trials as one tree. As in a #BallastView, a row is a small number, %BALLAST_ROOT_ROW is the
 * total, and rows are made on demand, so it belongs to one thread at a time.
 */
#define BALLAST_TYPE_ALIGNED_VIEW (ballast_aligned_view_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastAlignedView, ballast_aligned_view, BALLAST, ALIGNED_VIEW, GObject)

/* Fails, naming the trial, if one lacks the call paths that the view needs. Only Flat has a @grouping. */
BALLAST_EXPORT BallastAlignedView *ballast_aligned_view_new (BallastComparison *comparison, BallastViewKind kind,
                                                             BallastGrouping grouping, GError **error);
BALLAST_EXPORT BallastComparison *ballast_aligned_view_get_comparison (BallastAlignedView *self);
BALLAST_EXPORT BallastView *ballast_aligned_view_get_view (BallastAlignedView *self, guint trial);

/* Structure. A row's children are the rows from *first on. */
BALLAST_EXPORT gboolean ballast_aligned_view_has_children (BallastAlignedView *self, guint row);
BALLAST_EXPORT guint ballast_aligned_view_get_children (BallastAlignedView *self, guint row, guint *first);
BALLAST_EXPORT guint ballast_aligned_view_get_parent (BallastAlignedView *self, guint row);
BALLAST_EXPORT guint ballast_aligned_view_get_depth (BallastAlignedView *self, guint row);

/* Here and below, %BALLAST_NONE for the trial takes the one whose change is largest. */
BALLAST_EXPORT GArray *ballast_aligned_view_sort_children (BallastAlignedView *self, guint row, BallastPairing *pairing,
                                                           guint trial, BallastAlignedKey key, gboolean descending);

/* The child that holds at least half of the row's change, or %BALLAST_NONE. Below the root: the largest change. */
BALLAST_EXPORT guint ballast_aligned_view_get_hot_child (BallastAlignedView *self, guint row, BallastPairing *pairing,
                                                         guint trial);

/* Rows to list, as a #BallastWalk gives them. */
BALLAST_EXPORT GArray *ballast_aligned_view_list_rows (BallastAlignedView *self, BallastPairing *pairing,
                                                       BallastAlignedKey key, guint max_depth, guint max_children,
                                                       gboolean hot_path, gboolean *was_limited);

/* The row in one trial's own view, or %BALLAST_NONE if that trial lacks it. Of several call sites, the first. */
BALLAST_EXPORT guint ballast_aligned_view_get_row_in (BallastAlignedView *self, guint row, guint trial);

/* The first trial's view that has the row, and the row there: for its name, kind, file and line. */
BALLAST_EXPORT BallastView *ballast_aligned_view_get_source (BallastAlignedView *self, guint row, guint *source_row);

/* The row that stands for a row of one trial's view; and for the costliest row of its procedure. Or %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_aligned_view_find_row (BallastAlignedView *self, guint trial, guint row_in_trial);
BALLAST_EXPORT guint ballast_aligned_view_find_symbol (BallastAlignedView *self, BallastPairing *pairing, guint trial,
                                                       guint symbol);

/* NaN if unknown, or if the trial lacks the row. In a change and a ratio, a row that a trial lacks costs nothing. */
BALLAST_EXPORT double ballast_aligned_view_get_value (BallastAlignedView *self, guint row, BallastPairing *pairing,
                                                      guint trial, BallastAlignedKey key);

/* %NULL if the trial lacks the row, or its per-thread values. */
BALLAST_EXPORT BallastSeries *ballast_aligned_view_dup_series (BallastAlignedView *self, guint row,
                                                               BallastPairing *pairing, guint trial,
                                                               BallastQuantity quantity);

/* As for a #BallastView: between the first two, what would take long seems unknown until "figures-arrived". */
BALLAST_EXPORT guint ballast_aligned_view_begin_haste (BallastAlignedView *self, guint patience);
BALLAST_EXPORT gboolean ballast_aligned_view_end_haste (BallastAlignedView *self, guint mark);
BALLAST_EXPORT gboolean ballast_aligned_view_awaits_figures (BallastAlignedView *self);

/* Words for people: a mark to stand beside the name ("only in A", "2 call sites"; or %NULL), and tooltips. */
BALLAST_EXPORT char *ballast_aligned_view_dup_mark (BallastAlignedView *self, guint row);
BALLAST_EXPORT char *ballast_aligned_view_dup_note (BallastAlignedView *self);
BALLAST_EXPORT char *ballast_aligned_view_explain_row (BallastAlignedView *self, guint row);
BALLAST_EXPORT char *ballast_aligned_view_explain_column (BallastAlignedView *self, BallastPairing *pairing,
                                                          guint trial, BallastAlignedKey key);
BALLAST_EXPORT char *ballast_aligned_view_explain_value (BallastAlignedView *self, guint row, BallastPairing *pairing,
                                                         guint trial, BallastAlignedKey key);

/* A cell's text: "1.02 s", "−936 ms", "0.53×". */
BALLAST_EXPORT char *ballast_aligned_view_format (BallastAlignedView *self, guint row, BallastPairing *pairing,
                                                  guint trial, BallastAlignedKey key, BallastScale scale);

/* These rows with the columns of `ballast-cli compare`. Raw values, the same in every locale. */
BALLAST_EXPORT gboolean ballast_aligned_view_export_rows (BallastAlignedView *self, const guint *rows, guint n_rows,
                                                          BallastPairing *pairing, BallastExportFormat format,
                                                          GOutputStream *stream, GCancellable *cancellable,
                                                          GError **error);

G_END_DECLS
