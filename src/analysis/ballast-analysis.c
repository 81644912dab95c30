#include "analysis/ballast-analysis-private.h"

#include "model/ballast-units.h"
#include "views/ballast-filter-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define WELL_BALANCED 0.9
#define NOTABLE_WAITING 0.3
#define LEAST_SECONDS 1e-3

G_DEFINE_FINAL_TYPE (BallastAnalysis, ballast_analysis, G_TYPE_OBJECT)

static void
ballast_analysis_finalize (GObject *object)
{
  BallastAnalysis *self = BALLAST_ANALYSIS (object);

  g_clear_object (&self->given);
  g_clear_object (&self->trial);
  g_clear_object (&self->rules);
  g_array_unref (self->procedures);
  g_array_unref (self->parts);
  g_clear_object (&self->totals);
  g_free (self->roles);
  for (guint activity = 0; activity < BALLAST_N_ACTIVITIES; activity++)
    g_clear_object (&self->activities[activity]);
  g_ptr_array_unref (self->findings);
  g_free (self->verdict);

  G_OBJECT_CLASS (ballast_analysis_parent_class)->finalize (object);
}

static void
ballast_analysis_class_init (BallastAnalysisClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_analysis_finalize;
}

static void
ballast_analysis_init (BallastAnalysis *self)
{
  self->procedures = g_array_new (FALSE, FALSE, sizeof (BallastProcedure));
  self->steady_runtime = NAN;
  self->parts = g_array_new (FALSE, FALSE, sizeof (BallastPart));
  self->steady_runtime = NAN;
  self->findings = g_ptr_array_new_with_free_func (g_object_unref);
}

gboolean
ballast_analysis_is_too_short (BallastAnalysis *self)
{
  double seconds_per_unit = ballast_metric_get_seconds_per_unit (ballast_trial_get_metric (self->trial, self->metric));
  double part = ballast_analysis_measures_runtime (self) ? self->steady_runtime : self->runtime;

  return seconds_per_unit > 0 && part * seconds_per_unit < LEAST_SECONDS;
}

/* For imbalance that lies in no one procedure. Only the busiest thread is named, as all others wait for it. */
static char *
point_at_busiest (BallastAnalysis *self)
{
  BallastMetric *metric = ballast_trial_get_metric (self->trial, self->metric);
  guint busiest = ballast_series_get_worst_thread (self->activities[BALLAST_ACTIVITY_WORK]);
  const char *host = ballast_trial_get_thread_host (self->trial, busiest);
  g_autofree char *label = ballast_trial_dup_thread_label (self->trial, busiest);
  g_autofree char *who = host != NULL ? g_strdup_printf ("%s (%s)", label, host) : g_strdup (label);
  g_autofree char *percentage = ballast_format_share (self->mean_useful / self->max_useful);
  g_autofree char *max = ballast_format_value (metric, self->max_useful, BALLAST_SCALE_AUTO);
  g_autofree char *mean = ballast_format_value (metric, self->mean_useful, BALLAST_SCALE_AUTO);

  return g_strdup_printf (
      _ ("The mean thread does only %s of the busiest one’s work, but no one procedure accounts for that. The busiest is %s, with %s against a mean of %s. The threads may have different roles, or many procedures are each a little uneven."),
      percentage, who, max, mean);
}

