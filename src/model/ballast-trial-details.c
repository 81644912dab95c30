/* What a trial holds beside its costs: threads, symbols, metadata and user events. */

#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A profile with statistics alone knows nothing of its threads but their number. */
static BallastThread
get_thread (BallastTrial *self, guint thread)
{
  if (thread < self->threads->len)
    return g_array_index (self->threads, BallastThread, thread);
  return (BallastThread){ .number = thread, .handle = BALLAST_NONE, .arrival = BALLAST_NONE };
}

guint
ballast_trial_get_n_threads (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return self->n_threads;
}

/**
 * ballast_trial_get_n_listed_threads:
 * @self: a trial
 *
 * Returns: how many threads the profile lists one by one: all, or none if it has statistics alone. Such a profile may
 *   claim any number, so this is the one to walk over.
 */
guint
ballast_trial_get_n_listed_threads (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return self->threads->len;
}

/**
 * ballast_trial_get_thread_id:
 * @self: a trial
 * @thread: a thread's index
 * @rank: (out) (optional): its process: the MPI rank, or TAU's node
 * @context: (out) (optional): its context within that
 * @number: (out) (optional): its number within that
 */
void
ballast_trial_get_thread_id (BallastTrial *self, guint thread, guint *rank, guint *context, guint *number)
{
  g_return_if_fail (BALLAST_IS_TRIAL (self) && thread < self->n_threads);

  BallastThread found = get_thread (self, thread);

  if (rank != NULL)
    *rank = found.rank;
  if (context != NULL)
    *context = found.context;
  if (number != NULL)
    *number = found.number;
}

BallastThreadKind
ballast_trial_get_thread_kind (BallastTrial *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && thread < self->n_threads, BALLAST_THREAD_CPU);

  return get_thread (self, thread).kind;
}

static const char *
translate_if (gboolean is_wanted, const char *text)
{
  return is_wanted ? _ (text) : text;
}

static char *
name_thread (BallastTrial *self, guint thread, gboolean translates)
{
  BallastThread found = get_thread (self, thread);
  gboolean names_rank = self->ranks_differ || found.rank != 0;

  if (found.kind == BALLAST_THREAD_GPU && names_rank)
    return g_strdup_printf (translate_if (translates, N_ ("rank %u, GPU context %u, stream %u")), found.rank,
                            found.context, found.number);
  if (found.kind == BALLAST_THREAD_GPU)
    return g_strdup_printf (translate_if (translates, N_ ("GPU context %u, stream %u")), found.context, found.number);
  if (self->contexts_differ)
    return g_strdup_printf (translate_if (translates, N_ ("rank %u, context %u, thread %u")), found.rank, found.context,
                            found.number);
  if (names_rank && (self->numbers_differ || found.number != 0))
    return g_strdup_printf (translate_if (translates, N_ ("rank %u, thread %u")), found.rank, found.number);
  if (names_rank)
    return g_strdup_printf (translate_if (translates, N_ ("rank %u")), found.rank);
  return g_strdup_printf (translate_if (translates, N_ ("thread %u")), found.number);
}

/**
 * ballast_trial_dup_thread_label:
 * @self: a trial
 * @thread: a thread's index
 *
 * Returns: (transfer full): a label such as `rank 3`, with only the parts that tell this trial's threads apart
 */
char *
ballast_trial_dup_thread_label (BallastTrial *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && thread < self->n_threads, NULL);

  return name_thread (self, thread, TRUE);
}

/**
 * ballast_trial_dup_thread_name:
 * @self: a trial
 * @thread: a thread's index
 *
 * Returns: (transfer full): the thread's label untranslated, for files and programs
 */
char *
ballast_trial_dup_thread_name (BallastTrial *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && thread < self->n_threads, NULL);

  return name_thread (self, thread, FALSE);
}

/* Some versions of TAU record the host for a process's first thread only. */
static guint
find_first_thread_of_process (BallastTrial *self, guint thread)
{
  guint rank = get_thread (self, thread).rank;
  guint low = 0;

  for (guint high = thread; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (get_thread (self, middle).rank < rank)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/**
 * ballast_trial_get_thread_host:
 * @self: a trial
 * @thread: a thread's index
 *
 * Returns: (nullable): the machine that the thread ran on, if the profile says
 */
const char *
ballast_trial_get_thread_host (BallastTrial *self, guint thread)
{
  static const char *const keys[] = { "Node Name", "Hostname", "MPI Processor Name" };

  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && thread < self->n_threads, NULL);

  const char *host = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (keys) && host == NULL && thread < self->threads->len; i++)
    {
      host = ballast_trial_lookup_metadata (self, keys[i], thread);
      if (host == NULL)
        host = ballast_trial_lookup_metadata (self, keys[i], find_first_thread_of_process (self, thread));
    }
  return host;
}

guint
ballast_trial_get_n_symbols (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return self->symbols->len;
}

