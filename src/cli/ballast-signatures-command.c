#include "cli/ballast-lens.h"
#include "views/ballast-contexts-private.h"
#include "cli/ballast-terminal.h"

#include <glib/gi18n.h>
#include <math.h>

/* Without --scope or --all, a table leaves out the signatures with less of their thread's total. */
#define SMALL_SHARE 0.01
#define SHOWN_FRAMES 32

typedef struct
{
  BallastCommand *command;
  BallastLens *lens;
  char *scope;
  char *metric_text;
  char *other_metric;
  guint thread;
  guint scale;
  gboolean all;
} Request;

static void
request_clear (Request *self)
{
  ballast_lens_free (self->lens);
  g_free (self->scope);
  g_free (self->metric_text);
  g_free (self->other_metric);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static char *
dup_path (BallastTrial *trial, guint context)
{
  g_auto (GStrv) names = ballast_trial_dup_context_path (trial, context);

  return g_strjoinv (" => ", names);
}

static void
put_context (BallastRecords *records, BallastTrial *trial, guint context)
{
  g_autofree char *path = dup_path (trial, context);

  ballast_records_put_text (records, "scope",
                            ballast_trial_get_symbol_name (trial, ballast_trial_get_context_symbol (trial, context)));
  ballast_records_put_text (records, "path", path);
}

static void
add_signatures (Request *self, guint symbol, guint metric, GArray *indexes)
{
  BallastTrial *trial = self->command->trial;
  g_autoptr (GArray) contexts = ballast_trial_list_timed_contexts (trial, symbol, metric);

  for (guint i = 0; i < contexts->len; i++)
    {
      guint first = 0;
      guint n_signatures = ballast_trial_find_signatures (trial, g_array_index (contexts, guint, i), metric, &first);

      for (guint index = first; index < first + n_signatures; index++)
        {
          BallastSignature signature;

          ballast_trial_get_signature (trial, index, &signature);
          if (ballast_trial_is_thread_chosen (trial, signature.thread) &&
              (self->thread == BALLAST_NONE || self->thread == signature.thread))
            g_array_append_val (indexes, index);
        }
    }
}

/* The chosen metric's first. For programs, the others' follow unless --metric is given. */
static GArray *
list_signatures (Request *self, GError **error)
{
  BallastTrial *trial = self->command->trial;
  guint symbol = BALLAST_NONE;
  guint chosen = 0;

  if (!ballast_command_find_metric (self->command, self->metric_text, &chosen, error) ||
      !ballast_command_check_thread (self->command, self->thread, error) ||
      (self->scope != NULL && (symbol = ballast_trial_find_procedure (trial, self->scope, error)) == BALLAST_NONE))
    return NULL;

  g_autofree char *lack = ballast_trial_explain_lack_of_signatures (trial, chosen);

  if (lack != NULL)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, lack);
      return NULL;
    }

  GArray *indexes = g_array_new (FALSE, FALSE, sizeof (guint));

  add_signatures (self, symbol, chosen, indexes);
  for (guint metric = 0; metric < ballast_trial_get_n_metrics (trial); metric++)
    if (metric != chosen && self->metric_text == NULL && self->command->format != BALLAST_OUTPUT_TABLE)
      add_signatures (self, symbol, metric, indexes);
  return indexes;
}

static void
put_signature (BallastRecords *records, BallastTrial *trial, const BallastSignature *signature)
{
  BallastMetric *metric = ballast_trial_get_metric (trial, signature->metric);

  put_context (records, trial, signature->context);
  ballast_records_put_text (records, "metric", ballast_metric_get_name (metric));
  ballast_records_put_text (records, "unit", ballast_metric_get_unit (metric));
  ballast_records_put_number (records, "thread", signature->thread);
}

