/* Gathers a call path's signatures, and tells the odd threads from the many. */

#include "signatures/ballast-course-private.h"

#include "model/ballast-arrays-private.h"

#include <math.h>

/* Lines are held against the usual course in so many columns. That course is the median of a sample of them. */
#define N_COLUMNS 64
#define MAX_SAMPLE 255

/* A line is odd if it lies off the usual course by this share of that, and by this many times as far as most do. */
#define ODD_SHARE 0.1
#define ODD_TIMES 3.0

/* Compared trials share a scale, on which less than this share of the highest fit cannot be seen. */
#define VISIBLE_SHARE 0.02

G_DEFINE_FINAL_TYPE (BallastCourse, ballast_course, G_TYPE_OBJECT)

static void
run_free (gpointer data)
{
  BallastCourseRun *run = data;

  g_object_unref (run->trial);
  g_free (run->label);
  g_free (run->lines);
  g_free (run->blocks);
  g_free (run);
}

static void
ballast_course_finalize (GObject *object)
{
  BallastCourse *self = BALLAST_COURSE (object);

  g_clear_object (&self->metric);
  g_ptr_array_unref (self->runs);

  G_OBJECT_CLASS (ballast_course_parent_class)->finalize (object);
}

static void
ballast_course_class_init (BallastCourseClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_course_finalize;
}

static void
ballast_course_init (BallastCourse *self)
{
  self->runs = g_ptr_array_new_with_free_func (run_free);
}

/* Sorts the values. */
static double
take_median (double *values, guint n_values)
{
  if (n_values == 0)
    return NAN;
  qsort (values, n_values, sizeof *values, ballast_compare_doubles);
  return (values[(n_values - 1) / 2] + values[n_values / 2]) / 2;
}

typedef struct
{
  double duration;
  BallastReach at[N_COLUMNS];
  double level;
} Usual;

/* A step that all threads take comes a little earlier on some, so a column takes in its neighbours. */
static void
spread_columns (const BallastReach *columns, Usual *usual)
{
  guint n_filled = 0;

  ballast_reaches_clear (usual->at, N_COLUMNS);
  for (guint i = 0; i < N_COLUMNS; i++)
    if (!ballast_reach_is_empty (columns[i]))
      {
        usual->level += (fabsf (columns[i].high) - usual->level) / ++n_filled;
        for (guint near = MAX (i, 1) - 1; near <= MIN (i + 1, N_COLUMNS - 1); near++)
          usual->at[near] =
              (BallastReach){ MIN (usual->at[near].low, columns[i].low), MAX (usual->at[near].high, columns[i].high) };
      }
}

/* A column in which few threads make calls takes the usual cost of all calls, as those few are no measure. */
static Usual
find_usual (const BallastCourseRun *run, double duration)
{
  guint n_sampled = MIN (run->n_lines, MAX_SAMPLE);
  g_autofree BallastReach *sample = g_new (BallastReach, (gsize) n_sampled * N_COLUMNS);
  BallastReach columns[N_COLUMNS];
  double lows[MAX_SAMPLE];
  double highs[MAX_SAMPLE];
  Usual usual = { duration };

  ballast_reaches_clear (sample, (gsize) n_sampled * N_COLUMNS);
  for (gsize i = 0; i < n_sampled; i++)
    {
      const BallastLine *line = &run->lines[i * run->n_lines / n_sampled];

      ballast_line_trace (line, 1, 0, duration, sample + i * N_COLUMNS, N_COLUMNS);
      lows[i] = line->segments[line->n_segments / 2].y0;
    }

  float overall = (float) take_median (lows, n_sampled);

  ballast_reaches_clear (columns, N_COLUMNS);
  for (guint column = 0; column < N_COLUMNS; column++)
    {
      guint n = 0;

      for (gsize i = 0; i < n_sampled; i++)
        if (!ballast_reach_is_empty (sample[i * N_COLUMNS + column]))
          {
            lows[n] = sample[i * N_COLUMNS + column].low;
            highs[n++] = sample[i * N_COLUMNS + column].high;
          }
      if (n > 2)
        columns[column] = (BallastReach){ (float) take_median (lows, n), (float) take_median (highs, n) };
    }

  spread_columns (columns, &usual);
  for (guint column = 0; column < N_COLUMNS; column++)
    if (ballast_reach_is_empty (usual.at[column]))
      usual.at[column] = (BallastReach){ overall, overall };
  usual.level = usual.level > 0 ? usual.level : fabsf (overall);
  return usual;
}

