/* “ballast-cli chart” for the charts of all threads. */

#include "cli/ballast-chart-request.h"

#include <glib/gi18n.h>

enum
{
  DEFAULT_WIDTH = 1000,
  DEFAULT_HEIGHT = 620,
  MAX_PROCEDURES = 200,
};

typedef struct
{
  BallastChartRequest request;
  char *height_text;
  char *select_text;
  gboolean zooms;
  GStrv rule_paths;
  char *fold_text;
  char *quantity_text;

  guint height;
  guint fold;
  BallastThreadMatrix *matrix;
  BallastThreadGroups *groups;
} Job;

static void
job_clear (Job *self)
{
  ballast_chart_request_clear (&self->request);
  g_free (self->height_text);
  g_free (self->select_text);
  g_strfreev (self->rule_paths);
  g_free (self->fold_text);
  g_free (self->quantity_text);
  g_clear_object (&self->matrix);
  g_clear_object (&self->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
parse (Job *self, BallastCommand *command, const GOptionEntry *own_entries, GError **error)
{
  const GOptionEntry entries[] = {
    { "height", 0, 0, G_OPTION_ARG_FILENAME, &self->height_text, N_ ("The height"), "N" },
    { "select", 0, 0, G_OPTION_ARG_FILENAME, &self->select_text, N_ ("Mark these threads, as in 0-15,99"),
      N_ ("LIST") },
    { "zoom", 0, 0, G_OPTION_ARG_NONE, &self->zooms, N_ ("Zoom in on the marked threads") },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rule_paths, N_ ("Add a file’s patterns for waiting"),
      N_ ("FILE") },
  };

  g_array_append_vals (command->shared_entries, entries, G_N_ELEMENTS (entries));
  self->request.command = command;
  self->request.lens = ballast_lens_new (command, FALSE);
  self->request.width = DEFAULT_WIDTH;
  self->request.measure.thread = BALLAST_NONE;
  self->height = DEFAULT_HEIGHT;
  if (!ballast_chart_request_parse (&self->request, own_entries, error) ||
      !ballast_parse_size ("--height", self->height_text, &self->height, error) ||
      !ballast_parse_nick ("--fold", self->fold_text, BALLAST_TYPE_FOLD, &self->fold, error))
    return FALSE;
  return !self->zooms || self->select_text != NULL || ballast_refuse_call (error, _ ("--zoom needs --select."));
}

static gboolean
open_profile (Job *self, GError **error)
{
  return ballast_chart_request_open (&self->request, error) &&
         ballast_command_check_fold (self->request.command, self->fold, error);
}

static gboolean
find_groups (Job *self, guint max_procedures, GError **error)
{
  self->matrix = ballast_command_make_matrix (self->request.command, self->request.measure.metric, self->rule_paths,
                                              max_procedures, error);
  self->groups = self->matrix != NULL ? ballast_thread_groups_new (self->matrix, NULL, error) : NULL;
  return self->groups != NULL;
}

static gboolean
mark_selection (Job *self, BallastMapChart *chart, GError **error)
{
  if (self->select_text == NULL)
    return TRUE;

  g_autofree char *text = g_utf8_make_valid (self->select_text, -1);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GArray) threads = ballast_trial_parse_threads (self->request.command->trial, text, &cause);

  if (threads == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "--select: %s", cause->message);
      return FALSE;
    }
  ballast_map_chart_set_selection (chart, &g_array_index (threads, guint, 0), threads->len);
  if (self->zooms)
    ballast_map_chart_zoom_to_selection (chart);
  return TRUE;
}

/* The title names every restriction, as a picture travels without the command that made it. */
static char *
dup_title (Job *self, const char *subject)
{
  BallastTrial *trial = self->request.command->trial;
  guint focus =
      self->matrix != NULL || self->request.scope != NULL ? ballast_lens_get_focus (self->request.lens) : BALLAST_NONE;
  guint n_chosen = ballast_trial_get_n_chosen_threads (trial);
  g_autofree char *filters = ballast_lens_describe_filters (self->request.lens);
  GString *title = g_string_new (ballast_trial_get_name (trial));

  g_string_append_printf (title, " · %s", subject);
  if (focus != BALLAST_NONE)
    g_string_append_printf (g_string_append (title, " · "), _ ("inside %s"),
                            ballast_trial_get_symbol_name (trial, focus));
  if (n_chosen > 0 && n_chosen < ballast_trial_get_n_threads (trial))
    g_string_append_printf (g_string_append (title, " · "),
                            ngettext ("%'u chosen thread", "%'u chosen threads", n_chosen), n_chosen);
  if (filters != NULL)
    g_string_append_printf (title, " · %s", filters);
  return g_string_free (title, FALSE);
}

