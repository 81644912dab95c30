#include "formats/ballast-found-private.h"

#include "formats/ballast-standard-input-private.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

/* A run writes all of its files at its end, so a few of them tell when that was. */
#define MAX_DATED_PARTS 8

G_DEFINE_FINAL_TYPE (BallastFound, ballast_found, G_TYPE_OBJECT)

static void
ballast_found_finalize (GObject *object)
{
  BallastFound *self = BALLAST_FOUND (object);

  g_free (self->path);
  g_free (self->order);
  g_free (self->problem);

  G_OBJECT_CLASS (ballast_found_parent_class)->finalize (object);
}

static void
ballast_found_class_init (BallastFoundClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_found_finalize;
}

static void
ballast_found_init (BallastFound *self)
{
}

BallastFoundKind
ballast_found_get_kind (BallastFound *self)
{
  g_return_val_if_fail (BALLAST_IS_FOUND (self), BALLAST_FOUND_PROBLEM);

  return self->kind;
}

/**
 * ballast_found_get_path:
 * @self: a result
 *
 * Returns: (type filename): the absolute path of the file or folder
 */
const char *
ballast_found_get_path (BallastFound *self)
{
  g_return_val_if_fail (BALLAST_IS_FOUND (self), NULL);

  return self->path;
}

/**
 * ballast_found_get_format_title:
 * @self: a result
 *
 * Returns: (nullable): the name of a profile's format, for people
 */
const char *
ballast_found_get_format_title (BallastFound *self)
{
  g_return_val_if_fail (BALLAST_IS_FOUND (self), NULL);

  return self->format != NULL ? _ (self->format->title) : NULL;
}

/**
 * ballast_found_get_modified:
 * @self: a result
 *
 * Returns: when it was last written, in microseconds since 1970; 0 if that is unknown
 */
gint64
ballast_found_get_modified (BallastFound *self)
{
  g_return_val_if_fail (BALLAST_IS_FOUND (self), 0);

  return self->modified;
}

/**
 * ballast_found_get_problem:
 * @self: a result
 *
 * Returns: (nullable): for %BALLAST_FOUND_PROBLEM, a message that names the file and the cause
 */
const char *
ballast_found_get_problem (BallastFound *self)
{
  g_return_val_if_fail (BALLAST_IS_FOUND (self), NULL);

  return self->problem;
}

gint64
ballast_date_file (const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000 : 0;
}

static gint64
date_files (const BallastFolder *folder)
{
  gint64 newest = 0;

  for (guint i = 0, n_dated = 0; i < folder->names->len && n_dated < MAX_DATED_PARTS; i++)
    if (ballast_format_of_part (NULL, ballast_folder_get_name (folder, i), FALSE) != NULL)
      {
        g_autofree char *path = ballast_folder_build_path (folder, ballast_folder_get_name (folder, i));
        gint64 modified = ballast_date_file (path);

        newest = MAX (newest, modified);
        n_dated++;
      }
  return newest;
}

/* A second run writes over the first one's files, which leaves the time of the folder as it was. */
gint64
ballast_date_profile_folder (const BallastFolder *folder)
{
  gint64 newest = date_files (folder);

  for (guint i = 0; i < folder->names->len && newest == 0; i++)
    if (ballast_format_of_part (NULL, ballast_folder_get_name (folder, i), TRUE) != NULL)
      {
        g_autofree char *path = ballast_folder_build_path (folder, ballast_folder_get_name (folder, i));
        g_autoptr (BallastFolder) part = ballast_folder_open (path, NULL);

        newest = part != NULL ? date_files (part) : 0;
      }
  return newest != 0 ? newest : ballast_date_file (folder->path);
}

BallastFound *
ballast_found_new (BallastFoundKind kind, const char *path, const BallastFormat *format)
{
  BallastFound *found = g_object_new (BALLAST_TYPE_FOUND, NULL);
  g_autofree char *shown = g_filename_display_name (path);

  found->kind = kind;
  found->path = ballast_is_standard_input (path) ? g_strdup (path) : g_canonicalize_filename (path, NULL);
  found->order = g_utf8_collate_key_for_filename (shown, -1);
  found->format = format;
  found->modified = ballast_date_file (path);
  return found;
}
