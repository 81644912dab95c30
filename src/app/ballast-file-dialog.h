#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gets one path or more. It is not called if the dialog is cancelled, or once @owner is gone. */
typedef void (*BallastFilesChosen) (GtkWidget *owner, const char *const *paths);

/* Asks for one file to save, proposing @name, or for any number of files or folders to open. */
void ballast_choose_files (GtkWidget *owner, GtkFileChooserAction action, const char *title, const char *name,
                           BallastFilesChosen chosen);

/* A name that any file system takes, made from @title. */
char *ballast_propose_file_name (const char *title, const char *ending);

/* Asks for profiles to open, listing at first only files that are named like one. */
void ballast_choose_profiles (GtkWidget *owner, const char *title, BallastFilesChosen chosen);

/* Passes on the files that are dropped on @widget, which is @owner or lies within it. */
void ballast_accept_drops (GtkWidget *widget, GtkWidget *owner, BallastFilesChosen chosen);

/* The paths of @files, which keep them. Tells the user of those that have none. */
const char **ballast_list_local_paths (GtkWidget *owner, GFile **files, guint n_files);

G_END_DECLS
