#include "analysis/ballast-thread-groups.h"

#include "analysis/ballast-clustering-private.h"
#include "analysis/ballast-thread-matrix-private.h"
#include "model/ballast-units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* As shares of a total: the least that a sentence mentions, and the least range that it calls uneven. */
#define NOTABLE_SHARE 0.02
#define NOTABLE_RANGE 0.1

/* As a share of the runtime. */
#define LITTLE_WORK 0.1

/* Threads that are never grouped together. */
enum
{
  KIND_CPU,
  KIND_GPU,
  KIND_EMPTY,
};

typedef struct
{
  GArray *threads;
  double *means; /* by procedure */
  double total;
  double work;
} Group;

struct _BallastThreadGroups
{
  GObject parent_instance;

  BallastThreadMatrix *matrix;
  Group groups[BALLAST_MAX_GROUPS];
  guint n_groups;
  guint8 *group_of; /* by thread: the group plus 1, or 0 */
};

G_DEFINE_FINAL_TYPE (BallastThreadGroups, ballast_thread_groups, G_TYPE_OBJECT)

static void
ballast_thread_groups_finalize (GObject *object)
{
  BallastThreadGroups *self = BALLAST_THREAD_GROUPS (object);

  for (guint group = 0; group < BALLAST_MAX_GROUPS; group++)
    {
      g_array_unref (self->groups[group].threads);
      g_free (self->groups[group].means);
    }
  g_free (self->group_of);
  g_clear_object (&self->matrix);

  G_OBJECT_CLASS (ballast_thread_groups_parent_class)->finalize (object);
}

static void
ballast_thread_groups_class_init (BallastThreadGroupsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_thread_groups_finalize;
}

static void
ballast_thread_groups_init (BallastThreadGroups *self)
{
  for (guint group = 0; group < BALLAST_MAX_GROUPS; group++)
    self->groups[group].threads = ballast_index_array_new ();
}

static int
compare_groups (const void *a, const void *b)
{
  const GArray *left = ((const Group *) a)->threads;
  const GArray *right = ((const Group *) b)->threads;

  if (left->len != right->len || left->len == 0)
    return ballast_compare_indexes (&right->len, &left->len);
  return ballast_compare_indexes (left->data, right->data);
}

static void
measure_group (BallastThreadGroups *self, guint index)
{
  BallastThreadMatrix *matrix = self->matrix;
  Group *group = &self->groups[index];
  guint n = group->threads->len;

  group->means = g_new0 (double, matrix->n_rows);
  for (guint i = 0; i < n; i++)
    {
      guint thread = ballast_index_at (group->threads, i);

      self->group_of[thread] = (guint8) (index + 1);
      group->total += matrix->totals[thread] / n;
      group->work += matrix->work[thread] / n;
      for (guint row = 0; row < matrix->n_rows; row++)
        group->means[row] += matrix->rows[row].values[thread] / n;
    }
}

/* The named procedures that work, and in @shares the part that each has of their cost on all threads. */
static GArray *
list_work (BallastThreadMatrix *matrix, double *shares)
{
  GArray *rows = ballast_index_array_new ();
  double sum = 0;

  for (guint row = 0; row + 1 < matrix->n_rows; row++)
    if (matrix->rows[row].activity == BALLAST_ACTIVITY_WORK)
      {
        shares[rows->len] = ballast_series_get_statistic (matrix->rows[row].series, BALLAST_STATISTIC_SUM);
        sum += shares[rows->len];
        ballast_index_array_add (rows, row);
      }
  for (guint i = 0; i < rows->len; i++)
    shares[i] = sum > 0 ? shares[i] / sum : 0;
  return rows;
}

/*
 * A thread's place has each working procedure twice: as a share of the runtime, which tells a slow thread, and of the
 * thread's own named work, which tells a role. Little work says little of a role, and is made up with the usual mix.
 * Waits have no part: they mirror the work, and the call in which they fall is often chance.
 */
