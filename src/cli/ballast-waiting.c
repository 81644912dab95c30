#include "cli/ballast-waiting.h"

#include "cli/ballast-terminal.h"

enum
{
  PROGRESS_INTERVAL_MS = 200,
};

typedef struct
{
  const char *activity;
  BallastProgress *progress;
} Step;

void
ballast_keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static void
wait_for (GAsyncResult **result, GSourceFunc show_progress, gpointer data)
{
  guint timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, data);

  while (*result == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (timer);
  ballast_print_progress (NULL, 0);
}

static gboolean
show_step (gpointer data)
{
  const Step *step = data;

  ballast_print_progress (step->activity, ballast_progress_get_fraction (step->progress));
  return G_SOURCE_CONTINUE;
}

void
ballast_wait_for_result (GAsyncResult **result, const char *activity, BallastProgress *progress)
{
  wait_for (result, show_step, &(Step){ activity, progress });
}

static gboolean
show_import (gpointer import)
{
  g_autofree char *activity = ballast_import_dup_activity (import);

  ballast_print_progress (activity, ballast_import_get_fraction (import));
  return G_SOURCE_CONTINUE;
}

void
ballast_wait_for_import (GAsyncResult **result, BallastImport *import)
{
  wait_for (result, show_import, import);
}
