#include "formats/ballast-slot-sums-private.h"

#include "model/ballast-arrays-private.h"

struct _BallastSlotSums
{
  BallastTrialBuilder *builder;
  gsize width;
  double *records;
  guint8 *ran;
  GArray *threads; /* those that ran */
};

BallastSlotSums *
ballast_slot_sums_new (BallastTrialBuilder *builder)
{
  gsize n_threads = ballast_trial_builder_count_threads (builder);
  gsize width = ballast_column_count (ballast_trial_builder_peek (builder)->stored_metrics->len);
  BallastSlotSums self = { builder, width, g_new0 (double, (n_threads * width)), g_new0 (guint8, n_threads),
                           ballast_index_array_new () };

  return g_memdup2 (&self, sizeof self);
}

void
ballast_slot_sums_free (BallastSlotSums *self)
{
  g_free (self->records);
  g_free (self->ran);
  g_array_unref (self->threads);
  g_free (self);
}

double *
ballast_slot_sums_touch (BallastSlotSums *self, guint thread)
{
  double *record = self->records + thread * self->width;

  if (!self->ran[thread])
    {
      memset (record, 0, self->width * sizeof *record);
      ballast_index_array_add (self->threads, thread);
      self->ran[thread] = TRUE;
    }
  return record;
}

void
ballast_slot_sums_add (BallastSlotSums *self, guint slot, gboolean with_inclusive)
{
  g_autoptr (GArray) threads = ballast_trial_builder_list_threads (self->builder, slot);
  g_autofree double *record = g_new (double, self->width);

  for (guint i = 0; i < threads->len; i++)
    {
      double *sums = ballast_slot_sums_touch (self, ballast_index_at (threads, i));

      ballast_trial_builder_get_record (self->builder, slot, ballast_index_at (threads, i), record);
      for (guint column = 0; column < self->width; column++)
        if (with_inclusive || ballast_column_get_quantity (column) != BALLAST_QUANTITY_INCLUSIVE)
          sums[column] += record[column];
    }
}

guint
ballast_slot_sums_take (BallastSlotSums *self)
{
  g_array_sort (self->threads, ballast_compare_indexes);
  for (gsize i = 0; i < self->threads->len; i++)
    {
      gsize thread = ballast_index_at (self->threads, i);

      memmove (self->records + i * self->width, self->records + thread * self->width, self->width * sizeof (double));
      self->ran[thread] = FALSE;
    }

  guint slot = ballast_trial_builder_add_computed_slot (self->builder, (guint32 *) self->threads->data, self->records,
                                                        self->threads->len);

  g_array_set_size (self->threads, 0);
  return slot;
}
