/* The procedure table and each thread's total, from TAU's flat timers. */

#include "formats/tau/ballast-tau-timers-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_WORDS_OF_TYPE 256

static guint
add_two_slots (BallastTauBuilder *self, guint slot, guint other_slot)
{
  ballast_slot_sums_add (self->sums, slot, TRUE);
  ballast_slot_sums_add (self->sums, other_slot, TRUE);
  return ballast_slot_sums_take (self->sums);
}

static gboolean
share_a_thread (BallastTauBuilder *self, guint slot, guint other_slot)
{
  g_autoptr (GArray) threads = ballast_trial_builder_list_threads (self->builder, slot);
  g_autofree double *record = g_new (double, self->n_columns);

  for (guint i = 0; i < threads->len; i++)
    if (ballast_trial_builder_get_record (self->builder, other_slot, ballast_index_at (threads, i), record))
      return TRUE;
  return FALSE;
}

void
ballast_tau_merge_spellings (BallastTauBuilder *self)
{
  for (guint i = 0; i < self->spellings->len; i++)
    {
      BallastTauSpelling other = g_array_index (self->spellings, BallastTauSpelling, i);
      BallastPath *path = ballast_tau_path (self, other.path);

      if (!ballast_tau_slot_has_values (self, other.slot))
        continue;
      if (path->length == 1 && share_a_thread (self, other.slot, path->slot))
        ballast_tau_element (self, path->element)->has_namesakes = TRUE;
      path->slot =
          ballast_tau_slot_has_values (self, path->slot) ? add_two_slots (self, path->slot, other.slot) : other.slot;
    }
}

static gboolean
has_more_arrivals_than_calls (BallastTauBuilder *self, const BallastTauElement *element)
{
  guint slot = ballast_tau_flat_slot (self, element);
  double excess = slot != BALLAST_NONE ? -ballast_tau_get_sum (self, slot, BALLAST_COLUMN_CALLS) : 0;

  for (guint i = 0; element->arrivals != NULL && i < element->arrivals->len; i++)
    excess += ballast_tau_get_sum (self, ballast_tau_path (self, ballast_index_at (element->arrivals, i))->slot,
                                   BALLAST_COLUMN_CALLS);
  return excess >= 1;
}

/* The throttled timer whose name is @text up to one of its spaces, and which no path mentions. */
static BallastTauElement *
find_throttled_twin (BallastTauBuilder *self, const char *text)
{
  g_autofree char *name = g_strdup (text);
  char *space = NULL;

  for (guint n_words = 0; n_words < MAX_WORDS_OF_TYPE && (space = strrchr (name, ' ')) != NULL; n_words++)
    {
      *space = '\0';

      guint index = ballast_index_table_lookup (self->element_of_text, name);
      BallastTauElement *twin = index != BALLAST_NONE ? ballast_tau_element (self, index) : NULL;

      if (twin != NULL && twin->throttled_text != NULL && twin->arrivals == NULL &&
          ballast_tau_flat_slot (self, twin) != BALLAST_NONE)
        return twin;
    }
  return NULL;
}

/* Paths prove that two names are one timer. Without them, a type and threads apart have to do. */
static gboolean
is_same_timer (BallastTauBuilder *self, const BallastTauElement *element, const BallastTauElement *twin)
{
  guint slot = ballast_tau_flat_slot (self, element);

  if (self->trie.depth > 0)
    return has_more_arrivals_than_calls (self, element);
  return slot != BALLAST_NONE && g_str_has_suffix (element->text, ")") &&
         !share_a_thread (self, slot, ballast_tau_flat_slot (self, twin));
}

/* [THROTTLED] takes the place of a timer's type in its flat name, while its paths keep the type. */
static void
rejoin_throttled (BallastTauBuilder *self, BallastTauElement *element)
{
  BallastTauElement *twin = find_throttled_twin (self, element->text);

  if (twin == NULL || !is_same_timer (self, element, twin))
    return;

  guint slot = ballast_tau_flat_slot (self, twin);

  if (ballast_tau_flat_slot (self, element) != BALLAST_NONE)
    slot = add_two_slots (self, slot, ballast_tau_flat_slot (self, element));
  ballast_tau_path (self, element->path)->slot = slot;
  ballast_tau_path (self, twin->path)->slot = BALLAST_NONE;
  element->throttled_text = twin->throttled_text;
  element->flags |= BALLAST_SYMBOL_THROTTLED;
  if (element->groups == NULL)
    element->groups = g_strdup (twin->groups);
}

guint
ballast_tau_derive_flat_timer (BallastTauBuilder *self, const BallastTauElement *element)
{
  for (guint i = 0; element->arrivals != NULL && i < element->arrivals->len; i++)
    {
      guint path = ballast_index_at (element->arrivals, i);

      ballast_slot_sums_add (self->sums, ballast_tau_path (self, path)->slot,
                             !ballast_tau_path_is_recursive (self, path));
    }
  return ballast_slot_sums_take (self->sums);
}

static gboolean
counts_toward_total (BallastTauBuilder *self, const BallastTauElement *element)
{
  return ballast_tau_flat_slot (self, element) != BALLAST_NONE && !(element->flags & BALLAST_SYMBOL_OVERLAY);
}

