#pragma once

#include "app/ballast-page.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/* Top-down, Callers or Flat. The view is built in a task when the page is first shown. */
#define BALLAST_TYPE_TREE_PAGE (ballast_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (BallastTreePage, ballast_tree_page, BALLAST, TREE_PAGE, BallastPage)

BallastPage *ballast_tree_page_new (BallastTrialState *state, BallastViewKind kind);

G_END_DECLS