static void
put_segment (BallastRecords *records, const BallastSegment *segment)
{
  ballast_records_put_number (records, "x0", segment->x0);
  ballast_records_put_number (records, "y0", segment->y0);
  ballast_records_put_number (records, "x1", segment->x1);
  ballast_records_put_number (records, "y1", segment->y1);
  ballast_records_put_number (records, "count", segment->count);
  ballast_records_put_number (records, "total", segment->total);
  ballast_records_put_number (records, "min", segment->min);
  ballast_records_put_number (records, "max", segment->max);
  ballast_records_put_number (records, "residual", segment->residual);
}

/* JSON nests the segments in their signature, while CSV has a row for each. */
static void
write_signatures (BallastTrial *trial, GArray *indexes, BallastOutputFormat format)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);
  gboolean nests = format == BALLAST_OUTPUT_JSON;

  ballast_records_put_number (records, "duration", ballast_trial_get_duration (trial));
  ballast_records_put_number (records, "tolerance", ballast_trial_get_tolerance (trial));
  ballast_records_begin_list (records, "signatures",
                              "scope,path,metric,unit,thread,x0,y0,x1,y1,count,total,min,max,residual");
  for (guint i = 0; i < indexes->len; i++)
    {
      BallastSignature signature;
      guint n_segments = 0;
      const BallastSegment *segments =
          ballast_trial_get_segments (trial, g_array_index (indexes, guint, i), &n_segments);

      ballast_trial_get_signature (trial, g_array_index (indexes, guint, i), &signature);
      if (nests)
        {
          ballast_records_begin_row (records);
          put_signature (records, trial, &signature);
          ballast_records_put_number (records, "observations", signature.n_calls);
          ballast_records_begin_list (records, "segments", "");
        }
      for (guint j = 0; j < n_segments; j++)
        {
          ballast_records_begin_row (records);
          if (!nests)
            put_signature (records, trial, &signature);
          put_segment (records, &segments[j]);
          ballast_records_end_row (records);
        }
      if (nests)
        {
          ballast_records_end_list (records);
          ballast_records_end_row (records);
        }
    }
  ballast_records_end_list (records);
}

static void
add_segment_cells (Request *self, BallastColumns *columns, BallastMetric *metric, const BallastSegment *segment)
{
  ballast_columns_take (columns, ballast_format_seconds (segment->x0));
  ballast_columns_take (columns, ballast_format_seconds (segment->x1));
  ballast_columns_take (columns, ballast_format_count (segment->count, self->scale));
  ballast_columns_take (columns, ballast_format_value (metric, segment->y0, self->scale));
  ballast_columns_take (columns, ballast_format_value (metric, segment->y1, self->scale));
  ballast_columns_take (columns, ballast_format_value (metric, segment->max, self->scale));
}

static BallastColumns *
start_columns (BallastTrial *trial, const BallastSignature *signature, gboolean is_first)
{
  const char *titles[] = { _ ("Thread"),           C_ ("time", "From"), C_ ("time", "To"), _ ("Calls"),
                           _ ("A call, at first"), _ ("At last"),       _ ("At most") };
  BallastColumns *columns = ballast_columns_new ("lrrrrrr");
  g_autofree char *path = ballast_trial_dup_end_of_path (trial, signature->context, SHOWN_FRAMES, " => ");

  if (!is_first)
    ballast_print_line ("%s", "");
  ballast_print_line ("%s · %s", path, ballast_metric_get_name (ballast_trial_get_metric (trial, signature->metric)));
  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    ballast_columns_add (columns, titles[i]);
  return columns;
}

static gboolean
is_minor (Request *self, const BallastSignature *signature)
{
  BallastMeasure own = { signature->metric, BALLAST_STATISTIC_THREAD, signature->thread };

  return !self->all && self->scope == NULL &&
         (signature->n_calls < 2 ||
          signature->total < SMALL_SHARE * ballast_trial_get_total (self->command->trial, &own));
}

