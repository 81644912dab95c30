#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/* Worker threads fill a ring of slots with numbered items, while their owner takes the items in order. */
typedef struct _BallastReadAhead BallastReadAhead;

/* Puts item @index into @slot, and returns whether another may follow. A lone worker fills the items in order. */
typedef gboolean (*BallastFillFunc) (gpointer slot, gsize index, gpointer data);

typedef struct
{
  const char *name; /* of the threads */
  guint n_workers;  /* with none, an item is filled when it is taken, always into the first slot */
  gsize max_items;
  gpointer slots;
  guint n_slots;
  gsize slot_size;
  BallastFillFunc fill;
  gpointer data;
} BallastReadPlan;

/* The workers have the caller's locale, so that their messages are in its language. */
BallastReadAhead *ballast_read_ahead_new (const BallastReadPlan *plan);

/* Waits for the items that are being filled. */
void ballast_read_ahead_free (BallastReadAhead *self);

/* The slot of the next item, which lasts until the next call; NULL after the last. */
gpointer ballast_read_ahead_take (BallastReadAhead *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastReadAhead, ballast_read_ahead_free)

G_END_DECLS
