#include "comparison/ballast-changes-private.h"
#include "comparison/ballast-comparison-private.h"
#include "model/ballast-rounding-private.h"

#include <math.h>

/* A cause moves by this share of the longer runtime, and by this share of the largest cause. */
#define LEAST_OF_RUNTIME 0.005
#define LEAST_OF_LARGEST 0.02
#define MAX_CAUSES 10

/* A procedure that one in this many threads ran, or fewer, is a serial part. */
#define FEW 4

/* A procedure's own cost in one trial. */
typedef struct
{
  double sum;
  double waiting;
  guint n_threads;
  gboolean lacks_count;
} Cost;

G_DEFINE_FINAL_TYPE (BallastChanges, ballast_changes, G_TYPE_OBJECT)

static void
ballast_changes_finalize (GObject *object)
{
  BallastChanges *self = BALLAST_CHANGES (object);

  g_clear_object (&self->pairing);
  g_clear_object (&self->base);
  g_clear_object (&self->other);
  g_array_unref (self->causes);
  for (guint fate = 0; fate < G_N_ELEMENTS (self->findings); fate++)
    g_ptr_array_unref (self->findings[fate]);

  G_OBJECT_CLASS (ballast_changes_parent_class)->finalize (object);
}

static void
ballast_changes_class_init (BallastChangesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_changes_finalize;
}

static void
ballast_changes_init (BallastChanges *self)
{
  self->causes = g_array_new (FALSE, FALSE, sizeof (BallastCause));
  for (guint fate = 0; fate < G_N_ELEMENTS (self->findings); fate++)
    self->findings[fate] = g_ptr_array_new ();
}

static BallastComparison *
get_comparison (BallastChanges *self)
{
  return ballast_pairing_get_comparison (self->pairing);
}

/* By key. */
static Cost *
gather_costs (BallastChanges *self, BallastAnalysis *analysis, guint trial)
{
  BallastComparison *comparison = get_comparison (self);
  Cost *costs = g_new0 (Cost, comparison->n_keys + 1);
  double factor = ballast_pairing_get_factor (self->pairing, trial);

  for (guint procedure = 0; procedure < ballast_analysis_get_n_procedures (analysis); procedure++)
    {
      BallastFacts facts;

      ballast_analysis_get_facts (analysis, procedure, &facts);
      if (facts.symbol >= ballast_trial_get_n_symbols (comparison->editions[trial].trial))
        continue;

      Cost *cost = &costs[ballast_comparison_get_key (comparison, trial, facts.symbol)];

      cost->sum += factor * facts.sum;
      cost->waiting += facts.activity != BALLAST_ACTIVITY_WORK ? factor * facts.sum : 0;
      cost->n_threads += facts.n_threads;
      cost->lacks_count |= facts.n_threads == 0;
    }
  return costs;
}

static gboolean
ran_on_few (const Cost *cost, guint n_threads)
{
  return cost->n_threads > 0 && cost->n_threads <= n_threads / FEW;
}

/* A serial part adds all its cost to the run, yet would all but vanish in the mean of all threads. */
static BallastCause
make_cause (BallastChanges *self, guint key, const Cost *base, const Cost *other)
{
  BallastComparison *comparison = get_comparison (self);
  guint n_base = ballast_analysis_get_n_application_threads (self->base);
  guint n_other = ballast_analysis_get_n_application_threads (self->other);
  BallastCause cause = { comparison->symbols[0][key] - 1, comparison->symbols[self->trial][key] - 1 };

  if (ballast_changes_has_sums (self))
    n_base = n_other = 1;
  else if (!base->lacks_count && !other->lacks_count && (ran_on_few (base, n_base) || ran_on_few (other, n_other)))
    {
      cause.is_of_few = TRUE;
      n_base = MAX (base->n_threads, 1);
      n_other = MAX (other->n_threads, 1);
    }

  cause.base = base->sum / n_base;
  cause.other = other->sum / n_other;
  cause.is_wait = cause.base > cause.other ? base->waiting > base->sum / 2 : other->waiting > other->sum / 2;
  cause.name = cause.base_symbol != BALLAST_NONE
                   ? ballast_trial_get_symbol_name (comparison->editions[0].trial, cause.base_symbol)
                   : ballast_trial_get_symbol_name (comparison->editions[self->trial].trial, cause.other_symbol);
  return cause;
}

