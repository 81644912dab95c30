#include "formats/tau/ballast-tau-xml-file-private.h"

#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

/* The trial learns of a timer or an event only with its first values. */
typedef struct
{
  guint name; /* among the file's texts */
  guint groups;
  gboolean is_resolved;
  guint index;
} Definition;

void
ballast_tau_xml_trial_init (BallastTauXmlTrial *self, BallastTrialBuilder *builder)
{
  *self = (BallastTauXmlTrial){
    .builder = builder,
    .tau = ballast_tau_builder_new (builder),
    .census = ballast_tau_census_new (),
    .metrics = g_ptr_array_new_with_free_func (g_free),
    .handles = g_hash_table_new (NULL, NULL),
    .last_thread_of_slot = g_array_new (FALSE, TRUE, sizeof (guint)),
  };
}

void
ballast_tau_xml_trial_clear (BallastTauXmlTrial *self)
{
  ballast_tau_builder_free (self->tau);
  ballast_tau_census_free (self->census);
  g_ptr_array_unref (self->metrics);
  g_hash_table_unref (self->handles);
  g_array_unref (self->last_thread_of_slot);
}

gboolean
ballast_tau_xml_trial_finish (BallastTauXmlTrial *self, GCancellable *cancellable, GError **error)
{
  if (self->n_undefined > 0)
    ballast_trial_builder_add_notice (
        self->builder,
        g_dngettext (GETTEXT_PACKAGE, "%u line of values was skipped, since its id is never defined.",
                     "%u lines of values were skipped, since their ids are never defined.", self->n_undefined),
        self->n_undefined);
  return ballast_tau_builder_finish (self->tau, cancellable, error);
}

static void
thread_clear (BallastTauXmlThread *thread)
{
  g_clear_pointer (&thread->definitions, g_array_unref);
  ballast_pair_table_clear (&thread->definition_of_id);
  g_clear_pointer (&thread->latest, ballast_tau_xml_profile_free);
}

static void
thread_free (gpointer thread)
{
  thread_clear (thread);
  g_free (thread);
}

void
ballast_tau_xml_file_init (BallastTauXmlFile *self, BallastTauXmlTrial *trial)
{
  *self = (BallastTauXmlFile){
    .trial = trial,
    .threads_by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .threads = g_ptr_array_new_with_free_func (thread_free),
  };
  ballast_text_list_init (&self->texts);
}

void
ballast_tau_xml_file_clear (BallastTauXmlFile *self)
{
  thread_clear (&self->all);
  g_ptr_array_unref (self->threads);
  g_hash_table_unref (self->threads_by_key);
  ballast_text_list_clear (&self->texts);
}

static const char *
get_text (BallastTauXmlFile *self, guint number)
{
  return ballast_text_list_get (&self->texts, number);
}

static BallastTauXmlThread *
declare_thread (BallastTauXmlFile *self, const char *key, const BallastTauThreadId *id)
{
  BallastTauXmlThread *thread = g_new0 (BallastTauXmlThread, 1);

  thread->id = *id;
  thread->handle = ballast_trial_builder_add_thread (self->trial->builder, id->rank, id->context, id->number);
  if (!g_hash_table_add (self->trial->handles, GUINT_TO_POINTER (thread->handle)))
    thread->handle = BALLAST_NONE;

  g_ptr_array_add (self->threads, thread);
  g_hash_table_insert (self->threads_by_key, g_strdup (key), thread);
  return thread;
}

/* A thread that was never declared is known by its key, which starts with its numbers. */
static BallastTauXmlThread *
find_thread (BallastTauXmlFile *self, const char *key, GError **error)
{
  BallastTauXmlThread *thread = g_hash_table_lookup (self->threads_by_key, key);
  if (thread != NULL)
    return thread;

  const char *cursor = key;
  BallastTauThreadId id;
  if (ballast_tau_thread_id_scan (&cursor, &id))
    return declare_thread (self, key, &id);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The thread “%s” is never declared."), key);
  return NULL;
}

void
ballast_tau_xml_file_add_thread (gpointer data, const char *key, const BallastTauThreadId *id,
                                 const BallastTauMetadata *metadata)
{
  BallastTauXmlFile *self = data;
  BallastTauXmlThread *thread = g_hash_table_lookup (self->threads_by_key, key);

  if (thread == NULL)
    thread = declare_thread (self, key, id);
  if (thread->handle == BALLAST_NONE)
    return;

  thread->start = ballast_tau_metadata_get_time (metadata, "Starting Timestamp");
  ballast_tau_metadata_commit_thread (metadata, self->trial->builder, thread->handle, id);
}

