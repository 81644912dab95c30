/* Which rows come first: sorting, and the hot path. */

#include "views/ballast-view-private.h"

#include <math.h>

/* Once this many rows go by their names, ranking all names once is cheaper than comparing them in every sort. */
#define MANY_ROWS 20000

typedef struct
{
  double key;
  double tie_breaker;
  guint32 row;
  guint32 name_rank; /* 0 unless the view has ranked its symbols */
} Entry;

typedef struct
{
  BallastView *view;
  int direction;
  gboolean by_name;
} Order;

/* An unknown value comes last, whichever way the others go. */
static int
compare_values (double left, double right, int direction)
{
  if (isnan (left) || isnan (right))
    return (isnan (left) != 0) - (isnan (right) != 0);
  return direction * ((left > right) - (left < right));
}

static int
compare_name_pairs (const char *left, const char *left_in_full, const char *right, const char *right_in_full)
{
  int order = g_ascii_strcasecmp (left, right);

  if (order == 0)
    order = strcmp (left_in_full, right_in_full);
  return (order > 0) - (order < 0);
}

static int
compare_names (BallastView *view, guint left, guint right)
{
  return compare_name_pairs (ballast_view_get_name (view, left), ballast_view_get_full_name (view, left),
                             ballast_view_get_name (view, right), ballast_view_get_full_name (view, right));
}

static int
compare_symbols (gconstpointer a, gconstpointer b, gpointer trial)
{
  const BallastSymbol *left = ballast_trial_peek_symbol (trial, *(const guint32 *) a);
  const BallastSymbol *right = ballast_trial_peek_symbol (trial, *(const guint32 *) b);

  return compare_name_pairs (left->name, left->full_name, right->name, right->full_name);
}

static void
rank_names (BallastView *self)
{
  g_autoptr (GArray) symbols = ballast_index_array_new ();
  guint rank = 0;

  for (guint symbol = 0; symbol < self->trial->symbols->len; symbol++)
    ballast_index_array_add (symbols, symbol);
  g_array_sort_with_data (symbols, compare_symbols, self->trial);

  self->name_ranks = g_new0 (guint32, symbols->len + 1);
  for (guint i = 0; i < symbols->len; i++)
    {
      const guint32 *symbol = &g_array_index (symbols, guint32, i);

      rank += i == 0 || compare_symbols (symbol - 1, symbol, self->trial) != 0;
      self->name_ranks[*symbol] = rank;
    }
}

static int
compare_entry_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const Order *order = data;
  const Entry *left = a;
  const Entry *right = b;
  int direction = order->by_name ? order->direction : 1;

  if (left->name_rank > 0 && right->name_rank > 0)
    return direction * ballast_compare_indexes (&left->name_rank, &right->name_rank);
  return direction * compare_names (order->view, left->row, right->row);
}

static int
compare_figures (gconstpointer a, gconstpointer b, gpointer data)
{
  const Order *order = data;
  const Entry *left = a;
  const Entry *right = b;
  int result = compare_values (left->key, right->key, order->direction);

  return result != 0 ? result : compare_values (left->tie_breaker, right->tie_breaker, order->direction);
}

static Entry
make_entry (BallastView *self, guint row, const BallastMeasure *measure, BallastSortKey key)
{
  if (key == BALLAST_SORT_NAME)
    return (Entry){ .row = row };

  return (Entry){
    .key = key == BALLAST_SORT_IMBALANCE ? ballast_view_get_imbalance (self, row, measure->metric, NULL)
           : key == BALLAST_SORT_SPREAD  ? ballast_view_get_spread (self, row, measure->metric)
                                         : ballast_view_get_value (self, row, (BallastQuantity) key, measure),
    .row = row,
  };
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer order)
{
  return compare_values (((const Entry *) a)->key, ((const Entry *) b)->key, ((const Order *) order)->direction);
}

