/* Finding and reading the trials that an import is to list. */

#include "library/ballast-import-private.h"

#include "formats/ballast-archive-private.h"
#include "formats/ballast-finder.h"
#include "formats/ballast-locate-private.h"
#include "library/ballast-open.h"
#include "library/ballast-stored-sources-private.h"
#include "library/ballast-unpacked-private.h"
#include "model/ballast-locale-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  BallastFound *found;
  const BallastUnpacked *within; /* nullable */
} Candidate;

/* One search. It joins the import only when it is complete. */
typedef struct
{
  BallastImport *import;
  GCancellable *cancellable;
  GArray *candidates;
  GPtrArray *archives;
  GPtrArray *items;
  GPtrArray *notices;
  GHashTable *locations;
} Search;

static void
candidate_clear (gpointer data)
{
  g_object_unref (((Candidate *) data)->found);
}

static Search
search_begin (BallastImport *import, GCancellable *cancellable)
{
  Search self = {
    .import = import,
    .cancellable = cancellable,
    .candidates = g_array_new (FALSE, FALSE, sizeof (Candidate)),
    .archives = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_unpacked_free),
    .items = g_ptr_array_new_with_free_func (g_object_unref),
    .notices = g_ptr_array_new_with_free_func (g_free),
    .locations = g_hash_table_new (g_str_hash, g_str_equal),
  };

  g_array_set_clear_func (self.candidates, candidate_clear);
  for (guint i = 0; i < import->items->len; i++)
    g_hash_table_add (self.locations, BALLAST_IMPORT_ITEM (import->items->pdata[i])->location);
  ballast_import_begin_step (import, g_strdup (_ ("Searching…")), 0, 0, 0);
  return self;
}

static void
search_clear (Search *self)
{
  g_array_unref (self->candidates);
  g_ptr_array_unref (self->archives);
  g_ptr_array_unref (self->items);
  g_ptr_array_unref (self->notices);
  g_hash_table_unref (self->locations);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* NULL if it is listed already. */
static BallastImportItem *
add_item (Search *self, const char *path, const BallastUnpacked *within)
{
  g_autofree char *location = ballast_unpacked_translate (within, path);
  g_autoptr (BallastImportItem) item = ballast_import_item_new (path, location);

  if (g_hash_table_contains (self->locations, item->location))
    return NULL;
  g_hash_table_add (self->locations, item->location);
  g_ptr_array_add (self->items, item);
  return g_steal_pointer (&item);
}

static void
add_unreadable (Search *self, const char *path, const BallastUnpacked *within, const char *cause)
{
  BallastImportItem *item = add_item (self, path, within);
  g_autofree char *message = ballast_unpacked_translate (within, cause);

  if (item == NULL)
    return;

  /* The item shows its location beside the message. */
  g_autofree char *prefix = g_strconcat (item->location, ": ", NULL);
  ballast_import_item_set_result (item, BALLAST_IMPORT_UNREADABLE,
                                  message + (g_str_has_prefix (message, prefix) ? strlen (prefix) : 0), NULL);
}

static gboolean
make_private_folder (BallastImport *import, GError **error)
{
  g_autofree char *folder = import->folder == NULL ? g_dir_make_tmp ("ballast-import-XXXXXX", error) : NULL;

  if (folder != NULL)
    import->folder = ballast_make_absolute (folder, TRUE);
  return import->folder != NULL;
}

/* Adds what the archive holds to the candidates. One that is merely in a folder may well hold no profile. */
static gboolean
unpack (Search *self, const char *path, const BallastUnpacked *within, gboolean was_named, GError **error)
{
  BallastImport *import = self->import;

  if (!make_private_folder (import, error))
    return FALSE;

  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_strdup_printf ("%s/%u.unpacked", import->folder, ++import->n_unpacked);

  ballast_import_begin_step (import, g_strdup_printf (_ ("Unpacking %s…"), name), 0, 1, 1);

  BallastUnpacked *archive =
      ballast_unpacked_new (path, within, folder, import->step_progress, self->cancellable, error);
  g_autoptr (GPtrArray) found = archive != NULL ? ballast_find_profiles ((const char *[]){ folder, NULL }, BALLAST_NONE,
                                                                         BALLAST_FIND_DEFAULT, self->cancellable, error)
                                                : NULL;
  guint n_before = self->candidates->len;

  for (guint i = 0; found != NULL && i < found->len; i++)
    if (ballast_found_get_kind (found->pdata[i]) != BALLAST_FOUND_PROBLEM ||
        !g_str_equal (ballast_found_get_path (found->pdata[i]), folder))
      g_array_append_vals (self->candidates, &(Candidate){ g_object_ref (found->pdata[i]), archive }, 1);

  gboolean holds_any = self->candidates->len > n_before;
  char *notice = found != NULL && (holds_any || was_named) ? ballast_unpacked_count_left_out (archive) : NULL;

  if (archive != NULL)
    g_ptr_array_add (self->archives, archive);
  if (notice != NULL)
    g_ptr_array_add (self->notices, notice);
  if (!holds_any)
    ballast_remove_unpacked (folder);
  if (!holds_any && found != NULL && was_named)
    {
      g_autofree char *sought = ballast_formats_describe ();

      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_A_PROFILE, "%s %s", _ ("The archive holds no profile."),
                   sought);
      return FALSE;
    }
  return found != NULL;
}

