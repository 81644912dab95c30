#pragma once

#include "analysis/ballast-messages.h"
#include "charts/ballast-map-chart.h"

G_BEGIN_DECLS

/**
 * BallastMessageQuantity:
 * @BALLAST_MESSAGE_QUANTITY_BYTES: the bytes sent
 * @BALLAST_MESSAGE_QUANTITY_COUNT: the number of messages
 * @BALLAST_MESSAGE_QUANTITY_SIZE: their mean size
 */
typedef enum
{
  BALLAST_MESSAGE_QUANTITY_BYTES,
  BALLAST_MESSAGE_QUANTITY_COUNT,
  BALLAST_MESSAGE_QUANTITY_SIZE,
} BallastMessageQuantity;

/* A column for each sender and a row for each receiver. What is picked in it are the senders' threads. */
#define BALLAST_TYPE_MESSAGE_CHART (ballast_message_chart_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastMessageChart, ballast_message_chart, BALLAST, MESSAGE_CHART, BallastMapChart)

BALLAST_EXPORT BallastMessageChart *ballast_message_chart_new (BallastMessages *messages);
BALLAST_EXPORT void ballast_message_chart_set_quantity (BallastMessageChart *self, BallastMessageQuantity quantity);

G_END_DECLS
