#include "support/testing.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <math.h>

static char *scratch_root;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

static void
remove_scratch (void)
{
  nftw (scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* GLib can isolate a test's folders itself, but leaks their names as it does so, which LeakSanitizer reports. */
void
testing_init (int *argc, char ***argv)
{
  static const char *const homes[] = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME" };

  (void) setlocale (LC_ALL, "");
  scratch_root = g_dir_make_tmp ("ballast-test-XXXXXX", NULL);
  g_assert_nonnull (scratch_root);
  g_assert_cmpint (atexit (remove_scratch), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (homes); i++)
    g_setenv (homes[i], scratch_root, TRUE);
  g_unsetenv ("BALLAST_LIBRARY");

  g_test_init (argc, argv, NULL);
}

char *
testing_sample_path (const char *name)
{
  g_assert_nonnull (g_getenv ("BALLAST_SAMPLES"));

  return g_build_filename (g_getenv ("BALLAST_SAMPLES"), name, NULL);
}

char *
testing_scratch_path (const char *name)
{
  char *path = g_build_filename (scratch_root, g_test_get_path (), "scratch", name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return path;
}

char *
testing_write_file (const char *name, const void *data, gssize length)
{
  g_autoptr (GError) error = NULL;
  char *path = testing_scratch_path (name);

  /* GLib 2.74 does not truncate a file that it writes in place. */
  g_unlink (path);
  g_file_set_contents_full (path, data, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return path;
}

char *
testing_write_gzip (const char *name, const void *data, gssize length)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  g_assert_true (
      g_output_stream_write_all (stream, data, length < 0 ? strlen (data) : (gsize) length, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));

  return testing_write_file (name, g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (memory)),
                             (gssize) g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (memory)));
}

GBytes *
testing_read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *content = NULL;
  gsize length = 0;

  g_file_get_contents (path, &content, &length, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (content, length);
}

BallastTrial *
testing_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  BallastTrial *trial = ballast_trial_open (path, NULL, NULL, &error);

  g_assert_no_error (error);
  return trial;
}

BallastTrial *
testing_open_sample (const char *name)
{
  g_autofree char *path = testing_sample_path (name);

  return testing_open (path);
}

void
testing_assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastTrial) trial = ballast_trial_open (path, NULL, NULL, &error);

  g_assert_null (trial);
  g_assert_nonnull (error);
  if (strstr (error->message, words) == NULL)
    g_error ("expected “%s” in “%s”", words, error->message);
}

static BallastView *
make_view (BallastTrial *trial, BallastViewKind kind)
{
  g_autoptr (GError) error = NULL;
  BallastView *view = ballast_view_new (trial, kind, &error);

  g_assert_no_error (error);
  return view;
}

static void
append_value (GString *text, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, " %s", isnan (value) ? "-" : g_ascii_formatd (digits, sizeof digits, "%.10g", value));
}

char *
testing_dump_rows (BallastView *view, const BallastMeasure *measure, guint max_depth)
{
  static const char *const bases[] = { "", " all-callers", " overlay" };
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, measure);
  GString *text = g_string_new (NULL);

  ballast_walk_set_max_depth (walk, max_depth > 0 ? max_depth : G_MAXUINT);
  for (guint row = ballast_walk_next (walk); row != BALLAST_NONE; row = ballast_walk_next (walk))
    {
      g_string_append_printf (text, "%*s%s", 2 * (int) ballast_view_get_depth (view, row), "",
                              ballast_view_get_name (view, row));
      append_value (text, ballast_view_get_value (view, row, BALLAST_QUANTITY_INCLUSIVE, measure));
      append_value (text, ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE, measure));
      g_string_append_printf (text, "%s\n", bases[ballast_view_get_basis (view, row)]);
    }
  return g_string_free (text, FALSE);
}

char *
testing_dump_view (BallastTrial *trial, BallastViewKind kind, const BallastMeasure *measure, guint max_depth)
{
  g_autoptr (BallastView) view = make_view (trial, kind);

  return testing_dump_rows (view, measure, max_depth);
}

void
testing_assert_view (BallastTrial *trial, BallastViewKind kind, const char *expected)
{
  g_autofree char *text =
      testing_dump_view (trial, kind, &(BallastMeasure){ ballast_trial_get_default_metric (trial) }, 0);

  if (!g_str_equal (text, expected))
    g_printerr ("Expected:\n%sFound:\n%s", expected, text);
  g_assert_cmpstr (text, ==, expected);
}

double
testing_flat_value (BallastTrial *trial, const char *name, BallastQuantity quantity, const BallastMeasure *measure)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastView) view = make_view (trial, BALLAST_VIEW_FLAT);
  BallastMeasure sums = { ballast_trial_get_default_metric (trial) };
  guint symbol = ballast_trial_find_procedure (trial, name, &error);

  g_assert_no_error (error);
  return ballast_view_get_value (view, ballast_view_find_symbol (view, symbol, &sums), quantity,
                                 measure != NULL ? measure : &sums);
}
