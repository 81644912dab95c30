#include "formats/ballast-text-private.h"

#include <errno.h>
#include <float.h>
#include <glib/gi18n-lib.h>

/* Every integer up to this is a double, and so is every power of ten in the table. */
#define MAX_EXACT_INTEGER (G_GUINT64_CONSTANT (1) << DBL_MANT_DIG)
#define MAX_DIGITS 19
#define MAX_NUMBER_LENGTH 400

static const double powers_of_ten[MAX_DIGITS + 1] = {
  1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
};

static inline const char *
add_digits (const char *at, const char *end, guint64 *digits)
{
  for (; at < end && *at >= '0' && *at <= '9'; at++)
    *digits = *digits * 10 + (guint64) (*at - '0');
  return at;
}

/*
 * Reads digits with or without a point, and returns their end, or else @start. One division of two exact doubles is
 * rounded once, as strtod() rounds.
 */
static inline const char *
parse_plain_decimal (const char *start, const char *end, double *value)
{
  guint64 digits = 0;
  const char *point = add_digits (start, end, &digits);
  const char *stop =
      FLT_EVAL_METHOD == 0 && point < end && *point == '.' ? add_digits (point + 1, end, &digits) : point;
  gsize n_decimals = stop > point ? stop - point - 1 : 0;

  if (point == start || point - start + n_decimals > MAX_DIGITS || digits > MAX_EXACT_INTEGER)
    return start;
  *value = n_decimals > 0 ? (double) digits / powers_of_ten[n_decimals] : (double) digits;
  return stop;
}

static gboolean
parse_any_number (const char *start, gsize length, double *value)
{
  char copy[MAX_NUMBER_LENGTH + 1];
  if (length > MAX_NUMBER_LENGTH)
    return FALSE;

  for (gsize i = 0; i < length; i++)
    {
      if (start[i] == 'x' || start[i] == 'X')
        return FALSE;
      copy[i] = (char) (start[i] == ',' ? '.' : start[i]);
    }
  copy[length] = '\0';

  char *end = NULL;
  *value = g_ascii_strtod (copy, &end);
  return end == copy + length;
}

int
ballast_scan_numbers (const char *start, const char *end, double *values, guint max_values)
{
  guint count = 0;

  for (const char *at = start;; count++)
    {
      while (at < end && g_ascii_isspace (*at))
        at++;
      if (at == end)
        return (int) count;
      if (count == max_values)
        return -1;

      const char *word = at;
      const char *plain_end = parse_plain_decimal (word, end, &values[count]);

      at = plain_end;
      while (at < end && !g_ascii_isspace (*at))
        at++;
      if (at != plain_end && !parse_any_number (word, (gsize) (at - word), &values[count]))
        return -1;
    }
}

gboolean
ballast_scan_index (const char **cursor, guint *index)
{
  const char *at = *cursor;
  guint64 value = 0;

  for (; g_ascii_isdigit (*at) && value <= G_MAXINT32; at++)
    value = value * 10 + (guint64) (*at - '0');
  if (at == *cursor || value > G_MAXINT32)
    return FALSE;

  *cursor = at;
  *index = (guint) value;
  return TRUE;
}

gboolean
ballast_fail (GError **error, const char *cause)
{
  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, cause);
  return FALSE;
}

gboolean
ballast_fail_at_line (GError **error, guint line, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_DAMAGED, _ ("Line %u: %s"), line, valid);
  return FALSE;
}

gboolean
ballast_fail_with_errno (GError **error)
{
  int cause = errno;

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s.", g_strerror (cause));
  return FALSE;
}