static void
place_thread (BallastThreadMatrix *matrix, const GArray *rows, const double *shares, guint thread, double *coordinates)
{
  double named = 0;

  for (guint i = 0; i < rows->len; i++)
    named += matrix->rows[ballast_index_at (rows, i)].values[thread];

  double lack = MAX (LITTLE_WORK * matrix->longest - named, 0);

  *coordinates++ = (matrix->work[thread] - named) / matrix->longest;
  for (guint i = 0; i < rows->len; i++)
    {
      double cost = matrix->rows[ballast_index_at (rows, i)].values[thread];

      *coordinates++ = cost / matrix->longest;
      *coordinates++ = (cost + lack * shares[i]) / (named + lack);
    }
}

/**
 * ballast_thread_groups_new:
 * @matrix: a matrix
 * @cancellable: (nullable): stops the work
 * @error: return location for an error
 *
 * Returns: (transfer full): from one to eight groups, or %NULL with @error set
 */
BallastThreadGroups *
ballast_thread_groups_new (BallastThreadMatrix *matrix, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_MATRIX (matrix), NULL);

  gsize n_threads = matrix->threads->len;
  g_autofree double *shares = g_new0 (double, matrix->n_rows);
  g_autoptr (GArray) rows = list_work (matrix, shares);
  gsize n_dimensions = 2 * rows->len + 1;
  g_autofree double *coordinates = g_new0 (double, n_threads *n_dimensions);
  g_autofree guint8 *labels = g_new (guint8, n_threads);

  for (gsize i = 0; i < n_threads; i++)
    {
      guint thread = ballast_index_at (matrix->threads, i);

      labels[i] = matrix->totals[thread] == 0                           ? KIND_EMPTY
                  : matrix->analysis->roles[thread] == BALLAST_ROLE_GPU ? KIND_GPU
                                                                        : KIND_CPU;
      place_thread (matrix, rows, shares, thread, coordinates + i * n_dimensions);
    }
  if (!ballast_cluster (&(BallastPoints){ coordinates, n_threads, n_dimensions }, labels, cancellable, error))
    return NULL;

  BallastThreadGroups *self = g_object_new (BALLAST_TYPE_THREAD_GROUPS, NULL);

  self->matrix = g_object_ref (matrix);
  self->group_of = g_new0 (guint8, matrix->trial->n_threads);
  for (guint i = 0; i < n_threads; i++)
    ballast_index_array_add (self->groups[labels[i]].threads, ballast_index_at (matrix->threads, i));
  qsort (self->groups, BALLAST_MAX_GROUPS, sizeof (Group), compare_groups);
  while (self->n_groups < BALLAST_MAX_GROUPS && self->groups[self->n_groups].threads->len > 0)
    measure_group (self, self->n_groups++);
  return self;
}

guint
ballast_thread_groups_get_n_groups (BallastThreadGroups *self)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_GROUPS (self), 0);

  return self->n_groups;
}

/**
 * ballast_thread_groups_get_threads:
 * @self: the groups
 * @group: a group's position
 * @n_threads: (out): how many threads it has
 *
 * Returns: (array length=n_threads) (transfer none): their indexes, ascending
 */
const guint *
ballast_thread_groups_get_threads (BallastThreadGroups *self, guint group, guint *n_threads)
{
  g_return_val_if_fail (group < ballast_thread_groups_get_n_groups (self) && n_threads != NULL, NULL);

  *n_threads = self->groups[group].threads->len;
  return &g_array_index (self->groups[group].threads, guint, 0);
}

guint
ballast_thread_groups_get_group_of (BallastThreadGroups *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_THREAD_GROUPS (self) && thread < self->matrix->trial->n_threads, BALLAST_NONE);

  return (guint) self->group_of[thread] - 1;
}

double
ballast_thread_groups_get_mean (BallastThreadGroups *self, guint group, guint procedure)
{
  g_return_val_if_fail (group < ballast_thread_groups_get_n_groups (self) && procedure < self->matrix->n_rows, NAN);

  return self->groups[group].means[procedure];
}

