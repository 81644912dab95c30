/*
 * Bisecting k-means that stops by itself. Each try at 2-means gives a direction; a cluster is cut only where its
 * points, seen along that direction, fall apart. An even slope or one broad hump is therefore one cluster, whatever its
 * width.
 */

#include "analysis/ballast-clustering-private.h"

#include "model/ballast-arrays-private.h"

#include <math.h>

#define SEED 20240229
#define N_TRIES 3
#define MAX_ROUNDS 8

/* Parts that lie closer than this share of the runtime, or of the widest cut's distance, do the same. */
#define MIN_DISTANCE 0.07
#define MIN_SHARE_OF_WIDEST 0.5

/* A cut that takes off less than this share of all points, however far off, is no measure for the others. */
#define FEW_POINTS 0.1

/* A gap counts if it is this share of the cluster's extent, and evenly scattered points would rarely leave it. */
#define MIN_GAP 0.2
#define CHANCE 0.1

/* Parts that touch count if this many deviations lie between their means. The halves of an even slope have 3.5. */
#define MIN_DEVIATIONS 4.5
#define MIN_POINTS_FOR_DEVIATIONS 50

typedef struct
{
  GArray *members;
  GArray *beyond;  /* the members past its best cut */
  double distance; /* between the means of the two parts; 0 without a cut */
} Cluster;

typedef struct
{
  double place;
  guint point;
} Projection;

static const double *
get_point (const BallastPoints *points, guint point)
{
  return points->coordinates + (gsize) point * points->n_dimensions;
}

static double
get_squared_distance (const BallastPoints *points, const double *a, const double *b)
{
  double sum = 0;

  for (guint d = 0; d < points->n_dimensions; d++)
    sum += (a[d] - b[d]) * (a[d] - b[d]);
  return sum;
}

/* The member farthest from @from or, with @random, one drawn by its squared distance, as in k-means++. */
static const double *
choose_seed (const BallastPoints *points, const GArray *members, const double *from, GRand *random)
{
  const double *seed = from;
  double weight = 0;

  for (guint i = 0; i < members->len; i++)
    {
      const double *point = get_point (points, ballast_index_at (members, i));
      double distance = get_squared_distance (points, point, from);

      if (random != NULL ? g_rand_double (random) * (weight + distance) < distance : distance > weight)
        seed = point;
      weight = random != NULL ? weight + distance : MAX (weight, distance);
    }
  return seed;
}

/* Lloyd's rounds on two centres, which lie one after the other. */
static void
settle (const BallastPoints *points, const GArray *members, double *centers)
{
  gsize n = points->n_dimensions;
  g_autofree double *sums = g_new (double, 2 * n);
  guint previous = 0;

  for (guint round = 0; round < MAX_ROUNDS; round++)
    {
      guint counts[2] = { 0 };

      memset (sums, 0, 2 * n * sizeof (double));
      for (guint i = 0; i < members->len; i++)
        {
          const double *point = get_point (points, ballast_index_at (members, i));
          gsize side =
              get_squared_distance (points, point, centers + n) < get_squared_distance (points, point, centers);

          counts[side]++;
          for (gsize d = 0; d < n; d++)
            sums[side * n + d] += point[d];
        }
      if (counts[0] == 0 || counts[1] == 0 || counts[0] == previous)
        return;
      previous = counts[0];
      for (gsize d = 0; d < 2 * n; d++)
        centers[d] = sums[d] / counts[d >= n];
    }
}

static int
compare_places (const void *a, const void *b)
{
  const Projection *left = a;
  const Projection *right = b;

  return left->place != right->place ? (left->place > right->place) - (left->place < right->place)
                                     : ballast_compare_indexes (&left->point, &right->point);
}

/* The distance between the means on either side of @cut, and the pooled deviation around them. */
static double
measure_cut (const Projection *line, guint n, guint cut, double *deviation)
{
  double means[2] = { 0 };
  double squares = 0;

  for (guint i = 0; i < n; i++)
    means[i >= cut] += line[i].place / (i >= cut ? n - cut : cut);
  for (guint i = 0; i < n; i++)
    squares += (line[i].place - means[i >= cut]) * (line[i].place - means[i >= cut]);
  *deviation = sqrt (squares / n);
  return means[1] - means[0];
}

