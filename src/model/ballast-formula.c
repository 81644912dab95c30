#include "model/ballast-formula-private.h"

#include "model/ballast-arrays-private.h"
#include "model/ballast-formula-copy-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_STEPS 10000
#define MAX_STACK 512
#define ANY G_MAXUINT

/* The steps are in postfix order. */
typedef struct
{
  const BallastFunction *function; /* NULL for a number or an operand */
  double number;
  guint32 operand; /* a position among the codes, or BALLAST_NONE */
  guint32 n_arguments;
} Step;

struct _BallastFormula
{
  GArray *steps;
  GArray *codes;
  guint height;
  guint max_height;
};

#define DEFINE_FUNCTION(name, expression)                                                                              \
  static double apply_##name (const double *x, guint n) { return (expression); }

/* clang-format off */
DEFINE_FUNCTION (add, n == 1 ? x[0] : x[0] + x[1])
DEFINE_FUNCTION (subtract, n == 1 ? -x[0] : x[0] - x[1])
DEFINE_FUNCTION (multiply, x[0] * x[1])
DEFINE_FUNCTION (divide, x[1] != 0 ? x[0] / x[1] : NAN)
DEFINE_FUNCTION (less, x[0] < x[1])
DEFINE_FUNCTION (at_most, x[0] <= x[1])
DEFINE_FUNCTION (greater, x[0] > x[1])
DEFINE_FUNCTION (at_least, x[0] >= x[1])
DEFINE_FUNCTION (equal, x[0] == x[1])
DEFINE_FUNCTION (unequal, x[0] != x[1])
DEFINE_FUNCTION (not, x[0] == 0)
DEFINE_FUNCTION (and, x[0] == 0 || x[1] == 0 ? 0 : isnan (x[0]) || isnan (x[1]) ? NAN : 1)
DEFINE_FUNCTION (or, fabs (x[0]) > 0 || fabs (x[1]) > 0 ? 1 : isnan (x[0]) || isnan (x[1]) ? NAN : 0)
DEFINE_FUNCTION (if, isnan (x[0]) ? NAN : x[0] != 0 ? x[1] : x[2])
DEFINE_FUNCTION (pow, pow (x[0], x[1]))
DEFINE_FUNCTION (sqrt, sqrt (x[0]))
DEFINE_FUNCTION (abs, fabs (x[0]))
DEFINE_FUNCTION (sign, (x[0] > 0) - (x[0] < 0))
DEFINE_FUNCTION (ceil, ceil (x[0]))
DEFINE_FUNCTION (floor, floor (x[0]))
DEFINE_FUNCTION (round, round (x[0]))
DEFINE_FUNCTION (mod, fmod (x[0], x[1]))
DEFINE_FUNCTION (exp, exp (x[0]))
DEFINE_FUNCTION (ln, log (x[0]))
DEFINE_FUNCTION (lg, log2 (x[0]))
DEFINE_FUNCTION (log, n == 1 ? log10 (x[0]) : x[1] > 0 ? log2 (x[0]) / log2 (x[1]) : NAN)
/* clang-format on */

static double
apply_sum (const double *x, guint n)
{
  double sum = 0;

  for (guint i = 0; i < n; i++)
    sum += x[i];
  return sum;
}

static double
apply_avg (const double *x, guint n)
{
  return apply_sum (x, n) / n;
}

static double
apply_min (const double *x, guint n)
{
  double least = x[0];

  for (guint i = 1; i < n; i++)
    least = MIN (least, x[i]);
  return least;
}

static double
apply_max (const double *x, guint n)
{
  double most = x[0];

  for (guint i = 1; i < n; i++)
    most = MAX (most, x[i]);
  return most;
}

static double
apply_stdev (const double *x, guint n)
{
  double mean = apply_avg (x, n);
  double squares = 0;

  for (guint i = 0; i < n; i++)
    squares += (x[i] - mean) * (x[i] - mean);
  return sqrt (squares / n);
}