static double
get_size (const BallastCause *cause)
{
  return fabs (cause->other - cause->base);
}

static int
compare_causes (gconstpointer a, gconstpointer b)
{
  return (get_size (a) < get_size (b)) - (get_size (a) > get_size (b));
}

static void
find_causes (BallastChanges *self)
{
  g_autofree Cost *base = gather_costs (self, self->base, 0);
  g_autofree Cost *other = gather_costs (self, self->other, self->trial);
  double least =
      LEAST_OF_RUNTIME * fmax (ballast_analysis_get_runtime (self->base), ballast_changes_get_other_runtime (self));
  guint n_kept = 0;

  for (guint key = 0; key < get_comparison (self)->n_keys; key++)
    if (base[key].sum != 0 || other[key].sum != 0)
      {
        BallastCause cause = make_cause (self, key, &base[key], &other[key]);

        if (get_size (&cause) > fmax (least, 0) && !ballast_equal_but_for_rounding (cause.base, cause.other))
          g_array_append_val (self->causes, cause);
      }

  g_array_sort (self->causes, compare_causes);
  while (n_kept < MIN (self->causes->len, MAX_CAUSES) &&
         get_size (&g_array_index (self->causes, BallastCause, n_kept)) >=
             LEAST_OF_LARGEST * get_size (&g_array_index (self->causes, BallastCause, 0)))
    n_kept++;
  g_array_set_size (self->causes, n_kept);
}

/* Of procedures that share a cause, another may lead the finding in the next run. */
static gboolean
is_same_finding (BallastChanges *self, BallastFinding *base, BallastFinding *other)
{
  guint symbol = ballast_finding_get_symbol (base);
  guint same = ballast_comparison_find_symbol (get_comparison (self), 0, symbol, self->trial);
  guint n_related = 0;
  const guint *related = ballast_finding_get_related (other, &n_related);
  gboolean is_about_same = ballast_finding_is_about_run (base) || ((symbol == BALLAST_NONE || same != BALLAST_NONE) &&
                                                                   same == ballast_finding_get_symbol (other));

  for (guint i = 0; i < n_related; i++)
    is_about_same |= related[i] == same;
  return is_about_same && g_str_equal (ballast_finding_get_rule (base), ballast_finding_get_rule (other));
}

/* A trial without signatures cannot say whether it drifts. */
static gboolean
could_show (BallastChanges *self, guint trial, BallastFinding *finding)
{
  double start = 0;

  return ballast_finding_get_context (finding, &start) == BALLAST_NONE ||
         ballast_trial_get_n_signatures (ballast_comparison_get_trial (get_comparison (self), trial)) > 0;
}

static void
sort_findings (BallastChanges *self)
{
  guint n_others = ballast_analysis_get_n_findings (self->other);
  g_autofree guint8 *is_kept = g_new0 (guint8, n_others + 1);

  for (guint i = 0; i < ballast_analysis_get_n_findings (self->base); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (self->base, i);
      gboolean is_gone = TRUE;

      for (guint j = 0; j < n_others; j++)
        if (is_same_finding (self, finding, ballast_analysis_get_finding (self->other, j)))
          {
            is_kept[j] = TRUE;
            is_gone = FALSE;
          }
      if (is_gone && could_show (self, self->trial, finding))
        g_ptr_array_add (self->findings[BALLAST_FATE_GONE], finding);
    }

  for (guint j = 0; j < n_others; j++)
    if (could_show (self, 0, ballast_analysis_get_finding (self->other, j)))
      g_ptr_array_add (self->findings[is_kept[j] ? BALLAST_FATE_KEPT : BALLAST_FATE_NEW],
                       ballast_analysis_get_finding (self->other, j));
}

