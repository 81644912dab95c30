#include "formats/hpctoolkit/ballast-hpc-thread-files-private.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "HPCPROF-metricdb__00.10b"
#define HEADER_SIZE 32
#define FIRST_GPU_STREAM 500

/* Reading this much of a file costs little more than reading one value, so a block that is used once is no loss. */
#define BYTES_PER_READ 16384
#define MAX_BLOCK_SIZE (8 << 20)
#define MAX_CACHE_SIZE (192 << 20)

/* What tells a file from the one that a later run puts in its place. */
typedef struct
{
  guint64 size;
  gint64 seconds;
  gint64 nanoseconds;
} Version;

/* Where one thread's values lie. */
typedef struct
{
  const char *path;
  guint64 offset; /* of its header */
  Version version;
  const char *copy; /* nullable: the whole file */
} Source;

/* One column of some nodes in a row, on one thread or all. */
typedef struct
{
  guint32 first_node;
  guint32 column;
  guint32 thread;
  double values[]; /* by node, then by thread */
} Block;

struct _BallastHpcThreadFiles
{
  guint n_nodes;
  guint n_columns;
  GStringChunk *paths;
  GArray *sources;
  GArray *threads;
  GPtrArray *left_out; /* names */
  double *totals;
  GPtrArray *copies;

  GMutex lock;
  GHashTable *blocks;
  gsize cache_size;
};

static guint
hash_block (gconstpointer data)
{
  const Block *block = data;

  return (block->first_node * 1000003U + block->column) * 1000003U + block->thread;
}

static gboolean
blocks_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, 3 * sizeof (guint32)) == 0;
}

static BallastHpcThreadFiles *
thread_files_new (const BallastHpcThreadShape *shape)
{
  BallastHpcThreadFiles *self = g_new0 (BallastHpcThreadFiles, 1);

  self->n_nodes = shape->n_nodes;
  self->n_columns = shape->n_columns;
  self->paths = g_string_chunk_new (1 << 16);
  self->sources = g_array_new (FALSE, FALSE, sizeof (Source));
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastHpcThread));
  self->left_out = g_ptr_array_new_with_free_func (g_free);
  self->copies = g_ptr_array_new_with_free_func (g_free);
  self->totals = g_new0 (double, shape->n_columns);
  self->blocks = g_hash_table_new_full (hash_block, blocks_equal, g_free, NULL);
  g_mutex_init (&self->lock);
  return self;
}

