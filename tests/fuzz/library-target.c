/* An input is a stored trial's parts, as a bundle of files KIND.NUMBER. They are compressed and get their checksums. */

#include "fuzz/fuzz.h"

#include "library/ballast-library-private.h"
#include "library/ballast-stored-parts-private.h"

#include <glib/gstdio.h>

/* Returns the id of the only trial of a new library. */
static gint64
store (BallastLibrary *library, BallastTrial *trial)
{
  g_autoptr (GError) error = NULL;

  g_remove (ballast_library_get_path (library));

  g_autoptr (BallastLibraryEntry) entry = ballast_library_add (library, trial, "a", "e", "t", NULL, NULL, &error);

  g_assert_no_error (error);
  return ballast_library_entry_get_id (entry);
}

static BallastLibrary *
new_library (const char *name)
{
  g_autofree char *path = testing_scratch_path (name);

  return ballast_library_new (path);
}

void
fuzz_check_storing (BallastTrial *trial)
{
  g_autofree char *fingerprint = ballast_library_fingerprint (trial, NULL, NULL);

  /* Its values cannot be read. */
  if (fingerprint == NULL)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (BallastLibrary) library = new_library ("copy.db");
  g_autoptr (BallastTrial) copy = ballast_library_open_trial (library, store (library, trial), NULL, &error);

  g_assert_no_error (error);

  g_autofree char *copied = ballast_library_fingerprint (copy, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (copied, ==, fingerprint);
}

static GByteArray *
bundle_parts (BallastTrial *trial)
{
  g_autoptr (BallastLibrary) library = new_library ("seed.db");
  gint64 id = store (library, trial);
  g_autoptr (BallastDatabase) database = ballast_library_begin (library, BALLAST_DATABASE_READ);
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (database, "SELECT DISTINCT kind, number FROM part", "");
  g_autoptr (GArray) files = bundle_new ();

  while (ballast_database_next_row (database, rows))
    {
      g_autofree char *kind = ballast_row_dup_text (rows, 0);
      guint number = sqlite3_column_int (rows, 1);
      GBytes *part =
          ballast_part_reader_read (&(BallastPartReader){ database, id, "t" }, &(BallastPartKind){ kind }, number);

      bundle_take (files, g_strdup_printf ("%s.%u", kind, number), g_bytes_unref_to_array (part));
    }
  return bundle_join (files);
}

/* Between them, these seeds of the readers have every kind of part. */
void
fuzz_add_library_seeds (GArray *seeds)
{
  static const char *const sources[][2] = {
    { "tau-text", "metrics" },        { "tau-text", "overlays" },           { "tau-xml", "summary" },
    { "hpctoolkit-xml", "formulas" }, { "hpctoolkit-xml", "thread-files" }, { "hpctoolkit-xml", "tables" },
    { "recording", "threads" },       { "callgrind", "positions" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autofree char *path =
          g_build_filename (g_getenv ("BALLAST_FUZZ_INPUTS"), "seeds", sources[i][0], sources[i][1], NULL);
      g_autoptr (GByteArray) input = bundle_read_file (path, FALSE);
      g_autoptr (GArray) files = fuzz_make_files (fuzz_find_target (sources[i][0]), input->data, input->len);
      g_autoptr (BallastTrial) trial = fuzz_open_files (files);

      bundle_take (seeds, g_strdup (sources[i][1]), bundle_parts (trial));
    }
}

static gboolean
replace_parts (BallastLibrary *library, gint64 id, const GArray *parts)
{
  g_autoptr (BallastDatabase) database = ballast_library_begin (library, BALLAST_DATABASE_CHANGE);
  g_autoptr (BallastPartWriter) writer = ballast_part_writer_new (database, NULL);

  for (guint i = 0; i < parts->len; i++)
    {
      const BundleFile *part = &g_array_index (parts, BundleFile, i);
      gsize length = strcspn (part->name, ".");
      g_autofree char *kind = g_strndup (part->name, length);
      g_autoptr (GBytes) bytes = g_bytes_new_static (part->content->data, part->content->len);
      guint number = part->name[length] == '.' ? g_ascii_strtoull (part->name + length + 1, NULL, 10) : 0;

      ballast_part_writer_add (writer, &(BallastPartKind){ kind }, number, bytes);
    }
  ballast_database_run (database, "DELETE FROM part", "");
  ballast_part_writer_copy (writer, id);
  return ballast_database_commit (database, NULL);
}

gboolean
fuzz_library (const FuzzTarget *self, const guint8 *data, gsize size)
{
  static char *path;
  static gint64 id;
  g_autoptr (GArray) parts = bundle_split (data, size, self->file_name);
  g_autoptr (BallastLibrary) library = path != NULL ? ballast_library_new (path) : new_library ("library.db");
  GError *error = NULL;

  if (path == NULL)
    {
      g_autoptr (BallastTrial) placeholder = testing_trial_from_stacks ("main 1\n", 0);

      path = g_strdup (ballast_library_get_path (library));
      id = store (library, placeholder);
    }
  if (!replace_parts (library, id, parts))
    return FALSE;

  g_autoptr (BallastTrial) trial = ballast_library_open_trial (library, id, NULL, &error);

  if (trial == NULL)
    {
      fuzz_check_refusal (error);
      return FALSE;
    }
  fuzz_exercise (trial);
  return ballast_trial_check_values (trial, NULL);
}
