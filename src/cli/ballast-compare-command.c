#include "cli/ballast-lens.h"
#include "cli/ballast-row-options.h"
#include "cli/ballast-terminal.h"
#include "model/ballast-locale-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* A table for people that would run past this many rows keeps those that moved by this share of the total. */
#define SHORT_TABLE_ROWS 40
#define SMALL_CHANGE 0.002

#define HEADER "depth,kind,name,full_name,base_inclusive,other_inclusive,base_exclusive,other_exclusive,change,ratio"

typedef struct
{
  BallastRowOptions options;
  guint sort_key;
  double allowed_growth; /* NaN without a gate */

  BallastComparison *comparison;
  BallastPairing *pairing;
  BallastAlignedView *view;
  BallastChanges *changes; /* NULL for a metric that does not add up */
  GArray *rows;
} Compare;

static void
compare_clear (Compare *self)
{
  ballast_row_options_clear (&self->options);
  g_clear_object (&self->comparison);
  g_clear_object (&self->pairing);
  g_clear_object (&self->view);
  g_clear_object (&self->changes);
  g_clear_pointer (&self->rows, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Compare, compare_clear)

static double
get_value (Compare *self, guint row, guint trial, BallastAlignedKey key)
{
  return ballast_aligned_view_get_value (self->view, row, self->pairing, trial, key);
}

/* The sentences on the runtime, the efficiencies, the causes and the findings. */
static GPtrArray *
list_sentences (BallastChanges *changes)
{
  char *texts[] = { ballast_changes_dup_headline (changes), ballast_changes_describe_efficiencies (changes),
                    ballast_changes_describe_causes (changes), ballast_changes_describe_findings (changes) };
  GPtrArray *sentences = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      g_ptr_array_add (sentences, texts[i]);
  return sentences;
}

static void
write_run (BallastRecords *records, const char *key, const char *label, BallastAnalysis *analysis, double runtime)
{
  static const char *const efficiencies[] = { "load_balance", "communication", "parallel" };

  ballast_records_begin_object (records, key);
  ballast_records_put_text (records, "name", label);
  ballast_records_put_number (records, "runtime", runtime);
  for (guint i = 0; i < G_N_ELEMENTS (efficiencies); i++)
    ballast_records_put_number (records, efficiencies[i], ballast_analysis_get_efficiency (analysis, i));
  ballast_records_end_object (records);
}

static void
write_changes (Compare *self, BallastRecords *records)
{
  BallastChanges *changes = self->changes;
  BallastAnalysis *analyses[] = { ballast_changes_get_base (changes), ballast_changes_get_other (changes) };

  write_run (records, "base", ballast_comparison_get_label (self->comparison, 0), analyses[0],
             ballast_analysis_get_runtime (analyses[0]));
  write_run (records, "other", ballast_comparison_get_label (self->comparison, 1), analyses[1],
             ballast_changes_get_other_runtime (changes));
  ballast_records_put_number (records, "growth", ballast_changes_get_growth (changes));

  ballast_records_begin_list (records, "causes", "name,wait,base,other");
  for (guint i = 0; i < ballast_changes_get_n_causes (changes); i++)
    {
      BallastCause cause;

      ballast_changes_get_cause (changes, i, &cause);
      ballast_records_begin_row (records);
      ballast_records_put_text (records, "name", cause.name);
      ballast_records_put_boolean (records, "wait", cause.is_wait);
      ballast_records_put_number (records, "base", cause.base);
      ballast_records_put_number (records, "other", cause.other);
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);

  ballast_records_begin_list (records, "findings", "fate,rule,scope");
  for (BallastFate fate = BALLAST_FATE_GONE; fate <= BALLAST_FATE_KEPT; fate++)
    for (guint i = 0; i < ballast_changes_get_n_findings (changes, fate); i++)
      {
        BallastFinding *finding = ballast_changes_get_finding (changes, fate, i);
        BallastTrial *trial = ballast_analysis_get_trial (analyses[fate != BALLAST_FATE_GONE]);
        guint symbol = ballast_finding_get_symbol (finding);

        ballast_records_begin_row (records);
        ballast_records_put_text (records, "fate", ballast_get_nick (BALLAST_TYPE_FATE, fate));
        ballast_records_put_text (records, "rule", ballast_finding_get_rule (finding));
        ballast_records_put_text (records, "scope",
                                  symbol != BALLAST_NONE ? ballast_trial_get_symbol_name (trial, symbol) : NULL);
        ballast_records_end_row (records);
      }
  ballast_records_end_list (records);
}

static void
write_metadata (Compare *self, BallastRecords *records)
{
  g_auto (GStrv) names = ballast_comparison_dup_differing_metadata (self->comparison);

  ballast_records_begin_list (records, "metadata", "name,base,other");
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *base = ballast_comparison_dup_metadata_value (self->comparison, 0, *name);
      g_autofree char *other = ballast_comparison_dup_metadata_value (self->comparison, 1, *name);

      ballast_records_begin_row (records);
      ballast_records_put_text (records, "name", *name);
      ballast_records_put_text (records, "base", base);
      ballast_records_put_text (records, "other", other);
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

static void
write_row (Compare *self, BallastRecords *records, guint row)
{
  guint own = 0;
  BallastView *view = ballast_aligned_view_get_source (self->view, row, &own);

  ballast_records_begin_row (records);
  ballast_records_put_number (records, "depth", ballast_aligned_view_get_depth (self->view, row));
  ballast_records_put_text (records, "kind",
                            ballast_get_nick (BALLAST_TYPE_KIND, ballast_view_get_row_kind (view, own)));
  ballast_records_put_text (records, "name", ballast_view_get_name (view, own));
  ballast_records_put_text (records, "full_name", ballast_view_get_full_name (view, own));
  ballast_records_put_number (records, "base_inclusive", get_value (self, row, 0, BALLAST_ALIGNED_INCLUSIVE));
  ballast_records_put_number (records, "other_inclusive", get_value (self, row, 1, BALLAST_ALIGNED_INCLUSIVE));
  ballast_records_put_number (records, "base_exclusive", get_value (self, row, 0, BALLAST_ALIGNED_EXCLUSIVE));
  ballast_records_put_number (records, "other_exclusive", get_value (self, row, 1, BALLAST_ALIGNED_EXCLUSIVE));
  ballast_records_put_number (records, "change", get_value (self, row, 1, BALLAST_ALIGNED_CHANGE));
  ballast_records_put_number (records, "ratio", get_value (self, row, 1, BALLAST_ALIGNED_RATIO));
  ballast_records_end_row (records);
}

static void
write_records (Compare *self, BallastOutputFormat format, gboolean with_metadata)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);
  BallastMetric *metric = ballast_pairing_get_metric (self->pairing);
  BallastViewKind kind = ballast_view_get_kind (ballast_aligned_view_get_view (self->view, 0));

  if (with_metadata)
    {
      write_metadata (self, records);
      return;
    }

  ballast_records_put_text (records, "view", ballast_get_nick (BALLAST_TYPE_VIEW_KIND, kind));
  ballast_records_put_text (records, "metric", ballast_metric_get_name (metric));
  ballast_records_put_text (records, "unit", ballast_metric_get_unit (metric));
  ballast_records_put_text (
      records, "stat",
      ballast_get_nick (BALLAST_TYPE_STATISTIC, ballast_pairing_get_measure (self->pairing, 0)->statistic));
  if (ballast_pairing_get_measure (self->pairing, 0)->statistic == BALLAST_STATISTIC_THREAD)
    ballast_records_put_number (records, "thread", ballast_pairing_get_measure (self->pairing, 0)->thread);
  if (format == BALLAST_OUTPUT_JSON && self->changes != NULL)
    write_changes (self, records);

  ballast_records_begin_list (records, "rows", HEADER);
  for (guint i = 0; i < self->rows->len; i++)
    write_row (self, records, g_array_index (self->rows, guint, i));
  ballast_records_end_list (records);
}

