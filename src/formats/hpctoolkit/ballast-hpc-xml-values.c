#include "formats/hpctoolkit/ballast-hpc-xml-values-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Of values with six digits, with room for a few of them in one sum or product. */
#define ROUNDING 2e-5

/* Up to this size of the per-thread values, checking all of them takes no noticeable time. */
#define MAX_CHECKED_SIZE (32 << 20)

/* Unlike sums, statistics take memory for every scope. */
#define MAX_SCOPES_TIMES_STATISTICS 100000000

/* What lies behind one of the trial's columns. */
typedef struct
{
  guint32 key;       /* in the table, or BALLAST_NONE */
  guint32 total_key; /* for the whole run */
  guint32 in_files;  /* or BALLAST_NONE */
  gboolean adds_up;
  double scale;
} Source;

struct _BallastHpcXmlValues
{
  GObject parent_instance;

  BallastHpcXmlTable table;
  BallastHpcThreadFiles *files;
  Source *sources;
  guint n_columns;
};

static void ballast_hpc_xml_values_iface_init (BallastValuesInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (BallastHpcXmlValues, ballast_hpc_xml_values, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (BALLAST_TYPE_VALUES, ballast_hpc_xml_values_iface_init))

/* Steps through the rows that add up to one column of a slot. */
typedef struct
{
  const BallastHpcXmlTable *table;
  const GArray *lines;
  guint next_line;
  guint next_row;
  guint row;
} Rows;

static inline Rows
list_rows (BallastHpcXmlValues *self, guint slot, guint column)
{
  Rows rows = { &self->table, .next_row = slot };

  if (ballast_column_get_quantity (column) == BALLAST_QUANTITY_EXCLUSIVE &&
      g_hash_table_size (self->table.own_lines) > 0)
    rows.lines = g_hash_table_lookup (self->table.own_lines, GUINT_TO_POINTER (slot));
  if (rows.lines != NULL)
    rows.next_row = BALLAST_NONE;
  return rows;
}

static inline gboolean
next_row (Rows *self)
{
  if (self->next_row != BALLAST_NONE)
    self->row = self->next_row;
  else if (self->lines != NULL && self->next_line < self->lines->len)
    self->row = ballast_index_at (self->lines, self->next_line++);
  else
    return FALSE;

  guint next = ballast_hpc_xml_table_get_row (self->table, self->row)->next;

  self->next_row = next != 0 ? next : BALLAST_NONE;
  return TRUE;
}

static gboolean
is_one_row (BallastHpcXmlValues *self, guint slot, guint column)
{
  return list_rows (self, slot, column).lines == NULL && ballast_hpc_xml_table_get_row (&self->table, slot)->next == 0;
}

static double
get_sum (BallastValues *values, guint slot, guint column)
{
  BallastHpcXmlValues *self = (BallastHpcXmlValues *) values;
  const Source *source = &self->sources[column];
  guint32 key = slot == BALLAST_HPC_TOTAL_SLOT ? source->total_key : source->key;
  double sum = 0;

  if (key == BALLAST_NONE || (!source->adds_up && !is_one_row (self, slot, column)))
    return NAN;
  for (Rows rows = list_rows (self, slot, column); next_row (&rows);)
    sum += ballast_hpc_xml_table_get (&self->table, rows.row, key);
  return sum;
}

static gboolean
has_column (BallastValues *values, guint column)
{
  return ((BallastHpcXmlValues *) values)->sources[column].in_files != BALLAST_NONE;
}

static void
add_from_files (BallastHpcXmlValues *self, guint slot, guint column, guint thread, double *sums, guint8 *ran)
{
  const Source *source = &self->sources[column];

  for (Rows rows = list_rows (self, slot, column); source->in_files != BALLAST_NONE && next_row (&rows);)
    ballast_hpc_thread_files_add (self->files, ballast_hpc_xml_table_get_row (&self->table, rows.row)->node,
                                  source->in_files, thread, source->scale, sums, ran);
}

static void
accumulate (BallastValues *values, guint slot, guint column, double *sums, guint8 *ran)
{
  add_from_files ((BallastHpcXmlValues *) values, slot, column, BALLAST_NONE, sums, ran);
}

static double
get (BallastValues *values, guint slot, guint column, guint thread)
{
  double value = 0;
  guint8 ran = FALSE;

  add_from_files ((BallastHpcXmlValues *) values, slot, column, thread, &value, &ran);
  return value;
}

static void
ballast_hpc_xml_values_iface_init (BallastValuesInterface *iface)
{
  iface->has_column = has_column;
  iface->accumulate = accumulate;
  iface->get = get;
  iface->get_sum = get_sum;
}

static void
ballast_hpc_xml_values_finalize (GObject *object)
{
  BallastHpcXmlValues *self = BALLAST_HPC_XML_VALUES (object);

  ballast_hpc_xml_table_clear (&self->table);
  g_clear_pointer (&self->files, ballast_hpc_thread_files_free);
  g_free (self->sources);

  G_OBJECT_CLASS (ballast_hpc_xml_values_parent_class)->finalize (object);
}

static void
ballast_hpc_xml_values_class_init (BallastHpcXmlValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_hpc_xml_values_finalize;
}

static void
ballast_hpc_xml_values_init (BallastHpcXmlValues *self)
{
}

/* Columns of other files than the first's belong to another run, which was merged into the same database. */
static GHashTable *
index_thread_columns (const GArray *columns, guint side)
{
  GHashTable *by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < columns->len; i++)
    {
      const BallastHpcThreadColumn *column = &g_array_index (columns, BallastHpcThreadColumn, i);
      const BallastHpcThreadColumn *first = column - i;

      if (column->side == side && column->width == first->width && g_str_equal (column->glob, first->glob))
        ballast_index_table_insert (by_name, column->name, column->position);
    }
  return by_name;
}