/* A timer that spans every thread has the totals' own statistics, which cannot be had from sums. */
static guint
find_spanning_timer (BallastTauBuilder *self, const double *totals)
{
  for (guint i = 0; i < self->elements->len; i++)
    {
      const BallastTauElement *element = ballast_tau_element (self, i);
      guint slot = ballast_tau_flat_slot (self, element);
      gboolean spans = counts_toward_total (self, element);

      for (guint metric = 0; metric < self->n_metrics && spans; metric++)
        {
          guint column = ballast_column_inclusive (metric);

          spans = fabs (ballast_tau_get_sum (self, slot, column) - totals[metric]) <= 1e-12 * totals[metric];
        }
      if (spans)
        return slot;
    }
  return BALLAST_NONE;
}

/* For each metric, a total for each thread. Without per-thread values there is only one. */
static double *
add_up_own_costs (BallastTauBuilder *self, BallastValues *values, gsize n_threads)
{
  double *totals = g_new0 (double, (n_threads * self->n_metrics));
  g_autofree guint8 *ran = g_new (guint8, n_threads);

  for (guint metric = 0; metric < self->n_metrics; metric++)
    for (guint i = 0; i < self->elements->len; i++)
      {
        const BallastTauElement *element = ballast_tau_element (self, i);
        guint slot = ballast_tau_flat_slot (self, element);
        guint column = ballast_column_exclusive (metric);

        if (counts_toward_total (self, element) && values != NULL)
          ballast_values_accumulate (values, slot, column, totals + metric * n_threads, ran);
        else if (counts_toward_total (self, element))
          totals[metric * n_threads] += ballast_tau_get_sum (self, slot, column);
      }
  return totals;
}

static guint
compute_totals (BallastTauBuilder *self)
{
  BallastValues *values = ballast_trial_builder_peek (self->builder)->values;
  gsize n_threads = ballast_trial_builder_count_threads (self->builder);
  g_autofree double *totals = add_up_own_costs (self, values, n_threads);
  guint spanning = values == NULL ? find_spanning_timer (self, totals) : BALLAST_NONE;

  if (spanning != BALLAST_NONE)
    return spanning;

  for (gsize thread = 0; thread < n_threads; thread++)
    {
      double *record = ballast_slot_sums_touch (self->sums, thread);

      for (guint metric = 0; metric < self->n_metrics; metric++)
        record[ballast_column_exclusive (metric)] = record[ballast_column_inclusive (metric)] =
            totals[metric * n_threads + thread];
    }
  return ballast_slot_sums_take (self->sums);
}

static void
notice_odd_values (BallastTauBuilder *self)
{
  BallastTrial *trial = ballast_trial_builder_peek (self->builder);
  const char *negative = NULL;
  const char *unknown = NULL;

  for (guint i = 0; i < self->elements->len; i++)
    {
      const BallastTauElement *element = ballast_tau_element (self, i);
      guint slot = ballast_tau_flat_slot (self, element);

      for (guint column = 0; column < self->n_columns && slot != BALLAST_NONE; column++)
        {
          BallastSummary summary = ballast_summaries_get (trial->summaries, slot, column);

          if (!isfinite (summary.sum) && unknown == NULL)
            unknown = ballast_trial_peek_symbol (trial, element->symbol)->name;
          else if (summary.min < 0 && negative == NULL)
            negative = ballast_trial_peek_symbol (trial, element->symbol)->name;
        }
    }

  if (negative != NULL)
    ballast_trial_builder_add_notice (self->builder,
                                      _ ("Some values are negative, for example in “%s”. They are shown as recorded; a "
                                         "counter that overflowed, or overhead compensation, can cause them."),
                                      negative);
  if (unknown != NULL)
    ballast_trial_builder_add_notice (
        self->builder, _ ("Some values are not numbers, for example in “%s”. What depends on them is left empty."),
        unknown);
}

void
ballast_tau_build_procedures (BallastTauBuilder *self)
{
  gboolean has_throttled = FALSE;

  for (guint i = 0; i < self->elements->len; i++)
    has_throttled |= ballast_tau_element (self, i)->throttled_text != NULL;

  for (guint i = 0; i < self->elements->len; i++)
    {
      BallastTauElement *element = ballast_tau_element (self, i);

      if (has_throttled)
        rejoin_throttled (self, element);

      /* The flat timer was taken out of the file. */
      if (ballast_tau_flat_slot (self, element) == BALLAST_NONE && element->arrivals != NULL)
        ballast_tau_path (self, element->path)->slot = ballast_tau_derive_flat_timer (self, element);
    }

  for (guint i = 0; i < self->elements->len; i++)
    if (ballast_tau_flat_slot (self, ballast_tau_element (self, i)) != BALLAST_NONE)
      ballast_tau_ensure_symbol (self, i);

  self->total_slot = compute_totals (self);
  ballast_trial_builder_set_total (self->builder, self->total_slot);
  notice_odd_values (self);
  ballast_tau_unnest_namesakes (self);

  for (guint i = 0; i < self->elements->len; i++)
    {
      BallastTauElement *element = ballast_tau_element (self, i);
      guint slot = ballast_tau_flat_slot (self, element);

      if (slot != BALLAST_NONE)
        element->scope = ballast_trial_builder_add_scope (self->builder, BALLAST_ACCOUNT_PROCEDURES, element->symbol,
                                                          slot, BALLAST_KIND_PROCEDURE);
    }
}
