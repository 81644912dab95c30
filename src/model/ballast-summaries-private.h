#pragma once

#include "model/ballast-packer-private.h"

G_BEGIN_DECLS

/* One column of one slot, over the threads that ran it. An unknown figure is NaN. */
typedef struct
{
  double sum;
  double squares; /* of the deviations from the mean of those threads */
  double min;
  double max;
  guint32 n_ran;
  guint32 worst; /* the thread with the maximum, or BALLAST_NONE */
} BallastSummary;

/* Summarises @values, of which @worst is then a position. */
BallastSummary ballast_summary_of (const double *values, guint n_values);

/* The statistic over @n_threads, of which those that did not run the scope count as 0. */
double ballast_summary_get_statistic (const BallastSummary *self, BallastStatistic statistic, guint n_threads);

/* A summary for each slot and column. A column takes memory only for the figures that it has. */
typedef struct _BallastSummaries BallastSummaries;

BallastSummaries *ballast_summaries_new (guint n_columns);
void ballast_summaries_free (BallastSummaries *self);
BallastSummary ballast_summaries_get (const BallastSummaries *self, guint slot, guint column);
double ballast_summaries_get_sum (const BallastSummaries *self, guint slot, guint column);
void ballast_summaries_set (BallastSummaries *self, guint slot, guint column, const BallastSummary *summary);
gboolean ballast_summaries_has_statistic (const BallastSummaries *self, guint column, BallastStatistic statistic);
void ballast_summaries_merge (BallastSummaries *self, guint slot, guint column, const BallastSummary *summary);

/* Replaces each worst thread t by @new_index[t]. */
void ballast_summaries_renumber_threads (BallastSummaries *self, const guint32 *new_index);

/* Unpacking fills a column that is still empty. */
void ballast_summaries_pack (const BallastSummaries *self, guint column, BallastPacker *packer);
void ballast_summaries_unpack (BallastSummaries *self, guint column, BallastUnpacker *unpacker, guint n_threads);

G_END_DECLS
