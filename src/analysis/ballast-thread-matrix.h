#pragma once

#include "analysis/ballast-analysis.h"
#include "analysis/ballast-variable.h"

G_BEGIN_DECLS

/**
 * BALLAST_DEFAULT_N_PROCEDURES:
 *
 * How many procedures a matrix names, unless the user asks for another number.
 */
#define BALLAST_DEFAULT_N_PROCEDURES 16

/*
 * The exclusive cost of the costliest procedures on each chosen thread. Whatever is left of a thread's total is one
 * more procedure, the last, which has no symbol. Immutable.
 */
#define BALLAST_TYPE_THREAD_MATRIX (ballast_thread_matrix_get_type ())
BALLAST_EXPORT
G_DECLARE_FINAL_TYPE (BallastThreadMatrix, ballast_thread_matrix, BALLAST, THREAD_MATRIX, GObject)

/* Fails with %BALLAST_ERROR_UNAVAILABLE, and a sentence for the user, without per-thread values. Safe in any thread. */
BALLAST_EXPORT BallastThreadMatrix *ballast_thread_matrix_new (BallastAnalysis *analysis, guint max_procedures,
                                                               GCancellable *cancellable, GError **error);
BALLAST_EXPORT BallastAnalysis *ballast_thread_matrix_get_analysis (BallastThreadMatrix *self);

/* The indexes of its threads, ascending. */
BALLAST_EXPORT const guint *ballast_thread_matrix_get_threads (BallastThreadMatrix *self, guint *n_threads);

BALLAST_EXPORT guint ballast_thread_matrix_get_n_procedures (BallastThreadMatrix *self);
BALLAST_EXPORT guint ballast_thread_matrix_get_symbol (BallastThreadMatrix *self, guint procedure);
BALLAST_EXPORT const char *ballast_thread_matrix_get_name (BallastThreadMatrix *self, guint procedure);
BALLAST_EXPORT BallastActivity ballast_thread_matrix_get_activity (BallastThreadMatrix *self, guint procedure);
BALLAST_EXPORT BallastSeries *ballast_thread_matrix_get_series (BallastThreadMatrix *self, guint procedure);
BALLAST_EXPORT BallastVariable *ballast_thread_matrix_dup_variable (BallastThreadMatrix *self, guint procedure);

/* What a histogram (@x) and a scatter plot (both) show at first: the most uneven work, and what best mirrors it. */
BALLAST_EXPORT void ballast_thread_matrix_suggest_pair (BallastThreadMatrix *self, guint *x, guint *y);

G_END_DECLS
