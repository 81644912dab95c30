#include "model/ballast-parts-private.h"

#include <math.h>

/**
 * BallastTrial:
 *
 * One run of a program. A trial never changes once it is built, so any number of threads may read it.
 */
G_DEFINE_FINAL_TYPE (BallastTrial, ballast_trial, G_TYPE_OBJECT)

static void
release_members (BallastTrial *self)
{
  g_ptr_array_unref (self->notices);
  g_ptr_array_unref (self->metrics);
  g_ptr_array_unref (self->stored_metrics);
  g_array_unref (self->threads);
  g_array_unref (self->is_chosen);
  g_array_unref (self->symbols);
  g_array_unref (self->timers);
  g_array_unref (self->composed_slots);
  g_array_unref (self->terms);
  if (self->base == NULL || self->scopes.at != self->base->scopes.at)
    ballast_scopes_clear (&self->scopes);
  if (self->base != NULL)
    return;

  g_string_chunk_free (self->text);
  g_free (self->path);
  g_free (self->source_folder);
  g_clear_object (&self->values);
  g_clear_pointer (&self->summaries, ballast_summaries_free);
  ballast_metadata_free (self->metadata);
  ballast_events_free (self->events);
  ballast_signature_table_free (self->signatures);
}

static void
ballast_trial_finalize (GObject *object)
{
  BallastTrial *self = BALLAST_TRIAL (object);

  release_members (self);
  g_clear_object (&self->base);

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
  self->stored_metrics = g_ptr_array_new_with_free_func (g_object_unref);
  self->composed_slots = g_array_new (FALSE, FALSE, sizeof (BallastComposedSlot));
  self->terms = g_array_new (FALSE, FALSE, sizeof (BallastTerm));
  self->has_calls = TRUE;
  self->is_chosen = g_array_new (FALSE, FALSE, sizeof (guint8));
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastThread));
  self->symbols = g_array_new (FALSE, FALSE, sizeof (BallastSymbol));
  self->timers = g_array_new (FALSE, FALSE, sizeof (BallastTimer));
  ballast_scopes_init (&self->scopes);
  self->total_slot = BALLAST_NONE;
  self->metadata = ballast_metadata_new ();
  self->events = ballast_events_new ();
  self->signatures = ballast_signature_table_new ();
}

