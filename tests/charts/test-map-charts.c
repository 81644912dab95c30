/* The charts of all threads, as a pointer and a keyboard meet them. */

#include "charts/ballast-colors-private.h"
#include "support/testing-runs.h"

#include <math.h>

enum
{
  WIDTH = 640,
  HEIGHT = 400,
  MIDDLE = 100,
  MANY = 10000,
  ODD = 6123,
};

typedef enum
{
  HEAT_MAP,
  STACKED_BARS,
  HISTOGRAM,
  SCATTER_PLOT,
  MESSAGES,
  N_KINDS,
} Kind;

static BallastMapChart *
make_chart (Kind kind, BallastThreadMatrix *matrix)
{
  BallastTrial *trial = ballast_analysis_get_trial (ballast_thread_matrix_get_analysis (matrix));
  g_autoptr (BallastThreadGroups) groups = ballast_thread_groups_new (matrix, NULL, NULL);
  g_autoptr (BallastLineup) lineup =
      ballast_lineup_new (matrix, groups, BALLAST_FOLD_THREADS, BALLAST_LINEUP_ORDER_RANK, BALLAST_NONE);
  g_autoptr (BallastMessages) messages = ballast_messages_new (trial, BALLAST_FOLD_RANKS, NULL, NULL);
  guint rows[2];

  ballast_thread_matrix_suggest_pair (matrix, &rows[0], &rows[1]);

  g_autoptr (BallastVariable) x = ballast_thread_matrix_dup_variable (matrix, rows[0]);
  g_autoptr (BallastVariable) y = ballast_thread_matrix_dup_variable (matrix, rows[1]);

  switch (kind)
    {
    case HEAT_MAP:
      return BALLAST_MAP_CHART (ballast_heat_map_new (lineup));
    case STACKED_BARS:
      return BALLAST_MAP_CHART (ballast_stacked_bars_new (lineup));
    case HISTOGRAM:
      return BALLAST_MAP_CHART (ballast_histogram_new (x, groups));
    case SCATTER_PLOT:
      return BALLAST_MAP_CHART (ballast_scatter_plot_new (x, y, groups));
    default:
      return BALLAST_MAP_CHART (ballast_message_chart_new (messages));
    }
}

/* Rank i works for i + 1 seconds, and waits for the rest of 10. */
static void
staircase (guint rank, double *seconds)
{
  seconds[0] = rank + 1;
  seconds[2] = 9 - (double) rank;
}

static BallastMapChart *
make_staircase (Kind kind)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_costs (8, staircase), 4);

  return make_chart (kind, matrix);
}

/* The first pixel of this colour, row by row from the top. */
static gboolean
find_color (BallastMapChart *chart, guint32 rgba, int *x, int *y)
{
  cairo_surface_t *image = testing_draw (chart, WIDTH, HEIGHT, BALLAST_PALETTE_LIGHT);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  int at = 0;

  while (at < WIDTH * HEIGHT && pixels[at] != (0xff000000 | rgba >> 8))
    at++;
  *x = at % WIDTH;
  *y = at / WIDTH;
  cairo_surface_destroy (image);
  return at < WIDTH * HEIGHT;
}

static void
assert_holds (char *given, const char *words)
{
  g_autofree char *text = given;

  g_assert_nonnull (text);
  if (strstr (text, words) == NULL)
    g_assert_cmpstr (text, ==, words);
}

static char *
dup_tooltip (BallastMapChart *chart, double x, double y)
{
  return ballast_chart_dup_tooltip (BALLAST_CHART (chart), WIDTH, HEIGHT, x, y);
}

static GArray *
pick_all (BallastMapChart *chart)
{
  return ballast_map_chart_pick_range (chart, WIDTH, HEIGHT, WIDTH, HEIGHT, 0, 0);
}

static void
three_alike (guint rank, double *seconds)
{
  seconds[0] = 4;
  seconds[1] = seconds[2] = 3;
}

