/* Flat: a row for each procedure, from the stored table or else from all its frames, with its loops and lines below. */

#include "views/ballast-view-private.h"

#include <math.h>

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

static gboolean
is_stored (BallastView *self, guint scope)
{
  return ballast_view_scope (self, scope)->parent == self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES];
}

static gboolean
has_own_cost (BallastView *self, const guint32 *frames, guint n_frames)
{
  for (guint metric = 0; metric < self->trial->metrics->len; metric++)
    for (guint i = 0; i < n_frames && ballast_metric_adds_up (self->trial->metrics->pdata[metric]); i++)
      {
        BallastParts parts = { self->trial, &(BallastPart){ ballast_view_scope (self, frames[i])->slot }, 1 };

        if (fabs (ballast_parts_get_value (&parts, BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ metric })) > 0)
          return TRUE;
      }
  return FALSE;
}

/* A frame that stands for the symbol: a real one if there is any. A placeholder needs a row only to keep the total. */
static guint
choose_frame (BallastView *self, guint symbol)
{
  guint n_frames = 0;
  const guint32 *frames = ballast_view_get_frames (self, symbol, &n_frames);

  if (n_frames == 0 || ((ballast_view_scope_flags (self, frames[0]) & BALLAST_SYMBOL_PLACEHOLDER) &&
                        !has_own_cost (self, frames, n_frames)))
    return BALLAST_NONE;

  for (guint i = 0; i < n_frames; i++)
    if (ballast_view_scope (self, frames[i])->kind == BALLAST_KIND_PROCEDURE)
      return frames[i];
  return frames[0];
}

GArray *
ballast_view_get_procedures (BallastView *self)
{
  guint table = self->scopes->roots[BALLAST_ACCOUNT_PROCEDURES];

  if (self->procedures != NULL)
    return self->procedures;

  self->procedures = ballast_index_array_new ();
  for (guint scope = table + 1; scope < self->scopes->at[table].end; scope = self->scopes->at[scope].end)
    if (self->scopes->at[scope].slot != BALLAST_NONE)
      ballast_index_array_add (self->procedures, scope);

  for (guint symbol = 0; symbol < self->trial->symbols->len && !ballast_scopes_has_children (self->scopes, table);
       symbol++)
    {
      guint frame = choose_frame (self, symbol);

      if (frame != BALLAST_NONE)
        ballast_index_array_add (self->procedures, frame);
    }
  return self->procedures;
}

void
ballast_view_add_frames (BallastView *self, guint symbol, GArray *members)
{
  guint n_frames = 0;
  const guint32 *frames = ballast_view_get_frames (self, symbol, &n_frames);
  guint start = members->len;

  g_array_set_size (members, start + n_frames);
  for (guint i = 0; i < n_frames; i++)
    g_array_index (members, BallastMember, start + i) = (BallastMember){ frames[i], frames[i] };
}

void
ballast_view_add_procedure_rows (BallastView *self, guint parent, guint start, guint end)
{
  GArray *procedures = ballast_view_get_procedures (self);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (BallastMember));

  for (guint i = start; i < MIN (end, procedures->len); i++)
    {
      guint scope = ballast_index_at (procedures, i);
      guint symbol = ballast_view_scope (self, scope)->symbol;
      guint row = ballast_view_add_row (self, parent, scope, BALLAST_BASIS_EXACT);

      ballast_index_table_insert (self->row_of_procedure, GUINT_TO_POINTER (symbol), row);
      if (is_stored (self, scope))
        continue;

      ballast_view_add_frames (self, symbol, g_array_set_size (members, 0));
      ballast_view_set_members (self, row, (BallastMember *) members->data, members->len);
    }
}

guint
ballast_view_find_procedure (BallastView *self, guint symbol, const BallastMeasure *measure)
{
  const BallastSymbol *wanted = ballast_trial_peek_symbol (self->trial, symbol);
  guint row = BALLAST_ROOT_ROW;

  if (self->grouping == BALLAST_GROUPING_MODULE)
    row = ballast_view_find_group (self, row, wanted);
  if (self->grouping != BALLAST_GROUPING_NONE && row != BALLAST_NONE)
    row = ballast_view_find_group (self, row, wanted);
  if (row != BALLAST_NONE)
    ballast_view_get_children (self, row, NULL);

  return ballast_index_table_lookup (self->row_of_procedure, GUINT_TO_POINTER (symbol));
}

typedef struct
{
  guint32 symbol;
  guint32 scope;
} Statement;

static int
compare_statements (gconstpointer a, gconstpointer b)
{
  int order = ballast_compare_indexes (a, b);

  return order != 0 ? order
                    : ballast_compare_indexes (&((const Statement *) a)->scope, &((const Statement *) b)->scope);
}

/* The loops and lines directly in the row's members, up to @limit of them. */
static GArray *
list_statements (BallastView *self, guint row, guint limit)
{
  const BallastRow *at = ballast_view_row (self, row);
  GArray *statements = g_array_new (FALSE, FALSE, sizeof (Statement));

  for (guint i = 0; i < at->n_members && statements->len < limit; i++)
    {
      guint scope = g_array_index (self->members, BallastMember, at->first_member + i).scope;

      for (guint child = scope + 1; child < self->scopes->at[scope].end; child = self->scopes->at[child].end)
        if (!ballast_kind_is_frame (self->scopes->at[child].kind))
          {
            Statement statement = { self->scopes->at[child].symbol, child };

            g_array_append_val (statements, statement);
          }
    }
  return statements;
}

static void
add_statement_rows (BallastView *self, guint parent)
{
  g_autoptr (GArray) statements = list_statements (self, parent, G_MAXUINT);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (BallastMember));

  g_array_sort (statements, compare_statements);
  for (guint i = 0; i < statements->len; i++)
    {
      const Statement *statement = &g_array_index (statements, Statement, i);
      BallastMember member = { statement->scope, statement->scope };

      g_array_append_val (members, member);
      if (i + 1 < statements->len && statement[1].symbol == statement->symbol)
        continue;
      ballast_view_set_members (self, ballast_view_add_row (self, parent, statement->scope, BALLAST_BASIS_EXACT),
                                (BallastMember *) members->data, members->len);
      g_array_set_size (members, 0);
    }
}

/* A stored procedure has below it what the file has there: its loops and lines, or the samples taken in it. */
static gboolean
has_children (BallastView *self, guint row)
{
  const BallastRow *at = ballast_view_row (self, row);

  if (at->group != BALLAST_GROUPING_NONE)
    return TRUE;
  if (at->n_members == 0)
    return ballast_scopes_has_children (self->scopes, at->scope);

  g_autoptr (GArray) statements = list_statements (self, row, 1);

  return statements->len > 0;
}

static void
add_children (BallastView *self, guint row)
{
  const BallastRow *at = ballast_view_row (self, row);

  if (row == BALLAST_ROOT_ROW && self->grouping == BALLAST_GROUPING_NONE)
    ballast_view_add_procedure_rows (self, row, 0, G_MAXUINT);
  else if (row == BALLAST_ROOT_ROW || at->group != BALLAST_GROUPING_NONE)
    ballast_view_add_group_children (self, row);
  else if (at->n_members > 0)
    add_statement_rows (self, row);
  else
    ballast_view_add_scope_children (self, row, at->scope, BALLAST_BASIS_EXACT);
}

const BallastViewShape ballast_flat_shape = { add_children, has_children, NULL, ballast_view_find_procedure };
