#include "app/ballast-file-dialog.h"

#include <glib/gi18n.h>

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
dialog_answered (GtkNativeDialog *dialog, int response, Request *request)
{
  if (response == GTK_RESPONSE_ACCEPT && request->owner != NULL)
    {
      g_autoptr (GListModel) list = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));
      g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

      for (guint i = 0; i < g_list_model_get_n_items (list); i++)
        g_ptr_array_add (files, g_list_model_get_item (list, i));
      if (files->len > 0)
        request->chosen (request->owner, (GFile **) files->pdata, files->len);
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
  g_autofree char *stem = g_utf8_substring (title, 0, MIN (g_utf8_strlen (title, -1), MAX_NAME_CHARACTERS));

  return g_strdelimit (g_strconcat (stem + strspn (stem, ".-"), ".", ending, NULL), "/\\:*?\"<>| ", '-');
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

  add_filter (dialog, _ ("TAU and HPCToolkit Profiles"), "*.ppk *.xml *.gz profile.* dump.* snapshot.* meta.db");
  add_filter (dialog, _ ("All Files"), "*");
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
