#pragma once

#include "model/ballast-metric.h"

G_BEGIN_DECLS

/**
 * BallastEventValues:
 * @count: how often the event was triggered
 * @min: the least value
 * @max: the greatest value
 * @mean: the mean value of a trigger
 * @stddev: the standard deviation of the values
 * @sum: the sum of all values
 * @n_threads: how many threads triggered it
 *
 * A user event on one thread or on all. A figure that the profile does not hold is NaN.
 */
typedef struct
{
  double count;
  double min;
  double max;
  double mean;
  double stddev;
  double sum;
  guint n_threads;
} BallastEventValues;

/**
 * BallastThreadKind:
 * @BALLAST_THREAD_CPU: a thread of a process
 * @BALLAST_THREAD_GPU: a stream of a GPU
 */
typedef enum
{
  BALLAST_THREAD_CPU,
  BALLAST_THREAD_GPU,
} BallastThreadKind;

#define BALLAST_TYPE_TRIAL (ballast_trial_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastTrial, ballast_trial, BALLAST, TRIAL, GObject)

BALLAST_EXPORT const char *ballast_trial_get_name (BallastTrial *self);
BALLAST_EXPORT const char *ballast_trial_get_path (BallastTrial *self);
BALLAST_EXPORT const char *ballast_trial_get_source_folder (BallastTrial *self);
BALLAST_EXPORT const char *ballast_trial_get_format (BallastTrial *self);
BALLAST_EXPORT const char *ballast_trial_get_format_title (BallastTrial *self);
BALLAST_EXPORT const char *const *ballast_trial_get_notices (BallastTrial *self);

/* The trial as it was read: without filter, focus, choice of threads and derived metrics. */
BALLAST_EXPORT BallastTrial *ballast_trial_get_original (BallastTrial *self);

/* A stored trial's values are read when needed, and are NaN where that fails. This says whether and why it did. */
BALLAST_EXPORT gboolean ballast_trial_check_values (BallastTrial *self, GError **error);

BALLAST_EXPORT guint ballast_trial_get_n_metrics (BallastTrial *self);
BALLAST_EXPORT BallastMetric *ballast_trial_get_metric (BallastTrial *self, guint metric);
BALLAST_EXPORT guint ballast_trial_get_default_metric (BallastTrial *self);
BALLAST_EXPORT guint ballast_trial_find_metric (BallastTrial *self, const char *name, GError **error);
BALLAST_EXPORT guint ballast_trial_find_thread (BallastTrial *self, guint index, GError **error);
BALLAST_EXPORT gboolean ballast_trial_has_thread_values (BallastTrial *self, guint metric);
BALLAST_EXPORT gboolean ballast_trial_has_statistic (BallastTrial *self, guint metric, BallastStatistic statistic);
BALLAST_EXPORT gboolean ballast_trial_is_metric_empty (BallastTrial *self, guint metric);
BALLAST_EXPORT gboolean ballast_trial_has_calls (BallastTrial *self);
BALLAST_EXPORT gboolean ballast_trial_has_phases (BallastTrial *self);
BALLAST_EXPORT double ballast_trial_get_total (BallastTrial *self, const BallastMeasure *measure);
BALLAST_EXPORT BallastStatistic ballast_trial_resolve_statistic (BallastTrial *self, const BallastMeasure *measure);
BALLAST_EXPORT char *ballast_trial_describe_measure (BallastTrial *self, const BallastMeasure *measure);

/* A trial with one more metric, the last. Its symbols, threads and other metrics keep their indexes. */
BALLAST_EXPORT BallastTrial *ballast_trial_derive (BallastTrial *self, const char *name, const char *formula,
                                                   guint *error_position, GError **error);
BALLAST_EXPORT char *ballast_trial_rename_in_formula (BallastTrial *self, const char *formula, guint metric,
                                                      const char *name);
BALLAST_EXPORT gboolean ballast_trial_can_name_metric (BallastTrial *self, guint metric);
BALLAST_EXPORT char *ballast_trial_spell_out_formula (BallastTrial *self, const char *formula);
BALLAST_EXPORT char **ballast_trial_suggest_metrics (BallastTrial *self);

