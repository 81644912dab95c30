#include "library/import-fixtures.h"

#include "formats/ballast-archive-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* Entries that were left out are counted in @n_left_out. */
static GError *
unpack (const char *path, BallastAllowance allowance, guint *n_left_out)
{
  g_autofree char *folder = testing_scratch_path ("private");
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  GError *error = NULL;

  ballast_remove_unpacked (folder);
  g_assert_true (ballast_archive_unpack (path, folder, &allowance, left_out, NULL, NULL, &error) == (error == NULL));
  if (n_left_out != NULL)
    *n_left_out = left_out->len;
  return error;
}

static void
assert_past_limit (const char *path, BallastAllowance allowance)
{
  g_autoptr (GError) error = unpack (path, allowance, NULL);

  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

static GBytes *
read_scratch (const char *name)
{
  g_autofree char *path = testing_scratch_path (name);

  return testing_read_file (path);
}

static BallastTrial *
open_stored (const char *path)
{
  g_autoptr (BallastLibrary) library = open_library ();
  g_autoptr (BallastLibraryEntry) entry = ballast_library_lookup (library, path, NULL);

  g_assert_nonnull (entry);
  return ballast_library_open_trial (library, ballast_library_entry_get_id (entry), NULL, NULL);
}

static void
test_imports_from_archives (void)
{
  ARCHIVE ("in/series.tar.gz", "./lu-2/profile.0.0.0", "./lu-2/profile.1.0.0==./lu-2/profile.0.0.0",
           "./lu-4/profile.0.0.0");
  ARCHIVE ("in/lu-8.zip", "profile.0.0.0", "__MACOSX/._profile.0.0.0");
  ARCHIVE ("lu-16.tar.xz", "lu-16/profile.0.0.0");
  ARCHIVE ("in/wrapped.zip", "größer/lu-16.tar.xz<<lu-16.tar.xz");
  write_text ("readme", "words");
  ARCHIVE ("in/sources.tgz", "readme<<readme");

  g_autoptr (BallastImport) import = search ("in");
  GPtrArray *items = ballast_import_get_items (import);
  g_autoptr (BallastLibrary) library = open_library ();

  assert_run (import, "+lu/lu/lu-8\n+lu/lu/lu-2\n+lu/lu/lu-4\n+lu/lu/lu-16\n");
  g_assert_cmpuint (ballast_import_item_get_n_threads (items->pdata[1]), ==, 2);

  g_autoptr (BallastLibraryEntry) entry = ballast_library_lookup (library, "library:lu/lu/lu-16", NULL);
  g_assert_true (
      g_str_has_suffix (ballast_library_entry_get_origin (entry), "/in/wrapped.zip/größer/lu-16.tar.xz/lu-16"));
}

static void
test_unpacks_nothing_outside_its_folder (void)
{
  g_autofree char *outside = testing_scratch_path ("outside/file");
  g_autofree char *through_link = g_strdup_printf ("door->%s/..", outside);
  g_autofree char *hard_link = g_strconcat ("hard==", outside, NULL);
  g_autofree char *path =
      write_archive ("odd.tar", (const char *[]){ "../outside/file", outside, through_link, "door/file", hard_link,
                                                  "a/profile.0.0.0", NULL });
  g_autofree char *folder = testing_scratch_path ("private");
  g_autofree char *text = NULL;
  guint n_left_out = 0;

  write_text ("outside/file", "mine");
  g_assert_null (unpack (path, ballast_archive_get_allowance (path), &n_left_out));
  g_assert_cmpuint (n_left_out, ==, 2);
  ballast_remove_unpacked (folder);
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_get_contents (outside, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "mine");

  g_autoptr (BallastImport) import = search ("odd.tar");
  g_assert_true (g_str_has_prefix (ballast_import_get_notices (import)[0], "odd.tar: 2 entries were left out"));
}

static void
test_limits_of_archives (void)
{
  if (!testing_under_memory_cap (16))
    return;

  g_autofree char *long_name = g_strnfill (300, 'x');
  g_autofree char *plain = write_archive ("a.zip", (const char *[]){ "profile.0.0.0", "profile.1.0.0", NULL });
  g_autofree char *linked = write_archive ("linked.tar", (const char *[]){ "a", "b==a", "c->a", NULL });
  g_autofree char *deep = write_archive ("deep.tar", (const char *[]){ "1/2/3/4/5/6/7/8/9/a", NULL });
  g_autofree char *named = write_archive ("named.zip", (const char *[]){ long_name, NULL });

  assert_past_limit (plain, (BallastAllowance){ .bytes = 300, .entries = 2 });
  assert_past_limit (plain, (BallastAllowance){ .bytes = 1000, .entries = 1 });
  assert_past_limit (linked, (BallastAllowance){ .bytes = 500, .entries = 3 });
  assert_past_limit (deep, (BallastAllowance){ .bytes = 1000, .entries = 9 });
  assert_past_limit (named, ballast_archive_get_allowance (named));

  ARCHIVE ("b.zip", "a.zip<<a.zip");
  ARCHIVE ("c.zip", "b.zip<<b.zip");
  assert_search ("c.zip", "c.zip/b.zip/a.zip: The archive lies within 2 others.*");
}

static void
test_links_to_members_work (gconstpointer name)
{
  ARCHIVE (name, "lu-2/profile.1.0.0->../kept/.second", "lu-2/profile.2.0.0->profile.1.0.0", "lu-2/profile.0.0.0",
           "kept/.first", "kept/.second->.first", "latest->lu-2", "lu-2/loop->..");

  g_autoptr (BallastImport) import = search (name);

  assert_run (import, "+lu/lu/lu-2\n");
  g_assert_cmpuint (ballast_import_item_get_n_threads (ballast_import_get_items (import)->pdata[0]), ==, 3);
  g_assert_null (ballast_import_get_notices (import)[0]);
}

static void
test_links_that_lead_out_are_told_with_the_trial (void)
{
  g_autofree char *text = make_profile ("lu", 1);

  write_text ("secret", text);
  ARCHIVE ("runs.tar", "lu-1/profile.0.0.0", "lu-1/profile.1.0.0->/nowhere/profile.1.0.0", "lu-1/knot->knot",
           "lu-10/profile.0.0.0", "here->.", "sly->here/here/../../secret", "up->here/..");

  g_autofree char *path = testing_scratch_path ("runs.tar");
  g_autofree char *sly = testing_scratch_path ("private/sly");
  guint n_left_out = 0;

  g_assert_null (unpack (path, ballast_archive_get_allowance (path), &n_left_out));
  g_assert_cmpuint (n_left_out, ==, 4);
  g_assert_false (g_file_test (sly, G_FILE_TEST_IS_SYMLINK));

  g_autoptr (BallastImport) import = search ("runs.tar");
  g_autofree char *message = ballast_import_item_dup_message (ballast_import_get_items (import)->pdata[0]);

  assert_run (import, "+lu/lu/lu-1\n+lu/lu/lu-10\n");

  g_autoptr (BallastTrial) lacking = open_stored ("lu/lu/lu-1");
  g_autoptr (BallastTrial) whole = open_stored ("lu/lu/lu-10");

  g_assert_nonnull (strstr (message, "2 files in the profile’s folder, such as “knot”"));
  g_assert_cmpstr (ballast_trial_get_notices (lacking)[0], ==, message);
  g_assert_null (ballast_trial_get_notices (whole)[0]);
}

static const char experiment[] =
    "<?xml version='1.0'?><HPCToolkitExperiment version='2.1'><Header n='lu'/><SecCallPathProfile i='0' n='lu'>"
    "<SecHeader><MetricTable><Metric i='0' n='TIME' v='raw' t='nil' show='1'/></MetricTable>"
    "<FileTable><File i='1' n='./src/lu.c'/></FileTable><ProcedureTable><Procedure i='2' n='main'/></ProcedureTable>"
    "</SecHeader><SecCallPathProfileData><PF i='3' n='2' f='1' l='1'><S i='4' l='1'><M n='0' v='5'/></S></PF>"
    "</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>";

static void
test_source_text_is_stored_and_tells_trials_apart (void)
{
  write_text ("xml", experiment);
  write_text ("first", "int first;\n");
  write_text ("second", "int second;\n");
  ARCHIVE ("bare.zip", "lu-1/experiment.xml<<xml");
  ARCHIVE ("full.zip", "lu-2/experiment.xml<<xml", "lu-2/src/lu.c<<first");
  ARCHIVE ("other.zip", "lu-3/experiment.xml<<xml", "lu-3/src/lu.c<<second");

  g_autoptr (BallastImport) bare = search ("bare.zip");
  assert_run (bare, "+lu/lu/lu-1\n");

  g_autoptr (BallastImport) full = search ("full.zip");
  g_autofree char *message = ballast_import_item_dup_message (ballast_import_get_items (full)->pdata[0]);

  g_assert_nonnull (strstr (message, "has this run as lu/lu/lu-1, but without all of its source text"));
  assert_run (full, "+lu/lu/lu-2\n");
  g_clear_object (&full);
  assert_search ("bare.zip full.zip other.zip", "bare.zip/lu-1: Already in the library as lu/lu/lu-1.\n"
                                                "full.zip/lu-2: Already in the library as lu/lu/lu-2.\nlu/lu/lu-3\n");

  g_autoptr (BallastTrial) trial = open_stored ("lu/lu/lu-2");
  g_autoptr (BallastSources) sources = ballast_sources_new (trial, NULL);
  g_autoptr (BallastSourceFile) file = ballast_sources_load (sources, "./src/lu.c", NULL, NULL);

  g_assert_nonnull (file);
  g_assert_cmpstr (ballast_source_file_get_text (file), ==, "int first;\n");
  g_assert_true (g_str_has_suffix (ballast_source_file_get_path (file), "/full.zip/lu-2/src/lu.c"));
}

/* An archive of one file, of which only the first @n_kept bytes are stored. */
static char *
write_zeros (const char *name, int filter, gsize n_kept, gsize size)
{
  char *path = testing_scratch_path (name);
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();
  g_autofree char *data = g_malloc0 (n_kept);

  archive_write_set_format_pax (archive);
  archive_write_add_filter (archive, filter);
  archive_write_set_bytes_per_block (archive, 0);
  archive_write_open_filename (archive, path);
  archive_entry_set_pathname (entry, "zeros");
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, (la_int64_t) size);
  if (n_kept < size)
    archive_entry_sparse_add_entry (entry, 0, (la_int64_t) n_kept);
  g_assert_cmpint (archive_write_header (archive, entry), ==, ARCHIVE_OK);
  archive_write_data (archive, data, n_kept);
  archive_entry_free (entry);
  g_assert_cmpint (archive_write_free (archive), ==, ARCHIVE_OK);
  return path;
}

