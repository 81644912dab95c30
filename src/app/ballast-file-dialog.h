#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gets the files that were chosen. It is not called if the dialog is cancelled, or once @owner is gone. */
typedef void (*BallastFilesChosen) (GtkWidget *owner, GFile **files, guint n_files);

/* Asks for one file to save, proposing @name, or for any number of files or folders to open. */
void ballast_choose_files (GtkWidget *owner, GtkFileChooserAction action, const char *title, const char *name,
                           BallastFilesChosen chosen);

G_END_DECLS