static gboolean
write_chart (Job *self, gpointer chart, const char *subject, GError **error)
{
  g_autofree char *title = dup_title (self, subject);

  if (!mark_selection (self, chart, error))
    return FALSE;
  ballast_map_chart_set_scale (chart, self->request.scale);
  ballast_chart_request_finish (&self->request, chart, title);
  return ballast_chart_export (chart, self->request.output, (int) self->request.width, (int) self->height, error);
}

static gboolean
find_row (Job *self, guint *row, GError **error)
{
  BallastTrial *trial = self->request.command->trial;
  guint symbol = ballast_trial_find_procedure (trial, self->request.scope, error);

  if (symbol == BALLAST_NONE)
    return FALSE;
  for (*row = 0; *row < ballast_thread_matrix_get_n_procedures (self->matrix); ++*row)
    if (ballast_thread_matrix_get_symbol (self->matrix, *row) == symbol)
      return TRUE;
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
               _ ("“%s” is not among the procedures drawn. --top draws more."),
               ballast_trial_get_symbol_name (trial, symbol));
  return FALSE;
}

/* @heat is NULL for a chart without --color. */
static BallastLineup *
make_lineup (Job *self, BallastCommand *command, guint *heat, GError **error)
{
  g_autofree char *order_text = NULL;
  g_autofree char *top_text = NULL;
  g_autofree char *color_text = NULL;
  const GOptionEntry entries[] = {
    { "color", 0, 0, G_OPTION_ARG_FILENAME, &color_text, N_ ("cost (default), or difference from the procedure’s mean"),
      N_ ("COLOR") },
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &order_text, N_ ("rank (default), cost or group"), N_ ("ORDER") },
    { "scope", 0, 0, G_OPTION_ARG_FILENAME, &self->request.scope,
      N_ ("Sort by this procedure’s cost, and not by all work"), N_ ("NAME") },
    { "fold", 0, 0, G_OPTION_ARG_FILENAME, &self->fold_text,
      N_ ("A column for each of the threads (default), ranks or hosts"), N_ ("UNIT") },
    { "top", 0, 0, G_OPTION_ARG_FILENAME, &top_text, N_ ("Name N procedures (default: 16; at most 200)"), "N" },
    { NULL },
  };
  guint order = BALLAST_NONE;
  guint top = BALLAST_DEFAULT_N_PROCEDURES;
  guint cost_of = BALLAST_NONE;

  if (!parse (self, command, heat != NULL ? entries : entries + 1, error) ||
      !ballast_parse_nick ("--color", color_text, BALLAST_TYPE_HEAT, heat, error) ||
      !ballast_parse_nick ("--sort", order_text, BALLAST_TYPE_LINEUP_ORDER, &order, error) ||
      !ballast_parse_number ("--top", top_text, 1, &top, error))
    return NULL;

  gboolean has_scope = self->request.scope != NULL;

  if (order == BALLAST_NONE)
    order = has_scope ? BALLAST_LINEUP_ORDER_COST : BALLAST_LINEUP_ORDER_RANK;
  if (top > MAX_PROCEDURES || (has_scope && order != BALLAST_LINEUP_ORDER_COST))
    {
      ballast_refuse_call (error, top > MAX_PROCEDURES ? _ ("--top can be at most 200.")
                                                       : _ ("--scope goes with --sort cost only."));
      return NULL;
    }
  if (!open_profile (self, error) || !find_groups (self, top, error) ||
      (has_scope && !find_row (self, &cost_of, error)))
    return NULL;
  return ballast_lineup_new (self->matrix, self->groups, self->fold, order, cost_of);
}