static void
test_a_sparse_file_keeps_its_last_hole (void)
{
  g_autofree char *path = write_zeros ("sparse.tar", ARCHIVE_FILTER_NONE, 512, 100000);
  g_autofree char *vast = write_zeros ("vast.tar", ARCHIVE_FILTER_NONE, 512, (gsize) 2 << 30);

  g_assert_null (unpack (path, ballast_archive_get_allowance (path), NULL));

  g_autoptr (GBytes) bytes = read_scratch ("private/zeros");

  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 100000);
  assert_past_limit (vast, ballast_archive_get_allowance (vast));

  /* No size of the archive's own allows more than 100 GB. */
  g_assert_no_errno (truncate (vast, 1 << 30));
  g_assert_cmpuint (ballast_archive_get_allowance (vast).bytes, ==, (guint64) 100e9);
}

static void
test_zeros_after_the_entries_count (void)
{
  ARCHIVE ("padded.tar", "profile.0.0.0");

  g_autoptr (GBytes) bytes = read_scratch ("padded.tar");
  const gsize size = 4 << 20;
  g_autofree char *padded = g_malloc0 (size);

  memcpy (padded, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_autofree char *path = testing_write_gzip ("padded.tar.gz", padded, (gssize) size);

  g_assert_null (unpack (path, (BallastAllowance){ .bytes = size, .entries = 1 }, NULL));
  assert_past_limit (path, (BallastAllowance){ .bytes = size / 2, .entries = 1 });
}

/* The end mark closes a block of libarchive's, which then has no need to read on. */
static void
test_xz_is_read_to_its_end (void)
{
  const gsize size = 65536 - 3 * 512;
  g_autofree char *path = write_zeros ("zeros.tar.xz", ARCHIVE_FILTER_XZ, size, size);
  g_autoptr (GBytes) bytes = read_scratch ("zeros.tar.xz");
  g_autofree char *twice = g_malloc (2 * g_bytes_get_size (bytes));
  gsize length = g_bytes_get_size (bytes);

  g_assert_null (unpack (path, ballast_archive_get_allowance (path), NULL));
  memcpy (twice, g_bytes_get_data (bytes, NULL), length);
  memcpy (twice + length, twice, length);
  g_free (testing_write_file ("zeros.tar.xz", twice, (gssize) (2 * length - 8)));

  g_autoptr (GError) error = unpack (path, ballast_archive_get_allowance (path), NULL);

  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED);
}

