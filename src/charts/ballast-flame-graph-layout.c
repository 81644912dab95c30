/* Where the keys, the boxes and the notes of a flame graph stand. */

#include "charts/ballast-flame-graph-private.h"

#include <math.h>

enum
{
  GAP = 6,
  KEY_GAP = 14,
};

void
ballast_flame_graph_add_key (BallastFlameGraph *self, guint shade, const char *text)
{
  BallastFlameKey key = { shade, ballast_chart_create_layout (BALLAST_CHART (self), text) };

  pango_layout_set_single_paragraph_mode (key.layout, TRUE);
  pango_layout_set_ellipsize (key.layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (key.layout, MAX (self->width - self->line_height, 1) * PANGO_SCALE);
  g_array_append_val (self->keys, key);
}

/* Lets the keys flow over as many lines as they need, and returns their height. */
static int
place_keys (BallastFlameGraph *self)
{
  int x = 0;
  int y = 0;

  for (guint i = 0; i < self->keys->len; i++)
    {
      BallastFlameKey *key = &g_array_index (self->keys, BallastFlameKey, i);
      int width = 0;

      pango_layout_get_pixel_size (key->layout, &width, NULL);
      width += key->shade != BALLAST_FLAME_SHADE_NONE ? self->line_height : 0;
      if (x > 0 && x + width > self->width)
        {
          x = 0;
          y += self->line_height + GAP / 2;
        }
      key->x = x;
      key->y = y;
      x += width + KEY_GAP;
    }
  return self->keys->len > 0 ? y + self->line_height + 2 * GAP : 0;
}

static void
mark_matches (BallastFlameGraph *self)
{
  g_autofree char *text = ballast_flame_graph_dup_matches (self);
  g_autoptr (PangoAttrList) bold = pango_attr_list_new ();

  for (guint i = 0; i < self->boxes->all->len; i++)
    {
      BallastFlameBox *box = ballast_flame_box_at (self->boxes, i);

      box->is_match =
          box->row != BALLAST_NONE && box->row != BALLAST_ROOT_ROW && ballast_search_matches (self->search, box->row);
    }

  ballast_flame_graph_add_key (self, BALLAST_FLAME_SHADE_NONE, text);
  pango_attr_list_insert (bold, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (g_array_index (self->keys, BallastFlameKey, self->keys->len - 1).layout, bold);
}

void
ballast_flame_graph_lay_out (BallastFlameGraph *self, int width)
{
  guint font_serial = pango_context_get_serial (pango_layout_get_context (self->notes));

  width = MAX (width, 1);
  if (self->boxes != NULL && self->width == width && self->font_serial == font_serial)
    return;

  g_autofree char *problem = ballast_flame_graph_dup_problem (self);

  self->width = width;
  self->font_serial = font_serial;
  self->line_height = ballast_chart_get_line_height (BALLAST_CHART (self));
  self->level_height = self->line_height + GAP;
  g_clear_pointer (&self->boxes, ballast_flame_boxes_free);
  self->boxes = ballast_flame_boxes_new (&self->widths, self->top, width, problem == NULL ? self->max_depth : 0);

  g_array_set_size (self->keys, 0);
  if (problem == NULL)
    ballast_flame_graph_choose_colors (self);
  if (problem == NULL && self->search != NULL)
    mark_matches (self);

  g_autofree char *notes = problem != NULL ? g_strdup (problem) : ballast_flame_graph_dup_notes (self);
  int notes_height = 0;

  pango_layout_set_text (self->notes, notes, -1);
  pango_layout_set_width (self->notes, width * PANGO_SCALE);
  pango_layout_get_pixel_size (self->notes, NULL, &notes_height);

  /* With a problem, only the ancestors remain, as the way back. */
  self->n_levels = problem == NULL ? ballast_flame_boxes_count_levels (self->boxes) : self->boxes->top;
  self->axis_y = place_keys (self);
  self->boxes_y = problem == NULL ? self->axis_y + 2 * self->line_height + GAP + GAP / 2 : 0;
  self->notes_y = self->boxes_y + (int) self->n_levels * self->level_height + 2 * GAP;
  self->height = self->notes_y + (*notes != '\0' ? notes_height : -GAP);
}

cairo_rectangle_int_t
ballast_flame_graph_place_box (BallastFlameGraph *self, const BallastFlameBox *box)
{
  int left = (int) lround (box->left * self->width);
  int right = (int) lround (box->right * self->width);

  return (cairo_rectangle_int_t){ left, self->boxes_y + (int) box->level * self->level_height, right - left,
                                  self->level_height };
}
