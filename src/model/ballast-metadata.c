#include "model/ballast-metadata-private.h"

#include "model/ballast-arrays-private.h"

/* Threads with consecutive handles and one value. Most keys need one span, whatever the number of threads. */
typedef struct
{
  guint32 end; /* one past the last handle */
  guint32 first;
  const char *value;
} Span;

typedef struct
{
  const char *name;
  const char *trial_value;
  GArray *spans;           /* sorted */
  GHashTable *late_values; /* by handle, for what came out of order; wins over the spans */
  const char *shared_value;
  guint n_values;
} Key;

struct _BallastMetadata
{
  GArray *keys;
  GHashTable *index_of_name;
  guint next_key; /* the one after that which was set last */
};

static void
key_clear (gpointer data)
{
  Key *key = data;

  g_array_unref (key->spans);
  g_clear_pointer (&key->late_values, g_hash_table_unref);
}

BallastMetadata *
ballast_metadata_new (void)
{
  BallastMetadata *self = g_new0 (BallastMetadata, 1);

  self->keys = g_array_new (FALSE, FALSE, sizeof (Key));
  g_array_set_clear_func (self->keys, key_clear);
  self->index_of_name = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
ballast_metadata_free (BallastMetadata *self)
{
  g_array_unref (self->keys);
  g_hash_table_unref (self->index_of_name);
  g_free (self);
}

static void
set_thread_value (Key *key, guint handle, const char *value)
{
  Span *last = key->spans->len > 0 ? &g_array_index (key->spans, Span, key->spans->len - 1) : NULL;

  if (last != NULL && handle < last->end)
    {
      if (key->late_values == NULL)
        key->late_values = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (key->late_values, GUINT_TO_POINTER (handle), (gpointer) value);
    }
  else if (last != NULL && handle == last->end && value == last->value)
    last->end++;
  else
    {
      Span span = { handle + 1, handle, value };

      g_array_append_val (key->spans, span);
    }
}

void
ballast_metadata_set (BallastMetadata *self, guint handle, const char *name, const char *value)
{
  guint index = ballast_metadata_find (self, name);

  if (index == BALLAST_NONE)
    {
      Key key = { .name = name, .spans = g_array_new (FALSE, FALSE, sizeof (Span)) };

      index = self->keys->len;
      g_array_append_val (self->keys, key);
      ballast_index_table_insert (self->index_of_name, name, index);
    }

  Key *key = &g_array_index (self->keys, Key, index);

  self->next_key = index + 1;
  if (handle == BALLAST_NONE)
    key->trial_value = value;
  else
    set_thread_value (key, handle, value);
}

gboolean
ballast_metadata_repeat (BallastMetadata *self, guint handle, const char *name, const char *value)
{
  const Key *key = self->next_key < self->keys->len ? &g_array_index (self->keys, Key, self->next_key) : NULL;
  Span *last = key != NULL && key->spans->len > 0 ? &g_array_index (key->spans, Span, key->spans->len - 1) : NULL;

  if (last == NULL || last->end != handle || !g_str_equal (key->name, name) || g_strcmp0 (last->value, value) != 0)
    return FALSE;

  last->end++;
  self->next_key++;
  return TRUE;
}

static const char *
get_own_value (const Key *key, guint handle)
{
  const char *late =
      key->late_values != NULL ? g_hash_table_lookup (key->late_values, GUINT_TO_POINTER (handle)) : NULL;

  if (late != NULL)
    return late;

  guint position = ballast_lower_bound (key->spans->data, key->spans->len, sizeof (Span), handle + 1);

  if (position == key->spans->len || g_array_index (key->spans, Span, position).first > handle)
    return NULL;
  return g_array_index (key->spans, Span, position).value;
}

static gboolean
is_in_spans (const Key *key, guint handle)
{
  return get_own_value (&(Key){ .spans = key->spans }, handle) != NULL;
}

/* The handles of the threads that the trial keeps. */
typedef struct
{
  const guint32 *sorted;
  guint length;
} Kept;

static guint
count_kept (Kept kept, guint first, guint end)
{
  return ballast_lower_bound (kept.sorted, kept.length, sizeof (guint32), end) -
         ballast_lower_bound (kept.sorted, kept.length, sizeof (guint32), first);
}

/* Visits only the spans of the key: a trial can have as many keys as threads. */
static void
count_values (Key *key, Kept kept)
{
  g_autoptr (GHashTable) values = g_hash_table_new (NULL, NULL);
  const char *previous = NULL;
  guint n_with_own = 0;

  for (guint i = 0; i < key->spans->len; i++)
    {
      const Span *span = &g_array_index (key->spans, Span, i);
      guint step = key->late_values != NULL ? 1 : span->end - span->first;

      for (guint handle = span->first; handle < span->end; handle += step)
        {
          guint n_kept = count_kept (kept, handle, handle + step);

          if (n_kept == 0)
            continue;
          n_with_own += n_kept;
          previous = key->late_values != NULL ? get_own_value (key, handle) : span->value;
          g_hash_table_add (values, (gpointer) previous);
        }
    }

  if (key->late_values != NULL)
    {
      GHashTableIter iter;
      gpointer handle = NULL;
      gpointer value = NULL;

      g_hash_table_iter_init (&iter, key->late_values);
      while (g_hash_table_iter_next (&iter, &handle, &value))
        if (count_kept (kept, GPOINTER_TO_UINT (handle), GPOINTER_TO_UINT (handle) + 1) > 0 &&
            !is_in_spans (key, GPOINTER_TO_UINT (handle)))
          {
            n_with_own++;
            g_hash_table_add (values, value);
            previous = value;
          }
    }

  if (key->trial_value != NULL && (n_with_own == 0 || n_with_own < kept.length))
    {
      g_hash_table_add (values, (gpointer) key->trial_value);
      previous = key->trial_value;
    }

  key->n_values = g_hash_table_size (values);
  key->shared_value = key->n_values == 1 ? previous : NULL;
}

/* Keys without a value go last. */
static int
compare_keys (gconstpointer a, gconstpointer b)
{
  const Key *left = a;
  const Key *right = b;
  int order = (left->n_values == 0) - (right->n_values == 0);

  if (order == 0)
    order = g_ascii_strcasecmp (left->name, right->name);
  return order != 0 ? order : strcmp (left->name, right->name);
}

void
ballast_metadata_seal (BallastMetadata *self, const guint32 *handles, guint n_handles)
{
  g_autoptr (GArray) sorted = g_array_append_vals (ballast_index_array_new (), handles, n_handles);
  guint n_keys = 0;

  g_array_sort (sorted, ballast_compare_indexes);
  for (guint i = 0; i < self->keys->len; i++)
    {
      count_values (&g_array_index (self->keys, Key, i), (Kept){ (const guint32 *) sorted->data, n_handles });
      n_keys += g_array_index (self->keys, Key, i).n_values > 0;
    }

  g_array_sort (self->keys, compare_keys);
  g_array_set_size (self->keys, n_keys);
  g_hash_table_remove_all (self->index_of_name);
  for (guint i = 0; i < n_keys; i++)
    ballast_index_table_insert (self->index_of_name, ballast_metadata_get_name (self, i), i);
}

guint
ballast_metadata_count (const BallastMetadata *self)
{
  return self->keys->len;
}

guint
ballast_metadata_find (const BallastMetadata *self, const char *name)
{
  return ballast_index_table_lookup (self->index_of_name, name);
}

const char *
ballast_metadata_get_name (const BallastMetadata *self, guint key)
{
  return g_array_index (self->keys, Key, key).name;
}

const char *
ballast_metadata_get_value (const BallastMetadata *self, guint key, guint handle)
{
  const Key *at = &g_array_index (self->keys, Key, key);

  if (handle == BALLAST_NONE)
    return at->shared_value;

  const char *own = get_own_value (at, handle);

  return own != NULL ? own : at->trial_value;
}

guint
ballast_metadata_count_values (const BallastMetadata *self, guint key)
{
  return g_array_index (self->keys, Key, key).n_values;
}

/* In ascending order. */
static GArray *
list_late_handles (const Key *key)
{
  GArray *handles = ballast_index_array_new ();
  GHashTableIter iter;
  gpointer handle = NULL;

  if (key->late_values == NULL)
    return handles;

  g_hash_table_iter_init (&iter, key->late_values);
  while (g_hash_table_iter_next (&iter, &handle, NULL))
    ballast_index_array_add (handles, GPOINTER_TO_UINT (handle));
  g_array_sort (handles, ballast_compare_indexes);
  return handles;
}

static void
add_distinct (GPtrArray *values, GHashTable *seen, const char *value)
{
  if (value != NULL && g_hash_table_add (seen, (gpointer) value))
    g_ptr_array_add (values, (gpointer) value);
}

GPtrArray *
ballast_metadata_list_values (const BallastMetadata *self, guint key)
{
  const Key *at = &g_array_index (self->keys, Key, key);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) late = list_late_handles (at);
  GPtrArray *values = g_ptr_array_new ();

  add_distinct (values, seen, at->shared_value);
  if (at->shared_value != NULL)
    return values;

  for (guint i = 0; i < at->spans->len; i++)
    for (guint handle = g_array_index (at->spans, Span, i).first; handle < g_array_index (at->spans, Span, i).end;
         handle++)
      add_distinct (values, seen, get_own_value (at, handle));
  for (guint i = 0; i < late->len; i++)
    add_distinct (values, seen, get_own_value (at, ballast_index_at (late, i)));
  if (values->len < at->n_values)
    add_distinct (values, seen, at->trial_value);
  return values;
}

