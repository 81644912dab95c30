#pragma once

#include <adwaita.h>

#include "ballast.h"

G_BEGIN_DECLS

/* A finding's words and chart, with buttons to its row, its threads and its source. */
#define BALLAST_TYPE_FINDING_CARD (ballast_finding_card_get_type ())
G_DECLARE_FINAL_TYPE (BallastFindingCard, ballast_finding_card, BALLAST, FINDING_CARD, AdwBin)

GtkWidget *ballast_finding_card_new (BallastOverview *overview, BallastFinding *finding);

G_END_DECLS
