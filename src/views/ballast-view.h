#pragma once

#include "model/ballast-series.h"
#include "model/ballast-trial.h"

G_BEGIN_DECLS

/**
 * BallastViewKind:
 * @BALLAST_VIEW_TOP_DOWN: calling contexts, from the roots to the leaves
 * @BALLAST_VIEW_CALLERS: procedures, with their cost divided among their callers
 * @BALLAST_VIEW_FLAT: procedures, whatever called them
 */
typedef enum
{
  BALLAST_VIEW_TOP_DOWN,
  BALLAST_VIEW_CALLERS,
  BALLAST_VIEW_FLAT,
} BallastViewKind;

/**
 * BallastGrouping:
 * @BALLAST_GROUPING_NONE: procedures at the top level
 * @BALLAST_GROUPING_FILE: procedures under their files
 * @BALLAST_GROUPING_MODULE: procedures under their load modules and files
 *
 * How Flat is arranged. A procedure's loops and lines are below it in each case.
 */
typedef enum
{
  BALLAST_GROUPING_NONE,
  BALLAST_GROUPING_FILE,
  BALLAST_GROUPING_MODULE,
} BallastGrouping;

/**
 * BallastSortKey:
 * @BALLAST_SORT_INCLUSIVE: by inclusive cost
 * @BALLAST_SORT_EXCLUSIVE: by exclusive cost
 * @BALLAST_SORT_CALLS: by calls
 * @BALLAST_SORT_CHILD_CALLS: by child calls
 * @BALLAST_SORT_PER_CALL: by inclusive cost per call
 * @BALLAST_SORT_SPREAD: by ballast_view_get_spread()
 * @BALLAST_SORT_NAME: by name
 * @BALLAST_SORT_IMBALANCE: by ballast_view_get_imbalance()
 *
 * The first five equal the #BallastQuantity of the same name.
 */
typedef enum
{
  BALLAST_SORT_INCLUSIVE,
  BALLAST_SORT_EXCLUSIVE,
  BALLAST_SORT_CALLS,
  BALLAST_SORT_CHILD_CALLS,
  BALLAST_SORT_PER_CALL,
  BALLAST_SORT_SPREAD,
  BALLAST_SORT_NAME,
  BALLAST_SORT_IMBALANCE,
} BallastSortKey;

/**
 * BALLAST_ROOT_ROW:
 *
 * The parent of a view's top-level rows. It is never shown; its cost is the trial's total.
 */
#define BALLAST_ROOT_ROW 0

/*
 * A tree of rows over a trial. A row is a small number that stays valid as long as the view; rows are made when their
 * parent's children are first asked for, so a view belongs to one thread at a time. An unknown value is NaN.
 */
#define BALLAST_TYPE_VIEW (ballast_view_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastView, ballast_view, BALLAST, VIEW, GObject)

BALLAST_EXPORT const char *ballast_view_kind_get_title (BallastViewKind kind);
BALLAST_EXPORT BallastViewKind ballast_view_choose_kind (BallastTrial *trial);

/* Fails with %BALLAST_ERROR_UNAVAILABLE, and advice for people, if the trial lacks the call paths that it needs. */
BALLAST_EXPORT BallastView *ballast_view_new (BallastTrial *trial, BallastViewKind kind, GError **error);
BALLAST_EXPORT BallastView *ballast_view_new_flat (BallastTrial *trial, BallastGrouping grouping);
BALLAST_EXPORT BallastGrouping ballast_view_get_grouping (BallastView *self);
BALLAST_EXPORT BallastTrial *ballast_view_get_trial (BallastView *self);
BALLAST_EXPORT BallastViewKind ballast_view_get_kind (BallastView *self);

/* What a reader of this view must know (cut call paths, phases), or %NULL. */
BALLAST_EXPORT char *ballast_view_dup_note (BallastView *self);

/* The cost that the view is about: exclusive in Flat, inclusive elsewhere. */
BALLAST_EXPORT BallastQuantity ballast_view_get_main_quantity (BallastView *self);

/* Structure. A row's children are the rows from *first on. */
BALLAST_EXPORT gboolean ballast_view_has_children (BallastView *self, guint row);
BALLAST_EXPORT guint ballast_view_get_children (BallastView *self, guint row, guint *first);
BALLAST_EXPORT guint ballast_view_get_parent (BallastView *self, guint row);
BALLAST_EXPORT guint ballast_view_get_depth (BallastView *self, guint row);
BALLAST_EXPORT GArray *ballast_view_sort_children (BallastView *self, guint row, const BallastMeasure *measure,
                                                   BallastSortKey key, gboolean descending);
