#include "app/ballast-thread-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-details-facts.h"
#include "app/ballast-text-table.h"

struct _BallastThreadDialog
{
  AdwWindow parent_instance;

  GtkSearchEntry *search;
  BallastTextTable *table;

  BallastTrialState *state;
  guint key;
};

G_DEFINE_FINAL_TYPE (BallastThreadDialog, ballast_thread_dialog, ADW_TYPE_WINDOW)

enum
{
  THREAD_COLUMN,
  /* The host, or a value of metadata. */
  DETAIL_COLUMN,
  TOTAL_COLUMN,
};

static double
get_total (gpointer user_data, guint thread, guint column)
{
  BallastTrialState *state = BALLAST_THREAD_DIALOG (user_data)->state;
  BallastMeasure measure = { ballast_trial_state_get_measure (state)->metric, BALLAST_STATISTIC_THREAD, thread };

  return ballast_trial_get_total (ballast_trial_state_get_trial (state), &measure);
}

static char *
dup_text (gpointer user_data, guint thread, guint column)
{
  BallastThreadDialog *self = user_data;
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);

  if (column == THREAD_COLUMN)
    return ballast_trial_dup_thread_label (trial, thread);
  if (column == TOTAL_COLUMN)
    return ballast_trial_state_format (self->state, BALLAST_QUANTITY_INCLUSIVE, get_total (self, thread, column));
  return g_strdup (self->key != BALLAST_NONE ? ballast_trial_get_metadata_value (trial, self->key, thread)
                                             : ballast_trial_get_thread_host (trial, thread));
}

static void
thread_activated (BallastThreadDialog *self, guint thread)
{
  ballast_trial_state_set_thread (self->state, thread);
  gtk_window_close (GTK_WINDOW (self));
}

/* A bare number means that rank or thread, not every host with such a digit in its name. */
static guint
find_best_match (BallastThreadDialog *self, const char *text)
{
  BallastIndexList *list = ballast_text_table_get_list (self->table);
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  g_autofree char *ending = g_strconcat (" ", stripped, NULL);

  for (guint position = 0; *stripped != '\0' && position < ballast_index_list_get_length (list); position++)
    {
      g_autofree char *label = dup_text (self, ballast_index_list_get (list, position), THREAD_COLUMN);
      label[strcspn (label, ",")] = '\0';

      if (g_str_has_suffix (label, ending))
        return ballast_index_list_get (list, position);
    }
  return ballast_index_list_get (list, 0);
}

static void
search_changed (BallastThreadDialog *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->search));

  ballast_text_table_search (self->table, text);
  ballast_index_list_select (ballast_text_table_get_list (self->table), find_best_match (self, text));
  ballast_table_show_selected (BALLAST_TABLE (self->table));
}

static void
show_selected (BallastThreadDialog *self)
{
  guint thread = ballast_index_list_get_selected (ballast_text_table_get_list (self->table));

  if (thread != BALLAST_NONE)
    thread_activated (self, thread);
}

static void
search_activated (BallastThreadDialog *self)
{
  /* The entry announces a change only after a pause in the typing. */
  if (*gtk_editable_get_text (GTK_EDITABLE (self->search)) != '\0')
    search_changed (self);
  show_selected (self);
}

static void
ballast_thread_dialog_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_THREAD_DIALOG);

  G_OBJECT_CLASS (ballast_thread_dialog_parent_class)->dispose (object);
  g_clear_object (&BALLAST_THREAD_DIALOG (object)->state);
}

static void
ballast_thread_dialog_class_init (BallastThreadDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_thread_dialog_dispose;

  g_type_ensure (BALLAST_TYPE_TEXT_TABLE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/thread-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastThreadDialog, search);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadDialog, table);
  gtk_widget_class_bind_template_callback (widget_class, thread_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
ballast_thread_dialog_init (BallastThreadDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ballast_show_thread_dialog (GtkWidget *parent, BallastTrialState *state, guint key)
{
  static const BallastTextColumn host_columns[] = {
    { "thread", N_ ("Thread"), N_ ("The rank, and the thread or GPU stream"), BALLAST_COLUMN_TEXT },
    { "host", N_ ("Host"), N_ ("The machine that the thread ran on, if the profile says"), BALLAST_COLUMN_TEXT },
    { "total", N_ ("Total"), N_ ("The current metric’s total on this thread or GPU stream"), BALLAST_COLUMN_NUMBER },
  };
  static const BallastTextColumn value_columns[] = {
    { "thread", N_ ("Thread"), N_ ("The rank, and the thread or GPU stream"), BALLAST_COLUMN_TEXT },
    { "value", N_ ("Value"), N_ ("What the thread recorded"), BALLAST_COLUMN_TEXT },
  };
  static const BallastTextSource hosts = { host_columns, G_N_ELEMENTS (host_columns), dup_text, get_total };
  static const BallastTextSource values = { value_columns, G_N_ELEMENTS (value_columns), dup_text };
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  guint thread = ballast_trial_state_get_thread (state);
  BallastThreadDialog *self =
      g_object_new (BALLAST_TYPE_THREAD_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->state = g_object_ref (state);
  self->key = key;
  if (key != BALLAST_NONE)
    gtk_window_set_title (GTK_WINDOW (self), ballast_trial_get_metadata_name (trial, key));
  else if (ballast_count_gpu_streams (trial) > 0)
    gtk_window_set_title (GTK_WINDOW (self), _ ("Choose a Thread or GPU Stream"));
  ballast_text_table_set_source (self->table, _ ("Threads"), key != BALLAST_NONE ? &values : &hosts,
                                 ballast_trial_get_n_threads (trial), self);
  ballast_index_list_select (ballast_text_table_get_list (self->table), thread != BALLAST_NONE ? thread : 0);
  ballast_table_show_selected (BALLAST_TABLE (self->table));
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_window_present (GTK_WINDOW (self));
}
