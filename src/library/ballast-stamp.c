#include "library/ballast-stamp-private.h"

#include "formats/ballast-locate-private.h"
#include "formats/ballast-read-private.h"
#include "formats/ballast-standard-input-private.h"
#include "library/ballast-library.h"
#include "library/ballast-stored-notices-private.h"
#include "library/ballast-file-paths-private.h"
#include "signatures/ballast-fit-private.h"

#include <sys/stat.h>

#define COPY_LIMIT (128 << 20)

typedef struct
{
  guint64 inode;
  gint64 size;
  gint64 seconds;
  gint64 nanoseconds;
} FileState;

struct _BallastStamp
{
  char *key;
  GHashTable *files; /* the FileState of each, by its path below the profile's folder */
  GChecksum *digest;
};

static void
stamp_clear (gpointer data)
{
  BallastStamp *self = data;

  g_free (self->key);
  g_hash_table_unref (self->files);
  g_checksum_free (self->digest);
}

BallastStamp *
ballast_stamp_ref (BallastStamp *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ballast_stamp_unref (BallastStamp *self)
{
  g_atomic_rc_box_release_full (self, stamp_clear);
}

static void
add_file (BallastStamp *self, const char *path, gsize folder_length)
{
  struct stat status;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return;

  FileState state = { status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec };

  g_checksum_update (self->digest, (const guchar *) path + folder_length, -1);
  g_checksum_update (self->digest, (const guchar *) &state, sizeof state);
  g_hash_table_insert (self->files, g_strdup (path + folder_length), g_memdup2 (&state, sizeof state));
}

/* The format's answer can take a pass over the folder, so it is asked once for all names that differ only in digits. */
static gboolean
is_part (const BallastFormat *format, const BallastFolder *folder, const char *name, GHashTable *answers)
{
  if (format->companion_ending != NULL && g_str_has_suffix (name, format->companion_ending))
    return TRUE;
  if (!format->is_part (NULL, name, FALSE))
    return FALSE;

  g_autoptr (GString) shape = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at++)
    if (!g_ascii_isdigit (*at))
      g_string_append_c (shape, *at);
  if (!g_hash_table_contains (answers, shape->str))
    g_hash_table_insert (answers, g_strdup (shape->str),
                         format->is_part (folder, name, FALSE) ? (gpointer) format : NULL);
  return g_hash_table_lookup (answers, shape->str) != NULL;
}

static void
add_parts (BallastStamp *self, const BallastSource *source, const BallastFolder *folder, GCancellable *cancellable)
{
  g_autoptr (GHashTable) answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < folder->names->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (is_part (source->format, folder, ballast_folder_get_name (folder, i), answers))
      {
        g_autofree char *path = ballast_folder_build_path (folder, ballast_folder_get_name (folder, i));

        add_file (self, path, strlen (source->folder->path));
      }
}

static void
add_folders (BallastStamp *self, const BallastSource *source, GCancellable *cancellable)
{
  add_parts (self, source, source->folder, cancellable);
  for (guint i = 0; i < source->folder->names->len; i++)
    {
      const char *name = ballast_folder_get_name (source->folder, i);
      g_autofree char *path =
          source->format->is_part (NULL, name, TRUE) ? ballast_folder_build_path (source->folder, name) : NULL;
      g_autoptr (BallastFolder) inner = path != NULL ? ballast_folder_open (path, NULL) : NULL;

      if (inner != NULL)
        add_parts (self, source, inner, cancellable);
    }
}

static void
add_listed_parts (BallastStamp *self, const BallastSource *source)
{
  g_autoptr (GPtrArray) names = source->format->list_parts (source->folder);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = ballast_folder_build_path (source->folder, names->pdata[i]);

      add_file (self, path, strlen (source->folder->path));
    }
}

static void
add_siblings (BallastStamp *self, const BallastSource *source)
{
  g_autoptr (GPtrArray) paths = source->format->list_siblings (source->file);

  for (guint i = 0; i < paths->len; i++)
    add_file (self, paths->pdata[i], strrchr (paths->pdata[i], G_DIR_SEPARATOR) - (char *) paths->pdata[i]);
}

