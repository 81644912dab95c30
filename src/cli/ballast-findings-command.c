#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"
#include "library/ballast-project-private.h"
#include "library/ballast-sources-private.h"
#include "views/ballast-spot-private.h"
#include "model/ballast-locale-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define ANY_RULE "any"

static const char *const efficiency_keys[] = {
  [BALLAST_EFFICIENCY_LOAD_BALANCE] = "load_balance",
  [BALLAST_EFFICIENCY_COMMUNICATION] = "communication",
  [BALLAST_EFFICIENCY_PARALLEL] = "parallel",
};

static BallastMetric *
get_metric (BallastAnalysis *analysis)
{
  return ballast_trial_get_metric (ballast_analysis_get_trial (analysis), ballast_analysis_get_metric (analysis));
}

static void
write_efficiencies (BallastRecords *records, const char *key, BallastAnalysis *analysis,
                    double (*get) (BallastAnalysis *, BallastEfficiency))
{
  ballast_records_begin_object (records, key);
  for (guint i = 0; i < G_N_ELEMENTS (efficiency_keys); i++)
    ballast_records_put_number (records, efficiency_keys[i], get (analysis, i));
  ballast_records_end_object (records);
}

static void
write_related (BallastRecords *records, BallastOutputFormat format, BallastTrial *trial, BallastFinding *finding)
{
  guint n_related = 0;
  const guint *related = ballast_finding_get_related (finding, &n_related);
  g_autoptr (GString) joined = g_string_new (NULL);

  if (format == BALLAST_OUTPUT_JSON)
    {
      ballast_records_begin_list (records, "related", NULL);
      for (guint i = 0; i < n_related; i++)
        ballast_records_put_text (records, NULL, ballast_trial_get_symbol_name (trial, related[i]));
      ballast_records_end_list (records);
      return;
    }
  for (guint i = 0; i < n_related; i++)
    g_string_append_printf (joined, "%s%s", i > 0 ? " | " : "", ballast_trial_get_symbol_name (trial, related[i]));
  ballast_records_put_text (records, "related", joined->str);
}

static void
write_finding (BallastRecords *records, BallastOutputFormat format, BallastTrial *trial, BallastFinding *finding)
{
  guint symbol = ballast_finding_get_symbol (finding);
  guint n_threads = ballast_finding_get_n_threads (finding);
  guint worst = ballast_finding_get_worst_thread (finding);

  ballast_records_begin_row (records);
  ballast_records_put_text (records, "rule", ballast_finding_get_rule (finding));
  ballast_records_put_text (records, "scope",
                            symbol != BALLAST_NONE ? ballast_trial_get_symbol_name (trial, symbol) : NULL);
  write_related (records, format, trial, finding);
  ballast_records_put_number (records, "threads", n_threads > 0 ? (double) n_threads : NAN);
  ballast_records_put_number (records, "cv", ballast_finding_get_cv (finding));
  ballast_records_put_number (records, "share", ballast_finding_get_share (finding));
  ballast_records_put_number (records, "worst_thread", worst != BALLAST_NONE ? (double) worst : NAN);
  ballast_records_put_number (records, "saving", ballast_finding_get_saving (finding));
  ballast_records_put_text (records, "message", ballast_finding_get_portable_message (finding));
  ballast_records_end_row (records);
}

static const char *
get_portable_caveat (BallastAnalysis *analysis)
{
  G_GNUC_UNUSED g_autoptr (BallastPlainLocale) locale = ballast_plain_locale_enter ();

  return ballast_analysis_get_efficiency_caveat (analysis);
}

static void
write_records (BallastAnalysis *analysis, BallastOutputFormat format)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);

  if (format == BALLAST_OUTPUT_JSON)
    {
      ballast_records_put_text (records, "metric", ballast_metric_get_name (get_metric (analysis)));
      ballast_records_put_text (records, "unit", ballast_metric_get_unit (get_metric (analysis)));
      ballast_records_put_number (records, "runtime", ballast_analysis_get_runtime (analysis));
      write_efficiencies (records, "efficiency", analysis, ballast_analysis_get_efficiency);
      write_efficiencies (records, "steady_efficiency", analysis, ballast_analysis_get_steady_efficiency);
      ballast_records_put_text (records, "caveat", get_portable_caveat (analysis));
    }

  ballast_records_begin_list (records, "findings", "rule,scope,related,threads,cv,share,worst_thread,saving,message");
  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    write_finding (records, format, ballast_analysis_get_trial (analysis), ballast_analysis_get_finding (analysis, i));
  ballast_records_end_list (records);
}

