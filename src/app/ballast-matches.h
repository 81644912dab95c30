#pragma once

#include "app/ballast-row-list.h"

G_BEGIN_DECLS

/* These number the matches of @search from 0, as @rows shows them: zoomed, flattened and sorted, expanded or not. */
guint ballast_count_matches (BallastRowList *rows, BallastSearch *search);
guint ballast_get_match (BallastRowList *rows, BallastSearch *search, guint number);

/* The row's number, or %BALLAST_NONE if it is not one of them. */
guint ballast_get_match_number (BallastRowList *rows, BallastSearch *search, guint row);

/* The match after or before the selected row, wrapping round; %BALLAST_NONE if there is none. */
guint ballast_get_next_match (BallastRowList *rows, BallastSearch *search, gboolean forward);

G_END_DECLS
