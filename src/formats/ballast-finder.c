#include "formats/ballast-finder.h"

#include "formats/ballast-archive-private.h"
#include "formats/ballast-found-private.h"
#include "formats/ballast-locate-private.h"
#include "formats/ballast-standard-input-private.h"

#include <glib/gi18n-lib.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

#define MAX_FOLDERS 200000

typedef struct
{
  char *path;
  guint depth;
} Place;

typedef struct
{
  guint max_depth;
  BallastFindFlags flags;
  GCancellable *cancellable;
  GPtrArray *found;
  GHashTable *seen;
  /* Links wait until all else is done, so that a run is known by its own name and not as "latest". */
  GQueue folders;
  GQueue links;
  guint n_folders;
  guint n_repeats;
} Search;

static void
place_free (gpointer data)
{
  g_free (((Place *) data)->path);
  g_free (data);
}

static void
search_clear (Search *self)
{
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_hash_table_unref (self->seen);
  g_queue_clear_full (&self->folders, place_free);
  g_queue_clear_full (&self->links, place_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static void
queue_place (GQueue *queue, const char *path, guint depth)
{
  g_queue_push_tail (queue, g_memdup2 (&(Place){ g_strdup (path), depth }, sizeof (Place)));
}

/* Whether this is the first time that the file or folder is met, by any name. */
static gboolean
meet (Search *self, const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0 ||
      g_hash_table_add (self->seen, g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)))
    return TRUE;
  self->n_repeats++;
  return FALSE;
}

/* Files that open together are met together. */
static gboolean
meet_profile (Search *self, const char *path, const BallastFormat *format)
{
  if (!meet (self, path))
    return FALSE;

  g_autoptr (GPtrArray) siblings =
      format->list_siblings != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? format->list_siblings (path) : NULL;

  for (guint i = 0; siblings != NULL && i < siblings->len; i++)
    meet (self, siblings->pdata[i]);
  return TRUE;
}

static BallastFound *
add (Search *self, BallastFoundKind kind, const char *path, const BallastFormat *format)
{
  BallastFound *found = ballast_found_new (kind, path, format);

  g_ptr_array_add (self->found, found);
  return found;
}

static void
add_problem (Search *self, const char *path, const GError *error)
{
  add (self, BALLAST_FOUND_PROBLEM, path, NULL)->problem = g_utf8_make_valid (error->message, -1);
}

static void
add_too_deep (Search *self, const char *folder)
{
  g_autoptr (GError) error =
      g_error_new (BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("The folder was not searched to its end: a path may have at most %'d bytes."), PATH_MAX - 1);

  ballast_prefix_error_with_path (&error, folder);
  add_problem (self, folder, error);
}

/* A trace is listed even where its folder opens as another profile. */
static void
add_traces (Search *self, const BallastFolder *folder)
{
  g_autoptr (GPtrArray) names = NULL;
  const BallastFormat *format = ballast_format_of_traces (folder, &names);

  for (guint i = 0; format != NULL && i < names->len; i++)
    {
      g_autofree char *path = ballast_folder_build_path (folder, g_ptr_array_index (names, i));
      gboolean is_whole_folder = names->len == 1 && ballast_folder_stands_for_trace (folder);

      if (meet (self, path))
        add (self, BALLAST_FOUND_PROFILE, is_whole_folder ? folder->path : path, format)->modified =
            ballast_date_file (path);
    }
}

static gboolean
is_only_trace (const BallastSource *source)
{
  g_autoptr (GPtrArray) names = NULL;

  return source->folder != NULL && ballast_format_of_traces (source->folder, &names) == source->format &&
         names->len == 1;
}

/* A shell's "profile.*" or "tautrace.*" names one profile thousands of times. */
static gboolean
is_first_of_series (Search *self, const char *path)
{
  char *series = g_strconcat ("series ", path, NULL);
  gsize length = strlen (series) - (g_str_has_suffix (series, ".gz") ? strlen (".gz") : 0);

  series[length] = '\0';
  if (g_regex_match_simple ("/(tautrace[.0-9]+trc|events[.0-9]+edf)$", series, G_REGEX_RAW, 0))
    length -= strlen (".trc");
  while (g_ascii_isdigit (series[length - 1]) || series[length - 1] == '.')
    length--;
  series[length] = '\0';
  return g_hash_table_add (self->seen, series);
}

