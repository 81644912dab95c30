#include "support/testing.h"

static const char tree[] = "main main.c\n"
                           "  Solve(int) main.c\n"
                           "    L7\n"
                           "      solve_größe lib.c\n"
                           "        S9 5\n"
                           "  write lib.c\n"
                           "    solve_größe lib.c\n"
                           "      S9 9\n";

static guint
count (BallastView *view, const char *text, BallastSearchMode mode)
{
  g_autoptr (BallastSearch) search = ballast_search_new (view, text, mode, NULL);

  return ballast_search_count (search, BALLAST_ROOT_ROW);
}

static void
test_modes (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (count (view, "SOLVE", BALLAST_SEARCH_TEXT), ==, 3);
  g_assert_cmpuint (count (view, "GRÖ", BALLAST_SEARCH_TEXT), ==, 2);
  g_assert_cmpuint (count (view, "e(i", BALLAST_SEARCH_TEXT), ==, 1);
  g_assert_cmpuint (count (view, "", BALLAST_SEARCH_TEXT), ==, 0);
  g_assert_cmpuint (count (view, "solve", BALLAST_SEARCH_GLOB), ==, 0);
  g_assert_cmpuint (count (view, "s*(?n?)", BALLAST_SEARCH_GLOB), ==, 1);
  g_assert_cmpuint (count (view, "^[LS]\\d$", BALLAST_SEARCH_REGEX), ==, 3);
  g_assert_null (ballast_search_new (view, "e(i", BALLAST_SEARCH_REGEX, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_FORMULA);
}

static void
test_each_view_has_its_own_rows (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastView) callers = ballast_view_new (trial, BALLAST_VIEW_CALLERS, NULL);
  g_autoptr (BallastView) files = ballast_view_new_flat (trial, BALLAST_GROUPING_FILE);

  g_assert_cmpuint (count (callers, "main", BALLAST_SEARCH_TEXT), ==, 1);
  g_assert_cmpuint (count (files, "main", BALLAST_SEARCH_TEXT), ==, 2);
  g_assert_cmpuint (count (files, "S9", BALLAST_SEARCH_TEXT), ==, 1);
}

static void
test_zoom_narrows_the_search (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_tree (tree);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (BallastSearch) search = ballast_search_new (view, "solve", BALLAST_SEARCH_TEXT, NULL);
  guint top =
      ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "Solve(int)", NULL), &(BallastMeasure){ 0 });
  guint found = ballast_search_step (search, top, BALLAST_NONE, TRUE);

  g_assert_cmpuint (ballast_search_count (search, top), ==, 1);
  g_assert_cmpuint (ballast_view_get_depth (view, found), ==, 3);
  g_assert_cmpuint (ballast_search_step (search, top, found, FALSE), ==, found);
}

static BallastTrial *
make_random_trial (GRand *rand, guint depth)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int n_stacks = g_rand_int_range (rand, 1, 12); n_stacks > 0; n_stacks--)
    {
      g_string_append (text, "m");
      for (int n = g_rand_int_range (rand, 1, 6); n > 0; n--)
        g_string_append_printf (text, ";%c", 'a' + g_rand_int_range (rand, 0, 4));
      g_string_append_printf (text, " %d\n", g_rand_int_range (rand, 1, 5));
    }
  return testing_trial_from_stacks (text->str, depth);
}

static void
test_steps_follow_the_table (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (BallastTrial) trial = make_random_trial (rand, 0);
      g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
      g_autoptr (BallastSearch) search = ballast_search_new (view, "[ab]", BALLAST_SEARCH_REGEX, NULL);
      g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });
      guint previous = BALLAST_NONE;
      guint before = BALLAST_NONE;
      guint n_matches = 0;

      ballast_walk_set_order (walk, i % 3, i % 2);
      ballast_search_set_order (search, &(BallastMeasure){ 0 }, i % 3, i % 2);
      for (guint row = ballast_walk_next (walk); row != BALLAST_NONE; before = row, row = ballast_walk_next (walk))
        {
          g_assert_cmpuint (ballast_search_count_before (search, BALLAST_ROOT_ROW, row), ==, n_matches);
          if (previous != BALLAST_NONE)
            g_assert_cmpuint (ballast_search_step (search, BALLAST_ROOT_ROW, row, FALSE), ==, previous);
          if (!ballast_search_matches (search, row))
            continue;
          g_assert_cmpuint (ballast_search_step (search, BALLAST_ROOT_ROW, before, TRUE), ==, row);
          previous = row;
          n_matches++;
        }
      g_assert_cmpuint (ballast_search_count (search, BALLAST_ROOT_ROW), ==, n_matches);
    }
}

/* With pairs, each stored pair that ends in a match is one stop, however often the view repeats it. */
static void
test_steps_come_round_behind_links (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (BallastTrial) trial = make_random_trial (rand, 2);
      g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
      g_autoptr (BallastSearch) search = ballast_search_new (view, "a", BALLAST_SEARCH_GLOB, NULL);
      guint n_matches = ballast_search_count (search, BALLAST_ROOT_ROW);
      guint row = BALLAST_NONE;

      g_assert_cmpuint (n_matches, ==, ballast_filter_count_matches (trial, BALLAST_FILTER_NAME, "a"));
      for (guint step = 0; step < 2 * n_matches; step++)
        {
          row = ballast_search_step (search, BALLAST_ROOT_ROW, row, TRUE);
          g_assert_cmpstr (ballast_view_get_name (view, row), ==, "a");
          g_assert_cmpuint (ballast_search_count_before (search, BALLAST_ROOT_ROW, row), ==, step % n_matches);
        }
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/search/modes", test_modes);
  g_test_add_func ("/search/each-view-has-its-own-rows", test_each_view_has_its_own_rows);
  g_test_add_func ("/search/zoom-narrows-the-search", test_zoom_narrows_the_search);
  g_test_add_func ("/search/steps-follow-the-table", test_steps_follow_the_table);
  g_test_add_func ("/search/steps-come-round-behind-links", test_steps_come_round_behind_links);
  return g_test_run ();
}
