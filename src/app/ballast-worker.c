#include "app/ballast-worker.h"

#include "app/ballast-tasks.h"

struct _BallastWorker
{
  const BallastJobKind *kind;
  gpointer owner;
  gpointer running;
  gboolean is_running_outdated;
  gpointer waiting;
};

static void start_waiting_job (BallastWorker *self);

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  BallastWorker *self = data;

  self->kind->run (self->running);
  g_task_return_boolean (task, TRUE);
}

static void
job_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  BallastWorker *self = data;
  gpointer job = g_steal_pointer (&self->running);

  if (!self->is_running_outdated)
    self->kind->finish (self->owner, job);
  self->kind->free (job);
  start_waiting_job (self);
  g_rc_box_release (self);
}

static void
start_waiting_job (BallastWorker *self)
{
  if (self->running != NULL || self->waiting == NULL)
    return;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, job_ended, g_rc_box_acquire (self));

  self->running = g_steal_pointer (&self->waiting);
  self->is_running_outdated = FALSE;
  g_task_set_task_data (task, self, NULL);
  ballast_run_task (task, run_in_thread);
}

BallastWorker *
ballast_worker_new (const BallastJobKind *kind, gpointer owner)
{
  BallastWorker *self = g_rc_box_new0 (BallastWorker);

  self->kind = kind;
  self->owner = owner;
  return self;
}

void
ballast_worker_free (BallastWorker *self)
{
  ballast_worker_submit (self, NULL);
  g_rc_box_release (self);
}

void
ballast_worker_submit (BallastWorker *self, gpointer job)
{
  if (self->waiting != NULL)
    self->kind->free (self->waiting);
  self->waiting = job;
  self->is_running_outdated = TRUE;
  start_waiting_job (self);
}

gboolean
ballast_worker_is_busy (BallastWorker *self)
{
  return self->waiting != NULL || (self->running != NULL && !self->is_running_outdated);
}
