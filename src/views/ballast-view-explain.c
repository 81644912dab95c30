/* What a view's rows, columns and figures mean, in words. */

#include "model/ballast-units.h"
#include "views/ballast-view-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

G_GNUC_PRINTF (2, 3)
static void
add_line (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

/**
 * ballast_view_dup_note:
 * @self: a view
 *
 * Returns: (transfer full) (nullable): what a reader of this view must know
 */
char *
ballast_view_dup_note (BallastView *self)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self), NULL);

  guint depth = self->trial->path_depth;

  if (self->kind == BALLAST_VIEW_FLAT)
    return NULL;
  if (self->trial->has_phases)
    return g_strdup (self->kind == BALLAST_VIEW_TOP_DOWN
                         ? _ ("Below a phase stands all that ran during it, whatever called it. Those rows’ exclusive "
                              "values add up; their inclusive values can overlap.")
                         : _ ("This profile records phases: below a procedure stand the phases that it ran in, not its "
                              "callers."));
  if (depth == 0 || !ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_TAILS))
    return NULL;
  if (depth == 2 && ballast_trial_get_original (self->trial)->timers->len == 0)
    return g_strdup (
        _ ("This profile holds only caller–callee pairs. A row marked “all callers” is such a pair over the "
           "whole run, not a part of the row above it."));
  if (depth == 2)
    return g_strdup (
        _ ("This profile holds only caller–callee pairs. A row marked “all callers” is such a pair over the "
           "whole run, not a part of the row above it. TAU_CALLPATH_DEPTH=100 records whole paths."));
  return g_strdup_printf (
      _ ("This profile holds only the last %u frames of each call path. A row marked “all callers” is "
         "such a path over the whole run, not a part of the row above it. A greater "
         "TAU_CALLPATH_DEPTH records more."),
      depth);
}

static gboolean
ends_in_cycle (BallastView *self, guint row)
{
  return self->shape->ends_in_cycle != NULL && self->shape->ends_in_cycle (self, row);
}

/* In Callers, the figures are those of the top-level row's procedure. */
static guint
get_measured_scope (BallastView *self, guint row)
{
  const BallastRow *at = ballast_view_row (self, row);

  return at->n_members > 0 ? g_array_index (self->members, BallastMember, at->first_member).scope : at->scope;
}

static const char *
get_scope_name (BallastView *self, guint scope)
{
  return ballast_trial_get_symbol_name (self->trial, ballast_view_scope (self, scope)->symbol);
}

/**
 * ballast_view_dup_mark:
 * @self: a view
 * @row: a row
 *
 * Returns: (transfer full) (nullable): a word or two to stand beside the name of a row that is out of the ordinary
 */
char *
ballast_view_dup_mark (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), NULL);

  BallastSymbolFlags flags = ballast_view_scope_flags (self, ballast_view_row (self, row)->scope);
  BallastKind kind = ballast_view_get_row_kind (self, row);
  const char *marks[7] = { NULL };
  guint n_marks = 0;

  if (ballast_view_row (self, row)->basis == BALLAST_BASIS_ALL_CALLERS)
    /* Translators: this and the next few are marks beside a row's name. */
    marks[n_marks++] = _ ("all callers");
  if (ballast_view_row (self, row)->basis == BALLAST_BASIS_OVERLAY)
    marks[n_marks++] = _ ("overlay");
  if (kind == BALLAST_KIND_FILE || kind == BALLAST_KIND_MODULE)
    flags = 0;
  if (kind == BALLAST_KIND_INLINED)
    marks[n_marks++] = _ ("inlined");
  if (ends_in_cycle (self, row))
    marks[n_marks++] = _ ("recursive");
  if (flags & BALLAST_SYMBOL_THROTTLED)
    marks[n_marks++] = _ ("throttled");
  if (flags & BALLAST_SYMBOL_PHASE)
    marks[n_marks++] = _ ("phase");

  return n_marks > 0 ? g_strjoinv (", ", (char **) marks) : NULL;
}