static void
print_signatures (Request *self, GArray *indexes)
{
  BallastTrial *trial = self->command->trial;
  g_autoptr (BallastColumns) columns = NULL;
  guint context = BALLAST_NONE;
  gboolean is_shortened = FALSE;

  for (guint i = 0; i < indexes->len; i++)
    {
      BallastSignature signature;
      guint n_segments = 0;
      const BallastSegment *segments =
          ballast_trial_get_segments (trial, g_array_index (indexes, guint, i), &n_segments);

      ballast_trial_get_signature (trial, g_array_index (indexes, guint, i), &signature);
      is_shortened |= is_minor (self, &signature);
      if (is_minor (self, &signature))
        continue;
      if (columns == NULL || signature.context != context)
        {
          if (columns != NULL)
            ballast_columns_print (columns);
          g_clear_pointer (&columns, ballast_columns_free);
          columns = start_columns (trial, &signature, context == BALLAST_NONE);
          context = signature.context;
        }
      for (guint j = 0; j < n_segments; j++)
        {
          ballast_columns_take (columns,
                                j == 0 ? ballast_trial_dup_thread_label (trial, signature.thread) : g_strdup (""));
          add_segment_cells (self, columns, ballast_trial_get_metric (trial, signature.metric), &segments[j]);
        }
    }

  if (columns != NULL)
    ballast_columns_print (columns);
  if (is_shortened && columns != NULL)
    ballast_print_line ("%s", "");
  if (is_shortened)
    ballast_print_paragraph (
        /* xgettext:no-c-format */
        _ ("Single calls, and signatures under 1% of their thread’s total, are left out; --all shows them."));
  else if (columns == NULL)
    ballast_print_paragraph (_ ("No signature fits these options."));
}

/* Leaves both trials with the one thread of --thread. */
static BallastComparison *
open_pair (Request *self, GError **error)
{
  g_autoptr (BallastComparison) whole = ballast_lens_open_all (self->lens, error);
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);

  if (whole == NULL || self->thread == BALLAST_NONE)
    return g_steal_pointer (&whole);

  for (guint i = 0; i < 2; i++)
    {
      BallastTrial *trial = ballast_comparison_get_trial (whole, i);

      if (ballast_trial_find_thread (trial, self->thread, error) == BALLAST_NONE ||
          (trial = ballast_trial_choose_threads (trial, &self->thread, 1, error)) == NULL)
        {
          g_prefix_error (error, "%s: ", self->command->profiles[i]);
          return NULL;
        }
      g_ptr_array_add (trials, trial);
    }
  return ballast_comparison_new ((BallastTrial **) trials->pdata, trials->len);
}

static void
report_likeness (Request *self, BallastComparison *comparison, BallastLikeness *likeness, guint symbol)
{
  gboolean is_table = self->command->format == BALLAST_OUTPUT_TABLE;
  g_autoptr (BallastRecords) records = is_table ? NULL : ballast_records_new (self->command->format);
  g_autoptr (BallastColumns) columns = ballast_columns_new ("rrl");
  double similarity = ballast_likeness_get_similarity (likeness, symbol);

  ballast_columns_add (columns, _ ("Similarity"));
  /* Translators: a noun: the part of the whole cost. */
  ballast_columns_add (columns, _ ("Share"));
  ballast_columns_add (columns, _ ("Call path"));
  if (records != NULL)
    {
      ballast_records_put_number (records, "similarity", similarity);
      ballast_records_begin_list (records, "scopes", "scope,path,similarity,share");
    }

  for (guint i = 0; i < ballast_likeness_get_n_pairs (likeness); i++)
    {
      BallastContextPair pair;

      ballast_likeness_get_pair (likeness, i, &pair);

      guint side = pair.base == BALLAST_NONE;
      BallastTrial *trial = ballast_comparison_get_trial (comparison, side);
      guint context = side == 0 ? pair.base : pair.other;
      guint own =
          ballast_comparison_find_symbol (comparison, side, ballast_trial_get_context_symbol (trial, context), 0);

      if (symbol != BALLAST_NONE ? own != symbol : is_table && !self->all && pair.share < SMALL_SHARE)
        continue;
      if (records == NULL)
        {
          ballast_columns_take (columns, g_strdup_printf ("%.3f", pair.similarity));
          ballast_columns_take (columns, ballast_format_share (pair.share));
          ballast_columns_take (columns, ballast_trial_dup_end_of_path (trial, context, SHOWN_FRAMES, " => "));
          continue;
        }
      ballast_records_begin_row (records);
      put_context (records, trial, context);
      ballast_records_put_number (records, "similarity", pair.similarity);
      ballast_records_put_number (records, "share", pair.share);
      ballast_records_end_row (records);
    }

  if (records != NULL)
    {
      ballast_records_end_list (records);
      return;
    }
  /* Translators: two trials' names, and a number from 0 to 1. */
  ballast_print_line (_ ("The similarity of %1$s and %2$s is %3$.3f, where 1 is the same course."),
                      ballast_comparison_get_label (comparison, 0), ballast_comparison_get_label (comparison, 1),
                      similarity);
  ballast_print_line ("%s", "");
  ballast_columns_print (columns);
}