static const BallastSymbol *
get_symbol (BallastTrial *self, guint symbol)
{
  static const BallastSymbol none = { .full_name = "", .name = "" };

  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && symbol < self->symbols->len, &none);

  return ballast_trial_peek_symbol (self, symbol);
}

/**
 * ballast_trial_get_symbol_name:
 * @self: a trial
 * @symbol: a symbol's index
 *
 * Returns: the name for people: no location, return type, arguments or template arguments
 */
const char *
ballast_trial_get_symbol_name (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->name;
}

/**
 * ballast_trial_get_symbol_full_name:
 * @self: a trial
 * @symbol: a symbol's index
 *
 * Returns: the name as the file has it
 */
const char *
ballast_trial_get_symbol_full_name (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->full_name;
}

/**
 * ballast_trial_get_symbol_file:
 * @self: a trial
 * @symbol: a symbol's index
 *
 * Returns: (nullable): the source file, as the profile names it
 */
const char *
ballast_trial_get_symbol_file (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->file;
}

/**
 * ballast_trial_get_symbol_module:
 * @self: a trial
 * @symbol: a symbol's index
 *
 * Returns: (nullable): the program or shared library, as the profile names it
 */
const char *
ballast_trial_get_symbol_module (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->module;
}

/**
 * ballast_trial_get_symbol_line:
 * @self: a trial
 * @symbol: a symbol's index
 *
 * Returns: the first line, or 0 if that is unknown
 */
guint
ballast_trial_get_symbol_line (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->line;
}

/**
 * ballast_trial_get_symbol_groups:
 * @self: a trial
 * @symbol: a symbol's index
 *
 * Returns: (nullable): its TAU groups, joined by `|`
 */
const char *
ballast_trial_get_symbol_groups (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->groups;
}

BallastSymbolFlags
ballast_trial_get_symbol_flags (BallastTrial *self, guint symbol)
{
  return get_symbol (self, symbol)->flags;
}

guint
ballast_trial_get_n_metadata (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return ballast_metadata_count (self->metadata);
}

const char *
ballast_trial_get_metadata_name (BallastTrial *self, guint key)
{
  g_return_val_if_fail (key < ballast_trial_get_n_metadata (self), NULL);

  return ballast_metadata_get_name (self->metadata, key);
}

/**
 * ballast_trial_get_metadata_value:
 * @self: a trial
 * @key: a key's index
 * @thread: a thread's index, or %BALLAST_NONE for the trial
 *
 * Returns: (nullable): the value; %NULL if the thread has none or, for the trial, if threads disagree
 */
const char *
ballast_trial_get_metadata_value (BallastTrial *self, guint key, guint thread)
{
  g_return_val_if_fail (key < ballast_trial_get_n_metadata (self), NULL);

  return ballast_metadata_get_value (self->metadata, key, get_thread (self, thread).handle);
}

/**
 * ballast_trial_count_metadata_values:
 * @self: a trial
 * @key: a key's index
 *
 * Returns: how many different values the key has; above 1, it differs between threads
 */
guint
ballast_trial_count_metadata_values (BallastTrial *self, guint key)
{
  g_return_val_if_fail (key < ballast_trial_get_n_metadata (self), 0);

  return ballast_metadata_count_values (self->metadata, key);
}

/**
 * ballast_trial_lookup_metadata:
 * @self: a trial
 * @name: a key's name
 * @thread: a thread's index, or %BALLAST_NONE for the trial
 *
 * Returns: (nullable): as ballast_trial_get_metadata_value() does
 */
const char *
ballast_trial_lookup_metadata (BallastTrial *self, const char *name, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && name != NULL, NULL);

  guint key = ballast_metadata_find (self->metadata, name);

  return key != BALLAST_NONE ? ballast_trial_get_metadata_value (self, key, thread) : NULL;
}

guint
ballast_trial_get_n_events (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return ballast_events_count (self->events);
}

const char *
ballast_trial_get_event_name (BallastTrial *self, guint event)
{
  g_return_val_if_fail (event < ballast_trial_get_n_events (self), NULL);

  return ballast_events_get_name (self->events, event);
}

/**
 * ballast_trial_get_event_values:
 * @self: a trial
 * @event: a user event's index
 * @thread: a thread's index, or %BALLAST_NONE for all threads
 * @values: (out caller-allocates): the event's figures
 *
 * Returns: whether the event is known to have been triggered there
 */
gboolean
ballast_trial_get_event_values (BallastTrial *self, guint event, guint thread, BallastEventValues *values)
{
  g_return_val_if_fail (event < ballast_trial_get_n_events (self) && values != NULL, FALSE);

  if (thread != BALLAST_NONE && thread >= self->threads->len)
    {
      *values = (BallastEventValues){ NAN, NAN, NAN, NAN, NAN, NAN, 0 };
      return FALSE;
    }
  return ballast_events_get_values (self->events, event, get_thread (self, thread).arrival, values);
}