void
ballast_metadata_pack (const BallastMetadata *self, BallastPacker *packer)
{
  ballast_pack_number (packer, self->keys->len);
  for (guint index = 0; index < self->keys->len; index++)
    {
      const Key *key = &g_array_index (self->keys, Key, index);
      g_autoptr (GArray) late = list_late_handles (key);

      ballast_pack_text (packer, key->name);
      ballast_pack_text (packer, key->trial_value);
      ballast_pack_text (packer, key->shared_value);
      ballast_pack_number (packer, key->n_values);

      ballast_pack_number (packer, key->spans->len);
      ballast_pack_field (packer, key->spans->data, key->spans->len, BALLAST_FIELD (Span, first));
      ballast_pack_field (packer, key->spans->data, key->spans->len, BALLAST_FIELD (Span, end));
      for (guint i = 0; i < key->spans->len; i++)
        ballast_pack_text (packer, g_array_index (key->spans, Span, i).value);

      ballast_pack_array (packer, late);
      for (guint i = 0; i < late->len; i++)
        ballast_pack_text (packer, get_own_value (key, ballast_index_at (late, i)));
    }
}

static void
unpack_thread_values (Key *key, BallastUnpacker *unpacker)
{
  guint32 previous_end = 0;

  g_array_set_size (key->spans, ballast_unpack_count (unpacker, 3 * sizeof (guint32)));
  ballast_unpack_field (unpacker, key->spans->data, key->spans->len, BALLAST_FIELD (Span, first));
  ballast_unpack_field (unpacker, key->spans->data, key->spans->len, BALLAST_FIELD (Span, end));
  for (guint i = 0; i < key->spans->len; i++)
    {
      Span *span = &g_array_index (key->spans, Span, i);

      span->value = ballast_unpack_text (unpacker);
      ballast_unpacker_require (unpacker, previous_end <= span->first && span->first < span->end);
      previous_end = span->end;
    }

  g_autoptr (GArray) late = ballast_unpack_array (unpacker, sizeof (guint32));

  key->late_values = late->len > 0 ? g_hash_table_new (NULL, NULL) : NULL;
  for (guint i = 0; i < late->len; i++)
    g_hash_table_insert (key->late_values, GUINT_TO_POINTER (ballast_index_at (late, i)),
                         (gpointer) ballast_unpack_text (unpacker));
}

