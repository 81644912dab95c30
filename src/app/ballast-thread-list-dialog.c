#include "app/ballast-thread-list-dialog.h"

#include <glib/gi18n.h>

#include "model/ballast-trial-threads-private.h"

enum
{
  /* An entry holds no more. A longer list is not offered for editing. */
  MAX_LIST_BYTES = 30000,
};

struct _BallastThreadListDialog
{
  AdwWindow parent_instance;

  GtkLabel *help;
  GtkWidget *entry;
  GtkLabel *meaning;
  GtkWidget *apply_button;

  BallastTrialState *state;
};

G_DEFINE_FINAL_TYPE (BallastThreadListDialog, ballast_thread_list_dialog, ADW_TYPE_WINDOW)

static char *
write_list (GArray *threads)
{
  g_autofree char *list =
      threads != NULL ? ballast_format_thread_list ((const guint *) threads->data, threads->len) : NULL;

  return g_strdup (list != NULL && strlen (list) <= MAX_LIST_BYTES ? list : "");
}

/* An empty entry gives an empty list, which stands for all threads. */
static GArray *
read_list (BallastThreadListDialog *self, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));

  if (*text == '\0')
    return g_array_new (FALSE, FALSE, sizeof (guint));
  return ballast_trial_parse_threads (ballast_trial_state_get_base_trial (self->state), text, error);
}

static void
text_changed (BallastThreadListDialog *self)
{
  BallastTrial *trial = ballast_trial_state_get_base_trial (self->state);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) threads = read_list (self, &error);

  gtk_widget_set_sensitive (self->apply_button, threads != NULL);
  if (threads == NULL)
    {
      g_assert (error != NULL);
      gtk_label_set_text (self->meaning, error->message);
      gtk_widget_add_css_class (GTK_WIDGET (self->meaning), "error");
      return;
    }

  g_autofree char *which = threads->len > 0
                               ? ballast_trial_describe_threads (trial, (const guint *) threads->data, threads->len)
                               : ballast_trial_describe_threads (trial, NULL, ballast_trial_get_n_threads (trial));
  /* Translators: %s is such as "rank 1", "4 ranks (0–3)" or "all 16 threads". */
  g_autofree char *text = g_strdup_printf (_ ("The figures will be of %s."), which);

  gtk_label_set_text (self->meaning, text);
  gtk_widget_remove_css_class (GTK_WIDGET (self->meaning), "error");
}

static void
apply (BallastThreadListDialog *self)
{
  g_autoptr (GArray) threads = read_list (self, NULL);

  if (threads == NULL)
    return;

  ballast_trial_state_set_chosen_threads (self->state, (const guint *) threads->data, threads->len);
  gtk_window_close (GTK_WINDOW (self));
}

static void
ballast_thread_list_dialog_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_THREAD_LIST_DIALOG);

  G_OBJECT_CLASS (ballast_thread_list_dialog_parent_class)->dispose (object);
  g_clear_object (&BALLAST_THREAD_LIST_DIALOG (object)->state);
}

static void
ballast_thread_list_dialog_class_init (BallastThreadListDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_thread_list_dialog_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/thread-list-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastThreadListDialog, help);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadListDialog, entry);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadListDialog, meaning);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadListDialog, apply_button);
  gtk_widget_class_bind_template_callback (widget_class, text_changed);
  gtk_widget_class_bind_template_callback (widget_class, apply);
}

static void
ballast_thread_list_dialog_init (BallastThreadListDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ballast_show_thread_list_dialog (GtkWidget *parent, BallastTrialState *state)
{
  BallastTrial *trial = ballast_trial_state_get_base_trial (state);
  guint last = ballast_trial_get_n_threads (trial) - 1;
  g_autofree char *first_label = ballast_trial_dup_thread_label (trial, 0);
  g_autofree char *last_label = ballast_trial_dup_thread_label (trial, last);
  g_autofree char *help = g_strdup_printf (
      /* Translators: each %s is such as "rank 0, thread 3". */
      _ ("List threads by their indexes, which run from 0 (%1$s) to %2$u (%3$s)."), first_label, last, last_label);
  g_autofree char *list = write_list (ballast_trial_state_get_chosen_threads (state));
  BallastThreadListDialog *self =
      g_object_new (BALLAST_TYPE_THREAD_LIST_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->state = g_object_ref (state);
  gtk_label_set_text (self->help, help);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), list);
  text_changed (self);
  gtk_widget_grab_focus (self->entry);
  gtk_window_present (GTK_WINDOW (self));
}
