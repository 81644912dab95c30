/*
 * Cuts off each file of every sample and of every reader's seeds, and changes bytes in it. With `-m thorough`, it does
 * so in many more places.
 */

#include "fuzz/fuzz.h"

#define SEED 9

/* How many bytes are read for one profile, as far as each file still gets its turn. */
#define WORK (g_test_thorough () ? 8e6 : 0.3e6)

/* What opening a profile costs, counted in bytes read. */
#define WORK_OF_OPENING 6000

typedef struct
{
  const char *name;
  char *folder;
  char *path;
  const char *format;
  GStrv notices;
  char *fingerprint;
  guint n_threads; /* 0 if their number only follows from the values */
} Whole;

static gboolean
has_new_notice (const Whole *whole, BallastTrial *trial)
{
  for (const char *const *notice = ballast_trial_get_notices (trial); *notice != NULL; notice++)
    if (!g_strv_contains ((const char *const *) whole->notices, *notice))
      return TRUE;
  return FALSE;
}

/* Returns the trial, if it opens as if nothing were wrong but is not the same. */
static BallastTrial *
open_damaged (const Whole *whole, const BundleFile *file, const guint8 *data, gsize size)
{
  g_autofree char *path = g_build_filename (whole->folder, file->name, NULL);
  g_autoptr (GError) error = NULL;

  bundle_write_file (path, data, size);

  g_autoptr (BallastTrial) trial = ballast_trial_open (whole->path, NULL, NULL, &error);

  if (trial == NULL)
    {
      g_assert_nonnull (strstr (error->message, whole->folder));
      fuzz_check_refusal (g_steal_pointer (&error));
      return NULL;
    }
  fuzz_exercise (trial);
  if (has_new_notice (whole, trial))
    return NULL;

  g_autofree char *fingerprint = ballast_library_fingerprint (trial, NULL, NULL);

  return fingerprint == NULL || g_str_equal (fingerprint, whole->fingerprint) ? NULL : g_steal_pointer (&trial);
}

static gboolean
is_gzip (const BundleFile *file)
{
  return file->content->len >= 2 && memcmp (file->content->data, "\x1f\x8b", 2) == 0;
}

/* Each of these is in the manual. */
static gboolean
is_cut_unmarked (const Whole *whole, const BundleFile *file, gsize size)
{
  g_autofree char *text = g_strchomp (g_strndup ((const char *) file->content->data, size));

  if (is_gzip (file))
    return FALSE;
  if (g_str_equal (whole->format, "tau-text"))
    return g_str_has_suffix (text, " aggregates");
  if (g_str_equal (whole->format, "tau-snapshot"))
    return g_str_has_suffix (text, "</profile_xml>") && strstr (text, "<name>final</name>") != NULL;
  if (g_str_equal (whole->format, "folded"))
    return g_regex_match_simple (" [0-9.e]+$", text, 0, 0);
  return g_str_has_suffix (file->name, ".yaml");
}

static void
cut (const Whole *whole, const BundleFile *file, gsize size)
{
  g_autoptr (BallastTrial) trial = open_damaged (whole, file, file->content->data, size);

  if (trial != NULL && !is_cut_unmarked (whole, file, size))
    g_error ("%s: %s passes for whole when cut to %zu bytes", whole->name, file->name, size);
}

/* Without a checksum, a name or a digit can change unseen. A thread must not get lost that way. */
static void
change (const Whole *whole, const BundleFile *file, gsize place, GRand *random)
{
  static const char telling[] = "\0\xff<>&\"/ \n-09E";
  g_autofree guint8 *bytes = g_memdup2 (file->content->data, file->content->len);

  bytes[place] = g_rand_boolean (random) ? bytes[place] ^ 1 << g_rand_int_range (random, 0, 8)
                                         : telling[g_rand_int_range (random, 0, sizeof telling - 1)];

  g_autoptr (BallastTrial) trial = open_damaged (whole, file, bytes, file->content->len);
  gboolean has_checksum = is_gzip (file) || g_str_equal (whole->format, "recording");

  if (trial != NULL && (has_checksum || ballast_trial_get_n_threads (trial) < whole->n_threads))
    g_error ("%s: %s passes for whole with 0x%02x at byte %zu", whole->name, file->name, bytes[place], place);
}