static gboolean
is_behind_link (BallastView *self, guint row)
{
  while (row != BALLAST_ROOT_ROW && !ballast_view_row (self, row)->crosses_link)
    row = ballast_view_row (self, row)->parent;
  return row != BALLAST_ROOT_ROW;
}

static gboolean
has_caller (BallastView *self, guint scope)
{
  guint parent = ballast_view_scope (self, scope)->parent;

  return parent != BALLAST_NONE && ballast_view_scope (self, parent)->symbol != BALLAST_NONE;
}

static void
explain_basis (BallastView *self, guint row, GString *text)
{
  guint measured = get_measured_scope (self, row);

  if (ballast_view_row (self, row)->basis == BALLAST_BASIS_OVERLAY)
    add_line (text, "%s", _ ("An overlay: another row already holds this cost, so it is in no total."));
  else if (ballast_view_row (self, row)->basis == BALLAST_BASIS_ALL_CALLERS &&
           (!has_caller (self, measured) || (self->kind != BALLAST_VIEW_TOP_DOWN && !is_behind_link (self, row))))
    add_line (
        text, "%s",
        _ ("Over all callers: some of this cost was inside procedures that the filter hides, and the call paths are too short to say how much."));
  else if (ballast_view_row (self, row)->basis == BALLAST_BASIS_ALL_CALLERS)
    add_line (text,
              /* Translators: both are names of procedures, a callee and its caller. */
              _ ("Over all callers: the cost of “%s” when called from “%s”, anywhere in the run. The profile does not "
                 "say how much of it belongs to the row above."),
              get_scope_name (self, measured), get_scope_name (self, ballast_view_scope (self, measured)->parent));
  else if (self->kind == BALLAST_VIEW_CALLERS && ballast_view_row (self, row)->depth > 0)
    add_line (text, _ ("The part of the cost of “%s” that was reached through this caller."),
              get_scope_name (self, measured));

  if (ballast_view_row (self, row)->group == BALLAST_GROUPING_NONE &&
      (ballast_view_scope_flags (self, measured) & BALLAST_SYMBOL_THROTTLED))
    add_line (text, "%s",
              _ ("Throttled: TAU stopped measuring this timer during the run. Its values are lower bounds, and its "
                 "later cost is in its caller’s exclusive value."));
}

/**
 * ballast_view_explain_row:
 * @self: a view
 * @row: a row
 *
 * Returns: (transfer full): the row's full name, and what its marks mean
 */
char *
ballast_view_explain_row (BallastView *self, guint row)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row), NULL);

  guint symbol = ballast_view_get_symbol (self, row);
  const char *groups = symbol != BALLAST_NONE ? ballast_trial_get_symbol_groups (self->trial, symbol) : NULL;
  const char *module = symbol != BALLAST_NONE ? ballast_view_get_module (self, row) : NULL;
  guint line = 0;
  const char *call_site = ballast_view_get_call_site (self, row, &line);
  GString *text = g_string_new (ballast_view_get_full_name (self, row));

  if (call_site != NULL)
    add_line (text, _ ("Call at %s:%u"), call_site, line);
  if (module != NULL)
    add_line (text, _ ("Module: %s"), module);
  if (groups != NULL)
    add_line (text, _ ("Groups: %s"), groups);
  if (ballast_view_scope (self, ballast_view_row (self, row)->scope)->origin == BALLAST_NONE && symbol != BALLAST_NONE)
    add_line (text, "%s", _ ("Cost that the filter hides, and that no row above it can take."));
  explain_basis (self, row, text);
  if (ends_in_cycle (self, row))
    add_line (text, "%s", _ ("Recursive: what follows this row is already shown above it."));

  return g_string_free (text, FALSE);
}