static void
print_efficiencies (BallastAnalysis *analysis)
{
  g_autoptr (BallastColumns) columns = ballast_columns_new ("lrr");
  double runtime = ballast_analysis_get_runtime (analysis);
  double steady = ballast_analysis_get_steady_runtime (analysis);
  gboolean are_known = !isnan (ballast_analysis_get_efficiency (analysis, BALLAST_EFFICIENCY_PARALLEL));

  ballast_columns_add (columns, "");
  ballast_columns_add (columns, _ ("In all"));
  ballast_columns_add (columns, _ ("Without start-up and shut-down"));
  ballast_columns_add (columns, ballast_analysis_measures_runtime (analysis) ? _ ("Runtime") : _ ("Greatest total"));
  ballast_columns_take (columns, ballast_format_value (get_metric (analysis), runtime, BALLAST_SCALE_AUTO));
  ballast_columns_take (columns, ballast_format_value (get_metric (analysis), steady, BALLAST_SCALE_AUTO));
  for (guint i = 0; are_known && i < G_N_ELEMENTS (efficiency_keys); i++)
    {
      if (isnan (ballast_analysis_get_efficiency (analysis, i)))
        continue;
      ballast_columns_add (columns, ballast_efficiency_get_title (i));
      ballast_columns_take (columns, ballast_format_share (ballast_analysis_get_efficiency (analysis, i)));
      ballast_columns_take (columns, ballast_format_share (ballast_analysis_get_steady_efficiency (analysis, i)));
    }
  if (!isnan (runtime))
    {
      ballast_print_line ("%s", "");
      ballast_columns_print (columns);
    }

  g_autofree char *remark = are_known ? g_strdup (ballast_analysis_get_efficiency_caveat (analysis))
                                      : ballast_analysis_explain_efficiency (analysis, BALLAST_EFFICIENCY_PARALLEL);
  if (remark == NULL)
    return;

  ballast_print_line ("%s", "");
  ballast_print_paragraph (remark);
}

static void
print_text (BallastAnalysis *analysis)
{
  ballast_print_line ("%s · %s", ballast_trial_get_name (ballast_analysis_get_trial (analysis)),
                      ballast_metric_get_name (get_metric (analysis)));
  print_efficiencies (analysis);

  if (ballast_analysis_get_verdict (analysis) != NULL)
    {
      ballast_print_line ("%s", "");
      ballast_print_paragraph (ballast_analysis_get_verdict (analysis));
    }

  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (analysis, i);

      ballast_print_line ("%s", "");
      ballast_print_line ("%u. %s [%s]", i + 1, ballast_finding_get_title (finding),
                          ballast_finding_get_rule (finding));
      ballast_print_paragraph (ballast_finding_get_message (finding));
    }
}

static void
print_html (BallastAnalysis *analysis, BallastLens *lens)
{
  g_autoptr (BallastOverview) overview = ballast_overview_new (analysis, BALLAST_SCALE_AUTO);
  g_autofree char *filters = ballast_lens_describe_filters (lens);
  g_autofree char *html = ballast_overview_dup_html (overview, ballast_lens_get_focus (lens), filters);

  /* The page is UTF-8 in any locale. The program checks standard output as it ends. */
  (void) fputs (html, stdout);
}

/* Every line has a place, since an IDE lists no others. Where the code has none, it is the profile's. */
static void
print_warnings (BallastAnalysis *analysis, const char *source_root)
{
  BallastTrial *trial = ballast_analysis_get_trial (analysis);
  g_autoptr (BallastSaved) saved = ballast_saved_new (NULL);
  g_autoptr (BallastSources) sources = ballast_sources_new_with_root (trial, saved, source_root);

  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (analysis, i);
      guint symbol = ballast_finding_get_symbol (finding);
      guint line = 0;
      const char *name =
          symbol != BALLAST_NONE
              ? ballast_trial_locate_symbol (trial, symbol, ballast_analysis_get_metric (analysis), &line)
              : NULL;
      g_autofree char *path = name == NULL ? g_strdup (ballast_trial_get_path (trial))
                                           : ballast_sources_find_editable (sources, name, NULL, NULL)
                                                 ?: ballast_sources_dup_recorded_path (sources, name);

      ballast_print_line ("%s:%u: warning: %s. %s [%s]", path, name != NULL ? MAX (line, 1) : 1,
                          ballast_finding_get_title (finding), ballast_finding_get_message (finding),
                          ballast_finding_get_rule (finding));
    }
}

