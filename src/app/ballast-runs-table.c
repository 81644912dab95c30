#include "app/ballast-runs-table.h"

#include <glib/gi18n.h>

enum
{
  ROW_HEIGHT = 26,
  HEADER_HEIGHT = 32,
  MAX_ROWS_IN_SIGHT = 7,
};

enum
{
  COLUMN_SIZE,
  COLUMN_THREADS,
  COLUMN_TIME,
  COLUMN_RANGE,
  COLUMN_SPEEDUP,
  COLUMN_EFFICIENCY,
  COLUMN_TRIALS,
};

static BallastScalingFigure
get_figure (guint column)
{
  return column == COLUMN_SPEEDUP      ? BALLAST_SCALING_SPEEDUP
         : column == COLUMN_EFFICIENCY ? BALLAST_SCALING_EFFICIENCY
                                       : BALLAST_SCALING_TIME;
}

static gboolean
is_size (gpointer runs, guint size)
{
  BallastRunsTable *self = runs;

  return self->scaling != NULL && size < ballast_scaling_get_n_sizes (self->scaling);
}

static double
get_number (gpointer runs, guint size, guint column)
{
  BallastScaling *scaling = ((BallastRunsTable *) runs)->scaling;
  BallastScalingValue value;

  if (column == COLUMN_SIZE)
    return ballast_scaling_get_x (scaling, size);
  if (column == COLUMN_THREADS)
    return ballast_scaling_get_n_threads (scaling, size);
  ballast_scaling_get_value (scaling, size, get_figure (column), &value);
  return column == COLUMN_RANGE ? value.max - value.min : value.value;
}

static char *
dup_cell (gpointer runs, guint size, guint column)
{
  BallastRunsTable *self = runs;

  if (!is_size (self, size))
    return NULL;

  guint n_threads = ballast_scaling_get_n_threads (self->scaling, size);

  switch (column)
    {
    case COLUMN_SIZE:
      return ballast_scaling_format_x (self->scaling, size);
    case COLUMN_THREADS:
      return n_threads > 0 ? g_strdup_printf ("%'u", n_threads) : NULL;
    case COLUMN_RANGE:
      return ballast_scaling_format_range (self->scaling, size, BALLAST_SCALING_TIME, self->scale);
    case COLUMN_TRIALS:
      return ballast_scaling_dup_run_names (self->scaling, size);
    default:
      return ballast_scaling_format (self->scaling, get_figure (column), get_number (self, size, column), self->scale);
    }
}

static const BallastTextColumn columns[] = {
  /* Translators: of a run in a series, such as its number of threads. */
  { "size", N_ ("Size"), N_ ("The metadata that is the x axis"), BALLAST_COLUMN_NUMBER },
  { "threads", N_ ("Threads"), N_ ("The application’s threads, without helper threads and GPU streams"),
    BALLAST_COLUMN_NUMBER },
  { "time", N_ ("Time"), N_ ("The longest thread’s total; for repeats, their mean"), BALLAST_COLUMN_NUMBER },
  { "range", N_ ("Range"), N_ ("From the shortest of the repeats to the longest"), BALLAST_COLUMN_NUMBER },
  { "speedup", N_ ("Speed-up"),
    N_ ("The smallest size’s time over this one’s; in weak scaling, times the growth in threads"),
    BALLAST_COLUMN_NUMBER },
  { "efficiency", N_ ("Efficiency"), N_ ("The ideal time over the measured one"), BALLAST_COLUMN_NUMBER },
  { "name", N_ ("Trials"), N_ ("The runs of this size"), BALLAST_COLUMN_TEXT },
};

static const BallastTextSource source = { columns, G_N_ELEMENTS (columns), dup_cell, get_number, is_size };

static void
fit_columns (BallastRunsTable *self)
{
  BallastTable *table = BALLAST_TABLE (self->table);
  guint n_sizes = ballast_scaling_get_n_sizes (self->scaling);
  g_autofree char *x_title = ballast_scaling_dup_x_title (self->scaling);

  g_object_set (ballast_table_get_column (table, COLUMN_SIZE), "title", x_title, "visible",
                ballast_scaling_get_key (self->scaling) != NULL, NULL);
  gtk_column_view_column_set_visible (ballast_table_get_column (table, COLUMN_RANGE), n_sizes < self->n_trials);
  gtk_column_view_column_set_visible (ballast_table_get_column (table, COLUMN_EFFICIENCY),
                                      ballast_scaling_has_ideal (self->scaling));
  gtk_column_view_column_set_title (ballast_table_get_column (table, COLUMN_TIME),
                                    ballast_scaling_get_figure_title (self->scaling, BALLAST_SCALING_TIME));
  gtk_column_view_column_set_title (ballast_table_get_column (table, COLUMN_SPEEDUP),
                                    ballast_scaling_get_figure_title (self->scaling, BALLAST_SCALING_SPEEDUP));
  gtk_widget_set_size_request (GTK_WIDGET (table), -1,
                               HEADER_HEIGHT + ROW_HEIGHT * (int) MIN (n_sizes, MAX_ROWS_IN_SIGHT));
}

void
ballast_runs_table_init (BallastRunsTable *self, BallastTextTable *table, guint n_trials)
{
  *self = (BallastRunsTable){ table, n_trials };
  ballast_text_table_set_source (table, _ ("Runs"), &source, n_trials, self);
}

void
ballast_runs_table_show (BallastRunsTable *self, BallastScaling *scaling, BallastScale scale)
{
  g_set_object (&self->scaling, scaling);
  self->scale = scale;
  if (scaling != NULL)
    fit_columns (self);
  ballast_text_table_reload (self->table);
}

void
ballast_runs_table_clear (BallastRunsTable *self)
{
  g_clear_object (&self->scaling);
}
