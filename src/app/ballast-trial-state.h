#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/*
 * What all pages of a tab share: the properties "metric", "statistic" and "scale", and the selected row. The signal
 * "figures-changed" follows a change of the measure or the scale, and "selection-changed" one of the row.
 */
#define BALLAST_TYPE_TRIAL_STATE (ballast_trial_state_get_type ())
G_DECLARE_FINAL_TYPE (BallastTrialState, ballast_trial_state, BALLAST, TRIAL_STATE, GObject)

BallastTrialState *ballast_trial_state_new (BallastTrial *trial);
BallastTrial *ballast_trial_state_get_trial (BallastTrialState *self);
const BallastMeasure *ballast_trial_state_get_measure (BallastTrialState *self);
BallastScale ballast_trial_state_get_scale (BallastTrialState *self);

/* A value of the current metric, in the current scale. */
char *ballast_trial_state_format (BallastTrialState *self, BallastQuantity quantity, double value);

/* Whether there are several threads, and the current metric has a value for each. */
gboolean ballast_trial_state_can_choose_thread (BallastTrialState *self);

/* The one thread whose values are shown. %BALLAST_NONE stands for the statistic that was last chosen. */
guint ballast_trial_state_get_thread (BallastTrialState *self);
void ballast_trial_state_set_thread (BallastTrialState *self, guint thread);

/* The view is %NULL until a row has been selected. */
BallastView *ballast_trial_state_get_selection (BallastTrialState *self, guint *row);
void ballast_trial_state_select (BallastTrialState *self, BallastView *view, guint row);

G_END_DECLS
