/* Turns the timers into a trial's scopes, once all their values are read. */

#include "formats/tau/ballast-ppk-layout-private.h"
#include "formats/tau/ballast-tau-names-private.h"
#include "formats/tau/ballast-tau-timers-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

guint
ballast_tau_ensure_symbol (BallastTauBuilder *self, guint element)
{
  BallastTauElement *at = ballast_tau_element (self, element);

  if (at->symbol == BALLAST_NONE)
    {
      const char *full_name = at->throttled_text != NULL && !at->has_plain_timer ? at->throttled_text : at->text;
      g_auto (BallastTauName) name = { 0 };

      ballast_tau_name_parse (&name, full_name);
      at->symbol = ballast_trial_builder_add_symbol (self->builder, &(BallastSymbol){
                                                                        .full_name = full_name,
                                                                        .name = name.name,
                                                                        .file = name.file,
                                                                        .groups = at->groups,
                                                                        .line = name.line,
                                                                        .last_line = name.last_line,
                                                                        .flags = at->flags,
                                                                    });
    }
  return at->symbol;
}

double
ballast_tau_get_sum (BallastTauBuilder *self, guint slot, guint column)
{
  return ballast_summaries_get_sum (ballast_trial_builder_peek (self->builder)->summaries, slot, column);
}

gboolean
ballast_tau_path_is_recursive (BallastTauBuilder *self, guint path)
{
  const BallastPath *last = ballast_tau_path (self, path);

  for (guint above = last->parent; above != BALLAST_NONE; above = ballast_tau_path (self, above)->parent)
    if (ballast_tau_path (self, above)->element == last->element)
      return TRUE;
  return FALSE;
}

gboolean
ballast_tau_slot_has_values (BallastTauBuilder *self, guint slot)
{
  BallastSummaries *summaries = ballast_trial_builder_peek (self->builder)->summaries;

  for (guint column = 0; column < self->n_columns && slot != BALLAST_NONE; column++)
    if (ballast_summaries_get_sum (summaries, slot, column) != 0)
      return TRUE;
  return FALSE;
}

/* The path of the same frames with the last one first, or BALLAST_NONE. */
static guint
find_rotated_path (BallastTauBuilder *self, guint path)
{
  g_autoptr (GArray) frames = ballast_paths_list_elements_backwards (&self->trie, path);
  guint rotated = ballast_paths_find (&self->trie, BALLAST_NONE, ballast_index_at (frames, 0));

  while (frames->len > 1 && rotated != BALLAST_NONE)
    rotated = ballast_paths_find (&self->trie, rotated, ballast_index_array_pop (frames));
  return rotated;
}

/* In the path of a call site, TAU writes the outermost frame last. A path that fits neither order is no evidence. */
static void
mend_call_sites (BallastTauBuilder *self)
{
  for (guint i = self->trie.paths->len; i-- > 0;)
    {
      BallastPath path = *ballast_tau_path (self, i);

      if (path.length < 3 || path.slot == BALLAST_NONE ||
          !g_str_has_prefix (ballast_tau_element (self, path.element)->text, "[CALLSITE]"))
        continue;

      guint caller = find_rotated_path (self, path.parent);

      if (caller == path.parent ||
          (caller == BALLAST_NONE && ballast_tau_path (self, path.parent)->slot != BALLAST_NONE))
        continue;
      ballast_tau_path (self, i)->slot = BALLAST_NONE;
      if (caller != BALLAST_NONE)
        {
          BallastPath *mended = ballast_tau_path (self, ballast_paths_add (&self->trie, caller, path.element));

          mended->slot = path.slot;
          mended->original = TRUE;
        }
    }
}

/* In a profile of phases, only a phase or a root has anything below it. */
static gboolean
records_phases (BallastTauBuilder *self)
{
  gboolean has_phase = FALSE;

  for (guint i = 0; i < self->trie.paths->len; i++)
    {
      const BallastPath *path = ballast_tau_path (self, i);

      if (path->length == 1 || path->overlay || path->slot == BALLAST_NONE)
        continue;

      const BallastTauElement *above = ballast_tau_element (self, ballast_tau_path (self, path->parent)->element);

      has_phase |= (above->flags & BALLAST_SYMBOL_PHASE) != 0;
      if (path->length > 2 || (!(above->flags & BALLAST_SYMBOL_PHASE) && above->arrivals != NULL))
        return FALSE;
    }
  return has_phase;
}

