#include "library/ballast-project-private.h"

#include "formats/ballast-locate-private.h"
#include "library/ballast-file-paths-private.h"

#include <dirent.h>

enum
{
  MAX_PROFILE_DEPTH = 8,
  MAX_SOURCE_ENTRIES = 500000,
};

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  gint64 left = ballast_found_get_modified (*(BallastFound *const *) a);
  gint64 right = ballast_found_get_modified (*(BallastFound *const *) b);

  return (left < right) - (left > right);
}

/* A run's folder often has its trace beside its profile. That makes it no project. */
static gboolean
are_of_one_run (GPtrArray *profiles, const char *path, const BallastSource *source)
{
  g_autofree char *timed = profiles->len == 2 ? ballast_locate_time_data (path, source) : NULL;

  return profiles->len < 2 || timed != NULL;
}

GPtrArray *
ballast_project_list_profiles (const char *path, GCancellable *cancellable)
{
  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    return NULL;

  g_autofree char *folder = ballast_make_absolute (path, TRUE);
  g_autoptr (BallastSource) source = ballast_locate (folder, cancellable, NULL);

  if (source != NULL && source->folder != NULL && ballast_path_skip_prefix (folder, source->folder->path) != NULL)
    return NULL;

  g_autoptr (GPtrArray) found = ballast_find_profiles ((const char *[]){ folder, NULL }, MAX_PROFILE_DEPTH,
                                                       BALLAST_FIND_BY_NAME, cancellable, NULL);
  g_autoptr (GPtrArray) profiles = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; found != NULL && i < found->len; i++)
    if (ballast_found_get_kind (found->pdata[i]) == BALLAST_FOUND_PROFILE)
      g_ptr_array_add (profiles, g_object_ref (found->pdata[i]));
  if (profiles->len == 0 || (source != NULL && are_of_one_run (profiles, folder, source)))
    return NULL;

  g_ptr_array_sort (profiles, compare_ages);
  return g_steal_pointer (&profiles);
}

/* A database's copies of the sources fit the recorded names better than the files that the user edits. */
static gboolean
holds_copies (const char *parent_path, const char *name)
{
  g_autoptr (BallastFolder) parent =
      ballast_formats_is_inner_folder (NULL, name) ? ballast_folder_open (parent_path, NULL) : NULL;
  const BallastFormat *format = parent != NULL ? ballast_format_of_folder (parent) : NULL;

  return format != NULL && ballast_formats_is_inner_folder (format, name);
}

static void
index_folder (GHashTable *index, const char *path, GPtrArray *folders, guint *n_entries)
{
  DIR *stream = opendir (path);

  if (stream == NULL)
    return;

  for (const struct dirent *entry; *n_entries < MAX_SOURCE_ENTRIES && (entry = readdir (stream)) != NULL; ++*n_entries)
    {
      GPtrArray *list = folders;

      if (entry->d_name[0] == '.' || holds_copies (path, entry->d_name))
        continue;
      if (!ballast_entry_is_plain_folder (stream, entry) && (list = g_hash_table_lookup (index, entry->d_name)) == NULL)
        g_hash_table_insert (index, g_strdup (entry->d_name), list = g_ptr_array_new_with_free_func (g_free));
      g_ptr_array_add (list, g_build_filename (path, entry->d_name, NULL));
    }
  closedir (stream);
}

GHashTable *
ballast_project_index_files (const char *root, GCancellable *cancellable)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  guint n_entries = 0;

  g_ptr_array_add (folders, g_strdup (root));
  for (guint i = 0; i < folders->len && !g_cancellable_is_cancelled (cancellable); i++)
    index_folder (index, folders->pdata[i], folders, &n_entries);
  return index;
}

/* `ballast profile.*` names one profile thousands of times, a thread at a time. */
char *
ballast_dup_profile_key (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  if (g_regex_match_simple ("^profile(\\.[0-9]+){3}$", name, G_REGEX_RAW, 0))
    return g_path_get_dirname (path);
  return g_strdup (path);
}
