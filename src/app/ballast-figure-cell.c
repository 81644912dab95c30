#include "app/ballast-figure-cell.h"

#include <math.h>

#include "app/ballast-style.h"

enum
{
  GAP = 8,
  BAR_PADDING = 4,
  BAR_HEIGHT = 18,
  /* In digits: what a figure usually needs, so that columns keep their width while the table scrolls. */
  FIGURE_DIGITS = 7,
  SHARE_DIGITS = 6,
};

struct _BallastFigureCell
{
  BallastRowCell parent_instance;

  BallastQuantity quantity;
  PangoLayout *figure;
  PangoLayout *percentage;
  double share;
  gboolean dim;
};

G_DEFINE_FINAL_TYPE (BallastFigureCell, ballast_figure_cell, BALLAST_TYPE_ROW_CELL)

static gboolean
has_share (BallastFigureCell *self)
{
  return self->quantity == BALLAST_QUANTITY_INCLUSIVE || self->quantity == BALLAST_QUANTITY_EXCLUSIVE;
}

static int
get_digits_width (BallastFigureCell *self, int n_digits)
{
  PangoFontMetrics *metrics = pango_context_get_metrics (gtk_widget_get_pango_context (GTK_WIDGET (self)), NULL, NULL);
  int width = PANGO_PIXELS (n_digits * pango_font_metrics_get_approximate_digit_width (metrics));

  pango_font_metrics_unref (metrics);
  return width;
}

static int
get_bar_width (BallastFigureCell *self)
{
  return get_digits_width (self, SHARE_DIGITS) + BAR_PADDING;
}

static void
ballast_figure_cell_update (BallastRowCell *cell, const BallastCellSource *source)
{
  BallastFigureCell *self = BALLAST_FIGURE_CELL (cell);
  const BallastMeasure *measure = ballast_trial_state_get_measure (source->state);
  double value = ballast_view_get_value (source->view, source->row, self->quantity, measure);

  self->share = has_share (self) ? ballast_view_get_share (source->view, source->row, self->quantity, measure) : NAN;
  self->dim = value == 0 || ballast_view_get_basis (source->view, source->row) != BALLAST_BASIS_EXACT;
  if (value == 0)
    self->share = NAN;

  g_autofree char *figure = ballast_trial_state_format (source->state, self->quantity, value);
  g_autofree char *percentage = ballast_format_share (self->share);
  g_autofree char *label = g_strjoin (", ", figure, *percentage != '\0' ? percentage : NULL, NULL);

  pango_layout_set_text (self->figure, figure, -1);
  pango_layout_set_text (self->percentage, percentage, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static char *
ballast_figure_cell_dup_tooltip (BallastRowCell *cell, const BallastCellSource *source)
{
  return ballast_view_explain_value (source->view, source->row, BALLAST_FIGURE_CELL (cell)->quantity,
                                     ballast_trial_state_get_measure (source->state));
}

static void
ballast_figure_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                             int *minimum_baseline, int *natural_baseline)
{
  BallastFigureCell *self = BALLAST_FIGURE_CELL (widget);
  int usual = get_digits_width (self, FIGURE_DIGITS);
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size (self->figure, &width, &height);
  width = MAX (width, usual) + (has_share (self) ? GAP + get_bar_width (self) : 0);
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? width : height;
}

static void
append_text (GtkWidget *widget, GtkSnapshot *snapshot, PangoLayout *layout, int right, const GdkRGBA *color)
{
  PangoLayout *figure = BALLAST_FIGURE_CELL (widget)->figure;
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size (layout, &width, NULL);
  pango_layout_get_pixel_size (figure, NULL, &height);

  int top = (gtk_widget_get_height (widget) - height) / 2 +
            PANGO_PIXELS (pango_layout_get_baseline (figure) - pango_layout_get_baseline (layout));
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) (right - width), (float) top));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
}

static void
append_bar (BallastFigureCell *self, GtkSnapshot *snapshot, int left, int width)
{
  int top = (gtk_widget_get_height (GTK_WIDGET (self)) - BAR_HEIGHT) / 2;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT ((float) left, (float) top, (float) width, BAR_HEIGHT);
  GdkRGBA track = ballast_get_text_color (GTK_WIDGET (self));
  GdkRGBA bar = ballast_get_ink (BALLAST_INK_SHARE);

  track.alpha *= 0.05F;
  gtk_snapshot_append_color (snapshot, &track, &bounds);
  bounds.size.width = (float) round (width * CLAMP (self->share, 0, 1));
  gtk_snapshot_append_color (snapshot, &bar, &bounds);
}

static void
ballast_figure_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastFigureCell *self = BALLAST_FIGURE_CELL (widget);
  GdkRGBA color = self->dim ? ballast_get_ink (BALLAST_INK_DIM_TEXT) : ballast_get_text_color (widget);
  int right = gtk_widget_get_width (widget);
  int bar_width = get_bar_width (self);

  if (isfinite (self->share))
    {
      append_bar (self, snapshot, right - bar_width, bar_width);
      append_text (widget, snapshot, self->percentage, right - BAR_PADDING, &color);
    }
  append_text (widget, snapshot, self->figure, has_share (self) ? right - bar_width - GAP : right, &color);
}

static void
ballast_figure_cell_finalize (GObject *object)
{
  BallastFigureCell *self = BALLAST_FIGURE_CELL (object);

  g_object_unref (self->figure);
  g_object_unref (self->percentage);

  G_OBJECT_CLASS (ballast_figure_cell_parent_class)->finalize (object);
}

static void
ballast_figure_cell_class_init (BallastFigureCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ballast_figure_cell_finalize;
  widget_class->measure = ballast_figure_cell_measure;
  widget_class->snapshot = ballast_figure_cell_snapshot;
  BALLAST_ROW_CELL_CLASS (klass)->update = ballast_figure_cell_update;
  BALLAST_ROW_CELL_CLASS (klass)->dup_tooltip = ballast_figure_cell_dup_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static PangoLayout *
create_layout (BallastFigureCell *self, double scale)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (PangoAttrList) style = pango_attr_list_new ();

  pango_attr_list_insert (style, pango_attr_font_features_new ("tnum"));
  pango_attr_list_insert (style, pango_attr_scale_new (scale));
  pango_layout_set_attributes (layout, style);
  return layout;
}

static void
ballast_figure_cell_init (BallastFigureCell *self)
{
  self->figure = create_layout (self, PANGO_SCALE_MEDIUM);
  self->percentage = create_layout (self, PANGO_SCALE_SMALL);
  self->share = NAN;
}

BallastRowCell *
ballast_figure_cell_new (BallastQuantity quantity)
{
  BallastFigureCell *self = g_object_new (BALLAST_TYPE_FIGURE_CELL, NULL);

  self->quantity = quantity;
  return BALLAST_ROW_CELL (self);
}
