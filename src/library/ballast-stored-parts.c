#include "library/ballast-stored-parts-private.h"

#include "formats/ballast-codec-private.h"

#include <glib/gi18n-lib.h>
#include <lzma.h>

/* A part is cut into pieces of this size, and ends with a shorter one. No row makes a reader allocate more. */
#define PIECE_SIZE ((gsize) 4 << 20)

/* 4 GiB, which is as far as a part's own 32-bit lengths go. */
#define MAX_PIECES 1024

struct _BallastPartWriter
{
  BallastDatabase *database;
  GCancellable *cancellable;
  GChecksum *fingerprint;
  gint64 size;
};

/* It covers the piece's place too, so that sound bytes in the wrong row do not pass. */
static gint64
compute_checksum (const BallastPartKind *kind, guint number, gsize piece, const guint8 *data, gsize size)
{
  g_autofree char *place = g_strdup_printf ("%s/%u/%zu/", kind->name, number, piece);

  return (gint64) lzma_crc64 (data, size, lzma_crc64 ((const guint8 *) place, strlen (place), 0));
}

BallastPartWriter *
ballast_part_writer_new (BallastDatabase *database, GCancellable *cancellable)
{
  BallastPartWriter *self = g_new0 (BallastPartWriter, 1);

  self->database = database;
  self->cancellable = cancellable;
  self->fingerprint = g_checksum_new (G_CHECKSUM_SHA256);
  if (database != NULL)
    ballast_database_run (database, "CREATE TEMP TABLE new_part (kind, number, piece, size, checksum, data)", "");
  return self;
}

void
ballast_part_writer_free (BallastPartWriter *self)
{
  g_checksum_free (self->fingerprint);
  g_free (self);
}

gboolean
ballast_part_writer_has_stopped (BallastPartWriter *self)
{
  return self->database != NULL ? ballast_database_has_failed (self->database)
                                : g_cancellable_is_cancelled (self->cancellable);
}

