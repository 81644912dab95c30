#include "formats/tau/ballast-tau-census-private.h"

#include "formats/ballast-text-private.h"
#include "formats/tau/ballast-tau-names-private.h"

#include <glib/gi18n-lib.h>

/* More threads left out than this share one notice. */
#define MAX_SINGLE_NOTICES 3

/* How far the clocks of a run's nodes may differ, and how long a process whose end is unknown may have gone on. */
#define CLOCK_SKEW ((double) G_TIME_SPAN_SECOND)
#define UNKNOWN_DURATION (10.0 * G_TIME_SPAN_MINUTE)

typedef struct
{
  BallastTauThreadId id;
  gint64 start;
  gint64 end;
} Entry;

struct _BallastTauCensus
{
  GArray *entries; /* also of the threads left out */
  GPtrArray *places;
  GPtrArray *causes; /* GError, for the first few places */
  GPtrArray *repeats;
};

BallastTauCensus *
ballast_tau_census_new (void)
{
  BallastTauCensus *self = g_new0 (BallastTauCensus, 1);

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->places = g_ptr_array_new_with_free_func (g_free);
  self->causes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  self->repeats = g_ptr_array_new ();
  return self;
}

void
ballast_tau_census_free (BallastTauCensus *self)
{
  g_array_unref (self->entries);
  g_ptr_array_unref (self->places);
  g_ptr_array_unref (self->causes);
  g_ptr_array_unref (self->repeats);
  g_free (self);
}

void
ballast_tau_census_add (BallastTauCensus *self, const BallastTauThreadId *id, gint64 start, gint64 end)
{
  Entry entry = { *id, start, end };

  g_array_append_val (self->entries, entry);
}

void
ballast_tau_census_leave_out (BallastTauCensus *self, const BallastTauThreadId *id, const char *place,
                              const GError *cause)
{
  ballast_tau_census_add (self, id, 0, 0);
  g_ptr_array_add (self->places, g_filename_display_name (place));
  if (self->causes->len < MAX_SINGLE_NOTICES)
    g_ptr_array_add (self->causes, g_error_copy (cause));
}

GPtrArray *
ballast_tau_census_get_repeats (BallastTauCensus *self)
{
  return self->repeats;
}

static void
report_left_out (BallastTauCensus *self, BallastTrialBuilder *builder)
{
  guint count = self->places->len;
  const char *const *places = (const char *const *) self->places->pdata;
  const GError *const *causes = (const GError *const *) self->causes->pdata;

  if (count <= MAX_SINGLE_NOTICES)
    {
      for (guint i = 0; i < count; i++)
        ballast_trial_builder_add_notice (builder, _ ("A thread was left out. %s: %s"), places[i], causes[i]->message);
      return;
    }

  g_autofree char *list = ballast_list_names (self->places);
  ballast_trial_builder_add_notice (builder,
                                    g_dngettext (GETTEXT_PACKAGE, "%u thread was left out (%s). %s: %s",
                                                 "%u threads were left out (%s). The first is %s: %s", count),
                                    count, list, places[0], causes[0]->message);
}

static char *
format_id (const BallastTauThreadId *id)
{
  return g_strdup_printf ("%u.%u.%u", id->rank, id->context, id->number);
}

/* The least number of ranks that ran. Only TAU's monitoring plugin states it; otherwise messages name their receivers.
 */
static guint
count_known_ranks (BallastTrial *trial)
{
  guint key = ballast_metadata_find (trial->metadata, "MPI Comm World Size");
  g_autoptr (GPtrArray) sizes = key != BALLAST_NONE ? ballast_metadata_list_values (trial->metadata, key) : NULL;
  guint n_ranks = 0;
  guint number = 0;

  for (guint i = 0; sizes != NULL && i < sizes->len; i++)
    {
      const char *text = g_ptr_array_index (sizes, i);

      if (ballast_scan_index (&text, &number) && *text == '\0')
        n_ranks = MAX (n_ranks, number);
    }

  for (guint i = 0; i < ballast_trial_get_n_events (trial); i++)
    {
      const char *name = ballast_trial_get_event_name (trial, i);
      const char *text =
          g_str_has_prefix (name, BALLAST_TAU_SENT_TO_NODE) ? name + strlen (BALLAST_TAU_SENT_TO_NODE) : "";

      if (ballast_scan_index (&text, &number) && *text == '\0')
        n_ranks = MAX (n_ranks, number + 1);
    }
  return n_ranks;
}

