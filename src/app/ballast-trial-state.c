#include "app/ballast-trial-state.h"

#include <glib/gi18n.h>

#include "app/ballast-analyst.h"
#include "library/ballast-sources-private.h"

struct _BallastTrialState
{
  GObject parent_instance;

  BallastTrial *base_trial;
  BallastTrial *trial;
  BallastTrial *over_all;
  guint focus;
  GArray *chosen;
  BallastRules *rules;
  /* The analysis over all threads outlasts a change of the chosen ones. */
  BallastAnalyst *analyst_of_all;
  BallastAnalyst *analyst_of_chosen;
  BallastMeasure measure;
  /* The statistic that was last chosen, to which the measure returns wherever it can. */
  BallastStatistic over_all_threads;
  BallastScale scale;
  /* The BallastSides chosen of each metric, and the columns that follow from them. */
  guint8 *sides;
  GArray *columns;
  BallastView *view;
  guint row;
  BallastSources *sources;
  char *source_root;
};

G_DEFINE_FINAL_TYPE (BallastTrialState, ballast_trial_state, G_TYPE_OBJECT)

enum
{
  PROP_METRIC = 1,
  PROP_STATISTIC,
  PROP_SCALE,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint trial_changed_signal;
static guint figures_changed_signal;
static guint columns_changed_signal;
static guint selection_changed_signal;
static guint restriction_changed_signal;
static guint analysis_changed_signal;

/* Returns whether they differ from what they were. */
static gboolean
list_columns (BallastTrialState *self)
{
  g_autoptr (GArray) old = g_steal_pointer (&self->columns);
  guint n_metrics = ballast_trial_get_n_metrics (self->trial);
  guint n_derived = n_metrics - ballast_trial_get_n_metrics (self->base_trial);

  self->columns = g_array_new (FALSE, FALSE, sizeof (BallastMetricColumn));
  for (guint i = 0; i < n_metrics; i++)
    {
      guint metric = i < n_derived ? n_metrics - 1 - i : i - n_derived;

      for (guint side = BALLAST_QUANTITY_INCLUSIVE; side <= BALLAST_QUANTITY_EXCLUSIVE; side++)
        if (metric != self->measure.metric && (self->sides[metric] & 1U << side))
          g_array_append_vals (self->columns, &(BallastMetricColumn){ metric, side }, 1);
    }

  return old == NULL || old->len != self->columns->len ||
         (old->len > 0 && memcmp (old->data, self->columns->data, old->len * sizeof (BallastMetricColumn)) != 0);
}

static void
update_columns (BallastTrialState *self)
{
  if (list_columns (self))
    g_signal_emit (self, columns_changed_signal, 0);
}

static BallastSides
choose_first_side (BallastTrial *trial, guint metric)
{
  BallastMetricFlags flags = ballast_metric_get_flags (ballast_trial_get_metric (trial, metric));

  if (ballast_trial_is_metric_empty (trial, metric))
    return BALLAST_SIDES_NONE;
  if (!(flags & BALLAST_METRIC_HIDES_INCLUSIVE))
    return BALLAST_SIDES_INCLUSIVE;
  return flags & BALLAST_METRIC_HIDES_EXCLUSIVE ? BALLAST_SIDES_NONE : BALLAST_SIDES_EXCLUSIVE;
}

/*
 * The user's newest derived metric, or else a side of the next metric that the file wants shown. A window of 1280
 * pixels has room for no more, and for none beside the columns of calls.
 */
static void
choose_first_columns (BallastTrialState *self)
{
  guint n_metrics = ballast_trial_get_n_metrics (self->trial);
  gboolean has_derived = n_metrics > ballast_trial_get_n_metrics (self->base_trial);
  gboolean has_room = !has_derived && !ballast_trial_has_calls (self->trial);

  for (guint i = 0; i < n_metrics; i++)
    {
      self->sides[i] = has_room && i != self->measure.metric ? choose_first_side (self->trial, i) : BALLAST_SIDES_NONE;
      has_room &= self->sides[i] == BALLAST_SIDES_NONE;
    }
  if (has_derived)
    self->sides[n_metrics - 1] = BALLAST_SIDES_BOTH;
}

static BallastMeasure
fit_measure (BallastTrialState *self, BallastTrial *trial, BallastMeasure wanted)
{
  const BallastStatistic choices[] = { wanted.statistic, self->over_all_threads, BALLAST_STATISTIC_MEAN };

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    if (ballast_trial_has_statistic (trial, wanted.metric, choices[i]) &&
        (choices[i] != BALLAST_STATISTIC_THREAD || ballast_trial_is_thread_chosen (trial, wanted.thread)))
      return (BallastMeasure){ wanted.metric, choices[i], choices[i] == BALLAST_STATISTIC_THREAD ? wanted.thread : 0 };
  return (BallastMeasure){ wanted.metric, BALLAST_STATISTIC_SUM, 0 };
}

BallastMeasure
ballast_trial_state_choose_measure (BallastTrialState *self, BallastTrial *trial, guint metric)
{
  gboolean is_one_thread = self->measure.statistic == BALLAST_STATISTIC_THREAD;

  return fit_measure (self, trial,
                      (BallastMeasure){ metric, is_one_thread ? BALLAST_STATISTIC_THREAD : self->over_all_threads,
                                        self->measure.thread });
}

/* Returns whether an analysis was dropped. */
static gboolean
brief_analysts (BallastTrialState *self)
{
  gboolean all = ballast_analyst_set_subject (self->analyst_of_all, self->over_all, self->measure.metric, self->rules);

  return ballast_analyst_set_subject (self->analyst_of_chosen, self->trial, self->measure.metric, self->rules) || all;
}

static void
announce_analysis (BallastTrialState *self)
{
  g_signal_emit (self, analysis_changed_signal, 0);
}

static void
announce_measure (BallastTrialState *self, gboolean columns_changed)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_METRIC]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATISTIC]);
  if (columns_changed)
    g_signal_emit (self, columns_changed_signal, 0);
  g_signal_emit (self, figures_changed_signal, 0);
}

