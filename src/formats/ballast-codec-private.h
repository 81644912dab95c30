#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Deflate, by ISA-L or by zlib as the build chooses. Each reads what the other wrote. Sizes are below 4 GiB. */

/* A step moves both pointers on, past what it took and what it gave. */
typedef struct
{
  const guint8 *in;
  gsize in_left;
  guint8 *out;
  gsize out_left;
} BallastCodecBuffers;

typedef enum
{
  BALLAST_CODEC_GOES_ON,
  BALLAST_CODEC_ENDED,
  BALLAST_CODEC_WRONG_CHECKSUM,
  BALLAST_CODEC_FAILED,
} BallastCodecStatus;

/* Reads one gzip member, and another after each reset. */
typedef struct _BallastInflater BallastInflater;

BallastInflater *ballast_inflater_new (void);
void ballast_inflater_free (BallastInflater *self);
void ballast_inflater_reset (BallastInflater *self);
BallastCodecStatus ballast_inflater_step (BallastInflater *self, BallastCodecBuffers *buffers);

/* Writes one gzip member. */
typedef struct _BallastDeflater BallastDeflater;

BallastDeflater *ballast_deflater_new (void);
void ballast_deflater_free (BallastDeflater *self);

/* Before the first step: prefers speed to size. Long repeats gain the most. */
void ballast_deflater_hurry (BallastDeflater *self);
BallastCodecStatus ballast_deflater_step (BallastDeflater *self, BallastCodecBuffers *buffers, gboolean is_last);

/* Writes a whole zlib stream. Returns its size, or 0 if it does not fit. */
gsize ballast_codec_compress (const guint8 *plain, gsize size, guint8 *packed, gsize capacity);

/* Whether a whole zlib stream is sound, and holds exactly `size` bytes. */
gboolean ballast_codec_decompress (const guint8 *packed, gsize packed_size, guint8 *plain, gsize size);

/* The checksum that gzip uses. */
guint32 ballast_codec_crc32 (const guint8 *data, gsize size);

G_END_DECLS
