#include "app/ballast-focus-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-text-table.h"
#include "app/ballast-worker.h"

enum
{
  COLUMN_NAME,
  COLUMN_SHARE,
};

/* Flat's rows, costliest first. They are of the whole run, since a new focus replaces the old one. */
typedef struct
{
  BallastTrial *trial;
  BallastMeasure measure;
  BallastView *view;
  GArray *rows;
} Candidates;

struct _BallastFocusDialog
{
  AdwWindow parent_instance;

  GtkSearchEntry *search;
  GtkSpinner *spinner;
  BallastTextTable *table;

  BallastTrialState *state;
  BallastWorker *worker;
  Candidates *candidates;
};

G_DEFINE_FINAL_TYPE (BallastFocusDialog, ballast_focus_dialog, ADW_TYPE_WINDOW)

static void
candidates_clear (gpointer data)
{
  Candidates *candidates = data;

  g_object_unref (candidates->trial);
  g_clear_object (&candidates->view);
  g_clear_pointer (&candidates->rows, g_array_unref);
}

static void
candidates_release (gpointer candidates)
{
  g_rc_box_release_full (candidates, candidates_clear);
}

static void
find_candidates (gpointer job)
{
  Candidates *candidates = job;

  candidates->view = ballast_view_new_flat (candidates->trial, BALLAST_GROUPING_NONE);
  candidates->rows = ballast_view_sort_children (candidates->view, BALLAST_ROOT_ROW, &candidates->measure,
                                                 BALLAST_SORT_INCLUSIVE, TRUE);
}

static guint
get_row (BallastFocusDialog *self, guint entry)
{
  return g_array_index (self->candidates->rows, guint, entry);
}

static double
get_share (gpointer user_data, guint entry, guint column)
{
  BallastFocusDialog *self = user_data;

  return ballast_view_get_share (self->candidates->view, get_row (self, entry), BALLAST_QUANTITY_INCLUSIVE,
                                 &self->candidates->measure);
}

static char *
dup_text (gpointer user_data, guint entry, guint column)
{
  BallastFocusDialog *self = user_data;

  if (column == COLUMN_NAME)
    return g_strdup (ballast_view_get_name (self->candidates->view, get_row (self, entry)));
  return ballast_format_share (get_share (self, entry, column));
}

static void
search_changed (BallastFocusDialog *self)
{
  if (self->candidates == NULL)
    return;

  BallastIndexList *list = ballast_text_table_get_list (self->table);

  ballast_text_table_search (self->table, gtk_editable_get_text (GTK_EDITABLE (self->search)));
  ballast_index_list_select (list, ballast_index_list_get (list, 0));
  ballast_table_show_selected (BALLAST_TABLE (self->table));
}

static void
show_candidates (gpointer owner, gpointer job)
{
  static const BallastTextColumn columns[] = {
    [COLUMN_NAME] = { "name", N_ ("Procedure or Phase"), N_ ("What to diagnose alone"), BALLAST_COLUMN_TEXT },
    [COLUMN_SHARE] = { "share", N_ ("Inclusive"), N_ ("The part of the whole run’s cost that lies inside it"),
                       BALLAST_COLUMN_NUMBER },
  };
  static const BallastTextSource source = { columns, G_N_ELEMENTS (columns), dup_text, get_share };
  BallastFocusDialog *self = owner;

  self->candidates = g_rc_box_acquire (job);
  gtk_spinner_stop (self->spinner);
  ballast_text_table_set_source (self->table, _ ("Procedures"), &source, self->candidates->rows->len, self);
  search_changed (self);
}

static void
entry_activated (BallastFocusDialog *self, guint entry)
{
  ballast_trial_state_set_focus (self->state, ballast_view_get_symbol (self->candidates->view, get_row (self, entry)));
  gtk_window_close (GTK_WINDOW (self));
}

static void
focus_on_selected (BallastFocusDialog *self)
{
  guint entry = self->candidates != NULL ? ballast_index_list_get_selected (ballast_text_table_get_list (self->table))
                                         : BALLAST_NONE;

  if (entry != BALLAST_NONE)
    entry_activated (self, entry);
}

static void
search_activated (BallastFocusDialog *self)
{
  /* The entry announces a change only after a pause in the typing. */
  if (*gtk_editable_get_text (GTK_EDITABLE (self->search)) != '\0')
    search_changed (self);
  focus_on_selected (self);
}

static void
ballast_focus_dialog_dispose (GObject *object)
{
  BallastFocusDialog *self = BALLAST_FOCUS_DIALOG (object);

  g_clear_pointer (&self->worker, ballast_worker_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_FOCUS_DIALOG);

  G_OBJECT_CLASS (ballast_focus_dialog_parent_class)->dispose (object);
  g_clear_pointer (&self->candidates, candidates_release);
  g_clear_object (&self->state);
}

static void
ballast_focus_dialog_class_init (BallastFocusDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_focus_dialog_dispose;

  g_type_ensure (BALLAST_TYPE_TEXT_TABLE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/focus-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastFocusDialog, search);
  gtk_widget_class_bind_template_child (widget_class, BallastFocusDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastFocusDialog, table);
  gtk_widget_class_bind_template_callback (widget_class, entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_activated);
  gtk_widget_class_bind_template_callback (widget_class, focus_on_selected);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
ballast_focus_dialog_init (BallastFocusDialog *self)
{
  static const BallastJobKind kind = { find_candidates, show_candidates, candidates_release };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ballast_worker_new (&kind, self);
}

void
ballast_show_focus_dialog (GtkWidget *parent, BallastTrialState *state)
{
  BallastFocusDialog *self =
      g_object_new (BALLAST_TYPE_FOCUS_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  BallastTrial *trial = ballast_trial_state_get_base_trial (state);
  guint metric = ballast_trial_state_get_measure (state)->metric;
  Candidates *candidates = g_rc_box_new0 (Candidates);

  if (metric >= ballast_trial_get_n_metrics (trial) ||
      !ballast_metric_adds_up (ballast_trial_get_metric (trial, metric)))
    metric = ballast_trial_get_default_metric (trial);
  self->state = g_object_ref (state);
  candidates->trial = g_object_ref (trial);
  candidates->measure = (BallastMeasure){ metric, BALLAST_STATISTIC_SUM };
  ballast_worker_submit (self->worker, candidates);
  gtk_window_present (GTK_WINDOW (self));
}
