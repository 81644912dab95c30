#include "app/ballast-hot-path.h"
#include "app/ballast-matches.h"
#include "app/ballast-row-snapshot.h"
#include "support/testing.h"

static const BallastMeasure sum = { 0, BALLAST_STATISTIC_SUM, 0 };
static const BallastRowOrder costliest_first = { { 0, BALLAST_STATISTIC_SUM, 0 }, BALLAST_SORT_INCLUSIVE, TRUE };

/* A row list, and a copy that knows of it only what its signals said. */
typedef struct
{
  BallastRowList *rows;
  BallastIndexList *list;
  BallastView *view;
  GArray *copy;
} Fixture;

static void
replay (GListModel *model, guint position, guint n_removed, guint n_added, Fixture *fixture)
{
  g_array_remove_range (fixture->copy, position, n_removed);
  for (guint i = position; i < position + n_added; i++)
    {
      g_autoptr (BallastIndexItem) item = g_list_model_get_item (model, i);
      guint row = ballast_index_item_get_index (item);

      g_array_insert_val (fixture->copy, i, row);
    }
  g_assert_cmpuint (fixture->copy->len, ==, g_list_model_get_n_items (model));
}

static void
refill (GListModel *model, Fixture *fixture)
{
  g_assert_cmpuint (fixture->copy->len, ==, g_list_model_get_n_items (model));
  replay (model, 0, fixture->copy->len, fixture->copy->len, fixture);
}

/* Takes @rows over. */
static Fixture *
fixture_new_for_rows (BallastRowList *rows)
{
  Fixture *fixture = g_new (Fixture, 1);

  fixture->rows = rows;
  fixture->view = g_object_ref (ballast_row_list_get_tree (rows));
  fixture->list = BALLAST_INDEX_LIST (rows);
  fixture->copy = g_array_new (FALSE, FALSE, sizeof (guint));
  replay (G_LIST_MODEL (rows), 0, 0, ballast_index_list_get_length (fixture->list), fixture);
  g_signal_connect (rows, "items-changed", G_CALLBACK (replay), fixture);
  g_signal_connect (rows, "refilled", G_CALLBACK (refill), fixture);
  return fixture;
}

static Fixture *
fixture_new (const char *stacks, BallastViewKind kind)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (stacks, 0);
  g_autoptr (BallastView) view = ballast_view_new (trial, kind, NULL);

  return fixture_new_for_rows (ballast_row_list_new (view, &costliest_first));
}

static guint
find_row (Fixture *fixture, const char *name)
{
  guint symbol = ballast_trial_find_procedure (ballast_view_get_trial (fixture->view), name, NULL);

  return ballast_view_find_symbol (fixture->view, symbol, &sum);
}

static void
fixture_free (Fixture *fixture)
{
  g_object_unref (fixture->rows);
  g_object_unref (fixture->view);
  g_array_unref (fixture->copy);
  g_free (fixture);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fixture, fixture_free)

/* The copy's names, with a dot for each level and a star on the selected one. */
static void
assert_rows (Fixture *fixture, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < fixture->copy->len; i++)
    {
      guint row = g_array_index (fixture->copy, guint, i);

      g_string_append_printf (text, "%s%.*s%s%s", i > 0 ? " " : "",
                              (int) ballast_row_list_get_level (fixture->rows, row), "........",
                              ballast_view_get_name (fixture->view, row),
                              gtk_selection_model_is_selected (GTK_SELECTION_MODEL (fixture->rows), i) ? "*" : "");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static const char small_tree[] = "main 1\nmain;solve 1\nmain;solve;b 4\nmain;solve;a 3\nmain;solve;c 2\nmain;io 1\n"
                                 "main;io;write 1\n";

static void
test_hot_path_is_expanded_and_selected (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);

  assert_rows (fixture, "main*");
  ballast_follow_hot_path (fixture->rows, &sum);
  assert_rows (fixture, "main .solve* ..b ..a ..c .io");
  g_assert_cmpuint (ballast_row_list_get_deepest_level (fixture->rows), ==, 2);

  ballast_follow_hot_path (fixture->rows, &sum);
  assert_rows (fixture, "main .solve ..b* ..a ..c .io");
  ballast_follow_hot_path (fixture->rows, &sum);
  assert_rows (fixture, "main .solve* ..b ..a ..c .io");

  gtk_selection_model_select_item (GTK_SELECTION_MODEL (fixture->rows), 5, TRUE);
  ballast_follow_hot_path (fixture->rows, &sum);
  assert_rows (fixture, "main .solve ..b ..a ..c .io ..write*");
}

