#pragma once

#include "app/ballast-metric-list.h"

G_BEGIN_DECLS

/* A row of a BallastMetricList: the name, the unit and the description, and what the list's purpose adds. */
#define BALLAST_TYPE_METRIC_ROW (ballast_metric_row_get_type ())
G_DECLARE_FINAL_TYPE (BallastMetricRow, ballast_metric_row, BALLAST, METRIC_ROW, GtkBox)

GtkWidget *ballast_metric_row_new (BallastListPurpose purpose, BallastTrialState *state);

/* @trial is %NULL while the row is not in use. */
void ballast_metric_row_show (BallastMetricRow *self, BallastTrial *trial, guint metric);

/* Such as `$4`, or `$4 $5` where the sides have numbers of their own. */
char *ballast_dup_metric_numbers (BallastMetric *metric);

G_END_DECLS
