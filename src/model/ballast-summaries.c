#include "model/ballast-summaries-private.h"

#include "model/ballast-rounding-private.h"

#include <math.h>

/* Each array is made when a figure of its kind is first set, and ends at the last slot that has one. */
typedef struct
{
  GArray *sum;
  GArray *squares;
  GArray *min;
  GArray *max;
  GArray *n_ran;
  GArray *worst;
} Column;

struct _BallastSummaries
{
  Column *columns;
  guint n_columns;
};

BallastSummary
ballast_summary_of (const double *values, guint n_values)
{
  if (n_values == 0)
    return (BallastSummary){ .worst = BALLAST_NONE };

  BallastSummary self = { .min = values[0], .max = values[0], .n_ran = n_values };

  for (guint i = 0; i < n_values; i++)
    {
      self.sum += values[i];
      self.min = MIN (self.min, values[i]);
      self.max = MAX (self.max, values[i]);
    }

  if (isnan (self.sum))
    return (BallastSummary){ NAN, NAN, NAN, NAN, n_values, BALLAST_NONE };

  /* A second pass, because squares of the raw values would cancel. Equal values must give exactly 0. */
  double mean = self.sum / n_values;

  if (!ballast_equal_but_for_rounding (self.min, self.max))
    for (guint i = 0; i < n_values; i++)
      self.squares += (values[i] - mean) * (values[i] - mean);
  while (values[self.worst] != self.max)
    self.worst++;

  return self;
}

/* Takes in a summary of other threads. */
static void
merge_summary (BallastSummary *self, const BallastSummary *other)
{
  if (self->n_ran == 0)
    {
      *self = *other;
      return;
    }
  if (other->n_ran == 0)
    return;

  double n_ran = (double) self->n_ran + other->n_ran;
  double gap = other->sum / other->n_ran - self->sum / self->n_ran;

  if (other->max > self->max)
    self->worst = other->worst;
  self->sum += other->sum;
  self->min = isnan (self->sum) ? NAN : MIN (self->min, other->min);
  self->max = isnan (self->sum) ? NAN : MAX (self->max, other->max);
  if (!ballast_equal_but_for_rounding (self->min, self->max))
    self->squares += other->squares + gap * gap * self->n_ran * other->n_ran / n_ran;
  self->n_ran += other->n_ran;
}

double
ballast_summary_get_statistic (const BallastSummary *self, BallastStatistic statistic, guint n_threads)
{
  double n_ran = MIN (self->n_ran, n_threads);
  double n_absent = n_threads - n_ran;

  if (statistic == BALLAST_STATISTIC_SUM)
    return self->sum;
  if (statistic == BALLAST_STATISTIC_MEAN)
    return self->sum / n_threads;
  if (n_ran == 0)
    return self->sum == 0 ? 0 : NAN;

  double mean_of_ran = self->sum / n_ran;

  switch (statistic)
    {
    case BALLAST_STATISTIC_MIN:
      return n_absent > 0 && self->min > 0 ? 0 : self->min;
    case BALLAST_STATISTIC_MAX:
      return n_absent > 0 && self->max < 0 ? 0 : self->max;
    case BALLAST_STATISTIC_STDDEV:
      return sqrt ((self->squares + mean_of_ran * mean_of_ran * n_ran * n_absent / n_threads) / n_threads);
    default:
      return NAN;
    }
}

BallastSummaries *
ballast_summaries_new (guint n_columns)
{
  BallastSummaries *self = g_new0 (BallastSummaries, 1);

  self->columns = g_new0 (Column, n_columns);
  self->n_columns = n_columns;
  return self;
}

void
ballast_summaries_free (BallastSummaries *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      Column *column = &self->columns[i];
      GArray *arrays[] = { column->sum, column->squares, column->min, column->max, column->n_ran, column->worst };

      for (guint j = 0; j < G_N_ELEMENTS (arrays); j++)
        g_clear_pointer (&arrays[j], g_array_unref);
    }
  g_free (self->columns);
  g_free (self);
}

static double
get_double (const GArray *array, guint slot, double absent)
{
  return array != NULL && slot < array->len ? g_array_index (array, double, slot) : absent;
}

static guint32
get_index (const GArray *array, guint slot, guint32 absent)
{
  return array != NULL && slot < array->len ? g_array_index (array, guint32, slot) : absent;
}