static void
print_metadata (Compare *self)
{
  g_auto (GStrv) names = ballast_comparison_dup_differing_metadata (self->comparison);

  if (names[0] == NULL)
    ballast_print_paragraph (_ ("The trials have the same metadata."));
  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (BallastColumns) columns = ballast_columns_new ("lll");

      ballast_print_line ("%s", *name);
      for (guint trial = 0; trial < 2; trial++)
        {
          g_autofree char *value = ballast_comparison_dup_metadata_value (self->comparison, trial, *name);

          ballast_columns_add (columns, " ");
          ballast_columns_add (columns, ballast_comparison_get_label (self->comparison, trial));
          ballast_columns_add (columns, value != NULL ? value : "–");
        }
      ballast_columns_print (columns);
    }
}

/* A row stays if it or anything below it moved. */
static guint8 *
mark_rows_that_matter (Compare *self)
{
  guint8 *matters = g_new0 (guint8, self->rows->len + 1);
  double total = fmax (get_value (self, BALLAST_ROOT_ROW, 0, BALLAST_ALIGNED_INCLUSIVE),
                       get_value (self, BALLAST_ROOT_ROW, 1, BALLAST_ALIGNED_INCLUSIVE));
  gboolean keeps_all = self->options.all || self->options.top > 0 || self->rows->len <= SHORT_TABLE_ROWS ||
                       !ballast_metric_adds_up (ballast_pairing_get_metric (self->pairing));
  guint kept_depth = 0;

  for (guint i = self->rows->len; i-- > 0;)
    {
      guint row = g_array_index (self->rows, guint, i);
      guint depth = ballast_aligned_view_get_depth (self->view, row);

      matters[i] = keeps_all || depth < kept_depth || !(total > 0) ||
                   fabs (get_value (self, row, 1, BALLAST_ALIGNED_CHANGE)) >= SMALL_CHANGE * total;
      kept_depth = matters[i] ? depth : kept_depth;
    }
  return matters;
}

