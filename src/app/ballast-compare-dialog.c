#include "app/ballast-compare-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-file-dialog.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-samples.h"
#include "app/ballast-settings.h"
#include "app/ballast-tab.h"
#include "library/ballast-project-private.h"

typedef struct
{
  char *path;
  /* That of an open tab, or NULL. */
  BallastTrial *trial;
  char *name;
  GtkCheckButton *tick;
  GtkCheckButton *baseline;
} Candidate;

struct _BallastCompareDialog
{
  AdwWindow parent_instance;

  GtkListBox *added_list;
  GtkListBox *tab_list;
  GtkListBox *recent_list;
  GtkListBox *sample_list;
  GtkLabel *status;

  /* The tabs, recent files and samples, and then what was added. */
  GPtrArray *candidates;
};

G_DEFINE_FINAL_TYPE (BallastCompareDialog, ballast_compare_dialog, ADW_TYPE_WINDOW)

static void
candidate_free (gpointer data)
{
  Candidate *candidate = data;

  g_free (candidate->path);
  g_clear_object (&candidate->trial);
  g_free (candidate->name);
  g_free (candidate);
}

/* The ticked ones, with the one that is marked as the baseline first. */
static GPtrArray *
list_ticked (BallastCompareDialog *self)
{
  GPtrArray *ticked = g_ptr_array_new ();

  for (guint i = 0; i < self->candidates->len; i++)
    {
      Candidate *candidate = self->candidates->pdata[i];

      if (gtk_check_button_get_active (candidate->tick))
        g_ptr_array_insert (ticked, gtk_check_button_get_active (candidate->baseline) ? 0 : -1, candidate);
    }
  return ticked;
}

static void
update (BallastCompareDialog *self)
{
  g_autoptr (GPtrArray) ticked = list_ticked (self);
  const Candidate *baseline = ticked->len > 0 ? ticked->pdata[0] : NULL;
  guint n_others = MAX (ticked->len, 1) - 1;
  /* Translators: a number of profiles, and the name of another. */
  g_autofree char *status =
      n_others > 0 ? g_strdup_printf (ngettext ("%1$'u profile against %2$s", "%1$'u profiles against %2$s", n_others),
                                      n_others, baseline->name)
                   : NULL;

  if (baseline != NULL)
    gtk_check_button_set_active (baseline->baseline, TRUE);
  gtk_label_set_text (self->status, status != NULL     ? status
                                    : baseline != NULL ? _ ("Tick one more")
                                                       : _ ("Tick two or more"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.compare", n_others > 0);
}

/* The button that the mark leaves is told first. */
static void
baseline_toggled (BallastCompareDialog *self, GtkCheckButton *button)
{
  if (gtk_check_button_get_active (button))
    update (self);
}

static Candidate *
find_candidate (BallastCompareDialog *self, const char *path)
{
  for (guint i = 0; i < self->candidates->len; i++)
    if (g_str_equal (((Candidate *) self->candidates->pdata[i])->path, path))
      return self->candidates->pdata[i];
  return NULL;
}

/* @subtitle is the path if it is NULL. */
static Candidate *
add_candidate (BallastCompareDialog *self, GtkListBox *list, const char *path, BallastTrial *trial,
               const char *subtitle)
{
  Candidate *candidate = g_new (Candidate, 1);
  g_autofree char *shown_path = g_filename_display_name (path);

  *candidate = (Candidate){
    g_strdup (path),
    trial != NULL ? g_object_ref (trial) : NULL,
    trial != NULL ? g_utf8_make_valid (ballast_trial_get_name (trial), -1) : ballast_dup_recent_name (path),
    g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL),
    g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Baseline"), "valign", GTK_ALIGN_CENTER, "tooltip-text",
                  _ ("Changes are measured from this profile"), NULL),
  };
  if (self->candidates->len > 0)
    gtk_check_button_set_group (candidate->baseline, ((Candidate *) self->candidates->pdata[0])->baseline);
  g_ptr_array_add (self->candidates, candidate);

  AdwActionRow *row = ballast_append_list_row (list, candidate->name, subtitle != NULL ? subtitle : shown_path);
  adw_action_row_add_prefix (row, GTK_WIDGET (candidate->tick));
  adw_action_row_add_suffix (row, GTK_WIDGET (candidate->baseline));
  adw_action_row_set_activatable_widget (row, GTK_WIDGET (candidate->tick));
  g_object_set (row, "focusable", FALSE, "tooltip-text", shown_path, NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (list)), TRUE);

  gtk_accessible_update_property (GTK_ACCESSIBLE (candidate->baseline), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  candidate->name, -1);
  g_object_bind_property (candidate->tick, "active", candidate->baseline, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (candidate->tick, "toggled", G_CALLBACK (update), self);
  g_signal_connect_swapped (candidate->baseline, "toggled", G_CALLBACK (baseline_toggled), self);
  return candidate;
}

static void
add_files (GtkWidget *widget, const char *const *paths)
{
  BallastCompareDialog *self = BALLAST_COMPARE_DIALOG (widget);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *path = ballast_dup_profile_key (paths[i]);
      if (!g_hash_table_add (seen, g_strdup (path)))
        continue;

      /* A file may have been written again since its tab read it. */
      Candidate *candidate = find_candidate (self, path);
      if (candidate == NULL || candidate->trial != NULL)
        candidate = add_candidate (self, self->added_list, path, NULL, NULL);
      gtk_check_button_set_active (candidate->tick, TRUE);
      gtk_widget_grab_focus (GTK_WIDGET (candidate->tick));
    }
}

