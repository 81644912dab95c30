#include "app/ballast-analyst.h"

#include <glib/gi18n.h>

#include "app/ballast-worker.h"

struct _BallastAnalyst
{
  GObject parent_instance;

  BallastTrial *trial;
  guint metric;
  BallastRules *rules;
  BallastWorker *worker;
  /* All three are NULL until the analysis is asked for. */
  GCancellable *cancellable;
  BallastAnalysis *analysis;
  GError *error;
};

G_DEFINE_FINAL_TYPE (BallastAnalyst, ballast_analyst, G_TYPE_OBJECT)

static guint finished_signal;

typedef struct
{
  BallastTrial *trial;
  guint metric;
  BallastRules *rules;
  GCancellable *cancellable;
  BallastAnalysis *analysis;
  GError *error;
} Job;

static void
run_job (gpointer data)
{
  Job *job = data;

  job->analysis = ballast_analysis_new (job->trial, job->metric, job->rules, job->cancellable, &job->error);
}

static void
finish_job (gpointer owner, gpointer data)
{
  BallastAnalyst *self = owner;
  Job *job = data;

  self->analysis = g_steal_pointer (&job->analysis);
  self->error = g_steal_pointer (&job->error);
  g_signal_emit (self, finished_signal, 0);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->trial);
  g_object_unref (job->rules);
  g_object_unref (job->cancellable);
  g_clear_object (&job->analysis);
  g_clear_error (&job->error);
  g_free (job);
}

static void
drop_analysis (BallastAnalyst *self)
{
  ballast_worker_submit (self->worker, NULL);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->analysis);
  g_clear_error (&self->error);
}

gboolean
ballast_analyst_set_subject (BallastAnalyst *self, BallastTrial *trial, guint metric, BallastRules *rules)
{
  if (trial == self->trial && metric == self->metric && rules == self->rules)
    return FALSE;

  drop_analysis (self);
  g_set_object (&self->trial, trial);
  g_set_object (&self->rules, rules);
  self->metric = metric;
  return TRUE;
}

BallastAnalysis *
ballast_analyst_get_analysis (BallastAnalyst *self, GError **error)
{
  g_return_val_if_fail (self->trial != NULL, NULL);

  if (self->cancellable == NULL)
    {
      self->cancellable = g_cancellable_new ();

      Job job = { g_object_ref (self->trial), self->metric, g_object_ref (self->rules),
                  g_object_ref (self->cancellable) };

      ballast_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
    }

  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  else if (self->analysis == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PENDING, _ ("Analysing…"));
  return self->analysis;
}

static void
ballast_analyst_finalize (GObject *object)
{
  BallastAnalyst *self = BALLAST_ANALYST (object);

  drop_analysis (self);
  ballast_worker_free (self->worker);
  g_clear_object (&self->trial);
  g_clear_object (&self->rules);

  G_OBJECT_CLASS (ballast_analyst_parent_class)->finalize (object);
}

static void
ballast_analyst_class_init (BallastAnalystClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_analyst_finalize;
  finished_signal =
      g_signal_new ("finished", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_analyst_init (BallastAnalyst *self)
{
  static const BallastJobKind analysing = { run_job, finish_job, job_free };

  self->worker = ballast_worker_new (&analysing, self);
}

BallastAnalyst *
ballast_analyst_new (void)
{
  return g_object_new (BALLAST_TYPE_ANALYST, NULL);
}
