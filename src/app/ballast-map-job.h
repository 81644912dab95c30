#pragma once

#include "app/ballast-thread-maps.h"

G_BEGIN_DECLS

/* The work that one chart of the Threads page needs, for a worker thread. */
typedef struct
{
  BallastTrial *trial;
  guint metric;
  /* %NULL for a metric that has none. */
  BallastAnalysis *analysis;
  BallastMapOptions options;
  GCancellable *cancellable;

  /* These are made unless an earlier job's are given. The error is why there is no matrix. */
  BallastThreadMatrix *matrix;
  BallastThreadGroups *groups;
  GError *matrix_error;
  GArray *procedures;

  /* What the kind of chart takes, or the reason why it cannot be had. */
  BallastLineup *lineup;
  BallastMessages *messages;
  BallastVariable *variables[2];
  GError *error;
} BallastMapJob;

/* Fills in the suggested procedures of the options' axes. */
void ballast_map_job_run (gpointer data);
void ballast_map_job_free (gpointer data);

/* For a job that ran without an error. @subject names the trial in the chart's title. */
BallastMapChart *ballast_map_job_create_chart (const BallastMapJob *job, const char *subject);

/* How many axes the user chooses for a kind of chart. */
guint ballast_map_kind_count_axes (BallastMapKind kind);

G_END_DECLS
