#include "formats/tau/ballast-tau-replay-private.h"

#include "formats/tau/ballast-tau-names-private.h"
#include "formats/tau/ballast-tau-triggers-private.h"
#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  MAX_FITS = 10000000,

  /* How far down the stack the timer of an exit is looked for. */
  MAX_MISSING_EXITS = 256,
  /* TAU itself moves some timestamps a little. A longer step back, in microseconds, is the clock being set. */
  MAX_DISORDER = 1000,
};

typedef struct
{
  guint64 at_entry;
  double exclusive;
  double inclusive;
  BallastFit fit; /* unset until a call has ended */
} Cost;

/* A call path. It is on the stack at most once, so it can keep its running call itself. */
typedef struct Path
{
  guint64 step; /* the caller's slot and the symbol */
  struct Path *caller;
  guint32 slot;
  guint32 depth;
  double n_calls;
  double n_child_calls;
  Cost costs[];
} Path;

struct _BallastTauReplay
{
  BallastTauTrace *trace;
  BallastTauTriggers *triggers;
  GPtrArray *paths;
  GHashTable *path_of_step;
  Path *running;

  /* An entry or exit waits for the counters' records that follow it. */
  guint waiting_symbol;
  gboolean waits_to_enter;

  guint64 shift; /* makes up for the times that the clock was set back */
  guint64 began_at;
  guint64 last_time;
  BallastTauRecord first_wall_clock;
  gboolean has_time;
  gboolean has_counters;
  gboolean has_ended;
  BallastTauReplayResult result;
  guint64 readings[]; /* by metric */
};

BallastTauReplay *
ballast_tau_replay_new (BallastTauTrace *trace)
{
  BallastTauReplay *self = g_malloc0 (sizeof *self + trace->metrics->len * sizeof (guint64));

  self->trace = trace;
  self->triggers = ballast_tau_triggers_new ();
  self->paths = g_ptr_array_new_with_free_func (g_free);
  self->path_of_step = g_hash_table_new (ballast_hash_pair, g_int64_equal);
  self->waiting_symbol = BALLAST_NONE;
  self->result = (BallastTauReplayResult){ INFINITY, -INFINITY };
  return self;
}

void
ballast_tau_replay_free (BallastTauReplay *self)
{
  for (guint i = 0; i < self->paths->len; i++)
    for (guint metric = 0; metric < self->trace->metrics->len; metric++)
      ballast_fit_clear (&((Path *) g_ptr_array_index (self->paths, i))->costs[metric].fit);
  self->trace->n_fits -= (gsize) self->paths->len * self->trace->metrics->len;
  g_hash_table_unref (self->path_of_step);
  g_ptr_array_unref (self->paths);
  ballast_tau_triggers_free (self->triggers);
  g_free (self);
}

gboolean
ballast_tau_replay_has_timers (BallastTauReplay *self)
{
  return self->paths->len > 0 || (self->waiting_symbol != BALLAST_NONE && self->waits_to_enter);
}

static double
subtract (guint64 later, guint64 earlier)
{
  return (double) (gint64) (later - earlier);
}

/* Ids belong to a node, so timers are the same by name. One node may have throttled a timer, and another not. */
static guint
find_symbol (BallastTauTrace *trace, const BallastTauDefinition *timer)
{
  g_autofree char *plain = g_strndup (timer->name, ballast_tau_name_measure_unthrottled (timer->name));
  gboolean is_throttled = !g_str_equal (plain, timer->name) || g_str_equal (timer->group, "TAU_DISABLE");
  guint symbol = ballast_index_table_lookup (trace->symbol_of_name, plain);

  if (symbol == BALLAST_NONE)
    {
      g_auto (BallastTauName) name = { 0 };

      ballast_tau_name_parse (&name, timer->name);
      symbol =
          ballast_trial_builder_add_symbol (trace->builder, &(BallastSymbol){
                                                                .full_name = timer->name,
                                                                .name = name.name,
                                                                .file = name.file,
                                                                .groups = *timer->group != '\0' ? timer->group : NULL,
                                                                .line = name.line,
                                                                .last_line = name.last_line,
                                                            });
      ballast_index_table_insert (trace->symbol_of_name, g_steal_pointer (&plain), symbol);
    }
  if (is_throttled)
    g_array_index (ballast_trial_builder_peek (trace->builder)->symbols, BallastSymbol, symbol).flags |=
        BALLAST_SYMBOL_THROTTLED;
  return symbol;
}

