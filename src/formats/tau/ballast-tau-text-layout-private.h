#pragma once

#include "formats/ballast-format-private.h"
#include "formats/tau/ballast-tau-census-private.h"

G_BEGIN_DECLS

/* The files of one metric. */
typedef struct
{
  const BallastFolder *folder; /* NULL for a lone file, whose name is then its path */
  const char *label;           /* the name of a MULTI__ folder, else NULL */
  GArray *files;               /* BallastTauFileName, one for each thread, in their order */
} BallastTauTextMetric;

/* Which files make up a text profile. */
typedef struct
{
  GPtrArray *folders; /* the MULTI__ folders */
  GArray *metrics;    /* BallastTauTextMetric; never empty */
  GArray *threads;    /* BallastTauThreadId, of all that have a file in some metric, in order */
} BallastTauTextLayout;

gboolean ballast_tau_text_recognize_folder (const BallastFolder *folder);
gboolean ballast_tau_text_is_part (const BallastFolder *folder, const char *name, gboolean is_folder);

/* Chooses the files, and adds a notice for each that a user might expect to be read but is not. */
BallastTauTextLayout *ballast_tau_text_layout_new (BallastSource *source, BallastTrialBuilder *builder,
                                                   BallastTauCensus *census, GError **error);
void ballast_tau_text_layout_free (BallastTauTextLayout *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTauTextLayout, ballast_tau_text_layout_free)

G_END_DECLS
