/*
 * A name is first tried where it is certain: in the database, under the user's source root, at its own place in the
 * profile's folder, as recorded, and under the user's mappings. Only then are folders searched, and of their files the
 * one wins whose path ends most like the name.
 */

#include "library/ballast-file-paths-private.h"
#include "library/ballast-project-private.h"
#include "library/ballast-source-file-private.h"
#include "library/ballast-sources-private.h"
#include "library/ballast-stored-trial-private.h"

#include <glib/gi18n-lib.h>

/* One search for a name. */
typedef struct
{
  BallastSources *sources;
  const char *name;
  char *recorded;      /* the name as an absolute path */
  GPtrArray *mappings; /* the newest first */
  guint n_learnt;      /* how many of their strings are this object's own */
  GError *saved_error;
  GCancellable *cancellable;
  gboolean skips_copies;
} Lookup;

static void
lookup_clear (Lookup *lookup)
{
  g_free (lookup->recorded);
  g_ptr_array_unref (lookup->mappings);
  g_clear_error (&lookup->saved_error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lookup, lookup_clear)

/* A database names its copy of /a/b.c as ./src/a/b.c. Gives /a/b.c for that, and NULL for any other name. */
static const char *
get_original_of_copy (BallastSources *self, const char *name)
{
  const char *rest = g_str_has_prefix (name, "./") ? name + 2 : name;

  return ballast_is_database (self->trial) && g_str_has_prefix (rest, "src/") ? rest + strlen ("src") : NULL;
}

char *
ballast_sources_dup_recorded_path (BallastSources *self, const char *name)
{
  const char *original = get_original_of_copy (self, name);

  /* A copy directly in src/ had a relative name. As /main.c it would be every such program's. */
  if (original != NULL && strchr (original + 1, '/') == NULL)
    original++;
  return g_canonicalize_filename (original ?: name, self->work_folder);
}

static void
gather_mappings (Lookup *lookup)
{
  BallastSources *self = lookup->sources;
  g_auto (GStrv) saved = self->saved != NULL ? ballast_saved_list_mappings (self->saved, &lookup->saved_error) : NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  lookup->mappings = g_ptr_array_new_with_free_func (g_free);
  lookup->n_learnt = self->learnt->len;
  for (guint i = 0; i < self->learnt->len; i++)
    g_ptr_array_add (lookup->mappings, g_strdup (self->learnt->pdata[i]));
  for (guint i = 0; saved != NULL && saved[i] != NULL; i++)
    g_ptr_array_add (lookup->mappings, g_strdup (saved[i]));
}

static void
add_mapped_places (const Lookup *lookup, guint n_strings, gboolean of_folders, GPtrArray *places)
{
  for (guint i = 0; i < n_strings; i += 2)
    {
      const char *rest = ballast_path_skip_prefix (lookup->recorded, lookup->mappings->pdata[i]);

      if (rest != NULL && (*rest != '\0') == of_folders)
        g_ptr_array_add (places, g_build_filename (lookup->mappings->pdata[i + 1], rest, NULL));
    }
}

/* How well the trial's other files of the same base name fit @path. */
static guint
rate_namesakes (const Lookup *lookup, const char *path)
{
  BallastTrial *trial = lookup->sources->trial;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint best = 0;

  for (guint symbol = 0; symbol < ballast_trial_get_n_symbols (trial); symbol++)
    {
      const char *file = ballast_trial_get_symbol_file (trial, symbol);

      if (file == NULL || ballast_paths_count_shared_names (file, path) == 0 ||
          !g_hash_table_add (seen, (gpointer) file))
        continue;

      g_autofree char *other = ballast_sources_dup_recorded_path (lookup->sources, file);

      if (!g_str_equal (other, lookup->recorded))
        best = MAX (best, ballast_paths_count_shared_names (other, path));
    }
  return best;
}

/* A copy in the profile's folder is older, and so truer, than the original. More than its base name must fit. */
static void
add_copies_beside (const Lookup *lookup, GPtrArray *places)
{
  g_autoptr (GArray) finds = ballast_finds_new ();

  if (!g_path_is_absolute (lookup->name))
    g_ptr_array_add (places, g_canonicalize_filename (lookup->name, lookup->sources->folder));

  ballast_find_in_folder (finds, lookup->sources->folder, lookup->recorded, 0);
  if (finds->len == 0)
    return;

  const char *longest = g_array_index (finds, BallastFind, finds->len - 1).path;
  guint fit = ballast_paths_count_shared_names (lookup->recorded, longest);

  if (fit > 1 && fit > rate_namesakes (lookup, longest))
    g_ptr_array_add (places, g_strdup (longest));
}

/* The one file under the root that fits best. A base name alone does not outweigh a file at the recorded place. */
static void
add_place_under_root (const Lookup *lookup, GPtrArray *places)
{
  BallastSources *self = lookup->sources;

  if (self->root == NULL)
    return;
  if (g_once_init_enter (&self->root_index))
    g_once_init_leave (&self->root_index, ballast_project_index_files (self->root, NULL));

  g_autofree char *base_name = g_path_get_basename (lookup->recorded);
  GPtrArray *paths = g_hash_table_lookup (self->root_index, base_name);
  const char *best = NULL;
  guint best_fit = g_file_test (lookup->recorded, G_FILE_TEST_IS_REGULAR) ? 1 : 0;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      guint fit = ballast_paths_count_shared_names (lookup->recorded, paths->pdata[i]);

      if (fit < best_fit || fit <= rate_namesakes (lookup, paths->pdata[i]))
        continue;
      best = fit > best_fit ? paths->pdata[i] : NULL;
      best_fit = fit;
    }
  if (best != NULL)
    g_ptr_array_add (places, g_strdup (best));
}

