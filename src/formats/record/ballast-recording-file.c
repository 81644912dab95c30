#include "formats/record/ballast-recording-file-private.h"

#include "formats/ballast-codec-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"
#include "formats/ballast-whole-file-private.h"
#include "signatures/ballast-fit-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The recorder's own memory is limited to 1 GB, which holds less than these. */
#define MAX_MEGABYTES 1024
#define MAX_PATHS 2000000

/* The process's block is smaller. */
#define HEAD_SIZE 4096

/* Sums and squares of numbers within these stay finite. */
#define LARGEST_NUMBER 1e60
#define LATEST_TIME (G_MAXINT64 / 2)

/* Once it is invalid, it gives zeros. */
typedef struct
{
  const guint8 *at;
  gsize left;
  gboolean is_invalid;
} Cursor;

static gboolean
require (Cursor *self, gboolean condition)
{
  self->is_invalid |= !condition;
  return !self->is_invalid;
}

static const guint8 *
take (Cursor *self, gsize size)
{
  if (!require (self, size <= self->left))
    return NULL;
  self->at += size;
  self->left -= size;
  return self->at - size;
}

static guint64
take_integer (Cursor *self, gsize size, guint64 most)
{
  const guint8 *bytes = take (self, size);
  guint64 value = 0;

  while (bytes != NULL && size-- > 0)
    value = value << 8 | bytes[size];
  return require (self, value <= most) ? value : 0;
}

static guint32
take_u32 (Cursor *self)
{
  return take_integer (self, sizeof (guint32), G_MAXUINT32);
}

static guint64
take_u64 (Cursor *self)
{
  return take_integer (self, sizeof (guint64), G_MAXUINT64);
}

static guint32
take_index (Cursor *self, guint length)
{
  guint32 index = take_u32 (self);

  return require (self, index < length) ? index : 0;
}

static double
take_double (Cursor *self, double least, double most)
{
  guint64 bits = take_u64 (self);
  double value = 0;

  memcpy (&value, &bits, sizeof value);
  return require (self, value >= least && value <= most) ? value : 0;
}

static double
take_number (Cursor *self)
{
  return take_double (self, -LARGEST_NUMBER, LARGEST_NUMBER);
}

static char *
take_text (Cursor *self)
{
  gsize length = take_u32 (self);
  const guint8 *bytes = take (self, length);

  return bytes != NULL ? g_strndup ((const char *) bytes, length) : g_strdup ("");
}

static gboolean
fail_as_cut (GError **error)
{
  return ballast_fail (error, _ ("The recording is cut off."));
}

static gboolean
take_block (Cursor *file, Cursor *block, GError **error)
{
  gsize length = take_u32 (file);
  guint32 checksum = take_u32 (file);

  *block = (Cursor){ take (file, length), length };
  if (file->is_invalid)
    return fail_as_cut (error);
  return ballast_codec_crc32 (block->at, length) == checksum ||
         ballast_fail (error, _ ("The recording is damaged: a checksum is wrong."));
}

static gboolean
end_block (Cursor *block, GError **error)
{
  return require (block, block->left == 0) ||
         ballast_fail (error, _ ("The recording is damaged: it holds what the recorder never writes."));
}

gboolean
ballast_recording_recognize (const guint8 *head, gsize length)
{
  return length >= BALLAST_RECORD_MAGIC_LENGTH && memcmp (head, BALLAST_RECORD_MAGIC, BALLAST_RECORD_MAGIC_LENGTH) == 0;
}

static gboolean
check_version (Cursor *file, GError **error)
{
  if (file->left > 0 && memcmp (file->at, BALLAST_RECORD_MAGIC, MIN (file->left, BALLAST_RECORD_MAGIC_LENGTH)) != 0)
    return ballast_fail (error, _ ("The file does not begin as a recording does."));

  take (file, BALLAST_RECORD_MAGIC_LENGTH);

  guint version = take_u32 (file);
  if (file->is_invalid)
    return fail_as_cut (error);
  if (version <= BALLAST_RECORD_VERSION)
    return version > 0 || ballast_fail (error, _ ("The file does not begin as a recording does."));

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
               _ ("The recording has version %1$u, and this Ballast reads up to version %2$u. Open it with a newer "
                  "Ballast."),
               version, BALLAST_RECORD_VERSION);
  return FALSE;
}