static gboolean
check_source_root (const char *path, GError **error)
{
  if (path == NULL || g_file_test (path, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--source-root takes a folder, and “%s” is none."),
               path);
  return FALSE;
}

/* Leaves a PROFILE that is no project's folder as it is. */
static void
take_newest (BallastCommand *command)
{
  g_autoptr (GPtrArray) profiles = ballast_project_list_profiles (command->profile, NULL);

  if (profiles == NULL)
    return;

  g_autofree char *shown = g_filename_display_name (ballast_found_get_path (profiles->pdata[0]));
  g_autofree char *notice = g_strdup_printf (_ ("The newest profile is %s."), shown);

  ballast_print_notice (notice);
  g_free (command->profiles[0]);
  command->profile = command->profiles[0] = g_strdup (ballast_found_get_path (profiles->pdata[0]));
}

/* A misspelt gate would never trip. */
static gboolean
check_gates (char **gates, BallastRules *rules, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint choice = 0;

  for (guint i = 0; i < ballast_rules_get_n_rules (rules); i++)
    g_strv_builder_add (builder, ballast_rules_get_name (rules, i));
  g_strv_builder_add (builder, ANY_RULE);

  g_auto (GStrv) names = g_strv_builder_end (builder);

  for (guint i = 0; gates != NULL && gates[i] != NULL; i++)
    if (!ballast_parse_choice ("--fail-on", gates[i], (const char *const *) names, &choice, error))
      return FALSE;
  return TRUE;
}

static gboolean
trips_a_gate (BallastAnalysis *analysis, char **gates)
{
  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    for (guint gate = 0; gates != NULL && gates[gate] != NULL; gate++)
      if (g_ascii_strcasecmp (gates[gate], ANY_RULE) == 0 ||
          g_ascii_strcasecmp (gates[gate], ballast_finding_get_rule (ballast_analysis_get_finding (analysis, i))) == 0)
        return TRUE;
  return FALSE;
}

gboolean
ballast_run_findings (BallastCommand *command, GError **error)
{
  g_autofree char *metric_name = NULL;
  g_auto (GStrv) rule_files = NULL;
  g_auto (GStrv) gates = NULL;
  g_autofree char *source_root = NULL;
  gboolean wants_newest = FALSE;
  const GOptionEntry entries[] = {
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &metric_name, N_ ("The metric (default: wall-clock time)"), N_ ("NAME") },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rule_files, N_ ("Add the rules and patterns in this file"),
      N_ ("FILE") },
    { "fail-on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &gates, N_ ("Exit with 3 if this rule, or “any”, has a finding"),
      N_ ("RULE") },
    { "newest", 0, 0, G_OPTION_ARG_NONE, &wants_newest, N_ ("Take the newest profile in a project’s folder"), NULL },
    { "source-root", 0, 0, G_OPTION_ARG_FILENAME, &source_root, N_ ("Look for source files in this folder first"),
      N_ ("DIR") },
    { NULL },
  };

  command->has_html = TRUE;

  g_autoptr (BallastLens) lens = ballast_lens_new (command, FALSE);
  g_autoptr (BallastRules) rules =
      ballast_command_parse (command, entries, error) ? ballast_rules_load (rule_files, error) : NULL;
  guint metric = 0;

  if (rules == NULL || !check_gates (gates, rules, error) || !check_source_root (source_root, error))
    return FALSE;
  if (wants_newest)
    take_newest (command);
  if (!ballast_lens_open (lens, error) || !ballast_lens_find_metric (lens, metric_name, &metric, error))
    return FALSE;

  g_autoptr (BallastAnalysis) analysis = ballast_analysis_new (command->trial, metric, rules, NULL, error);

  if (analysis == NULL)
    return FALSE;
  if (command->format == BALLAST_OUTPUT_TABLE)
    print_text (analysis);
  else if (command->format == BALLAST_OUTPUT_HTML)
    print_html (analysis, lens);
  else if (command->format == BALLAST_OUTPUT_GCC)
    print_warnings (analysis, source_root);
  else
    write_records (analysis, command->format);
  command->tripped_a_gate = trips_a_gate (analysis, gates);
  return TRUE;
}
