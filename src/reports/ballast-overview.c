#include "reports/ballast-overview-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "views/ballast-namesakes-private.h"

enum
{
  MAX_COSTS = 10,
};

#define NO_FIGURE "—"
#define ROUNDS_TO_ALL 0.9995

G_DEFINE_FINAL_TYPE (BallastOverview, ballast_overview, G_TYPE_OBJECT)

static const char *
keep (BallastOverview *self, char *text)
{
  g_ptr_array_add (self->texts, text);
  return text;
}

static const char *
format (BallastOverview *self, double value)
{
  return keep (self, ballast_format_value (self->metric, value, self->scale));
}

static const char *
format_share (BallastOverview *self, double share)
{
  return keep (self, ballast_format_share (share));
}

static const char *
describe_steady (BallastOverview *self, const char *figure)
{
  /* Translators: %s is a time or a percentage. */
  return *figure != '\0' ? keep (self, g_strdup_printf (_ ("%s without start-up and shut-down"), figure)) : NULL;
}

static double
add_up_costs (BallastOverview *self, guint first)
{
  double sum = 0;

  for (guint procedure = first; procedure < ballast_analysis_get_n_procedures (self->analysis); procedure++)
    {
      BallastFacts facts;

      ballast_analysis_get_facts (self->analysis, procedure, &facts);
      sum += isnan (facts.sum) ? 0 : facts.sum;
    }
  return sum;
}

static void
add_runtime (BallastOverview *self)
{
  double runtime = ballast_analysis_get_runtime (self->analysis);
  const char *metric = ballast_metric_get_name (self->metric);
  guint n_threads = ballast_analysis_get_n_application_threads (self->analysis);
  BallastHeadline headline = { .fraction = NAN };

  if (isnan (runtime))
    {
      double total = ballast_trial_get_total (
          self->trial, &(BallastMeasure){ ballast_analysis_get_metric (self->analysis), BALLAST_STATISTIC_SUM });

      headline.title = _ ("Total");
      headline.value = isnan (total) ? NO_FIGURE : format (self, total);
      headline.meaning = keep (self, g_strdup_printf (_ ("%s of all threads together."), metric));
      headline.explanation = _ ("The profile does not give the longest thread’s total, so the runtime is not known.");
    }
  else
    {
      headline.title = ballast_analysis_measures_runtime (self->analysis) ? _ ("Runtime") : _ ("Greatest total");
      headline.value = format (self, runtime);
      headline.meaning = keep (
          self, n_threads > 1 ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The most %s on any of %'u thread.",
                                                              "The most %s on any of %'u threads.", n_threads),
                                                 metric, n_threads)
                              : g_strdup_printf (_ ("The thread’s total %s."), metric));
      headline.steady = describe_steady (self, format (self, ballast_analysis_get_steady_runtime (self->analysis)));
      headline.explanation =
          _ ("The greatest total of any application thread. Progress threads and GPU streams are left out.");
    }
  g_array_append_val (self->headlines, headline);
}

static char *
describe_efficiency (BallastEfficiency efficiency, const char *figure)
{
  if (efficiency == BALLAST_EFFICIENCY_LOAD_BALANCE)
    return g_strdup_printf (_ ("The average thread does %s as much work as the busiest."), figure);
  if (efficiency == BALLAST_EFFICIENCY_COMMUNICATION)
    return g_strdup_printf (_ ("The busiest thread spends %s of the run working, not waiting."), figure);
  return g_strdup_printf (_ ("Of all the threads’ time, %s goes into useful work."), figure);
}

static void
add_efficiencies (BallastOverview *self)
{
  const char *caveat = ballast_analysis_get_efficiency_caveat (self->analysis);
  gboolean has_any = FALSE;

  if (ballast_analysis_get_n_application_threads (self->analysis) == 1 &&
      ballast_analysis_get_efficiency (self->analysis, BALLAST_EFFICIENCY_PARALLEL) > ROUNDS_TO_ALL)
    {
      self->efficiency_gap = _ ("There is only one thread, and it spends its time working.");
      return;
    }

  for (BallastEfficiency efficiency = 0; efficiency <= BALLAST_EFFICIENCY_PARALLEL; efficiency++)
    {
      double fraction = ballast_analysis_get_efficiency (self->analysis, efficiency);
      const char *explanation = keep (self, ballast_analysis_explain_efficiency (self->analysis, efficiency));
      BallastHeadline headline = {
        ballast_efficiency_get_title (efficiency), NO_FIGURE, fraction, explanation, NULL, explanation
      };

      if (!isnan (fraction))
        {
          const char *steady = format_share (self, ballast_analysis_get_steady_efficiency (self->analysis, efficiency));

          headline.value = format_share (self, fraction);
          headline.meaning = caveat != NULL && efficiency == BALLAST_EFFICIENCY_COMMUNICATION
                                 ? caveat
                                 : keep (self, describe_efficiency (efficiency, headline.value));
          headline.steady = describe_steady (self, steady);
          has_any = TRUE;
        }
      g_array_append_val (self->headlines, headline);
    }

  if (!has_any)
    {
      self->efficiency_gap = g_array_index (self->headlines, BallastHeadline, 1).explanation;
      g_array_set_size (self->headlines, 1);
    }
}

