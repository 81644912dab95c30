#include "charts/ballast-flame-boxes-private.h"

#include "views/ballast-view-private.h"

#include <math.h>

enum
{
  /* Beside the total, which is always shown. */
  MAX_ANCESTORS = 6,

  /* No level is begun past one of these, so that any tree is laid out at once. Zooming in goes on from there. */
  MAX_LEVELS = 200,
  MAX_BOXES = 30000,
  MAX_MERGED_SCOPES = 1000000,
};

static void
clear_box (gpointer box)
{
  g_clear_object (&((BallastFlameBox *) box)->label);
}

static BallastFlameBox *
add_box (BallastFlameBoxes *self, guint parent, BallastFlamePart part, double left, double right)
{
  BallastFlameBox box = {
    .row = part.row, .parent = parent, .first_child = BALLAST_NONE, .value = part.width, .left = left, .right = right
  };

  if (parent != BALLAST_NONE)
    {
      BallastFlameBox *above = ballast_flame_box_at (self, parent);

      box.level = above->level + 1;
      box.left = fmin (left, above->right);
      box.right = fmin (right, above->right);
      if (above->first_child == BALLAST_NONE)
        above->first_child = self->all->len;
    }
  if (box.level == self->level_starts->len)
    ballast_index_array_add (self->level_starts, self->all->len);

  g_array_append_val (self->all, box);
  return ballast_flame_box_at (self, self->all->len - 1);
}

static void
add_top_and_ancestors (BallastFlameBoxes *self, const BallastFlameWidths *widths, guint top)
{
  g_autoptr (GArray) rows = ballast_index_array_new ();

  for (guint row = top; row != BALLAST_ROOT_ROW && rows->len <= MAX_ANCESTORS;
       row = ballast_view_get_parent (widths->view, row))
    ballast_index_array_add (rows, row);
  ballast_index_array_add (rows, BALLAST_ROOT_ROW);

  for (guint parent = BALLAST_NONE; rows->len > 0; parent = self->top)
    {
      guint row = ballast_index_array_pop (rows);

      self->top = self->all->len;
      add_box (self, parent, (BallastFlamePart){ row, ballast_flame_widths_get (widths, row) }, 0, 1);
    }
}

/* The widest first, but samples after the callees: they lie in the row's own cost. */
static int
compare_parts (gconstpointer a, gconstpointer b, gpointer view)
{
  const BallastFlamePart *left = a;
  const BallastFlamePart *right = b;
  int order = (int) ballast_view_get_basis (view, left->row) - (int) ballast_view_get_basis (view, right->row);

  if (order == 0)
    order = (left->width < right->width) - (left->width > right->width);
  return order != 0 ? order
                    : g_strcmp0 (ballast_view_get_name (view, left->row), ballast_view_get_name (view, right->row));
}

static void
add_children (BallastFlameBoxes *self, BallastView *view, guint parent, GArray *parts, int resolution)
{
  double whole = ballast_flame_box_at (self, self->top)->value;
  double left = ballast_flame_box_at (self, parent)->left;
  BallastFlamePart narrow = { BALLAST_NONE, 0 };
  guint n_parts = parts->len;
  guint n_wide = 0;

  for (guint i = 0; i < n_parts; i++)
    {
      BallastFlamePart part = g_array_index (parts, BallastFlamePart, i);

      if (part.width / whole * resolution >= 1)
        g_array_index (parts, BallastFlamePart, n_wide++) = part;
      else
        narrow.width += part.width;
    }
  g_array_sort_with_data (g_array_set_size (parts, n_wide), compare_parts, view);

  for (guint i = 0; i < n_wide; i++)
    {
      BallastFlamePart part = g_array_index (parts, BallastFlamePart, i);

      left = add_box (self, parent, part, left, left + part.width / whole)->right;
    }

  /* Left empty, their room would pass for the parent's own cost. */
  if (narrow.width / whole * resolution >= 1)
    add_box (self, parent, narrow, left, left + narrow.width / whole)->n_gathered = n_parts - n_wide;
}

static void
add_descendants (BallastFlameBoxes *self, const BallastFlameWidths *widths, int resolution, guint max_depth)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (BallastFlamePart));
  gboolean is_last_level = FALSE;
  gsize n_merged = 0;

  for (guint i = self->top; i < self->all->len; i++)
    {
      BallastFlameBox *box = ballast_flame_box_at (self, i);

      if (i == ballast_flame_boxes_get_level_start (self, box->level))
        is_last_level = box->level - self->top >= MIN (max_depth, MAX_LEVELS) || self->all->len > MAX_BOXES ||
                        n_merged > MAX_MERGED_SCOPES;
      if (box->row == BALLAST_NONE)
        continue;

      if (is_last_level)
        box->gaps = ballast_view_has_children (widths->view, box->row) ? BALLAST_FLAME_GAP_DEPTH : 0;
      else
        box->gaps = ballast_flame_widths_divide (widths, (BallastFlamePart){ box->row, box->value }, parts);
      self->gaps |= box->gaps;
      n_merged += ballast_view_row (widths->view, box->row)->n_members;

      if (!is_last_level)
        add_children (self, widths->view, i, parts, resolution);
    }
}

BallastFlameBoxes *
ballast_flame_boxes_new (const BallastFlameWidths *widths, guint top, int resolution, guint max_depth)
{
  BallastFlameBoxes *self = g_new0 (BallastFlameBoxes, 1);

  self->all = g_array_new (FALSE, FALSE, sizeof (BallastFlameBox));
  self->level_starts = ballast_index_array_new ();
  g_array_set_clear_func (self->all, clear_box);

  add_top_and_ancestors (self, widths, top);

  double whole = ballast_flame_box_at (self, self->top)->value;

  if (isfinite (whole) && whole > 0)
    add_descendants (self, widths, resolution, max_depth);
  ballast_index_array_add (self->level_starts, self->all->len);
  return self;
}

void
ballast_flame_boxes_free (BallastFlameBoxes *self)
{
  g_array_unref (self->all);
  g_array_unref (self->level_starts);
  g_free (self);
}

BallastFlameBox *
ballast_flame_boxes_find_row (BallastFlameBoxes *self, guint row)
{
  for (guint i = 0; row != BALLAST_NONE && i < self->all->len; i++)
    if (ballast_flame_box_at (self, i)->row == row)
      return ballast_flame_box_at (self, i);
  return NULL;
}

BallastFlameBox *
ballast_flame_boxes_find_at (BallastFlameBoxes *self, guint level, double position)
{
  if (level >= ballast_flame_boxes_count_levels (self))
    return NULL;

  for (guint i = ballast_flame_boxes_get_level_start (self, level);
       i < ballast_flame_boxes_get_level_start (self, level + 1); i++)
    if (position >= ballast_flame_box_at (self, i)->left && position < ballast_flame_box_at (self, i)->right)
      return ballast_flame_box_at (self, i);
  return NULL;
}