static void
set_measure (BallastTrialState *self, BallastMeasure measure)
{
  if (ballast_measure_equal (&measure, &self->measure))
    return;

  self->measure = measure;

  gboolean is_analysis_dropped = brief_analysts (self);

  announce_measure (self, list_columns (self));
  if (is_analysis_dropped)
    announce_analysis (self);
}

static void
set_statistic (BallastTrialState *self, BallastStatistic statistic)
{
  if (!ballast_trial_has_statistic (self->trial, self->measure.metric, statistic))
    return;
  if (statistic != BALLAST_STATISTIC_THREAD)
    self->over_all_threads = statistic;
  set_measure (
      self, fit_measure (self, self->trial, (BallastMeasure){ self->measure.metric, statistic, self->measure.thread }));
}

static void
ballast_trial_state_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  BallastTrialState *self = BALLAST_TRIAL_STATE (object);

  if (id == PROP_METRIC)
    g_value_set_uint (value, self->measure.metric);
  else
    g_value_set_enum (value, id == PROP_STATISTIC ? (int) self->measure.statistic : (int) self->scale);
}

static void
ballast_trial_state_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  BallastTrialState *self = BALLAST_TRIAL_STATE (object);

  if (id == PROP_SCALE)
    {
      self->scale = g_value_get_enum (value);
      g_signal_emit (self, figures_changed_signal, 0);
    }
  else if (id == PROP_STATISTIC)
    set_statistic (self, g_value_get_enum (value));
  else if (g_value_get_uint (value) < ballast_trial_get_n_metrics (self->trial))
    set_measure (self, ballast_trial_state_choose_measure (self, self->trial, g_value_get_uint (value)));
}