static GPtrArray *
list_certain_places (const Lookup *lookup)
{
  GPtrArray *places = g_ptr_array_new_with_free_func (g_free);
  const char *copies = ballast_trial_get_source_folder (lookup->sources->trial);

  /* A file that the user picked for this very name comes first, unless that was for another profile. */
  add_mapped_places (lookup, lookup->n_learnt, FALSE, places);
  if (copies != NULL && !lookup->skips_copies)
    g_ptr_array_add (
        places, g_build_filename (copies, get_original_of_copy (lookup->sources, lookup->name) ?: lookup->name, NULL));
  add_mapped_places (lookup, lookup->mappings->len, FALSE, places);
  add_place_under_root (lookup, places);
  if (!lookup->skips_copies)
    add_copies_beside (lookup, places);
  g_ptr_array_add (places, g_strdup (lookup->recorded));
  add_mapped_places (lookup, lookup->mappings->len, TRUE, places);
  return places;
}

static const char *
find_place (GPtrArray *places, GFileTest test)
{
  for (guint i = 0; i < places->len; i++)
    if (g_file_test (places->pdata[i], test))
      return places->pdata[i];
  return NULL;
}

/* A library's copy stands where the profile's own did: only a file that the user picked can come before it. */
static BallastSourceFile *
load_stored (const Lookup *lookup, GError **error)
{
  BallastStoredTrial *stored = ballast_stored_trial_of (lookup->sources->trial);
  g_autoptr (BallastSourceFile) copy =
      stored != NULL ? ballast_stored_trial_load_source (stored, lookup->name, error) : NULL;
  g_autoptr (GPtrArray) picked = g_ptr_array_new_with_free_func (g_free);

  if (copy == NULL)
    return NULL;

  add_mapped_places (lookup, ballast_source_file_is_guess (copy) ? lookup->mappings->len : lookup->n_learnt, FALSE,
                     picked);
  return find_place (picked, G_FILE_TEST_IS_REGULAR) == NULL ? g_steal_pointer (&copy) : NULL;
}

/* The files that fit best, the nearest first. A file that is another name's is none of them. */
static GArray *
search_folders (const Lookup *lookup, guint *best_fit)
{
  g_autoptr (GArray) finds = ballast_finds_new ();
  GArray *best = ballast_finds_new ();
  guint distance = ballast_find_around_folder (finds, lookup->sources->folder, lookup->recorded, lookup->cancellable);

  for (guint i = 1; i < lookup->mappings->len; i += 2)
    ballast_find_in_folder (finds, lookup->mappings->pdata[i], lookup->recorded, distance + i);

  for (guint i = 0; i < finds->len; i++)
    {
      BallastFind *find = &g_array_index (finds, BallastFind, i);
      guint fit = ballast_paths_count_shared_names (lookup->recorded, find->path);

      if (fit < *best_fit || fit < rate_namesakes (lookup, find->path))
        continue;
      if (fit > *best_fit)
        g_array_set_size (best, 0);
      *best_fit = fit;
      g_array_append_vals (best, &(BallastFind){ g_steal_pointer (&find->path), find->distance }, 1);
    }
  return best;
}

/* The nearest of @finds whose text is not that of @chosen. */
static const BallastFind *
find_rival (const Lookup *lookup, GArray *finds, BallastSourceFile *chosen)
{
  for (guint i = 1; i < finds->len; i++)
    {
      const BallastFind *find = &g_array_index (finds, BallastFind, i);
      g_autoptr (BallastSourceFile) other = ballast_source_file_read (find->path, FALSE, lookup->cancellable, NULL);

      if (other != NULL && !g_str_equal (ballast_source_file_get_text (other), ballast_source_file_get_text (chosen)))
        return find;
    }
  return NULL;
}

