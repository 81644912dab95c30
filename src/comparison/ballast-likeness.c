#include "comparison/ballast-likeness.h"

#include "comparison/ballast-aligned-view-private.h"
#include "signatures/ballast-curve-private.h"

#include <math.h>

#define MINOR_SHARE 0.01

/* Where threads do not correspond, their mean curves are compared at this many times. */
#define N_HEIGHTS 256

typedef struct
{
  BallastContextPair pair;
  guint symbol; /* the baseline's */
  double weight;
} Entry;

struct _BallastLikeness
{
  GObject parent_instance;

  GArray *entries;
};

G_DEFINE_FINAL_TYPE (BallastLikeness, ballast_likeness, G_TYPE_OBJECT)

static void
ballast_likeness_finalize (GObject *object)
{
  g_array_unref (BALLAST_LIKENESS (object)->entries);

  G_OBJECT_CLASS (ballast_likeness_parent_class)->finalize (object);
}

static void
ballast_likeness_class_init (BallastLikenessClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_likeness_finalize;
}

static void
ballast_likeness_init (BallastLikeness *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
}

typedef struct
{
  guint position;
  BallastTrial *trial;
  guint metric;
  double factor;
  GArray *contexts;
  GHashTable *costliest; /* by symbol */
} Side;

static void
side_clear (Side *side)
{
  g_clear_pointer (&side->contexts, g_array_unref);
  g_clear_pointer (&side->costliest, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Side, side_clear)

static gboolean
side_init (Side *side, BallastPairing *pairing, guint position, GError **error)
{
  BallastComparison *comparison = ballast_pairing_get_comparison (pairing);

  *side =
      (Side){ position, ballast_comparison_get_trial (comparison, position),
              ballast_pairing_get_measure (pairing, position)->metric, ballast_pairing_get_factor (pairing, position) };

  g_autofree char *lack = ballast_trial_explain_lack_of_signatures (side->trial, side->metric);

  if (lack != NULL)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, "%s: %s",
                   ballast_comparison_get_label (comparison, position), lack);
      return FALSE;
    }

  side->contexts = ballast_trial_list_timed_contexts (side->trial, BALLAST_NONE, side->metric);
  side->costliest = g_hash_table_new (NULL, NULL);
  for (guint i = side->contexts->len; i-- > 0;)
    ballast_index_table_insert (
        side->costliest,
        GUINT_TO_POINTER (ballast_trial_get_context_symbol (side->trial, ballast_index_at (side->contexts, i))),
        ballast_index_at (side->contexts, i));
  g_array_sort (side->contexts, ballast_compare_indexes);
  return TRUE;
}

static gboolean
has_paths (const Side *side)
{
  BallastTrial *whole = ballast_trial_get_original (side->trial);

  for (guint i = 0; i < side->contexts->len; i++)
    if (!ballast_scopes_contains (&whole->scopes, whole->scopes.roots[BALLAST_ACCOUNT_TREE],
                                  ballast_index_at (side->contexts, i)))
      return FALSE;
  return ballast_view_choose_kind (whole) == BALLAST_VIEW_TOP_DOWN;
}

static guint
find_context (const Side *side, BallastAlignedView *aligned, guint row)
{
  BallastView *view = ballast_aligned_view_get_view (aligned, side->position);
  guint own = ballast_aligned_view_get_row_in (aligned, row, side->position);

  if (own == BALLAST_NONE)
    return BALLAST_NONE;

  const BallastScope *scope = ballast_view_scope (view, ballast_view_row (view, own)->scope);

  if (view->kind == BALLAST_VIEW_FLAT)
    return ballast_index_table_lookup (side->costliest, GUINT_TO_POINTER (scope->symbol));
  return ballast_find_sorted (side->contexts->data, side->contexts->len, sizeof (guint32), scope->origin) != NULL
             ? scope->origin
             : BALLAST_NONE;
}

static const BallastSegment *
get_segments (const Side *side, guint context, guint thread, guint *n_segments)
{
  guint index = ballast_trial_find_signature (side->trial, context, side->metric, thread);

  *n_segments = 0;
  return index != BALLAST_NONE && ballast_trial_is_thread_chosen (side->trial, thread)
             ? ballast_trial_get_segments (side->trial, index, n_segments)
             : NULL;
}

static void
take_mean_curve (const Side *side, guint context, double *heights)
{
  guint n_curves = 0;

  for (guint thread = 0; thread < side->trial->n_threads; thread++)
    {
      guint n_segments = 0;
      const BallastSegment *segments = get_segments (side, context, thread, &n_segments);

      if (segments != NULL)
        ballast_curve_add_heights (segments, n_segments, side->factor, heights, N_HEIGHTS);
      n_curves += segments != NULL;
    }
  for (guint i = 0; i < N_HEIGHTS; i++)
    heights[i] /= MAX (n_curves, 1);
}

static double
measure_similarity (const Side *base, const Side *other, const BallastContextPair *pair)
{
  BallastAreas areas = { 0 };

  if (pair->base == BALLAST_NONE || pair->other == BALLAST_NONE)
    return 0;

  if (base->trial->n_threads != other->trial->n_threads)
    {
      double heights[2][N_HEIGHTS] = { 0 };

      take_mean_curve (base, pair->base, heights[0]);
      take_mean_curve (other, pair->other, heights[1]);
      for (guint i = 0; i < N_HEIGHTS; i++)
        {
          areas.between += fabs (heights[0][i] - heights[1][i]);
          areas.under_either += fmax (fabs (heights[0][i]), fabs (heights[1][i]));
        }
      return ballast_areas_get_similarity (&areas);
    }

  for (guint thread = 0; thread < base->trial->n_threads; thread++)
    {
      guint n_segments = 0;
      guint n_others = 0;
      const BallastSegment *segments = get_segments (base, pair->base, thread, &n_segments);
      const BallastSegment *others = get_segments (other, pair->other, thread, &n_others);

      ballast_curve_add_areas (segments, n_segments, others, n_others, other->factor, &areas);
    }
  return ballast_areas_get_similarity (&areas);
}

