#include "charts/ballast-flame-graph-private.h"
#include "charts/ballast-plot-private.h"

#include <math.h>

enum
{
  PADDING = 5,
  TICK_LENGTH = 4,
  TICK_SPACING = 80,
  /* Narrower boxes have no round corners, and narrower still no gap. */
  MIN_ROUND_WIDTH = 10,
  MIN_SPACED_WIDTH = 3,
};

#define RADIUS 2.5
#define DIMMED_ALPHA 0.2

typedef struct
{
  BallastFlameGraph *graph;
  cairo_t *cr;
  BallastPalette palette;
  gboolean is_dark;
  gboolean has_contrast;
} Painter;

/* Returns whether the shade is so dark that it needs a white label. */
static gboolean
set_shade (const Painter *self, guint shade, double paleness, double alpha)
{
  guint32 rgb = ballast_flame_graph_get_rgb (self->graph, shade);
  double brightness = (self->palette == BALLAST_PALETTE_DARK ? 0.9 : 1) / 255.0;
  double red = (rgb >> 16) * brightness;
  double green = (rgb >> 8 & 0xff) * brightness;
  double blue = (rgb & 0xff) * brightness;

  cairo_set_source_rgba (self->cr, red + (1 - red) * paleness, green + (1 - green) * paleness,
                         blue + (1 - blue) * paleness, alpha);
  return 0.3 * red + 0.59 * green + 0.11 * blue < 0.42;
}

static void
set_text_tint (const Painter *self, double alpha)
{
  double level = self->is_dark ? 1 : 0;

  cairo_set_source_rgba (self->cr, level, level, level, alpha);
}