static const BallastFunction built_in[] = {
  { "+", 1, 2, apply_add },
  { "-", 1, 2, apply_subtract },
  { "*", 2, 2, apply_multiply },
  { "/", 2, 2, apply_divide },
  { "^", 2, 2, apply_pow },
  { "<", 2, 2, apply_less },
  { "<=", 2, 2, apply_at_most },
  { ">", 2, 2, apply_greater },
  { ">=", 2, 2, apply_at_least },
  { "==", 2, 2, apply_equal },
  { "!=", 2, 2, apply_unequal },
  { "!", 1, 1, apply_not },
  { "&&", 2, 2, apply_and, TRUE },
  { "||", 2, 2, apply_or, TRUE },
  { "if", 3, 3, apply_if, TRUE },
  { "min", 1, ANY, apply_min },
  { "max", 1, ANY, apply_max },
  { "sum", 1, ANY, apply_sum },
  { "avg", 1, ANY, apply_avg },
  { "stdev", 1, ANY, apply_stdev },
  { "pow", 2, 2, apply_pow },
  { "sqrt", 1, 1, apply_sqrt },
  { "abs", 1, 1, apply_abs },
  { "sign", 1, 1, apply_sign },
  { "ceil", 1, 1, apply_ceil },
  { "floor", 1, 1, apply_floor },
  { "round", 1, 1, apply_round },
  { "mod", 2, 2, apply_mod },
  { "exp", 1, 1, apply_exp },
  { "ln", 1, 1, apply_ln },
  { "lg", 1, 1, apply_lg },
  { "log2", 1, 1, apply_lg },
  { "log", 1, 2, apply_log },
  { "log10", 1, 1, apply_log },
  { NULL },
};

const BallastFunction *
ballast_formula_find_function (const BallastDialect *dialect, const char *name)
{
  const BallastFunction *tables[] = { dialect->functions, built_in };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const BallastFunction *function = tables[i]; function != NULL && function->name != NULL; function++)
      if (g_ascii_strcasecmp (function->name, name) == 0)
        return function;
  return NULL;
}

BallastFormula *
ballast_formula_new (void)
{
  BallastFormula *self = g_new0 (BallastFormula, 1);

  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  self->codes = ballast_index_array_new ();
  return self;
}

void
ballast_formula_free (BallastFormula *self)
{
  g_array_unref (self->steps);
  g_array_unref (self->codes);
  g_free (self);
}

static void
push_step (BallastFormula *self, Step step)
{
  g_array_append_val (self->steps, step);
  self->height = self->height + 1 - step.n_arguments;
  self->max_height = MAX (self->max_height, self->height);
}

void
ballast_formula_push_operand (BallastFormula *self, guint32 code)
{
  guint position = 0;

  while (position < self->codes->len && ballast_index_at (self->codes, position) != code)
    position++;
  if (position == self->codes->len)
    ballast_index_array_add (self->codes, code);
  push_step (self, (Step){ .operand = position });
}

void
ballast_formula_push_number (BallastFormula *self, double number)
{
  push_step (self, (Step){ .number = number, .operand = BALLAST_NONE });
}

void
ballast_formula_push_call (BallastFormula *self, const BallastFunction *function, guint n_arguments)
{
  push_step (self, (Step){ function, .operand = BALLAST_NONE, .n_arguments = n_arguments });
}

void
ballast_formula_push_formula (BallastFormula *self, const BallastFormula *other, guint32 added_bits)
{
  for (guint i = 0; i < other->steps->len; i++)
    {
      Step step = g_array_index (other->steps, Step, i);

      if (step.operand != BALLAST_NONE)
        ballast_formula_push_operand (self, ballast_index_at (other->codes, step.operand) | added_bits);
      else
        push_step (self, step);
    }
}

BallastFormula *
ballast_formula_copy (const BallastFormula *self, guint32 (*translate) (guint32 code, gpointer data), gpointer data)
{
  BallastFormula *copy = ballast_formula_new ();

  ballast_formula_push_formula (copy, self, 0);
  for (guint i = 0; i < copy->codes->len; i++)
    g_array_index (copy->codes, guint32, i) = translate (ballast_index_at (copy->codes, i), data);
  return copy;
}

gboolean
ballast_formula_check_size (const BallastFormula *self, GError **error)
{
  return (self->steps->len <= MAX_STEPS && self->max_height <= MAX_STACK &&
          self->codes->len <= BALLAST_MAX_FORMULA_OPERANDS) ||
         ballast_formula_fail (error,
                               _ ("The formula is too large. It may have %1$'d steps, %2$d different operands, and "
                                  "%3$d values that wait for an operator or a closing bracket."),
                               MAX_STEPS, BALLAST_MAX_FORMULA_OPERANDS, MAX_STACK);
}

const guint32 *
ballast_formula_get_operands (const BallastFormula *self, guint *n_operands)
{
  *n_operands = self->codes->len;
  return (const guint32 *) self->codes->data;
}

static BallastFormulaShape
combine_shapes (const Step *step, const BallastFormulaShape *arguments)
{
  double (*apply) (const double *, guint) = step->function->apply;
  BallastFormulaShape widest = BALLAST_FORMULA_CONSTANT;
  guint n_constants = 0;

  for (guint i = 0; i < step->n_arguments; i++)
    {
      widest = MAX (widest, arguments[i]);
      n_constants += arguments[i] == BALLAST_FORMULA_CONSTANT;
    }

  if (widest == BALLAST_FORMULA_CONSTANT ||
      (n_constants == 0 && (apply == apply_add || apply == apply_subtract || apply == apply_sum)))
    return widest;
  if ((apply == apply_multiply && n_constants == 1) ||
      (apply == apply_divide && arguments[1] == BALLAST_FORMULA_CONSTANT))
    return MAX (widest, BALLAST_FORMULA_LINEAR);
  return BALLAST_FORMULA_OTHER;
}

