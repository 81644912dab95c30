#pragma once

#include "model/ballast-metric-private.h"
#include "model/ballast-trial-private.h"

G_BEGIN_DECLS

/*
 * What a reader fills. The order of work:
 *
 *  1. Metrics, all before the first value.
 *  2. Slots, threads, metadata, user events and values, in any order; each thread's values in one go.
 *  3. ballast_trial_builder_seal(), which gives the threads their final order.
 *  4. Computed slots, and ballast_trial_builder_set_total().
 *
 * Symbols, scopes and notices may come at any time. Text is copied, and need not be valid UTF-8.
 */
typedef struct _BallastTrialBuilder BallastTrialBuilder;

BallastTrialBuilder *ballast_trial_builder_new (void);
void ballast_trial_builder_free (BallastTrialBuilder *self);
BallastTrial *ballast_trial_builder_finish (BallastTrialBuilder *self);

/* In bytes, for a symbol's texts, a metric and a user event. */
#define BALLAST_MAX_NAME_SIZE (1 << 20)

/* Fails if a name was longer. The builder must not be finished then. */
gboolean ballast_trial_builder_check_names (BallastTrialBuilder *self, GError **error);

/* The trial as far as it is built. */
BallastTrial *ballast_trial_builder_peek (BallastTrialBuilder *self);

/* @path is the file or folder that is the whole profile. @format and @format_title are static strings. */
void ballast_trial_builder_set_origin (BallastTrialBuilder *self, const char *path, const char *name,
                                       const char *format, const char *format_title);

