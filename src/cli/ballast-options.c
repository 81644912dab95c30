#include "cli/ballast-options.h"

#include "model/ballast-locale-private.h"
#include "views/ballast-csv-private.h"

#include <glib/gi18n.h>

gboolean
ballast_refuse_call (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
  return FALSE;
}

gboolean
ballast_parse_choice (const char *option, const char *text, const char *const *choices, guint *choice, GError **error)
{
  if (text == NULL)
    return TRUE;

  for (guint i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (text, choices[i]) == 0)
      {
        *choice = i;
        return TRUE;
      }

  g_autofree char *list = g_strjoinv (", ", (char **) choices);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s cannot be “%s”. It takes one of: %s."), option,
               text, list);
  return FALSE;
}

gboolean
ballast_parse_nick (const char *option, const char *text, GType type, guint *value, GError **error)
{
  g_autofree const char **nicks = ballast_list_nicks (type);

  return ballast_parse_choice (option, text, nicks, value, error);
}

gboolean
ballast_parse_number (const char *option, const char *text, guint least, guint *number, GError **error)
{
  guint64 value = 0;

  if (text == NULL)
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, least, G_MAXINT32, &value, NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("%s cannot be “%s”. It takes a whole number, from %u to %d."), option, text, least, G_MAXINT32);
      return FALSE;
    }

  *number = value;
  return TRUE;
}

gboolean
ballast_parse_scale (const char *text, guint *scale, GError **error)
{
  static const char *const units[] = { "auto", "s", "ms", "us", "raw", NULL };

  return ballast_parse_choice ("--unit", text, units, scale, error);
}

gboolean
ballast_parse_tolerance (const char *text, double *tolerance, GError **error)
{
  char *end = NULL;
  double value = text != NULL ? ballast_parse_decimal (text, &end) : 0;

  if (text == NULL)
    return TRUE;

  *tolerance = g_str_equal (end, "%") ? value / 100 : *end == '\0' ? value : 0;
  if (*tolerance > 0 && *tolerance < 1)
    return TRUE;

  g_set_error (
      error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      _ ("--tolerance cannot be “%s”. It takes a share between 0 and 1, such as 0.05, or a percentage, such as 5%%."),
      text);
  return FALSE;
}

gboolean
ballast_parse_statistic (const char *statistic, const char *thread, BallastMeasure *measure, GError **error)
{
  static const char *const statistics[] = { "sum", "mean", "min", "max", "stddev", NULL };
  guint choice = BALLAST_STATISTIC_SUM;

  measure->thread = BALLAST_NONE;
  if (!ballast_parse_choice ("--stat", statistic, statistics, &choice, error) ||
      !ballast_parse_number ("--thread", thread, 0, &measure->thread, error))
    return FALSE;

  if (thread != NULL && statistic != NULL)
    return ballast_refuse_call (error,
                                _ ("--stat combines all threads and --thread picks one: give only one of them."));
  measure->statistic = thread != NULL ? BALLAST_STATISTIC_THREAD : choice;
  return TRUE;
}
