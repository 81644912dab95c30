/*
 * A changed byte could pass for a measurement. libarchive does not verify gzip's checksum, and stops at tar's end mark,
 * which can be before that of another compression. So the file is decompressed apart, and to its end.
 */

#include "formats/ballast-archive-reader-private.h"

#include "formats/ballast-input-private.h"
#include "formats/ballast-reserved-private.h"
#include "formats/ballast-text-private.h"
#include "formats/ballast-zip-directory-private.h"

#include <archive.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <locale.h>

#define BLOCK_SIZE 65536

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

struct _BallastArchiveReader
{
  Archive *archive;
  char *path;
  guint n_entries;
  goffset size;
  BallastProgress *progress;
  GCancellable *cancellable;
  locale_t unicode;
  locale_t outer_locale;

  /* At most one of the two. */
  BallastInput *gzip;
  Archive *decompressor;
  gboolean is_decompressed;
  GError *fault;

  /* Set outside the entries' content, where nobody else counts what is unpacked. */
  BallastAllowance *allowance;
};

gsize
ballast_archive_count_ending (const char *name)
{
  static const char *const endings[] = {
    ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz", ".tar.zst",
  };
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (lower, endings[i]))
      return strlen (endings[i]);
  return 0;
}

static Archive *
make_decompressor (void)
{
  Archive *archive = archive_read_new ();

  archive_read_support_filter_gzip (archive);
  archive_read_support_filter_bzip2 (archive);
  archive_read_support_filter_xz (archive);
  archive_read_support_filter_zstd (archive);
  return archive;
}

/* Otherwise a hole of zeros, or the seam of two joined files, would pass for the end. */
static void
support_tar (Archive *archive)
{
  archive_read_support_format_tar (archive);
  archive_read_set_format_option (archive, "tar", "read_concatenated_archives", "1");
}

static Archive *
make_reader (void)
{
  Archive *archive = make_decompressor ();

  support_tar (archive);
  archive_read_support_format_zip (archive);
  return archive;
}

gboolean
ballast_archive_recognize (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !ballast_check_not_reserved (path, NULL))
    return FALSE;
  if (ballast_archive_count_ending (path) > 0)
    return TRUE;

  g_autoptr (Archive) archive = make_reader ();
  struct archive_entry *entry = NULL;
  int status = archive_read_open_filename (archive, path, BLOCK_SIZE);

  if (status == ARCHIVE_OK)
    status = archive_read_next_header (archive, &entry);
  return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

static gboolean
fail_reading (BallastArchiveReader *self, Archive *archive, GError **error)
{
  if (self->fault != NULL)
    {
      g_propagate_error (error, g_error_copy (self->fault));
      return FALSE;
    }

  /* Translators: the cause in "The archive cannot be read: %s." */
  g_autofree char *cause = g_utf8_make_valid (archive_error_string (archive) ?: _ ("it is damaged"), -1);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The archive cannot be read: %s."), g_strchomp (cause));
  return FALSE;
}

static gboolean
fail_as_cut (GError **error)
{
  return ballast_fail (error, _ ("The archive has no end mark, so it seems to be cut short. If you know that it is "
                                 "whole, unpack it yourself and import the folder."));
}

static void
report_progress (BallastArchiveReader *self, Archive *archive)
{
  ballast_progress_set_fraction (self->progress, (double) archive_filter_bytes (archive, -1) / (double) self->size);
}

/* Returns 0 at the end, and -1 after a fault. */
static la_ssize_t
decompress_block (BallastArchiveReader *self, const void **block)
{
  gsize length = 0;

  if (self->fault != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->fault))
    return -1;
  if (self->gzip != NULL)
    ballast_input_read (self->gzip, (guint8 **) block, &length, &self->fault);
  else if (self->decompressor != NULL && !self->is_decompressed)
    {
      int status = archive_read_data_block (self->decompressor, block, &length, &(la_int64_t){ 0 });

      self->is_decompressed = status == ARCHIVE_EOF;
      if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        fail_reading (self, self->decompressor, &self->fault);
      report_progress (self, self->decompressor);
    }
  if (self->fault == NULL && self->allowance != NULL && ballast_allowance_check (self->allowance, length, &self->fault))
    self->allowance->bytes -= length;
  return self->fault == NULL ? (la_ssize_t) length : -1;
}

static la_ssize_t
supply_block (Archive *archive, void *data, const void **block)
{
  BallastArchiveReader *self = data;
  la_ssize_t length = decompress_block (self, block);

  if (length < 0)
    archive_set_error (archive, EIO, "%s", self->fault->message);
  return length;
}

/* Without a zip's directory, libarchive would search for entries, and pass over a damaged one in silence. */
static gboolean
open_uncompressed (BallastArchiveReader *self, const char *path, GError **error)
{
  self->archive = archive_read_new ();
  support_tar (self->archive);
  archive_read_support_format_zip_seekable (self->archive);
  return archive_read_open_filename (self->archive, path, BLOCK_SIZE) == ARCHIVE_OK || fail_as_cut (error);
}

