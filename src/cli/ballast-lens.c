#include "cli/ballast-lens.h"

#include "cli/ballast-terminal.h"
#include "comparison/ballast-shared-filter-private.h"

#include <glib/gi18n.h>

struct _BallastLens
{
  BallastCommand *command;
  GStrv definitions;
  GStrv patterns[BALLAST_FILTER_HIDE_SUBTREE + 1]; /* by action */
  GStrv saved_filters;
  gboolean hides_runtimes;
  char *threads_text;
  char *focus_name;
  char *view_text;
  char *group_text;

  guint kind; /* BALLAST_NONE to let the trial decide */
  guint grouping;
  guint focus;
};

BallastLens *
ballast_lens_new (BallastCommand *command, gboolean has_view)
{
  BallastLens *self = g_new0 (BallastLens, 1);
  const GOptionEntry view_entries[] = {
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &self->view_text, N_ ("top-down, callers or flat"), N_ ("VIEW") },
    { "group", 0, 0, G_OPTION_ARG_FILENAME, &self->group_text, N_ ("In flat: by file or module, with loops and lines"),
      N_ ("GROUP") },
  };
  const GOptionEntry entries[] = {
    { "threads", 0, 0, G_OPTION_ARG_FILENAME, &self->threads_text,
      N_ ("Take only these threads, by index, as in 0-15,99"), N_ ("LIST") },
    { "focus", 0, 0, G_OPTION_ARG_FILENAME, &self->focus_name, N_ ("Take only what ran inside this procedure or phase"),
      N_ ("NAME") },
    { "derive", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->definitions,
      N_ ("Add a metric, as in 'IPC={instructions}/{cycles}'"), N_ ("NAME=FORMULA") },
    { "hide", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->patterns[BALLAST_FILTER_HIDE],
      N_ ("Hide these scopes alone; GLOB may start with file:, module: or group:"), N_ ("GLOB") },
    { "hide-below", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->patterns[BALLAST_FILTER_HIDE_BELOW],
      N_ ("Hide their descendants"), N_ ("GLOB") },
    { "hide-subtree", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->patterns[BALLAST_FILTER_HIDE_SUBTREE],
      N_ ("Hide them with their descendants"), N_ ("GLOB") },
    { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->saved_filters,
      N_ ("Apply a filter that was saved in the window"), N_ ("NAME") },
    { "hide-runtimes", 0, 0, G_OPTION_ARG_NONE, &self->hides_runtimes,
      N_ ("Hide the internals of MPI and other runtimes"), NULL },
  };

  self->command = command;
  self->kind = BALLAST_NONE;
  self->focus = BALLAST_NONE;
  g_array_append_vals (command->shared_entries, view_entries, has_view ? G_N_ELEMENTS (view_entries) : 0);
  g_array_append_vals (command->shared_entries, entries, G_N_ELEMENTS (entries));
  return self;
}

void
ballast_lens_free (BallastLens *self)
{
  g_strfreev (self->definitions);
  for (guint action = 0; action < G_N_ELEMENTS (self->patterns); action++)
    g_strfreev (self->patterns[action]);
  g_strfreev (self->saved_filters);
  g_free (self->threads_text);
  g_free (self->focus_name);
  g_free (self->view_text);
  g_free (self->group_text);
  g_free (self);
}

static gboolean
check_options (BallastLens *self, GError **error)
{
  if (!ballast_parse_nick ("--view", self->view_text, BALLAST_TYPE_VIEW_KIND, &self->kind, error) ||
      !ballast_parse_nick ("--group", self->group_text, BALLAST_TYPE_GROUPING, &self->grouping, error))
    return FALSE;

  if (self->grouping != BALLAST_GROUPING_NONE && self->kind == BALLAST_NONE)
    self->kind = BALLAST_VIEW_FLAT;
  if (self->grouping != BALLAST_GROUPING_NONE && self->kind != BALLAST_VIEW_FLAT)
    return ballast_refuse_call (error, _ ("--group is only for --view flat."));

  for (guint i = 0; self->definitions != NULL && self->definitions[i] != NULL; i++)
    if (strchr (self->definitions[i], '=') == NULL)
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     _ ("--derive cannot be “%s”. It takes NAME=FORMULA."), self->definitions[i]);
        return FALSE;
      }
  return TRUE;
}

