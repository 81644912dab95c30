/* Call paths whose names repeat each other at length, and packed profiles at the limits of their reader. */

#include "formats/ballast-input-private.h"
#include "formats/ballast-output-private.h"
#include "formats/pack-fixtures.h"
#include "formats/tau/ballast-tau-builder-private.h"
#include "library/stored-fixtures.h"

#include <glib/gstdio.h>

/* Each of two threads has the names, and the second lists them backwards. @groups is nullable. */
static BallastTrial *
make_trial (const GPtrArray *names, const GPtrArray *groups)
{
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  g_autoptr (BallastTauBuilder) tau = ballast_tau_builder_new (builder);

  ballast_trial_builder_set_origin (builder, "", "run", "tau-text", "");
  ballast_tau_builder_set_metrics (tau, (const char *const[]){ "TIME" }, 1);
  for (guint rank = 0; rank < 2; rank++)
    {
      ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, rank, 0, 0));
      for (guint i = 0; i < names->len; i++)
        {
          guint timer = rank == 0 ? i : names->len - 1 - i;
          guint slot =
              ballast_tau_builder_add_timer (tau, names->pdata[timer], groups != NULL ? groups->pdata[timer] : "");

          g_assert_cmpuint (slot, ==, timer);
          ballast_trial_builder_add_values (builder, slot, (double[]){ 1, 0, 1, 1 });
        }
      ballast_trial_builder_end_thread (builder);
    }
  g_assert_true (ballast_tau_builder_finish (tau, NULL, NULL));
  return ballast_trial_builder_finish (builder);
}

static void
assert_names (BallastTrial *trial, const GPtrArray *names)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  g_assert_cmpuint (trial->timers->len, ==, names->len);
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *valid = g_utf8_make_valid (names->pdata[i], -1);

      g_assert_cmpstr (ballast_timer_spell (&g_array_index (trial->timers, BallastTimer, i), scratch), ==, valid);
    }
}

/* Some part from each other within a character, and one with a byte that is none. */
static void
test_names_stay_whole (void)
{
  static const char *const ends[] = { " => é", " => è", " => \xc3!", " => 𝄞", " => 𝄢", " => é => x", "" };
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) path = g_string_new ("main");

  for (guint depth = 0; depth < 100; depth++)
    {
      for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
        g_ptr_array_add (names, g_strconcat (path->str, ends[i], NULL));
      g_string_append_printf (path, " => procedure_%u", depth);
    }

  g_autoptr (BallastTrial) trial = make_trial (names, NULL);
  g_autoptr (BallastTrial) packed = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);
  g_autoptr (BallastTrial) anonymous = pack_and_reopen (trial, BALLAST_PACK_ANONYMOUS, NULL);
  g_autoptr (BallastLibrary) library = stored_library_new ();
  g_autoptr (BallastTrial) stored = stored_open (library, stored_add (library, trial, "a/e/t"));

  assert_names (trial, names);
  assert_names (packed, names);
  assert_names (anonymous, names);
  assert_names (stored, names);
}

/* Spelled out, the names take 100 MB. */
static void
test_names_share_their_memory (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);
  g_autofree char *caller = g_strnfill (50000, 'c');

  g_string_printf (stacks, "%s\n", caller);
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (stacks, "  f%u\n    S1 1\n", i);

  if (!testing_under_memory_cap (64))
    return;

  g_autoptr (BallastTrial) trial = testing_trial_from_tree (stacks->str);
  g_autoptr (BallastTrial) reopened = pack_and_reopen (trial, BALLAST_PACK_DEFAULT, NULL);

  g_assert_cmpfloat (testing_flat_value (reopened, caller, BALLAST_QUANTITY_INCLUSIVE, NULL), ==, 2000);
}

static void
test_too_many_groups_are_not_written (void)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (g_free);

  for (guint timer = 0; timer < 101; timer++)
    {
      GString *list = g_string_new (NULL);

      for (guint i = 0; i < 10000; i++)
        g_string_append_printf (list, "%x|", 10000 * timer + i);
      g_ptr_array_add (names, g_strdup_printf ("main => f%u", timer));
      g_ptr_array_add (groups, g_string_free (list, FALSE));
    }

  g_autoptr (BallastTrial) trial = make_trial (names, groups);
  g_autoptr (BallastPack) pack = ballast_pack_new (trial, NULL, 0, BALLAST_PACK_DEFAULT, NULL, NULL);
  g_autofree char *path = testing_scratch_path ("groups.ppk");
  g_autoptr (GError) error = NULL;

  g_assert_false (ballast_pack_write (pack, path, NULL, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
  pack_assert_mentions (error->message, "could not be opened");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

/* Whether zeros pack too tightly depends on the codec. */
static void
test_no_output_inflates_too_far (void)
{
  static const guint8 zeros[1 << 16];
  g_autofree char *path = testing_scratch_path ("zeros.gz");
  g_autoptr (BallastOutput) output = ballast_output_open (path, NULL, NULL);
  g_autoptr (GError) error = NULL;
  guint64 size = 0;
  GStatBuf status;

  ballast_output_hurry (output);
  for (; size <= ballast_get_expansion_limit (0); size += sizeof zeros)
    ballast_output_write (output, zeros, sizeof zeros);

  if (ballast_output_commit (output, &error))
    {
      g_assert_no_errno (g_stat (path, &status));
      g_assert_true (ballast_check_expansion (status.st_size, size, NULL));
      return;
    }
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/long-paths/names-stay-whole", test_names_stay_whole);
  g_test_add_func ("/long-paths/names-share-their-memory", test_names_share_their_memory);
  g_test_add_func ("/long-paths/too-many-groups-are-not-written", test_too_many_groups_are_not_written);
  g_test_add_func ("/long-paths/no-output-inflates-too-far", test_no_output_inflates_too_far);
  return g_test_run ();
}