/* How many of the sorted points lie before the cut, or 0 if they do not fall apart. */
static guint
find_cut (const Projection *line, guint n, double middle, double *distance)
{
  guint widest = 1;
  guint halfway = 0;
  double deviation = 0;

  for (guint i = 1; i < n; i++)
    {
      if (line[i].place - line[i - 1].place > line[widest].place - line[widest - 1].place)
        widest = i;
      if (line[i - 1].place <= middle && middle < line[i].place)
        halfway = i;
    }

  double gap = line[widest].place - line[widest - 1].place;
  double share = gap / (line[n - 1].place - line[0].place);

  *distance = measure_cut (line, n, widest, &deviation);
  if (gap >= MIN_DISTANCE && share >= MIN_GAP && (n == 2 || (n - 1) * pow (1 - share, n - 2) < CHANCE))
    return widest;
  if (n < MIN_POINTS_FOR_DEVIATIONS || halfway == 0)
    return 0;

  *distance = measure_cut (line, n, halfway, &deviation);
  return *distance >= MIN_DISTANCE && *distance >= MIN_DEVIATIONS * deviation ? halfway : 0;
}

static void
try_direction (const BallastPoints *points, Cluster *cluster, const double *from, const double *to)
{
  guint n = cluster->members->len;
  double length = sqrt (get_squared_distance (points, from, to));
  double distance = 0;

  if (!(length > 0))
    return;

  g_autofree Projection *line = g_new0 (Projection, n);

  for (guint i = 0; i < n; i++)
    {
      const double *point = get_point (points, ballast_index_at (cluster->members, i));

      line[i].point = ballast_index_at (cluster->members, i);
      for (guint d = 0; d < points->n_dimensions; d++)
        line[i].place += (point[d] - from[d]) * (to[d] - from[d]) / length;
    }
  qsort (line, n, sizeof *line, compare_places);

  guint cut = find_cut (line, n, length / 2, &distance);

  if (cut == 0 || distance <= cluster->distance)
    return;
  cluster->distance = distance;
  g_array_set_size (cluster->beyond, 0);
  for (guint i = cut; i < n; i++)
    ballast_index_array_add (cluster->beyond, line[i].point);
}

static void
examine (const BallastPoints *points, const guint8 *labels, guint label, Cluster *cluster)
{
  gsize n = points->n_dimensions;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autofree double *mean = g_new0 (double, n);
  g_autofree double *centers = g_new0 (double, 2 * n);
  GArray *members = g_array_set_size (cluster->members, 0);

  cluster->distance = 0;
  for (guint point = 0; point < points->n_points; point++)
    if (labels[point] == label)
      {
        ballast_index_array_add (members, point);
        for (gsize d = 0; d < n; d++)
          mean[d] += (get_point (points, point)[d] - mean[d]) / members->len;
      }
  if (members->len < 2)
    return;

  const double *farthest = choose_seed (points, members, mean, NULL);

  if (2 * sqrt (get_squared_distance (points, mean, farthest)) < MIN_DISTANCE)
    return;

  /* One point among many thousands does not move a mean, so k-means alone would pass over it. */
  try_direction (points, cluster, mean, farthest);
  for (guint attempt = 0; attempt < N_TRIES; attempt++)
    {
      const double *first = get_point (points, ballast_index_at (members, g_rand_int (random) % members->len));

      memcpy (centers, first, n * sizeof (double));
      memcpy (centers + n, choose_seed (points, members, first, random), n * sizeof (double));
      settle (points, members, centers);
      try_direction (points, cluster, centers, centers + n);
    }
}

gboolean
ballast_cluster (const BallastPoints *points, guint8 *labels, GCancellable *cancellable, GError **error)
{
  Cluster clusters[BALLAST_MAX_GROUPS];
  double widest = 0;

  for (guint label = 0; label < BALLAST_MAX_GROUPS; label++)
    {
      clusters[label] = (Cluster){ ballast_index_array_new (), ballast_index_array_new () };
      examine (points, labels, label, &clusters[label]);
    }

  while (!g_cancellable_is_cancelled (cancellable))
    {
      guint best = 0;
      guint unused = BALLAST_NONE;

      for (guint label = 0; label < BALLAST_MAX_GROUPS; label++)
        {
          best = clusters[label].distance > clusters[best].distance ? label : best;
          unused = clusters[label].members->len == 0 ? label : unused;
        }
      if (unused == BALLAST_NONE || clusters[best].distance <= MIN_SHARE_OF_WIDEST * widest)
        break;

      guint n_cut_off = MIN (clusters[best].beyond->len, clusters[best].members->len - clusters[best].beyond->len);

      if (n_cut_off > 1 && n_cut_off >= FEW_POINTS * points->n_points)
        widest = MAX (widest, clusters[best].distance);
      for (guint i = 0; i < clusters[best].beyond->len; i++)
        labels[ballast_index_at (clusters[best].beyond, i)] = (guint8) unused;
      examine (points, labels, best, &clusters[best]);
      examine (points, labels, unused, &clusters[unused]);
    }

  for (guint label = 0; label < BALLAST_MAX_GROUPS; label++)
    {
      g_array_unref (clusters[label].members);
      g_array_unref (clusters[label].beyond);
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