static void
add_row_cells (Compare *self, BallastColumns *columns, guint row, BallastAlignedKey main_key)
{
  g_autofree char *mark = ballast_aligned_view_dup_mark (self->view, row);
  guint own = 0;
  BallastView *view = ballast_aligned_view_get_source (self->view, row, &own);

  for (guint i = 0; i < 4; i++)
    ballast_columns_take (columns, ballast_aligned_view_format (self->view, row, self->pairing, MIN (i, 1),
                                                                i < 2 ? main_key : BALLAST_ALIGNED_CHANGE + i - 2,
                                                                self->options.scale));
  ballast_columns_add_scope (columns, view, own, ballast_aligned_view_get_depth (self->view, row), mark);
}

static void
print_heading (Compare *self, BallastView *view)
{
  g_autofree char *base =
      ballast_trial_describe_measure (ballast_view_get_trial (view), ballast_pairing_get_measure (self->pairing, 0));
  g_autofree char *other = ballast_trial_describe_measure (ballast_comparison_get_trial (self->comparison, 1),
                                                           ballast_pairing_get_measure (self->pairing, 1));
  g_autofree char *measures = g_str_equal (base, other) ? g_strdup (base) : g_strjoin (" ↔ ", base, other, NULL);
  g_autofree char *heading =
      g_strjoin (" · ", ballast_view_kind_get_title (ballast_view_get_kind (view)),
                 ballast_metric_get_name (ballast_pairing_get_metric (self->pairing)),
                 ballast_quantity_get_title (ballast_view_get_main_quantity (view)), measures, NULL);

  ballast_print_paragraph (heading);
  ballast_print_line ("%s", "");
}

static void
print_table (Compare *self)
{
  BallastView *view = ballast_aligned_view_get_view (self->view, 0);
  g_autoptr (BallastColumns) columns = ballast_columns_new ("rrrrl");
  g_autoptr (GPtrArray) sentences = self->changes != NULL ? list_sentences (self->changes) : g_ptr_array_new ();
  g_autofree guint8 *matters = mark_rows_that_matter (self);
  g_autofree char *note = ballast_aligned_view_dup_note (self->view);
  gboolean is_shortened = memchr (matters, FALSE, self->rows->len) != NULL;

  for (guint i = 0; i < sentences->len; i++)
    ballast_print_paragraph (sentences->pdata[i]);
  if (sentences->len > 0)
    ballast_print_line ("%s", "");
  print_heading (self, view);

  ballast_columns_add (columns, ballast_comparison_get_label (self->comparison, 0));
  ballast_columns_add (columns, ballast_comparison_get_label (self->comparison, 1));
  ballast_columns_add (columns, _ ("Change"));
  ballast_columns_add (columns, _ ("Ratio"));
  ballast_columns_add (columns, _ ("Scope"));
  for (guint i = 0; i < self->rows->len; i++)
    if (matters[i])
      add_row_cells (self, columns, g_array_index (self->rows, guint, i),
                     (BallastAlignedKey) ballast_view_get_main_quantity (view));
  ballast_columns_print (columns);

  if (is_shortened || note != NULL)
    ballast_print_line ("%s", "");
  if (is_shortened)
    /* xgettext:no-c-format */
    ballast_print_paragraph (_ ("Rows that moved by under 0.2% of the total are left out; --all shows them."));
  if (note != NULL)
    ballast_print_paragraph (note);
}

static gboolean
parse_gate (const char *text, double *growth, GError **error)
{
  char *end = NULL;

  *growth = text != NULL ? ballast_parse_decimal (text, &end) / 100 : NAN;
  if (text == NULL || (end != text && isfinite (*growth) && (*end == '\0' || g_str_equal (end, "%"))))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--fail-above cannot be “%s”. It takes a percentage, such as 5 or 2.5."), text);
  return FALSE;
}

