#include "app/ballast-trial-lens.h"

#include <glib/gi18n.h>

#include "app/ballast-worker.h"
#include "comparison/ballast-shared-filter-private.h"

struct _BallastTrialLens
{
  GObject parent_instance;

  BallastTrialState *state;
  BallastSaved *saved;
  BallastDerivedMetrics *metrics;
  BallastFilterRules *rules;
  BallastComparison *comparison; /* nullable */
  guint compared_trial;
  BallastWorker *worker;
  GSource *fault_source;
  gboolean is_filter_outdated;
  /* The steps to the trial that is shown, each with what it was made for. */
  BallastTrial *filtered;
  guint n_hits;
  BallastTrial *focused;
  guint focus;
  BallastTrial *restricted;
  GArray *threads;
  /* The focused trial with the derived metrics. */
  BallastTrial *over_all;
};

G_DEFINE_FINAL_TYPE (BallastTrialLens, ballast_trial_lens, G_TYPE_OBJECT)

static GParamSpec *hides_runtimes_property;
static guint changed_signal;
static guint rules_changed_signal;
static guint refused_signal;

typedef struct
{
  /* The base trial with a filter to apply, or else one that is filtered already. */
  BallastTrial *filtered;
  BallastFilter *filter;
  guint n_hits;
  guint focus;
  BallastTrial *focused;
  GError *error;
  BallastComparison *comparison;
  guint compared_trial;
} Filtering;

/* Choosing threads and deriving copy no values, so they need no thread. */
static void
show_trial (BallastTrialLens *self)
{
  GArray *threads = ballast_trial_state_get_chosen_threads (self->state);

  if (self->over_all == NULL)
    self->over_all = ballast_derived_metrics_apply (self->metrics, self->focused, BALLAST_NONE);
  g_clear_pointer (&self->threads, g_array_unref);
  g_clear_object (&self->restricted);
  self->threads = threads != NULL ? g_array_ref (threads) : NULL;
  self->restricted =
      threads != NULL ? ballast_trial_choose_threads (self->focused, (const guint *) threads->data, threads->len, NULL)
                      : g_object_ref (self->focused);
  if (self->restricted == NULL)
    {
      ballast_trial_state_set_chosen_threads (self->state, NULL, 0);
      g_signal_emit (self, refused_signal, 0, _ ("This profile has no values for each thread, so none can be chosen."));
      return;
    }

  g_autoptr (BallastTrial) trial = threads != NULL
                                       ? ballast_derived_metrics_apply (self->metrics, self->restricted, BALLAST_NONE)
                                       : g_object_ref (self->over_all);

  if (trial != ballast_trial_state_get_trial (self->state))
    ballast_trial_state_set_trial (self->state, trial, self->over_all);
  g_signal_emit (self, changed_signal, 0);
}

static void
derive_anew (BallastTrialLens *self)
{
  g_clear_object (&self->over_all);
  show_trial (self);
}

static void
show_result (BallastTrialLens *self, const Filtering *job)
{
  self->n_hits = job->n_hits;
  self->focus = job->focus;
  self->is_filter_outdated = FALSE;
  g_set_object (&self->filtered, job->filtered);
  if (g_set_object (&self->focused, job->focused))
    derive_anew (self);
  else
    g_signal_emit (self, changed_signal, 0);
}

static void
run_filtering (gpointer data)
{
  Filtering *job = data;

  if (job->filter != NULL && job->comparison != NULL)
    {
      g_autoptr (BallastFilter) shared = job->filter;

      job->filter = ballast_comparison_adapt_filter (job->comparison, shared, job->compared_trial);
    }
  if (job->filter != NULL)
    job->n_hits = ballast_filter_count_scopes (job->filter, job->filtered);
  if (job->filter != NULL && job->n_hits > 0)
    {
      g_autoptr (BallastTrial) base = g_steal_pointer (&job->filtered);

      job->filtered = ballast_filter_apply (job->filter, base);
    }
  job->focused = job->focus != BALLAST_NONE ? ballast_trial_focus (job->filtered, job->focus, &job->error)
                                            : g_object_ref (job->filtered);
}

/* A focus that is refused leaves the earlier one, unless the filter has changed too. */
static void
finish_filtering (gpointer owner, gpointer data)
{
  BallastTrialLens *self = owner;
  Filtering *job = data;

  if (job->error != NULL)
    {
      gboolean keeps_focus = job->filtered == self->filtered;

      job->focus = keeps_focus ? self->focus : BALLAST_NONE;
      job->focused = g_object_ref (keeps_focus ? self->focused : job->filtered);
    }
  show_result (self, job);
  if (job->error != NULL)
    {
      ballast_trial_state_set_focus (self->state, job->focus);
      g_signal_emit (self, refused_signal, 0, job->error->message);
    }
}

static void
filtering_free (gpointer data)
{
  Filtering *job = data;

  g_object_unref (job->filtered);
  g_clear_object (&job->filter);
  g_clear_object (&job->focused);
  g_clear_object (&job->comparison);
  g_clear_error (&job->error);
  g_free (job);
}