static void
test_heat_map_is_scaled_to_named_procedures (void)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_costs (4, three_alike), 1);
  g_autoptr (BallastMapChart) chart = make_chart (HEAT_MAP, matrix);
  int x = 0;
  int y = 0;

  g_assert_true (find_color (chart, ballast_ramp_get_rgba (BALLAST_RAMP_AMOUNT, BALLAST_PALETTE_LIGHT, 1), &x, &y));
  assert_holds (dup_tooltip (chart, x + 5, y + 5), "solve: 4.00 s");
}

static void
test_heat_map_names_the_cell (void)
{
  g_autoptr (BallastMapChart) chart = make_staircase (HEAT_MAP);

  assert_holds (dup_tooltip (chart, WIDTH - 20, 30), "rank 7\nMPI_Wait (wait): 2.00 s, 0.36 × the mean");
  assert_holds (dup_tooltip (chart, WIDTH - 20, 150),
                "solve: 8.00 s, 1.78 × the mean of the threads that ran it\nWork: 8.00 s of 10.0 s");
  testing_assert_threads (ballast_map_chart_pick (chart, WIDTH, HEIGHT, WIDTH - 20, 30), "7");
  testing_assert_threads (ballast_map_chart_pick (chart, WIDTH, HEIGHT, 2, 30), "");
  g_assert_null (dup_tooltip (chart, WIDTH - 20, HEIGHT - 2));
  g_assert_cmpuint (ballast_map_chart_pick_symbol (chart, WIDTH, HEIGHT, 2, 30), !=,
                    ballast_map_chart_pick_symbol (chart, WIDTH, HEIGHT, 2, 150));
}

/* The mean is 3.5: neither the median nor the middle of the range. */
static void
every_fourth_is_slow (guint rank, double *seconds)
{
  seconds[0] = rank % 4 == 0 ? 8 : 2;
}

/* From the top, the colours in the middle of the map, each within a few hundredths of its place on the ramp. */
static void
assert_bands (BallastMapChart *chart, BallastRamp ramp, const double places[3])
{
  cairo_surface_t *image = testing_draw (chart, WIDTH, HEIGHT, BALLAST_PALETTE_LIGHT);
  guint n_found = 0;

  for (int y = 0; y < MIDDLE && n_found < 3; y++)
    for (int step = -3; step <= 3 && n_found < 3; step++)
      n_found +=
          testing_get_pixel (image, WIDTH / 2, y) ==
          (0xff000000 | ballast_ramp_get_rgba (ramp, BALLAST_PALETTE_LIGHT, places[n_found] + step / 100.0) >> 8);
  cairo_surface_destroy (image);
  g_assert_cmpuint (n_found, ==, 3);
}

static void
test_merged_cells_show_maximum_mean_and_minimum (void)
{
  g_autoptr (BallastThreadMatrix) matrix =
      testing_make_matrix (testing_trial_from_costs (MANY, every_fourth_is_slow), 1);
  g_autoptr (BallastMapChart) chart = make_chart (HEAT_MAP, matrix);

  assert_bands (chart, BALLAST_RAMP_AMOUNT, (double[]){ 1, 3.5 / 8, 2.0 / 8 });

  /* This scale reaches 4.5 to either side of the row's mean. */
  ballast_heat_map_set_heat (BALLAST_HEAT_MAP (chart), BALLAST_HEAT_DIFFERENCE);
  assert_bands (chart, BALLAST_RAMP_DIFFERENCE, (double[]){ 1, 0.5, 0.5 - 1.5 / 9 });
}

/* Ranks 0 to 2 solve for 2, 4 and 9 seconds. Rank 3 only waits, and rank 4 does nothing at all. */
static void
some_take_no_part (guint rank, double *seconds)
{
  seconds[0] = ((double[]){ 2, 4, 9, 0, 0 })[rank];
  seconds[2] = rank == 3 ? 1 : 0;
}

