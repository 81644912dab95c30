#include "app/ballast-filter-rules.h"

#include <glib/gi18n.h>

static BallastFilterRule *
get_rule (const BallastFilterRules *self, guint position)
{
  return &g_array_index (self->list, BallastFilterRule, position);
}

static void
rule_clear (gpointer rule)
{
  g_free (((BallastFilterRule *) rule)->pattern);
}

BallastFilterRules *
ballast_filter_rules_new (void)
{
  BallastFilterRules *self = g_new0 (BallastFilterRules, 1);

  self->list = g_array_new (FALSE, FALSE, sizeof (BallastFilterRule));
  g_array_set_clear_func (self->list, rule_clear);
  return self;
}

void
ballast_filter_rules_free (BallastFilterRules *self)
{
  g_array_unref (self->list);
  g_free (self);
}

static guint
find_rule (const BallastFilterRules *self, const BallastFilterRule *rule)
{
  for (guint i = 0; i < self->list->len; i++)
    if (get_rule (self, i)->action == rule->action && get_rule (self, i)->field == rule->field &&
        g_str_equal (get_rule (self, i)->pattern, rule->pattern))
      return i;
  return BALLAST_NONE;
}

void
ballast_filter_rules_add (BallastFilterRules *self, const BallastFilterRule *rule)
{
  g_autofree char *pattern = g_strstrip (g_utf8_make_valid (rule->pattern, -1));
  BallastFilterRule added = { rule->action, rule->field, pattern, rule->is_on };
  guint known = find_rule (self, &added);

  if (known != BALLAST_NONE)
    get_rule (self, known)->is_on |= rule->is_on;
  else if (*pattern != '\0')
    {
      added.pattern = g_steal_pointer (&pattern);
      g_array_append_val (self->list, added);
    }
}

BallastFilterRules *
ballast_filter_rules_copy (const BallastFilterRules *self)
{
  BallastFilterRules *copy = ballast_filter_rules_new ();

  copy->hides_runtimes = self->hides_runtimes;
  for (guint i = 0; i < self->list->len; i++)
    ballast_filter_rules_add (copy, get_rule (self, i));
  return copy;
}

static BallastFilterRules *
list_rules_of (BallastFilter *filter)
{
  BallastFilterRules *self = ballast_filter_rules_new ();

  for (guint i = 0; i < ballast_filter_get_n_rules (filter); i++)
    {
      BallastFilterRule rule = { .is_on = TRUE };

      rule.pattern = (char *) ballast_filter_get_rule (filter, i, &rule.action, &rule.field);
      ballast_filter_rules_add (self, &rule);
    }
  return self;
}

BallastFilterRules *
ballast_filter_rules_new_from_filter (BallastFilter *filter)
{
  g_autoptr (BallastFilter) runtimes = ballast_filter_new_for_runtimes ();
  g_autoptr (BallastFilterRules) for_runtimes = list_rules_of (runtimes);
  g_autoptr (BallastFilterRules) all = list_rules_of (filter);
  g_autoptr (BallastFilterRules) others = ballast_filter_rules_new ();

  for (guint i = 0; i < all->list->len; i++)
    if (find_rule (for_runtimes, get_rule (all, i)) == BALLAST_NONE)
      ballast_filter_rules_add (others, get_rule (all, i));
  others->hides_runtimes = all->list->len - others->list->len == for_runtimes->list->len;
  return others->hides_runtimes ? g_steal_pointer (&others) : g_steal_pointer (&all);
}

void
ballast_filter_rules_switch_off (BallastFilterRules *self)
{
  self->hides_runtimes = FALSE;
  for (guint i = 0; i < self->list->len; i++)
    get_rule (self, i)->is_on = FALSE;
}

gboolean
ballast_filter_rules_are_on (const BallastFilterRules *self)
{
  for (guint i = 0; i < self->list->len; i++)
    if (get_rule (self, i)->is_on)
      return TRUE;
  return self->hides_runtimes;
}

BallastFilter *
ballast_filter_rules_dup_filter (const BallastFilterRules *self)
{
  BallastFilter *filter = self->hides_runtimes ? ballast_filter_new_for_runtimes () : ballast_filter_new ();

  for (guint i = 0; i < self->list->len; i++)
    {
      const BallastFilterRule *rule = get_rule (self, i);

      if (rule->is_on)
        ballast_filter_add_rule (filter, rule->action, rule->field, rule->pattern);
    }
  return filter;
}

static char *
describe_rule (const BallastFilterRule *rule)
{
  /* Translators: each is an item in the list of what a filter hides. */
  static const char *const phrases[][BALLAST_FILTER_HIDE_SUBTREE + 1] = {
    [BALLAST_FILTER_NAME] = { N_ ("“%s”"), N_ ("all below “%s”"), N_ ("“%s” and all below") },
    [BALLAST_FILTER_FILE] = { N_ ("file “%s”"), N_ ("all below file “%s”"), N_ ("file “%s” and all below") },
    [BALLAST_FILTER_MODULE] = { N_ ("module “%s”"), N_ ("all below module “%s”"), N_ ("module “%s” and all below") },
    [BALLAST_FILTER_GROUP] = { N_ ("group “%s”"), N_ ("all below group “%s”"), N_ ("group “%s” and all below") },
  };
  GString *text = g_string_new (_ (phrases[rule->field][rule->action]));

  g_string_replace (text, "%s", rule->pattern, 1);
  return g_string_free (text, FALSE);
}

char *
ballast_filter_rules_describe (const BallastFilterRules *self)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (self->hides_runtimes)
    g_ptr_array_add (items, g_strdup (_ ("MPI and runtime internals")));
  for (guint i = 0; i < self->list->len; i++)
    if (get_rule (self, i)->is_on)
      g_ptr_array_add (items, describe_rule (get_rule (self, i)));
  return g_strjoinv ("; ", (char **) items->pdata);
}
