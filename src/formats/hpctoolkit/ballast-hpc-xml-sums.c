#include "formats/hpctoolkit/ballast-hpc-xml-sums-private.h"

#include <math.h>

/* A minimum over no threads is the least double, written with six digits. */
#define NO_MINIMUM 2.3e-308
#define SMALL_IDS 1024
#define UNQUESTIONED_RAWS 2000000

/* What lies below an open scope, of one raw metric. */
typedef struct
{
  guint32 column;
  double all;
  double in_frame; /* not in a frame further down */
  double direct;   /* nor in a loop */
} Raw;

struct _BallastHpcXmlSums
{
  BallastHpcMetrics *metrics;
  BallastTrialBuilder *builder;
  BallastHpcXmlTable table;

  /* Stacks that the open scopes share. */
  BallastHpcCell *cells;
  guint n_cells;
  guint cells_capacity;
  GArray *raws;

  gint64 raws_left;
  double *totals;               /* by column */
  guint32 positions[SMALL_IDS]; /* of the columns with the usual ids, which saves millions of look-ups */
};

BallastHpcXmlSums *
ballast_hpc_xml_sums_new (BallastHpcMetrics *metrics, BallastTrialBuilder *builder)
{
  BallastHpcXmlSums *self = g_new0 (BallastHpcXmlSums, 1);

  self->metrics = metrics;
  self->builder = builder;
  self->table.rows = g_array_new (FALSE, FALSE, sizeof (BallastHpcRow));
  self->table.cells = g_array_new (FALSE, FALSE, sizeof (BallastHpcCell));
  self->table.own_lines = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->raws = g_array_new (FALSE, FALSE, sizeof (Raw));
  self->raws_left = UNQUESTIONED_RAWS;
  self->totals = g_new0 (double, metrics->columns->len);
  for (guint id = 0; id < SMALL_IDS; id++)
    self->positions[id] = ballast_hpc_metrics_find_id (metrics, id);
  ballast_hpc_xml_sums_add_slot (self, 1);
  return self;
}

void
ballast_hpc_xml_sums_free (BallastHpcXmlSums *self)
{
  ballast_hpc_xml_table_clear (&self->table);
  g_free (self->cells);
  g_array_unref (self->raws);
  g_free (self->totals);
  g_free (self);
}

BallastHpcXmlTable *
ballast_hpc_xml_sums_get_table (BallastHpcXmlSums *self)
{
  return &self->table;
}

BallastHpcMark
ballast_hpc_xml_sums_open (BallastHpcXmlSums *self)
{
  return (BallastHpcMark){ self->n_cells, self->raws->len };
}

gboolean
ballast_hpc_xml_sums_has_values (BallastHpcXmlSums *self, BallastHpcMark mark)
{
  return self->n_cells > mark.first_cell || self->raws->len > mark.first_raw;
}

guint
ballast_hpc_xml_sums_add_slot (BallastHpcXmlSums *self, guint node)
{
  BallastHpcRow row = { .node = node };

  g_array_append_val (self->table.rows, row);
  return ballast_trial_builder_add_slot (self->builder);
}

static inline void
push_cell (BallastHpcXmlSums *self, guint32 key, double value)
{
  if (value == 0)
    return;
  if (self->n_cells == self->cells_capacity)
    {
      self->cells_capacity = MAX (256, self->cells_capacity * 2);
      self->cells = g_renew (BallastHpcCell, self->cells, self->cells_capacity);
    }
  self->cells[self->n_cells++] = (BallastHpcCell){ key, value };
}

gboolean
ballast_hpc_xml_sums_add (BallastHpcXmlSums *self, guint id, double value, gboolean is_statement)
{
  guint position = id < SMALL_IDS ? self->positions[id] : ballast_hpc_metrics_find_id (self->metrics, id);

  if (position == BALLAST_NONE)
    return FALSE;

  const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self->metrics, position);
  double scaled = fabs (value) < NO_MINIMUM ? 0 : value * column->scale;

  if (!isfinite (scaled))
    scaled = NAN;

  if (column->role == BALLAST_HPC_COUNT)
    {
      if (value > self->metrics->n_threads && value <= G_MAXINT32)
        self->metrics->n_threads = (guint) value;
    }
  else if (column->kind != BALLAST_HPC_RAW || self->metrics->is_flat)
    push_cell (self, ballast_hpc_key (position, FALSE), scaled);
  else if (is_statement && scaled != 0)
    {
      g_array_append_vals (self->raws, &(Raw){ position, scaled, scaled, scaled }, 1);
      self->raws_left += BALLAST_HPC_MAX_RAW_EXPANSION;
    }
  return TRUE;
}