static void
replace_trial (BallastCommand *command, BallastTrial *trial)
{
  guint n_printed = g_strv_length ((GStrv) ballast_trial_get_notices (command->trial));

  for (const char *const *notice = ballast_trial_get_notices (trial) + n_printed; *notice != NULL; notice++)
    ballast_command_print_notice (command, *notice);
  g_object_unref (command->trial);
  command->trial = trial;
}

static gboolean
add_saved_filter (BallastFilter *filter, const char *name, GError **error)
{
  g_autoptr (BallastSaved) saved = ballast_saved_new (NULL);
  g_autoptr (BallastFilter) loaded = ballast_saved_load_filter (saved, name, error);

  if (loaded != NULL)
    ballast_filter_add_rules_of (filter, loaded);
  return loaded != NULL;
}

/* Takes @filter. */
static BallastFilter *
adapt_filter (BallastFilter *filter, BallastComparison *comparison, guint trial)
{
  g_autoptr (BallastFilter) given = filter;

  return comparison != NULL ? ballast_comparison_adapt_filter (comparison, given, trial) : g_steal_pointer (&given);
}

static BallastFilter *
parse_rule (BallastFilterAction action, const char *text)
{
  BallastFilter *filter = ballast_filter_new ();
  BallastFilterField field = BALLAST_FILTER_NAME;
  const char *pattern = ballast_filter_take_field (text, &field);

  ballast_filter_add_rule (filter, action, field, pattern);
  return filter;
}

/* Unless @comparison is NULL, the open trial is that @trial of it. */
static gboolean
apply_filters (BallastLens *self, BallastComparison *comparison, guint trial, GError **error)
{
  g_autoptr (BallastFilter) filter = self->hides_runtimes ? ballast_filter_new_for_runtimes () : ballast_filter_new ();

  for (char **name = self->saved_filters; name != NULL && *name != NULL; name++)
    if (!add_saved_filter (filter, *name, error))
      return FALSE;
  filter = adapt_filter (filter, comparison, trial);

  for (guint action = 0; action < G_N_ELEMENTS (self->patterns); action++)
    for (char **text = self->patterns[action]; text != NULL && *text != NULL; text++)
      {
        g_autoptr (BallastFilter) rule = adapt_filter (parse_rule (action, *text), comparison, trial);
        g_autofree char *notice = g_strdup_printf (_ ("No scope matches “%s”."), *text);

        ballast_filter_add_rules_of (filter, rule);
        if (ballast_filter_count_scopes (rule, self->command->trial) == 0)
          ballast_command_print_notice (self->command, notice);
      }
  replace_trial (self->command, ballast_filter_apply (filter, self->command->trial));
  return TRUE;
}

static gboolean
apply_focus (BallastLens *self, GError **error)
{
  if (self->focus_name == NULL)
    return TRUE;

  if (self->focus == BALLAST_NONE)
    self->focus = ballast_trial_find_procedure (self->command->trial, self->focus_name, error);

  BallastTrial *focused =
      self->focus != BALLAST_NONE ? ballast_trial_focus (self->command->trial, self->focus, error) : NULL;

  if (focused != NULL)
    replace_trial (self->command, focused);
  return focused != NULL;
}

static gboolean
choose_threads (BallastLens *self, GError **error)
{
  if (self->threads_text == NULL)
    return TRUE;

  g_autofree char *text = g_utf8_make_valid (self->threads_text, -1);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GArray) threads = ballast_trial_parse_threads (self->command->trial, text, &cause);
  BallastTrial *chosen =
      threads != NULL
          ? ballast_trial_choose_threads (self->command->trial, (const guint *) threads->data, threads->len, &cause)
          : NULL;

  if (chosen != NULL)
    replace_trial (self->command, chosen);
  else if (cause->code == BALLAST_ERROR_FORMULA)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "--threads: %s", cause->message);
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return chosen != NULL;
}

