#include "library/ballast-file-paths-private.h"
#include "library/ballast-source-file-private.h"
#include "library/ballast-sources-private.h"
#include "library/ballast-stored-trial-private.h"

G_DEFINE_FINAL_TYPE (BallastSources, ballast_sources, G_TYPE_OBJECT)

static void
ballast_sources_finalize (GObject *object)
{
  BallastSources *self = BALLAST_SOURCES (object);

  g_clear_object (&self->trial);
  g_clear_object (&self->saved);
  g_free (self->folder);
  g_free (self->work_folder);
  g_free (self->root);
  g_clear_pointer (&self->root_index, g_hash_table_unref);
  g_mutex_clear (&self->mutex);
  g_ptr_array_unref (self->learnt);
  g_clear_pointer (&self->own_names, g_hash_table_unref);

  G_OBJECT_CLASS (ballast_sources_parent_class)->finalize (object);
}

static void
ballast_sources_class_init (BallastSourcesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_sources_finalize;
}

static void
ballast_sources_init (BallastSources *self)
{
  g_mutex_init (&self->mutex);
  self->learnt = g_ptr_array_new_with_free_func (g_free);
}

/**
 * ballast_sources_new:
 * @trial: the trial that names the files
 * @saved: (nullable): where mappings are kept between runs
 *
 * Returns: (transfer full): a finder of the trial's source files
 */
BallastSources *
ballast_sources_new (BallastTrial *trial, BallastSaved *saved)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);
  g_return_val_if_fail (saved == NULL || BALLAST_IS_SAVED (saved), NULL);

  BallastSources *self = g_object_new (BALLAST_TYPE_SOURCES, NULL);
  g_autofree char *path = ballast_resolve_path (
      ballast_stored_trial_of (trial) != NULL ? ballast_trial_get_origin (trial) : ballast_trial_get_path (trial));
  const char *cwd = ballast_trial_lookup_metadata (trial, "CWD", BALLAST_NONE);

  if (cwd == NULL && ballast_trial_get_n_threads (trial) > 0)
    cwd = ballast_trial_lookup_metadata (trial, "CWD", 0);

  self->trial = g_object_ref (trial);
  g_set_object (&self->saved, saved);
  self->folder = g_file_test (path, G_FILE_TEST_IS_DIR) ? g_strdup (path) : g_path_get_dirname (path);
  self->work_folder = g_canonicalize_filename (cwd != NULL ? cwd : ".", self->folder);
  return self;
}

BallastSources *
ballast_sources_new_with_root (BallastTrial *trial, BallastSaved *saved, const char *root)
{
  BallastSources *self = ballast_sources_new (trial, saved);

  self->root = root != NULL ? ballast_resolve_path (root) : NULL;
  return self;
}

BallastTrial *
ballast_sources_get_trial (BallastSources *self)
{
  return self->trial;
}

const char *
ballast_sources_get_root (BallastSources *self)
{
  return self->root;
}

static void
load_in_thread (GTask *task, gpointer self, gpointer name, GCancellable *cancellable)
{
  GError *error = NULL;
  BallastSourceFile *file = ballast_sources_load (self, name, cancellable, &error);

  if (file != NULL)
    g_task_return_pointer (task, file, g_object_unref);
  else
    g_task_return_error (task, error);
}

/**
 * ballast_sources_load_async:
 * @self: a finder of sources
 * @name: a file as the trial names it
 * @cancellable: (nullable): stops the search
 * @callback: (scope async): called when it is done
 * @user_data: for @callback
 *
 * Runs ballast_sources_load() in a thread.
 */
void
ballast_sources_load_async (BallastSources *self, const char *name, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (BALLAST_IS_SOURCES (self) && name != NULL);

  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (name), g_free);
  g_task_run_in_thread (task, load_in_thread);
}

/**
 * ballast_sources_load_finish:
 * @self: a finder of sources
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Returns: (transfer full): the file, or %NULL with @error set
 */
BallastSourceFile *
ballast_sources_load_finish (BallastSources *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

static char *
dup_ancestor (const char *path, guint n_levels)
{
  char *ancestor = g_strdup (path);

  for (guint i = 0; i < n_levels; i++)
    {
      g_autofree char *inner = ancestor;

      ancestor = g_path_get_dirname (inner);
    }
  return ancestor;
}

static void
learn (BallastSources *self, const char *recorded, const char *local)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_ptr_array_insert (self->learnt, 0, g_strdup (local));
  g_ptr_array_insert (self->learnt, 0, g_strdup (recorded));
}

/**
 * ballast_sources_locate:
 * @self: a finder of sources
 * @name: a file as the trial names it
 * @path: (type filename): where the user says that it is
 * @error: return location for an error
 *
 * Maps that file, and the folders at which the two paths begin to agree: from `/build/app/src/a.c` at
 * `/home/me/app/src/a.c`, it learns that `/build` is `/home/me`.
 *
 * Returns: whether @path is a text file, and the mappings were saved
 */
gboolean
ballast_sources_locate (BallastSources *self, const char *name, const char *path, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SOURCES (self) && name != NULL && path != NULL, FALSE);

  g_autoptr (BallastSourceFile) file = ballast_source_file_read (path, FALSE, NULL, error);

  if (file == NULL)
    return FALSE;

  g_autofree char *recorded = ballast_sources_dup_recorded_path (self, name);
  g_autofree char *local = g_canonicalize_filename (path, NULL);
  guint n_shared = ballast_paths_count_shared_names (recorded, local);
  g_autofree char *recorded_folder = dup_ancestor (recorded, n_shared);
  g_autofree char *local_folder = dup_ancestor (local, n_shared);

  learn (self, recorded_folder, local_folder);
  learn (self, recorded, local);
  return self->saved == NULL || (ballast_saved_save_mapping (self->saved, recorded_folder, local_folder, error) &&
                                 ballast_saved_save_mapping (self->saved, recorded, local, error));
}
