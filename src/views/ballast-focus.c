/* Restricts a trial to what ran inside one procedure or phase. */

#include "views/ballast-filter-private.h"

#include <glib/gi18n-lib.h>

static GArray *
list_outermost (const BallastScopes *scopes, guint symbol)
{
  GArray *frames = ballast_index_array_new ();
  guint table = scopes->roots[BALLAST_ACCOUNT_PROCEDURES];

  for (guint scope = 0; scope < scopes->length;)
    {
      const BallastScope *at = &scopes->at[scope];
      gboolean is_it = at->symbol == symbol && at->slot != BALLAST_NONE && ballast_kind_is_frame (at->kind);

      if (is_it)
        ballast_index_array_add (frames, scope);
      scope = is_it || scope == table ? at->end : scope + 1;
    }
  return frames;
}

/* The tops of the tails that can be reached from inside @frames. */
static GHashTable *
find_inner_tails (const BallastScopes *scopes, GArray *frames)
{
  GHashTable *tops = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stack = g_array_copy (frames);
  GArray *links = scopes->links;

  while (stack->len > 0)
    {
      guint start = ballast_index_array_pop (stack);

      for (guint i = ballast_lower_bound (links->data, links->len, sizeof (BallastLink), start);
           i < links->len && g_array_index (links, BallastLink, i).scope < scopes->at[start].end; i++)
        {
          guint top = ballast_scopes_get_top (scopes, g_array_index (links, BallastLink, i).tail);

          if (g_hash_table_add (tops, GUINT_TO_POINTER (top)))
            ballast_index_array_add (stack, top);
        }
    }
  return tops;
}

/* A frame in a tail that another of them leads to may be a recursive call, and cannot stand at the top. */
static GArray *
list_roots (const BallastScopes *scopes, GArray *frames)
{
  g_autoptr (GHashTable) inner = find_inner_tails (scopes, frames);
  GArray *roots = ballast_index_array_new ();

  for (guint i = 0; i < frames->len; i++)
    {
      guint scope = ballast_index_at (frames, i);

      if (!ballast_scopes_contains (scopes, scopes->roots[BALLAST_ACCOUNT_TAILS], scope) ||
          !g_hash_table_contains (inner, GUINT_TO_POINTER (ballast_scopes_get_top (scopes, scope))))
        ballast_index_array_add (roots, scope);
    }
  return roots;
}

/* Where a call could not be told from a recursive one, only the procedure table has the whole cost. */
static GArray *
list_total_slots (const BallastScopes *scopes, guint symbol, GArray *roots, gboolean are_all)
{
  GArray *slots = ballast_index_array_new ();
  guint table = scopes->roots[BALLAST_ACCOUNT_PROCEDURES];

  for (guint i = 0; are_all && i < roots->len; i++)
    ballast_index_array_add (slots, scopes->at[ballast_index_at (roots, i)].slot);
  for (guint scope = table + 1; !are_all && scope < scopes->at[table].end; scope = scopes->at[scope].end)
    if (scopes->at[scope].symbol == symbol)
      ballast_index_array_add (slots, scopes->at[scope].slot);
  return slots;
}

/**
 * ballast_trial_focus:
 * @self: a trial
 * @symbol: a procedure or a phase
 * @error: return location for an error
 *
 * Returns: (transfer full): the trial with only what ran inside it, or %NULL with @error set
 */
BallastTrial *
ballast_trial_focus (BallastTrial *self, guint symbol, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && symbol < self->symbols->len, NULL);

  const BallastSymbol *at = ballast_trial_peek_symbol (self, symbol);
  g_autoptr (GArray) frames = list_outermost (&self->scopes, symbol);
  g_autoptr (GArray) roots = list_roots (&self->scopes, frames);

  if (roots->len == 0)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   _ ("The call paths of this profile do not say what ran inside “%s”, so it cannot be the focus."),
                   at->name);
      return NULL;
    }
  if (self->has_phases && !(at->flags & BALLAST_SYMBOL_PHASE))
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   _ ("“%s” is no phase. This profile says only what ran inside its phases."), at->name);
      return NULL;
    }

  g_autofree BallastVerdict *verdicts = g_new0 (BallastVerdict, self->symbols->len + 1);
  g_autoptr (GArray) slots = list_total_slots (&self->scopes, symbol, roots,
                                               !ballast_scopes_has_account (&self->scopes, BALLAST_ACCOUNT_TAILS));
  BallastTrial *focused = ballast_filtering_run (self, verdicts, roots);

  ballast_filtering_set_total (focused, slots);
  return focused;
}
