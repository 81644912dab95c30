#include "formats/ballast-codec-private.h"

#include <zlib.h>

/* Adding 16 asks for gzip's header and trailer. */
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
#define MEMORY_LEVEL 8

struct _BallastInflater
{
  z_stream stream;
};

struct _BallastDeflater
{
  z_stream stream;
};

static BallastCodecStatus
step (int (*run) (z_stream *, int), z_stream *stream, BallastCodecBuffers *buffers, int flush)
{
  stream->next_in = (guint8 *) buffers->in;
  stream->avail_in = buffers->in_left;
  stream->next_out = buffers->out;
  stream->avail_out = buffers->out_left;

  int status = run (stream, flush);

  *buffers = (BallastCodecBuffers){ stream->next_in, stream->avail_in, stream->next_out, stream->avail_out };
  if (status == Z_STREAM_END)
    return BALLAST_CODEC_ENDED;
  if (status == Z_OK || status == Z_BUF_ERROR)
    return BALLAST_CODEC_GOES_ON;

  /* Only its message tells a wrong trailer from other damage. */
  if (g_strcmp0 (stream->msg, "incorrect data check") == 0 || g_strcmp0 (stream->msg, "incorrect length check") == 0)
    return BALLAST_CODEC_WRONG_CHECKSUM;
  return BALLAST_CODEC_FAILED;
}

BallastInflater *
ballast_inflater_new (void)
{
  BallastInflater *self = g_new0 (BallastInflater, 1);

  if (inflateInit2 (&self->stream, GZIP_WINDOW_BITS) != Z_OK)
    g_error ("Out of memory for zlib");
  return self;
}

void
ballast_inflater_free (BallastInflater *self)
{
  inflateEnd (&self->stream);
  g_free (self);
}

void
ballast_inflater_reset (BallastInflater *self)
{
  inflateReset (&self->stream);
}

BallastCodecStatus
ballast_inflater_step (BallastInflater *self, BallastCodecBuffers *buffers)
{
  return step (inflate, &self->stream, buffers, Z_NO_FLUSH);
}

BallastDeflater *
ballast_deflater_new (void)
{
  BallastDeflater *self = g_new0 (BallastDeflater, 1);

  if (deflateInit2 (&self->stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    g_error ("Out of memory for zlib");
  return self;
}

void
ballast_deflater_free (BallastDeflater *self)
{
  deflateEnd (&self->stream);
  g_free (self);
}

/* It is at its fastest level already. */
void
ballast_deflater_hurry (BallastDeflater *self)
{
}

BallastCodecStatus
ballast_deflater_step (BallastDeflater *self, BallastCodecBuffers *buffers, gboolean is_last)
{
  return step (deflate, &self->stream, buffers, is_last ? Z_FINISH : Z_NO_FLUSH);
}

gsize
ballast_codec_compress (const guint8 *plain, gsize size, guint8 *packed, gsize capacity)
{
  uLongf length = capacity;

  return compress2 (packed, &length, plain, size, Z_BEST_SPEED) == Z_OK ? length : 0;
}

gboolean
ballast_codec_decompress (const guint8 *packed, gsize packed_size, guint8 *plain, gsize size)
{
  uLongf length = size;

  return uncompress (plain, &length, packed, packed_size) == Z_OK && length == size;
}

guint32
ballast_codec_crc32 (const guint8 *data, gsize size)
{
  return crc32 (0, data, size);
}
