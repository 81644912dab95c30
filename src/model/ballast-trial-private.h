#pragma once

#include "model/ballast-columns-private.h"
#include "model/ballast-events-private.h"
#include "model/ballast-metadata-private.h"
#include "model/ballast-scopes-private.h"
#include "model/ballast-summaries-private.h"
#include "model/ballast-trial.h"
#include "model/ballast-values-private.h"

G_BEGIN_DECLS

typedef struct
{
  const char *full_name;
  const char *name;
  const char *file;   /* nullable */
  const char *groups; /* nullable; joined by "|" */
  guint32 line;       /* 0 if unknown */
  guint32 last_line;
  BallastSymbolFlags flags;
} BallastSymbol;

typedef struct
{
  guint32 rank;
  guint32 context;
  guint32 number;
  guint32 handle;  /* as the builder gave it out; indexes the metadata */
  guint32 arrival; /* the order in which values came; indexes the user events */
} BallastThread;

struct _BallastTrial
{
  GObject parent_instance;

  GStringChunk *text;
  char *path;
  const char *name;
  const char *format;
  const char *format_title;
  GPtrArray *notices;

  GPtrArray *metrics;
  gboolean has_calls;

  guint n_threads;
  GArray *threads; /* BallastThread; empty if the profile has statistics alone */
  gboolean ranks_differ;
  gboolean contexts_differ;
  gboolean numbers_differ;

  GArray *symbols; /* BallastSymbol */
  BallastScopes scopes;
  guint path_depth; /* 0 if call paths are complete */

  gboolean has_phases;

  guint total_slot;
  BallastSummaries *summaries;
  BallastValues *values; /* nullable */

  BallastMetadata *metadata;
  BallastEvents *events;
};

static inline const BallastSymbol *
ballast_trial_peek_symbol (BallastTrial *self, guint symbol)
{
  return &g_array_index (self->symbols, BallastSymbol, symbol);
}

gboolean ballast_trial_has_thread_column (BallastTrial *self, guint column);

/* One stored number under a statistic; NaN if the profile does not hold it. */
double ballast_trial_get_slot_value (BallastTrial *self, guint slot, guint column, const BallastMeasure *measure);

G_END_DECLS