static gboolean
derive (BallastCommand *command, const char *definition, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (definition, -1);
  g_auto (GStrv) halves = g_strsplit (valid, "=", 2);
  g_autoptr (GError) cause = NULL;
  guint position = 0;
  BallastTrial *derived = ballast_trial_derive (command->trial, halves[0], halves[1], &position, &cause);

  if (derived != NULL)
    {
      replace_trial (command, derived);
      return TRUE;
    }

  /* A formula that no profile could make sense of is a wrong call. */
  gboolean is_wrong_call = cause->code == BALLAST_ERROR_FORMULA;
  g_autofree char *message =
      position == BALLAST_NONE
          ? g_strdup (cause->message)
          /* Translators: a metric's name, a position, the formula with a mark below that position, and what is wrong.
           */
          : g_strdup_printf (_ ("In the formula of “%s”, at character %u:\n  %s\n  %*s^\n%s"), halves[0], position + 1,
                             halves[1], (int) position, "", cause->message);

  g_set_error_literal (error, is_wrong_call ? G_OPTION_ERROR : BALLAST_ERROR,
                       is_wrong_call ? G_OPTION_ERROR_BAD_VALUE : cause->code, message);
  return FALSE;
}

/* All that follows the filters. */
static gboolean
restrict_and_derive (BallastLens *self, GError **error)
{
  if (!apply_focus (self, error) || !choose_threads (self, error))
    return FALSE;

  for (guint i = 0; self->definitions != NULL && self->definitions[i] != NULL; i++)
    if (!derive (self->command, self->definitions[i], error))
      return FALSE;
  return TRUE;
}

gboolean
ballast_lens_open (BallastLens *self, GError **error)
{
  return check_options (self, error) && ballast_command_open (self->command, error) &&
         apply_filters (self, NULL, 0, error) && restrict_and_derive (self, error);
}

gboolean
ballast_lens_find_metric (BallastLens *self, const char *text, guint *metric, GError **error)
{
  if (text != NULL || self->definitions == NULL)
    return ballast_command_find_metric (self->command, text, metric, error);

  *metric = ballast_trial_get_n_metrics (self->command->trial) - 1;
  return TRUE;
}

guint
ballast_lens_get_focus (BallastLens *self)
{
  return self->focus;
}

static void
append_options (GString *text, const char *option, char **values)
{
  for (char **value = values; value != NULL && *value != NULL; value++)
    g_string_append_printf (text, " %s “%s”", option, *value);
}

char *
ballast_lens_describe_filters (BallastLens *self)
{
  g_autoptr (GString) text = g_string_new (self->hides_runtimes ? " --hide-runtimes" : "");

  append_options (text, "--filter", self->saved_filters);
  append_options (text, "--hide", self->patterns[BALLAST_FILTER_HIDE]);
  append_options (text, "--hide-below", self->patterns[BALLAST_FILTER_HIDE_BELOW]);
  append_options (text, "--hide-subtree", self->patterns[BALLAST_FILTER_HIDE_SUBTREE]);
  return text->len > 0 ? g_utf8_make_valid (text->str + 1, -1) : NULL;
}

BallastView *
ballast_lens_make_view (BallastLens *self, GError **error)
{
  BallastTrial *trial = self->command->trial;

  if (self->kind == BALLAST_NONE && (self->kind = ballast_view_choose_kind (trial)) == BALLAST_VIEW_FLAT &&
      ballast_trial_get_n_symbols (trial) > 0)
    ballast_print_notice (_ ("This profile has no call paths, so this is its Flat view."));

  return self->kind == BALLAST_VIEW_FLAT ? ballast_view_new_flat (trial, self->grouping)
                                         : ballast_view_new (trial, self->kind, error);
}

guint
ballast_find_compared_procedure (BallastComparison *comparison, const char *name, guint *trial, GError **error)
{
  for (*trial = 0; *trial < ballast_comparison_get_n_trials (comparison); ++*trial)
    {
      guint symbol = ballast_trial_find_procedure (ballast_comparison_get_trial (comparison, *trial), name, NULL);

      if (symbol != BALLAST_NONE)
        return symbol;
    }

  *trial = 0;
  return ballast_trial_find_procedure (ballast_comparison_get_trial (comparison, 0), name, error);
}

