#pragma once

#include "cli/ballast-lens.h"

G_BEGIN_DECLS

/* The options that every kind of chart has. */
typedef struct
{
  BallastCommand *command;
  BallastLens *lens;
  char *output;
  char *title;
  char *scope;
  char *metric_text;
  char *thread_text;
  char *unit_text;
  char *width_text;

  guint width;
  guint scale;
  BallastMeasure measure;
} BallastChartRequest;

void ballast_chart_request_clear (BallastChartRequest *self);
gboolean ballast_chart_request_parse (BallastChartRequest *self, const GOptionEntry *own_entries, GError **error);
gboolean ballast_chart_request_open (BallastChartRequest *self, GError **error);

/* In place of that, for a chart of several profiles. */
BallastComparison *ballast_chart_request_open_all (BallastChartRequest *self, GError **error);

/* Heads the chart with --title, or else @title. From here on an error is about the output, and not the profile. */
void ballast_chart_request_finish (BallastChartRequest *self, BallastChart *chart, const char *title);

gboolean ballast_chart_request_export_flame (BallastChartRequest *self, BallastFlameGraph *graph, const char *title,
                                             GError **error);

gboolean ballast_parse_size (const char *option, const char *text, guint *size, GError **error);

/* The charts of all threads. */
gboolean ballast_run_heat_chart (BallastCommand *command, GError **error);
gboolean ballast_run_stacked_chart (BallastCommand *command, GError **error);
gboolean ballast_run_histogram_chart (BallastCommand *command, GError **error);
gboolean ballast_run_scatter_chart (BallastCommand *command, GError **error);
gboolean ballast_run_message_chart (BallastCommand *command, GError **error);

/* The charts of a comparison. */
gboolean ballast_run_paired_chart (BallastCommand *command, GError **error);
gboolean ballast_run_differential_chart (BallastCommand *command, GError **error);

/* The charts over time. */
gboolean ballast_run_timeline_chart (BallastCommand *command, GError **error);
gboolean ballast_run_time_map_chart (BallastCommand *command, GError **error);

/* Any chart of a series. */
gboolean ballast_run_scaling_chart (BallastCommand *command, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastChartRequest, ballast_chart_request_clear)

G_END_DECLS
