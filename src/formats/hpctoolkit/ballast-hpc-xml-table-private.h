#pragma once

#include "model/ballast-arrays-private.h"

G_BEGIN_DECLS

/* The sums of an experiment.xml, with a row for each slot. Only values that are not 0 take memory. */

typedef struct
{
  guint32 key; /* see ballast_hpc_key() */
  double value;
} BallastHpcCell;

typedef struct
{
  guint32 first_cell;
  guint32 n_cells;
  guint32 node; /* its place in the per-thread files; 0 if unknown */
  guint32 next; /* a further statement of the same line, whose values add to these; or 0 */
} BallastHpcRow;

typedef struct
{
  GArray *rows;
  GArray *cells;

  /* From a frame's slot to a GArray of its lines' slots, where those stand in for its stored exclusive values. */
  GHashTable *own_lines;

  gboolean is_past_limit; /* values are missing, so the file must be refused */
} BallastHpcXmlTable;

/* A raw value gives one to each scope above it. */
#define BALLAST_HPC_MAX_RAW_EXPANSION 256

/* The slot of the whole run. */
#define BALLAST_HPC_TOTAL_SLOT 0

/* Only a raw metric, whose sides are computed, uses the second key of its column. */
static inline guint32
ballast_hpc_key (guint column, gboolean is_computed_exclusive)
{
  return column * 2 + (is_computed_exclusive != 0);
}

static inline BallastHpcRow *
ballast_hpc_xml_table_get_row (const BallastHpcXmlTable *self, guint slot)
{
  return &g_array_index (self->rows, BallastHpcRow, slot);
}

static inline double
ballast_hpc_xml_table_get (const BallastHpcXmlTable *self, guint slot, guint32 key)
{
  const BallastHpcRow *row = ballast_hpc_xml_table_get_row (self, slot);

  if (row->n_cells == 0)
    return 0;

  const BallastHpcCell *cell = ballast_find_sorted (&g_array_index (self->cells, BallastHpcCell, row->first_cell),
                                                    row->n_cells, sizeof (BallastHpcCell), key);

  return cell != NULL ? cell->value : 0;
}

static inline void
ballast_hpc_xml_table_clear (BallastHpcXmlTable *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->cells, g_array_unref);
  g_clear_pointer (&self->own_lines, g_hash_table_unref);
}

G_END_DECLS
