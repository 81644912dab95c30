/*
 * Copies the scopes that a filter keeps, and notes where the cost of the others goes. Behind a link, cost cannot move
 * up to any one caller: it stays in the tail, in a scope that only holds its place.
 */

#include "views/ballast-filter-private.h"

/* What a scope of the base means for its children. */
typedef struct
{
  guint32 receiver;            /* the new scope that they go below */
  guint32 frame;               /* the new frame that holds that one, or a root */
  guint8 drops_statements : 1; /* their cost has already moved */
  guint8 cuts_calls : 1;       /* frames are hidden with their subtrees */
  guint8 loop_is_paid : 1;     /* the receiving loop already has their cost */
} Place;

typedef struct
{
  BallastFiltering *filtering;
  const BallastScopes *old;
  Place *places;          /* by old scope */
  GHashTable *collectors; /* by new scope */
  GHashTable *link_targets;
  GHashTable *kept_tails; /* the tops of those that a kept scope links to */
  GHashTable *cut_tails;  /* the tops of those that a hidden subtree links to */
  GArray *tail_queue;
  GArray *links; /* with a new scope and an old tail */
  gboolean moves_cost;
} Copy;

static BallastScope *
get_new_scope (Copy *self, guint scope)
{
  return &self->filtering->trial->scopes.at[scope];
}

static gboolean
has_flag (Copy *self, guint symbol, BallastSymbolFlags flag)
{
  return symbol != BALLAST_NONE && (ballast_trial_peek_symbol (self->filtering->trial, symbol)->flags & flag);
}

static gboolean
is_zero (BallastTrial *trial, guint slot, BallastQuantity side)
{
  for (guint metric = 0; metric < trial->stored_metrics->len; metric++)
    if (slot >= trial->n_stored_slots || ballast_trial_get_sum (trial, slot, ballast_column_of (side, metric)) != 0)
      return FALSE;
  return TRUE;
}

static void
add_credit (GArray *credits, guint receiver, guint slot, BallastQuantity side)
{
  BallastCredit credit = { receiver, slot, side };

  g_array_append_val (credits, credit);
}

/* For a receiver without values: a root, or a frame of a tail's chain. */
static void
collect (Copy *self, guint receiver, guint slot, BallastQuantity side)
{
  BallastFiltering *filtering = self->filtering;
  guint symbol = get_new_scope (self, receiver)->symbol;
  guint collector = ballast_index_table_lookup (self->collectors, GUINT_TO_POINTER (receiver));

  if (is_zero (filtering->base, slot, side))
    return;

  if (collector == BALLAST_NONE)
    {
      BallastScope like = { .symbol =
                                receiver == BALLAST_ACCOUNT_TREE ? filtering->hidden_cost : filtering->hidden_frame,
                            .slot = BALLAST_NONE,
                            .origin = BALLAST_NONE };

      collector = ballast_filtering_add_scope (filtering, receiver, &like, BALLAST_COLLECTS);
      ballast_index_table_insert (self->collectors, GUINT_TO_POINTER (receiver), collector);
    }
  add_credit (filtering->credits, collector, slot, side);
  if (receiver != BALLAST_ACCOUNT_TREE)
    add_credit (filtering->table_credits,
                symbol == BALLAST_NONE || symbol == filtering->hidden_frame ? filtering->hidden_cost : symbol, slot,
                side);
}

/* A frame's exclusive cost holds that of its loops, so what a loop receives from a frame counts for both. */
static void
give_to_caller (Copy *self, const Place *place, const BallastScope *hidden, BallastQuantity side)
{
  const BallastScope *frame = get_new_scope (self, place->frame);

  if (!self->moves_cost || hidden->slot == BALLAST_NONE ||
      (has_flag (self, hidden->symbol, BALLAST_SYMBOL_OVERLAY) &&
       !has_flag (self, frame->symbol, BALLAST_SYMBOL_OVERLAY)))
    return;

  if (place->receiver != place->frame && !place->loop_is_paid)
    add_credit (self->filtering->credits, place->receiver, hidden->slot, side);
  if (frame->slot != BALLAST_NONE)
    add_credit (self->filtering->credits, place->frame, hidden->slot, side);
  else
    collect (self, place->frame, hidden->slot, side);
}

