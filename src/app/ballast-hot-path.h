#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/*
 * Selects and expands the end of the hot path below the selected row. If the path ends at that row, it goes on through
 * the costliest children to a row that has none; and from such a row, it starts again at the top. In Flat, it leads to
 * the line with the greatest cost. In a comparison, the path is that of the change, and @measure plays no part.
 */
void ballast_follow_hot_path (BallastRowList *rows, const BallastMeasure *measure);

/* Selects and expands the end of the hot path from the top. */
void ballast_show_hot_path (BallastRowList *rows, const BallastMeasure *measure);

G_END_DECLS
