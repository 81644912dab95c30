#pragma once

#include "app/ballast-row-list.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* A cell of a tree table. It is used again for other rows as the table scrolls. */
#define BALLAST_TYPE_ROW_CELL (ballast_row_cell_get_type ())
G_DECLARE_DERIVABLE_TYPE (BallastRowCell, ballast_row_cell, BALLAST, ROW_CELL, GtkWidget)

/* What a cell shows. @row is %BALLAST_NONE while it is unused, and then no method is called. */
typedef struct
{
  BallastRowList *rows;
  BallastView *view;
  BallastTrialState *state;
  guint row;
} BallastCellSource;

struct _BallastRowCellClass
{
  GtkWidgetClass parent_class;

  void (*update) (BallastRowCell *self, const BallastCellSource *source);
  char *(*dup_tooltip) (BallastRowCell *self, const BallastCellSource *source);
};

const BallastCellSource *ballast_row_cell_get_source (BallastRowCell *self);

/* Called once, before the first row is set. */
void ballast_row_cell_attach (BallastRowCell *self, BallastRowList *rows, BallastTrialState *state);
void ballast_row_cell_set_row (BallastRowCell *self, guint row);

G_END_DECLS