static void
drop_range (Copy *self, guint start, guint end, guint first_link)
{
  GArray *links = self->old->links;

  for (guint scope = start; scope < end; scope++)
    if (self->old->at[scope].slot != BALLAST_NONE)
      self->filtering->lost_a_frame[self->old->at[scope].symbol] = TRUE;

  for (guint i = ballast_lower_bound (links->data, links->len, sizeof (BallastLink), first_link);
       i < links->len && g_array_index (links, BallastLink, i).scope < end; i++)
    g_hash_table_add (self->cut_tails, GUINT_TO_POINTER (ballast_scopes_get_top (
                                           self->old, g_array_index (links, BallastLink, i).tail)));
}

static void
keep_link (Copy *self, guint scope, guint copy)
{
  const BallastLink *link =
      ballast_find_sorted (self->old->links->data, self->old->links->len, sizeof (BallastLink), scope);

  if (link == NULL)
    return;

  guint caller = link->caller != BALLAST_NONE ? self->places[link->caller].frame : BALLAST_NONE;
  BallastLink kept = { copy, link->tail, caller >= BALLAST_N_ACCOUNTS ? caller : BALLAST_NONE };

  g_array_append_val (self->links, kept);
  if (g_hash_table_add (self->kept_tails, GUINT_TO_POINTER (ballast_scopes_get_top (self->old, link->tail))))
    ballast_index_array_add (self->tail_queue, ballast_scopes_get_top (self->old, link->tail));
}

static guint
add_stand_in (Copy *self, const Place *above, guint scope, BallastRole role)
{
  BallastScope like = self->old->at[scope];

  like.symbol = self->filtering->hidden_frame;
  return ballast_filtering_add_scope (self->filtering, above->receiver, &like, role);
}

static guint
judge_frame (Copy *self, guint scope, const Place *above)
{
  const BallastScope *at = &self->old->at[scope];
  guint verdict = ballast_verdict_on (self->filtering->verdicts, at);

  if (above->cuts_calls)
    return BALLAST_HIDES_BOTH;

  /* In a profile of phases, a procedure's callees stand beside it, among what other procedures called. */
  if ((verdict & BALLAST_HIDES_BELOW) && self->filtering->base->has_phases &&
      !has_flag (self, at->symbol, BALLAST_SYMBOL_PHASE) && at->parent != self->old->roots[BALLAST_ACCOUNT_TREE])
    {
      self->filtering->lacked_paths = TRUE;
      return verdict & BALLAST_HIDES_SELF;
    }
  return verdict;
}

/* These two return the next scope to look at. */
static guint
copy_frame (Copy *self, guint scope, const Place *above)
{
  const BallastScope *at = &self->old->at[scope];
  guint verdict = judge_frame (self, scope, above);

  if (verdict == BALLAST_HIDES_BOTH)
    {
      give_to_caller (self, above, at, BALLAST_QUANTITY_INCLUSIVE);
      drop_range (self, scope, at->end, scope);
      return at->end;
    }

  if (verdict == BALLAST_HIDES_SELF && g_hash_table_contains (self->link_targets, GUINT_TO_POINTER (scope)))
    {
      guint copy = add_stand_in (self, above, scope, BALLAST_KEEPS_OWN);

      self->places[scope] = (Place){ copy, copy };
      return scope + 1;
    }

  if (verdict == BALLAST_HIDES_SELF)
    {
      give_to_caller (self, above, at, BALLAST_QUANTITY_EXCLUSIVE);
      self->places[scope] = (Place){ above->receiver, above->frame, .drops_statements = TRUE };
      if (ballast_scopes_get_link (self->old, scope) != BALLAST_NONE)
        keep_link (self, scope, add_stand_in (self, above, scope, BALLAST_PASSES_THROUGH));
      return scope + 1;
    }

  guint copy =
      ballast_filtering_add_scope (self->filtering, above->receiver, at,
                                   verdict == BALLAST_HIDES_BELOW ? BALLAST_ABSORBS_CALLEES : BALLAST_KEEPS_OWN);

  /* The call was made from a line that is no longer there. */
  if (above->drops_statements)
    get_new_scope (self, copy)->call_line = 0;

  self->places[scope] = (Place){ copy, copy };
  if (verdict == BALLAST_HIDES_BELOW)
    {
      drop_range (self, scope + 1, at->end, scope);
      return at->end;
    }
  keep_link (self, scope, copy);
  return scope + 1;
}

