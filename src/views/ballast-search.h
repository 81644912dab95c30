#pragma once

#include "views/ballast-view.h"

G_BEGIN_DECLS

/**
 * BallastSearchMode:
 * @BALLAST_SEARCH_TEXT: the name contains the text
 * @BALLAST_SEARCH_GLOB: the whole name fits a pattern with `*` and `?`
 * @BALLAST_SEARCH_REGEX: the name contains a match of a regular expression
 *
 * Each is tried on a row's name and full name, in any letter case.
 */
typedef enum
{
  BALLAST_SEARCH_TEXT,
  BALLAST_SEARCH_GLOB,
  BALLAST_SEARCH_REGEX,
} BallastSearchMode;

/*
 * The rows of a view that match, expanded or not. They are counted and numbered below a row, usually
 * %BALLAST_ROOT_ROW, in the order in which a table with that sorting shows them. Callers is searched at its top level,
 * where every procedure stands.
 */
#define BALLAST_TYPE_SEARCH (ballast_search_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastSearch, ballast_search, BALLAST, SEARCH, GObject)

/* Fails with %BALLAST_ERROR_FORMULA on a mistaken regular expression. */
BALLAST_EXPORT BallastSearch *ballast_search_new (BallastView *view, const char *text, BallastSearchMode mode,
                                                  GError **error);
BALLAST_EXPORT BallastView *ballast_search_get_view (BallastSearch *self);
BALLAST_EXPORT void ballast_search_set_order (BallastSearch *self, const BallastMeasure *measure, BallastSortKey key,
                                              gboolean descending);

/* For any row of the search's view. */
BALLAST_EXPORT gboolean ballast_search_matches (BallastSearch *self, guint row);
BALLAST_EXPORT guint ballast_search_count (BallastSearch *self, guint top);

/* The number of matches below @top that come before @row; and the match with a given number. */
BALLAST_EXPORT guint ballast_search_count_before (BallastSearch *self, guint top, guint row);
BALLAST_EXPORT guint ballast_search_get_match (BallastSearch *self, guint top, guint number);

/* The next or previous match, wrapping round; %BALLAST_NONE if there is none. @row may be %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_search_step (BallastSearch *self, guint top, guint row, gboolean forward);

G_END_DECLS
