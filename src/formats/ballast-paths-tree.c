/*
 * Builds the context tree and the path tails from stored call paths.
 *
 * A file keeps the last D frames of a stack. The callees of a scope are therefore the stored paths that extend its last
 * D - 1 frames, its "context". Where no thread reaches a context in more than one way, those paths are exact and go
 * below each scope with that context, on the threads that came that way. Otherwise they go into a tail of their own,
 * once, and the scopes link to it. Complete paths are the case in which no context is reached twice.
 */

#include "formats/ballast-paths-private.h"
#include "model/ballast-arrays-private.h"

typedef struct
{
  guint32 context; /* the path whose children are this one's callees, or BALLAST_NONE */
  guint32 tail;    /* as a context: the last scope of its tail, or BALLAST_NONE */
  GArray *ways_in; /* as a context: the slots that reach it; nullable */
  guint32 is_shared : 1;
  guint32 is_placed : 1;
  guint32 leads_to_unreached : 1; /* to stored paths to which there is no other way */
} PathState;

/* A scope whose children are still to be added. */
typedef struct
{
  guint32 scope;
  guint32 path;
  guint32 slot;
  gboolean is_part; /* the slot has only some of the path's threads */
} Pending;

typedef struct
{
  const BallastPaths *trie;
  const BallastPathElements *elements;
  gpointer reader;
  PathState *states;
  GArray *pending;
  double *record;
  gboolean is_cut;
} Tree;

static gboolean
has_real_children (const BallastPaths *trie, guint path)
{
  for (guint child = ballast_paths_get (trie, path)->first_child; child != BALLAST_NONE;
       child = ballast_paths_get (trie, child)->next_sibling)
    if (!ballast_paths_get (trie, child)->overlay)
      return TRUE;
  return FALSE;
}

static guint
find_context (const BallastPaths *trie, guint path)
{
  guint context = path;

  if (ballast_paths_get (trie, path)->length == trie->depth && !trie->is_complete)
    {
      g_autoptr (GArray) elements = ballast_paths_list_elements_backwards (trie, path);

      ballast_index_array_pop (elements);
      context = ballast_paths_find (trie, BALLAST_NONE, ballast_index_array_pop (elements));
      while (elements->len > 0 && context != BALLAST_NONE)
        context = ballast_paths_find (trie, context, ballast_index_array_pop (elements));
    }
  return context != BALLAST_NONE && has_real_children (trie, context) ? context : BALLAST_NONE;
}

/* The slot of the scope that a path stands for. That of a single procedure is its part as a root. */
static guint
get_scope_slot (Tree *tree, guint path)
{
  const BallastPath *at = ballast_paths_get (tree->trie, path);

  return at->length == 1 ? tree->elements->get_root_slot (tree->reader, at->element) : at->slot;
}

/* The threads on which the slot's calls made calls. */
static GArray *
list_calling_threads (Tree *tree, guint slot)
{
  GArray *threads = ballast_trial_builder_list_threads (tree->trie->builder, slot);
  guint n_kept = 0;

  for (guint i = 0; i < threads->len; i++)
    {
      ballast_trial_builder_get_record (tree->trie->builder, slot, ballast_index_at (threads, i), tree->record);
      if (ballast_paths_record_has_callees (tree->trie, tree->record))
        g_array_index (threads, guint32, n_kept++) = ballast_index_at (threads, i);
    }
  return g_array_set_size (threads, n_kept);
}

/* A context is shared unless, on each thread that has callees of it, exactly one way in made calls. */
static gboolean
is_shared (Tree *tree, guint context)
{
  const BallastPaths *trie = tree->trie;
  GArray *ways_in = tree->states[context].ways_in;
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ways_in->len; i++)
    {
      g_autoptr (GArray) threads = list_calling_threads (tree, ballast_index_at (ways_in, i));

      for (guint j = 0; j < threads->len; j++)
        if (!g_hash_table_add (reached, GUINT_TO_POINTER (ballast_index_at (threads, j))))
          return TRUE;
    }

  for (guint child = ballast_paths_get (trie, context)->first_child; child != BALLAST_NONE;
       child = ballast_paths_get (trie, child)->next_sibling)
    {
      const BallastPath *path = ballast_paths_get (trie, child);

      if (path->overlay || path->slot == BALLAST_NONE)
        continue;

      g_autoptr (GArray) threads = ballast_trial_builder_list_threads (trie->builder, path->slot);

      for (guint j = 0; j < threads->len; j++)
        if (!g_hash_table_contains (reached, GUINT_TO_POINTER (ballast_index_at (threads, j))))
          return TRUE;
    }
  return FALSE;
}

