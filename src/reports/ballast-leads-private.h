#pragma once

#include "reports/ballast-overview.h"

G_BEGIN_DECLS

/* One line at the top of the overview that answers a first question. Its text is NULL if there is no answer. */
typedef struct
{
  const char *title;
  char *text;
  guint symbol; /* of the procedure */
} BallastLead;

/* Of the work that findings with a saving are about, the procedure whose slowest thread is farthest above its mean. */
BallastLead ballast_find_worst_imbalance (BallastAnalysis *analysis, BallastScale scale);

/* The line of source with the greatest exclusive cost. It builds the Flat view, so call it in a thread. */
BallastLead ballast_find_hottest_line (BallastAnalysis *analysis);

void ballast_lead_clear (BallastLead *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastLead, ballast_lead_clear)

G_END_DECLS
