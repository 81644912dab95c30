#include "cli/ballast-command.h"

#include "cli/ballast-terminal.h"
#include "cli/ballast-waiting.h"
#include "model/ballast-locale-private.h"

#include <glib/gi18n.h>
#include <unistd.h>

static const struct
{
  guint least;
  guint most;
  const char *usage;
  const char *advice;
} operands[] = {
  [BALLAST_OPERANDS_ONE] = { 1, 1, N_ ("PROFILE"),
                             N_ ("Give one PROFILE: a file, a folder, or any file in a profile’s folder.") },
  [BALLAST_OPERANDS_ONE_OR_TWO] = { 1, 2, N_ ("PROFILE [OTHER]"), N_ ("Give one PROFILE, or two to compare.") },
  [BALLAST_OPERANDS_ONE_OR_MORE] = { 1, G_MAXUINT, N_ ("PROFILE…"), N_ ("Give one PROFILE, or several to compare.") },
  [BALLAST_OPERANDS_PAIR] = { 2, 2, N_ ("BASE OTHER"), N_ ("Give two profiles: BASE, and OTHER to hold against it.") },
  [BALLAST_OPERANDS_SEVERAL] = { 2, G_MAXUINT, N_ ("PROFILE…"), N_ ("Give two or more profiles.") },
  [BALLAST_OPERANDS_OWN] = { 0, G_MAXUINT },
};

gboolean
ballast_command_parse (BallastCommand *self, const GOptionEntry *entries, GError **error)
{
  const char *const formats[] = { "table", "csv", "json", self->has_html ? "html" : NULL, "gcc", NULL };
  g_autofree char *format = NULL;
  const GOptionEntry common[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format,
      self->has_html ? N_ ("table (default) or html for people; csv, json or gcc for programs")
                     : N_ ("table for people (default); csv or json for programs"),
      N_ ("FORMAT") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (self->usage ?: _ (operands[self->operands].usage));
  guint choice = BALLAST_OUTPUT_TABLE;

  g_option_context_set_summary (context, self->summary);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, (const GOptionEntry *) self->shared_entries->data, GETTEXT_PACKAGE);
  if (!self->has_no_format)
    g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &self->arguments, error) ||
      !ballast_parse_choice ("--format", format, formats, &choice, error))
    return FALSE;

  /* GLib keeps a "--" that shields a name starting with a dash. */
  char **profiles = self->arguments + 1;

  for (guint i = 0; profiles[i] != NULL; i++)
    if (g_str_equal (profiles[i], "--"))
      {
        g_free (profiles[i]);
        memmove (profiles + i, profiles + i + 1, (g_strv_length (profiles + i + 1) + 1) * sizeof *profiles);
        break;
      }

  if (g_strv_length (profiles) < operands[self->operands].least ||
      g_strv_length (profiles) > operands[self->operands].most)
    return ballast_refuse_call (error, _ (operands[self->operands].advice));

  /* Whatever reaches these, a notice or the order of names too, must be the same in every locale. */
  if (choice == BALLAST_OUTPUT_CSV || choice == BALLAST_OUTPUT_JSON)
    ballast_locale_make_plain ();

  self->format = choice;
  self->profiles = profiles;
  self->profile = profiles[0];
  return TRUE;
}

static BallastTrial *
open_with_progress (const char *path, GError **error)
{
  g_autoptr (BallastProgress) progress = ballast_progress_new ();
  g_autoptr (GAsyncResult) result = NULL;

  ballast_trial_open_async (path, progress, NULL, ballast_keep_result, &result);
  ballast_wait_for_result (&result, _ ("Reading…"), progress);
  return ballast_trial_open_finish (result, error);
}

void
ballast_command_print_notice (BallastCommand *self, const char *text)
{
  g_autofree char *named = self->profiles != NULL && g_strv_length (self->profiles) > 1
                               ? g_strdup_printf ("%s: %s", self->profile, text)
                               : NULL;

  ballast_print_notice (named != NULL ? named : text);
}

