#pragma once

#include <adwaita.h>

#include "app/ballast-code-view.h"

G_BEGIN_DECLS

/* Finds text in a code view, as it is typed. The bar is hidden until it is opened. */
#define BALLAST_TYPE_FIND_BAR (ballast_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (BallastFindBar, ballast_find_bar, BALLAST, FIND_BAR, AdwBin)

/* @view must last as long as the bar. */
void ballast_find_bar_set_view (BallastFindBar *self, BallastCodeView *view);
void ballast_find_bar_open (BallastFindBar *self);

G_END_DECLS
