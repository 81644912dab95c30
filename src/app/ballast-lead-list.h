#pragma once

#include <adwaita.h>

#include "ballast.h"

G_BEGIN_DECLS

/* The Overview's worst imbalance and hottest line, each a row that leads there. It hides while it has neither. */
#define BALLAST_TYPE_LEAD_LIST (ballast_lead_list_get_type ())
G_DECLARE_FINAL_TYPE (BallastLeadList, ballast_lead_list, BALLAST, LEAD_LIST, AdwBin)

void ballast_lead_list_show (BallastLeadList *self, BallastAnalysis *analysis, BallastScale scale);

G_END_DECLS
