#include "model/ballast-trial-builder-private.h"
#include "support/testing.h"

#include <sys/stat.h>
#include <unistd.h>

#define RUN "home/me/project/run"

/* Writes a scratch file that holds its own name. */
static void
put (const char *name)
{
  g_free (testing_write_file (name, name, -1));
}

/* Of a profile in RUN that names @files, separated by spaces. */
static BallastSources *
make_sources (const char *files, const char *cwd, gboolean is_database, BallastSaved *saved)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  g_autofree char *file = testing_write_file (RUN "/profile", "", 0);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *copies = g_build_filename (folder, "src", NULL);
  g_auto (GStrv) names = g_strsplit (files, " ", -1);

  ballast_trial_builder_set_origin (builder, folder, "run", "test", "Test");
  if (is_database)
    ballast_trial_builder_set_source_folder (builder, copies);
  if (cwd != NULL)
    ballast_trial_builder_add_metadata (builder, BALLAST_NONE, "CWD", cwd);
  for (guint i = 0; names[i] != NULL; i++)
    ballast_trial_builder_add_symbol (builder, &(BallastSymbol){ "f", "f", names[i] });
  ballast_trial_builder_seal (builder);

  g_autoptr (BallastTrial) trial = ballast_trial_builder_finish (builder);

  return ballast_sources_new (trial, saved);
}

static void
assert_text (BallastSources *sources, const char *name, const char *text, gboolean is_guess)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastSourceFile) file = ballast_sources_load (sources, name, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (ballast_source_file_get_text (file), ==, text);
  g_assert_cmpint (ballast_source_file_is_guess (file), ==, is_guess);
}

static void
assert_fails (BallastSources *sources, const char *name, BallastError code, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_sources_load (sources, name, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, words));
}

static void
locate (BallastSources *sources, const char *name, const char *scratch_name)
{
  g_autofree char *path = testing_scratch_path (scratch_name);

  g_assert_true (ballast_sources_locate (sources, name, path, NULL));
}

static void
keep_file (GObject *sources, GAsyncResult *result, gpointer place)
{
  *(BallastSourceFile **) place = ballast_sources_load_finish (BALLAST_SOURCES (sources), result, NULL);
  g_assert_nonnull (*(BallastSourceFile **) place);
}

