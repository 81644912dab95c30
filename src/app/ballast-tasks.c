#include "app/ballast-tasks.h"

enum
{
  PATIENCE_MS = 3000,
};

static int n_tasks;

static void
count_down (gpointer task)
{
  if (g_atomic_int_dec_and_test (&n_tasks))
    g_main_context_wakeup (NULL);
}

void
ballast_run_task (GTask *task, GTaskThreadFunc function)
{
  g_atomic_int_inc (&n_tasks);
  g_object_set_data_full (G_OBJECT (task), "ballast-counted", task, count_down);
  g_task_run_in_thread (task, function);
}

static void
give_up (gpointer timer)
{
  *(guint *) timer = 0;
}

gboolean
ballast_wait_for_tasks (void)
{
  guint timer = g_timeout_add_once (PATIENCE_MS, give_up, &timer);

  while (timer != 0 && g_atomic_int_get (&n_tasks) > 0)
    g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&timer, g_source_remove);
  return g_atomic_int_get (&n_tasks) == 0;
}
