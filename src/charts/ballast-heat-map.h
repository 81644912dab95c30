#pragma once

#include "analysis/ballast-lineup.h"
#include "charts/ballast-map-chart.h"

G_BEGIN_DECLS

/**
 * BallastHeat:
 * @BALLAST_HEAT_COST: the cost, on one scale for all procedures
 * @BALLAST_HEAT_DIFFERENCE: how far the cost lies above or below the procedure's mean
 */
typedef enum
{
  BALLAST_HEAT_COST,
  BALLAST_HEAT_DIFFERENCE,
} BallastHeat;

/* A row for each procedure and a column for each thread, coloured by cost. */
#define BALLAST_TYPE_HEAT_MAP (ballast_heat_map_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastHeatMap, ballast_heat_map, BALLAST, HEAT_MAP, BallastMapChart)

BALLAST_EXPORT BallastHeatMap *ballast_heat_map_new (BallastLineup *lineup);
BALLAST_EXPORT void ballast_heat_map_set_heat (BallastHeatMap *self, BallastHeat heat);

G_END_DECLS
