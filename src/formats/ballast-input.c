#include "formats/ballast-input-private.h"

#include "formats/ballast-codec-private.h"
#include "formats/ballast-read-ahead-private.h"
#include "formats/ballast-reserved-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLOCK_SIZE (512 << 10)
#define RAW_SIZE (256 << 10)
#define SHORTEST_HEAD 32
#define UNQUESTIONED_BYTES ((guint64) 1000 * 1000 * 1000)

/* Enough that no thread waits while another has a slow moment. */
#define N_BLOCKS 12

/* Below these sizes of a file, a thread for inflating it or one for reading it costs more than it gains. */
#define THREADED_INFLATING_SIZE (256 << 10)
#define THREADED_READING_SIZE (16 << 20)

typedef struct
{
  guint8 *data;
  gsize length;
  goffset file_position; /* how far the file was read for it */
  GError *error;
} Block;

/* Reading or inflating. */
typedef struct
{
  gsize block_size;
  Block blocks[N_BLOCKS];
  BallastReadAhead *ahead;
} Stage;

struct _BallastInput
{
  int fd;
  goffset file_size;
  BallastProgress *progress;
  GCancellable *cancellable;
  const GError *fault; /* of the block that was handed over last */

  Stage reading;

  Stage inflating;
  BallastInflater *inflater; /* NULL unless the file is gzip data */
  BallastCodecBuffers buffers;
  goffset raw_end; /* the place in the file where the input of @buffers ends */
  guint64 n_inflated;
  gboolean is_inflated;
};

static gboolean
set_error_from_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static void
begin_block (const Stage *stage, Block *block)
{
  if (block->data == NULL)
    block->data = g_malloc (stage->block_size);
  block->length = 0;
}

static gboolean
fill_from_file (gpointer slot, gsize index, gpointer data)
{
  BallastInput *self = data;
  Block *block = slot;
  gsize size = self->reading.block_size;

  begin_block (&self->reading, block);
  block->file_position = (goffset) (index * size);
  while (block->length < size)
    {
      gssize n_read = TEMP_FAILURE_RETRY (read (self->fd, block->data + block->length, size - block->length));

      if (n_read < 0)
        return set_error_from_errno (&block->error);
      if (n_read == 0)
        return FALSE;
      block->length += n_read;
      block->file_position += n_read;
    }
  return TRUE;
}

static gboolean
starts_gzip_member (BallastInput *self, goffset position)
{
  guint8 magic[2];

  return pread (self->fd, magic, sizeof magic, position) == sizeof magic && magic[0] == 0x1f && magic[1] == 0x8b;
}

/* At the end of the file, the buffers stay empty. */
static gboolean
refill (BallastInput *self, GError **error)
{
  Block *raw = ballast_read_ahead_take (self->reading.ahead);

  if (raw == NULL)
    return TRUE;
  if (raw->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&raw->error));
      return FALSE;
    }

  self->buffers.in = raw->data;
  self->buffers.in_left = raw->length;
  self->raw_end = raw->file_position;
  return TRUE;
}

/* A gzip file may be several members in a row. Anything else after one is padding, which gzip ignores too. */
static void
start_next_member (BallastInput *self)
{
  self->is_inflated = !starts_gzip_member (self, self->raw_end - (goffset) self->buffers.in_left);
  if (!self->is_inflated)
    ballast_inflater_reset (self->inflater);
}

guint64
ballast_get_expansion_limit (goffset size)
{
  return MAX ((guint64) size * BALLAST_MAX_EXPANSION, UNQUESTIONED_BYTES);
}

gboolean
ballast_check_expansion (goffset size, guint64 n_inflated, GError **error)
{
  if (n_inflated <= ballast_get_expansion_limit (size))
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("The file inflates to more than %u times its size. If you trust it, decompress it yourself."),
               BALLAST_MAX_EXPANSION);
  return FALSE;
}

static gboolean
inflate_block (BallastInput *self, Block *block, GError **error)
{
  BallastCodecBuffers *buffers = &self->buffers;
  gsize size = self->inflating.block_size;

  while (block->length < size && !self->is_inflated)
    {
      if (buffers->in_left == 0 && !refill (self, error))
        return FALSE;

      gboolean is_starved = buffers->in_left == 0;
      gsize old_length = block->length;

      buffers->out = block->data + block->length;
      buffers->out_left = size - block->length;

      BallastCodecStatus status = ballast_inflater_step (self->inflater, buffers);
      const char *fault = NULL;

      block->length = size - buffers->out_left;
      if (status == BALLAST_CODEC_WRONG_CHECKSUM)
        fault = _ ("The compressed data fails its checksum: the file is damaged.");
      else if (status == BALLAST_CODEC_FAILED)
        fault = _ ("The compressed data is damaged.");
      else if (status == BALLAST_CODEC_ENDED)
        start_next_member (self);
      else if (is_starved && block->length == old_length)
        fault = _ ("The file is cut off: its compressed data ends too early.");

      if (fault != NULL)
        {
          g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, fault);
          return FALSE;
        }
    }
  self->n_inflated += block->length;
  return ballast_check_expansion (self->file_size, self->n_inflated, error);
}