static void
choose_files (GtkWidget *self, const char *action, GVariant *parameter)
{
  ballast_choose_profiles (self, _ ("Add Profiles"), add_files);
}

static void
choose_folders (GtkWidget *self, const char *action, GVariant *parameter)
{
  ballast_choose_files (self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Add Profile Folders"), NULL, add_files);
}

static void
compare (GtkWidget *self, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) ticked = list_ticked (BALLAST_COMPARE_DIALOG (self));
  g_autofree const char **paths = g_new0 (const char *, ticked->len + 1);
  g_autofree BallastTrial **trials = g_new0 (BallastTrial *, ticked->len);

  for (guint i = 0; i < ticked->len; i++)
    {
      paths[i] = ((Candidate *) ticked->pdata[i])->path;
      trials[i] = ((Candidate *) ticked->pdata[i])->trial;
    }
  ballast_window_compare_trials (BALLAST_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))), paths, trials);
  gtk_window_close (GTK_WINDOW (self));
}

/* Two tabs are most likely the pair that is meant; of more, only the visible one is sure. */
static void
list_tabs (BallastCompareDialog *self, AdwTabView *tabs)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (tabs, i);
      BallastTrial *trial = ballast_tab_get_trial (BALLAST_TAB (adw_tab_page_get_child (page)));

      if (trial != NULL)
        gtk_check_button_set_active (
            add_candidate (self, self->tab_list, ballast_trial_get_path (trial), trial, NULL)->tick,
            adw_tab_page_get_selected (page));
    }
  if (self->candidates->len != 2)
    return;

  for (guint i = 0; i < self->candidates->len; i++)
    gtk_check_button_set_active (((Candidate *) self->candidates->pdata[i])->tick, TRUE);
  gtk_check_button_set_active (((Candidate *) self->candidates->pdata[0])->baseline, TRUE);
}

static void
list_files (BallastCompareDialog *self)
{
  static const BallastSample samples[] = {
    { "align-static", N_ ("An OpenMP loop, unevenly shared among 16 threads") },
    { "align-dynamic", N_ ("An OpenMP loop, balanced by a dynamic schedule") },
    { "stencil-2", N_ ("An MPI stencil on 2 ranks") },
    { "stencil-4", N_ ("An MPI stencil on 4 ranks") },
    { "stencil-8", N_ ("An MPI stencil on 8 ranks") },
    { "stencil-16", N_ ("An MPI stencil on 16 ranks") },
  };
  g_auto (GStrv) recent = ballast_dup_recent_paths ();

  for (guint i = 0; recent[i] != NULL; i++)
    if (find_candidate (self, recent[i]) == NULL)
      add_candidate (self, self->recent_list, recent[i], NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = ballast_sample_dup_path (&samples[i]);

      if (find_candidate (self, path) == NULL)
        add_candidate (self, self->sample_list, path, NULL, _ (samples[i].description));
    }
}

static void
ballast_compare_dialog_dispose (GObject *object)
{
  g_ptr_array_set_size (BALLAST_COMPARE_DIALOG (object)->candidates, 0);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_COMPARE_DIALOG);

  G_OBJECT_CLASS (ballast_compare_dialog_parent_class)->dispose (object);
}

static void
ballast_compare_dialog_finalize (GObject *object)
{
  g_ptr_array_unref (BALLAST_COMPARE_DIALOG (object)->candidates);

  G_OBJECT_CLASS (ballast_compare_dialog_parent_class)->finalize (object);
}

static void
ballast_compare_dialog_class_init (BallastCompareDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_compare_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_compare_dialog_finalize;
  gtk_widget_class_install_action (widget_class, "dialog.compare", NULL, compare);
  gtk_widget_class_install_action (widget_class, "dialog.add-files", NULL, choose_files);
  gtk_widget_class_install_action (widget_class, "dialog.add-folders", NULL, choose_folders);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/compare-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastCompareDialog, added_list);
  gtk_widget_class_bind_template_child (widget_class, BallastCompareDialog, tab_list);
  gtk_widget_class_bind_template_child (widget_class, BallastCompareDialog, recent_list);
  gtk_widget_class_bind_template_child (widget_class, BallastCompareDialog, sample_list);
  gtk_widget_class_bind_template_child (widget_class, BallastCompareDialog, status);
}

static void
ballast_compare_dialog_init (BallastCompareDialog *self)
{
  self->candidates = g_ptr_array_new_with_free_func (candidate_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_accept_drops (GTK_WIDGET (self), GTK_WIDGET (self), add_files);
}

void
ballast_show_compare_dialog (BallastWindow *window, AdwTabView *tabs)
{
  BallastCompareDialog *self = g_object_new (BALLAST_TYPE_COMPARE_DIALOG, "transient-for", window, NULL);

  list_tabs (self, tabs);
  list_files (self);
  update (self);

  g_autoptr (GPtrArray) ticked = list_ticked (self);
  gtk_widget_grab_focus (ticked->len > 1 ? gtk_window_get_default_widget (GTK_WINDOW (self))
                                         : GTK_WIDGET (((Candidate *) self->candidates->pdata[0])->tick));
  gtk_window_present (GTK_WINDOW (self));
}