static void
follow_hot_path_by_job (BallastRowList *rows, const BallastMeasure *measure)
{
  BallastHotPathJob *job = ballast_hot_path_job_new (rows, measure);

  ballast_hot_path_job_run (job);
  ballast_hot_path_job_show (job, rows);
  ballast_hot_path_job_free (job);
}

/* Only a large trial puts figures off. "even" has the greater sum, and "peaked" the greater maximum. */
static BallastTrial *
make_large_trial (void)
{
  g_autoptr (GString) text = g_string_new ("main\n");

  for (guint call = 1; call <= 8; call++)
    g_string_append_printf (text, "  peaked @%u\n    S1 4 1 1 1\n  even @%u\n    S1 2 2 2 2\n", call, call);
  for (guint line = 0; line < 50000; line++)
    g_string_append (text, "  S1 0\n");
  return testing_trial_from_tree (text->str);
}

static void
test_a_slow_hot_path_is_left_to_a_job (void)
{
  static const BallastMeasure maximum = { 0, BALLAST_STATISTIC_MAX, 0 };
  g_autoptr (BallastTrial) trial = make_large_trial ();
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  g_autoptr (Fixture) fixture = fixture_new_for_rows (ballast_row_list_new (view, &costliest_first));

  g_assert_false (ballast_follow_hot_path (fixture->rows, &maximum));
  assert_rows (fixture, "main* even peaked");

  follow_hot_path_by_job (fixture->rows, &maximum);

  guint line = ballast_index_list_get_selected (fixture->list);
  g_assert_cmpstr (ballast_view_get_name (view, ballast_view_get_parent (view, line)), ==, "peaked");
}

/* The job's twin makes the children of other rows, and in another order, than the list's own tree has. */
static void
test_a_job_finds_the_same_hot_path (void)
{
  static const char stacks[] = "main;solve;b;x;y 9\nmain;solve;a;z 1\nmain;io;write;flush 2\n";

  for (BallastViewKind kind = BALLAST_VIEW_TOP_DOWN; kind <= BALLAST_VIEW_FLAT; kind++)
    {
      g_autoptr (Fixture) direct = fixture_new (stacks, kind);
      g_autoptr (Fixture) by_job = fixture_new (stacks, kind);

      find_row (direct, "flush");
      find_row (by_job, "flush");
      for (guint round = 0; round < 3; round++)
        {
          g_assert_true (ballast_follow_hot_path (direct->rows, &sum));
          follow_hot_path_by_job (by_job->rows, &sum);
          g_assert_cmpuint (direct->copy->len, ==, by_job->copy->len);
          g_assert_cmpuint (ballast_index_list_find (direct->list, ballast_index_list_get_selected (direct->list)), ==,
                            ballast_index_list_find (by_job->list, ballast_index_list_get_selected (by_job->list)));
        }
    }
}

static void
test_a_twin_has_the_wanted_rows (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);

  ballast_row_list_expand_all (fixture->rows, BALLAST_ROOT_ROW);

  g_autoptr (BallastRowSnapshot) snapshot = ballast_row_snapshot_new_with_rows (fixture->rows, fixture->copy);
  g_autoptr (BallastView) twin = ballast_row_snapshot_create_twin (snapshot);

  g_assert_cmpuint (fixture->copy->len, ==, 7);
  for (guint i = 0; i < fixture->copy->len; i++)
    g_assert_cmpstr (ballast_view_get_name (twin, g_array_index (fixture->copy, guint, i)), ==,
                     ballast_view_get_name (fixture->view, g_array_index (fixture->copy, guint, i)));
}

static void
test_sorting_keeps_expansion_and_selection (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);

  ballast_follow_hot_path (fixture->rows, &sum);
  ballast_row_list_sort (fixture->rows, &(BallastRowOrder){ sum, BALLAST_SORT_NAME, FALSE });
  assert_rows (fixture, "main .io .solve* ..a ..b ..c");
}

static void
test_collapsing_takes_the_selection_and_remembers_the_rest (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);
  guint top = ballast_index_list_get (fixture->list, 0);

  ballast_follow_hot_path (fixture->rows, &sum);
  ballast_row_list_set_expanded (fixture->rows, top, FALSE);
  assert_rows (fixture, "main*");
  ballast_row_list_set_expanded (fixture->rows, top, TRUE);
  assert_rows (fixture, "main* .solve ..b ..a ..c .io");
  ballast_row_list_collapse_all (fixture->rows);
  ballast_row_list_set_expanded (fixture->rows, top, TRUE);
  assert_rows (fixture, "main* .solve .io");
}

