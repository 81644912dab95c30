#include "app/ballast-import-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-import-row.h"
#include "app/ballast-style.h"
#include "app/ballast-tasks.h"

enum
{
  PROGRESS_INTERVAL_MS = 100,
};

struct _BallastImportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkButton *close_button;
  GtkButton *import_button;
  GtkStack *stack;
  GtkWidget *all_row;
  GtkCheckButton *all_check;
  GtkEditable *all_applications;
  GtkEditable *all_experiments;
  GtkListView *list;
  GtkLabel *notices;
  GtkWidget *add_buttons;
  GtkLabel *status;
  GtkProgressBar *progress_bar;

  BallastImport *import;
  GListStore *items;
  /* The length of the folder that all locations start with. */
  gsize n_hidden;
  GPtrArray *waiting_paths;
  /* Of the search or the run; NULL while there is neither. */
  GCancellable *cancellable;
  guint progress_timer;
  gboolean is_refreshing;
};

G_DEFINE_FINAL_TYPE (BallastImportDialog, ballast_import_dialog, ADW_TYPE_WINDOW)

static guint imported_signal;

/* A search of paths or of one trial, a run, or just the end of the import. */
typedef struct
{
  BallastImportDialog *dialog; /* weak */
  BallastImport *import;
  GStrv paths;
  BallastTrial *trial;
  GPtrArray *due; /* the items of a run */
} Work;

static GPtrArray *
dup_pending_items (BallastImportDialog *self, gboolean only_chosen)
{
  GPtrArray *pending = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->items)); i++)
    {
      g_autoptr (BallastImportItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), i);

      if (ballast_import_item_is_pending (item) && (!only_chosen || ballast_import_item_is_chosen (item)))
        g_ptr_array_add (pending, g_steal_pointer (&item));
    }
  return pending;
}

static void
refresh_rows (BallastImportDialog *self)
{
  for (GtkWidget *item = gtk_widget_get_first_child (GTK_WIDGET (self->list)); item != NULL;
       item = gtk_widget_get_next_sibling (item))
    if (BALLAST_IS_IMPORT_ROW (gtk_widget_get_first_child (item)))
      ballast_import_row_refresh (BALLAST_IMPORT_ROW (gtk_widget_get_first_child (item)), self->n_hidden,
                                  self->cancellable == NULL);
}

static void
refresh (BallastImportDialog *self)
{
  gboolean is_busy = self->cancellable != NULL;
  gboolean has_items = g_list_model_get_n_items (G_LIST_MODEL (self->items)) > 0;
  g_autoptr (GPtrArray) pending = dup_pending_items (self, FALSE);
  g_autoptr (GPtrArray) due = dup_pending_items (self, TRUE);
  g_autofree char *verb = g_strdup_printf (ngettext ("_Import %'u Trial", "_Import %'u Trials", due->len), due->len);
  g_autofree char *status =
      is_busy ? ballast_import_dup_activity (self->import) : ballast_import_summarize (self->import);
  gboolean is_over =
      !is_busy && has_items && (pending->len == 0 || ballast_import_count (self->import, BALLAST_IMPORT_DONE) > 0);

  self->is_refreshing = TRUE;
  gtk_check_button_set_active (self->all_check, due->len == pending->len);
  gtk_check_button_set_inconsistent (self->all_check, due->len > 0 && due->len < pending->len);
  self->is_refreshing = FALSE;

  gtk_stack_set_visible_child_name (self->stack, has_items ? "list" : is_busy ? "searching" : "empty");
  gtk_button_set_label (self->close_button, is_over ? _ ("_Close") : _ ("_Cancel"));
  gtk_button_set_label (self->import_button, due->len > 0 && !is_busy ? verb : _ ("_Import"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "import.run", due->len > 0 && !is_busy);
  gtk_widget_set_visible (self->all_row, is_busy || pending->len > 0);
  gtk_widget_set_sensitive (self->all_row, !is_busy);
  gtk_widget_set_visible (self->add_buttons, has_items && !is_busy);
  gtk_widget_set_visible (GTK_WIDGET (self->progress_bar), is_busy);
  gtk_label_set_text (self->status, status);
  refresh_rows (self);
}

static gboolean
show_progress (gpointer data)
{
  BallastImportDialog *self = data;
  double fraction = ballast_import_get_fraction (self->import);

  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
  else
    gtk_progress_bar_pulse (self->progress_bar);
  refresh (self);
  return G_SOURCE_CONTINUE;
}

static void
list_new_items (BallastImportDialog *self)
{
  GPtrArray *items = ballast_import_get_items (self->import);
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (self->items));

  if (items->len == n_listed)
    return;

  const char *first = ballast_import_item_get_location (items->pdata[0]);
  gsize length = strlen (first);
  for (guint i = 0; i < items->len; i++)
    while (length > 0 && (first[length - 1] != G_DIR_SEPARATOR ||
                          strncmp (first, ballast_import_item_get_location (items->pdata[i]), length) != 0))
      length--;
  self->n_hidden = length;
  g_list_store_splice (self->items, n_listed, 0, items->pdata + n_listed, items->len - n_listed);
}

