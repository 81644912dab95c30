#include "comparison/ballast-pairing.h"

#include "analysis/ballast-analysis-private.h"

#include <glib/gi18n-lib.h>

struct _BallastPairing
{
  GObject parent_instance;

  BallastComparison *comparison;
  BallastMeasure *measures;
  double *factors;
};

G_DEFINE_FINAL_TYPE (BallastPairing, ballast_pairing, G_TYPE_OBJECT)

static void
ballast_pairing_finalize (GObject *object)
{
  BallastPairing *self = BALLAST_PAIRING (object);

  g_clear_object (&self->comparison);
  g_free (self->measures);
  g_free (self->factors);

  G_OBJECT_CLASS (ballast_pairing_parent_class)->finalize (object);
}

static void
ballast_pairing_class_init (BallastPairingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_pairing_finalize;
}

static void
ballast_pairing_init (BallastPairing *self)
{
}

/* "CPUTIME (usec)", "CPUTIME (sec)" and "CPU_TIME" all give "cputime". */
static char *
dup_stem (BallastMetric *metric)
{
  const char *name = g_str_has_prefix (metric->name, "perf::") ? metric->name + strlen ("perf::") : metric->name;
  const char *unit = ballast_metric_is_time (metric) ? strstr (name, " (") : NULL;
  GString *stem = g_string_new (NULL);

  for (const char *at = name; *at != '\0' && at != unit; at++)
    if (strchr ("_- ", *at) == NULL)
      g_string_append_c (stem, g_ascii_tolower (*at));
  return g_string_free (stem, FALSE);
}

static gboolean
is_usual_time (BallastTrial *trial, guint metric)
{
  return metric == ballast_trial_get_default_metric (trial) &&
         ballast_metric_is_time (ballast_trial_get_metric (trial, metric));
}

/* TAUGPU_TIME is the wall clock on all threads but the streams. */
static gboolean
is_only_of_gpu (BallastMetric *metric)
{
  return ballast_is_time_of_gpu (metric) && !g_str_has_prefix (metric->name, "TAUGPU");
}

/**
 * ballast_pairing_suggest_metric:
 * @base: a trial
 * @metric: one of its metrics
 * @other: another trial
 *
 * Returns: the metric of the same name, whatever its spelling or unit; else, for the time that @base opens on, the
 *   time that @other opens on, unless just one of them is a GPU's; else %BALLAST_NONE
 */
guint
ballast_pairing_suggest_metric (BallastTrial *base, guint metric, BallastTrial *other)
{
  g_return_val_if_fail (metric < ballast_trial_get_n_metrics (base) && BALLAST_IS_TRIAL (other), BALLAST_NONE);

  BallastMetric *wanted = ballast_trial_get_metric (base, metric);
  g_autofree char *stem = dup_stem (wanted);
  guint n_metrics = ballast_trial_get_n_metrics (other);
  guint usual = ballast_trial_get_default_metric (other);
  guint best = BALLAST_NONE;

  for (guint i = 0; i < n_metrics; i++)
    {
      BallastMetric *candidate = ballast_trial_get_metric (other, i);
      g_autofree char *candidate_stem = dup_stem (candidate);

      /* A file may use one name twice. */
      if (g_str_equal (candidate->name, wanted->name) &&
          (i >= metric || metric >= n_metrics ||
           !g_str_equal (ballast_trial_get_metric (other, metric)->name, wanted->name)))
        return i;
      if (best == BALLAST_NONE && g_str_equal (candidate_stem, stem))
        best = i;
    }

  if (best == BALLAST_NONE && n_metrics > 0 && is_usual_time (base, metric) && is_usual_time (other, usual) &&
      is_only_of_gpu (wanted) == is_only_of_gpu (ballast_trial_get_metric (other, usual)))
    return usual;
  return best;
}

