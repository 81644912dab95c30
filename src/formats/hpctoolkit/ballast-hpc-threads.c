#include "formats/hpctoolkit/ballast-hpc-threads-private.h"

#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A little more than rounding to six digits can make. */
#define TOLERANCE 6e-6

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const BallastHpcThread *threads[] = { a, b };
  guint32 keys[2][5];

  for (guint i = 0; i < 2; i++)
    {
      const BallastHpcThread *thread = threads[i];

      memcpy (keys[i], (guint32[]){ thread->rank, thread->kind, thread->context, thread->number, thread->source },
              sizeof keys[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (keys[0]); i++)
    if (keys[0][i] != keys[1][i])
      return ballast_compare_indexes (&keys[0][i], &keys[1][i]);
  return 0;
}

void
ballast_hpc_threads_sort (GArray *threads)
{
  g_array_sort (threads, compare_threads);
}

void
ballast_hpc_threads_add_to_trial (const GArray *threads, BallastTrialBuilder *builder)
{
  for (guint i = 0; i < threads->len; i++)
    {
      const BallastHpcThread *thread = &g_array_index (threads, BallastHpcThread, i);
      guint handle =
          ballast_trial_builder_append_thread (builder, thread->kind, thread->rank, thread->context, thread->number);
      char host[20];

      if (thread->host < 0)
        continue;
      g_snprintf (host, sizeof host, "%08" G_GINT64_MODIFIER "x", thread->host);
      ballast_trial_builder_add_metadata (builder, handle, "Hostname", host);
    }
}

gboolean
ballast_hpc_threads_miss_total (double found, double total)
{
  return fabs (found - total) > TOLERANCE * fabs (total);
}

void
ballast_hpc_threads_notice_missing (const GArray *threads, BallastTrialBuilder *builder)
{
  ballast_trial_builder_add_notice (
      builder,
      g_dngettext (
          GETTEXT_PACKAGE,
          "The per-thread values do not match the whole run. Sums cover the whole run, and the other statistics only the %'u thread that was found.",
          "The per-thread values do not match the whole run. Sums cover the whole run, and the other statistics only the %'u threads that were found.",
          threads->len),
      threads->len);
}

void
ballast_hpc_threads_notice_gap (const GArray *threads, BallastTrialBuilder *builder)
{
  guint rank = 0;
  guint number = 0;

  for (guint i = 0; i < threads->len; i++)
    {
      const BallastHpcThread *thread = &g_array_index (threads, BallastHpcThread, i);

      if (thread->kind != BALLAST_THREAD_CPU)
        continue;
      if (thread->rank > rank && number > 0)
        {
          rank++;
          number = 0;
        }
      if (thread->rank > rank || thread->number > number)
        {
          ballast_trial_builder_add_notice (
              builder,
              _ ("The threads’ numbers have gaps, first at rank %1$u, thread %2$u. The statistics cover the threads that were found."),
              rank, number);
          return;
        }
      number = thread->number + 1;
    }
}