/* The root mean square of its distance, while it makes calls. */
static double
measure_distance (const BallastLine *line, const Usual *usual)
{
  BallastReach own[N_COLUMNS];
  double squares = 0;
  guint n = 0;

  ballast_reaches_clear (own, N_COLUMNS);
  ballast_line_trace (line, 1, 0, usual->duration, own, N_COLUMNS);
  for (guint i = 0; i < N_COLUMNS; i++)
    if (!ballast_reach_is_empty (own[i]))
      {
        double distance = MAX (MAX (own[i].high - usual->at[i].high, usual->at[i].low - own[i].low), 0);

        squares += distance * distance;
        n++;
      }
  return sqrt (squares / MAX (n, 1));
}

static void
set_kind (BallastCourseRun *run, guint line, BallastLineKind kind)
{
  if (run->lines[line].kind == BALLAST_LINE_NAMED)
    return;
  if (kind == BALLAST_LINE_NAMED)
    run->named[run->n_of_kind[kind]] = line;
  run->n_of_kind[run->lines[line].kind]--;
  run->n_of_kind[kind]++;
  run->lines[line].kind = kind;
}

static void
find_odd_lines (BallastCourseRun *run, double duration, double least_distance, guint max_named,
                GCancellable *cancellable)
{
  Usual usual = find_usual (run, duration);
  g_autofree double *distances = g_new0 (double, run->n_lines);
  g_autoptr (GArray) odd = ballast_index_array_new ();

  for (guint line = 0; line < run->n_lines && !g_cancellable_is_cancelled (cancellable); line++)
    distances[line] = measure_distance (&run->lines[line], &usual);

  /* Among more threads, chance alone puts some farther out. */
  g_autofree double *sorted = g_memdup2 (distances, run->n_lines * sizeof *distances);
  double times = fmax (ODD_TIMES, 2 * sqrt (2 * log (run->n_lines)) - 1);
  double limit = fmax (ODD_SHARE * usual.level, times * take_median (sorted, run->n_lines));

  for (guint line = 0; line < run->n_lines; line++)
    if (distances[line] > limit && run->factor * distances[line] > least_distance)
      ballast_index_array_add (odd, line);
  g_array_sort_with_data (odd, ballast_compare_by_value, distances);
  while (odd->len > 0)
    {
      guint line = ballast_index_array_pop (odd);

      run->lines[line].is_odd = TRUE;
      set_kind (run, line, run->n_of_kind[BALLAST_LINE_NAMED] < max_named ? BALLAST_LINE_NAMED : BALLAST_LINE_UNNAMED);
    }
}

static void
add_lines (BallastCourse *self, BallastCourseRun *run, const BallastCourseSource *source)
{
  guint first = 0;
  guint n_signatures = ballast_trial_find_signatures (run->trial, source->context, source->metric, &first);

  if (source->is_alone)
    {
      first = ballast_trial_find_signature (run->trial, source->context, source->metric, source->pointed_thread);
      n_signatures = first != BALLAST_NONE;
    }
  run->lines = g_new0 (BallastLine, n_signatures);
  for (guint i = 0; i < n_signatures; i++)
    {
      BallastLine *line = &run->lines[run->n_lines];
      BallastSignature signature;

      ballast_trial_get_signature (run->trial, first + i, &signature);
      if (!ballast_trial_is_thread_chosen (run->trial, signature.thread))
        continue;

      run->n_lines++;
      line->thread = signature.thread;
      line->segments = ballast_trial_get_segments (run->trial, first + i, &line->n_segments);
      for (const BallastSegment *at = line->segments; at < line->segments + line->n_segments; at++)
        {
          self->duration = fmax (self->duration, at->x1);
          if (run->peak == NULL || at->max > run->peak->max)
            {
              run->peak = at;
              run->peak_line = line;
            }
        }
    }
  run->n_of_kind[BALLAST_LINE_OF_MANY] = run->n_lines;
}