BallastComparison *
ballast_lens_open_all (BallastLens *self, GError **error)
{
  BallastCommand *command = self->command;
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);

  if (!check_options (self, error))
    return NULL;
  for (guint i = 0; command->profiles[i] != NULL; i++)
    {
      command->profile = command->profiles[i];
      if (!ballast_command_open (command, error))
        return NULL;
      g_ptr_array_add (trials, g_steal_pointer (&command->trial));
    }

  /* A full name holds a place in one version of the source. */
  g_autofree char *filters = ballast_lens_describe_filters (self);
  g_autoptr (BallastComparison) whole = self->focus_name != NULL || filters != NULL
                                            ? ballast_comparison_new ((BallastTrial **) trials->pdata, trials->len)
                                            : NULL;
  guint having = 0;
  guint focus = self->focus_name != NULL ? ballast_find_compared_procedure (whole, self->focus_name, &having, NULL)
                                         : BALLAST_NONE;

  for (guint i = 0; i < trials->len; i++)
    {
      command->profile = command->profiles[i];
      command->trial = g_object_ref (trials->pdata[i]);
      self->focus = whole != NULL ? ballast_comparison_find_symbol (whole, having, focus, i) : BALLAST_NONE;
      if (!apply_filters (self, whole, i, error) || !restrict_and_derive (self, error))
        return NULL;
      g_object_unref (trials->pdata[i]);
      trials->pdata[i] = g_steal_pointer (&command->trial);
    }
  return ballast_comparison_new ((BallastTrial **) trials->pdata, trials->len);
}

static gboolean
find_metric_of (BallastComparison *comparison, guint trial, const char *text, guint *metric, GError **error)
{
  if (text != NULL && (*metric = ballast_trial_find_metric (ballast_comparison_get_trial (comparison, trial), text,
                                                            error)) == BALLAST_NONE)
    {
      g_prefix_error (error, "%s: ", ballast_comparison_get_label (comparison, trial));
      return FALSE;
    }
  return TRUE;
}

BallastPairing *
ballast_lens_pair (BallastLens *self, BallastComparison *comparison, const char *metric_text, const char *other_text,
                   const BallastMeasure *measure, GError **error)
{
  BallastTrial *base = ballast_comparison_get_trial (comparison, 0);
  guint n_trials = ballast_comparison_get_n_trials (comparison);
  g_autofree guint *metrics = g_new (guint, n_trials);
  BallastMeasure chosen = measure != NULL ? *measure : (BallastMeasure){ .statistic = BALLAST_STATISTIC_MEAN };

  for (guint trial = 0; trial < n_trials; trial++)
    {
      metrics[trial] = trial > 0                   ? BALLAST_NONE
                       : self->definitions != NULL ? ballast_trial_get_n_metrics (base) - 1
                       : other_text != NULL        ? ballast_trial_get_default_metric (base)
                                                   : ballast_pairing_choose_metric (comparison);
      if (!find_metric_of (comparison, trial, trial == 0 ? metric_text : other_text, &metrics[trial], error))
        return NULL;
    }
  chosen.metric = metrics[0];

  BallastPairing *pairing =
      ballast_pairing_new (comparison, &chosen, metrics, n_trials, measure != NULL ? error : NULL);

  if (pairing == NULL && measure == NULL)
    {
      chosen.statistic = BALLAST_STATISTIC_SUM;
      pairing = ballast_pairing_new (comparison, &chosen, metrics, n_trials, error);
      if (pairing != NULL)
        ballast_print_notice (_ ("Not every profile holds the mean over its threads, so these are sums."));
    }

  g_autofree char *note = pairing != NULL ? ballast_pairing_dup_note (pairing) : NULL;

  if (note != NULL)
    ballast_print_notice (note);
  return pairing;
}

BallastAlignedView *
ballast_lens_make_aligned_view (BallastLens *self, BallastComparison *comparison, BallastViewKind usual, GError **error)
{
  for (guint trial = 0; self->kind == BALLAST_NONE && trial < ballast_comparison_get_n_trials (comparison); trial++)
    if (usual != BALLAST_VIEW_FLAT &&
        ballast_view_choose_kind (ballast_comparison_get_trial (comparison, trial)) == BALLAST_VIEW_FLAT)
      {
        ballast_print_notice (_ ("Not every profile has call paths, so this is the Flat view."));
        usual = BALLAST_VIEW_FLAT;
      }
  return ballast_aligned_view_new (comparison, self->kind != BALLAST_NONE ? self->kind : usual, self->grouping, error);
}
