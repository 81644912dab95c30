#include "app/ballast-trial-lens.h"

#include "app/ballast-worker.h"

struct _BallastTrialLens
{
  GObject parent_instance;

  BallastTrialState *state;
  BallastSaved *saved;
  BallastDerivedMetrics *metrics;
  BallastFilterRules *rules;
  BallastWorker *worker;
  BallastTrial *filtered;
  guint n_hits;
};

G_DEFINE_FINAL_TYPE (BallastTrialLens, ballast_trial_lens, G_TYPE_OBJECT)

static GParamSpec *hides_runtimes_property;
static guint changed_signal;

typedef struct
{
  BallastTrial *base;
  BallastFilter *filter;
  BallastTrial *filtered;
  guint n_hits;
} Filtering;

/* Deriving copies no values, so it needs no thread. */
static void
show_trial (BallastTrialLens *self)
{
  g_autoptr (BallastTrial) trial = ballast_derived_metrics_apply (self->metrics, self->filtered, BALLAST_NONE);

  if (trial != ballast_trial_state_get_trial (self->state))
    ballast_trial_state_set_trial (self->state, trial);
  g_signal_emit (self, changed_signal, 0);
}

static void
show_filtered (BallastTrialLens *self, BallastTrial *filtered, guint n_hits)
{
  self->n_hits = n_hits;
  if (g_set_object (&self->filtered, filtered))
    show_trial (self);
  else
    g_signal_emit (self, changed_signal, 0);
}

static void
run_filtering (gpointer data)
{
  Filtering *job = data;

  job->n_hits = ballast_filter_count_scopes (job->filter, job->base);
  job->filtered = job->n_hits > 0 ? ballast_filter_apply (job->filter, job->base) : g_object_ref (job->base);
}

static void
finish_filtering (gpointer self, gpointer data)
{
  Filtering *job = data;

  show_filtered (self, job->filtered, job->n_hits);
}

static void
filtering_free (gpointer data)
{
  Filtering *job = data;

  g_object_unref (job->base);
  g_object_unref (job->filter);
  g_clear_object (&job->filtered);
  g_free (job);
}

void
ballast_trial_lens_set_rules (BallastTrialLens *self, const BallastFilterRules *rules)
{
  g_autoptr (BallastFilterRules) old = g_steal_pointer (&self->rules);
  BallastTrial *base = ballast_trial_state_get_base_trial (self->state);

  self->rules = ballast_filter_rules_copy (rules);
  if (ballast_filter_rules_are_on (self->rules))
    {
      Filtering job = { g_object_ref (base), ballast_filter_rules_dup_filter (self->rules) };

      ballast_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
      g_signal_emit (self, changed_signal, 0);
    }
  else
    {
      ballast_worker_submit (self->worker, NULL);
      show_filtered (self, base, 0);
    }
  if (old->hides_runtimes != self->rules->hides_runtimes)
    g_object_notify_by_pspec (G_OBJECT (self), hides_runtimes_property);
}

static void
ballast_trial_lens_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, BALLAST_TRIAL_LENS (object)->rules->hides_runtimes);
}

static void
ballast_trial_lens_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  BallastTrialLens *self = BALLAST_TRIAL_LENS (object);
  g_autoptr (BallastFilterRules) rules = ballast_filter_rules_copy (self->rules);

  rules->hides_runtimes = g_value_get_boolean (value);
  ballast_trial_lens_set_rules (self, rules);
}

static void
ballast_trial_lens_finalize (GObject *object)
{
  BallastTrialLens *self = BALLAST_TRIAL_LENS (object);

  ballast_worker_free (self->worker);
  ballast_filter_rules_free (self->rules);
  g_object_unref (self->filtered);
  g_object_unref (self->metrics);
  g_object_unref (self->saved);
  g_object_unref (self->state);

  G_OBJECT_CLASS (ballast_trial_lens_parent_class)->finalize (object);
}

static void
ballast_trial_lens_class_init (BallastTrialLensClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ballast_trial_lens_get_property;
  object_class->set_property = ballast_trial_lens_set_property;
  object_class->finalize = ballast_trial_lens_finalize;

  hides_runtimes_property = g_param_spec_boolean ("hides-runtimes", NULL, NULL, FALSE,
                                                  G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, hides_runtimes_property);
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_trial_lens_init (BallastTrialLens *self)
{
  static const BallastJobKind filtering = { run_filtering, finish_filtering, filtering_free };

  self->saved = ballast_saved_new (NULL);
  self->rules = ballast_filter_rules_new ();
  self->worker = ballast_worker_new (&filtering, self);
}

BallastTrialLens *
ballast_trial_lens_new (BallastTrialState *state)
{
  BallastTrialLens *self = g_object_new (BALLAST_TYPE_TRIAL_LENS, NULL);

  self->state = g_object_ref (state);
  self->filtered = g_object_ref (ballast_trial_state_get_base_trial (state));
  self->metrics = ballast_derived_metrics_new (self->filtered, self->saved);
  g_signal_connect_object (self->metrics, "changed", G_CALLBACK (show_trial), self, G_CONNECT_SWAPPED);
  show_trial (self);
  ballast_trial_state_reset_columns (state);
  return self;
}

BallastTrialState *
ballast_trial_lens_get_state (BallastTrialLens *self)
{
  return self->state;
}

BallastSaved *
ballast_trial_lens_get_saved (BallastTrialLens *self)
{
  return self->saved;
}

BallastDerivedMetrics *
ballast_trial_lens_get_metrics (BallastTrialLens *self)
{
  return self->metrics;
}

BallastTrial *
ballast_trial_lens_get_filtered (BallastTrialLens *self)
{
  return self->filtered;
}

const BallastFilterRules *
ballast_trial_lens_get_rules (BallastTrialLens *self)
{
  return self->rules;
}

gboolean
ballast_trial_lens_is_filtering (BallastTrialLens *self)
{
  return ballast_worker_is_busy (self->worker);
}

guint
ballast_trial_lens_count_hits (BallastTrialLens *self)
{
  return self->n_hits;
}

const char *const *
ballast_trial_lens_get_filter_notices (BallastTrialLens *self)
{
  const char *const *own = ballast_trial_get_notices (ballast_trial_state_get_base_trial (self->state));

  return ballast_trial_get_notices (self->filtered) + g_strv_length ((GStrv) own);
}

GStrv
ballast_trial_lens_dup_notices (BallastTrialLens *self)
{
  g_autoptr (GStrvBuilder) notices = g_strv_builder_new ();
  g_auto (GStrv) of_metrics = ballast_derived_metrics_dup_notices (self->metrics);

  g_strv_builder_addv (notices, (const char **) of_metrics);
  g_strv_builder_addv (notices,
                       (const char **) ballast_trial_get_notices (ballast_trial_state_get_base_trial (self->state)));
  return g_strv_builder_end (notices);
}
