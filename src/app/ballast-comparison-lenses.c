/* Keeps the filter and the focus of a comparison's trials alike, and compares the trials anew once all have followed.
 */

#include "app/ballast-comparison-state-private.h"

#include <glib/gi18n.h>

typedef struct
{
  GPtrArray *trials;
  BallastComparison *comparison;
} Job;

static void
run_job (gpointer data)
{
  Job *job = data;
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < job->trials->len; i++)
    g_ptr_array_add (trials, ballast_borrow_derived_metrics (job->trials->pdata[i], job->trials->pdata[0]));
  job->comparison = ballast_comparison_new ((BallastTrial **) trials->pdata, trials->len);
}

static void
finish_job (gpointer self, gpointer job)
{
  ballast_comparison_state_show (self, ((Job *) job)->comparison);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_ptr_array_unref (job->trials);
  g_clear_object (&job->comparison);
  g_free (job);
}

static gboolean
is_at_work (BallastTrialLens *lens)
{
  return ballast_trial_lens_is_filtering (lens) ||
         ballast_trial_lens_get_shown_focus (lens) !=
             ballast_trial_state_get_focus (ballast_trial_lens_get_state (lens));
}

static gboolean
compare_if_settled (gpointer user_data)
{
  BallastComparisonState *self = user_data;
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean is_same = TRUE;
  gboolean is_whole = TRUE;

  self->settling_idle = 0;
  for (guint i = 0; i < self->lenses->len; i++)
    {
      BallastTrial *trial = ballast_trial_state_get_trial (ballast_comparison_state_get_trial_state (self, i));

      if (is_at_work (self->lenses->pdata[i]))
        return G_SOURCE_REMOVE;
      g_ptr_array_add (trials, g_object_ref (trial));
      is_same &= trial == self->sources->pdata[i];
      is_whole &= trial == ballast_comparison_get_trial (self->whole, i);
    }

  if (!is_same)
    {
      g_ptr_array_unref (self->sources);
      self->sources = g_ptr_array_ref (trials);
      ballast_worker_submit (self->worker,
                             is_whole ? NULL : g_memdup2 (&(Job){ g_ptr_array_ref (trials) }, sizeof (Job)));
    }
  if (!ballast_worker_is_busy (self->worker))
    ballast_comparison_state_show (self, is_whole ? self->whole : self->comparison);
  return G_SOURCE_REMOVE;
}

/* The lenses follow one after another. */
static void
lens_changed (BallastComparisonState *self)
{
  if (self->settling_idle == 0)
    self->settling_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, compare_if_settled, self, NULL);
}

gboolean
ballast_comparison_state_is_updating (BallastComparisonState *self)
{
  for (guint i = 0; i < self->lenses->len; i++)
    if (is_at_work (self->lenses->pdata[i]))
      return TRUE;
  return self->settling_idle != 0 || ballast_worker_is_busy (self->worker);
}

static void
share_rules (BallastComparisonState *self, BallastTrialLens *baseline)
{
  for (guint i = 1; i < self->lenses->len; i++)
    ballast_trial_lens_set_rules (self->lenses->pdata[i], ballast_trial_lens_get_rules (baseline));
}

static void
refuse_focus (BallastComparisonState *self, guint fallback, const char *reason)
{
  ballast_trial_state_set_focus (ballast_comparison_state_get_trial_state (self, 0), fallback);
  g_signal_emit_by_name (self, "refused", reason);
}

static void
share_focus (BallastComparisonState *self, BallastTrialState *baseline)
{
  guint focus = ballast_trial_state_get_focus (baseline);

  for (guint i = 1; i < self->lenses->len && focus != BALLAST_NONE; i++)
    if (ballast_comparison_find_symbol (self->whole, 0, focus, i) == BALLAST_NONE)
      {
        /* Translators: the names of a profile and of a procedure. */
        g_autofree char *reason = g_strdup_printf (
            _ ("%1$s has no %2$s, so that cannot be the focus."), ballast_comparison_get_label (self->whole, i),
            ballast_trial_get_symbol_name (ballast_comparison_get_trial (self->whole, 0), focus));

        refuse_focus (self, self->focus, reason);
        return;
      }

  self->focus = focus;
  for (guint i = 1; i < self->lenses->len; i++)
    ballast_trial_state_set_focus (ballast_comparison_state_get_trial_state (self, i),
                                   focus != BALLAST_NONE ? ballast_comparison_find_symbol (self->whole, 0, focus, i)
                                                         : BALLAST_NONE);
}

static void
lens_refused (BallastComparisonState *self, const char *reason, BallastTrialLens *lens)
{
  guint trial = 0;

  g_ptr_array_find (self->lenses, lens, &trial);
  g_autofree char *text = ballast_comparison_state_attribute (self, trial, reason);
  refuse_focus (self, BALLAST_NONE, text);
}

void
ballast_comparison_state_add_lenses (BallastComparisonState *self)
{
  static const BallastJobKind comparing = { run_job, finish_job, job_free };

  self->worker = ballast_worker_new (&comparing, self);
  for (guint i = 0; i < ballast_comparison_get_n_trials (self->whole); i++)
    {
      BallastTrial *trial = ballast_comparison_get_trial (self->whole, i);
      g_autoptr (BallastTrialState) state = ballast_trial_state_new (trial);
      BallastTrialLens *lens = ballast_trial_lens_new (state);

      ballast_trial_lens_join (lens, self->whole, i);
      g_ptr_array_add (self->sources, g_object_ref (trial));
      g_ptr_array_add (self->lenses, lens);
      g_signal_connect_object (lens, "changed", G_CALLBACK (lens_changed), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (lens, "refused", G_CALLBACK (lens_refused), self, G_CONNECT_SWAPPED);
    }
  g_signal_connect_object (self->lenses->pdata[0], "rules-changed", G_CALLBACK (share_rules), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_comparison_state_get_trial_state (self, 0), "restriction-changed",
                           G_CALLBACK (share_focus), self, G_CONNECT_SWAPPED);
  lens_changed (self);
}