static void
test_sample_finds_its_program (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("stencil-4");
  g_autoptr (BallastSources) sources = ballast_sources_new (trial, NULL);
  g_autoptr (BallastSourceFile) file = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  ballast_sources_load_async (sources, "stencil.c", cancellable, keep_file, &file);
  while (file == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (g_str_has_suffix (ballast_source_file_get_path (file), "/samples/programs/stencil.c"));

  g_cancellable_cancel (cancellable);
  g_assert_null (ballast_sources_load (sources, "stencil.c", cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_copies_come_before_the_original (void)
{
  g_autofree char *original = testing_write_file ("far/away/lib/a.c", "original", -1);
  g_autofree char *name = g_strconcat ("./src", original, NULL);
  g_autofree char *copy = g_build_filename (RUN, name, NULL);
  g_autoptr (BallastSources) sources = make_sources (name, NULL, TRUE, NULL);

  put (RUN "/a.c");
  assert_text (sources, name, "original", FALSE);
  put (RUN "/lib/a.c");
  assert_text (sources, name, RUN "/lib/a.c", FALSE);
  put (copy);
  assert_text (sources, name, copy, FALSE);
}

static void
test_relative_name_is_in_the_working_folder (void)
{
  g_autofree char *cwd = testing_scratch_path ("far/away/build");
  g_autoptr (BallastSources) sources = make_sources ("../a.c", cwd, FALSE, NULL);

  put ("home/me/project/other/a.c");
  assert_text (sources, "../a.c", "home/me/project/other/a.c", TRUE);
  put ("far/away/a.c");
  assert_text (sources, "../a.c", "far/away/a.c", FALSE);
}

static void
test_longest_match_wins (void)
{
  g_autoptr (BallastSources) sources = make_sources ("/gone/solver/util.c", NULL, FALSE, NULL);

  put (RUN "/util.c");
  assert_text (sources, "/gone/solver/util.c", RUN "/util.c", TRUE);
  put ("home/me/project/code/resolver/util.c");
  put ("home/me/project/code/solver/util.c");
  assert_text (sources, "/gone/solver/util.c", "home/me/project/code/solver/util.c", FALSE);
}

static void
test_file_of_another_name_is_not_shown (void)
{
  g_autoptr (BallastSources) sources = make_sources ("/gone/io/util.c /gone/solver/util.c", NULL, FALSE, NULL);

  put ("home/me/project/io/util.c");
  assert_text (sources, "/gone/io/util.c", "home/me/project/io/util.c", FALSE);
  assert_fails (sources, "/gone/solver/util.c", BALLAST_ERROR_NOT_FOUND, "/gone/solver/util.c is not in");
}

static void
test_equal_matches_must_agree (void)
{
  g_autoptr (BallastSources) sources = make_sources ("a.c", NULL, FALSE, NULL);

  g_free (testing_write_file ("home/me/project/one/a.c", "same", -1));
  g_free (testing_write_file ("home/me/project/two/a.c", "same", -1));
  assert_text (sources, "a.c", "same", TRUE);
  put ("home/me/project/two/a.c");
  assert_fails (sources, "a.c", BALLAST_ERROR_NOT_FOUND, "two/a.c");
  locate (sources, "a.c", "home/me/project/two/a.c");
  assert_text (sources, "a.c", "home/me/project/two/a.c", FALSE);
}

static void
test_search_is_bounded (void)
{
  g_autoptr (BallastSources) sources = make_sources ("a.c", NULL, FALSE, NULL);
  g_autofree char *outside = testing_scratch_path ("home");
  g_autofree char *alias = testing_scratch_path (RUN "/alias");

  put ("home/a.c");
  put (RUN "/1/2/3/4/a.c");
  put (RUN "/.hidden/a.c");
  g_assert_no_errno (symlink (outside, alias));
  assert_fails (sources, "a.c", BALLAST_ERROR_NOT_FOUND, "a.c");
  g_assert_no_errno (unlink (alias));
}

static void
test_locating_one_file_finds_the_others (void)
{
  static const char files[] = "/build/app/src/a.c /build/app/lib/b.c /builder/app/c.c /build/app/old.c";
  g_autoptr (BallastSaved) saved = ballast_saved_new (NULL);
  g_autoptr (BallastSources) sources = make_sources (files, NULL, FALSE, saved);
  g_autoptr (BallastSources) next_run = make_sources (files, NULL, FALSE, saved);

  put ("far/app/src/a.c");
  put ("far/app/lib/b.c");
  put ("far/er/app/c.c");
  put ("far/renamed.c");
  assert_fails (sources, "/build/app/lib/b.c", BALLAST_ERROR_NOT_FOUND, "b.c");
  locate (sources, "/build/app/src/a.c", "far/app/src/a.c");
  locate (sources, "/build/app/old.c", "far/renamed.c");

  assert_text (sources, "/build/app/lib/b.c", "far/app/lib/b.c", FALSE);
  assert_text (next_run, "/build/app/lib/b.c", "far/app/lib/b.c", FALSE);
  assert_text (next_run, "/build/app/old.c", "far/renamed.c", FALSE);
  assert_fails (next_run, "/builder/app/c.c", BALLAST_ERROR_NOT_FOUND, "c.c");
}

static void
test_mapping_of_another_program_is_a_guess (void)
{
  g_autoptr (BallastSaved) saved = ballast_saved_new (NULL);
  g_autoptr (BallastSources) one = make_sources ("main.c", "/gone/one", FALSE, saved);
  g_autoptr (BallastSources) other = make_sources ("main.c", "/gone/other", FALSE, saved);

  put ("far/code/main.c");
  locate (one, "main.c", "far/code/main.c");
  assert_text (other, "main.c", "far/code/main.c", TRUE);
  put ("home/me/project/main.c");
  assert_text (other, "main.c", "home/me/project/main.c", TRUE);
  assert_text (one, "main.c", "far/code/main.c", FALSE);
}

static void
test_damaged_mappings_are_reported (void)
{
  g_autofree char *path = testing_write_file ("saved.ini", "nonsense", -1);
  g_autofree char *picked = testing_write_file ("far/a.c", "picked", -1);
  g_autoptr (BallastSaved) saved = ballast_saved_new (path);
  g_autoptr (BallastSources) sources = make_sources ("a.c", NULL, FALSE, saved);

  assert_fails (sources, "a.c", BALLAST_ERROR_NOT_FOUND, "saved.ini is damaged");
  g_assert_false (ballast_sources_locate (sources, "a.c", picked, NULL));
  assert_text (sources, "a.c", "picked", FALSE);
}

static void
test_only_regular_text_files_open (void)
{
  g_autoptr (BallastSources) sources = make_sources ("a.c", NULL, FALSE, NULL);
  g_autofree char *fifo = testing_scratch_path (RUN "/fifo.c");
  g_autofree char *large = testing_write_file (RUN "/large.c", "", 0);
  g_autofree char *binary = testing_write_file (RUN "/binary.c", "ELF\0\1", 5);

  g_assert_no_errno (mkfifo (fifo, 0600));
  g_assert_no_errno (truncate (large, 33 << 20));
  put (RUN "/folder.c/inside");

  assert_fails (sources, "fifo.c", BALLAST_ERROR_UNSUPPORTED, "fifo.c is not a regular file");
  assert_fails (sources, "folder.c", BALLAST_ERROR_UNSUPPORTED, "folder.c is not a regular file");
  assert_fails (sources, "binary.c", BALLAST_ERROR_UNSUPPORTED, "binary.c is not a text file");
  assert_fails (sources, "large.c", BALLAST_ERROR_LIMIT, "32 MiB");
  g_assert_false (ballast_sources_locate (sources, "a.c", fifo, NULL));
  g_assert_false (ballast_sources_locate (sources, "a.c", binary, NULL));
}

static void
test_lines_keep_their_numbers (void)
{
  static const struct
  {
    const char *bytes;
    gssize length;
    const char *text;
  } cases[] = {
    { "", 0, "" },
    { "\xef\xbb\xbfx\r\n\r\ny\r\n", -1, "x\n\ny\n" },
    { "x\ry\r", -1, "x\ny\n" },
    { "\xe9\x85z\n", -1, "é z\n" },
    { "é\xe2\x80\xa9z\n", -1, "é z\n" },
    { "\xff\xfex\0\r\0\n\0\xe9\0", 10, "x\né" },
  };
  g_autoptr (BallastSources) sources = make_sources ("a.c", NULL, FALSE, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_free (testing_write_file (RUN "/a.c", cases[i].bytes, cases[i].length));
      assert_text (sources, "a.c", cases[i].text, FALSE);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/sources/sample-finds-its-program", test_sample_finds_its_program);
  g_test_add_func ("/sources/copies-come-before-the-original", test_copies_come_before_the_original);
  g_test_add_func ("/sources/relative-name-is-in-the-working-folder", test_relative_name_is_in_the_working_folder);
  g_test_add_func ("/sources/longest-match-wins", test_longest_match_wins);
  g_test_add_func ("/sources/file-of-another-name-is-not-shown", test_file_of_another_name_is_not_shown);
  g_test_add_func ("/sources/equal-matches-must-agree", test_equal_matches_must_agree);
  g_test_add_func ("/sources/search-is-bounded", test_search_is_bounded);
  g_test_add_func ("/sources/locating-one-file-finds-the-others", test_locating_one_file_finds_the_others);
  g_test_add_func ("/sources/mapping-of-another-program-is-a-guess", test_mapping_of_another_program_is_a_guess);
  g_test_add_func ("/sources/damaged-mappings-are-reported", test_damaged_mappings_are_reported);
  g_test_add_func ("/sources/only-regular-text-files-open", test_only_regular_text_files_open);
  g_test_add_func ("/sources/lines-keep-their-numbers", test_lines_keep_their_numbers);
  return g_test_run ();
}
