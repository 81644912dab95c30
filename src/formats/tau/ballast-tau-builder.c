/* Collects TAU's timers, and parses their names into paths. */

#include "formats/tau/ballast-tau-names-private.h"
#include "formats/tau/ballast-tau-timers-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

#define MAX_PATHS 20000000

static void
element_clear (gpointer data)
{
  BallastTauElement *element = data;

  g_free (element->groups);
  g_clear_pointer (&element->arrivals, g_array_unref);
}

BallastTauBuilder *
ballast_tau_builder_new (BallastTrialBuilder *builder)
{
  BallastTauBuilder *self = g_new0 (BallastTauBuilder, 1);

  self->builder = builder;
  self->text = g_string_chunk_new (1 << 16);
  self->timer_of_hash = g_hash_table_new (NULL, NULL);
  self->invalid_names = g_hash_table_new (NULL, NULL);
  self->element_of_text = g_hash_table_new (g_str_hash, g_str_equal);
  self->elements = g_array_new (FALSE, FALSE, sizeof (BallastTauElement));
  g_array_set_clear_func (self->elements, element_clear);
  ballast_paths_init (&self->trie, builder);
  self->spellings = g_array_new (FALSE, FALSE, sizeof (BallastTauSpelling));
  self->repeated_slots = g_hash_table_new (NULL, NULL);
  self->last_name = g_string_new (NULL);
  self->last_steps = g_array_new (FALSE, FALSE, sizeof (BallastTauStep));
  self->last_groups = g_string_new (NULL);
  self->joined_groups = g_strdup ("");
  self->scratch = g_string_new (NULL);
  return self;
}

void
ballast_tau_builder_free (BallastTauBuilder *self)
{
  g_hash_table_unref (self->timer_of_hash);
  g_hash_table_unref (self->invalid_names);
  g_hash_table_unref (self->element_of_text);
  g_string_chunk_free (self->text);
  g_array_unref (self->elements);
  ballast_paths_clear (&self->trie);
  g_array_unref (self->spellings);
  g_hash_table_unref (self->repeated_slots);
  g_string_free (self->last_name, TRUE);
  g_array_unref (self->last_steps);
  g_string_free (self->last_groups, TRUE);
  g_free (self->joined_groups);
  g_string_free (self->scratch, TRUE);
  g_clear_error (&self->refusal);
  g_clear_pointer (&self->sums, ballast_slot_sums_free);
  g_free (self);
}

void
ballast_tau_builder_set_metrics (BallastTauBuilder *self, const char *const *names, guint n_names)
{
  for (guint i = 0; i < n_names; i++)
    {
      g_autofree char *name = g_strstrip (g_strdup (names[i]));
      BallastCombine combine = BALLAST_COMBINE_SUM;
      const char *unit = ballast_tau_metric_guess_unit (name, names, n_names, &combine);

      ballast_trial_builder_add_metric (self->builder, name, unit, combine);
    }
  self->n_metrics = n_names;
  self->n_columns = ballast_column_count (n_names);
}

static guint
ensure_element (BallastTauBuilder *self, const char *start, const char *end, gboolean is_flat)
{
  g_string_truncate (self->scratch, 0);

  char *text = g_strstrip (g_string_append_len (self->scratch, start, end - start)->str);
  gsize plain_length = ballast_tau_name_measure_unthrottled (text);
  const char *throttled_text = text[plain_length] != '\0' ? g_string_chunk_insert_const (self->text, text) : NULL;

  text[plain_length] = '\0';

  guint index = ballast_index_table_lookup (self->element_of_text, text);

  if (index == BALLAST_NONE)
    {
      BallastTauElement added = {
        .text = g_string_chunk_insert (self->text, text),
        .flags = ballast_tau_name_is_overlay (text) ? BALLAST_SYMBOL_OVERLAY : 0,
        .path = ballast_paths_add (&self->trie, BALLAST_NONE, self->elements->len),
        .symbol = BALLAST_NONE,
        .scope = BALLAST_NONE,
        .root_slot = BALLAST_NONE,
      };

      index = self->elements->len;
      g_array_append_val (self->elements, added);
      ballast_index_table_insert (self->element_of_text, added.text, index);
    }

  BallastTauElement *element = ballast_tau_element (self, index);

  element->has_plain_timer |= is_flat && throttled_text == NULL;
  if (throttled_text != NULL)
    {
      element->throttled_text = throttled_text;
      element->flags |= BALLAST_SYMBOL_THROTTLED;
    }
  return index;
}

