#include "formats/hpctoolkit/ballast-hpc-db-profiles-private.h"

#include <math.h>

#define IS_SUMMARY 1
#define MAX_SPARSENESS 16

/*
 * Sparse values with two keys. The index has an outer key and the position of its first value; a value has an inner key
 * and a number. In profile.db the outer key is a context, in 4 bytes, and the inner one an id, in 2. In cct.db the
 * outer one is an id, and the inner one a profile, in 4.
 */
typedef struct
{
  BallastHpcArray index;
  BallastHpcArray values;
  guint32 *positions; /* nullable: for each outer key up to the last, its place in the index plus one */
  guint32 n_positions;
} Block;

typedef enum
{
  KIND_NODE,
  KIND_RANK,
  KIND_THREAD,
  KIND_GPU_CONTEXT,
  KIND_GPU_STREAM,
  KIND_OTHER,
} Kind;

struct _BallastHpcProfiles
{
  BallastHpcDbFile *by_thread; /* nullable, if there is the other */
  GArray *blocks;              /* by profile; the first is the summary's */
  GArray *threads;
  guint32 *thread_of; /* by profile */
  gboolean left_some_out;

  BallastHpcDbFile *by_context; /* nullable */
  BallastHpcArray contexts;
};

void
ballast_hpc_profiles_free (BallastHpcProfiles *self)
{
  g_clear_pointer (&self->by_thread, ballast_hpc_db_file_free);
  g_clear_pointer (&self->by_context, ballast_hpc_db_file_free);
  if (self->blocks->len > 0)
    g_free (g_array_index (self->blocks, Block, 0).positions);
  g_array_unref (self->blocks);
  g_array_unref (self->threads);
  g_free (self->thread_of);
  g_free (self);
}

static gboolean
read_block (const BallastHpcDbFile *file, const guint8 *record, guint outer_size, Block *block, GError **error)
{
  guint value_size = (outer_size == 4 ? 2 : 4) + 8;
  guint n_keys = outer_size == 4 ? ballast_hpc_u32 (record + 0x10) : ballast_hpc_u16 (record + 0x10);

  *block = (Block){ 0 };
  return ballast_hpc_db_file_get_array (file, ballast_hpc_u64 (record + 0x08), ballast_hpc_u64 (record), value_size,
                                        value_size, &block->values, error) &&
         ballast_hpc_db_file_get_array (file, ballast_hpc_u64 (record + 0x18), n_keys, outer_size + 8, outer_size + 8,
                                        &block->index, error);
}

/* Every entry is a key and eight bytes. */
static inline guint32
get_key (const BallastHpcArray *array, guint64 position)
{
  const guint8 *entry = ballast_hpc_array_at (array, position);

  return array->stride == 12 ? ballast_hpc_u32 (entry) : ballast_hpc_u16 (entry);
}

static inline guint64
get_payload (const BallastHpcArray *array, guint64 position)
{
  return ballast_hpc_u64 (ballast_hpc_array_at (array, position + 1) - 8);
}

static inline double
get_number (const BallastHpcArray *values, guint64 position)
{
  guint64 bits = get_payload (values, position);
  double number = 0;

  memcpy (&number, &bits, sizeof number);
  return isfinite (number) ? number : NAN;
}

/* The position of @key, or the array's length. */
static inline guint64
find_key (const BallastHpcArray *array, guint32 key)
{
  guint64 low = 0;

  for (guint64 high = array->count; low < high;)
    {
      guint64 middle = low + (high - low) / 2;

      if (get_key (array, middle) < key)
        low = middle + 1;
      else
        high = middle;
    }
  return low < array->count && get_key (array, low) == key ? low : array->count;
}

/* The values under an outer key. Returns FALSE if the index is damaged there. */
static inline gboolean
find_values (const Block *block, guint32 key, BallastHpcArray *values)
{
  guint64 position = key < block->n_positions ? block->positions[key] - 1U : find_key (&block->index, key);

  *values = (BallastHpcArray){ block->values.first, 0, block->values.stride };
  if (position >= block->index.count)
    return TRUE;

  guint64 start = get_payload (&block->index, position);
  guint64 end = position + 1 < block->index.count ? get_payload (&block->index, position + 1) : block->values.count;

  if (start > end || end > block->values.count)
    return FALSE;
  values->first = ballast_hpc_array_at (&block->values, start);
  values->count = end - start;
  return TRUE;
}

