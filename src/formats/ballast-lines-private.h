#pragma once

#include "model/ballast-progress.h"

G_BEGIN_DECLS

#define BALLAST_MAX_LINE_SIZE (16 << 20)

/* A line of a text file, which LF, CR or CRLF ends. */
typedef struct
{
  GString *text; /* without its end; the callback may change it */
  guint number;  /* from 1 */
  gboolean lacks_end;
} BallastLine;

/* Returns FALSE to stop, with or without an error. */
typedef gboolean (*BallastLineFunc) (gpointer data, const BallastLine *line, GError **error);

/* Reads a plain or gzipped file. A NUL byte or too long a line is an error; that @func stops without one is not. */
gboolean ballast_read_lines (const char *path, BallastLineFunc func, gpointer data, BallastProgress *progress,
                             GCancellable *cancellable, GError **error);

G_END_DECLS