static void
test_means_leave_out_what_took_no_part (void)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_costs (5, some_take_no_part), 2);
  g_autoptr (BallastMapChart) chart = make_chart (HEAT_MAP, matrix);
  int x = 0;
  int y = 0;

  assert_holds (ballast_chart_dup_text (BALLAST_CHART (chart)), "Most work: rank 2, 9.00 s, against a mean of 3.75 s");

  /* The row's mean is 5, so its scale reaches 4 to either side. */
  ballast_heat_map_set_heat (BALLAST_HEAT_MAP (chart), BALLAST_HEAT_DIFFERENCE);
  g_assert_true (find_color (
      chart, ballast_ramp_get_rgba (BALLAST_RAMP_DIFFERENCE, BALLAST_PALETTE_LIGHT, 0.5 - 3.0 / 8), &x, &y));
  assert_holds (dup_tooltip (chart, x + 5, y + 5), "solve: 2.00 s");
}

static void
test_work_lies_below_waiting (void)
{
  g_autoptr (BallastMapChart) chart = make_staircase (STACKED_BARS);

  assert_holds (dup_tooltip (chart, WIDTH - 40, 30), "MPI_Wait (wait): 2.00 s");
  assert_holds (dup_tooltip (chart, WIDTH - 40, 200), "solve: 8.00 s");
  assert_holds (ballast_chart_dup_text (BALLAST_CHART (chart)), "Most work: rank 7, 8.00 s, against a mean of 4.50 s");
}

static void
test_histogram_bins (void)
{
  g_autoptr (BallastMapChart) chart = make_staircase (HISTOGRAM);

  assert_holds (ballast_chart_dup_text (BALLAST_CHART (chart)),
                "Minimum 1.00 s, median 4.50 s, maximum 8.00 s on rank 7");
  ballast_histogram_set_n_bins (BALLAST_HISTOGRAM (chart), 3);
  ballast_map_chart_move_cursor (chart, 2, FALSE);
  testing_assert_threads (ballast_map_chart_pick_cursor (chart), "1 2");
  assert_holds (ballast_chart_dup_text (BALLAST_CHART (chart)), "From 2 to under 4 s: 2 ranks (1, 2)");

  /* Zooming in splits the bin. */
  ballast_map_chart_zoom (chart, WIDTH, HEIGHT, NAN, NAN, 4);
  ballast_map_chart_move_cursor (chart, 1, FALSE);
  testing_assert_threads (ballast_map_chart_pick_cursor (chart), "1");
}

static void
test_scatter_plot_picks_in_two_directions (void)
{
  g_autoptr (BallastMapChart) chart = make_staircase (SCATTER_PLOT);

  assert_holds (ballast_chart_dup_text (BALLAST_CHART (chart)), "Correlation over 8 threads: -1.000");
  testing_assert_threads (ballast_map_chart_pick_range (chart, WIDTH, HEIGHT, 0, 0, WIDTH, 90), "0 1");
  testing_assert_threads (ballast_map_chart_pick_range (chart, WIDTH, HEIGHT, WIDTH / 2.0, 0, WIDTH, 90), "");
}

static void
test_message_cells (void)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_open_sample ("stencil-4"), 4);
  g_autoptr (BallastMapChart) chart = make_chart (MESSAGES, matrix);

  assert_holds (dup_tooltip (chart, WIDTH - 20, 20), "From rank 3 to rank 0: 41.0");
  assert_holds (dup_tooltip (chart, WIDTH - 20, 20), "in 20 messages");
  assert_holds (dup_tooltip (chart, WIDTH - 20, 110), "From rank 3 to rank 1: no messages");
  testing_assert_threads (ballast_map_chart_pick (chart, WIDTH, HEIGHT, WIDTH - 20, 20), "3");
}