static gboolean
fill_by_inflating (gpointer slot, gsize index, gpointer data)
{
  BallastInput *self = data;
  Block *block = slot;

  begin_block (&self->inflating, block);

  gboolean is_sound = inflate_block (self, block, &block->error);

  block->file_position = self->raw_end;
  return is_sound && !self->is_inflated;
}

static void
start_stage (BallastInput *self, Stage *stage, const char *name, BallastFillFunc fill, gboolean has_thread)
{
  stage->ahead = ballast_read_ahead_new (&(BallastReadPlan){
      .name = name,
      .n_workers = has_thread ? 1 : 0,
      .max_items = G_MAXSIZE,
      .slots = stage->blocks,
      .n_slots = N_BLOCKS,
      .slot_size = sizeof (Block),
      .fill = fill,
      .data = self,
  });
}

static void
clear_stage (Stage *stage)
{
  g_clear_pointer (&stage->ahead, ballast_read_ahead_free);
  for (guint i = 0; i < N_BLOCKS; i++)
    {
      g_free (stage->blocks[i].data);
      g_clear_error (&stage->blocks[i].error);
    }
}

static BallastInput *
open_file (const char *path, gsize block_size, gboolean is_read_whole, GError **error)
{
  g_autoptr (BallastInput) self = g_new0 (BallastInput, 1);
  struct stat status;

  /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    {
      set_error_from_errno (error);
      return NULL;
    }
  if (!S_ISREG (status.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is not a regular file."));
      return NULL;
    }

  gboolean is_gzip = starts_gzip_member (self, 0);

  self->file_size = status.st_size;
  self->reading.block_size =
      MIN (is_gzip ? CLAMP (block_size, 4096, RAW_SIZE) : block_size, (gsize) status.st_size + 1);
  start_stage (self, &self->reading, "read", fill_from_file, is_read_whole && self->file_size >= THREADED_READING_SIZE);
  if (is_gzip)
    {
      self->inflater = ballast_inflater_new ();
      self->inflating.block_size = block_size;
      start_stage (self, &self->inflating, "inflate", fill_by_inflating,
                   is_read_whole && self->file_size >= THREADED_INFLATING_SIZE);
    }
  return g_steal_pointer (&self);
}

BallastInput *
ballast_input_open (const char *path, BallastProgress *progress, GCancellable *cancellable, GError **error)
{
  BallastInput *self = open_file (path, BLOCK_SIZE, TRUE, error);

  if (self == NULL)
    return NULL;

  g_set_object (&self->progress, progress);
  g_set_object (&self->cancellable, cancellable);
  return self;
}

void
ballast_input_free (BallastInput *self)
{
  clear_stage (&self->inflating);
  clear_stage (&self->reading);
  if (self->fd >= 0)
    close (self->fd);
  g_clear_object (&self->progress);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->inflater, ballast_inflater_free);
  g_free (self);
}

gboolean
ballast_input_read (BallastInput *self, guint8 **data, gsize *length, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;

  Stage *stage = self->inflater != NULL ? &self->inflating : &self->reading;
  const Block *block = ballast_read_ahead_take (stage->ahead);

  *data = block != NULL ? block->data : stage->blocks[0].data;
  *length = block != NULL ? block->length : 0;
  if (block != NULL)
    {
      self->fault = block->error;
      ballast_progress_set_fraction (self->progress, (double) block->file_position / (double) MAX (self->file_size, 1));
    }

  /* What came before a fault is handed over first, so that a reader can say how far it got. */
  if (*length > 0 || self->fault == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (self->fault));
  return FALSE;
}

GBytes *
ballast_input_read_head (const char *path, gsize limit, GError **error)
{
  g_autoptr (BallastInput) self =
      ballast_check_not_reserved (path, error) ? open_file (path, limit, FALSE, error) : NULL;
  guint8 *data = NULL;
  gsize length = 0;

  if (self == NULL || !ballast_input_read (self, &data, &length, error))
    return NULL;

  /* So little tells nothing of the format, and the damage is then the better answer. */
  if (length < SHORTEST_HEAD && self->fault != NULL &&
      !ballast_input_read (self, &(guint8 *){ NULL }, &(gsize){ 0 }, error))
    return NULL;
  return g_bytes_new (data, length);
}
