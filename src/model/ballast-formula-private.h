#pragma once

#include "model/ballast-packer-private.h"

G_BEGIN_DECLS

/*
 * A compiled formula. The engine knows numbers, operators and functions; what a name stands for is its caller's
 * business, who gives each one an operand code of their own choice. A result that is not finite is NaN, and so is
 * whatever is computed from NaN.
 */
typedef struct _BallastFormula BallastFormula;

typedef enum
{
  BALLAST_REFERENCE_WORD,   /* calls */
  BALLAST_REFERENCE_BRACED, /* {TIME} */
  BALLAST_REFERENCE_NUMBER, /* $3, @3, #3 */
  BALLAST_REFERENCE_SELF,   /* $$ */
} BallastReferenceForm;

typedef struct
{
  BallastReferenceForm form;
  char sigil; /* '$', '@', '#' or 0 */
  const char *name;
  guint number;
  const char *qualifier; /* "total", "inclusive" or "exclusive" where the reference stands in one; else NULL */
  const char *start;     /* its place in the text, with the sigil */
  const char *end;
} BallastReference;

typedef struct
{
  const char *name;
  guint min_arguments;
  guint max_arguments;
  double (*apply) (const double *arguments, guint n_arguments);
  gboolean accepts_unknown; /* otherwise a NaN argument gives NaN */
} BallastFunction;

typedef struct
{
  /* Says what a reference means, by one call of ballast_formula_push_*(). */
  gboolean (*resolve) (const BallastReference *reference, BallastFormula *formula, gpointer data, GError **error);

  /* Nullable; ends with an empty name. These add to the built-in functions, or take their place. Each operator is a
   * function too, named by its sign. */
  const BallastFunction *functions;
} BallastDialect;

/* What a formula does to its operands. */
typedef enum
{
  BALLAST_FORMULA_CONSTANT,
  BALLAST_FORMULA_SUM,    /* only adds and subtracts them, so it has their unit */
  BALLAST_FORMULA_LINEAR, /* also scales them, so it still adds up over rows */
  BALLAST_FORMULA_OTHER,
} BallastFormulaShape;

/* On failure, @error_position (nullable) is the offset of the fault in characters. */
BallastFormula *ballast_formula_parse (const char *text, const BallastDialect *dialect, gpointer data,
                                       guint *error_position, GError **error);
void ballast_formula_free (BallastFormula *self);

void ballast_formula_push_operand (BallastFormula *self, guint32 code);
void ballast_formula_push_number (BallastFormula *self, double number);

/* Inlines @other, with @added_bits set in each of its operands' codes. */
void ballast_formula_push_formula (BallastFormula *self, const BallastFormula *other, guint32 added_bits);

/* Each code once. */
const guint32 *ballast_formula_get_operands (const BallastFormula *self, guint *n_operands);
BallastFormulaShape ballast_formula_get_shape (const BallastFormula *self);

/* @values stand beside the codes of ballast_formula_get_operands(). */
double ballast_formula_evaluate (const BallastFormula *self, const double *values);

/* The steps themselves, as the text may refer to what only its file knows. @dialect has the functions not built in. */
void ballast_formula_pack (const BallastFormula *self, const BallastDialect *dialect, BallastPacker *packer);
BallastFormula *ballast_formula_unpack (const BallastDialect *dialect, BallastUnpacker *unpacker);

/* Sets a BALLAST_ERROR_FORMULA, and returns FALSE. */
gboolean ballast_formula_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For the parser. */
BallastFormula *ballast_formula_new (void);
const BallastFunction *ballast_formula_find_function (const BallastDialect *dialect, const char *name);
void ballast_formula_push_call (BallastFormula *self, const BallastFunction *function, guint n_arguments);
gboolean ballast_formula_check_size (const BallastFormula *self, GError **error);

#define BALLAST_MAX_FORMULA_OPERANDS 256

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastFormula, ballast_formula_free)

G_END_DECLS
