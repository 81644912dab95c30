#include "analysis/ballast-rules-private.h"

#include "model/ballast-arrays-private.h"
#include "data/ballast-data.h"
#include "formats/ballast-edited-text-private.h"
#include "views/ballast-filter-private.h"

#define MAX_MEBIBYTES 1

G_DEFINE_FINAL_TYPE (BallastRules, ballast_rules, G_TYPE_OBJECT)

void
ballast_rule_free (BallastRule *self)
{
  g_free (self->name);
  g_clear_pointer (&self->condition, ballast_formula_free);
  g_clear_pointer (&self->saving, ballast_formula_free);
  g_ptr_array_unref (self->scopes);
  g_free (self->title);
  g_ptr_array_unref (self->sentences);
  g_free (self);
}

static void
pattern_clear (gpointer pattern)
{
  ballast_pattern_clear (&((BallastMeaningPattern *) pattern)->glob);
}

static void
ballast_rules_finalize (GObject *object)
{
  g_ptr_array_unref (BALLAST_RULES (object)->rules);
  g_array_unref (BALLAST_RULES (object)->patterns);

  G_OBJECT_CLASS (ballast_rules_parent_class)->finalize (object);
}

static void
ballast_rules_class_init (BallastRulesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_rules_finalize;
}

static void
ballast_rules_init (BallastRules *self)
{
  self->rules = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_rule_free);
  self->patterns = g_array_new (FALSE, FALSE, sizeof (BallastMeaningPattern));
  g_array_set_clear_func (self->patterns, pattern_clear);
}

/**
 * ballast_rules_get_default_text:
 *
 * Returns: the text of the rules that ship with Ballast
 */
const char *
ballast_rules_get_default_text (void)
{
  g_autoptr (GBytes) bytes =
      g_resource_lookup_data (ballast_data_get_resource (), "/org/ballast/data/default.rules", 0, NULL);

  /* An uncompressed resource lies in the program itself, and ends in a NUL. */
  return g_bytes_get_data (bytes, NULL);
}

/**
 * ballast_rules_new:
 *
 * Returns: (transfer full): the rules that ship with Ballast
 */
BallastRules *
ballast_rules_new (void)
{
  BallastRules *self = g_object_new (BALLAST_TYPE_RULES, NULL);
  g_autoptr (GError) error = NULL;

  ballast_rules_parse (self, ballast_rules_get_default_text (), "default.rules", &error);
  g_assert_no_error (error);
  for (guint i = 0; i < self->rules->len; i++)
    ((BallastRule *) self->rules->pdata[i])->is_default = TRUE;
  return self;
}

/**
 * ballast_rules_add_text:
 * @self: rules
 * @text: more rules and patterns
 * @source: what an error calls the text
 * @error: return location for an error, which gives the line
 *
 * Returns: whether the text was sound, and was added
 */
gboolean
ballast_rules_add_text (BallastRules *self, const char *text, const char *source, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_RULES (self) && text != NULL && source != NULL, FALSE);

  g_autoptr (BallastRules) rehearsal = g_object_new (BALLAST_TYPE_RULES, NULL);

  return ballast_rules_parse (rehearsal, text, source, error) && ballast_rules_parse (self, text, source, error);
}

/**
 * ballast_rules_add_file:
 * @self: rules
 * @path: (type filename): a file with more rules and patterns
 * @error: return location for an error, which gives the file and the line
 *
 * Returns: whether the file was sound, and was added
 */
gboolean
ballast_rules_add_file (BallastRules *self, const char *path, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_RULES (self) && path != NULL, FALSE);

  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text = ballast_read_edited_text (path, MAX_MEBIBYTES, NULL, error);

  return text != NULL && ballast_rules_add_text (self, text, name, error);
}

/**
 * ballast_rules_dup_user_folder:
 *
 * Returns: (transfer full) (type filename): the folder of the user's own rules, which may not exist
 */
char *
ballast_rules_dup_user_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "ballast", "rules", NULL);
}

/**
 * ballast_rules_list_user_files:
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the user's own files of rules, by name
 */
char **
ballast_rules_list_user_files (void)
{
  g_autofree char *folder = ballast_rules_dup_user_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const char *name = NULL; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *lower = g_ascii_strdown (name, -1);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_str_has_suffix (lower, ".rules") && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  g_ptr_array_sort (paths, ballast_compare_texts);
  return (char **) g_ptr_array_free (paths, FALSE);
}

guint
ballast_rules_get_n_rules (BallastRules *self)
{
  g_return_val_if_fail (BALLAST_IS_RULES (self), 0);

  return self->rules->len;
}

const char *
ballast_rules_get_name (BallastRules *self, guint rule)
{
  g_return_val_if_fail (rule < ballast_rules_get_n_rules (self), NULL);

  return ((BallastRule *) self->rules->pdata[rule])->name;
}

BallastMeaning
ballast_rules_interpret (BallastRules *self, const BallastSymbol *symbol, BallastMeaning first, BallastMeaning last)
{
  for (guint i = self->patterns->len; i-- > 0;)
    {
      const BallastMeaningPattern *pattern = &g_array_index (self->patterns, BallastMeaningPattern, i);

      if (pattern->meaning >= first && pattern->meaning <= last && ballast_pattern_matches (&pattern->glob, symbol))
        return pattern->meaning;
    }
  return BALLAST_MEANS_NOTHING;
}

static gboolean
add_rule_files (BallastRules *rules, char **paths, GError **error)
{
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    if (!ballast_rules_add_file (rules, paths[i], error))
      return FALSE;
  return TRUE;
}

/**
 * ballast_rules_load:
 * @paths: (array zero-terminated=1) (element-type filename) (nullable): files of rules
 * @error: return location for an error, which gives the file and the line
 *
 * Returns: (transfer full): the default rules, then the user's own, then those in @paths
 */
BallastRules *
ballast_rules_load (char **paths, GError **error)
{
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_auto (GStrv) own = ballast_rules_list_user_files ();

  return add_rule_files (rules, own, error) && add_rule_files (rules, paths, error) ? g_steal_pointer (&rules) : NULL;
}