static guint
resolve (BallastTauTrace *trace, BallastTauDefinition *event)
{
  if (event->is_resolved)
    return event->index;

  if (event->meaning == BALLAST_TAU_TIMER)
    event->index = find_symbol (trace, event);
  else if (!g_ptr_array_find_with_equal_func (trace->metrics, event->name, g_str_equal, &event->index) ||
           event->index == 0)
    event->index = BALLAST_NONE;
  event->is_resolved = TRUE;
  return event->index;
}

static void
enter (BallastTauReplay *self, guint symbol)
{
  guint caller = self->running != NULL ? self->running->slot : BALLAST_NONE;
  guint64 step = (guint64) caller << 32 | symbol;
  Path *path = g_hash_table_lookup (self->path_of_step, &step);

  if (path == NULL)
    {
      path = g_malloc0 (sizeof *path + self->trace->metrics->len * sizeof (Cost));
      path->step = step;
      path->caller = self->running;
      path->slot = ballast_call_trees_ensure_path (self->trace->trees, caller, symbol);
      path->depth = self->running != NULL ? self->running->depth + 1 : 1;
      self->trace->n_fits += self->trace->metrics->len;
      g_ptr_array_add (self->paths, path);
      g_hash_table_add (self->path_of_step, path);
    }

  path->n_calls++;
  if (self->running != NULL)
    self->running->n_child_calls++;
  for (guint metric = 0; metric < self->trace->metrics->len; metric++)
    path->costs[metric].at_entry = self->readings[metric];
  self->running = path;
}

/* A call whose end was not recorded has no place in a signature. */
static void
leave (BallastTauReplay *self, gboolean is_complete)
{
  Path *path = self->running;

  for (guint metric = 0; metric < self->trace->metrics->len; metric++)
    {
      Cost *cost = &path->costs[metric];
      double spent = subtract (self->readings[metric], cost->at_entry);

      cost->inclusive += spent;
      cost->exclusive += spent;
      if (path->caller != NULL)
        path->caller->costs[metric].exclusive -= spent;
      if (is_complete && (cost->fit.pieces != NULL || ballast_fit_init (&cost->fit, &self->trace->settings)))
        ballast_fit_add (&cost->fit, self->result.end, spent);
    }
  self->running = path->caller;
}

static void
exit_timer (BallastTauReplay *self, guint symbol)
{
  const Path *path = self->running;

  for (guint i = 0; path != NULL && (guint32) path->step != symbol; i++)
    path = i < MAX_MISSING_EXITS ? path->caller : NULL;
  if (path == NULL)
    {
      self->result.has_flaw[BALLAST_TAU_FLAW_STRAY_EXITS] = TRUE;
      return;
    }

  self->result.has_flaw[BALLAST_TAU_FLAW_MISSING_EXITS] |= self->running != path;
  while (self->running != path)
    leave (self, FALSE);
  leave (self, TRUE);
}

static void
note_time (BallastTauReplay *self, guint64 reading)
{
  double time = subtract (reading, self->trace->origin);

  self->result.start = ballast_least (self->result.start, time);
  self->result.end = ballast_most (self->result.end, time);
}

static void
take_waiting (BallastTauReplay *self)
{
  if (self->waiting_symbol == BALLAST_NONE)
    return;

  if (self->trace->clock == 0 || self->has_counters)
    note_time (self, self->readings[self->trace->clock]);
  if (self->waits_to_enter)
    enter (self, self->waiting_symbol);
  else
    exit_timer (self, self->waiting_symbol);
  self->waiting_symbol = BALLAST_NONE;
}

static void
read_timestamp (BallastTauReplay *self, guint64 timestamp)
{
  double step = self->has_time ? subtract (timestamp + self->shift, self->readings[0]) : 0;

  if (step < -MAX_DISORDER)
    {
      self->shift = self->readings[0] - timestamp;
      self->result.has_flaw[BALLAST_TAU_FLAW_CLOCK_WENT_BACK] = TRUE;
    }
  else if (step >= 0)
    self->readings[0] = timestamp + self->shift;
  self->has_time = TRUE;
}

static gboolean
add_timer_record (BallastTauReplay *self, BallastTauDefinition *timer, const BallastTauRecord *record, GError **error)
{
  take_waiting (self);
  if (self->running != NULL && self->running->depth >= BALLAST_TAU_MAX_DEPTH && record->parameter > 0)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("Timers are nested past the limit of %d levels."),
                   BALLAST_TAU_MAX_DEPTH);
      return FALSE;
    }

  if (self->trace->n_fits > MAX_FITS)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("The file’s call paths, times its metrics, are past the limit of %'d."), MAX_FITS);
      return FALSE;
    }

  read_timestamp (self, record->time);
  self->waiting_symbol = resolve (self->trace, timer);
  self->waits_to_enter = record->parameter > 0;
  return TRUE;
}

