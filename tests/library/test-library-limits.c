/* The library at its limits, and in odd places. */

#include "library/stored-fixtures.h"

#include "formats/ballast-archive-private.h"

#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEPTH 100000

static void
test_deep_trial_is_stored_and_reopened (void)
{
  if (!testing_under_memory_cap (192))
    return;

  g_autoptr (GString) stack = g_string_new ("main");

  for (guint i = 1; i < DEPTH; i++)
    g_string_append_printf (stack, ";f%u", i % 7);
  g_string_append (stack, " 3\n");

  g_autofree char *path = testing_write_file ("deep.folded", stack->str, -1);
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autoptr (BallastTrial) stored = stored_open (library, stored_add (library, trial, "a/e/t"));
  g_autoptr (BallastView) view = ballast_view_new (stored, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });
  guint last = BALLAST_NONE;

  ballast_walk_set_max_depth (walk, G_MAXUINT);
  for (guint row = 0; (row = ballast_walk_next (walk)) != BALLAST_NONE;)
    last = row;
  g_assert_cmpuint (ballast_view_get_depth (view, last), ==, DEPTH - 1);
  g_assert_cmpfloat (ballast_view_get_value (view, last, BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ 0 }), ==, 3);
}

static void
test_vast_part_is_refused (void)
{
  if (!testing_under_memory_cap (32))
    return;

  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);
  gint64 id = stored_add (library, trial, "a/e/t");
  g_autoptr (GError) error = NULL;

  stored_run_sql (library, "DELETE FROM part WHERE kind = 'symbols';"
                           "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1024) "
                           "INSERT INTO part SELECT id, 'symbols', 0, i, 4194304, 0, x'00' FROM n, trial");
  g_assert_null (ballast_library_open_trial (library, id, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

static void
test_longest_path (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);
  g_autofree char *folder = testing_scratch_path ("d");
  g_autoptr (GString) path = g_string_new (folder);
  g_autoptr (GError) error = NULL;

  while (path->len < 504)
    g_string_append_c (path, path->len % 100 == 0 ? '/' : 'x');

  g_autoptr (BallastLibrary) longest = ballast_library_new (path->str);
  g_autoptr (BallastLibrary) too_long = ballast_library_new (g_string_append_c (path, 'x')->str);

  stored_add (longest, trial, "a/e/t");
  g_assert_null (ballast_library_add (too_long, trial, "a", "e", "t", NULL, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

static void
test_longest_name (void)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < 1000; i++)
    g_string_append (name, "é");
  g_assert_true (ballast_library_check_name (name->str, NULL));
  g_assert_false (ballast_library_check_name (g_string_append_c (name, 'x')->str, NULL));
}

static void
test_odd_paths_and_names_stay_text (void)
{
  static const char *const names[] = { "'); DROP TABLE trial; --", "100%", "a_c", "[ab]*?", "\"quoted\"", "abc" };
  g_autofree char *path = testing_scratch_path ("-a b%20#?mode=ro&'\"\n\xe9/file:x.db?vfs=none");
  g_autoptr (BallastLibrary) library = ballast_library_new (path);
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_object_unref (ballast_library_add (library, trial, "x", "y", names[i], NULL, NULL, NULL));
  g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GPtrArray) found = ballast_library_list (library, names[i], NULL);

      g_assert_cmpuint (found->len, ==, 1);
      g_assert_cmpstr (ballast_library_entry_get_name (found->pdata[0]), ==, names[i]);
    }
}

/* Any journal that has content and no writer is taken for that of an interrupted change. */
static void
assert_needs_a_writer (BallastLibrary *library)
{
  g_autofree char *journal = g_strconcat (ballast_library_get_path (library), "-journal", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (journal, "journal", -1, NULL));
  g_assert_no_errno (chmod (ballast_library_get_path (library), 0400));
  g_assert_null (ballast_library_list (library, NULL, &error));
  g_assert_nonnull (strstr (error->message, "was interrupted"));
}