/* Each group once, trimmed. Both lists are nullable. */
static char *
join_groups (const char *known, const char *added)
{
  g_autofree char *all = g_strjoin ("|", known != NULL ? known : "", added, NULL);
  g_auto (GStrv) names = g_strsplit (all, "|", -1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *joined = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL; i++)
    if (*g_strstrip (names[i]) != '\0' && g_hash_table_add (seen, names[i]))
      g_string_append_printf (joined, "%s%s", joined->len > 0 ? "|" : "", names[i]);
  return g_string_free (joined, FALSE);
}

static void
add_groups (BallastTauElement *element, const char *groups)
{
  static const struct
  {
    const char *group;
    BallastSymbolFlags flag;
  } meanings[] = {
    { "TAU_DISABLE", BALLAST_SYMBOL_THROTTLED },      { "TAU_PHASE", BALLAST_SYMBOL_PHASE },
    { "TAU_PARAM", BALLAST_SYMBOL_OVERLAY },          { "TAU_SAMPLE", BALLAST_SYMBOL_OVERLAY },
    { "TAU_SAMPLE_CONTEXT", BALLAST_SYMBOL_OVERLAY }, { "TAU_UNWIND", BALLAST_SYMBOL_OVERLAY },
    { "TAU_CALLSITE", BALLAST_SYMBOL_OVERLAY },
  };
  g_autofree char *joined = join_groups (element->groups, groups);
  g_auto (GStrv) names = g_strsplit (joined, "|", -1);

  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (g_strv_contains ((const char *const *) names, meanings[i].group))
      element->flags |= meanings[i].flag;

  g_free (element->groups);
  element->groups = *joined != '\0' ? g_steal_pointer (&joined) : NULL;
}

/* Other writers than TAU may leave out the spaces around the arrows of what they declare to be a path. */
static char *
space_arrows (const char *name, const char *groups)
{
  GString *spaced = g_string_new (name);

  if (groups != NULL && strstr (groups, "TAU_CALLPATH") != NULL && ballast_tau_path_find_arrow (name) == NULL)
    g_string_replace (spaced, "=>", " =>", 0);
  return g_string_free (spaced, FALSE);
}

/* Paths mostly come in the order of a walk. Keeps the steps that @name shares with the one before, and returns the
 * last. */
static BallastTauStep
resume_steps (BallastTauBuilder *self, const char *name, gboolean is_original)
{
  const BallastTauStep *steps = (const BallastTauStep *) self->last_steps->data;
  gsize n_shared = ballast_measure_shared_start (name, self->last_name->str, MIN (strlen (name), self->last_name->len));
  guint n_steps = ballast_lower_bound (steps, self->last_steps->len, sizeof *steps, n_shared + 1);
  if (n_steps > 0 && is_original && !ballast_tau_path (self, steps[n_steps - 1].path)->original)
    n_steps = 0;

  BallastTauStep last = n_steps > 0 ? steps[n_steps - 1] : (BallastTauStep){ 0, BALLAST_NONE };

  g_array_set_size (self->last_steps, n_steps);
  g_string_assign (self->last_name, name);
  return last;
}

/* The path that takes the timer's values, or BALLAST_NONE if they only repeat others. */
static guint
parse_timer (BallastTauBuilder *self, const char *stored_name, const char *groups)
{
  g_autofree char *name = space_arrows (stored_name, groups);
  gboolean is_flat = ballast_tau_path_find_arrow (name) == NULL;
  gboolean is_original = is_flat || groups == NULL || strstr (groups, "TAU_CALLPATH_DERIVED") == NULL;
  BallastTauStep shared = resume_steps (self, name, is_original);
  guint path = shared.path;
  guint element = BALLAST_NONE;

  for (const char *start = name + shared.end; start != NULL;)
    {
      const char *arrow = ballast_tau_path_find_arrow (start);
      guint parent = path;

      element = ensure_element (self, start, arrow != NULL ? arrow : start + strlen (start), is_flat);
      path = ballast_paths_find (&self->trie, parent, element);
      if (path == BALLAST_NONE)
        path = ballast_paths_add (&self->trie, parent, element);
      ballast_tau_path (self, path)->original |= is_original;
      start = arrow != NULL ? arrow + 2 : NULL;
      if (start != NULL)
        g_array_append_vals (self->last_steps, &(BallastTauStep){ start - name, path }, 1);
    }

  if (is_flat)
    add_groups (ballast_tau_element (self, element), groups);

  /* Of ParaProf's paths, only its summaries of samples say anything new. The rest are the tails of longer ones. */
  return is_original || g_str_has_prefix (ballast_tau_element (self, element)->text, "[SUMMARY]") ? path : BALLAST_NONE;
}

static const BallastTimer *
get_timer (BallastTauBuilder *self, guint timer)
{
  return &g_array_index (ballast_trial_builder_peek (self->builder)->timers, BallastTimer, timer);
}

