/* Reads a formula by the shunting-yard method, so that no nesting reaches the C stack. */

#include "model/ballast-formula-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_LENGTH 65536

enum
{
  BRACKET,
  EITHER,
  BOTH,
  NEGATION,
  COMPARISON,
  SUM,
  PRODUCT,
  SIGN,
  POWER,
};

typedef struct
{
  const char *text;
  const char *function;
  guint precedence;
} Operator;

/* A longer sign stands before one that it starts with. */
static const Operator infix_operators[] = {
  { "**", "^", POWER },
  { "^", "^", POWER },
  { "*", "*", PRODUCT },
  { "×", "*", PRODUCT },
  { "/", "/", PRODUCT },
  { "÷", "/", PRODUCT },
  { "+", "+", SUM },
  { "-", "-", SUM },
  { "−", "-", SUM },
  { "<=", "<=", COMPARISON },
  { ">=", ">=", COMPARISON },
  { "==", "==", COMPARISON },
  { "!=", "!=", COMPARISON },
  { "≤", "<=", COMPARISON },
  { "≥", ">=", COMPARISON },
  { "≠", "!=", COMPARISON },
  { "<", "<", COMPARISON },
  { ">", ">", COMPARISON },
  { "&&", "&&", BOTH },
  { "and", "&&", BOTH },
  { "||", "||", EITHER },
  { "or", "||", EITHER },
  { NULL },
};

static const Operator prefix_operators[] = {
  { "-", "-", SIGN }, { "−", "-", SIGN }, { "+", "+", SIGN }, { "!", "!", SIGN }, { "not", "!", NEGATION }, { NULL },
};

/* An operator or an open bracket that waits for what follows it. */
typedef struct
{
  const BallastFunction *function; /* NULL for a plain bracket */
  guint precedence;
  guint n_arguments;
  const char *place;
} Waiting;

typedef struct
{
  const BallastDialect *dialect;
  gpointer data;
  BallastFormula *formula;
  GArray *waiting;
  const char *at; /* after a fault, its place */
  gboolean expects_value;
} Parser;

gboolean
ballast_formula_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BALLAST_ERROR, BALLAST_ERROR_FORMULA, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* Pasted text may hold marks that cannot be seen, such as a byte order mark. */
static const char *
skip_spaces (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)) || g_unichar_type (g_utf8_get_char (text)) == G_UNICODE_FORMAT)
    text = g_utf8_next_char (text);
  return text;
}

static gsize
measure_word (const char *text)
{
  gsize length = 0;

  while (g_ascii_isalnum (text[length]) || text[length] == '_')
    length++;
  return length;
}

static const Operator *
match_operator (const char *text, const Operator *operators)
{
  for (; operators->text != NULL; operators++)
    {
      gsize length = strlen (operators->text);

      if (g_ascii_strncasecmp (text, operators->text, length) == 0 &&
          (!g_ascii_isalpha (*text) || measure_word (text) == length))
        return operators;
    }
  return NULL;
}

static Waiting *
get_last (Parser *self)
{
  return self->waiting->len > 0 ? &g_array_index (self->waiting, Waiting, self->waiting->len - 1) : NULL;
}

static void
wait_for_arguments (Parser *self, const BallastFunction *function, guint precedence, guint n_arguments,
                    const char *next)
{
  Waiting waiting = { function, precedence, n_arguments, self->at };

  g_array_append_val (self->waiting, waiting);
  self->at = next;
  self->expects_value = TRUE;
}

static void
apply_operators (Parser *self, guint least_precedence)
{
  for (Waiting *last = NULL; (last = get_last (self)) != NULL && last->precedence >= least_precedence;)
    {
      ballast_formula_push_call (self->formula, last->function, last->n_arguments);
      g_array_set_size (self->waiting, self->waiting->len - 1);
    }
}

static gboolean
fail_unexpected (Parser *self, GError **error)
{
  if (*self->at == '\0')
    return ballast_formula_fail (error, _ ("The formula ends where a value should follow."));

  g_autofree char *found = g_utf8_substring (self->at, 0, MAX (1, (glong) measure_word (self->at)));

  if (self->expects_value)
    return ballast_formula_fail (error, _ ("A number, a metric or a function should stand here, not “%s”."), found);
  if (*found == '=')
    return ballast_formula_fail (error, _ ("To compare two values, write “==”."));
  return ballast_formula_fail (error, _ ("An operator should stand before “%s”."), found);
}