/* A whole sentence on what was skipped or is doubtful. */
void ballast_trial_builder_add_notice (BallastTrialBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

guint ballast_trial_builder_add_metric (BallastTrialBuilder *self, const char *name, const char *unit,
                                        BallastCombine combine);

/* A column that only formulas read. These come after all the other metrics. Returns its index among the stored ones. */
guint ballast_trial_builder_add_operand_metric (BallastTrialBuilder *self, const char *name, BallastCombine combine);

/* To fill in what ballast-metric-private.h has beyond a name and a unit. */
BallastMetric *ballast_trial_builder_get_metric (BallastTrialBuilder *self, guint metric);
void ballast_trial_builder_set_source_folder (BallastTrialBuilder *self, const char *path);
void ballast_trial_builder_set_has_calls (BallastTrialBuilder *self, gboolean has_calls);

/* The same id gives the same handle. A thread whose values are never begun is left out of the trial. */
guint ballast_trial_builder_add_thread (BallastTrialBuilder *self, guint rank, guint context, guint number);

/* With BALLAST_NONE for @thread, the value is the whole trial's. A thread's own value wins; so does a later one. */
void ballast_trial_builder_add_metadata (BallastTrialBuilder *self, guint thread, const char *name, const char *value);

guint ballast_trial_builder_add_slot (BallastTrialBuilder *self);

/* Keeps a TAU timer's spelling, so that it can be written again. Every call makes a new timer. */
guint ballast_trial_builder_add_timer (BallastTrialBuilder *self, const char *name, const char *groups, guint slot);
void ballast_trial_builder_set_timer_groups (BallastTrialBuilder *self, guint timer, const char *groups);

/* The same name gives the same index. */
guint ballast_trial_builder_add_event (BallastTrialBuilder *self, const char *name);

/* Returns FALSE if the thread already has its values. */
gboolean ballast_trial_builder_begin_thread (BallastTrialBuilder *self, guint thread);

/* @record has a value for each column (see ballast-columns-private.h). Records of one slot add up; zeros say nothing.
 */
void ballast_trial_builder_add_values (BallastTrialBuilder *self, guint slot, const double *record);
void ballast_trial_builder_add_event_record (BallastTrialBuilder *self, guint event, const BallastEventRecord *record);
void ballast_trial_builder_end_thread (BallastTrialBuilder *self);

/*
 * For a profile with statistics alone: it had @n_threads threads (0 if it does not say), of which nothing more is
 * known. Only the trial's own metadata is kept. A second summary of one slot and column adds to the sum, and makes the
 * other figures unknown.
 */
void ballast_trial_builder_set_summary_only (BallastTrialBuilder *self, guint n_threads);
void ballast_trial_builder_add_summary (BallastTrialBuilder *self, guint slot, guint column,
                                        const BallastSummary *summary);
void ballast_trial_builder_add_event_summary (BallastTrialBuilder *self, guint event, const BallastEventRecord *record,
                                              guint n_threads);

/*
 * For a profile that keeps its sums apart from its threads' values. Threads are appended in their final order, and may
 * share an id; the result is a handle. @lacks_threads says that the sums are over more threads than these. Without
 * threads, ballast_trial_builder_set_summary_only() gives their number, if the profile has it.
 */
guint ballast_trial_builder_append_thread (BallastTrialBuilder *self, BallastThreadKind kind, guint rank, guint context,
                                           guint number);
void ballast_trial_builder_set_values (BallastTrialBuilder *self, BallastValues *values, gboolean lacks_threads);

void ballast_trial_builder_seal (BallastTrialBuilder *self);

/*
 * Reading and adding slots after the seal. Threads are final indexes, as guint32 in ascending order. A profile with
 * statistics alone behaves here as one thread that holds the sums.
 */
guint ballast_trial_builder_count_threads (BallastTrialBuilder *self);
GArray *ballast_trial_builder_list_threads (BallastTrialBuilder *self, guint slot);
gboolean ballast_trial_builder_get_record (BallastTrialBuilder *self, guint slot, guint thread, double *record);
guint ballast_trial_builder_add_computed_slot (BallastTrialBuilder *self, const guint32 *threads, const double *records,
                                               guint n_threads);

/* The slot whose inclusive values are each thread's total. */
void ballast_trial_builder_set_total (BallastTrialBuilder *self, guint slot);

/*
 * One signature for a slot, a metric and a thread's handle, at any time. The segments' x is in seconds since the run
 * began. A trial with signatures also needs the run's length in seconds, and the tolerance that they were fitted with.
 */
void ballast_trial_builder_add_signature (BallastTrialBuilder *self, guint slot, guint metric, guint thread,
                                          const BallastSegment *segments, guint n_segments);
void ballast_trial_builder_set_time_span (BallastTrialBuilder *self, double duration, double tolerance);

/* Says that the profile comes with a trace that gives no signatures. */
void ballast_trial_builder_set_has_unread_trace (BallastTrialBuilder *self, gboolean has_unread_trace);

/* For a reader that learns only at the end when the run began: the x of all segments so far were on this clock. */
void ballast_trial_builder_convert_times (BallastTrialBuilder *self, double start, double ticks_per_second);

/* Copies @symbol and its text. Every call makes a new symbol. */
guint ballast_trial_builder_add_symbol (BallastTrialBuilder *self, const BallastSymbol *symbol);

/* @parent is a scope or a BallastAccount. @slot is BALLAST_NONE where the file has no values. */
guint ballast_trial_builder_add_scope (BallastTrialBuilder *self, guint parent, guint symbol, guint slot,
                                       BallastKind kind);

/* Where the frame @scope was called, in the file of the scope above it. */
void ballast_trial_builder_set_call_line (BallastTrialBuilder *self, guint scope, guint line);

/* Says that the callees of @scope are known only over all callers: they are the children of @tail. */
void ballast_trial_builder_link_scope (BallastTrialBuilder *self, guint scope, guint tail);

/* Says that the file keeps only the last @depth frames of each call path. */
void ballast_trial_builder_set_path_depth (BallastTrialBuilder *self, guint depth);

/* Says that a scope's children are all that ran during it, and not its callees. */
void ballast_trial_builder_set_has_phases (BallastTrialBuilder *self, gboolean has_phases);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTrialBuilder, ballast_trial_builder_free)

G_END_DECLS
