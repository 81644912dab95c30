#include "charts/ballast-thread-caption-private.h"

#include "model/ballast-rounding-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

gboolean
ballast_thread_caption_is_count (const BallastThreadCaption *self)
{
  return self->quantity == BALLAST_QUANTITY_CALLS || self->quantity == BALLAST_QUANTITY_CHILD_CALLS;
}

char *
ballast_thread_caption_format (const BallastThreadCaption *self, double value)
{
  return ballast_format_quantity (self->metric, self->quantity, value, self->scale);
}

/* Without a unit of time, as in "CPUTIME (usec)", which would contradict that of the axis. */
static char *
dup_metric_name (BallastMetric *metric)
{
  g_autoptr (GRegex) unit = g_regex_new (" \\([mun]?s(ec)?\\)$", 0, 0, NULL);
  const char *name = ballast_metric_get_name (metric);

  return ballast_metric_is_time (metric) ? g_regex_replace_literal (unit, name, -1, 0, "", 0, NULL) : g_strdup (name);
}

char *
ballast_thread_caption_dup_axis_title (const BallastThreadCaption *self, double highest, double *unit)
{
  const char *quantity = ballast_quantity_get_title (self->quantity);

  *unit = 1;
  if (ballast_thread_caption_is_count (self))
    return g_strdup (quantity);

  g_autofree char *metric = dup_metric_name (self->metric);
  const char *unit_name = ballast_choose_unit (self->metric, highest, self->scale, unit);
  gboolean has_unit = unit_name != NULL && *unit_name != '\0';

  if (self->is_brief)
    return has_unit ? g_strdup_printf ("%s (%s)", metric, unit_name) : g_strdup (metric);
  if (!has_unit)
    /* Translators: an axis title, such as "Exclusive PAPI_FP_OPS". */
    return g_strdup_printf (C_ ("axis title", "%1$s %2$s"), quantity, metric);
  /* Translators: an axis title with its unit, such as "Exclusive TIME (ms)". */
  return g_strdup_printf (C_ ("axis title", "%1$s %2$s (%3$s)"), quantity, metric, unit_name);
}

guint
ballast_thread_caption_get_worst (const BallastThreadCaption *self)
{
  double min = ballast_series_get_statistic (self->series, BALLAST_STATISTIC_MIN);
  double max = ballast_series_get_statistic (self->series, BALLAST_STATISTIC_MAX);
  gboolean differ = max > min && !ballast_equal_but_for_rounding (min, max);

  return differ && isfinite (max) ? ballast_series_get_worst_thread (self->series) : BALLAST_NONE;
}

static gboolean
adds_up (const BallastThreadCaption *self)
{
  return ballast_thread_caption_is_count (self) || ballast_metric_adds_up (self->metric);
}

/* On a thread where a formula divides by zero, there is a gap. */
static guint
count_values (const BallastThreadCaption *self)
{
  guint n_threads = 0;
  const double *values = ballast_series_get_values (self->series, &n_threads);
  guint n_values = 0;

  for (guint thread = 0; thread < n_threads; thread++)
    n_values += !isnan (values[thread]);
  return n_values;
}

gboolean
ballast_thread_caption_has_second_mean (const BallastThreadCaption *self)
{
  guint n_ran = ballast_series_get_n_ran (self->series);

  return n_ran > 0 && n_ran < count_values (self);
}

double
ballast_thread_caption_get_mean (const BallastThreadCaption *self)
{
  if (self->is_brief && ballast_thread_caption_has_second_mean (self))
    return NAN;
  return ballast_series_get_statistic (self->series, BALLAST_STATISTIC_MEAN);
}

char *
ballast_thread_caption_describe (const BallastThreadCaption *self, guint thread)
{
  guint n_threads = 0;
  double value = ballast_series_get_values (self->series, &n_threads)[thread];
  double ratio = value / (self->is_brief ? ballast_series_get_mean_of_ran (self->series)
                                         : ballast_series_get_statistic (self->series, BALLAST_STATISTIC_MEAN));
  const char *host = ballast_trial_get_thread_host (self->trial, thread);
  g_autofree char *label = ballast_trial_dup_thread_label (self->trial, thread);
  /* Translators: a thread and its host, such as "rank 3 on node07". */
  g_autofree char *name = host != NULL ? g_strdup_printf (_ ("%1$s on %2$s"), label, host) : g_strdup (label);
  g_autofree char *text = ballast_thread_caption_format (self, value);

  if (!isfinite (value))
    return g_strdup_printf (_ ("%s, which has no value"), name);
  if (!ballast_series_ran_on (self->series, thread))
    return g_strdup_printf (_ ("%s, which never ran this"), name);
  if (!isfinite (ratio))
    /* Translators: a thread and its value. */
    return g_strdup_printf (_ ("%1$s, %2$s"), name, text);
  /* Translators: a thread, its value, and that value over the mean. */
  return g_strdup_printf (_ ("%1$s, %2$s, %3$.2f × the mean"), name, text, ratio);
}

