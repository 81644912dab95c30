/* Random runs, recorded at several depths, against what their stacks say by brute force. */

#include "support/testing.h"

#include <math.h>

#define N_RUNS 300
#define MAX_ROW_DEPTH 7

/* A frame is one letter, so a stack is a word and a path is a substring. */
typedef struct
{
  char frames[8];
  guint thread;
  double cost;
} Stack;

typedef struct
{
  GArray *stacks;
  guint n_threads;
  guint depth;
  BallastTrial *trial;
  guint n_all_callers;
} Run;

static void
make_run (Run *run, GRand *rand, guint depth)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int n_letters = g_rand_int_range (rand, 2, 9);
  gboolean has_one_root = g_rand_boolean (rand);

  *run = (Run){ g_array_new (FALSE, FALSE, sizeof (Stack)), g_rand_int_range (rand, 1, 4), depth };
  for (guint thread = 0; thread < run->n_threads; thread++)
    {
      g_string_append (text, thread > 0 ? "--\n" : "");
      for (int n_stacks = g_rand_int_range (rand, 1, 7); n_stacks > 0; n_stacks--)
        {
          Stack stack = { .thread = thread, .cost = g_rand_int_range (rand, 1, 1000) };
          int length = g_rand_int_range (rand, 2, 7);

          for (int i = 0; i < length; i++)
            {
              stack.frames[i] = (char) (i == 0 && has_one_root ? 'm' : 'a' + g_rand_int_range (rand, 0, n_letters));
              g_string_append_printf (text, "%s%c", i > 0 ? ";" : "", stack.frames[i]);
            }
          g_string_append_printf (text, " %.0f\n", stack.cost);
          g_array_append_val (run->stacks, stack);
        }
    }
  if (g_test_verbose ())
    g_test_message ("%s", text->str);
  run->trial = testing_trial_from_stacks (text->str, depth);
}

static double
get_truth (const Run *run, const char *path, gboolean from_root, BallastQuantity quantity, guint thread)
{
  double sum = 0;

  for (guint i = 0; i < run->stacks->len; i++)
    {
      const Stack *stack = &g_array_index (run->stacks, Stack, i);
      gboolean counts;

      if (quantity == BALLAST_QUANTITY_INCLUSIVE)
        counts = from_root ? g_str_has_prefix (stack->frames, path) : strstr (stack->frames, path) != NULL;
      else
        counts = from_root ? g_str_equal (stack->frames, path) : g_str_has_suffix (stack->frames, path);
      sum += counts && stack->thread == thread ? stack->cost : 0;
    }
  return sum;
}

/* The row's frames, outermost first. */
static char *
get_path (BallastView *view, guint row)
{
  GString *path = g_string_new (NULL);

  for (; row != BALLAST_ROOT_ROW; row = ballast_view_get_parent (view, row))
    g_string_insert (path, ballast_view_get_kind (view) == BALLAST_VIEW_CALLERS ? -1 : 0,
                     ballast_view_get_name (view, row));
  return g_string_free (path, FALSE);
}

static void
check_quantity (const Run *run, BallastView *view, guint row, const char *path, gboolean from_root,
                BallastQuantity quantity)
{
  double truth[4];

  /* What cut paths hide under recursion may be left empty, but never be wrong. */
  if (run->depth > 0 && quantity == BALLAST_QUANTITY_INCLUSIVE &&
      isnan (ballast_view_get_value (view, row, quantity, &(BallastMeasure){ 0 })))
    {
      g_assert_true (from_root ? strlen (path) == 1 : strlen (path) > 1 && strlen (path) < run->depth);
      return;
    }

  for (guint thread = 0; thread < run->n_threads; thread++)
    {
      truth[thread] = get_truth (run, path, from_root, quantity, thread);
      g_assert_cmpfloat (
          ballast_view_get_value (view, row, quantity, &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, thread }), ==,
          truth[thread]);
    }

  g_autoptr (BallastSeries) series = ballast_series_new (truth, NULL, run->n_threads);

  for (guint statistic = 0; statistic < BALLAST_STATISTIC_THREAD; statistic++)
    g_assert_cmpfloat_with_epsilon (ballast_view_get_value (view, row, quantity, &(BallastMeasure){ 0, statistic }),
                                    ballast_series_get_statistic (series, statistic), 1e-9);
}

static double
add_children (BallastView *view, guint row, BallastQuantity quantity)
{
  guint first = 0;
  guint n_children = ballast_view_get_children (view, row, &first);
  double sum = 0;

  for (guint child = first; child < first + n_children; child++)
    sum += ballast_view_get_basis (view, child) == BALLAST_BASIS_EXACT
               ? ballast_view_get_value (view, child, quantity, &(BallastMeasure){ 0 })
               : NAN;
  return sum;
}

