#pragma once

#include "model/ballast-summaries-private.h"
#include "model/ballast-values-private.h"

G_BEGIN_DECLS

/* Sparse per-thread values in memory. They come a thread at a time, and are read a slot at a time. */
#define BALLAST_TYPE_MEMORY_VALUES (ballast_memory_values_get_type ())
G_DECLARE_FINAL_TYPE (BallastMemoryValues, ballast_memory_values, BALLAST, MEMORY_VALUES, GObject)

/* Whatever is added is also summarised into @summaries. */
BallastMemoryValues *ballast_memory_values_new (guint n_columns, BallastSummaries *summaries);

void ballast_memory_values_add (BallastMemoryValues *self, guint slot, const double *record);
void ballast_memory_values_end_thread (BallastMemoryValues *self);

/* Ends the reading. @thread_of gives the final index of each thread, in the order of their arrival. */
void ballast_memory_values_seal (BallastMemoryValues *self, const guint32 *thread_of);

/* The rest is for sealed values. */
void ballast_memory_values_add_slot (BallastMemoryValues *self, guint slot, const guint32 *threads,
                                     const double *records, guint n_threads);

/* The threads that ran @slot, as guint32 in ascending order. */
GArray *ballast_memory_values_list_threads (BallastMemoryValues *self, guint slot);

/* Fills @record, with zeros if the thread never ran the slot, and says whether it did. */
gboolean ballast_memory_values_get_record (BallastMemoryValues *self, guint slot, guint thread, double *record);

G_END_DECLS