static char *
judge_balance (BallastAnalysis *self)
{
  gboolean has_saving = self->findings->len > 0 && !isnan (ballast_finding_get_saving (self->findings->pdata[0]));
  double balance = self->mean_useful / self->max_useful;
  g_autofree char *percentage = ballast_format_share (balance);

  if (self->procedures->len == 0 || ballast_trial_is_metric_empty (self->trial, self->metric))
    return g_strdup (_ ("Nothing was measured for this metric here."));
  if (ballast_analysis_is_too_short (self) && self->n_application_threads != 1)
    return g_strdup (
        _ ("No thread has even a millisecond of work and waiting in this metric, which is too little to diagnose."));
  if (self->totals == NULL && self->trial->n_threads != 1)
    return g_strdup (
        isnan (self->runtime)
            ? _ ("This profile keeps only sums over its threads, so it cannot show imbalance. The costliest procedures are all that it tells.")
            : _ ("This profile keeps only statistics over its threads. They can show that work is uneven, but not on which threads, nor who waits for it."));
  if (self->n_application_threads == 1 && !has_saving)
    return g_strdup (_ ("There is one application thread, so nothing can be out of balance."));
  if (has_saving || isnan (balance))
    return NULL;
  if (balance >= WELL_BALANCED && ballast_analysis_lacks_marked_waits (self))
    return g_strdup (_ ("The threads take about as long as each other. Whether they work as long is unknown, since the "
                        "program marks no waits."));
  if (balance >= WELL_BALANCED && self->mean_waiting > NOTABLE_WAITING * fmin (self->runtime, self->steady_runtime))
    return g_strdup_printf (_ ("This run is balanced: the mean thread does %s of the busiest one’s work."), percentage);
  if (balance >= WELL_BALANCED)
    return g_strdup_printf (
        _ ("This run is balanced: the mean thread does %s of the busiest one’s work, and no procedure or wait stands out."),
        percentage);
  return self->totals != NULL ? point_at_busiest (self) : NULL;
}

static char *
give_verdict (BallastAnalysis *self)
{
  g_autofree char *verdict = judge_balance (self);

  if (verdict == NULL || isnan (self->steady_runtime))
    return g_steal_pointer (&verdict);

  g_autofree char *share = ballast_format_share (1 - self->steady_runtime / self->runtime);

  /* Translators: the second %s is the verdict on the run, a sentence or two. */
  return g_strdup_printf (_ ("Start-up and shut-down take %s of the run, and are left aside. %s"), share, verdict);
}

/* MPI_Finalize makes MPI calls of its own, as when TAU writes a merged profile. They are no communication. */
static BallastTrial *
fold_start_stop (BallastTrial *trial, BallastRules *rules)
{
  const BallastScopes *scopes = &trial->scopes;
  guint root = scopes->roots[BALLAST_ACCOUNT_TREE];
  g_autofree BallastVerdict *verdicts = g_new0 (BallastVerdict, trial->symbols->len + 1);
  g_autofree guint8 *is_judged = g_new0 (guint8, trial->symbols->len + 1);
  gboolean folds = FALSE;

  /* Samples are sorted by their whole path anyway; cut paths and phases do not say what ran inside. */
  if (!ballast_scopes_has_account (scopes, BALLAST_ACCOUNT_PROCEDURES) ||
      ballast_scopes_has_account (scopes, BALLAST_ACCOUNT_TAILS) || trial->has_phases)
    return g_object_ref (trial);

  for (guint scope = root + 1; scope < scopes->at[root].end; scope++)
    {
      guint symbol = scopes->at[scope].symbol;

      if (!ballast_scopes_has_children (scopes, scope) || is_judged[symbol])
        continue;
      is_judged[symbol] = TRUE;
      if (ballast_rules_interpret (rules, ballast_trial_peek_symbol (trial, symbol), BALLAST_MEANS_WORK,
                                   BALLAST_MEANS_START_STOP) == BALLAST_MEANS_START_STOP)
        {
          verdicts[symbol].on_frames = BALLAST_HIDES_BELOW;
          folds = TRUE;
        }
    }
  return folds ? ballast_filtering_run (trial, verdicts, NULL) : g_object_ref (trial);
}

/**
 * ballast_analysis_new:
 * @trial: a trial
 * @metric: a metric's index
 * @rules: the rules and patterns, which must not change from now on
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): the diagnosis, or %NULL with @error set
 */
BallastAnalysis *
ballast_analysis_new (BallastTrial *trial, guint metric, BallastRules *rules, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (metric < ballast_trial_get_n_metrics (trial) && BALLAST_IS_RULES (rules), NULL);

  if (!ballast_metric_adds_up (ballast_trial_get_metric (trial, metric)))
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   _ ("“%s” does not add up over procedures, so it has no balance. Choose a time or a count."),
                   ballast_metric_get_name (ballast_trial_get_metric (trial, metric)));
      return NULL;
    }

  g_autoptr (BallastAnalysis) self = g_object_new (BALLAST_TYPE_ANALYSIS, NULL);

  self->given = g_object_ref (trial);
  self->trial = fold_start_stop (trial, rules);
  self->metric = metric;
  self->rules = g_object_ref (rules);
  if (!ballast_analysis_gather_procedures (self, cancellable, error))
    return NULL;

  ballast_analysis_diagnose (self);
  self->verdict = give_verdict (self);
  return g_steal_pointer (&self);
}

