/*
 * The online fit learns the noise as it goes, which a handful of snapshots leaves no time for. So a short series is
 * held back, and cut where it plainly jumps from one level to another; each part is then fitted on its own.
 */

#include "signatures/ballast-means-fit-private.h"

#include "model/ballast-arrays-private.h"

#include <math.h>
#include <stdlib.h>

enum
{
  LONGEST_SHORT_SERIES = 32,

  /* In up to this many points, two make a level. Among more, two spikes in a row are too likely. */
  FEW_POINTS = 12,

  /* A jump is this many times the median change from one point to the next. */
  JUMP = 6,
};

typedef struct
{
  double x;
  double y;
  double count;
} Point;

struct _BallastMeansFit
{
  const BallastFitSettings *settings;
  GArray *points;  /* while the series is short */
  BallastFit *fit; /* from then on */
};

BallastMeansFit *
ballast_means_fit_new (const BallastFitSettings *settings)
{
  BallastMeansFit self = { settings, g_array_new (FALSE, FALSE, sizeof (Point)) };

  return g_memdup2 (&self, sizeof self);
}

static BallastFit *
fit_points (const BallastMeansFit *self, guint first, guint end)
{
  BallastFit *fit = g_new (BallastFit, 1);
  const Point *points = (const Point *) self->points->data;

  if (!ballast_fit_init (fit, self->settings))
    g_error ("There is no memory for a fit");
  for (guint i = first; i < end; i++)
    ballast_fit_add_calls (fit, points[i].x, points[i].y, points[i].count);
  return fit;
}

static void
free_fit (BallastFit *fit)
{
  ballast_fit_clear (fit);
  g_free (fit);
}

void
ballast_means_fit_free (BallastMeansFit *self)
{
  g_clear_pointer (&self->points, g_array_unref);
  g_clear_pointer (&self->fit, free_fit);
  g_free (self);
}

void
ballast_means_fit_add (BallastMeansFit *self, double x, double y, double count)
{
  if (self->fit == NULL && self->points->len == LONGEST_SHORT_SERIES)
    {
      self->fit = fit_points (self, 0, self->points->len);
      g_clear_pointer (&self->points, g_array_unref);
    }
  if (self->fit != NULL)
    ballast_fit_add_calls (self->fit, x, y, count);
  else
    g_array_append_vals (self->points, &(Point){ x, y, count }, 1);
}

static double
find_median_change (const Point *points, guint n_points)
{
  double changes[LONGEST_SHORT_SERIES];

  if (n_points < 2)
    return 0;
  for (guint i = 1; i < n_points; i++)
    changes[i - 1] = fabs (points[i].y - points[i - 1].y);
  qsort (changes, n_points - 1, sizeof *changes, ballast_compare_doubles);
  return changes[(n_points - 2) / 2];
}

/* Each of the two may be off its level by the tolerance. */
static gboolean
is_jump (const BallastFitSettings *settings, double median_change, double from, double to)
{
  return fabs (to - from) >
         fmax (JUMP * median_change, 2 * settings->tolerance * fmin (fabs (from), fabs (to)) + settings->resolution);
}

static guint
read_part (const BallastMeansFit *self, guint first, guint end, BallastSegment *segments)
{
  BallastSegment part[BALLAST_FIT_MAX_SEGMENTS];
  BallastFit *fit = fit_points (self, first, end);
  guint n_segments = ballast_fit_read (fit, part);

  for (guint i = 0; i < n_segments; i++)
    segments[i] = part[i];
  free_fit (fit);
  return n_segments;
}

static gboolean
lie_between (const Point *before, const Point *after)
{
  for (const Point *point = before + 1; point < after; point++)
    if ((point->y - before->y) * (after->y - point->y) < 0)
      return FALSE;
  return TRUE;
}

guint
ballast_means_fit_read (const BallastMeansFit *self, BallastSegment segments[BALLAST_FIT_MAX_SEGMENTS])
{
  if (self->fit != NULL)
    return ballast_fit_read (self->fit, segments);

  const Point *points = (const Point *) self->points->data;
  guint n_points = self->points->len;
  double median_change = find_median_change (points, n_points);
  guint shortest_level = n_points <= FEW_POINTS ? 2 : 3;
  guint n_segments = 0;
  guint part = 0;
  guint level_end = 0; /* of the latest level */

  for (guint first = 0, end = 1; first < n_points; first = end++)
    {
      while (end < n_points && !is_jump (self->settings, median_change, points[end - 1].y, points[end].y))
        end++;
      if (end - first < shortest_level)
        continue;

      if (level_end > 0 && is_jump (self->settings, median_change, points[level_end - 1].y, points[first].y))
        {
          /* The points on the way from one level to the next are a part of their own; spikes are not. */
          guint cut = lie_between (&points[level_end - 1], &points[first]) ? level_end : first;

          n_segments += read_part (self, part, cut, segments + n_segments);
          n_segments += read_part (self, cut, first, segments + n_segments);
          part = first;
        }
      level_end = end;
    }
  return n_segments + read_part (self, part, n_points, segments + n_segments);
}
