#include "views/ballast-contexts-private.h"

#include "views/ballast-view-private.h"

static void
visit_procedures (BallastView *self, BallastContextFunc visit, gpointer data)
{
  guint first = 0;
  guint n_rows = ballast_view_get_children (self, BALLAST_ROOT_ROW, &first);

  for (guint row = first; row < first + n_rows; row++)
    {
      BallastPart storage;
      BallastContext context = { ballast_view_row (self, row)->scope, ballast_view_get_parts (self, row, &storage),
                                 ballast_view_get_basis (self, row) };

      if (context.basis != BALLAST_BASIS_OVERLAY && !visit (&context, data))
        return;
    }
}

static gboolean
visit_account (BallastView *self, BallastAccount account, BallastContextFunc visit, gpointer data)
{
  guint root = self->scopes->roots[account];
  guint undivided_end = account == BALLAST_ACCOUNT_TAILS ? self->scopes->at[root].end : 0;

  for (guint scope = root + 1; scope < self->scopes->at[root].end;)
    {
      const BallastScope *at = ballast_view_scope (self, scope);

      if (ballast_view_scope_flags (self, scope) & BALLAST_SYMBOL_OVERLAY)
        {
          scope = at->end;
          continue;
        }
      if (at->is_undivided)
        undivided_end = MAX (undivided_end, at->end);

      BallastPart part = { at->slot };
      BallastContext context = { scope,
                                 { self->trial, &part, 1 },
                                 scope < undivided_end ? BALLAST_BASIS_ALL_CALLERS : BALLAST_BASIS_EXACT };

      if (ballast_kind_is_frame (at->kind) && at->slot != BALLAST_NONE && !visit (&context, data))
        return FALSE;
      scope++;
    }
  return TRUE;
}

void
ballast_view_visit_contexts (BallastView *self, BallastContextFunc visit, gpointer data)
{
  g_assert (self->kind != BALLAST_VIEW_CALLERS && self->grouping == BALLAST_GROUPING_NONE);

  if (self->kind == BALLAST_VIEW_FLAT)
    visit_procedures (self, visit, data);
  else if (visit_account (self, BALLAST_ACCOUNT_TREE, visit, data))
    visit_account (self, BALLAST_ACCOUNT_TAILS, visit, data);
}

gboolean
ballast_trial_list_frames (BallastTrial *self, guint scope, GArray *symbols)
{
  const BallastScopes *scopes = &self->scopes;

  for (; scopes->at[scope].parent != BALLAST_NONE; scope = scopes->at[scope].parent)
    if (ballast_kind_is_frame (scopes->at[scope].kind))
      ballast_index_array_add (symbols, scopes->at[scope].symbol);
  return scope != scopes->roots[BALLAST_ACCOUNT_TAILS];
}

char *
ballast_trial_dup_call_path (BallastTrial *self, guint scope)
{
  g_autoptr (GArray) symbols = ballast_index_array_new ();
  GString *path = g_string_new (ballast_trial_list_frames (self, scope, symbols) ? "" : "... => ");

  while (symbols->len > 0)
    {
      g_string_append (path, ballast_trial_peek_symbol (self, ballast_index_array_pop (symbols))->name);
      g_string_append (path, symbols->len > 0 ? " => " : "");
    }
  return g_string_free (path, FALSE);
}

char *
ballast_trial_dup_end_of_path (BallastTrial *self, guint context, guint max_frames, const char *arrow)
{
  const BallastScope *scopes = ballast_trial_get_original (self)->scopes.at;
  GString *path = g_string_new (NULL);

  for (guint scope = context, n = 0; scopes[scope].parent != BALLAST_NONE && n <= max_frames;
       scope = scopes[scope].parent, n++)
    g_string_prepend (g_string_prepend (path, n > 0 ? arrow : ""),
                      n < max_frames ? ballast_trial_peek_symbol (self, scopes[scope].symbol)->name : "…");
  return g_string_free (path, FALSE);
}
