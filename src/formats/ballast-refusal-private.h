/* The errors for a file or folder that is no profile. They name it, and say what it holds and what was looked for. */

#pragma once

#include "formats/ballast-folder-private.h"

G_BEGIN_DECLS

/* Puts the name of a file before the message of @error. */
void ballast_prefix_error_with_path (GError **error, const char *path);

void ballast_refuse (GError **error, const char *path, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* @head is NULL if the file cannot be read, and @cause then says why. */
void ballast_refuse_file (const char *path, GBytes *head, GError *cause, GError **error);

/* @found has the names of its profiles, of which there are none or several. */
void ballast_refuse_folder (const BallastFolder *folder, const GPtrArray *found, GError **error);

G_END_DECLS
