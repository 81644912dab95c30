#pragma once

#include "model/ballast-columns-private.h"
#include "model/ballast-events-private.h"
#include "model/ballast-metadata-private.h"
#include "model/ballast-scopes-private.h"
#include "model/ballast-signatures-private.h"
#include "model/ballast-summaries-private.h"
#include "model/ballast-trial.h"
#include "model/ballast-values-private.h"

G_BEGIN_DECLS

typedef struct
{
  const char *full_name;
  const char *name;
  const char *file;   /* nullable */
  const char *module; /* nullable */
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
  BallastThreadKind kind;
  guint32 handle;  /* as the builder gave it out; indexes the metadata */
  guint32 arrival; /* the order in which values came; indexes the user events */
} BallastThread;

/* A flat or call-path timer as a TAU profile spells it. No scope need have its slot. */
typedef struct
{
  const char *name_end;
  const char *groups; /* joined by "|" */
  guint32 slot;

  /* Deep call paths repeat each other, so a name can begin with so many bytes of another. */
  guint32 n_borrowed;
  const char *lender;
} BallastTimer;

/* The timer's whole name, which is in @scratch if it borrows its beginning. */
static inline const char *
ballast_timer_spell (const BallastTimer *self, GString *scratch)
{
  if (self->n_borrowed == 0)
    return self->name_end;
  g_string_append_len (g_string_truncate (scratch, 0), self->lender, self->n_borrowed);
  return g_string_append (scratch, self->name_end)->str;
}

/* One stored value in a composed slot. */
typedef struct
{
  guint32 slot; /* BALLAST_NONE makes the sum unknown */
  guint8 side;  /* the BallastQuantity to take, where the sum is a cost */
  guint8 is_subtracted;
} BallastTerm;

/* A slot that a filter made. Its inclusive cost, exclusive cost and calls are each a sum of terms. */
typedef struct
{
  guint32 starts[4]; /* by BallastQuantity; each list ends where the next one starts */
} BallastComposedSlot;

/* What a reader fills must also be stored: see library/ballast-stored-structure.c. */
struct _BallastTrial
{
  GObject parent_instance;

  /* A filtered or derived trial borrows from this one whatever has no reference count. */
  BallastTrial *base;

  GStringChunk *text;
  char *path;
  char *source_folder;
  const char *name;
  const char *format;
  const char *format_title;
  GPtrArray *notices;

  GPtrArray *metrics;        /* as listed: those of the file, then the user's */
  GPtrArray *stored_metrics; /* by column: those of the file, then operands that are never shown */
  gboolean has_calls;

  guint n_threads;        /* 0 if the profile does not say */
  gboolean lacks_threads; /* the sums are over more threads than have values */
  GArray *threads;        /* BallastThread; empty if the profile has statistics alone */
  gboolean ranks_differ;
  gboolean contexts_differ;
  gboolean numbers_differ;
  guint n_chosen;    /* 0 if statistics are over all threads */
  GArray *is_chosen; /* guint8, by thread */

  GArray *symbols; /* BallastSymbol */
  BallastScopes scopes;
  guint path_depth; /* 0 if call paths are complete */
  GArray *timers;   /* BallastTimer, as read and never filtered; empty for other formats than TAU's */

  gboolean has_phases;
  gboolean is_filtered;

  guint total_slot;
  guint n_stored_slots; /* composed slots are numbered from here */
  GArray *composed_slots;
  GArray *terms;
  BallastSummaries *summaries;
  BallastValues *values;                                               /* nullable */
  double (*get_sum) (BallastValues *values, guint slot, guint column); /* nullable: stands in for the summaries' sums */

  BallastMetadata *metadata;
  BallastEvents *events;
  BallastSignatureTable *signatures;
};

static inline const BallastSymbol *
ballast_trial_peek_symbol (BallastTrial *self, guint symbol)
{
  return &g_array_index (self->symbols, BallastSymbol, symbol);
}

gboolean ballast_trial_has_thread_column (BallastTrial *self, guint column);

/* Whether a percentage of the total means anything. */
gboolean ballast_trial_has_shares (BallastTrial *self, const BallastMeasure *measure);

static inline double
ballast_trial_get_sum (BallastTrial *self, guint slot, guint column)
{
  return self->get_sum != NULL ? self->get_sum (self->values, slot, column)
                               : ballast_summaries_get_sum (self->summaries, slot, column);
}

/* A trial that shares all of @base. Its maker may replace the members that have a reference count, and the scopes. */
BallastTrial *ballast_trial_new_from (BallastTrial *base);

G_END_DECLS
