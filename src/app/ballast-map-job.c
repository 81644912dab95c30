#include "app/ballast-map-job.h"

#include <glib/gi18n.h>

guint
ballast_map_kind_count_axes (BallastMapKind kind)
{
  return kind == BALLAST_MAP_SCATTER ? 2 : kind == BALLAST_MAP_HISTOGRAM;
}

static void
make_groups (BallastMapJob *job)
{
  if (job->matrix != NULL || job->analysis == NULL)
    return;

  job->matrix =
      ballast_thread_matrix_new (job->analysis, job->options.n_procedures, job->cancellable, &job->matrix_error);
  if (job->matrix != NULL)
    job->groups = ballast_thread_groups_new (job->matrix, job->cancellable, &job->matrix_error);
}

static void
make_lineup (BallastMapJob *job)
{
  guint cost_of = BALLAST_NONE;

  if (job->groups == NULL)
    {
      job->error = g_error_copy (job->matrix_error);
      return;
    }

  for (guint i = ballast_thread_matrix_get_n_procedures (job->matrix); i-- > 0;)
    if (job->options.order_symbol != BALLAST_NONE &&
        ballast_thread_matrix_get_symbol (job->matrix, i) == job->options.order_symbol)
      cost_of = i;
  job->lineup = ballast_lineup_new (job->matrix, job->groups, job->options.fold, job->options.order, cost_of);
}

static GArray *
list_procedures (BallastTrial *trial, guint metric)
{
  g_autoptr (BallastView) flat = ballast_view_new_flat (trial, BALLAST_GROUPING_NONE);
  GArray *rows = ballast_view_sort_children (flat, BALLAST_ROOT_ROW, &(BallastMeasure){ metric, BALLAST_STATISTIC_SUM },
                                             BALLAST_SORT_EXCLUSIVE, TRUE);
  guint length = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      guint symbol = ballast_view_get_symbol (flat, g_array_index (rows, guint, i));

      if (symbol != BALLAST_NONE)
        g_array_index (rows, guint, length++) = symbol;
    }
  return g_array_set_size (rows, length);
}

/* An axis does not suggest what the other one shows. */
static BallastVariable *
suggest_variable (BallastMapJob *job, guint axis)
{
  BallastAxisChoice *choice = &job->options.axes[axis];
  const BallastAxisChoice *other = &job->options.axes[1 - axis];
  guint pair[2] = { 0 };

  ballast_thread_matrix_suggest_pair (job->matrix, &pair[0], &pair[1]);

  gboolean is_taken = axis == 1 && other->symbol == ballast_thread_matrix_get_symbol (job->matrix, pair[axis]);
  guint procedure = pair[is_taken ? 0 : axis];

  choice->symbol = ballast_thread_matrix_get_symbol (job->matrix, procedure);
  return ballast_thread_matrix_dup_variable (job->matrix, procedure);
}

static BallastVariable *
make_variable (BallastMapJob *job, guint axis)
{
  BallastAxisChoice *choice = &job->options.axes[axis];

  if (!choice->is_set && job->groups != NULL)
    return suggest_variable (job, axis);
  if (!choice->is_set)
    choice->symbol = axis < job->procedures->len ? g_array_index (job->procedures, guint, axis) : BALLAST_NONE;
  return ballast_variable_new (job->trial, choice->symbol, choice->quantity,
                               choice->metric != BALLAST_NONE ? choice->metric : job->metric, &job->error);
}

void
ballast_map_job_run (gpointer data)
{
  BallastMapJob *job = data;
  guint n_axes = ballast_map_kind_count_axes (job->options.kind);

  make_groups (job);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, &job->error))
    return;

  if (job->options.kind == BALLAST_MAP_MESSAGES)
    job->messages = ballast_messages_new (job->trial, job->options.fold, job->cancellable, &job->error);
  else if (n_axes == 0)
    make_lineup (job);
  else if (job->procedures == NULL)
    job->procedures = list_procedures (job->trial, job->metric);

  for (guint axis = 0; axis < n_axes && job->error == NULL; axis++)
    job->variables[axis] = make_variable (job, axis);
}

static gpointer
create_untitled_chart (const BallastMapJob *job)
{
  switch (job->options.kind)
    {
    case BALLAST_MAP_HEAT_MAP:
      return ballast_heat_map_new (job->lineup);
    case BALLAST_MAP_BARS:
      return ballast_stacked_bars_new (job->lineup);
    case BALLAST_MAP_HISTOGRAM:
      return ballast_histogram_new (job->variables[0], job->groups);
    case BALLAST_MAP_SCATTER:
      return ballast_scatter_plot_new (job->variables[0], job->variables[1], job->groups);
    default:
      return ballast_message_chart_new (job->messages);
    }
}

BallastMapChart *
ballast_map_job_create_chart (const BallastMapJob *job, const char *subject)
{
  static const char *const kinds[] = {
    [BALLAST_MAP_HEAT_MAP] = N_ ("Heat map"),   [BALLAST_MAP_BARS] = N_ ("Stacked bars"),
    [BALLAST_MAP_HISTOGRAM] = N_ ("Histogram"), [BALLAST_MAP_SCATTER] = N_ ("Scatter plot"),
    [BALLAST_MAP_MESSAGES] = N_ ("Messages"),
  };
  BallastMapChart *chart = create_untitled_chart (job);
  /* Translators: a chart's title, from its kind, such as "Heat map", and a profile's name. */
  g_autofree char *title = g_strdup_printf (_ ("%1$s of %2$s"), _ (kinds[job->options.kind]), subject);

  ballast_chart_set_title (BALLAST_CHART (chart), title);
  return chart;
}

void
ballast_map_job_free (gpointer data)
{
  BallastMapJob *job = data;

  g_object_unref (job->trial);
  g_object_unref (job->cancellable);
  g_clear_object (&job->analysis);
  g_clear_object (&job->matrix);
  g_clear_object (&job->groups);
  g_clear_error (&job->matrix_error);
  g_clear_pointer (&job->procedures, g_array_unref);
  g_clear_object (&job->lineup);
  g_clear_object (&job->messages);
  g_clear_object (&job->variables[0]);
  g_clear_object (&job->variables[1]);
  g_clear_error (&job->error);
  g_free (job);
}
