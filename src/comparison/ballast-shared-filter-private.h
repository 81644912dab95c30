#pragma once

#include "comparison/ballast-comparison.h"
#include "views/ballast-filter.h"

G_BEGIN_DECLS

/*
 * What @filter means for one @trial. A full name can hold a place in the source, which moves between versions: a rule
 * that spells out any trial's full name of some code gets a twin with this trial's.
 */
BallastFilter *ballast_comparison_adapt_filter (BallastComparison *self, BallastFilter *filter, guint trial);

G_END_DECLS
