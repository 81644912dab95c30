#pragma once

#include "charts/ballast-keys-private.h"
#include "charts/ballast-legend-private.h"
#include "charts/ballast-plot-private.h"

G_BEGIN_DECLS

enum
{
  BALLAST_X,
  BALLAST_Y,
  BALLAST_N_AXES,
};

/* A part of an axis, on which the whole chart reaches from 0, at the left or the top, to 1. */
typedef struct
{
  double from;
  double to;
} BallastSpan;

/* The values that a whole axis covers. Its ticks count in multiples of @unit; with 0, the chart draws its own labels.
 */
typedef struct
{
  BallastPlotRange range;
  char *title; /* nullable */
} BallastRuler;

/* Where the parts of a chart of all threads stand, at one size and zoom. */
typedef struct
{
  BallastChart *chart;
  BallastPalette palette;
  int width;
  int height;
  BallastSpan view[BALLAST_N_AXES];

  /* The chart states these. */
  BallastRuler rulers[BALLAST_N_AXES];
  int label_width; /* of its own labels on the left */
  int headroom;
  int max_height; /* of the plot; 0 for any */
  BallastKeys *keys;
  BallastLegend *legend;

  BallastPlot plot; /* only its rectangle and line height are used */
  int keys_y;
  int legend_y;
  int status_y;
} BallastFrame;

void ballast_frame_init (BallastFrame *self, BallastChart *chart, int width, int height, BallastPalette palette,
                         const BallastSpan *view);
void ballast_frame_clear (BallastFrame *self);

/* The first follows the rulers, and the second the keys and the legend. It fails if there is no room for marks. */
void ballast_frame_fit_width (BallastFrame *self);
gboolean ballast_frame_fit_height (BallastFrame *self);

/* Between pixels, places from 0 to 1, and a ruler's values. */
double ballast_frame_to_pixel (const BallastFrame *self, guint axis, double place);
double ballast_frame_to_place (const BallastFrame *self, guint axis, double pixel);
double ballast_frame_locate (const BallastFrame *self, guint axis, double value);

/* The rulers' ticks, grid lines and titles. */
void ballast_frame_draw_rulers (const BallastFrame *self, cairo_t *cr);

/* The spans between two points; without @has_height, all that is in view from top to bottom. */
void ballast_frame_get_range (const BallastFrame *frame, double x0, double y0, double x1, double y1,
                              gboolean has_height, BallastSpan *spans);
void ballast_frame_draw_box (const BallastFrame *frame, cairo_t *cr, const BallastSpan *spans, double margin,
                             gboolean is_filled);

/* One line of text in the current colour, shortened to @room. */
void ballast_frame_show_text (const BallastFrame *self, cairo_t *cr, const char *text, double x, double y,
                              double x_align, int room);

/* Items side by side along an axis, on whole pixels: a slot for each or, where they outnumber the pixels, for several.
 */
typedef struct
{
  const BallastFrame *frame;
  guint axis;
  guint n_items;
  guint first; /* the items in view */
  guint end;
  guint n_slots;
  double pitch; /* pixels for each item */
  gboolean is_dense;
} BallastStrip;

typedef struct
{
  guint begin;
  guint end;
  double from;
  double to;
} BallastStripSlot;

void ballast_strip_init (BallastStrip *self, const BallastFrame *frame, guint axis, guint n_items);
BallastStripSlot ballast_strip_get_slot (const BallastStrip *self, guint slot);
guint ballast_strip_get_slot_of (const BallastStrip *self, guint item);
guint ballast_strip_get_slot_at (const BallastStrip *self, double pixel);

/* As many of the items' names as have room. */
typedef char *(*BallastNameFunc) (gpointer data, guint item);
void ballast_strip_draw_labels (const BallastStrip *self, cairo_t *cr, BallastNameFunc dup_name, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastFrame, ballast_frame_clear)

G_END_DECLS
