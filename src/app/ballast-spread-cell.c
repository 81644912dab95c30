#include "app/ballast-spread-cell.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-style.h"

enum
{
  GRAPHIC_HEIGHT = 14,
};

typedef struct
{
  guint row;
  guint metric;
  BallastScale scale;
  BallastPalette palette;
  int width;
} Subject;

struct _BallastSpreadCell
{
  BallastRowCell parent_instance;

  /* Drawing reads every thread's value, so the picture is kept for as long as it is true. */
  GskRenderNode *picture;
  GWeakRef tree;
  Subject subject;
  gboolean is_waiting;
};

G_DEFINE_FINAL_TYPE (BallastSpreadCell, ballast_spread_cell, BALLAST_TYPE_ROW_CELL)

static double
get_statistic (const BallastCellSource *source, BallastStatistic statistic)
{
  BallastMeasure measure = { source->measure.metric, statistic, 0 };

  return ballast_view_get_value (source->tree, source->row, source->quantity, &measure);
}

static char *
format_statistic (const BallastCellSource *source, BallastStatistic statistic)
{
  return ballast_cell_source_format (source, get_statistic (source, statistic));
}

static char *
ballast_spread_cell_dup_tooltip (BallastRowCell *cell, const BallastCellSource *source)
{
  g_autofree char *min = format_statistic (source, BALLAST_STATISTIC_MIN);
  g_autofree char *mean = format_statistic (source, BALLAST_STATISTIC_MEAN);
  g_autofree char *max = format_statistic (source, BALLAST_STATISTIC_MAX);

  if (*min == '\0' || *max == '\0')
    return g_strdup (_ ("The profile does not say how this row’s cost is spread over the threads."));
  /* Translators: the first word is "Inclusive" or "Exclusive". */
  return g_strdup_printf (_ ("%1$s, over the threads: minimum %2$s, mean %3$s, maximum %4$s"),
                          ballast_quantity_get_title (source->quantity), min, mean, max);
}

static GskRenderNode *
draw_picture (const BallastCellSource *source, BallastSeries *series, int width)
{
  GskRenderNode *picture = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, (float) width, GRAPHIC_HEIGHT));
  cairo_t *cr = gsk_cairo_node_get_draw_context (picture);

  if (series != NULL)
    ballast_draw_spread (cr, width, GRAPHIC_HEIGHT, ballast_get_palette (), series);
  else
    ballast_draw_spread_range (
        cr, width, GRAPHIC_HEIGHT, ballast_get_palette (), get_statistic (source, BALLAST_STATISTIC_MIN),
        get_statistic (source, BALLAST_STATISTIC_MEAN), get_statistic (source, BALLAST_STATISTIC_MAX));
  cairo_destroy (cr);
  return picture;
}

static void
update_picture (BallastSpreadCell *self, const BallastCellSource *source)
{
  Subject subject = { source->row, source->measure.metric, source->scale, ballast_get_palette (),
                      gtk_widget_get_width (GTK_WIDGET (self)) };
  g_autoptr (GObject) tree = g_weak_ref_get (&self->tree);

  if (self->picture != NULL && tree == source->tree && memcmp (&subject, &self->subject, sizeof subject) == 0)
    return;

  guint mark = ballast_tree_begin_haste (source->tree);
  g_autoptr (BallastSeries) series =
      ballast_view_dup_series (source->tree, source->row, source->quantity, source->measure.metric);

  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_weak_ref_set (&self->tree, source->tree);
  self->subject = subject;
  self->is_waiting = !ballast_tree_end_haste (source->tree, mark);

  g_autofree char *label =
      self->is_waiting ? g_strdup ("…") : ballast_spread_cell_dup_tooltip (BALLAST_ROW_CELL (self), source);

  if (!self->is_waiting)
    self->picture = draw_picture (source, series, subject.width);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

/* The table updates its cells when figures arrive, and only then is a series that was put off at hand. */
static void
ballast_spread_cell_update (BallastRowCell *cell, const BallastCellSource *source)
{
  BallastSpreadCell *self = BALLAST_SPREAD_CELL (cell);

  /* A cell that is out of sight is not drawn, and must not go on speaking of another row. */
  if (source->row != self->subject.row || source->measure.metric != self->subject.metric)
    {
      self->is_waiting = FALSE;
      g_clear_pointer (&self->picture, gsk_render_node_unref);
      gtk_accessible_reset_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL);
    }
  if (self->is_waiting)
    update_picture (self, source);
  gtk_widget_queue_draw (GTK_WIDGET (cell));
}

/* Each thread's value is first asked for here: the table binds many more rows than it draws. */
static void
ballast_spread_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastSpreadCell *self = BALLAST_SPREAD_CELL (widget);
  const BallastCellSource *source = ballast_row_cell_get_source (BALLAST_ROW_CELL (widget));
  int top = (gtk_widget_get_height (widget) - GRAPHIC_HEIGHT) / 2;

  if (source->row == BALLAST_NONE)
    return;

  update_picture (self, source);
  if (self->picture == NULL)
    return;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, (float) top));
  gtk_snapshot_append_node (snapshot, self->picture);
  gtk_snapshot_restore (snapshot);
}

static void
ballast_spread_cell_finalize (GObject *object)
{
  BallastSpreadCell *self = BALLAST_SPREAD_CELL (object);

  g_clear_pointer (&self->picture, gsk_render_node_unref);
  g_weak_ref_clear (&self->tree);

  G_OBJECT_CLASS (ballast_spread_cell_parent_class)->finalize (object);
}

static void
ballast_spread_cell_class_init (BallastSpreadCellClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_spread_cell_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = ballast_spread_cell_snapshot;
  BALLAST_ROW_CELL_CLASS (klass)->update = ballast_spread_cell_update;
  BALLAST_ROW_CELL_CLASS (klass)->dup_tooltip = ballast_spread_cell_dup_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
ballast_spread_cell_init (BallastSpreadCell *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), BALLAST_SPREAD_CELL_WIDTH, GRAPHIC_HEIGHT);
}

BallastRowCell *
ballast_spread_cell_new (void)
{
  return g_object_new (BALLAST_TYPE_SPREAD_CELL, NULL);
}
