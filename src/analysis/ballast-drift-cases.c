/*
 * The work whose cost per call moves during the run. A signature is of inclusive cost, so it moves with those of its
 * callees too: a procedure's own excess is what theirs leave.
 */

#include "analysis/ballast-case-private.h"
#include "signatures/ballast-curve.h"
#include "signatures/ballast-drift-private.h"

#include <math.h>

/* Less than this share of the runtime makes no case. */
#define LEAST_EXCESS 0.001

/* A marked move, as the default rule wants it, speaks for its procedure before a costlier one of a few percent. */
#define MARKED_CHANGE 0.25
#define MARKED_EXCESS 0.05

/* Another thread is said to drift too if its change is marked, or from this part of the worst one's excess on. */
#define LIKE_PART 0.25

/* Fits are not exact: what callees leave of a caller's excess, if less than this part, must fit in its own cost. */
#define DOUBTFUL_PART 0.25

/* A caller echoes other work that moves with it in time, by this part of its excess. */
#define ECHO_PART 0.5

/* A wait mirrors the work if it moves with it in time, by this part of its excess. */
#define MIRROR_PART 0.15
#define MIRROR_CORRELATION 0.6
#define N_SAMPLES 64
#define MAX_WAITS 3

typedef struct
{
  guint32 symbol;
  guint32 thread;
  guint32 signature;
  guint32 context;
  double total;
  BallastDrift drift;
  double own_excess;
  gboolean is_in_callees; /* more of that than its exclusive cost can hold */
} Move;

static Move *
get_move (GArray *moves, guint position)
{
  return &g_array_index (moves, Move, position);
}

static double
get_change (const Move *move)
{
  return fmin (fabs (move->drift.to / move->drift.from - 1), G_MAXFLOAT);
}

/* Of the whole trial: what a filter hides still explains its caller. */
static GArray *
list_moves (BallastAnalysis *analysis)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (Move));

  for (guint index = 0; index < ballast_trial_get_n_signatures (analysis->given); index++)
    {
      BallastSignature signature;
      guint n_segments = 0;
      const BallastSegment *segments = ballast_trial_get_segments (analysis->given, index, &n_segments);

      ballast_trial_get_signature (analysis->given, index, &signature);
      if (signature.metric != analysis->metric || !(signature.total > LEAST_EXCESS * analysis->runtime / 10) ||
          analysis->roles[signature.thread] == BALLAST_ROLE_LEFT_OUT)
        continue;

      Move move = { signature.symbol,  signature.thread, index,
                    signature.context, signature.total,  ballast_measure_drift (segments, n_segments) };

      move.own_excess = move.drift.excess;
      if (move.drift.excess > 0)
        g_array_append_val (moves, move);
    }
  return moves;
}

guint8 *
ballast_mark_moving_symbols (BallastAnalysis *analysis)
{
  guint8 *is_moving = g_new0 (guint8, analysis->trial->symbols->len + 1);
  g_autoptr (GArray) moves = analysis->roles != NULL ? list_moves (analysis) : NULL;

  for (guint i = 0; moves != NULL && i < moves->len; i++)
    is_moving[get_move (moves, i)->symbol] |= get_move (moves, i)->drift.excess >= LEAST_EXCESS * analysis->runtime;
  return is_moving;
}

/* By thread, and then callees before their callers. */
static int
compare_inner_first (gconstpointer a, gconstpointer b, gpointer has_paths)
{
  const Move *left = a;
  const Move *right = b;
  int order = ballast_compare_indexes (&left->thread, &right->thread);

  if (order == 0 && has_paths == NULL)
    order = (left->total > right->total) - (left->total < right->total);
  return order != 0 ? order : ballast_compare_indexes (&right->context, &left->context);
}