/* Adds the run that has the file @named or, if that is NULL, every run. Returns FALSE if there is none. */
static gboolean
add_runs (Search *self, const BallastFolder *folder, const BallastFormat *format, const char *named)
{
  g_autoptr (GPtrArray) runs = format->list_runs != NULL ? format->list_runs (folder, self->cancellable) : NULL;
  g_autofree char *name = named != NULL ? g_path_get_basename (named) : NULL;
  gboolean has_run = FALSE;

  for (guint i = 0; runs != NULL && i < runs->len; i++)
    {
      const char *const *parts = g_ptr_array_index (runs, i);
      if (name != NULL && !g_strv_contains (parts, name))
        continue;

      g_autofree char *first = ballast_folder_build_path (folder, parts[0]);
      gboolean is_whole_folder = runs->len == 1 && ballast_format_of_folder (folder) == format;

      has_run = TRUE;
      if (meet (self, first))
        add (self, BALLAST_FOUND_PROFILE, is_whole_folder ? folder->path : first, format)->modified =
            ballast_date_file (first);

      /* A shell's "*" must not have the folder read again for each of the run's files. */
      for (guint j = 0; name != NULL && parts[j] != NULL; j++)
        {
          g_autofree char *path = ballast_folder_build_path (folder, parts[j]);
          is_first_of_series (self, path);
        }
    }
  return has_run;
}

/* Adds what opening @path would give, or else why that fails. */
static void
add_located (Search *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastSource) source = ballast_locate (path, self->cancellable, &error);

  if (source == NULL)
    {
      add_problem (self, path, error);
      return;
    }

  if (is_only_trace (source))
    {
      add_traces (self, source->folder);
      return;
    }

  if (source->folder != NULL && add_runs (self, source->folder, source->format, source->file))
    return;

  /* A folder can hold several series of files, and the one that was named says which is meant. */
  const char *opener = source->file != NULL && source->folder != NULL ? source->file : source->path;
  if (!meet_profile (self, opener, source->format))
    return;

  BallastFound *found = add (self, BALLAST_FOUND_PROFILE, opener, source->format);
  if (source->folder != NULL)
    found->modified = ballast_date_profile_folder (source->folder);
}

/* @around is the format of the profile that fills the file's folder, or NULL. */
static void
look_at_file (Search *self, const char *path, const BallastFormat *around)
{
  g_autofree char *name = g_path_get_basename (path);
  gboolean is_named_archive = ballast_archive_count_ending (name) > 0;

  if ((around != NULL || (self->flags & BALLAST_FIND_BY_NAME)) && !is_named_archive &&
      !ballast_formats_claim_name (name))
    return;

  const BallastFormat *format = ballast_format_of_file (path);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (format != NULL)
    {
      if (format != around && format->list_traces == NULL && meet_profile (self, path, format))
        add (self, BALLAST_FOUND_PROFILE, path, format);
    }
  else if (is_named_archive)
    {
      if (meet (self, path))
        add (self, BALLAST_FOUND_ARCHIVE, path, NULL);
    }
  else if (g_str_has_suffix (lower, ".ppk") || ballast_formats_is_usual_name (name))
    add_located (self, path);
}

static gboolean
look_in_folder (Search *self, const Place *place, GError **error)
{
  if (!meet (self, place->path))
    return TRUE;
  if (++self->n_folders > MAX_FOLDERS)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("There are more than %u folders to search. Choose one that is nearer to the profiles."),
                   MAX_FOLDERS);
      return FALSE;
    }

  g_autoptr (GError) cause = NULL;
  g_autoptr (BallastFolder) folder = ballast_folder_open (place->path, &cause);
  if (folder == NULL)
    {
      ballast_prefix_error_with_path (&cause, place->path);
      add_problem (self, place->path, cause);
      return TRUE;
    }

  const BallastFormat *format = ballast_format_of_folder (folder);
  if (format != NULL && !add_runs (self, folder, format, NULL))
    add (self, BALLAST_FOUND_PROFILE, place->path, format)->modified = ballast_date_profile_folder (folder);
  add_traces (self, folder);

  for (guint i = 0; i < folder->names->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      if (format != NULL &&
          (ballast_format_of_part (NULL, name, TRUE) == format || ballast_formats_is_inner_folder (format, name)))
        continue;

      g_autofree char *path = ballast_folder_build_path (folder, name);
      if (strlen (path) >= PATH_MAX)
        {
          add_too_deep (self, place->path);
          break;
        }

      gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
      const BallastFormat *whole = is_folder ? NULL : ballast_format_of_part (NULL, name, FALSE);
      if (is_folder ? place->depth >= self->max_depth : whole != NULL && (format != NULL || whole->list_traces != NULL))
        continue;

      if (g_file_test (path, G_FILE_TEST_IS_SYMLINK) && (is_folder || format == NULL))
        queue_place (&self->links, path, place->depth + 1);
      else if (is_folder)
        queue_place (&self->folders, path, place->depth + 1);
      else
        look_at_file (self, path, format);
    }
  return TRUE;
}