static void
check_adds_up (const Run *run, double whole, double parts)
{
  if (run->depth == 0 || !isnan (whole + parts))
    g_assert_cmpfloat (whole, ==, parts);
}

static void
check_row (Run *run, BallastView *view, guint row)
{
  BallastViewKind kind = ballast_view_get_kind (view);
  gboolean is_exact = ballast_view_get_basis (view, row) == BALLAST_BASIS_EXACT;
  gboolean has_children = ballast_view_has_children (view, row);
  g_autofree char *whole_path = get_path (view, row);
  g_autofree char *path = NULL;

  /* A row that is known over all callers has the values of the stored path next to it. */
  if (is_exact)
    path = g_strdup (whole_path);
  else
    path = g_strndup (whole_path + (kind == BALLAST_VIEW_CALLERS ? 0 : strlen (whole_path) - run->depth), run->depth);
  run->n_all_callers += !is_exact;

  if (g_test_verbose ())
    g_test_message ("view %d, row %s", kind, whole_path);
  g_assert_true (is_exact || run->depth > 0);
  g_assert_cmpint (has_children, ==, ballast_view_get_children (view, row, NULL) > 0);

  /* Further below a link, a row is one part of its stored path. */
  if (!is_exact && ballast_view_get_basis (view, ballast_view_get_parent (view, row)) != BALLAST_BASIS_EXACT)
    return;

  check_quantity (run, view, row, path, is_exact && kind == BALLAST_VIEW_TOP_DOWN, BALLAST_QUANTITY_INCLUSIVE);
  check_quantity (run, view, row, path, is_exact && kind == BALLAST_VIEW_TOP_DOWN, BALLAST_QUANTITY_EXCLUSIVE);

  if (is_exact && kind == BALLAST_VIEW_TOP_DOWN)
    check_adds_up (run, ballast_view_get_value (view, row, BALLAST_QUANTITY_INCLUSIVE, &(BallastMeasure){ 0 }),
                   ballast_view_get_value (view, row, BALLAST_QUANTITY_EXCLUSIVE, &(BallastMeasure){ 0 }) +
                       add_children (view, row, BALLAST_QUANTITY_INCLUSIVE));
}

static void
check_view (Run *run, BallastViewKind kind)
{
  g_autoptr (BallastView) view = ballast_view_new (run->trial, kind, NULL);
  g_autoptr (BallastWalk) walk = ballast_walk_new (view, &(BallastMeasure){ 0 });
  double total = 0;

  ballast_walk_set_max_depth (walk, MAX_ROW_DEPTH);
  for (guint row = ballast_walk_next (walk); row != BALLAST_NONE; row = ballast_walk_next (walk))
    check_row (run, view, row);

  for (guint i = 0; i < run->stacks->len; i++)
    total += g_array_index (run->stacks, Stack, i).cost;
  g_assert_cmpfloat (ballast_trial_get_total (run->trial, &(BallastMeasure){ 0 }), ==, total);
  check_adds_up (
      run, total,
      add_children (view, BALLAST_ROOT_ROW,
                    kind == BALLAST_VIEW_TOP_DOWN ? BALLAST_QUANTITY_INCLUSIVE : BALLAST_QUANTITY_EXCLUSIVE));
}

static void
test_views_agree_with_the_stacks (gconstpointer data)
{
  guint depth = GPOINTER_TO_UINT (data);
  g_autoptr (GRand) rand = g_rand_new_with_seed (depth);
  guint n_all_callers = 0;

  for (guint i = 0; i < N_RUNS; i++)
    {
      Run run;

      make_run (&run, rand, depth);
      check_view (&run, BALLAST_VIEW_TOP_DOWN);
      check_view (&run, BALLAST_VIEW_CALLERS);
      check_view (&run, BALLAST_VIEW_FLAT);
      n_all_callers += run.n_all_callers;
      g_object_unref (run.trial);
      g_array_unref (run.stacks);
    }
  g_assert_cmpint (n_all_callers > 0, ==, depth > 0);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_data_func ("/view-properties/complete-paths", GUINT_TO_POINTER (0), test_views_agree_with_the_stacks);
  g_test_add_data_func ("/view-properties/pairs", GUINT_TO_POINTER (2), test_views_agree_with_the_stacks);
  g_test_add_data_func ("/view-properties/depth-3", GUINT_TO_POINTER (3), test_views_agree_with_the_stacks);
  g_test_add_data_func ("/view-properties/depth-4", GUINT_TO_POINTER (4), test_views_agree_with_the_stacks);
  return g_test_run ();
}
