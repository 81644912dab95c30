#include "app/ballast-tree-columns.h"

#include <glib/gi18n.h>

#include "app/ballast-settings.h"

enum
{
  MAX_NAME_CHARACTERS = 22,
};

static void
column_clear (gpointer data)
{
  BallastTreeColumn *column = data;

  g_free (column->other_metric);
  g_free (column->title);
}

/* Counters of one family differ at the end of their names. */
static char *
shorten (const char *name)
{
  glong length = g_utf8_strlen (name, -1);

  if (length <= MAX_NAME_CHARACTERS)
    return g_strdup (name);

  g_autofree char *head = g_utf8_substring (name, 0, MAX_NAME_CHARACTERS / 2 - 1);

  return g_strconcat (head, "…", g_utf8_offset_to_pointer (name, length - MAX_NAME_CHARACTERS / 2), NULL);
}

static void
add_column (GArray *columns, BallastTrialState *state, guint metric, BallastSortKey key)
{
  const char *name = ballast_metric_get_name (ballast_trial_get_metric (ballast_trial_state_get_trial (state), metric));
  const char *side = key == BALLAST_SORT_SPREAD      ? _ ("Spread")
                     : key == BALLAST_SORT_IMBALANCE ? _ ("Imbalance")
                                                     : ballast_quantity_get_title ((BallastQuantity) key);
  BallastTreeColumn column = { key, *ballast_trial_state_get_measure (state) };
  g_autofree char *short_name = shorten (name);
  guint n_others = 0;

  ballast_trial_state_get_columns (state, &n_others);
  if (metric != column.measure.metric)
    column.other_metric = g_strdup (name);
  column.measure.metric = metric;
  column.title = n_others > 0 && key != BALLAST_SORT_CALLS && key != BALLAST_SORT_CHILD_CALLS
                     ? g_strconcat (short_name, "\n", side, NULL)
                     : g_strdup (side);
  g_array_append_val (columns, column);
}

GArray *
ballast_list_tree_columns (BallastTrialState *state)
{
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  guint metric = ballast_trial_state_get_measure (state)->metric;
  gboolean has_calls = ballast_trial_has_calls (trial);
  gboolean has_inclusive = has_calls || ballast_view_choose_kind (trial) == BALLAST_VIEW_TOP_DOWN;
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (BallastTreeColumn));
  guint n_others = 0;
  const BallastMetricColumn *others = ballast_trial_state_get_columns (state, &n_others);

  g_array_set_clear_func (columns, column_clear);
  if (has_inclusive)
    add_column (columns, state, metric, BALLAST_SORT_INCLUSIVE);
  add_column (columns, state, metric, BALLAST_SORT_EXCLUSIVE);
  for (guint i = 0; i < n_others; i++)
    if (has_inclusive)
      add_column (columns, state, others[i].metric, (BallastSortKey) others[i].side);
    else if (i == 0 || others[i].metric != others[i - 1].metric)
      add_column (columns, state, others[i].metric, BALLAST_SORT_EXCLUSIVE);

  if (has_calls)
    add_column (columns, state, metric, BALLAST_SORT_CALLS);
  if (has_calls && g_settings_get_boolean (ballast_get_settings (), "show-child-calls"))
    add_column (columns, state, metric, BALLAST_SORT_CHILD_CALLS);
  if (has_calls && ballast_metric_adds_up (ballast_trial_get_metric (trial, metric)))
    add_column (columns, state, metric, BALLAST_SORT_PER_CALL);
  /* Stored statistics say how many threads ran a row only where they count calls. */
  if (ballast_trial_get_n_chosen_threads (trial) > 1 &&
      (has_calls || ballast_trial_has_thread_values (trial, metric)) &&
      ballast_trial_has_statistic (trial, metric, BALLAST_STATISTIC_MAX) &&
      ballast_metric_adds_up (ballast_trial_get_metric (trial, metric)))
    add_column (columns, state, metric, BALLAST_SORT_IMBALANCE);
  if (ballast_trial_get_n_threads (trial) != 1 && ballast_trial_has_statistic (trial, metric, BALLAST_STATISTIC_MIN) &&
      ballast_trial_has_statistic (trial, metric, BALLAST_STATISTIC_MAX))
    add_column (columns, state, metric, BALLAST_SORT_SPREAD);
  return columns;
}

const BallastMeasure *
ballast_get_main_measure (GArray *columns)
{
  return &g_array_index (columns, BallastTreeColumn, 0).measure;
}

guint
ballast_find_tree_column (GArray *columns, BallastSortKey key, const char *other_metric)
{
  for (guint i = 0; i < columns->len; i++)
    if (g_array_index (columns, BallastTreeColumn, i).key == key &&
        g_strcmp0 (g_array_index (columns, BallastTreeColumn, i).other_metric, other_metric) == 0)
      return i;
  return BALLAST_NONE;
}
