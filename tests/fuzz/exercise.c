#include "fuzz/fuzz.h"

/* Enough to reach every kind of row of a small profile, and few enough to keep the fuzzer quick. */
#define MAX_ROWS 24
#define MAX_ITEMS 4

#define CHART_WIDTH 400
#define CHART_HEIGHT 240

FuzzEffort fuzz_effort = FUZZ_OUTPUT;

static void
take_text (char *text)
{
  fuzz_check_text (text);
  g_free (text);
}

static void
take_object (gpointer object)
{
  g_clear_object (&object);
}

static void
visit_details (BallastTrial *trial)
{
  guint n_threads = ballast_trial_get_n_threads (trial);

  for (const char *const *notice = ballast_trial_get_notices (trial); *notice != NULL; notice++)
    fuzz_check_text (*notice);
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    {
      fuzz_check_text (ballast_metric_get_name (ballast_trial_get_metric (trial, i)));
      fuzz_check_text (ballast_metric_get_unit (ballast_trial_get_metric (trial, i)));
      fuzz_check_text (ballast_metric_get_description (ballast_trial_get_metric (trial, i)));
      fuzz_check_text (ballast_metric_get_formula (ballast_trial_get_metric (trial, i)));
    }
  for (guint i = 0; i < MIN (n_threads, MAX_ITEMS); i++)
    {
      take_text (ballast_trial_dup_thread_label (trial, i));
      fuzz_check_text (ballast_trial_get_thread_host (trial, i));
    }
  for (guint i = 0; i < ballast_trial_get_n_metadata (trial); i++)
    {
      fuzz_check_text (ballast_trial_get_metadata_name (trial, i));
      fuzz_check_text (ballast_trial_get_metadata_value (trial, i, n_threads - 1));
    }
  for (guint i = 0; i < ballast_trial_get_n_events (trial); i++)
    {
      fuzz_check_text (ballast_trial_get_event_name (trial, i));
      ballast_trial_get_event_values (trial, i, n_threads - 1, &(BallastEventValues){ 0 });
    }
}

static void
visit_row (BallastView *view, guint row, const BallastMeasure *measure, gboolean in_words)
{
  BallastTrial *trial = ballast_view_get_trial (view);
  BallastQuantity quantity = row % (BALLAST_QUANTITY_PER_CALL + 1);
  BallastMeasure other = { row % ballast_trial_get_n_metrics (trial), row % (BALLAST_STATISTIC_THREAD + 1) };

  if (!ballast_trial_has_statistic (trial, other.metric, other.statistic))
    other = *measure;

  double value = ballast_view_get_value (view, row, quantity, &other);

  fuzz_check_text (ballast_view_get_name (view, row));
  fuzz_check_text (ballast_view_get_full_name (view, row));
  fuzz_check_text (ballast_view_get_file (view, row));
  fuzz_check_text (ballast_view_get_module (view, row));
  fuzz_check_text (ballast_view_get_call_site (view, row, &(guint){ 0 }));
  take_object (ballast_view_dup_series (view, row, quantity, other.metric));
  if (!in_words)
    return;

  take_text (ballast_format_quantity (ballast_trial_get_metric (trial, other.metric), quantity, value, 0));
  take_text (ballast_format_share (ballast_view_get_share (view, row, BALLAST_QUANTITY_INCLUSIVE, measure)));
  take_text (ballast_view_dup_mark (view, row));
  take_text (ballast_view_explain_row (view, row));
  take_text (ballast_view_explain_value (view, row, quantity, &other));
  take_text (ballast_view_explain_imbalance (view, row, measure->metric));
}

static void
visit_views (BallastTrial *trial, gboolean in_words)
{
  BallastMeasure measure = { ballast_trial_get_default_metric (trial) };

  for (BallastViewKind kind = 0; kind <= BALLAST_VIEW_FLAT; kind++)
    {
      g_autoptr (BallastView) view = kind == BALLAST_VIEW_FLAT && in_words
                                         ? ballast_view_new_flat (trial, BALLAST_GROUPING_MODULE)
                                         : ballast_view_new (trial, kind, NULL);
      if (view == NULL)
        continue;

      g_autoptr (BallastWalk) walk = ballast_walk_new (view, &measure);

      for (guint i = 0, row = 0; i < MAX_ROWS && (row = ballast_walk_next (walk)) != BALLAST_NONE; i++)
        visit_row (view, row, &measure, in_words);
    }
}

static void
visit_findings (BallastAnalysis *analysis)
{
  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      fuzz_check_text (ballast_finding_get_title (ballast_analysis_get_finding (analysis, i)));
      fuzz_check_text (ballast_finding_get_message (ballast_analysis_get_finding (analysis, i)));
    }
}

BallastAnalysis *
fuzz_analyse (BallastTrial *trial, BallastRules *rules)
{
  BallastAnalysis *analysis = ballast_analysis_new (trial, ballast_trial_get_default_metric (trial), rules, NULL, NULL);

  if (analysis != NULL)
    visit_findings (analysis);
  return analysis;
}

static void
take_chart (gpointer chart)
{
  cairo_surface_destroy (testing_draw (chart, CHART_WIDTH, CHART_HEIGHT, 0));
  take_text (ballast_chart_dup_tooltip (chart, CHART_WIDTH, CHART_HEIGHT, CHART_WIDTH / 2.0, CHART_HEIGHT / 2.0));
  take_text (ballast_chart_dup_text (chart));
  g_object_unref (chart);
}

