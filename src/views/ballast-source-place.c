#include "views/ballast-source-place-private.h"

static gboolean
is_named (const char *file)
{
  return file != NULL && *file != '\0';
}

BallastSourcePlace
ballast_view_get_own_place (BallastView *view, guint row)
{
  const char *file = ballast_view_get_file (view, row);

  return is_named (file) ? (BallastSourcePlace){ file, ballast_view_get_line (view, row) }
                         : (BallastSourcePlace){ NULL };
}

BallastSourcePlace
ballast_view_get_call_place (BallastView *view, guint row)
{
  BallastSourcePlace place = { NULL };

  place.file = ballast_view_get_call_site (view, row, &place.line);
  return is_named (place.file) ? place : (BallastSourcePlace){ NULL };
}

/* A library's procedure has no source, but the code that calls it has. */
BallastSourcePlace
ballast_view_find_place_above (BallastView *view, guint row)
{
  if (ballast_view_get_kind (view) != BALLAST_VIEW_TOP_DOWN)
    return (BallastSourcePlace){ NULL };

  while ((row = ballast_view_get_parent (view, row)) != BALLAST_ROOT_ROW)
    {
      BallastSourcePlace call_site = ballast_view_get_call_place (view, row);
      BallastSourcePlace place = ballast_view_get_own_place (view, row);

      if (place.file != NULL || call_site.file != NULL)
        {
          place = place.file != NULL ? place : call_site;
          place.stand_in = ballast_view_get_name (view, row);
          return place;
        }
    }
  return (BallastSourcePlace){ NULL };
}

gboolean
ballast_trial_names_files (BallastTrial *trial)
{
  for (guint symbol = 0; symbol < ballast_trial_get_n_symbols (trial); symbol++)
    if (is_named (ballast_trial_get_symbol_file (trial, symbol)))
      return TRUE;
  return FALSE;
}
