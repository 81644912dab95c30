/* Filtering a profile must give what recording the filtered stacks would have given. */

#include "support/testing.h"

#include <math.h>

#define N_RUNS 400
#define N_LETTERS 6

typedef struct
{
  BallastTrial *filtered;
  BallastTrial *truth;
} Pair;

/* One random stack, whole and as the rules leave it. The root is never hidden. */
static void
append_stack (GString *whole, GString *left, GRand *rand, const int *actions)
{
  gboolean is_cut = FALSE;
  int cost = g_rand_int_range (rand, 1, 1000);

  g_string_append_c (whole, 'm');
  g_string_append_c (left, 'm');
  for (int n = g_rand_int_range (rand, 1, 6); n > 0; n--)
    {
      int letter = g_rand_int_range (rand, 0, N_LETTERS);
      int action = actions[letter];

      g_string_append_printf (whole, ";%c", 'a' + letter);
      if (!is_cut && action != BALLAST_FILTER_HIDE && action != BALLAST_FILTER_HIDE_SUBTREE)
        g_string_append_printf (left, ";%c", 'a' + letter);
      is_cut |= action == BALLAST_FILTER_HIDE_BELOW || action == BALLAST_FILTER_HIDE_SUBTREE;
    }
  g_string_append_printf (whole, " %d\n", cost);
  g_string_append_printf (left, " %d\n", cost);
}

static Pair
make_pair (GRand *rand, guint depth)
{
  g_autoptr (BallastFilter) filter = ballast_filter_new ();
  g_autoptr (GString) whole = g_string_new (NULL);
  g_autoptr (GString) left = g_string_new (NULL);
  int actions[N_LETTERS];

  for (guint letter = 0; letter < N_LETTERS; letter++)
    if ((actions[letter] = g_rand_int_range (rand, 0, 9)) <= BALLAST_FILTER_HIDE_SUBTREE)
      ballast_filter_add_rule (filter, actions[letter], BALLAST_FILTER_NAME, (char[]){ (char) ('a' + letter), '\0' });

  for (int n_threads = g_rand_int_range (rand, 1, 4); n_threads > 0; n_threads--)
    {
      for (int n_stacks = g_rand_int_range (rand, 1, 7); n_stacks > 0; n_stacks--)
        append_stack (whole, left, rand, actions);
      g_string_append (whole, n_threads > 1 ? "--\n" : "");
      g_string_append (left, n_threads > 1 ? "--\n" : "");
    }
  if (g_test_verbose ())
    g_test_message ("%s\nbecomes\n%s", whole->str, left->str);

  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (whole->str, depth);

  return (Pair){ ballast_filter_apply (filter, trial), testing_trial_from_stacks (left->str, 0) };
}

static void
pair_clear (Pair *pair)
{
  g_object_unref (pair->filtered);
  g_object_unref (pair->truth);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, pair_clear)

static void
assert_same_view (const Pair *pair, BallastViewKind kind, BallastStatistic statistic)
{
  g_autofree char *found = testing_dump_view (pair->filtered, kind, &(BallastMeasure){ 0, statistic }, 1);
  g_autofree char *expected = testing_dump_view (pair->truth, kind, &(BallastMeasure){ 0, statistic }, 1);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_complete_paths (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_auto (Pair) pair = make_pair (rand, 0);
      g_autofree char *callers = testing_dump_view (pair.truth, BALLAST_VIEW_CALLERS, &(BallastMeasure){ 0 }, 0);

      testing_assert_view (pair.filtered, BALLAST_VIEW_CALLERS, callers);
      for (guint statistic = 0; statistic <= BALLAST_STATISTIC_THREAD; statistic++)
        {
          assert_same_view (&pair, BALLAST_VIEW_FLAT, statistic);
          assert_same_view (&pair, BALLAST_VIEW_TOP_DOWN, statistic);
        }
    }
}

static double
get_truth (const Pair *pair, const char *name, BallastQuantity quantity)
{
  return ballast_trial_find_procedure (pair->truth, name, NULL) != BALLAST_NONE
             ? testing_flat_value (pair->truth, name, quantity, NULL)
             : 0;
}

/* Cost whose receiver the paths do not tell goes to <hidden>, and is then missing from that receiver. */
static void
check_flat (const Pair *pair)
{
  g_autoptr (BallastView) view = ballast_view_new (pair->filtered, BALLAST_VIEW_FLAT, NULL);
  guint first = 0;
  guint n_rows = ballast_view_get_children (view, BALLAST_ROOT_ROW, &first);
  double unplaced = 0;
  double missing = 0;
  double sum = 0;

  for (guint row = first; row < first + n_rows; row++)
    {
      const char *name = ballast_view_get_name (view, row);
      double inclusive = ballast_view_get_value (view, row, BALLAST_QUANTITY_INCLUSIVE, &(BallastMeasure){ 0 });
      double exclusive = ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ 0 });

      sum += ballast_view_get_basis (view, row) == BALLAST_BASIS_EXACT ? exclusive : NAN;
      if (g_str_equal (name, "<hidden>"))
        unplaced = exclusive;
      else if (ballast_view_get_basis (view, row) == BALLAST_BASIS_EXACT)
        {
          g_assert_true (isnan (inclusive) || inclusive == get_truth (pair, name, BALLAST_QUANTITY_INCLUSIVE));
          g_assert_cmpfloat (exclusive, <=, get_truth (pair, name, BALLAST_QUANTITY_EXCLUSIVE));
          missing += get_truth (pair, name, BALLAST_QUANTITY_EXCLUSIVE) - exclusive;
        }
    }

  g_assert_cmpfloat (missing, <=, unplaced);
  g_assert_true (isnan (sum) || sum == ballast_trial_get_total (pair->truth, &(BallastMeasure){ 0 }));
}

static void
test_cut_paths (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < 3 * N_RUNS; i++)
    {
      g_auto (Pair) pair = make_pair (rand, 2 + i % 3);

      check_flat (&pair);
      g_free (testing_dump_view (pair.filtered, BALLAST_VIEW_TOP_DOWN, &(BallastMeasure){ 0 }, 0));
      g_free (testing_dump_view (pair.filtered, BALLAST_VIEW_CALLERS, &(BallastMeasure){ 0 }, 0));
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/filter-properties/complete-paths", test_complete_paths);
  g_test_add_func ("/filter-properties/cut-paths", test_cut_paths);
  return g_test_run ();
}