static guint
count_ways_in (Tree *tree, guint context)
{
  return tree->states[context].ways_in != NULL ? tree->states[context].ways_in->len : 0;
}

static void
study_contexts (Tree *tree)
{
  const BallastPaths *trie = tree->trie;

  for (guint path = 0; path < trie->paths->len; path++)
    tree->states[path] = (PathState){ .context = BALLAST_NONE, .tail = BALLAST_NONE };

  for (guint path = 0; path < trie->paths->len; path++)
    {
      guint context = ballast_paths_get (trie, path)->overlay ? BALLAST_NONE : find_context (trie, path);
      guint slot = get_scope_slot (tree, path);

      tree->states[path].context = context;
      if (context == BALLAST_NONE || slot == BALLAST_NONE)
        continue;
      if (tree->states[context].ways_in == NULL)
        tree->states[context].ways_in = ballast_index_array_new ();
      ballast_index_array_add (tree->states[context].ways_in, slot);
      tree->is_cut = tree->is_cut || (context != path && ballast_paths_slot_has_callees (trie, slot));
    }

  for (guint path = 0; path < trie->paths->len; path++)
    tree->states[path].is_shared = count_ways_in (tree, path) > 1 && is_shared (tree, path);

  for (guint path = trie->paths->len; path-- > 0;)
    {
      const BallastPath *at = ballast_paths_get (trie, path);

      if (at->length > 1 && (at->slot != BALLAST_NONE || tree->states[path].leads_to_unreached) &&
          count_ways_in (tree, at->parent) == 0 && at->overlay == ballast_paths_get (trie, at->parent)->overlay)
        tree->states[at->parent].leads_to_unreached = TRUE;
    }
}

/* The slot itself if all its threads are among @threads, else a copy for those that are, or BALLAST_NONE. */
static guint
restrict_slot (Tree *tree, guint slot, GArray *threads)
{
  const BallastPaths *trie = tree->trie;
  BallastTrial *trial = ballast_trial_builder_peek (trie->builder);
  g_autoptr (GArray) kept = ballast_index_array_new ();
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < threads->len; i++)
    if (ballast_trial_builder_get_record (trie->builder, slot, ballast_index_at (threads, i), tree->record))
      {
        ballast_index_array_add (kept, ballast_index_at (threads, i));
        g_array_append_vals (records, tree->record, ballast_column_count (trial->stored_metrics->len));
      }

  if (kept->len == 0)
    return BALLAST_NONE;
  if (trial->values == NULL || kept->len == ballast_summaries_get (trial->summaries, slot, BALLAST_COLUMN_CALLS).n_ran)
    return slot;
  return ballast_trial_builder_add_computed_slot (trie->builder, (guint32 *) kept->data, (double *) records->data,
                                                  kept->len);
}

/* Adds the scope of @path below @parent, for @threads or, if that is NULL, for all. */
static void
place (Tree *tree, guint parent, guint path, GArray *threads)
{
  const BallastPaths *trie = tree->trie;
  guint whole_slot = get_scope_slot (tree, path);
  guint slot = whole_slot;

  if (slot != BALLAST_NONE && threads != NULL && (slot = restrict_slot (tree, slot, threads)) == BALLAST_NONE)
    return;

  guint symbol = tree->elements->get_symbol (tree->reader, ballast_paths_get (trie, path)->element);
  Pending pending = {
    .scope = ballast_trial_builder_add_scope (trie->builder, parent, symbol, slot, BALLAST_KIND_PROCEDURE),
    .path = path,
    .slot = slot,
    .is_part = slot != whole_slot,
  };

  tree->states[path].is_placed = TRUE;
  g_array_append_val (tree->pending, pending);
}

/* A path without values only leads to longer ones. It gets a scope unless those are reached another way. */
static void
place_children (Tree *tree, guint parent, guint path, gboolean overlays, GArray *threads)
{
  for (guint child = ballast_paths_get (tree->trie, path)->first_child; child != BALLAST_NONE;
       child = ballast_paths_get (tree->trie, child)->next_sibling)
    {
      const BallastPath *at = ballast_paths_get (tree->trie, child);

      if (at->overlay == overlays && (at->slot != BALLAST_NONE || tree->states[child].leads_to_unreached))
        place (tree, parent, child, threads);
    }
}

static guint
add_chain (Tree *tree, guint path)
{
  g_autoptr (GArray) elements = ballast_paths_list_elements_backwards (tree->trie, path);
  guint scope = BALLAST_ACCOUNT_TAILS;

  while (elements->len > 0)
    scope = ballast_trial_builder_add_scope (
        tree->trie->builder, scope, tree->elements->get_symbol (tree->reader, ballast_index_array_pop (elements)),
        BALLAST_NONE, BALLAST_KIND_PROCEDURE);
  return scope;
}

