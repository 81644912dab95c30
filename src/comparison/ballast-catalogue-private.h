#pragma once

#include "comparison/ballast-path-keys-private.h"
#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-private.h"

G_BEGIN_DECLS

/* A piece of code, without what changes from one build to the next. Its position in the catalogue is its key. */
typedef struct
{
  const char *name;      /* interned, as is the next; NULL for a loop or a line */
  const char *signature; /* the full name without the location */
  const char *stem;      /* the signature without the line that it names; NULL if it names none */
  guint32 named_line;
  guint32 file; /* a key, or BALLAST_NONE; likewise the next two */
  guint32 module;
  guint32 owner; /* of a loop or a line */
  guint32 line;  /* in the version of the source that first had its procedure */
  guint8 kind;
  guint8 is_overlay;
  guint8 has_other_path; /* it spells the path of its file as the sampler does, and not as the timers do */
} BallastCode;

/* All the code of the trials that were added. The trials must outlast it. */
typedef struct
{
  GStringChunk *text;
  GArray *codes;
  GArray *calls; /* those that each procedure made in the trial that first had it */
  BallastPathKeys *files;
  BallastPathKeys *modules;
  GRegex *named_line;
  GHashTable *anchors; /* by file: how far the matched procedures of the latest trial moved */
} BallastCatalogue;

/* One trial, as the catalogue knows it. */
typedef struct
{
  BallastTrial *trial;
  BallastCode *codes; /* by symbol; the line is the trial's own */
  guint32 *keys;      /* by symbol */
} BallastEdition;

void ballast_catalogue_init (BallastCatalogue *self);
void ballast_catalogue_clear (BallastCatalogue *self);

/* Gives each symbol the key of the same code in an earlier trial, or a new one. No two symbols get the same key. */
void ballast_catalogue_add (BallastCatalogue *self, BallastTrial *trial, BallastEdition *edition);

/* Its steps. */
void ballast_catalogue_match_procedures (BallastCatalogue *self, BallastEdition *edition);
void ballast_catalogue_add_statements (BallastCatalogue *self, BallastEdition *edition, guint first_new_key);

static inline BallastCode *
ballast_catalogue_code (BallastCatalogue *self, guint key)
{
  return &g_array_index (self->codes, BallastCode, key);
}

/* Scopes that a filter hides still say what a symbol is. */
static inline const BallastScopes *
ballast_edition_get_scopes (const BallastEdition *self)
{
  return &ballast_trial_get_original (self->trial)->scopes;
}

/* A call, a loop or a line in one file of one procedure. */
typedef struct
{
  guint32 owner;
  guint32 file;
  guint32 line;
  guint32 tag;
  guint32 id;
} BallastStatement;

G_END_DECLS