gboolean
ballast_run_heat_chart (BallastCommand *command, GError **error)
{
  g_auto (Job) job = { 0 };
  guint heat = BALLAST_HEAT_COST;
  g_autoptr (BallastLineup) lineup = make_lineup (&job, command, &heat, error);

  if (lineup == NULL)
    return FALSE;

  g_autoptr (BallastHeatMap) chart = ballast_heat_map_new (lineup);

  ballast_heat_map_set_heat (chart, heat);
  return write_chart (&job, chart, _ ("Costliest procedures"), error);
}

gboolean
ballast_run_stacked_chart (BallastCommand *command, GError **error)
{
  g_auto (Job) job = { 0 };
  g_autoptr (BallastLineup) lineup = make_lineup (&job, command, NULL, error);
  g_autoptr (BallastStackedBars) chart = lineup != NULL ? ballast_stacked_bars_new (lineup) : NULL;

  return chart != NULL && write_chart (&job, chart, _ ("Work and waiting"), error);
}

/* A ratio has no groups, which only colour these charts; but it takes them to suggest a procedure. */
static gboolean
find_groups_if_any (Job *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (find_groups (self, BALLAST_DEFAULT_N_PROCEDURES, &cause))
    return TRUE;
  if (self->request.command->trial != NULL && self->request.scope != NULL)
    return TRUE;
  if (self->request.command->trial != NULL &&
      !ballast_metric_adds_up (ballast_trial_get_metric (self->request.command->trial, self->request.measure.metric)))
    return ballast_refuse_call (error, _ ("Name a procedure with --scope."));
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* Of the procedure with this name or, without one, of the matrix's @row. */
static BallastVariable *
make_variable (Job *self, const char *name, guint row, BallastQuantity quantity, guint metric, GError **error)
{
  BallastTrial *trial = self->request.command->trial;

  if (name == NULL && quantity == BALLAST_QUANTITY_EXCLUSIVE && metric == self->request.measure.metric)
    return ballast_thread_matrix_dup_variable (self->matrix, row);

  guint symbol = name != NULL ? ballast_trial_find_procedure (trial, name, error)
                              : ballast_thread_matrix_get_symbol (self->matrix, row);

  return name == NULL || symbol != BALLAST_NONE ? ballast_variable_new (trial, symbol, quantity, metric, error) : NULL;
}

static GOptionEntry
get_quantity_entry (Job *self)
{
  return (GOptionEntry){ "quantity",
                         0,
                         0,
                         G_OPTION_ARG_FILENAME,
                         &self->quantity_text,
                         N_ ("exclusive (default), inclusive, calls, child-calls or per-call"),
                         N_ ("QUANTITY") };
}

static GOptionEntry
get_scope_entry (Job *self)
{
  return (GOptionEntry){
    "scope",    0, 0, G_OPTION_ARG_FILENAME, &self->request.scope, N_ ("The procedure (default: the most uneven work)"),
    N_ ("NAME")
  };
}

gboolean
ballast_run_histogram_chart (BallastCommand *command, GError **error)
{
  g_auto (Job) job = { 0 };
  g_autofree char *bins_text = NULL;
  const GOptionEntry entries[] = {
    get_scope_entry (&job),
    get_quantity_entry (&job),
    { "bins", 0, 0, G_OPTION_ARG_FILENAME, &bins_text, N_ ("About N bins, with round edges"), "N" },
    { NULL },
  };
  guint quantity = BALLAST_QUANTITY_EXCLUSIVE;
  guint n_bins = 0;
  guint row = 0;

  if (!parse (&job, command, entries, error) ||
      !ballast_parse_nick ("--quantity", job.quantity_text, BALLAST_TYPE_QUANTITY, &quantity, error) ||
      !ballast_parse_number ("--bins", bins_text, 1, &n_bins, error) || !open_profile (&job, error) ||
      !find_groups_if_any (&job, error))
    return FALSE;
  if (job.matrix != NULL)
    ballast_thread_matrix_suggest_pair (job.matrix, &row, NULL);

  g_autoptr (BallastVariable) variable =
      make_variable (&job, job.request.scope, row, quantity, job.request.measure.metric, error);

  if (variable == NULL)
    return FALSE;

  g_autoptr (BallastHistogram) chart = ballast_histogram_new (variable, job.groups);

  ballast_histogram_set_n_bins (chart, n_bins);
  return write_chart (&job, chart, ballast_variable_get_name (variable), error);
}

gboolean
ballast_run_scatter_chart (BallastCommand *command, GError **error)
{
  g_auto (Job) job = { 0 };
  g_autofree char *y_scope = NULL;
  g_autofree char *y_metric_text = NULL;
  g_autofree char *y_quantity_text = NULL;
  const GOptionEntry entries[] = {
    get_scope_entry (&job),
    get_quantity_entry (&job),
    { "y-scope", 0, 0, G_OPTION_ARG_FILENAME, &y_scope, N_ ("The procedure up the side"), N_ ("NAME") },
    { "y-metric", 0, 0, G_OPTION_ARG_FILENAME, &y_metric_text, N_ ("The metric up the side"), N_ ("NAME") },
    { "y-quantity", 0, 0, G_OPTION_ARG_FILENAME, &y_quantity_text, N_ ("The quantity up the side"), N_ ("QUANTITY") },
    { NULL },
  };
  guint quantity = BALLAST_QUANTITY_EXCLUSIVE;
  guint rows[2] = { 0 };

  if (!parse (&job, command, entries, error) ||
      !ballast_parse_nick ("--quantity", job.quantity_text, BALLAST_TYPE_QUANTITY, &quantity, error))
    return FALSE;

  guint y_quantity = quantity;
  gboolean has_y = y_scope != NULL || y_metric_text != NULL || y_quantity_text != NULL;

  if (job.request.scope != NULL && !has_y)
    return ballast_refuse_call (error, _ ("Say what to draw it against, with --y-scope, --y-metric or --y-quantity."));
  if (!ballast_parse_nick ("--y-quantity", y_quantity_text, BALLAST_TYPE_QUANTITY, &y_quantity, error) ||
      !open_profile (&job, error))
    return FALSE;

  guint y_metric = job.request.measure.metric;

  if ((y_metric_text != NULL && !ballast_command_find_metric (command, y_metric_text, &y_metric, error)) ||
      !find_groups_if_any (&job, error))
    return FALSE;
  if (job.matrix != NULL)
    ballast_thread_matrix_suggest_pair (job.matrix, &rows[0], &rows[1]);

  g_autoptr (BallastVariable) x =
      make_variable (&job, job.request.scope, rows[0], quantity, job.request.measure.metric, error);
  g_autoptr (BallastVariable) y = x != NULL ? make_variable (&job, y_scope != NULL ? y_scope : job.request.scope,
                                                             rows[has_y ? 0 : 1], y_quantity, y_metric, error)
                                            : NULL;

  if (y == NULL)
    return FALSE;

  g_autoptr (BallastScatterPlot) chart = ballast_scatter_plot_new (x, y, job.groups);
  const char *names[] = { ballast_variable_get_name (x), ballast_variable_get_name (y) };
  /* Translators: the title of a scatter plot, from two procedures. */
  g_autofree char *subject = g_strdup_printf (_ ("%1$s against %2$s"), names[1], names[0]);

  return write_chart (&job, chart, g_str_equal (names[0], names[1]) ? names[0] : subject, error);
}

gboolean
ballast_run_message_chart (BallastCommand *command, GError **error)
{
  g_auto (Job) job = { 0 };
  const GOptionEntry entries[] = {
    { "quantity", 0, 0, G_OPTION_ARG_FILENAME, &job.quantity_text, N_ ("bytes (default), count or size"),
      N_ ("QUANTITY") },
    { "fold", 0, 0, G_OPTION_ARG_FILENAME, &job.fold_text, N_ ("Between ranks (default) or hosts"), N_ ("UNIT") },
    { NULL },
  };
  guint quantity = BALLAST_MESSAGE_QUANTITY_BYTES;

  if (!parse (&job, command, entries, error) ||
      !ballast_parse_nick ("--quantity", job.quantity_text, BALLAST_TYPE_MESSAGE_QUANTITY, &quantity, error) ||
      !open_profile (&job, error))
    return FALSE;

  g_autoptr (BallastMessages) messages = ballast_messages_new (command->trial, job.fold, NULL, error);

  if (messages == NULL)
    return FALSE;

  g_autoptr (BallastMessageChart) chart = ballast_message_chart_new (messages);

  ballast_message_chart_set_quantity (chart, quantity);
  return write_chart (&job, chart, _ ("Messages"), error);
}