static void
test_zooming_out_returns_to_the_last_zoom (void)
{
  g_autoptr (Fixture) fixture = fixture_new ("a;b;c;d;e 2\na;x 1\n", BALLAST_VIEW_TOP_DOWN);

  ballast_row_list_set_top (fixture->rows, find_row (fixture, "b"), 0);
  assert_rows (fixture, "b* .c");
  ballast_row_list_set_top (fixture->rows, find_row (fixture, "d"), 0);
  assert_rows (fixture, "d* .e");
  ballast_row_list_set_top (fixture->rows, ballast_row_list_get_outer_top (fixture->rows), 0);
  assert_rows (fixture, "b .c ..d* ...e");
  g_assert_cmpuint (ballast_row_list_get_outer_top (fixture->rows), ==, BALLAST_ROOT_ROW);

  ballast_row_list_reveal (fixture->rows, find_row (fixture, "x"));
  assert_rows (fixture, "a .b ..c ...d ....e .x*");
}

static void
test_flattening_keeps_rows_without_children (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);

  ballast_row_list_set_top (fixture->rows, BALLAST_ROOT_ROW, 1);
  assert_rows (fixture, "solve* io");
  ballast_row_list_set_top (fixture->rows, BALLAST_ROOT_ROW, 3);
  assert_rows (fixture, "b* a c write");
  ballast_row_list_reveal (fixture->rows, find_row (fixture, "io"));
  assert_rows (fixture, "solve .b .a .c io*");
}

static void
test_expanding_all_stops_in_callers (void)
{
  g_autoptr (Fixture) fixture = fixture_new ("a;b;c;d;e;f 1\n", BALLAST_VIEW_CALLERS);

  ballast_row_list_set_top (fixture->rows, find_row (fixture, "f"), 0);
  ballast_row_list_expand_all (fixture->rows, find_row (fixture, "f"));
  assert_rows (fixture, "f* .e ..d ...c");
}

static void
test_a_preview_closes_what_the_last_one_opened (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);

  ballast_row_list_preview (fixture->rows, find_row (fixture, "a"));
  ballast_row_list_preview (fixture->rows, find_row (fixture, "write"));
  assert_rows (fixture, "main .solve .io ..write*");
  ballast_row_list_reveal (fixture->rows, find_row (fixture, "write"));
  ballast_row_list_preview (fixture->rows, find_row (fixture, "a"));
  assert_rows (fixture, "main .solve ..b ..a* ..c .io ..write");
}

static void
test_several_rows_can_be_selected (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (fixture->rows);

  ballast_follow_hot_path (fixture->rows, &sum);
  gtk_selection_model_select_range (selection, 1, 3, TRUE);
  gtk_selection_model_unselect_item (selection, 2);
  gtk_selection_model_select_item (selection, 5, FALSE);
  ballast_row_list_sort (fixture->rows, &(BallastRowOrder){ sum, BALLAST_SORT_NAME, FALSE });
  assert_rows (fixture, "main .io* .solve* ..a* ..b ..c");
  g_assert_cmpuint (ballast_index_list_get_selected (fixture->list), ==, find_row (fixture, "solve"));

  gtk_selection_model_select_item (selection, 3, TRUE);
  gtk_selection_model_unselect_all (selection);
  assert_rows (fixture, "main .io .solve ..a* ..b ..c");
}

static Fixture *
restore_in (Fixture *fixture, BallastTrial *trial)
{
  g_autoptr (BallastRowSnapshot) snapshot = ballast_row_snapshot_new (fixture->rows);
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);

  return fixture_new_for_rows (ballast_row_snapshot_restore (snapshot, view, &costliest_first));
}

static void
test_a_snapshot_outlasts_a_filter (void)
{
  g_autoptr (Fixture) whole =
      fixture_new ("r;main;lib;work;a 3\nr;main;lib;work;b 2\nr;main;io;write 1\n", BALLAST_VIEW_TOP_DOWN);
  BallastTrial *trial = ballast_view_get_trial (whole->view);
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE, BALLAST_FILTER_NAME, "lib");
  ballast_filter_add_rule (filter, BALLAST_FILTER_HIDE, BALLAST_FILTER_NAME, "b");
  ballast_row_list_set_top (whole->rows, find_row (whole, "main"), 0);
  ballast_row_list_reveal (whole->rows, find_row (whole, "b"));

  g_autoptr (BallastTrial) filtered = ballast_filter_apply (filter, trial);
  g_autoptr (Fixture) hidden = restore_in (whole, filtered);
  assert_rows (hidden, "main .work* ..a .io");

  ballast_row_list_reveal (hidden->rows, find_row (hidden, "io"));
  g_autoptr (Fixture) again = restore_in (hidden, trial);
  assert_rows (again, "main .lib ..work ...a ...b .io*");
}

