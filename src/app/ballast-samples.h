#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A bundled profile. Its description is translated when it is shown. */
typedef struct
{
  const char *name;
  const char *description;
} BallastSample;

/* The samples that the window offers; the last has no name. */
const BallastSample *ballast_get_samples (void);
char *ballast_sample_dup_path (const BallastSample *self);

G_END_DECLS
