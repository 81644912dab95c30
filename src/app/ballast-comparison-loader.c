#include "app/ballast-comparison-loader.h"

#include "app/ballast-tasks.h"

struct _BallastComparisonLoader
{
  GStrv paths;
  guint n_paths;
  BallastTrial **trials;
  BallastProgress *progress;
  /* Shared between the threads. */
  int n_read;
};

static void
loader_clear (gpointer data)
{
  BallastComparisonLoader *self = data;

  for (guint i = 0; i < self->n_paths; i++)
    g_clear_object (&self->trials[i]);
  g_free (self->trials);
  g_strfreev (self->paths);
  g_object_unref (self->progress);
}

void
ballast_comparison_loader_unref (BallastComparisonLoader *self)
{
  g_atomic_rc_box_release_full (self, loader_clear);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  BallastComparisonLoader *self = data;
  GError *error = NULL;

  for (guint i = 0; i < self->n_paths; i++)
    {
      if (self->trials[i] == NULL)
        self->trials[i] = ballast_trial_open (self->paths[i], self->progress, cancellable, &error);
      if (self->trials[i] == NULL)
        {
          g_task_return_error (task, error);
          return;
        }
      ballast_progress_set_fraction (self->progress, 0);
      g_atomic_int_inc (&self->n_read);
    }
  if (!g_task_return_error_if_cancelled (task))
    g_task_return_pointer (task, ballast_comparison_new (self->trials, self->n_paths), g_object_unref);
}

BallastComparisonLoader *
ballast_comparison_loader_start (const char *const *paths, BallastTrial *const *trials, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  BallastComparisonLoader *self = g_atomic_rc_box_new0 (BallastComparisonLoader);
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  self->paths = g_strdupv ((GStrv) paths);
  self->n_paths = g_strv_length (self->paths);
  self->trials = g_new0 (BallastTrial *, self->n_paths);
  self->progress = ballast_progress_new ();
  for (guint i = 0; i < self->n_paths && trials != NULL; i++)
    g_set_object (&self->trials[i], trials[i]);
  g_task_set_task_data (task, g_atomic_rc_box_acquire (self), (GDestroyNotify) ballast_comparison_loader_unref);
  ballast_run_task (task, load_in_thread);
  return self;
}

BallastComparison *
ballast_comparison_loader_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

const char *
ballast_comparison_loader_get_path (BallastComparisonLoader *self)
{
  return self->paths[g_atomic_int_get (&self->n_read)];
}

double
ballast_comparison_loader_get_fraction (BallastComparisonLoader *self)
{
  int n_read = g_atomic_int_get (&self->n_read);

  return (n_read + ballast_progress_get_fraction (self->progress)) / self->n_paths;
}
