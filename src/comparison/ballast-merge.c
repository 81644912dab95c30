/* One trial with the metrics of several runs. Each metric keeps the values of its own run; none is ever combined. */

#include "comparison/ballast-merge.h"

#include "comparison/ballast-merge-private.h"
#include "formats/pack/ballast-pack-inputs-private.h"
#include "model/ballast-locale-private.h"
#include "model/ballast-formula-copy-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define RUN_KEY "Ballast Merge Run "

static const char *
get_label (BallastMerge *self, guint run)
{
  return ballast_comparison_get_label (self->comparison, run);
}

static gboolean
shares_a_procedure (BallastMerge *self, guint run)
{
  for (guint symbol = 0; symbol < self->runs[run]->symbols->len; symbol++)
    if (!(ballast_trial_peek_symbol (self->runs[run], symbol)->flags & BALLAST_SYMBOL_PLACEHOLDER) &&
        ballast_comparison_find_symbol (self->comparison, run, symbol, 0) != BALLAST_NONE)
      return TRUE;
  return FALSE;
}

static char *
compare_threads (BallastTrial *first, BallastTrial *other)
{
  if ((first->threads->len == 0) != (other->threads->len == 0))
    return g_strdup (_ ("One has values for each thread, and the other only statistics."));
  if (first->lacks_threads != other->lacks_threads)
    return g_strdup (_ ("One lacks the values of some of its threads."));
  if (first->n_threads != other->n_threads)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "One has %1$'u thread and the other %2$'u.",
                                         "One has %1$'u threads and the other %2$'u.", first->n_threads),
                            first->n_threads, other->n_threads);

  for (guint i = 0; i < first->threads->len; i++)
    {
      const BallastThread *left = &g_array_index (first->threads, BallastThread, i);
      const BallastThread *right = &g_array_index (other->threads, BallastThread, i);

      if (left->rank == right->rank && left->context == right->context && left->number == right->number &&
          left->kind == right->kind)
        continue;

      g_autofree char *left_label = ballast_trial_dup_thread_label (first, i);
      g_autofree char *right_label = ballast_trial_dup_thread_label (other, i);

      return g_strdup_printf (_ ("Their threads differ: one has “%1$s” where the other has “%2$s”."), left_label,
                              right_label);
    }
  return NULL;
}

static char *
find_objection (BallastMerge *self, guint run)
{
  BallastTrial *first = self->runs[0];
  BallastTrial *other = self->runs[run];
  gboolean has_table = ballast_scopes_has_account (&first->scopes, BALLAST_ACCOUNT_PROCEDURES);

  if (!shares_a_procedure (self, run))
    return g_strdup (_ ("They have no procedure in common."));
  if (first->has_calls != other->has_calls ||
      has_table != ballast_scopes_has_account (&other->scopes, BALLAST_ACCOUNT_PROCEDURES))
    return g_strdup (_ ("They were measured in different ways, such as by timers and by samples."));
  return compare_threads (first, other);
}

static gboolean
check_runs (BallastMerge *self, GError **error)
{
  for (guint run = 1; run < self->n_runs; run++)
    {
      g_autofree char *objection = find_objection (self, run);

      if (objection == NULL)
        continue;
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                   /* Translators: two trials' names, and a sentence with the reason. */
                   _ ("“%1$s” and “%2$s” cannot be merged. %3$s Compare them instead."), get_label (self, 0),
                   get_label (self, run), objection);
      return FALSE;
    }
  return TRUE;
}

/* A name that an earlier run has taken gets its own run's number. Names are data, and so are not translated. */
static char *
name_metric (guint run, const char *name, GHashTable *taken)
{
  char *unique = g_strdup (name);

  while (run > 0 && g_hash_table_contains (taken, unique))
    {
      g_autofree char *shorter = unique;

      unique = g_strdup_printf ("%s (run %u)", shorter, run + 1);
    }
  return unique;
}

