#include "app/ballast-library-edit-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-menus.h"
#include "app/ballast-style.h"

enum
{
  MAX_SUGGESTIONS = 30,
};

struct _BallastLibraryEditDialog
{
  AdwWindow parent_instance;

  GtkLabel *help;
  GtkWidget *line;
  GtkWidget *place;
  GtkWidget *application;
  GtkWidget *experiment;
  GMenu *places_menu;
  GtkWidget *note_frame;
  GtkTextView *note;
  GtkLabel *problem;
  GtkWidget *apply_button;

  BallastLibrarian *librarian;
  BallastEdit kind;
  BallastLevel level;
  GPtrArray *entries;
};

G_DEFINE_FINAL_TYPE (BallastLibraryEditDialog, ballast_library_edit_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  BallastEdit kind;
  BallastLevel level;
  GPtrArray *entries;
  /* NULL keeps each trial's own. */
  char *application;
  char *experiment;
  char *text;
} Edit;

static void
edit_free (gpointer data)
{
  Edit *self = data;

  g_ptr_array_unref (self->entries);
  g_free (self->application);
  g_free (self->experiment);
  g_free (self->text);
  g_free (self);
}

static GStrv
dup_shared_tags (GPtrArray *entries)
{
  g_autoptr (GStrvBuilder) shared = g_strv_builder_new ();

  for (const char *const *tag = ballast_library_entry_get_tags (entries->pdata[0]); *tag != NULL; tag++)
    {
      guint n_having = 1;

      while (n_having < entries->len &&
             g_strv_contains (ballast_library_entry_get_tags (entries->pdata[n_having]), *tag))
        n_having++;
      if (n_having == entries->len)
        g_strv_builder_add (shared, *tag);
    }
  return g_strv_builder_end (shared);
}

/* Those of @tags that are not blank and not among @others. */
static GStrv
dup_other_tags (char **tags, char **others)
{
  g_autoptr (GStrvBuilder) rest = g_strv_builder_new ();

  for (guint i = 0; tags[i] != NULL; i++)
    if (*tags[i] != '\0' && !g_strv_contains ((const char *const *) others, tags[i]))
      g_strv_builder_add (rest, tags[i]);
  return g_strv_builder_end (rest);
}