static void
show_notices (BallastImportDialog *self, const GError *error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_strv_builder_add (builder, error->message);
  g_strv_builder_addv (builder, (const char **) ballast_import_get_notices (self->import));

  g_auto (GStrv) lines = g_strv_builder_end (builder);
  g_autofree char *text = g_strjoinv (" ", lines);
  ballast_label_show_text (self->notices, *text != '\0' ? text : NULL);
}

/* Tells of the first trial that was stored and whether there were more, and scrolls to the first that was not. */
static void
conclude_run (BallastImportDialog *self, GPtrArray *due)
{
  g_autofree char *stored = NULL;
  guint refused = BALLAST_NONE;
  guint n_stored = 0;

  for (guint i = 0; i < due->len; i++)
    {
      g_autofree char *path = ballast_import_item_dup_stored_path (due->pdata[i]);

      n_stored += path != NULL;
      if (stored == NULL)
        stored = g_steal_pointer (&path);
      if (refused == BALLAST_NONE && ballast_import_item_get_state (due->pdata[i]) == BALLAST_IMPORT_REFUSED)
        g_list_store_find (self->items, due->pdata[i], &refused);
    }
  if (refused != BALLAST_NONE)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", refused);
  if (stored != NULL)
    g_signal_emit (self, imported_signal, 0, stored, n_stored > 1);
}

static void search_waiting_paths (BallastImportDialog *self);

static void
finish_work (BallastImportDialog *self, const Work *work, const GError *error)
{
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  list_new_items (self);
  show_notices (self, error);
  refresh (self);
  if (work->due != NULL)
    conclude_run (self, work->due);
  if (!gtk_widget_grab_focus (GTK_WIDGET (self->import_button)))
    gtk_widget_grab_focus (GTK_WIDGET (self->close_button));
  search_waiting_paths (self);
}

/* The last reference removes what was unpacked, which takes too long for the main loop. */
static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;
  GError *error = NULL;

  if (work->paths != NULL)
    ballast_import_search (work->import, (const char *const *) work->paths, cancellable, &error);
  else if (work->trial != NULL)
    ballast_import_add_trial (work->import, work->trial, cancellable, &error);
  else if (work->due != NULL)
    ballast_import_run (work->import, cancellable, &error);
  g_clear_object (&work->import);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
work_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  Work *work = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (work->dialog != NULL && work->dialog->import != NULL)
    finish_work (work->dialog, work, error);

  g_clear_weak_pointer (&work->dialog);
  g_strfreev (work->paths);
  g_clear_object (&work->trial);
  g_clear_pointer (&work->due, g_ptr_array_unref);
  g_free (work);
  g_application_release (g_application_get_default ());
}

/* The program does not end before the work does, so that it leaves nothing behind. */
static void
launch (Work *work, GCancellable *cancellable)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, work_ended, work);

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, work, NULL);
  ballast_run_task (task, work_in_thread);
}

static void
start_work (BallastImportDialog *self, const Work *plan)
{
  Work *work = g_memdup2 (plan, sizeof (Work));

  g_set_weak_pointer (&work->dialog, self);
  work->import = g_object_ref (self->import);
  self->cancellable = g_cancellable_new ();
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  gtk_widget_grab_focus (GTK_WIDGET (self->close_button));
  refresh (self);
  launch (work, self->cancellable);
}

static const char *
get_name_for_all (GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);

  return text[strspn (text, " ")] != '\0' ? text : NULL;
}

static void
search_waiting_paths (BallastImportDialog *self)
{
  if (self->cancellable != NULL || self->waiting_paths->len == 0)
    return;

  g_ptr_array_add (self->waiting_paths, NULL);
  ballast_import_set_place (self->import, get_name_for_all (self->all_applications),
                            get_name_for_all (self->all_experiments));
  start_work (self, &(Work){ .paths = (GStrv) g_ptr_array_steal (self->waiting_paths, NULL) });
}

void
ballast_import_dialog_add_paths (BallastImportDialog *self, const char *const *paths)
{
  for (guint i = 0; paths[i] != NULL; i++)
    g_ptr_array_add (self->waiting_paths, g_strdup (paths[i]));
  search_waiting_paths (self);
}

void
ballast_import_dialog_add_trial (BallastImportDialog *self, BallastTrial *trial)
{
  start_work (self, &(Work){ .trial = g_object_ref (trial) });
}

static void
files_chosen (GtkWidget *self, const char *const *paths)
{
  if (BALLAST_IMPORT_DIALOG (self)->import != NULL)
    ballast_import_dialog_add_paths (BALLAST_IMPORT_DIALOG (self), paths);
}

static void
choose_files (GtkWidget *self, const char *action, GVariant *parameter)
{
  ballast_choose_profiles (self, _ ("Import Profiles or Archives"), files_chosen);
}