static gboolean
is_in_all (BallastComparison *comparison, guint metric)
{
  BallastTrial *base = ballast_comparison_get_trial (comparison, 0);

  for (guint trial = 1; trial < ballast_comparison_get_n_trials (comparison); trial++)
    if (ballast_pairing_suggest_metric (base, metric, ballast_comparison_get_trial (comparison, trial)) == BALLAST_NONE)
      return FALSE;
  return TRUE;
}

guint
ballast_pairing_choose_metric (BallastComparison *comparison)
{
  g_return_val_if_fail (BALLAST_IS_COMPARISON (comparison), 0);

  BallastTrial *base = ballast_comparison_get_trial (comparison, 0);
  guint usual = ballast_trial_get_default_metric (base);

  if (ballast_trial_get_n_metrics (base) == 0 || is_in_all (comparison, usual))
    return usual;
  for (guint metric = 0; metric < ballast_trial_get_n_metrics (base); metric++)
    if (!ballast_trial_is_metric_empty (base, metric) && is_in_all (comparison, metric))
      return metric;
  return usual;
}

static BallastMetric *
get_metric_of (BallastPairing *self, guint trial)
{
  return ballast_trial_get_metric (ballast_comparison_get_trial (self->comparison, trial),
                                   self->measures[trial].metric);
}

static gboolean
check_statistic (BallastPairing *self, guint position, GError **error)
{
  BallastTrial *trial = ballast_comparison_get_trial (self->comparison, position);
  const char *label = ballast_comparison_get_label (self->comparison, position);
  const BallastMeasure *measure = &self->measures[position];
  g_autoptr (GError) cause = NULL;

  if (measure->statistic == BALLAST_STATISTIC_THREAD &&
      ballast_trial_find_thread (trial, measure->thread, &cause) == BALLAST_NONE)
    {
      g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", label);
      return FALSE;
    }
  if (ballast_trial_has_statistic (trial, measure->metric, measure->statistic))
    return TRUE;

  /* Translators: a trial's name, and a metric's. */
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
               _ ("“%1$s” does not hold this statistic of %2$s. Choose another."), label,
               get_metric_of (self, position)->name);
  return FALSE;
}

static gboolean
find_factor (BallastPairing *self, guint trial, GError **error)
{
  BallastMetric *base = get_metric_of (self, 0);
  BallastMetric *other = get_metric_of (self, trial);

  if (ballast_metric_is_time (base) == ballast_metric_is_time (other))
    {
      self->factors[trial] = ballast_metric_is_time (base) ? other->seconds_per_unit / base->seconds_per_unit : 1;
      return TRUE;
    }

  /* Translators: twice a metric's name and a trial's. */
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
               _ ("%1$s of “%2$s” cannot be compared with %3$s of “%4$s”: only one of them is a time."), base->name,
               ballast_comparison_get_label (self->comparison, 0), other->name,
               ballast_comparison_get_label (self->comparison, trial));
  return FALSE;
}

static gboolean
pair_trial (BallastPairing *self, guint position, guint metric, GError **error)
{
  BallastTrial *trial = ballast_comparison_get_trial (self->comparison, position);
  const char *label = ballast_comparison_get_label (self->comparison, position);

  if (metric == BALLAST_NONE && position > 0)
    metric = ballast_pairing_suggest_metric (ballast_comparison_get_trial (self->comparison, 0),
                                             self->measures[0].metric, trial);
  if (metric < ballast_trial_get_n_metrics (trial))
    {
      self->measures[position].metric = metric;
      return find_factor (self, position, error) && check_statistic (self, position, error);
    }

  if (position == 0 || ballast_trial_get_n_metrics (trial) == 0)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, _ ("“%s” has no metric."), label);
  else
    /* Translators: a trial's name, and a metric's. */
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                 _ ("“%1$s” has no metric like %2$s. Choose the one to pair with it."), label,
                 get_metric_of (self, 0)->name);
  return FALSE;
}

/**
 * ballast_pairing_new:
 * @comparison: a comparison
 * @measure: the baseline's metric, and the statistic of all
 * @metrics: (array length=n_metrics) (nullable): a metric for each trial; the baseline's is ignored
 * @n_metrics: their number
 * @error: return location for an error
 *
 * Returns: (transfer full): the pairing, or %NULL with @error set
 */