static BallastRecordingFile *
take_process (Cursor *file, const char *path, GError **error)
{
  Cursor block;

  if (!check_version (file, error) || !take_block (file, &block, error))
    return NULL;

  g_autoptr (BallastRecordingFile) self = g_new0 (BallastRecordingFile, 1);

  self->file_name = g_path_get_basename (path);
  self->id = take_u64 (&block);
  self->family = take_u64 (&block);
  self->start = (gint64) take_integer (&block, sizeof (gint64), LATEST_TIME);
  self->duration = (gint64) take_integer (&block, sizeof (gint64), LATEST_TIME);
  self->rank = take_u32 (&block);
  self->n_ranks = take_integer (&block, sizeof (guint32), G_MAXINT32);
  self->pid = take_u32 (&block);
  self->has_ended = take_index (&block, 2);
  self->has_cpu_time = take_index (&block, 2);
  self->n_threads = take_index (&block, BALLAST_RECORD_MAX_THREADS + 1);
  self->tolerance = take_double (&block, 0, 1);
  self->first_timestamp = take_double (&block, -LARGEST_NUMBER, INFINITY);
  self->last_timestamp = take_double (&block, -INFINITY, LARGEST_NUMBER);
  self->least_lag = take_double (&block, -LARGEST_NUMBER, INFINITY);
  self->most_lag = take_double (&block, -INFINITY, LARGEST_NUMBER);
  self->job = take_text (&block);
  self->host = take_text (&block);
  self->program = take_text (&block);
  for (guint i = 0; i < BALLAST_RECORD_N_LOSSES; i++)
    self->losses[i] = take_u64 (&block);

  require (&block, self->rank <= G_MAXINT32 || self->rank == BALLAST_NONE);
  return end_block (&block, error) ? g_steal_pointer (&self) : NULL;
}

static void
name_clear (gpointer data)
{
  BallastRecordingName *name = data;

  g_free (name->text);
  g_free (name->module);
  g_free (name->source_file);
}

static void
take_names (BallastRecordingFile *self, Cursor *block)
{
  self->names = g_array_new (FALSE, FALSE, sizeof (BallastRecordingName));
  g_array_set_clear_func (self->names, name_clear);
  for (guint32 n_left = take_index (block, 2 * MAX_PATHS + 1); n_left > 0 && !block->is_invalid; n_left--)
    {
      BallastRecordingName name = { take_index (block, BALLAST_RECORD_NAME_MODULE) };

      name.text = take_text (block);
      if (name.kind == BALLAST_RECORD_NAME_FUNCTION)
        {
          name.module = take_text (block);
          name.source_file = take_text (block);
          name.address = take_u64 (block);
        }
      g_array_append_val (self->names, name);
    }
}

static gboolean
is_counter (const BallastRecordingFile *self, guint name)
{
  return name < self->names->len &&
         g_array_index (self->names, BallastRecordingName, name).kind == BALLAST_RECORD_NAME_COUNTER;
}

static void
take_paths (BallastRecordingFile *self, Cursor *block, GArray *paths)
{
  guint32 n_paths = take_index (block, MAX_PATHS - self->n_paths + 1);

  self->n_paths += n_paths;
  for (guint32 n_left = n_paths; n_left > 0 && !block->is_invalid; n_left--)
    {
      BallastRecordingPath path = { take_u32 (block) };

      path.name = take_index (block, self->names->len);
      require (block, (path.caller < paths->len || path.caller == BALLAST_NONE) && !is_counter (self, path.name));
      g_array_append_val (paths, path);
    }
}

static void
take_segment (Cursor *block, GArray *segments)
{
  BallastSegment segment;

  segment.x0 = take_number (block);
  segment.y0 = take_number (block);
  segment.x1 = take_number (block);
  segment.y1 = take_number (block);
  segment.count = take_double (block, 1, LARGEST_NUMBER);
  segment.total = take_number (block);
  segment.min = take_number (block);
  segment.max = take_double (block, segment.min, LARGEST_NUMBER);
  segment.residual = take_double (block, 0, LARGEST_NUMBER);
  g_array_append_val (segments, segment);
}