static double
get_value (const Block *block, guint context, guint id)
{
  BallastHpcArray values;

  if (!find_values (block, context, &values))
    return NAN;

  guint64 position = find_key (&values, id);

  return position < values.count ? get_number (&values, position) : 0;
}

/* A search in an index that is out of order would pass over values in silence. */
static gboolean
is_in_order (const Block *block)
{
  for (guint64 i = 0; i < block->index.count; i++)
    if (get_payload (&block->index, i) > block->values.count ||
        (i > 0 && (get_key (&block->index, i) <= get_key (&block->index, i - 1) ||
                   get_payload (&block->index, i) < get_payload (&block->index, i - 1))))
      return FALSE;
  return TRUE;
}

/* Every row reads the summary, and ids are nearly dense, so a table saves a search each time. */
static void
tabulate_index (Block *block)
{
  guint64 n_keys = block->index.count > 0 ? get_key (&block->index, block->index.count - 1) + 1ULL : 0;

  if (n_keys > MIN (MAX_SPARSENESS * block->index.count, G_MAXINT32))
    return;
  block->n_positions = n_keys;
  block->positions = g_new0 (guint32, n_keys);
  for (guint64 i = 0; i < block->index.count; i++)
    if (get_key (&block->index, i) < n_keys)
      block->positions[get_key (&block->index, i)] = i + 1;
}

static gboolean
read_kinds (BallastHpcDbFile *meta, Kind kinds[256], GError **error)
{
  static const char *const names[] = { "NODE", "RANK", "THREAD", "GPUCONTEXT", "GPUSTREAM" };
  const guint8 *section = ballast_hpc_db_file_get_section (meta, 0x20, 0x09, error);
  BallastHpcArray pointers;

  if (section == NULL ||
      !ballast_hpc_db_file_get_array (meta, ballast_hpc_u64 (section), section[0x08], 8, 8, &pointers, error))
    return FALSE;

  for (guint i = 0; i < 256; i++)
    {
      const char *name =
          i < pointers.count
              ? ballast_hpc_db_file_get_string (meta, ballast_hpc_u64 (ballast_hpc_array_at (&pointers, i)), error)
              : "";

      if (name == NULL)
        return FALSE;
      kinds[i] = 0;
      while (kinds[i] < KIND_OTHER && !g_str_equal (name, names[kinds[i]]))
        kinds[i]++;
    }
  return TRUE;
}

static gboolean
read_tuple (const BallastHpcDbFile *file, guint64 offset, const Kind kinds[256], BallastHpcThread *thread)
{
  const guint8 *tuple = ballast_hpc_db_file_get (file, offset, 8, NULL);
  const guint8 *ids[KIND_OTHER + 1] = { NULL };
  guint32 numbers[KIND_OTHER + 1] = { 0 };
  BallastHpcArray array;

  if (tuple == NULL || ballast_hpc_u16 (tuple) > G_MAXUINT8 ||
      !ballast_hpc_db_file_get_array (file, offset + 8, ballast_hpc_u16 (tuple), 16, 16, &array, NULL))
    return FALSE;

  for (guint i = 0; i < array.count; i++)
    {
      const guint8 *id = ballast_hpc_array_at (&array, i);

      ids[kinds[id[0]]] = id;
      numbers[kinds[id[0]]] = ballast_hpc_u32 (id + 0x04);
    }

  /* Without MPI, nodes are all that tells processes apart. */
  thread->rank = numbers[ids[KIND_RANK] != NULL ? KIND_RANK : KIND_NODE];
  thread->kind =
      ids[KIND_GPU_CONTEXT] != NULL || ids[KIND_GPU_STREAM] != NULL ? BALLAST_THREAD_GPU : BALLAST_THREAD_CPU;
  thread->context = numbers[KIND_GPU_CONTEXT];
  thread->number = numbers[ids[KIND_GPU_STREAM] != NULL ? KIND_GPU_STREAM : KIND_THREAD];
  thread->host = ids[KIND_NODE] != NULL ? (gint64) ballast_hpc_u32 (ids[KIND_NODE] + 0x08) : -1;
  return TRUE;
}