BALLAST_EXPORT void ballast_view_sort_rows (BallastView *self, GArray *rows, const BallastMeasure *measure,
                                            BallastSortKey key, gboolean descending);

/* The children of @row, each replaced @n_levels times by its own children if it has any; not sorted. */
BALLAST_EXPORT GArray *ballast_view_flatten (BallastView *self, guint row, guint n_levels);
BALLAST_EXPORT guint ballast_view_get_hot_child (BallastView *self, guint row, const BallastMeasure *measure);

/* The costliest row of a procedure, or %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_view_find_symbol (BallastView *self, guint symbol, const BallastMeasure *measure);

/*
 * The row here that stands for @row of another view of the same kind and profile, under other filters, groups or
 * derived metrics; %BALLAST_NONE if it is hidden.
 */
BALLAST_EXPORT guint ballast_view_find_same_row (BallastView *self, BallastView *other, guint row);

/* What a row is. A file or a module has no symbol. A loop's or a line's procedure is the one that it stands in. */
BALLAST_EXPORT guint ballast_view_get_procedure (BallastView *self, guint row);
BALLAST_EXPORT guint ballast_view_get_symbol (BallastView *self, guint row);
BALLAST_EXPORT const char *ballast_view_get_name (BallastView *self, guint row);
BALLAST_EXPORT const char *ballast_view_get_full_name (BallastView *self, guint row);
BALLAST_EXPORT const char *ballast_view_get_file (BallastView *self, guint row);
BALLAST_EXPORT guint ballast_view_get_line (BallastView *self, guint row);
BALLAST_EXPORT const char *ballast_view_get_module (BallastView *self, guint row);

/* The file of the call that the row stands for, or %NULL if that is not known. In Callers, the call that it makes. */
BALLAST_EXPORT const char *ballast_view_get_call_site (BallastView *self, guint row, guint *line);
BALLAST_EXPORT BallastKind ballast_view_get_row_kind (BallastView *self, guint row);
BALLAST_EXPORT BallastBasis ballast_view_get_basis (BallastView *self, guint row);

/* Its numbers. */
BALLAST_EXPORT double ballast_view_get_value (BallastView *self, guint row, BallastQuantity quantity,
                                              const BallastMeasure *measure);
BALLAST_EXPORT double ballast_view_get_share (BallastView *self, guint row, BallastQuantity quantity,
                                              const BallastMeasure *measure);
BALLAST_EXPORT double ballast_view_get_spread (BallastView *self, guint row, guint metric);

/* The main quantity's maximum less its mean, over the threads that ran the row; @ratio is the one over the other. */
BALLAST_EXPORT double ballast_view_get_imbalance (BallastView *self, guint row, guint metric, double *ratio);
BALLAST_EXPORT char *ballast_view_explain_imbalance (BallastView *self, guint row, guint metric);

/* %NULL if the profile has no per-thread values for the row. */
BALLAST_EXPORT BallastSeries *ballast_view_dup_series (BallastView *self, guint row, BallastQuantity quantity,
                                                       guint metric);

/* Between these two, what would take long is put off, and seems unknown until "figures-arrived". */
BALLAST_EXPORT guint ballast_view_begin_haste (BallastView *self, guint patience);
BALLAST_EXPORT gboolean ballast_view_end_haste (BallastView *self, guint mark);
BALLAST_EXPORT gboolean ballast_view_awaits_figures (BallastView *self);

/* The contexts whose signatures tell of the row, costliest first. */
BALLAST_EXPORT GArray *ballast_view_list_timed_contexts (BallastView *self, guint row, guint metric);

/* A context's row in Top-down; otherwise, and failing that, its procedure's. Or %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_view_find_context (BallastView *self, guint context);

/* Words for people: a short mark to stand beside the name ("all callers", "throttled"; or %NULL), and plain text
 * for tooltips. */
BALLAST_EXPORT char *ballast_view_dup_mark (BallastView *self, guint row);
BALLAST_EXPORT char *ballast_view_explain_row (BallastView *self, guint row);
BALLAST_EXPORT char *ballast_view_explain_value (BallastView *self, guint row, BallastQuantity quantity,
                                                 const BallastMeasure *measure);
BALLAST_EXPORT char *ballast_view_explain_column (BallastView *self, BallastSortKey column,
                                                  const BallastMeasure *measure);

G_END_DECLS