static void
add_listed_metrics (BallastMerge *self, guint run, GHashTable *taken, GArray *places)
{
  BallastTrial *source = ballast_trial_get_original (self->runs[run]);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) renamed = g_string_new (NULL);

  for (guint i = 0; i < source->metrics->len; i++)
    {
      const BallastMetric *metric = source->metrics->pdata[i];
      char *name = name_metric (run, metric->name, taken);

      ballast_index_array_add (places,
                               ballast_trial_builder_add_metric (self->builder, name, metric->unit, metric->combine));
      ballast_merged_values_add_metric (self->values, run, i);
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
      if (!g_str_equal (name, metric->name))
        g_string_append_printf (renamed, "%s%s", renamed->len > 0 ? ", " : "", name);
      g_hash_table_add (taken, name);
    }

  g_autofree char *key = g_strdup_printf (RUN_KEY "%u", run + 1);
  g_autofree char *value = g_strdup_printf ("%s: %s", source->name, names->str);

  ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, key, value);
  if (renamed->len > 0)
    ballast_trial_builder_add_notice (
        self->builder, _ ("Metrics of “%1$s” that an earlier run also has are kept apart, under these names: %2$s."),
        get_label (self, run), renamed->str);
}

static guint32
move_operand (guint32 operand, gpointer places)
{
  guint column = ballast_operand_get_column (operand);

  if (column < BALLAST_COLUMN_FIRST_METRIC)
    return operand;

  guint moved = ballast_column_of (ballast_column_get_quantity (column),
                                   ballast_index_at (places, ballast_column_get_metric (column)));

  return operand - ballast_operand_new (column) + ballast_operand_new (moved);
}

/* @places has the merged position of each of the run's stored metrics. */
static void
finish_metrics (BallastMerge *self, guint run, GArray *places)
{
  GPtrArray *stored = self->runs[run]->stored_metrics;

  for (guint i = places->len; i < stored->len; i++)
    {
      const BallastMetric *metric = stored->pdata[i];

      ballast_index_array_add (places,
                               ballast_trial_builder_add_operand_metric (self->builder, metric->name, metric->combine));
      ballast_merged_values_add_metric (self->values, run, i);
    }

  for (guint i = 0; i < stored->len; i++)
    {
      const BallastMetric *metric = stored->pdata[i];
      BallastMetric *copy = ballast_trial_builder_get_metric (self->builder, ballast_index_at (places, i));

      copy->description = g_strdup (metric->description);
      copy->formula_text = g_strdup (metric->formula_text);
      copy->flags = metric->flags;
      copy->seconds_per_unit = metric->seconds_per_unit;
      copy->decimals = metric->decimals;
      for (guint side = 0; side < G_N_ELEMENTS (copy->formulas); side++)
        if (metric->formulas[side] != NULL)
          copy->formulas[side] = ballast_formula_copy (metric->formulas[side], move_operand, places);
    }
}

static void
add_metrics (BallastMerge *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint run = 0; run < self->n_runs; run++)
    {
      g_ptr_array_add (places, ballast_index_array_new ());
      add_listed_metrics (self, run, taken, places->pdata[run]);
    }
  for (guint run = 0; run < self->n_runs; run++)
    finish_metrics (self, run, places->pdata[run]);
}

static void
copy_metadata (BallastMerge *self, GHashTable *handles)
{
  const BallastMetadata *metadata = self->runs[0]->metadata;

  for (guint key = 0; key < ballast_metadata_count (metadata); key++)
    {
      const char *name = ballast_metadata_get_name (metadata, key);
      const char *shared = ballast_metadata_get_trial_value (metadata, key);
      g_autoptr (GArray) owners = ballast_metadata_list_owners (metadata, key);

      if (shared != NULL && !g_str_has_prefix (name, RUN_KEY))
        ballast_trial_builder_add_metadata (self->builder, BALLAST_NONE, name, shared);
      for (guint i = 0; i < owners->len; i++)
        {
          guint owner = ballast_index_at (owners, i);
          guint handle = ballast_index_table_lookup (handles, GUINT_TO_POINTER (owner));

          if (handle != BALLAST_NONE)
            ballast_trial_builder_add_metadata (self->builder, handle, name,
                                                ballast_metadata_get_value (metadata, key, owner));
        }
    }
}

