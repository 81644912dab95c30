#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/* Analyses one metric of a trial in a thread, once somebody asks for the result. The signal "finished" follows. */
#define BALLAST_TYPE_ANALYST (ballast_analyst_get_type ())
G_DECLARE_FINAL_TYPE (BallastAnalyst, ballast_analyst, BALLAST, ANALYST, GObject)

BallastAnalyst *ballast_analyst_new (void);

/* Returns whether the subject is another than before. The analysis of the old one is then dropped. */
gboolean ballast_analyst_set_subject (BallastAnalyst *self, BallastTrial *trial, guint metric, BallastRules *rules);

/* %NULL with %G_IO_ERROR_PENDING until it is made, and with the reason if it cannot be. */
BallastAnalysis *ballast_analyst_get_analysis (BallastAnalyst *self, GError **error);

G_END_DECLS
