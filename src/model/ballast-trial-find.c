/* Finds a trial's metrics and procedures by the names that users type, and suggests the nearest ones. */

#include "model/ballast-arrays-private.h"
#include "model/ballast-nearest-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>

#define MAX_SUGGESTIONS 8
#define MAX_COMPARED_LENGTH 64

typedef struct
{
  guint32 distance;
  const char *name;
} Suggestion;

/* Edits needed to find @wanted somewhere in @name, whatever the case; among equals, the shorter name is nearer. */
static guint
measure_distance (const char *wanted, const char *name)
{
  guint length = MIN (strlen (wanted), MAX_COMPARED_LENGTH);
  guint edits[MAX_COMPARED_LENGTH + 1];
  guint least = length;
  guint n_seen = 0;

  for (guint i = 0; i <= length; i++)
    edits[i] = i;

  for (; name[n_seen] != '\0' && n_seen < 4 * MAX_COMPARED_LENGTH; n_seen++)
    {
      guint diagonal = 0;

      for (guint i = 1; i <= length; i++)
        {
          guint replace = diagonal + (g_ascii_tolower (wanted[i - 1]) != g_ascii_tolower (name[n_seen]));

          diagonal = edits[i];
          edits[i] = MIN (replace, MIN (edits[i], edits[i - 1]) + 1);
        }
      least = MIN (least, edits[length]);
    }
  return least * 1024 + n_seen;
}

char *
ballast_list_nearest_names (const char *wanted, GPtrArray *names)
{
  g_autoptr (GArray) suggestions = g_array_new (FALSE, FALSE, sizeof (Suggestion));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    if (g_hash_table_add (seen, names->pdata[i]))
      {
        Suggestion suggestion = { measure_distance (wanted, names->pdata[i]), names->pdata[i] };

        g_array_append_val (suggestions, suggestion);
      }
  g_array_sort (suggestions, ballast_compare_indexes);

  for (guint i = 0; i < MIN (suggestions->len, MAX_SUGGESTIONS); i++)
    g_string_append_printf (list, "\n  %s", g_array_index (suggestions, Suggestion, i).name);
  return g_string_free (list, FALSE);
}

/* Letter case counts only where two names differ in nothing else. Returns the positions in @names. */
static GArray *
match_names (const char *text, GPtrArray *names)
{
  /* As the names themselves were mended when they were read. */
  g_autofree char *wanted = g_utf8_make_valid (text, -1);
  GArray *matches = ballast_index_array_new ();

  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (wanted, names->pdata[i]))
      ballast_index_array_add (matches, i);
  if (matches->len > 0)
    return matches;

  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp (wanted, names->pdata[i]) == 0)
      ballast_index_array_add (matches, i);
  return matches;
}

/**
 * ballast_trial_find_metric:
 * @self: a trial
 * @name: a metric's name
 * @error: return location for an error, which lists the nearest names
 *
 * Returns: the metric's index, or %BALLAST_NONE with @error set
 */
guint
ballast_trial_find_metric (BallastTrial *self, const char *name, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && name != NULL, BALLAST_NONE);

  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < self->metrics->len; i++)
    g_ptr_array_add (names, (gpointer) ballast_metric_get_name (self->metrics->pdata[i]));

  g_autoptr (GArray) matches = match_names (name, names);

  if (matches->len == 1)
    return ballast_index_at (matches, 0);

  g_autofree char *nearest = ballast_list_nearest_names (name, names);

  /* Translators: the second %s is a list of names, each on a line of its own. */
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("There is no metric “%s”. The nearest are:%s"), name,
               nearest);
  return BALLAST_NONE;
}

/**
 * ballast_trial_find_thread:
 * @self: a trial
 * @index: a thread's index, as a user gave it
 * @error: return location for an error, which names the threads that there are
 *
 * Returns: @index, or %BALLAST_NONE with @error set
 */
guint
ballast_trial_find_thread (BallastTrial *self, guint index, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), BALLAST_NONE);

  if (self->threads->len == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                           _ ("This profile keeps only statistics over its threads, and no single thread’s values."));
      return BALLAST_NONE;
    }
  if (index < self->n_threads)
    return index;

  g_autofree char *last = ballast_trial_dup_thread_label (self, self->n_threads - 1);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
               _ ("There is no thread %u. Threads count from 0, and the last is %u (%s)."), index, self->n_threads - 1,
               last);
  return BALLAST_NONE;
}

