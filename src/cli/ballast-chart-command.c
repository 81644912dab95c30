#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"
#include "library/ballast-paths-private.h"

#include <glib/gi18n.h>

enum
{
  MIN_SIZE = 200,
  MAX_SIZE = 8000,
};

/* The options that every kind of chart has. */
typedef struct
{
  BallastCommand *command;
  BallastLens *lens;
  char *output;
  char *title;
  char *scope;
  char *metric_text;
  char *thread_text;
  char *unit_text;
  char *width_text;

  guint width;
  guint scale;
  BallastMeasure measure;
} Request;

static void
request_clear (Request *self)
{
  ballast_lens_free (self->lens);
  g_free (self->output);
  g_free (self->title);
  g_free (self->scope);
  g_free (self->metric_text);
  g_free (self->thread_text);
  g_free (self->unit_text);
  g_free (self->width_text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
refuse_call (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
  return FALSE;
}

static gboolean
parse_size (const char *option, const char *text, guint *size, GError **error)
{
  if (ballast_parse_number (option, text, MIN_SIZE, size, NULL) && *size <= MAX_SIZE)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s cannot be “%s”. It takes a whole number, from %u to %d."), option, text, MIN_SIZE, MAX_SIZE);
  return FALSE;
}

static gboolean
parse (Request *self, const GOptionEntry *own_entries, GError **error)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, N_ ("The file to write: .svg, .png or .pdf"),
      N_ ("FILE") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->metric_text, N_ ("The metric (default: wall-clock time)"),
      N_ ("NAME") },
    { "unit", 0, 0, G_OPTION_ARG_FILENAME, &self->unit_text, N_ ("auto (default), s, ms, us or raw"), N_ ("UNIT") },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &self->title, N_ ("The heading; none if empty"), N_ ("TEXT") },
    { "width", 0, 0, G_OPTION_ARG_FILENAME, &self->width_text, N_ ("The width; a PNG has twice as many pixels"), "N" },
  };

  g_array_prepend_vals (self->command->shared_entries, entries, G_N_ELEMENTS (entries));
  if (!ballast_command_parse (self->command, own_entries, error) ||
      !ballast_parse_scale (self->unit_text, &self->scale, error) ||
      !parse_size ("--width", self->width_text, &self->width, error))
    return FALSE;

  if (self->output == NULL || !ballast_chart_can_export_to (self->output))
    return refuse_call (error, _ ("Give -o FILE, with a name that ends in .svg, .png or .pdf."));
  return TRUE;
}

/* TAU's files lie among the user's own, in the folder where the program ran. A database's folder is all profile. */
static gboolean
check_output (Request *self, GError **error)
{
  BallastTrial *trial = self->command->trial;
  g_autofree char *folder = g_path_get_dirname (self->output);
  g_autofree char *real_folder = ballast_resolve_path (folder);
  g_autofree char *output = ballast_resolve_path (self->output);
  g_autofree char *input = ballast_resolve_path (self->command->profile);
  g_autofree char *profile = ballast_resolve_path (ballast_trial_get_path (trial));

  if (g_str_equal (output, input) || g_str_equal (output, profile))
    return refuse_call (error, _ ("The chart would replace the profile. Give -o another name."));
  if (ballast_is_database (trial) && ballast_path_skip_prefix (real_folder, profile) != NULL)
    return refuse_call (error, _ ("Nothing is written into a database. Give -o a file outside it."));
  return TRUE;
}

static gboolean
open_profile (Request *self, GError **error)
{
  return ballast_lens_open (self->lens, error) && check_output (self, error) &&
         ballast_lens_find_metric (self->lens, self->metric_text, &self->measure.metric, error) &&
         ballast_command_check_thread (self->command, self->measure.thread, error);
}

static guint
find_scope (Request *self, BallastView *view, GError **error)
{
  guint symbol = ballast_trial_find_procedure (self->command->trial, self->scope, error);
  guint row = symbol != BALLAST_NONE ? ballast_view_find_symbol (view, symbol, &self->measure) : BALLAST_NONE;

  if (symbol != BALLAST_NONE && row == BALLAST_NONE)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("“%s” has no row in this view."),
                 ballast_trial_get_symbol_name (self->command->trial, symbol));
  return row;
}