static const char *
explain_gap (BallastView *self, guint row, BallastQuantity quantity, const BallastMeasure *measure)
{
  gboolean is_count = quantity == BALLAST_QUANTITY_CALLS || quantity == BALLAST_QUANTITY_CHILD_CALLS;
  BallastMetric *metric = ballast_trial_get_metric (self->trial, measure->metric);

  if (!self->trial->has_calls && (is_count || quantity == BALLAST_QUANTITY_PER_CALL))
    return _ ("This profile does not count calls.");
  if (!is_count && (quantity == BALLAST_QUANTITY_PER_CALL || self->trial->is_filtered) &&
      (ballast_metric_get_combine (metric) == BALLAST_COMBINE_MIN ||
       ballast_metric_get_combine (metric) == BALLAST_COMBINE_MAX))
    return _ ("This metric is a minimum or a maximum, which cannot be divided among calls or rows.");
  if (!is_count && (ballast_metric_get_combine (metric) == BALLAST_COMBINE_NONE ||
                    (quantity == BALLAST_QUANTITY_PER_CALL && !ballast_metric_adds_up (metric))))
    return _ ("This metric is a ratio, which cannot be added up over threads, calls or callers.");
  if (!is_count && quantity != BALLAST_QUANTITY_EXCLUSIVE && !self->trial->has_calls &&
      !ballast_scopes_has_account (self->scopes, BALLAST_ACCOUNT_TREE))
    return _ ("This profile records no calls, so it has no inclusive costs.");
  if (!is_count && quantity != BALLAST_QUANTITY_EXCLUSIVE && ballast_view_row (self, row)->hides_nesting)
    return _ ("These calls may have run inside one another, and the profile’s call paths are too short to tell.");
  if (ballast_view_get_parts (self, row, &(BallastPart){ 0 }).n_parts == 0)
    return _ ("The profile has no values for this row, only for what lies below it.");
  if (quantity == BALLAST_QUANTITY_PER_CALL && ballast_view_get_value (self, row, BALLAST_QUANTITY_CALLS, measure) == 0)
    return _ ("There were no calls.");
  if (measure->statistic != BALLAST_STATISTIC_SUM && !ballast_trial_has_thread_values (self->trial, measure->metric) &&
      !isnan (ballast_view_get_value (self, row, quantity, &(BallastMeasure){ measure->metric })))
    return _ ("This figure needs each thread’s values, and the profile keeps only statistics.");
  if (!is_count && ballast_metric_get_combine (metric) == BALLAST_COMBINE_FORMULA)
    return _ ("The formula has no result here: it divides by zero, or an operand is not known.");
  return _ ("The profile does not hold this value.");
}

static void
explain_threads (BallastView *self, guint row, const BallastMeasure *measure, GString *text)
{
  BallastPart storage;
  BallastParts parts = ballast_view_get_parts (self, row, &storage);
  BallastRowStatistics figures =
      ballast_figures_get_statistics (self->figures, row, &parts, BALLAST_QUANTITY_EXCLUSIVE, measure->metric);
  guint n_threads = ballast_trial_get_n_chosen_threads (self->trial);

  if (!figures.has_series || figures.of_ran.n_ran == n_threads)
    return;

  g_autoptr (BallastSeries) series =
      measure->statistic == BALLAST_STATISTIC_THREAD
          ? ballast_view_dup_series (self, row, BALLAST_QUANTITY_EXCLUSIVE, measure->metric)
          : NULL;

  if (measure->statistic != BALLAST_STATISTIC_THREAD)
    add_line (text,
              g_dngettext (GETTEXT_PACKAGE, "It ran on %'u of %'u thread.", "It ran on %'u of %'u threads.", n_threads),
              figures.of_ran.n_ran, n_threads);
  else if (series != NULL && !ballast_series_ran_on (series, measure->thread))
    add_line (text, "%s", _ ("This thread never ran it."));
}

