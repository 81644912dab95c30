#include "analysis/ballast-lineup-private.h"

#include "analysis/ballast-clustering-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* An outlier is far from each group that holds this share of the threads: by the runtime, and beside most columns. */
#define COMMON_SHARE 0.01
#define OUTLIER_DISTANCE 0.05
#define OUTLIER_RATIO 2
#define MAX_OUTLIERS 32

G_DEFINE_FINAL_TYPE (BallastLineup, ballast_lineup, G_TYPE_OBJECT)

static void
ballast_lineup_finalize (GObject *object)
{
  BallastLineup *self = BALLAST_LINEUP (object);

  g_clear_object (&self->matrix);
  g_clear_object (&self->groups);
  ballast_folding_clear (&self->folding);
  g_clear_pointer (&self->units, g_array_unref);
  g_clear_pointer (&self->outliers, g_array_unref);
  g_free (self->group_of);
  g_free (self->values);

  G_OBJECT_CLASS (ballast_lineup_parent_class)->finalize (object);
}

static void
ballast_lineup_class_init (BallastLineupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_lineup_finalize;
}

static void
ballast_lineup_init (BallastLineup *self)
{
}

static double
get_mean (BallastLineup *self, guint unit, const double *values)
{
  guint n = 0;
  const guint *threads = ballast_folding_get_threads (&self->folding, unit, &n);
  double sum = 0;

  for (guint i = 0; i < n; i++)
    sum += values[threads[i]];
  return sum / n;
}

static guint
find_main_group (BallastLineup *self, guint unit)
{
  guint counts[BALLAST_MAX_GROUPS] = { 0 };
  guint n = 0;
  const guint *threads = ballast_folding_get_threads (&self->folding, unit, &n);
  guint best = 0;

  for (guint i = 0; i < n; i++)
    counts[ballast_thread_groups_get_group_of (self->groups, threads[i])]++;
  for (guint group = 1; group < BALLAST_MAX_GROUPS; group++)
    best = counts[group] > counts[best] ? group : best;
  return best;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer keys)
{
  return -ballast_compare_by_value (a, b, keys);
}

/* The greatest key first; equal ones keep their order. */
static GArray *
sort_by (double *keys, guint n)
{
  GArray *order = ballast_index_array_new ();

  for (guint i = 0; i < n; i++)
    ballast_index_array_add (order, i);
  g_array_sort_with_data (order, compare_keys, keys);
  return order;
}

static void
order_units (BallastLineup *self)
{
  const double *costs = self->cost_of != BALLAST_NONE ? self->matrix->rows[self->cost_of].values : self->matrix->work;
  g_autofree double *keys = g_new0 (double, self->n_columns);

  for (guint unit = 0; unit < self->n_columns; unit++)
    if (self->order == BALLAST_LINEUP_ORDER_COST)
      keys[unit] = get_mean (self, unit, costs);
    else if (self->order == BALLAST_LINEUP_ORDER_GROUP)
      keys[unit] = -(double) find_main_group (self, unit);
  self->units = sort_by (keys, self->n_columns);
}

static void
fill_columns (BallastLineup *self)
{
  BallastThreadMatrix *matrix = self->matrix;
  gsize n = self->n_columns;

  self->values = g_new (double, n *(matrix->n_rows + 2));
  for (gsize row = 0; row < matrix->n_rows + 2; row++)
    {
      const double *values = row < matrix->n_rows    ? matrix->rows[row].values
                             : row == matrix->n_rows ? matrix->work
                                                     : matrix->totals;

      for (guint column = 0; column < n; column++)
        self->values[row * n + column] = get_mean (self, ballast_index_at (self->units, column), values);
    }

  self->group_of = g_new (guint8, n);
  for (guint column = 0; column < n; column++)
    self->group_of[column] = (guint8) find_main_group (self, ballast_index_at (self->units, column));
}

/* Lowers each column's distance to that from the group's mean. */
static void
approach_group (BallastLineup *self, guint group, double *distances)
{
  g_autofree double *squares = g_new0 (double, self->n_columns);

  for (guint row = 0; row < self->matrix->n_rows; row++)
    {
      const double *values = ballast_lineup_get_row (self, row);
      double mean = ballast_thread_groups_get_mean (self->groups, group, row);

      for (guint column = 0; column < self->n_columns; column++)
        squares[column] += (values[column] - mean) * (values[column] - mean);
    }
  for (guint column = 0; column < self->n_columns; column++)
    distances[column] = fmin (group > 0 ? distances[column] : INFINITY, sqrt (squares[column]));
}

