/* Figures that a view puts off, and works out in a thread. */

#include "support/testing.h"

#include <math.h>

enum
{
  N_CALLEES = 10,
  N_CALLS = 8,
  /* With four threads, this makes the trial large enough. */
  N_IDLE_LINES = 50000,
  FLAME_SIZE = 400,
};

static const BallastMeasure maximum = { 0, BALLAST_STATISTIC_MAX };

/* Each callee is called from several lines, so that its maximum needs every thread's values. The last is the costliest.
 */
static BallastTrial *
make_trial (guint n_idle_calls)
{
  g_autoptr (GString) text = g_string_new ("main\n");

  for (guint call = 0; call < N_CALLS * N_CALLEES; call++)
    g_string_append_printf (text, "  f%u @%u\n    S1 %s\n    S2 %u\n", call / N_CALLS, call + 1,
                            call % 2 == 0 ? "3 1 1 1" : "1 4 1 1", call / N_CALLS == N_CALLEES - 1 ? 100 : 0);
  for (guint call = 0; call < n_idle_calls; call++)
    g_string_append_printf (text, "  f%u @%u\n    S1 0\n", call, 1000 + call);
  for (guint line = 0; line < N_IDLE_LINES; line++)
    g_string_append (text, "  S1 0\n");

  return testing_trial_from_tree (text->str);
}

static BallastTrial *large_trial;

typedef struct
{
  guint row;
  BallastSeries *series;
} Listener;

static void
ask_for_series (BallastView *view, Listener *listener)
{
  guint mark = ballast_view_begin_haste (view, 0);

  if (listener->series == NULL)
    listener->series = ballast_view_dup_series (view, listener->row, BALLAST_QUANTITY_EXCLUSIVE, 0);
  g_assert_cmpint (ballast_view_end_haste (view, mark), ==, listener->series != NULL);
}

static void
wait_for_figures (BallastView *view)
{
  while (ballast_view_awaits_figures (view))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_figures_arrive (void)
{
  g_autoptr (BallastView) view = ballast_view_new_flat (large_trial, BALLAST_GROUPING_NONE);
  g_autoptr (BallastView) patient = ballast_view_new_flat (ballast_view_get_trial (view), BALLAST_GROUPING_NONE);
  g_autoptr (GArray) expected =
      ballast_view_sort_children (patient, BALLAST_ROOT_ROW, &maximum, BALLAST_SORT_EXCLUSIVE, TRUE);
  Listener listener = { g_array_index (expected, guint, 0) };

  g_signal_connect (view, "figures-arrived", G_CALLBACK (ask_for_series), &listener);
  for (guint has_arrived = FALSE; has_arrived <= TRUE; has_arrived++)
    {
      guint mark = ballast_view_begin_haste (view, 0);
      g_autoptr (GArray) rows =
          ballast_view_sort_children (view, BALLAST_ROOT_ROW, &maximum, BALLAST_SORT_EXCLUSIVE, TRUE);
      double value = ballast_view_get_value (view, listener.row, BALLAST_QUANTITY_EXCLUSIVE, &maximum);

      ballast_view_end_haste (view, mark);
      g_assert_cmpint (g_array_index (rows, guint, 0) == listener.row, ==, has_arrived);
      g_assert_true (has_arrived ? value == 816 : isnan (value));
      wait_for_figures (view);
    }

  g_assert_cmpfloat (ballast_series_get_statistic (listener.series, BALLAST_STATISTIC_MAX), ==, 816);
  g_object_unref (listener.series);

  /* What nobody listens for is given up, and a patient caller never gets what was put off. */
  g_signal_handlers_disconnect_by_data (view, &listener);
  for (guint thread = 0; thread < 2; thread++)
    {
      BallastMeasure on_thread = { 0, BALLAST_STATISTIC_THREAD, thread };
      guint mark = ballast_view_begin_haste (view, 0);

      g_assert_true (isnan (ballast_view_get_value (view, listener.row, BALLAST_QUANTITY_EXCLUSIVE, &on_thread)));
      g_assert_false (ballast_view_end_haste (view, mark));
      g_assert_cmpfloat (ballast_view_get_value (view, listener.row, BALLAST_QUANTITY_EXCLUSIVE, &on_thread), ==,
                         thread == 0 ? 816 : 20);
    }
  wait_for_figures (view);
}

static double
get_in_haste (BallastView *view, guint row, guint thread)
{
  guint mark = ballast_view_begin_haste (view, 0);
  double value = ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE,
                                         &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, thread });

  ballast_view_end_haste (view, mark);
  return value;
}