static void
ballast_trial_state_finalize (GObject *object)
{
  BallastTrialState *self = BALLAST_TRIAL_STATE (object);

  g_clear_object (&self->view);
  g_clear_object (&self->trial);
  g_clear_object (&self->over_all);
  g_clear_object (&self->base_trial);
  g_clear_object (&self->rules);
  g_clear_object (&self->analyst_of_all);
  g_clear_object (&self->analyst_of_chosen);
  g_clear_pointer (&self->chosen, g_array_unref);
  g_clear_pointer (&self->columns, g_array_unref);
  g_free (self->sides);
  g_clear_object (&self->sources);
  g_free (self->source_root);

  G_OBJECT_CLASS (ballast_trial_state_parent_class)->finalize (object);
}

static guint
add_signal (BallastTrialStateClass *klass, const char *name)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_trial_state_class_init (BallastTrialStateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ballast_trial_state_get_property;
  object_class->set_property = ballast_trial_state_set_property;
  object_class->finalize = ballast_trial_state_finalize;

  properties[PROP_METRIC] = g_param_spec_uint ("metric", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_STATISTIC] =
      g_param_spec_enum ("statistic", NULL, NULL, BALLAST_TYPE_STATISTIC, BALLAST_STATISTIC_MEAN, flags);
  properties[PROP_SCALE] = g_param_spec_enum ("scale", NULL, NULL, BALLAST_TYPE_SCALE, BALLAST_SCALE_AUTO, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  trial_changed_signal = add_signal (klass, "trial-changed");
  figures_changed_signal = add_signal (klass, "figures-changed");
  columns_changed_signal = add_signal (klass, "columns-changed");
  selection_changed_signal = add_signal (klass, "selection-changed");
  restriction_changed_signal = add_signal (klass, "restriction-changed");
  analysis_changed_signal = add_signal (klass, "analysis-changed");
  add_signal (klass, "sources-changed");
}

static BallastAnalyst *
add_analyst (BallastTrialState *self)
{
  BallastAnalyst *analyst = ballast_analyst_new ();

  g_signal_connect_object (analyst, "finished", G_CALLBACK (announce_analysis), self, G_CONNECT_SWAPPED);
  return analyst;
}

static void
ballast_trial_state_init (BallastTrialState *self)
{
  self->measure.statistic = BALLAST_STATISTIC_MEAN;
  self->over_all_threads = BALLAST_STATISTIC_MEAN;
  self->row = BALLAST_NONE;
  self->focus = BALLAST_NONE;
  self->rules = ballast_rules_new ();
  self->analyst_of_all = add_analyst (self);
  self->analyst_of_chosen = add_analyst (self);
}

BallastTrialState *
ballast_trial_state_new (BallastTrial *trial)
{
  BallastTrialState *self = g_object_new (BALLAST_TYPE_TRIAL_STATE, NULL);

  /* A stored trial comes with its derived metrics, which the lens puts on again as ones that can be edited. */
  trial = ballast_trial_get_original (trial);
  self->base_trial = g_object_ref (trial);
  self->trial = g_object_ref (trial);
  self->over_all = g_object_ref (trial);
  self->sides = g_new0 (guint8, ballast_trial_get_n_metrics (trial));
  self->measure = ballast_trial_state_choose_measure (self, self->trial, ballast_trial_get_default_metric (trial));
  ballast_trial_state_reset_columns (self);
  brief_analysts (self);
  return self;
}

BallastTrial *
ballast_trial_state_get_base_trial (BallastTrialState *self)
{
  return self->base_trial;
}

BallastTrial *
ballast_trial_state_get_trial (BallastTrialState *self)
{
  return self->trial;
}

static guint
find_again (BallastTrialState *self, BallastTrial *old, guint metric)
{
  guint n_stored = ballast_trial_get_n_metrics (self->base_trial);
  const char *name = ballast_metric_get_name (ballast_trial_get_metric (old, metric));

  if (metric < n_stored)
    return metric;
  for (guint i = n_stored; i < ballast_trial_get_n_metrics (self->trial); i++)
    if (g_str_equal (name, ballast_metric_get_name (ballast_trial_get_metric (self->trial, i))))
      return i;
  return BALLAST_NONE;
}

void
ballast_trial_state_set_trial (BallastTrialState *self, BallastTrial *trial, BallastTrial *over_all)
{
  g_autoptr (BallastTrial) old = g_steal_pointer (&self->trial);
  g_autofree guint8 *old_sides = g_steal_pointer (&self->sides);

  self->trial = g_object_ref (trial);
  g_set_object (&self->over_all, over_all);
  self->sides = g_new0 (guint8, ballast_trial_get_n_metrics (trial));
  for (guint i = 0; i < ballast_trial_get_n_metrics (old); i++)
    {
      guint found = find_again (self, old, i);

      if (found != BALLAST_NONE)
        self->sides[found] = old_sides[i];
    }

  guint metric = find_again (self, old, self->measure.metric);

  self->measure = ballast_trial_state_choose_measure (
      self, self->trial, metric != BALLAST_NONE ? metric : ballast_trial_get_default_metric (trial));
  list_columns (self);
  brief_analysts (self);
  g_signal_emit (self, trial_changed_signal, 0);
  announce_measure (self, TRUE);
  announce_analysis (self);
}

BallastTrial *
ballast_trial_state_get_trial_of_all_threads (BallastTrialState *self)
{
  return self->over_all;
}

guint
ballast_trial_state_get_focus (BallastTrialState *self)
{
  return self->focus;
}

void
ballast_trial_state_set_focus (BallastTrialState *self, guint symbol)
{
  g_return_if_fail (symbol == BALLAST_NONE || symbol < ballast_trial_get_n_symbols (self->base_trial));

  if (symbol == self->focus)
    return;

  self->focus = symbol;
  g_signal_emit (self, restriction_changed_signal, 0);
}

GArray *
ballast_trial_state_get_chosen_threads (BallastTrialState *self)
{
  return self->chosen;
}

/* Gives NULL for none or all. */
static GArray *
sort_threads (const guint *threads, guint n_threads, guint n_all)
{
  g_autofree guint8 *is_listed = g_new0 (guint8, n_all + 1);
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < n_threads; i++)
    is_listed[MIN (threads[i], n_all)] = TRUE;
  for (guint thread = 0; thread < n_all; thread++)
    if (is_listed[thread])
      g_array_append_val (sorted, thread);
  return sorted->len > 0 && sorted->len < n_all ? g_steal_pointer (&sorted) : NULL;
}

