#include "cli/ballast-row-options.h"

#include <glib/gi18n.h>

/* Deeper rows give their depth as a number, so that their names stay in sight. */
#define MAX_INDENT_LEVELS 8

void
ballast_row_options_add (BallastRowOptions *self, BallastCommand *command)
{
  gboolean compares = command->operands != BALLAST_OPERANDS_ONE;
  const GOptionEntry entries[] = {
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->metric_text, N_ ("The metric (default: wall-clock time)"),
      N_ ("NAME") },
    { "stat", 0, 0, G_OPTION_ARG_FILENAME, &self->statistic_text,
      compares ? N_ ("Over threads: mean (default), sum, min, max or stddev")
               : N_ ("Over threads: sum (default), mean, min, max or stddev"),
      N_ ("STAT") },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME, &self->thread_text, N_ ("One thread’s values, counting from 0"), "N" },
    { "depth", 0, 0, G_OPTION_ARG_FILENAME, &self->depth_text, N_ ("At most N levels"), "N" },
    { "top", 0, 0, G_OPTION_ARG_FILENAME, &self->top_text, N_ ("At most N children of each row"), "N" },
    { "hot-path", 0, 0, G_OPTION_ARG_NONE, &self->hot_path,
      compares ? N_ ("Only the child of each row that holds half of its change")
               : N_ ("Only the costliest child of each row, while it holds half of its parent"),
      NULL },
    { "unit", 0, 0, G_OPTION_ARG_FILENAME, &self->unit_text, N_ ("In a table: auto (default), s, ms, us or raw"),
      N_ ("UNIT") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &self->all, N_ ("In a long table, keep the small rows too"), NULL },
  };

  g_array_prepend_vals (command->shared_entries, entries, G_N_ELEMENTS (entries));
}

gboolean
ballast_row_options_parse (BallastRowOptions *self, GError **error)
{
  return ballast_parse_statistic (self->statistic_text, self->thread_text, &self->measure, error) &&
         ballast_parse_number ("--depth", self->depth_text, 1, &self->depth, error) &&
         ballast_parse_number ("--top", self->top_text, 1, &self->top, error) &&
         ballast_parse_scale (self->unit_text, &self->scale, error);
}

void
ballast_row_options_clear (BallastRowOptions *self)
{
  g_free (self->metric_text);
  g_free (self->statistic_text);
  g_free (self->thread_text);
  g_free (self->depth_text);
  g_free (self->top_text);
  g_free (self->unit_text);
}

gboolean
ballast_row_options_has_statistic (const BallastRowOptions *self)
{
  return self->statistic_text != NULL || self->thread_text != NULL;
}

void
ballast_columns_add_scope (BallastColumns *columns, BallastView *view, guint row, guint depth, const char *mark)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, "%*s", (int) MIN (depth, MAX_INDENT_LEVELS) * 2, "");
  if (depth > MAX_INDENT_LEVELS)
    g_string_append_printf (text, "%u» ", depth);
  g_string_append (text, ballast_view_get_name (view, row));
  if (mark != NULL)
    g_string_append_printf (text, " (%s)", mark);
  ballast_columns_add (columns, text->str);

  /* A loop's or a line's name is its place. */
  if (ballast_view_get_row_kind (view, row) <= BALLAST_KIND_INLINED && ballast_view_get_file (view, row) != NULL &&
      ballast_view_get_line (view, row) > 0)
    {
      g_autofree char *file = g_path_get_basename (ballast_view_get_file (view, row));

      g_string_printf (text, "%s:%u", file, ballast_view_get_line (view, row));
      ballast_columns_add_remark (columns, text->str);
    }
}

void
ballast_notice_walk_limit (void)
{
  ballast_print_notice (_ ("At this depth, the rows repeat one another too often. The later ones were not expanded."));
}
