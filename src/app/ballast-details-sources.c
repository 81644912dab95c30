#include "app/ballast-details-sources.h"

#include <glib/gi18n.h>

enum
{
  METADATA_NAME,
  METADATA_VALUE,
};

enum
{
  EVENT_NAME,
  EVENT_COUNT,
  EVENT_MEAN,
  EVENT_MIN,
  EVENT_MAX,
  EVENT_STDDEV,
  EVENT_SUM,
  EVENT_THREADS,
};

/* Also true of a value that some threads have and the others lack. */
gboolean
ballast_metadata_differs (BallastTrial *trial, guint key)
{
  return ballast_trial_count_metadata_values (trial, key) > 1 ||
         ballast_trial_get_metadata_value (trial, key, BALLAST_NONE) == NULL;
}

static char *
dup_metadata_text (gpointer state, guint key, guint column)
{
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  guint thread = ballast_trial_state_get_thread (state);
  const char *value = ballast_trial_get_metadata_value (trial, key, thread);
  guint n_values = ballast_trial_count_metadata_values (trial, key);

  if (column == METADATA_NAME)
    return g_strdup (ballast_trial_get_metadata_name (trial, key));
  if (!ballast_metadata_differs (trial, key))
    return g_strdup (value);
  if (thread != BALLAST_NONE)
    return value != NULL ? g_strdup_printf (_ ("%s (differs between threads)"), value)
                         : g_strdup (_ ("Not recorded by this thread"));
  return g_strdup_printf (
      ngettext ("Differs between threads: %'u value", "Differs between threads: %'u values", n_values), n_values);
}

static gboolean
is_metadata_marked (gpointer state, guint key, guint column)
{
  return column == METADATA_VALUE && ballast_metadata_differs (ballast_trial_state_get_trial (state), key);
}

void
ballast_show_metadata (BallastTextTable *table, BallastTrialState *state)
{
  static const BallastTextColumn columns[] = {
    [METADATA_NAME] = { "name", N_ ("Name"), N_ ("What the run recorded about itself"), BALLAST_COLUMN_TEXT },
    [METADATA_VALUE] = { "value", N_ ("Value"),
                         N_ ("Where threads differ, double-click the row to see each thread’s value"),
                         BALLAST_COLUMN_TEXT },
  };
  static const BallastTextSource source = { columns, G_N_ELEMENTS (columns), .dup_text = dup_metadata_text,
                                            .is_marked = is_metadata_marked };

  ballast_text_table_set_source (table, _ ("Metadata"), &source,
                                 ballast_trial_get_n_metadata (ballast_trial_state_get_trial (state)), state);
}

static gboolean
get_event_values (BallastTrialState *state, guint event, BallastEventValues *values)
{
  return ballast_trial_get_event_values (ballast_trial_state_get_trial (state), event,
                                         ballast_trial_state_get_thread (state), values);
}

static gboolean
is_event_listed (gpointer state, guint event)
{
  BallastEventValues values;

  return ballast_trial_state_get_thread (state) == BALLAST_NONE || get_event_values (state, event, &values);
}

static double
get_event_number (gpointer state, guint event, guint column)
{
  BallastEventValues values;

  get_event_values (state, event, &values);

  const double numbers[] = {
    [EVENT_COUNT] = values.count,       [EVENT_MEAN] = values.mean,     [EVENT_MIN] = values.min,
    [EVENT_MAX] = values.max,           [EVENT_STDDEV] = values.stddev, [EVENT_SUM] = values.sum,
    [EVENT_THREADS] = values.n_threads,
  };
  return numbers[column];
}

static char *
dup_event_text (gpointer state, guint event, guint column)
{
  if (column == EVENT_NAME)
    return g_strdup (ballast_trial_get_event_name (ballast_trial_state_get_trial (state), event));

  double number = get_event_number (state, event, column);
  if (column == EVENT_THREADS)
    return number > 0 ? ballast_format_count (number, BALLAST_SCALE_UNSCALED) : NULL;
  return ballast_format_count (number, ballast_trial_state_get_scale (state));
}

void
ballast_show_events (BallastTextTable *table, BallastTrialState *state)
{
  static const BallastTextColumn columns[] = {
    [EVENT_NAME] = { "name", N_ ("Event"), N_ ("A value that the program recorded, such as the size of each message"),
                     BALLAST_COLUMN_TEXT },
    [EVENT_COUNT] = { "count", N_ ("Count"), N_ ("How often it was recorded, on the chosen thread or on all together"),
                      BALLAST_COLUMN_NUMBER },
    [EVENT_MEAN] = { "mean", N_ ("Mean"), N_ ("The mean of the recorded values"), BALLAST_COLUMN_NUMBER },
    [EVENT_MIN] = { "min", N_ ("Minimum"), N_ ("The least recorded value"), BALLAST_COLUMN_NUMBER },
    [EVENT_MAX] = { "max", N_ ("Maximum"), N_ ("The greatest recorded value"), BALLAST_COLUMN_NUMBER },
    [EVENT_STDDEV] = { "stddev", N_ ("Deviation"), N_ ("The standard deviation of the recorded values"),
                       BALLAST_COLUMN_NUMBER },
    [EVENT_SUM] = { "sum", N_ ("Sum"), N_ ("The sum of the recorded values"), BALLAST_COLUMN_NUMBER },
    [EVENT_THREADS] = { "threads", N_ ("Threads"), N_ ("How many threads recorded it"), BALLAST_COLUMN_NUMBER },
  };
  static const BallastTextSource source = { columns, G_N_ELEMENTS (columns), .dup_text = dup_event_text,
                                            .get_number = get_event_number, .is_listed = is_event_listed };

  ballast_text_table_set_source (table, _ ("User Events"), &source,
                                 ballast_trial_get_n_events (ballast_trial_state_get_trial (state)), state);
}