/* Without call paths, any smaller procedure may be a callee, as far as the procedure has callees' cost at all. */
static void
find_own_excess (BallastAnalysis *analysis, BallastTrial *whole, Move *move, double excess_below)
{
  BallastParts parts = { whole, &(BallastPart){ whole->scopes.at[move->context].slot }, 1 };
  BallastMeasure measure = { analysis->metric, BALLAST_STATISTIC_THREAD, move->thread };
  double exclusive = ballast_parts_get_value (&parts, BALLAST_QUANTITY_EXCLUSIVE, &measure);
  double of_callees = ballast_parts_get_value (&parts, BALLAST_QUANTITY_INCLUSIVE, &measure) - exclusive;
  double left = move->drift.excess - fmin (excess_below, of_callees);

  move->own_excess = fmax (left < DOUBTFUL_PART * move->drift.excess ? fmin (left, exclusive) : left, 0);
  move->is_in_callees = move->own_excess > exclusive;
}

typedef struct
{
  guint32 context;
  double explained;
} Subtree;

static void
subtract_callees (BallastAnalysis *analysis, GArray *moves)
{
  BallastTrial *whole = ballast_trial_get_original (analysis->given);
  const BallastScopes *scopes = &whole->scopes;
  g_autoptr (GArray) done = g_array_new (FALSE, FALSE, sizeof (Subtree));
  gboolean has_paths = !whole->has_phases;

  for (guint i = 0; i < moves->len; i++)
    has_paths &= ballast_scopes_contains (scopes, scopes->roots[BALLAST_ACCOUNT_TREE], get_move (moves, i)->context);
  g_array_sort_with_data (moves, compare_inner_first, GINT_TO_POINTER (has_paths));

  for (guint i = 0; i < moves->len; i++)
    {
      Move *move = get_move (moves, i);
      double below = 0;

      if (i > 0 && move[-1].thread != move->thread)
        g_array_set_size (done, 0);
      for (; done->len > 0; g_array_set_size (done, done->len - 1))
        {
          const Subtree *last = &g_array_index (done, Subtree, done->len - 1);

          if (has_paths && !ballast_scopes_contains (scopes, move->context, last->context))
            break;
          below += last->explained;
        }

      find_own_excess (analysis, whole, move, below);
      g_array_append_vals (done, &(Subtree){ move->context, below + move->own_excess }, 1);
    }
}

static void
keep_shown (BallastAnalysis *analysis, GArray *moves)
{
  g_autoptr (GArray) shown = ballast_trial_list_timed_contexts (analysis->trial, BALLAST_NONE, analysis->metric);
  guint n_kept = 0;

  g_array_sort (shown, ballast_compare_indexes);
  for (guint i = 0; i < moves->len; i++)
    if (ballast_find_sorted (shown->data, shown->len, sizeof (guint32), get_move (moves, i)->context) != NULL)
      *get_move (moves, n_kept++) = *get_move (moves, i);
  g_array_sort (g_array_set_size (moves, n_kept), ballast_compare_indexes);
}

/* One procedure's moves, on all threads and call paths. */
typedef struct
{
  guint procedure;
  BallastSeries *excess;
  guint worst_thread;
  const Move *worst; /* on that thread */
  GArray *others;    /* the other threads on which it moves */
} Mover;

static void
clear_mover (gpointer mover)
{
  g_object_unref (((Mover *) mover)->excess);
  g_array_unref (((Mover *) mover)->others);
}

/* The excess of each thread's moves between @start and @end, if their change is at least @least_change. */
static double *
sum_excess (BallastAnalysis *analysis, GArray *moves, guint start, guint end, double least_change)
{
  double *sums = g_new0 (double, analysis->trial->n_threads);

  for (guint i = start; i < end; i++)
    if (get_change (get_move (moves, i)) >= least_change)
      sums[get_move (moves, i)->thread] += get_move (moves, i)->own_excess;
  return sums;
}

static guint
find_largest (const double *values, guint length)
{
  guint largest = 0;

  for (guint i = 1; i < length; i++)
    largest = values[i] > values[largest] ? i : largest;
  return largest;
}

/* Of a recursion, the outermost call that moves is the one that the program waits for. */
static const Move *
find_worst_move (BallastAnalysis *analysis, GArray *moves, guint start, guint end, guint thread, double least_change)
{
  const BallastScopes *scopes = &ballast_trial_get_original (analysis->given)->scopes;
  const Move *worst = NULL;

  for (const Move *move = get_move (moves, start); move <= get_move (moves, end - 1); move++)
    if (move->thread == thread && get_change (move) >= least_change &&
        (worst == NULL || move->own_excess > worst->own_excess))
      worst = move;
  for (const Move *move = get_move (moves, start); worst != NULL && move <= get_move (moves, end - 1); move++)
    if (move->thread == thread && get_change (move) >= least_change &&
        ballast_scopes_contains (scopes, move->context, worst->context))
      worst = move;
  return worst;
}

