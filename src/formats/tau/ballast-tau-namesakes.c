/*
 * Timers of one name are one procedure. TAU counts a timer's inclusive cost only for its outermost calls, but cannot do
 * so across two timers: where one ran inside the other, their sum has the inner one's cost twice. A file with
 * one record for the name has stored its value, which stands.
 */

#include "formats/tau/ballast-tau-timers-private.h"

#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* By how much a flat timer may pass its thread's total, through the jitter of counters. */
#define JITTER 1.01

static gboolean
adds_up (BallastTauBuilder *self, guint metric)
{
  return ballast_trial_builder_get_metric (self->builder, metric)->combine == BALLAST_COMBINE_SUM;
}

/* A root spans its thread. For any other timer, the total only proves that the value is wrong. */
static double
unnest (double sum, double by_paths, double total, gboolean is_root)
{
  double inclusive = sum > by_paths ? by_paths : sum;

  if (!(inclusive > JITTER * total))
    return inclusive;
  return is_root ? total : NAN;
}

/* Returns the slot that takes the place of the element's flat timer. */
static guint
mend (BallastTauBuilder *self, const BallastTauElement *element)
{
  guint flat = ballast_tau_flat_slot (self, element);
  guint arrivals = ballast_tau_derive_flat_timer (self, element);
  g_autoptr (GArray) threads = ballast_trial_builder_list_threads (self->builder, flat);
  g_autofree double *arrived = g_new0 (double, self->n_columns);
  g_autofree double *total = g_new0 (double, self->n_columns);

  ballast_slot_sums_add (self->sums, flat, TRUE);
  for (guint i = 0; i < threads->len; i++)
    {
      guint thread = ballast_index_at (threads, i);
      double *record = ballast_slot_sums_touch (self->sums, thread);
      gboolean has_paths = ballast_trial_builder_get_record (self->builder, arrivals, thread, arrived);
      gboolean is_root = has_paths && record[BALLAST_COLUMN_CALLS] > arrived[BALLAST_COLUMN_CALLS];

      ballast_trial_builder_get_record (self->builder, self->total_slot, thread, total);
      for (guint metric = 0; metric < self->n_metrics; metric++)
        {
          guint column = ballast_column_inclusive (metric);

          if (adds_up (self, metric))
            record[column] =
                unnest (record[column], has_paths && !is_root ? arrived[column] : INFINITY, total[column], is_root);
        }
    }
  return ballast_slot_sums_take (self->sums);
}

static gboolean
has_other_sums (BallastTauBuilder *self, guint slot, guint other_slot)
{
  for (guint metric = 0; metric < self->n_metrics; metric++)
    {
      double sum = ballast_tau_get_sum (self, slot, ballast_column_inclusive (metric));

      if (!(fabs (ballast_tau_get_sum (self, other_slot, ballast_column_inclusive (metric)) - sum) <=
            1e-9 * fabs (sum)))
        return TRUE;
    }
  return FALSE;
}

void
ballast_tau_unnest_namesakes (BallastTauBuilder *self)
{
  GArray *timers = ballast_trial_builder_peek (self->builder)->timers;
  g_autoptr (GHashTable) mended_of_slot = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->elements->len; i++)
    {
      BallastTauElement *element = ballast_tau_element (self, i);
      guint flat = ballast_tau_flat_slot (self, element);

      if (flat == BALLAST_NONE || (element->flags & BALLAST_SYMBOL_OVERLAY) ||
          !(element->has_namesakes || g_hash_table_contains (self->repeated_slots, GUINT_TO_POINTER (flat))))
        continue;

      element->may_nest_in_namesake = ballast_paths_slot_has_callees (&self->trie, flat);

      guint mended = element->may_nest_in_namesake ? mend (self, element) : flat;
      if (mended != flat && has_other_sums (self, flat, mended))
        {
          ballast_tau_path (self, element->path)->slot = mended;
          ballast_index_table_insert (mended_of_slot, GUINT_TO_POINTER (flat), mended);
        }
    }

  /* A pack has one record for a name, so its reader could not mend the sum again. */
  for (guint i = 0; i < timers->len && g_hash_table_size (mended_of_slot) > 0; i++)
    {
      guint32 *slot = &g_array_index (timers, BallastTimer, i).slot;
      guint mended = ballast_index_table_lookup (mended_of_slot, GUINT_TO_POINTER (*slot));

      *slot = mended != BALLAST_NONE ? mended : *slot;
    }
}

void
ballast_tau_notice_namesakes (BallastTauBuilder *self)
{
  BallastTrial *trial = ballast_trial_builder_peek (self->builder);

  if (self->trie.depth > 0 && trial->path_depth == 0 && !trial->has_phases)
    return;

  for (guint i = 0; i < self->elements->len; i++)
    if (ballast_tau_element (self, i)->may_nest_in_namesake)
      {
        ballast_trial_builder_add_notice (
            self->builder,
            _ ("Some timers share a name, such as “%s”, and are added up. Without complete call paths, their inclusive "
               "cost is too high where one ran inside another. It is left empty where it passes the total."),
            ballast_trial_peek_symbol (trial, ballast_tau_element (self, i)->symbol)->name);
        return;
      }
}
