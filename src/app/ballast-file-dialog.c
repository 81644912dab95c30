#include "app/ballast-file-dialog.h"

#include <glib/gi18n.h>

#include "app/ballast-window.h"
#include "model/ballast-printable-private.h"

enum
{
  /* Keeps a proposed file name within what file systems take. */
  MAX_NAME_CHARACTERS = 50,
};

typedef struct
{
  GtkWidget *owner;
  BallastFilesChosen chosen;
} Request;

static void
pass_on (const Request *request, GPtrArray *files)
{
  g_autofree const char **paths = ballast_list_local_paths (request->owner, (GFile **) files->pdata, files->len);

  if (paths[0] != NULL)
    request->chosen (request->owner, paths);
}

static void
dialog_answered (GtkNativeDialog *dialog, int response, Request *request)
{
  if (response == GTK_RESPONSE_ACCEPT && request->owner != NULL)
    {
      g_autoptr (GListModel) list = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));
      g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

      for (guint i = 0; i < g_list_model_get_n_items (list); i++)
        g_ptr_array_add (files, g_list_model_get_item (list, i));
      pass_on (request, files);
    }

  g_clear_weak_pointer (&request->owner);
  g_free (request);
  g_object_unref (dialog);
}

static GtkFileChooserNative *
make_dialog (GtkWidget *owner, GtkFileChooserAction action, const char *title, const char *name,
             BallastFilesChosen chosen)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (owner)), action, NULL, NULL);
  Request *request = g_new0 (Request, 1);

  g_set_weak_pointer (&request->owner, owner);
  request->chosen = chosen;
  if (action == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  else
    gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (dialog), TRUE);

  g_signal_connect (dialog, "response", G_CALLBACK (dialog_answered), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  return dialog;
}

void
ballast_choose_files (GtkWidget *owner, GtkFileChooserAction action, const char *title, const char *name,
                      BallastFilesChosen chosen)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (make_dialog (owner, action, title, name, chosen)));
}

char *
ballast_propose_file_name (const char *title, const char *ending)
{
  g_autoptr (GRegex) gaps = g_regex_new ("[-/\\\\:*?\"<>|,·↔\\s]+", 0, 0, NULL);
  g_autofree char *valid = ballast_make_printable (title, FALSE);
  g_autofree char *start = g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), MAX_NAME_CHARACTERS));
  g_autofree char *stem = g_regex_replace_literal (gaps, start, -1, 0, "-", 0, NULL);

  return g_strconcat (stem + strspn (stem, ".-"), ".", ending, NULL);
}

static void
add_filter (GtkFileChooserNative *dialog, const char *name, const char *patterns)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) list = g_strsplit (patterns, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (guint i = 0; list[i] != NULL; i++)
    if (g_str_has_prefix (list[i], "*."))
      gtk_file_filter_add_suffix (filter, list[i] + strlen ("*."));
    else
      gtk_file_filter_add_pattern (filter, list[i]);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), filter);
}

void
ballast_choose_profiles (GtkWidget *owner, const char *title, BallastFilesChosen chosen)
{
  GtkFileChooserNative *dialog = make_dialog (owner, GTK_FILE_CHOOSER_ACTION_OPEN, title, NULL, chosen);

  add_filter (dialog, _ ("Profiles"),
              "*.ppk *.xml *.gz *.tgz *.tar *.zip profile.* dump.* snapshot.* *.trc *.edf meta.db "
              "*.ballast *.cubex callgrind.* *.callgrind *.folded *.collapsed *.stacks-folded");
  add_filter (dialog, _ ("All Files"), "*");
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static gboolean
files_dropped (GtkDropTarget *target, const GValue *value, double x, double y, Request *request)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_ptr_array_add (files, link->data);
  pass_on (request, files);
  return TRUE;
}

void
ballast_accept_drops (GtkWidget *widget, GtkWidget *owner, BallastFilesChosen chosen)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  Request *request = g_memdup2 (&(Request){ owner, chosen }, sizeof (Request));

  g_object_set_data_full (G_OBJECT (target), "request", request, g_free);
  g_signal_connect (target, "drop", G_CALLBACK (files_dropped), request);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}

const char **
ballast_list_local_paths (GtkWidget *owner, GFile **files, guint n_files)
{
  const char **paths = g_new0 (const char *, n_files + 1);
  guint n_paths = 0;

  for (guint i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      paths[n_paths++] = g_file_peek_path (files[i]);
    else
      {
        g_autofree char *name = g_file_get_parse_name (files[i]);

        ballast_show_message (owner, _ ("%s is not on a mounted file system"), name);
      }
  return paths;
}