/* Every other place follows a line, where a cut is hardest to see. */
static void
damage_file (const Whole *whole, const BundleFile *file, guint n_places, GRand *random)
{
  g_autofree char *path = g_build_filename (whole->folder, file->name, NULL);
  guint size = file->content->len;

  n_places = MIN (n_places, size);
  for (guint i = 0; i < n_places; i++)
    {
      gsize place = (i * (gsize) size + g_rand_int_range (random, 0, (int) size)) / n_places;
      const guint8 *line_end = memchr (file->content->data + place, '\n', size - place);

      if (n_places == size)
        place = i;
      else if (line_end != NULL && g_rand_boolean (random))
        place = MIN (line_end + 1 - file->content->data, size - 1);
      cut (whole, file, place);
      change (whole, file, g_rand_int_range (random, 0, (int) size), random);
    }
  bundle_write_file (path, file->content->data, size);
}

static void
damage_profile (const char *name, const GArray *files)
{
  g_autofree char *folder = testing_scratch_path ("profile");
  g_autofree char *path = fuzz_write_profile (files, folder);
  g_autoptr (BallastTrial) trial = testing_open (path);
  g_autofree char *fingerprint = ballast_library_fingerprint (trial, NULL, NULL);
  g_auto (GStrv) notices = g_strdupv ((GStrv) ballast_trial_get_notices (trial));
  guint n_threads = ballast_trial_has_thread_values (trial, 0) ? ballast_trial_get_n_threads (trial) : 0;
  Whole whole = {
    name, folder, path, ballast_trial_get_format (trial), notices, fingerprint, n_threads,
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED + g_str_hash (name));
  double work = WORK_OF_OPENING;

  g_clear_object (&trial);
  for (guint i = 0; i < files->len; i++)
    work += g_array_index (files, BundleFile, i).content->len;
  for (guint i = 0; i < files->len; i++)
    damage_file (&whole, &g_array_index (files, BundleFile, i), (guint) (WORK / 2 / work / files->len) + 1, random);
}

/* The binary files of HPCToolkit are mapped, and so cannot be gzipped. */
static void
gzip_files (GArray *files)
{
  for (guint i = 0; i < files->len; i++)
    {
      BundleFile *file = &g_array_index (files, BundleFile, i);

      if (g_str_has_suffix (file->name, "db") || g_str_has_suffix (file->name, ".yaml"))
        continue;

      g_autofree char *path = testing_write_gzip ("gzipped", file->content->data, file->content->len);

      g_byte_array_unref (file->content);
      file->content = bundle_read_file (path, FALSE);
    }
}

static void
test_seeds (gconstpointer target)
{
  g_autoptr (GArray) seeds = fuzz_read_inputs (target, "seeds");

  for (guint i = 0; i < seeds->len; i++)
    {
      const BundleFile *seed = &g_array_index (seeds, BundleFile, i);
      g_autoptr (GArray) files = fuzz_make_files (target, seed->content->data, seed->content->len);
      g_autofree char *gzipped_name = g_strconcat (seed->name, ", gzipped", NULL);

      damage_profile (seed->name, files);
      if (i > 0 && !g_test_thorough ())
        continue;
      gzip_files (files);
      damage_profile (gzipped_name, files);
    }
}

static void
test_sample (gconstpointer path)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autoptr (GArray) files = is_folder ? bundle_read_folder (path) : bundle_new ();
  g_autofree char *name = g_path_get_basename (path);

  if (!is_folder)
    bundle_take (files, g_strdup (name), bundle_read_file (path, FALSE));
  damage_profile (name, files);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  fuzz_effort = g_test_thorough () ? FUZZ_ANALYSIS : FUZZ_VIEWS;

  g_autofree char *folder = testing_sample_path (NULL);
  g_autoptr (GPtrArray) samples = ballast_find_profiles ((const char *[]){ folder, NULL }, 3, 0, NULL, NULL);

  g_assert_cmpuint (samples->len, >, 0);
  for (guint i = 0; i < samples->len; i++)
    {
      const char *path = ballast_found_get_path (samples->pdata[i]);
      g_autofree char *test = g_strconcat ("/damage/sample", g_strrstr (path, "/samples/") + strlen ("/samples"), NULL);

      g_test_add_data_func (test, path, test_sample);
    }
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *test = g_strconcat ("/damage/seeds/", target->name, NULL);

      if (target->run == fuzz_profile)
        g_test_add_data_func (test, target, test_seeds);
    }

  return g_test_run ();
}