static void
filter_and_focus (BallastTrialLens *self)
{
  BallastTrial *base = ballast_trial_state_get_base_trial (self->state);
  Filtering job = { self->filtered, NULL, self->n_hits, ballast_trial_state_get_focus (self->state) };

  if (self->is_filter_outdated)
    job = (Filtering){ base,
                       ballast_filter_rules_are_on (self->rules) ? ballast_filter_rules_dup_filter (self->rules) : NULL,
                       0, job.focus };

  gboolean is_shown = job.filtered == self->filtered && job.focus == self->focus;

  if (job.filter == NULL && (is_shown || job.focus == BALLAST_NONE))
    {
      job.focused = is_shown ? self->focused : job.filtered;
      ballast_worker_submit (self->worker, NULL);
      show_result (self, &job);
      return;
    }

  g_object_ref (job.filtered);
  g_set_object (&job.comparison, self->comparison);
  job.compared_trial = self->compared_trial;
  ballast_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
  g_signal_emit (self, changed_signal, 0);
}

static void
restriction_changed (BallastTrialLens *self)
{
  if (ballast_trial_state_get_chosen_threads (self->state) != self->threads)
    show_trial (self);
  else
    filter_and_focus (self);
}

void
ballast_trial_lens_set_rules (BallastTrialLens *self, const BallastFilterRules *rules)
{
  g_autoptr (BallastFilterRules) old = g_steal_pointer (&self->rules);

  self->rules = ballast_filter_rules_copy (rules);
  self->is_filter_outdated = TRUE;
  g_signal_emit (self, rules_changed_signal, 0);
  filter_and_focus (self);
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

  if (self->fault_source != NULL)
    g_source_destroy (self->fault_source);
  g_clear_pointer (&self->fault_source, g_source_unref);
  ballast_worker_free (self->worker);
  ballast_filter_rules_free (self->rules);
  g_object_unref (self->filtered);
  g_object_unref (self->focused);
  g_object_unref (self->restricted);
  g_object_unref (self->over_all);
  g_clear_pointer (&self->threads, g_array_unref);
  g_clear_object (&self->comparison);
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
  rules_changed_signal =
      g_signal_new ("rules-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  refused_signal = g_signal_new ("refused", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
ballast_trial_lens_init (BallastTrialLens *self)
{
  static const BallastJobKind filtering = { run_filtering, finish_filtering, filtering_free };

  self->focus = BALLAST_NONE;
  self->saved = ballast_saved_new (NULL);
  self->rules = ballast_filter_rules_new ();
  self->worker = ballast_worker_new (&filtering, self);
}

static gboolean
values_lost (GCancellable *alarm, gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

BallastTrialLens *
ballast_trial_lens_new (BallastTrialState *state)
{
  BallastTrialLens *self = g_object_new (BALLAST_TYPE_TRIAL_LENS, NULL);

  self->state = g_object_ref (state);
  self->filtered = g_object_ref (ballast_trial_state_get_base_trial (state));
  self->focused = g_object_ref (self->filtered);
  self->metrics = ballast_derived_metrics_new (self->filtered, self->saved);
  g_signal_connect_object (self->metrics, "changed", G_CALLBACK (derive_anew), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "restriction-changed", G_CALLBACK (restriction_changed), self, G_CONNECT_SWAPPED);
  self->fault_source = ballast_library_create_fault_source (self->filtered);
  if (self->fault_source != NULL)
    {
      g_source_set_callback (self->fault_source, G_SOURCE_FUNC (values_lost), self, NULL);
      g_source_attach (self->fault_source, NULL);
    }
  show_trial (self);
  ballast_trial_state_reset_columns (state);
  return self;
}

void
ballast_trial_lens_join (BallastTrialLens *self, BallastComparison *comparison, guint trial)
{
  g_set_object (&self->comparison, comparison);
  self->compared_trial = trial;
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
  return self->restricted;
}

guint
ballast_trial_lens_get_shown_focus (BallastTrialLens *self)
{
  return self->focus;
}

const BallastFilterRules *
ballast_trial_lens_get_rules (BallastTrialLens *self)
{
  return self->rules;
}

gboolean
ballast_trial_lens_is_filtering (BallastTrialLens *self)
{
  return self->is_filter_outdated;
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
  g_autoptr (GError) fault = NULL;

  if (!ballast_trial_check_values (self->filtered, &fault))
    {
      g_autofree char *notice =
          g_strdup_printf (_ ("Some threads’ values could not be read, and are shown as unknown. %s"), fault->message);

      g_strv_builder_add (notices, notice);
    }
  g_strv_builder_addv (notices, (const char **) of_metrics);
  g_strv_builder_addv (notices,
                       (const char **) ballast_trial_get_notices (ballast_trial_state_get_base_trial (self->state)));
  return g_strv_builder_end (notices);
}
