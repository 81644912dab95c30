#include "library/import-fixtures.h"

#include "formats/ballast-archive-private.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

static void
write_run (const char *folder, const char *program, guint n_ranks)
{
  static guint cost;
  g_autofree char *text = make_profile (program, ++cost);

  for (guint rank = 0; rank < n_ranks; rank++)
    {
      g_autofree char *name = g_strdup_printf ("%s/profile.%u.0.0", folder, rank);

      write_text (name, text);
    }
}

static void
copy_sample (const char *sample, const char *name)
{
  g_autofree char *path = testing_sample_path (sample);
  g_autofree char *data = NULL;
  gsize length = 0;

  g_assert_true (g_file_get_contents (path, &data, &length, NULL));
  g_free (testing_write_file (name, data, (gssize) length));
}

static void
make_link (const char *name, const char *target)
{
  g_autofree char *path = testing_scratch_path (name);

  g_assert_no_errno (symlink (target, path));
}

static GPtrArray *
find (const char *names, guint max_depth, BallastFindFlags flags)
{
  g_auto (GStrv) paths = dup_scratch_paths (names);
  GPtrArray *found = ballast_find_profiles ((const char *const *) paths, max_depth, flags, NULL, NULL);

  g_assert_nonnull (found);
  return found;
}

static void
assert_found (const char *names, guint max_depth, BallastFindFlags flags, const char *expected)
{
  static const char *const marks[] = { "", " (archive)", " (problem)" };
  g_autoptr (GPtrArray) found = find (names, max_depth, flags);
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    g_string_append_printf (lines, "%s%s\n", ballast_found_get_path (found->pdata[i]),
                            marks[ballast_found_get_kind (found->pdata[i])]);
  assert_lines (lines, expected);
}

static void
test_finds_each_run_of_a_folder_once (void)
{
  write_run ("runs/run-16", "lu", 2);
  write_run ("runs/run-2", "lu", 2);
  write_run ("runs/deep/er/multi/MULTI__TIME", "lu", 1);
  write_run ("runs/deep/er/multi/MULTI__CYCLES", "lu", 1);
  write_run ("runs/.hidden", "lu", 1);
  copy_sample ("align-static.ppk", "runs/run-2/packed.ppk");
  copy_sample ("align-static.ppk", "runs/nameless");
  copy_sample ("hpctoolkit-solver/experiment.xml", "runs/db/experiment.xml");
  copy_sample ("align-static.ppk", "runs/db/src/input.ppk");
  write_text ("runs/notes.xml", "<notes/>");
  write_text ("runs/cut.ppk", "");
  ARCHIVE ("runs/old.tar.gz", "a/profile.0.0.0");

  assert_found ("runs runs/run-2", BALLAST_NONE, BALLAST_FIND_DEFAULT,
                "runs/cut.ppk (problem)\nruns/db\nruns/deep/er/multi\nruns/nameless\nruns/old.tar.gz (archive)\n"
                "runs/run-2\nruns/run-2/packed.ppk\nruns/run-16\n");
  assert_found ("runs", 1, BALLAST_FIND_BY_NAME,
                "runs/cut.ppk (problem)\nruns/db\nruns/old.tar.gz (archive)\nruns/run-2\nruns/run-2/packed.ppk\n"
                "runs/run-16\n");
  assert_found ("runs/deep/er/multi/MULTI__TIME runs/deep/er/multi/MULTI__CYCLES", BALLAST_NONE, BALLAST_FIND_DEFAULT,
                "runs/deep/er/multi\n");
  assert_search ("runs/run-16/profile.0.0.0 runs/run-16/profile.1.0.0 runs/run-16", "lu/lu/run-16\n");
}

static void
test_links_neither_loop_nor_lead_above (void)
{
  write_run ("runs/run-1", "lu", 1);
  write_run ("elsewhere/linked", "lu", 1);
  write_run ("beside", "lu", 1);
  make_link ("runs/latest", "run-1");
  make_link ("runs/self", ".");
  make_link ("runs/up", "..");
  make_link ("runs/knot", "knot");
  make_link ("runs/scratch", "../elsewhere");
  make_link ("elsewhere/back", "../runs");

  assert_found ("runs", BALLAST_NONE, BALLAST_FIND_DEFAULT, "runs/run-1\nruns/scratch/linked\n");
}

static void
test_says_why_nothing_was_found (void)
{
  write_text ("texts/a.txt", "words");
  ARCHIVE ("sources.zip", "a.txt<<texts/a.txt");
  assert_search ("missing texts sources.zip", "sources.zip: The archive holds no profile.*\n"
                                              "missing: No such file or directory.\n"
                                              "texts: The folder holds no profile, but 1 other file (a.txt).*\n");
}

