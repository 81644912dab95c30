/*
 * A snapshot counts a call from its entry, and a running one's cost up to that moment. Cost without new calls therefore
 * belongs to the calls before it, which wait for that until new ones come.
 */

#include "formats/tau/ballast-tau-history-private.h"

#include "signatures/ballast-means-fit-private.h"

#include <math.h>

typedef struct
{
  double latest; /* inclusive, since the run began */
  double before; /* the same, before the waiting calls */
  double coming;
  BallastMeansFit *fit; /* NULL until calls are added */
} Cost;

typedef struct
{
  guint name;     /* among the file's texts */
  guint snapshot; /* the last that has it, from 1 */
  double latest_calls;
  double calls_before;
  double coming_calls;
  double end; /* of the waiting calls, at the latest */
  Cost costs[];
} Timer;

struct _BallastTauHistory
{
  const BallastFitSettings *settings;
  GArray *timers;                 /* NULL before the first snapshot, as are the metrics */
  BallastPairTable timer_of_name; /* several ids may share one */
  GArray *metrics;
  guint n_snapshots;
  gboolean is_unusable;
  double first_time;
  double time;
};

BallastTauHistory *
ballast_tau_history_new (const BallastFitSettings *settings)
{
  BallastTauHistory self = { settings };

  return g_memdup2 (&self, sizeof self);
}

static gsize
measure_timer (BallastTauHistory *self)
{
  return sizeof (Timer) + self->metrics->len * sizeof (Cost);
}

static Timer *
get_timer (BallastTauHistory *self, guint position)
{
  return (Timer *) (self->timers->data + position * measure_timer (self));
}

void
ballast_tau_history_free (BallastTauHistory *self)
{
  for (guint i = 0; self->timers != NULL && i < self->timers->len; i++)
    for (guint metric = 0; metric < self->metrics->len; metric++)
      g_clear_pointer (&get_timer (self, i)->costs[metric].fit, ballast_means_fit_free);
  g_clear_pointer (&self->timers, g_array_unref);
  ballast_pair_table_clear (&self->timer_of_name);
  g_clear_pointer (&self->metrics, g_array_unref);
  g_free (self);
}

static void
fit_waiting_calls (BallastTauHistory *self, Timer *timer)
{
  double n_calls = timer->latest_calls - timer->calls_before;

  if (!(n_calls > 0 && isfinite (n_calls)))
    return;
  for (guint metric = 0; metric < self->metrics->len; metric++)
    {
      Cost *cost = &timer->costs[metric];
      double each = (cost->latest - cost->before) / n_calls;

      if (isfinite (each * each))
        {
          cost->fit = cost->fit != NULL ? cost->fit : ballast_means_fit_new (self->settings);
          ballast_means_fit_add (cost->fit, timer->end, each, n_calls);
        }
      cost->before = cost->latest;
    }
  timer->calls_before = timer->latest_calls;
}

static void
advance (BallastTauHistory *self, Timer *timer)
{
  /* A program can clear its timers. */
  gboolean was_cleared = timer->coming_calls < timer->latest_calls;
  gboolean has_run = timer->coming_calls != timer->latest_calls;

  if (has_run)
    fit_waiting_calls (self, timer);
  timer->calls_before = was_cleared ? 0 : timer->calls_before;
  timer->latest_calls = timer->coming_calls;
  timer->coming_calls = 0;
  for (guint metric = 0; metric < self->metrics->len; metric++)
    {
      Cost *cost = &timer->costs[metric];

      has_run |= cost->coming != cost->latest;
      cost->before = was_cleared ? 0 : cost->before;
      cost->latest = cost->coming;
      cost->coming = 0;
    }
  timer->end = has_run ? self->time : timer->end;
}

static void
add_row (BallastTauHistory *self, guint name, const double *record)
{
  guint position = ballast_pair_table_ensure (&self->timer_of_name, name, 0, self->timers->len);

  if (position == self->timers->len)
    g_array_set_size (self->timers, position + 1);

  Timer *timer = get_timer (self, position);

  timer->name = name;
  timer->snapshot = self->n_snapshots;
  timer->coming_calls += record[BALLAST_COLUMN_CALLS];
  for (guint metric = 0; metric < self->metrics->len; metric++)
    timer->costs[metric].coming += record[ballast_column_inclusive (metric)];
}

