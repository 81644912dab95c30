#pragma once

#include "formats/tau/ballast-tau-xml-parser-private.h"

G_BEGIN_DECLS

/* The statistics over threads that end a merged file. They are all that a summary-only file has. */
typedef struct _BallastTauStatistics BallastTauStatistics;

BallastTauStatistics *ballast_tau_statistics_new (void);
void ballast_tau_statistics_free (BallastTauStatistics *self);

/* Takes @profile. */
void ballast_tau_statistics_add (BallastTauStatistics *self, BallastTauXmlProfile *profile);

/* The sums, whose rows are the timers; and the means over all threads, whose rows of events are the user events. */
const BallastTauXmlProfile *ballast_tau_statistics_get_totals (const BallastTauStatistics *self);
const BallastTauXmlProfile *ballast_tau_statistics_get_means (const BallastTauStatistics *self);

gboolean ballast_tau_statistics_are_complete (const BallastTauStatistics *self);

/* 0 if the sums or the means are missing, and then nothing below may be called. */
guint ballast_tau_statistics_count_threads (const BallastTauStatistics *self);

/* Figures that the file does not hold are NaN. */
BallastSummary ballast_tau_statistics_summarize_timer (const BallastTauStatistics *self, guint id, guint column,
                                                       guint n_threads);

/* Returns how many threads triggered the event. */
guint ballast_tau_statistics_summarize_event (const BallastTauStatistics *self, guint id, guint n_threads,
                                              BallastEventRecord *record);

G_END_DECLS
