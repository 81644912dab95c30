/* What SQLite does with a busy, full, moved or odd file, and what the user is told of it. */

#include "library/stored-fixtures.h"

#include "library/ballast-database-private.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

static BallastLibrary *
make_library (gint64 *id)
{
  BallastLibrary *library = stored_library_new ();
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);

  *id = stored_add (library, trial, "a/e/t");
  return library;
}

static BallastDatabase *
open_for_change (BallastLibrary *library)
{
  return ballast_database_open (ballast_library_get_path (library), BALLAST_DATABASE_CHANGE, NULL);
}

static void
assert_says (const GError *error, const char *words)
{
  g_assert_nonnull (error);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
  if (strstr (error->message, words) == NULL)
    g_assert_cmpstr (error->message, ==, words);
}

/* Were the statement to pass, each later one of an import would wait as long again. */
static void
test_a_large_change_waits_for_a_reader_only_once (void)
{
  g_autoptr (BallastLibrary) library = make_library (&(gint64){ 0 });
  g_autoptr (BallastDatabase) reader =
      ballast_database_begin (ballast_database_open (ballast_library_get_path (library), BALLAST_DATABASE_READ, NULL));
  g_autoptr (BallastDatabase) writer = ballast_database_begin (open_for_change (library));
  g_autoptr (GError) error = NULL;

  ballast_database_detach (writer, 0);
  ballast_database_run (writer, "UPDATE part SET data = zeroblob(500000)", "");
  g_assert_true (ballast_database_has_failed (writer));
  g_assert_false (ballast_database_commit (writer, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
}

static void
test_a_library_that_was_replaced_is_not_changed (void)
{
  g_autoptr (BallastLibrary) library = make_library (&(gint64){ 0 });
  g_autoptr (BallastDatabase) early = open_for_change (library);
  g_autoptr (BallastDatabase) late = ballast_database_begin (open_for_change (library));
  g_autofree char *away = testing_scratch_path ("away.db");

  g_assert_no_errno (g_rename (ballast_library_get_path (library), away));
  for (guint i = 0; i < 2; i++)
    {
      BallastDatabase *database = i == 0 ? late : ballast_database_begin (early);
      g_autoptr (GError) error = NULL;

      ballast_database_run (database, "DELETE FROM trial", "");
      g_assert_false (ballast_database_commit (database, &error));
      assert_says (error, "moved, replaced or deleted");
    }
}

static int refusal;

static int
refuse (void)
{
  errno = refusal;
  return -1;
}

/* Changes a note while these calls of SQLite's to the system fail with @code. */
static GError *
change_without (const char *const *calls, int code)
{
  sqlite3_vfs *files = sqlite3_vfs_find (NULL);
  gint64 id = 0;
  g_autoptr (BallastLibrary) library = make_library (&id);
  GError *error = NULL;

  refusal = code;
  for (guint i = 0; calls[i] != NULL; i++)
    files->xSetSystemCall (files, calls[i], (sqlite3_syscall_ptr) refuse);
  g_assert_false (ballast_library_set_note (library, id, "note", &error));
  files->xSetSystemCall (files, NULL, NULL);
  return error;
}

static void
test_a_file_system_without_locks_is_named (gconstpointer code)
{
  g_autoptr (GError) error = change_without ((const char *[]){ "fcntl", NULL }, GPOINTER_TO_INT (code));

  assert_says (error, "cannot lock");
}

static void
test_a_full_quota_is_named (void)
{
  g_autoptr (GError) error = change_without ((const char *[]){ "write", "pwrite", "pwrite64", NULL }, EDQUOT);

  assert_says (error, "quota");
}

static void
test_a_damaged_schema_is_told_in_valid_text (void)
{
  g_autoptr (BallastLibrary) library = make_library (&(gint64){ 0 });
  g_autoptr (GError) error = NULL;

  stored_run_sql (library, "PRAGMA writable_schema = ON;"
                           "UPDATE sqlite_schema SET sql = 'CREATE \xff' WHERE name = 'tag'");
  g_assert_null (ballast_library_list (library, NULL, &error));
  assert_says (error, "The library is damaged");
}

/* Another program can switch the file to this mode for good. While a trial is open, changes then stay in the log. */
static void
test_the_stamp_follows_a_write_ahead_log (void)
{
  gint64 id = 0;
  g_autoptr (BallastLibrary) library = make_library (&id);

  stored_run_sql (library, "PRAGMA journal_mode = WAL");

  guint64 before = ballast_library_get_stamp (library);
  g_autoptr (BallastTrial) trial = stored_open (library, id);

  g_assert_cmpuint (ballast_library_get_stamp (library), ==, before);
  g_assert_true (ballast_library_set_note (library, id, "note", NULL));
  g_assert_cmpuint (ballast_library_get_stamp (library), !=, before);
}

static void
test_a_path_counts_with_its_links_resolved (void)
{
  g_autofree char *name = g_strnfill (250, 'x');
  g_autofree char *link = testing_scratch_path ("link");
  g_autofree char *start = testing_scratch_path (name);
  g_autofree char *folder = g_build_filename (start, name, NULL);
  g_autofree char *path = g_build_filename (link, "library.db", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_no_errno (symlink (folder, link));

  g_autoptr (BallastDatabase) database = ballast_database_open (path, BALLAST_DATABASE_CREATE, NULL);

  g_assert_false (ballast_database_commit (database, &error));
  assert_says (error, "at most 504 bytes");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/database/a-large-change-waits-for-a-reader-only-once",
                   test_a_large_change_waits_for_a_reader_only_once);
  g_test_add_func ("/database/a-library-that-was-replaced-is-not-changed",
                   test_a_library_that_was_replaced_is_not_changed);
  g_test_add_data_func ("/database/a-file-system-without-locks-is-named/nfs", GINT_TO_POINTER (ENOLCK),
                        test_a_file_system_without_locks_is_named);
  g_test_add_data_func ("/database/a-file-system-without-locks-is-named/lustre", GINT_TO_POINTER (ENOSYS),
                        test_a_file_system_without_locks_is_named);
  g_test_add_func ("/database/a-full-quota-is-named", test_a_full_quota_is_named);
  g_test_add_func ("/database/a-damaged-schema-is-told-in-valid-text", test_a_damaged_schema_is_told_in_valid_text);
  g_test_add_func ("/database/the-stamp-follows-a-write-ahead-log", test_the_stamp_follows_a_write_ahead_log);
  g_test_add_func ("/database/a-path-counts-with-its-links-resolved", test_a_path_counts_with_its_links_resolved);
  return g_test_run ();
}
