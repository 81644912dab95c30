#include "app/ballast-tree-columns.h"

#include <glib/gi18n.h>

#include "app/ballast-settings.h"
#include "app/ballast-short-names.h"

enum
{
  MAX_NAME_CHARACTERS = 22,
  /* Four columns with such a label fit beside the change, the ratio and the side pane in 1280 pixels. */
  MAX_LABEL_CHARACTERS = 13,
};

static void
column_clear (gpointer data)
{
  BallastTreeColumn *column = data;

  g_free (column->other_metric);
  g_free (column->title);
  g_clear_object (&column->pairing);
}

static void
add_column (GArray *columns, BallastTrialState *state, guint metric, BallastSortKey key)
{
  const char *name = ballast_metric_get_name (ballast_trial_get_metric (ballast_trial_state_get_trial (state), metric));
  /* Translators: a noun: how a cost is distributed over the threads. */
  const char *side = key == BALLAST_SORT_SPREAD      ? _ ("Spread")
                     : key == BALLAST_SORT_IMBALANCE ? _ ("Imbalance")
                                                     : ballast_quantity_get_title ((BallastQuantity) key);
  BallastTreeColumn column = { key, *ballast_trial_state_get_measure (state) };
  g_autofree char *short_name = ballast_shorten_name (name, MAX_NAME_CHARACTERS);
  guint n_others = 0;

  ballast_trial_state_get_columns (state, &n_others);
  if (metric != column.measure.metric)
    column.other_metric = g_strdup (name);
  column.measure.metric = metric;
  /* Only costs can be of another metric, and its name would widen the narrow columns. */
  column.title = n_others > 0 && (key == BALLAST_SORT_INCLUSIVE || key == BALLAST_SORT_EXCLUSIVE)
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

static void
add_compared_column (GArray *columns, BallastPairing *pairing, guint key, guint trial, const char *line,
                     const char *second_line)
{
  BallastTreeColumn column = { key,
                               *ballast_pairing_get_measure (pairing, 0),
                               NULL,
                               g_strconcat (line, "\n", second_line, NULL),
                               g_object_ref (pairing),
                               trial };

  g_array_append_val (columns, column);
}

/* One column for each trial from @first on. */
static void
add_side_by_side (GArray *columns, BallastPairing *pairing, guint key, guint first, const char *title)
{
  BallastComparison *comparison = ballast_pairing_get_comparison (pairing);
  g_autofree const char **labels = ballast_list_labels (comparison);

  for (guint trial = first; labels[trial] != NULL; trial++)
    {
      g_autofree char *label = ballast_shorten_label (labels, trial, MAX_LABEL_CHARACTERS);

      add_compared_column (columns, pairing, key, trial, label, title);
    }
}

GArray *
ballast_list_compared_columns (BallastComparisonState *state, BallastViewKind kind)
{
  BallastPairing *pairing = ballast_comparison_state_get_pairing (state, NULL);
  BallastQuantity first = kind == BALLAST_VIEW_FLAT ? BALLAST_QUANTITY_EXCLUSIVE : BALLAST_QUANTITY_INCLUSIVE;
  BallastQuantity second = kind == BALLAST_VIEW_FLAT ? BALLAST_QUANTITY_INCLUSIVE : BALLAST_QUANTITY_EXCLUSIVE;
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (BallastTreeColumn));

  g_array_set_clear_func (columns, column_clear);
  if (ballast_comparison_get_n_trials (ballast_pairing_get_comparison (pairing)) == 2)
    {
      add_side_by_side (columns, pairing, first, 0, ballast_quantity_get_title (first));
      /* Translators: the second line of a column's title, as in "Change from baseline". */
      add_compared_column (columns, pairing, BALLAST_SORT_CHANGE, 1, _ ("Change"), _ ("from baseline"));
      /* Translators: the second line of a column's title, as in "Ratio to baseline". */
      add_compared_column (columns, pairing, BALLAST_SORT_RATIO, 1, _ ("Ratio"), _ ("to baseline"));
    }
  else
    {
      /* Translators: the two lines of the title "Largest Change". */
      add_compared_column (columns, pairing, BALLAST_SORT_CHANGE, BALLAST_NONE, _ ("Largest"), _ ("Change"));
      add_side_by_side (columns, pairing, first, 0, ballast_quantity_get_title (first));
      add_side_by_side (columns, pairing, BALLAST_SORT_CHANGE, 1, _ ("Change"));
      add_side_by_side (columns, pairing, BALLAST_SORT_RATIO, 1, _ ("Ratio"));
    }
  if (ballast_comparison_state_shows_both_sides (state))
    add_side_by_side (columns, pairing, second, 0, ballast_quantity_get_title (second));
  if (ballast_comparison_state_shows_calls (state))
    add_side_by_side (columns, pairing, BALLAST_SORT_CALLS, 0, ballast_quantity_get_title (BALLAST_QUANTITY_CALLS));
  return columns;
}

const BallastMeasure *
ballast_get_main_measure (GArray *columns)
{
  return &g_array_index (columns, BallastTreeColumn, 0).measure;
}

guint
ballast_find_tree_column (GArray *columns, guint key, const char *other_metric, guint trial)
{
  guint found = BALLAST_NONE;

  for (guint i = 0; i < columns->len; i++)
    {
      const BallastTreeColumn *column = &g_array_index (columns, BallastTreeColumn, i);

      if (column->key == key && g_strcmp0 (column->other_metric, other_metric) == 0 &&
          (found == BALLAST_NONE || column->trial == trial))
        found = i;
    }
  return found;
}
