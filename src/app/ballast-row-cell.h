#pragma once

#include "app/ballast-matches.h"
#include "views/ballast-namesakes-private.h"

G_BEGIN_DECLS

/* A cell of a tree table. It is used again for other rows as the table scrolls. */
#define BALLAST_TYPE_ROW_CELL (ballast_row_cell_get_type ())
G_DECLARE_DERIVABLE_TYPE (BallastRowCell, ballast_row_cell, BALLAST, ROW_CELL, GtkWidget)

/*
 * What a cell shows. @row is %BALLAST_NONE while it is unused, and then no method is called. The table keeps the
 * objects alive; @search may be %NULL.
 */
typedef struct
{
  BallastRowList *rows;
  BallastTree *tree;
  /* The BallastNamesakes of each trial. */
  GPtrArray *namesakes;
  BallastTreeSearch *search;
  guint row;
  BallastMeasure measure;
  BallastQuantity quantity;
  BallastScale scale;
  gboolean has_share;
  /* The figure is then the quantity's maximum less its mean. */
  gboolean is_imbalance;

  /* In a comparison, these say which figure it is; and which change fills its bar. */
  BallastPairing *pairing;
  guint trial;
  BallastAlignedKey key;
  double reach;
} BallastCellSource;

struct _BallastRowCellClass
{
  GtkWidgetClass parent_class;

  void (*update) (BallastRowCell *self, const BallastCellSource *source);
  char *(*dup_tooltip) (BallastRowCell *self, const BallastCellSource *source);
};

const BallastCellSource *ballast_row_cell_get_source (BallastRowCell *self);
void ballast_row_cell_set_source (BallastRowCell *self, const BallastCellSource *source);

/* A value of the source's metric and quantity, in its scale. */
char *ballast_cell_source_format (const BallastCellSource *source, double value);

G_END_DECLS