BallastTrial *
ballast_trial_new_from (BallastTrial *base)
{
  BallastTrial *self = g_object_new (BALLAST_TYPE_TRIAL, NULL);
  gsize start = G_STRUCT_OFFSET (BallastTrial, base);

  release_members (self);
  memcpy (G_STRUCT_MEMBER_P (self, start), G_STRUCT_MEMBER_P (base, start), sizeof *self - start);
  self->base = g_object_ref (base);
  g_ptr_array_ref (self->notices);
  g_ptr_array_ref (self->metrics);
  g_ptr_array_ref (self->stored_metrics);
  g_array_ref (self->threads);
  g_array_ref (self->is_chosen);
  g_array_ref (self->symbols);
  g_array_ref (self->timers);
  g_array_ref (self->composed_slots);
  g_array_ref (self->terms);
  return self;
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
 * ballast_trial_get_source_folder:
 * @self: a trial
 *
 * Returns: (type filename) (nullable): the folder with the profile's own copies of source files
 */
const char *
ballast_trial_get_source_folder (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  return self->source_folder;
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

/**
 * ballast_trial_get_original:
 * @self: a trial
 *
 * Returns: (transfer none): the trial as it was read, which may be @self
 */
BallastTrial *
ballast_trial_get_original (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  while (self->base != NULL)
    self = self->base;
  return self;
}

/**
 * ballast_trial_check_values:
 * @self: a trial
 * @error: return location for an error
 *
 * Returns: whether all the per-thread values that were asked for so far could be read
 */
gboolean
ballast_trial_check_values (BallastTrial *self, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), FALSE);

  const BallastValuesInterface *iface = self->values != NULL ? BALLAST_VALUES_GET_IFACE (self->values) : NULL;

  return iface == NULL || iface->check == NULL || iface->check (self->values, error);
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

  if (metric->combine == BALLAST_COMBINE_MIN || metric->combine == BALLAST_COMBINE_MAX)
    return -1;
  if (!ballast_metric_is_time (metric))
    return 0;
  if (g_str_equal (name, "TIME") || g_str_has_prefix (name, "TIME ("))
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
 * Returns: the index of wall-clock time, else of any time, else of the first metric; never of an empty one if it can
 *   be helped
 */
guint
ballast_trial_get_default_metric (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  guint best = 0;
  int best_rating = -1;

  for (guint i = 0; i < self->metrics->len; i++)
    {
      BallastMetric *metric = ballast_trial_get_metric (self, i);
      gboolean is_hidden =
          (metric->flags & BALLAST_METRIC_HIDES_INCLUSIVE) && (metric->flags & BALLAST_METRIC_HIDES_EXCLUSIVE);
      int rating = rate_as_default (metric) + 10 * !is_hidden + 100 * !ballast_trial_is_metric_empty (self, i);

      if (metric->flags & BALLAST_METRIC_DERIVED)
        break;

      if (rating > best_rating)
        {
          best = i;
          best_rating = rating;
        }
    }
  return best;
}

gboolean
ballast_trial_has_shares (BallastTrial *self, const BallastMeasure *measure)
{
  return measure->statistic != BALLAST_STATISTIC_STDDEV &&
         !(ballast_metric_get_flags (ballast_trial_get_metric (self, measure->metric)) & BALLAST_METRIC_NO_SHARE);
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

  const BallastMetric *at = self->metrics->pdata[metric];

  if (at->combine != BALLAST_COMBINE_FORMULA)
    return ballast_trial_has_thread_column (self, ballast_column_inclusive (metric)) ||
           ballast_trial_has_thread_column (self, ballast_column_exclusive (metric));

  const BallastFormula *formula = at->formulas[at->formulas[BALLAST_QUANTITY_INCLUSIVE] == NULL];
  guint n_operands = 0;
  const guint32 *operands = formula != NULL ? ballast_formula_get_operands (formula, &n_operands) : NULL;

  for (guint i = 0; i < n_operands; i++)
    if (!ballast_trial_has_thread_column (self, ballast_operand_get_column (operands[i])))
      return FALSE;
  return formula != NULL && self->threads->len > 0;
}

/**
 * ballast_trial_has_statistic:
 * @self: a trial
 * @metric: a metric's index
 * @statistic: a statistic
 *
 * Returns: whether any row can have a value of the metric under that statistic
 */
gboolean
ballast_trial_has_statistic (BallastTrial *self, guint metric, BallastStatistic statistic)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && metric < self->metrics->len, FALSE);

  BallastCombine combine = ballast_metric_get_combine (self->metrics->pdata[metric]);

  if (self->n_chosen > 0 && !ballast_trial_has_thread_values (self, metric))
    return FALSE;
  if (statistic == BALLAST_STATISTIC_SUM)
    return combine != BALLAST_COMBINE_NONE || self->n_threads == 1;
  if (ballast_trial_has_thread_values (self, metric))
    return TRUE;
  if (statistic == BALLAST_STATISTIC_THREAD || self->n_threads == 0 || self->lacks_threads)
    return FALSE;
  if (statistic == BALLAST_STATISTIC_MEAN)
    return combine != BALLAST_COMBINE_MIN && combine != BALLAST_COMBINE_MAX;
  return combine != BALLAST_COMBINE_FORMULA &&
         (self->n_threads == 1 ||
          ballast_summaries_has_statistic (self->summaries, ballast_column_inclusive (metric), statistic));
}

/**
 * ballast_trial_is_metric_empty:
 * @self: a trial
 * @metric: a metric's index
 *
 * Returns: whether nothing was measured for it, as for most of a GPU database's metrics
 */
gboolean
ballast_trial_is_metric_empty (BallastTrial *self, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && metric < self->metrics->len, FALSE);

  const BallastMetric *at = self->metrics->pdata[metric];

  if (self->total_slot == BALLAST_NONE || (at->flags & BALLAST_METRIC_DERIVED))
    return FALSE;

  /* A metric does not come and go with the focus. */
  self = ballast_trial_get_original (self);
  if (at->combine != BALLAST_COMBINE_FORMULA)
    return ballast_trial_get_sum (self, self->total_slot, ballast_column_inclusive (metric)) == 0;
  return !(fabs (ballast_trial_get_total (self, &(BallastMeasure){ metric })) > 0);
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

  const BallastMetric *metric = self->metrics->pdata[measure->metric];
  gboolean is_exclusive_only =
      metric->combine == BALLAST_COMBINE_FORMULA && metric->formulas[BALLAST_QUANTITY_INCLUSIVE] == NULL;
  BallastPart storage;
  BallastParts total = ballast_parts_of_total (self, &storage);

  if (metric->combine == BALLAST_COMBINE_NONE)
    return NAN;
  return ballast_parts_get_value (&total, is_exclusive_only ? BALLAST_QUANTITY_EXCLUSIVE : BALLAST_QUANTITY_INCLUSIVE,
                                  measure);
}