static void
test_old_figures_are_forgotten (void)
{
  enum
  {
    MORE_THAN_ARE_KEPT = 210000,
  };
  g_autoptr (BallastView) view = ballast_view_new_flat (large_trial, BALLAST_GROUPING_NONE);
  guint row = ballast_view_find_symbol (view, ballast_trial_find_procedure (large_trial, "f9", NULL), &maximum);

  /* However often a caller has had to ask again. */
  for (guint i = 0; i < MORE_THAN_ARE_KEPT; i++)
    get_in_haste (view, row, 0);
  wait_for_figures (view);
  g_assert_cmpfloat (get_in_haste (view, row, 0), ==, 816);

  for (guint thread = 1; thread < MORE_THAN_ARE_KEPT; thread++)
    ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE,
                            &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, thread });
  g_assert_true (isnan (get_in_haste (view, row, 0)));
  wait_for_figures (view);
}

/* What a comparison's table and side pane ask of the rows below @parent. */
typedef struct
{
  BallastPairing *pairing;
  guint parent;
  GString *answers;
  gboolean is_known;
} Questions;

static void
ask_aligned (BallastAlignedView *view, Questions *questions)
{
  const BallastAlignedKey keys[] = { BALLAST_ALIGNED_EXCLUSIVE, BALLAST_ALIGNED_CHANGE, BALLAST_ALIGNED_RATIO };
  g_autoptr (GArray) rows = ballast_aligned_view_sort_children (view, questions->parent, questions->pairing, 1,
                                                                BALLAST_ALIGNED_EXCLUSIVE, TRUE);

  g_string_truncate (questions->answers, 0);
  for (guint i = 0; i < rows->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (keys); j++)
      g_string_append_printf (
          questions->answers, "%g ",
          ballast_aligned_view_get_value (view, g_array_index (rows, guint, i), questions->pairing, 1, keys[j]));
  for (guint trial = 0; trial < 2; trial++)
    {
      g_autoptr (BallastSeries) series = ballast_aligned_view_dup_series (
          view, g_array_index (rows, guint, 0), questions->pairing, trial, BALLAST_QUANTITY_EXCLUSIVE);

      g_string_append_printf (questions->answers, "[%g]",
                              series != NULL ? ballast_series_get_statistic (series, BALLAST_STATISTIC_MAX) : NAN);
    }
}

static void
ask_aligned_in_haste (BallastAlignedView *view, Questions *questions)
{
  guint mark = ballast_aligned_view_begin_haste (view, 0);

  ask_aligned (view, questions);
  questions->is_known = ballast_aligned_view_end_haste (view, mark);
}

