#include "charts/ballast-thread-naming-private.h"

#include <glib/gi18n-lib.h>

gboolean
ballast_thread_naming_is_stream (const BallastThreadNaming *self, guint thread)
{
  return ballast_trial_get_thread_kind (self->trial, thread) == BALLAST_THREAD_GPU;
}

void
ballast_thread_naming_init (BallastThreadNaming *self, BallastTrial *trial)
{
  guint previous = BALLAST_NONE;
  guint previous_of_cpu = BALLAST_NONE;

  *self = (BallastThreadNaming){ trial };
  for (guint thread = 0; thread < ballast_trial_get_n_listed_threads (trial); thread++)
    {
      guint rank = 0;
      guint context = 0;

      ballast_trial_get_thread_id (trial, thread, &rank, &context, NULL);
      self->has_ranks |= thread > 0 && rank != previous;
      previous = rank;
      if (ballast_thread_naming_is_stream (self, thread))
        {
          self->n_streams++;
          continue;
        }
      self->has_ranks |= context != 0;
      self->has_numbers |= rank == previous_of_cpu;
      previous_of_cpu = rank;
    }
  self->has_ranks |= !self->has_numbers && self->n_streams == 0;
}

char *
ballast_thread_naming_dup_name (const BallastThreadNaming *self, guint thread)
{
  guint rank = 0;
  guint context = 0;
  guint number = 0;

  ballast_trial_get_thread_id (self->trial, thread, &rank, &context, &number);
  if (ballast_thread_naming_is_stream (self, thread))
    return self->has_ranks ? g_strdup_printf ("%u:G%u", rank, number) : g_strdup_printf ("G%u", number);
  if (!self->has_ranks || !self->has_numbers)
    return g_strdup_printf ("%u", self->has_ranks ? rank : number);
  if (context != 0)
    return g_strdup_printf ("%u:%u:%u", rank, context, number);
  return g_strdup_printf ("%u:%u", rank, number);
}

const char *
ballast_thread_naming_get_title (const BallastThreadNaming *self, gboolean is_sorted)
{
  if (!self->has_ranks)
    return is_sorted ? _ ("Thread, highest value first") : _ ("Thread");
  if (!self->has_numbers)
    return is_sorted ? _ ("Rank, highest value first") : _ ("Rank");
  return is_sorted ? _ ("Rank:thread, highest value first") : _ ("Rank:thread");
}