static gboolean
read_profiles (BallastHpcProfiles *self, const Kind kinds[256], GError **error)
{
  const BallastHpcDbFile *file = self->by_thread;
  const guint8 *section = ballast_hpc_db_file_get_section (file, 0x10, 0x0d, error);
  BallastHpcArray records;

  if (section == NULL ||
      !ballast_hpc_db_file_get_array (file, ballast_hpc_u64 (section), MAX (1, ballast_hpc_u32 (section + 0x08)),
                                      section[0x0c], 0x28, &records, error))
    return FALSE;

  g_array_set_size (self->blocks, records.count);

  Block *blocks = (Block *) self->blocks->data;

  if (!read_block (file, records.first, 4, &blocks[0], error))
    return FALSE;
  if (!is_in_order (&blocks[0]))
    return ballast_hpc_db_file_fail (file, ballast_hpc_u64 (records.first + 0x18), error);
  tabulate_index (&blocks[0]);

  for (guint profile = 1; profile < records.count; profile++)
    {
      const guint8 *record = ballast_hpc_array_at (&records, profile);
      BallastHpcThread thread = { .source = profile };

      if (records.stride >= 0x2c && (ballast_hpc_u32 (record + 0x28) & IS_SUMMARY))
        continue;
      if (read_block (file, record, 4, &blocks[profile], NULL) &&
          read_tuple (file, ballast_hpc_u64 (record + 0x20), kinds, &thread))
        g_array_append_val (self->threads, thread);
      else
        self->left_some_out = TRUE;
    }

  ballast_hpc_threads_sort (self->threads);
  self->thread_of = g_new (guint32, records.count);
  for (guint profile = 0; profile < records.count; profile++)
    self->thread_of[profile] = BALLAST_NONE;
  for (guint i = 0; i < self->threads->len; i++)
    self->thread_of[g_array_index (self->threads, BallastHpcThread, i).source] = i;
  return TRUE;
}

static const Block *
get_thread_block (BallastHpcProfiles *self, guint thread)
{
  return &g_array_index (self->blocks, Block,
                         thread != BALLAST_NONE ? g_array_index (self->threads, BallastHpcThread, thread).source : 0);
}

static gboolean
read_context_block (BallastHpcProfiles *self, guint context, Block *block)
{
  return self->by_context != NULL && context < self->contexts.count &&
         ballast_hpc_db_file_is_intact (self->by_context) &&
         read_block (self->by_context, ballast_hpc_array_at (&self->contexts, context), 2, block, NULL);
}

/* Whether cct.db has the very totals of profile.db, and so is of the same run. */
static gboolean
has_same_totals (BallastHpcProfiles *self)
{
  Block totals;
  BallastHpcArray values;
  guint64 n_values = 0;

  if (!read_context_block (self, 0, &totals) || !is_in_order (&totals))
    return FALSE;

  for (guint thread = 0; thread < self->threads->len; thread++)
    {
      BallastHpcArray own;

      if (!find_values (get_thread_block (self, thread), 0, &own))
        return FALSE;
      n_values += own.count;
      for (guint64 i = 0; i < own.count && n_values <= totals.values.count; i++)
        {
          find_values (&totals, get_key (&own, i), &values);

          guint64 position = find_key (&values, g_array_index (self->threads, BallastHpcThread, thread).source);

          if (position == values.count || get_payload (&values, position) != get_payload (&own, i))
            return FALSE;
        }
    }
  return n_values == totals.values.count;
}

static gboolean
open_by_context (BallastHpcProfiles *self, const BallastFolder *folder, gsize copy_limit, GError **error)
{
  self->by_context = ballast_hpc_db_file_open (folder, BALLAST_HPC_CCT_DB, copy_limit, error);

  const guint8 *section =
      self->by_context != NULL ? ballast_hpc_db_file_get_section (self->by_context, 0x10, 0x0d, error) : NULL;

  return section != NULL &&
         ballast_hpc_db_file_get_array (self->by_context, ballast_hpc_u64 (section), ballast_hpc_u32 (section + 0x08),
                                        section[0x0c], 0x20, &self->contexts, error);
}

static gboolean
has_file (const BallastFolder *folder, BallastHpcDbKind kind)
{
  g_autofree char *path = ballast_hpc_db_find (folder, kind);

  return path != NULL;
}