/**
 * ballast_thread_groups_dup_title:
 * @self: the groups
 * @group: a group's position
 *
 * Returns: (transfer full): its threads in a few words
 */
char *
ballast_thread_groups_dup_title (BallastThreadGroups *self, guint group)
{
  g_return_val_if_fail (group < ballast_thread_groups_get_n_groups (self), NULL);

  GArray *threads = self->groups[group].threads;

  return ballast_trial_describe_threads (self->matrix->trial, &g_array_index (threads, guint, 0), threads->len);
}

/* The named procedure of this activity, other than @except, that costs the group most; if any is worth a mention. */
static guint
find_costliest (BallastThreadMatrix *matrix, const Group *group, BallastActivity activity, guint except)
{
  guint best = BALLAST_NONE;
  double cost = NOTABLE_SHARE * group->total;

  for (guint row = 0; row + 1 < matrix->n_rows; row++)
    if (row != except && matrix->rows[row].activity == activity && group->means[row] > cost)
      {
        best = row;
        cost = group->means[row];
      }
  return best;
}

static char *
name_with_share (BallastThreadMatrix *matrix, const Group *group, guint row)
{
  if (row == BALLAST_NONE)
    return NULL;

  g_autofree char *share = ballast_format_share (group->means[row] / group->total);

  /* Translators: a procedure and its share, as in "sweep (65.2%)". */
  return g_strdup_printf (C_ ("procedure and share", "%1$s (%2$s)"), ballast_thread_matrix_get_name (matrix, row),
                          share);
}

static void
tell_work (BallastThreadMatrix *matrix, const Group *group, const char *who, GString *text)
{
  guint n = group->threads->len;
  guint top = find_costliest (matrix, group, BALLAST_ACTIVITY_WORK, BALLAST_NONE);
  g_autofree char *first = name_with_share (matrix, group, top);
  g_autofree char *second = name_with_share (matrix, group, find_costliest (matrix, group, BALLAST_ACTIVITY_WORK, top));
  /* Translators: two procedures. */
  g_autofree char *where =
      second != NULL ? g_strdup_printf (C_ ("two procedures", "%1$s and %2$s"), first, second) : g_strdup (first);

  if (group->total == 0)
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s has no cost here.", "%s have no cost here.", n),
                            who);
  else if (where == NULL && group->work < LITTLE_WORK * group->total)
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s does little work.", "%s do little work.", n), who);
  else if (where == NULL)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, "%s works outside the costliest procedures.",
                                         "%s work outside the costliest procedures.", n),
                            who);
  else if (ballast_metric_is_time (matrix->metric))
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, "%1$s spends its time in %2$s.", "%1$s spend their time in %2$s.", n), who,
        where);
  else
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, "%1$s has its cost in %2$s.", "%1$s have their cost in %2$s.", n), who,
        where);
}

static void
tell_waiting (BallastThreadMatrix *matrix, const Group *group, GString *text)
{
  guint wait = find_costliest (matrix, group, BALLAST_ACTIVITY_WAIT, BALLAST_NONE);
  guint start = find_costliest (matrix, group, BALLAST_ACTIVITY_START_STOP, BALLAST_NONE);
  gboolean starts = wait == BALLAST_NONE || (start != BALLAST_NONE && group->means[start] > group->means[wait]);
  gboolean has_start = start != BALLAST_NONE && group->means[start] > 0;
  g_autofree char *where = name_with_share (matrix, group, starts ? start : wait);
  g_autofree char *share = ballast_format_share (1 - group->work / group->total);

  if (where == NULL || group->work >= group->total)
    return;
  g_string_append_c (text, ' ');
  g_string_append_printf (text,
                          has_start ? _ ("Start-up, shut-down and waiting take %1$s, led by %2$s.")
                                    : _ ("Waiting takes %1$s, led by %2$s."),
                          share, where);
}

