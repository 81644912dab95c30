#pragma once

#include "formats/pack/ballast-pack.h"
#include "formats/pack/ballast-privacy-private.h"
#include "formats/tau/ballast-ppk-layout-private.h"
#include "model/ballast-arrays-private.h"
#include "model/ballast-parts-private.h"

G_BEGIN_DECLS

/* A pack is a plan: it holds names and slots, and values are read only while the file is written. */

#define BALLAST_PACK_ARROW " => "

/* The bytes with which a character above U+FFFF can begin. */
#define BALLAST_PACK_WIDE_STARTS "\xf0\xf1\xf2\xf3\xf4"

typedef struct
{
  guint metric;
  const char *name;
  double scale; /* to microseconds for a time, else 1 */
} BallastPackMetric;

typedef struct
{
  guint thread;
  guint32 id[3];
} BallastPackThread;

/* A timer or, if it has no parts, only the beginning of other timers' names. */
typedef struct
{
  const char *name; /* follows that of the parent and an arrow */
  const char *groups;
  guint32 parent;
  guint32 first_part;
  guint32 n_parts;
  guint32 lacks_own_cost : 1; /* other timers have its parts' exclusive cost */
  guint32 hides_nesting : 1;
} BallastPackTimer;

typedef struct
{
  guint32 position; /* among the pack's threads */
  const char *name;
  const char *value;
} BallastPackEntry;

struct _BallastPack
{
  GObject parent_instance;

  BallastTrial *trial;
  BallastPrivacy *privacy; /* NULL unless it is anonymous */
  GStringChunk *text;
  GPtrArray *notes;

  GArray *metrics;   /* BallastPackMetric */
  gboolean has_sums; /* its one thread holds the sums over all of the trial's */
  GArray *threads;   /* BallastPackThread, in the order in which the trial's values arrived */
  GArray *timers;    /* BallastPackTimer; a parent precedes its children */
  GArray *parts;     /* BallastPart */
  guint n_timers;    /* that have parts */
  GPtrArray *event_names;
  GArray *index_of_event; /* among those names, or BALLAST_NONE; by the trial's event */

  GHashTable *own_metadata; /* what the pack says of itself; a NULL value only removes the trial's */
  GArray *trial_metadata;   /* BallastPackEntry */
  GArray *thread_metadata;  /* BallastPackEntry, sorted by position */
};

static inline BallastPackTimer *
ballast_pack_timer (BallastPack *self, guint timer)
{
  return &g_array_index (self->timers, BallastPackTimer, timer);
}

static inline BallastPackThread *
ballast_pack_thread (BallastPack *self, guint position)
{
  return &g_array_index (self->threads, BallastPackThread, position);
}

static inline BallastPackMetric *
ballast_pack_metric (BallastPack *self, guint position)
{
  return &g_array_index (self->metrics, BallastPackMetric, position);
}

void ballast_pack_add_note (BallastPack *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Copies @text, which may be NULL, for as long as the pack lasts. */
const char *ballast_pack_keep (BallastPack *self, const char *text);

/* The steps of the plan, in their order. */
gboolean ballast_pack_plan_metrics (BallastPack *self, const guint *metrics, guint n_metrics, GError **error);
void ballast_pack_plan_paths (BallastPack *pack, GCancellable *cancellable);
void ballast_pack_plan_metadata (BallastPack *self);

/* The bytes that text takes in the file, and the longest beginning of it that takes at most @size. */
gsize ballast_pack_measure (const char *text);
char *ballast_pack_cut (const char *text, gsize size);

/* Gives out the names of flat timers: distinct, and read back as what they are. */
typedef struct _BallastPackNames BallastPackNames;

BallastPackNames *ballast_pack_names_new (BallastPack *pack, gboolean shortens);
void ballast_pack_names_free (BallastPackNames *self);
BallastPackTimer ballast_pack_names_add (BallastPackNames *self, const BallastSymbol *symbol);
void ballast_pack_names_add_notes (BallastPackNames *self);

/* One timer's values, in the columns of the file. */
typedef struct _BallastPackValues BallastPackValues;

BallastPackValues *ballast_pack_values_new (BallastPack *pack);
void ballast_pack_values_free (BallastPackValues *self);

/* Reads them for the pack's threads from @first up to @end. */
void ballast_pack_values_load (BallastPackValues *self, guint timer, guint first, guint end);

/* Returns whether the thread ran the timer. */
gboolean ballast_pack_values_get (BallastPackValues *self, guint position, double *record);

/* Over all threads. */
BallastSummary ballast_pack_summarize (BallastPack *self, guint timer, guint position);
BallastParts ballast_pack_get_parts (BallastPack *self, guint timer);

/* The file that writing to @path would replace or make, unless that must not be done. */
char *ballast_pack_check_target (BallastPack *self, const char *path, GError **error);

gboolean ballast_ppk_write (BallastPack *pack, const char *path, BallastProgress *progress, GCancellable *cancellable,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPackNames, ballast_pack_names_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPackValues, ballast_pack_values_free)

G_END_DECLS