static inline void
store (GArray **array, guint slot, const void *value, const void *absent, guint size)
{
  if (*array == NULL || slot >= (*array)->len)
    {
      if (memcmp (value, absent, size) == 0)
        return;
      if (*array == NULL)
        *array = g_array_new (FALSE, FALSE, size);

      guint old_length = (*array)->len;

      g_array_set_size (*array, slot + 1);
      for (gsize i = old_length; i < slot; i++)
        memcpy ((*array)->data + i * size, absent, size);
    }
  memcpy ((*array)->data + (gsize) slot * size, value, size);
}

BallastSummary
ballast_summaries_get (const BallastSummaries *self, guint slot, guint column)
{
  const Column *at = &self->columns[column];

  return (BallastSummary){
    .sum = get_double (at->sum, slot, 0),
    .squares = get_double (at->squares, slot, NAN),
    .min = get_double (at->min, slot, NAN),
    .max = get_double (at->max, slot, NAN),
    .n_ran = get_index (at->n_ran, slot, 0),
    .worst = get_index (at->worst, slot, BALLAST_NONE),
  };
}

double
ballast_summaries_get_sum (const BallastSummaries *self, guint slot, guint column)
{
  return get_double (self->columns[column].sum, slot, 0);
}

void
ballast_summaries_set (BallastSummaries *self, guint slot, guint column, const BallastSummary *summary)
{
  static const BallastSummary absent = { 0, NAN, NAN, NAN, 0, BALLAST_NONE };
  Column *at = &self->columns[column];

  store (&at->sum, slot, &summary->sum, &absent.sum, sizeof (double));
  store (&at->squares, slot, &summary->squares, &absent.squares, sizeof (double));
  store (&at->min, slot, &summary->min, &absent.min, sizeof (double));
  store (&at->max, slot, &summary->max, &absent.max, sizeof (double));
  store (&at->n_ran, slot, &summary->n_ran, &absent.n_ran, sizeof (guint32));
  store (&at->worst, slot, &summary->worst, &absent.worst, sizeof (guint32));
}

gboolean
ballast_summaries_has_statistic (const BallastSummaries *self, guint column, BallastStatistic statistic)
{
  const Column *at = &self->columns[column];

  return (statistic == BALLAST_STATISTIC_MIN   ? at->min
          : statistic == BALLAST_STATISTIC_MAX ? at->max
                                               : at->squares) != NULL;
}

void
ballast_summaries_merge (BallastSummaries *self, guint slot, guint column, const BallastSummary *summary)
{
  BallastSummary merged = ballast_summaries_get (self, slot, column);

  merge_summary (&merged, summary);
  ballast_summaries_set (self, slot, column, &merged);
}

void
ballast_summaries_renumber_threads (BallastSummaries *self, const guint32 *new_index)
{
  for (guint column = 0; column < self->n_columns; column++)
    {
      GArray *worst = self->columns[column].worst;

      for (guint slot = 0; worst != NULL && slot < worst->len; slot++)
        {
          guint32 *thread = &g_array_index (worst, guint32, slot);

          if (*thread != BALLAST_NONE)
            *thread = new_index[*thread];
        }
    }
}

void
ballast_summaries_pack (const BallastSummaries *self, guint column, BallastPacker *packer)
{
  const Column *at = &self->columns[column];
  GArray *arrays[] = { at->sum, at->squares, at->min, at->max, at->n_ran, at->worst };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    if (arrays[i] != NULL)
      ballast_pack_array (packer, arrays[i]);
    else
      ballast_pack_number (packer, 0);
}

static GArray *
unpack_figures (BallastUnpacker *unpacker, guint size)
{
  g_autoptr (GArray) array = ballast_unpack_array (unpacker, size);

  return array->len > 0 ? g_steal_pointer (&array) : NULL;
}

void
ballast_summaries_unpack (BallastSummaries *self, guint column, BallastUnpacker *unpacker, guint n_threads)
{
  Column *at = &self->columns[column];

  at->sum = unpack_figures (unpacker, sizeof (double));
  at->squares = unpack_figures (unpacker, sizeof (double));
  at->min = unpack_figures (unpacker, sizeof (double));
  at->max = unpack_figures (unpacker, sizeof (double));
  at->n_ran = unpack_figures (unpacker, sizeof (guint32));
  at->worst = unpack_figures (unpacker, sizeof (guint32));

  for (guint slot = 0; at->worst != NULL && slot < at->worst->len; slot++)
    {
      guint32 worst = g_array_index (at->worst, guint32, slot);

      ballast_unpacker_require (unpacker, worst == BALLAST_NONE || worst < n_threads);
    }
}
