#pragma once

#include "views/ballast-view.h"

G_BEGIN_DECLS

/* A place in the source. The texts belong to the trial, and the file is %NULL if there is no such place. */
typedef struct
{
  const char *file;
  guint line;
  /* If the row has no place of its own: the row above it whose place this is. */
  const char *stand_in;
} BallastSourcePlace;

BallastSourcePlace ballast_view_get_own_place (BallastView *view, guint row);
BallastSourcePlace ballast_view_get_call_place (BallastView *view, guint row);

/* That of the nearest row above that has one, in Top-down. */
BallastSourcePlace ballast_view_find_place_above (BallastView *view, guint row);

gboolean ballast_trial_names_files (BallastTrial *trial);

G_END_DECLS
