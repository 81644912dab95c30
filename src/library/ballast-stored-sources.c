#include "library/ballast-stored-sources-private.h"

#include "library/ballast-library-private.h"
#include "library/ballast-file-paths-private.h"
#include "library/ballast-source-file-private.h"
#include "library/ballast-stored-trial-private.h"

/* For a trial out of an archive, a file's path goes through that and not through the private folder. */
static char *
dup_lasting_path (BallastTrial *trial, const char *path)
{
  const char *read = ballast_trial_get_path (trial);
  const char *origin = ballast_trial_get_origin (trial);

  if (ballast_stored_trial_of (trial) != NULL || g_strcmp0 (read, origin) == 0)
    return g_strdup (path);

  gboolean is_folder = g_file_test (read, G_FILE_TEST_IS_DIR);
  g_autofree char *folder = is_folder ? g_strdup (read) : g_path_get_dirname (read);
  g_autofree char *real_folder = ballast_resolve_path (folder);
  g_autofree char *real_path = ballast_resolve_path (path);
  g_autofree char *lasting = is_folder ? g_strdup (origin) : g_path_get_dirname (origin);

  return g_build_filename (lasting, ballast_path_skip_prefix (real_path, real_folder), NULL);
}

void
ballast_stored_sources_stage (BallastTrial *trial, BallastDatabase *database, BallastPartWriter *writer,
                              GCancellable *cancellable)
{
  g_autoptr (BallastSources) sources = ballast_sources_new (trial, NULL);
  g_autoptr (GPtrArray) names = ballast_list_source_names (trial);
  guint number = 0;

  ballast_database_run (database, "CREATE TEMP TABLE new_source (name, path, is_guess, number)", "");
  for (guint i = 0; i < names->len && !ballast_database_has_failed (database); i++)
    {
      g_autoptr (BallastSourceFile) file = ballast_sources_load_own (sources, names->pdata[i], cancellable);

      if (file == NULL)
        continue;

      const char *text = ballast_source_file_get_text (file);
      g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
      g_autofree char *path = dup_lasting_path (trial, ballast_source_file_get_path (file));

      ballast_part_writer_add (writer, &ballast_source_kind, number, bytes);
      ballast_database_run (database, "INSERT INTO temp.new_source VALUES (?, ?, ?, ?)", "ssii", names->pdata[i], path,
                            (gint64) ballast_source_file_is_guess (file), (gint64) number++);
    }
}

void
ballast_stored_sources_copy (BallastDatabase *database, gint64 id)
{
  ballast_database_run (
      database, "INSERT INTO main.source (trial_id, name, path, is_guess, number) SELECT ?, * FROM temp.new_source",
      "i", id);
}

GHashTable *
ballast_stored_sources_digest (BallastTrial *trial, GCancellable *cancellable)
{
  BallastTrial *original = ballast_trial_get_original (trial);
  g_autoptr (BallastSources) sources = ballast_sources_new (original, NULL);
  g_autoptr (GPtrArray) names = ballast_list_source_names (original);
  GHashTable *digests = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < names->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (BallastSourceFile) file = ballast_sources_load_own (sources, names->pdata[i], cancellable);

      if (file != NULL)
        g_hash_table_insert (
            digests, g_strdup (names->pdata[i]),
            ballast_is_database (original)
                ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, ballast_source_file_get_text (file), -1)
                : NULL);
    }
  return digests;
}

static gboolean
has_source (const BallastPartReader *reader, const char *name, const char *digest)
{
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (
      reader->database, "SELECT number FROM source WHERE trial_id = ? AND name = ?", "is", reader->id, name);

  if (!ballast_database_next_row (reader->database, rows))
    return FALSE;
  if (digest == NULL)
    return TRUE;

  g_autoptr (GBytes) text = ballast_part_reader_read (reader, &ballast_source_kind, sqlite3_column_int (rows, 0));
  g_autofree char *stored = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, text);

  return g_str_equal (stored, digest);
}

static gboolean
has_all_sources (BallastDatabase *database, BallastLibraryEntry *entry, GHashTable *digests)
{
  BallastPartReader reader = { database, ballast_library_entry_get_id (entry), ballast_library_entry_get_path (entry) };
  GHashTableIter sources;

  g_hash_table_iter_init (&sources, digests);
  for (gpointer name = NULL, digest = NULL; g_hash_table_iter_next (&sources, &name, &digest);)
    if (!has_source (&reader, name, digest))
      return FALSE;
  return TRUE;
}

BallastLibraryEntry *
ballast_library_find_twin (BallastLibrary *self, const char *fingerprint, GHashTable *digests, gboolean *has_sources,
                           GError **error)
{
  g_autoptr (BallastDatabase) database = ballast_library_begin (self, BALLAST_DATABASE_READ);
  g_autoptr (GPtrArray) entries =
      ballast_library_select (database, "removed IS NULL AND fingerprint = ? ORDER BY id", fingerprint);
  guint at = 0;

  while (at < entries->len && !has_all_sources (database, entries->pdata[at], digests))
    at++;
  *has_sources = at < entries->len;
  if (!ballast_database_commit (database, error) || entries->len == 0)
    return NULL;
  return g_object_ref (entries->pdata[*has_sources ? at : 0]);
}
