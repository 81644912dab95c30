#include "app/ballast-row-cell.h"

#include <glib/gi18n.h>

#include "app/ballast-style.h"

typedef struct
{
  BallastCellSource source;
  gboolean awaits_tooltip;
} BallastRowCellPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastRowCell, ballast_row_cell, GTK_TYPE_WIDGET)

static gboolean
ballast_row_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  BallastRowCell *self = BALLAST_ROW_CELL (widget);
  BallastRowCellPrivate *priv = ballast_row_cell_get_instance_private (self);
  const BallastCellSource *source = &priv->source;

  if (source->row == BALLAST_NONE)
    return FALSE;

  guint mark = ballast_tree_begin_haste (source->tree);
  g_autofree char *text = BALLAST_ROW_CELL_GET_CLASS (self)->dup_tooltip (self, source);

  priv->awaits_tooltip = !ballast_tree_end_haste (source->tree, mark);
  return ballast_set_tooltip (tooltip, priv->awaits_tooltip ? _ ("Calculating…") : text);
}

static void
ballast_row_cell_class_init (BallastRowCellClass *klass)
{
  GTK_WIDGET_CLASS (klass)->query_tooltip = ballast_row_cell_query_tooltip;
}

static void
ballast_row_cell_init (BallastRowCell *self)
{
  BallastRowCellPrivate *priv = ballast_row_cell_get_instance_private (self);

  priv->source.row = BALLAST_NONE;
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  ballast_follow_palette (GTK_WIDGET (self));
}

const BallastCellSource *
ballast_row_cell_get_source (BallastRowCell *self)
{
  BallastRowCellPrivate *priv = ballast_row_cell_get_instance_private (self);

  return &priv->source;
}

void
ballast_row_cell_set_source (BallastRowCell *self, const BallastCellSource *source)
{
  BallastRowCellPrivate *priv = ballast_row_cell_get_instance_private (self);
  /* The table fills its cells again whenever figures arrive. */
  gboolean asks_again = priv->awaits_tooltip && source->row == priv->source.row;

  priv->source = *source;
  priv->awaits_tooltip = FALSE;
  if (source->row != BALLAST_NONE)
    BALLAST_ROW_CELL_GET_CLASS (self)->update (self, source);
  if (asks_again)
    gtk_widget_trigger_tooltip_query (GTK_WIDGET (self));
}

char *
ballast_cell_source_format (const BallastCellSource *source, double value)
{
  BallastMetric *metric = ballast_trial_get_metric (ballast_view_get_trial (ballast_tree_get_view (source->tree, 0)),
                                                    source->measure.metric);

  return ballast_format_quantity (metric, source->quantity, value, source->scale);
}
