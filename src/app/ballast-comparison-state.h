#pragma once

#include "app/ballast-trial-lens.h"

G_BEGIN_DECLS

/*
 * What all pages of a comparison's tab share. Each trial has a lens of its own. The tool bar and the dialogs act on the
 * baseline's, and the others follow its filter and focus. A change of the baseline makes a new state and new pages.
 *
 * Signals: "comparison-changed" when the trials were filtered, focused or derived anew, or a pairing came or went;
 * "figures-changed" after that, and after a change of the pairing or the scale; "rules-changed"; "selection-changed";
 * "columns-changed"; and "refused", with the reason why a choice was taken back.
 *
 * To add a page, derive it from BallastPage, give it this state, and name it in add_pages() of
 * ballast-workspace-comparison.c, where it can also add "tab." actions. It should work in a BallastWorker, and only
 * while it is mapped. "tab.export-chart" acts on its get_chart(), and "tab.sort" and "tab.copy" on its get_table().
 * "tab.show-procedure", with a trial and its symbol as "(uu)", leads to a row of Flat.
 */
#define BALLAST_TYPE_COMPARISON_STATE (ballast_comparison_state_get_type ())
G_DECLARE_FINAL_TYPE (BallastComparisonState, ballast_comparison_state, BALLAST, COMPARISON_STATE, GObject)

/* @whole is of the trials as they were read. */
BallastComparisonState *ballast_comparison_state_new (BallastComparison *whole);

/* Takes on the filter, focus, metric and statistic of @old, whose trial @order[i] is trial i here. */
void ballast_comparison_state_take_over (BallastComparisonState *self, BallastComparisonState *old, const guint *order);

/* The trials as they were read; and as they are shown, which lags behind the lenses while they are at work. */
BallastComparison *ballast_comparison_state_get_whole (BallastComparisonState *self);
BallastComparison *ballast_comparison_state_get_comparison (BallastComparisonState *self);
BallastTrialLens *ballast_comparison_state_get_lens (BallastComparisonState *self, guint trial);
gboolean ballast_comparison_state_is_updating (BallastComparisonState *self);

/* Of the comparison as it is shown. %NULL, with the reason for people, if the trials' metrics cannot be paired. */
BallastPairing *ballast_comparison_state_get_pairing (BallastComparisonState *self, GError **error);

/* Sets a trial's metric against the baseline's current one; %BALLAST_NONE for the one that is suggested. */
void ballast_comparison_state_pair (BallastComparisonState *self, guint trial, guint metric);
guint ballast_comparison_state_get_pair (BallastComparisonState *self, guint trial);

BallastScale ballast_comparison_state_get_scale (BallastComparisonState *self);

/* The rules of the findings. */
BallastRules *ballast_comparison_state_get_rules (BallastComparisonState *self);

/* Such as "a ↔ b"; and, for the title of an export, "a ↔ b, only inside solve". */
char *ballast_comparison_state_dup_name (BallastComparisonState *self);
char *ballast_comparison_state_dup_subject (BallastComparisonState *self);

/* A text about one trial, and the notices of all, each with the trial's label. */
char *ballast_comparison_state_attribute (BallastComparisonState *self, guint trial, const char *text);
GStrv ballast_comparison_state_dup_notices (BallastComparisonState *self);

/*
 * The property "other": the trial that the flame graph sets against the baseline; at first the last. The graph has its
 * shape, unless the property "shows-baseline" is set.
 */
guint ballast_comparison_state_get_other (BallastComparisonState *self);

/* The properties "shows-both-sides" and "shows-calls": whether the trees have these columns. */
gboolean ballast_comparison_state_shows_both_sides (BallastComparisonState *self);
gboolean ballast_comparison_state_shows_calls (BallastComparisonState *self);

/* The view is %NULL until a row has been selected.  */
BallastAlignedView *ballast_comparison_state_get_selection (BallastComparisonState *self, guint *row);
void ballast_comparison_state_select (BallastComparisonState *self, BallastAlignedView *view, guint row);

G_END_DECLS
