/* Reads a file of rules. It looks like a key file, but keys repeat, and a mistake must be reported with its line. */

#include "analysis/ballast-rules-private.h"

#include "formats/ballast-edited-text-private.h"
#include "model/ballast-arrays-private.h"
#include "views/ballast-filter-private.h"

#include <glib/gi18n-lib.h>

/* In one file. Each is tried on every procedure. */
#define MAX_RULES 1000
#define MAX_PATTERNS 10000

static const char *const subject_names[] = { "procedure",       "nested-pair", "serial-work", "waiting",
                                             "instrumentation", "drift",       NULL };
static const char *const meaning_names[] = { "work",    "wait",         "start-stop", "progress", "parallel-region",
                                             "outside", "gpu-metadata", "gpu-wait",   NULL };

enum
{
  KEY_FOR,
  KEY_SCOPE,
  KEY_WHEN,
  KEY_SAVING,
  KEY_PARENT_WAITS,
  KEY_TITLE,
  KEY_SAY,
};

static const char *const key_names[] = { "for", "scope", "when", "saving", "parent-waits", "title", "say", NULL };

/* A key with its value, which may go on over indented lines. */
typedef struct
{
  guint line;
  guint last_line;
  guint key;
  GString *value; /* with the line breaks, so that a place in it has a line */
} Entry;

typedef struct
{
  BallastRules *rules;
  guint line; /* of a mistake */
  char *section;
  guint section_line;
  gsize indent; /* of the last entry's key */
  GArray *entries;
  GHashTable *seen_sections;
  guint n_rules;
  guint n_patterns;
} Parser;

static gboolean
fail_fact (BallastSubject subject, const char *name, BallastFact end, GError **error)
{
  g_autofree char *list = ballast_fact_list (subject, end);

  return ballast_formula_fail (error, _ ("A rule for “%s” knows no “%s” here. It knows: %s."), subject_names[subject],
                               name, list);
}

static gboolean
find_word (const char *word, const char *const *words, guint *index, GError **error)
{
  g_autofree char *dashed = g_strdelimit (g_strdup (word), "_ ", '-');

  for (*index = 0; words[*index] != NULL; (*index)++)
    if (g_ascii_strcasecmp (dashed, words[*index]) == 0)
      return TRUE;

  g_autofree char *list = g_strjoinv (", ", (char **) words);

  return ballast_formula_fail (error, _ ("“%s” is none of: %s."), word, list);
}

static gboolean
resolve (const BallastReference *reference, BallastFormula *formula, gpointer rule, GError **error)
{
  BallastSubject subject = ((BallastRule *) rule)->subject;
  const char *name =
      reference->name != NULL && reference->sigil == 0 && reference->qualifier == NULL ? reference->name : "$";
  BallastFact fact = ballast_fact_find (subject, name, strlen (name));

  if (fact >= BALLAST_N_NUMBERS)
    return fail_fact (subject, name, BALLAST_N_NUMBERS, error);
  ballast_formula_push_operand (formula, fact);
  return TRUE;
}

static gboolean
read_formula (Parser *self, BallastRule *rule, const Entry *entry, BallastFormula **formula, GError **error)
{
  static const BallastDialect dialect = { resolve };
  const char *text = entry->value->str;
  guint position = 0;

  if ((*formula = ballast_formula_parse (text, &dialect, rule, &position, error)) != NULL)
    return TRUE;

  for (const char *at = text, *end = g_utf8_offset_to_pointer (text, position); at < end; at++)
    self->line += *at == '\n';
  return FALSE;
}

static char *
join_lines (const char *text)
{
  GString *joined = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at++)
    if (*at != '\n' || at[1] != '\n')
      g_string_append_c (joined, *at == '\n' ? ' ' : *at);
  return g_string_free (joined, FALSE);
}

static char *
read_sentence (BallastRule *rule, const Entry *entry, GError **error)
{
  for (const char *open = strchr (entry->value->str, '{'); open != NULL; open = strchr (open + 1, '{'))
    {
      g_autofree char *name = g_strndup (open + 1, strcspn (open + 1, "}"));

      if (open[1 + strlen (name)] != '}')
        {
          ballast_formula_fail (error, _ ("This “{” is never closed."));
          return NULL;
        }
      if (ballast_fact_find (rule->subject, name, strlen (name)) == BALLAST_N_FACTS)
        {
          fail_fact (rule->subject, name, BALLAST_N_FACTS, error);
          return NULL;
        }
    }
  return join_lines (entry->value->str);
}