void
ballast_metadata_unpack (BallastMetadata *self, BallastUnpacker *unpacker)
{
  guint n_keys = ballast_unpack_count (unpacker, 6 * sizeof (guint32));

  for (guint index = 0; index < n_keys; index++)
    {
      Key key = { .spans = g_array_new (FALSE, FALSE, sizeof (Span)) };

      key.name = ballast_unpack_text (unpacker);
      key.trial_value = ballast_unpack_nullable_text (unpacker);
      key.shared_value = ballast_unpack_nullable_text (unpacker);
      key.n_values = ballast_unpack_number (unpacker);
      ballast_unpacker_require (unpacker, key.n_values > 0 && (key.n_values == 1) == (key.shared_value != NULL));
      unpack_thread_values (&key, unpacker);
      g_array_append_val (self->keys, key);
      ballast_index_table_insert (self->index_of_name, key.name, index);
    }
}

const char *
ballast_metadata_get_trial_value (const BallastMetadata *self, guint key)
{
  return g_array_index (self->keys, Key, key).trial_value;
}

GArray *
ballast_metadata_list_owners (const BallastMetadata *self, guint key)
{
  const Key *at = &g_array_index (self->keys, Key, key);
  g_autoptr (GArray) late = list_late_handles (at);
  GArray *handles = ballast_index_array_new ();

  for (guint i = 0; i < at->spans->len; i++)
    {
      const Span *span = &g_array_index (at->spans, Span, i);

      for (guint handle = span->first; handle < span->end; handle++)
        ballast_index_array_add (handles, handle);
    }
  for (guint i = 0; i < late->len; i++)
    if (!is_in_spans (at, ballast_index_at (late, i)))
      ballast_index_array_add (handles, ballast_index_at (late, i));
  return handles;
}
