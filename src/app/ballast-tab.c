#include "app/ballast-tab-private.h"

#include <glib/gi18n.h>

#include "app/ballast-comparison-state.h"
#include "app/ballast-import-offer.h"
#include "app/ballast-settings.h"
#include "app/ballast-short-names.h"
#include "app/ballast-style.h"
#include "formats/ballast-standard-input-private.h"

enum
{
  PROGRESS_INTERVAL_MS = 100,
};

G_DEFINE_FINAL_TYPE (BallastTab, ballast_tab, ADW_TYPE_BIN)

static guint changed_signal;

static void
set_names (BallastTab *self, const char *title, const char *path)
{
  g_free (self->title);
  g_free (self->location);
  g_clear_pointer (&self->short_title, g_free);
  self->title = g_utf8_make_valid (title, -1);
  self->location = g_filename_display_name (path);
}

/* @path is NULL once the profiles of a comparison are read. */
static void
show_step (BallastTab *self, const char *path)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autofree char *heading = name != NULL ? g_strdup_printf (_ ("Opening %s"), name) : NULL;

  adw_status_page_set_title (self->loading_page, heading != NULL ? heading : _ ("Matching the Profiles"));
}

/* A profile that opens within one interval shows no progress page at all. */
static gboolean
show_progress (gpointer user_data)
{
  BallastTab *self = user_data;
  double fraction = self->loader != NULL ? ballast_comparison_loader_get_fraction (self->loader)
                                         : ballast_progress_get_fraction (self->progress);

  if (self->loader != NULL)
    show_step (self, ballast_comparison_loader_get_path (self->loader));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->loading_page));
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  else
    gtk_progress_bar_pulse (self->progress_bar);
  return G_SOURCE_CONTINUE;
}

static void
show_error (BallastTab *self, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_strdup_printf (_ ("Cannot Open %s"), name);
  g_autofree char *markup = ballast_escape_markup (error->message);

  adw_status_page_set_title (self->error_page, title);
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->error_page));
  ballast_forget_path (path);
  ballast_tab_set_key (self, NULL);
  ballast_tab_refuse_request (self, error->message);
}

static void
remember (BallastTrial *trial)
{
  g_autofree char *samples = ballast_dup_samples_folder ();

  if (!g_str_has_prefix (ballast_trial_get_path (trial), samples) &&
      !ballast_is_standard_input (ballast_trial_get_path (trial)))
    ballast_remember_path (ballast_trial_get_path (trial), ballast_trial_get_name (trial));
}

static void
show_workspace (BallastTab *self, BallastWorkspace *workspace)
{
  self->workspace = workspace;
  gtk_stack_add_child (self->stack, GTK_WIDGET (workspace));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (workspace));
}

void
ballast_tab_show_trial (BallastTab *self, BallastTrial *trial, BallastWorkspace *workspace)
{
  g_set_object (&self->trial, trial);
  set_names (self, ballast_trial_get_name (trial), ballast_trial_get_path (trial));
  show_workspace (self, workspace);
  remember (trial);
}

void
ballast_tab_show_failure (BallastTab *self, const GError *error)
{
  show_error (self, self->path, error);
  ballast_offer_import (self->error_page, self->path, error, self->cancellable);
}

void
ballast_tab_show_problem (BallastTab *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ?: "", -1);

  gtk_label_set_text (self->problem_text, valid);
  gtk_widget_set_visible (self->problem_bar, text != NULL);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BallastTab *self = BALLAST_TAB (widget);

  gtk_widget_set_visible (g_str_equal (action, "bar.dismiss-news") ? self->news_bar : self->problem_bar, FALSE);
}

/* A comparison has its baseline first, and then the other trials as they were given. These go each way. */
static guint
get_given_trial (guint baseline, guint trial)
{
  return trial == 0 ? baseline : trial - (trial <= baseline);
}

static guint
find_given_trial (guint baseline, guint given)
{
  return given == baseline ? 0 : given + (given < baseline);
}