static void
add_worst (const BallastThreadCaption *self, BallastLegend *legend)
{
  guint worst = ballast_thread_caption_get_worst (self);

  if (worst == BALLAST_NONE)
    {
      if (ballast_series_get_n_threads (self->series) > 1 &&
          count_values (self) == ballast_series_get_n_threads (self->series) &&
          ballast_series_get_statistic (self->series, BALLAST_STATISTIC_STDDEV) == 0)
        ballast_legend_add (legend, BALLAST_KEY_NONE, "%s", _ ("All threads have the same value"));
      return;
    }

  if (self->is_brief)
    {
      g_autofree char *label = ballast_trial_dup_thread_label (self->trial, worst);
      g_autofree char *value =
          ballast_thread_caption_format (self, ballast_series_get_values (self->series, NULL)[worst]);

      /* Translators: a thread and its value. */
      ballast_legend_add (legend, BALLAST_KEY_WORST, _ ("Highest: %1$s, %2$s"), label, value);
      return;
    }

  g_autofree char *text = ballast_thread_caption_describe (self, worst);
  gboolean is_time = ballast_metric_is_time (self->metric) && adds_up (self) && !ballast_thread_caption_is_count (self);

  ballast_legend_add (legend, BALLAST_KEY_WORST, is_time ? _ ("Slowest: %s") : _ ("Highest: %s"), text);
}

void
ballast_thread_caption_fill_legend (const BallastThreadCaption *self, BallastLegend *legend, guint chosen)
{
  guint n_threads = ballast_series_get_n_threads (self->series);
  guint n_values = count_values (self);
  guint n_ran = ballast_series_get_n_ran (self->series);
  double mean = ballast_thread_caption_get_mean (self);

  add_worst (self, legend);

  if (isfinite (mean))
    {
      g_autofree char *text = ballast_thread_caption_format (self, mean);

      /* The table's figure is the ratio of the means, which this is not. */
      ballast_legend_add (
          legend, BALLAST_KEY_DASHED,
          adds_up (self) ? g_dngettext (GETTEXT_PACKAGE, "Mean of %'u thread: %s", "Mean of %'u threads: %s", n_values)
                         : g_dngettext (GETTEXT_PACKAGE, "Mean of %'u thread’s own value: %s",
                                        "Mean of %'u threads’ own values: %s", n_values),
          n_values, text);
    }

  if (ballast_thread_caption_has_second_mean (self))
    {
      g_autofree char *text = ballast_thread_caption_format (self, ballast_series_get_mean_of_ran (self->series));

      ballast_legend_add (legend, BALLAST_KEY_DOTTED,
                          g_dngettext (GETTEXT_PACKAGE, "Only %'u thread ran this: %s",
                                       "Mean of the %'u threads that ran this: %s", n_ran),
                          n_ran, text);
    }
  if (self->is_brief)
    return;

  guint n_chosen = ballast_trial_get_n_chosen_threads (self->trial);

  if (n_chosen < n_threads)
    ballast_legend_add (
        legend, BALLAST_KEY_NONE,
        g_dngettext (GETTEXT_PACKAGE, "%'u thread is left out", "%'u threads are left out", n_threads - n_chosen),
        n_threads - n_chosen);
  if (n_values < n_chosen)
    ballast_legend_add (legend, BALLAST_KEY_NONE,
                        g_dngettext (GETTEXT_PACKAGE, "%'u thread has no value, and so no bar",
                                     "%'u threads have no value, and so no bar", n_chosen - n_values),
                        n_chosen - n_values);

  if (chosen != BALLAST_NONE)
    {
      g_autofree char *text = ballast_thread_caption_describe (self, chosen);

      ballast_legend_add (legend, BALLAST_KEY_CHOSEN, _ ("Chosen: %s"), text);
    }
}