static void
report_gaps (BallastTauCensus *self, BallastTrialBuilder *builder)
{
  g_autoptr (GPtrArray) ranks = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) threads = g_ptr_array_new_with_free_func (g_free);
  gulong n_ranks = 0;
  gulong n_threads = 0;
  const BallastTauThreadId *last = NULL;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const BallastTauThreadId *id = &g_array_index (self->entries, Entry, i).id;
      gboolean same_process = last != NULL && last->rank == id->rank && last->context == id->context;
      char process[32];

      g_snprintf (process, sizeof process, "%u.%u.", id->rank, id->context);
      n_ranks += ballast_list_range (ranks, "", last != NULL ? last->rank + 1 : 0, id->rank);
      n_threads += ballast_list_range (threads, process, same_process ? last->number + 1 : 0, id->number);
      last = id;
    }
  if (last != NULL)
    n_ranks += ballast_list_range (ranks, "", last->rank + 1, count_known_ranks (ballast_trial_builder_peek (builder)));

  g_autofree char *rank_list = ballast_list_names (ranks);
  g_autofree char *thread_list = ballast_list_names (threads);
  if (n_ranks > 0)
    ballast_trial_builder_add_notice (builder,
                                      g_dngettext (GETTEXT_PACKAGE, "%lu rank is missing from the profile: %s.",
                                                   "%lu ranks are missing from the profile: %s.", n_ranks),
                                      n_ranks, rank_list);
  if (n_threads > 0)
    ballast_trial_builder_add_notice (builder,
                                      g_dngettext (GETTEXT_PACKAGE, "%lu thread is missing from the profile: %s.",
                                                   "%lu threads are missing from the profile: %s.", n_threads),
                                      n_threads, thread_list);
}

/* A run with fewer threads overwrites only some files of the run before. Those left had ended before it began. */
static void
report_leftovers (BallastTauCensus *self, BallastTrialBuilder *builder)
{
  const Entry *entries = (const Entry *) self->entries->data;
  g_autoptr (GPtrArray) earlier = g_ptr_array_new_with_free_func (g_free);
  gint64 last_start = 0;

  for (guint i = 0; i < self->entries->len; i++)
    last_start = MAX (last_start, entries[i].start);

  /* The threads of a process share its start, and it ran as long as the last of them. */
  for (guint first = 0, after = 0; first < self->entries->len; first = after)
    {
      gint64 start = entries[first].start;
      gint64 end = 0;
      for (after = first; after < self->entries->len && entries[after].start == start; after++)
        end = MAX (end, entries[after].end);

      double duration = end > start ? (double) (end - start) : UNKNOWN_DURATION;
      if (start > 0 && (double) (last_start - start) > MAX (duration, CLOCK_SKEW))
        for (guint i = first; i < after; i++)
          g_ptr_array_add (earlier, format_id (&entries[i].id));
    }
  if (earlier->len == 0)
    return;

  g_autofree char *list = ballast_list_names (earlier);
  ballast_trial_builder_add_notice (
      builder,
      g_dngettext (GETTEXT_PACKAGE,
                   "%u thread ran before the others began, and may be left over from another run in this folder: %s. "
                   "It is counted in all figures.",
                   "%u threads ran before the others began, and may be left over from another run in this folder: %s. "
                   "They are counted in all figures.",
                   earlier->len),
      earlier->len, list);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return ballast_tau_thread_id_compare (&((const Entry *) a)->id, &((const Entry *) b)->id);
}

static gboolean
fail (BallastTauCensus *self, GError **error)
{
  if (self->places->len == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("The profile holds no thread's values."));
      return FALSE;
    }

  const GError *cause = g_ptr_array_index (self->causes, 0);
  g_set_error (error, cause->domain, cause->code, _ ("No thread can be read. %s: %s"),
               (const char *) g_ptr_array_index (self->places, 0), cause->message);
  return FALSE;
}

gboolean
ballast_tau_census_report (BallastTauCensus *self, BallastTrialBuilder *builder, GError **error)
{
  if (self->entries->len == self->places->len)
    return fail (self, error);

  g_array_sort (self->entries, compare_entries);
  report_left_out (self, builder);
  report_gaps (self, builder);
  report_leftovers (self, builder);

  if (self->repeats->len > 0)
    {
      g_autofree char *list = ballast_list_names (self->repeats);
      ballast_trial_builder_add_notice (builder, _ ("Some threads have two files. These were not read: %s."), list);
    }
  return TRUE;
}
