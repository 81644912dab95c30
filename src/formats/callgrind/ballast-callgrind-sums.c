#include "formats/callgrind/ballast-callgrind-sums-private.h"

BallastCallgrindSums
ballast_callgrind_sums_new (guint width)
{
  return (BallastCallgrindSums){ width, g_array_new (FALSE, TRUE, ballast_callgrind_measure_row (width)) };
}

void
ballast_callgrind_sums_clear (BallastCallgrindSums *self)
{
  ballast_pair_table_clear (&self->positions);
  g_array_unref (self->rows);
}

guint
ballast_callgrind_sums_append (BallastCallgrindSums *self, guint first, guint second)
{
  guint position = self->rows->len;

  g_array_set_size (self->rows, position + 1);
  *ballast_callgrind_row (self, position) = (BallastCallgrindRow){ first, second };
  return position;
}

guint
ballast_callgrind_sums_ensure (BallastCallgrindSums *self, guint first, guint second)
{
  guint position = ballast_pair_table_ensure (&self->positions, first, second, self->rows->len);

  return position < self->rows->len ? position : ballast_callgrind_sums_append (self, first, second);
}

BallastCallgrindTally *
ballast_callgrind_tally_new (guint n_metrics)
{
  BallastCallgrindTally *self = g_new (BallastCallgrindTally, 1);

  self->nodes = ballast_callgrind_sums_new (n_metrics + 1);
  self->calls = ballast_callgrind_sums_new (n_metrics + 1);
  self->lines = ballast_callgrind_sums_new (n_metrics + 1);
  self->first_sites = ballast_index_array_new ();
  return self;
}

void
ballast_callgrind_tally_free (BallastCallgrindTally *self)
{
  ballast_callgrind_sums_clear (&self->nodes);
  ballast_callgrind_sums_clear (&self->calls);
  ballast_callgrind_sums_clear (&self->lines);
  g_array_unref (self->first_sites);
  g_free (self);
}
