#pragma once

#include "charts/ballast-flame-widths-private.h"

#include <pango/pango.h>

G_BEGIN_DECLS

typedef struct
{
  guint row;         /* BALLAST_NONE for the box that gathers siblings too narrow to draw */
  guint n_gathered;  /* how many those are */
  guint parent;      /* the index of a box, or BALLAST_NONE */
  guint first_child; /* likewise */
  guint level;
  BallastFlameGaps gaps;
  double value;
  double left; /* from 0 to 1 */
  double right;

  /* For whoever draws it. */
  guint8 shade;
  guint8 has_shade;
  guint8 is_match;
  PangoLayout *label;
} BallastFlameBox;

/* The boxes of a graph, level by level and from left to right. First come the top row's ancestors, one a level. */
typedef struct
{
  GArray *all;
  GArray *level_starts; /* one more than there are levels */
  guint top;            /* the index of the top row's box, which is also its level */
  BallastFlameGaps gaps;
} BallastFlameBoxes;

/* Goes down at most @max_depth levels from @top, through the rows that are at least 1 in @resolution of its width. */
BallastFlameBoxes *ballast_flame_boxes_new (const BallastFlameWidths *widths, guint top, int resolution,
                                            guint max_depth);
void ballast_flame_boxes_free (BallastFlameBoxes *self);

/* Both give NULL if there is no such box. */
BallastFlameBox *ballast_flame_boxes_find_row (BallastFlameBoxes *self, guint row);
BallastFlameBox *ballast_flame_boxes_find_at (BallastFlameBoxes *self, guint level, double position);

static inline BallastFlameBox *
ballast_flame_box_at (BallastFlameBoxes *self, guint index)
{
  return &g_array_index (self->all, BallastFlameBox, index);
}

static inline guint
ballast_flame_boxes_count_levels (BallastFlameBoxes *self)
{
  return self->level_starts->len - 1;
}

static inline guint
ballast_flame_boxes_get_level_start (BallastFlameBoxes *self, guint level)
{
  return g_array_index (self->level_starts, guint32, level);
}

G_END_DECLS