static BallastAnalysis *
analyse (BallastPairing *pairing, guint trial, BallastRules *rules, GCancellable *cancellable, GError **error)
{
  return ballast_analysis_new (ballast_comparison_get_trial (ballast_pairing_get_comparison (pairing), trial),
                               ballast_pairing_get_measure (pairing, trial)->metric, rules, cancellable, error);
}

/**
 * ballast_changes_new:
 * @pairing: the trials, and their metrics
 * @trial: the position of the one to hold against the baseline
 * @rules: what waits, and what is worth a finding
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): what changed, or %NULL with @error set
 */
BallastChanges *
ballast_changes_new (BallastPairing *pairing, guint trial, BallastRules *rules, GCancellable *cancellable,
                     GError **error)
{
  g_return_val_if_fail (trial < ballast_comparison_get_n_trials (ballast_pairing_get_comparison (pairing)), NULL);

  g_autoptr (BallastChanges) self = g_object_new (BALLAST_TYPE_CHANGES, NULL);

  self->pairing = g_object_ref (pairing);
  self->trial = trial;
  self->base = analyse (pairing, 0, rules, cancellable, error);
  self->other = self->base != NULL ? analyse (pairing, trial, rules, cancellable, error) : NULL;
  if (self->other == NULL)
    return NULL;

  find_causes (self);
  sort_findings (self);
  return g_steal_pointer (&self);
}

/**
 * ballast_changes_get_base:
 * @self: changes
 *
 * Returns: (transfer none): the baseline's analysis
 */
BallastAnalysis *
ballast_changes_get_base (BallastChanges *self)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self), NULL);

  return self->base;
}

/**
 * ballast_changes_get_other:
 * @self: changes
 *
 * Returns: (transfer none): the other trial's analysis, which is in its own unit
 */
BallastAnalysis *
ballast_changes_get_other (BallastChanges *self)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self), NULL);

  return self->other;
}

double
ballast_changes_get_other_runtime (BallastChanges *self)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self), NAN);

  return ballast_analysis_get_runtime (self->other) * ballast_pairing_get_factor (self->pairing, self->trial);
}

double
ballast_changes_get_growth (BallastChanges *self)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self), NAN);

  double base = ballast_analysis_get_runtime (self->base);
  double other = ballast_changes_get_other_runtime (self);

  return base == other || ballast_equal_but_for_rounding (base, other) ? 0 : (other - base) / base;
}

guint
ballast_changes_get_n_causes (BallastChanges *self)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self), 0);

  return self->causes->len;
}

/**
 * ballast_changes_get_cause:
 * @self: changes
 * @index: a position, from the largest change on
 * @cause: (out caller-allocates): the procedure and its costs
 */
void
ballast_changes_get_cause (BallastChanges *self, guint index, BallastCause *cause)
{
  g_return_if_fail (index < ballast_changes_get_n_causes (self) && cause != NULL);

  *cause = g_array_index (self->causes, BallastCause, index);
}

gboolean
ballast_changes_has_sums (BallastChanges *self)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self), FALSE);

  return ballast_analysis_get_n_application_threads (self->base) == 0 ||
         ballast_analysis_get_n_application_threads (self->other) == 0;
}

guint
ballast_changes_get_n_findings (BallastChanges *self, BallastFate fate)
{
  g_return_val_if_fail (BALLAST_IS_CHANGES (self) && fate < G_N_ELEMENTS (self->findings), 0);

  return self->findings[fate]->len;
}

/**
 * ballast_changes_get_finding:
 * @self: changes
 * @fate: which findings
 * @index: a position among them
 *
 * Returns: (transfer none): the finding
 */
BallastFinding *
ballast_changes_get_finding (BallastChanges *self, BallastFate fate, guint index)
{
  g_return_val_if_fail (index < ballast_changes_get_n_findings (self, fate), NULL);

  return self->findings[fate]->pdata[index];
}
