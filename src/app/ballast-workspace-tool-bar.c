/* The buttons that choose a tab's metric, statistic, unit and columns. */

#include "app/ballast-workspace-private.h"

#include <glib/gi18n.h>

#include "app/ballast-menus.h"
#include "model/ballast-trial-measures-private.h"

/* Items of one action cannot be disabled one by one, so those that the metric lacks are left out. */
static void
list_statistics (BallastWorkspace *self)
{
  static const struct
  {
    const char *label;
    const char *action;
    BallastStatistic statistic;
    gboolean is_of_extreme;
  } items[] = {
    { N_ ("_Mean"), "tab.statistic::mean", BALLAST_STATISTIC_MEAN },
    { N_ ("_Sum"), "tab.statistic::sum", BALLAST_STATISTIC_SUM },
    { N_ ("_All Threads"), "tab.statistic::sum", BALLAST_STATISTIC_SUM, .is_of_extreme = TRUE },
    { N_ ("Mi_nimum"), "tab.statistic::min", BALLAST_STATISTIC_MIN },
    { N_ ("Ma_ximum"), "tab.statistic::max", BALLAST_STATISTIC_MAX },
    { N_ ("Standard _Deviation"), "tab.statistic::stddev", BALLAST_STATISTIC_STDDEV },
  };
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);
  guint metric = ballast_trial_state_get_measure (self->state)->metric;
  gboolean is_of_extreme = !ballast_trial_sums_threads (trial, metric);
  guint available = 0;

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (ballast_trial_has_statistic (trial, metric, items[i].statistic) &&
        (items[i].statistic != BALLAST_STATISTIC_SUM || items[i].is_of_extreme == is_of_extreme))
      available |= 1U << i;
  if (available == self->listed_statistics)
    return;

  self->listed_statistics = available;
  g_menu_remove_all (self->statistics_menu);
  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (available & 1U << i)
      g_menu_append (self->statistics_menu, _ (items[i].label), items[i].action);
}

static const char *
explain_statistics (BallastTrial *trial, guint metric)
{
  if (ballast_trial_get_n_threads (trial) == 0)
    return _ ("The profile does not say how many threads ran, so it gives only their sum");
  if (!ballast_trial_has_thread_values (trial, metric))
    return _ ("The profile lacks each thread’s values of this metric, so it gives only some statistics");
  return _ ("How the Threads’ Values Become One");
}

static gboolean
has_statistics (BallastWorkspace *self)
{
  for (guint i = 0; i < ballast_workspace_get_n_lenses (self); i++)
    if (ballast_trial_get_n_threads (ballast_trial_lens_get_filtered (ballast_workspace_get_lens (self, i))) != 1)
      return TRUE;
  return FALSE;
}

static void
show_what_applies (BallastWorkspace *self)
{
  BallastPage *page = ballast_workspace_get_page (self);
  gboolean applies = !BALLAST_PAGE_GET_CLASS (page)->ignores_statistic;

  gtk_widget_set_visible (GTK_WIDGET (self->statistic_button), applies && has_statistics (self));
  gtk_widget_set_visible (self->all_threads_button,
                          applies && ballast_trial_state_get_thread (self->state) != BALLAST_NONE);
  gtk_widget_set_visible (GTK_WIDGET (self->columns_button), applies);
  gtk_widget_set_visible (self->side_pane_button, applies);
  ballast_enable_action (self->actions, "choose-columns", applies);
  ballast_workspace_update_actions (self);
}

/* The trials of a comparison can have different numbers of threads. */
static char *
describe_compared_measure (BallastTrial *baseline, const BallastMeasure *measure)
{
  static const char *const titles[] = {
    [BALLAST_STATISTIC_MEAN] = N_ ("Mean of Threads"),        [BALLAST_STATISTIC_SUM] = N_ ("Sum of Threads"),
    [BALLAST_STATISTIC_MIN] = N_ ("Minimum of Threads"),      [BALLAST_STATISTIC_MAX] = N_ ("Maximum of Threads"),
    [BALLAST_STATISTIC_STDDEV] = N_ ("Deviation of Threads"),
  };
  BallastStatistic statistic = ballast_trial_resolve_statistic (baseline, measure);

  if (statistic == BALLAST_STATISTIC_THREAD ||
      (statistic == BALLAST_STATISTIC_SUM && !ballast_trial_sums_threads (baseline, measure->metric)))
    return ballast_trial_describe_measure (baseline, measure);
  return g_strdup (_ (titles[statistic]));
}

static void
update_tool_bar (BallastWorkspace *self)
{
  static const char *const scale_titles[] = {
    [BALLAST_SCALE_AUTO] = N_ ("Unit: Automatic"),
    [BALLAST_SCALE_SECONDS] = N_ ("Unit: Seconds"),
    [BALLAST_SCALE_MILLISECONDS] = N_ ("Unit: Milliseconds"),
    [BALLAST_SCALE_MICROSECONDS] = N_ ("Unit: Microseconds"),
    [BALLAST_SCALE_UNSCALED] = N_ ("Unit: As in the File"),
  };
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);
  const BallastMeasure *measure = ballast_trial_state_get_measure (self->state);
  g_autofree char *statistic = self->comparison != NULL ? describe_compared_measure (trial, measure)
                                                        : ballast_trial_describe_measure (trial, measure);
  g_autofree char *metric =
      g_strdup_printf (_ ("Metric: %s"), ballast_metric_get_name (ballast_trial_get_metric (trial, measure->metric)));

  ballast_set_menu_button_text (self->metric_button, metric);
  ballast_set_menu_button_text (self->statistic_button, statistic);
  ballast_set_menu_button_text (self->unit_button, _ (scale_titles[ballast_trial_state_get_scale (self->state)]));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->statistic_button), explain_statistics (trial, measure->metric));
  list_statistics (self);
  show_what_applies (self);
}

void
ballast_workspace_close_menus (BallastWorkspace *self)
{
  gtk_menu_button_popdown (self->metric_button);
  gtk_menu_button_popdown (self->columns_button);
}

static void
metric_chosen (BallastWorkspace *self, guint metric)
{
  ballast_workspace_close_menus (self);
  g_object_set (self->state, "metric", metric, NULL);
  ballast_page_focus_table (ballast_workspace_get_page (self));
}

void
ballast_workspace_fill_tool_bar (BallastWorkspace *self)
{
  ballast_metric_list_set_up (self->metric_list, BALLAST_LIST_TO_CHOOSE, self->state, NULL);
  if (self->comparison == NULL)
    ballast_metric_list_set_up (self->column_list, BALLAST_LIST_FOR_COLUMNS, self->state, NULL);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (show_what_applies), self);
  g_signal_connect_swapped (self->metric_list, "activated", G_CALLBACK (metric_chosen), self);
  g_signal_connect_swapped (self->state, "figures-changed", G_CALLBACK (update_tool_bar), self);
  update_tool_bar (self);
}
