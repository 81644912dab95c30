/* Reads a tab's one profile: at first, and again when a new run has replaced it. */

#include "app/ballast-tab-private.h"

#include <glib/gi18n.h>

#include "app/ballast-tasks.h"
#include "app/ballast-window.h"
#include "comparison/ballast-previous-private.h"

typedef struct
{
  char *path;
  BallastProgress *progress;
  BallastTrial *earlier; /* nullable */
  BallastTrial *trial;
  BallastStamp *stamp;
  BallastComparison *both;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_free (reading->path);
  g_object_unref (reading->progress);
  g_clear_object (&reading->earlier);
  g_clear_object (&reading->trial);
  g_clear_pointer (&reading->stamp, ballast_stamp_unref);
  g_clear_object (&reading->both);
  g_free (reading);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  GError *error = NULL;

  reading->trial = ballast_trial_open_stamped (reading->path, &reading->stamp, reading->progress, cancellable, &error);
  if (reading->trial != NULL && reading->earlier != NULL)
    {
      g_autoptr (BallastStamp) afterwards = ballast_stamp_new (reading->path, cancellable);

      if (reading->stamp == NULL || ballast_stamp_equal (reading->stamp, afterwards))
        reading->both = ballast_comparison_new ((BallastTrial *[]){ ballast_trial_get_original (reading->earlier),
                                                                    ballast_trial_get_original (reading->trial) },
                                                2);
      else
        g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("The profile is still being written."));
    }
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
show_news (GtkWidget *widget, BallastRunNews news)
{
  BallastTab *self = BALLAST_TAB (widget);

  self->has_new_run = news != BALLAST_RUN_SAME;
  gtk_label_set_text (
      self->news_text,
      news == BALLAST_RUN_PARTLY_NEW
          ? _ ("A new run has replaced only some of this profile’s files. The others are still the old run’s.")
          : _ ("A new run has replaced this profile."));
  gtk_widget_set_visible (self->news_bar, self->has_new_run);
  g_signal_emit_by_name (self, "changed");
}

static void
open_comparison (BallastTab *self)
{
  BallastTrial *trials[] = { self->previous, self->trial };
  const char *paths[] = { ballast_trial_get_path (trials[0]), ballast_trial_get_path (trials[1]), NULL };

  if (ballast_trial_check_values (self->previous, NULL))
    ballast_window_compare_trials (BALLAST_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), paths, trials);
  else
    ballast_tab_show_problem (self,
                              _ ("The previous run cannot be compared. It was too large to keep a copy of, and its "
                                 "files were written over."));
}

static void
take_result (BallastTab *self, Reading *reading)
{
  BallastWorkspace *workspace = ballast_workspace_new (reading->trial);
  GtkWidget *replaced = GTK_WIDGET (self->workspace);

  if (replaced != NULL)
    ballast_workspace_go_on_from (workspace, self->workspace, reading->both);
  if (self->stamp != NULL && !ballast_stamp_equal (self->stamp, reading->stamp))
    {
      g_set_object (&self->previous, self->trial);
      ballast_trial_mark_as_previous (self->previous);
    }

  g_clear_pointer (&self->watch, ballast_watch_free);
  g_clear_pointer (&self->stamp, ballast_stamp_unref);
  self->stamp = g_steal_pointer (&reading->stamp);
  if (self->stamp != NULL)
    {
      self->watch = ballast_watch_new (reading->trial, self->stamp, show_news, GTK_WIDGET (self));
      ballast_tab_set_key (self, ballast_stamp_get_key (self->stamp));
    }
  ballast_tab_show_trial (self, reading->trial, workspace);

  /* The window lets go of the old pages and actions first. */
  show_news (GTK_WIDGET (self), BALLAST_RUN_SAME);
  if (replaced != NULL)
    gtk_stack_remove (self->stack, replaced);
}

static void
reading_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (BallastTab) self = user_data;
  g_autoptr (GError) error = NULL;
  gboolean is_read = g_task_propagate_boolean (G_TASK (result), &error);
  gboolean wants_comparison = self->wants_comparison;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  g_clear_handle_id (&self->progress_timer, g_source_remove);
  self->is_reading = self->wants_comparison = FALSE;
  if (is_read)
    take_result (self, g_task_get_task_data (G_TASK (result)));
  else if (self->trial == NULL)
    ballast_tab_show_failure (self, error);
  else
    {
      g_prefix_error (&error, "%s ", _ ("Reloading failed, so this is still the earlier run."));
      ballast_tab_refuse_request (self, error->message);
      ballast_tab_show_problem (self, error->message);
    }
  g_signal_emit_by_name (self, "changed");
  ballast_tab_resume_request (self);
  if (is_read && wants_comparison && self->previous != NULL)
    open_comparison (self);
}

void
ballast_tab_start_reading (BallastTab *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, reading_ended, g_object_ref (self));
  Reading *reading = g_new0 (Reading, 1);

  reading->path = g_strdup (self->trial != NULL ? ballast_trial_get_path (self->trial) : self->path);
  reading->progress = g_object_ref (self->progress);
  g_set_object (&reading->earlier, self->trial);
  self->is_reading = TRUE;
  g_task_set_task_data (task, reading, reading_free);
  ballast_run_task (task, read_in_thread);
}

gboolean
ballast_tab_can_reload (BallastTab *self)
{
  return self->trial != NULL && !self->is_reading;
}

void
ballast_tab_reload (BallastTab *self)
{
  if (!ballast_tab_can_reload (self))
    return;

  ballast_tab_show_problem (self, NULL);
  ballast_tab_start_reading (self);
  g_signal_emit_by_name (self, "changed");
}

void
ballast_tab_catch_up (BallastTab *self, BallastStamp *stamp)
{
  if (!ballast_stamp_equal (self->stamp, stamp))
    ballast_tab_reload (self);
}

gboolean
ballast_tab_can_compare_with_previous (BallastTab *self)
{
  return ballast_tab_can_reload (self) && (self->has_new_run || self->previous != NULL);
}

void
ballast_tab_compare_with_previous (BallastTab *self)
{
  self->wants_comparison = self->has_new_run;
  if (self->has_new_run)
    ballast_tab_reload (self);
  else
    open_comparison (self);
}