/* It lasts until the scratch text is used again. */
static const char *
spell_timer (BallastTauBuilder *self, guint timer)
{
  return ballast_timer_spell (get_timer (self, timer), self->scratch);
}

/* If there is no timer of this name, @key gets the one to file it under. */
static guint
find_timer (BallastTauBuilder *self, const char *name, guint *key)
{
  for (*key = ballast_tau_name_hash (name);; ++*key)
    {
      guint timer = ballast_index_table_lookup (self->timer_of_hash, GUINT_TO_POINTER (*key));

      if (timer == BALLAST_NONE)
        return timer;

      const char *invalid = g_hash_table_lookup (self->invalid_names, GUINT_TO_POINTER (timer));

      if (ballast_tau_names_equal (name, invalid != NULL ? invalid : spell_timer (self, timer)))
        return timer;
    }
}

/* Most timers have the groups of the one before. */
static const char *
tidy_groups (BallastTauBuilder *self, const char *groups)
{
  if (!g_str_equal (groups, self->last_groups->str))
    {
      g_free (self->joined_groups);
      self->joined_groups = join_groups (NULL, g_string_assign (self->last_groups, groups)->str);
    }
  return self->joined_groups;
}

static guint
add_new_timer (BallastTauBuilder *self, const char *name, const char *groups, guint key)
{
  BallastTauSpelling spelling = { parse_timer (self, name, groups), ballast_trial_builder_add_slot (self->builder) };
  guint timer = ballast_trial_builder_add_timer (self->builder, name, groups != NULL ? tidy_groups (self, groups) : "",
                                                 spelling.slot);

  ballast_index_table_insert (self->timer_of_hash, GUINT_TO_POINTER (key), timer);
  if (!g_str_equal (spell_timer (self, timer), name))
    g_hash_table_insert (self->invalid_names, GUINT_TO_POINTER (timer), g_string_chunk_insert (self->text, name));
  if (spelling.path != BALLAST_NONE && ballast_tau_path (self, spelling.path)->slot == BALLAST_NONE)
    ballast_tau_path (self, spelling.path)->slot = spelling.slot;
  else if (spelling.path != BALLAST_NONE)
    g_array_append_val (self->spellings, spelling);
  return spelling.slot;
}

static gboolean
check_room (BallastTauBuilder *self, const char *name, const char *groups, GError **error)
{
  if (groups != NULL && strlen (groups) > BALLAST_TAU_MAX_GROUPS_SIZE)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A timer’s groups are past the limit of %'d bytes."),
                 BALLAST_TAU_MAX_GROUPS_SIZE);
  else if (self->trie.paths->len > MAX_PATHS)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The profile is past the limit of %'d call paths."),
                 MAX_PATHS);
  else
    return ballast_tau_name_check (name, error);
  return FALSE;
}

guint
ballast_tau_builder_add_timer (BallastTauBuilder *self, const char *name, const char *groups)
{
  /* Most threads list the same timers in the same order. */
  guint n_timers = ballast_trial_builder_peek (self->builder)->timers->len;
  guint key = 0;
  guint timer = self->next_timer < n_timers && g_str_equal (spell_timer (self, self->next_timer), name)
                    ? self->next_timer
                    : find_timer (self, name, &key);
  g_autofree char *plain = NULL;

  if (G_UNLIKELY (timer == BALLAST_NONE))
    {
      if (self->refusal != NULL || !check_room (self, name, groups, &self->refusal))
        return 0;

      /* Addresses differ between processes, and call paths name their timers without them. */
      gsize length = ballast_tau_name_measure_unaddressed (name);

      if (name[length] != '\0')
        {
          plain = g_strndup (name, length);
          name = plain;
          timer = find_timer (self, name, &key);
        }
      if (timer == BALLAST_NONE)
        return add_new_timer (self, name, groups, key);
    }
  self->next_timer = timer + 1;

  /* Older versions throttle a timer without renaming it, and each process decides for itself. */
  if (groups != NULL && strstr (groups, "TAU_DISABLE") != NULL &&
      strstr (get_timer (self, timer)->groups, "TAU_DISABLE") == NULL)
    {
      g_autofree char *joined = join_groups (get_timer (self, timer)->groups, groups);

      ballast_trial_builder_set_timer_groups (self->builder, timer, joined);
      parse_timer (self, name, groups);
    }
  return get_timer (self, timer)->slot;
}

void
ballast_tau_builder_note_repeat (BallastTauBuilder *self, guint slot)
{
  g_hash_table_add (self->repeated_slots, GUINT_TO_POINTER (slot));
}
