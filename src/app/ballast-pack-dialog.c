#include "app/ballast-pack-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-pack-metric-list.h"
#include "app/ballast-style.h"
#include "app/ballast-window.h"
#include "app/ballast-worker.h"

enum
{
  PROGRESS_INTERVAL_MS = 100,
};

struct _BallastPackDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkWidget *options;
  GtkWidget *metric_box;
  GtkWidget *metric_buttons;
  BallastPackMetricList *metric_list;
  GtkWidget *thread_box;
  GtkWidget *thread_entry;
  GtkCheckButton *tab_threads_button;
  GtkLabel *tab_threads_text;
  GtkCheckButton *filter_button;
  GtkLabel *filter_text;
  GtkCheckButton *anonymous_button;
  GtkLabel *summary;
  GtkBox *notes;
  GtkLabel *problem;
  GtkProgressBar *progress_bar;
  GtkWidget *pack_button;

  BallastTrial *whole;
  BallastTrial *filtered; /* nullable */
  GArray *tab_threads;    /* nullable */
  BallastWorker *planner;
  BallastPack *pack; /* NULL while the options are wrong, or being worked out */

  /* While a trial is being opened, or the file written. */
  GCancellable *work;
  BallastProgress *progress;
  guint progress_timer;
  char *target_name;
  GCancellable *closing;
};

G_DEFINE_FINAL_TYPE (BallastPackDialog, ballast_pack_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  BallastTrial *trial;
  GArray *metrics;
  BallastPackFlags flags;
  GCancellable *cancellable;
  BallastPack *pack;
  GError *error;
} Planning;

static void
update_controls (BallastPackDialog *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "pack.write", self->pack != NULL && self->work == NULL);
  gtk_widget_set_sensitive (self->options, self->whole != NULL && self->work == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress_bar), self->work != NULL);
}

static void
add_note (BallastPackDialog *self, const char *bullet, const char *text)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", bullet, "yalign", 0.0F, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "hexpand", TRUE, "wrap", TRUE,
                                     "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  gtk_box_append (self->notes, GTK_WIDGET (row));
}

/* @pack is NULL if there is a @problem. */
static void
show_pack (BallastPackDialog *self, BallastPack *pack, const char *problem)
{
  g_autofree char *description = pack != NULL ? ballast_pack_describe (pack) : NULL;
  /* Translators: %s is such as "340 timers, 2 metrics, 16 threads". */
  g_autofree char *summary = pack != NULL ? g_strdup_printf (_ ("The file will hold %s"), description) : g_strdup ("");
  static const char *const none[] = { NULL };
  const char *const *notes = pack != NULL ? ballast_pack_get_notes (pack) : none;

  for (GtkWidget *row; (row = gtk_widget_get_first_child (GTK_WIDGET (self->notes))) != NULL;)
    gtk_box_remove (self->notes, row);
  for (guint i = 0; notes[i] != NULL; i++)
    add_note (self, "•  ", notes[i]);
  if (pack != NULL && notes[0] == NULL)
    add_note (self, "", _ ("Ballast and ParaProf will show the same numbers from it. Nothing that you chose is lost."));

  g_set_object (&self->pack, pack);
  gtk_label_set_text (self->summary, summary);
  ballast_label_show_text (self->problem, problem);
  update_controls (self);
}

static void
run_planning (gpointer data)
{
  Planning *job = data;

  job->pack = ballast_pack_new (job->trial, (const guint *) job->metrics->data, job->metrics->len, job->flags,
                                job->cancellable, &job->error);
}

static void
finish_planning (gpointer self, gpointer data)
{
  Planning *job = data;

  show_pack (self, job->pack, job->error != NULL ? job->error->message : NULL);
}

static void
planning_free (gpointer data)
{
  Planning *job = data;

  g_object_unref (job->trial);
  g_array_unref (job->metrics);
  g_object_unref (job->cancellable);
  g_clear_object (&job->pack);
  g_clear_error (&job->error);
  g_free (job);
}