void
ballast_tau_history_add (BallastTauHistory *self, BallastTauXmlFile *file, const BallastTauXmlThread *thread)
{
  const BallastTauXmlProfile *snapshot = thread->latest;

  if (self->n_snapshots++ == 0)
    {
      self->metrics = g_array_copy (snapshot->metrics);
      self->timers = g_array_new (FALSE, TRUE, measure_timer (self));
      self->first_time = (double) snapshot->time;
    }
  self->is_unusable |= snapshot->time <= 0 || snapshot->metrics->len == 0 ||
                       snapshot->metrics->len != self->metrics->len ||
                       memcmp (snapshot->metrics->data, self->metrics->data, self->metrics->len * sizeof (guint)) != 0;
  if (self->is_unusable)
    return;

  self->time = fmax (self->time, (double) snapshot->time);
  for (guint i = 0; i < snapshot->timers->len; i += ballast_tau_xml_profile_get_width (snapshot))
    {
      const double *row = &g_array_index (snapshot->timers, double, i);
      guint name = ballast_tau_xml_file_get_timer_name (file, thread, (guint) row[0]);

      if (name != 0)
        add_row (self, name, row + 1);
    }
  for (guint i = 0; i < self->timers->len; i++)
    if (get_timer (self, i)->snapshot == self->n_snapshots)
      advance (self, get_timer (self, i));
}

static void
commit_timer (BallastTauHistory *self, Timer *timer, BallastTauXmlFile *file, guint thread, const guint *order)
{
  BallastTauXmlTrial *trial = file->trial;
  guint slot = ballast_tau_builder_add_timer (trial->tau, ballast_text_list_get (&file->texts, timer->name), NULL);
  BallastSegment segments[BALLAST_FIT_MAX_SEGMENTS];

  fit_waiting_calls (self, timer);
  for (guint metric = 0; metric < self->metrics->len; metric++)
    if (timer->costs[metric].fit != NULL &&
        ballast_trial_builder_get_metric (trial->builder, order[metric])->combine == BALLAST_COMBINE_SUM)
      ballast_trial_builder_add_signature (trial->builder, slot, order[metric], thread, segments,
                                           ballast_means_fit_read (timer->costs[metric].fit, segments));
}

void
ballast_tau_history_commit (BallastTauHistory *self, BallastTauXmlFile *file, BallastTauXmlThread *thread,
                            double *start, double *end)
{
  g_autofree guint *order = g_new0 (guint, self->metrics->len + 1);
  gboolean has_times = !self->is_unusable && thread->handle != BALLAST_NONE &&
                       ballast_tau_xml_file_match_metrics (file, thread, self->metrics, order, NULL);

  ballast_tau_xml_file_commit (file, thread);
  if (!has_times)
    return;

  *start = fmin (*start, thread->start > 0 ? fmin ((double) thread->start, self->first_time) : self->first_time);
  *end = fmax (*end, self->time);
  for (guint i = 0; i < self->timers->len && self->n_snapshots > 1; i++)
    if (get_timer (self, i)->snapshot == self->n_snapshots)
      commit_timer (self, get_timer (self, i), file, thread->handle, order);
}

static guint
get_account (const BallastScopes *scopes, guint scope, guint8 *accounts)
{
  return accounts[scope] = scope < BALLAST_N_ACCOUNTS ? scope : accounts[scopes->at[scope].parent];
}

/* Flat timers and call paths count the same calls. Paths are kept if they are complete, and flat timers otherwise. */
void
ballast_tau_history_drop_repeats (BallastTrialBuilder *builder)
{
  BallastTrial *trial = ballast_trial_builder_peek (builder);
  const BallastScopes *scopes = &trial->scopes;
  g_autofree guint8 *accounts = g_new (guint8, scopes->length);
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  GArray *entries = trial->signatures->entries;
  gboolean has_paths = FALSE;
  guint n_kept = 0;

  for (guint scope = 0; scope < scopes->length; scope++)
    has_paths |= get_account (scopes, scope, accounts) == BALLAST_ACCOUNT_TREE && scope >= BALLAST_N_ACCOUNTS &&
                 scopes->at[scope].parent >= BALLAST_N_ACCOUNTS &&
                 !(ballast_trial_peek_symbol (trial, scopes->at[scope].symbol)->flags & BALLAST_SYMBOL_OVERLAY);
  has_paths &= trial->path_depth == 0 && !trial->has_phases;

  for (guint scope = BALLAST_N_ACCOUNTS; scope < scopes->length; scope++)
    if (accounts[scope] == (has_paths ? BALLAST_ACCOUNT_TREE : BALLAST_ACCOUNT_PROCEDURES) &&
        !(ballast_trial_peek_symbol (trial, scopes->at[scope].symbol)->flags & BALLAST_SYMBOL_OVERLAY))
      g_hash_table_add (slots, GUINT_TO_POINTER (scopes->at[scope].slot));
  for (guint i = 0; i < entries->len; i++)
    if (g_hash_table_contains (slots, GUINT_TO_POINTER (g_array_index (entries, BallastSignatureEntry, i).context)))
      g_array_index (entries, BallastSignatureEntry, n_kept++) = g_array_index (entries, BallastSignatureEntry, i);
  g_array_set_size (entries, n_kept);
}
