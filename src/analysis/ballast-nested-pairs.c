/* Pairs of a procedure and its direct parent, compared across the threads of each process. */

#include "analysis/ballast-case-private.h"

#include <math.h>

/* Smaller procedures are in no pair, which bounds the work at a hundred or so of them. */
#define LEAST_SHARE 0.01

/* Without call paths, a procedure is taken for the parent of one that has all the cost of its callees, this closely. */
#define SOLE_CALLEE_TOLERANCE 0.02

static gboolean
is_candidate (BallastAnalysis *analysis, guint procedure)
{
  BallastFacts facts;

  ballast_analysis_get_facts (analysis, procedure, &facts);
  return facts.share >= LEAST_SHARE && facts.cv > 0 && facts.activity == BALLAST_ACTIVITY_WORK &&
         ballast_analysis_procedure (analysis, procedure)->is_exact;
}

static void
add_pair (GHashTable *pairs, guint parent, guint child)
{
  guint64 pair = (guint64) parent << 32 | child;

  if (parent != BALLAST_NONE && child != BALLAST_NONE && parent != child)
    g_hash_table_add (pairs, g_memdup2 (&pair, sizeof pair));
}

static void
find_pairs_in_paths (BallastAnalysis *analysis, GArray *candidates, GHashTable *pairs)
{
  const BallastScopes *scopes = &analysis->trial->scopes;
  g_autofree guint32 *procedure_of = g_new0 (guint32, analysis->trial->symbols->len);

  for (guint i = 0; i < candidates->len; i++)
    procedure_of[ballast_analysis_procedure (analysis, ballast_index_at (candidates, i))->symbol] =
        ballast_index_at (candidates, i) + 1;

  for (guint scope = 0; scope < scopes->length; scope++)
    {
      const BallastScope *child = &scopes->at[scope];

      if (!ballast_kind_is_frame (child->kind) || procedure_of[child->symbol] == 0)
        continue;

      const BallastScope *parent = &scopes->at[child->parent];

      while (parent->parent != BALLAST_NONE && !ballast_kind_is_frame (parent->kind))
        parent = &scopes->at[parent->parent];
      if (parent->parent != BALLAST_NONE)
        add_pair (pairs, procedure_of[parent->symbol] - 1, procedure_of[child->symbol] - 1);
    }
}

static void
find_sole_callees (BallastAnalysis *analysis, GArray *candidates, GHashTable *pairs)
{
  g_autofree double *inclusive = g_new0 (double, candidates->len + 1);

  for (guint i = 0; i < candidates->len; i++)
    {
      BallastParts parts = ballast_analysis_get_parts (analysis, ballast_index_at (candidates, i));

      inclusive[i] =
          ballast_parts_get_value (&parts, BALLAST_QUANTITY_INCLUSIVE, &(BallastMeasure){ analysis->metric });
    }

  for (guint parent = 0; parent < candidates->len; parent++)
    for (guint child = 0; child < candidates->len; child++)
      {
        double below = inclusive[parent] -
                       ballast_analysis_procedure (analysis, ballast_index_at (candidates, parent))->summary.sum;

        if (fabs (below - inclusive[child]) <= SOLE_CALLEE_TOLERANCE * inclusive[child])
          add_pair (pairs, ballast_index_at (candidates, parent), ballast_index_at (candidates, child));
      }
}

