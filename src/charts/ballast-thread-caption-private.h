#pragma once

#include "charts/ballast-legend-private.h"
#include "model/ballast-series.h"
#include "model/ballast-trial.h"
#include "model/ballast-units.h"

G_BEGIN_DECLS

/* What a per-thread chart is of, and the words that go with it. */
typedef struct
{
  BallastTrial *trial;
  BallastSeries *series;
  BallastMetric *metric;
  BallastQuantity quantity;
  BallastScale scale;
  /* Beside a finding: few words, and only the mean that the finding uses, that of the threads that ran it. */
  gboolean is_brief;
} BallastThreadCaption;

gboolean ballast_thread_caption_is_count (const BallastThreadCaption *self);
char *ballast_thread_caption_format (const BallastThreadCaption *self, double value);

/* The title of a value axis that reaches @highest, and in @unit what 1 on that axis stands for. */
char *ballast_thread_caption_dup_axis_title (const BallastThreadCaption *self, double highest, double *unit);

/* The thread that stands out, or %BALLAST_NONE if all are alike. */
guint ballast_thread_caption_get_worst (const BallastThreadCaption *self);

/* Whether the mean of the threads that ran the row is another than that of all with a value. */
gboolean ballast_thread_caption_has_second_mean (const BallastThreadCaption *self);

/* The mean of all threads with a value, or NaN if it is not shown. */
double ballast_thread_caption_get_mean (const BallastThreadCaption *self);

/* A thread's name, host, value and ratio to the mean. */
char *ballast_thread_caption_describe (const BallastThreadCaption *self, guint thread);

/* Adds the slowest thread, the means, and the @chosen thread unless that is %BALLAST_NONE. */
void ballast_thread_caption_fill_legend (const BallastThreadCaption *self, BallastLegend *legend, guint chosen);

G_END_DECLS