static double
find_highest_fit (BallastCourse *self)
{
  double highest = 0;

  for (guint i = 0; i < self->runs->len; i++)
    {
      const BallastCourseRun *run = ballast_course_run (self, i);

      for (const BallastLine *line = run->lines; line < run->lines + run->n_lines; line++)
        for (const BallastSegment *at = line->segments; at < line->segments + line->n_segments; at++)
          highest = fmax (highest, run->factor * fmax (at->y0, at->y1));
    }
  return highest;
}

static void
point_out (BallastCourseRun *run, guint thread)
{
  const BallastLine *line = ballast_find_sorted (run->lines, run->n_lines, sizeof (BallastLine), thread);

  if (line != NULL)
    set_kind (run, (guint) (line - run->lines), BALLAST_LINE_NAMED);
}

/* Two lines make no crowd to stand out from, and are both named. */
static void
classify (BallastCourseRun *run, double duration, double least_distance, GCancellable *cancellable)
{
  if (run->n_lines > 2)
    find_odd_lines (run, duration, least_distance, run->label != NULL ? 1 : BALLAST_COURSE_MAX_NAMED, cancellable);
  else
    for (guint line = 0; line < run->n_lines; line++)
      set_kind (run, line, BALLAST_LINE_NAMED);
}

BallastCourse *
ballast_course_new (const BallastCourseSource *sources, guint n_sources, BallastMetric *metric, double onset,
                    GCancellable *cancellable)
{
  g_autoptr (BallastCourse) self = g_object_new (BALLAST_TYPE_COURSE, NULL);

  self->metric = g_object_ref (metric);
  self->onset = onset;
  for (const BallastCourseSource *source = sources; source < sources + n_sources; source++)
    {
      BallastCourseRun *run = g_new0 (BallastCourseRun, 1);

      run->trial = g_object_ref (source->trial);
      run->position = source->position;
      run->label = g_strdup (source->label);
      run->factor = source->factor;
      self->duration = fmax (self->duration, ballast_trial_get_duration (source->trial));
      add_lines (self, run, source);
      if (run->n_lines == 0)
        {
          run_free (run);
          continue;
        }
      point_out (run, source->pointed_thread);
      g_ptr_array_add (self->runs, run);
    }

  double least_distance = self->runs->len > 1 ? VISIBLE_SHARE * find_highest_fit (self) : 0;

  self->duration = self->duration > 0 ? self->duration : 1;
  for (guint i = 0; i < self->runs->len; i++)
    {
      BallastCourseRun *run = self->runs->pdata[i];
      double own_duration = ballast_trial_get_duration (run->trial);

      classify (run, self->runs->len > 1 && own_duration > 0 ? own_duration : self->duration, least_distance,
                cancellable);
      ballast_course_run_summarize (run, self->duration, cancellable);
    }
  return self->runs->len > 0 && !g_cancellable_is_cancelled (cancellable) ? g_steal_pointer (&self) : NULL;
}

guint
ballast_course_get_n_lines (BallastCourse *self)
{
  g_return_val_if_fail (BALLAST_IS_COURSE (self), 0);

  guint n_lines = 0;

  for (guint i = 0; i < self->runs->len; i++)
    n_lines += ballast_course_run (self, i)->n_lines;
  return n_lines;
}

/**
 * ballast_course_list_odd_threads:
 * @self: a course
 *
 * Returns: (transfer full) (element-type guint): the threads of its first trial that go unlike the others
 */
GArray *
ballast_course_list_odd_threads (BallastCourse *self)
{
  g_return_val_if_fail (BALLAST_IS_COURSE (self), NULL);

  const BallastCourseRun *run = ballast_course_run (self, 0);
  GArray *threads = ballast_index_array_new ();

  for (guint line = 0; line < run->n_lines; line++)
    if (run->lines[line].is_odd)
      ballast_index_array_add (threads, run->lines[line].thread);
  return threads;
}