/* A merged row's second figure costs as much as its first, so only rows that tie get one. */
static void
break_ties (Order *order, Entry *entries, guint n_entries, BallastQuantity quantity, const BallastMeasure *measure)
{
  for (guint start = 0, end = 1; start < n_entries; start = end++)
    {
      while (end < n_entries && compare_keys (&entries[start], &entries[end], order) == 0)
        end++;
      if (end - start == 1)
        continue;
      for (guint i = start; i < end; i++)
        entries[i].tie_breaker = ballast_view_get_value (order->view, entries[i].row, quantity, measure);
      g_qsort_with_data (entries + start, (int) (end - start), sizeof (Entry), compare_figures, order);
    }
}

/* The entries are in the order of their figures. */
static void
sort_equals_by_name (Order *order, Entry *entries, guint n_entries)
{
  BallastView *view = order->view;
  guint n_equal = 0;

  for (guint i = 1; i < n_entries && view->name_ranks == NULL; i++)
    if (compare_figures (&entries[i - 1], &entries[i], order) == 0 && ++n_equal == MANY_ROWS)
      rank_names (view);

  for (guint start = 0, end = 1; start < n_entries; start = end++)
    {
      while (end < n_entries && compare_figures (&entries[start], &entries[end], order) == 0)
        end++;
      if (end - start == 1)
        continue;
      for (guint i = start; i < end && view->name_ranks != NULL; i++)
        {
          guint symbol = ballast_view_get_symbol (view, entries[i].row);

          entries[i].name_rank = symbol != BALLAST_NONE ? view->name_ranks[symbol] : 0;
        }
      g_qsort_with_data (entries + start, (int) (end - start), sizeof (Entry), compare_entry_names, order);
    }
}

/**
 * ballast_view_sort_rows:
 * @self: a view
 * @rows: (element-type guint): any of its rows, which are sorted in place
 * @measure: the metric and the statistic
 * @key: what to sort by
 * @descending: whether the greatest comes first
 *
 * In haste, the rows stay as they are until their figures have arrived.
 */
void
ballast_view_sort_rows (BallastView *self, GArray *rows, const BallastMeasure *measure, BallastSortKey key,
                        gboolean descending)
{
  g_return_if_fail (BALLAST_IS_VIEW (self) && rows != NULL && measure != NULL);

  if (rows->len < 2)
    return;

  g_autoptr (GArray) entries =
      g_array_set_size (g_array_sized_new (FALSE, FALSE, sizeof (Entry), rows->len), rows->len);
  Order order = { self, descending ? -1 : 1, key == BALLAST_SORT_NAME };
  guint n_put_off = ballast_figures_count_put_off (self->figures);

  for (guint i = 0; i < rows->len; i++)
    g_array_index (entries, Entry, i) = make_entry (self, ballast_index_at (rows, i), measure, key);
  if (ballast_figures_count_put_off (self->figures) != n_put_off)
    return;

  if (!order.by_name)
    {
      g_array_sort_with_data (entries, compare_keys, &order);
      break_ties (&order, (Entry *) entries->data, entries->len,
                  key == BALLAST_SORT_INCLUSIVE ? BALLAST_QUANTITY_EXCLUSIVE : BALLAST_QUANTITY_INCLUSIVE, measure);
    }
  sort_equals_by_name (&order, (Entry *) entries->data, entries->len);
  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, guint32, i) = g_array_index (entries, Entry, i).row;
}

/**
 * ballast_view_flatten:
 * @self: a view
 * @row: a row, or %BALLAST_ROOT_ROW for the top level
 * @n_levels: how often to replace each row by its children
 *
 * Returns: (transfer full) (element-type guint): the rows that are left; one without children stays
 */
