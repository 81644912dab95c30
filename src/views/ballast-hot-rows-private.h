#pragma once

#include "views/ballast-view.h"

G_BEGIN_DECLS

/* The end of the hot path below @start, which may be @start itself. In Flat, the costliest line below it. */
guint ballast_view_find_hot_end (BallastView *view, guint start, const BallastMeasure *measure);

/* Where the costliest children lead from @start, however little of its cost they hold. */
guint ballast_view_find_costliest_end (BallastView *view, guint start, const BallastMeasure *measure);

/*
 * The costliest row of the line of source with the greatest exclusive cost in one procedure, or %BALLAST_NONE if no
 * line has any. @cost, which may be %NULL, gets that of all the line's rows there.
 */
guint ballast_view_find_hottest_line (BallastView *flat, const BallastMeasure *measure, double *cost);

/* Whether finding the hot end may take long even in haste: in Flat, a formula makes it visit every row. */
gboolean ballast_view_has_long_hot_search (BallastView *view);

G_END_DECLS
