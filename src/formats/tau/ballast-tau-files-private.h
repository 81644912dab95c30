#pragma once

#include "formats/ballast-folder-private.h"

G_BEGIN_DECLS

typedef struct
{
  guint rank;
  guint context;
  guint number;
} BallastTauThreadId;

int ballast_tau_thread_id_compare (const BallastTauThreadId *a, const BallastTauThreadId *b);

/* Reads "N.C.T" at *cursor and moves past it. */
gboolean ballast_tau_thread_id_scan (const char **cursor, BallastTauThreadId *id);

/* The name of one thread's file: PREFIX.N.C.T or PREFIX__DATE__.N.C.T, either of which may end in ".gz". */
typedef struct
{
  const char *name;
  gsize prefix_length;
  gint64 date; /* seconds; 0 if the name has none */
  BallastTauThreadId id;
  gboolean lacks_rank; /* the process never learnt it, and wrote -1; it counts as 0 */
} BallastTauFileName;

/* @self points into @name. */
gboolean ballast_tau_file_name_parse (BallastTauFileName *self, const char *name);

/* Whether the file holds only chosen timers. */
gboolean ballast_tau_file_name_is_selective (const BallastTauFileName *self);

/* A format with a file for each thread. */
typedef struct
{
  gboolean (*recognize) (const guint8 *head, gsize length);
  const char *final_prefix;
  const char *interim_prefix; /* nullable */
} BallastTauFileKind;

/* In the order in which series are preferred. */
typedef enum
{
  BALLAST_TAU_SERIES_FINAL,
  BALLAST_TAU_SERIES_INTERIM,
  BALLAST_TAU_SERIES_DATED,
  BALLAST_TAU_SERIES_OTHER,
  BALLAST_TAU_SERIES_SELECTIVE,
} BallastTauSeriesGrade;

BallastTauSeriesGrade ballast_tau_file_name_grade (const BallastTauFileName *self, const BallastTauFileKind *kind);

/*
 * Adds to @series the first BallastTauFileName of each series of this kind in @folder that it lacks, and sorts it with
 * the preferred one first. A series counts by its content, or by its usual prefix if all its files are damaged.
 */
void ballast_tau_find_series (const BallastFolder *folder, const BallastTauFileKind *kind, GArray *series);
gboolean ballast_tau_series_contain (const GArray *series, const BallastTauFileName *file);

/*
 * One BallastTauFileName for each thread of the series of @like, in the threads' order: the one nearest to @date, which
 * is G_MAXINT64 for the latest. Names that repeat both a thread and a date go to @repeats.
 */
GArray *ballast_tau_list_series (const BallastFolder *folder, const BallastTauFileName *like, gint64 date,
                                 GPtrArray *repeats);

G_END_DECLS