static gboolean
analyse (Compare *self, char **rule_paths, gboolean is_shown, GError **error)
{
  gboolean has_gate = !isnan (self->allowed_growth);

  if (!has_gate && (!is_shown || !ballast_metric_adds_up (ballast_pairing_get_metric (self->pairing))))
    return TRUE;

  g_autoptr (BallastRules) rules = ballast_rules_load (rule_paths, error);

  self->changes = rules != NULL ? ballast_changes_new (self->pairing, 1, rules, NULL, error) : NULL;
  if (self->changes == NULL)
    return FALSE;
  if (!has_gate || !isnan (ballast_changes_get_growth (self->changes)))
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
               _ ("--fail-above needs the total of the longest thread, which “%s” does not hold."),
               ballast_comparison_get_label (
                   self->comparison, !isnan (ballast_analysis_get_runtime (ballast_changes_get_base (self->changes)))));
  return FALSE;
}

static gboolean
trips_gate (Compare *self)
{
  double growth = self->changes != NULL ? ballast_changes_get_growth (self->changes) : NAN;

  /* Exactly the allowed growth passes, however the division rounds. */
  if (!(growth > self->allowed_growth + 1e-12))
    return FALSE;

  g_autofree char *headline = ballast_changes_dup_headline (self->changes);
  g_autofree char *message = g_strdup_printf (_ ("%s That is more than --fail-above allows."), headline);

  ballast_print_notice (message);
  return TRUE;
}

gboolean
ballast_run_compare (BallastCommand *command, GError **error)
{
  g_auto (Compare) self = { .sort_key = BALLAST_ALIGNED_CHANGE };
  g_autoptr (BallastLens) lens = ballast_lens_new (command, TRUE);
  g_autofree char *other_metric = NULL;
  g_autofree char *sort = NULL;
  g_autofree char *gate = NULL;
  g_auto (GStrv) rule_paths = NULL;
  gboolean shows_metadata = FALSE;
  gboolean was_limited = FALSE;
  const GOptionEntry entries[] = {
    { "other-metric", 0, 0, G_OPTION_ARG_FILENAME, &other_metric,
      N_ ("OTHER’s metric, if it has another name than BASE’s"), N_ ("NAME") },
    { "sort", 0, 0, G_OPTION_ARG_FILENAME, &sort, N_ ("change (default), ratio, inclusive, exclusive, calls or name"),
      N_ ("COLUMN") },
    { "fail-above", 0, 0, G_OPTION_ARG_FILENAME, &gate, N_ ("Exit with 3 if the runtime grew by more than this"),
      N_ ("PERCENT") },
    { "metadata", 0, 0, G_OPTION_ARG_NONE, &shows_metadata, N_ ("List the metadata that differs, and no costs"), NULL },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rule_paths, N_ ("Add the rules of this file"), N_ ("FILE") },
    { NULL },
  };

  command->operands = BALLAST_OPERANDS_PAIR;
  ballast_row_options_add (&self.options, command);
  if (!ballast_command_parse (command, entries, error) || !ballast_row_options_parse (&self.options, error) ||
      !ballast_parse_nick ("--sort", sort, BALLAST_TYPE_ALIGNED_KEY, &self.sort_key, error) ||
      !parse_gate (gate, &self.allowed_growth, error) ||
      (self.comparison = ballast_lens_open_all (lens, error)) == NULL)
    return FALSE;

  self.pairing =
      ballast_lens_pair (lens, self.comparison, self.options.metric_text, other_metric,
                         ballast_row_options_has_statistic (&self.options) ? &self.options.measure : NULL, error);
  self.view =
      self.pairing != NULL ? ballast_lens_make_aligned_view (lens, self.comparison, BALLAST_VIEW_FLAT, error) : NULL;
  if (self.view == NULL ||
      !analyse (&self, rule_paths, command->format != BALLAST_OUTPUT_CSV && !shows_metadata, error))
    return FALSE;

  self.rows = ballast_aligned_view_list_rows (self.view, self.pairing, self.sort_key, self.options.depth,
                                              self.options.top, self.options.hot_path, &was_limited);
  if (command->format != BALLAST_OUTPUT_TABLE)
    write_records (&self, command->format, shows_metadata);
  else if (shows_metadata)
    print_metadata (&self);
  else
    print_table (&self);
  if (was_limited)
    ballast_notice_walk_limit ();
  command->tripped_a_gate = trips_gate (&self);
  return TRUE;
}
