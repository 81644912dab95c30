#pragma once

#include <adwaita.h>

#include "ballast.h"

G_BEGIN_DECLS

/*
 * What stands beside a table and charts its selected row. The properties "quantity" and "order" say what is charted and
 * how, and "chart" is the result, or %NULL.
 */
#define BALLAST_TYPE_SIDE_PANE (ballast_side_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (BallastSidePane, ballast_side_pane, BALLAST, SIDE_PANE, AdwBin)

struct _BallastSidePaneClass
{
  AdwBinClass parent_class;

  void (*quantity_changed) (BallastSidePane *self);
  void (*order_changed) (BallastSidePane *self);
};

BallastQuantity ballast_side_pane_get_quantity (BallastSidePane *self);
BallastThreadOrder ballast_side_pane_get_order (BallastSidePane *self);
BallastChart *ballast_side_pane_get_chart (BallastSidePane *self);

/* Takes @chart, which may be %NULL, and titles it after its row and its profile. */
void ballast_side_pane_take_chart (BallastSidePane *self, BallastChart *chart, const char *row, const char *subject);

/* For a selection in @view. Another kind of view starts with its own quantity; quantity_changed() is not called. */
void ballast_side_pane_enter_view (BallastSidePane *self, BallastView *view);

G_END_DECLS
