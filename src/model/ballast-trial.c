#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/**
 * BallastTrial:
 *
 * One run of a program. A trial never changes once it is built, so any number of threads may read it.
 */
G_DEFINE_FINAL_TYPE (BallastTrial, ballast_trial, G_TYPE_OBJECT)

static void
ballast_trial_finalize (GObject *object)
{
  BallastTrial *self = BALLAST_TRIAL (object);

  g_string_chunk_free (self->text);
  g_free (self->path);
  g_ptr_array_unref (self->notices);
  g_ptr_array_unref (self->metrics);
  g_array_unref (self->threads);
  g_array_unref (self->symbols);
  ballast_scopes_clear (&self->scopes);
  g_clear_object (&self->values);
  g_clear_pointer (&self->summaries, ballast_summaries_free);
  ballast_metadata_free (self->metadata);
  ballast_events_free (self->events);

  G_OBJECT_CLASS (ballast_trial_parent_class)->finalize (object);
}

static void
ballast_trial_class_init (BallastTrialClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_trial_finalize;
}

static void
ballast_trial_init (BallastTrial *self)
{
  self->text = g_string_chunk_new (1 << 16);
  self->path = g_strdup ("");
  self->name = self->format = self->format_title = "";
  self->notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->metrics = g_ptr_array_new_with_free_func (g_object_unref);
  self->has_calls = TRUE;
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastThread));
  self->symbols = g_array_new (FALSE, FALSE, sizeof (BallastSymbol));
  ballast_scopes_init (&self->scopes);
  self->total_slot = BALLAST_NONE;
  self->metadata = ballast_metadata_new ();
  self->events = ballast_events_new ();
}

const char *
ballast_trial_get_name (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  return self->name;
}

/**
 * ballast_trial_get_path:
 * @self: a trial
 *
 * Returns: (type filename): the file or folder that the trial was read from
 */
const char *
ballast_trial_get_path (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  return self->path;
}

/**
 * ballast_trial_get_format:
 * @self: a trial
 *
 * Returns: the format's name for programs, such as `ppk`
 */
const char *
ballast_trial_get_format (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  return self->format;
}

/**
 * ballast_trial_get_format_title:
 * @self: a trial
 *
 * Returns: the format's name for people
 */
const char *
ballast_trial_get_format_title (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  return self->format_title;
}

/**
 * ballast_trial_get_notices:
 * @self: a trial
 *
 * Returns: (array zero-terminated=1) (transfer none): what the reader had to skip or found doubtful
 */
const char *const *
ballast_trial_get_notices (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  return (const char *const *) self->notices->pdata;
}

guint
ballast_trial_get_n_metrics (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return self->metrics->len;
}

/**
 * ballast_trial_get_metric:
 * @self: a trial
 * @metric: a metric's index
 *
 * Returns: (transfer none): the metric
 */
BallastMetric *
ballast_trial_get_metric (BallastTrial *self, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && metric < self->metrics->len, NULL);

  return g_ptr_array_index (self->metrics, metric);
}

static int
rate_as_default (BallastMetric *metric)
{
  static const char *const wall_clock_marks[] = { "WALL",    "REAL",     "TIME_OF_DAY", "TIMERS",
                                                  "GETTIME", "GET_TIME", "WTIME",       "PAPI_TIME" };
  g_autofree char *name = g_ascii_strup (ballast_metric_get_name (metric), -1);

  if (!ballast_metric_is_time (metric))
    return 0;
  if (g_str_equal (name, "TIME"))
    return 3;
  for (guint i = 0; i < G_N_ELEMENTS (wall_clock_marks); i++)
    if (strstr (name, wall_clock_marks[i]) != NULL)
      return 2;
  return 1;
}

/**
 * ballast_trial_get_default_metric:
 * @self: a trial
 *
 * Returns: the index of wall-clock time, else of any time, else of the first metric
 */
