#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

#define BALLAST_CALLGRIND_MAX_EVENTS 128
#define BALLAST_CALLGRIND_MAX_POSITIONS 3

/* What the header lines have said so far. */
typedef struct
{
  char *command; /* these three are nullable */
  char *creator;
  GStrv events;
  GPtrArray *definitions;  /* what follows each "event:" */
  GPtrArray *descriptions; /* and each "desc:" */
  guint pid;               /* these three are 0 if it does not say */
  guint part;
  guint thread;
  gboolean is_last; /* written as the program ended */
  gboolean has_version;
  guint n_positions;
  guint line_position; /* or BALLAST_NONE */
} BallastCallgrindHead;

gboolean ballast_callgrind_recognize (const guint8 *head, gsize length);

BallastCallgrindHead ballast_callgrind_head_new (void);
void ballast_callgrind_head_clear (BallastCallgrindHead *self);

/* Takes in "KEY: VALUE". An unknown key is passed over. */
gboolean ballast_callgrind_head_read (BallastCallgrindHead *self, const char *key, const char *value, guint line,
                                      GError **error);

/* Says that the line breaks the format, and returns FALSE. */
gboolean ballast_callgrind_fail_at_line (guint line, GError **error);

G_END_DECLS
