#include "formats/ballast-pair-table-private.h"
#include "support/testing.h"

/* Numbers that count up, a few that have many pairs, some that the others reach only later, and strays. */
static guint32
draw_first (GRand *dice, guint step)
{
  switch (g_rand_int_range (dice, 0, 6))
    {
    case 0:
      return g_rand_int_range (dice, 0, 4);
    case 1:
      return 500 * g_rand_int_range (dice, 0, 10);
    case 2:
      return G_MAXUINT32 - g_rand_int_range (dice, 0, 3);
    default:
      return step / 4 + g_rand_int_range (dice, 0, 3);
    }
}

static void
test_it_agrees_with_a_hash_table (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (GHashTable) expected = g_hash_table_new_full (ballast_hash_pair, g_int64_equal, g_free, NULL);
  g_auto (BallastPairTable) table = { 0 };

  for (guint step = 0; step < 20000; step++)
    {
      guint32 first = draw_first (dice, step);
      guint32 second = g_rand_int_range (dice, -1, 60);
      guint64 key = (guint64) first << 32 | second;
      guint index = ballast_index_table_lookup (expected, &key);

      g_assert_cmpuint (ballast_pair_table_lookup (&table, first, second), ==, index);
      if (index == BALLAST_NONE || step % 2 == 0)
        index = step;
      if (step % 2 == 0)
        ballast_pair_table_insert (&table, first, second, step);
      else
        g_assert_cmpuint (ballast_pair_table_ensure (&table, first, second, step), ==, index);
      ballast_index_table_insert (expected, g_memdup2 (&key, sizeof key), index);
    }

  GHashTableIter iter;
  gpointer key = NULL;

  for (g_hash_table_iter_init (&iter, expected); g_hash_table_iter_next (&iter, &key, NULL);)
    g_assert_cmpuint (ballast_pair_table_lookup (&table, *(guint64 *) key >> 32, (guint32) * (guint64 *) key), ==,
                      ballast_index_table_lookup (expected, key));
}

static void
test_large_numbers_take_no_memory (void)
{
  if (!testing_under_memory_cap (16))
    return;

  g_auto (BallastPairTable) table = { 0 };

  for (guint bit = 0; bit < 32; bit++)
    ballast_pair_table_insert (&table, 1U << bit, 0, bit);
  for (guint bit = 0; bit < 32; bit++)
    g_assert_cmpuint (ballast_pair_table_lookup (&table, 1U << bit, 0), ==, bit);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/pair-table/it-agrees-with-a-hash-table", test_it_agrees_with_a_hash_table);
  g_test_add_func ("/pair-table/large-numbers-take-no-memory", test_large_numbers_take_no_memory);
  return g_test_run ();
}