static void
test_unreadable_folder_does_not_stop_the_search (void)
{
  const uid_t nobody = 65534;
  /* Root can read any folder. */
  gboolean was_root = geteuid () == 0 && seteuid (nobody) == 0;
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);

  if (folder == NULL || geteuid () == 0)
    g_test_skip ("There is no user without privileges.");
  else
    {
      g_autofree char *closed = g_build_filename (folder, "closed", NULL);
      g_autofree char *archive = g_build_filename (folder, "later.zip", NULL);

      g_assert_no_errno (g_mkdir (closed, 0));
      g_assert_true (g_file_set_contents (archive, "", 0, NULL));

      g_autoptr (GPtrArray) found =
          ballast_find_profiles ((const char *[]){ folder, NULL }, BALLAST_NONE, BALLAST_FIND_DEFAULT, NULL, NULL);
      g_assert_cmpuint (found->len, ==, 2);
      g_assert_nonnull (strstr (ballast_found_get_problem (found->pdata[0]), "closed: The folder cannot be read"));
      g_assert_no_errno (g_rmdir (closed));
      ballast_remove_unpacked (folder);
    }
  g_assert_true (!was_root || seteuid (0) == 0);
}

static void
test_a_run_is_as_new_as_its_files (void)
{
  g_autofree char *file = testing_scratch_path ("run/MULTI__TIME/profile.0.0.0");

  write_run ("run/MULTI__TIME", "lu", 1);
  g_assert_no_errno (g_utime (file, &(struct utimbuf){ 1000, 1000 }));

  g_autoptr (GPtrArray) found = find ("run", 0, BALLAST_FIND_BY_NAME);
  g_assert_cmpint (ballast_found_get_modified (found->pdata[0]), ==, 1000 * G_USEC_PER_SEC);
  g_assert_cmpstr (ballast_found_get_format_title (found->pdata[0]), ==, "TAU text profile");
}