void
ballast_trial_state_set_chosen_threads (BallastTrialState *self, const guint *threads, guint n_threads)
{
  g_autoptr (GArray) chosen = sort_threads (threads, n_threads, ballast_trial_get_n_listed_threads (self->base_trial));

  if (chosen == self->chosen || (chosen != NULL && self->chosen != NULL && chosen->len == self->chosen->len &&
                                 memcmp (chosen->data, self->chosen->data, chosen->len * sizeof (guint)) == 0))
    return;

  g_clear_pointer (&self->chosen, g_array_unref);
  self->chosen = g_steal_pointer (&chosen);
  g_signal_emit (self, restriction_changed_signal, 0);
}

char *
ballast_trial_state_dup_subject (BallastTrialState *self, gboolean with_threads)
{
  const char *name = ballast_trial_get_name (self->trial);
  const char *focus = self->focus != BALLAST_NONE ? ballast_trial_get_symbol_name (self->trial, self->focus) : NULL;

  if (!with_threads || self->chosen == NULL)
    /* Translators: the names of a profile and of a procedure. */
    return focus != NULL ? g_strdup_printf (_ ("%1$s, only inside %2$s"), name, focus) : g_strdup (name);

  g_autofree char *threads =
      ballast_trial_describe_threads (self->trial, (const guint *) self->chosen->data, self->chosen->len);

  if (focus == NULL)
    /* Translators: a profile's name, and threads such as "4 ranks (0–3)". */
    return g_strdup_printf (_ ("%1$s, only %2$s"), name, threads);
  /* Translators: a profile's name, threads such as "4 ranks (0–3)", and a procedure's name. */
  return g_strdup_printf (_ ("%1$s, only %2$s inside %3$s"), name, threads, focus);
}