static void
find_sources (BallastHpcXmlValues *self, const BallastHpcXmlHeader *header, guint side)
{
  const BallastHpcMetrics *metrics = header->metrics;
  g_autoptr (GHashTable) in_files = index_thread_columns (header->thread_columns, side);

  for (guint metric = 0; metric < metrics->stored->len; metric++)
    {
      guint position = ballast_hpc_metrics_get_source (metrics, ballast_column_of (side, metric));
      Source *source = &self->sources[ballast_column_of (side, metric)];

      if (position == BALLAST_NONE)
        continue;

      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (metrics, position);
      gboolean is_computed = column->kind == BALLAST_HPC_RAW && !metrics->is_flat;
      Source *inclusive = &self->sources[ballast_column_inclusive (metric)];

      source->key = ballast_hpc_key (position, is_computed && side == BALLAST_QUANTITY_EXCLUSIVE);
      source->total_key = source->key;
      source->adds_up = column->combine == BALLAST_COMBINE_SUM && column->role != BALLAST_HPC_SQUARES;
      source->scale = column->scale;
      if (self->files != NULL && ballast_hpc_column_holds_sum (column))
        source->in_files = ballast_index_table_lookup (in_files, column->name);

      /* The exclusive costs of all frames are the total too. */
      if (inclusive->key == BALLAST_NONE)
        {
          inclusive->total_key = source->key;
          inclusive->adds_up = source->adds_up;
        }
    }
}

BallastHpcXmlValues *
ballast_hpc_xml_values_new (const BallastHpcXmlHeader *header, BallastHpcXmlTable *table, BallastHpcThreadFiles *files)
{
  BallastHpcXmlValues *self = g_object_new (BALLAST_TYPE_HPC_XML_VALUES, NULL);

  self->table = *table;
  *table = (BallastHpcXmlTable){ 0 };
  self->files = files;
  self->n_columns = ballast_column_count (header->metrics->stored->len);
  self->sources = g_new (Source, self->n_columns);
  for (guint i = 0; i < self->n_columns; i++)
    self->sources[i] = (Source){ BALLAST_NONE, BALLAST_NONE, BALLAST_NONE };

  find_sources (self, header, BALLAST_QUANTITY_INCLUSIVE);
  find_sources (self, header, BALLAST_QUANTITY_EXCLUSIVE);
  return self;
}

/* A thread whose cost is lost in the rounding of the total still shows in a cheap scope. */
static gboolean
misses_a_scope (BallastHpcXmlValues *self, guint column)
{
  guint n_threads = ballast_hpc_thread_files_get_threads (self->files)->len;
  g_autofree double *values = g_new0 (double, n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, n_threads);

  for (guint slot = 0; slot < self->table.rows->len; slot++)
    {
      const BallastHpcRow *row = ballast_hpc_xml_table_get_row (&self->table, slot);
      const Source *source = &self->sources[column];
      double stored = ballast_hpc_xml_table_get (&self->table, slot, source->key);
      double found = 0;

      memset (values, 0, n_threads * sizeof *values);
      ballast_hpc_thread_files_add (self->files, row->node, source->in_files, BALLAST_NONE, source->scale, values, ran);
      for (guint thread = 0; thread < n_threads; thread++)
        found += values[thread];
      if (found < stored * (1 - ROUNDING))
        return TRUE;
    }
  return FALSE;
}

gboolean
ballast_hpc_xml_values_miss_totals (BallastHpcXmlValues *self)
{
  guint first = BALLAST_NONE;

  for (guint column = ballast_column_inclusive (0); column < self->n_columns; column += 2)
    {
      const Source *source = &self->sources[column];

      if (source->in_files != BALLAST_NONE &&
          ballast_hpc_threads_miss_total (source->scale *
                                              ballast_hpc_thread_files_get_total (self->files, source->in_files),
                                          get_sum (BALLAST_VALUES (self), BALLAST_HPC_TOTAL_SLOT, column)))
        return TRUE;
      if (first == BALLAST_NONE && source->in_files != BALLAST_NONE &&
          ballast_hpc_thread_files_get_total (self->files, source->in_files) != 0)
        first = column;
    }
  return first != BALLAST_NONE && ballast_hpc_thread_files_get_size (self->files) <= MAX_CHECKED_SIZE &&
         misses_a_scope (self, first);
}