static void
insert_children (Fixture *fixture, guint parent, guint n_flattened, GArray *rows, guint position)
{
  const BallastRowOrder *order = ballast_row_list_get_order (fixture->rows);
  g_autoptr (GArray) children = ballast_view_flatten (fixture->view, parent, n_flattened);
  guint level = parent != BALLAST_ROOT_ROW ? ballast_row_list_get_level (fixture->rows, parent) + 1 : 0;

  ballast_view_sort_rows (fixture->view, children, &sum, order->key, order->descending);
  g_array_insert_vals (rows, position, children->data, children->len);
  for (guint i = 0; i < children->len; i++)
    {
      g_assert_cmpuint (ballast_row_list_get_level (fixture->rows, g_array_index (children, guint, i)), ==, level);
      g_assert_cmpuint (ballast_row_list_get_parent (fixture->rows, g_array_index (children, guint, i)), ==, parent);
    }
}

static void
assert_same_rows (GArray *rows, GArray *expected)
{
  g_assert_cmpmem (rows->data, rows->len * sizeof (guint), expected->data, expected->len * sizeof (guint));
}

/* Pre-order: the rows below an expanded row are its sorted children, each followed by its own. */
static void
assert_consistent (Fixture *fixture)
{
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (guint));
  guint top = ballast_row_list_get_top (fixture->rows);
  guint n_flattened = ballast_row_list_get_n_flattened (fixture->rows);

  while (g_main_context_iteration (NULL, FALSE))
    ;
  if (top != BALLAST_ROOT_ROW)
    g_array_append_val (expected, top);
  else
    insert_children (fixture, top, n_flattened, expected, 0);
  for (guint i = 0; i < expected->len; i++)
    {
      guint row = g_array_index (expected, guint, i);

      if (ballast_row_list_is_expanded (fixture->rows, row))
        insert_children (fixture, row, row == top ? n_flattened : 0, expected, i + 1);
    }
  assert_same_rows (fixture->copy, expected);

  guint selected = ballast_index_list_find (fixture->list, ballast_index_list_get_selected (fixture->list));
  g_assert_true (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (fixture->rows), selected));
}

static char *
make_stacks (GRand *random, guint n_stacks, int n_names)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_stacks; i++)
    {
      g_string_append (text, "main");
      for (int depth = g_rand_int_range (random, 1, 5); depth > 0; depth--)
        g_string_append_printf (text, ";f%d", g_rand_int_range (random, 0, n_names));
      g_string_append_printf (text, " %d\n", g_rand_int_range (random, 1, 1000));
    }
  return g_string_free (text, FALSE);
}

static void
take_random_step (Fixture *fixture, GRand *random)
{
  BallastRowList *rows = fixture->rows;
  guint row = g_array_index (fixture->copy, guint, g_rand_int_range (random, 0, (int) fixture->copy->len));
  int choice = g_rand_int_range (random, 0, 26);

  if (choice < 10)
    ballast_row_list_set_expanded (rows, row, choice > 1);
  else if (choice < 14)
    ballast_row_list_sort (
        rows, &(BallastRowOrder){ sum, g_rand_int_range (random, 0, BALLAST_SORT_NAME + 1), g_rand_boolean (random) });
  else if (choice < 17)
    ballast_index_list_select (fixture->list, row);
  else if (choice < 19)
    ballast_follow_hot_path (rows, &sum);
  else if (choice < 20)
    ballast_row_list_collapse_all (rows);
  else if (choice < 22)
    ballast_row_list_expand_all (rows, choice == 20 ? row : ballast_row_list_get_top (rows));
  else if (choice < 24)
    ballast_row_list_set_top (rows, choice == 22 ? row : ballast_row_list_get_outer_top (rows), 0);
  else
    ballast_row_list_set_top (rows, ballast_row_list_get_top (rows), g_rand_int_range (random, 0, 3));
}

static void
take_random_steps (Fixture *fixture, GRand *random, guint n_steps)
{
  for (guint step = 0; step < n_steps; step++)
    {
      take_random_step (fixture, random);
      if (g_rand_boolean (random))
        take_random_step (fixture, random);
      assert_consistent (fixture);

      g_autoptr (BallastRowSnapshot) snapshot = ballast_row_snapshot_new (fixture->rows);
      g_autoptr (BallastRowList) twin =
          ballast_row_snapshot_restore (snapshot, NULL, ballast_row_list_get_order (fixture->rows));
      g_assert_cmpuint (ballast_index_list_get_length (BALLAST_INDEX_LIST (twin)), ==, fixture->copy->len);
    }
}

