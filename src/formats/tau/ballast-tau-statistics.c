#include "formats/tau/ballast-tau-statistics-private.h"

#include <math.h>

/* Those that end in RAN are over the threads that ran the timer or triggered the event. */
typedef enum
{
  TOTAL,
  MEAN_ALL,
  MEAN_RAN,
  DEVIATION_RAN,
  MIN_RAN,
  MAX_RAN,
  N_STATISTICS,
} Statistic;

static const char *const statistic_names[N_STATISTICS] = {
  "total", "mean_all", "mean_no_null", "stddev_no_null", "min_no_null", "max_no_null",
};

typedef struct
{
  BallastTauXmlProfile *profile;
  GHashTable *timers; /* an id to its row */
  GHashTable *events;
} Table;

struct _BallastTauStatistics
{
  Table tables[N_STATISTICS];
};

BallastTauStatistics *
ballast_tau_statistics_new (void)
{
  return g_new0 (BallastTauStatistics, 1);
}

static void
table_clear (Table *table)
{
  g_clear_pointer (&table->profile, ballast_tau_xml_profile_free);
  g_clear_pointer (&table->timers, g_hash_table_unref);
  g_clear_pointer (&table->events, g_hash_table_unref);
}

void
ballast_tau_statistics_free (BallastTauStatistics *self)
{
  for (guint i = 0; i < N_STATISTICS; i++)
    table_clear (&self->tables[i]);
  g_free (self);
}

static GHashTable *
index_rows (GArray *rows, guint width)
{
  GHashTable *index = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rows->len; i += width)
    {
      double *row = &g_array_index (rows, double, i);
      g_hash_table_insert (index, GUINT_TO_POINTER ((guint) row[0]), row);
    }
  return index;
}

static gboolean
has_same_metrics (const BallastTauXmlProfile *a, const BallastTauXmlProfile *b)
{
  return a->metrics->len == b->metrics->len &&
         memcmp (a->metrics->data, b->metrics->data, a->metrics->len * sizeof (guint)) == 0;
}

void
ballast_tau_statistics_add (BallastTauStatistics *self, BallastTauXmlProfile *profile)
{
  guint statistic = 0;
  while (statistic < N_STATISTICS && !g_str_equal (profile->owner, statistic_names[statistic]))
    statistic++;

  gboolean fits = statistic < N_STATISTICS && profile->metrics->len > 0;
  for (guint i = 0; fits && i < N_STATISTICS; i++)
    fits = self->tables[i].profile == NULL || has_same_metrics (self->tables[i].profile, profile);
  if (!fits)
    {
      ballast_tau_xml_profile_free (profile);
      return;
    }

  Table *table = &self->tables[statistic];
  table_clear (table);
  table->profile = profile;
  table->timers = index_rows (profile->timers, ballast_tau_xml_profile_get_width (profile));
  table->events = index_rows (profile->events, BALLAST_TAU_XML_EVENT_WIDTH);
}

const BallastTauXmlProfile *
ballast_tau_statistics_get_totals (const BallastTauStatistics *self)
{
  return self->tables[TOTAL].profile;
}

const BallastTauXmlProfile *
ballast_tau_statistics_get_means (const BallastTauStatistics *self)
{
  return self->tables[MEAN_ALL].profile;
}

gboolean
ballast_tau_statistics_are_complete (const BallastTauStatistics *self)
{
  for (guint i = 0; i < N_STATISTICS; i++)
    if (self->tables[i].profile == NULL)
      return FALSE;
  return TRUE;
}

/* One cell of a row, under each statistic. */
static void
look_up (const BallastTauStatistics *self, BallastTauXmlKind kind, guint id, guint cell, double figures[N_STATISTICS])
{
  for (guint i = 0; i < N_STATISTICS; i++)
    {
      GHashTable *index = kind == BALLAST_TAU_XML_TIMER ? self->tables[i].timers : self->tables[i].events;
      const double *row = index != NULL ? g_hash_table_lookup (index, GUINT_TO_POINTER (id)) : NULL;
      figures[i] = row != NULL && isfinite (row[cell]) ? row[cell] : NAN;
    }
}

/* How many values have this sum and this mean; 0 if that is no count. */
static guint
count_values (double sum, double mean)
{
  double count = round (sum / mean);

  return count >= 1 && count <= G_MAXINT32 ? (guint) count : 0;
}