gboolean
ballast_tau_xml_file_add_definition (gpointer data, const char *owner, BallastTauXmlKind kind, guint id,
                                     const char *name, const char *groups, GError **error)
{
  BallastTauXmlFile *self = data;
  BallastTauXmlThread *thread = g_str_equal (owner, "*") ? &self->all : find_thread (self, owner, error);
  if (thread == NULL)
    return FALSE;

  Definition definition = { .name = ballast_text_list_ensure (&self->texts, name) };
  definition.groups = ballast_text_list_ensure (&self->texts, groups);

  if (thread->definitions == NULL)
    thread->definitions = g_array_new (FALSE, FALSE, sizeof (Definition));

  guint position = ballast_pair_table_ensure (&thread->definition_of_id, id, kind, thread->definitions->len);
  g_array_set_size (thread->definitions, MAX (thread->definitions->len, position + 1));
  g_array_index (thread->definitions, Definition, position) = definition;
  return TRUE;
}

BallastTauXmlThread *
ballast_tau_xml_file_keep (BallastTauXmlFile *self, BallastTauXmlProfile *profile, GError **error)
{
  BallastTauXmlThread *thread = find_thread (self, profile->owner, error);
  BallastTauXmlProfile *unwanted = thread != NULL ? thread->latest : profile;

  if (unwanted != NULL)
    ballast_tau_xml_profile_free (unwanted);
  if (thread != NULL)
    thread->latest = profile;
  return thread;
}

static Definition *
find_definition (BallastTauXmlFile *self, const BallastTauXmlThread *thread, BallastTauXmlKind kind, guint id)
{
  guint position = ballast_pair_table_lookup (&thread->definition_of_id, id, kind);

  if (position == BALLAST_NONE)
    {
      thread = &self->all;
      position = ballast_pair_table_lookup (&thread->definition_of_id, id, kind);
    }
  return position != BALLAST_NONE ? &g_array_index (thread->definitions, Definition, position) : NULL;
}

guint
ballast_tau_xml_file_get_timer_name (BallastTauXmlFile *self, const BallastTauXmlThread *thread, guint id)
{
  const Definition *definition = find_definition (self, thread, BALLAST_TAU_XML_TIMER, id);

  return definition != NULL ? definition->name : 0;
}

guint
ballast_tau_xml_file_resolve (BallastTauXmlFile *self, const BallastTauXmlThread *thread, BallastTauXmlKind kind,
                              guint id)
{
  Definition *definition = find_definition (self, thread, kind, id);
  if (definition == NULL)
    {
      self->trial->n_undefined++;
      return BALLAST_NONE;
    }

  if (!definition->is_resolved)
    definition->index = kind == BALLAST_TAU_XML_TIMER
                            ? ballast_tau_builder_add_timer (self->trial->tau, get_text (self, definition->name),
                                                             get_text (self, definition->groups))
                            : ballast_trial_builder_add_event (self->trial->builder, get_text (self, definition->name));
  definition->is_resolved = TRUE;
  return definition->index;
}

/* The first of the trial's metrics with this name that is not among the @n_taken in @taken. */
static guint
find_free_metric (const GPtrArray *known, const char *name, const guint *taken, guint n_taken)
{
  for (guint m = 0; m < known->len; m++)
    {
      gboolean is_free = g_str_equal (g_ptr_array_index (known, m), name);
      for (guint i = 0; is_free && i < n_taken; i++)
        is_free = taken[i] != m;
      if (is_free)
        return m;
    }
  return BALLAST_NONE;
}

gboolean
ballast_tau_xml_file_match_metrics (BallastTauXmlFile *self, const BallastTauXmlThread *thread, const GArray *metrics,
                                    guint *order, GError **error)
{
  GPtrArray *known = self->trial->metrics;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < metrics->len; i++)
    {
      const Definition *metric =
          find_definition (self, thread, BALLAST_TAU_XML_METRIC, g_array_index (metrics, guint, i));
      if (metric == NULL)
        return ballast_fail (error, _ ("The values are of a metric that is never defined."));
      g_ptr_array_add (names, (gpointer) get_text (self, metric->name));
    }
  if (names->len == 0)
    return ballast_fail (error, _ ("The profile has no timers."));

  if (known->len == 0)
    {
      for (guint i = 0; i < names->len; i++)
        g_ptr_array_add (known, g_strdup (g_ptr_array_index (names, i)));
      ballast_tau_builder_set_metrics (self->trial->tau, (const char *const *) known->pdata, known->len);
    }

  for (guint i = 0; i < names->len; i++)
    {
      order[i] = find_free_metric (known, g_ptr_array_index (names, i), order, i);
      if (order[i] == BALLAST_NONE || names->len != known->len)
        return ballast_fail (error, _ ("The metrics are not those of the other threads."));
    }
  return TRUE;
}