/* 0 where the trial lacks the row. */
static double
get_share (const Side *side, BallastAlignedView *aligned, guint row, BallastQuantity quantity)
{
  guint own = ballast_aligned_view_get_row_in (aligned, row, side->position);

  return own != BALLAST_NONE ? fmax (ballast_view_get_share (ballast_aligned_view_get_view (aligned, side->position),
                                                             own, quantity, &(BallastMeasure){ side->metric }),
                                     0)
                             : 0;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const BallastContextPair *left = a;
  const BallastContextPair *right = b;
  int order = (left->share < MINOR_SHARE) - (right->share < MINOR_SHARE);

  return order != 0 ? order : (left->similarity > right->similarity) - (left->similarity < right->similarity);
}

static BallastAlignedView *
align_pair (const Side *base, const Side *other)
{
  g_autoptr (BallastComparison) pair = ballast_comparison_new ((BallastTrial *[]){ base->trial, other->trial }, 2);

  return ballast_aligned_view_new (pair,
                                   has_paths (base) && has_paths (other) ? BALLAST_VIEW_TOP_DOWN : BALLAST_VIEW_FLAT,
                                   BALLAST_GROUPING_NONE, NULL);
}

/**
 * ballast_likeness_new:
 * @pairing: the trials, and their metrics
 * @trial: the position of the one to hold against the baseline
 * @error: return location for an error
 *
 * Trials with the same number of threads are compared thread by thread, and others by their mean curves. If one has
 * no call paths, each procedure's costliest context stands for it.
 *
 * Returns: (transfer full): how alike their signatures are, or %NULL with @error set
 */
BallastLikeness *
ballast_likeness_new (BallastPairing *pairing, guint trial, GError **error)
{
  g_return_val_if_fail (trial < ballast_comparison_get_n_trials (ballast_pairing_get_comparison (pairing)), NULL);

  g_auto (Side) base = { 0 };
  g_auto (Side) other = { 0 };

  if (!side_init (&base, pairing, 0, error) || !side_init (&other, pairing, trial, error))
    return NULL;

  /* A third trial without call paths must not decide how these two are compared. */
  g_autoptr (BallastAlignedView) aligned = align_pair (&base, &other);
  BallastLikeness *self = g_object_new (BALLAST_TYPE_LIKENESS, NULL);
  gboolean is_flat = ballast_view_get_kind (ballast_aligned_view_get_view (aligned, 0)) == BALLAST_VIEW_FLAT;

  other.position = 1;
  ballast_aligned_view_get_children (aligned, BALLAST_ROOT_ROW, NULL);
  for (guint row = BALLAST_ROOT_ROW + 1; row < aligned->rows->len; row++)
    {
      Entry entry = { { find_context (&base, aligned, row), find_context (&other, aligned, row) } };

      if (!is_flat)
        ballast_aligned_view_get_children (aligned, row, NULL);
      if (entry.pair.base == BALLAST_NONE && entry.pair.other == BALLAST_NONE)
        continue;

      entry.pair.similarity = measure_similarity (&base, &other, &entry.pair);
      entry.pair.share = fmax (get_share (&base, aligned, row, BALLAST_QUANTITY_INCLUSIVE),
                               get_share (&other, aligned, row, BALLAST_QUANTITY_INCLUSIVE));
      entry.weight = get_share (&base, aligned, row, BALLAST_QUANTITY_EXCLUSIVE) +
                     get_share (&other, aligned, row, BALLAST_QUANTITY_EXCLUSIVE);
      entry.symbol =
          entry.pair.base != BALLAST_NONE
              ? ballast_trial_get_context_symbol (base.trial, entry.pair.base)
              : ballast_comparison_find_symbol (aligned->comparison, 1,
                                                ballast_trial_get_context_symbol (other.trial, entry.pair.other), 0);
      g_array_append_val (self->entries, entry);
    }
  g_array_sort (self->entries, compare_entries);
  return self;
}

double
ballast_likeness_get_similarity (BallastLikeness *self, guint symbol)
{
  g_return_val_if_fail (BALLAST_IS_LIKENESS (self), NAN);

  double sum = 0;
  double weights = 0;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);
      double weight = symbol == BALLAST_NONE    ? entry->weight
                      : entry->symbol == symbol ? entry->pair.share + G_MINFLOAT
                                                : 0;

      sum += weight * entry->pair.similarity;
      weights += weight;
    }
  return weights > 0 ? sum / weights : NAN;
}

guint
ballast_likeness_get_n_pairs (BallastLikeness *self)
{
  g_return_val_if_fail (BALLAST_IS_LIKENESS (self), 0);

  return self->entries->len;
}

/**
 * ballast_likeness_get_pair:
 * @self: a likeness
 * @index: a position
 * @pair: (out caller-allocates): the contexts, and how alike they went
 */
void
ballast_likeness_get_pair (BallastLikeness *self, guint index, BallastContextPair *pair)
{
  g_return_if_fail (index < ballast_likeness_get_n_pairs (self) && pair != NULL);

  *pair = g_array_index (self->entries, Entry, index).pair;
}