static void
take_series (BallastRecordingFile *self, Cursor *block, BallastRecordingThread *thread)
{
  for (guint32 n_left = take_u32 (block); n_left > 0 && !block->is_invalid; n_left--)
    {
      BallastRecordingSeries series = { take_index (block, thread->paths->len) };

      series.metric = take_u32 (block);
      series.count = take_double (block, 0, LARGEST_NUMBER);
      series.total = take_number (block);
      series.first_segment = thread->segments->len;
      series.n_segments = take_index (block, BALLAST_FIT_MAX_SEGMENTS + 1);
      for (guint i = 0; i < series.n_segments && !block->is_invalid; i++)
        take_segment (block, thread->segments);

      if (series.metric >= BALLAST_RECORD_COUNTER)
        require (block, is_counter (self, series.metric - BALLAST_RECORD_COUNTER));
      else
        require (block, series.total >= 0 && (series.metric == BALLAST_RECORD_WALL_TIME || self->has_cpu_time));
      g_array_append_val (thread->series, series);
    }
}

static void
take_open_calls (Cursor *block, GArray *paths)
{
  for (guint32 n_left = take_u32 (block); n_left > 0; n_left--)
    {
      guint index = take_index (block, paths->len);
      if (block->is_invalid)
        return;

      BallastRecordingPath *path = &g_array_index (paths, BallastRecordingPath, index);
      path->is_open = TRUE;
      for (guint metric = 0; metric < G_N_ELEMENTS (path->open_time); metric++)
        path->open_time[metric] = take_double (block, 0, LARGEST_NUMBER);
    }
}

static void
thread_clear (gpointer data)
{
  BallastRecordingThread *thread = data;

  g_array_unref (thread->paths);
  g_array_unref (thread->series);
  g_array_unref (thread->segments);
}

/* The block of a thread that could never be read is empty. */
static void
take_thread (BallastRecordingFile *self, Cursor *block)
{
  BallastRecordingThread thread = {
    g_array_new (FALSE, FALSE, sizeof (BallastRecordingPath)),
    g_array_new (FALSE, FALSE, sizeof (BallastRecordingSeries)),
    g_array_new (FALSE, FALSE, sizeof (BallastSegment)),
  };

  if (block->left > 0)
    {
      take_paths (self, block, thread.paths);
      take_series (self, block, &thread);
      take_open_calls (block, thread.paths);
    }
  g_array_append_val (self->threads, thread);
}

/* A count that the block has no room for is damage, and is told as that. */
static gboolean
check_room_for_paths (const BallastRecordingFile *self, Cursor block, GError **error)
{
  guint32 n_paths = take_u32 (&block);

  if (n_paths <= MAX_PATHS - self->n_paths || n_paths > block.left / (2 * sizeof (guint32)))
    return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("The profile is past the limit of %'d call paths."),
               MAX_PATHS);
  return FALSE;
}

static gboolean
take_content (BallastRecordingFile *self, Cursor *file, GError **error)
{
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastRecordingThread));
  g_array_set_clear_func (self->threads, thread_clear);
  for (guint i = 0; i <= self->n_threads; i++)
    {
      Cursor block;

      if (!take_block (file, &block, error))
        return FALSE;
      if (i > 0 && !check_room_for_paths (self, block, error))
        return FALSE;
      if (i == 0)
        take_names (self, &block);
      else
        take_thread (self, &block);
      if (!end_block (&block, error))
        return FALSE;
    }
  return end_block (file, error);
}

BallastRecordingFile *
ballast_recording_file_read_head (const char *path, GError **error)
{
  g_autoptr (GBytes) head = ballast_input_read_head (path, HEAD_SIZE, error);

  return head != NULL ? take_process (&(Cursor){ g_bytes_get_data (head, NULL), g_bytes_get_size (head) }, path, error)
                      : NULL;
}

BallastRecordingFile *
ballast_recording_file_read (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);

  if (!ballast_read_whole_file (path, ballast_recording_recognize, MAX_MEGABYTES, content, cancellable, error))
    return NULL;

  Cursor file = { (const guint8 *) content->str, content->len };
  g_autoptr (BallastRecordingFile) self = take_process (&file, path, error);

  return self != NULL && take_content (self, &file, error) ? g_steal_pointer (&self) : NULL;
}

void
ballast_recording_file_free (BallastRecordingFile *self)
{
  g_free (self->file_name);
  g_free (self->job);
  g_free (self->host);
  g_free (self->program);
  g_clear_pointer (&self->names, g_array_unref);
  g_clear_pointer (&self->threads, g_array_unref);
  g_free (self);
}