/* NULL past the limit. */
static GStrv
split_patterns (Parser *self, const Entry *entry, GError **error)
{
  g_auto (GStrv) pieces = g_strsplit_set (entry->value->str, ",;\n", -1);
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();

  for (guint i = 0; pieces[i] != NULL; i++)
    {
      if (*g_strstrip (pieces[i]) == '\0')
        continue;
      if (++self->n_patterns > MAX_PATTERNS)
        {
          self->line = entry->line;
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A file may have at most %'d patterns."),
                       MAX_PATTERNS);
          return NULL;
        }
      g_strv_builder_add (patterns, pieces[i]);
    }
  return g_strv_builder_end (patterns);
}

static gboolean
read_rule_entry (Parser *self, BallastRule *rule, const Entry *entry, GError **error)
{
  static const char *const truths[] = { "no", "yes", "false", "true", NULL };
  g_auto (GStrv) patterns = entry->key == KEY_SCOPE ? split_patterns (self, entry, error) : NULL;
  guint truth = 0;

  switch (entry->key)
    {
    case KEY_SCOPE:
      for (guint i = 0; patterns != NULL && patterns[i] != NULL; i++)
        g_ptr_array_add (rule->scopes, g_pattern_spec_new (patterns[i]));
      return patterns != NULL;
    case KEY_WHEN:
      return read_formula (self, rule, entry, &rule->condition, error);
    case KEY_SAVING:
      return read_formula (self, rule, entry, &rule->saving, error);
    case KEY_PARENT_WAITS:
      if (rule->subject != BALLAST_SUBJECT_NESTED_PAIR)
        return ballast_formula_fail (error, _ ("Only a rule for “nested-pair” has a parent."));
      if (!find_word (entry->value->str, truths, &truth, error))
        return FALSE;
      rule->parent_waits = truth % 2;
      return TRUE;
    case KEY_TITLE:
      return (rule->title = read_sentence (rule, entry, error)) != NULL;
    case KEY_SAY:
      g_ptr_array_add (rule->sentences, read_sentence (rule, entry, error));
      return rule->sentences->pdata[rule->sentences->len - 1] != NULL;
    default:
      return TRUE;
    }
}

static void
store_rule (BallastRules *rules, BallastRule *rule)
{
  for (guint i = 0; i < rules->rules->len; i++)
    if (g_ascii_strcasecmp (ballast_rules_get_name (rules, i), rule->name) == 0)
      {
        ballast_rule_free (rules->rules->pdata[i]);
        rules->rules->pdata[i] = rule;
        return;
      }
  g_ptr_array_add (rules->rules, rule);
}

static gboolean
end_rule (Parser *self, GError **error)
{
  g_autoptr (BallastRule) rule = g_new0 (BallastRule, 1);
  guint seen_keys = 0;

  rule->name = g_strdup (self->section);
  rule->scopes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_pattern_spec_free);
  rule->sentences = g_ptr_array_new_with_free_func (g_free);

  /* The subject decides which facts the other entries know, wherever it stands. */
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      self->line = entry->line;
      if ((seen_keys & 1U << entry->key) && entry->key != KEY_SAY && entry->key != KEY_SCOPE)
        return ballast_formula_fail (error, _ ("The rule already has a “%s”."), key_names[entry->key]);
      seen_keys |= 1U << entry->key;
      if (entry->key == KEY_FOR && !find_word (entry->value->str, subject_names, &rule->subject, error))
        return FALSE;
    }

  for (guint i = 0; i < self->entries->len; i++)
    {
      self->line = g_array_index (self->entries, Entry, i).line;
      if (!read_rule_entry (self, rule, &g_array_index (self->entries, Entry, i), error))
        return FALSE;
    }

  self->line = self->section_line;
  if (rule->condition == NULL)
    return ballast_formula_fail (error, _ ("The rule “%s” has no “when”."), rule->name);
  if (rule->sentences->len == 0 && ballast_formula_get_shape (rule->condition) != BALLAST_FORMULA_CONSTANT)
    return ballast_formula_fail (error, _ ("The rule “%s” has nothing to “say”."), rule->name);

  store_rule (self->rules, g_steal_pointer (&rule));
  return TRUE;
}

static gboolean
is_in_patterns (Parser *self)
{
  return g_ascii_strcasecmp (self->section, "patterns") == 0;
}