/* Braces may nest, as they do in some counters' names. */
static const char *
find_closing_brace (const char *open)
{
  guint depth = 0;

  for (const char *at = open; *at != '\0'; at++)
    if (*at == '{')
      depth++;
    else if (*at == '}' && --depth == 0)
      return at;
  return NULL;
}

static gboolean
read_reference (Parser *self, const char *qualifier, GError **error)
{
  BallastReference reference = { .qualifier = qualifier, .start = self->at };
  g_autofree char *name = NULL;
  const char *at = self->at;

  if (*at == '$' || *at == '@' || *at == '#')
    reference.sigil = *at++;

  if (reference.sigil == '$' && *at == '$')
    {
      reference.form = BALLAST_REFERENCE_SELF;
      at++;
    }
  else if (reference.sigil != 0 && g_ascii_isdigit (*at))
    {
      char *end = NULL;
      guint64 number = g_ascii_strtoull (at, &end, 10);

      reference.form = BALLAST_REFERENCE_NUMBER;
      reference.number = MIN (number, G_MAXINT32);
      at = end;
    }
  else if (*at == '{')
    {
      const char *end = find_closing_brace (at);

      if (end == NULL)
        return ballast_formula_fail (error, _ ("This “{” is never closed."));
      reference.form = BALLAST_REFERENCE_BRACED;
      name = g_strstrip (g_strndup (at + 1, end - at - 1));
      at = end + 1;
    }
  else if (measure_word (at) > 0)
    {
      reference.form = BALLAST_REFERENCE_WORD;
      name = g_strndup (at, measure_word (at));
      at += measure_word (at);
    }
  else
    {
      self->at = at;
      return fail_unexpected (self, error);
    }

  reference.name = name;
  reference.end = at;
  if (!self->dialect->resolve (&reference, self->formula, self->data, error))
    return FALSE;
  self->at = at;
  self->expects_value = FALSE;
  return TRUE;
}

static gboolean
read_qualified (Parser *self, const char *qualifier, const char *inside, GError **error)
{
  self->at = skip_spaces (inside);
  if (!read_reference (self, qualifier, error))
    return FALSE;

  self->at = skip_spaces (self->at);
  if (*self->at != ')')
    return ballast_formula_fail (error, _ ("“%s” takes one metric, and nothing else."), qualifier);
  self->at++;
  return TRUE;
}

static gboolean
open_call (Parser *self, const char *inside, GError **error)
{
  static const char *const qualifiers[] = { "total", "inclusive", "exclusive" };
  g_autofree char *name = g_strndup (self->at, measure_word (self->at));
  const BallastFunction *function = ballast_formula_find_function (self->dialect, name);

  for (guint i = 0; i < G_N_ELEMENTS (qualifiers); i++)
    if (g_ascii_strcasecmp (name, qualifiers[i]) == 0)
      return read_qualified (self, qualifiers[i], inside, error);

  if (function == NULL)
    return ballast_formula_fail (
        error, _ ("There is no function “%s”. A metric whose name has brackets goes in braces, as in {%s}."), name,
        "CPUTIME (sec)");

  gboolean is_empty = *skip_spaces (inside) == ')';

  wait_for_arguments (self, function, BRACKET, is_empty ? 0 : 1, inside);
  self->expects_value = !is_empty;
  return TRUE;
}

static gboolean
read_number (Parser *self, GError **error)
{
  char *end = NULL;
  double number = g_ascii_strtod (self->at, &end);

  if (end == self->at)
    return fail_unexpected (self, error);
  if (!isfinite (number))
    return ballast_formula_fail (error, _ ("This number is too large."));

  ballast_formula_push_number (self->formula, number);
  self->at = end;
  self->expects_value = FALSE;
  return TRUE;
}

static gboolean
read_value (Parser *self, GError **error)
{
  const Operator *prefix = match_operator (self->at, prefix_operators);
  const char *after_word = skip_spaces (self->at + measure_word (self->at));

  if (prefix != NULL)
    wait_for_arguments (self, ballast_formula_find_function (self->dialect, prefix->function), prefix->precedence, 1,
                        self->at + strlen (prefix->text));
  else if (*self->at == '(')
    wait_for_arguments (self, NULL, BRACKET, 1, self->at + 1);
  else if (g_ascii_isdigit (*self->at) || *self->at == '.')
    return read_number (self, error);
  else if (measure_word (self->at) > 0 && *after_word == '(')
    return open_call (self, after_word + 1, error);
  else
    return read_reference (self, NULL, error);
  return TRUE;
}