static void
name_comparison (BallastTab *self, const char *const *labels, const char *const *paths)
{
  g_autofree char *title = ballast_name_comparison (labels);
  g_autofree char *location = g_strjoinv ("\n", (GStrv) paths);

  set_names (self, title, location);
  self->short_title = ballast_name_comparison_briefly (labels);
}

static void choose_baseline (BallastTab *self, guint trial);

static void
show_comparison (BallastTab *self, BallastComparison *comparison)
{
  guint n_trials = ballast_comparison_get_n_trials (comparison);
  g_autofree const char **labels = ballast_list_labels (comparison);
  g_autofree const char **paths = g_new0 (const char *, n_trials + 1);
  g_autofree guint *order = g_new (guint, n_trials);
  BallastWorkspace *workspace = ballast_workspace_new_for_comparison (comparison);

  for (guint i = 0; i < n_trials; i++)
    {
      paths[i] = ballast_trial_get_path (ballast_comparison_get_trial (comparison, i));
      order[i] = find_given_trial (self->baseline, get_given_trial (self->next_baseline, i));
      if (self->as_given == NULL)
        remember (ballast_comparison_get_trial (comparison, i));
    }
  if (self->as_given == NULL)
    self->as_given = g_object_ref (comparison);
  else
    ballast_workspace_take_over (workspace, self->workspace, order);

  self->baseline = self->next_baseline;
  name_comparison (self, labels, paths);
  g_signal_connect_swapped (workspace, "baseline-chosen", G_CALLBACK (choose_baseline), self);
  show_workspace (self, workspace);
}

static void
comparison_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (BallastTab) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastComparison) comparison = ballast_comparison_loader_finish (result, &error);
  GtkWidget *replaced = GTK_WIDGET (self->workspace);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  g_clear_handle_id (&self->progress_timer, g_source_remove);
  if (comparison != NULL)
    show_comparison (self, comparison);
  else
    show_error (self, ballast_comparison_loader_get_path (self->loader), error);
  g_clear_pointer (&self->loader, ballast_comparison_loader_unref);

  /* The window lets go of the old pages and actions first. */
  g_signal_emit (self, changed_signal, 0);
  if (replaced != NULL)
    gtk_stack_remove (self->stack, replaced);
  ballast_tab_resume_request (self);
}

static void
load_comparison (BallastTab *self, const char *const *paths, BallastTrial *const *trials)
{
  self->loader =
      ballast_comparison_loader_start (paths, trials, self->cancellable, comparison_loaded, g_object_ref (self));
}

/* The old comparison stays in use until the new one is made. */
static void
choose_baseline (BallastTab *self, guint trial)
{
  guint n_trials = ballast_comparison_get_n_trials (self->as_given);
  g_autofree const char **paths = g_new0 (const char *, n_trials + 1);
  g_autofree BallastTrial **trials = g_new (BallastTrial *, n_trials);

  if (self->loader != NULL || g_cancellable_is_cancelled (self->cancellable))
    return;

  self->next_baseline = get_given_trial (self->baseline, trial);
  for (guint i = 0; i < n_trials; i++)
    {
      trials[i] = ballast_comparison_get_trial (self->as_given, get_given_trial (self->next_baseline, i));
      paths[i] = ballast_trial_get_path (trials[i]);
    }
  load_comparison (self, paths, trials);
  g_signal_emit (self, changed_signal, 0);
}

void
ballast_tab_stop (BallastTab *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_pointer (&self->watch, ballast_watch_free);
  g_clear_pointer (&self->searcher, ballast_worker_free);
  g_clear_pointer (&self->request, ballast_request_unref);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
}

static void
ballast_tab_dispose (GObject *object)
{
  BallastTab *self = BALLAST_TAB (object);

  ballast_tab_stop (self);
  self->workspace = NULL;
  g_clear_object (&self->trial);
  g_clear_object (&self->previous);
  g_clear_pointer (&self->stamp, ballast_stamp_unref);
  g_clear_object (&self->as_given);
  g_clear_pointer (&self->loader, ballast_comparison_loader_unref);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_TAB);

  G_OBJECT_CLASS (ballast_tab_parent_class)->dispose (object);
}