static void
visit_threads (BallastAnalysis *analysis)
{
  g_autoptr (BallastThreadMatrix) matrix = ballast_thread_matrix_new (analysis, MAX_ITEMS, NULL, NULL);
  g_autoptr (BallastThreadGroups) groups = matrix != NULL ? ballast_thread_groups_new (matrix, NULL, NULL) : NULL;

  if (groups == NULL || ballast_thread_matrix_get_n_procedures (matrix) == 0 || fuzz_effort < FUZZ_OUTPUT)
    return;

  g_autoptr (BallastLineup) lineup = ballast_lineup_new (matrix, groups, 0, 0, 0);
  g_autoptr (BallastVariable) variable = ballast_thread_matrix_dup_variable (matrix, 0);

  take_chart (ballast_heat_map_new (lineup));
  take_chart (ballast_stacked_bars_new (lineup));
  take_chart (ballast_histogram_new (variable, groups));
  take_chart (ballast_scatter_plot_new (variable, variable, groups));
  take_chart (ballast_thread_chart_new (ballast_analysis_get_trial (analysis),
                                        ballast_thread_matrix_get_series (matrix, 0), BALLAST_QUANTITY_EXCLUSIVE,
                                        ballast_analysis_get_metric (analysis)));
}

static void
visit_timeline (BallastAnalysis *analysis)
{
  g_autoptr (BallastTimeline) timeline = ballast_timeline_new (
      ballast_analysis_get_trial (analysis), ballast_analysis_get_metric (analysis), analysis, NULL, NULL);

  for (guint i = 0; timeline != NULL && i < MIN (ballast_timeline_get_n_paths (timeline), MAX_ITEMS); i++)
    {
      g_autoptr (BallastCourse) course = ballast_timeline_make_course (timeline, i, NULL);

      take_text (ballast_timeline_describe (timeline, i, BALLAST_SCALE_AUTO));
      if (fuzz_effort < FUZZ_OUTPUT)
        continue;
      take_chart (ballast_timeline_chart_new (course));
      take_chart (ballast_time_map_new (course));
    }
}

static void
visit_analysis (BallastAnalysis *analysis)
{
  BallastTrial *trial = ballast_analysis_get_trial (analysis);
  g_autoptr (BallastOverview) overview = ballast_overview_new (analysis, BALLAST_SCALE_AUTO);
  g_autoptr (BallastMessages) messages = ballast_messages_new (trial, 0, NULL, NULL);

  take_text (fuzz_effort < FUZZ_OUTPUT ? ballast_describe_run (trial)
                                       : ballast_overview_dup_html (overview, BALLAST_NONE, NULL));
  if (messages != NULL && fuzz_effort >= FUZZ_OUTPUT)
    take_chart (ballast_message_chart_new (messages));
  visit_threads (analysis);
  visit_timeline (analysis);
}

static void
visit_variants (BallastTrial *trial)
{
  guint n_symbols = ballast_trial_get_n_symbols (trial);
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  ballast_filter_add_rule (filter, n_symbols % (BALLAST_FILTER_HIDE_SUBTREE + 1), BALLAST_FILTER_NAME, "*o*");

  BallastTrial *variants[] = {
    ballast_filter_apply (filter, trial),
    n_symbols > 0 ? ballast_trial_focus (trial, n_symbols / 2, NULL) : NULL,
    ballast_trial_get_n_threads (trial) > 1 ? ballast_trial_choose_threads (trial, &(guint){ 1 }, 1, NULL) : NULL,
  };

  for (guint i = 0; i < G_N_ELEMENTS (variants); i++)
    if (variants[i] != NULL)
      {
        visit_views (variants[i], FALSE);
        g_object_unref (variants[i]);
      }
  take_object (ballast_comparison_new ((BallastTrial *[]){ trial, trial }, 2));
}

/* What Ballast packs, it must open. */
static void
pack_and_open (BallastTrial *trial)
{
  g_autofree char *path = testing_scratch_path ("packed.ppk");
  g_autoptr (BallastPack) pack = ballast_pack_new (trial, NULL, 0, BALLAST_PACK_ANONYMOUS, NULL, NULL);

  if (pack != NULL && ballast_pack_write (pack, path, NULL, NULL, NULL))
    g_object_unref (testing_open (path));
}

static void
write_out (BallastTrial *trial)
{
  BallastMeasure measure = { ballast_trial_get_default_metric (trial) };
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  if (view != NULL)
    {
      take_chart (ballast_flame_graph_new (view, &measure));
      take_text (ballast_view_export_folded (view, &measure, stream, NULL, NULL));
    }
  pack_and_open (trial);
  fuzz_check_storing (trial);
}

void
fuzz_exercise (BallastTrial *trial)
{
  static BallastRules *rules;

  if (rules == NULL)
    rules = ballast_rules_new ();
  visit_details (trial);
  visit_views (trial, fuzz_effort >= FUZZ_ANALYSIS);
  if (fuzz_effort < FUZZ_ANALYSIS)
    return;

  g_autoptr (BallastAnalysis) analysis = fuzz_analyse (trial, rules);

  if (analysis != NULL)
    visit_analysis (analysis);
  visit_variants (trial);
  if (fuzz_effort >= FUZZ_OUTPUT)
    write_out (trial);
}
