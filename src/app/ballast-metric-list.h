#pragma once

#include <adwaita.h>

#include "app/ballast-trial-state.h"

G_BEGIN_DECLS

typedef enum
{
  /* Marks the current metric. */
  BALLAST_LIST_TO_CHOOSE,
  /* Has a check box for each side, which shows or hides its column. */
  BALLAST_LIST_FOR_COLUMNS,
  /* Shows each metric's $n. */
  BALLAST_LIST_FOR_FORMULAS,
} BallastListPurpose;

/* A trial's metrics under a search entry, without the empty ones unless asked. It emits "activated" with a metric. */
#define BALLAST_TYPE_METRIC_LIST (ballast_metric_list_get_type ())
G_DECLARE_FINAL_TYPE (BallastMetricList, ballast_metric_list, BALLAST, METRIC_LIST, GtkBox)

/* With %NULL for @trial, it lists the state's. */
void ballast_metric_list_set_up (BallastMetricList *self, BallastListPurpose purpose, BallastTrialState *state,
                                 BallastTrial *trial);

G_END_DECLS