static void
add_mover (BallastAnalysis *analysis, GArray *moves, guint procedure, GArray *movers)
{
  const BallastProcedure *at = ballast_analysis_procedure (analysis, procedure);
  guint start = ballast_lower_bound (moves->data, moves->len, sizeof (Move), at->symbol);
  guint end = ballast_lower_bound (moves->data, moves->len, sizeof (Move), at->symbol + 1);

  if (start == end || at->where == BALLAST_ON_WORKERS || at->activity == BALLAST_ACTIVITY_START_STOP)
    return;

  guint n_threads = analysis->trial->n_threads;
  g_autofree double *sums = sum_excess (analysis, moves, start, end, 0);
  g_autofree double *marked = sum_excess (analysis, moves, start, end, MARKED_CHANGE);
  gboolean is_marked = marked[find_largest (marked, n_threads)] > MARKED_EXCESS * analysis->runtime;
  Mover mover = { procedure, NULL, find_largest (is_marked ? marked : sums, n_threads) };

  mover.worst = find_worst_move (analysis, moves, start, end, mover.worst_thread, is_marked ? MARKED_CHANGE : 0);
  if (mover.worst == NULL || sums[mover.worst_thread] < LEAST_EXCESS * analysis->runtime)
    return;

  g_autofree guint8 *ran = g_new0 (guint8, n_threads);
  g_autoptr (BallastSeries) own = ballast_analysis_dup_series (analysis, procedure);

  mover.others = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint thread = 0; thread < n_threads; thread++)
    if (thread != mover.worst_thread &&
        (marked[thread] >= LEAST_EXCESS * analysis->runtime || sums[thread] >= LIKE_PART * sums[mover.worst_thread]))
      ballast_index_array_add (mover.others, thread);
  for (guint i = start; i < end; i++)
    ran[get_move (moves, i)->thread] = TRUE;
  for (guint thread = 0; own != NULL && thread < analysis->trial->n_threads; thread++)
    {
      ran[thread] |= ballast_series_ran_on (own, thread);
      sums[thread] = analysis->roles[thread] == BALLAST_ROLE_LEFT_OUT ? NAN : sums[thread];
    }
  mover.excess = ballast_series_new (sums, ran, analysis->trial->n_threads);
  g_array_append_val (movers, mover);
}

static BallastSeries *
sample (BallastAnalysis *analysis, const Move *move, const Move *span)
{
  guint n_segments = 0;
  guint n_spanning = 0;
  const BallastSegment *segments = ballast_trial_get_segments (analysis->given, move->signature, &n_segments);
  const BallastSegment *spanning = ballast_trial_get_segments (analysis->given, span->signature, &n_spanning);
  double heights[N_SAMPLES];
  guint8 ran[N_SAMPLES];

  for (guint i = 0; i < N_SAMPLES; i++)
    {
      double x = spanning->x0 + (spanning[n_spanning - 1].x1 - spanning->x0) * (i + 0.5) / N_SAMPLES;

      heights[i] = ballast_curve_evaluate (segments, n_segments, CLAMP (x, segments->x0, segments[n_segments - 1].x1));
      ran[i] = TRUE;
    }
  return ballast_series_new (heights, ran, N_SAMPLES);
}

static double
get_excess (const Mover *mover)
{
  return ballast_series_get_values (mover->excess, NULL)[mover->worst_thread];
}

static gboolean
moves_with (BallastAnalysis *analysis, const Mover *other, const Mover *work)
{
  g_autoptr (BallastSeries) following = sample (analysis, other->worst, work->worst);
  g_autoptr (BallastSeries) working = sample (analysis, work->worst, work->worst);
  guint8 counts[N_SAMPLES];

  memset (counts, TRUE, sizeof counts);
  return ballast_series_correlate (following, working, counts) >= MIRROR_CORRELATION;
}

