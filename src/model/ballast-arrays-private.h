#pragma once

#include "model/ballast-types.h"

#include <stdlib.h>

G_BEGIN_DECLS

/* Orders guint32 values, or structures that start with one. */
static inline int
ballast_compare_indexes (const void *a, const void *b)
{
  guint32 left = *(const guint32 *) a;
  guint32 right = *(const guint32 *) b;

  return (left > right) - (left < right);
}

static inline int
ballast_compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Orders pointers to strings, byte by byte. */
static inline int
ballast_compare_texts (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Orders indexes by their doubles in @values, the least first. */
static inline int
ballast_compare_by_value (gconstpointer a, gconstpointer b, gpointer values)
{
  const double *all = values;

  return ballast_compare_doubles (&all[*(const guint32 *) a], &all[*(const guint32 *) b]);
}

/* The position of the first element whose leading guint32 is at least @key, in an array sorted by that. */
static inline guint
ballast_lower_bound (const void *elements, guint n_elements, gsize element_size, guint32 key)
{
  guint low = 0;

  for (guint high = n_elements; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (*(const guint32 *) ((const char *) elements + middle * element_size) < key)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The element whose leading guint32 is @key, or NULL. */
static inline const void *
ballast_find_sorted (const void *elements, guint n_elements, gsize element_size, guint32 key)
{
  guint position = ballast_lower_bound (elements, n_elements, element_size, key);

  if (elements == NULL || position >= n_elements)
    return NULL;

  const void *element = (const char *) elements + position * element_size;

  return *(const guint32 *) element == key ? element : NULL;
}

/* How many of their first @size bytes two texts have in common, counted from the start. */
static inline gsize
ballast_measure_shared_start (const char *a, const char *b, gsize size)
{
  const gsize block = 32;
  gsize n_shared = 0;

  while (size - n_shared >= block && memcmp (a + n_shared, b + n_shared, block) == 0)
    n_shared += block;
  while (n_shared < size && a[n_shared] == b[n_shared])
    n_shared++;
  return n_shared;
}

static inline GArray *
ballast_index_array_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint32));
}

static inline void
ballast_index_array_add (GArray *array, guint32 index)
{
  g_array_append_val (array, index);
}

static inline guint32
ballast_index_at (const GArray *array, guint position)
{
  return g_array_index (array, guint32, position);
}

static inline guint32
ballast_index_array_pop (GArray *array)
{
  guint32 last = ballast_index_at (array, array->len - 1);

  g_array_set_size (array, array->len - 1);
  return last;
}

/* For hash tables whose values are indexes: 0 must differ from "absent". */
static inline void
ballast_index_table_insert (GHashTable *table, gconstpointer key, guint index)
{
  g_hash_table_insert (table, (gpointer) key, GUINT_TO_POINTER (index + 1));
}

/* BALLAST_NONE if @key is absent. */
static inline guint
ballast_index_table_lookup (GHashTable *table, gconstpointer key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (table, key)) - 1;
}

/* For guint64 keys made of two indexes: GLib 2.74's own hash drops the upper half. */
static inline guint
ballast_hash_pair (gconstpointer key)
{
  return (guint) ((*(const guint64 *) key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32);
}

G_END_DECLS
