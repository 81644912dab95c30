#include "formats/ballast-folder-private.h"

#include "model/ballast-arrays-private.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>

#define MAX_NAMES_LISTED 8

/* Returns errno. A listing that breaks off, as on a stale NFS handle, must not pass for a run with fewer ranks. */
static int
read_names (const char *path, GPtrArray *names)
{
  DIR *stream = opendir (path);
  if (stream == NULL)
    return errno;

  for (const struct dirent *entry = NULL; errno = 0, (entry = readdir (stream)) != NULL;)
    if (entry->d_name[0] != '.')
      g_ptr_array_add (names, g_strdup (entry->d_name));

  int cause = errno;

  closedir (stream);
  return cause;
}

BallastFolder *
ballast_folder_open (const char *path, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  int cause = read_names (path, names);

  if (cause != 0)
    {
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("The folder cannot be read: %s."),
                   g_strerror (cause));
      return NULL;
    }

  g_ptr_array_sort (names, ballast_compare_texts);
  return g_memdup2 (&(BallastFolder){ g_strdup (path), g_steal_pointer (&names) }, sizeof (BallastFolder));
}

void
ballast_folder_free (BallastFolder *self)
{
  g_free (self->path);
  g_ptr_array_unref (self->names);
  g_free (self);
}

gboolean
ballast_folder_has_name_ending (const BallastFolder *self, const char *ending)
{
  for (guint i = 0; i < self->names->len; i++)
    if (g_str_has_suffix (ballast_folder_get_name (self, i), ending))
      return TRUE;
  return FALSE;
}

char *
ballast_folder_build_path (const BallastFolder *self, const char *name)
{
  return g_build_filename (self->path, name, NULL);
}

gboolean
ballast_is_same_file (const char *a, const char *b)
{
  struct stat first;
  struct stat second;

  return stat (a, &first) == 0 && stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

char *
ballast_list_names (const GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_NAMES_LISTED); i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (const char *) g_ptr_array_index (names, i));
  if (names->len > MAX_NAMES_LISTED)
    g_string_append (list, ", …");

  return g_utf8_make_valid (list->str, -1);
}

guint
ballast_list_range (GPtrArray *ranges, const char *prefix, guint first, guint end)
{
  if (first >= end)
    return 0;

  g_ptr_array_add (ranges, first + 1 == end ? g_strdup_printf ("%s%u", prefix, first)
                                            : g_strdup_printf ("%s%u–%s%u", prefix, first, prefix, end - 1));
  return end - first;
}
