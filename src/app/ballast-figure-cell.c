#include "app/ballast-figure-cell.h"

#include <math.h>

#include "app/ballast-change-bar.h"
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

  char *figure;
  char *percentage;
  int n_digits;
  gboolean has_share;
  double share;
  /* From -1 to 1, or NaN for no such bar. */
  double swing;
  gboolean dim;
};

G_DEFINE_FINAL_TYPE (BallastFigureCell, ballast_figure_cell, BALLAST_TYPE_ROW_CELL)

static int
get_digits_width (GtkWidget *widget, int n_digits)
{
  PangoFontMetrics *metrics = pango_context_get_metrics (gtk_widget_get_pango_context (widget), NULL, NULL);
  int width = PANGO_PIXELS (n_digits * pango_font_metrics_get_approximate_digit_width (metrics));

  pango_font_metrics_unref (metrics);
  return width;
}

static int
get_bar_width (GtkWidget *widget)
{
  return get_digits_width (widget, SHARE_DIGITS) + BAR_PADDING;
}

static int
count_digits (const char *figure)
{
  int length = (int) g_utf8_strlen (figure, -1);

  return MAX (length, FIGURE_DIGITS);
}

int
ballast_figure_cell_get_width_for (GtkWidget *widget, const char *figure, gboolean has_share)
{
  return get_digits_width (widget, count_digits (figure)) + (has_share ? GAP + get_bar_width (widget) : 0);
}

static void
take_own_figure (BallastFigureCell *self, const BallastCellSource *source)
{
  double value = source->is_imbalance
                     ? ballast_view_get_imbalance (source->tree, source->row, source->measure.metric, NULL)
                     : ballast_view_get_value (source->tree, source->row, source->quantity, &source->measure);

  self->share = source->has_share && value != 0
                    ? ballast_view_get_share (source->tree, source->row, source->quantity, &source->measure)
                    : NAN;
  self->dim = value == 0 || ballast_view_get_basis (source->tree, source->row) != BALLAST_BASIS_EXACT;
  self->figure = ballast_cell_source_format (source, value);
}

static void
take_compared_figure (BallastFigureCell *self, const BallastCellSource *source)
{
  double value =
      ballast_aligned_view_get_value (source->tree, source->row, source->pairing, source->trial, source->key);

  self->figure = ballast_aligned_view_format (source->tree, source->row, source->pairing, source->trial, source->key,
                                              source->scale);
  self->dim = value == (source->key == BALLAST_ALIGNED_RATIO ? 1 : 0);
  if (source->key == BALLAST_ALIGNED_CHANGE)
    self->swing = ballast_get_swing_of_change (value, source->reach);
  else if (source->key == BALLAST_ALIGNED_RATIO)
    self->swing = ballast_get_swing_of_ratio (value);
}

static void
take_figure (BallastFigureCell *self, const BallastCellSource *source)
{
  guint mark = ballast_tree_begin_haste (source->tree);

  self->share = self->swing = NAN;
  (source->pairing != NULL ? take_compared_figure : take_own_figure) (self, source);
  if (ballast_tree_end_haste (source->tree, mark))
    return;

  g_free (self->figure);
  self->figure = g_strdup ("…");
  self->share = self->swing = NAN;
  self->dim = TRUE;
}

/* The text is laid out only when it is drawn: the table fills many more rows than it shows. */
static void
ballast_figure_cell_update (BallastRowCell *cell, const BallastCellSource *source)
{
  BallastFigureCell *self = BALLAST_FIGURE_CELL (cell);

  g_free (self->figure);
  g_free (self->percentage);
  take_figure (self, source);
  self->percentage = ballast_format_share (self->share);

  int n_digits = count_digits (self->figure);
  g_autofree char *label = g_strjoin (", ", self->figure, *self->percentage != '\0' ? self->percentage : NULL, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  if (n_digits != self->n_digits || source->has_share != self->has_share)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->n_digits = n_digits;
  self->has_share = source->has_share;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static char *
ballast_figure_cell_dup_tooltip (BallastRowCell *cell, const BallastCellSource *source)
{
  if (source->pairing != NULL)
    return ballast_aligned_view_explain_value (source->tree, source->row, source->pairing, source->trial, source->key);
  if (source->is_imbalance)
    return ballast_view_explain_imbalance (source->tree, source->row, source->measure.metric);
  return ballast_view_explain_value (source->tree, source->row, source->quantity, &source->measure);
}

static void
ballast_figure_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                             int *minimum_baseline, int *natural_baseline)
{
  const BallastFigureCell *self = BALLAST_FIGURE_CELL (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL && self->figure != NULL)
    *minimum = *natural = ballast_figure_cell_get_width_for (widget, self->figure, self->has_share);
}

static PangoLayout *
create_layout (GtkWidget *widget, const char *text, double scale)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) style = pango_attr_list_new ();

  pango_attr_list_insert (style, pango_attr_font_features_new ("tnum"));
  pango_attr_list_insert (style, pango_attr_scale_new (scale));
  pango_layout_set_attributes (layout, style);
  return layout;
}

static void
append_text (GtkSnapshot *snapshot, PangoLayout *layout, int right, int baseline, const GdkRGBA *color)
{
  int top = baseline - PANGO_PIXELS (pango_layout_get_baseline (layout));
  int width = 0;

  pango_layout_get_pixel_size (layout, &width, NULL);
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
  int bar_width = get_bar_width (widget);
  g_autoptr (PangoLayout) figure = create_layout (widget, self->figure, PANGO_SCALE_MEDIUM);
  int height = 0;

  pango_layout_get_pixel_size (figure, NULL, &height);

  int baseline = (gtk_widget_get_height (widget) - height) / 2 + PANGO_PIXELS (pango_layout_get_baseline (figure));
  if (!isnan (self->swing))
    ballast_append_change_bar (widget, snapshot, self->swing);
  if (isfinite (self->share))
    {
      g_autoptr (PangoLayout) percentage = create_layout (widget, self->percentage, PANGO_SCALE_SMALL);

      append_bar (self, snapshot, right - bar_width, bar_width);
      append_text (snapshot, percentage, right - BAR_PADDING, baseline, &color);
    }
  append_text (snapshot, figure, self->has_share ? right - bar_width - GAP : right, baseline, &color);
}

static void
ballast_figure_cell_finalize (GObject *object)
{
  BallastFigureCell *self = BALLAST_FIGURE_CELL (object);

  g_free (self->figure);
  g_free (self->percentage);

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

static void
ballast_figure_cell_init (BallastFigureCell *self)
{
  self->share = self->swing = NAN;
}

BallastRowCell *
ballast_figure_cell_new (void)
{
  return g_object_new (BALLAST_TYPE_FIGURE_CELL, NULL);
}