/* From here on an error is about the output, and must not be put down to the profile. */
static void
prepare_export (Request *self, BallastChart *chart, BallastView *view, guint row)
{
  const char *profile = ballast_trial_get_name (self->command->trial);
  g_autofree char *title =
      row == BALLAST_ROOT_ROW
          ? g_strjoin (" · ", profile, ballast_view_kind_get_title (ballast_view_get_kind (view)), NULL)
          /* Translators: a chart's title, from a procedure's name and a profile's. */
          : g_strdup_printf (_ ("%1$s in %2$s"), ballast_view_get_name (view, row), profile);

  ballast_chart_set_title (chart, self->title == NULL ? title : *self->title != '\0' ? self->title : NULL);
  g_clear_object (&self->command->trial);
}

static gboolean
run_threads (BallastCommand *command, GError **error)
{
  g_auto (Request)
      request = { command, ballast_lens_new (command, FALSE), .width = 800, .measure.thread = BALLAST_NONE };
  g_autofree char *quantity_text = NULL;
  g_autofree char *order_text = NULL;
  g_autofree char *height_text = NULL;
  const GOptionEntry entries[] = {
    { "scope", 0, 0, G_OPTION_ARG_FILENAME, &request.scope,
      N_ ("The procedure: its full name, or a name that no other has"), N_ ("NAME") },
    { "quantity", 0, 0, G_OPTION_ARG_FILENAME, &quantity_text,
      N_ ("inclusive (default), exclusive, calls, child-calls or per-call"), N_ ("QUANTITY") },
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &order_text, N_ ("rank (default) or value"), N_ ("ORDER") },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME, &request.thread_text, N_ ("A thread to point out, counting from 0"), "N" },
    { "height", 0, 0, G_OPTION_ARG_FILENAME, &height_text, N_ ("The height"), "N" },
    { NULL },
  };
  guint quantity = BALLAST_QUANTITY_INCLUSIVE;
  guint order = BALLAST_THREAD_ORDER_RANK;
  guint height = 480;

  if (!parse (&request, entries, error) ||
      !ballast_parse_nick ("--quantity", quantity_text, BALLAST_TYPE_QUANTITY, &quantity, error) ||
      !ballast_parse_nick ("--sort", order_text, BALLAST_TYPE_THREAD_ORDER, &order, error) ||
      !ballast_parse_number ("--thread", request.thread_text, 0, &request.measure.thread, error) ||
      !parse_size ("--height", height_text, &height, error))
    return FALSE;
  if (request.scope == NULL)
    return refuse_call (error, _ ("Name a procedure with --scope."));
  if (!open_profile (&request, error))
    return FALSE;

  g_autoptr (BallastView) view = ballast_view_new_flat (command->trial, BALLAST_GROUPING_NONE);
  guint row = find_scope (&request, view, error);

  if (row == BALLAST_NONE)
    return FALSE;

  g_autoptr (BallastSeries) series = ballast_view_dup_series (view, row, quantity, request.measure.metric);

  if (series == NULL)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                   _ ("The profile has no value of “%s” for each thread. “report --stat” shows its statistics."),
                   ballast_view_get_name (view, row));
      return FALSE;
    }

  g_autoptr (BallastThreadChart) chart =
      ballast_thread_chart_new (command->trial, series, quantity, request.measure.metric);

  ballast_thread_chart_set_order (chart, order);
  ballast_thread_chart_set_scale (chart, request.scale);
  ballast_thread_chart_set_chosen_thread (chart, request.measure.thread);
  prepare_export (&request, BALLAST_CHART (chart), view, row);
  return ballast_chart_export (BALLAST_CHART (chart), request.output, (int) request.width, (int) height, error);
}

static gboolean
set_search (BallastFlameGraph *graph, const char *text, BallastSearchMode mode, GError **error)
{
  if (text == NULL)
    return TRUE;

  g_autoptr (GError) cause = NULL;
  g_autoptr (BallastSearch) search = ballast_search_new (ballast_flame_graph_get_view (graph), text, mode, &cause);

  if (search == NULL)
    return refuse_call (error, cause->message);

  if (ballast_search_count (search, BALLAST_ROOT_ROW) == 0)
    {
      g_autofree char *notice = g_strdup_printf (_ ("No scope matches “%s”."), text);

      ballast_print_notice (notice);
    }
  ballast_flame_graph_set_search (graph, search);
  return TRUE;
}

static gboolean
export_flame_graph (Request *request, BallastFlameGraph *graph, GError **error)
{
  g_autofree char *problem = ballast_flame_graph_dup_problem (graph);

  if (problem != NULL)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, problem);
      return FALSE;
    }

  prepare_export (request, BALLAST_CHART (graph), ballast_flame_graph_get_view (graph),
                  ballast_flame_graph_get_top (graph));
  return ballast_flame_graph_export (graph, request->output, (int) request->width, error);
}