static BallastActivity
get_activity (BallastAnalysis *analysis, const Mover *mover)
{
  return ballast_analysis_procedure (analysis, mover->procedure)->activity;
}

static gboolean
mirrors (BallastAnalysis *analysis, const Mover *wait, const Mover *work)
{
  return get_activity (analysis, wait) == BALLAST_ACTIVITY_WAIT &&
         get_excess (wait) >= MIRROR_PART * get_excess (work) && moves_with (analysis, wait, work);
}

/*
 * An excess that lies in callees without their drifting means more calls. But a noisy callee's fit, above all a wait's,
 * can miss a move that the caller's shows, so other work that moves alike is the likelier cause.
 */
static gboolean
is_echo (BallastAnalysis *analysis, GArray *movers, const Mover *caller)
{
  for (guint i = 0; caller->worst->is_in_callees && i < movers->len; i++)
    {
      const Mover *work = &g_array_index (movers, Mover, i);

      if (get_activity (analysis, work) == BALLAST_ACTIVITY_WORK && !work->worst->is_in_callees &&
          get_change (work->worst) > MARKED_CHANGE && get_excess (work) >= ECHO_PART * get_excess (caller) &&
          moves_with (analysis, caller, work))
        return TRUE;
    }
  return FALSE;
}

static BallastCase *
make_case (BallastAnalysis *analysis, GArray *movers, const Mover *mover)
{
  BallastCase *self = ballast_case_new (analysis, mover->procedure);
  const BallastDrift *drift = &mover->worst->drift;
  double excess = get_excess (mover);

  self->worst = mover->worst_thread;
  self->context = mover->worst->context;
  self->series = g_object_ref (mover->excess);
  self->facts[BALLAST_FACT_THREADS] = ballast_series_get_n_ran (mover->excess);
  self->facts[BALLAST_FACT_SAVING] = self->facts[BALLAST_FACT_EXCESS] = excess;
  self->facts[BALLAST_FACT_SHARE] = excess / analysis->runtime;
  self->facts[BALLAST_FACT_FROM] = drift->from;
  self->facts[drift->to > drift->from ? BALLAST_FACT_GROWS_TO : BALLAST_FACT_FALLS_TO] = drift->to;
  self->facts[BALLAST_FACT_CHANGE] = get_change (mover->worst);
  self->facts[BALLAST_FACT_START] = drift->start;
  self->facts[BALLAST_FACT_PEAKS] = drift->n_peaks > 1 ? drift->n_peaks : NAN;

  g_array_append_vals (self->outliers, mover->others->data, mover->others->len);
  for (guint i = 0; i < movers->len && self->waits->len < MAX_WAITS; i++)
    if (mirrors (analysis, &g_array_index (movers, Mover, i), mover))
      ballast_index_array_add (self->waits, g_array_index (movers, Mover, i).procedure);
  return self;
}

static int
compare_movers (gconstpointer a, gconstpointer b)
{
  return (get_excess (a) < get_excess (b)) - (get_excess (a) > get_excess (b));
}

GPtrArray *
ballast_list_drifts (BallastAnalysis *analysis)
{
  GPtrArray *cases = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_case_free);

  if (ballast_trial_get_n_signatures (analysis->given) == 0 || analysis->roles == NULL)
    return cases;

  g_autoptr (GArray) moves = list_moves (analysis);
  g_autoptr (GArray) movers = g_array_new (FALSE, FALSE, sizeof (Mover));

  g_array_set_clear_func (movers, clear_mover);
  subtract_callees (analysis, moves);
  keep_shown (analysis, moves);
  for (guint procedure = 0; procedure < analysis->procedures->len; procedure++)
    add_mover (analysis, moves, procedure, movers);
  g_array_sort (movers, compare_movers);

  for (guint i = 0; i < movers->len; i++)
    if (get_activity (analysis, &g_array_index (movers, Mover, i)) == BALLAST_ACTIVITY_WORK &&
        !is_echo (analysis, movers, &g_array_index (movers, Mover, i)))
      g_ptr_array_add (cases, make_case (analysis, movers, &g_array_index (movers, Mover, i)));
  return cases;
}