static void
find_outliers (BallastLineup *self)
{
  g_autofree double *distances = g_new0 (double, self->n_columns);
  guint n_outliers = 0;

  for (guint group = 0; group < ballast_thread_groups_get_n_groups (self->groups); group++)
    {
      guint n = 0;

      ballast_thread_groups_get_threads (self->groups, group, &n);
      if (n >= COMMON_SHARE * self->matrix->threads->len)
        approach_group (self, group, distances);
    }
  self->outliers = sort_by (distances, self->n_columns);

  double usual = distances[ballast_index_at (self->outliers, self->n_columns / 20)];
  double least = MAX (OUTLIER_DISTANCE * self->matrix->longest, OUTLIER_RATIO * usual);

  while (n_outliers < MIN (MAX_OUTLIERS, self->n_columns) &&
         distances[ballast_index_at (self->outliers, n_outliers)] > least)
    n_outliers++;
  g_array_set_size (self->outliers, n_outliers);
}

/**
 * ballast_lineup_new:
 * @matrix: a matrix
 * @groups: the groups of its threads
 * @fold: what a column is
 * @order: the order of the columns
 * @cost_of: the procedure that the order by cost goes by, or %BALLAST_NONE for all work
 *
 * Returns: (transfer full): the columns
 */
BallastLineup *
ballast_lineup_new (BallastThreadMatrix *matrix, BallastThreadGroups *groups, BallastFold fold,
                    BallastLineupOrder order, guint cost_of)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_MATRIX (matrix) && BALLAST_IS_THREAD_GROUPS (groups), NULL);
  g_return_val_if_fail (cost_of == BALLAST_NONE || cost_of < matrix->n_rows, NULL);

  BallastLineup *self = g_object_new (BALLAST_TYPE_LINEUP, NULL);

  self->matrix = g_object_ref (matrix);
  self->groups = g_object_ref (groups);
  self->fold = fold;
  self->order = order;
  self->cost_of = cost_of;
  ballast_folding_init (&self->folding, matrix->trial, matrix->threads, fold);
  self->n_columns = ballast_folding_count (&self->folding);
  order_units (self);
  fill_columns (self);
  find_outliers (self);
  return self;
}

guint
ballast_lineup_get_n_columns (BallastLineup *self)
{
  g_return_val_if_fail (BALLAST_IS_LINEUP (self), 0);

  return self->n_columns;
}

/**
 * ballast_lineup_get_threads:
 * @self: a lineup
 * @column: a column's position
 * @n_threads: (out): how many threads it holds
 *
 * Returns: (array length=n_threads) (transfer none): their indexes, ascending
 */
const guint *
ballast_lineup_get_threads (BallastLineup *self, guint column, guint *n_threads)
{
  g_return_val_if_fail (BALLAST_IS_LINEUP (self) && column < self->n_columns && n_threads != NULL, NULL);

  return ballast_folding_get_threads (&self->folding, ballast_index_at (self->units, column), n_threads);
}

/**
 * ballast_lineup_dup_label:
 * @self: a lineup
 * @column: a column's position
 *
 * Returns: (transfer full): the name of its thread, rank or host
 */
char *
ballast_lineup_dup_label (BallastLineup *self, guint column)
{
  g_return_val_if_fail (column < ballast_lineup_get_n_columns (self), NULL);

  guint n = 0;
  guint thread = ballast_lineup_get_threads (self, column, &n)[0];

  if (self->fold == BALLAST_FOLD_HOSTS)
    return g_strdup (ballast_folding_name_host (self->matrix->trial, thread));
  if (self->fold == BALLAST_FOLD_RANKS)
    return g_strdup_printf (_ ("rank %u"), ballast_analysis_rank_of (self->matrix->analysis, thread));
  return ballast_trial_dup_thread_label (self->matrix->trial, thread);
}

double
ballast_lineup_get_value (BallastLineup *self, guint column, guint procedure)
{
  g_return_val_if_fail (column < ballast_lineup_get_n_columns (self) && procedure < self->matrix->n_rows, NAN);

  return ballast_lineup_get_row (self, procedure)[column];
}

guint
ballast_lineup_get_group (BallastLineup *self, guint column)
{
  g_return_val_if_fail (column < ballast_lineup_get_n_columns (self), 0);

  return self->group_of[column];
}
