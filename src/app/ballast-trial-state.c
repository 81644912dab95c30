#include "app/ballast-trial-state.h"

struct _BallastTrialState
{
  GObject parent_instance;

  BallastTrial *trial;
  BallastMeasure measure;
  /* What the measure returns to from a single thread. */
  BallastStatistic over_all_threads;
  BallastScale scale;
  BallastView *view;
  guint row;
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
static guint figures_changed_signal;
static guint selection_changed_signal;

static void
set_measure (BallastTrialState *self, BallastMeasure measure)
{
  BallastMeasure old = self->measure;

  if (measure.statistic == BALLAST_STATISTIC_THREAD && !ballast_trial_has_thread_values (self->trial, measure.metric))
    measure.statistic = self->over_all_threads;
  if (measure.statistic != BALLAST_STATISTIC_THREAD)
    self->over_all_threads = measure.statistic;
  if (measure.metric == old.metric && measure.statistic == old.statistic && measure.thread == old.thread)
    return;

  self->measure = measure;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_METRIC]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATISTIC]);
  g_signal_emit (self, figures_changed_signal, 0);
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
  BallastMeasure measure = self->measure;

  if (id == PROP_SCALE)
    {
      self->scale = g_value_get_enum (value);
      g_signal_emit (self, figures_changed_signal, 0);
      return;
    }

  if (id == PROP_METRIC)
    measure.metric = g_value_get_uint (value);
  else
    measure.statistic = g_value_get_enum (value);
  if (measure.metric < ballast_trial_get_n_metrics (self->trial))
    set_measure (self, measure);
}

static void
ballast_trial_state_finalize (GObject *object)
{
  BallastTrialState *self = BALLAST_TRIAL_STATE (object);

  g_clear_object (&self->view);
  g_clear_object (&self->trial);

  G_OBJECT_CLASS (ballast_trial_state_parent_class)->finalize (object);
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

  figures_changed_signal = g_signal_new ("figures-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 0);
  selection_changed_signal = g_signal_new ("selection-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_trial_state_init (BallastTrialState *self)
{
  self->measure.statistic = BALLAST_STATISTIC_MEAN;
  self->over_all_threads = BALLAST_STATISTIC_MEAN;
  self->row = BALLAST_NONE;
}

BallastTrialState *
ballast_trial_state_new (BallastTrial *trial)
{
  BallastTrialState *self = g_object_new (BALLAST_TYPE_TRIAL_STATE, NULL);

  self->trial = g_object_ref (trial);
  self->measure.metric = ballast_trial_get_default_metric (trial);
  return self;
}

BallastTrial *
ballast_trial_state_get_trial (BallastTrialState *self)
{
  return self->trial;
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

  if (thread == BALLAST_NONE)
    set_measure (self, (BallastMeasure){ self->measure.metric, self->over_all_threads, 0 });
  else
    set_measure (self, (BallastMeasure){ self->measure.metric, BALLAST_STATISTIC_THREAD, thread });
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