BallastPairing *
ballast_pairing_new (BallastComparison *comparison, const BallastMeasure *measure, const guint *metrics,
                     guint n_metrics, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_COMPARISON (comparison) && measure != NULL, NULL);

  g_autoptr (BallastPairing) self = g_object_new (BALLAST_TYPE_PAIRING, NULL);
  guint n_trials = ballast_comparison_get_n_trials (comparison);

  self->comparison = g_object_ref (comparison);
  self->measures = g_new (BallastMeasure, n_trials);
  self->factors = g_new (double, n_trials);
  for (guint trial = 0; trial < n_trials; trial++)
    {
      guint given = metrics != NULL && trial < n_metrics ? metrics[trial] : BALLAST_NONE;

      self->measures[trial] = *measure;
      if (!pair_trial (self, trial, trial == 0 ? measure->metric : given, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

/**
 * ballast_pairing_get_comparison:
 * @self: a pairing
 *
 * Returns: (transfer none): the comparison that it is for
 */
BallastComparison *
ballast_pairing_get_comparison (BallastPairing *self)
{
  g_return_val_if_fail (BALLAST_IS_PAIRING (self), NULL);

  return self->comparison;
}

const BallastMeasure *
ballast_pairing_get_measure (BallastPairing *self, guint trial)
{
  g_return_val_if_fail (BALLAST_IS_PAIRING (self) && trial < ballast_comparison_get_n_trials (self->comparison), NULL);

  return &self->measures[trial];
}

/**
 * ballast_pairing_get_metric:
 * @self: a pairing
 *
 * Returns: (transfer none): the baseline's metric
 */
BallastMetric *
ballast_pairing_get_metric (BallastPairing *self)
{
  g_return_val_if_fail (BALLAST_IS_PAIRING (self), NULL);

  return get_metric_of (self, 0);
}

double
ballast_pairing_get_factor (BallastPairing *self, guint trial)
{
  g_return_val_if_fail (BALLAST_IS_PAIRING (self) && trial < ballast_comparison_get_n_trials (self->comparison), 1);

  return self->factors[trial];
}

/**
 * ballast_pairing_dup_note:
 * @self: a pairing
 *
 * Returns: (transfer full) (nullable): what a reader must know of the numbers that are compared
 */
char *
ballast_pairing_dup_note (BallastPairing *self)
{
  g_return_val_if_fail (BALLAST_IS_PAIRING (self), NULL);

  g_autoptr (GString) note = g_string_new (NULL);
  g_autofree char *stem = dup_stem (get_metric_of (self, 0));
  guint n_threads = ballast_trial_get_n_chosen_threads (ballast_comparison_get_trial (self->comparison, 0));
  gboolean counts_differ = FALSE;

  for (guint trial = 1; trial < ballast_comparison_get_n_trials (self->comparison); trial++)
    {
      g_autofree char *other_stem = dup_stem (get_metric_of (self, trial));

      counts_differ |=
          ballast_trial_get_n_chosen_threads (ballast_comparison_get_trial (self->comparison, trial)) != n_threads;
      if (g_str_equal (stem, other_stem))
        continue;
      /* Translators: two metrics' names, and a trial's. */
      g_string_append_printf (note, _ ("%1$s is compared with %2$s of “%3$s”."), get_metric_of (self, 0)->name,
                              get_metric_of (self, trial)->name,
                              ballast_comparison_get_label (self->comparison, trial));
      g_string_append_c (note, ' ');
    }
  if (counts_differ && ballast_trial_resolve_statistic (ballast_comparison_get_trial (self->comparison, 0),
                                                        &self->measures[0]) == BALLAST_STATISTIC_SUM)
    g_string_append (note, _ ("The sums are over different numbers of threads."));
  return note->len > 0 ? g_strdup (g_strchomp (note->str)) : NULL;
}
