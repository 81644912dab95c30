#include "app/ballast-tab.h"

#include <glib/gi18n.h>

#include "app/ballast-settings.h"
#include "app/ballast-style.h"
#include "app/ballast-workspace.h"

enum
{
  PROGRESS_INTERVAL_MS = 100,
};

struct _BallastTab
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;

  char *path;
  char *title;
  char *location;
  GCancellable *cancellable;
  BallastProgress *progress;
  guint progress_timer;
  BallastWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE (BallastTab, ballast_tab, ADW_TYPE_BIN)

static guint changed_signal;

static void
set_names (BallastTab *self, const char *title, const char *path)
{
  g_free (self->title);
  g_free (self->location);
  self->title = g_utf8_make_valid (title, -1);
  self->location = g_filename_display_name (path);
}

/* A profile that opens within one interval shows no progress page at all. */
static gboolean
show_progress (gpointer user_data)
{
  BallastTab *self = user_data;
  double fraction = ballast_progress_get_fraction (self->progress);

  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->loading_page));
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  else
    gtk_progress_bar_pulse (self->progress_bar);
  return G_SOURCE_CONTINUE;
}

static void
show_error (BallastTab *self, const GError *error)
{
  g_autofree char *title = g_strdup_printf (_ ("Cannot Open %s"), self->title);
  g_autofree char *message = g_utf8_make_valid (error->message, -1);
  g_autofree char *markup = g_markup_escape_text (message, -1);

  adw_status_page_set_title (self->error_page, title);
  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->error_page));
  ballast_forget_path (self->path);
}

static void
show_trial (BallastTab *self, BallastTrial *trial)
{
  g_autofree char *samples = ballast_dup_samples_folder ();
  const char *path = ballast_trial_get_path (trial);

  set_names (self, ballast_trial_get_name (trial), path);
  self->workspace = ballast_workspace_new (trial);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->workspace));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->workspace));
  if (!g_str_has_prefix (path, samples))
    ballast_remember_path (path);
}

static void
trial_opened (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (BallastTab) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastTrial) trial = ballast_trial_open_finish (result, &error);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  g_clear_handle_id (&self->progress_timer, g_source_remove);
  if (trial != NULL)
    show_trial (self, trial);
  else
    show_error (self, error);
  g_signal_emit (self, changed_signal, 0);
}

void
ballast_tab_stop (BallastTab *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
}

static void
ballast_tab_dispose (GObject *object)
{
  BallastTab *self = BALLAST_TAB (object);

  ballast_tab_stop (self);
  self->workspace = NULL;
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_TAB);

  G_OBJECT_CLASS (ballast_tab_parent_class)->dispose (object);
}

static void
ballast_tab_finalize (GObject *object)
{
  BallastTab *self = BALLAST_TAB (object);

  g_free (self->path);
  g_free (self->title);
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

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/tab.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastTab, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, loading_page);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTab, error_page);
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
  g_autofree char *heading = g_strdup_printf (_ ("Opening %s"), name);

  self->path = g_strdup (path);
  set_names (self, name, path);
  adw_status_page_set_title (self->loading_page, heading);
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  ballast_trial_open_async (path, self->progress, self->cancellable, trial_opened, g_object_ref (self));
  return self;
}

const char *
ballast_tab_get_title (BallastTab *self)
{
  return self->title;
}

const char *
ballast_tab_get_location (BallastTab *self)
{
  return self->location;
}

gboolean
ballast_tab_is_loading (BallastTab *self)
{
  return self->progress_timer != 0;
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