static GArray *
list_procedures (BallastTrial *self)
{
  g_autofree guint8 *is_procedure = g_new0 (guint8, self->symbols->len);
  GArray *procedures = ballast_index_array_new ();

  for (guint i = 0; i < self->scopes.length; i++)
    if (ballast_kind_is_frame (self->scopes.at[i].kind))
      is_procedure[self->scopes.at[i].symbol] = TRUE;
  for (guint symbol = 0; symbol < self->symbols->len; symbol++)
    if (is_procedure[symbol])
      ballast_index_array_add (procedures, symbol);
  return procedures;
}

/**
 * ballast_trial_count_procedures:
 * @self: a trial
 *
 * Returns: how many of its symbols are procedures, rather than loops or lines
 */
guint
ballast_trial_count_procedures (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  g_autoptr (GArray) procedures = list_procedures (self);

  return procedures->len;
}

/* A timer that only some threads throttled has two names in the file, and the plain one here. */
static char *
remove_mark (const char *name)
{
  GString *unmarked = g_string_new (name);

  g_string_replace (unmarked, "[THROTTLED]", "", 1);
  return g_strchomp (g_string_free (unmarked, FALSE));
}

/* A timer's samples and parameters may share its name. The name alone then means the timer. */
static void
prefer_timers (BallastTrial *self, GArray *procedures, GArray *matches)
{
  guint n_kept = 0;

  for (guint i = 0; i < matches->len; i++)
    {
      guint symbol = ballast_index_at (procedures, ballast_index_at (matches, i));

      if (!(ballast_trial_peek_symbol (self, symbol)->flags & BALLAST_SYMBOL_OVERLAY))
        g_array_index (matches, guint32, n_kept++) = ballast_index_at (matches, i);
    }
  if (n_kept > 0)
    g_array_set_size (matches, n_kept);
}

/**
 * ballast_trial_find_procedure:
 * @self: a trial
 * @name: a full name, or a name that only one procedure has
 * @error: return location for an error, which lists the nearest names
 *
 * Returns: the procedure's symbol, or %BALLAST_NONE with @error set
 */
guint
ballast_trial_find_procedure (BallastTrial *self, const char *name, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && name != NULL, BALLAST_NONE);

  g_autofree char *wanted = g_strstrip (g_strdup (name));
  g_autofree char *unmarked = remove_mark (wanted);
  g_autoptr (GArray) procedures = list_procedures (self);
  g_autoptr (GPtrArray) full_names = g_ptr_array_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < procedures->len; i++)
    {
      const BallastSymbol *symbol = ballast_trial_peek_symbol (self, ballast_index_at (procedures, i));

      g_ptr_array_add (full_names, (gpointer) symbol->full_name);
      g_ptr_array_add (names, (gpointer) symbol->name);
    }

  g_autoptr (GArray) by_full_name = match_names (wanted, full_names);

  if (by_full_name->len == 0)
    {
      g_array_unref (by_full_name);
      by_full_name = match_names (unmarked, full_names);
    }

  g_autoptr (GArray) by_name = match_names (wanted, names);
  gboolean is_full_name =
      by_full_name->len > 0 &&
      (by_name->len == 0 || g_str_equal (wanted, full_names->pdata[ballast_index_at (by_full_name, 0)]));
  GArray *matches = is_full_name ? by_full_name : by_name;

  prefer_timers (self, procedures, matches);
  if (matches->len == 1)
    return ballast_index_at (procedures, ballast_index_at (matches, 0));

  if (matches->len == 0)
    {
      g_autofree char *nearest = ballast_list_nearest_names (wanted, names);

      /* Translators: the second %s is a list of names, each on a line of its own. */
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("There is no procedure “%s”. The nearest are:%s"),
                   wanted, nearest);
      return BALLAST_NONE;
    }

  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (matches->len, MAX_SUGGESTIONS); i++)
    g_string_append_printf (list, "\n  %s", (const char *) full_names->pdata[ballast_index_at (matches, i)]);
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND,
               /* Translators: the second %s is a list of names, each on a line of its own. */
               g_dngettext (GETTEXT_PACKAGE, "%u procedure is called “%s”. Give a full name, such as:%s",
                            "%u procedures are called “%s”. Give a full name, such as:%s", matches->len),
               matches->len, wanted, list->str);
  return BALLAST_NONE;
}