/**
 * ballast_view_explain_value:
 * @self: a view
 * @row: a row
 * @quantity: which of its numbers
 * @measure: the metric and the statistic
 *
 * Returns: (transfer full): the figure with all its digits and how it was combined, or why it is missing
 */
char *
ballast_view_explain_value (BallastView *self, guint row, BallastQuantity quantity, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row) && measure != NULL, NULL);

  double value = ballast_view_get_value (self, row, quantity, measure);

  if (isnan (value))
    return g_strdup (explain_gap (self, row, quantity, measure));

  BallastMetric *metric = ballast_trial_get_metric (self->trial, measure->metric);
  double share = ballast_view_get_share (self, row, quantity, measure);
  g_autofree char *digits = ballast_format_quantity (metric, quantity, value, BALLAST_SCALE_UNSCALED);
  g_autofree char *combined = ballast_trial_describe_measure (self->trial, measure);
  GString *text = g_string_new (NULL);

  /* Translators: a column's title and a value, as in "Inclusive: 2,410,000 µs". */
  add_line (text, _ ("%s: %s"), ballast_quantity_get_title (quantity), digits);
  if (self->trial->n_threads > 1)
    add_line (text, "%s", combined);
  if (!isnan (share))
    {
      g_autofree char *percentage = ballast_format_share (share);
      g_autofree char *total =
          ballast_format_value (metric, ballast_trial_get_total (self->trial, measure), BALLAST_SCALE_AUTO);

      /* Translators: a percentage and a value, as in "42.3% of the total, 2.41 s". */
      add_line (text, _ ("%s of the total, %s"), percentage, total);
    }
  explain_threads (self, row, measure, text);
  explain_basis (self, row, text);

  return g_string_free (text, FALSE);
}

/**
 * ballast_view_explain_imbalance:
 * @self: a view
 * @row: a row
 * @metric: a metric's index
 *
 * Returns: (transfer full): the figures behind ballast_view_get_imbalance(), or why there is none
 */
char *
ballast_view_explain_imbalance (BallastView *self, guint row, guint metric)
{
  g_return_val_if_fail (BALLAST_IS_SHOWN_ROW (self, row) && metric < self->trial->metrics->len, NULL);

  BallastSummary summary = ballast_view_summarize_ran (self, row, metric);

  if (summary.n_ran == 1)
    return g_strdup (_ ("Only one thread ran it."));
  if (summary.n_ran == 0 || isnan (summary.max))
    return g_strdup (_ ("The profile does not say what each thread spent here."));

  BallastMetric *at = ballast_trial_get_metric (self->trial, metric);
  g_autofree char *max = ballast_format_value (at, summary.max, BALLAST_SCALE_AUTO);
  g_autofree char *mean = ballast_format_value (at, summary.sum / summary.n_ran, BALLAST_SCALE_AUTO);
  g_autofree char *worst =
      summary.worst != BALLAST_NONE ? ballast_trial_dup_thread_label (self->trial, summary.worst) : NULL;
  GString *text = g_string_new (NULL);

  if (worst != NULL)
    add_line (text, _ ("Greatest: %s, on %s"), max, worst);
  else
    add_line (text, _ ("Greatest: %s"), max);
  add_line (text,
            g_dngettext (GETTEXT_PACKAGE, "Mean of the %'u thread that ran it: %s",
                         "Mean of the %'u threads that ran it: %s", summary.n_ran),
            summary.n_ran, mean);
  explain_basis (self, row, text);
  return g_string_free (text, FALSE);
}

