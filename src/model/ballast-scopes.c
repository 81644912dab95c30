#include "model/ballast-scopes-private.h"

#include "model/ballast-arrays-private.h"

void
ballast_scopes_init (BallastScopes *self)
{
  *self = (BallastScopes){ .links = g_array_new (FALSE, FALSE, sizeof (BallastLink)) };
  for (guint account = 0; account < BALLAST_N_ACCOUNTS; account++)
    self->roots[account] = ballast_scopes_add (self, BALLAST_NONE, BALLAST_NONE, BALLAST_NONE, BALLAST_KIND_MODULE);
}

void
ballast_scopes_clear (BallastScopes *self)
{
  g_clear_pointer (&self->at, g_free);
  g_clear_pointer (&self->links, g_array_unref);
}

guint
ballast_scopes_add (BallastScopes *self, guint parent, guint symbol, guint slot, BallastKind kind)
{
  g_assert (parent < self->length || self->length < BALLAST_N_ACCOUNTS);

  if (self->length == self->capacity)
    {
      self->capacity = MAX (64, self->capacity * 2);
      self->at = g_renew (BallastScope, self->at, self->capacity);
    }
  self->at[self->length] =
      (BallastScope){ .parent = parent, .symbol = symbol, .slot = slot, .origin = BALLAST_NONE, .kind = kind };
  return self->length++;
}

void
ballast_scopes_link (BallastScopes *self, guint scope, guint tail, guint caller)
{
  BallastLink link = { scope, tail, caller };

  g_array_append_val (self->links, link);
}

/* A parent always precedes its children, so two passes give each scope its place, and its end. */
static guint32 *
number_in_preorder (BallastScopes *self)
{
  guint32 *place = g_new0 (guint32, self->length);
  guint32 next_root = 0;

  /* `place` first holds the size of each subtree, and `end` the next free place within it. */
  for (guint i = 0; i < self->length; i++)
    place[i] = 1;
  for (guint i = self->length; i-- > BALLAST_N_ACCOUNTS;)
    place[self->at[i].parent] += place[i];

  for (guint i = 0; i < self->length; i++)
    {
      guint32 *next_free = i < BALLAST_N_ACCOUNTS ? &next_root : &self->at[self->at[i].parent].end;
      guint32 size = place[i];

      place[i] = *next_free;
      *next_free += size;
      self->at[i].end = place[i] + 1;
    }
  return place;
}

void
ballast_scopes_seal (BallastScopes *self)
{
  g_autofree guint32 *place = number_in_preorder (self);

  for (guint i = BALLAST_N_ACCOUNTS; i < self->length; i++)
    self->at[i].parent = place[self->at[i].parent];
  for (guint account = 0; account < BALLAST_N_ACCOUNTS; account++)
    self->roots[account] = place[account];
  for (guint i = 0; i < self->links->len; i++)
    {
      BallastLink *link = &g_array_index (self->links, BallastLink, i);

      *link = (BallastLink){ place[link->scope], place[link->tail],
                             link->caller != BALLAST_NONE ? place[link->caller] : BALLAST_NONE };
    }
  g_array_sort (self->links, ballast_compare_indexes);

  /* Moves each scope to its place along the cycles of the permutation, without a second copy. */
  for (guint i = 0; i < self->length; i++)
    while (place[i] != i)
      {
        guint32 target = place[i];
        BallastScope displaced = self->at[target];

        self->at[target] = self->at[i];
        self->at[i] = displaced;
        place[i] = place[target];
        place[target] = target;
      }
}

guint
ballast_scopes_get_link (const BallastScopes *self, guint scope)
{
  const BallastLink *link = ballast_find_sorted (self->links->data, self->links->len, sizeof (BallastLink), scope);

  return link != NULL ? link->tail : BALLAST_NONE;
}