static void
test_a_zip_needs_its_directory (void)
{
  ARCHIVE ("whole.zip", "a/profile.0.0.0", "a/profile.1.0.0");

  g_autoptr (GBytes) bytes = read_scratch ("whole.zip");
  gsize length = 0;
  g_autofree char *data = g_bytes_unref_to_data (g_steal_pointer (&bytes), &length);
  char *second = memmem (data + 1, length - 1, "PK\3\4", 4);
  char *directory = memmem (data, length, "PK\1\2", 4);

  second[0] = 'p';
  g_free (testing_write_file ("cut.zip", data, directory + 8 - data));
  assert_search ("cut.zip", "cut.zip: The archive has no end mark*\n");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/archives/imports-from-archives", test_imports_from_archives);
  g_test_add_func ("/archives/unpacks-nothing-outside-its-folder", test_unpacks_nothing_outside_its_folder);
  g_test_add_func ("/archives/zeros-after-the-entries-count", test_zeros_after_the_entries_count);
  g_test_add_func ("/archives/limits-of-archives", test_limits_of_archives);
  g_test_add_data_func ("/archives/links-to-members-work/tar", "links.tar.bz2", test_links_to_members_work);
  g_test_add_data_func ("/archives/links-to-members-work/zip", "links.zip", test_links_to_members_work);
  g_test_add_func ("/archives/links-that-lead-out-are-told-with-the-trial",
                   test_links_that_lead_out_are_told_with_the_trial);
  g_test_add_func ("/archives/source-text-is-stored-and-tells-trials-apart",
                   test_source_text_is_stored_and_tells_trials_apart);
  g_test_add_func ("/archives/a-sparse-file-keeps-its-last-hole", test_a_sparse_file_keeps_its_last_hole);
  g_test_add_func ("/archives/xz-is-read-to-its-end", test_xz_is_read_to_its_end);
  g_test_add_func ("/archives/a-zip-needs-its-directory", test_a_zip_needs_its_directory);
  return g_test_run ();
}