static gboolean
change_tags (BallastLibrary *library, const Edit *edit, GError **error)
{
  g_auto (GStrv) before = dup_shared_tags (edit->entries);
  g_auto (GStrv) after =
      g_regex_split_simple ("\\s*,\\s*", g_strstrip (edit->text), G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
  g_auto (GStrv) added = dup_other_tags (after, before);
  g_auto (GStrv) removed = dup_other_tags (before, after);

  for (guint i = 0; i < edit->entries->len; i++)
    if (!ballast_library_change_tags (library, ballast_library_entry_get_id (edit->entries->pdata[i]),
                                      (const char *const *) added, (const char *const *) removed, error))
      return FALSE;
  return TRUE;
}

static gboolean
move_trials (BallastLibrary *library, const Edit *edit, GError **error)
{
  for (guint i = 0; i < edit->entries->len; i++)
    if (!ballast_library_move (library, ballast_library_entry_get_id (edit->entries->pdata[i]), edit->application,
                               edit->experiment, NULL, error))
      {
        if (i > 0)
          g_prefix_error (
              error, ngettext ("%u trial was moved, but not the rest. ", "%u trials were moved, but not the rest. ", i),
              i);
        return FALSE;
      }
  return TRUE;
}

static gboolean
run_edit (BallastLibrary *library, gpointer data, GError **error)
{
  const Edit *edit = data;
  BallastLibraryEntry *first = edit->entries->pdata[0];
  const char *application = ballast_library_entry_get_application (first);
  const char *experiment = ballast_library_entry_get_experiment (first);

  if (edit->kind == BALLAST_EDIT_NOTE)
    return ballast_library_set_note (library, ballast_library_entry_get_id (first), edit->text, error);
  if (edit->kind == BALLAST_EDIT_TAGS)
    return change_tags (library, edit, error);
  if (edit->kind == BALLAST_EDIT_PLACE && edit->level == BALLAST_LEVEL_EXPERIMENT)
    return ballast_library_move_experiment (library, application, experiment, edit->application, edit->experiment,
                                            error);
  if (edit->kind == BALLAST_EDIT_PLACE)
    return move_trials (library, edit, error);
  if (edit->level == BALLAST_LEVEL_APPLICATION)
    return ballast_library_rename_application (library, application, edit->text, error);
  if (edit->level == BALLAST_LEVEL_EXPERIMENT)
    return ballast_library_move_experiment (library, application, experiment, NULL, edit->text, error);
  return ballast_library_move (library, ballast_library_entry_get_id (first), NULL, NULL, edit->text, error);
}

static void
finish_edit (gpointer owner, gpointer data, const GError *error)
{
  BallastLibraryEditDialog *self = owner;

  gtk_widget_set_sensitive (self->apply_button, TRUE);
  ballast_label_show_text (self->problem, error != NULL ? error->message : NULL);
  if (error == NULL)
    gtk_window_close (GTK_WINDOW (self));
}

static char *
dup_unless_blank (GtkWidget *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));

  return *text != '\0' ? g_steal_pointer (&text) : NULL;
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const BallastChangeKind editing = { run_edit, finish_edit, edit_free };
  BallastLibraryEditDialog *self = BALLAST_LIBRARY_EDIT_DIALOG (widget);

  if (!gtk_widget_get_sensitive (self->apply_button))
    return;

  Edit edit = { self->kind, self->level, g_ptr_array_ref (self->entries), dup_unless_blank (self->application),
                dup_unless_blank (self->experiment) };
  g_object_get (self->kind == BALLAST_EDIT_NOTE ? (gpointer) gtk_text_view_get_buffer (self->note) : self->line, "text",
                &edit.text, NULL);
  gtk_widget_set_sensitive (self->apply_button, FALSE);
  ballast_librarian_change (self->librarian, &editing, self, g_memdup2 (&edit, sizeof edit));
}

static void
choose_place (GtkWidget *widget, const char *action, GVariant *place)
{
  BallastLibraryEditDialog *self = BALLAST_LIBRARY_EDIT_DIALOG (widget);
  const char *application = NULL;
  const char *experiment = NULL;

  g_variant_get (place, "(&s&s)", &application, &experiment);
  gtk_editable_set_text (GTK_EDITABLE (self->application), application);
  gtk_editable_set_text (GTK_EDITABLE (self->experiment), experiment);
}

static void
ballast_library_edit_dialog_dispose (GObject *object)
{
  BallastLibraryEditDialog *self = BALLAST_LIBRARY_EDIT_DIALOG (object);

  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_LIBRARY_EDIT_DIALOG);
  g_clear_object (&self->librarian);
  g_clear_pointer (&self->entries, g_ptr_array_unref);

  G_OBJECT_CLASS (ballast_library_edit_dialog_parent_class)->dispose (object);
}

static void
ballast_library_edit_dialog_class_init (BallastLibraryEditDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_library_edit_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "edit.apply", NULL, apply);
  gtk_widget_class_install_action (widget_class, "edit.choose-place", "(ss)", choose_place);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/library-edit-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, help);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, line);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, place);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, application);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, experiment);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, places_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, note_frame);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, note);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, BallastLibraryEditDialog, apply_button);
}

static void
ballast_library_edit_dialog_init (BallastLibraryEditDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* "" if they differ. */
static const char *
get_shared_name (GPtrArray *entries, BallastLevel level)
{
  const char *name = ballast_get_name_at_level (entries->pdata[0], level);

  for (guint i = 1; i < entries->len; i++)
    if (!g_str_equal (name, ballast_get_name_at_level (entries->pdata[i], level)))
      return "";
  return name;
}

/* The experiments of the trials' own application come first. */
static void
suggest_places (BallastLibraryEditDialog *self)
{
  GPtrArray *listed = ballast_librarian_get_entries (self->librarian);
  const char *own = ballast_library_entry_get_application (self->entries->pdata[0]);
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int wants_own = TRUE; wants_own >= FALSE; wants_own--)
    for (guint i = 0; i < listed->len && g_hash_table_size (labels) < MAX_SUGGESTIONS; i++)
      {
        const char *application = ballast_library_entry_get_application (listed->pdata[i]);
        const char *experiment = ballast_library_entry_get_experiment (listed->pdata[i]);
        char *label =
            g_str_equal (application, own) == wants_own ? g_strjoin (" / ", application, experiment, NULL) : NULL;

        if (label != NULL && g_hash_table_add (labels, label))
          ballast_menu_append_text (self->places_menu, label, "edit.choose-place",
                                    g_variant_new ("(ss)", application, experiment));
      }
}