/* With the first run's metadata and user events. */
static void
add_threads (BallastMerge *self)
{
  const BallastTrial *first = self->runs[0];
  g_autoptr (GHashTable) handles = g_hash_table_new (NULL, NULL);

  if (first->threads->len == 0)
    ballast_trial_builder_set_summary_only (self->builder, first->n_threads);
  for (guint event = 0, n_threads = 0; event < ballast_events_count (first->events); event++)
    {
      const BallastEventRecord *total = ballast_events_get_total (first->events, event, &n_threads);

      ballast_trial_builder_add_event (self->builder, ballast_events_get_name (first->events, event));
      if (first->threads->len == 0)
        ballast_trial_builder_add_event_summary (self->builder, event, total, n_threads);
    }

  for (guint index = 0; index < first->threads->len; index++)
    {
      const BallastThread *at = &g_array_index (first->threads, BallastThread, index);

      for (guint i = 0, event = 0; i < ballast_events_count_records (first->events, at->arrival); i++)
        {
          const BallastEventRecord *record = ballast_events_get_record (first->events, at->arrival, i, &event);

          ballast_trial_builder_add_event_record (self->builder, event, record);
        }
      ballast_index_table_insert (
          handles, GUINT_TO_POINTER (at->handle),
          ballast_trial_builder_append_thread (self->builder, at->kind, at->rank, at->context, at->number));
    }
  copy_metadata (self, handles);
}

static void
copy_summaries (BallastMerge *self)
{
  BallastTrial *trial = ballast_trial_builder_peek (self->builder);

  for (guint column = 0; column < ballast_column_count (trial->stored_metrics->len); column++)
    for (guint slot = 0; slot < self->n_slots; slot++)
      {
        BallastOrigin origin = ballast_merged_values_locate (self->values, slot, column);
        BallastSummary summary = { NAN, NAN, NAN, NAN, 0, BALLAST_NONE };

        if (origin.slot == BALLAST_NONE)
          continue;
        if (origin.slot != BALLAST_UNKNOWN_SLOT)
          {
            summary = ballast_summaries_get (origin.run->summaries, origin.slot, origin.column);
            summary.sum = ballast_trial_get_sum (origin.run, origin.slot, origin.column);
          }
        ballast_summaries_set (trial->summaries, slot, column, &summary);
      }
}

static void
note_what_is_left_out (BallastMerge *self)
{
  gboolean has_events = FALSE;
  gboolean has_signatures = FALSE;
  gboolean has_derived = FALSE;

  for (guint run = 0; run < self->n_runs; run++)
    {
      BallastTrial *trial = self->runs[run];

      has_events |= run > 0 && ballast_trial_get_n_events (trial) > 0;
      has_signatures |= ballast_trial_get_n_signatures (trial) > 0;
      has_derived |= trial->metrics->len > ballast_trial_get_original (trial)->metrics->len;
      for (const char *const *notice = ballast_trial_get_notices (trial); *notice != NULL; notice++)
        ballast_trial_builder_add_notice (self->builder, "%s: %s", get_label (self, run), *notice);
    }

  if (has_events)
    ballast_trial_builder_add_notice (self->builder, "%s", _ ("Only the first run’s user events are kept."));
  if (has_signatures)
    ballast_trial_builder_add_notice (self->builder, "%s", _ ("A merged trial has no signatures."));
  if (has_derived)
    ballast_trial_builder_add_notice (self->builder, "%s",
                                      _ ("Derived metrics are left out. Derive them again after merging."));
}