/* Groups often share their costliest procedures. This names the work in which one differs most from the rest. */
static void
tell_difference (BallastThreadGroups *self, const Group *group, GString *text)
{
  BallastThreadMatrix *matrix = self->matrix;
  guint n_others = matrix->threads->len - group->threads->len;
  guint best = BALLAST_NONE;
  double greatest = NOTABLE_SHARE * matrix->longest;
  double elsewhere = 0;

  for (guint row = 0; row + 1 < matrix->n_rows && n_others > 0; row++)
    {
      double mean = 0;

      for (const Group *other = self->groups; other < self->groups + self->n_groups; other++)
        mean += other != group ? other->means[row] * other->threads->len / n_others : 0;
      if (matrix->rows[row].activity == BALLAST_ACTIVITY_WORK && group->means[row] - mean > greatest)
        {
          best = row;
          greatest = group->means[row] - mean;
          elsewhere = mean;
        }
    }
  if (best == BALLAST_NONE)
    return;

  const char *name = ballast_thread_matrix_get_name (matrix, best);
  g_autofree char *here = ballast_format_value (matrix->metric, group->means[best], BALLAST_SCALE_AUTO);
  g_autofree char *there = ballast_format_value (matrix->metric, elsewhere, BALLAST_SCALE_AUTO);

  g_string_append_c (text, ' ');
  if (elsewhere == 0)
    g_string_append_printf (text, _ ("No other thread has any cost in %s."), name);
  else
    g_string_append_printf (text, _ ("The mean of %1$s is %2$s here, against %3$s elsewhere."), name, here, there);
}

/* One group need not be an even one. */
static void
tell_range (BallastThreadMatrix *matrix, const Group *group, GString *text)
{
  guint best = BALLAST_NONE;
  double least = 0;
  double most = NOTABLE_RANGE * matrix->longest;

  for (guint row = 0; row + 1 < matrix->n_rows; row++)
    {
      double low = INFINITY;
      double high = -INFINITY;

      for (guint i = 0; i < group->threads->len; i++)
        {
          low = fmin (low, matrix->rows[row].values[ballast_index_at (group->threads, i)]);
          high = fmax (high, matrix->rows[row].values[ballast_index_at (group->threads, i)]);
        }
      if (matrix->rows[row].activity == BALLAST_ACTIVITY_WORK && high - low > most - least)
        {
          best = row;
          least = low;
          most = high;
        }
    }
  if (best == BALLAST_NONE)
    return;

  g_autofree char *from = ballast_format_value (matrix->metric, least, BALLAST_SCALE_AUTO);
  g_autofree char *to = ballast_format_value (matrix->metric, most, BALLAST_SCALE_AUTO);

  g_string_append_c (text, ' ');
  g_string_append_printf (text, _ ("Within the group, %1$s ranges from %2$s to %3$s."),
                          ballast_thread_matrix_get_name (matrix, best), from, to);
}

/**
 * ballast_thread_groups_dup_sentence:
 * @self: the groups
 * @group: a group's position
 *
 * Returns: (transfer full): who its threads are, where they work and wait, and what sets them apart
 */
char *
ballast_thread_groups_dup_sentence (BallastThreadGroups *self, guint group)
{
  g_return_val_if_fail (group < ballast_thread_groups_get_n_groups (self), NULL);

  g_autofree char *title = ballast_thread_groups_dup_title (self, group);
  g_autoptr (GString) who = g_string_new (g_utf8_next_char (title));
  GString *text = g_string_new (NULL);

  g_string_prepend_unichar (who, g_unichar_totitle (g_utf8_get_char (title)));
  tell_work (self->matrix, &self->groups[group], who->str, text);
  tell_waiting (self->matrix, &self->groups[group], text);
  tell_difference (self, &self->groups[group], text);
  tell_range (self->matrix, &self->groups[group], text);
  return g_string_free (text, FALSE);
}