BallastHpcProfiles *
ballast_hpc_profiles_open (const BallastFolder *folder, BallastHpcDbFile *meta, gsize copy_limit, GError **error)
{
  g_autoptr (BallastHpcProfiles) self = g_new0 (BallastHpcProfiles, 1);
  Kind kinds[256];

  self->blocks = g_array_new (FALSE, TRUE, sizeof (Block));
  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastHpcThread));
  if (!has_file (folder, BALLAST_HPC_PROFILE_DB) && has_file (folder, BALLAST_HPC_CCT_DB))
    return open_by_context (self, folder, copy_limit, error) ? g_steal_pointer (&self) : NULL;

  self->by_thread = ballast_hpc_db_file_open (folder, BALLAST_HPC_PROFILE_DB, copy_limit, error);
  if (self->by_thread == NULL || !read_kinds (meta, kinds, error) || !read_profiles (self, kinds, error))
    return NULL;

  /* Beside profile.db, cct.db only saves time. */
  if (!open_by_context (self, folder, copy_limit, NULL) || !has_same_totals (self))
    g_clear_pointer (&self->by_context, ballast_hpc_db_file_free);
  return g_steal_pointer (&self);
}

gboolean
ballast_hpc_profiles_are_intact (BallastHpcProfiles *self)
{
  return ballast_hpc_db_file_is_intact (self->by_thread != NULL ? self->by_thread : self->by_context);
}

gboolean
ballast_hpc_profiles_have_summary (BallastHpcProfiles *self)
{
  return self->by_thread != NULL;
}

const GArray *
ballast_hpc_profiles_get_threads (BallastHpcProfiles *self)
{
  return self->threads;
}

gboolean
ballast_hpc_profiles_left_some_out (BallastHpcProfiles *self)
{
  return self->left_some_out;
}

static double
add_context (BallastHpcProfiles *self, guint context, guint id)
{
  Block block;
  BallastHpcArray values;
  double sum = 0;

  if (!read_context_block (self, context, &block) || !find_values (&block, id, &values))
    return NAN;
  for (guint64 i = 0; i < values.count; i++)
    sum += get_number (&values, i);
  return sum;
}

double
ballast_hpc_profiles_get (BallastHpcProfiles *self, guint thread, guint context, guint id)
{
  if (self->by_thread == NULL)
    return add_context (self, context, id);
  return ballast_hpc_db_file_is_intact (self->by_thread) ? get_value (get_thread_block (self, thread), context, id)
                                                         : NAN;
}

void
ballast_hpc_profiles_add (BallastHpcProfiles *self, guint context, guint id, double *sums, guint8 *ran)
{
  Block block;
  BallastHpcArray values;

  if (read_context_block (self, context, &block) && find_values (&block, id, &values))
    {
      for (guint64 i = 0; i < values.count; i++)
        {
          guint32 profile = get_key (&values, i);
          guint thread = profile < self->blocks->len ? self->thread_of[profile] : BALLAST_NONE;

          if (thread == BALLAST_NONE)
            continue;
          sums[thread] += get_number (&values, i);
          ran[thread] = TRUE;
        }
      return;
    }

  gboolean is_intact = ballast_hpc_db_file_is_intact (self->by_thread);

  for (guint thread = 0; thread < self->threads->len; thread++)
    {
      double value = is_intact ? get_value (get_thread_block (self, thread), context, id) : NAN;

      sums[thread] += value;
      ran[thread] |= value != 0;
    }
}

/* What cannot be read may have any. */
static gboolean
context_has_any (BallastHpcProfiles *self, guint context, const guint8 *ids)
{
  Block block;
  BallastHpcArray values;

  if (!read_context_block (self, context, &block))
    return TRUE;
  for (guint64 i = 0; i < block.index.count; i++)
    if (ids[get_key (&block.index, i)] &&
        (!find_values (&block, get_key (&block.index, i), &values) || values.count > 0))
      return TRUE;
  return FALSE;
}

gboolean
ballast_hpc_profiles_has_any (BallastHpcProfiles *self, guint context, const guint8 *ids)
{
  BallastHpcArray values;

  if (self->by_thread == NULL)
    return context_has_any (self, context, ids);

  find_values (get_thread_block (self, BALLAST_NONE), context, &values);
  for (guint64 i = 0; i < values.count; i++)
    if (ids[get_key (&values, i)])
      return TRUE;
  return FALSE;
}