guint
ballast_tau_statistics_count_threads (const BallastTauStatistics *self)
{
  const BallastTauXmlProfile *totals = self->tables[TOTAL].profile;
  if (totals == NULL || self->tables[MEAN_RAN].profile == NULL)
    return 0;

  guint count = 0;
  for (guint i = 0; count == 0 && i < totals->timers->len; i += ballast_tau_xml_profile_get_width (totals))
    {
      double calls[N_STATISTICS];
      look_up (self, BALLAST_TAU_XML_TIMER, (guint) g_array_index (totals->timers, double, i), 1 + BALLAST_COLUMN_CALLS,
               calls);
      count = count_values (calls[TOTAL], calls[MEAN_ALL]);
    }
  return count;
}

/*
 * TAU's minimum passes over values that are not above 0, and is -1 if none is. It has passed over some if the variance
 * is more than values between that minimum and the maximum can have (the Bhatia-Davis inequality).
 */
static gboolean
minimum_missed_values (const double figures[N_STATISTICS])
{
  double mean = figures[MEAN_RAN];
  double most_variance = (mean - figures[MIN_RAN]) * (figures[MAX_RAN] - mean);
  double rounding = 1e-9 * figures[MAX_RAN] * figures[MAX_RAN];

  return figures[MIN_RAN] < 0 || figures[DEVIATION_RAN] * figures[DEVIATION_RAN] > most_variance + rounding;
}

BallastSummary
ballast_tau_statistics_summarize_timer (const BallastTauStatistics *self, guint id, guint column, guint n_threads)
{
  double calls[N_STATISTICS];
  double figures[N_STATISTICS];

  look_up (self, BALLAST_TAU_XML_TIMER, id, 1 + BALLAST_COLUMN_CALLS, calls);
  look_up (self, BALLAST_TAU_XML_TIMER, id, 1 + column, figures);

  guint n_ran = MIN (count_values (calls[TOTAL], calls[MEAN_RAN]), n_threads);
  return (BallastSummary){
    .sum = figures[TOTAL],
    .squares = figures[DEVIATION_RAN] * figures[DEVIATION_RAN] * n_ran,
    .min = minimum_missed_values (figures) ? 0 : figures[MIN_RAN],
    .max = figures[MAX_RAN],
    .n_ran = n_ran,
    .worst = BALLAST_NONE,
  };
}

static gboolean
is_same_on_all (const double figures[N_STATISTICS])
{
  gboolean all_zero = figures[MEAN_RAN] == 0 && figures[DEVIATION_RAN] == 0;

  return all_zero || (figures[MIN_RAN] == figures[MAX_RAN] && !minimum_missed_values (figures));
}

guint
ballast_tau_statistics_summarize_event (const BallastTauStatistics *self, guint id, guint n_threads,
                                        BallastEventRecord *record)
{
  double cells[BALLAST_TAU_XML_EVENT_WIDTH][N_STATISTICS];
  for (guint cell = 0; cell < BALLAST_TAU_XML_EVENT_WIDTH; cell++)
    look_up (self, BALLAST_TAU_XML_EVENT, id, cell, cells[cell]);

  const double *counts = cells[BALLAST_TAU_XML_EVENT_COUNT];
  const double *minima = cells[BALLAST_TAU_XML_EVENT_MIN];
  const double *maxima = cells[BALLAST_TAU_XML_EVENT_MAX];
  const double *means = cells[BALLAST_TAU_XML_EVENT_MEAN];

  record->count = round (counts[MEAN_ALL] * n_threads);
  record->sum_of_squares = cells[BALLAST_TAU_XML_EVENT_SQUARES][MEAN_ALL] * n_threads;

  /* The file has the mean of the threads' means, which weighs them alike however often each triggered the event. */
  record->mean = is_same_on_all (counts) || is_same_on_all (means) ? means[MEAN_RAN] : NAN;

  /* An event's values may be negative, and TAU's extremes see only those above 0. */
  if (is_same_on_all (minima))
    record->min = minima[MEAN_RAN];
  else
    record->min = minimum_missed_values (minima) ? NAN : minima[MIN_RAN];
  if (is_same_on_all (maxima))
    record->max = maxima[MEAN_RAN];
  else
    record->max = maxima[MAX_RAN] > 0 ? maxima[MAX_RAN] : NAN;

  return MIN (count_values (record->count, counts[MEAN_RAN]), n_threads);
}