static char *
explain_cost (BallastOverview *self, const BallastFacts *facts, const BallastCostLine *line)
{
  GString *text = g_string_new (ballast_trial_get_symbol_full_name (self->trial, facts->symbol));

  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Its own cost is %1$s over all threads, %2$s of the total."),
                          format (self, facts->sum), line->share);
  if (facts->n_threads > 1)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            g_dngettext (GETTEXT_PACKAGE, "The mean is over %'u thread.",
                                         "The mean is over %'u threads.", facts->n_threads),
                            facts->n_threads);
  if (facts->worst_thread != BALLAST_NONE && ballast_trial_get_n_threads (self->trial) > 1)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("The maximum is on %s."),
                            keep (self, ballast_trial_dup_thread_label (self->trial, facts->worst_thread)));
  if (facts->activity != BALLAST_ACTIVITY_WORK)
    g_string_append (g_string_append_c (text, '\n'), _ ("It counts as waiting, not as useful work."));
  return g_string_free (text, FALSE);
}

static void
add_cost (BallastOverview *self, guint procedure, double total)
{
  BallastFacts facts;

  ballast_analysis_get_facts (self->analysis, procedure, &facts);

  double fraction = total > 0 ? facts.sum / total : NAN;
  BallastCostLine line = {
    .symbol = facts.symbol,
    .mark = ballast_activity_get_mark (facts.activity),
    .mean = format (self, ballast_trial_get_n_threads (self->trial) > 0 ? facts.mean : facts.sum),
    .max = format (self, facts.max),
    .share = format_share (self, fraction),
    .fraction = fraction > 0 ? MIN (fraction, 1) : 0,
  };

  if (facts.n_threads > 0 && facts.n_threads < ballast_analysis_get_n_application_threads (self->analysis))
    line.threads = keep (self, ballast_trial_describe_threads (self->trial, NULL, facts.n_threads));
  line.explanation = keep (self, explain_cost (self, &facts, &line));
  g_array_append_val (self->costs, line);
}

static void
name_costs (BallastOverview *self)
{
  guint symbols[MAX_COSTS] = { 0 };

  for (guint i = 0; i < self->costs->len; i++)
    symbols[i] = g_array_index (self->costs, BallastCostLine, i).symbol;

  g_autofree char **names = ballast_dup_distinct_names (self->trial, symbols, self->costs->len);

  for (guint i = 0; i < self->costs->len; i++)
    g_array_index (self->costs, BallastCostLine, i).name = keep (self, names[i]);
}

static void
add_costs (BallastOverview *self)
{
  guint n_procedures = ballast_analysis_get_n_procedures (self->analysis);
  guint n_others = n_procedures - MIN (n_procedures, MAX_COSTS);
  double total = add_up_costs (self, 0);

  for (guint procedure = 0; procedure < n_procedures - n_others; procedure++)
    add_cost (self, procedure, total);
  name_costs (self);
  if (n_others > 0 && total > 0)
    self->other_costs =
        keep (self, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u other procedure holds %s.",
                                                  "%'u other procedures hold %s.", n_others),
                                     n_others, format_share (self, add_up_costs (self, MAX_COSTS) / total)));
}

static void
add_cost_titles (BallastOverview *self)
{
  gboolean has_means = ballast_trial_get_n_threads (self->trial) > 0;
  gboolean has_maxima = FALSE;

  for (guint i = 0; i < self->costs->len; i++)
    has_maxima |= *g_array_index (self->costs, BallastCostLine, i).max != '\0';
  self->cost_titles = (BallastCostLine){
    .symbol = BALLAST_NONE,
    .name = _ ("Own cost"),
    .mean = has_means ? _ ("Mean") : _ ("Sum"),
    .max = has_maxima ? _ ("Max") : "",
    /* Translators: the title of a column of percentages, which are of all threads’ cost. */
    .share = _ ("Of total"),
    .fraction = NAN,
    .explanation = has_means
                       ? _ ("Each procedure’s own cost, without its callees. The mean is over the threads that ran "
                            "it, and the percentage is of all threads’ total cost.")
                       : _ ("Each procedure’s own cost, without its callees, summed over all threads."),
  };
}

static void
ballast_overview_finalize (GObject *object)
{
  BallastOverview *self = BALLAST_OVERVIEW (object);

  g_clear_object (&self->analysis);
  g_array_unref (self->headlines);
  g_array_unref (self->costs);
  g_ptr_array_unref (self->texts);

  G_OBJECT_CLASS (ballast_overview_parent_class)->finalize (object);
}