/* Threads count from 0, in ascending order of (rank, context, thread). Their number is 0 if the profile does not say.
 */
BALLAST_EXPORT guint ballast_trial_get_n_threads (BallastTrial *self);
BALLAST_EXPORT guint ballast_trial_get_n_listed_threads (BallastTrial *self);
BALLAST_EXPORT void ballast_trial_get_thread_id (BallastTrial *self, guint thread, guint *rank, guint *context,
                                                 guint *number);

/*
 * A trial whose statistics are over these threads alone. All threads keep their indexes; in a series, the others have
 * NaN. @text is a list such as "0-15,99". Fails for a profile without per-thread values.
 */
BALLAST_EXPORT BallastTrial *ballast_trial_choose_threads (BallastTrial *self, const guint *threads, guint n_threads,
                                                           GError **error);
BALLAST_EXPORT GArray *ballast_trial_parse_threads (BallastTrial *self, const char *text, GError **error);
BALLAST_EXPORT guint ballast_trial_get_n_chosen_threads (BallastTrial *self);
BALLAST_EXPORT gboolean ballast_trial_is_thread_chosen (BallastTrial *self, guint thread);

/* Such as "162 ranks (0, 1, 3, 5 …)", "rank 1" or "all 16 threads". @threads are in ascending order. */
BALLAST_EXPORT char *ballast_trial_describe_threads (BallastTrial *self, const guint *threads, guint n_threads);
BALLAST_EXPORT BallastThreadKind ballast_trial_get_thread_kind (BallastTrial *self, guint thread);
BALLAST_EXPORT char *ballast_trial_dup_thread_label (BallastTrial *self, guint thread);
BALLAST_EXPORT char *ballast_trial_dup_thread_name (BallastTrial *self, guint thread);
BALLAST_EXPORT const char *ballast_trial_get_thread_host (BallastTrial *self, guint thread);

/* A symbol is a piece of code, whatever called it: rows of different views that share one are the same procedure. */
BALLAST_EXPORT guint ballast_trial_get_n_symbols (BallastTrial *self);
BALLAST_EXPORT guint ballast_trial_count_procedures (BallastTrial *self);
BALLAST_EXPORT guint ballast_trial_find_procedure (BallastTrial *self, const char *name, GError **error);
BALLAST_EXPORT const char *ballast_trial_get_symbol_name (BallastTrial *self, guint symbol);
BALLAST_EXPORT const char *ballast_trial_get_symbol_full_name (BallastTrial *self, guint symbol);
BALLAST_EXPORT const char *ballast_trial_get_symbol_file (BallastTrial *self, guint symbol);
BALLAST_EXPORT const char *ballast_trial_get_symbol_module (BallastTrial *self, guint symbol);
BALLAST_EXPORT guint ballast_trial_get_symbol_line (BallastTrial *self, guint symbol);
BALLAST_EXPORT const char *ballast_trial_get_symbol_groups (BallastTrial *self, guint symbol);
BALLAST_EXPORT BallastSymbolFlags ballast_trial_get_symbol_flags (BallastTrial *self, guint symbol);

/* Metadata is a table of keys, sorted by name. With %BALLAST_NONE for the thread, the value is what threads share. */
BALLAST_EXPORT guint ballast_trial_get_n_metadata (BallastTrial *self);
BALLAST_EXPORT const char *ballast_trial_get_metadata_name (BallastTrial *self, guint key);
BALLAST_EXPORT const char *ballast_trial_get_metadata_value (BallastTrial *self, guint key, guint thread);
BALLAST_EXPORT guint ballast_trial_count_metadata_values (BallastTrial *self, guint key);
BALLAST_EXPORT const char *ballast_trial_lookup_metadata (BallastTrial *self, const char *name, guint thread);

/* With %BALLAST_NONE for the thread, a user event's values are over all threads. */
BALLAST_EXPORT guint ballast_trial_get_n_events (BallastTrial *self);
BALLAST_EXPORT const char *ballast_trial_get_event_name (BallastTrial *self, guint event);
BALLAST_EXPORT gboolean ballast_trial_get_event_values (BallastTrial *self, guint event, guint thread,
                                                        BallastEventValues *values);

G_END_DECLS
