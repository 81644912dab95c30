#include "views/ballast-namesakes-private.h"

typedef struct
{
  guint first_symbol;
  /* How many bytes all the full names begin with. */
  gsize common_length;
  /* The distinct places; NULL once a symbol has none, or one that is taken. */
  GHashTable *places;
} Group;

struct _BallastNamesakes
{
  BallastTrial *trial;
  /* By name, for the names that several symbols have. */
  GHashTable *groups;
};

char *
ballast_format_location (const char *file, guint line)
{
  return line > 0 ? g_strdup_printf ("%s:%u", file, line) : g_strdup (file);
}

static char *
dup_place (BallastTrial *trial, guint symbol)
{
  const char *file = ballast_trial_get_symbol_file (trial, symbol);

  if (file == NULL || *file == '\0')
    return NULL;

  g_autofree char *name = g_path_get_basename (file);
  return ballast_format_location (name, ballast_trial_get_symbol_line (trial, symbol));
}

static void
group_add (Group *group, BallastTrial *trial, guint symbol)
{
  const char *first = ballast_trial_get_symbol_full_name (trial, group->first_symbol);
  const char *name = ballast_trial_get_symbol_full_name (trial, symbol);
  gsize length = 0;

  while (length < group->common_length && first[length] != '\0' && first[length] == name[length])
    length++;
  group->common_length = length;

  if (group->places != NULL)
    {
      char *place = dup_place (trial, symbol);

      if (place == NULL || !g_hash_table_add (group->places, place))
        g_clear_pointer (&group->places, g_hash_table_unref);
    }
}

static Group *
group_new (BallastTrial *trial, guint symbol)
{
  Group *group = g_new (Group, 1);

  *group = (Group){ symbol, G_MAXSIZE, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  group_add (group, trial, symbol);
  return group;
}

static void
group_free (gpointer data)
{
  Group *group = data;

  g_clear_pointer (&group->places, g_hash_table_unref);
  g_free (group);
}

/* @symbols is NULL for the first @n_symbols. */
static BallastNamesakes *
find_among (BallastTrial *trial, const guint *symbols, guint n_symbols)
{
  BallastNamesakes *self = g_new (BallastNamesakes, 1);
  g_autoptr (GHashTable) first_symbols = g_hash_table_new (g_str_hash, g_str_equal);

  self->trial = g_object_ref (trial);
  self->groups = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, group_free);
  for (guint i = 0; i < n_symbols; i++)
    {
      guint symbol = symbols != NULL ? symbols[i] : i;
      char *name = (char *) ballast_trial_get_symbol_name (trial, symbol);
      gpointer first = NULL;

      if (!g_hash_table_lookup_extended (first_symbols, name, NULL, &first))
        {
          g_hash_table_insert (first_symbols, name, GUINT_TO_POINTER (symbol));
          continue;
        }
      if (!g_hash_table_contains (self->groups, name))
        g_hash_table_insert (self->groups, name, group_new (trial, GPOINTER_TO_UINT (first)));
      group_add (g_hash_table_lookup (self->groups, name), trial, symbol);
    }
  return self;
}

BallastNamesakes *
ballast_namesakes_new (BallastTrial *trial)
{
  return find_among (trial, NULL, ballast_trial_get_n_symbols (trial));
}

void
ballast_namesakes_free (BallastNamesakes *self)
{
  g_hash_table_unref (self->groups);
  g_object_unref (self->trial);
  g_free (self);
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '.' || (guchar) c >= 0x80;
}

char *
ballast_namesakes_dup_qualifier (BallastNamesakes *self, guint symbol)
{
  const Group *group = g_hash_table_lookup (self->groups, ballast_trial_get_symbol_name (self->trial, symbol));

  if (group == NULL)
    return NULL;
  if (group->places != NULL)
    return dup_place (self->trial, symbol);

  const char *name = ballast_trial_get_symbol_full_name (self->trial, symbol);
  const char *rest = name + group->common_length;

  if (*rest == '\0')
    return NULL;
  while (rest > name && is_in_word (*rest) && is_in_word (rest[-1]))
    rest--;
  if (rest > name && rest[-1] == '(')
    return g_strdup (rest - 1);
  return rest > name && *rest != ' ' ? g_strconcat ("…", rest, NULL) : g_strchug (g_strdup (rest));
}

GStrv
ballast_dup_distinct_names (BallastTrial *trial, const guint *symbols, guint n_symbols)
{
  g_autoptr (BallastNamesakes) namesakes = find_among (trial, symbols, n_symbols);
  GStrv names = g_new0 (char *, n_symbols + 1);

  for (guint i = 0; i < n_symbols; i++)
    {
      g_autofree char *qualifier = ballast_namesakes_dup_qualifier (namesakes, symbols[i]);

      names[i] = g_strjoin (" ", ballast_trial_get_symbol_name (trial, symbols[i]), qualifier, NULL);
    }
  return names;
}
