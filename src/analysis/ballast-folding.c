#include "analysis/ballast-folding-private.h"

#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  guint32 unit;
  guint32 thread;
} Member;

static guint
get_rank (BallastTrial *trial, guint thread)
{
  return g_array_index (trial->threads, BallastThread, thread).rank;
}

/**
 * ballast_trial_can_fold:
 * @self: a trial
 * @fold: what to fold its threads into
 *
 * Returns: whether that joins any threads; always true for %BALLAST_FOLD_THREADS
 */
gboolean
ballast_trial_can_fold (BallastTrial *self, BallastFold fold)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), FALSE);

  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint thread = 0; thread < self->threads->len && fold != BALLAST_FOLD_THREADS; thread++)
    {
      const char *host = fold == BALLAST_FOLD_HOSTS ? ballast_trial_get_thread_host (self, thread) : NULL;

      if (fold == BALLAST_FOLD_RANKS && thread > 0 && get_rank (self, thread) == get_rank (self, thread - 1))
        return TRUE;
      if (host != NULL && !g_hash_table_add (hosts, (gpointer) host))
        return TRUE;
    }
  return fold == BALLAST_FOLD_THREADS;
}

const char *
ballast_folding_name_host (BallastTrial *trial, guint thread)
{
  const char *host = thread != BALLAST_NONE ? ballast_trial_get_thread_host (trial, thread) : NULL;

  return host != NULL ? host : _ ("unknown host");
}

void
ballast_folding_init (BallastFolding *self, BallastTrial *trial, const GArray *threads, BallastFold fold)
{
  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) members = g_array_sized_new (FALSE, FALSE, sizeof (Member), threads->len);

  for (guint i = 0; i < threads->len; i++)
    {
      guint thread = ballast_index_at (threads, i);
      Member member = { fold == BALLAST_FOLD_RANKS ? get_rank (trial, thread) : thread, thread };

      if (fold == BALLAST_FOLD_HOSTS)
        {
          const char *host = ballast_folding_name_host (trial, thread);

          if (!g_hash_table_contains (hosts, host))
            ballast_index_table_insert (hosts, host, thread);
          member.unit = ballast_index_table_lookup (hosts, host);
        }
      g_array_append_val (members, member);
    }
  g_array_sort (members, ballast_compare_indexes);

  *self = (BallastFolding){ ballast_index_array_new (), ballast_index_array_new () };
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      if (i == 0 || member[-1].unit != member->unit)
        ballast_index_array_add (self->starts, i);
      ballast_index_array_add (self->threads, member->thread);
    }
  ballast_index_array_add (self->starts, members->len);
}

void
ballast_folding_clear (BallastFolding *self)
{
  g_clear_pointer (&self->threads, g_array_unref);
  g_clear_pointer (&self->starts, g_array_unref);
}

guint
ballast_folding_count (const BallastFolding *self)
{
  return self->starts->len - 1;
}

const guint *
ballast_folding_get_threads (const BallastFolding *self, guint unit, guint *n_threads)
{
  guint start = ballast_index_at (self->starts, unit);

  *n_threads = ballast_index_at (self->starts, unit + 1) - start;
  return &g_array_index (self->threads, guint, start);
}