static BallastSourceFile *
read_best (const Lookup *lookup, GArray *finds, guint fit, GError **error)
{
  const BallastFind *nearest = &g_array_index (finds, BallastFind, 0);
  gboolean is_guess = fit < 2 || fit == rate_namesakes (lookup, nearest->path);
  g_autoptr (BallastSourceFile) file = ballast_source_file_read (nearest->path, is_guess, lookup->cancellable, error);
  const BallastFind *rival = file != NULL ? find_rival (lookup, finds, file) : NULL;

  if (rival == NULL)
    return g_steal_pointer (&file);
  if (rival->distance > nearest->distance)
    return ballast_source_file_read (nearest->path, TRUE, lookup->cancellable, error);

  g_autofree char *one = g_filename_display_name (nearest->path);
  g_autofree char *other = g_filename_display_name (rival->path);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("%1$s could be %2$s or %3$s, and they differ."),
               lookup->name, one, other);
  return NULL;
}

/**
 * ballast_sources_load:
 * @self: a finder of sources
 * @name: a file as the trial names it
 * @cancellable: (nullable): stops the search
 * @error: return location for an error
 *
 * Returns: (transfer full): the file, or %NULL with @error set
 */
BallastSourceFile *
ballast_sources_load (BallastSources *self, const char *name, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SOURCES (self) && name != NULL, NULL);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_auto (Lookup) lookup = { self, name, ballast_sources_dup_recorded_path (self, name), .cancellable = cancellable };

  gather_mappings (&lookup);

  g_autoptr (GError) stored_error = NULL;
  BallastSourceFile *copy = load_stored (&lookup, &stored_error);

  if (copy != NULL)
    return copy;

  g_autoptr (GPtrArray) places = list_certain_places (&lookup);
  const char *path = find_place (places, G_FILE_TEST_IS_REGULAR);

  if (path != NULL)
    return ballast_source_file_read (path, FALSE, cancellable, error);

  guint fit = 0;
  g_autoptr (GArray) finds = search_folders (&lookup, &fit);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (finds->len > 0)
    return read_best (&lookup, finds, fit, error);

  /* Reading what is there says why it cannot be shown. */
  if ((path = find_place (places, G_FILE_TEST_EXISTS)) != NULL)
    return ballast_source_file_read (path, FALSE, cancellable, error);

  g_autofree char *message = g_strdup_printf (
      _ ("%s is not in the profile, beside it, at its recorded place, or in a folder that you located."), name);

  if (stored_error != NULL)
    g_propagate_error (error, g_steal_pointer (&stored_error));
  else if (lookup.saved_error != NULL)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, "%s\n%s", message, lookup.saved_error->message);
  else
    g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, message);
  return NULL;
}

char *
ballast_sources_find_editable (BallastSources *self, const char *name, GCancellable *cancellable, GError **error)
{
  g_auto (Lookup) lookup = { self, name, ballast_sources_dup_recorded_path (self, name), .cancellable = cancellable,
                             .skips_copies = TRUE };

  gather_mappings (&lookup);

  g_autoptr (GPtrArray) places = list_certain_places (&lookup);
  const char *own = find_place (places, G_FILE_TEST_IS_REGULAR);
  g_autoptr (BallastSourceFile) file = own != NULL ? ballast_source_file_read (own, FALSE, cancellable, error)
                                                   : ballast_sources_load (self, name, cancellable, error);

  if (file == NULL)
    return NULL;
  if (g_file_test (ballast_source_file_get_path (file), G_FILE_TEST_IS_REGULAR))
    return g_canonicalize_filename (ballast_source_file_get_path (file), NULL);
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("Only the library has a copy of %s."), name);
  return NULL;
}

/* A profile can name thousands of files that are nowhere, and a search for each would take minutes. */
static gboolean
may_be_own (BallastSources *self, const char *name, GCancellable *cancellable)
{
  g_auto (Lookup) lookup = { self, name, ballast_sources_dup_recorded_path (self, name), g_ptr_array_new () };
  g_autoptr (GPtrArray) places = list_certain_places (&lookup);
  g_autofree char *base_name = g_path_get_basename (lookup.recorded);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (find_place (places, G_FILE_TEST_IS_REGULAR) != NULL)
    return TRUE;
  if (self->own_names == NULL)
    self->own_names = ballast_list_base_names (self->folder, cancellable);
  return g_hash_table_contains (self->own_names, base_name);
}

BallastSourceFile *
ballast_sources_load_own (BallastSources *self, const char *name, GCancellable *cancellable)
{
  BallastStoredTrial *stored = ballast_stored_trial_of (self->trial);

  if (stored != NULL)
    return ballast_stored_trial_load_source (stored, name, NULL);
  if (!may_be_own (self, name, cancellable))
    return NULL;

  g_autoptr (BallastSourceFile) file = ballast_sources_load (self, name, cancellable, NULL);
  g_autofree char *path = file != NULL ? ballast_resolve_path (ballast_source_file_get_path (file)) : NULL;

  return path != NULL && ballast_path_skip_prefix (path, self->folder) != NULL ? g_steal_pointer (&file) : NULL;
}
