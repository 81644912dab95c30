#pragma once

#include "model/ballast-arrays-private.h"
#include "views/ballast-figures-private.h"
#include "views/ballast-view.h"

G_BEGIN_DECLS

/* One of the scopes whose costs a merged row adds up. */
typedef struct
{
  guint32 scope;
  guint32 frame; /* in Callers, the caller of the scope that the row stands for */
} BallastMember;

typedef struct
{
  guint32 parent;
  guint32 depth;
  guint32 scope;       /* gives the row its symbol and, if it has no members, its values */
  guint32 first_child; /* BALLAST_NONE until the children are made */
  guint32 n_children;
  guint32 first_member;
  guint32 n_members;
  guint32 basis : 2;
  guint32 group : 2;         /* the BallastGrouping whose file or module the row is */
  guint32 hides_nesting : 1; /* cut paths do not tell which members are nested */
  guint32 crosses_link : 1;  /* in Callers: its members are the callers of a tail, and not those of its parent row */
} BallastRow;

/* What tells the three views apart. */
typedef struct
{
  /* Appends the row's children, in any order. */
  void (*add_children) (BallastView *self, guint row);
  gboolean (*has_children) (BallastView *self, guint row);
  gboolean (*ends_in_cycle) (BallastView *self, guint row);
  guint (*find_symbol) (BallastView *self, guint symbol, const BallastMeasure *measure);
} BallastViewShape;

extern const BallastViewShape ballast_top_down_shape;
extern const BallastViewShape ballast_callers_shape;
extern const BallastViewShape ballast_flat_shape;

struct _BallastView
{
  GObject parent_instance;

  BallastTrial *trial;
  const BallastScopes *scopes;
  BallastViewKind kind;
  BallastGrouping grouping;
  const BallastViewShape *shape;

  GArray *rows;
  GArray *members;
  GArray *parts; /* beside the members */
  BallastFigures *figures;
  guint n_hastes;

  GHashTable *row_of_procedure;

  /* These are made when first needed. */
  GArray *procedures; /* a scope for each of Flat's */
  GArray *scope_of_origin;
  guint32 *name_ranks; /* by symbol */
  GArray *ways_to_tails;
  GHashTable *way_to_tail;
  guint32 *first_frame; /* of each symbol among the frames, which are in pre-order */
  guint32 *frames;
  GArray *links_by_tail;
  guint32 *row_of_scope; /* in Top-down; 0 until it has been looked for */

  /* Where the last row of another view led. The rows of a long chain are asked for one after the other. */
  guint serial;
  struct
  {
    guint serial;
    guint row;
    guint nearest;
  } last_match;
};

static inline BallastRow *
ballast_view_row (BallastView *self, guint row)
{
  return &g_array_index (self->rows, BallastRow, row);
}

static inline const BallastScope *
ballast_view_scope (BallastView *self, guint scope)
{
  return &self->scopes->at[scope];
}

static inline BallastSymbolFlags
ballast_view_scope_flags (BallastView *self, guint scope)
{
  return ballast_trial_peek_symbol (self->trial, ballast_view_scope (self, scope)->symbol)->flags;
}

static inline gboolean
ballast_view_is_in_tail (BallastView *self, guint scope)
{
  return ballast_scopes_contains (self->scopes, self->scopes->roots[BALLAST_ACCOUNT_TAILS], scope);
}

#define BALLAST_IS_ROW(self, row) (BALLAST_IS_VIEW (self) && (row) < (self)->rows->len)
#define BALLAST_IS_SHOWN_ROW(self, row) (BALLAST_IS_ROW (self, row) && (row) != BALLAST_ROOT_ROW)

/* A row is an overlay if its scope is one, and otherwise no more exact than its parent. */
guint ballast_view_add_row (BallastView *self, guint parent, guint scope, BallastBasis basis);
void ballast_view_add_scope_children (BallastView *self, guint row, guint scope, BallastBasis basis);

/* Gives @row the members, which are in pre-order, and works out which of them are nested. */
void ballast_view_set_members (BallastView *self, guint row, const BallastMember *members, guint n_members);

/* Flat's procedures, which are the top level of Callers too. Rows are made for a range of them. */
GArray *ballast_view_get_procedures (BallastView *self);
void ballast_view_add_procedure_rows (BallastView *self, guint parent, guint start, guint end);
guint ballast_view_find_procedure (BallastView *self, guint symbol, const BallastMeasure *measure);

/* Flat's files and modules. */
void ballast_view_add_group_children (BallastView *self, guint row);
guint ballast_view_find_group (BallastView *self, guint parent, const BallastSymbol *symbol);
const char *ballast_view_get_group_name (BallastView *self, guint row, gboolean is_full);

/* For Top-down: the link on a shortest way to each tail, nearest first; that link's scope for one tail; a scope's row.
 */
GArray *ballast_view_get_ways_to_tails (BallastView *self);
guint ballast_view_get_way_to_tail (BallastView *self, guint tail);
guint ballast_view_find_scope (BallastView *self, guint scope);

/* Each level of Callers repeats all the calls above it, so a hot path into a very deep recursion has to end somewhere.
 */
static inline gboolean
ballast_view_is_too_deep (BallastView *self, guint row)
{
  enum
  {
    MAX_CALLS_ON_A_PATH = 1000000,
  };
  const BallastRow *at = ballast_view_row (self, row);

  return self->kind == BALLAST_VIEW_CALLERS && row != BALLAST_ROOT_ROW &&
         (guint64) at->depth * at->n_members > MAX_CALLS_ON_A_PATH;
}

/* Every frame of a symbol but its scope in the procedure table. */
const guint32 *ballast_view_get_frames (BallastView *self, guint symbol, guint *n_frames);
void ballast_view_add_frames (BallastView *self, guint symbol, GArray *members);

/* What adds up to the row's numbers. It lasts until a row is added, and as long as @storage. */
BallastParts ballast_view_get_parts (BallastView *self, guint row, BallastPart *storage);

/* The parts of several rows, whose costs must not overlap. They last as long as @storage. */
BallastParts ballast_view_gather_parts (BallastView *self, const guint32 *rows, guint n_rows, GArray *storage);

/* The main quantity over the threads that ran the row. */
BallastSummary ballast_view_summarize_ran (BallastView *self, guint row, guint metric);

G_END_DECLS