/* A link to a folder above @root would take the search to all that lies beside what the user chose. */
static gboolean
leads_above (const char *link, const char *root)
{
  g_autofree char *target = realpath (link, NULL);
  g_autofree char *inner = realpath (root, NULL);
  g_autofree char *prefix = target != NULL ? g_build_filename (target, G_DIR_SEPARATOR_S, NULL) : NULL;

  return prefix == NULL || inner == NULL || g_str_has_prefix (inner, prefix);
}

static gboolean
search_folder (Search *self, const char *root, GError **error)
{
  queue_place (&self->folders, root, 0);
  while (self->folders.length + self->links.length > 0)
    {
      gboolean is_link = self->folders.length == 0;
      Place *place = g_queue_pop_head (is_link ? &self->links : &self->folders);
      gboolean goes_on = !g_cancellable_set_error_if_cancelled (self->cancellable, error);

      if (goes_on && is_link && !g_file_test (place->path, G_FILE_TEST_IS_DIR))
        look_at_file (self, place->path, NULL);
      else if (goes_on && !(is_link && leads_above (place->path, root)))
        goes_on = look_in_folder (self, place, error);
      place_free (place);
      if (!goes_on)
        return FALSE;
    }
  return TRUE;
}

static gboolean
search_path (Search *self, const char *given, GError **error)
{
  gboolean is_folder = g_file_test (given, G_FILE_TEST_IS_DIR);
  g_autofree char *path = ballast_make_absolute (given, is_folder);
  g_autofree char *name = g_path_get_basename (path);
  const BallastFormat *whole = ballast_format_of_part (NULL, name, is_folder);
  guint n_before = self->found->len + self->n_repeats;

  if (ballast_is_standard_input (given))
    add_located (self, given);
  else if (is_folder && whole == NULL)
    {
      if (!search_folder (self, path, error))
        return FALSE;
      if (self->found->len + self->n_repeats == n_before)
        add_located (self, path);
    }
  else if (whole != NULL)
    {
      if (is_folder || is_first_of_series (self, path))
        add_located (self, path);
    }
  else if (ballast_format_of_file (path) != NULL || !ballast_archive_recognize (path))
    add_located (self, path);
  else if (meet (self, path))
    add (self, BALLAST_FOUND_ARCHIVE, path, NULL);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

static int
compare_found (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(BallastFound *const *) a)->order, (*(BallastFound *const *) b)->order);
}

/**
 * ballast_find_profiles:
 * @paths: (array zero-terminated=1) (element-type filename): files and folders
 * @max_depth: how many levels of folders to search below each of @paths, or %BALLAST_NONE for all
 * @flags: how to search
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Lists each profile and archive once, in the order of their paths, with run-2 before run-16. Hidden files and folders
 * are left out. One of @paths in which nothing is found gives a %BALLAST_FOUND_PROBLEM.
 *
 * Returns: (transfer container) (element-type BallastFound): what was found; %NULL if cancelled, or past 200,000
 * folders
 */
GPtrArray *
ballast_find_profiles (const char *const *paths, guint max_depth, BallastFindFlags flags, GCancellable *cancellable,
                       GError **error)
{
  g_return_val_if_fail (paths != NULL, NULL);

  g_auto (Search) search = {
    .max_depth = max_depth,
    .flags = flags,
    .cancellable = cancellable,
    .found = g_ptr_array_new_with_free_func (g_object_unref),
    .seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };

  for (guint i = 0; paths[i] != NULL; i++)
    if (!search_path (&search, paths[i], error))
      return NULL;
  g_ptr_array_sort (search.found, compare_found);
  return g_steal_pointer (&search.found);
}

/**
 * ballast_find_time_data:
 * @path: (type filename): as for ballast_trial_open()
 *
 * Returns: (transfer full) (type filename) (nullable): if @path is a folder that opens as a profile of totals, the
 *   trace or the snapshots that it also holds
 */
char *
ballast_find_time_data (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (BallastSource) source = g_file_test (path, G_FILE_TEST_IS_DIR) ? ballast_locate (path, NULL, NULL) : NULL;

  return source != NULL && !source->format->has_time ? ballast_locate_time_data (path, source) : NULL;
}
