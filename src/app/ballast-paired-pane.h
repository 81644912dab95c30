#pragma once

#include "app/ballast-side-pane.h"
#include "app/ballast-comparison-state.h"

G_BEGIN_DECLS

/* The selected row of a comparison: its name, its change, and each trial's per-thread chart on one scale. */
#define BALLAST_TYPE_PAIRED_PANE (ballast_paired_pane_get_type ())
G_DECLARE_FINAL_TYPE (BallastPairedPane, ballast_paired_pane, BALLAST, PAIRED_PANE, BallastSidePane)

BallastPairedPane *ballast_paired_pane_new (BallastComparisonState *state);

G_END_DECLS
