/* Cuts archives off, and changes bytes in them. With `-m thorough`, it does so at every byte. */

#include "library/import-fixtures.h"

#include "formats/ballast-archive-private.h"

#define SEED 9
#define N_PLACES 80
#define TAR_BLOCK 512

static const char *const members[] = { "a/profile.0.0.0", "a/profile.1.0.0", "a/profile.2.0.0", NULL };

static GString *
make_archive_of (const char *name, const char *const *entries)
{
  g_autofree char *path = write_archive (name, entries);
  g_autofree char *data = NULL;
  gsize length = 0;

  g_assert_true (g_file_get_contents (path, &data, &length, NULL));
  return g_string_new_len (data, (gssize) length);
}

static GString *
make_archive (const char *name)
{
  return make_archive_of (name, members);
}

/* The members' content, one after the other. NULL if the archive is refused, or its trial would get a notice. */
static GString *
unpack (const char *name, const char *data, gsize length)
{
  g_autofree char *path = testing_write_file (name, data, (gssize) length);
  g_autofree char *folder = testing_scratch_path ("private");
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  BallastAllowance allowance = ballast_archive_get_allowance (path);

  ballast_remove_unpacked (folder);
  if (!ballast_archive_unpack (path, folder, &allowance, left_out, NULL, NULL, &error))
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  if (error != NULL || left_out->len > 0)
    return NULL;

  GString *content = g_string_new (NULL);

  for (guint i = 0; members[i] != NULL; i++)
    {
      g_autofree char *member = g_build_filename (folder, members[i], NULL);
      g_autofree char *text = NULL;

      if (g_file_get_contents (member, &text, &length, NULL))
        g_string_append_len (content, text, (gssize) length);
    }
  return content;
}

/* A plain tar file has checksums for its headers alone. */
static void
change (const char *name, GString *archive, gsize place, guint8 bits, const GString *whole)
{
  archive->str[place] = (char) (archive->str[place] ^ bits);

  g_autoptr (GString) found = unpack (name, archive->str, archive->len);

  if (found != NULL && (g_str_has_suffix (name, ".tar") ? found->len != whole->len : !g_string_equal (found, whole)))
    g_error ("%s passes for whole with the bits 0x%02x of byte %zu changed", name, bits, place);
  archive->str[place] = (char) (archive->str[place] ^ bits);
}

static void
cut (const char *name, const GString *archive, gsize length, const GString *whole)
{
  g_autoptr (GString) found = unpack (name, archive->str, length);

  if (found != NULL && !g_string_equal (found, whole))
    g_error ("%s passes for whole when cut to %zu bytes", name, length);
}

static void
test_damage_shows (gconstpointer name)
{
  g_autoptr (GString) archive = make_archive (name);
  g_autoptr (GString) whole = unpack (name, archive->str, archive->len);
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  gsize length = archive->len;

  g_assert_cmpuint (whole->len, >, 0);
  while (archive->str[length - 1] == '\0')
    length--;

  gsize n_places = g_test_thorough () ? length : MIN (length, N_PLACES);

  for (gsize i = 0; i < n_places; i++)
    {
      gsize place = n_places == length ? i : (i * length + g_rand_int_range (random, 0, (int) length)) / n_places;

      cut (name, archive, place, whole);
      change (name, archive, place, g_rand_int_range (random, 1, 256), whole);
      for (guint bit = 0; bit < 8; bit++)
        if (g_test_thorough () || bit == i % 8)
          change (name, archive, place, 1 << bit, whole);
    }
  for (gsize place = 0; place < archive->len; place += TAR_BLOCK)
    cut (name, archive, place, whole);

  g_free (testing_write_file (name, archive->str, (gssize) length / 2));
  assert_search (name, "run.*: *\n");
}

/* A copy that failed half-way leaves such holes, and tar's end mark is made of zeros too. */
static void
test_a_hole_is_not_the_end_of_a_tar_file (void)
{
  g_autoptr (GString) archive = make_archive ("run.tar");
  char *second = memmem (archive->str, archive->len, members[1], strlen (members[1]));

  memset (second, 0, TAR_BLOCK);
  g_assert_null (unpack ("run.tar", archive->str, archive->len));
}

static void
test_joined_files_are_read_whole (gconstpointer name)
{
  g_autoptr (GString) single = make_archive (name);
  g_autoptr (GString) whole = unpack (name, single->str, single->len);
  g_autoptr (GString) joined = g_string_new (NULL);

  for (guint i = 0; members[i] != NULL; i++)
    {
      g_autoptr (GString) part = make_archive_of (name, (const char *[]){ members[i], NULL });

      g_string_append_len (joined, part->str, (gssize) part->len);
    }

  g_autoptr (GString) found = unpack (name, joined->str, joined->len);

  g_assert_cmpstr (found->str, ==, whole->str);
}

static void
test_a_changed_name_in_a_zip_shows (void)
{
  g_autoptr (GString) archive = make_archive ("run.zip");
  char *last = memmem (archive->str, archive->len, members[2], strlen (members[2]));

  last[0] = 'b';
  g_free (testing_write_file ("run.zip", archive->str, (gssize) archive->len));
  assert_search ("run.zip", "run.zip: The archive is damaged*\n");
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "run.tar", "run.tar.gz", "run.tar.bz2", "run.tar.xz", "run.zip" };

  testing_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *test = g_strconcat ("/archive-damage/shows/", names[i], NULL);

      g_test_add_data_func (test, names[i], test_damage_shows);
    }
  g_test_add_func ("/archive-damage/a-hole-is-not-the-end-of-a-tar-file", test_a_hole_is_not_the_end_of_a_tar_file);
  g_test_add_data_func ("/archive-damage/joined-files-are-read-whole/tar", "run.tar", test_joined_files_are_read_whole);
  g_test_add_data_func ("/archive-damage/joined-files-are-read-whole/xz", "run.tar.xz",
                        test_joined_files_are_read_whole);
  g_test_add_func ("/archive-damage/a-changed-name-in-a-zip-shows", test_a_changed_name_in_a_zip_shows);
  return g_test_run ();
}
