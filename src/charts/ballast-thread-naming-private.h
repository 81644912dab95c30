#pragma once

#include "model/ballast-trial.h"

G_BEGIN_DECLS

/* Which parts of their ids tell a trial's threads apart, for the short names along an axis. */
typedef struct
{
  BallastTrial *trial;
  gboolean has_ranks;
  gboolean has_numbers;
  guint n_streams;
} BallastThreadNaming;

void ballast_thread_naming_init (BallastThreadNaming *self, BallastTrial *trial);
gboolean ballast_thread_naming_is_stream (const BallastThreadNaming *self, guint thread);
char *ballast_thread_naming_dup_name (const BallastThreadNaming *self, guint thread);
const char *ballast_thread_naming_get_title (const BallastThreadNaming *self, gboolean is_sorted);

G_END_DECLS