static const char *
describe_column (BallastView *self, BallastSortKey column)
{
  switch (column)
    {
    case BALLAST_SORT_INCLUSIVE:
      return _ ("The cost of a scope with all that it calls. Under recursion, only the outermost calls count.");
    case BALLAST_SORT_EXCLUSIVE:
      return _ ("A scope’s own cost, without what it calls.");
    case BALLAST_SORT_CALLS:
      return _ ("How often a scope was entered. For samples, how many were taken.");
    case BALLAST_SORT_CHILD_CALLS:
      return _ ("How many calls a scope made.");
    case BALLAST_SORT_PER_CALL:
      return _ ("The inclusive cost over the calls, on the threads that made any.");
    case BALLAST_SORT_SPREAD:
      return ballast_view_get_main_quantity (self) == BALLAST_QUANTITY_EXCLUSIVE
                 ? _ ("The exclusive cost on each thread, in order. Sorts by the standard deviation over the mean.")
                 : _ ("The inclusive cost on each thread, in order. Sorts by the standard deviation over the mean.");
    case BALLAST_SORT_IMBALANCE:
      return ballast_view_get_main_quantity (self) == BALLAST_QUANTITY_EXCLUSIVE
                 ? _ ("The greatest exclusive cost less the mean, over the threads that ran a scope. For work, it is the most that even sharing can save.")
                 : _ ("The greatest inclusive cost less the mean, over the threads that ran a scope. Work and waiting inside a scope can cancel out here.");
    default:
      return self->kind == BALLAST_VIEW_TOP_DOWN ? _ ("Each row stands below the one that called it.")
             : self->kind == BALLAST_VIEW_CALLERS
                 ? _ ("Below each procedure stand its callers, with the part of its cost "
                      "that came through each.")
                 : _ ("Each procedure once, whatever called it.");
    }
}

static void
describe_metric (BallastMetric *metric, GString *text)
{
  add_line (text, _ ("Metric: %s"), metric->name);
  if (metric->description != NULL)
    add_line (text, "%s", metric->description);
  if (metric->formula_text != NULL)
    add_line (text, _ ("Formula: %s"), metric->formula_text);
}

/**
 * ballast_view_explain_column:
 * @self: a view
 * @column: a column
 * @measure: the metric and the statistic
 *
 * Returns: (transfer full): what the column shows, and how the threads were combined
 */
char *
ballast_view_explain_column (BallastView *self, BallastSortKey column, const BallastMeasure *measure)
{
  g_return_val_if_fail (BALLAST_IS_VIEW (self) && measure != NULL && measure->metric < self->trial->metrics->len, NULL);

  GString *text = g_string_new (describe_column (self, column));
  g_autofree char *combined = ballast_trial_describe_measure (self->trial, measure);

  if (column == BALLAST_SORT_NAME)
    return g_string_free (text, FALSE);

  if (column != BALLAST_SORT_CALLS && column != BALLAST_SORT_CHILD_CALLS)
    describe_metric (ballast_trial_get_metric (self->trial, measure->metric), text);

  if (column == BALLAST_SORT_SPREAD || column == BALLAST_SORT_IMBALANCE || self->trial->n_threads == 1)
    return g_string_free (text, FALSE);

  if (column == BALLAST_SORT_PER_CALL &&
      (measure->statistic == BALLAST_STATISTIC_SUM || measure->statistic == BALLAST_STATISTIC_MEAN))
    add_line (text, "%s", _ ("All threads’ cost over all threads’ calls"));
  else if (column < BALLAST_SORT_CALLS && measure->statistic <= BALLAST_STATISTIC_MEAN &&
           ballast_metric_get_combine (ballast_trial_get_metric (self->trial, measure->metric)) ==
               BALLAST_COMBINE_FORMULA)
    /* Translators: %s is such as "Mean of 16 threads". */
    add_line (text, _ ("%s, taken of each operand before the formula"), combined);
  else if (column == BALLAST_SORT_PER_CALL || measure->statistic == BALLAST_STATISTIC_THREAD)
    add_line (text, "%s", combined);
  else
    /* Translators: %s is such as "Mean of 16 threads". */
    add_line (text, _ ("%s; one that never ran a scope counts as 0"), combined);

  return g_string_free (text, FALSE);
}
