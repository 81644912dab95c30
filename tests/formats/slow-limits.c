/* Limits that take seconds or gigabytes to reach. Each case prints what its refusal took. */

#include "formats/limit-fixtures.h"
#include "library/import-fixtures.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static void
report (clock_t start)
{
  struct rusage usage;

  g_assert_no_errno (getrusage (RUSAGE_SELF, &usage));
  g_printerr ("# %s: %.1f CPU-seconds, %ld MiB at the peak\n", g_test_get_path (),
              (double) (clock () - start) / CLOCKS_PER_SEC, usage.ru_maxrss >> 10);
}

static void
assert_refused (const char *name, const char *words)
{
  clock_t start = clock ();

  fixture_assert_refused (name, words);
  report (start);
}

static void
test_tau_call_paths (void)
{
  if (!testing_under_memory_cap (4096))
    return;

  g_autofree char *timer = limit_repeat ("\n\"main%u", " => f", 199999, "\" 1 0 5 5 0");
  g_autofree char *text = limit_repeat (LIMIT_TAU_HEADER (102), timer, 102, "\n0 aggregates\n");

  fixture_write ("run/profile.0.0.0", text);
  g_clear_pointer (&text, g_free);
  assert_refused ("run", "past the limit of 20000000 call paths");
}

static void
test_tau_xml_values (void)
{
  if (!testing_under_memory_cap (2200))
    return;

  limit_write_bomb ("a.xml",
                    &(LimitBomb){ LIMIT_TAU_XML_START "<interval_data metrics='0'>", "0 1 0 5 5\n", NULL, 1025 });
  assert_refused ("a.xml", "values are past the limit of 1024 MiB");
}

static void
test_trace_fits (void)
{
  if (!testing_under_memory_cap (4608))
    return;

  limit_write_trace (249, 40002);
  assert_refused ("run", "times its metrics, are past the limit of 10000000");
}

/* The smaller file may inflate to 1 GB, and the larger one to 500 times its size. */
static void
test_gzip_expansion (gconstpointer mebibytes)
{
  if (!testing_under_memory_cap (32))
    return;

  g_autofree char *blank_line = limit_repeat ("", " ", 65535, "\n");

  limit_write_bomb ("a.folded.gz", &(LimitBomb){ "main;f 1\n", blank_line, NULL, GPOINTER_TO_UINT (mebibytes), TRUE });
  assert_refused ("a.folded.gz", "more than 500 times its size");
}

static void
test_cube_elements (gconstpointer data)
{
  const char *const *parts = data;

  if (!testing_under_memory_cap (2560))
    return;

  g_autofree char *xml = limit_repeat (parts[0], parts[1], 10000001, "");

  limit_write_cube (xml, 1);
  g_clear_pointer (&xml, g_free);
  assert_refused ("a.cubex", parts[2]);
}

static void
test_standard_input (void)
{
  if (!testing_under_memory_cap (16))
    return;

  clock_t start = clock ();

  g_assert_nonnull (freopen ("/dev/zero", "r", stdin));
  testing_assert_refused ("-", "more than 16 GiB");
  report (start);
}

static void
test_archive_entries (void)
{
  enum
  {
    HEADER_SIZE = 512,
    BATCH = 2000,
  };

  if (!testing_under_memory_cap (32))
    return;

  g_autofree char *path = write_archive ("one.tar", (const char *[]){ "a==a", NULL });
  g_autofree char *header = NULL;
  g_autoptr (GString) headers = g_string_new (NULL);
  g_autoptr (GString) file = g_string_new (NULL);

  g_assert_true (g_file_get_contents (path, &header, NULL, NULL));
  for (guint i = 0; i < BATCH; i++)
    g_string_append_len (headers, header, HEADER_SIZE);
  for (guint i = 0; i <= 2000000 / BATCH; i++)
    limit_append_gzip (file, headers->str, headers->len, FALSE);
  g_free (testing_write_file ("many.tar.gz", file->str, (gssize) file->len));

  clock_t start = clock ();

  assert_search ("many.tar.gz", "many.tar.gz: The archive has more than 2000000 entries*");
  report (start);
}

static void
test_folders_in_a_search (void)
{
  if (!testing_under_memory_cap (128))
    return;

  g_autofree char *root = testing_scratch_path ("tree");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 200000; i++)
    {
      g_autofree char *folder = g_strdup_printf ("%s/%u/%u", root, i / 1000, i);

      g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
    }

  clock_t start = clock ();

  g_assert_null (ballast_find_profiles ((const char *[]){ root, NULL }, 3, 0, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
  report (start);
}

int
main (int argc, char **argv)
{
  static const char *const regions[] = { LIMIT_CUBE_METRICS "<program>", "<region id='%u'/>", "10000000 for <region>" };
  static const char *const paths[] = { LIMIT_CUBE_METRICS "<program><region id='0'/>", "<cnode calleeId='0'/>",
                                       "10000000 for <cnode>" };
  static const char *const locations[] = { LIMIT_CUBE_METRICS "<system><locationgroup>", "<location Id='%u'/>",
                                           "10000000 for <location>" };

  testing_init (&argc, &argv);
  g_test_add_func ("/slow-limits/tau-call-paths", test_tau_call_paths);
  g_test_add_func ("/slow-limits/tau-xml-values", test_tau_xml_values);
  g_test_add_func ("/slow-limits/trace-fits", test_trace_fits);
  g_test_add_data_func ("/slow-limits/gzip-past-1-gb", GUINT_TO_POINTER (1000), test_gzip_expansion);
  g_test_add_data_func ("/slow-limits/gzip-past-500-times", GUINT_TO_POINTER (2200), test_gzip_expansion);
  g_test_add_data_func ("/slow-limits/cube-regions", regions, test_cube_elements);
  g_test_add_data_func ("/slow-limits/cube-call-paths", paths, test_cube_elements);
  g_test_add_data_func ("/slow-limits/cube-locations", locations, test_cube_elements);
  g_test_add_func ("/slow-limits/standard-input", test_standard_input);
  g_test_add_func ("/slow-limits/archive-entries", test_archive_entries);
  g_test_add_func ("/slow-limits/folders-in-a-search", test_folders_in_a_search);
  return g_test_run ();
}