static void
trace (cairo_t *cr, cairo_rectangle_int_t at, double inset)
{
  double left = at.x + inset;
  double right = at.x + at.width - inset;
  double top = at.y + inset;
  double bottom = at.y + at.height - inset;

  if (at.width < MIN_ROUND_WIDTH)
    {
      cairo_rectangle (cr, left, top, right - left, bottom - top);
      return;
    }

  cairo_new_sub_path (cr);
  cairo_arc (cr, right - RADIUS, top + RADIUS, RADIUS, -G_PI_2, 0);
  cairo_arc (cr, right - RADIUS, bottom - RADIUS, RADIUS, 0, G_PI_2);
  cairo_arc (cr, left + RADIUS, bottom - RADIUS, RADIUS, G_PI_2, G_PI);
  cairo_arc (cr, left + RADIUS, top + RADIUS, RADIUS, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static void
outline (const Painter *self, cairo_rectangle_int_t at, double line_width, double inset)
{
  cairo_set_line_width (self->cr, line_width);
  trace (self->cr, at, inset);
  cairo_stroke (self->cr);
}

static cairo_rectangle_int_t
place_face (const Painter *self, const BallastFlameBox *box)
{
  cairo_rectangle_int_t at = ballast_flame_graph_place_box (self->graph, box);

  at.width -= at.width >= MIN_SPACED_WIDTH;
  at.height--;
  return at;
}

/* Sets the label's text, unless that is far too long to be worth measuring. */
static gboolean
try_text (BallastFlameGraph *graph, PangoLayout *label, const char *text, int room)
{
  int width = 0;

  if (g_utf8_strlen (text, -1) * graph->line_height / 5 > room)
    return FALSE;
  pango_layout_set_text (label, text, -1);
  pango_layout_get_pixel_size (label, &width, NULL);
  return width <= room;
}

/* Whichever fits first: the name with its value, the name, or as much as fits of the name without its qualifiers. */
static PangoLayout *
create_label (BallastFlameGraph *graph, const BallastFlameBox *box, int room)
{
  g_autofree char *name = ballast_flame_graph_dup_box_name (graph, box);
  g_autofree char *value = ballast_format_value (ballast_flame_graph_get_metric (graph), box->value, graph->scale);
  g_autofree char *both = g_strconcat (name, "   ", value, NULL);
  g_autoptr (PangoAttrList) style = pango_attr_list_new ();
  PangoAttribute *dim = pango_attr_foreground_alpha_new (G_MAXUINT16 * 3 / 4);
  PangoLayout *label = ballast_chart_create_layout (BALLAST_CHART (graph), "");

  dim->start_index = strlen (name);
  pango_attr_list_insert (style, dim);
  pango_layout_set_attributes (label, style);
  pango_layout_set_single_paragraph_mode (label, TRUE);
  pango_layout_set_auto_dir (label, FALSE);
  if (try_text (graph, label, both, room) || try_text (graph, label, name, room))
    return label;

  const char *qualifier_end = g_strrstr (name, "::");
  const char *own_name = box->row == BALLAST_NONE ? "" : qualifier_end != NULL ? qualifier_end + 2 : name;
  g_autofree char *start = g_utf8_substring (own_name, 0, MIN (g_utf8_strlen (own_name, -1), room / 2));

  pango_layout_set_text (label, start, -1);
  pango_layout_set_width (label, room * PANGO_SCALE);
  pango_layout_set_ellipsize (label, PANGO_ELLIPSIZE_END);
  return label;
}

static void
draw_label (const Painter *self, BallastFlameBox *box, cairo_rectangle_int_t at)
{
  int room = at.width - 2 * PADDING + 2;

  if (room < 2 * self->graph->line_height)
    return;
  if (box->label == NULL)
    box->label = create_label (self->graph, box, room);
  ballast_show_layout (self->cr, box->label, at.x + PADDING, at.y + at.height / 2.0, 0, 0.5);
}

/* Loops and lines are paler than procedures, except where lightness tells the imbalance. */
static double
get_paleness (BallastFlameGraph *graph, guint row)
{
  BallastKind kind = ballast_view_get_row_kind (graph->widths.view, row);

  return graph->color == BALLAST_FLAME_COLOR_MODULE && (kind == BALLAST_KIND_LOOP || kind == BALLAST_KIND_LINE) ? 0.42
                                                                                                                : 0;
}

static void
draw_box (const Painter *self, BallastFlameBox *box)
{
  BallastFlameGraph *graph = self->graph;
  cairo_rectangle_int_t at = place_face (self, box);
  gboolean is_total = box->row == BALLAST_ROOT_ROW;
  /* Among colours of changes, a plain total would pass for an unchanged one. */
  gboolean is_plain =
      box->row == BALLAST_NONE || (is_total && graph->changes.view == NULL) || box->level < graph->boxes->top;
  gboolean is_dimmed = graph->search != NULL && !box->is_match;
  gboolean is_overlay =
      !is_plain && !is_total && ballast_view_get_basis (graph->widths.view, box->row) == BALLAST_BASIS_OVERLAY;
  gboolean needs_white = FALSE;

  if (is_plain)
    set_text_tint (self, self->is_dark ? 0.13 : 0.08);
  else
    needs_white = set_shade (self, ballast_flame_graph_get_shade (graph, box),
                             is_total ? 0 : get_paleness (graph, box->row), is_dimmed ? DIMMED_ALPHA : 1);
  trace (self->cr, at, 0);
  cairo_fill (self->cr);

  if (at.width >= MIN_SPACED_WIDTH && (self->has_contrast || box->is_match || is_overlay))
    {
      set_text_tint (self, is_dimmed ? 0.3 : 0.75);
      cairo_set_dash (self->cr, (const double[]){ 3, 2 }, is_overlay ? 2 : 0, 0);
      outline (self, at, 1, 0.5);
      cairo_set_dash (self->cr, NULL, 0, 0);
    }

  if (box->gaps & BALLAST_FLAME_CUTS)
    {
      set_text_tint (self, is_dimmed ? 0.3 : 0.75);
      ballast_draw_level (self->cr, at.x, at.y + at.height, at.width, BALLAST_LINE_DOTTED);
    }

  if (is_plain || is_dimmed)
    ballast_palette_set_source (
        self->palette, is_dimmed || box->row == BALLAST_NONE ? BALLAST_INK_DIM_TEXT : BALLAST_INK_TEXT, self->cr);
  else
    cairo_set_source_rgba (self->cr, needs_white, needs_white, needs_white,
                           self->has_contrast || needs_white ? 1 : 0.88);
  draw_label (self, box, at);
}

static void
draw_levels (const Painter *self)
{
  BallastFlameGraph *graph = self->graph;
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  cairo_clip_extents (self->cr, &left, &top, &right, &bottom);

  guint first = (guint) CLAMP (floor ((top - graph->boxes_y) / graph->level_height), 0, graph->n_levels);
  guint end = (guint) CLAMP (ceil ((bottom - graph->boxes_y) / graph->level_height), 0, graph->n_levels);

  for (guint i = ballast_flame_boxes_get_level_start (graph->boxes, first);
       i < ballast_flame_boxes_get_level_start (graph->boxes, end); i++)
    draw_box (self, ballast_flame_box_at (graph->boxes, i));
}

static void
draw_highlight (const Painter *self, guint row, double line_width)
{
  const BallastFlameBox *box = ballast_flame_boxes_find_row (self->graph->boxes, row);

  if (box == NULL || box->level >= self->graph->n_levels)
    return;

  /* Two lines, so that one of them stands out against any fill. */
  ballast_palette_set_source (self->palette, BALLAST_INK_BACKGROUND, self->cr);
  outline (self, place_face (self, box), 1, line_width - 0.5);
  set_text_tint (self, 1);
  outline (self, place_face (self, box), line_width, line_width / 2 - 1);
}

static void
draw_keys (const Painter *self)
{
  int line_height = self->graph->line_height;
  int side = line_height - PADDING;

  for (guint i = 0; i < self->graph->keys->len; i++)
    {
      const BallastFlameKey *key = &g_array_index (self->graph->keys, BallastFlameKey, i);
      gboolean has_swatch = key->shade != BALLAST_FLAME_SHADE_NONE;
      cairo_rectangle_int_t swatch = { key->x, key->y + (PADDING + 1) / 2, side, side };

      if (has_swatch)
        {
          set_shade (self, key->shade, 0, 1);
          trace (self->cr, swatch, 0);
          cairo_fill (self->cr);
          ballast_palette_set_source (self->palette, BALLAST_INK_GRID, self->cr);
          outline (self, swatch, 1, 0.5);
        }
      ballast_palette_set_source (self->palette, BALLAST_INK_TEXT, self->cr);
      ballast_show_layout (self->cr, key->layout, key->x + (has_swatch ? line_height : 0), key->y, 0, 0);
    }
}

static void
draw_axis (const Painter *self)
{
  BallastFlameGraph *graph = self->graph;
  double unit = 1;
  g_autofree char *text = ballast_flame_graph_dup_axis_title (graph, &unit);
  g_autoptr (PangoLayout) title = ballast_chart_create_layout (BALLAST_CHART (graph), text);
  double whole = ballast_flame_box_at (graph->boxes, graph->boxes->top)->value / unit;
  int y = graph->boxes_y - TICK_LENGTH;
  double free_from = 0;
  BallastAxis axis;

  pango_layout_set_width (title, graph->width * PANGO_SCALE);
  pango_layout_set_ellipsize (title, PANGO_ELLIPSIZE_MIDDLE);
  ballast_palette_set_source (self->palette, BALLAST_INK_TEXT, self->cr);
  ballast_show_layout (self->cr, title, graph->width / 2.0, graph->axis_y, 0.5, 0);

  ballast_palette_set_source (self->palette, BALLAST_INK_DIM_TEXT, self->cr);
  ballast_draw_level (self->cr, 0, y, graph->width - 1, BALLAST_LINE_SOLID);
  ballast_axis_init (&axis, 0, whole, graph->width / TICK_SPACING, 0);

  for (guint tick = 0; tick <= axis.n_steps; tick++)
    {
      double x = round (ballast_axis_get_tick (&axis, tick) / whole * graph->width);
      g_autofree char *digits = ballast_axis_dup_label (&axis, tick);
      g_autoptr (PangoLayout) label = ballast_chart_create_layout (BALLAST_CHART (graph), digits);
      int width = 0;

      if (x > graph->width)
        break;
      cairo_rectangle (self->cr, fmin (x, graph->width - 2), y - TICK_LENGTH, 1, TICK_LENGTH);
      cairo_fill (self->cr);

      pango_layout_get_pixel_size (label, &width, NULL);
      x = fmax (fmin (x - width / 2.0, graph->width - width), 0);
      if (x < free_from)
        continue;
      ballast_show_layout (self->cr, label, x, y - TICK_LENGTH, 0, 1);
      free_from = x + width + PADDING;
    }
}

void
ballast_flame_graph_draw (BallastChart *chart, cairo_t *cr, int width, int height, BallastPalette palette)
{
  BallastFlameGraph *graph = BALLAST_FLAME_GRAPH (chart);
  Painter painter = {
    .graph = graph,
    .cr = cr,
    .palette = palette,
    .is_dark = palette == BALLAST_PALETTE_DARK || palette == BALLAST_PALETTE_DARK_CONTRAST,
    .has_contrast = palette == BALLAST_PALETTE_LIGHT_CONTRAST || palette == BALLAST_PALETTE_DARK_CONTRAST,
  };

  ballast_flame_graph_lay_out (graph, width);

  gboolean has_graph = graph->n_levels > graph->boxes->top;

  draw_keys (&painter);
  if (has_graph)
    draw_axis (&painter);
  draw_levels (&painter);
  draw_highlight (&painter, graph->hovered, 1);
  draw_highlight (&painter, graph->selected, 2);

  ballast_palette_set_source (palette, has_graph ? BALLAST_INK_DIM_TEXT : BALLAST_INK_TEXT, cr);
  ballast_show_layout (cr, graph->notes, 0, graph->notes_y, 0, 0);
}