static BallastTrial *
choose_threads (BallastPackDialog *self, BallastTrial *trial, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->thread_entry))));
  gboolean follows_tab = gtk_check_button_get_active (self->tab_threads_button);

  gtk_widget_set_sensitive (self->thread_entry, !follows_tab);
  if (!follows_tab && *text == '\0')
    return g_object_ref (trial);

  g_autoptr (GArray) threads =
      follows_tab ? g_array_ref (self->tab_threads) : ballast_trial_parse_threads (trial, text, error);

  return threads != NULL ? ballast_trial_choose_threads (trial, (const guint *) threads->data, threads->len, error)
                         : NULL;
}

static void
options_changed (BallastPackDialog *self)
{
  BallastTrial *source = gtk_check_button_get_active (self->filter_button) ? self->filtered : self->whole;
  g_autoptr (GError) error = NULL;
  gboolean has_all = FALSE;

  ballast_pack_metric_list_set_trial (self->metric_list, source);

  g_autoptr (GArray) metrics = ballast_pack_metric_list_dup_chosen (self->metric_list, &has_all);
  g_autoptr (BallastTrial) trial = choose_threads (self, source, &error);

  if (trial == NULL || (metrics->len == 0 && !has_all))
    {
      ballast_worker_submit (self->planner, NULL);
      show_pack (self, NULL, error != NULL ? error->message : _ ("Choose at least one metric."));
      return;
    }

  Planning job = {
    .trial = g_steal_pointer (&trial),
    .metrics = g_array_ref (g_array_set_size (metrics, has_all ? 0 : metrics->len)),
    .flags = gtk_check_button_get_active (self->anonymous_button) ? BALLAST_PACK_ANONYMOUS : BALLAST_PACK_DEFAULT,
    .cancellable = g_object_ref (self->closing),
  };

  g_clear_object (&self->pack);
  gtk_label_set_text (self->summary, _ ("Working out what the file will hold…"));
  update_controls (self);
  ballast_worker_submit (self->planner, g_memdup2 (&job, sizeof job));
}

static void
set_trial (BallastPackDialog *self, BallastTrial *trial)
{
  guint n_threads = ballast_trial_get_n_threads (trial);
  g_autofree char *hint = g_strdup_printf (_ ("All, or indexes from 0 to %u, as in 0-1,3"), n_threads - 1);

  self->whole = g_object_ref (trial);
  adw_window_title_set_subtitle (self->heading, ballast_trial_get_name (trial));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->thread_entry), hint);
  gtk_widget_set_visible (self->thread_box,
                          n_threads > 1 && ballast_trial_find_thread (trial, 0, NULL) != BALLAST_NONE);
  gtk_widget_set_visible (self->metric_box, ballast_trial_get_n_metrics (trial) > 1);
  gtk_widget_set_visible (self->metric_buttons, ballast_trial_get_n_metrics (trial) > 2);
  options_changed (self);
}

static gboolean
show_progress (gpointer data)
{
  BallastPackDialog *self = data;

  gtk_progress_bar_set_fraction (self->progress_bar, ballast_progress_get_fraction (self->progress));
  return G_SOURCE_CONTINUE;
}

/* The application stays until the work has ended, so that quitting leaves no unfinished file. */
static void
begin_work (BallastPackDialog *self, const char *activity)
{
  g_application_hold (g_application_get_default ());
  self->work = g_cancellable_new ();
  ballast_progress_set_fraction (self->progress, 0);
  show_progress (self);
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  gtk_progress_bar_set_text (self->progress_bar, activity);
  ballast_label_show_text (self->problem, NULL);
  update_controls (self);
}

/* Returns whether the dialog is still there. */
static gboolean
end_work (BallastPackDialog *self)
{
  g_application_release (g_application_get_default ());
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_object (&self->work);
  if (g_cancellable_is_cancelled (self->closing))
    return FALSE;
  update_controls (self);
  return TRUE;
}

