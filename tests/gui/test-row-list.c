#include "app/ballast-row-list.h"
#include "support/testing.h"

static const BallastMeasure sum = { 0, BALLAST_STATISTIC_SUM, 0 };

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

static Fixture *
fixture_new (const char *stacks, BallastViewKind kind)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (stacks, 0);
  Fixture *fixture = g_new (Fixture, 1);

  fixture->view = ballast_view_new (trial, kind, NULL);
  fixture->rows = ballast_row_list_new (fixture->view, &sum);
  fixture->list = BALLAST_INDEX_LIST (fixture->rows);
  fixture->copy = g_array_new (FALSE, FALSE, sizeof (guint));
  replay (G_LIST_MODEL (fixture->rows), 0, 0, ballast_index_list_get_length (fixture->list), fixture);
  g_signal_connect (fixture->rows, "items-changed", G_CALLBACK (replay), fixture);
  return fixture;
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

  assert_rows (fixture, "main");
  ballast_row_list_reveal_hot_path (fixture->rows);
  assert_rows (fixture, "main .solve* ..b ..a ..c .io");
  g_assert_cmpuint (ballast_row_list_get_deepest_level (fixture->rows), ==, 2);

  gtk_selection_model_select_item (GTK_SELECTION_MODEL (fixture->rows), 5, TRUE);
  ballast_row_list_reveal_hot_path (fixture->rows);
  assert_rows (fixture, "main .solve ..b ..a ..c .io ..write*");
}

static void
test_sorting_keeps_expansion_and_selection (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);

  ballast_row_list_reveal_hot_path (fixture->rows);
  ballast_row_list_sort (fixture->rows, &sum, BALLAST_SORT_NAME, FALSE);
  assert_rows (fixture, "main .io .solve* ..a ..b ..c");
}

static void
test_collapsing_takes_the_selection_and_remembers_the_rest (void)
{
  g_autoptr (Fixture) fixture = fixture_new (small_tree, BALLAST_VIEW_TOP_DOWN);
  guint top = ballast_index_list_get (fixture->list, 0);

  ballast_row_list_reveal_hot_path (fixture->rows);
  ballast_row_list_set_expanded (fixture->rows, top, FALSE);
  assert_rows (fixture, "main*");
  ballast_row_list_set_expanded (fixture->rows, top, TRUE);
  assert_rows (fixture, "main* .solve ..b ..a ..c .io");
  ballast_row_list_collapse_all (fixture->rows);
  ballast_row_list_set_expanded (fixture->rows, top, TRUE);
  assert_rows (fixture, "main* .solve .io");
}

/* Pre-order: the rows below an expanded row are its sorted children, each followed by its own. */
static void
assert_consistent (Fixture *fixture, BallastSortKey key, gboolean descending)
{
  g_autoptr (GArray) pending = ballast_view_sort_children (fixture->view, BALLAST_ROOT_ROW, &sum, key, descending);

  for (guint i = 0; i < pending->len; i++)
    if (ballast_row_list_is_expanded (fixture->rows, g_array_index (pending, guint, i)))
      {
        g_autoptr (GArray) children =
            ballast_view_sort_children (fixture->view, g_array_index (pending, guint, i), &sum, key, descending);

        g_array_insert_vals (pending, i + 1, children->data, children->len);
      }
  g_assert_cmpmem (fixture->copy->data, fixture->copy->len * sizeof (guint), pending->data,
                   pending->len * sizeof (guint));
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
take_random_steps (Fixture *fixture, GRand *random, guint n_steps)
{
  BallastSortKey key = BALLAST_SORT_INCLUSIVE;
  gboolean descending = TRUE;

  for (guint step = 0; step < n_steps; step++)
    {
      guint row = g_array_index (fixture->copy, guint, g_rand_int_range (random, 0, (int) fixture->copy->len));
      int choice = g_rand_int_range (random, 0, 20);

      if (choice < 10)
        ballast_row_list_set_expanded (fixture->rows, row, choice > 1);
      else if (choice < 14)
        {
          key = (BallastSortKey) g_rand_int_range (random, 0, BALLAST_SORT_NAME + 1);
          descending = g_rand_boolean (random);
          ballast_row_list_sort (fixture->rows, &sum, key, descending);
        }
      else if (choice < 17)
        ballast_index_list_select (fixture->list, row);
      else if (choice < 19)
        ballast_row_list_reveal_hot_path (fixture->rows);
      else
        ballast_row_list_collapse_all (fixture->rows);

      assert_consistent (fixture, key, descending);

      guint selected = ballast_index_list_get_selected (fixture->list);
      if (selected != BALLAST_NONE)
        g_assert_true (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (fixture->rows),
                                                        ballast_index_list_find (fixture->list, selected)));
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

/* A long list is replaced in two steps. */
static void
test_signals_replay_on_a_long_list (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autofree char *stacks = make_stacks (random, 1500, 100000);
  g_autoptr (Fixture) fixture = fixture_new (stacks, BALLAST_VIEW_CALLERS);

  g_assert_cmpuint (fixture->copy->len, >, 3000);
  take_random_steps (fixture, random, 30);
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
  g_test_add_func ("/row-list/signals-replay-on-a-long-list", test_signals_replay_on_a_long_list);

  return g_test_run ();
}