/* Leaves the candidates that are not archives. */
static void
unpack_all (Search *self, const char *const *paths)
{
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    g_hash_table_add (named, ballast_make_absolute (paths[i], FALSE));

  for (guint i = 0; i < self->candidates->len && !g_cancellable_is_cancelled (self->cancellable);)
    {
      Candidate candidate = g_array_index (self->candidates, Candidate, i);
      const char *path = ballast_found_get_path (candidate.found);
      g_autoptr (GError) error = NULL;

      if (ballast_found_get_kind (candidate.found) != BALLAST_FOUND_ARCHIVE)
        {
          i++;
          continue;
        }
      if (!unpack (self, path, candidate.within, g_hash_table_contains (named, path), &error))
        add_unreadable (self, path, candidate.within, error != NULL ? error->message : "");
      g_array_remove_index (self->candidates, i);
    }
}

static char *
dup_run_path (BallastTrial *trial)
{
  const char *path = ballast_trial_get_path (trial);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_strdup (path);
  if (ballast_formats_is_usual_name (name) || ballast_format_of_part (NULL, name, FALSE) != NULL)
    return g_steal_pointer (&folder);
  return g_build_filename (folder, ballast_trial_get_name (trial), NULL);
}

static void
add_trial (Search *self, BallastTrial *trial, const BallastUnpacked *within, gboolean keeps_trial)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *fingerprint = ballast_library_fingerprint (trial, self->cancellable, &error);

  if (fingerprint == NULL)
    {
      add_unreadable (self, ballast_trial_get_path (trial), within, error->message);
      return;
    }

  BallastImportItem *item = add_item (self, ballast_trial_get_path (trial), within);
  if (item == NULL)
    return;

  g_autofree char *own_run = dup_run_path (trial);
  g_autofree char *run = ballast_unpacked_name_run (within, own_run);
  g_autofree char *left_out = ballast_unpacked_describe_gap (within, ballast_trial_get_path (trial));

  ballast_import_item_describe (item, trial, left_out);
  item->sources = ballast_stored_sources_digest (trial, self->cancellable);
  if (left_out != NULL)
    {
      G_GNUC_UNUSED g_autoptr (BallastPlainLocale) locale = ballast_plain_locale_enter ();

      item->plain_gap = ballast_unpacked_describe_gap (within, ballast_trial_get_path (trial));
    }
  item->run = g_filename_display_name (run);
  item->fingerprint = g_steal_pointer (&fingerprint);
  item->trial = keeps_trial ? g_object_ref (trial) : NULL;
}

static void
read_all (Search *self)
{
  guint n_candidates = self->candidates->len;

  for (guint i = 0; i < n_candidates && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      const Candidate *candidate = &g_array_index (self->candidates, Candidate, i);
      const char *path = ballast_found_get_path (candidate->found);
      const char *problem = ballast_found_get_problem (candidate->found);
      g_autofree char *location = ballast_unpacked_translate (candidate->within, path);
      g_autofree char *name = g_filename_display_basename (location);
      g_autoptr (GError) error = NULL;

      ballast_import_begin_step (self->import,
                                 g_strdup_printf (_ ("Reading %1$s (%2$u of %3$u)…"), name, i + 1, n_candidates), i, 1,
                                 n_candidates);

      g_autoptr (BallastTrial) trial =
          problem == NULL ? ballast_trial_open (path, self->import->step_progress, self->cancellable, &error) : NULL;
      if (trial != NULL)
        add_trial (self, trial, candidate->within, n_candidates == 1 && self->import->items->len == 0);
      else
        add_unreadable (self, path, candidate->within, error != NULL ? error->message : problem);
    }
}