/* A trace does not name its first metric, but the seconds of these records show whether that is the wall clock. */
static void
check_clock (BallastTauReplay *self, const BallastTauRecord *record)
{
  if (self->first_wall_clock.parameter == 0)
    self->first_wall_clock = *record;

  double seconds = (double) record->parameter - (double) self->first_wall_clock.parameter;
  double by_timestamps = subtract (record->time, self->first_wall_clock.time) / G_USEC_PER_SEC;

  self->result.has_flaw[BALLAST_TAU_FLAW_ODD_CLOCK] =
      self->trace->clock == 0 && seconds > 0 && fabs (by_timestamps - seconds) > 2 + seconds / 10;
}

gboolean
ballast_tau_replay_add (BallastTauReplay *self, BallastTauDefinition *event, const BallastTauRecord *record,
                        GError **error)
{
  self->last_time = record->time;
  switch (event->meaning)
    {
    case BALLAST_TAU_INIT:
      self->began_at = record->time;
      break;

    case BALLAST_TAU_TIMER:
      return record->parameter == 0 || add_timer_record (self, event, record, error);

    case BALLAST_TAU_COUNTER:
    case BALLAST_TAU_USER_EVENT:
      if (event->meaning == BALLAST_TAU_USER_EVENT || resolve (self->trace, event) == BALLAST_NONE)
        ballast_tau_triggers_add_event (self->triggers, event, record->parameter);
      else
        {
          self->readings[event->index] = (guint64) record->parameter;
          self->has_counters = TRUE;
        }
      break;

    case BALLAST_TAU_SEND:
      ballast_tau_triggers_add_message (self->triggers, record->parameter);
      break;

    case BALLAST_TAU_WALL_CLOCK:
      check_clock (self, record);
      break;

    case BALLAST_TAU_CLOSE:
      self->has_ended = TRUE;
      break;

    default:
      break;
    }
  return TRUE;
}

static void
commit_path (BallastTauReplay *self, const Path *path, guint thread, double *record)
{
  BallastSegment segments[BALLAST_FIT_MAX_SEGMENTS];

  record[BALLAST_COLUMN_CALLS] = path->n_calls;
  record[BALLAST_COLUMN_CHILD_CALLS] = path->n_child_calls;
  for (guint metric = 0; metric < self->trace->metrics->len; metric++)
    {
      const Cost *cost = &path->costs[metric];

      record[ballast_column_exclusive (metric)] = cost->exclusive;
      record[ballast_column_inclusive (metric)] = cost->inclusive;
      if (cost->fit.pieces != NULL && (metric == 0 || self->has_counters) && isfinite (self->result.end))
        ballast_trial_builder_add_signature (self->trace->builder, path->slot, metric, thread, segments,
                                             ballast_fit_read (&cost->fit, segments));
    }
  ballast_trial_builder_add_values (self->trace->builder, path->slot, record);
}

BallastTauReplayResult
ballast_tau_replay_commit (BallastTauReplay *self, guint thread)
{
  BallastTrialBuilder *builder = self->trace->builder;
  g_autofree double *record = g_new (double, ballast_column_count (self->trace->metrics->len));
  gboolean *has_flaw = self->result.has_flaw;

  take_waiting (self);
  has_flaw[BALLAST_TAU_FLAW_OPEN_TIMERS] = self->running != NULL;
  has_flaw[BALLAST_TAU_FLAW_NO_END] = self->running == NULL && !self->has_ended;
  has_flaw[BALLAST_TAU_FLAW_NO_COUNTERS] = self->trace->metrics->len > 1 && !self->has_counters;

  if (subtract (self->last_time + self->shift, self->readings[0]) > 0)
    self->readings[0] = self->last_time + self->shift;
  if (self->trace->clock == 0)
    note_time (self, self->readings[0]);
  if (self->trace->clock == 0 && self->began_at != 0)
    self->result.start = fmin (self->result.start, subtract (self->began_at, self->trace->origin));
  while (self->running != NULL)
    leave (self, FALSE);

  ballast_trial_builder_begin_thread (builder, thread);
  for (guint i = 0; i < self->paths->len; i++)
    commit_path (self, g_ptr_array_index (self->paths, i), thread, record);
  ballast_tau_triggers_commit (self->triggers, builder, thread);
  ballast_trial_builder_end_thread (builder);
  return self->result;
}
