#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/*
 * g_task_run_in_thread(), for a task that the program waits for as it ends. Either thread may free the task, so its
 * source object and its data must hold no widget.
 */
void ballast_run_task (GTask *task, GTaskThreadFunc function);

/* Runs the main loop until all such tasks are freed. Returns %FALSE if some are left after a few seconds. */
gboolean ballast_wait_for_tasks (void);

G_END_DECLS
