#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/*
 * What each line of one source file cost over the whole trial: its statements and samples, and the calls made from it.
 * A TAU timer, which has no lines, has its inclusive cost at its first line.
 */
#define BALLAST_TYPE_LINE_COSTS (ballast_line_costs_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastLineCosts, ballast_line_costs, BALLAST, LINE_COSTS, GObject)

/* @file is as the profile names it. */
BALLAST_EXPORT BallastLineCosts *ballast_line_costs_new (BallastTrial *trial, const char *file);

/* The lines that have a cost, in ascending order. */
BALLAST_EXPORT const guint *ballast_line_costs_get_lines (BallastLineCosts *self, guint *n_lines);

/* NaN for a line without a cost. */
BALLAST_EXPORT double ballast_line_costs_get_value (BallastLineCosts *self, guint line, const BallastMeasure *measure);
BALLAST_EXPORT double ballast_line_costs_get_share (BallastLineCosts *self, guint line, const BallastMeasure *measure);

/* For a tooltip; %NULL for a line without a cost. */
BALLAST_EXPORT char *ballast_line_costs_explain (BallastLineCosts *self, guint line, const BallastMeasure *measure);

G_END_DECLS
