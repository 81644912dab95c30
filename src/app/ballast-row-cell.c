#include "app/ballast-row-cell.h"

#include "app/ballast-style.h"

typedef BallastCellSource BallastRowCellPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastRowCell, ballast_row_cell, GTK_TYPE_WIDGET)

static gboolean
ballast_row_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  BallastRowCell *self = BALLAST_ROW_CELL (widget);
  const BallastCellSource *source = ballast_row_cell_get_source (self);

  if (source->row == BALLAST_NONE)
    return FALSE;

  g_autofree char *text = BALLAST_ROW_CELL_GET_CLASS (self)->dup_tooltip (self, source);
  return ballast_set_tooltip (tooltip, text);
}

static void
ballast_row_cell_finalize (GObject *object)
{
  BallastCellSource *source = ballast_row_cell_get_instance_private (BALLAST_ROW_CELL (object));

  g_clear_object (&source->rows);
  g_clear_object (&source->state);

  G_OBJECT_CLASS (ballast_row_cell_parent_class)->finalize (object);
}

static void
ballast_row_cell_class_init (BallastRowCellClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_row_cell_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = ballast_row_cell_query_tooltip;
}

static void
ballast_row_cell_init (BallastRowCell *self)
{
  BallastCellSource *source = ballast_row_cell_get_instance_private (self);

  source->row = BALLAST_NONE;
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  ballast_follow_palette (GTK_WIDGET (self));
}

const BallastCellSource *
ballast_row_cell_get_source (BallastRowCell *self)
{
  return ballast_row_cell_get_instance_private (self);
}

void
ballast_row_cell_attach (BallastRowCell *self, BallastRowList *rows, BallastTrialState *state)
{
  BallastCellSource *source = ballast_row_cell_get_instance_private (self);

  source->rows = g_object_ref (rows);
  source->view = ballast_row_list_get_view (rows);
  source->state = g_object_ref (state);
}

void
ballast_row_cell_set_row (BallastRowCell *self, guint row)
{
  BallastCellSource *source = ballast_row_cell_get_instance_private (self);

  source->row = row;
  if (row != BALLAST_NONE)
    BALLAST_ROW_CELL_GET_CLASS (self)->update (self, source);
}