static gboolean
end_section (Parser *self, GError **error)
{
  if (self->section == NULL)
    return TRUE;
  if (!is_in_patterns (self))
    return end_rule (self, error);

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);
      g_auto (GStrv) texts = split_patterns (self, entry, error);

      if (texts == NULL)
        return FALSE;
      for (guint j = 0; texts[j] != NULL; j++)
        {
          BallastFilterField field = BALLAST_FILTER_NAME;
          const char *text = ballast_filter_take_field (texts[j], &field);
          BallastMeaningPattern pattern = { entry->key, ballast_pattern_compile (field, text) };

          g_array_append_val (self->rules->patterns, pattern);
        }
    }
  return TRUE;
}

static gboolean
begin_section (Parser *self, char *text, GError **error)
{
  guint line = self->line;

  if (!end_section (self, error))
    return FALSE;

  self->line = self->section_line = line;
  if (!g_str_has_suffix (text, "]") || strlen (text) < 3)
    return ballast_formula_fail (error, _ ("A rule starts with its name in brackets, such as [my-rule]."));

  g_array_set_size (self->entries, 0);
  g_free (self->section);
  self->section = g_strstrip (g_strndup (text + 1, strlen (text) - 2));
  if (!g_hash_table_add (self->seen_sections, g_ascii_strdown (self->section, -1)) && !is_in_patterns (self))
    return ballast_formula_fail (error, _ ("The file already has a rule “%s”."), self->section);
  if (is_in_patterns (self) || ++self->n_rules <= MAX_RULES)
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A file may have at most %'d rules."), MAX_RULES);
  return FALSE;
}

static gboolean
read_line (Parser *self, char *line, GError **error)
{
  gsize indent = strspn (line, " \t");
  char *text = g_strstrip (line);
  Entry *last = self->entries->len > 0 ? &g_array_index (self->entries, Entry, self->entries->len - 1) : NULL;
  gsize key_length = strcspn (text, "=");
  g_autofree char *key = g_strchomp (g_strndup (text, key_length));

  if (*text == '\0' || *text == '#' || *text == ';')
    return TRUE;
  if (!g_utf8_validate (text, -1, NULL))
    return ballast_formula_fail (error, _ ("The text is not UTF-8. Save the file in that encoding."));

  const char *const *keys = self->section != NULL && is_in_patterns (self) ? meaning_names : key_names;
  Entry entry = { self->line, self->line };
  gboolean has_key = text[key_length] == '=' && text[key_length + 1] != '=' && find_word (key, keys, &entry.key, NULL);

  if (last != NULL && indent > self->indent && !has_key)
    {
      for (; last->last_line < self->line; last->last_line++)
        g_string_append_c (last->value, '\n');
      g_string_append (last->value, text);
      return TRUE;
    }

  if (*text == '[')
    return begin_section (self, text, error);
  if (self->section == NULL)
    return ballast_formula_fail (error, _ ("A rule starts with its name in brackets, such as [my-rule]."));
  if (text[key_length] != '=')
    return ballast_formula_fail (error, _ ("A line is “key = value”, or is indented to continue the one above."));
  if (!find_word (key, keys, &entry.key, error))
    return FALSE;

  self->indent = indent;
  entry.value = g_string_new (g_strchug (text + key_length + 1));
  g_array_append_val (self->entries, entry);
  return TRUE;
}

static void
entry_clear (gpointer entry)
{
  g_string_free (((Entry *) entry)->value, TRUE);
}

/* Pasted text brings no-break spaces, and joined files a byte order mark in their middle. */
static void
drop_invisible_marks (char *text)
{
  char *out = text;

  for (const char *in = text; *in != '\0';)
    if (strncmp (in, "\xef\xbb\xbf", 3) == 0)
      in += 3;
    else if (strncmp (in, "\xc2\xa0", 2) == 0)
      {
        *out++ = ' ';
        in += 2;
      }
    else
      *out++ = *in++;
  *out = '\0';
}

gboolean
ballast_rules_parse (BallastRules *self, const char *text, const char *source, GError **error)
{
  g_autofree char *plain = g_strdup (text);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GHashTable) seen_sections = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Parser parser = { self, .entries = entries, .seen_sections = seen_sections };
  gboolean is_sound = TRUE;

  g_array_set_clear_func (entries, entry_clear);
  drop_invisible_marks (plain);
  ballast_unify_line_ends (plain);

  for (char *rest = plain; is_sound && rest != NULL;)
    {
      parser.line++;
      is_sound = read_line (&parser, strsep (&rest, "\n"), error);
    }

  is_sound = is_sound && end_section (&parser, error);
  if (!is_sound)
    g_prefix_error (error, "%s:%u: ", source, parser.line);
  g_free (parser.section);
  return is_sound;
}
