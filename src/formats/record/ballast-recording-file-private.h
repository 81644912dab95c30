#pragma once

#include "model/ballast-segment.h"
#include "model/ballast-types.h"
#include "record/ballast-record-layout-private.h"

G_BEGIN_DECLS

/* The file that libballast-record writes for one process. Times are in nanoseconds, and timestamps in seconds. */

typedef struct
{
  guint kind; /* BallastRecordNameKind */
  char *text; /* of a function, empty if it has no symbol */
  char *module;
  char *source_file;
  guint64 address;
} BallastRecordingName;

/* A caller precedes its callees. */
typedef struct
{
  guint32 caller;
  guint32 name;
  gboolean is_open;
  double open_time[2]; /* by BallastRecordMetric */
} BallastRecordingPath;

typedef struct
{
  guint32 path;
  guint32 metric; /* BallastRecordMetric; for a counter, plus the index of its name */
  double count;
  double total;
  guint first_segment;
  guint n_segments;
} BallastRecordingSeries;

typedef struct
{
  GArray *paths;
  GArray *series;
  GArray *segments;
} BallastRecordingThread;

typedef struct
{
  char *file_name;
  guint64 id;
  guint64 family;
  gint64 start;
  gint64 duration;
  guint rank; /* BALLAST_NONE without a launcher */
  guint n_ranks;
  guint pid;
  gboolean has_ended;
  gboolean has_cpu_time;
  guint n_threads;
  double tolerance;
  double first_timestamp; /* greater than the last if there is none */
  double last_timestamp;
  double least_lag; /* of a sample's seconds since the start less its timestamp */
  double most_lag;
  char *job;
  char *host;
  char *program;
  guint64 losses[BALLAST_RECORD_N_LOSSES];

  /* NULL unless the whole file was read. */
  GArray *names;
  GArray *threads;
  guint n_paths; /* of all threads */
} BallastRecordingFile;

gboolean ballast_recording_recognize (const guint8 *head, gsize length);

/* Errors give the cause alone. */
BallastRecordingFile *ballast_recording_file_read_head (const char *path, GError **error);
BallastRecordingFile *ballast_recording_file_read (const char *path, GCancellable *cancellable, GError **error);
void ballast_recording_file_free (BallastRecordingFile *self);

static inline guint
ballast_recording_file_get_rank (const BallastRecordingFile *self)
{
  return self->rank != BALLAST_NONE ? self->rank : 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastRecordingFile, ballast_recording_file_free)

G_END_DECLS
