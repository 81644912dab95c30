/* A focus, or a choice of threads, must give what recording only that part would have given. */

#include "support/testing.h"

#include <math.h>

#define N_RUNS 300

typedef struct
{
  GString *whole;
  GString *inside; /* the stacks through "a", from its first frame on */
  GString *chosen; /* the even ranks */
} Texts;

static void
add_stack (Texts *texts, GRand *rand, gboolean is_chosen, gboolean is_inside)
{
  g_autoptr (GString) stack = g_string_new (is_inside ? "m;b;a" : "m");

  for (int n = g_rand_int_range (rand, 1, 5); n > 0; n--)
    g_string_append_printf (stack, ";%c", 'a' + g_rand_int_range (rand, 0, 6));
  g_string_append_printf (stack, " %d\n", g_rand_int_range (rand, 1, 1000));
  g_string_append (texts->whole, stack->str);
  g_string_append (texts->inside, strchr (stack->str, 'a') != NULL ? strchr (stack->str, 'a') : "");
  g_string_append (texts->chosen, is_chosen ? stack->str : "");
}

static Texts
make_texts (GRand *rand)
{
  Texts texts = { g_string_new (NULL), g_string_new (NULL), g_string_new (NULL) };

  for (guint rank = 0; rank < 3; rank++)
    {
      for (int n_stacks = g_rand_int_range (rand, 1, 5); n_stacks > 0; n_stacks--)
        add_stack (&texts, rand, rank != 1, n_stacks == 1);
      g_string_append (texts.whole, rank < 2 ? "--\n" : "");
      g_string_append (texts.inside, rank < 2 ? "--\n" : "");
      g_string_append (texts.chosen, rank == 0 ? "--\n" : "");
    }
  return texts;
}

static void
texts_clear (Texts *texts)
{
  g_string_free (texts->whole, TRUE);
  g_string_free (texts->inside, TRUE);
  g_string_free (texts->chosen, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Texts, texts_clear)

static BallastTrial *
focus (const char *stacks, guint depth, GError **error)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (stacks, depth);

  return ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "a", NULL), error);
}

static void
test_complete_paths (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_auto (Texts) texts = make_texts (rand);
      g_autoptr (BallastTrial) focused = focus (texts.whole->str, 0, NULL);
      g_autoptr (BallastTrial) truth = testing_trial_from_stacks (texts.inside->str, 0);

      for (guint statistic = 0; statistic <= BALLAST_STATISTIC_THREAD; statistic++)
        for (guint kind = BALLAST_VIEW_CALLERS; kind <= BALLAST_VIEW_FLAT; kind++)
          {
            BallastMeasure measure = { 0, statistic };
            g_autofree char *found = testing_dump_view (focused, kind, &measure, 3);
            g_autofree char *expected = testing_dump_view (truth, kind, &measure, 3);

            g_assert_cmpstr (found, ==, expected);
            g_assert_cmpfloat_with_epsilon (ballast_trial_get_total (focused, &measure),
                                            ballast_trial_get_total (truth, &measure), 1e-6);
          }
    }
}

/* With cut paths, the total is still right, and so is every row that does not say otherwise. */
static void
test_cut_paths (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  guint n_checked = 0;

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_auto (Texts) texts = make_texts (rand);
      g_autoptr (BallastTrial) focused = focus (texts.whole->str, 2 + i % 2, NULL);
      g_autoptr (BallastTrial) truth = testing_trial_from_stacks (texts.inside->str, 0);
      g_autoptr (BallastView) view = focused != NULL ? ballast_view_new (focused, BALLAST_VIEW_FLAT, NULL) : NULL;
      guint first = 0;
      guint n_rows = view != NULL ? ballast_view_get_children (view, BALLAST_ROOT_ROW, &first) : 0;

      for (guint row = first; row < first + n_rows; row++)
        if (ballast_view_get_basis (view, row) == BALLAST_BASIS_EXACT)
          {
            g_assert_cmpfloat (
                ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ 0 }), ==,
                testing_flat_value (truth, ballast_view_get_name (view, row), BALLAST_QUANTITY_EXCLUSIVE, NULL));
            n_checked++;
          }
      if (focused != NULL)
        g_assert_cmpfloat (ballast_trial_get_total (focused, &(BallastMeasure){ 0 }), ==,
                           ballast_trial_get_total (truth, &(BallastMeasure){ 0 }));
    }
  g_assert_cmpuint (n_checked, >, N_RUNS);
}

static void
test_needs_call_paths (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_timers ("m 1 1 5 9\na 1 0 4 4\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "a", NULL), &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE);
}

static void
test_phase (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("phases");
  g_autoptr (BallastTrial) solve =
      ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "solve", NULL), NULL);

  g_assert_cmpfloat_with_epsilon (testing_flat_value (solve, "smooth", BALLAST_QUANTITY_EXCLUSIVE, NULL), 600500, 200);
  g_assert_cmpfloat_with_epsilon (testing_flat_value (solve, "transfer", BALLAST_QUANTITY_EXCLUSIVE, NULL), 60600, 200);
  g_assert_null (ballast_trial_focus (trial, ballast_trial_find_procedure (trial, "smooth", NULL), NULL));
}

