#pragma once

#include <adwaita.h>

#include "app/ballast-index-list.h"

G_BEGIN_DECLS

/*
 * A scrolling table over an index list, with sortable columns. It holds all that GtkColumnView cannot do in GTK 4.8:
 * telling the sorted column, tooltips on headers, and scrolling to a row.
 */
#define BALLAST_TYPE_TABLE (ballast_table_get_type ())
G_DECLARE_DERIVABLE_TYPE (BallastTable, ballast_table, BALLAST, TABLE, AdwBin)

/* Columns are numbered in the order of their addition. */
struct _BallastTableClass
{
  AdwBinClass parent_class;

  GtkWidget *(*create_cell) (BallastTable *self, guint column);
  /* @index is %BALLAST_NONE when the cell falls out of use. */
  void (*fill_cell) (BallastTable *self, GtkWidget *cell, guint column, guint index);
  char *(*explain_column) (BallastTable *self, guint column);
  void (*sort) (BallastTable *self);
  void (*activate) (BallastTable *self, guint index);
  /* Fills the clipboard, while @index is selected. */
  void (*copy) (BallastTable *self, guint index);
  /* Optional: in place of looking among the columns' names. */
  void (*sort_by_name) (BallastTable *self, const char *name);
};

typedef enum
{
  /* Takes the spare width, and is first sorted in ascending order. */
  BALLAST_COLUMN_TEXT,
  /* Right-aligned, and first sorted in descending order. */
  BALLAST_COLUMN_NUMBER,
} BallastColumnKind;

void ballast_table_set_list (BallastTable *self, BallastIndexList *list, const char *accessible_name);

/* @name is what ballast_table_sort_by_name() knows the column by. */
GtkColumnViewColumn *ballast_table_add_column (BallastTable *self, const char *name, const char *title,
                                               BallastColumnKind kind);

/* A column can be used for one thing after another. */
GtkColumnViewColumn *ballast_table_get_column (BallastTable *self, guint column);

/* Afterwards no column has the arrow. */
void ballast_table_move_column_to_end (BallastTable *self, guint column);

/* Its page size is the width that the columns have. */
GtkAdjustment *ballast_table_get_hadjustment (BallastTable *self);
void ballast_table_add_footer (BallastTable *self, GtkWidget *footer);

/* %BALLAST_NONE while no column is sorted. */
guint ballast_table_get_sorted_column (BallastTable *self, gboolean *descending);

/* Does what a click on the header does: on the sorted column, it reverses the order. */
void ballast_table_sort_by_name (BallastTable *self, const char *name);

/* Only moves the arrow. @column may be %BALLAST_NONE. */
void ballast_table_show_order (BallastTable *self, guint column, gboolean descending);

/* Puts the selected rows, if any, on the clipboard. */
void ballast_table_copy (BallastTable *self);

/* Fills all cells again. */
void ballast_table_refresh (BallastTable *self);

void ballast_table_scroll_to_top (BallastTable *self);

/* Brings the selected row into sight and, if the focus is in the table, gives it to that row. */
void ballast_table_show_selected (BallastTable *self);

/* The number in the row at a point of the table, or %BALLAST_NONE. */
guint ballast_table_pick (BallastTable *self, double x, double y);

/* Fails if the selected row is not on the screen. */
gboolean ballast_table_get_selected_bounds (BallastTable *self, graphene_rect_t *bounds);

G_END_DECLS
