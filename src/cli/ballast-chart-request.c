#include "cli/ballast-chart-request.h"

#include "library/ballast-file-paths-private.h"

#include <glib/gi18n.h>

enum
{
  MIN_SIZE = 200,
  MAX_SIZE = 8000,
};

void
ballast_chart_request_clear (BallastChartRequest *self)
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

gboolean
ballast_parse_size (const char *option, const char *text, guint *size, GError **error)
{
  if (ballast_parse_number (option, text, MIN_SIZE, size, NULL) && *size <= MAX_SIZE)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s cannot be “%s”. It takes a whole number, from %u to %d."), option, text, MIN_SIZE, MAX_SIZE);
  return FALSE;
}

gboolean
ballast_chart_request_parse (BallastChartRequest *self, const GOptionEntry *own_entries, GError **error)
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
      !ballast_parse_size ("--width", self->width_text, &self->width, error))
    return FALSE;

  if (self->output == NULL || !ballast_chart_can_export_to (self->output))
    return ballast_refuse_call (error, _ ("Give -o FILE, with a name that ends in .svg, .png or .pdf."));
  return TRUE;
}

/* TAU's files lie among the user's own, in the folder where the program ran. A database's folder is all profile. */
static gboolean
check_output (BallastChartRequest *self, BallastTrial *trial, const char *given, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->output);
  g_autofree char *real_folder = ballast_resolve_path (folder);
  g_autofree char *output = ballast_resolve_path (self->output);
  g_autofree char *input = ballast_resolve_path (given);
  g_autofree char *profile = ballast_resolve_path (ballast_trial_get_path (trial));

  if (g_str_equal (output, input) || g_str_equal (output, profile))
    return ballast_refuse_call (error, _ ("The chart would replace the profile. Give -o another name."));
  if (ballast_is_database (trial) && ballast_path_skip_prefix (real_folder, profile) != NULL)
    return ballast_refuse_call (error, _ ("Nothing is written into a database. Give -o a file outside it."));
  return TRUE;
}

gboolean
ballast_chart_request_open (BallastChartRequest *self, GError **error)
{
  return ballast_lens_open (self->lens, error) &&
         check_output (self, self->command->trial, self->command->profile, error) &&
         ballast_lens_find_metric (self->lens, self->metric_text, &self->measure.metric, error) &&
         ballast_command_check_thread (self->command, self->measure.thread, error);
}

BallastComparison *
ballast_chart_request_open_all (BallastChartRequest *self, GError **error)
{
  g_autoptr (BallastComparison) comparison = ballast_lens_open_all (self->lens, error);

  for (guint i = 0; comparison != NULL && self->command->profiles[i] != NULL; i++)
    if (!check_output (self, ballast_comparison_get_trial (comparison, i), self->command->profiles[i], error))
      return NULL;
  return g_steal_pointer (&comparison);
}

void
ballast_chart_request_finish (BallastChartRequest *self, BallastChart *chart, const char *title)
{
  ballast_chart_set_title (chart, self->title == NULL ? title : *self->title != '\0' ? self->title : NULL);
  g_clear_object (&self->command->trial);
}

gboolean
ballast_chart_request_export_flame (BallastChartRequest *self, BallastFlameGraph *graph, const char *title,
                                    GError **error)
{
  g_autofree char *problem = ballast_flame_graph_dup_problem (graph);

  if (problem != NULL)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, problem);
      return FALSE;
    }

  ballast_chart_request_finish (self, BALLAST_CHART (graph), title);
  return ballast_flame_graph_export_whole (graph, self->output, (int) self->width, error);
}