static void
written (GObject *pack, GAsyncResult *result, gpointer data)
{
  g_autoptr (BallastPackDialog) self = data;
  g_autoptr (GError) error = NULL;
  gboolean is_written = ballast_pack_write_finish (BALLAST_PACK (pack), result, &error);

  if (!end_work (self))
    return;
  if (!is_written)
    {
      ballast_label_show_text (self->problem,
                               g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : error->message);
      gtk_widget_grab_focus (self->pack_button);
      return;
    }

  ballast_show_message (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))), _ ("Packed into %s"),
                        self->target_name);
  gtk_window_close (GTK_WINDOW (self));
}

static void
write_to (GtkWidget *dialog, const char *const *paths)
{
  BallastPackDialog *self = BALLAST_PACK_DIALOG (dialog);

  if (self->pack == NULL || self->work != NULL)
    return;

  g_free (self->target_name);
  self->target_name = g_filename_display_name (paths[0]);
  begin_work (self, _ ("Packing…"));
  ballast_pack_write_async (self->pack, paths[0], self->progress, self->work, written, g_object_ref (self));
}

/* The name of a trial that is a packed profile would be that of its own file. */
static void
ask_for_file (GtkWidget *dialog, const char *action, GVariant *parameter)
{
  BallastPackDialog *self = BALLAST_PACK_DIALOG (dialog);
  gboolean is_packed = g_str_equal (ballast_trial_get_format (self->whole), "ppk");
  g_autofree char *name =
      ballast_propose_file_name (ballast_pack_get_name (self->pack), is_packed ? "copy.ppk" : "ppk");

  ballast_choose_files (dialog, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save the Packed Profile"), name, write_to);
}

static void
cancel (GtkWidget *dialog, const char *action, GVariant *parameter)
{
  BallastPackDialog *self = BALLAST_PACK_DIALOG (dialog);

  if (self->work != NULL && self->whole != NULL)
    g_cancellable_cancel (self->work);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
check_metrics (GtkWidget *dialog, const char *action, GVariant *is_checked)
{
  ballast_pack_metric_list_check_all (BALLAST_PACK_DIALOG (dialog)->metric_list, g_variant_get_boolean (is_checked));
}

/* Work that is under way holds a reference, so it must be stopped before disposal. */
static void
ballast_pack_dialog_unrealize (GtkWidget *widget)
{
  BallastPackDialog *self = BALLAST_PACK_DIALOG (widget);

  g_cancellable_cancel (self->closing);
  g_cancellable_cancel (self->work);
  ballast_worker_submit (self->planner, NULL);

  GTK_WIDGET_CLASS (ballast_pack_dialog_parent_class)->unrealize (widget);

  /* GTK keeps pointing to a parent that took the dialog with it, and that is freed before the work ends. */
  gtk_window_set_transient_for (GTK_WINDOW (self), NULL);
}

static void
ballast_pack_dialog_dispose (GObject *object)
{
  g_clear_handle_id (&BALLAST_PACK_DIALOG (object)->progress_timer, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_PACK_DIALOG);

  G_OBJECT_CLASS (ballast_pack_dialog_parent_class)->dispose (object);
}

static void
ballast_pack_dialog_finalize (GObject *object)
{
  BallastPackDialog *self = BALLAST_PACK_DIALOG (object);

  ballast_worker_free (self->planner);
  g_clear_object (&self->whole);
  g_clear_object (&self->filtered);
  g_clear_pointer (&self->tab_threads, g_array_unref);
  g_clear_object (&self->pack);
  g_object_unref (self->progress);
  g_object_unref (self->closing);
  g_free (self->target_name);

  G_OBJECT_CLASS (ballast_pack_dialog_parent_class)->finalize (object);
}

static void
ballast_pack_dialog_class_init (BallastPackDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_pack_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_pack_dialog_finalize;
  widget_class->unrealize = ballast_pack_dialog_unrealize;

  g_type_ensure (BALLAST_TYPE_PACK_METRIC_LIST);
  gtk_widget_class_install_action (widget_class, "pack.write", NULL, ask_for_file);
  gtk_widget_class_install_action (widget_class, "pack.cancel", NULL, cancel);
  gtk_widget_class_install_action (widget_class, "pack.check-metrics", "b", check_metrics);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "pack.cancel", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/pack-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, options);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, metric_box);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, metric_buttons);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, metric_list);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, thread_box);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, thread_entry);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, tab_threads_button);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, tab_threads_text);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, filter_button);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, filter_text);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, anonymous_button);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastPackDialog, pack_button);
  gtk_widget_class_bind_template_callback (widget_class, options_changed);
}