static guint
copy_statement (Copy *self, guint scope, const Place *above)
{
  const BallastScope *at = &self->old->at[scope];
  guint verdict = ballast_verdict_on (self->filtering->verdicts, at);
  gboolean cuts = (verdict & BALLAST_HIDES_BELOW) != 0;
  Place *place = &self->places[scope];

  *place = *above;
  place->cuts_calls |= cuts;
  if (above->drops_statements)
    return scope + 1;

  place->drops_statements = place->loop_is_paid = cuts;
  if (!(verdict & BALLAST_HIDES_SELF))
    place->receiver = ballast_filtering_add_scope (self->filtering, above->receiver, at,
                                                   cuts ? BALLAST_ABSORBS_CALLEES : BALLAST_KEEPS_OWN);
  /* A line's cost is already its loop's, and a loop's is already its frame's. */
  else if (at->kind == BALLAST_KIND_LOOP && above->receiver != above->frame && at->slot != BALLAST_NONE)
    add_credit (self->filtering->credits, above->receiver, at->slot,
                cuts ? BALLAST_QUANTITY_INCLUSIVE : BALLAST_QUANTITY_EXCLUSIVE);
  return scope + 1;
}

static void
copy_range (Copy *self, guint start, guint end)
{
  for (guint scope = start; scope < end;)
    {
      Place above = self->places[self->old->at[scope].parent];

      scope = (ballast_kind_is_frame (self->old->at[scope].kind) ? copy_frame : copy_statement) (self, scope, &above);
    }
}

static void
drop_outside_focus (Copy *self, guint start, guint end)
{
  const GArray *focus = self->filtering->focus;

  for (guint i = focus != NULL ? ballast_lower_bound (focus->data, focus->len, sizeof (guint32), start) : 0;
       focus != NULL && i < focus->len && ballast_index_at (focus, i) < end; i++)
    {
      drop_range (self, start, ballast_index_at (focus, i), start);
      start = self->old->at[ballast_index_at (focus, i)].end;
    }
  drop_range (self, start, end, start);
}

static void
copy_focus (Copy *self)
{
  for (guint i = 0; i < self->filtering->focus->len; i++)
    {
      guint scope = ballast_index_at (self->filtering->focus, i);

      self->places[self->old->at[scope].parent] = (Place){ BALLAST_ACCOUNT_TREE, BALLAST_ACCOUNT_TREE };
      copy_range (self, scope, self->old->at[scope].end);
    }
}

/* Calls of the focus that may be recursive stay in their tail, whether or not a kept scope leads there. */
static gboolean
has_inner_focus (Copy *self, guint top)
{
  const GArray *focus = self->filtering->focus;
  guint symbol = self->old->at[ballast_index_at (focus, 0)].symbol;

  for (guint scope = top; scope < self->old->at[top].end; scope++)
    if (self->old->at[scope].symbol == symbol && self->old->at[scope].slot != BALLAST_NONE)
      return ballast_find_sorted (focus->data, focus->len, sizeof (guint32), scope) == NULL;
  return FALSE;
}

/* A tail that both kept and hidden scopes lead to still has the hidden part of its cost, as do the tails behind it. */
static void
mark_undivided (Copy *self, GHashTable *new_starts)
{
  g_autoptr (GArray) stack = ballast_index_array_new ();
  g_autoptr (GHashTable) marked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->tail_queue->len; i++)
    if (g_hash_table_contains (self->cut_tails, GUINT_TO_POINTER (ballast_index_at (self->tail_queue, i))))
      ballast_index_array_add (stack, ballast_index_at (self->tail_queue, i));

  while (stack->len > 0)
    {
      guint top = ballast_index_array_pop (stack);
      guint start = ballast_index_table_lookup (new_starts, GUINT_TO_POINTER (top));
      guint end = start + 1;

      if (!g_hash_table_add (marked, GUINT_TO_POINTER (top)))
        continue;

      while (end < self->filtering->trial->scopes.length && get_new_scope (self, end)->parent >= start)
        end++;
      for (guint scope = start; scope < MIN (end, self->filtering->trial->scopes.length); scope++)
        get_new_scope (self, scope)->is_undivided = TRUE;
      for (guint i = ballast_lower_bound (self->links->data, self->links->len, sizeof (BallastLink), start);
           i < self->links->len && g_array_index (self->links, BallastLink, i).scope < end; i++)
        ballast_index_array_add (stack,
                                 ballast_scopes_get_top (self->old, g_array_index (self->links, BallastLink, i).tail));
    }
}

