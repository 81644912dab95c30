#pragma once

#include "charts/ballast-chart.h"
#include "comparison/ballast-aligned-view.h"
#include "views/ballast-search.h"

G_BEGIN_DECLS

/**
 * BallastFlameColor:
 * @BALLAST_FLAME_COLOR_MODULE: by load module; by file or TAU group in a profile that names no modules
 * @BALLAST_FLAME_COLOR_IMBALANCE: by the greatest value on any thread over the mean
 */
typedef enum
{
  BALLAST_FLAME_COLOR_MODULE,
  BALLAST_FLAME_COLOR_IMBALANCE,
} BallastFlameColor;

/**
 * BallastFlameStep:
 * @BALLAST_FLAME_STEP_LEFT: to the previous box of the same level
 * @BALLAST_FLAME_STEP_RIGHT: to the next box of the same level
 * @BALLAST_FLAME_STEP_UP: to the parent
 * @BALLAST_FLAME_STEP_DOWN: to the widest child
 */
typedef enum
{
  BALLAST_FLAME_STEP_LEFT,
  BALLAST_FLAME_STEP_RIGHT,
  BALLAST_FLAME_STEP_UP,
  BALLAST_FLAME_STEP_DOWN,
} BallastFlameStep;

/*
 * A view's rows as boxes as wide as their cost, each below its parent, under a legend and an axis. The first box is
 * the total, %BALLAST_ROOT_ROW. Where there can be no graph, it draws the reason. Setters emit "changed" if they change
 * something. The layout is kept until the width changes, and only what lies in the cairo clip is drawn.
 */
#define BALLAST_TYPE_FLAME_GRAPH (ballast_flame_graph_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastFlameGraph, ballast_flame_graph, BALLAST, FLAME_GRAPH, BallastChart)

BALLAST_EXPORT BallastFlameGraph *ballast_flame_graph_new (BallastView *view, const BallastMeasure *measure);

/* Its view is one trial's own, and its colours are the change, whatever ballast_flame_graph_set_color() says. */
BALLAST_EXPORT BallastFlameGraph *ballast_flame_graph_new_differential (BallastAlignedView *view,
                                                                        BallastPairing *pairing, guint other,
                                                                        gboolean shows_baseline);
BALLAST_EXPORT BallastView *ballast_flame_graph_get_view (BallastFlameGraph *self);

/* Why there is no graph, or %NULL if there is one. */
BALLAST_EXPORT char *ballast_flame_graph_dup_problem (BallastFlameGraph *self);

BALLAST_EXPORT void ballast_flame_graph_set_scale (BallastFlameGraph *self, BallastScale scale);
BALLAST_EXPORT void ballast_flame_graph_set_color (BallastFlameGraph *self, BallastFlameColor color);

/* At most this many levels below the top row. */
BALLAST_EXPORT void ballast_flame_graph_set_max_depth (BallastFlameGraph *self, guint n_levels);

/* A search of the same view, or %NULL. Its matches stand out, and the legend gives their share. */
BALLAST_EXPORT void ballast_flame_graph_set_search (BallastFlameGraph *self, BallastSearch *search);

/* Zooms: the row fills the width, below its ancestors. %BALLAST_ROOT_ROW shows all. */
BALLAST_EXPORT void ballast_flame_graph_set_top (BallastFlameGraph *self, guint row);
BALLAST_EXPORT guint ballast_flame_graph_get_top (BallastFlameGraph *self);

/* Any row of the view, or %BALLAST_NONE. */
BALLAST_EXPORT void ballast_flame_graph_set_selected (BallastFlameGraph *self, guint row);
BALLAST_EXPORT guint ballast_flame_graph_get_selected (BallastFlameGraph *self);
BALLAST_EXPORT void ballast_flame_graph_set_hovered (BallastFlameGraph *self, guint row);

BALLAST_EXPORT gboolean ballast_flame_graph_prepare (BallastFlameGraph *self, int width);

/* The height that shows every level at this width. It is bounded: deeper levels need zooming in. */
BALLAST_EXPORT int ballast_flame_graph_get_natural_height (BallastFlameGraph *self, int width);

/* The row at a point, which can be %BALLAST_ROOT_ROW, or %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_flame_graph_pick (BallastFlameGraph *self, int width, double x, double y);

/* Where a row is drawn, so as to scroll to it. Fails if it has no box. */
BALLAST_EXPORT gboolean ballast_flame_graph_get_box (BallastFlameGraph *self, int width, guint row,
                                                     cairo_rectangle_int_t *box);

/* The box that an arrow key leads to: @row itself at an edge, and the top row if @row has no box. */
BALLAST_EXPORT guint ballast_flame_graph_step (BallastFlameGraph *self, int width, guint row, BallastFlameStep step);

/* As ballast_chart_export(), as high as the graph needs. */
BALLAST_EXPORT gboolean ballast_flame_graph_export_whole (BallastFlameGraph *self, const char *path, int width,
                                                          GError **error);

G_END_DECLS