static gboolean
compare_signatures (Request *self, GError **error)
{
  g_autoptr (BallastComparison) comparison = open_pair (self, error);
  g_autoptr (BallastPairing) pairing =
      comparison != NULL
          ? ballast_lens_pair (self->lens, comparison, self->metric_text, self->other_metric, NULL, error)
          : NULL;
  g_autoptr (BallastLikeness) likeness = pairing != NULL ? ballast_likeness_new (pairing, 1, error) : NULL;
  guint symbol = BALLAST_NONE;

  if (likeness == NULL ||
      (self->scope != NULL && (symbol = ballast_trial_find_procedure (ballast_comparison_get_trial (comparison, 0),
                                                                      self->scope, error)) == BALLAST_NONE))
    return FALSE;

  report_likeness (self, comparison, likeness, symbol);
  return TRUE;
}

gboolean
ballast_run_signatures (BallastCommand *command, GError **error)
{
  g_auto (Request) self = { command, ballast_lens_new (command, FALSE), .thread = BALLAST_NONE };
  g_autofree char *thread = NULL;
  g_autofree char *tolerance = NULL;
  g_autofree char *unit = NULL;
  const GOptionEntry entries[] = {
    { "scope", 0, 0, G_OPTION_ARG_FILENAME, &self.scope, N_ ("Only this procedure, on each of its call paths"),
      N_ ("NAME") },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME, &thread, N_ ("Only this thread, counting from 0"), "N" },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self.metric_text, N_ ("Only this metric"), N_ ("NAME") },
    { "other-metric", 0, 0, G_OPTION_ARG_FILENAME, &self.other_metric, N_ ("OTHER’s metric, if it has another name"),
      N_ ("NAME") },
    { "tolerance", 0, 0, G_OPTION_ARG_FILENAME, &tolerance, N_ ("How far the fit may be off: 0.05 or 5% (default)"),
      N_ ("SHARE") },
    { "unit", 0, 0, G_OPTION_ARG_FILENAME, &unit, N_ ("In a table: auto (default), s, ms, us or raw"), N_ ("UNIT") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &self.all, N_ ("In a table, keep the small signatures too"), NULL },
    { NULL },
  };

  command->operands = BALLAST_OPERANDS_ONE_OR_TWO;
  command->needs_time = TRUE;
  if (!ballast_command_parse (command, entries, error) ||
      !ballast_parse_number ("--thread", thread, 0, &self.thread, error) ||
      !ballast_parse_scale (unit, &self.scale, error) ||
      !ballast_parse_tolerance (tolerance, &command->tolerance, error))
    return FALSE;
  if (command->profiles[1] != NULL)
    return compare_signatures (&self, error);

  g_autoptr (GArray) indexes = ballast_lens_open (self.lens, error) ? list_signatures (&self, error) : NULL;

  if (indexes != NULL && command->format == BALLAST_OUTPUT_TABLE)
    print_signatures (&self, indexes);
  else if (indexes != NULL)
    write_signatures (command->trial, indexes, command->format);
  return indexes != NULL;
}
