#pragma once

#include "formats/fixtures.h"

/* The two columns of the metric NAME, as hpcprof writes a sum. */
#define HPC_SUM(name, inclusive, exclusive)                                                                            \
  "<Metric i='" #inclusive "' n='" name ":Sum (I)' v='derived-incr' t='inclusive' partner='" #exclusive "'/>"          \
  "<Metric i='" #exclusive "' n='" name ":Sum (E)' v='derived-incr' t='exclusive' partner='" #inclusive "'/>"

/* Writes db/experiment.xml. @tables is what its SecHeader holds. */
void hpc_write_experiment (const char *tables, const char *scopes);
BallastTrial *hpc_open_experiment (const char *tables, const char *scopes);

/*
 * Writes a version 4 database into db. @tree has a context on each line, indented by two spaces a level,
 * or by ">" for one level below the line before:
 *
 *     entry NAME | call NAME LINE | inline NAME LINE | address OFFSET | loop LINE | line LINE
 *
 * and then perhaps "=" and its own costs on rank 0, on that rank's GPU stream, and on rank 1. The first of the two
 * metrics has these costs, and the second is 1 for each of them that is not 0.
 */
void hpc_write_database (const char *tree, const char *first_metric, const char *second_metric);

GBytes *hpc_read_file (const char *name);
void hpc_remove_file (const char *name);

guint hpc_find_metric (BallastTrial *trial, const char *name);
BallastMetric *hpc_get_metric (BallastTrial *trial, const char *name);

/* Flat is held to its procedures alone, in any order. One thread means the first. */
void hpc_assert_view (BallastTrial *trial, BallastViewKind kind, const char *metric, BallastStatistic statistic,
                      const char *expected);

/* The labels of all threads, joined by "; ". */
void hpc_assert_threads (BallastTrial *trial, const char *expected);
guint hpc_get_call_line (BallastView *view, guint row);
gboolean hpc_has_notice (BallastTrial *trial, const char *words);

/* Asks for every kind of value of every row. */
void hpc_visit_everything (BallastTrial *trial);
