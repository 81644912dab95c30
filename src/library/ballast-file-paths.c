#include "library/ballast-file-paths-private.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

enum
{
  /* The search starts from the folder itself, from its parent, and from the parent of that. */
  N_STARTS = 3,

  /* From each start. */
  MAX_DEPTH = 3,
  MAX_FOLDERS = 300,
  MAX_ENTRIES = 20000,

  /* A profile's own folder can hold a file for each of 100,000 ranks. */
  MAX_ENTRIES_OF_FOLDER = 4000,

  /* The longest end of a name that is tried in each folder. */
  MAX_NAMES = 16,

  MAX_BASE_NAMES = 500000,
};

gboolean
ballast_is_database (BallastTrial *trial)
{
  const char *format = ballast_trial_get_format (trial);

  return ballast_trial_get_source_folder (trial) != NULL || (format != NULL && g_str_has_prefix (format, "hpctoolkit"));
}

GPtrArray *
ballast_list_source_names (BallastTrial *trial)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *files = g_ptr_array_new ();

  for (guint symbol = 0; symbol < ballast_trial_get_n_symbols (trial); symbol++)
    {
      const char *file = ballast_trial_get_symbol_file (trial, symbol);

      if (file != NULL && *file != '\0' && g_hash_table_add (seen, (gpointer) file))
        g_ptr_array_add (files, (gpointer) file);
    }
  return files;
}

char *
ballast_resolve_path (const char *path)
{
  g_autofree char *resolved = realpath (path, NULL);

  return g_canonicalize_filename (resolved != NULL ? resolved : path, NULL);
}

const char *
ballast_path_skip_prefix (const char *path, const char *prefix)
{
  if (!g_str_has_prefix (path, prefix))
    return NULL;

  const char *rest = path + strlen (prefix);

  if (*rest == '/')
    return rest + 1;
  return *rest == '\0' || g_str_has_suffix (prefix, "/") ? rest : NULL;
}

guint
ballast_paths_count_shared_names (const char *a, const char *b)
{
  gsize i = strlen (a);
  gsize j = strlen (b);
  guint n_names = 0;

  while (i > 0 && j > 0 && a[i - 1] == b[j - 1])
    {
      i--;
      j--;
      n_names += a[i] != '/' && (i == 0 || a[i - 1] == '/') && (j == 0 || b[j - 1] == '/');
    }
  return n_names;
}

static void
clear_find (gpointer find)
{
  g_free (((BallastFind *) find)->path);
}

GArray *
ballast_finds_new (void)
{
  GArray *finds = g_array_new (FALSE, FALSE, sizeof (BallastFind));

  g_array_set_clear_func (finds, clear_find);
  return finds;
}

void
ballast_find_in_folder (GArray *finds, const char *folder, const char *name, guint distance)
{
  guint n_names = 0;

  for (gsize i = strlen (name); i-- > 0 && n_names < MAX_NAMES;)
    if (name[i] != '/' && (i == 0 || name[i - 1] == '/'))
      {
        g_autofree char *path = g_build_filename (folder, name + i, NULL);

        n_names++;
        if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
          g_array_append_vals (finds, &(BallastFind){ g_steal_pointer (&path), distance }, 1);
      }
}

/* Links are not followed: they could lead anywhere. */
gboolean
ballast_entry_is_plain_folder (DIR *folder, const struct dirent *entry)
{
  struct stat status;

  if (entry->d_name[0] == '.' || entry->d_type != DT_UNKNOWN)
    return entry->d_name[0] != '.' && entry->d_type == DT_DIR;
  return fstatat (dirfd (folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR (status.st_mode);
}

static void
add_subfolders (GPtrArray *queue, const char *path, const char *skipped, guint *n_entries)
{
  DIR *folder = opendir (path);
  guint last = MIN (*n_entries + MAX_ENTRIES_OF_FOLDER, MAX_ENTRIES);

  if (folder == NULL)
    return;

  for (const struct dirent *entry; *n_entries < last && queue->len < MAX_FOLDERS && (entry = readdir (folder)) != NULL;
       ++*n_entries)
    if (ballast_entry_is_plain_folder (folder, entry))
      {
        g_autofree char *inner = g_build_filename (path, entry->d_name, NULL);

        if (g_strcmp0 (inner, skipped) != 0)
          g_ptr_array_add (queue, g_steal_pointer (&inner));
      }
  closedir (folder);
}

/* @start and the folders in it that a search looks at, the nearest first. */
static GPtrArray *
list_folders (const char *start, const char *skipped, GCancellable *cancellable)
{
  GPtrArray *queue = g_ptr_array_new_with_free_func (g_free);
  guint n_entries = 0;
  guint level_end = 1;

  /* The root and the folders in it, such as /home, hold other people's files. */
  guint levels_left = strchr (start + 1, '/') != NULL ? MAX_DEPTH : 0;

  g_ptr_array_add (queue, g_strdup (start));
  for (guint i = 0; i < queue->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      if (i == level_end)
        {
          level_end = queue->len;
          levels_left--;
        }
      if (levels_left > 0)
        add_subfolders (queue, queue->pdata[i], skipped, &n_entries);
    }
  return queue;
}

GHashTable *
ballast_list_base_names (const char *folder, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) folders = list_folders (folder, NULL, cancellable);
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < folders->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (GDir) entries = g_dir_open (folders->pdata[i], 0, NULL);

      for (const char *name;
           entries != NULL && g_hash_table_size (names) < MAX_BASE_NAMES && (name = g_dir_read_name (entries)) != NULL;)
        g_hash_table_add (names, g_strdup (name));
    }
  return names;
}

guint
ballast_find_around_folder (GArray *finds, const char *folder, const char *name, GCancellable *cancellable)
{
  g_autofree char *start = g_strdup (folder);
  g_autofree char *searched = NULL;

  for (guint distance = 0; distance < N_STARTS && g_strcmp0 (start, searched) != 0; distance++)
    {
      g_autoptr (GPtrArray) folders = list_folders (start, searched, cancellable);

      for (guint i = 0; i < folders->len && !g_cancellable_is_cancelled (cancellable); i++)
        ballast_find_in_folder (finds, folders->pdata[i], name, 2 * distance + (i > 0));
      g_free (searched);
      searched = start;
      start = g_path_get_dirname (searched);
    }
  return 2 * N_STARTS;
}
