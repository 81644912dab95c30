#pragma once

#include <gtksourceview/gtksource.h>

#include "app/ballast-listing.h"

G_BEGIN_DECLS

/* Beside each line of a listing: its cost over a bar of its share, and its number. */
#define BALLAST_TYPE_COST_GUTTER (ballast_cost_gutter_get_type ())
G_DECLARE_FINAL_TYPE (BallastCostGutter, ballast_cost_gutter, BALLAST, COST_GUTTER, GtkSourceGutterRenderer)

/* The number of @marked_line stands out, unless that is 0. */
void ballast_cost_gutter_show (BallastCostGutter *self, BallastListing *listing, guint marked_line);

G_END_DECLS