/* Each value is taken less its own process's mean, so that differences between processes play no part. */
static void
compare_within_processes (BallastCase *self, BallastSeries *parent_series)
{
  BallastAnalysis *analysis = self->analysis;
  guint n_threads = analysis->trial->n_threads;
  const double *child = ballast_series_get_values (self->series, NULL);
  const double *parent = ballast_series_get_values (parent_series, NULL);
  g_autofree double *gaps = g_new0 (double, 2 * (gsize) n_threads);
  g_autofree guint8 *counts = g_new0 (guint8, n_threads);
  double greatest_mean = 0;

  for (guint start = 0, end = 0; start < n_threads; start = end)
    {
      double sums[2] = { 0 };
      guint n_ran = 0;

      do
        {
          counts[end] = ballast_series_ran_on (self->series, end) && ballast_series_ran_on (parent_series, end);
          n_ran += counts[end];
          sums[0] += counts[end] ? child[end] : 0;
          sums[1] += counts[end] ? parent[end] : 0;
        }
      while (++end < n_threads && !ballast_analysis_starts_process (analysis, end));

      for (guint thread = start; thread < end && n_ran > 0; thread++)
        {
          gaps[thread] = counts[thread] ? child[thread] - sums[0] / n_ran : NAN;
          gaps[n_threads + thread] = parent[thread] - sums[1] / n_ran;
          greatest_mean = MAX (greatest_mean, sums[0] / n_ran);
        }
    }

  g_autoptr (BallastSeries) child_gaps = ballast_series_new (gaps, counts, n_threads);
  g_autoptr (BallastSeries) parent_gaps = ballast_series_new (gaps + n_threads, counts, n_threads);
  BallastSummary spread = ballast_series_summarize_ran (child_gaps);

  self->facts[BALLAST_FACT_CORRELATION] = ballast_series_correlate (child_gaps, parent_gaps, counts);
  self->facts[BALLAST_FACT_CV_IN_PROCESS] = sqrt (spread.squares / spread.n_ran) / self->facts[BALLAST_FACT_MEAN];

  /* A schedule moves work only within a process. */
  self->facts[BALLAST_FACT_SAVING] =
      self->facts[BALLAST_FACT_MAX] - MAX (greatest_mean, self->facts[BALLAST_FACT_MEAN]);
}

static BallastCase *
make_case (BallastAnalysis *analysis, guint parent, guint child)
{
  BallastCase *self = ballast_case_new_for_procedure (analysis, child);
  g_autoptr (BallastSeries) parent_series = ballast_analysis_dup_series (analysis, parent);
  BallastFacts facts;

  ballast_analysis_get_facts (analysis, parent, &facts);
  self->parent = parent;
  self->series = ballast_analysis_dup_series (analysis, child);
  self->facts[BALLAST_FACT_PARENT_MEAN] = facts.mean;
  self->facts[BALLAST_FACT_PARENT_CV] = facts.cv;
  self->facts[BALLAST_FACT_PARENT_SHARE] = facts.share;
  compare_within_processes (self, parent_series);
  return self;
}

static int
compare_cases (gconstpointer a, gconstpointer b)
{
  const BallastCase *left = *(BallastCase *const *) a;
  const BallastCase *right = *(BallastCase *const *) b;
  int order = ballast_compare_indexes (&left->procedure, &right->procedure);

  return order != 0 ? order : ballast_compare_indexes (&left->parent, &right->parent);
}

GPtrArray *
ballast_list_nested_pairs (BallastAnalysis *analysis)
{
  GPtrArray *cases = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_case_free);
  g_autoptr (GArray) candidates = ballast_index_array_new ();
  g_autoptr (GHashTable) pairs = g_hash_table_new_full (ballast_hash_pair, g_int64_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer pair = NULL;

  if (analysis->totals == NULL || !analysis->trial->numbers_differ)
    return cases;

  for (guint procedure = 0; procedure < analysis->procedures->len; procedure++)
    if (is_candidate (analysis, procedure))
      ballast_index_array_add (candidates, procedure);

  if (ballast_scopes_has_account (&analysis->trial->scopes, BALLAST_ACCOUNT_TREE) && !analysis->trial->has_phases)
    find_pairs_in_paths (analysis, candidates, pairs);
  else
    find_sole_callees (analysis, candidates, pairs);

  for (g_hash_table_iter_init (&iter, pairs); g_hash_table_iter_next (&iter, &pair, NULL);)
    g_ptr_array_add (cases, make_case (analysis, *(guint64 *) pair >> 32, (guint32) * (guint64 *) pair));
  g_ptr_array_sort (cases, compare_cases);
  return cases;
}
