#pragma once

#include "formats/ballast-paths-private.h"
#include "formats/ballast-slot-sums-private.h"
#include "formats/tau/ballast-tau-builder-private.h"

G_BEGIN_DECLS

/* The inside of the TAU builder, shared by the files that turn its timers into a trial's three accounts. */

/* A name that occurs as a flat timer or in a call path. */
typedef struct
{
  const char *text;           /* without [THROTTLED] */
  const char *throttled_text; /* nullable */
  gboolean has_plain_timer;
  gboolean has_namesakes; /* a thread has it under two spellings */
  gboolean may_nest_in_namesake;
  char *groups;
  BallastSymbolFlags flags;

  guint path;       /* the path of this name alone, which holds the flat timer */
  guint symbol;     /* BALLAST_NONE until it is needed */
  guint scope;      /* in the procedure table */
  guint root_slot;  /* the part of the flat timer that had no caller */
  GArray *arrivals; /* the stored paths that end in it, overlays aside; nullable */
} BallastTauElement;

/* A further name of a path: with other spaces, or with [THROTTLED]. */
typedef struct
{
  guint32 path;
  guint32 slot;
} BallastTauSpelling;

/* The beginning of a path's name, up to the end of an arrow. */
typedef struct
{
  guint32 end;
  guint32 path;
} BallastTauStep;

struct _BallastTauBuilder
{
  BallastTrialBuilder *builder;
  guint n_metrics;
  guint n_columns;

  GStringChunk *text;
  GHashTable *timer_of_hash; /* of its name, or of the next number that was free */
  GHashTable *invalid_names; /* by timer: those that the trial has only as valid UTF-8 */
  guint next_timer;          /* the one after that which was looked up last */
  GHashTable *element_of_text;
  GArray *elements;
  BallastPaths trie;
  GArray *spellings;
  GHashTable *repeated_slots;
  GString *last_name;
  GArray *last_steps;
  GString *last_groups;
  char *joined_groups; /* of those */
  GString *scratch;
  GError *refusal; /* for the first timer that was past a limit */

  BallastSlotSums *sums; /* from the seal on */

  guint total_slot;
};

static inline BallastTauElement *
ballast_tau_element (BallastTauBuilder *self, guint element)
{
  return &g_array_index (self->elements, BallastTauElement, element);
}

static inline BallastPath *
ballast_tau_path (BallastTauBuilder *self, guint path)
{
  return ballast_paths_get (&self->trie, path);
}

static inline guint
ballast_tau_flat_slot (BallastTauBuilder *self, const BallastTauElement *element)
{
  return ballast_tau_path (self, element->path)->slot;
}

guint ballast_tau_ensure_symbol (BallastTauBuilder *self, guint element);
double ballast_tau_get_sum (BallastTauBuilder *self, guint slot, guint column);

gboolean ballast_tau_slot_has_values (BallastTauBuilder *self, guint slot);

/* Whether the path's last element also stands earlier in it. */
gboolean ballast_tau_path_is_recursive (BallastTauBuilder *self, guint path);

/* A new slot with the sums of the paths that end in the element. Its inclusive values are the outermost calls'. */
guint ballast_tau_derive_flat_timer (BallastTauBuilder *self, const BallastTauElement *element);

/* Steps of ballast_tau_builder_finish(), in their order. */
void ballast_tau_merge_spellings (BallastTauBuilder *self);
void ballast_tau_build_procedures (BallastTauBuilder *self);
void ballast_tau_unnest_namesakes (BallastTauBuilder *self);
void ballast_tau_find_roots (BallastTauBuilder *self);
void ballast_tau_notice_namesakes (BallastTauBuilder *self);

G_END_DECLS
