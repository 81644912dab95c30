#include "support/testing.h"

#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void
assert_list (char **list, const char *expected)
{
  g_auto (GStrv) owned = list;

  g_assert_nonnull (list);

  g_autofree char *text = g_strjoinv ("|", list);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_rules (BallastSaved *saved, const char *name, const char *expected)
{
  g_autoptr (BallastFilter) filter = ballast_saved_load_filter (saved, name, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_nonnull (filter);
  for (guint i = 0; i < ballast_filter_get_n_rules (filter); i++)
    {
      BallastFilterAction action = BALLAST_FILTER_HIDE;
      BallastFilterField field = BALLAST_FILTER_NAME;
      const char *pattern = ballast_filter_get_rule (filter, i, &action, &field);

      g_string_append_printf (text, "%d%d(%s)", action, field, pattern);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static gboolean
save_filter (BallastSaved *saved, const char *name, const char *pattern, GError **error)
{
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  if (pattern != NULL)
    ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE_BELOW, BALLAST_FILTER_MODULE, pattern);
  return ballast_saved_save_filter (saved, name, filter, error);
}

static BallastSaved *
open_own (void)
{
  g_autofree char *path = testing_scratch_path ("saved.ini");

  return ballast_saved_new (path);
}

static void
test_filters (void)
{
  g_autoptr (BallastSaved) saved = ballast_saved_new (NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_str_has_prefix (ballast_saved_get_path (saved), g_get_user_data_dir ()));
  assert_list (ballast_saved_list_filters (saved, NULL), "");
  g_assert_false (g_file_test (ballast_saved_get_path (saved), G_FILE_TEST_EXISTS));

  g_assert_true (save_filter (saved, "b", "old", NULL));
  g_assert_true (save_filter (saved, "a", NULL, NULL));
  g_assert_true (save_filter (saved, "b", "new", NULL));
  assert_list (ballast_saved_list_filters (saved, NULL), "a|b");
  assert_rules (saved, "a", "");
  assert_rules (saved, "b", "12(new)");

  g_assert_true (ballast_saved_remove_filter (saved, "a", NULL));
  assert_list (ballast_saved_list_filters (saved, NULL), "b");
  g_assert_null (ballast_saved_load_filter (saved, "a", &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND);
}

static void
test_odd_text_survives (void)
{
  static const char *const texts[] = { "[a]", "a=b", "a\nb\r", " a ", "a;b\\;", "#a", "%41", "naïve", "\t", "" };
  g_autoptr (BallastSaved) saved = open_own ();

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path = g_strconcat ("/runs/\xe9", texts[i], NULL);
      g_autofree char *pattern = g_strconcat ("*", texts[i], "*", NULL);
      g_autofree char *rule = g_strdup_printf ("12(%s)", pattern);
      g_autofree char *pair = g_strjoin ("|", texts[i], texts[i], NULL);
      g_autofree char *mapping = g_strjoin ("|", texts[i], path, NULL);

      g_assert_true (save_filter (saved, texts[i], pattern, NULL));
      g_assert_true (ballast_saved_save_metric (saved, path, texts[i], texts[i], NULL));
      g_assert_true (ballast_saved_save_mapping (saved, texts[i], path, NULL));

      assert_list (ballast_saved_list_filters (saved, NULL), texts[i]);
      assert_rules (saved, texts[i], rule);
      assert_list (ballast_saved_list_metrics (saved, path, NULL), pair);
      assert_list (ballast_saved_list_mappings (saved, NULL), mapping);

      g_assert_true (ballast_saved_remove_filter (saved, texts[i], NULL));
      g_assert_true (ballast_saved_remove_mapping (saved, texts[i], path, NULL));
    }
}

static void
test_metrics_keep_their_order_and_follow_links (void)
{
  g_autoptr (BallastSaved) saved = open_own ();
  g_autofree char *profile = testing_write_file ("run.ppk", "", 0);
  g_autofree char *alias = testing_scratch_path ("latest");

  g_assert_no_errno (symlink (profile, alias));
  g_assert_true (ballast_saved_save_metric (saved, profile, "z", "1", NULL));
  g_assert_true (ballast_saved_save_metric (saved, alias, "a", "2", NULL));
  g_assert_true (ballast_saved_save_metric (saved, profile, "z", "3", NULL));
  assert_list (ballast_saved_list_metrics (saved, alias, NULL), "z|3|a|2");
  assert_list (ballast_saved_list_metrics (saved, "/another", NULL), "");

  g_assert_true (ballast_saved_remove_metric (saved, alias, "z", NULL));
  assert_list (ballast_saved_list_metrics (saved, profile, NULL), "a|2");
}

static void
test_newest_mapping_comes_first (void)
{
  g_autoptr (BallastSaved) saved = open_own ();

  g_assert_true (ballast_saved_save_mapping (saved, "/a", "/x", NULL));
  g_assert_true (ballast_saved_save_mapping (saved, "/a", "/y", NULL));
  assert_list (ballast_saved_list_mappings (saved, NULL), "/a|/y|/a|/x");
  g_assert_true (ballast_saved_save_mapping (saved, "/a", "/x", NULL));
  assert_list (ballast_saved_list_mappings (saved, NULL), "/a|/x|/a|/y");
}

static void
test_version_1_opens (void)
{
  g_autofree char *path = testing_sample_path ("../../tests/library/saved-1.ini");
  g_autoptr (BallastSaved) saved = ballast_saved_new (path);

  assert_list (ballast_saved_list_filters (saved, NULL), "No [runtime]\nnoise");
  assert_rules (saved, "No [runtime]\nnoise", "10(MPI_*)01(*.h)22(libc.so*)03(a;b)");
  assert_list (ballast_saved_list_metrics (saved, "/runs/caf\xe9", NULL),
               "IPC|{instructions}/{cycles}|Twice|2 * {IPC}");
  assert_list (ballast_saved_list_mappings (saved, NULL), "/build|/home/me");
}

static void
test_edited_file_keeps_its_link_and_comments (void)
{
  g_autofree char *path = testing_write_file (
      "real.ini", "\xef\xbb\xbf# mine\r\n[Ballast]\r\nversion = 1\r\n\r\n[sources]\r\nmappings = /a;/b\r\n", -1);
  g_autofree char *alias = testing_scratch_path ("saved.ini");
  g_autoptr (BallastSaved) saved = ballast_saved_new (alias);
  g_autofree char *text = NULL;

  g_assert_no_errno (symlink (path, alias));
  g_assert_true (save_filter (saved, "added", "*", NULL));
  assert_list (ballast_saved_list_mappings (saved, NULL), "/a|/b");
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (strstr (text, "# mine") != NULL && strstr (text, "added") != NULL);
}

static void
assert_left_alone (const char *content, BallastError code)
{
  g_autofree char *path = testing_write_file ("saved.ini", content, -1);
  g_autoptr (BallastSaved) saved = ballast_saved_new (path);
  g_autoptr (GError) read_error = NULL;
  g_autoptr (GError) write_error = NULL;
  g_autofree char *after = NULL;

  g_assert_null (ballast_saved_list_mappings (saved, &read_error));
  g_assert_error (read_error, BALLAST_ERROR, (int) code);
  g_assert_nonnull (strstr (read_error->message, path));
  g_assert_false (ballast_saved_save_mapping (saved, "/a", "/b", &write_error));
  g_assert_error (write_error, BALLAST_ERROR, (int) code);
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  g_assert_cmpstr (after, ==, content);
}

static void
test_newer_or_damaged_file_is_left_alone (void)
{
  assert_left_alone ("[Ballast]\nversion=2\n", BALLAST_ERROR_UNSUPPORTED);
  assert_left_alone ("[Ballast]\nversion=1\n[filter a", BALLAST_ERROR_DAMAGED);
  assert_left_alone ("[other]\nkey=1\n", BALLAST_ERROR_DAMAGED);
  assert_left_alone ("\xff\xfe#", BALLAST_ERROR_DAMAGED);
  assert_left_alone ("[Ballast]\nversion=1\n[sources]\nmappings=/a;\n", BALLAST_ERROR_DAMAGED);
  assert_left_alone ("[Ballast]\nversion=1\n[sources]\nmappings=/a;%zz;\n", BALLAST_ERROR_DAMAGED);
}

static void
test_as_an_editor_leaves_it (void)
{
  static const char *const texts[] = {
    "[Ballast] \rversion=1\t\r[filter \"x\" #1]\rrules=hide;name;é*; \r",
    "[Ballast]\n  version = 1\n\n[filter \"x\" #1]\n  rules = hide;name;é*  ",
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (texts); i++)
    {
      gsize length = 0;
      g_autofree char *text = g_convert (texts[i / 2], -1, i % 2 ? "UTF-16" : "UTF-8", "UTF-8", NULL, &length, NULL);
      g_autofree char *path = testing_write_file ("saved.ini", text, (gssize) length);
      g_autoptr (BallastSaved) saved = ballast_saved_new (path);
      g_autoptr (GError) error = NULL;
      g_autoptr (BallastFilter) filter = ballast_saved_load_filter (saved, "\"x\" #1", &error);

      g_assert_no_error (error);
      g_assert_cmpuint (ballast_filter_get_n_rules (filter), ==, 1);
      g_assert_cmpstr (ballast_filter_get_rule (filter, 0, &(BallastFilterAction){ 0 }, &(BallastFilterField){ 0 }), ==,
                       "é*");
    }
}

static void
test_limit_of_size (void)
{
  if (!testing_under_memory_cap (192))
    return;

  g_autofree char *path = testing_write_file ("saved.ini", "", -1);
  g_autofree char *vast = g_strnfill (6 << 20, '%');
  g_autoptr (BallastSaved) saved = ballast_saved_new (path);
  g_autoptr (GError) write_error = NULL;
  g_autoptr (GError) read_error = NULL;

  g_assert_false (ballast_saved_save_mapping (saved, "/a", vast, &write_error));
  g_assert_error (write_error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
  assert_list (ballast_saved_list_mappings (saved, NULL), "");

  g_assert_no_errno (truncate (path, 1 << 30));
  g_assert_null (ballast_saved_list_mappings (saved, &read_error));
  g_assert_error (read_error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

static void
test_processes_lose_nothing (void)
{
  enum
  {
    N_PROCESSES = 4,
    N_EACH = 15,
  };
  g_autoptr (BallastSaved) saved = open_own ();
  int status = 0;

  for (guint process = 0; process < N_PROCESSES; process++)
    if (fork () == 0)
      {
        for (guint i = 0; i < N_EACH; i++)
          {
            g_autofree char *name = g_strdup_printf ("%u-%u", process, i);

            g_assert_true (save_filter (saved, name, "*", NULL));
          }
        _exit (0);
      }
  while (wait (&status) > 0)
    g_assert_cmpint (status, ==, 0);

  g_auto (GStrv) names = ballast_saved_list_filters (saved, NULL);

  g_assert_cmpuint (g_strv_length (names), ==, N_PROCESSES * N_EACH);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/saved/filters", test_filters);
  g_test_add_func ("/saved/odd-text-survives", test_odd_text_survives);
  g_test_add_func ("/saved/metrics-keep-their-order-and-follow-links", test_metrics_keep_their_order_and_follow_links);
  g_test_add_func ("/saved/newest-mapping-comes-first", test_newest_mapping_comes_first);
  g_test_add_func ("/saved/version-1-opens", test_version_1_opens);
  g_test_add_func ("/saved/edited-file-keeps-its-link-and-comments", test_edited_file_keeps_its_link_and_comments);
  g_test_add_func ("/saved/as-an-editor-leaves-it", test_as_an_editor_leaves_it);
  g_test_add_func ("/saved/limit-of-size", test_limit_of_size);
  g_test_add_func ("/saved/newer-or-damaged-file-is-left-alone", test_newer_or_damaged_file_is_left_alone);
  g_test_add_func ("/saved/processes-lose-nothing", test_processes_lose_nothing);
  return g_test_run ();
}