static void
choose_folders (GtkWidget *self, const char *action, GVariant *parameter)
{
  ballast_choose_files (self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Import a Folder of Runs"), NULL, files_chosen);
}

static void
run (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BallastImportDialog *self = BALLAST_IMPORT_DIALOG (widget);

  start_work (self, &(Work){ .due = dup_pending_items (self, TRUE) });
}

/* Cancelled work leaves the dialog open, to show how far it came. */
static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  BallastImportDialog *self = BALLAST_IMPORT_DIALOG (widget);

  g_ptr_array_set_size (self->waiting_paths, 0);
  if (self->cancellable != NULL && !g_cancellable_is_cancelled (self->cancellable))
    g_cancellable_cancel (self->cancellable);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
all_toggled (BallastImportDialog *self)
{
  if (self->is_refreshing)
    return;

  g_autoptr (GPtrArray) pending = dup_pending_items (self, FALSE);
  for (guint i = 0; i < pending->len; i++)
    ballast_import_item_set_chosen (pending->pdata[i], gtk_check_button_get_active (self->all_check));
  refresh (self);
}

/* With NULL for @name, the item gets back the name that it had before. */
static void
overrule_name (BallastImportItem *item, gboolean is_application, const char *name)
{
  const char *key = is_application ? "own-application" : "own-experiment";
  const char *current =
      is_application ? ballast_import_item_get_application (item) : ballast_import_item_get_experiment (item);
  g_autofree char *own = g_object_steal_data (G_OBJECT (item), key);

  if (name != NULL)
    g_object_set_data_full (G_OBJECT (item), key, g_strdup (own ?: current), g_free);
  else
    name = own;
  if (name != NULL)
    ballast_import_item_set_names (item, is_application ? name : NULL, is_application ? NULL : name, NULL);
}

static void
all_names_changed (BallastImportDialog *self, GtkEditable *entry)
{
  const char *name = get_name_for_all (entry);
  g_autoptr (GPtrArray) items = dup_pending_items (self, name != NULL);

  for (guint i = 0; i < items->len; i++)
    overrule_name (items->pdata[i], entry == self->all_applications, name);
  refresh (self);
}

static void
set_up_row (BallastImportDialog *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (BALLAST_TYPE_IMPORT_ROW, NULL);

  g_signal_connect_swapped (row, "edited", G_CALLBACK (refresh), self);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, row);
}

static void
bind_row (BallastImportDialog *self, GtkListItem *item)
{
  BallastImportRow *row = BALLAST_IMPORT_ROW (gtk_list_item_get_child (item));

  ballast_import_row_set_item (row, gtk_list_item_get_item (item));
  ballast_import_row_refresh (row, self->n_hidden, self->cancellable == NULL);
}

static void
stop (BallastImportDialog *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  if (self->import != NULL)
    launch (g_memdup2 (&(Work){ .import = g_steal_pointer (&self->import) }, sizeof (Work)), NULL);
}

/* A window that is closed can be disposed of much later. */
static void
ballast_import_dialog_unrealize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ballast_import_dialog_parent_class)->unrealize (widget);
  stop (BALLAST_IMPORT_DIALOG (widget));
}

static void
ballast_import_dialog_dispose (GObject *object)
{
  BallastImportDialog *self = BALLAST_IMPORT_DIALOG (object);

  stop (self);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_IMPORT_DIALOG);
  g_clear_object (&self->items);
  g_clear_pointer (&self->waiting_paths, g_ptr_array_unref);

  G_OBJECT_CLASS (ballast_import_dialog_parent_class)->dispose (object);
}

static void
ballast_import_dialog_class_init (BallastImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_import_dialog_dispose;
  widget_class->unrealize = ballast_import_dialog_unrealize;

  imported_signal = g_signal_new ("imported", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);

  gtk_widget_class_install_action (widget_class, "import.choose-files", NULL, choose_files);
  gtk_widget_class_install_action (widget_class, "import.choose-folders", NULL, choose_folders);
  gtk_widget_class_install_action (widget_class, "import.run", NULL, run);
  gtk_widget_class_install_action (widget_class, "import.cancel", NULL, cancel);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "import.cancel", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, title);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, close_button);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, import_button);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, all_row);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, all_check);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, all_applications);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, all_experiments);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, list);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, notices);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, add_buttons);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, status);
  gtk_widget_class_bind_template_child (widget_class, BallastImportDialog, progress_bar);
  gtk_widget_class_bind_template_callback (widget_class, all_toggled);
  gtk_widget_class_bind_template_callback (widget_class, all_names_changed);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
}

static void
ballast_import_dialog_init (BallastImportDialog *self)
{
  self->items = g_list_store_new (BALLAST_TYPE_IMPORT_ITEM);
  self->waiting_paths = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->items)));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
  ballast_hide_unmapped_pages (self->stack);
  ballast_accept_drops (adw_window_get_content (ADW_WINDOW (self)), GTK_WIDGET (self), files_chosen);
}

BallastImportDialog *
ballast_import_dialog_new (GtkWidget *parent, BallastLibrary *library)
{
  BallastImportDialog *self =
      g_object_new (BALLAST_TYPE_IMPORT_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  g_autofree char *place = ballast_dup_short_path (ballast_library_get_path (library));

  self->import = ballast_import_new (library);
  adw_window_title_set_subtitle (self->title, place);
  refresh (self);
  return self;
}