static void
commit_timers (BallastTauXmlFile *self, const BallastTauXmlThread *thread, const guint *order)
{
  const BallastTauXmlProfile *profile = thread->latest;
  guint width = ballast_tau_xml_profile_get_width (profile);
  g_autofree double *record = g_new (double, width);
  GArray *last_thread = self->trial->last_thread_of_slot;

  for (guint i = 0; i < profile->timers->len; i += width)
    {
      const double *row = &g_array_index (profile->timers, double, i);
      const double *values = row + 1;
      guint slot = ballast_tau_xml_file_resolve (self, thread, BALLAST_TAU_XML_TIMER, (guint) row[0]);
      if (slot == BALLAST_NONE)
        continue;

      if (slot >= last_thread->len)
        g_array_set_size (last_thread, slot + 1);
      if (g_array_index (last_thread, guint, slot) == thread->handle + 1)
        ballast_tau_builder_note_repeat (self->trial->tau, slot);
      g_array_index (last_thread, guint, slot) = thread->handle + 1;

      record[BALLAST_COLUMN_CALLS] = values[BALLAST_COLUMN_CALLS];
      record[BALLAST_COLUMN_CHILD_CALLS] = values[BALLAST_COLUMN_CHILD_CALLS];
      for (guint m = 0; m < profile->metrics->len; m++)
        {
          record[ballast_column_exclusive (order[m])] = values[ballast_column_exclusive (m)];
          record[ballast_column_inclusive (order[m])] = values[ballast_column_inclusive (m)];
        }
      ballast_trial_builder_add_values (self->trial->builder, slot, record);
    }
}

static void
commit_events (BallastTauXmlFile *self, const BallastTauXmlThread *thread)
{
  const GArray *rows = thread->latest->events;

  for (guint i = 0; i < rows->len; i += BALLAST_TAU_XML_EVENT_WIDTH)
    {
      const double *row = &g_array_index (rows, double, i);
      BallastEventRecord record = {
        .count = row[BALLAST_TAU_XML_EVENT_COUNT],
        .min = row[BALLAST_TAU_XML_EVENT_MIN],
        .max = row[BALLAST_TAU_XML_EVENT_MAX],
        .mean = row[BALLAST_TAU_XML_EVENT_MEAN],
        .sum_of_squares = row[BALLAST_TAU_XML_EVENT_SQUARES],
      };
      guint event = BALLAST_NONE;

      if (record.count > 0)
        event =
            ballast_tau_xml_file_resolve (self, thread, BALLAST_TAU_XML_EVENT, (guint) row[BALLAST_TAU_XML_EVENT_ID]);
      if (event != BALLAST_NONE)
        ballast_trial_builder_add_event_record (self->trial->builder, event, &record);
    }
}

static gboolean
commit_values (BallastTauXmlFile *self, const BallastTauXmlThread *thread, GError **error)
{
  const char *repeated = _ ("Another thread has the same numbers, so this one may be from another run.");
  g_autofree guint *order = g_new0 (guint, thread->latest->metrics->len);

  if (thread->handle == BALLAST_NONE)
    return ballast_fail (error, repeated);
  if (!ballast_tau_xml_file_match_metrics (self, thread, thread->latest->metrics, order, error))
    return FALSE;
  if (!ballast_trial_builder_begin_thread (self->trial->builder, thread->handle))
    return ballast_fail (error, repeated);

  commit_timers (self, thread, order);
  commit_events (self, thread);
  ballast_trial_builder_end_thread (self->trial->builder);
  return TRUE;
}

void
ballast_tau_xml_file_commit (BallastTauXmlFile *self, BallastTauXmlThread *thread)
{
  g_autoptr (GError) error = NULL;

  if (thread->latest == NULL)
    ballast_fail (&error, _ ("The thread has no values."));
  else if (commit_values (self, thread, &error))
    ballast_tau_census_add (self->trial->census, &thread->id, thread->start, thread->latest->time);

  if (error != NULL)
    {
      g_autofree char *place = g_strdup_printf ("%u.%u.%u", thread->id.rank, thread->id.context, thread->id.number);
      ballast_tau_census_leave_out (self->trial->census, &thread->id, place, error);
    }
  thread->is_committed = TRUE;
  thread_clear (thread);
}