static void
test_zoom_and_cursor (void)
{
  g_autoptr (BallastMapChart) chart = make_staircase (HEAT_MAP);

  ballast_map_chart_zoom (chart, WIDTH, HEIGHT, WIDTH, MIDDLE, 100);
  g_assert_false (ballast_map_chart_can_zoom_in (chart));
  testing_assert_threads (pick_all (chart), "4 5 6 7");
  ballast_map_chart_pan (chart, -0.5, 1);
  testing_assert_threads (pick_all (chart), "2 3 4 5");

  /* The cursor starts in view, and the view follows it. */
  ballast_map_chart_move_cursor (chart, 1, FALSE);
  testing_assert_threads (ballast_map_chart_pick_cursor (chart), "2");
  ballast_map_chart_move_cursor (chart, G_MININT, TRUE);
  testing_assert_threads (ballast_map_chart_pick_cursor (chart), "0 1 2");
  testing_assert_threads (pick_all (chart), "0 1 2 3");
  ballast_map_chart_clear_cursor (chart);
  testing_assert_threads (ballast_map_chart_pick_cursor (chart), "");

  ballast_map_chart_set_selection (chart, (guint[]){ 1, 5 }, 2);
  ballast_map_chart_zoom_to_selection (chart);
  testing_assert_threads (pick_all (chart), "1 2 3 4 5");
  assert_holds (ballast_chart_dup_text (BALLAST_CHART (chart)), "Selected: 2 ranks (1, 5)");
  ballast_map_chart_zoom (chart, WIDTH, HEIGHT, NAN, NAN, 0.1);
  g_assert_false (ballast_map_chart_is_zoomed (chart));
}

static void
test_selection_is_marked_where_it_is (void)
{
  for (Kind kind = HEAT_MAP; kind <= HISTOGRAM; kind++)
    {
      g_autoptr (BallastMapChart) chart = make_staircase (kind);
      guint32 mark = ballast_palette_get_rgba (BALLAST_PALETTE_LIGHT, BALLAST_INK_CHOSEN);
      int x = 0;
      int y = 0;

      g_assert_false (find_color (chart, mark, &x, &y));
      ballast_map_chart_set_selection (chart, (guint[]){ 5 }, 1);
      g_assert_true (find_color (chart, mark, &x, &y));
      testing_assert_threads (ballast_map_chart_pick (chart, WIDTH, HEIGHT, x + 2, MIDDLE), "5");
    }
}

/* Every total is the same: only the division of the time gives the odd rank away. */
static void
one_odd (guint rank, double *seconds)
{
  seconds[0] = rank == ODD ? 9 : 5 + 0.001 * (rank % 97);
  seconds[2] = 10 - seconds[0];
}

static void
test_one_outlier_among_many_shows (void)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (testing_trial_from_costs (MANY, one_odd), 4);

  /* The hottest cell, the pointer, and the second group's bar. */
  const guint32 colors[] = { 0x101c54ff, ballast_palette_get_rgba (BALLAST_PALETTE_LIGHT, BALLAST_INK_WORST),
                             ballast_palette_get_group_rgba (BALLAST_PALETTE_LIGHT, 1) };

  for (Kind kind = HEAT_MAP; kind <= HISTOGRAM; kind++)
    {
      g_autoptr (BallastMapChart) chart = make_chart (kind, matrix);
      int x = 0;
      int y = 0;

      g_assert_true (find_color (chart, colors[kind], &x, &y));
      testing_assert_threads (ballast_map_chart_pick (chart, WIDTH, HEIGHT, x + 2, y), "6123");
    }

  g_autoptr (BallastMapChart) scatter = make_chart (SCATTER_PLOT, matrix);

  testing_assert_threads (ballast_map_chart_pick_range (scatter, WIDTH, HEIGHT, WIDTH / 2.0, 0, WIDTH, HEIGHT), "6123");
}

