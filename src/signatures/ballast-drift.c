#include "signatures/ballast-drift-private.h"

#include <math.h>

/* A level counts as the low one if it holds for this share of the calls; at the start or the end, for less. */
#define LOW_SHARE 0.1
#define END_SHARE 0.01

/* Fewer calls than this at an end are a warm-up or a remainder. */
#define FEWEST_END_CALLS 5

/* A segment can be the high one if it has this share of the largest segment's excess. */
#define PEAK_SHARE 0.1

/* The move has begun once this part of it is made. */
#define ONSET 0.1

/* A level that rests on spikes must be this many standard errors above the low one. A lone spike is this much higher.
 */
#define STANDARD_ERRORS 3
#define SPIKE_FACTOR 4

typedef struct
{
  const BallastSegment *at;
  guint length;
  double n_calls;
} Curve;

/* A line through a bend can end beyond all of its calls. */
static double
get_least (const BallastSegment *segment)
{
  return fmax (fmin (segment->y0, segment->y1), segment->min);
}

static double
get_most (const BallastSegment *segment)
{
  return fmin (fmax (segment->y0, segment->y1), segment->max);
}

static double
count_calls_up_to (const Curve *curve, double level)
{
  double n_calls = 0;

  for (guint i = 0; i < curve->length; i++)
    if (get_least (&curve->at[i]) <= level)
      n_calls += curve->at[i].count;
  return n_calls;
}

/* A few cheap calls in the middle of a run must not make all the others an excess. */
static double
find_low (const Curve *curve)
{
  double low = INFINITY;
  double enough = LOW_SHARE * curve->n_calls;
  double enough_at_end = fmin (enough, fmax (END_SHARE * curve->n_calls, FEWEST_END_CALLS));

  for (guint i = 0; i < curve->length; i++)
    {
      double level = get_least (&curve->at[i]);
      gboolean is_at_end = i == 0 || i == curve->length - 1;

      if (level < low && count_calls_up_to (curve, level) >= (is_at_end ? enough_at_end : enough))
        low = level;
    }
  return low;
}

/* On a crowded machine a call now and then waits for a core, and a handful of such waits lifts a whole segment. */
static gboolean
rests_on_spikes (const Curve *curve, guint index, double low)
{
  const BallastSegment *segment = &curve->at[index];
  double mean = segment->total / segment->count;

  if (get_most (segment) <= low * (1 + ONSET))
    return FALSE;
  if (segment->residual > mean && get_least (segment) > low)
    return mean - low < STANDARD_ERRORS * segment->residual / sqrt (segment->count);

  double around = fmax (index > 0 ? segment[-1].y1 : 0, index + 1 < curve->length ? segment[1].y0 : 0);

  return segment->count < fmin (FEWEST_END_CALLS, END_SHARE * curve->n_calls) && mean > SPIKE_FACTOR * around;
}

/* Calls come faster where they are cheaper, so a sloping segment's mean is not its middle. Spikes are no drift. */
static double
get_excess (const BallastSegment *segment, double low)
{
  return segment->count * fmax (fmin ((segment->y0 + segment->y1) / 2, segment->total / segment->count) - low, 0);
}

/* A segment's first calls began when those before had ended, unless the procedure paused between the two. */
static double
find_beginning (const Curve *curve, guint index)
{
  const BallastSegment *segment = &curve->at[index];

  if (index == 0)
    return segment->x0;

  double pause = segment->x0 - segment[-1].x1;
  double lengths = segment->x1 - segment->x0 + segment[-1].x1 - segment[-1].x0;

  return pause <= lengths ? segment[-1].x1 : segment->x0;
}

/* Where the curve, going back from the segment @end, last lay at @from and not on its way to @to. */
static double
find_start (const Curve *curve, guint end, double from, double to)
{
  for (guint i = end + 1; i-- > 0;)
    {
      const BallastSegment *segment = &curve->at[i];

      if ((segment->y1 - from) / (to - from) <= ONSET && i < end)
        return find_beginning (curve, i + 1);
      if ((segment->y0 - from) / (to - from) <= ONSET)
        return find_beginning (curve, i);
    }
  return curve->at[0].x0;
}

/* How often the cost goes from the lowest third of its range to the highest, a high start included. */
static guint
count_peaks (const Curve *curve, double low, double high)
{
  gboolean is_high = FALSE;
  guint n_peaks = 0;

  for (guint corner = 0; corner < 2 * curve->length; corner++)
    {
      double part = ((corner % 2 == 0 ? curve->at[corner / 2].y0 : curve->at[corner / 2].y1) - low) / (high - low);

      n_peaks += !is_high && 3 * part > 2;
      is_high = 3 * part > (is_high ? 1 : 2);
    }
  return n_peaks;
}

static BallastDrift
measure_move (const BallastSegment *segments, guint n_segments, double low)
{
  Curve curve = { segments, n_segments };
  BallastDrift drift = { low, low, segments[0].x0 };
  double largest = 0;
  guint peak = 0;

  for (guint i = 0; i < n_segments; i++)
    {
      drift.excess += get_excess (&segments[i], low);
      largest = fmax (largest, get_excess (&segments[i], low));
    }
  for (guint i = 0; i < n_segments; i++)
    if (get_excess (&segments[i], low) >= PEAK_SHARE * largest)
      drift.to = fmax (drift.to, get_most (&segments[i]));
  if (drift.to == low)
    return drift;

  /* Of several peaks, the first says when it began. */
  while (peak + 1 < n_segments && (get_excess (&segments[peak], low) < PEAK_SHARE * largest ||
                                   get_most (&segments[peak]) < drift.to - ONSET * (drift.to - low)))
    peak++;

  /* It grew if it was nearly as low before its peak. Otherwise it fell, to where it is first that low. */
  double near_low = low + ONSET * (drift.to - low);
  gboolean grew = segments[peak].y0 <= near_low;
  guint valley = peak;

  for (guint i = 0; i < peak; i++)
    grew |= get_least (&segments[i]) <= near_low;
  while (!grew && valley + 1 < n_segments && get_least (&segments[valley]) > near_low)
    valley++;
  if (!grew)
    drift = (BallastDrift){ drift.to, low, .excess = drift.excess };
  drift.n_peaks = count_peaks (&curve, low, fmax (drift.from, drift.to));
  drift.start = find_start (&curve, valley, drift.from, drift.to);
  return drift;
}

BallastDrift
ballast_measure_drift (const BallastSegment *segments, guint n_segments)
{
  Curve curve = { segments, n_segments };
  g_autofree BallastSegment *sound = g_new (BallastSegment, n_segments);
  guint n_sound = 0;

  for (guint i = 0; i < n_segments; i++)
    curve.n_calls += segments[i].count;

  double low = find_low (&curve);

  for (guint i = 0; i < n_segments; i++)
    if (!rests_on_spikes (&curve, i, low))
      sound[n_sound++] = segments[i];
  return n_sound > 0 ? measure_move (sound, n_sound, low) : (BallastDrift){ low, low, segments[0].x0 };
}
