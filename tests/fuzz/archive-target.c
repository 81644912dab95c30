/* An input is a zip or tar file. Its entries are read as for an import, but not written anywhere. */

#include "fuzz/fuzz.h"

#include "formats/ballast-archive-reader-private.h"
#include "library/import-fixtures.h"

#define MAX_BYTES (4 << 20)

static gboolean
read_entries (BallastArchiveReader *reader, GError **error)
{
  BallastAllowance allowance = { .bytes = MAX_BYTES };

  for (struct archive_entry *entry = NULL; ballast_archive_reader_next (reader, &allowance, &entry, error);)
    {
      if (entry == NULL)
        return ballast_archive_reader_finish (reader, &allowance, error);
      for (BallastArchiveBlock block = { 0 }; !block.is_end; allowance.bytes -= block.length)
        if (!ballast_archive_reader_read (reader, &block, error) ||
            !ballast_allowance_check (&allowance, block.length, error))
          return FALSE;
    }
  return FALSE;
}

gboolean
fuzz_archive (const FuzzTarget *self, const guint8 *data, gsize size)
{
  g_autofree char *path = testing_write_file (self->file_name, (const char *) data, (gssize) size);
  GError *error = NULL;
  g_autoptr (BallastArchiveReader) reader = ballast_archive_reader_open (path, NULL, NULL, &error);

  if (reader != NULL && read_entries (reader, &error))
    return TRUE;
  fuzz_check_refusal (error);
  return FALSE;
}

void
fuzz_add_archive_seeds (GArray *seeds)
{
  static const char *const names[] = { "seed.zip", "seed.tar", "seed.tar.gz", "seed.tar.xz" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = write_archive (names[i], (const char *[]){ "a/profile.0.0.0", "a/b->c", "d", NULL });

      bundle_take (seeds, g_strdup (names[i]), bundle_read_file (path, FALSE));
    }
}