static void
use_at_random (BallastMapChart *chart, GRand *random)
{
  int width = g_rand_int_range (random, 1, 900);
  int height = g_rand_int_range (random, 1, 500);
  double x = g_rand_double_range (random, -20, width + 20);
  double y = g_rand_double_range (random, -20, height + 20);
  g_autofree char *tooltip = ballast_chart_dup_tooltip (BALLAST_CHART (chart), width, height, x, y);
  g_autoptr (GArray) picked = ballast_map_chart_pick (chart, width, height, x, y);

  g_assert_cmpint (tooltip != NULL, ==, picked->len > 0);
  ballast_map_chart_pick_symbol (chart, width, height, x, y);
  ballast_map_chart_set_selection (chart, (const guint *) picked->data, picked->len);
  switch (g_rand_int_range (random, 0, 5))
    {
    case 0:
      ballast_map_chart_zoom (chart, width, height, x, y, exp (g_rand_double_range (random, -3, 5)));
      break;
    case 1:
      ballast_map_chart_zoom_to_range (chart, width, height, x, y, width / 2.0, height / 2.0);
      break;
    case 2:
      ballast_map_chart_pan (chart, g_rand_double_range (random, -2, 2), g_rand_double_range (random, -2, 2));
      break;
    case 3:
      ballast_map_chart_zoom_to_selection (chart);
      break;
    default:
      ballast_map_chart_move_cursor (chart, g_rand_int_range (random, -5, 5), g_rand_boolean (random));
    }
  cairo_surface_destroy (testing_draw (chart, width, height, g_rand_int_range (random, 0, 4)));
}

static void
test_any_size_and_any_gesture (void)
{
  BallastTrial *trials[] = { testing_open_sample ("stencil-16"), testing_trial_from_costs (1, one_odd),
                             testing_trial_from_costs (2000, one_odd) };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint i = 0; i < G_N_ELEMENTS (trials); i++)
    {
      guint n_threads = ballast_trial_get_n_threads (trials[i]);
      Kind end = ballast_trial_has_messages (trials[i]) ? N_KINDS : MESSAGES;
      g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (trials[i], BALLAST_DEFAULT_N_PROCEDURES);

      for (Kind kind = HEAT_MAP; kind < end; kind++)
        {
          g_autoptr (BallastMapChart) chart = make_chart (kind, matrix);

          for (guint step = 0; step < 40; step++)
            use_at_random (chart, random);
          ballast_map_chart_reset_zoom (chart);

          g_autoptr (GArray) all = pick_all (chart);

          g_assert_cmpuint (all->len, ==, n_threads);
        }
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/map-charts/heat-map-is-scaled-to-named-procedures", test_heat_map_is_scaled_to_named_procedures);
  g_test_add_func ("/map-charts/merged-cells-show-maximum-mean-and-minimum",
                   test_merged_cells_show_maximum_mean_and_minimum);
  g_test_add_func ("/map-charts/means-leave-out-what-took-no-part", test_means_leave_out_what_took_no_part);
  g_test_add_func ("/map-charts/heat-map-names-the-cell", test_heat_map_names_the_cell);
  g_test_add_func ("/map-charts/work-lies-below-waiting", test_work_lies_below_waiting);
  g_test_add_func ("/map-charts/histogram-bins", test_histogram_bins);
  g_test_add_func ("/map-charts/scatter-plot-picks-in-two-directions", test_scatter_plot_picks_in_two_directions);
  g_test_add_func ("/map-charts/message-cells", test_message_cells);
  g_test_add_func ("/map-charts/zoom-and-cursor", test_zoom_and_cursor);
  g_test_add_func ("/map-charts/selection-is-marked-where-it-is", test_selection_is_marked_where_it_is);
  g_test_add_func ("/map-charts/one-outlier-among-many-shows", test_one_outlier_among_many_shows);
  g_test_add_func ("/map-charts/any-size-and-any-gesture", test_any_size_and_any_gesture);

  return g_test_run ();
}
