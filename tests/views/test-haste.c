/* Figures that a view puts off, and works out in a thread. */

#include "support/testing.h"

#include <math.h>

enum
{
  N_CALLEES = 10,
  N_CALLS = 8,
  /* With four threads, this makes the trial large enough. */
  N_IDLE_LINES = 50000,
};

static const BallastMeasure maximum = { 0, BALLAST_STATISTIC_MAX };

/* Each callee is called from several lines, so that its maximum needs every thread's values. The last is the costliest.
 */
static BallastView *
make_flat_view (void)
{
  g_autoptr (GString) text = g_string_new ("main\n");

  for (guint call = 0; call < N_CALLS * N_CALLEES; call++)
    g_string_append_printf (text, "  f%u @%u\n    S1 %s\n    S2 %u\n", call / N_CALLS, call + 1,
                            call % 2 == 0 ? "3 1 1 1" : "1 4 1 1", call / N_CALLS == N_CALLEES - 1 ? 100 : 0);
  for (guint line = 0; line < N_IDLE_LINES; line++)
    g_string_append (text, "  S1 0\n");

  g_autoptr (BallastTrial) trial = testing_trial_from_tree (text->str);

  return ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
}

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
  g_autoptr (BallastView) view = make_flat_view ();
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

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/haste/figures-arrive", test_figures_arrive);
  g_test_add_func ("/haste/small-trial-puts-nothing-off", test_small_trial_puts_nothing_off);
  return g_test_run ();
}
