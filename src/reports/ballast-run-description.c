#include "reports/ballast-overview.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_COMMAND_CHARACTERS = 120,
};

typedef struct
{
  guint n_ranks;
  guint n_threads;
  guint n_streams;
  guint n_hosts;
} Census;

static Census
take_census (BallastTrial *trial)
{
  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);
  Census census = { 0 };
  guint last_rank = BALLAST_NONE;

  for (guint thread = 0; thread < ballast_trial_get_n_listed_threads (trial); thread++)
    {
      const char *host = ballast_trial_get_thread_host (trial, thread);
      guint rank = 0;
      guint context = 0;
      guint number = 0;

      ballast_trial_get_thread_id (trial, thread, &rank, &context, &number);
      census.n_ranks += rank != last_rank;
      census.n_streams += ballast_trial_get_thread_kind (trial, thread) == BALLAST_THREAD_GPU;
      last_rank = rank;
      if (host != NULL)
        g_hash_table_add (hosts, (gpointer) host);
    }
  census.n_threads = ballast_trial_get_n_threads (trial) - census.n_streams;
  census.n_hosts = g_hash_table_size (hosts);
  return census;
}

static void
add_counts (GPtrArray *parts, BallastTrial *trial)
{
  Census census = take_census (trial);
  /* Without per-thread values, a profile does not say how its threads divide into ranks and hosts. */
  gboolean knows_threads = ballast_trial_has_thread_values (trial, ballast_trial_get_default_metric (trial));
  guint n = knows_threads && census.n_ranks > 1 ? census.n_ranks : 0;

  if (n > 0)
    g_ptr_array_add (parts, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u rank", "%'u ranks", n), n));
  n = census.n_threads != n ? census.n_threads : 0;
  if (n > 0)
    g_ptr_array_add (parts, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u thread", "%'u threads", n), n));
  n = census.n_streams;
  if (n > 0)
    g_ptr_array_add (parts, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u GPU stream", "%'u GPU streams", n), n));
  n = knows_threads ? census.n_hosts : 0;
  if (n > 0)
    g_ptr_array_add (parts, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%'u host", "%'u hosts", n), n));
}

/* What all threads share, or else the first thread's own. */
static const char *
look_up (BallastTrial *trial, const char *key)
{
  const char *value = ballast_trial_lookup_metadata (trial, key, BALLAST_NONE);

  if (value == NULL && ballast_trial_get_n_threads (trial) > 0)
    value = ballast_trial_lookup_metadata (trial, key, 0);
  return value != NULL && *value != '\0' ? value : NULL;
}

static void
add_program (GPtrArray *parts, BallastTrial *trial)
{
  static const char *const keys[] = { "Command Line", "Executable", "Title" };
  const char *program = NULL;

  for (guint i = 0; program == NULL && i < G_N_ELEMENTS (keys); i++)
    program = look_up (trial, keys[i]);
  if (program == NULL)
    return;

  g_autofree char *valid = g_strstrip (g_strdelimit (g_utf8_make_valid (program, -1), "\r\n\t", ' '));
  g_autofree char *head = g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), MAX_COMMAND_CHARACTERS));

  g_ptr_array_add (parts, g_strconcat (head, strlen (head) < strlen (valid) ? "…" : "", NULL));
}

static void
add_date (GPtrArray *parts, BallastTrial *trial)
{
  const char *text = look_up (trial, "Local Time");
  g_autoptr (GDateTime) date = text != NULL ? g_date_time_new_from_iso8601 (text, NULL) : NULL;

  if (date != NULL)
    g_ptr_array_add (parts, g_date_time_format (date, "%F %R"));
}

/**
 * ballast_describe_run:
 * @trial: a trial
 *
 * Returns: (transfer full): the program, its ranks, threads and hosts, the date and the format, as far as they are
 * known
 */
char *
ballast_describe_run (BallastTrial *trial)
{
  g_return_val_if_fail (BALLAST_IS_TRIAL (trial), NULL);

  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  add_program (parts, trial);
  add_counts (parts, trial);
  add_date (parts, trial);
  g_ptr_array_add (parts, g_strdup (ballast_trial_get_format_title (trial)));
  return g_strjoinv (" · ", (char **) parts->pdata);
}
