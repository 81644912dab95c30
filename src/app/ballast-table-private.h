#pragma once

#include "app/ballast-table.h"

G_BEGIN_DECLS

typedef struct
{
  BallastTable *table;
  guint number;
  char *name;
  BallastColumnKind kind;
  GtkColumnViewColumn *view_column;
} Column;

typedef struct
{
  GtkColumnView *view;
  BallastIndexList *list;
  GPtrArray *columns;
  /* The Column of each GtkListItem that shows a row. */
  GHashTable *cells;
  guint sorted_column;
  gboolean descending;
  guint scroll_tick;
  gboolean laid_out;
  /* The selected row is to be shown as soon as it is listed. */
  gboolean awaiting_selected;
  /* The rows have moved, and the focus has stayed in its place. */
  gboolean focus_astray;
  gboolean had_focus;
} BallastTablePrivate;

BallastTablePrivate *ballast_table_get_private (gpointer self);

static inline guint
get_index (GtkListItem *item)
{
  return ballast_index_item_get_index (gtk_list_item_get_item (item));
}

G_END_DECLS