BallastAnalysis *
ballast_trial_state_get_analysis (BallastTrialState *self, GError **error)
{
  return ballast_analyst_get_analysis (self->trial == self->over_all ? self->analyst_of_all : self->analyst_of_chosen,
                                       error);
}

BallastAnalysis *
ballast_trial_state_get_analysis_of_all_threads (BallastTrialState *self, GError **error)
{
  return ballast_analyst_get_analysis (self->analyst_of_all, error);
}

void
ballast_trial_state_set_rules (BallastTrialState *self, BallastRules *rules)
{
  g_set_object (&self->rules, rules);
  if (brief_analysts (self))
    announce_analysis (self);
}

const BallastMeasure *
ballast_trial_state_get_measure (BallastTrialState *self)
{
  return &self->measure;
}

BallastScale
ballast_trial_state_get_scale (BallastTrialState *self)
{
  return self->scale;
}

char *
ballast_trial_state_format (BallastTrialState *self, BallastQuantity quantity, double value)
{
  return ballast_format_quantity (ballast_trial_get_metric (self->trial, self->measure.metric), quantity, value,
                                  self->scale);
}

gboolean
ballast_trial_state_can_choose_thread (BallastTrialState *self)
{
  return ballast_trial_get_n_threads (self->trial) > 1 &&
         ballast_trial_has_thread_values (self->trial, self->measure.metric);
}

guint
ballast_trial_state_get_thread (BallastTrialState *self)
{
  return self->measure.statistic == BALLAST_STATISTIC_THREAD ? self->measure.thread : BALLAST_NONE;
}

void
ballast_trial_state_set_thread (BallastTrialState *self, guint thread)
{
  g_return_if_fail (thread == BALLAST_NONE || thread < ballast_trial_get_n_threads (self->trial));

  BallastStatistic statistic = thread == BALLAST_NONE ? self->over_all_threads : BALLAST_STATISTIC_THREAD;

  if (thread != BALLAST_NONE && !ballast_trial_is_thread_chosen (self->trial, thread))
    ballast_trial_state_set_chosen_threads (self, NULL, 0);
  set_measure (self, fit_measure (self, self->trial, (BallastMeasure){ self->measure.metric, statistic, thread }));
}

const BallastMetricColumn *
ballast_trial_state_get_columns (BallastTrialState *self, guint *n_columns)
{
  *n_columns = self->columns->len;
  return (const BallastMetricColumn *) (gpointer) self->columns->data;
}

BallastSides
ballast_trial_state_get_sides (BallastTrialState *self, guint metric)
{
  g_return_val_if_fail (metric < ballast_trial_get_n_metrics (self->trial), BALLAST_SIDES_NONE);

  return self->sides[metric];
}

void
ballast_trial_state_set_sides (BallastTrialState *self, guint metric, BallastSides sides)
{
  g_return_if_fail (metric < ballast_trial_get_n_metrics (self->trial));

  self->sides[metric] = sides;
  update_columns (self);
}

void
ballast_trial_state_reset_columns (BallastTrialState *self)
{
  choose_first_columns (self);
  update_columns (self);
}

BallastView *
ballast_trial_state_get_selection (BallastTrialState *self, guint *row)
{
  *row = self->row;
  return self->view;
}

void
ballast_trial_state_select (BallastTrialState *self, BallastView *view, guint row)
{
  if (view == self->view && row == self->row)
    return;

  g_set_object (&self->view, view);
  self->row = row;
  g_signal_emit (self, selection_changed_signal, 0);
}

BallastSources *
ballast_trial_state_get_sources (BallastTrialState *self)
{
  if (self->sources == NULL)
    {
      g_autoptr (BallastSaved) saved = ballast_saved_new (NULL);

      self->sources = ballast_sources_new_with_root (self->base_trial, saved, self->source_root);
    }
  return self->sources;
}

void
ballast_trial_state_set_source_root (BallastTrialState *self, const char *root)
{
  if (g_strcmp0 (root, self->source_root) == 0)
    return;

  g_free (self->source_root);
  self->source_root = g_strdup (root);
  g_clear_object (&self->sources);
  g_signal_emit_by_name (self, "sources-changed");
}