static double
get_figure (BallastHpcXmlValues *self, guint slot, guint position)
{
  return position != BALLAST_NONE ? ballast_hpc_xml_table_get (&self->table, slot, ballast_hpc_key (position, FALSE))
                                  : NAN;
}

/* Whether the figures cannot be those of @n values that all lie between the minimum and the maximum. */
static gboolean
proves_a_zero (const BallastSummary *summary, double sum_of_squares, double n)
{
  double most = isnan (summary->max) ? summary->min : summary->max;

  if ((n - 1) * summary->min + most > summary->sum * (1 + ROUNDING))
    return TRUE;

  /* No (x - min) * (max - x) is negative, and so neither is their sum. */
  return sum_of_squares + n * summary->min * summary->max >
         (summary->min + summary->max) * summary->sum * (1 + ROUNDING);
}

/* Sets the position of each statistic of @column. Returns whether there is more than a mean. */
static gboolean
find_statistics (const BallastHpcMetrics *metrics, guint column, guint at[BALLAST_HPC_N_ROLES])
{
  const BallastHpcStored *stored =
      &g_array_index (metrics->stored, BallastHpcStored, ballast_column_get_metric (column));

  for (guint role = 0; role < BALLAST_HPC_N_ROLES; role++)
    at[role] = stored->statistics[role][ballast_column_get_quantity (column)];

  /* As an accumulator, a deviation is only another copy of the sum. */
  if (at[BALLAST_HPC_DEVIATION] != BALLAST_NONE &&
      ballast_hpc_metrics_get_column (metrics, at[BALLAST_HPC_DEVIATION])->kind != BALLAST_HPC_FINAL)
    at[BALLAST_HPC_DEVIATION] = BALLAST_NONE;
  return (at[BALLAST_HPC_MIN] & at[BALLAST_HPC_MAX] & at[BALLAST_HPC_SQUARES] & at[BALLAST_HPC_DEVIATION]) !=
         BALLAST_NONE;
}

static void
add_column_statistics (BallastHpcXmlValues *self, const BallastHpcMetrics *metrics, guint column,
                       BallastTrialBuilder *builder)
{
  guint at[BALLAST_HPC_N_ROLES];
  double n = metrics->n_threads;

  find_statistics (metrics, column, at);
  for (guint slot = 0; slot < self->table.rows->len; slot++)
    {
      double sum = get_sum (BALLAST_VALUES (self), slot, column);

      if (sum == 0 || isnan (sum) || !is_one_row (self, slot, column))
        continue;

      double sum_of_squares = get_figure (self, slot, at[BALLAST_HPC_SQUARES]);
      BallastSummary summary = {
        .sum = sum,
        .squares = at[BALLAST_HPC_DEVIATION] != BALLAST_NONE
                       ? n * pow (get_figure (self, slot, at[BALLAST_HPC_DEVIATION]), 2)
                       : sum_of_squares - sum * sum / n,
        .min = get_figure (self, slot, at[BALLAST_HPC_MIN]),
        .max = get_figure (self, slot, at[BALLAST_HPC_MAX]),
        .n_ran = metrics->n_threads,
        .worst = BALLAST_NONE,
      };

      if (summary.min > 0 && proves_a_zero (&summary, sum_of_squares, n))
        summary.min = 0;
      if (summary.squares < 0 || (summary.min == summary.max && !isnan (summary.squares)))
        summary.squares = 0;
      ballast_trial_builder_add_summary (builder, slot, column, &summary);
    }
}

void
ballast_hpc_xml_values_add_statistics (BallastHpcXmlValues *self, const BallastHpcMetrics *metrics,
                                       BallastTrialBuilder *builder)
{
  g_autoptr (GArray) columns = ballast_index_array_new ();

  for (guint column = BALLAST_COLUMN_FIRST_METRIC; column < self->n_columns && metrics->n_threads > 1; column++)
    if (!has_column (BALLAST_VALUES (self), column) &&
        find_statistics (metrics, column, (guint[BALLAST_HPC_N_ROLES]){ 0 }))
      ballast_index_array_add (columns, column);

  if ((guint64) columns->len * self->table.rows->len > MAX_SCOPES_TIMES_STATISTICS)
    {
      ballast_trial_builder_add_notice (
          builder,
          _ ("The stored minima, maxima and deviations are left out: their columns times the scopes exceed %'u."),
          MAX_SCOPES_TIMES_STATISTICS);
      return;
    }
  for (guint i = 0; i < columns->len; i++)
    add_column_statistics (self, metrics, ballast_index_at (columns, i), builder);
}