GArray *
ballast_view_flatten (BallastView *self, guint row, guint n_levels)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row), NULL);

  GArray *rows = ballast_index_array_new ();
  g_autoptr (GArray) stack = ballast_index_array_new ();
  guint top_depth = ballast_view_row (self, row)->depth + 1;

  ballast_index_array_add (stack, row);
  while (stack->len > 0)
    {
      guint next = ballast_index_array_pop (stack);
      guint first = 0;
      gboolean opens = next == row || ballast_view_row (self, next)->depth - top_depth < n_levels;
      guint n_children = opens ? ballast_view_get_children (self, next, &first) : 0;

      if (n_children == 0 && next != row)
        ballast_index_array_add (rows, next);
      while (n_children > 0)
        ballast_index_array_add (stack, first + --n_children);
    }
  return rows;
}

/**
 * ballast_view_sort_children:
 * @self: a view
 * @row: a row, or %BALLAST_ROOT_ROW for the top level
 * @measure: the metric and the statistic
 * @key: what to sort by
 * @descending: whether the greatest comes first
 *
 * Returns: (transfer full) (element-type guint): the row's children in order; unknown values come last
 */
GArray *
ballast_view_sort_children (BallastView *self, guint row, const BallastMeasure *measure, BallastSortKey key,
                            gboolean descending)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row) && measure != NULL, NULL);

  guint first = 0;
  guint n_children = ballast_view_get_children (self, row, &first);
  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_children);

  for (guint child = first; child < first + n_children; child++)
    ballast_index_array_add (sorted, child);
  ballast_view_sort_rows (self, sorted, measure, key, descending);
  return sorted;
}

/* Below a phase, what a procedure called stands beside it, and only its own cost is apart from its siblings'. */
static double
get_heat (BallastView *self, guint row, const BallastMeasure *measure)
{
  gboolean overlaps =
      self->trial->has_phases && self->kind == BALLAST_VIEW_TOP_DOWN && !ballast_view_has_children (self, row);
  double inclusive = overlaps ? NAN : ballast_view_get_value (self, row, BALLAST_QUANTITY_INCLUSIVE, measure);

  return isnan (inclusive) ? ballast_view_get_value (self, row, BALLAST_QUANTITY_EXCLUSIVE, measure) : inclusive;
}

static guint
find_costliest_child (BallastView *self, guint row, const BallastMeasure *measure, BallastBasis basis, double least)
{
  guint first = 0;
  guint n_children = ballast_view_get_children (self, row, &first);
  guint best = BALLAST_NONE;

  for (guint child = first; child < first + n_children; child++)
    {
      double cost = ballast_view_row (self, child)->basis == basis ? get_heat (self, child, measure) : NAN;

      if (cost > least ||
          (cost == least && cost > 0 && (best == BALLAST_NONE || compare_names (self, child, best) < 0)))
        {
          best = child;
          least = cost;
        }
    }
  return best;
}

/**
 * ballast_view_get_hot_child:
 * @self: a view
 * @row: a row, or %BALLAST_ROOT_ROW to start with the costliest top-level row
 * @measure: the metric and the statistic
 *
 * Returns: the costliest child if it holds at least half of the row's inclusive cost, else %BALLAST_NONE
 */
guint
ballast_view_get_hot_child (BallastView *self, guint row, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_ROW (self, row) && measure != NULL, BALLAST_NONE);

  const BallastRow *at = ballast_view_row (self, row);
  BallastBasis basis = at->basis;
  double half = row == BALLAST_ROOT_ROW ? 0 : get_heat (self, row, measure) / 2;

  if (ballast_view_is_too_deep (self, row))
    return BALLAST_NONE;

  /* What lies behind a link is no part of its parent. Samples are, but a real callee comes first. */
  if (basis == BALLAST_BASIS_ALL_CALLERS &&
      (self->kind == BALLAST_VIEW_CALLERS ||
       ballast_scopes_get_link (self->scopes, ballast_view_row (self, row)->scope) != BALLAST_NONE))
    return BALLAST_NONE;

  guint child = find_costliest_child (self, row, measure, basis, half);

  return child != BALLAST_NONE ? child : find_costliest_child (self, row, measure, BALLAST_BASIS_OVERLAY, half);
}