/* Where a folder holds several runs, a named file stands for its own. Returns whether that is so. */
static gboolean
add_named_run (BallastStamp *self, const BallastSource *source, GCancellable *cancellable)
{
  if (source->file == NULL || source->format->list_runs == NULL)
    return FALSE;

  g_autoptr (GPtrArray) runs = source->format->list_runs (source->folder, cancellable);
  g_autofree char *name = g_path_get_basename (source->file);

  for (guint i = 0; runs != NULL && runs->len > 1 && i < runs->len; i++)
    {
      const char *const *parts = runs->pdata[i];

      if (!g_strv_contains (parts, name))
        continue;
      for (guint j = 0; parts[j] != NULL; j++)
        {
          g_autofree char *path = ballast_folder_build_path (source->folder, parts[j]);

          add_file (self, path, strlen (source->folder->path));
        }
      return TRUE;
    }
  return FALSE;
}

BallastStamp *
ballast_stamp_new (const char *path, GCancellable *cancellable)
{
  g_autoptr (BallastSource) source =
      !g_str_has_prefix (path, BALLAST_LIBRARY_PREFIX) && !ballast_is_standard_input (path)
          ? ballast_locate (path, cancellable, NULL)
          : NULL;

  if (source == NULL)
    return NULL;

  BallastStamp *self = g_atomic_rc_box_new0 (BallastStamp);
  const char *own_path = source->path;

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->digest = g_checksum_new (G_CHECKSUM_SHA256);
  if (source->folder == NULL && source->format->list_siblings != NULL)
    add_siblings (self, source);
  else if (source->folder == NULL)
    add_file (self, source->file, strlen (source->file));
  else if (add_named_run (self, source, cancellable))
    own_path = source->file;
  else if (source->format->list_parts != NULL)
    add_listed_parts (self, source);
  else
    add_folders (self, source, cancellable);
  self->key = ballast_resolve_path (own_path);

  /* The first call closes the checksum, and later ones only read it. */
  g_checksum_get_string (self->digest);
  return self;
}

const char *
ballast_stamp_get_key (BallastStamp *self)
{
  return self->key;
}

const char *
ballast_stamp_get_digest (BallastStamp *self)
{
  return g_checksum_get_string (self->digest);
}

gboolean
ballast_stamp_equal (BallastStamp *self, BallastStamp *other)
{
  return self != NULL && other != NULL &&
         g_str_equal (ballast_stamp_get_digest (self), ballast_stamp_get_digest (other));
}

gboolean
ballast_stamp_has_leftovers (BallastStamp *self, BallastStamp *earlier)
{
  gboolean has_kept = FALSE;
  gboolean has_rewritten = FALSE;
  GHashTableIter iter;
  gpointer name = NULL;
  gpointer state = NULL;

  g_hash_table_iter_init (&iter, earlier->files);
  while (g_hash_table_iter_next (&iter, &name, &state))
    {
      const FileState *now = g_hash_table_lookup (self->files, name);

      if (now != NULL && memcmp (now, state, sizeof *now) == 0)
        has_kept = TRUE;
      else if (now != NULL)
        has_rewritten = TRUE;
    }
  return has_kept && has_rewritten;
}

guint
ballast_stamp_count_files (BallastStamp *self)
{
  return g_hash_table_size (self->files);
}

BallastTrial *
ballast_trial_open_stamped (const char *path, BallastStamp **stamp, BallastProgress *progress,
                            GCancellable *cancellable, GError **error)
{
  *stamp = NULL;
  if (g_str_has_prefix (path, BALLAST_LIBRARY_PREFIX))
    return ballast_trial_open (path, progress, cancellable, error);

  g_autoptr (BallastStamp) before = ballast_stamp_new (path, cancellable);
  BallastTrial *trial =
      ballast_read_profile (path, BALLAST_DEFAULT_TOLERANCE, COPY_LIMIT, progress, cancellable, error);

  if (trial == NULL)
    return NULL;

  ballast_notices_note_path (trial, path);

  /* Later stamps are of the trial's own path, which a reader or a sandbox can make another than the given one. */
  g_autofree char *key = ballast_resolve_path (ballast_trial_get_path (trial));

  *stamp = before != NULL && g_str_equal (before->key, key)
               ? g_steal_pointer (&before)
               : ballast_stamp_new (ballast_trial_get_path (trial), cancellable);
  return trial;
}