static GBytes *
compress (BallastPartWriter *self, const guint8 *data, gsize size)
{
  gsize capacity = size + size / 8 + 1024;
  guint8 *compressed = g_malloc (capacity);
  gsize length = ballast_codec_compress (data, size, compressed, capacity);

  if (length == 0)
    ballast_database_fail (self->database, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The trial could not be compressed."));
  return g_bytes_new_take (compressed, length);
}

void
ballast_part_writer_add (BallastPartWriter *self, const BallastPartKind *kind, guint number, GBytes *bytes)
{
  gsize whole_size = 0;
  const guint8 *whole = g_bytes_get_data (bytes, &whole_size) ?: (const void *) "";

  for (gsize piece = 0; piece <= whole_size / PIECE_SIZE && !ballast_part_writer_has_stopped (self); piece++)
    {
      const guint8 *data = whole + piece * PIECE_SIZE;
      gsize size = MIN (PIECE_SIZE, whole_size - piece * PIECE_SIZE);
      gint64 checksum = compute_checksum (kind, number, piece, data, size);
      gint64 portable = GINT64_TO_LE (checksum);

      if (kind->is_content)
        g_checksum_update (self->fingerprint, (const guchar *) &portable, sizeof portable);
      if (self->database == NULL)
        continue;

      g_autoptr (GBytes) compressed = compress (self, data, size);

      self->size += (gint64) g_bytes_get_size (compressed);
      ballast_database_run (self->database, "INSERT INTO temp.new_part VALUES (?, ?, ?, ?, ?, ?)", "siiiib", kind->name,
                            (gint64) number, (gint64) piece, (gint64) size, checksum, compressed);
    }
}

void
ballast_part_writer_take (BallastPartWriter *self, const BallastPartKind *kind, guint number, BallastPacker *packer)
{
  g_autoptr (GBytes) bytes = ballast_packer_finish (packer);

  ballast_part_writer_add (self, kind, number, bytes);
}

const char *
ballast_part_writer_get_fingerprint (BallastPartWriter *self)
{
  return g_checksum_get_string (self->fingerprint);
}

gint64
ballast_part_writer_get_size (BallastPartWriter *self)
{
  return self->size;
}

void
ballast_part_writer_copy (BallastPartWriter *self, gint64 trial_id)
{
  ballast_database_run (self->database,
                        "INSERT INTO main.part (trial_id, kind, number, piece, size, checksum, data) "
                        "SELECT ?, * FROM temp.new_part",
                        "i", trial_id);
}

static void
report_damage (const BallastPartReader *self, const BallastPartKind *kind)
{
  g_autoptr (sqlite3_stmt) rows =
      ballast_database_query (self->database, "SELECT 1 FROM trial WHERE id = ?", "i", self->id);

  if (ballast_database_next_row (self->database, rows))
    ballast_database_fail (self->database, BALLAST_ERROR, BALLAST_ERROR_DAMAGED,
                           _ ("The trial %s is damaged in a part of the kind “%s”."), self->name, kind->name);
  else
    ballast_database_fail (self->database, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
                           _ ("The trial %s was deleted from the library after it was opened."), self->name);
}

static gboolean
decompress (sqlite3_stmt *rows, int column, guint8 *data, gsize size)
{
  const guint8 *compressed = sqlite3_column_blob (rows, column);

  return ballast_codec_decompress (compressed, sqlite3_column_bytes (rows, column), data, size);
}

gboolean
ballast_part_reader_has (const BallastPartReader *self, const BallastPartKind *kind)
{
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (
      self->database, "SELECT 1 FROM part WHERE trial_id = ? AND kind = ?", "is", self->id, kind->name);

  return ballast_database_next_row (self->database, rows);
}

static void
check_size (const BallastPartReader *self, const BallastPartKind *kind, guint number)
{
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (
      self->database, "SELECT count(*) FROM part WHERE trial_id = ? AND kind = ? AND number = ?", "isi", self->id,
      kind->name, (gint64) number);

  if (ballast_database_next_row (self->database, rows) && sqlite3_column_int64 (rows, 0) > MAX_PIECES)
    ballast_database_fail (self->database, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                           _ ("The trial %1$s has a part of the kind “%2$s” that is larger than 4 GiB."), self->name,
                           kind->name);
}

GBytes *
ballast_part_reader_read (const BallastPartReader *self, const BallastPartKind *kind, guint number)
{
  g_autoptr (sqlite3_stmt) rows = ballast_database_query (
      self->database,
      "SELECT size, checksum, data FROM part WHERE trial_id = ? AND kind = ? AND number = ? ORDER BY piece", "isi",
      self->id, kind->name, (gint64) number);
  g_autofree guint8 *whole = NULL;

  for (gsize piece = 0; ballast_database_next_row (self->database, rows); piece++)
    {
      guint64 size = sqlite3_column_int64 (rows, 0);

      if (size > PIECE_SIZE)
        break;
      if (piece == 0 && size == PIECE_SIZE)
        check_size (self, kind, number);
      whole = g_realloc (whole, piece * PIECE_SIZE + size + 1);

      guint8 *data = whole + piece * PIECE_SIZE;

      if (!decompress (rows, 2, data, size) ||
          compute_checksum (kind, number, piece, data, size) != sqlite3_column_int64 (rows, 1))
        break;
      if (size < PIECE_SIZE)
        return g_bytes_new_take (g_steal_pointer (&whole), piece * PIECE_SIZE + size);
    }

  report_damage (self, kind);
  return g_bytes_new_static ("", 0);
}

BallastUnpacker *
ballast_part_reader_begin (const BallastPartReader *self, const BallastPartKind *kind, guint number,
                           GStringChunk *texts)
{
  g_autoptr (GBytes) bytes = ballast_part_reader_read (self, kind, number);

  return ballast_unpacker_new (bytes, texts);
}

gboolean
ballast_part_reader_end (const BallastPartReader *self, const BallastPartKind *kind, BallastUnpacker *unpacker)
{
  if (!ballast_unpacker_finish (unpacker))
    report_damage (self, kind);
  return !ballast_database_has_failed (self->database);
}
