#pragma once

#include "charts/ballast-chart-private.h"
#include "charts/ballast-flame-boxes-private.h"
#include "charts/ballast-flame-graph.h"

G_BEGIN_DECLS

/* A box's shade is the index of a hue or of a class of imbalance, or else one of these. */
enum
{
  BALLAST_FLAME_N_HUES = 7,
  BALLAST_FLAME_SHADE_OTHER = BALLAST_FLAME_N_HUES,
  BALLAST_FLAME_SHADE_NONE,
};

/* An entry of the legend: a swatch, unless its shade is BALLAST_FLAME_SHADE_NONE, and its words. */
typedef struct
{
  guint shade;
  PangoLayout *layout;
  int x;
  int y;
} BallastFlameKey;

typedef struct
{
  BallastAlignedView *view; /* NULL unless the graph is differential */
  BallastPairing *pairing;
  guint other;
  guint shown;
} BallastFlameChanges;

struct _BallastFlameGraph
{
  BallastChart parent_instance;

  BallastFlameWidths widths;
  BallastFlameChanges changes;
  gboolean replaces_statistic;
  BallastScale scale;
  BallastFlameColor color;
  guint max_depth;
  guint top;
  guint selected;
  guint hovered;
  BallastSearch *search;
  double matched; /* NaN until it is needed */

  gboolean has_modules;
  char *hue_names[BALLAST_FLAME_N_HUES]; /* kept from one layout to the next, so that zooming changes few colours */

  /* The layout, for one width and font. Without boxes it is still to be made. */
  BallastFlameBoxes *boxes;
  int width;
  guint font_serial;

  /* See ballast_flame_graph_prepare(). */
  gboolean is_hasty;
  gboolean awaits_figures;
  GArray *keys;
  PangoLayout *notes;
  guint n_levels;
  int line_height;
  int level_height;
  int axis_y;
  int boxes_y;
  int notes_y;
  int height;
};

static inline BallastTrial *
ballast_flame_graph_get_trial (BallastFlameGraph *self)
{
  return ballast_view_get_trial (self->widths.view);
}

static inline BallastMetric *
ballast_flame_graph_get_metric (BallastFlameGraph *self)
{
  return ballast_trial_get_metric (ballast_flame_graph_get_trial (self), self->widths.measure.metric);
}

/* ballast-flame-graph-layout.c */
void ballast_flame_graph_lay_out (BallastFlameGraph *self, int width);
cairo_rectangle_int_t ballast_flame_graph_place_box (BallastFlameGraph *self, const BallastFlameBox *box);
void ballast_flame_graph_add_key (BallastFlameGraph *self, guint shade, const char *text);

/* ballast-flame-graph-changes.c */
void ballast_flame_changes_add_keys (BallastFlameGraph *self);
guint ballast_flame_changes_get_shade (BallastFlameGraph *self, guint row);
guint32 ballast_flame_changes_get_rgb (guint shade, guint32 otherwise);
char *ballast_flame_changes_dup_note (BallastFlameGraph *self);
char *ballast_flame_changes_describe (BallastFlameGraph *self, guint row);

/* ballast-flame-graph-colors.c */
gboolean ballast_flame_trial_has_modules (BallastTrial *trial);
void ballast_flame_graph_choose_colors (BallastFlameGraph *self);
guint ballast_flame_graph_get_shade (BallastFlameGraph *self, BallastFlameBox *box);
guint32 ballast_flame_graph_get_rgb (BallastFlameGraph *self, guint shade);

/* ballast-flame-graph-draw.c */
void ballast_flame_graph_draw (BallastChart *chart, cairo_t *cr, int width, int height, BallastPalette palette);

/* ballast-flame-graph-words.c. All but the first need the layout. */
char *ballast_flame_graph_dup_matches (BallastFlameGraph *self);
char *ballast_flame_graph_dup_axis_title (BallastFlameGraph *self, double *unit);
char *ballast_flame_graph_dup_notes (BallastFlameGraph *self);
char *ballast_flame_graph_dup_box_name (BallastFlameGraph *self, const BallastFlameBox *box);
char *ballast_flame_graph_describe_box (BallastFlameGraph *self, const BallastFlameBox *box);
char *ballast_flame_graph_describe (BallastFlameGraph *self);

/* ballast-flame-graph.c. A differential graph's haste is that of all its trials. */
guint ballast_flame_graph_begin_haste (BallastFlameGraph *self);
gboolean ballast_flame_graph_end_haste (BallastFlameGraph *self, guint mark);

G_END_DECLS
