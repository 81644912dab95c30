#include "formats/ballast-input-private.h"
#include "formats/ballast-read-ahead-private.h"
#include "formats/fixtures.h"

static gboolean
fill_with_index (gpointer slot, gsize index, gpointer last)
{
  if (index % 7 == 0)
    g_thread_yield ();
  *(gsize *) slot = index;
  return index < GPOINTER_TO_SIZE (last);
}

static void
test_items_come_in_order (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 60; round++)
    {
      gsize slots[9];
      gsize last = g_rand_int_range (random, 0, 60);
      BallastReadPlan plan = { "test", .slots = slots, .slot_size = sizeof *slots, fill_with_index,
                               GSIZE_TO_POINTER (last) };

      plan.n_workers = g_rand_int_range (random, 0, 5);
      plan.max_items = g_rand_int_range (random, 0, 60);
      plan.n_slots = g_rand_int_range (random, 1, G_N_ELEMENTS (slots) + 1);

      g_autoptr (BallastReadAhead) ahead = ballast_read_ahead_new (&plan);
      gsize n_items = MIN (last + 1, plan.max_items);
      gboolean stops_early = round % 3 == 0;

      for (gsize i = 0; i < (stops_early ? n_items / 2 : n_items); i++)
        g_assert_cmpuint (*(gsize *) ballast_read_ahead_take (ahead), ==, i);
      if (!stops_early)
        g_assert_null (ballast_read_ahead_take (ahead));
    }
}

static void
assert_reads (const char *path, const guint8 *expected, gsize size)
{
  g_autoptr (BallastInput) input = ballast_input_open (path, NULL, NULL, NULL);
  guint8 *data = NULL;
  gsize length = 0;
  gsize n_read = 0;

  do
    {
      g_assert_true (ballast_input_read (input, &data, &length, NULL));
      g_assert_cmpmem (data, length, expected + n_read, MIN (length, size - n_read));
      n_read += length;
    }
  while (length > 0);
  g_assert_cmpuint (n_read, ==, size);
}

static guint8 *
make_noise (gsize size)
{
  guint64 *words = g_new (guint64, size / sizeof *words + 1);
  guint64 state = 1;

  for (gsize i = 0; i <= size / sizeof *words; i++)
    words[i] = state = state * G_GUINT64_CONSTANT (6364136223846793005) + 1;
  return (guint8 *) words;
}

static void
test_large_plain_file (void)
{
  const gsize size = 17 << 20;
  g_autofree guint8 *noise = make_noise (size);
  g_autofree char *path = testing_write_file ("large", noise, (gssize) size);

  assert_reads (path, noise, size);
}

static gsize
add_member (GString *file, const guint8 *data, gsize size)
{
  g_autofree char *path = testing_write_gzip ("member", data, (gssize) size);
  g_autofree char *member = NULL;
  gsize length = 0;

  g_assert_true (g_file_get_contents (path, &member, &length, NULL));
  g_string_append_len (file, member, (gssize) length);
  return length;
}

static void
test_member_ends_at_a_block (void)
{
  const gsize block = 256 << 10;
  g_autofree guint8 *noise = make_noise (2 * block);
  g_autoptr (GString) file = g_string_new (NULL);
  gsize overhead = add_member (file, noise, block - 100) - (block - 100);

  for (gsize end = block - 2; end <= block + 1; end++)
    {
      g_assert_cmpuint (add_member (g_string_truncate (file, 0), noise, end - overhead), ==, end);
      add_member (file, noise + end - overhead, 1000);

      g_autofree char *path = testing_write_file ("members", file->str, (gssize) file->len);

      assert_reads (path, noise, end - overhead + 1000);
    }
}

static void
test_ranks_parsed_side_by_side (void)
{
  const guint n_ranks = 200;
  const guint damaged = 150;

  for (guint rank = 0; rank < n_ranks; rank++)
    {
      g_autofree char *name = g_strdup_printf ("run/profile.%u.0.0", rank);
      g_autofree char *host =
          g_strdup_printf ("<attribute><name>Hostname</name><value>n%u</value></attribute>", rank / 8);

      if (rank == damaged)
        fixture_write (name, "2 templated_functions_MULTI_TIME\n");
      else
        fixture_write_rank (name, "TIME", (int) rank + 1, host);
    }

  g_autoptr (BallastTrial) trial = fixture_open ("run");

  fixture_assert_notice (trial, "profile.150.0.0");
  g_assert_cmpuint (ballast_trial_get_n_threads (trial), ==, n_ranks - 1);
  for (guint thread = 0; thread < n_ranks - 1; thread++)
    {
      guint rank = thread + (thread >= damaged);
      BallastMeasure measure = { .statistic = BALLAST_STATISTIC_THREAD, .thread = thread };
      g_autofree char *host = g_strdup_printf ("n%u", rank / 8);

      g_assert_cmpfloat (testing_flat_value (trial, "main", BALLAST_QUANTITY_EXCLUSIVE, &measure), ==, rank + 1);
      g_assert_cmpstr (ballast_trial_lookup_metadata (trial, "Hostname", thread), ==, host);
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/read-ahead/items-come-in-order", test_items_come_in_order);
  g_test_add_func ("/read-ahead/large-plain-file", test_large_plain_file);
  g_test_add_func ("/read-ahead/member-ends-at-a-block", test_member_ends_at_a_block);
  g_test_add_func ("/read-ahead/ranks-parsed-side-by-side", test_ranks_parsed_side_by_side);

  return g_test_run ();
}
