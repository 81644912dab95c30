#include "library/import-fixtures.h"

#include <archive.h>
#include <archive_entry.h>

char *
make_profile (const char *program, guint cost)
{
  return g_strdup_printf ("1 templated_functions_MULTI_TIME\n"
                          "# Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute><name>Executable</name>"
                          "<value>%s</value></attribute></metadata>\n"
                          "\"main\" 1 0 %u %u 0 GROUP=\"TAU_USER\" \n0 aggregates\n",
                          program, cost, cost);
}

void
write_text (const char *name, const char *text)
{
  g_free (testing_write_file (name, text, -1));
}

GStrv
dup_scratch_paths (const char *names)
{
  GStrv paths = g_strsplit (names, " ", -1);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = paths[i];

      paths[i] = testing_scratch_path (name);
    }
  return paths;
}

void
assert_lines (GString *lines, const char *expected)
{
  g_autofree char *folder = testing_scratch_path ("x");

  folder[strlen (folder) - 1] = '\0';
  g_string_replace (lines, folder, "", 0);
  if (!g_pattern_match_simple (expected, lines->str))
    g_assert_cmpstr (lines->str, ==, expected);
}

BallastLibrary *
open_library (void)
{
  g_autofree char *path = testing_scratch_path ("library.db");

  return ballast_library_new (path);
}

BallastImport *
search (const char *names)
{
  g_autoptr (BallastLibrary) library = open_library ();
  g_auto (GStrv) paths = dup_scratch_paths (names);
  g_autoptr (GError) error = NULL;
  BallastImport *import = ballast_import_new (library);

  ballast_import_search (import, (const char *const *) paths, NULL, &error);
  g_assert_no_error (error);
  return import;
}

void
assert_items (BallastImport *import, const char *expected)
{
  GPtrArray *items = ballast_import_get_items (import);
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      BallastImportItem *item = items->pdata[i];
      BallastImportState state = ballast_import_item_get_state (item);
      g_autofree char *message = ballast_import_item_dup_message (item);

      if (state == BALLAST_IMPORT_READY || state == BALLAST_IMPORT_DONE)
        g_string_append_printf (lines, "%s%s/%s/%s\n", state == BALLAST_IMPORT_DONE ? "+" : "",
                                ballast_import_item_get_application (item), ballast_import_item_get_experiment (item),
                                ballast_import_item_get_name (item));
      else
        g_string_append_printf (lines, "%s: %s\n", ballast_import_item_get_location (item), message);
    }
  assert_lines (lines, expected);
}

void
assert_search (const char *names, const char *expected)
{
  g_autoptr (BallastImport) import = search (names);

  assert_items (import, expected);
}

void
assert_run (BallastImport *import, const char *expected)
{
  g_assert_true (ballast_import_run (import, NULL, NULL));
  assert_items (import, expected);
}

char *
write_archive (const char *name, const char *const *entries)
{
  char *path = testing_scratch_path (name);
  struct archive *archive = archive_write_new ();

  g_assert_cmpint (archive_write_set_format_filter_by_ext (archive, name), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_open_filename (archive, path), ==, ARCHIVE_OK);
  for (guint i = 0; entries[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_regex_split_simple ("(->|==|<<)", entries[i], G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
      struct archive_entry *entry = archive_entry_new ();
      g_autofree char *data = parts[1] == NULL ? make_profile ("lu", g_str_hash (parts[0]) % 10000) : NULL;
      gsize length = data != NULL ? strlen (data) : 0;

      archive_entry_set_pathname (entry, parts[0]);
      archive_entry_set_mode (entry, (g_strcmp0 (parts[1], "->") == 0 ? AE_IFLNK : AE_IFREG) | 0644);
      if (g_strcmp0 (parts[1], "->") == 0)
        archive_entry_set_symlink (entry, parts[2]);
      else if (g_strcmp0 (parts[1], "==") == 0)
        archive_entry_set_hardlink (entry, parts[2]);
      else if (parts[1] != NULL)
        {
          g_autofree char *file = testing_scratch_path (parts[2]);

          g_assert_true (g_file_get_contents (file, &data, &length, NULL));
        }
      archive_entry_set_size (entry, (la_int64_t) length);
      g_assert_cmpint (archive_write_header (archive, entry), >=, ARCHIVE_WARN);
      if (length > 0)
        archive_write_data (archive, data, length);
      archive_entry_free (entry);
    }
  g_assert_cmpint (archive_write_free (archive), ==, ARCHIVE_OK);
  return path;
}
