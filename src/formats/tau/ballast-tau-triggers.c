#include "formats/tau/ballast-tau-triggers-private.h"

#include "formats/tau/ballast-tau-names-private.h"
#include "model/ballast-arrays-private.h"

#include <math.h>

#define SENT_TO_ALL "Message size sent to all nodes"
#define METADATA_MARK " |"
#define LENGTH_MASK ((1 << 26) - 1)

typedef struct
{
  gconstpointer key;
  BallastEventRecord record; /* with the sum in place of the mean */
} Tally;

/* In the order of their first values. */
typedef struct
{
  GArray *tallies;
  GHashTable *index_of_key;
} Tallies;

struct _BallastTauTriggers
{
  Tallies events;   /* by definition */
  Tallies messages; /* by receiver */

  /* TAU writes a trigger as three records: 0, the value, 0. Its converters write the value alone. */
  const BallastTauDefinition *begun;
  guint n_records;
  gint64 value;

  gint64 last_length;
};

static Tallies
tallies_new (void)
{
  return (Tallies){ g_array_new (FALSE, FALSE, sizeof (Tally)), g_hash_table_new (NULL, NULL) };
}

static void
tallies_clear (Tallies *self)
{
  g_array_unref (self->tallies);
  g_hash_table_unref (self->index_of_key);
}

static void
tallies_add (Tallies *self, gconstpointer key, double value)
{
  guint index = ballast_index_table_lookup (self->index_of_key, key);

  if (index == BALLAST_NONE)
    {
      Tally tally = { key, { .min = value, .max = value } };

      index = self->tallies->len;
      ballast_index_table_insert (self->index_of_key, key, index);
      g_array_append_val (self->tallies, tally);
    }

  BallastEventRecord *record = &g_array_index (self->tallies, Tally, index).record;

  record->count++;
  record->min = fmin (record->min, value);
  record->max = fmax (record->max, value);
  record->mean += value;
  record->sum_of_squares += value * value;
}

BallastTauTriggers *
ballast_tau_triggers_new (void)
{
  return g_memdup2 (&(BallastTauTriggers){ tallies_new (), tallies_new () }, sizeof (BallastTauTriggers));
}

void
ballast_tau_triggers_free (BallastTauTriggers *self)
{
  tallies_clear (&self->events);
  tallies_clear (&self->messages);
  g_free (self);
}

static void
end_trigger (BallastTauTriggers *self)
{
  if (self->begun == NULL)
    return;
  tallies_add (&self->events, self->begun, (double) self->value);
  self->last_length = g_str_equal (self->begun->name, SENT_TO_ALL) ? self->value : self->last_length;
  self->begun = NULL;
}

void
ballast_tau_triggers_add_event (BallastTauTriggers *self, const BallastTauDefinition *event, gint64 parameter)
{
  if (self->begun != event || (self->n_records == 2 && parameter != 0))
    end_trigger (self);
  if (self->begun == NULL)
    self->n_records = 0;

  self->begun = event;
  self->value = ++self->n_records < 3 ? parameter : self->value;
  if (self->n_records == 3 || (self->n_records == 1 && parameter != 0))
    end_trigger (self);
}

void
ballast_tau_triggers_add_message (BallastTauTriggers *self, gint64 parameter)
{
  guint64 bits = (guint64) parameter;
  guint receiver = (bits >> 24 & 0xff) | (bits >> 56) << 8;
  gint64 length = (gint64) ((bits & 0xffff) | (bits >> 32 & 0x3ff) << 16);

  /* The record has too few bits from 64 MiB on, but the user event just before it has the whole length. */
  if ((self->last_length & LENGTH_MASK) == length && self->last_length > 0)
    length = self->last_length;
  self->last_length = 0;
  tallies_add (&self->messages, GUINT_TO_POINTER (receiver), (double) length);
}

static void
commit_event (BallastTrialBuilder *builder, const char *name, BallastEventRecord record)
{
  record.mean /= record.count;
  ballast_trial_builder_add_event_record (builder, ballast_trial_builder_add_event (builder, name), &record);
}

/* Metadata is an event "KEY | VALUE" that is triggered with 1. */
static gboolean
commit_as_metadata (BallastTrialBuilder *builder, guint thread, const char *name, const BallastEventRecord *record)
{
  const char *mark = strstr (name, METADATA_MARK);
  const char *value = mark != NULL ? mark + strlen (METADATA_MARK) : NULL;

  if (mark == NULL || (*value != ' ' && *value != '\0') || record->min != 1 || record->max != 1)
    return FALSE;

  g_autofree char *key = g_strndup (name, mark - name);

  ballast_trial_builder_add_metadata (builder, thread, key, value + (*value == ' '));
  return TRUE;
}

void
ballast_tau_triggers_commit (BallastTauTriggers *self, BallastTrialBuilder *builder, guint thread)
{
  gboolean has_matrix = FALSE;

  /* A lone 0 at the end is a trigger that was cut off before its value. */
  if (self->n_records > 1)
    end_trigger (self);
  for (guint i = 0; i < self->events.tallies->len; i++)
    {
      const Tally *tally = &g_array_index (self->events.tallies, Tally, i);
      const char *name = ((const BallastTauDefinition *) tally->key)->name;

      has_matrix |= g_str_has_prefix (name, BALLAST_TAU_SENT_TO_NODE);
      if (!commit_as_metadata (builder, thread, name, &tally->record))
        commit_event (builder, name, tally->record);
    }

  /* The messages become the events that TAU_COMM_MATRIX=1 would have given. */
  for (guint i = 0; i < self->messages.tallies->len && !has_matrix; i++)
    {
      const Tally *tally = &g_array_index (self->messages.tallies, Tally, i);
      g_autofree char *name = g_strdup_printf (BALLAST_TAU_SENT_TO_NODE "%u", GPOINTER_TO_UINT (tally->key));

      commit_event (builder, name, tally->record);
    }
}