/* The other trial has more call sites, so that a row of Top-down adds up several of each trial's own. */
static void
test_compared_figures_arrive (void)
{
  g_autoptr (BallastTrial) other = make_trial (N_CALLEES);
  g_autoptr (BallastComparison) comparison = ballast_comparison_new ((BallastTrial *[]){ large_trial, other }, 2);
  g_autoptr (BallastPairing) pairing = ballast_pairing_new (comparison, &maximum, (guint[]){ 0, 0 }, 2, NULL);
  const BallastViewKind kinds[] = { BALLAST_VIEW_FLAT, BALLAST_VIEW_TOP_DOWN };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (BallastAlignedView) view =
          ballast_aligned_view_new (comparison, kinds[i], BALLAST_GROUPING_NONE, NULL);
      g_autoptr (GString) answers = g_string_new (NULL);
      Questions questions = { pairing, BALLAST_ROOT_ROW, answers };

      if (kinds[i] == BALLAST_VIEW_TOP_DOWN)
        ballast_aligned_view_get_children (view, BALLAST_ROOT_ROW, &questions.parent);
      g_signal_connect (view, "figures-arrived", G_CALLBACK (ask_aligned_in_haste), &questions);
      ask_aligned_in_haste (view, &questions);
      g_assert_false (questions.is_known);
      while (ballast_aligned_view_awaits_figures (view))
        g_main_context_iteration (NULL, TRUE);

      g_assert_true (questions.is_known);
      g_assert_true (g_str_has_prefix (answers->str, "816 0 1 20 0 1 "));
      g_assert_true (g_str_has_suffix (answers->str, "[816][816]"));
    }
}

static void
test_small_trial_puts_nothing_off (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree ("main\n  f @1\n    S1 1 5\n  f @2\n    S1 3 1\n");
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  guint mark = ballast_view_begin_haste (view, 0);
  g_autofree char *rows = testing_dump_rows (view, &maximum, 1);

  g_assert_true (ballast_view_end_haste (view, mark));
  g_assert_nonnull (strstr (rows, "f 6 6\n"));
}

static guint32
draw_box (BallastFlameGraph *graph, guint row)
{
  cairo_surface_t *image = testing_draw (graph, FLAME_SIZE, FLAME_SIZE, BALLAST_PALETTE_LIGHT);
  cairo_rectangle_int_t box;

  g_assert_true (ballast_flame_graph_get_box (graph, FLAME_SIZE, row, &box));

  guint32 pixel = testing_get_pixel (image, box.x + box.width - 10, box.y + box.height / 2);

  cairo_surface_destroy (image);
  return pixel;
}

/* In Flat, a loop's box holds its inner loops too. Each of these rows merges too many scopes to be read in haste. */
static void
test_colors_of_nested_loops_arrive (void)
{
  enum
  {
    N_CONTEXTS = 13000,
    ENOUGH_FRAMES = 10,
  };
  g_autoptr (GString) text = g_string_new ("main\n");

  for (guint call = 0; call < N_CONTEXTS; call++)
    g_string_append_printf (text, "  f @%u\n    L1\n      L2\n        S3 5 1 1 1\n", call + 1);

  g_autoptr (BallastTrial) trial = testing_trial_from_tree (text->str);
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  g_autoptr (BallastFlameGraph) graph = ballast_flame_graph_new (view, &(BallastMeasure){ 0 });
  guint procedure = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "f", NULL), &maximum);
  guint loop = 0;
  guint n_frames = 0;
  gboolean is_whole = FALSE;
  guint32 color = 0;

  ballast_view_get_children (view, procedure, &loop);
  ballast_flame_graph_set_color (graph, BALLAST_FLAME_COLOR_IMBALANCE);
  while (!is_whole)
    {
      g_assert_cmpuint (n_frames++, <, ENOUGH_FRAMES);
      if (ballast_flame_graph_prepare (graph, FLAME_SIZE))
        color = draw_box (graph, loop);
      is_whole = !ballast_view_awaits_figures (view);
      wait_for_figures (view);
    }

  /* All of the procedure's cost is in the loop. */
  g_assert_cmphex (color, ==, draw_box (graph, procedure));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_autoptr (BallastTrial) trial = large_trial = make_trial (0);

  g_test_add_func ("/haste/figures-arrive", test_figures_arrive);
  g_test_add_func ("/haste/old-figures-are-forgotten", test_old_figures_are_forgotten);
  g_test_add_func ("/haste/compared-figures-arrive", test_compared_figures_arrive);
  g_test_add_func ("/haste/small-trial-puts-nothing-off", test_small_trial_puts_nothing_off);
  g_test_add_func ("/haste/colors-of-nested-loops-arrive", test_colors_of_nested_loops_arrive);
  return g_test_run ();
}