guint
ballast_trial_get_default_metric (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  guint best = 0;
  int best_rating = -1;

  for (guint i = 0; i < self->metrics->len; i++)
    {
      int rating = rate_as_default (ballast_trial_get_metric (self, i));

      if (rating > best_rating)
        {
          best = i;
          best_rating = rating;
        }
    }
  return best;
}

gboolean
ballast_trial_has_thread_column (BallastTrial *self, guint column)
{
  return self->values != NULL && ballast_values_has_column (self->values, column);
}

/**
 * ballast_trial_has_thread_values:
 * @self: a trial
 * @metric: a metric's index
 *
 * Returns: whether the metric has a value for each thread, rather than statistics alone
 */
gboolean
ballast_trial_has_thread_values (BallastTrial *self, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && metric < self->metrics->len, FALSE);

  return ballast_trial_has_thread_column (self, ballast_column_inclusive (metric));
}

gboolean
ballast_trial_has_calls (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), FALSE);

  return self->has_calls;
}

/**
 * ballast_trial_has_phases:
 * @self: a trial
 *
 * Returns: whether a row's children in Top-down are all that ran during it, and not its callees
 */
gboolean
ballast_trial_has_phases (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), FALSE);

  return self->has_phases;
}

double
ballast_trial_get_slot_value (BallastTrial *self, guint slot, guint column, const BallastMeasure *measure)
{
  if (slot == BALLAST_NONE || (column < BALLAST_COLUMN_FIRST_METRIC && !self->has_calls))
    return NAN;

  if (measure->statistic == BALLAST_STATISTIC_THREAD)
    return measure->thread < self->n_threads && ballast_trial_has_thread_column (self, column)
               ? ballast_values_get (self->values, slot, column, measure->thread)
               : NAN;

  if (measure->statistic == BALLAST_STATISTIC_SUM)
    {
      gboolean adds_up = column < BALLAST_COLUMN_FIRST_METRIC || self->n_threads == 1 ||
                         ballast_metric_get_combine (self->metrics->pdata[measure->metric]) == BALLAST_COMBINE_SUM;

      return adds_up ? ballast_summaries_get_sum (self->summaries, slot, column) : NAN;
    }

  BallastSummary summary = ballast_summaries_get (self->summaries, slot, column);

  return ballast_summary_get_statistic (&summary, measure->statistic, self->n_threads);
}

/**
 * ballast_trial_get_total:
 * @self: a trial
 * @measure: the metric and the statistic
 *
 * Returns: the statistic of the threads' totals, or NaN if the profile does not hold it
 */
double
ballast_trial_get_total (BallastTrial *self, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && measure != NULL && measure->metric < self->metrics->len, NAN);

  if (ballast_metric_get_combine (self->metrics->pdata[measure->metric]) != BALLAST_COMBINE_SUM)
    return NAN;
  return ballast_trial_get_slot_value (self, self->total_slot, ballast_column_inclusive (measure->metric), measure);
}

/**
 * ballast_trial_describe_measure:
 * @self: a trial
 * @measure: a measure
 *
 * Returns: (transfer full): how the threads' values were combined, such as `Mean of 16 threads`
 */
char *
ballast_trial_describe_measure (BallastTrial *self, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && measure != NULL, NULL);

  guint n = self->n_threads;

  switch (measure->statistic)
    {
    case BALLAST_STATISTIC_SUM:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Sum of %'u thread", "Sum of %'u threads", n), n);
    case BALLAST_STATISTIC_MEAN:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Mean of %'u thread", "Mean of %'u threads", n), n);
    case BALLAST_STATISTIC_MIN:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Minimum of %'u thread", "Minimum of %'u threads", n), n);
    case BALLAST_STATISTIC_MAX:
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Maximum of %'u thread", "Maximum of %'u threads", n), n);
    case BALLAST_STATISTIC_STDDEV:
      return g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "Standard deviation of %'u thread", "Standard deviation of %'u threads", n), n);
    default:
      {
        g_autofree char *label = ballast_trial_dup_thread_label (self, measure->thread);

        /* Translators: %s is a thread's label, such as "rank 3". */
        return g_strdup_printf (_ ("Only %s"), label);
      }
    }
}