/* Unlinks the paths that hold nothing, now that all values and groups are known. Returns whether any is left. */
static gboolean
prune_paths (BallastTauBuilder *self)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->trie.paths->len; i++)
    {
      BallastPath *path = ballast_tau_path (self, i);

      if (!path->original || !ballast_tau_slot_has_values (self, path->slot))
        path->slot = BALLAST_NONE;
      path->overlay = (ballast_tau_element (self, path->element)->flags & BALLAST_SYMBOL_OVERLAY) ||
                      (path->parent != BALLAST_NONE && ballast_tau_path (self, path->parent)->overlay);
      path->first_child = BALLAST_NONE;
      has_any |= path->slot != BALLAST_NONE;
    }

  for (guint i = self->trie.paths->len; i-- > 0;)
    {
      BallastPath *path = ballast_tau_path (self, i);

      if (path->parent == BALLAST_NONE || (path->slot == BALLAST_NONE && path->first_child == BALLAST_NONE))
        continue;
      path->next_sibling = ballast_tau_path (self, path->parent)->first_child;
      ballast_tau_path (self, path->parent)->first_child = i;

      if (path->slot != BALLAST_NONE && !path->overlay)
        {
          BallastTauElement *element = ballast_tau_element (self, path->element);

          if (element->arrivals == NULL)
            element->arrivals = ballast_index_array_new ();
          ballast_index_array_add (element->arrivals, i);
          self->trie.depth = MAX (self->trie.depth, path->length);
        }
    }
  return has_any;
}

/* A sampled profile that was converted from another format has 0 for all calls. */
static gboolean
counts_calls (BallastTauBuilder *self)
{
  GArray *timers = ballast_trial_builder_peek (self->builder)->timers;

  for (guint i = 0; i < timers->len; i++)
    if (ballast_tau_get_sum (self, g_array_index (timers, BallastTimer, i).slot, BALLAST_COLUMN_CALLS) != 0)
      return TRUE;
  return FALSE;
}

static guint
get_symbol (gpointer self, guint element)
{
  return ballast_tau_ensure_symbol (self, element);
}

static guint
get_scope (gpointer self, guint element)
{
  return ballast_tau_element (self, element)->scope;
}

static guint
get_root_slot (gpointer self, guint element)
{
  return ballast_tau_element (self, element)->root_slot;
}

static gboolean
has_triggered_events (BallastTrial *trial)
{
  for (guint event = 0; event < ballast_events_count (trial->events); event++)
    if (ballast_events_get_total (trial->events, event, NULL)->count > 0)
      return TRUE;
  return FALSE;
}

gboolean
ballast_tau_builder_finish (BallastTauBuilder *self, GCancellable *cancellable, GError **error)
{
  BallastTrial *trial = ballast_trial_builder_peek (self->builder);

  if (self->refusal != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->refusal));
      return FALSE;
    }

  ballast_trial_builder_seal (self->builder);
  self->sums = ballast_slot_sums_new (self->builder);
  ballast_trial_builder_set_has_calls (self->builder, counts_calls (self));
  self->trie.is_complete = g_strcmp0 (ballast_trial_lookup_metadata (trial, BALLAST_PPK_PATHS_KEY, BALLAST_NONE),
                                      BALLAST_PPK_PATHS_COMPLETE) == 0;
  ballast_tau_merge_spellings (self);
  if (!self->trie.is_complete)
    mend_call_sites (self);

  gboolean has_timers = prune_paths (self);
  if (self->n_metrics == 0 || !(has_timers || has_triggered_events (trial)))
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The profile holds no timer with values."));
      return FALSE;
    }

  ballast_trial_builder_set_has_phases (self->builder, records_phases (self));
  ballast_tau_build_procedures (self);
  ballast_tau_find_roots (self);
  if (!ballast_paths_build_tree (&self->trie, &(BallastPathElements){ get_symbol, get_scope, get_root_slot }, self,
                                 cancellable, error))
    return FALSE;

  if (!has_timers)
    ballast_trial_builder_add_notice (
        self->builder, "%s",
        _ ("The profile holds user events, but no timer. The Details page and “ballast-cli events” list them."));
  ballast_tau_notice_namesakes (self);
  return TRUE;
}
