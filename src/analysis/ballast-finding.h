#pragma once

#include "model/ballast-series.h"

G_BEGIN_DECLS

/* What one rule has to say about one cause. Immutable. A figure that does not apply, or is not known, is NaN. */
#define BALLAST_TYPE_FINDING (ballast_finding_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastFinding, ballast_finding, BALLAST, FINDING, GObject)

BALLAST_EXPORT const char *ballast_finding_get_rule (BallastFinding *self);

/* Plain text for people: a headline, and the sentences with the figures and the advice. */
BALLAST_EXPORT const char *ballast_finding_get_title (BallastFinding *self);
BALLAST_EXPORT const char *ballast_finding_get_message (BallastFinding *self);

/* The sentences untranslated, and the same in every locale. */
BALLAST_EXPORT const char *ballast_finding_get_portable_message (BallastFinding *self);

BALLAST_EXPORT gboolean ballast_finding_is_about_run (BallastFinding *self);

/* The procedure that it is about, and the waits that mirror it or the procedures that share its cause. */
BALLAST_EXPORT guint ballast_finding_get_symbol (BallastFinding *self);
BALLAST_EXPORT const char *ballast_finding_get_scope (BallastFinding *self);
BALLAST_EXPORT const guint *ballast_finding_get_related (BallastFinding *self, guint *n_symbols);

/* How many threads the figures are over; and the worst one's index, or %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_finding_get_n_threads (BallastFinding *self);
BALLAST_EXPORT guint ballast_finding_get_worst_thread (BallastFinding *self);
BALLAST_EXPORT double ballast_finding_get_cv (BallastFinding *self);
BALLAST_EXPORT double ballast_finding_get_share (BallastFinding *self);

/* The most that mending it can gain, in the metric's unit. */
BALLAST_EXPORT double ballast_finding_get_saving (BallastFinding *self);

/* The cost that it is about on each thread, for its chart, with a name for that cost; %NULL without per-thread values.
 */
BALLAST_EXPORT BallastSeries *ballast_finding_get_series (BallastFinding *self);
BALLAST_EXPORT const char *ballast_finding_get_series_title (BallastFinding *self);

/* For a drift, whose series is each thread's excess: the context whose signatures show it. Else %BALLAST_NONE. */
BALLAST_EXPORT guint ballast_finding_get_context (BallastFinding *self, double *start);

G_END_DECLS