static guint
ensure_tail (Tree *tree, guint context)
{
  PathState *state = &tree->states[context];

  if (state->tail == BALLAST_NONE)
    {
      state->is_shared = TRUE;
      state->tail = add_chain (tree, context);
      place_children (tree, state->tail, context, FALSE, NULL);
    }
  return state->tail;
}

static void
add_children (Tree *tree, const Pending *scope)
{
  const BallastPaths *trie = tree->trie;
  guint context = tree->states[scope->path].context;
  g_autoptr (GArray) threads = scope->is_part ? ballast_trial_builder_list_threads (trie->builder, scope->slot) : NULL;

  place_children (tree, scope->scope, scope->path, TRUE, threads);
  if (context == BALLAST_NONE)
    return;

  if (tree->states[context].is_shared)
    {
      /* All the parts of a path link or none does, so that Callers finds the path's whole value behind the link. */
      if (scope->slot == BALLAST_NONE || ballast_paths_slot_has_callees (trie, get_scope_slot (tree, scope->path)))
        ballast_trial_builder_link_scope (trie->builder, scope->scope, ensure_tail (tree, context));
      return;
    }

  if (count_ways_in (tree, context) > 1)
    {
      g_clear_pointer (&threads, g_array_unref);
      threads = list_calling_threads (tree, scope->slot);
    }
  place_children (tree, scope->scope, context, FALSE, threads);
}

static gboolean
add_pending (Tree *tree, GCancellable *cancellable, GError **error)
{
  while (tree->pending->len > 0)
    {
      Pending scope = g_array_index (tree->pending, Pending, tree->pending->len - 1);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      g_array_set_size (tree->pending, tree->pending->len - 1);
      add_children (tree, &scope);
    }
  return TRUE;
}

/* Keeps a path that no root leads to: samples of a timer without call paths, or what is left in an edited file. */
static void
place_orphan (Tree *tree, guint path)
{
  const BallastPaths *trie = tree->trie;
  const BallastPath *at = ballast_paths_get (trie, path);
  const BallastPath *parent = ballast_paths_get (trie, at->parent);
  guint procedure = tree->elements->get_scope (tree->reader, parent->element);

  if (!at->overlay)
    ensure_tail (tree, at->parent);
  else if (parent->length == 1 && procedure != BALLAST_NONE)
    place (tree, procedure, path, NULL);
  else
    place (tree, add_chain (tree, at->parent), path, NULL);
}

static gboolean
place_paths (Tree *tree, GCancellable *cancellable, GError **error)
{
  const BallastPaths *trie = tree->trie;

  for (guint i = 0; i < trie->path_of_element->len; i++)
    if (tree->elements->get_root_slot (tree->reader, i) != BALLAST_NONE)
      place (tree, BALLAST_ACCOUNT_TREE, ballast_paths_find (trie, BALLAST_NONE, i), NULL);
  if (!add_pending (tree, cancellable, error))
    return FALSE;

  /* Overlays come last, so that each finds the path that it belongs to already placed. */
  for (guint overlays = FALSE; overlays <= TRUE; overlays++)
    for (guint path = 0; path < trie->paths->len; path++)
      {
        const BallastPath *at = ballast_paths_get (trie, path);

        if (at->length == 1 || at->slot == BALLAST_NONE || at->overlay != overlays || tree->states[path].is_placed)
          continue;
        place_orphan (tree, path);
        if (!add_pending (tree, cancellable, error))
          return FALSE;
      }
  return TRUE;
}

gboolean
ballast_paths_build_tree (const BallastPaths *self, const BallastPathElements *elements, gpointer reader,
                          GCancellable *cancellable, GError **error)
{
  g_autofree PathState *states = g_new0 (PathState, self->paths->len);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_autofree double *record =
      g_new (double, ballast_column_count (ballast_trial_builder_peek (self->builder)->stored_metrics->len));
  Tree tree = { self, elements, reader, states, pending, record };

  study_contexts (&tree);

  gboolean is_built = place_paths (&tree, cancellable, error);

  for (guint path = 0; path < self->paths->len; path++)
    {
      tree.is_cut |= states[path].tail != BALLAST_NONE;
      g_clear_pointer (&states[path].ways_in, g_array_unref);
    }
  ballast_trial_builder_set_path_depth (self->builder, tree.is_cut ? self->depth : 0);
  return is_built;
}
