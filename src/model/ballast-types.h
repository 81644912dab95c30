#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define BALLAST_EXPORT __attribute__ ((visibility ("default")))

/**
 * BALLAST_NONE:
 *
 * The index of no thread, metric, symbol or row.
 */
#define BALLAST_NONE ((guint) 0xffffffffU)

#define BALLAST_ERROR (ballast_error_quark ())

/**
 * BallastError:
 * @BALLAST_ERROR_NOT_A_PROFILE: the file or folder holds something else
 * @BALLAST_ERROR_DAMAGED: a profile is cut off or breaks the rules of its format
 * @BALLAST_ERROR_UNSUPPORTED: a version or feature that cannot be read
 * @BALLAST_ERROR_LIMIT: the input is past a stated limit
 * @BALLAST_ERROR_NOT_FOUND: the trial has no such metric, thread or scope
 * @BALLAST_ERROR_UNAVAILABLE: the trial does not hold what was asked for
 * @BALLAST_ERROR_FORMULA: a formula or a pattern has a mistake
 */
typedef enum
{
  BALLAST_ERROR_NOT_A_PROFILE,
  BALLAST_ERROR_DAMAGED,
  BALLAST_ERROR_UNSUPPORTED,
  BALLAST_ERROR_LIMIT,
  BALLAST_ERROR_NOT_FOUND,
  BALLAST_ERROR_UNAVAILABLE,
  BALLAST_ERROR_FORMULA,
} BallastError;

/**
 * BallastKind:
 * @BALLAST_KIND_PROCEDURE: a procedure, timer or entry point
 * @BALLAST_KIND_INLINED: an inlined call of a procedure
 * @BALLAST_KIND_LOOP: a loop
 * @BALLAST_KIND_LINE: a line of source
 * @BALLAST_KIND_FILE: a source file
 * @BALLAST_KIND_MODULE: a program or shared library
 */
typedef enum
{
  BALLAST_KIND_PROCEDURE,
  BALLAST_KIND_INLINED,
  BALLAST_KIND_LOOP,
  BALLAST_KIND_LINE,
  BALLAST_KIND_FILE,
  BALLAST_KIND_MODULE,
} BallastKind;

/**
 * BallastBasis:
 * @BALLAST_BASIS_EXACT: the cost of this very row; only such rows add up
 * @BALLAST_BASIS_ALL_CALLERS: the file does not say how the value divides among callers
 * @BALLAST_BASIS_OVERLAY: cost that another row already holds
 */
typedef enum
{
  BALLAST_BASIS_EXACT,
  BALLAST_BASIS_ALL_CALLERS,
  BALLAST_BASIS_OVERLAY,
} BallastBasis;

/**
 * BallastSymbolFlags:
 * @BALLAST_SYMBOL_OVERLAY: counts again what another procedure holds, as samples do
 * @BALLAST_SYMBOL_THROTTLED: measuring stopped during the run, so values are lower bounds
 * @BALLAST_SYMBOL_PHASE: what stands below it ran during it, at any depth
 * @BALLAST_SYMBOL_PLACEHOLDER: stands for no code, and has no row in Flat or Callers
 */
typedef enum /*< flags >*/
{
  BALLAST_SYMBOL_OVERLAY = 1 << 0,
  BALLAST_SYMBOL_THROTTLED = 1 << 1,
  BALLAST_SYMBOL_PHASE = 1 << 2,
  BALLAST_SYMBOL_PLACEHOLDER = 1 << 3,
} BallastSymbolFlags;

/**
 * BallastQuantity:
 * @BALLAST_QUANTITY_INCLUSIVE: the cost of a scope and of all that it calls
 * @BALLAST_QUANTITY_EXCLUSIVE: the scope's own cost
 * @BALLAST_QUANTITY_CALLS: how often it was entered
 * @BALLAST_QUANTITY_CHILD_CALLS: how many calls it made
 * @BALLAST_QUANTITY_PER_CALL: the inclusive cost over the calls
 */
typedef enum
{
  BALLAST_QUANTITY_INCLUSIVE,
  BALLAST_QUANTITY_EXCLUSIVE,
  BALLAST_QUANTITY_CALLS,
  BALLAST_QUANTITY_CHILD_CALLS,
  BALLAST_QUANTITY_PER_CALL,
} BallastQuantity;

/**
 * BallastStatistic:
 * @BALLAST_STATISTIC_SUM: the sum over all threads
 * @BALLAST_STATISTIC_MEAN: the sum over the number of threads
 * @BALLAST_STATISTIC_MIN: the least on any thread
 * @BALLAST_STATISTIC_MAX: the most on any thread
 * @BALLAST_STATISTIC_STDDEV: the standard deviation, dividing by the number of threads
 * @BALLAST_STATISTIC_THREAD: the value on one thread
 *
 * A thread that never ran a scope counts as 0.
 */
typedef enum
{
  BALLAST_STATISTIC_SUM,
  BALLAST_STATISTIC_MEAN,
  BALLAST_STATISTIC_MIN,
  BALLAST_STATISTIC_MAX,
  BALLAST_STATISTIC_STDDEV,
  BALLAST_STATISTIC_THREAD,
} BallastStatistic;

/**
 * BallastMeasure:
 * @metric: the index of a metric of the trial
 * @statistic: how the threads' values become one
 * @thread: the thread's index, for %BALLAST_STATISTIC_THREAD
 *
 * Which of a row's many numbers is wanted.
 */
typedef struct
{
  guint metric;
  BallastStatistic statistic;
  guint thread;
} BallastMeasure;

#define BALLAST_TYPE_MEASURE (ballast_measure_get_type ())

BALLAST_EXPORT GQuark ballast_error_quark (void);
BALLAST_EXPORT GType ballast_measure_get_type (void);
BALLAST_EXPORT BallastMeasure *ballast_measure_new (guint metric, BallastStatistic statistic, guint thread);
BALLAST_EXPORT BallastMeasure *ballast_measure_copy (const BallastMeasure *self);
BALLAST_EXPORT gboolean ballast_measure_equal (const BallastMeasure *self, const BallastMeasure *other);
BALLAST_EXPORT void ballast_measure_free (BallastMeasure *self);
BALLAST_EXPORT const char *ballast_quantity_get_title (BallastQuantity quantity);

G_END_DECLS
