#include "formats/ballast-codec-private.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

struct _BallastInflater
{
  struct inflate_state state;
};

struct _BallastDeflater
{
  struct isal_zstream stream;
  guint8 tables[ISAL_DEF_LVL3_DEFAULT];
};

BallastInflater *
ballast_inflater_new (void)
{
  BallastInflater *self = g_new0 (BallastInflater, 1);

  isal_inflate_init (&self->state);
  self->state.crc_flag = ISAL_GZIP;
  return self;
}

void
ballast_inflater_free (BallastInflater *self)
{
  g_free (self);
}

void
ballast_inflater_reset (BallastInflater *self)
{
  isal_inflate_reset (&self->state);
  self->state.crc_flag = ISAL_GZIP;
}

static int
run_inflate (int (*run) (struct inflate_state *), struct inflate_state *state, BallastCodecBuffers *buffers)
{
  state->next_in = (guint8 *) buffers->in;
  state->avail_in = buffers->in_left;
  state->next_out = buffers->out;
  state->avail_out = buffers->out_left;

  int status = run (state);

  *buffers = (BallastCodecBuffers){ state->next_in, state->avail_in, state->next_out, state->avail_out };
  return status;
}

BallastCodecStatus
ballast_inflater_step (BallastInflater *self, BallastCodecBuffers *buffers)
{
  int status = run_inflate (isal_inflate, &self->state, buffers);

  if (status != ISAL_DECOMP_OK)
    return status == ISAL_INCORRECT_CHECKSUM ? BALLAST_CODEC_WRONG_CHECKSUM : BALLAST_CODEC_FAILED;
  return self->state.block_state == ISAL_BLOCK_FINISH ? BALLAST_CODEC_ENDED : BALLAST_CODEC_GOES_ON;
}

BallastDeflater *
ballast_deflater_new (void)
{
  BallastDeflater *self = g_new0 (BallastDeflater, 1);

  isal_deflate_init (&self->stream);
  self->stream.gzip_flag = IGZIP_GZIP;
  self->stream.level = 3;
  self->stream.level_buf = self->tables;
  self->stream.level_buf_size = sizeof self->tables;
  return self;
}

void
ballast_deflater_free (BallastDeflater *self)
{
  g_free (self);
}

void
ballast_deflater_hurry (BallastDeflater *self)
{
  self->stream.level = 2;
}

static gboolean
run_deflate (int (*run) (struct isal_zstream *), struct isal_zstream *stream, BallastCodecBuffers *buffers)
{
  stream->next_in = (guint8 *) buffers->in;
  stream->avail_in = buffers->in_left;
  stream->next_out = buffers->out;
  stream->avail_out = buffers->out_left;

  int status = run (stream);

  *buffers = (BallastCodecBuffers){ stream->next_in, stream->avail_in, stream->next_out, stream->avail_out };
  return status == COMP_OK;
}

BallastCodecStatus
ballast_deflater_step (BallastDeflater *self, BallastCodecBuffers *buffers, gboolean is_last)
{
  self->stream.end_of_stream = is_last;
  if (!run_deflate (isal_deflate, &self->stream, buffers))
    return BALLAST_CODEC_FAILED;
  return self->stream.internal_state.state == ZSTATE_END ? BALLAST_CODEC_ENDED : BALLAST_CODEC_GOES_ON;
}

gsize
ballast_codec_compress (const guint8 *plain, gsize size, guint8 *packed, gsize capacity)
{
  g_autofree struct isal_zstream *stream = g_new0 (struct isal_zstream, 1);
  g_autofree guint8 *tables = g_malloc0 (ISAL_DEF_LVL2_DEFAULT);
  BallastCodecBuffers buffers = { plain, size, packed, capacity };

  isal_deflate_stateless_init (stream);
  stream->level = 2;
  stream->level_buf = tables;
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = TRUE;
  return run_deflate (isal_deflate_stateless, stream, &buffers) ? stream->total_out : 0;
}

gboolean
ballast_codec_decompress (const guint8 *packed, gsize packed_size, guint8 *plain, gsize size)
{
  g_autofree struct inflate_state *state = g_new (struct inflate_state, 1);
  BallastCodecBuffers buffers = { packed, packed_size, plain, size };

  isal_inflate_init (state);
  state->crc_flag = ISAL_ZLIB;
  return packed_size > 0 && run_inflate (isal_inflate_stateless, state, &buffers) == ISAL_DECOMP_OK &&
         buffers.out_left == 0;
}

guint32
ballast_codec_crc32 (const guint8 *data, gsize size)
{
  return crc32_gzip_refl (0, data, size);
}
