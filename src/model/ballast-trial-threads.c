/* Sets of threads: reading one from text, restricting a trial to one, and putting one into words. */

#include "model/ballast-arrays-private.h"
#include "model/ballast-trial-threads-private.h"

#include "model/ballast-locale-private.h"
#include "model/ballast-trial-private.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_RUNS 4

static gboolean
parse_index (BallastTrial *self, const char *text, guint *index, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  guint64 number = 0;

  if (!g_ascii_string_to_unsigned (trimmed, 10, 0, G_MAXINT32, &number, NULL))
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_FORMULA,
                   _ ("“%s” is no thread’s index. Write a list such as 0-15,99."), trimmed);
      return FALSE;
    }
  return (*index = ballast_trial_find_thread (self, number, error)) != BALLAST_NONE;
}

char *
ballast_format_thread_list (const guint *threads, guint n_threads)
{
  GString *list = g_string_new (NULL);

  for (guint first = 0, end = 1; first < n_threads; first = end++)
    {
      while (end < n_threads && threads[end] == threads[end - 1] + 1)
        end++;
      g_string_append_printf (list, first > 0 ? ",%u" : "%u", threads[first]);
      if (end - first > 1)
        g_string_append_printf (list, "-%u", threads[end - 1]);
    }
  return g_string_free (list, FALSE);
}

/**
 * ballast_trial_parse_threads:
 * @self: a trial
 * @text: indexes and ranges of them, such as `0-15,99`
 * @error: return location for an error
 *
 * Returns: (transfer full) (element-type guint): the threads in ascending order, each once; or %NULL with @error set
 */
GArray *
ballast_trial_parse_threads (BallastTrial *self, const char *text, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && text != NULL, NULL);

  g_autoptr (GString) plain = g_string_new (*text != '\0' ? text : " ");
  g_autofree guint8 *is_listed = g_new0 (guint8, self->threads->len + 1);

  g_string_replace (plain, "–", "-", 0);

  g_auto (GStrv) items = g_strsplit_set (plain->str, ",;", -1);

  for (guint i = 0; items[i] != NULL; i++)
    {
      g_auto (GStrv) ends = g_strsplit (items[i], "-", 2);
      guint first = 0;
      guint last = 0;

      if (!parse_index (self, ends[0] != NULL && *ends[0] != '\0' ? ends[0] : items[i], &first, error) ||
          !parse_index (self, ends[g_strv_length (ends) - 1], &last, error))
        return NULL;
      memset (is_listed + MIN (first, last), TRUE, MAX (first, last) - MIN (first, last) + 1);
    }

  GArray *threads = ballast_index_array_new ();

  for (guint thread = 0; thread < self->threads->len; thread++)
    if (is_listed[thread])
      ballast_index_array_add (threads, thread);
  return threads;
}

/**
 * ballast_trial_choose_threads:
 * @self: a trial
 * @threads: (array length=n_threads): the threads' indexes
 * @n_threads: their number, at least 1
 * @error: return location for an error
 *
 * Returns: (transfer full): a trial whose statistics are over these threads alone, or %NULL with @error set
 */
BallastTrial *
ballast_trial_choose_threads (BallastTrial *self, const guint *threads, guint n_threads, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && threads != NULL && n_threads > 0, NULL);

  for (guint i = 0; i < n_threads; i++)
    if (ballast_trial_find_thread (self, threads[i], error) == BALLAST_NONE)
      return NULL;

  BallastTrial *chosen = ballast_trial_new_from (self);

  g_array_unref (chosen->is_chosen);
  chosen->is_chosen = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint8)), self->n_threads);
  chosen->n_chosen = 0;
  for (guint i = 0; i < n_threads; i++)
    {
      chosen->n_chosen += !g_array_index (chosen->is_chosen, guint8, threads[i]);
      g_array_index (chosen->is_chosen, guint8, threads[i]) = TRUE;
    }
  return chosen;
}

guint
ballast_trial_get_n_chosen_threads (BallastTrial *self)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), 0);

  return self->n_chosen > 0 ? self->n_chosen : self->n_threads;
}

gboolean
ballast_trial_is_thread_chosen (BallastTrial *self, guint thread)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self) && thread < self->n_threads, FALSE);

  return self->n_chosen == 0 || g_array_index (self->is_chosen, guint8, thread);
}

