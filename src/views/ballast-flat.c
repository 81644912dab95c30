/* Flat: a row for each procedure, from the stored table or else from all its frames in the tree. */

#include "views/ballast-view-private.h"

static gboolean
is_indexed_frame (BallastView *self, guint scope)
{
  const BallastScope *at = ballast_view_scope (self, scope);

  return ballast_kind_is_frame (at->kind) && at->parent != self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES] &&
         (at->slot != BALLAST_NONE || ballast_view_is_in_tail (self, scope));
}

static void
index_frames (BallastView *self)
{
  guint n_symbols = self->trial->symbols->len;

  /* A counting sort. Each symbol's start is one place further on while it is being filled. */
  self->first_frame = g_new0 (guint32, n_symbols + 2);
  for (guint scope = 0; scope < self->scopes->length; scope++)
    if (is_indexed_frame (self, scope))
      self->first_frame[ballast_view_scope (self, scope)->symbol + 2]++;
  for (guint symbol = 0; symbol < n_symbols; symbol++)
    self->first_frame[symbol + 2] += self->first_frame[symbol + 1];

  self->frames = g_new (guint32, self->first_frame[n_symbols + 1] + 1);
  for (guint scope = 0; scope < self->scopes->length; scope++)
    if (is_indexed_frame (self, scope))
      self->frames[self->first_frame[ballast_view_scope (self, scope)->symbol + 1]++] = scope;
}

const guint32 *
ballast_view_get_frames (BallastView *self, guint symbol, guint *n_frames)
{
  if (self->first_frame == NULL)
    index_frames (self);

  *n_frames = self->first_frame[symbol + 1] - self->first_frame[symbol];
  return self->frames + self->first_frame[symbol];
}

static void
add_merged_procedures (BallastView *self)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (BallastMember));

  for (guint symbol = 0; symbol < self->trial->symbols->len; symbol++)
    {
      guint n_frames = 0;
      const guint32 *frames = ballast_view_get_frames (self, symbol, &n_frames);

      if (n_frames == 0 || (ballast_view_scope_flags (self, frames[0]) & BALLAST_SYMBOL_PLACEHOLDER))
        continue;

      g_array_set_size (members, n_frames);
      for (guint i = 0; i < n_frames; i++)
        g_array_index (members, BallastMember, i) = (BallastMember){ frames[i], frames[i] };
      ballast_view_set_members (self, ballast_view_add_row (self, BALLAST_ROOT_ROW, frames[0], BALLAST_BASIS_EXACT),
                                (BallastMember *) members->data, n_frames);
    }
}

void
ballast_view_add_procedures (BallastView *self)
{
  if (ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_PROCEDURES))
    ballast_view_add_scope_children (self, BALLAST_ROOT_ROW, self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES],
                                     BALLAST_BASIS_EXACT);
  else
    add_merged_procedures (self);
}

guint
ballast_view_find_procedure (BallastView *self, guint symbol, const BallastMeasure *measure)
{
  guint first = 0;
  guint n_rows = ballast_view_get_children (self, BALLAST_ROOT_ROW, &first);

  for (guint row = first; row < first + n_rows; row++)
    if (ballast_view_get_symbol (self, row) == symbol)
      return row;
  return BALLAST_NONE;
}

/* What a stored procedure has below it: the samples taken in it, where there is no tree to hold them. */
static gboolean
has_children (BallastView *self, guint row)
{
  const BallastRow *at = ballast_view_row (self, row);

  return at->n_members == 0 && ballast_scopes_has_children (self->scopes, at->scope);
}

static void
add_children (BallastView *self, guint row)
{
  if (row == BALLAST_ROOT_ROW)
    ballast_view_add_procedures (self);
  else if (has_children (self, row))
    ballast_view_add_scope_children (self, row, ballast_view_row (self, row)->scope, BALLAST_BASIS_EXACT);
}

const BallastViewShape ballast_flat_shape = { add_children, has_children, NULL, ballast_view_find_procedure };