static gboolean
run_flame (BallastCommand *command, GError **error)
{
  g_auto (Request) request = { command, ballast_lens_new (command, TRUE), .width = 1200 };
  g_autofree char *statistic_text = NULL;
  g_autofree char *color_text = NULL;
  g_autofree char *search_text = NULL;
  g_autofree char *mode_text = NULL;
  g_autofree char *depth_text = NULL;
  const GOptionEntry entries[] = {
    { "scope", 0, 0, G_OPTION_ARG_FILENAME, &request.scope, N_ ("Zoom in on this procedure’s costliest row"),
      N_ ("NAME") },
    { "stat", 0, 0, G_OPTION_ARG_FILENAME, &statistic_text, N_ ("Over threads: sum (default) or mean"), N_ ("STAT") },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME, &request.thread_text, N_ ("One thread’s values, counting from 0"), "N" },
    { "color", 0, 0, G_OPTION_ARG_FILENAME, &color_text, N_ ("module (default) or imbalance"), N_ ("COLOR") },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &search_text, N_ ("Highlight the names that match"), N_ ("TEXT") },
    { "search-mode", 0, 0, G_OPTION_ARG_FILENAME, &mode_text, N_ ("text (default), glob or regex"), N_ ("MODE") },
    { "depth", 0, 0, G_OPTION_ARG_FILENAME, &depth_text, N_ ("At most N levels"), "N" },
    { NULL },
  };
  guint color = BALLAST_FLAME_COLOR_MODULE;
  guint mode = BALLAST_SEARCH_TEXT;
  guint depth = G_MAXUINT;

  if (!parse (&request, entries, error) ||
      !ballast_parse_statistic (statistic_text, request.thread_text, &request.measure, error) ||
      !ballast_parse_nick ("--color", color_text, BALLAST_TYPE_FLAME_COLOR, &color, error) ||
      !ballast_parse_nick ("--search-mode", mode_text, BALLAST_TYPE_SEARCH_MODE, &mode, error) ||
      !ballast_parse_number ("--depth", depth_text, 1, &depth, error) || !open_profile (&request, error))
    return FALSE;

  g_autoptr (BallastView) view = ballast_lens_make_view (request.lens, error);
  guint top = view != NULL && request.scope != NULL ? find_scope (&request, view, error) : BALLAST_ROOT_ROW;

  if (view == NULL || top == BALLAST_NONE)
    return FALSE;

  g_autoptr (BallastFlameGraph) graph = ballast_flame_graph_new (view, &request.measure);

  ballast_flame_graph_set_top (graph, top);
  ballast_flame_graph_set_color (graph, color);
  ballast_flame_graph_set_scale (graph, request.scale);
  ballast_flame_graph_set_max_depth (graph, depth);
  return set_search (graph, search_text, mode, error) && export_flame_graph (&request, graph, error);
}

static const struct
{
  const char *name;
  const char *summary;
  gboolean (*run) (BallastCommand *command, GError **error);
} kinds[] = {
  { "flame", N_ ("Draw a flame graph of Top-down, Callers or Flat"), run_flame },
  { "threads", N_ ("Draw one procedure’s cost on every thread"), run_threads },
};

static void
print_kinds (void)
{
  ballast_print_line ("%s", _ ("Usage: ballast-cli chart KIND [OPTION…] PROFILE -o FILE.svg|png|pdf"));
  ballast_print_line ("%s", "");
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    ballast_print_line ("  %-11s %s", kinds[i].name, _ (kinds[i].summary));
  ballast_print_line ("%s", "");
  ballast_print_line ("%s", _ ("“ballast-cli chart KIND --help” lists the options of one kind."));
}

gboolean
ballast_run_chart (BallastCommand *command, GError **error)
{
  const char *names[G_N_ELEMENTS (kinds) + 1] = { NULL };
  const char *word = command->arguments[1] != NULL ? command->arguments[1] : "";
  guint kind = 0;

  if (g_str_equal (word, "--help") || g_str_equal (word, "-h"))
    {
      print_kinds ();
      return TRUE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    names[i] = kinds[i].name;
  if (!ballast_parse_choice (_ ("KIND, the word after “chart”,"), word, names, &kind, error))
    return FALSE;

  g_autofree char *program = g_strjoin (" ", g_get_prgname (), kinds[kind].name, NULL);
  GStrv rest = g_strdupv (command->arguments + 1);

  g_set_prgname (program);
  g_strfreev (command->arguments);
  command->arguments = rest;
  command->summary = _ (kinds[kind].summary);
  command->has_no_format = TRUE;
  return kinds[kind].run (command, error);
}
