#include "formats/ballast-call-trees-private.h"

#include "formats/ballast-slot-sums-private.h"
#include "formats/ballast-text-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>

/* A caller precedes its callees. */
typedef struct
{
  guint32 slot;
  guint32 symbol;
  guint32 caller; /* these three are indexes of paths */
  guint32 first_callee;
  guint32 next_sibling;
  guint32 scope;
} Path;

/* A path as a part of its procedure's values. */
typedef struct
{
  guint32 symbol;
  guint32 slot;
  gboolean is_nested; /* in another call of the same procedure, whose inclusive cost holds this one's */
} Share;

struct _BallastCallTrees
{
  BallastTrialBuilder *builder;
  GArray *paths;
  GHashTable *slot_of_step;
};

BallastCallTrees *
ballast_call_trees_new (BallastTrialBuilder *builder)
{
  BallastCallTrees *self = g_new (BallastCallTrees, 1);

  *self = (BallastCallTrees){ builder, g_array_new (FALSE, FALSE, sizeof (Path)),
                              g_hash_table_new_full (ballast_hash_pair, g_int64_equal, g_free, NULL) };
  return self;
}

void
ballast_call_trees_free (BallastCallTrees *self)
{
  g_array_unref (self->paths);
  g_hash_table_unref (self->slot_of_step);
  g_free (self);
}

static Path *
get_path (BallastCallTrees *self, guint index)
{
  return &g_array_index (self->paths, Path, index);
}

guint
ballast_call_trees_ensure_path (BallastCallTrees *self, guint caller, guint symbol)
{
  guint64 step = (guint64) caller << 32 | symbol;
  guint slot = ballast_index_table_lookup (self->slot_of_step, &step);

  if (slot != BALLAST_NONE)
    return slot;

  Path path = {
    .slot = ballast_trial_builder_add_slot (self->builder),
    .symbol = symbol,
    .caller = caller != BALLAST_NONE ? ballast_lower_bound (self->paths->data, self->paths->len, sizeof (Path), caller)
                                     : BALLAST_NONE,
    .first_callee = BALLAST_NONE,
  };

  g_array_append_val (self->paths, path);
  ballast_index_table_insert (self->slot_of_step, g_memdup2 (&step, sizeof step), path.slot);
  return path.slot;
}

/* Returns the first outermost path. */
static guint
link_paths_with_values (BallastCallTrees *self)
{
  guint first_root = BALLAST_NONE;

  for (guint i = self->paths->len; i-- > 0;)
    {
      Path *path = get_path (self, i);
      guint32 *first = path->caller != BALLAST_NONE ? &get_path (self, path->caller)->first_callee : &first_root;
      g_autoptr (GArray) threads = ballast_trial_builder_list_threads (self->builder, path->slot);

      if (threads->len == 0 && path->first_callee == BALLAST_NONE)
        continue;
      path->next_sibling = *first;
      *first = i;
    }
  return first_root;
}

static void
add_tree (BallastCallTrees *self, guint first_root, GArray *shares)
{
  g_autofree guint32 *n_open = g_new0 (guint32, ballast_trial_builder_peek (self->builder)->symbols->len);

  for (guint next = first_root; next != BALLAST_NONE;)
    {
      Path *path = get_path (self, next);
      guint parent = path->caller != BALLAST_NONE ? get_path (self, path->caller)->scope : BALLAST_ACCOUNT_TREE;
      Share share = { path->symbol, path->slot, n_open[path->symbol]++ > 0 };

      path->scope =
          ballast_trial_builder_add_scope (self->builder, parent, path->symbol, path->slot, BALLAST_KIND_PROCEDURE);
      g_array_append_val (shares, share);

      guint left = next;

      for (next = path->first_callee; next == BALLAST_NONE && left != BALLAST_NONE;
           left = get_path (self, left)->caller)
        {
          n_open[get_path (self, left)->symbol]--;
          next = get_path (self, left)->next_sibling;
        }
    }
}

static gboolean
add_procedures (BallastCallTrees *self, BallastSlotSums *sums, GArray *shares, GCancellable *cancellable,
                GError **error)
{
  g_array_sort (shares, ballast_compare_indexes);
  for (guint start = 0, end = 0; start < shares->len; start = end)
    {
      const Share *first = &g_array_index (shares, Share, start);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      end = ballast_lower_bound (shares->data, shares->len, sizeof (Share), first->symbol + 1);
      for (guint i = 0; i < end - start && end - start > 1; i++)
        ballast_slot_sums_add (sums, first[i].slot, !first[i].is_nested);
      ballast_trial_builder_add_scope (self->builder, BALLAST_ACCOUNT_PROCEDURES, first->symbol,
                                       end - start > 1 ? ballast_slot_sums_take (sums) : first->slot,
                                       BALLAST_KIND_PROCEDURE);
    }
  return TRUE;
}

static void
add_total (BallastCallTrees *self, BallastSlotSums *sums, guint first_root)
{
  guint width = ballast_column_count (ballast_trial_builder_peek (self->builder)->stored_metrics->len);

  for (guint root = first_root; root != BALLAST_NONE; root = get_path (self, root)->next_sibling)
    ballast_slot_sums_add (sums, get_path (self, root)->slot, TRUE);
  for (guint thread = 0; thread < ballast_trial_builder_count_threads (self->builder); thread++)
    {
      double *record = ballast_slot_sums_touch (sums, thread);

      for (guint column = 0; column < width; column++)
        record[column] = column >= BALLAST_COLUMN_FIRST_METRIC
                             ? record[ballast_column_on_side (column, BALLAST_QUANTITY_INCLUSIVE)]
                             : 0;
    }
  ballast_trial_builder_set_total (self->builder, ballast_slot_sums_take (sums));
}

static gboolean
finish (BallastCallTrees *self, gboolean is_sampled, GCancellable *cancellable, GError **error)
{
  ballast_trial_builder_seal (self->builder);

  gsize n_threads = ballast_trial_builder_count_threads (self->builder);
  guint first_root = n_threads > 0 ? link_paths_with_values (self) : BALLAST_NONE;

  if (first_root == BALLAST_NONE)
    return ballast_fail (error, _ ("The profile holds no timer with values."));

  g_autoptr (BallastSlotSums) sums = ballast_slot_sums_new (self->builder);
  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (Share));

  ballast_trial_builder_set_has_calls (self->builder, !is_sampled);
  add_tree (self, first_root, shares);
  add_total (self, sums, first_root);
  return is_sampled || add_procedures (self, sums, shares, cancellable, error);
}

gboolean
ballast_call_trees_finish (BallastCallTrees *self, GCancellable *cancellable, GError **error)
{
  return finish (self, FALSE, cancellable, error);
}

gboolean
ballast_call_trees_finish_sampled (BallastCallTrees *self, GError **error)
{
  return finish (self, TRUE, NULL, error);
}