static void
test_chosen_threads (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (guint i = 0; i < N_RUNS; i++)
    {
      g_auto (Texts) texts = make_texts (rand);
      g_autoptr (BallastTrial) whole = testing_trial_from_stacks (texts.whole->str, 0);
      g_autoptr (BallastTrial) chosen = ballast_trial_choose_threads (whole, (guint[]){ 2, 0, 2 }, 3, NULL);
      g_autoptr (BallastTrial) truth = testing_trial_from_stacks (texts.chosen->str, 0);

      for (guint statistic = 0; statistic < BALLAST_STATISTIC_THREAD; statistic++)
        for (guint quantity = 0; quantity <= BALLAST_QUANTITY_PER_CALL; quantity++)
          {
            BallastMeasure measure = { 0, statistic };

            g_assert_cmpfloat_with_epsilon (testing_flat_value (chosen, "a", quantity, &measure),
                                            testing_flat_value (truth, "a", quantity, &measure), 1e-6);
            g_assert_cmpfloat_with_epsilon (ballast_trial_get_total (chosen, &measure),
                                            ballast_trial_get_total (truth, &measure), 1e-6);
          }
    }
}

static void
assert_threads (BallastTrial *trial, const char *text, const char *expected)
{
  g_autoptr (GArray) threads = ballast_trial_parse_threads (trial, text, NULL);
  g_autofree char *words =
      threads != NULL ? ballast_trial_describe_threads (trial, (guint *) threads->data, threads->len) : NULL;

  g_assert_cmpstr (words, ==, expected);
}

static void
test_lists_of_threads (void)
{
  g_autoptr (BallastTrial) trial = testing_open_sample ("stencil-16");

  assert_threads (trial, "3", "rank 3");
  assert_threads (trial, "9, 0 - 2;2", "4 ranks (0–2, 9)");
  assert_threads (trial, "15–0", "all 16 ranks");
  assert_threads (trial, "1,3,5,7,9", "5 ranks (1, 3, 5, 7 …)");
  assert_threads (trial, "0-16", NULL);
  assert_threads (trial, "-1", NULL);
  assert_threads (trial, "", NULL);
}

static void
test_imbalance_is_over_the_threads_that_ran (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks ("m;a 10\n--\nm;a 30\nm;b 5\n--\nm 1\n", 0);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL);
  guint a = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "a", NULL), &(BallastMeasure){ 0 });
  guint b = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "b", NULL), &(BallastMeasure){ 0 });
  double ratio = 0;

  g_assert_cmpfloat (ballast_view_get_imbalance (view, a, 0, &ratio), ==, 10);
  g_assert_cmpfloat (ratio, ==, 1.5);
  g_assert_true (isnan (ballast_view_get_imbalance (view, b, 0, NULL)));
}

static void
test_rounding_is_no_imbalance (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree ("m\n  S1 0.1 0.3\n  S2 0.2 0\n");
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  guint m = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "m", NULL), &(BallastMeasure){ 0 });
  BallastMeasure min = { .statistic = BALLAST_STATISTIC_MIN };
  BallastMeasure max = { .statistic = BALLAST_STATISTIC_MAX };
  BallastMeasure deviation = { .statistic = BALLAST_STATISTIC_STDDEV };

  g_assert_cmpfloat (ballast_view_get_value (view, m, BALLAST_QUANTITY_EXCLUSIVE, &min), <,
                     ballast_view_get_value (view, m, BALLAST_QUANTITY_EXCLUSIVE, &max));
  g_assert_cmpfloat (ballast_view_get_value (view, m, BALLAST_QUANTITY_EXCLUSIVE, &deviation), ==, 0);
  g_assert_cmpfloat (ballast_view_get_imbalance (view, m, 0, NULL), ==, 0);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/focus/complete-paths", test_complete_paths);
  g_test_add_func ("/focus/cut-paths", test_cut_paths);
  g_test_add_func ("/focus/needs-call-paths", test_needs_call_paths);
  g_test_add_func ("/focus/phase", test_phase);
  g_test_add_func ("/focus/chosen-threads", test_chosen_threads);
  g_test_add_func ("/focus/lists-of-threads", test_lists_of_threads);
  g_test_add_func ("/focus/imbalance-is-over-the-threads-that-ran", test_imbalance_is_over_the_threads_that_ran);
  g_test_add_func ("/focus/rounding-is-no-imbalance", test_rounding_is_no_imbalance);
  return g_test_run ();
}