static void
test_names_put_a_series_in_one_experiment (void)
{
  static const struct
  {
    const char *program;
    const char *runs;
    const char *names;
  } cases[] = {
    { "/opt/bin/mdrun", "gromacs-2 gromacs-256", "mdrun/gromacs/gromacs-2\nmdrun/gromacs/gromacs-256\n" },
    { "cp2k.x", "cp2k_np16 cp2k_np4", "cp2k/cp2k/cp2k_np4\ncp2k/cp2k/cp2k_np16\n" },
    { "bt.A.4", "bt16 bt4", "bt.A/bt/bt4\nbt.A/bt/bt16\n" },
    { "./align", "align-dynamic align-static", "align/align/align-dynamic\nalign/align/align-static\n" },
    { "lu", "strong-2 weak-2", "lu/strong/strong-2\nlu/weak/weak-2\n" },
    { "lu", "tuning/after tuning/before", "lu/tuning/after\nlu/tuning/before\n" },
    { "lu", "weak/2/profiles weak/4/profiles", "lu/weak/2\nlu/weak/4\n" },
    { "lu", "io/before/lu io/tuned/lu", "lu/io/before\nlu/io/tuned\n" },
    { "lu", "s/lu-2 s/lu-4 w/lu-2 w/lu-4", "lu/lu (s)/lu-2\nlu/lu (s)/lu-4\nlu/lu (w)/lu-2\nlu/lu (w)/lu-4\n" },
    { "a.out", "heat-2 heat-4", "heat/heat/heat-2\nheat/heat/heat-4\n" },
    { "lu", "hpctoolkit-lu-database-123", "lu/lu/hpctoolkit-lu-database-123\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folder = g_strdup_printf ("case%u", i);
      g_auto (GStrv) runs = g_strsplit (cases[i].runs, " ", -1);

      for (guint j = 0; runs[j] != NULL; j++)
        {
          g_autofree char *run = g_build_filename (folder, runs[j], NULL);

          write_run (run, cases[i].program, 1);
        }
      assert_search (folder, cases[i].names);
    }
}

static void
test_one_bad_trial_does_not_stop_the_rest (void)
{
  write_run ("runs/lu-1", "lu", 1);
  write_text ("runs/lu-2/profile.0.0.0", "2 templated_functions_MULTI_TIME\n");
  write_run ("runs/lu-3", "lu", 1);
  write_run ("runs/lu-4", "lu", 4);
  write_run ("runs/lu-5", "lu", 1);

  g_autoptr (BallastImport) import = search ("runs");
  GPtrArray *items = ballast_import_get_items (import);

  g_assert_cmpuint (ballast_import_item_get_n_threads (items->pdata[3]), ==, 4);
  write_text ("runs/lu-3/profile.0.0.0", "");
  ballast_import_item_set_chosen (items->pdata[4], FALSE);
  assert_run (import, "+lu/lu/lu-1\nruns/lu-2: *\nruns/lu-3: *\n+lu/lu/lu-4\nlu/lu/lu-5\n");

  g_autofree char *summary = ballast_import_summarize (import);
  g_assert_cmpstr (summary, ==,
                   "2 trials were imported. 1 trial can be imported. 1 could not be stored. 1 cannot be read.");
}

static void
test_stored_content_is_known_and_names_are_never_taken_over (void)
{
  copy_sample ("align-static.ppk", "first/align.ppk");
  copy_sample ("align-static.ppk", "first/copy.ppk");
  copy_sample ("align-static.ppk", "second/again.ppk");
  copy_sample ("align-dynamic.ppk", "second/align.ppk");

  g_autoptr (BallastImport) first = search ("first");
  assert_run (first, "+align/align/align\nfirst/copy.ppk: Already in the library as align/align/align.\n");

  g_autoptr (BallastImport) second = search ("second");
  BallastImportItem *item = ballast_import_get_items (second)->pdata[1];

  assert_items (second, "second/again.ppk: Already in the library as align/align/align.\nalign/align/align (2)\n");
  ballast_import_item_set_names (item, NULL, NULL, "align");
  assert_run (second, "*\nsecond/align.ppk: *\n");
  g_assert_cmpint (ballast_import_item_get_state (item), ==, BALLAST_IMPORT_REFUSED);
  ballast_import_item_set_names (item, NULL, NULL, "dynamic");
  assert_run (second, "*\n+align/align/dynamic\n");
  assert_search ("first/align.ppk", "first/align.ppk: Already in the library as align/align/align.\n");
}

static void
test_cancelling_adds_nothing (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) more = dup_scratch_paths ("lu-2");

  write_run ("lu-1", "lu", 1);
  write_run ("lu-2", "lu", 1);

  g_autoptr (BallastImport) import = search ("lu-1");
  g_cancellable_cancel (cancellable);
  g_assert_false (ballast_import_search (import, (const char *const *) more, cancellable, NULL));
  g_assert_false (ballast_import_run (import, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_items (import, "lu/lu/lu-1\n");
  assert_run (import, "+lu/lu/lu-1\n");
}

static void
test_odd_folder_names_are_imported (void)
{
  write_run ("runs/-a #1%20?'\"\n\xe9", "my\tprogram", 1);
  ARCHIVE ("runs/b\n\xe9.tar", "-c\r%s\xe9/profile.0.0.0");

  g_autoptr (BallastImport) import = search ("runs");

  assert_run (import, "+my program/*/-a #1%20?'\" �\n+lu/*/-c %s�\n");
}

static void
test_a_folder_too_deep_is_told (void)
{
  g_autofree char *name = g_strnfill (250, 'd');
  g_autofree char *top = testing_scratch_path ("runs");
  int folders[18];

  write_run ("runs/lu-1", "lu", 1);
  folders[0] = open (top, O_DIRECTORY);
  for (guint i = 1; i < G_N_ELEMENTS (folders); i++)
    {
      g_assert_no_errno (mkdirat (folders[i - 1], name, 0700));
      folders[i] = openat (folders[i - 1], name, O_DIRECTORY);
    }
  assert_search ("runs", "runs/ddd*: The folder was not searched to its end*\nlu/lu/lu-1\n");

  for (guint i = G_N_ELEMENTS (folders); i-- > 0;)
    {
      unlinkat (folders[i], name, AT_REMOVEDIR);
      close (folders[i]);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/import/finds-each-run-of-a-folder-once", test_finds_each_run_of_a_folder_once);
  g_test_add_func ("/import/links-neither-loop-nor-lead-above", test_links_neither_loop_nor_lead_above);
  g_test_add_func ("/import/says-why-nothing-was-found", test_says_why_nothing_was_found);
  g_test_add_func ("/import/unreadable-folder-does-not-stop-the-search",
                   test_unreadable_folder_does_not_stop_the_search);
  g_test_add_func ("/import/a-run-is-as-new-as-its-files", test_a_run_is_as_new_as_its_files);
  g_test_add_func ("/import/names-put-a-series-in-one-experiment", test_names_put_a_series_in_one_experiment);
  g_test_add_func ("/import/one-bad-trial-does-not-stop-the-rest", test_one_bad_trial_does_not_stop_the_rest);
  g_test_add_func ("/import/stored-content-is-known-and-names-are-never-taken-over",
                   test_stored_content_is_known_and_names_are_never_taken_over);
  g_test_add_func ("/import/cancelling-adds-nothing", test_cancelling_adds_nothing);
  g_test_add_func ("/import/odd-folder-names-are-imported", test_odd_folder_names_are_imported);
  g_test_add_func ("/import/a-folder-too-deep-is-told", test_a_folder_too_deep_is_told);
  return g_test_run ();
}
