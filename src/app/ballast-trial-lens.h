#pragma once

#include "app/ballast-derived-metrics.h"
#include "app/ballast-filter-rules.h"
#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

/*
 * Makes the trial that a tab shows: the base trial, filtered and focused in a thread, and then with the chosen threads
 * and the derived metrics. The signal "changed" follows a change of the rules or the focus, and each new trial;
 * "rules-changed" only the first; and "refused" gives the reason why a restriction was taken back. The property
 * "hides-runtimes" is that of the rules.
 */
#define BALLAST_TYPE_TRIAL_LENS (ballast_trial_lens_get_type ())
G_DECLARE_FINAL_TYPE (BallastTrialLens, ballast_trial_lens, BALLAST, TRIAL_LENS, GObject)

BallastTrialLens *ballast_trial_lens_new (BallastTrialState *state);

/* From now on, a rule that names a procedure of any trial of @comparison hits that procedure in this @trial too. */
void ballast_trial_lens_join (BallastTrialLens *self, BallastComparison *comparison, guint trial);

BallastTrialState *ballast_trial_lens_get_state (BallastTrialLens *self);
BallastSaved *ballast_trial_lens_get_saved (BallastTrialLens *self);
BallastDerivedMetrics *ballast_trial_lens_get_metrics (BallastTrialLens *self);

/* The trial as shown, without the derived metrics. */
BallastTrial *ballast_trial_lens_get_filtered (BallastTrialLens *self);

/* The focus of the trial that is shown, which follows the state's. */
guint ballast_trial_lens_get_shown_focus (BallastTrialLens *self);

const BallastFilterRules *ballast_trial_lens_get_rules (BallastTrialLens *self);
void ballast_trial_lens_set_rules (BallastTrialLens *self, const BallastFilterRules *rules);

/* Whether the trial that is shown is still that of earlier rules. */
gboolean ballast_trial_lens_is_filtering (BallastTrialLens *self);

/* How many scopes the rules hit, and the notices that they added to the trial's. */
guint ballast_trial_lens_count_hits (BallastTrialLens *self);
const char *const *ballast_trial_lens_get_filter_notices (BallastTrialLens *self);

/* The base trial's notices, after those about derived metrics. */
GStrv ballast_trial_lens_dup_notices (BallastTrialLens *self);

G_END_DECLS
