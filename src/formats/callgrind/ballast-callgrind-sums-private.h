#pragma once

#include "formats/ballast-pair-table-private.h"

G_BEGIN_DECLS

/* Rows of numbers, each under a key of two indexes, in the order in which they came. */
typedef struct
{
  guint32 first;
  guint32 second;
  double values[];
} BallastCallgrindRow;

typedef struct
{
  guint width;
  GArray *rows;
  BallastPairTable positions;
} BallastCallgrindSums;

/* What the dumps of one thread add up to. A row has a value for each metric, and then a count of calls. */
typedef struct
{
  BallastCallgrindSums nodes; /* by node and 0: its own cost */
  BallastCallgrindSums calls; /* by the positions of the calling and the called node */
  BallastCallgrindSums lines; /* by twice the line, plus 1 in an inner call, and the function called or BALLAST_NONE */

  /* By call: the row among the lines for the first that made it. Most have no other, so it is appended unsought. */
  GArray *first_sites;
} BallastCallgrindTally;

BallastCallgrindSums ballast_callgrind_sums_new (guint width);
void ballast_callgrind_sums_clear (BallastCallgrindSums *self);

/* Returns the row's position. A new row has zeros, and may move the others in memory. */
guint ballast_callgrind_sums_ensure (BallastCallgrindSums *self, guint first, guint second);

/* Adds a row that ballast_callgrind_sums_ensure() does not know of. */
guint ballast_callgrind_sums_append (BallastCallgrindSums *self, guint first, guint second);

BallastCallgrindTally *ballast_callgrind_tally_new (guint n_metrics);
void ballast_callgrind_tally_free (BallastCallgrindTally *self);

static inline gsize
ballast_callgrind_measure_row (guint width)
{
  return sizeof (BallastCallgrindRow) + width * sizeof (double);
}

static inline BallastCallgrindRow *
ballast_callgrind_row (const BallastCallgrindSums *self, guint position)
{
  return (BallastCallgrindRow *) (self->rows->data + position * ballast_callgrind_measure_row (self->width));
}

/* The bytes of its values. */
static inline gsize
ballast_callgrind_tally_measure (const BallastCallgrindTally *self)
{
  return ((gsize) self->nodes.rows->len + self->calls.rows->len + self->lines.rows->len) * self->nodes.width *
         sizeof (double);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastCallgrindSums, ballast_callgrind_sums_clear)

G_END_DECLS