static gboolean
fail_arguments (const BallastFunction *function, GError **error)
{
  guint least = function->min_arguments;

  if (least == function->max_arguments)
    return ballast_formula_fail (
        error, g_dngettext (GETTEXT_PACKAGE, "“%s” takes %u argument.", "“%s” takes %u arguments.", least),
        function->name, least);
  if (function->max_arguments != G_MAXUINT)
    return ballast_formula_fail (error,
                                 g_dngettext (GETTEXT_PACKAGE, "“%s” takes from %u to %u argument.",
                                              "“%s” takes from %u to %u arguments.", function->max_arguments),
                                 function->name, least, function->max_arguments);
  return ballast_formula_fail (
      error,
      g_dngettext (GETTEXT_PACKAGE, "“%s” takes at least %u argument.", "“%s” takes at least %u arguments.", least),
      function->name, least);
}

static gboolean
end_argument (Parser *self, GError **error)
{
  apply_operators (self, EITHER);

  Waiting *open = get_last (self);

  if (*self->at == ',')
    {
      if (open == NULL || open->function == NULL)
        return ballast_formula_fail (
            error, _ ("A comma only separates a function’s arguments. Decimals take a point, as in 1.5."));
      open->n_arguments++;
      self->expects_value = TRUE;
      self->at++;
      return TRUE;
    }

  if (open == NULL)
    return ballast_formula_fail (error, _ ("This “)” closes nothing."));
  if (open->function != NULL)
    {
      if (open->n_arguments < open->function->min_arguments || open->n_arguments > open->function->max_arguments)
        {
          self->at = open->place;
          return fail_arguments (open->function, error);
        }
      ballast_formula_push_call (self->formula, open->function, open->n_arguments);
    }
  g_array_set_size (self->waiting, self->waiting->len - 1);
  self->at++;
  return TRUE;
}

static gboolean
read_operator (Parser *self, GError **error)
{
  const Operator *infix = match_operator (self->at, infix_operators);

  if (*self->at == ',' || *self->at == ')')
    return end_argument (self, error);
  if (infix == NULL)
    return fail_unexpected (self, error);

  /* Powers group from the right. "a < b < c" would silently compare a truth value with c. */
  apply_operators (self, infix->precedence + 1);
  if (infix->precedence == COMPARISON && get_last (self) != NULL && get_last (self)->precedence == COMPARISON)
    return ballast_formula_fail (error, _ ("Comparisons cannot be chained. Join them with “and”."));
  if (infix->precedence != POWER)
    apply_operators (self, infix->precedence);

  wait_for_arguments (self, ballast_formula_find_function (self->dialect, infix->function), infix->precedence, 2,
                      self->at + strlen (infix->text));
  return TRUE;
}

static gboolean
parse (Parser *self, GError **error)
{
  if (strlen (self->at) > MAX_LENGTH)
    return ballast_formula_fail (error, _ ("The formula is too large. It may have %'d bytes."), MAX_LENGTH);
  if (!g_utf8_validate (self->at, -1, NULL))
    return ballast_formula_fail (error, _ ("The formula is not valid UTF-8."));
  if (*skip_spaces (self->at) == '\0')
    return ballast_formula_fail (error, _ ("The formula is empty."));

  while (*(self->at = skip_spaces (self->at)) != '\0' || self->expects_value)
    {
      if (!(self->expects_value ? read_value (self, error) : read_operator (self, error)))
        return FALSE;
      if (!ballast_formula_check_size (self->formula, error))
        return FALSE;
    }

  apply_operators (self, EITHER);
  if (get_last (self) == NULL)
    return ballast_formula_check_size (self->formula, error);

  self->at = strchr (get_last (self)->place, '(');
  return ballast_formula_fail (error, _ ("This “(” is never closed."));
}

BallastFormula *
ballast_formula_parse (const char *text, const BallastDialect *dialect, gpointer data, guint *error_position,
                       GError **error)
{
  g_autoptr (BallastFormula) formula = ballast_formula_new ();
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Waiting));
  Parser parser = { dialect, data, formula, waiting, text, .expects_value = TRUE };

  if (parse (&parser, error))
    return g_steal_pointer (&formula);

  if (error_position != NULL)
    *error_position = g_utf8_pointer_to_offset (text, parser.at);
  return NULL;
}
