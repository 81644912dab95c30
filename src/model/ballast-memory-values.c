#include "model/ballast-memory-values-private.h"

#include "model/ballast-arrays-private.h"

/* A chunk ends at whichever limit comes first. The second keeps the staged copy small beside the whole. */
#define CHUNK_THREADS 64
#define CHUNK_BYTES (6 << 20)

/* One slot in one chunk. Its values lie column by column, each column in the order of the set bits. */
typedef struct
{
  guint32 slot;
  guint32 first_record;
  guint64 threads;
} Run;

typedef struct
{
  guint32 end_arrival; /* one past its last thread */
  guint32 first_arrival;
  guint32 n_runs;
  Run *runs; /* sorted by slot */
  double *values;
} Chunk;

/* A slot that was worked out after the reading, laid out as a run is. */
typedef struct
{
  guint n_threads;
  guint32 *threads;
  double *values;
} LateSlot;

typedef struct
{
  guint64 threads;     /* in the chunk being staged */
  guint32 last_record; /* the latest of them has its record here */
  guint32 next_place;  /* while the chunk is being laid out */
} StagedSlot;

typedef struct
{
  double *records;
  guint32 *slot_of_record;
  gsize n_records;
  gsize capacity;
  GArray *slots;   /* StagedSlot, by slot */
  GArray *touched; /* the slots that have records */
  guint n_threads;
} Stage;

struct _BallastMemoryValues
{
  GObject parent_instance;

  guint n_columns;
  BallastSummaries *summaries;
  Stage stage;

  GArray *chunks;
  GHashTable *late_slots;
  guint n_threads;
  guint32 *thread_of; /* by arrival */
  guint32 *arrival_of;
  gboolean arrived_in_order;
};