static void
ballast_overview_class_init (BallastOverviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_overview_finalize;
}

static void
ballast_overview_init (BallastOverview *self)
{
  self->headlines = g_array_new (FALSE, FALSE, sizeof (BallastHeadline));
  self->costs = g_array_new (FALSE, FALSE, sizeof (BallastCostLine));
  self->texts = g_ptr_array_new_with_free_func (g_free);
}

/**
 * ballast_overview_new:
 * @analysis: an analysis
 * @scale: how values are written, outside the findings’ own sentences
 *
 * Returns: (transfer full): the overview, which does not change and can be shared by threads
 */
BallastOverview *
ballast_overview_new (BallastAnalysis *analysis, BallastScale scale)
{
  g_return_val_if_fail (BALLAST_IS_ANALYSIS (analysis), NULL);

  BallastOverview *self = g_object_new (BALLAST_TYPE_OVERVIEW, NULL);

  self->analysis = g_object_ref (analysis);
  self->trial = ballast_analysis_get_trial (analysis);
  self->metric = ballast_trial_get_metric (self->trial, ballast_analysis_get_metric (analysis));
  self->scale = scale;
  add_runtime (self);
  add_efficiencies (self);
  add_costs (self);
  add_cost_titles (self);
  return self;
}

/**
 * ballast_overview_get_analysis:
 * @self: an overview
 *
 * Returns: (transfer none): the analysis, which has the findings and the verdict
 */
BallastAnalysis *
ballast_overview_get_analysis (BallastOverview *self)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), NULL);

  return self->analysis;
}

/**
 * ballast_overview_get_n_headlines:
 * @self: an overview
 *
 * Returns: 4, or 1 if there are no efficiencies
 */
guint
ballast_overview_get_n_headlines (BallastOverview *self)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), 0);

  return self->headlines->len;
}

/**
 * ballast_overview_get_headline:
 * @self: an overview
 * @headline: its position
 *
 * Returns: (transfer none): the runtime, or an efficiency
 */
const BallastHeadline *
ballast_overview_get_headline (BallastOverview *self, guint headline)
{
  g_return_val_if_fail (headline < ballast_overview_get_n_headlines (self), NULL);

  return &g_array_index (self->headlines, BallastHeadline, headline);
}

/**
 * ballast_overview_get_efficiency_gap:
 * @self: an overview
 *
 * Returns: (nullable): why there are no efficiencies, if there are none
 */
const char *
ballast_overview_get_efficiency_gap (BallastOverview *self)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), NULL);

  return self->efficiency_gap;
}

/**
 * ballast_overview_get_n_costs:
 * @self: an overview
 *
 * Returns: how many of the costliest procedures it lists
 */
guint
ballast_overview_get_n_costs (BallastOverview *self)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), 0);

  return self->costs->len;
}

/**
 * ballast_overview_get_cost:
 * @self: an overview
 * @cost: its position, costliest first
 *
 * Returns: (transfer none): a procedure and its figures
 */
const BallastCostLine *
ballast_overview_get_cost (BallastOverview *self, guint cost)
{
  g_return_val_if_fail (cost < ballast_overview_get_n_costs (self), NULL);

  return &g_array_index (self->costs, BallastCostLine, cost);
}

/**
 * ballast_overview_get_cost_titles:
 * @self: an overview
 *
 * Returns: (transfer none): a line with the title of each column, and their explanation
 */
const BallastCostLine *
ballast_overview_get_cost_titles (BallastOverview *self)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), NULL);

  return &self->cost_titles;
}

/**
 * ballast_overview_get_other_costs:
 * @self: an overview
 *
 * Returns: (nullable): a sentence on the procedures that are not listed, if there are any
 */
const char *
ballast_overview_get_other_costs (BallastOverview *self)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self), NULL);

  return self->other_costs;
}

/**
 * ballast_overview_dup_saving:
 * @self: an overview
 * @finding: one of its analysis’s findings
 *
 * Returns: (transfer full) (nullable): such as “Save up to 938 ms (47.0%)”, or %NULL if it has no saving
 */
char *
ballast_overview_dup_saving (BallastOverview *self, BallastFinding *finding)
{
  g_return_val_if_fail (BALLAST_IS_OVERVIEW (self) && BALLAST_IS_FINDING (finding), NULL);

  double saving = ballast_finding_get_saving (finding);
  double share = saving / ballast_analysis_get_runtime (self->analysis);
  g_autofree char *amount = ballast_format_value (self->metric, saving, self->scale);
  g_autofree char *percentage = ballast_format_share (share);

  if (isnan (saving))
    return NULL;
  if (!isfinite (share))
    /* Translators: to gain, not to store; %s is a time or another cost. */
    return g_strdup_printf (_ ("Save up to %s"), amount);
  /* Translators: a time, and its percentage of the runtime. */
  return g_strdup_printf (_ ("Save up to %1$s (%2$s)"), amount, percentage);
}
