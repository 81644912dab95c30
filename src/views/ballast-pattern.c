#include "views/ballast-pattern-private.h"

/* GLib's patterns have no escapes, so control characters stand for a literal `*` and `?`, there and in the names. */
static char
get_stand_in (char character)
{
  return (char) (character == '*' ? '\1' : character == '?' ? '\2' : character);
}

BallastPattern
ballast_pattern_compile (BallastFilterField field, const char *text)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  gboolean has_stand_ins = FALSE;

  for (const char *at = text; *at != '\0'; at++)
    if (*at == '\\' && at[1] != '\0' && strchr (BALLAST_PATTERN_ESCAPES, at[1]) != NULL)
      {
        g_string_append_c (plain, get_stand_in (*++at));
        has_stand_ins = TRUE;
      }
    else
      g_string_append_c (plain, *at);
  return (BallastPattern){ field, g_pattern_spec_new (plain->str), has_stand_ins };
}

void
ballast_pattern_clear (BallastPattern *self)
{
  g_clear_pointer (&self->spec, g_pattern_spec_free);
}

static gboolean
matches_text (const BallastPattern *pattern, const char *text)
{
  g_autofree char *copy = pattern->has_stand_ins ? g_strdup (text) : NULL;

  for (char *at = copy; at != NULL && *at != '\0'; at++)
    *at = get_stand_in (*at);
  return g_pattern_spec_match_string (pattern->spec, copy != NULL ? copy : text);
}

static gboolean
matches_path (const BallastPattern *pattern, const char *path)
{
  const char *slash = path != NULL ? strrchr (path, '/') : NULL;

  return path != NULL && (matches_text (pattern, path) || (slash != NULL && matches_text (pattern, slash + 1)));
}

static gboolean
matches_group (const BallastPattern *pattern, const char *groups)
{
  g_auto (GStrv) names = g_strsplit (groups != NULL ? groups : "", "|", -1);

  for (guint i = 0; names[i] != NULL; i++)
    if (matches_text (pattern, names[i]))
      return TRUE;
  return FALSE;
}

gboolean
ballast_pattern_matches (const BallastPattern *pattern, const BallastSymbol *symbol)
{
  switch (pattern->field)
    {
    case BALLAST_FILTER_FILE:
      return matches_path (pattern, symbol->file);
    case BALLAST_FILTER_MODULE:
      return matches_path (pattern, symbol->module);
    case BALLAST_FILTER_GROUP:
      return matches_group (pattern, symbol->groups);
    default:
      return matches_text (pattern, symbol->name) ||
             (symbol->full_name != symbol->name && matches_text (pattern, symbol->full_name));
    }
}