void
ballast_hpc_thread_files_free (BallastHpcThreadFiles *self)
{
  g_string_chunk_free (self->paths);
  g_array_unref (self->sources);
  g_array_unref (self->threads);
  g_ptr_array_unref (self->left_out);
  g_free (self->totals);
  g_ptr_array_unref (self->copies);
  g_hash_table_unref (self->blocks);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static guint64
decode (const guint8 *bytes, guint length)
{
  guint64 number = 0;

  for (guint i = 0; i < length; i++)
    number = number << 8 | bytes[i];
  return number;
}

static double
decode_value (const guint8 *bytes)
{
  guint64 bits = 0;
  double value = 0;

  memcpy (&bits, bytes, sizeof bits);
  bits = GUINT64_FROM_BE (bits);
  memcpy (&value, &bits, sizeof value);
  return isfinite (value) ? value : NAN;
}

/* -1 for anything but a regular file. A pipe must not block. */
static int
open_regular (const char *path, Version *version)
{
  int file = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;

  if (file < 0)
    return -1;
  if (fstat (file, &status) != 0 || !S_ISREG (status.st_mode))
    {
      close (file);
      return -1;
    }
  *version = (Version){ status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec };
  return file;
}

static gboolean
read_at (int file, void *bytes, gsize length, guint64 offset)
{
  return file >= 0 && offset <= G_MAXINT64 && pread (file, bytes, length, (off_t) offset) == (gssize) length;
}

static gboolean
add_thread (BallastHpcThreadFiles *self, int file, const Source *source, BallastHpcThread thread)
{
  gsize row_size = self->n_columns * sizeof (double);
  g_autofree guint8 *head = g_malloc (HEADER_SIZE + row_size);

  if (!read_at (file, head, HEADER_SIZE + row_size, source->offset) || memcmp (head, MAGIC, strlen (MAGIC)) != 0)
    return FALSE;

  guint64 n_nodes = decode (head + 24, 4);

  if (n_nodes < self->n_nodes || decode (head + 28, 4) != self->n_columns ||
      source->offset + HEADER_SIZE + n_nodes * row_size > source->version.size)
    return FALSE;

  for (guint column = 0; column < self->n_columns; column++)
    self->totals[column] += decode_value (head + HEADER_SIZE + column * sizeof (double));
  thread.source = self->sources->len;
  g_array_append_val (self->threads, thread);
  g_array_append_vals (self->sources, source, 1);
  return TRUE;
}

static gboolean
parse_field (const char *text, guint base, guint64 most, guint64 *number)
{
  return g_ascii_string_to_unsigned (text, base, 0, most, number, NULL);
}

/* PROGRAM-RANK-THREAD-HOST-PID-N.metric-db, where PROGRAM may hold dashes and old files lack N. */
static gboolean
parse_name (const char *name, BallastHpcThread *thread)
{
  g_auto (GStrv) fields = g_strsplit (name, "-", -1);
  guint n_fields = g_strv_length (fields);

  /* The extension has a dash too. Ranks are written with six digits, and threads with three. */
  for (guint from_end = 6; from_end >= 5; from_end--)
    {
      char **at = n_fields > from_end ? fields + n_fields - from_end : NULL;
      guint64 rank = 0;
      guint64 number = 0;
      guint64 host = 0;

      if (at != NULL && (from_end == 5 || strlen (at[1]) < 6) && parse_field (at[0], 10, G_MAXINT32, &rank) &&
          parse_field (at[1], 10, G_MAXINT32, &number) && parse_field (at[2], 16, G_MAXUINT64, &host))
        {
          *thread = (BallastHpcThread){ .rank = rank, .number = number, .host = (guint32) host };
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_thread_file (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_str_has_suffix (lower, ".metric-db");
}

static gboolean
is_merged_file (const char *name)
{
  return g_ascii_strcasecmp (name, "experiment-1.mdb") == 0 || g_ascii_strcasecmp (name, "experiment.mdb") == 0;
}

gboolean
ballast_hpc_thread_files_exist (const BallastFolder *folder)
{
  for (guint i = 0; i < folder->names->len; i++)
    if (is_thread_file (ballast_folder_get_name (folder, i)) || is_merged_file (ballast_folder_get_name (folder, i)))
      return TRUE;
  return FALSE;
}

static int
open_source (BallastHpcThreadFiles *self, const BallastFolder *folder, const char *name, Source *source)
{
  g_autofree char *path = ballast_folder_build_path (folder, name);

  *source = (Source){ g_string_chunk_insert (self->paths, path) };
  return open_regular (path, &source->version);
}

static void
scan_thread_files (BallastHpcThreadFiles *self, const BallastFolder *folder, const char *glob,
                   GCancellable *cancellable)
{
  g_autofree char *pattern = g_ascii_strdown (glob, -1);

  for (guint i = 0; i < folder->names->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *name = ballast_folder_get_name (folder, i);
      g_autofree char *lower = g_utf8_make_valid (name, -1);
      BallastHpcThread thread;
      Source source;

      for (char *at = lower; *at != '\0'; at++)
        *at = g_ascii_tolower (*at);
      if (!is_thread_file (name) || !g_pattern_match_simple (pattern, lower))
        continue;

      int file = open_source (self, folder, name, &source);

      if (!parse_name (name, &thread) || !add_thread (self, file, &source, thread))
        g_ptr_array_add (self->left_out, g_strdup (name));
      if (file >= 0)
        close (file);
    }
}

/* Flags, a count, and for each thread its rank, its number and the offset of what was its file. */
static void
scan_merged_file (BallastHpcThreadFiles *self, const BallastFolder *folder, const char *name, GCancellable *cancellable)
{
  Source source;
  int file = open_source (self, folder, name, &source);
  guint8 entry[16];
  guint64 count = read_at (file, entry, 8, 0) ? decode (entry + 4, 4) : 0;
  guint64 least_offset = 8 + 16 * count;

  for (guint64 i = 0; i < count && least_offset < source.version.size && !g_cancellable_is_cancelled (cancellable) &&
                      read_at (file, entry, sizeof entry, 8 + 16 * i);
       i++)
    {
      BallastHpcThread thread = { .rank = decode (entry, 4), .number = decode (entry + 4, 4), .host = -1 };

      source.offset = decode (entry + 8, 8);
      if (source.offset >= least_offset && add_thread (self, file, &source, thread))
        least_offset = source.offset + HEADER_SIZE;
    }
  if (count == 0 || self->threads->len < count)
    g_ptr_array_add (self->left_out, g_strdup (name));
  if (file >= 0)
    close (file);
}

/* Streams are numbered from 500, unless the threads' own numbers run on that far. */
static void
mark_gpu_streams (GArray *threads)
{
  for (guint i = 0; i < threads->len; i++)
    {
      BallastHpcThread *thread = &g_array_index (threads, BallastHpcThread, i);
      const BallastHpcThread *before = i > 0 && thread[-1].rank == thread->rank ? thread - 1 : NULL;

      if (thread->number >= FIRST_GPU_STREAM &&
          (before == NULL || before->kind == BALLAST_THREAD_GPU || before->number < FIRST_GPU_STREAM - 1))
        thread->kind = BALLAST_THREAD_GPU;
    }
}

/* The threads of a merged file follow one another, and share its copy. */
static void
copy_files (BallastHpcThreadFiles *self, gsize limit, GCancellable *cancellable)
{
  Source *sources = (Source *) self->sources->data;
  guint64 size = 0;

  for (guint i = 0; i < self->sources->len; i++)
    size += i == 0 || sources[i].path != sources[i - 1].path ? sources[i].version.size : 0;

  for (guint i = 0; i < self->sources->len && size <= limit && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autofree char *copy = NULL;
      gsize length = 0;

      if (i > 0 && sources[i].path == sources[i - 1].path)
        sources[i].copy = sources[i - 1].copy;
      else if (g_file_get_contents (sources[i].path, &copy, &length, NULL) && length == sources[i].version.size)
        {
          sources[i].copy = copy;
          g_ptr_array_add (self->copies, g_steal_pointer (&copy));
        }
    }
}

BallastHpcThreadFiles *
ballast_hpc_thread_files_open (const BallastFolder *folder, const BallastHpcThreadShape *shape,
                               BallastTrialBuilder *builder, GCancellable *cancellable)
{
  g_autoptr (BallastHpcThreadFiles) self = thread_files_new (shape);

  scan_thread_files (self, folder, shape->glob, cancellable);

  /* A merge that was stopped leaves both forms. */
  for (guint i = 0; i < folder->names->len; i++)
    if (is_merged_file (ballast_folder_get_name (folder, i)))
      {
        g_autoptr (BallastHpcThreadFiles) merged = thread_files_new (shape);

        scan_merged_file (merged, folder, ballast_folder_get_name (folder, i), cancellable);
        if (merged->threads->len > self->threads->len || self->threads->len + self->left_out->len == 0)
          {
            ballast_hpc_thread_files_free (self);
            self = g_steal_pointer (&merged);
          }
      }

  if (self->left_out->len > 0)
    {
      g_autofree char *names = ballast_list_names (self->left_out);

      ballast_trial_builder_add_notice (
          builder,
          g_dngettext (GETTEXT_PACKAGE, "%'u file of per-thread values is damaged, unreadable or of another run: %s",
                       "%'u files of per-thread values are damaged, unreadable or of another run: %s",
                       self->left_out->len),
          self->left_out->len, names);
    }
  if (self->threads->len == 0 || g_cancellable_is_cancelled (cancellable))
    return NULL;

  copy_files (self, shape->copy_limit, cancellable);
  ballast_hpc_threads_sort (self->threads);
  mark_gpu_streams (self->threads);
  return g_steal_pointer (&self);
}

const GArray *
ballast_hpc_thread_files_get_threads (BallastHpcThreadFiles *self)
{
  return self->threads;
}

gboolean
ballast_hpc_thread_files_left_some_out (BallastHpcThreadFiles *self)
{
  return self->left_out->len > 0;
}

guint64
ballast_hpc_thread_files_get_size (BallastHpcThreadFiles *self)
{
  return (guint64) self->n_nodes * self->n_columns * sizeof (double) * self->threads->len;
}

double
ballast_hpc_thread_files_get_total (BallastHpcThreadFiles *self, guint column)
{
  return self->totals[column];
}

static guint
count_threads (BallastHpcThreadFiles *self, guint thread)
{
  return thread == BALLAST_NONE ? self->threads->len : 1;
}

static guint
count_block_nodes (BallastHpcThreadFiles *self, guint thread)
{
  gsize by_read = BYTES_PER_READ / (self->n_columns * sizeof (double));
  gsize by_size = MAX_BLOCK_SIZE / (count_threads (self, thread) * sizeof (double));

  return MAX (1, MIN (by_read, by_size));
}

static Block *
read_block (BallastHpcThreadFiles *self, const Block *key, gsize *size)
{
  gsize n_threads = count_threads (self, key->thread);
  gsize n_nodes = MIN (count_block_nodes (self, key->thread), self->n_nodes - key->first_node);
  gsize row_size = self->n_columns * sizeof (double);
  gsize length = (n_nodes - 1) * row_size + sizeof (double);
  guint64 start = HEADER_SIZE + (guint64) key->first_node * row_size + key->column * sizeof (double);
  guint8 bytes[BYTES_PER_READ];
  const char *open_path = NULL;
  Version version = { 0 };
  int file = -1;

  *size = sizeof (Block) + n_nodes * n_threads * sizeof (double);

  Block *block = g_malloc (*size);

  *block = *key;
  for (gsize i = 0; i < n_threads; i++)
    {
      guint thread = key->thread == BALLAST_NONE ? i : key->thread;
      const Source *source =
          &g_array_index (self->sources, Source, g_array_index (self->threads, BallastHpcThread, thread).source);

      if (source->copy == NULL && source->path != open_path)
        {
          if (file >= 0)
            close (file);
          open_path = source->path;
          file = open_regular (open_path, &version);
        }

      const guint8 *rows = source->copy != NULL ? (const guint8 *) source->copy + source->offset + start : bytes;
      gboolean is_read = source->copy != NULL || (memcmp (&version, &source->version, sizeof version) == 0 &&
                                                  read_at (file, bytes, length, source->offset + start));

      for (gsize node = 0; node < n_nodes; node++)
        block->values[node * n_threads + i] = is_read ? decode_value (rows + node * row_size) : NAN;
    }
  if (file >= 0)
    close (file);
  return block;
}

void
ballast_hpc_thread_files_add (BallastHpcThreadFiles *self, guint node, guint column, guint thread, double scale,
                              double *sums, guint8 *ran)
{
  gsize n_threads = count_threads (self, thread);

  /* Nodes count from 1. */
  if (node == 0 || node > self->n_nodes)
    {
      for (gsize i = 0; i < n_threads; i++)
        {
          sums[i] = NAN;
          ran[i] = TRUE;
        }
      return;
    }

  Block key = { node - 1 - (node - 1) % count_block_nodes (self, thread), column, thread };

  g_mutex_lock (&self->lock);

  Block *block = g_hash_table_lookup (self->blocks, &key);

  if (block == NULL)
    {
      gsize size = 0;

      /* A slow disk must not hold up those whose blocks are here. */
      g_mutex_unlock (&self->lock);
      block = read_block (self, &key, &size);
      g_mutex_lock (&self->lock);

      if (self->cache_size + size > MAX_CACHE_SIZE)
        {
          g_hash_table_remove_all (self->blocks);
          self->cache_size = 0;
        }
      g_hash_table_add (self->blocks, block);
      self->cache_size += size + 4 * sizeof (gpointer);
    }

  const double *values = block->values + (node - 1 - key.first_node) * n_threads;

  for (gsize i = 0; i < n_threads; i++)
    {
      sums[i] += scale * values[i];
      ran[i] |= values[i] != 0;
    }
  g_mutex_unlock (&self->lock);
}