static gboolean
open_decompressor (BallastArchiveReader *self, const char *path, GError **error)
{
  self->decompressor = make_decompressor ();
  archive_read_support_format_raw (self->decompressor);
  return (archive_read_open_filename (self->decompressor, path, BLOCK_SIZE) == ARCHIVE_OK &&
          archive_read_next_header (self->decompressor, &(struct archive_entry *){ NULL }) == ARCHIVE_OK) ||
         fail_reading (self, self->decompressor, error);
}

static gboolean
open_archive (BallastArchiveReader *self, const char *path, GError **error)
{
  g_autoptr (Archive) probe = make_reader ();

  if (archive_read_open_filename (probe, path, BLOCK_SIZE) != ARCHIVE_OK)
    return fail_reading (self, probe, error);

  int compression = archive_filter_code (probe, 0);

  if (compression == ARCHIVE_FILTER_NONE)
    return open_uncompressed (self, path, error);
  if (compression == ARCHIVE_FILTER_GZIP
          ? (self->gzip = ballast_input_open (path, self->progress, self->cancellable, error)) == NULL
          : !open_decompressor (self, path, error))
    return FALSE;

  self->archive = make_reader ();
  return archive_read_open (self->archive, self, NULL, supply_block, NULL) == ARCHIVE_OK ||
         fail_reading (self, self->archive, error);
}

/* libarchive gives names in the locale's encoding, and none at all where that cannot spell them. */
static void
enter_unicode (BallastArchiveReader *self)
{
  locale_t base = duplocale (uselocale ((locale_t) 0));

  self->unicode = newlocale (LC_CTYPE_MASK, "C.UTF-8", base) ?: base;
  self->outer_locale = uselocale (self->unicode);
}

BallastArchiveReader *
ballast_archive_reader_open (const char *path, BallastProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastArchiveReader) self = g_new0 (BallastArchiveReader, 1);
  GStatBuf status;

  self->size = g_stat (path, &status) == 0 ? MAX (status.st_size, 1) : 1;
  self->path = g_strdup (path);
  self->progress = progress;
  self->cancellable = cancellable;
  enter_unicode (self);
  return open_archive (self, path, error) ? g_steal_pointer (&self) : NULL;
}

void
ballast_archive_reader_free (BallastArchiveReader *self)
{
  archive_read_free (self->archive);
  archive_read_free (self->decompressor);
  g_clear_pointer (&self->gzip, ballast_input_free);
  g_clear_error (&self->fault);
  uselocale (self->outer_locale);
  if (self->unicode != (locale_t) 0)
    freelocale (self->unicode);
  g_free (self->path);
  g_free (self);
}

gboolean
ballast_archive_reader_next (BallastArchiveReader *self, BallastAllowance *allowance, struct archive_entry **entry,
                             GError **error)
{
  self->allowance = allowance;
  int status = archive_read_next_header (self->archive, entry);
  self->allowance = NULL;

  /* A warning is about a name or an owner. ARCHIVE_RETRY offers to pass over a damaged header. */
  if (status == ARCHIVE_EOF)
    *entry = NULL;
  else if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
    return fail_reading (self, self->archive, error);
  else if (archive_entry_is_encrypted (*entry))
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                           _ ("The archive is encrypted. Unpack it yourself and import the folder."));
      return FALSE;
    }
  self->n_entries += *entry != NULL;
  return TRUE;
}

gboolean
ballast_archive_reader_read (BallastArchiveReader *self, BallastArchiveBlock *block, GError **error)
{
  la_int64_t offset = 0;
  int status = archive_read_data_block (self->archive, &block->data, &block->length, &offset);

  /* Here a warning is a zip entry's wrong checksum. */
  if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
    return fail_reading (self, self->archive, error);
  if (offset < 0 || offset > G_MAXINT64 / 2)
    return fail_reading (self, self->archive, error);

  block->offset = offset;
  if ((block->is_end = status == ARCHIVE_EOF))
    *block = (BallastArchiveBlock){ .is_end = TRUE };
  if (self->gzip == NULL && self->decompressor == NULL)
    report_progress (self, self->archive);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

gboolean
ballast_archive_reader_finish (BallastArchiveReader *self, BallastAllowance *allowance, GError **error)
{
  int format = archive_format (self->archive) & ARCHIVE_FORMAT_BASE_MASK;

  if (format == ARCHIVE_FORMAT_ZIP && self->gzip == NULL && self->decompressor == NULL)
    return ballast_zip_check_directory (self->path, self->n_entries, self->cancellable, error);

  /* Blocks of zeros end a tar file, but libarchive also takes one that stops between two entries for whole. */
  if (format == ARCHIVE_FORMAT_TAR &&
      archive_filter_bytes (self->archive, 0) <= archive_read_header_position (self->archive))
    return fail_as_cut (error);

  self->allowance = allowance;
  for (la_ssize_t length = 0; (length = decompress_block (self, &(const void *){ NULL })) != 0;)
    if (length < 0)
      return fail_reading (self, self->archive, error);
  return TRUE;
}