/* Leaves one entry for each raw metric. The scope's row gets its share, and the rest stays for the scope above. */
static void
fold_raws (BallastHpcXmlSums *self, guint first, BallastKind kind)
{
  Raw *raws = &g_array_index (self->raws, Raw, first);
  guint n_raws = self->raws->len - first;
  guint n_kept = 0;

  qsort (raws, n_raws, sizeof (Raw), ballast_compare_indexes);
  for (guint i = 0; i < n_raws;)
    {
      Raw sum = { raws[i].column };

      for (; i < n_raws && raws[i].column == sum.column; i++)
        sum = (Raw){ sum.column, sum.all + raws[i].all, sum.in_frame + raws[i].in_frame, sum.direct + raws[i].direct };

      push_cell (self, ballast_hpc_key (sum.column, FALSE), sum.all);
      push_cell (self, ballast_hpc_key (sum.column, TRUE), ballast_kind_is_frame (kind) ? sum.in_frame : sum.direct);
      raws[n_kept++] = (Raw){ sum.column, sum.all, ballast_kind_is_frame (kind) ? 0 : sum.in_frame,
                              kind == BALLAST_KIND_LINE ? sum.direct : 0 };
    }
  self->table.is_past_limit |= (self->raws_left -= n_kept) < 0;
  g_array_set_size (self->raws, self->table.is_past_limit ? first : first + n_kept);
}

/* Sorts the cells from @first on, and adds up those of one key. */
static void
order_cells (BallastHpcXmlSums *self, guint first)
{
  guint last = first;

  while (last + 1 < self->n_cells && self->cells[last].key < self->cells[last + 1].key)
    last++;
  if (last + 1 >= self->n_cells)
    return;

  qsort (self->cells + first, self->n_cells - first, sizeof (BallastHpcCell), ballast_compare_indexes);
  last = first;
  for (guint i = first + 1; i < self->n_cells; i++)
    if (self->cells[i].key == self->cells[last].key)
      self->cells[last].value += self->cells[i].value;
    else
      self->cells[++last] = self->cells[i];
  self->n_cells = last + 1;
}

static void
store_row (BallastHpcXmlSums *self, guint first, guint slot)
{
  BallastHpcRow *row = ballast_hpc_xml_table_get_row (&self->table, slot);

  order_cells (self, first);
  row->first_cell = self->table.cells->len;
  row->n_cells = self->n_cells - first;
  if (row->n_cells > 0)
    g_array_append_vals (self->table.cells, self->cells + first, row->n_cells);
  self->n_cells = first;
}

gboolean
ballast_hpc_xml_sums_close (BallastHpcXmlSums *self, BallastHpcMark mark, guint slot, BallastKind kind,
                            gboolean is_top_level)
{
  gboolean has_own_cost = FALSE;

  if (self->raws->len > mark.first_raw)
    fold_raws (self, mark.first_raw, kind);

  for (guint i = mark.first_cell; i < self->n_cells && (is_top_level || ballast_kind_is_frame (kind)); i++)
    {
      BallastHpcCell cell = self->cells[i];
      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self->metrics, cell.key / 2);
      gboolean adds_frames =
          column->side == BALLAST_QUANTITY_EXCLUSIVE && column->kind != BALLAST_HPC_RAW && !self->metrics->is_flat;

      has_own_cost |= adds_frames || cell.key % 2 != 0;
      if (cell.key % 2 == 0 && (adds_frames || is_top_level))
        self->totals[cell.key / 2] += cell.value;
    }

  store_row (self, mark.first_cell, slot);
  return has_own_cost;
}

void
ballast_hpc_xml_sums_finish (BallastHpcXmlSums *self)
{
  for (guint i = 0; i < self->n_cells; i++)
    {
      guint position = self->cells[i].key / 2;

      /* The run's own exclusive cost is nothing; what is wanted is that of all its frames. */
      if (ballast_hpc_metrics_get_column (self->metrics, position)->side == BALLAST_QUANTITY_EXCLUSIVE &&
          !self->metrics->is_flat)
        self->cells[i].value = 0;
      else
        self->totals[position] = 0;
    }

  for (guint i = 0; i < self->metrics->columns->len; i++)
    {
      const BallastHpcColumn *column = ballast_hpc_metrics_get_column (self->metrics, i);
      gboolean adds_up = column->combine == BALLAST_COMBINE_SUM && column->role != BALLAST_HPC_SQUARES;

      if (self->totals[i] != 0)
        push_cell (self, ballast_hpc_key (i, FALSE), adds_up ? self->totals[i] : NAN);
    }
  store_row (self, 0, BALLAST_HPC_TOTAL_SLOT);
}