/* The library stops waiting for a lock when the thread's current cancellable is cancelled. */
static void
heed (GCancellable *cancellable, gboolean is_heeded)
{
  if (cancellable != NULL && is_heeded)
    g_cancellable_push_current (cancellable);
  else if (cancellable != NULL)
    g_cancellable_pop_current (cancellable);
}

gboolean
ballast_import_recognize (BallastImport *self, BallastImportItem *item, GCancellable *cancellable, GError **error)
{
  gboolean has_sources = FALSE;
  GError *cause = NULL;

  heed (cancellable, TRUE);
  g_autoptr (BallastLibraryEntry) entry =
      ballast_library_find_twin (self->library, item->fingerprint, item->sources, &has_sources, &cause);
  heed (cancellable, FALSE);

  if (entry != NULL && has_sources)
    ballast_import_item_set_result (item, BALLAST_IMPORT_KNOWN, NULL, entry);
  else if (entry != NULL && ballast_import_item_is_pending (item))
    ballast_import_item_note_twin (item, entry);
  if (cause != NULL)
    g_propagate_error (error, cause);
  return cause == NULL;
}

static gboolean
search_finish (Search *self, GError **error)
{
  BallastImport *import = self->import;

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;

  g_autoptr (GPtrArray) readable = g_ptr_array_new ();

  heed (self->cancellable, TRUE);
  g_autoptr (GPtrArray) entries = ballast_library_list (import->library, NULL, error);
  heed (self->cancellable, FALSE);
  if (entries == NULL)
    return FALSE;

  for (guint i = 0; i < self->items->len; i++)
    if (ballast_import_item_is_pending (self->items->pdata[i]))
      {
        if (!ballast_import_recognize (import, self->items->pdata[i], self->cancellable, error))
          return FALSE;
        g_ptr_array_add (readable, self->items->pdata[i]);
      }
  ballast_propose_names (readable, import->items, entries, import->application, import->experiment);
  g_ptr_array_extend (import->items, self->items, (GCopyFunc) (GCallback) g_object_ref, NULL);
  for (guint i = 0; i < self->notices->len; i++)
    g_ptr_array_add (import->notices, g_strdup (self->notices->pdata[i]));
  return TRUE;
}

/**
 * ballast_import_search:
 * @self: an import
 * @paths: (array zero-terminated=1) (element-type filename): profiles, archives, and folders with any number of both
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Reads each trial that is found, and adds an item for it with proposed names. What cannot be read gets an item too.
 *
 * Returns: %FALSE, with nothing added, if the search was cancelled or is too wide, or the library cannot be read
 */
gboolean
ballast_import_search (BallastImport *self, const char *const *paths, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), FALSE);
  g_return_val_if_fail (paths != NULL, FALSE);

  g_auto (Search) search = search_begin (self, cancellable);
  g_autoptr (GPtrArray) found = ballast_find_profiles (paths, BALLAST_NONE, BALLAST_FIND_DEFAULT, cancellable, error);
  if (found == NULL)
    return FALSE;

  for (guint i = 0; i < found->len; i++)
    g_array_append_vals (search.candidates, &(Candidate){ g_object_ref (found->pdata[i]) }, 1);
  unpack_all (&search, paths);
  read_all (&search);
  return search_finish (&search, error);
}

/**
 * ballast_import_add_trial:
 * @self: an import
 * @trial: a trial that was opened from a profile; its derived metrics go with it
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: as ballast_import_search()
 */
gboolean
ballast_import_add_trial (BallastImport *self, BallastTrial *trial, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_IMPORT (self), FALSE);
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial) && ballast_trial_get_path (trial) != NULL, FALSE);

  g_auto (Search) search = search_begin (self, cancellable);

  add_trial (&search, trial, NULL, TRUE);
  return search_finish (&search, error);
}