static const char runs_key[] = "ballast-translated-runs";

static void
keep_runs (BallastMerge *self)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint run = 0; run < self->n_runs; run++)
    g_ptr_array_add (runs, g_object_ref (self->runs[run]));
  g_object_set_data_full (G_OBJECT (ballast_trial_builder_peek (self->builder)), runs_key, runs,
                          (GDestroyNotify) g_ptr_array_unref);
}

GPtrArray *
ballast_merge_get_translated_runs (BallastTrial *merged)
{
  return g_object_get_data (G_OBJECT (merged), runs_key);
}

static BallastTrial *
build (BallastMerge *self, GError **error)
{
  BallastTrial *first = self->runs[0];
  g_autofree char *name = g_strjoinv (" + ", self->comparison->labels);

  ballast_trial_builder_set_origin (self->builder, first->path, name, first->format, first->format_title);
  ballast_trial_builder_set_source_folder (self->builder, first->source_folder);
  ballast_trial_builder_set_has_calls (self->builder, first->has_calls);
  add_threads (self);
  add_metrics (self);
  if (!ballast_merge_add_scopes (self))
    ballast_trial_builder_add_notice (
        self->builder, "%s",
        _ ("The runs’ call paths were recorded or cut differently, so the merged trial has only the Flat view."));
  if (self->n_slots == 0)
    {
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE, _ ("The runs hold no values."));
      return NULL;
    }

  ballast_merge_note_differences (self);
  note_what_is_left_out (self);
  if (first->threads->len > 0)
    ballast_trial_builder_set_values (self->builder, BALLAST_VALUES (self->values), first->lacks_threads);
  ballast_trial_builder_seal (self->builder);
  copy_summaries (self);

  for (guint run = 0; run < self->n_runs; run++)
    {
      if (!ballast_trial_check_values (self->runs[run], error))
        return NULL;
      ballast_pack_add_inputs (ballast_trial_builder_peek (self->builder), self->runs[run]);
    }
  if (!ballast_locale_is_plain () && ballast_trial_builder_peek (self->builder)->notices->len > 0)
    keep_runs (self);
  return ballast_trial_builder_finish (self->builder);
}

/**
 * ballast_trial_merge:
 * @runs: (array length=n_runs): runs of one program on the same threads, without a filter, focus or choice of threads
 * @n_runs: their number, at least two
 * @error: return location for an error
 *
 * Makes one trial with the metrics of all runs. A metric whose name an earlier run has becomes `NAME (run 2)`. Calls,
 * metadata and user events are the first run's. The trial's notices say where the runs disagree.
 *
 * Returns: (transfer full): the trial, or %NULL with @error set
 */
BallastTrial *
ballast_trial_merge (BallastTrial **runs, guint n_runs, GError **error)
{
  gboolean are_trials = n_runs >= 2;

  for (guint run = 0; run < n_runs; run++)
    are_trials &= BALLAST_IS_TRIAL (runs[run]);
  if (!are_trials)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, _ ("Give two or more trials."));
      return NULL;
    }
  for (guint run = 0; run < n_runs; run++)
    if (runs[run]->is_filtered || runs[run]->n_chosen > 0)
      {
        g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNSUPPORTED,
                     _ ("“%s” has a filter, a focus or a choice of threads. Merge whole runs, and narrow the result."),
                     runs[run]->name);
        return NULL;
      }

  g_autoptr (BallastComparison) comparison = ballast_comparison_new (runs, n_runs);
  g_autoptr (BallastTrialBuilder) builder = ballast_trial_builder_new ();
  g_autoptr (BallastMergedValues) values = ballast_merged_values_new (runs, n_runs);
  g_autoptr (GArray) sources = ballast_index_array_new ();
  BallastMerge self = { runs, n_runs, comparison, builder, values, .sources = sources };

  return check_runs (&self, error) ? build (&self, error) : NULL;
}