/**
 * ballast_analysis_get_trial:
 * @self: an analysis
 *
 * Returns: (transfer none): the trial that it is of
 */
BallastTrial *
ballast_analysis_get_trial (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NULL);

  return self->given;
}

guint
ballast_analysis_get_metric (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), 0);

  return self->metric;
}

double
ballast_analysis_get_runtime (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NAN);

  return self->runtime;
}

guint
ballast_analysis_get_n_application_threads (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), 0);

  return self->n_application_threads;
}

gboolean
ballast_analysis_is_application_thread (BallastAnalysis *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self) && thread < self->trial->n_threads, FALSE);

  return self->roles == NULL || self->roles[thread] <= BALLAST_ROLE_WORKER;
}

/**
 * ballast_analysis_get_activity_series:
 * @self: an analysis
 * @activity: work, waiting, or start-up and shut-down
 *
 * Returns: (transfer none) (nullable): each application thread's cost in it; NaN for other threads
 */
BallastSeries *
ballast_analysis_get_activity_series (BallastAnalysis *self, BallastActivity activity)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self) && activity < BALLAST_N_ACTIVITIES, NULL);

  return self->activities[activity];
}

/**
 * ballast_activity_get_mark:
 * @activity: an activity
 *
 * Returns: (nullable): a word to stand beside a procedure's name; %NULL for work
 */
const char *
ballast_activity_get_mark (BallastActivity activity)
{
  return activity == BALLAST_ACTIVITY_WORK   ? NULL
         : activity == BALLAST_ACTIVITY_WAIT ? C_ ("procedure", "wait")
                                             : C_ ("procedure", "start/stop");
}

guint
ballast_analysis_get_n_procedures (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), 0);

  return self->procedures->len;
}

/**
 * ballast_analysis_get_facts:
 * @self: an analysis
 * @procedure: a procedure's position, costliest first
 * @facts: (out caller-allocates): what is known of it
 */
void
ballast_analysis_get_facts (BallastAnalysis *self, guint procedure, BallastFacts *facts)
{
  g_return_if_fail (procedure < ballast_analysis_get_n_procedures (self) && facts != NULL);

  const BallastProcedure *at = ballast_analysis_procedure (self, procedure);
  const BallastSummary *summary = &at->summary;

  /* Where only the sum is known, the mean is over all threads. */
  guint n_threads = summary->n_ran > 0 ? summary->n_ran : self->totals == NULL ? self->trial->n_threads : 0;
  double mean = n_threads > 0 ? summary->sum / n_threads : NAN;
  double deviation = n_threads > 0 ? sqrt (summary->squares / n_threads) : NAN;

  *facts = (BallastFacts){
    .symbol = at->symbol,
    .activity = at->activity,
    .n_threads = n_threads,
    .worst_thread = summary->worst,
    .sum = summary->sum,
    .mean = mean,
    .min = summary->min,
    .max = summary->max,
    .deviation = deviation,
    .cv = mean > 0 ? deviation / mean : NAN,
    .share = self->runtime > 0 ? mean / self->runtime : NAN,
    .saving = summary->max < mean ? 0 : summary->max - mean,
  };
}

guint
ballast_analysis_get_n_findings (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), 0);

  return self->findings->len;
}

/**
 * ballast_analysis_get_finding:
 * @self: an analysis
 * @finding: a finding's position
 *
 * Returns: (transfer none): the finding
 */
BallastFinding *
ballast_analysis_get_finding (BallastAnalysis *self, guint finding)
{
  g_return_val_if_fail (finding < ballast_analysis_get_n_findings (self), NULL);

  return self->findings->pdata[finding];
}

/**
 * ballast_analysis_get_verdict:
 * @self: an analysis
 *
 * Returns: (nullable): that the run is balanced, or what limits the diagnosis
 */
const char *
ballast_analysis_get_verdict (BallastAnalysis *self)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (self), NULL);

  return self->verdict;
}