/* Stepping visits the matches that expanding everything shows, in that order. */
static void
assert_matches_are_in_order (Fixture *fixture)
{
  g_autoptr (BallastSearch) search = ballast_search_new (fixture->view, "f1", BALLAST_SEARCH_TEXT, NULL);
  guint count = ballast_count_matches (fixture->rows, search);
  guint number = 0;

  ballast_row_list_expand_all (fixture->rows, ballast_row_list_get_top (fixture->rows));
  for (guint i = 0; i < fixture->copy->len; i++)
    {
      guint row = g_array_index (fixture->copy, guint, i);
      gboolean matches = ballast_search_matches (search, row);

      ballast_index_list_select (fixture->list, row);
      g_assert_cmpuint (ballast_get_match_number (fixture->rows, search, row), ==, matches ? number : BALLAST_NONE);
      if (count == 0)
        continue;
      g_assert_cmpuint (ballast_get_next_match (fixture->rows, search, FALSE), ==,
                        ballast_get_match (fixture->rows, search, (number + count - 1) % count));
      number += matches;
      g_assert_cmpuint (ballast_get_next_match (fixture->rows, search, TRUE), ==,
                        ballast_get_match (fixture->rows, search, number % count));
    }
  g_assert_cmpuint (number, ==, count);
}

static void
test_matches_are_numbered_as_listed (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint round = 0; round < 60; round++)
    {
      g_autofree char *stacks = make_stacks (random, 30, 4);
      g_autoptr (Fixture) fixture = fixture_new (stacks, BALLAST_VIEW_TOP_DOWN);

      take_random_steps (fixture, random, 15);
      assert_matches_are_in_order (fixture);
    }
}

static void
test_signals_replay_to_the_same_rows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 20; round++)
    {
      g_autofree char *stacks = make_stacks (random, 40, 5);
      g_autoptr (Fixture) fixture = fixture_new (stacks, round % 2 == 0 ? BALLAST_VIEW_TOP_DOWN : BALLAST_VIEW_CALLERS);

      take_random_steps (fixture, random, 100);
    }
}

static void
test_a_gradual_list_comes_to_the_same_rows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autofree char *stacks = make_stacks (random, 4000, 100000);
  g_autoptr (Fixture) fixture = fixture_new (stacks, BALLAST_VIEW_CALLERS);

  ballast_row_list_set_gradual (fixture->rows, 0);
  ballast_row_list_expand_all (fixture->rows, BALLAST_ROOT_ROW);

  guint n_at_once = fixture->copy->len;

  assert_consistent (fixture);
  g_assert_cmpuint (n_at_once, <, fixture->copy->len);
  take_random_steps (fixture, random, 20);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/row-list/hot-path-is-expanded-and-selected", test_hot_path_is_expanded_and_selected);
  g_test_add_func ("/row-list/sorting-keeps-expansion-and-selection", test_sorting_keeps_expansion_and_selection);
  g_test_add_func ("/row-list/collapsing-takes-the-selection-and-remembers-the-rest",
                   test_collapsing_takes_the_selection_and_remembers_the_rest);
  g_test_add_func ("/row-list/signals-replay-to-the-same-rows", test_signals_replay_to_the_same_rows);
  g_test_add_func ("/row-list/zooming-out-returns-to-the-last-zoom", test_zooming_out_returns_to_the_last_zoom);
  g_test_add_func ("/row-list/flattening-keeps-rows-without-children", test_flattening_keeps_rows_without_children);
  g_test_add_func ("/row-list/expanding-all-stops-in-callers", test_expanding_all_stops_in_callers);
  g_test_add_func ("/row-list/a-preview-closes-what-the-last-one-opened",
                   test_a_preview_closes_what_the_last_one_opened);
  g_test_add_func ("/row-list/several-rows-can-be-selected", test_several_rows_can_be_selected);
  g_test_add_func ("/row-list/a-snapshot-outlasts-a-filter", test_a_snapshot_outlasts_a_filter);
  g_test_add_func ("/row-list/matches-are-numbered-as-listed", test_matches_are_numbered_as_listed);
  g_test_add_func ("/row-list/a-slow-hot-path-is-left-to-a-job", test_a_slow_hot_path_is_left_to_a_job);
  g_test_add_func ("/row-list/a-job-finds-the-same-hot-path", test_a_job_finds_the_same_hot_path);
  g_test_add_func ("/row-list/a-twin-has-the-wanted-rows", test_a_twin_has_the_wanted_rows);
  g_test_add_func ("/row-list/a-gradual-list-comes-to-the-same-rows", test_a_gradual_list_comes_to_the_same_rows);

  return g_test_run ();
}