gboolean
ballast_command_open (BallastCommand *self, GError **error)
{
  g_autofree char *timed = self->needs_time ? ballast_find_time_data (self->profile) : NULL;
  const char *path = timed != NULL ? timed : self->profile;

  if (timed != NULL)
    {
      g_autofree char *shown = g_filename_display_name (timed);
      g_autofree char *notice = g_strdup_printf (_ ("The folder’s profile holds only totals, so %s is read."), shown);

      ballast_command_print_notice (self, notice);
    }
  if (self->tolerance > 0)
    self->trial = ballast_trial_open_with_tolerance (path, self->tolerance, NULL, NULL, error);
  else
    self->trial =
        isatty (STDERR_FILENO) ? open_with_progress (path, error) : ballast_trial_open (path, NULL, NULL, error);
  if (self->trial == NULL)
    return FALSE;

  if (self->tolerance > 0 && ballast_trial_get_n_signatures (self->trial) > 0 &&
      ballast_trial_get_tolerance (self->trial) != self->tolerance)
    {
      g_autofree char *own = ballast_format_share (ballast_trial_get_tolerance (self->trial));
      g_autofree char *notice =
          g_strdup_printf (_ ("These signatures were fitted earlier, and keep their tolerance of %s."), own);

      ballast_command_print_notice (self, notice);
    }
  for (const char *const *notice = ballast_trial_get_notices (self->trial); *notice != NULL; notice++)
    ballast_command_print_notice (self, *notice);
  return TRUE;
}

gboolean
ballast_command_open_for_thread (BallastCommand *self, const char *help, guint *thread, GError **error)
{
  g_autofree char *text = NULL;
  const GOptionEntry entries[] = { { "thread", 0, 0, G_OPTION_ARG_FILENAME, &text, help, "N" }, { NULL } };

  *thread = BALLAST_NONE;
  return ballast_command_parse (self, entries, error) && ballast_parse_number ("--thread", text, 0, thread, error) &&
         ballast_command_open (self, error) && ballast_command_check_thread (self, *thread, error);
}

gboolean
ballast_command_find_metric (BallastCommand *self, const char *text, guint *metric, GError **error)
{
  if (ballast_trial_get_n_metrics (self->trial) == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, _ ("The profile has no metric."));
      return FALSE;
    }

  *metric = text != NULL ? ballast_trial_find_metric (self->trial, text, error)
                         : ballast_trial_get_default_metric (self->trial);
  return *metric != BALLAST_NONE;
}

gboolean
ballast_command_check_thread (BallastCommand *self, guint thread, GError **error)
{
  return thread == BALLAST_NONE || ballast_trial_find_thread (self->trial, thread, error) != BALLAST_NONE;
}

BallastThreadMatrix *
ballast_command_make_matrix (BallastCommand *self, guint metric, char **rule_paths, guint max_procedures,
                             GError **error)
{
  g_autoptr (BallastRules) rules = ballast_rules_load (rule_paths, error);

  /* A mistake in the rules must not be put down to the profile. */
  if (rules == NULL)
    g_clear_object (&self->trial);

  g_autoptr (BallastAnalysis) analysis =
      rules != NULL ? ballast_analysis_new (self->trial, metric, rules, NULL, error) : NULL;

  return analysis != NULL ? ballast_thread_matrix_new (analysis, max_procedures, NULL, error) : NULL;
}

gboolean
ballast_command_check_fold (BallastCommand *self, BallastFold fold, GError **error)
{
  gboolean is_possible = fold != BALLAST_FOLD_HOSTS;

  for (guint thread = 0; thread < ballast_trial_get_n_listed_threads (self->trial) && !is_possible; thread++)
    is_possible = ballast_trial_get_thread_host (self->trial, thread) != NULL;
  if (!is_possible)
    g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                         _ ("The profile does not say on which hosts its threads ran."));
  return is_possible;
}
