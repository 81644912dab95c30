#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* The three accounts of cost. Each is a tree of scopes under a root that has no symbol. */
typedef enum
{
  /* One scope for each procedure, with its stored flat values. */
  BALLAST_ACCOUNT_PROCEDURES,
  /* Complete calling contexts. */
  BALLAST_ACCOUNT_TREE,
  /* What is known only from its last frames: a chain of scopes without values, then their callees. */
  BALLAST_ACCOUNT_TAILS,
  BALLAST_N_ACCOUNTS,
} BallastAccount;

typedef struct
{
  guint32 parent;
  guint32 end; /* one past the last descendant */
  guint32 symbol;
  guint32 slot;
  guint32 origin;           /* its index in the unfiltered trial, or BALLAST_NONE */
  guint32 call_line : 28;   /* in the file of the scope above; 0 if unknown */
  guint32 is_undivided : 1; /* its cost is known only over all callers, of which a filter hid some */
  guint32 kind : 3;         /* BallastKind */
} BallastScope;

typedef struct
{
  guint32 scope;
  guint32 tail;
  guint32 caller; /* the frame above those of the scope's chain that the tail repeats, or BALLAST_NONE */
} BallastLink;

/*
 * Once sealed, scopes lie in pre-order: a scope's first child follows it, and a child's next sibling is at its end.
 * Until then the roots are scopes 0 to 2, and `end` means nothing.
 */
typedef struct
{
  BallastScope *at;
  guint length;
  guint capacity;
  guint roots[BALLAST_N_ACCOUNTS];
  GArray *links; /* BallastLink, sorted by scope */
} BallastScopes;

void ballast_scopes_init (BallastScopes *self);
void ballast_scopes_clear (BallastScopes *self);
guint ballast_scopes_add (BallastScopes *self, guint parent, guint symbol, guint slot, BallastKind kind);
void ballast_scopes_link (BallastScopes *self, guint scope, guint tail, guint caller);
void ballast_scopes_seal (BallastScopes *self);

/* The tail that holds the callees of @scope, or BALLAST_NONE. */
guint ballast_scopes_get_link (const BallastScopes *self, guint scope);

static inline gboolean
ballast_scopes_has_children (const BallastScopes *self, guint scope)
{
  return self->at[scope].end > scope + 1;
}

static inline gboolean
ballast_scopes_has_account (const BallastScopes *self, BallastAccount account)
{
  return ballast_scopes_has_children (self, self->roots[account]);
}

static inline gboolean
ballast_scopes_contains (const BallastScopes *self, guint ancestor, guint scope)
{
  return scope >= ancestor && scope < self->at[ancestor].end;
}

/* The first frame of the tail that holds @scope. */
static inline guint
ballast_scopes_get_top (const BallastScopes *self, guint scope)
{
  while (self->at[scope].parent != self->roots[BALLAST_ACCOUNT_TAILS])
    scope = self->at[scope].parent;
  return scope;
}

static inline gboolean
ballast_kind_is_frame (BallastKind kind)
{
  return kind == BALLAST_KIND_PROCEDURE || kind == BALLAST_KIND_INLINED;
}

G_END_DECLS