static void
ballast_tab_finalize (GObject *object)
{
  BallastTab *self = BALLAST_TAB (object);

  g_free (self->path);
  g_free (self->key);
  g_free (self->title);
  g_free (self->short_title);
  g_free (self->location);
  g_object_unref (self->cancellable);
  g_object_unref (self->progress);

  G_OBJECT_CLASS (ballast_tab_parent_class)->finalize (object);
}

static void
ballast_tab_class_init (BallastTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_tab_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_tab_finalize;

  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "bar.dismiss-news", NULL, dismiss);
  gtk_widget_class_install_action (widget_class, "bar.dismiss-problem", NULL, dismiss);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/tab.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastTab, news_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, news_text);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, problem_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, problem_text);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, loading_page);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, error_page);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, open_buttons);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, compare_button);
}

static void
ballast_tab_init (BallastTab *self)
{
  self->cancellable = g_cancellable_new ();
  self->progress = ballast_progress_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_hide_while_unmapped (GTK_WIDGET (self));
  ballast_hide_while_unmapped (GTK_WIDGET (self->loading_page));
  ballast_hide_while_unmapped (GTK_WIDGET (self->error_page));
}

BallastTab *
ballast_tab_new_for_path (const char *path)
{
  BallastTab *self = g_object_new (BALLAST_TYPE_TAB, NULL);
  g_autofree char *name = g_filename_display_basename (path);

  self->path = g_strdup (path);
  set_names (self, name, path);
  show_step (self, path);
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  ballast_tab_start_reading (self);
  return self;
}

BallastTab *
ballast_tab_new_for_comparison (const char *const *paths, BallastTrial *const *trials)
{
  BallastTab *self = g_object_new (BALLAST_TYPE_TAB, NULL);
  g_auto (GStrv) names = g_new0 (char *, g_strv_length ((GStrv) paths) + 1);

  for (guint i = 0; paths[i] != NULL; i++)
    names[i] = g_filename_display_basename (paths[i]);
  name_comparison (self, (const char *const *) names, paths);
  gtk_widget_set_visible (self->open_buttons, FALSE);
  gtk_widget_set_visible (self->compare_button, TRUE);
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  load_comparison (self, paths, trials);
  return self;
}

BallastTab *
ballast_tab_new_for_page (GtkWidget *page, const char *path)
{
  BallastTab *self = g_object_new (BALLAST_TYPE_TAB, NULL);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_filename_display_basename (absolute);

  set_names (self, name, absolute);
  gtk_stack_add_child (self->stack, page);
  gtk_stack_set_visible_child (self->stack, page);
  return self;
}

const char *
ballast_tab_get_key (BallastTab *self)
{
  return self->key;
}

void
ballast_tab_set_key (BallastTab *self, const char *key)
{
  g_free (self->key);
  self->key = g_strdup (key);
}

BallastTrial *
ballast_tab_get_trial (BallastTab *self)
{
  return self->trial;
}

const char *
ballast_tab_get_title (BallastTab *self)
{
  return self->title;
}

const char *
ballast_tab_get_short_title (BallastTab *self)
{
  return self->short_title ?: self->title;
}

const char *
ballast_tab_get_location (BallastTab *self)
{
  return self->location;
}

gboolean
ballast_tab_is_loading (BallastTab *self)
{
  return self->is_reading || self->loader != NULL;
}

AdwViewStack *
ballast_tab_get_pages (BallastTab *self)
{
  return self->workspace != NULL ? ballast_workspace_get_pages (self->workspace) : NULL;
}

GActionGroup *
ballast_tab_get_actions (BallastTab *self)
{
  return self->workspace != NULL ? ballast_workspace_get_actions (self->workspace) : NULL;
}

BallastTrial *
ballast_tab_get_shown_trial (BallastTab *self)
{
  return self->trial != NULL ? ballast_workspace_get_shown_trial (self->workspace) : NULL;
}