static void
copy_tails (Copy *self)
{
  guint root = self->old->roots[BALLAST_ACCOUNT_TAILS];
  g_autoptr (GHashTable) linked = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) new_starts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->old->links->len; i++)
    g_hash_table_add (linked, GUINT_TO_POINTER (ballast_scopes_get_top (
                                  self->old, g_array_index (self->old->links, BallastLink, i).tail)));
  for (guint top = root + 1; top < self->old->at[root].end; top = self->old->at[top].end)
    if ((self->filtering->focus != NULL ? has_inner_focus (self, top)
                                        : !g_hash_table_contains (linked, GUINT_TO_POINTER (top))) &&
        g_hash_table_add (self->kept_tails, GUINT_TO_POINTER (top)))
      ballast_index_array_add (self->tail_queue, top);

  for (guint i = 0; i < self->tail_queue->len; i++)
    {
      guint top = ballast_index_at (self->tail_queue, i);

      ballast_index_table_insert (new_starts, GUINT_TO_POINTER (top), self->filtering->trial->scopes.length);
      copy_range (self, top, self->old->at[top].end);
    }

  for (guint top = root + 1; top < self->old->at[root].end; top = self->old->at[top].end)
    if (!g_hash_table_contains (self->kept_tails, GUINT_TO_POINTER (top)))
      drop_outside_focus (self, top, self->old->at[top].end);

  mark_undivided (self, new_starts);
  for (guint i = 0; i < self->links->len; i++)
    {
      const BallastLink *link = &g_array_index (self->links, BallastLink, i);

      ballast_scopes_link (&self->filtering->trial->scopes, link->scope, self->places[link->tail].receiver,
                           link->caller);
    }
}

static Copy
copy_new (BallastFiltering *filtering, Place *places)
{
  return (Copy){
    .filtering = filtering,
    .old = &filtering->base->scopes,
    .places = places,
    .collectors = g_hash_table_new (NULL, NULL),
    .link_targets = g_hash_table_new (NULL, NULL),
    .kept_tails = g_hash_table_new (NULL, NULL),
    .cut_tails = g_hash_table_new (NULL, NULL),
    .tail_queue = ballast_index_array_new (),
    .links = g_array_new (FALSE, FALSE, sizeof (BallastLink)),
  };
}

static void
copy_clear (Copy *self)
{
  g_free (self->places);
  g_hash_table_unref (self->collectors);
  g_hash_table_unref (self->link_targets);
  g_hash_table_unref (self->kept_tails);
  g_hash_table_unref (self->cut_tails);
  g_array_unref (self->tail_queue);
  g_array_unref (self->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Copy, copy_clear)

void
ballast_filtering_copy_contexts (BallastFiltering *filtering)
{
  g_auto (Copy) copy = copy_new (filtering, g_new0 (Place, filtering->base->scopes.length));
  guint tree = copy.old->roots[BALLAST_ACCOUNT_TREE];

  for (guint account = 0; account < BALLAST_N_ACCOUNTS; account++)
    copy.places[copy.old->roots[account]] = (Place){ account, account };
  for (guint i = 0; i < copy.old->links->len; i++)
    g_hash_table_add (copy.link_targets, GUINT_TO_POINTER (g_array_index (copy.old->links, BallastLink, i).tail));

  copy.moves_cost = TRUE;
  if (filtering->focus != NULL)
    {
      copy_focus (&copy);
      drop_outside_focus (&copy, tree + 1, copy.old->at[tree].end);
    }
  else
    copy_range (&copy, tree + 1, copy.old->at[tree].end);
  copy_tails (&copy);
}

/* What lies inside a procedure of the table is a part of its own cost, wherever it is shown. */
void
ballast_filtering_copy_insides (BallastFiltering *filtering, const guint32 *copies)
{
  g_auto (Copy) copy = copy_new (filtering, g_new0 (Place, filtering->base->scopes.length));
  guint table = copy.old->roots[BALLAST_ACCOUNT_PROCEDURES];

  for (guint scope = table + 1; scope < copy.old->at[table].end; scope = copy.old->at[scope].end)
    {
      guint symbol = copy.old->at[scope].symbol;

      copy.places[scope] = (Place){ copies[symbol], copies[symbol] };
      if (copies[symbol] != BALLAST_NONE && !(filtering->verdicts[symbol].on_frames & BALLAST_HIDES_BELOW))
        copy_range (&copy, scope + 1, copy.old->at[scope].end);
      else
        drop_range (&copy, scope + 1, copy.old->at[scope].end, scope);
    }
}