BallastFormulaShape
ballast_formula_get_shape (const BallastFormula *self)
{
  BallastFormulaShape stack[MAX_STACK] = { 0 };
  guint height = 0;

  for (guint i = 0; i < self->steps->len; i++)
    {
      const Step *step = &g_array_index (self->steps, Step, i);

      height -= step->n_arguments;
      if (step->function != NULL)
        stack[height] = combine_shapes (step, stack + height);
      else
        stack[height] = step->operand != BALLAST_NONE ? BALLAST_FORMULA_SUM : BALLAST_FORMULA_CONSTANT;
      height++;
    }
  return stack[0];
}

static double
call (const Step *step, const double *arguments)
{
  for (guint i = 0; i < step->n_arguments && !step->function->accepts_unknown; i++)
    if (isnan (arguments[i]))
      return NAN;
  return step->function->apply (arguments, step->n_arguments);
}

double
ballast_formula_evaluate (const BallastFormula *self, const double *values)
{
  double *stack = g_newa0 (double, self->max_height + 1);
  guint height = 0;

  for (guint i = 0; i < self->steps->len; i++)
    {
      const Step *step = &g_array_index (self->steps, Step, i);
      double value = step->number;

      height -= step->n_arguments;
      if (step->function != NULL)
        value = call (step, stack + height);
      else if (step->operand != BALLAST_NONE)
        value = values[step->operand];
      stack[height++] = isfinite (value) ? value : NAN;
    }

  /* Adding zero turns -0 into 0. */
  return stack[0] + 0.0;
}

/* These numbers are stored. */
typedef enum
{
  STEP_NUMBER,
  STEP_OPERAND,
  STEP_BUILT_IN_CALL,
  STEP_DIALECT_CALL,
  N_STEP_KINDS,
} StepKind;

static const BallastDialect no_dialect = { NULL };

void
ballast_formula_pack (const BallastFormula *self, const BallastDialect *dialect, BallastPacker *packer)
{
  ballast_pack_number (packer, self->steps->len);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const Step *step = &g_array_index (self->steps, Step, i);

      if (step->function != NULL)
        {
          gboolean is_built_in = step->function == ballast_formula_find_function (&no_dialect, step->function->name);

          g_assert (is_built_in || step->function == ballast_formula_find_function (dialect, step->function->name));
          ballast_pack_number (packer, is_built_in ? STEP_BUILT_IN_CALL : STEP_DIALECT_CALL);
          ballast_pack_text (packer, step->function->name);
          ballast_pack_number (packer, step->n_arguments);
        }
      else if (step->operand != BALLAST_NONE)
        {
          ballast_pack_number (packer, STEP_OPERAND);
          ballast_pack_number (packer, ballast_index_at (self->codes, step->operand));
        }
      else
        {
          ballast_pack_number (packer, STEP_NUMBER);
          ballast_pack_double (packer, step->number);
        }
    }
}

static void
unpack_call (BallastFormula *self, const BallastDialect *dialect, BallastUnpacker *unpacker)
{
  const BallastFunction *function = ballast_formula_find_function (dialect, ballast_unpack_text (unpacker));
  guint n_arguments = ballast_unpack_below (unpacker, self->height + 1);

  if (ballast_unpacker_require (unpacker, function != NULL && n_arguments >= function->min_arguments &&
                                              n_arguments <= function->max_arguments))
    ballast_formula_push_call (self, function, n_arguments);
}

BallastFormula *
ballast_formula_unpack (const BallastDialect *dialect, BallastUnpacker *unpacker)
{
  BallastFormula *self = ballast_formula_new ();
  guint n_steps = ballast_unpack_below (unpacker, MAX_STEPS + 1);

  for (guint i = 0; i < n_steps; i++)
    {
      StepKind kind = ballast_unpack_below (unpacker, N_STEP_KINDS);

      if (kind == STEP_NUMBER)
        ballast_formula_push_number (self, ballast_unpack_double (unpacker));
      else if (kind == STEP_OPERAND)
        ballast_formula_push_operand (self, ballast_unpack_number (unpacker));
      else
        unpack_call (self, kind == STEP_DIALECT_CALL ? dialect : &no_dialect, unpacker);
    }
  ballast_unpacker_require (unpacker, self->height == 1 && ballast_formula_check_size (self, NULL));
  return self;
}