static void
ballast_pack_dialog_init (BallastPackDialog *self)
{
  static const BallastJobKind planning = { run_planning, finish_planning, planning_free };

  self->planner = ballast_worker_new (&planning, self);
  self->progress = ballast_progress_new ();
  self->closing = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
offer (GtkCheckButton *button, GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (button)), TRUE);
}

static void
offer_filter (BallastPackDialog *self, BallastTrialLens *lens)
{
  const BallastFilterRules *rules = ballast_trial_lens_get_rules (lens);
  guint focus = ballast_trial_lens_get_shown_focus (lens);
  g_autofree char *hidden = ballast_filter_rules_describe (rules);
  g_autoptr (GString) text = g_string_new (NULL);

  self->filtered = g_object_ref (ballast_trial_state_get_trial_of_all_threads (ballast_trial_lens_get_state (lens)));
  if (ballast_filter_rules_are_on (rules))
    g_string_append_printf (text, _ ("Hidden: %s"), hidden);
  if (focus != BALLAST_NONE)
    g_string_append_printf (g_string_append (text, text->len > 0 ? " · " : ""), _ ("Only what ran inside %s"),
                            ballast_trial_get_symbol_name (self->filtered, focus));
  if (text->len > 0)
    offer (self->filter_button, self->filter_text, text->str);
}

void
ballast_show_pack_dialog (GtkWidget *parent, BallastTrialLens *lens)
{
  if (ballast_trial_lens_is_filtering (lens))
    {
      ballast_show_message (parent, "%s", _ ("The filter is still being applied. Try again in a moment."));
      return;
    }

  BallastTrialState *state = ballast_trial_lens_get_state (lens);
  GArray *threads = ballast_trial_state_get_chosen_threads (state);
  g_autoptr (BallastTrial) whole = ballast_derived_metrics_apply (
      ballast_trial_lens_get_metrics (lens), ballast_trial_state_get_base_trial (state), BALLAST_NONE);
  BallastPackDialog *self =
      g_object_new (BALLAST_TYPE_PACK_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  if (threads != NULL)
    {
      g_autofree char *which = ballast_trial_describe_threads (whole, (const guint *) threads->data, threads->len);

      self->tab_threads = g_array_ref (threads);
      offer (self->tab_threads_button, self->tab_threads_text, which);
    }
  offer_filter (self, lens);
  set_trial (self, whole);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->anonymous_button));
}

static void
opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (BallastPackDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastTrial) trial = ballast_trial_open_finish (result, &error);

  if (!end_work (self))
    return;
  if (trial == NULL)
    {
      ballast_label_show_text (self->problem, error->message);
      return;
    }
  set_trial (self, trial);
  gtk_widget_grab_focus (GTK_WIDGET (self->anonymous_button));
}

void
ballast_show_pack_dialog_for_path (GtkWidget *parent, const char *path)
{
  BallastPackDialog *self =
      g_object_new (BALLAST_TYPE_PACK_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  begin_work (self, _ ("Opening…"));
  ballast_trial_open_async (path, self->progress, self->work, opened, g_object_ref (self));
  gtk_window_present (GTK_WINDOW (self));
}