static void values_iface_init (BallastValuesInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (BallastMemoryValues, ballast_memory_values, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (BALLAST_TYPE_VALUES, values_iface_init))

static void
chunk_clear (gpointer data)
{
  Chunk *chunk = data;

  g_free (chunk->runs);
  g_free (chunk->values);
}

static void
late_slot_free (gpointer data)
{
  LateSlot *late = data;

  g_free (late->threads);
  g_free (late->values);
  g_free (late);
}

static void
stage_clear (Stage *stage)
{
  g_clear_pointer (&stage->records, g_free);
  g_clear_pointer (&stage->slot_of_record, g_free);
  g_clear_pointer (&stage->slots, g_array_unref);
  g_clear_pointer (&stage->touched, g_array_unref);
}

static void
ballast_memory_values_finalize (GObject *object)
{
  BallastMemoryValues *self = BALLAST_MEMORY_VALUES (object);

  stage_clear (&self->stage);
  g_array_unref (self->chunks);
  g_hash_table_unref (self->late_slots);
  g_free (self->thread_of);
  g_free (self->arrival_of);

  G_OBJECT_CLASS (ballast_memory_values_parent_class)->finalize (object);
}

static void
ballast_memory_values_class_init (BallastMemoryValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_memory_values_finalize;
}

static void
ballast_memory_values_init (BallastMemoryValues *self)
{
  self->stage.slots = g_array_new (FALSE, TRUE, sizeof (StagedSlot));
  self->stage.touched = ballast_index_array_new ();
  self->chunks = g_array_new (FALSE, FALSE, sizeof (Chunk));
  g_array_set_clear_func (self->chunks, chunk_clear);
  self->late_slots = g_hash_table_new_full (NULL, NULL, NULL, late_slot_free);
}

BallastMemoryValues *
ballast_memory_values_new (guint n_columns, BallastSummaries *summaries)
{
  BallastMemoryValues *self = g_object_new (BALLAST_TYPE_MEMORY_VALUES, NULL);

  self->n_columns = n_columns;
  self->summaries = summaries;
  return self;
}

static inline guint
count_bits (guint64 bits)
{
  return (guint) __builtin_popcountll (bits);
}

static inline guint
lowest_bit (guint64 bits)
{
  return (guint) __builtin_ctzll (bits);
}

void
ballast_memory_values_add (BallastMemoryValues *self, guint slot, const double *record)
{
  Stage *stage = &self->stage;
  gsize width = self->n_columns;
  guint64 this_thread = G_GUINT64_CONSTANT (1) << stage->n_threads;

  if (slot >= stage->slots->len)
    g_array_set_size (stage->slots, slot + 1);

  StagedSlot *staged = &g_array_index (stage->slots, StagedSlot, slot);

  if (staged->threads & this_thread)
    {
      for (gsize column = 0; column < width; column++)
        stage->records[staged->last_record * width + column] += record[column];
      return;
    }

  if (stage->n_records == stage->capacity)
    {
      stage->capacity = MAX (64, stage->capacity * 2);
      stage->records = g_renew (double, stage->records, stage->capacity *width);
      stage->slot_of_record = g_renew (guint32, stage->slot_of_record, stage->capacity);
    }
  if (staged->threads == 0)
    ballast_index_array_add (stage->touched, slot);

  staged->threads |= this_thread;
  staged->last_record = stage->n_records;
  stage->slot_of_record[stage->n_records] = slot;
  memcpy (stage->records + stage->n_records * width, record, width * sizeof (double));
  stage->n_records++;
}

/* Fills the chunk's index, and returns the staged records' positions in the order of that index. */
static guint32 *
index_chunk (Stage *stage, Chunk *chunk)
{
  guint32 *order = g_new0 (guint32, stage->n_records);
  guint32 place = 0;

  g_array_sort (stage->touched, ballast_compare_indexes);
  for (guint i = 0; i < chunk->n_runs; i++)
    {
      guint slot = ballast_index_at (stage->touched, i);
      StagedSlot *staged = &g_array_index (stage->slots, StagedSlot, slot);

      chunk->runs[i] = (Run){ slot, place, staged->threads };
      staged->next_place = place;
      place += count_bits (staged->threads);
      staged->threads = 0;
    }
  for (gsize record = 0; record < stage->n_records; record++)
    order[g_array_index (stage->slots, StagedSlot, stage->slot_of_record[record]).next_place++] = record;

  return order;
}

static void
fill_run (BallastMemoryValues *self, const Chunk *chunk, const Run *run, const guint32 *order)
{
  gsize width = self->n_columns;
  guint length = count_bits (run->threads);
  double *values = chunk->values + run->first_record * width;
  guint32 arrivals[CHUNK_THREADS];
  guint64 bits = run->threads;

  for (guint i = 0; i < length; i++, bits &= bits - 1)
    {
      const double *record = self->stage.records + order[run->first_record + i] * width;

      arrivals[i] = chunk->first_arrival + lowest_bit (bits);
      for (gsize column = 0; column < width; column++)
        values[column * length + i] = record[column];
    }

  for (gsize column = 0; column < width; column++)
    {
      BallastSummary summary = ballast_summary_of (values + column * length, length);

      if (summary.worst < length)
        summary.worst = arrivals[summary.worst];
      ballast_summaries_merge (self->summaries, run->slot, column, &summary);
    }
}

static void
end_chunk (BallastMemoryValues *self)
{
  Stage *stage = &self->stage;
  Chunk chunk = {
    .first_arrival = self->n_threads - stage->n_threads,
    .end_arrival = self->n_threads,
    .n_runs = stage->touched->len,
    .runs = g_new (Run, stage->touched->len),
    .values = g_new (double, stage->n_records * self->n_columns),
  };
  g_autofree guint32 *order = index_chunk (stage, &chunk);

  for (guint i = 0; i < chunk.n_runs; i++)
    fill_run (self, &chunk, &chunk.runs[i], order);
  g_array_append_val (self->chunks, chunk);

  g_array_set_size (stage->touched, 0);
  stage->n_records = 0;
  stage->n_threads = 0;
}

void
ballast_memory_values_end_thread (BallastMemoryValues *self)
{
  self->n_threads++;
  if (++self->stage.n_threads == CHUNK_THREADS ||
      self->stage.n_records * self->n_columns * sizeof (double) >= CHUNK_BYTES)
    end_chunk (self);
}

void
ballast_memory_values_seal (BallastMemoryValues *self, const guint32 *thread_of)
{
  if (self->stage.n_threads > 0)
    end_chunk (self);
  stage_clear (&self->stage);

  self->thread_of = g_memdup2 (thread_of, self->n_threads * sizeof *thread_of);
  self->arrival_of = g_new (guint32, self->n_threads);
  self->arrived_in_order = TRUE;
  for (guint arrival = 0; arrival < self->n_threads; arrival++)
    {
      self->arrival_of[thread_of[arrival]] = arrival;
      self->arrived_in_order &= thread_of[arrival] == arrival;
    }
  ballast_summaries_renumber_threads (self->summaries, thread_of);
}

void
ballast_memory_values_add_slot (BallastMemoryValues *self, guint slot, const guint32 *threads, const double *records,
                                guint n_threads)
{
  LateSlot *late = g_new (LateSlot, 1);
  gsize width = self->n_columns;

  late->n_threads = n_threads;
  late->threads = g_memdup2 (threads, n_threads * sizeof *threads);
  late->values = g_new (double, n_threads *width);
  g_hash_table_insert (self->late_slots, GUINT_TO_POINTER (slot), late);

  for (gsize column = 0; column < width && n_threads > 0; column++)
    {
      double *values = late->values + column * n_threads;

      for (guint i = 0; i < n_threads; i++)
        values[i] = records[i * width + column];

      BallastSummary summary = ballast_summary_of (values, n_threads);

      if (summary.worst != BALLAST_NONE)
        summary.worst = threads[summary.worst];
      ballast_summaries_set (self->summaries, slot, column, &summary);
    }
}

static const LateSlot *
find_late_slot (BallastMemoryValues *self, guint slot)
{
  return g_hash_table_lookup (self->late_slots, GUINT_TO_POINTER (slot));
}

static const Run *
find_run (const Chunk *chunk, guint slot)
{
  return ballast_find_sorted (chunk->runs, chunk->n_runs, sizeof (Run), slot);
}

/* The first value of a thread's record, whose other columns follow at intervals of @stride; or NULL. */
static const double *
find_record (BallastMemoryValues *self, guint slot, guint thread, gsize *stride)
{
  const LateSlot *late = find_late_slot (self, slot);

  if (late != NULL)
    {
      const guint32 *found = ballast_find_sorted (late->threads, late->n_threads, sizeof (guint32), thread);

      *stride = late->n_threads;
      return found != NULL ? late->values + (found - late->threads) : NULL;
    }

  guint arrival = self->arrival_of[thread];
  guint position = ballast_lower_bound (self->chunks->data, self->chunks->len, sizeof (Chunk), arrival + 1);
  const Chunk *chunk = &g_array_index (self->chunks, Chunk, position);
  const Run *run = find_run (chunk, slot);
  guint64 bit = G_GUINT64_CONSTANT (1) << (arrival - chunk->first_arrival);

  if (run == NULL || !(run->threads & bit))
    return NULL;

  *stride = count_bits (run->threads);
  return chunk->values + (gsize) run->first_record * self->n_columns + count_bits (run->threads & (bit - 1));
}

gboolean
ballast_memory_values_get_record (BallastMemoryValues *self, guint slot, guint thread, double *record)
{
  gsize stride = 0;
  const double *found = find_record (self, slot, thread, &stride);

  for (gsize column = 0; column < self->n_columns; column++)
    record[column] = found != NULL ? found[column * stride] : 0;
  return found != NULL;
}

GArray *
ballast_memory_values_list_threads (BallastMemoryValues *self, guint slot)
{
  GArray *threads = ballast_index_array_new ();
  const LateSlot *late = find_late_slot (self, slot);

  if (late != NULL)
    return g_array_append_vals (threads, late->threads, late->n_threads);

  for (guint i = 0; i < self->chunks->len; i++)
    {
      const Chunk *chunk = &g_array_index (self->chunks, Chunk, i);
      const Run *run = find_run (chunk, slot);

      for (guint64 bits = run != NULL ? run->threads : 0; bits != 0; bits &= bits - 1)
        ballast_index_array_add (threads, self->thread_of[chunk->first_arrival + lowest_bit (bits)]);
    }
  if (!self->arrived_in_order)
    g_array_sort (threads, ballast_compare_indexes);

  return threads;
}

static gboolean
has_column (BallastValues *values, guint column)
{
  return column < BALLAST_MEMORY_VALUES (values)->n_columns;
}

static void
accumulate (BallastValues *values, guint slot, guint column, double *sums, guint8 *ran)
{
  BallastMemoryValues *self = BALLAST_MEMORY_VALUES (values);
  const LateSlot *late = find_late_slot (self, slot);

  if (late != NULL)
    {
      for (guint i = 0; i < late->n_threads; i++)
        {
          sums[late->threads[i]] += late->values[(gsize) column * late->n_threads + i];
          ran[late->threads[i]] = TRUE;
        }
      return;
    }

  for (guint i = 0; i < self->chunks->len; i++)
    {
      const Chunk *chunk = &g_array_index (self->chunks, Chunk, i);
      const Run *run = find_run (chunk, slot);

      if (run == NULL)
        continue;

      const double *value =
          chunk->values + (gsize) run->first_record * self->n_columns + (gsize) column * count_bits (run->threads);

      for (guint64 bits = run->threads; bits != 0; bits &= bits - 1)
        {
          guint thread = self->thread_of[chunk->first_arrival + lowest_bit (bits)];

          sums[thread] += *value++;
          ran[thread] = TRUE;
        }
    }
}

static double
get (BallastValues *values, guint slot, guint column, guint thread)
{
  gsize stride = 0;
  const double *found = find_record (BALLAST_MEMORY_VALUES (values), slot, thread, &stride);

  return found != NULL ? found[column * stride] : 0;
}

static void
values_iface_init (BallastValuesInterface *iface)
{
  iface->has_column = has_column;
  iface->accumulate = accumulate;
  iface->get = get;
}