typedef enum
{
  BY_RANK,
  BY_NUMBER,
  BY_INDEX,
} Naming;

static const BallastThread *
peek_thread (BallastTrial *self, guint thread)
{
  return &g_array_index (self->threads, BallastThread, thread);
}

static Naming
choose_naming (BallastTrial *self, const guint *threads, guint n_threads)
{
  for (guint i = 0; i < n_threads; i++)
    if (peek_thread (self, threads[i])->kind != BALLAST_THREAD_CPU)
      return BY_INDEX;
  if (self->contexts_differ || (self->ranks_differ && self->numbers_differ))
    return BY_INDEX;
  return self->ranks_differ ? BY_RANK : BY_NUMBER;
}

static guint
get_number (BallastTrial *self, guint thread, Naming naming)
{
  return naming == BY_RANK     ? peek_thread (self, thread)->rank
         : naming == BY_NUMBER ? peek_thread (self, thread)->number
                               : thread;
}

static char *
list_numbers (BallastTrial *self, const guint *threads, guint n_threads, Naming naming)
{
  GString *list = g_string_new (NULL);
  guint i = 0;

  for (guint n_runs = 0; i < n_threads && n_runs < MAX_LISTED_RUNS; n_runs++)
    {
      guint first = get_number (self, threads[i], naming);
      guint length = 1;

      while (i + length < n_threads && get_number (self, threads[i + length], naming) == first + length)
        length++;
      g_string_append_printf (list, n_runs > 0 ? ", %u" : "%u", first);
      if (length > 2)
        g_string_append_printf (list, "–%u", first + length - 1);
      i += length > 2 ? length : 1;
    }
  return g_string_free (g_string_append (list, i < n_threads ? " …" : ""), FALSE);
}

/**
 * ballast_trial_describe_threads:
 * @self: a trial
 * @threads: (array length=n_threads) (nullable): indexes in ascending order; %NULL if only their number is known
 * @n_threads: their number
 *
 * Returns: (transfer full): the threads in a few words, such as `162 ranks (0, 1, 3, 5 …)`
 */
char *
ballast_trial_describe_threads (BallastTrial *self, const guint *threads, guint n_threads)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (self), NULL);

  guint n = n_threads;
  Naming naming = threads != NULL ? choose_naming (self, threads, n) : BY_NUMBER;

  if (threads != NULL && n == 1)
    return ballast_trial_dup_thread_label (self, threads[0]);
  if (n == self->n_threads && n == 2)
    /* Translators: this and the next few stand alone, or as a sentence's subject or object. */
    return g_strdup (naming == BY_RANK ? _ ("both ranks") : _ ("both threads"));
  if (n == self->n_threads && naming == BY_RANK)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "all %'u rank", "all %'u ranks", n), n);
  if (n == self->n_threads)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "the only thread", "all %'u threads", n), n);
  if (threads == NULL || n == 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u thread", "%'u threads", n), n);

  g_autofree char *list = list_numbers (self, threads, n, naming);

  if (naming == BY_RANK)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u rank (%s)", "%'u ranks (%s)", n), n, list);
  if (naming == BY_NUMBER)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u thread (%s)", "%'u threads (%s)", n), n, list);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u thread (index %s)", "%'u threads (indexes %s)", n), n,
                          list);
}

char *
ballast_trial_describe_place (BallastTrial *self, const guint *threads, guint n_threads)
{
  guint n = n_threads;

  if (n != self->n_threads || (threads != NULL && n == 1))
    return ballast_trial_describe_threads (self, threads, n);

  gboolean are_ranks = threads != NULL && choose_naming (self, threads, n) == BY_RANK;

  if (n == 2)
    return g_strdup (are_ranks ? C_ ("after “on”", "both ranks") : C_ ("after “on”", "both threads"));
  if (are_ranks)
    /* Translators: as in "solve takes 2 s on all 16 ranks". */
    return g_strdup_printf (ballast_npgettext ("after “on”", "all %'u rank", "all %'u ranks", n), n);
  return g_strdup_printf (ballast_npgettext ("after “on”", "the only thread", "all %'u threads", n), n);
}