static void
show_field (BallastLibraryEditDialog *self, const char *title, const char *help, GtkWidget *part, GtkWidget *focus)
{
  gtk_window_set_title (GTK_WINDOW (self), title);
  ballast_label_show_text (self->help, help);
  gtk_widget_set_visible (part, TRUE);
  gtk_widget_grab_focus (focus);
}

static void
show_line (BallastLibraryEditDialog *self, const char *title, const char *help, const char *label, const char *text)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->line), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_editable_set_text (GTK_EDITABLE (self->line), text);
  show_field (self, title, help, self->line, self->line);
}

static void
ask_for_name (BallastLibraryEditDialog *self)
{
  const char *titles[] = { _ ("Rename Application"), _ ("Rename Experiment"), _ ("Rename Trial") };
  const char *helps[] = { _ ("With the name of another application, the two become one."),
                          _ ("With the name of another experiment, the two become one."), NULL };

  show_line (self, titles[self->level], helps[self->level], _ ("Name"),
             ballast_get_name_at_level (self->entries->pdata[0], self->level));
}

static void
ask_for_place (BallastLibraryEditDialog *self)
{
  guint n_trials = self->entries->len;
  g_autofree char *title = g_strdup_printf (ngettext ("Move %'u Trial", "Move %'u Trials", n_trials), n_trials);

  gtk_editable_set_text (GTK_EDITABLE (self->application), get_shared_name (self->entries, BALLAST_LEVEL_APPLICATION));
  gtk_editable_set_text (GTK_EDITABLE (self->experiment), get_shared_name (self->entries, BALLAST_LEVEL_EXPERIMENT));
  suggest_places (self);
  show_field (self, title, _ ("A new name makes a new application or experiment."), self->place, self->experiment);
}

static void
ask_for_tags (BallastLibraryEditDialog *self)
{
  guint n_trials = self->entries->len;
  g_autofree char *title = g_strdup_printf (ngettext ("Tag %'u Trial", "Tag %'u Trials", n_trials), n_trials);
  g_auto (GStrv) shared = dup_shared_tags (self->entries);
  g_autofree char *text = g_strjoinv (", ", shared);

  show_line (self, title,
             n_trials > 1 ? _ ("Separate tags with commas. Those that only some of the trials have are kept.")
                          : _ ("Separate tags with commas."),
             _ ("Tags"), text);
  gtk_editable_set_position (GTK_EDITABLE (self->line), -1);
}

static void
ask_for_note (BallastLibraryEditDialog *self)
{
  BallastLibraryEntry *entry = self->entries->pdata[0];
  g_autofree char *title = g_strdup_printf (_ ("Note on %s"), ballast_library_entry_get_name (entry));

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->note), ballast_library_entry_get_note (entry), -1);
  show_field (self, title, _ ("What was changed for this run, or what it showed. The search finds these words."),
              self->note_frame, GTK_WIDGET (self->note));
}

void
ballast_show_library_edit_dialog (GtkWidget *parent, BallastLibrarian *librarian, BallastEdit kind, BallastLevel level,
                                  GPtrArray *entries)
{
  void (*const ask[]) (BallastLibraryEditDialog *) = { ask_for_name, ask_for_place, ask_for_tags, ask_for_note };
  BallastLibraryEditDialog *self =
      g_object_new (BALLAST_TYPE_LIBRARY_EDIT_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);

  self->librarian = g_object_ref (librarian);
  self->kind = kind;
  self->level = level;
  self->entries = g_ptr_array_ref (entries);
  ask[kind](self);
  gtk_window_present (GTK_WINDOW (self));
}
