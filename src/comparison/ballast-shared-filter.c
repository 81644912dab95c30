#include "comparison/ballast-shared-filter-private.h"

#include "views/ballast-pattern-private.h"

static gboolean
spells_out (const char *pattern, const char *name)
{
  for (; *pattern != '\0'; pattern++, name++)
    {
      pattern += *pattern == '\\' && pattern[1] != '\0' && strchr (BALLAST_PATTERN_ESCAPES, pattern[1]) != NULL;
      if (*pattern != *name)
        return FALSE;
    }
  return *name == '\0';
}

/* Returns whether trial @from has such a name. */
static gboolean
add_twins (BallastComparison *self, guint from, guint to, BallastFilterAction action, const char *pattern,
           BallastFilter *adapted)
{
  BallastTrial *source = ballast_comparison_get_trial (self, from);
  g_autoptr (GHashTable) added = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_found = FALSE;

  for (guint symbol = 0; symbol < ballast_trial_get_n_symbols (source); symbol++)
    {
      if (!spells_out (pattern, ballast_trial_get_symbol_full_name (source, symbol)))
        continue;

      guint twin = ballast_comparison_find_symbol (self, from, symbol, to);
      const char *name = twin != BALLAST_NONE
                             ? ballast_trial_get_symbol_full_name (ballast_comparison_get_trial (self, to), twin)
                             : NULL;

      is_found = TRUE;
      if (name != NULL && !spells_out (pattern, name) && g_hash_table_add (added, (gpointer) name))
        {
          g_autofree char *escaped = ballast_filter_escape (name);

          ballast_filter_add_rule (adapted, action, BALLAST_FILTER_NAME, escaped);
        }
    }
  return is_found;
}

BallastFilter *
ballast_comparison_adapt_filter (BallastComparison *self, BallastFilter *filter, guint trial)
{
  BallastFilter *adapted = ballast_filter_new ();

  ballast_filter_add_rules_of (adapted, filter);
  for (guint rule = 0; rule < ballast_filter_get_n_rules (filter); rule++)
    {
      BallastFilterAction action = BALLAST_FILTER_HIDE;
      BallastFilterField field = BALLAST_FILTER_NAME;
      const char *pattern = ballast_filter_get_rule (filter, rule, &action, &field);

      /* A bare word holds no place. That spares the many rules for runtimes a search of every trial. */
      if (field != BALLAST_FILTER_NAME || strpbrk (pattern, " (:") == NULL)
        continue;
      for (guint from = 0; from < ballast_comparison_get_n_trials (self); from++)
        if (add_twins (self, from, trial, action, pattern, adapted))
          break;
    }
  return adapted;
}
