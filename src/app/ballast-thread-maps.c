#include "app/ballast-thread-maps.h"

#include <glib/gi18n.h>

#include "app/ballast-map-job.h"
#include "app/ballast-worker.h"

/* A chart is kept, with its zoom, while the others are looked at. */
typedef struct
{
  BallastMapChart *chart;
  GError *error;
} Outcome;

struct _BallastThreadMaps
{
  GObject parent_instance;

  BallastTrialState *state;
  BallastMapOptions options;
  gboolean is_active;
  BallastWorker *worker;
  /* NULL unless a job is under way. */
  GCancellable *cancellable;

  /* What all below was made from. */
  BallastTrial *trial;
  guint metric;
  BallastAnalysis *analysis;

  BallastThreadMatrix *matrix;
  BallastThreadGroups *groups;
  GArray *procedures;
  Outcome outcomes[BALLAST_N_MAPS];
  guint axis_symbols[2];
  char *axis_names[2];
};

G_DEFINE_FINAL_TYPE (BallastThreadMaps, ballast_thread_maps, G_TYPE_OBJECT)

static guint changed_signal;

static void
stop_job (BallastThreadMaps *self)
{
  ballast_worker_submit (self->worker, NULL);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

static void
drop_chart (BallastThreadMaps *self, BallastMapKind kind)
{
  g_clear_object (&self->outcomes[kind].chart);
  g_clear_error (&self->outcomes[kind].error);
  if (kind == self->options.kind)
    stop_job (self);
}

static void
drop_matrix (BallastThreadMaps *self)
{
  g_clear_object (&self->matrix);
  g_clear_object (&self->groups);
  for (guint kind = 0; kind < BALLAST_N_MAPS; kind++)
    drop_chart (self, kind);
}

/* Gives the chart what it can take without being made anew. */
static void
dress_chart (BallastThreadMaps *self)
{
  BallastMapChart *chart = self->outcomes[self->options.kind].chart;
  GArray *chosen = ballast_trial_state_get_chosen_threads (self->state);
  guint thread = ballast_trial_state_get_thread (self->state);

  if (chart == NULL)
    return;

  ballast_map_chart_set_scale (chart, ballast_trial_state_get_scale (self->state));
  if (chosen != NULL)
    ballast_map_chart_set_selection (chart, (const guint *) chosen->data, chosen->len);
  else
    ballast_map_chart_set_selection (chart, &thread, thread != BALLAST_NONE);

  if (BALLAST_IS_HEAT_MAP (chart))
    ballast_heat_map_set_heat (BALLAST_HEAT_MAP (chart), self->options.heat);
  else if (BALLAST_IS_HISTOGRAM (chart))
    ballast_histogram_set_n_bins (BALLAST_HISTOGRAM (chart), self->options.n_bins);
  else if (BALLAST_IS_MESSAGE_CHART (chart))
    ballast_message_chart_set_quantity (BALLAST_MESSAGE_CHART (chart), self->options.message_quantity);
}

static void
finish_job (gpointer owner, gpointer data)
{
  BallastThreadMaps *self = owner;
  BallastMapJob *job = data;
  Outcome *outcome = &self->outcomes[job->options.kind];
  /* User events do not say in which procedure a message was sent. */
  g_autofree char *subject = job->options.kind == BALLAST_MAP_MESSAGES
                                 ? g_strdup (ballast_trial_get_name (self->trial))
                                 : ballast_trial_state_dup_subject (self->state, FALSE);

  g_clear_object (&self->cancellable);
  g_set_object (&self->matrix, job->matrix);
  g_set_object (&self->groups, job->groups);
  if (self->procedures == NULL)
    self->procedures = g_steal_pointer (&job->procedures);
  for (guint axis = 0; axis < ballast_map_kind_count_axes (job->options.kind); axis++)
    {
      g_free (self->axis_names[axis]);
      self->axis_names[axis] =
          job->variables[axis] != NULL ? g_strdup (ballast_variable_get_name (job->variables[axis])) : NULL;
      self->axis_symbols[axis] = job->options.axes[axis].symbol;
    }

  outcome->chart = job->error == NULL ? ballast_map_job_create_chart (job, subject) : NULL;
  outcome->error = g_steal_pointer (&job->error);
  dress_chart (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
start_job (BallastThreadMaps *self, const GError *analysis_error)
{
  BallastMapJob *job = g_new0 (BallastMapJob, 1);

  self->cancellable = g_cancellable_new ();
  job->trial = g_object_ref (self->trial);
  job->metric = self->metric;
  job->options = self->options;
  job->cancellable = g_object_ref (self->cancellable);
  job->matrix_error = analysis_error != NULL ? g_error_copy (analysis_error) : NULL;
  job->procedures = self->procedures != NULL ? g_array_ref (self->procedures) : NULL;
  g_set_object (&job->analysis, self->analysis);
  g_set_object (&job->matrix, self->matrix);
  g_set_object (&job->groups, self->groups);
  ballast_worker_submit (self->worker, job);
}

static const char *
explain_lack_of_threads (BallastTrial *trial)
{
  if (ballast_trial_get_n_threads (trial) == 0)
    return _ ("This profile does not say how many threads ran, and holds only their sums.");
  if (ballast_trial_get_n_threads (trial) == 1)
    return _ ("This profile has one thread, so there is nothing to compare it with.");
  return NULL;
}

/* An axis stays with its metric for as long as the trial has it under the same index. */
static void
take_trial (BallastThreadMaps *self, BallastTrial *trial, guint metric)
{
  for (guint axis = 0; axis < G_N_ELEMENTS (self->options.axes); axis++)
    {
      guint *own = &self->options.axes[axis].metric;

      if (*own != BALLAST_NONE &&
          (*own >= ballast_trial_get_n_metrics (trial) ||
           !g_str_equal (ballast_metric_get_name (ballast_trial_get_metric (trial, *own)),
                         ballast_metric_get_name (ballast_trial_get_metric (self->trial, *own)))))
        *own = BALLAST_NONE;
    }

  g_set_object (&self->trial, trial);
  self->metric = metric;
  g_clear_object (&self->analysis);
  g_clear_pointer (&self->procedures, g_array_unref);
  drop_matrix (self);
}

static void
make_chart (BallastThreadMaps *self)
{
  Outcome *outcome = &self->outcomes[self->options.kind];
  const char *lack = explain_lack_of_threads (self->trial);
  g_autoptr (GError) error = NULL;

  if (lack != NULL)
    {
      g_clear_error (&outcome->error);
      g_set_error_literal (&outcome->error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, lack);
      return;
    }

  if (g_set_object (&self->analysis, ballast_trial_state_get_analysis_of_all_threads (self->state, &error)))
    drop_matrix (self);
  if (outcome->chart == NULL && outcome->error == NULL && self->cancellable == NULL &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    start_job (self, error);
  dress_chart (self);
}

static void
update (BallastThreadMaps *self)
{
  BallastTrial *trial = ballast_trial_state_get_trial_of_all_threads (self->state);
  guint metric = ballast_trial_state_get_measure (self->state)->metric;

  if (trial != self->trial || metric != self->metric)
    take_trial (self, trial, metric);
  if (self->is_active)
    make_chart (self);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
is_same_axis (const BallastAxisChoice *one, const BallastAxisChoice *other)
{
  return one->is_set == other->is_set && one->symbol == other->symbol && one->quantity == other->quantity &&
         one->metric == other->metric;
}

void
ballast_thread_maps_set_options (BallastThreadMaps *self, const BallastMapOptions *options)
{
  const BallastMapOptions *old = &self->options;
  gboolean refolds = options->fold != old->fold;
  gboolean realigns = refolds || options->order != old->order || options->order_symbol != old->order_symbol;
  gboolean changes_x = !is_same_axis (&options->axes[0], &old->axes[0]);
  const gboolean is_outdated[] = {
    [BALLAST_MAP_HEAT_MAP] = realigns,
    [BALLAST_MAP_BARS] = realigns,
    [BALLAST_MAP_HISTOGRAM] = changes_x,
    [BALLAST_MAP_SCATTER] = changes_x || !is_same_axis (&options->axes[1], &old->axes[1]),
    [BALLAST_MAP_MESSAGES] = refolds,
  };

  for (guint kind = 0; kind < BALLAST_N_MAPS; kind++)
    if (is_outdated[kind])
      drop_chart (self, kind);
  if (options->n_procedures != old->n_procedures)
    drop_matrix (self);
  if (options->kind != old->kind)
    stop_job (self);
  self->options = *options;
  update (self);
}

const BallastMapOptions *
ballast_thread_maps_get_options (BallastThreadMaps *self)
{
  return &self->options;
}

void
ballast_thread_maps_set_active (BallastThreadMaps *self, gboolean is_active)
{
  self->is_active = is_active;
  if (is_active)
    update (self);
}

BallastTrialState *
ballast_thread_maps_get_state (BallastThreadMaps *self)
{
  return self->state;
}

BallastMapChart *
ballast_thread_maps_get_chart (BallastThreadMaps *self, GError **error)
{
  const Outcome *outcome = &self->outcomes[self->options.kind];

  if (outcome->error != NULL)
    g_propagate_error (error, g_error_copy (outcome->error));
  else if (outcome->chart == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PENDING, _ ("Analysing…"));
  return outcome->chart;
}

BallastThreadMatrix *
ballast_thread_maps_get_matrix (BallastThreadMaps *self)
{
  return self->matrix;
}

BallastThreadGroups *
ballast_thread_maps_get_groups (BallastThreadMaps *self)
{
  return self->groups;
}

BallastAxisChoice
ballast_thread_maps_get_axis (BallastThreadMaps *self, guint axis, const char **name)
{
  BallastAxisChoice choice = self->options.axes[axis];

  if (!choice.is_set)
    choice.symbol = self->axis_symbols[axis];
  if (name != NULL)
    *name = !choice.is_set ? self->axis_names[axis] : NULL;
  return choice;
}

GArray *
ballast_thread_maps_get_procedures (BallastThreadMaps *self)
{
  return self->procedures;
}

static void
ballast_thread_maps_finalize (GObject *object)
{
  BallastThreadMaps *self = BALLAST_THREAD_MAPS (object);

  drop_matrix (self);
  ballast_worker_free (self->worker);
  g_clear_object (&self->state);
  g_clear_object (&self->trial);
  g_clear_object (&self->analysis);
  g_clear_pointer (&self->procedures, g_array_unref);
  g_free (self->axis_names[0]);
  g_free (self->axis_names[1]);

  G_OBJECT_CLASS (ballast_thread_maps_parent_class)->finalize (object);
}

static void
ballast_thread_maps_class_init (BallastThreadMapsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_thread_maps_finalize;
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_thread_maps_init (BallastThreadMaps *self)
{
  static const BallastJobKind mapping = { ballast_map_job_run, finish_job, ballast_map_job_free };

  self->worker = ballast_worker_new (&mapping, self);
  self->options.n_procedures = BALLAST_DEFAULT_N_PROCEDURES;
  self->options.order_symbol = BALLAST_NONE;
  for (guint axis = 0; axis < G_N_ELEMENTS (self->options.axes); axis++)
    {
      self->options.axes[axis] = (BallastAxisChoice){ FALSE, BALLAST_NONE, BALLAST_QUANTITY_EXCLUSIVE, BALLAST_NONE };
      self->axis_symbols[axis] = BALLAST_NONE;
    }
}

BallastThreadMaps *
ballast_thread_maps_new (BallastTrialState *state)
{
  static const char *const signals[] = { "figures-changed", "analysis-changed" };
  BallastThreadMaps *self = g_object_new (BALLAST_TYPE_THREAD_MAPS, NULL);

  self->state = g_object_ref (state);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (state, signals[i], G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return self;
}
