#include "formats/ballast-pair-table-private.h"

/* As the length of a list: the pairs of this first number are in the hash table. */
#define HASHED G_MAXUINT32

enum
{
  SHORTEST_BLOCK = 4,
  LONGEST_LIST = 32,

  /* A first number gets a list if it is below this many, and so many more for each pair. A stray one takes no memory.
   */
  LEAST_LISTS = 64,
  LISTS_PER_PAIR = 4,
};

typedef struct
{
  guint32 second;
  guint32 index;
} Entry;

/* A longer list than of one entry lies in a block of the pool, whose size is a power of two. */
struct _BallastPairList
{
  guint32 length;
  union
  {
    Entry only;
    guint32 start;
  };
};

static Entry *
get_entries (const BallastPairTable *self, BallastPairList *list)
{
  return list->length > 1 ? &g_array_index (self->pool, Entry, list->start) : &list->only;
}

/* NULL if the pairs of this first number are hashed. */
static BallastPairList *
get_list (const BallastPairTable *self, guint32 first)
{
  return first < self->n_lists && self->lists[first].length != HASHED ? &self->lists[first] : NULL;
}

static Entry *
find_entry (const BallastPairTable *self, BallastPairList *list, guint32 second)
{
  Entry *entries = get_entries (self, list);

  for (guint i = 0; i < list->length; i++)
    if (entries[i].second == second)
      return &entries[i];
  return NULL;
}

void
ballast_pair_table_clear (BallastPairTable *self)
{
  g_free (self->lists);
  g_clear_pointer (&self->pool, g_array_unref);
  g_clear_pointer (&self->hashed, g_hash_table_unref);
  *self = (BallastPairTable){ 0 };
}

guint
ballast_pair_table_lookup (const BallastPairTable *self, guint32 first, guint32 second)
{
  BallastPairList *list = get_list (self, first);
  guint64 key = (guint64) first << 32 | second;

  if (list == NULL)
    return self->hashed != NULL ? ballast_index_table_lookup (self->hashed, &key) : BALLAST_NONE;

  const Entry *entry = find_entry (self, list, second);

  return entry != NULL ? entry->index : BALLAST_NONE;
}

static void
insert_hashed (BallastPairTable *self, guint32 first, Entry entry)
{
  guint64 key = (guint64) first << 32 | entry.second;

  if (self->hashed == NULL)
    self->hashed = g_hash_table_new_full (ballast_hash_pair, g_int64_equal, g_free, NULL);
  ballast_index_table_insert (self->hashed, g_memdup2 (&key, sizeof key), entry.index);
}

static void
add_lists_beyond (BallastPairTable *self, guint32 first)
{
  guint n_lists = 2 * first + 8;
  GHashTableIter iter;
  gpointer key = NULL;

  self->lists = g_renew (BallastPairList, self->lists, n_lists);
  memset (self->lists + self->n_lists, 0, (n_lists - self->n_lists) * sizeof *self->lists);
  self->n_lists = n_lists;
  if (self->hashed == NULL)
    return;

  for (g_hash_table_iter_init (&iter, self->hashed); g_hash_table_iter_next (&iter, &key, NULL);)
    if (*(guint64 *) key >> 32 < n_lists)
      self->lists[*(guint64 *) key >> 32].length = HASHED;
}

static void
append_entry (BallastPairTable *self, BallastPairList *list, Entry entry)
{
  guint length = list->length;

  if (length == 1 || (length >= SHORTEST_BLOCK && (length & (length - 1)) == 0))
    {
      if (self->pool == NULL)
        self->pool = g_array_new (FALSE, FALSE, sizeof (Entry));

      guint start = self->pool->len;

      g_array_set_size (self->pool, start + MAX (2 * length, SHORTEST_BLOCK));
      memcpy (&g_array_index (self->pool, Entry, start), get_entries (self, list), length * sizeof entry);
      list->start = start;
    }
  list->length++;
  get_entries (self, list)[length] = entry;
}

void
ballast_pair_table_insert (BallastPairTable *self, guint32 first, guint32 second, guint index)
{
  if (first >= self->n_lists && first < MIN (LEAST_LISTS + LISTS_PER_PAIR * self->n_inserted, G_MAXINT32 / 2))
    add_lists_beyond (self, first);
  self->n_inserted++;

  BallastPairList *list = get_list (self, first);
  Entry *known = list != NULL ? find_entry (self, list, second) : NULL;

  if (known != NULL)
    known->index = index;
  else if (list == NULL)
    insert_hashed (self, first, (Entry){ second, index });
  else
    append_entry (self, list, (Entry){ second, index });

  if (list != NULL && list->length == LONGEST_LIST)
    {
      for (guint i = 0; i < list->length; i++)
        insert_hashed (self, first, get_entries (self, list)[i]);
      list->length = HASHED;
    }
}

guint
ballast_pair_table_ensure (BallastPairTable *self, guint32 first, guint32 second, guint index)
{
  guint known = ballast_pair_table_lookup (self, first, second);

  if (known != BALLAST_NONE)
    return known;
  ballast_pair_table_insert (self, first, second, index);
  return index;
}
