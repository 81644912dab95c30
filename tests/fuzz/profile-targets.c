/* The readers' targets. An input is a bundle, of which a folder is made. */

#include "fuzz/fuzz.h"

#include "formats/ballast-codec-private.h"
#include "formats/ballast-read-private.h"
#include "formats/cube-writer.h"
#include "record/ballast-record-layout-private.h"
#include "signatures/ballast-fit-private.h"

GArray *
fuzz_make_files (const FuzzTarget *target, const guint8 *data, gsize size)
{
  GArray *files = bundle_split (data, size, target->file_name);

  if (target->wrap != NULL)
    target->wrap (files);
  return files;
}

char *
fuzz_write_profile (const GArray *files, const char *folder)
{
  bundle_write_folder (files, folder);
  return g_build_filename (folder, files->len == 1 ? g_array_index (files, BundleFile, 0).name : NULL, NULL);
}

BallastTrial *
fuzz_open_files (const GArray *files)
{
  g_autofree char *folder = testing_scratch_path ("input");
  g_autofree char *path = fuzz_write_profile (files, folder);
  GError *error = NULL;

  /* All is copied, because AddressSanitizer does not see a read past the end of a mapped file. */
  BallastTrial *trial = ballast_read_profile (path, BALLAST_DEFAULT_TOLERANCE, G_MAXSIZE, NULL, NULL, &error);

  if (trial == NULL)
    fuzz_check_refusal (error);
  else
    g_assert_no_error (error);
  return trial;
}

gboolean
fuzz_profile (const FuzzTarget *self, const guint8 *data, gsize size)
{
  g_autoptr (GArray) files = fuzz_make_files (self, data, size);
  g_autoptr (BallastTrial) trial = fuzz_open_files (files);

  if (trial != NULL)
    fuzz_exercise (trial);
  return trial != NULL;
}

/* Several files are the archive's members, so that one can grow without breaking it. */
void
fuzz_wrap_cube (GArray *files)
{
  static const guint8 end_mark[1024];

  if (files->len < 2)
    return;

  GByteArray *archive = g_byte_array_new ();

  for (guint i = 0; i < files->len; i++)
    {
      const BundleFile *member = &g_array_index (files, BundleFile, i);

      cube_add_member (archive, member->name, member->content->data, member->content->len);
    }
  g_array_set_size (files, 0);
  bundle_take (files, g_strdup ("profile.cubex"), g_byte_array_append (archive, end_mark, sizeof end_mark));
}

/* A block that is too long, or leaves too little for another, is made to end with the file. */
static void
seal_blocks (GByteArray *file)
{
  guint32 header[2];

  for (gsize at = BALLAST_RECORD_MAGIC_LENGTH + sizeof (guint32); at + sizeof header <= file->len;)
    {
      gsize left = file->len - at - sizeof header;

      memcpy (header, file->data + at, sizeof header);

      gsize length = GUINT32_FROM_LE (header[0]) + sizeof header > left ? left : GUINT32_FROM_LE (header[0]);

      header[0] = GUINT32_TO_LE (length);
      header[1] = GUINT32_TO_LE (ballast_codec_crc32 (file->data + at + sizeof header, length));
      memcpy (file->data + at, header, sizeof header);
      at += sizeof header + length;
    }
}

void
fuzz_wrap_recording (GArray *files)
{
  for (guint i = 0; i < files->len; i++)
    seal_blocks (g_array_index (files, BundleFile, i).content);
}