static void
test_read_only_folder (void)
{
  const uid_t nobody = 65534;
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);
  /* Root can write anywhere. */
  gboolean was_root = geteuid () == 0 && seteuid (nobody) == 0;
  g_autofree char *folder = geteuid () != 0 ? g_dir_make_tmp (NULL, NULL) : NULL;

  if (folder == NULL)
    g_test_skip ("There is no user without privileges.");
  else
    {
      g_autofree char *old_path = g_build_filename (folder, "old.db", NULL);
      g_autofree char *new_path = g_build_filename (folder, "new.db", NULL);
      g_autoptr (BallastLibrary) old = ballast_library_new (old_path);
      g_autoptr (BallastLibrary) missing = ballast_library_new (new_path);
      g_autoptr (GError) change_error = NULL;
      g_autoptr (GError) create_error = NULL;
      gint64 id = stored_add (old, trial, "a/e/t");

      g_assert_no_errno (chmod (folder, 0500));
      g_object_unref (stored_open (old, id));
      g_assert_false (ballast_library_set_note (old, id, "note", &change_error));
      g_assert_error (change_error, G_IO_ERROR, G_IO_ERROR_READ_ONLY);
      g_assert_null (ballast_library_add (missing, trial, "a", "e", "t", NULL, NULL, &create_error));
      g_assert_error (create_error, G_IO_ERROR, G_IO_ERROR_READ_ONLY);
      g_assert_no_errno (chmod (folder, 0700));
      assert_needs_a_writer (old);
      ballast_remove_unpacked (folder);
    }
  g_assert_true (!was_root || seteuid (0) == 0);
}

/* Opening and closing it would drop the locks that another thread holds. */
static void
test_library_is_not_probed_for_a_profile (void)
{
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("main 1\n", 0);

  stored_add (library, trial, "a/e/t");
  testing_assert_refused (ballast_library_get_path (library), "The file is a Ballast library");
}

static void
test_merged_notices_are_stored_plain (void)
{
  g_autoptr (GString) common = g_string_new ("main;f 1\n");

  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (common, "main;g%u 1\n", i);

  g_autoptr (BallastTrial) first = testing_trial_from_stacks (common->str, 0);
  g_autoptr (BallastTrial) second = testing_trial_from_stacks ("main;f 2\n", 0);
  g_autoptr (BallastLibrary) library = stored_library_new ();

  if (setlocale (LC_ALL, "de_DE.UTF-8") == NULL)
    {
      g_test_skip ("There is no German locale");
      return;
    }

  g_autoptr (BallastTrial) merged = ballast_trial_merge ((BallastTrial *[]){ first, second }, 2, NULL);
  gint64 id = stored_add (library, merged, "a/e/t");

  setlocale (LC_ALL, "C.UTF-8");

  g_autoptr (BallastTrial) stored = stored_open (library, id);
  g_autofree char *shown = g_strjoinv (" ", (char **) ballast_trial_get_notices (merged));
  g_autofree char *kept = g_strjoinv (" ", (char **) ballast_trial_get_notices (stored));

  g_assert_nonnull (strstr (shown, "1.000 "));
  g_assert_nonnull (strstr (kept, "1000 procedures"));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/library-limits/deep-trial-is-stored-and-reopened", test_deep_trial_is_stored_and_reopened);
  g_test_add_func ("/library-limits/vast-part-is-refused", test_vast_part_is_refused);
  g_test_add_func ("/library-limits/longest-name", test_longest_name);
  g_test_add_func ("/library-limits/longest-path", test_longest_path);
  g_test_add_func ("/library-limits/odd-paths-and-names-stay-text", test_odd_paths_and_names_stay_text);
  g_test_add_func ("/library-limits/library-is-not-probed-for-a-profile", test_library_is_not_probed_for_a_profile);
  g_test_add_func ("/library-limits/merged-notices-are-stored-plain", test_merged_notices_are_stored_plain);
  g_test_add_func ("/library-limits/read-only-folder", test_read_only_folder);
  return g_test_run ();
}
