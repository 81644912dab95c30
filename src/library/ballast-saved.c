#include "library/ballast-saved.h"

#include "library/ballast-file-paths-private.h"
#include "library/ballast-saved-file-private.h"

#include <glib/gi18n-lib.h>

/* Text is percent-encoded but for these, so that any bytes can stand in a group's name or a list. */
#define PLAIN_CHARACTERS " !$&'()*+,/:<=>?@^{|}"

/* A kind of list in the file. Its entries have @stride strings each. */
typedef struct
{
  const char *group;
  const char *key;
  guint stride;
  gboolean is_named_by_path;
  gboolean holds_paths;
} ListKind;

static const ListKind filter_list = { "filter ", "rules", 3 };
static const ListKind metric_list = { "metrics ", "formulas", 2, .is_named_by_path = TRUE };
static const ListKind mapping_list = { "sources", "mappings", 2, .holds_paths = TRUE };

static const char *const action_words[] = { [BALLAST_FILTER_HIDE] = "hide",
                                            [BALLAST_FILTER_HIDE_BELOW] = "hide-below",
                                            [BALLAST_FILTER_HIDE_SUBTREE] = "hide-subtree",
                                            NULL };
static const char *const field_words[] = { [BALLAST_FILTER_NAME] = "name",
                                           [BALLAST_FILTER_FILE] = "file",
                                           [BALLAST_FILTER_MODULE] = "module",
                                           [BALLAST_FILTER_GROUP] = "group",
                                           NULL };

struct _BallastSaved
{
  GObject parent_instance;

  char *path;
};

G_DEFINE_FINAL_TYPE (BallastSaved, ballast_saved, G_TYPE_OBJECT)

static void
ballast_saved_finalize (GObject *object)
{
  g_free (BALLAST_SAVED (object)->path);

  G_OBJECT_CLASS (ballast_saved_parent_class)->finalize (object);
}

static void
ballast_saved_class_init (BallastSavedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_saved_finalize;
}

static void
ballast_saved_init (BallastSaved *self)
{
}

/**
 * ballast_saved_new:
 * @path: (type filename) (nullable): the file, or %NULL for the user's own
 *
 * Returns: (transfer full): access to that file, which need not exist yet
 */
BallastSaved *
ballast_saved_new (const char *path)
{
  BallastSaved *self = g_object_new (BALLAST_TYPE_SAVED, NULL);

  self->path = path != NULL ? g_canonicalize_filename (path, NULL)
                            : g_build_filename (g_get_user_data_dir (), "ballast", "saved.ini", NULL);
  return self;
}

/**
 * ballast_saved_get_path:
 * @self: the saved things
 *
 * Returns: (type filename): their file
 */
const char *
ballast_saved_get_path (BallastSaved *self)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self), NULL);

  return self->path;
}

static gpointer
fail_in_group (BallastSaved *self, const char *group, GError **error)
{
  g_autofree char *cause = g_strdup_printf (_ ("Its group [%s] cannot be understood."), group);

  return ballast_saved_file_fail (self->path, cause, error);
}

/* Only a path may be other than UTF-8. */
static char *
unescape (const char *escaped, gboolean is_path)
{
  g_autofree char *bytes = g_uri_unescape_string (escaped, NULL);

  return is_path || bytes == NULL ? g_steal_pointer (&bytes) : g_utf8_make_valid (bytes, -1);
}

/* NULL if @group is of another kind, or cannot be understood. */
static char *
dup_name_of_group (const ListKind *kind, const char *group)
{
  return g_str_has_prefix (group, kind->group) ? unescape (group + strlen (kind->group), kind->is_named_by_path) : NULL;
}

/* Whoever types a group encodes less than we do. */
static char *
name_group (GKeyFile *file, const ListKind *kind, const char *name)
{
  g_autofree char *escaped = g_uri_escape_string (name, PLAIN_CHARACTERS, TRUE);
  g_autofree char *usual = g_strconcat (kind->group, escaped, NULL);
  g_auto (GStrv) groups = g_key_file_has_group (file, usual) ? NULL : g_key_file_get_groups (file, NULL);

  for (guint i = 0; groups != NULL && groups[i] != NULL; i++)
    {
      g_autofree char *typed = dup_name_of_group (kind, groups[i]);

      if (g_strcmp0 (typed, name) == 0)
        return g_strdup (groups[i]);
    }
  return g_steal_pointer (&usual);
}

static GPtrArray *
new_list (void)
{
  return g_ptr_array_new_null_terminated (1, g_free, TRUE);
}

static char **
free_to_strv (GPtrArray *list)
{
  return list != NULL ? (char **) g_ptr_array_free (list, FALSE) : NULL;
}

/* GKeyFile refuses a value with one wrong escape, but warns of a bug in itself at a second. */
static gboolean
has_sound_escapes (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *value = g_key_file_get_value (file, group, key, NULL);

  for (const char *at = value; at != NULL && (at = strchr (at, '\\')) != NULL; at += 2)
    if (at[1] == '\0' || strchr ("sntr;\\", at[1]) == NULL)
      return FALSE;
  return TRUE;
}

/* Empty if there is no such group. */
static GPtrArray *
get_list (BallastSaved *self, GKeyFile *file, const ListKind *kind, const char *group, GError **error)
{
  g_autoptr (GPtrArray) list = new_list ();

  if (!g_key_file_has_group (file, group))
    return g_steal_pointer (&list);

  g_auto (GStrv) escaped = has_sound_escapes (file, group, kind->key)
                               ? g_key_file_get_string_list (file, group, kind->key, NULL, NULL)
                               : NULL;

  if (escaped == NULL || g_strv_length (escaped) % kind->stride != 0)
    return fail_in_group (self, group, error);

  for (guint i = 0; escaped[i] != NULL; i++)
    {
      char *text = unescape (escaped[i], kind->holds_paths);

      if (text == NULL)
        return fail_in_group (self, group, error);
      g_ptr_array_add (list, text);
    }
  return g_steal_pointer (&list);
}

static void
set_list (GKeyFile *file, const ListKind *kind, const char *group, GPtrArray *list)
{
  g_autoptr (GPtrArray) escaped = new_list ();

  for (guint i = 0; i < list->len; i++)
    g_ptr_array_add (escaped, g_uri_escape_string (list->pdata[i], PLAIN_CHARACTERS, TRUE));
  g_key_file_set_string_list (file, group, kind->key, (const char *const *) escaped->pdata, escaped->len);
}

static char **
read_list (BallastSaved *self, const ListKind *kind, const char *name, GError **error)
{
  g_autoptr (GKeyFile) file = ballast_saved_file_read (self->path, error);
  g_autofree char *group = file != NULL ? name_group (file, kind, name) : NULL;

  return file != NULL ? free_to_strv (get_list (self, file, kind, group, error)) : NULL;
}

static gboolean
check_filter (GKeyFile *file, const char *group, const char *name, GError **error)
{
  if (g_key_file_has_group (file, group))
    return TRUE;

  g_autofree char *shown = g_utf8_make_valid (name, -1);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("No filter is saved as “%s”."), shown);
  return FALSE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(char *const *) a, *(char *const *) b);
}

/**
 * ballast_saved_list_filters:
 * @self: the saved things
 * @error: return location for an error
 *
 * Returns: (transfer full): the filters' names in the locale's order, or %NULL with @error set
 */
char **
ballast_saved_list_filters (BallastSaved *self, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self), NULL);

  g_autoptr (GKeyFile) file = ballast_saved_file_read (self->path, error);

  if (file == NULL)
    return NULL;

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  g_autoptr (GPtrArray) names = new_list ();

  for (guint i = 0; groups[i] != NULL; i++)
    if (g_str_has_prefix (groups[i], filter_list.group))
      {
        char *name = dup_name_of_group (&filter_list, groups[i]);

        if (name == NULL)
          return fail_in_group (self, groups[i], error);
        g_ptr_array_add (names, name);
      }

  g_ptr_array_sort (names, compare_names);
  return free_to_strv (g_steal_pointer (&names));
}

static guint
find_word (const char *const *words, const char *word)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (g_str_equal (words[i], word))
      return i;
  return BALLAST_NONE;
}

/**
 * ballast_saved_load_filter:
 * @self: the saved things
 * @name: a filter's name
 * @error: return location for an error
 *
 * Returns: (transfer full): the filter, or %NULL with @error set
 */
BallastFilter *
ballast_saved_load_filter (BallastSaved *self, const char *name, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && name != NULL, NULL);

  g_autoptr (GKeyFile) file = ballast_saved_file_read (self->path, error);
  g_autofree char *group = file != NULL ? name_group (file, &filter_list, name) : NULL;

  if (file == NULL || !check_filter (file, group, name, error))
    return NULL;

  g_autoptr (GPtrArray) rules = get_list (self, file, &filter_list, group, error);
  g_autoptr (BallastFilter) filter = ballast_filter_new ();

  if (rules == NULL)
    return NULL;

  for (guint i = 0; i < rules->len; i += filter_list.stride)
    {
      guint action = find_word (action_words, rules->pdata[i]);
      guint field = find_word (field_words, rules->pdata[i + 1]);

      if (action == BALLAST_NONE || field == BALLAST_NONE)
        return fail_in_group (self, group, error);
      ballast_filter_add_rule (filter, action, field, rules->pdata[i + 2]);
    }
  return g_steal_pointer (&filter);
}

/**
 * ballast_saved_save_filter:
 * @self: the saved things
 * @name: any text; a filter of that name is replaced
 * @filter: the rules to keep
 * @error: return location for an error
 *
 * Returns: whether it was saved
 */
gboolean
ballast_saved_save_filter (BallastSaved *self, const char *name, BallastFilter *filter, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && name != NULL && BALLAST_IS_FILTER (filter), FALSE);

  g_autoptr (BallastSavedChange) change = ballast_saved_change_begin (self->path, error);
  g_autofree char *group = change != NULL ? name_group (change->file, &filter_list, name) : NULL;
  g_autoptr (GPtrArray) rules = g_ptr_array_new ();

  if (change == NULL)
    return FALSE;

  for (guint rule = 0; rule < ballast_filter_get_n_rules (filter); rule++)
    {
      BallastFilterAction action = BALLAST_FILTER_HIDE;
      BallastFilterField field = BALLAST_FILTER_NAME;
      const char *pattern = ballast_filter_get_rule (filter, rule, &action, &field);

      g_ptr_array_add (rules, (gpointer) action_words[action]);
      g_ptr_array_add (rules, (gpointer) field_words[field]);
      g_ptr_array_add (rules, (gpointer) pattern);
    }
  set_list (change->file, &filter_list, group, rules);
  return ballast_saved_change_commit (change, error);
}

/**
 * ballast_saved_remove_filter:
 * @self: the saved things
 * @name: a filter's name
 * @error: return location for an error
 *
 * Returns: whether it was there, and is gone
 */
gboolean
ballast_saved_remove_filter (BallastSaved *self, const char *name, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && name != NULL, FALSE);

  g_autoptr (BallastSavedChange) change = ballast_saved_change_begin (self->path, error);
  g_autofree char *group = change != NULL ? name_group (change->file, &filter_list, name) : NULL;

  return change != NULL && check_filter (change->file, group, name, error) &&
         g_key_file_remove_group (change->file, group, error) && ballast_saved_change_commit (change, error);
}

typedef enum
{
  SET_IN_PLACE,
  PUT_FIRST,
  REMOVE,
} PairEdit;

/* A metric is known by its name alone, and a mapping by both its paths. */
static gboolean
edit_pairs (BallastSaved *self, const ListKind *kind, const char *name, PairEdit edit, const char *first,
            const char *second, GError **error)
{
  g_autoptr (BallastSavedChange) change = ballast_saved_change_begin (self->path, error);
  g_autofree char *group = change != NULL ? name_group (change->file, kind, name) : NULL;
  g_autoptr (GPtrArray) list = change != NULL ? get_list (self, change->file, kind, group, error) : NULL;
  guint at = 0;

  if (list == NULL)
    return FALSE;

  while (at < list->len &&
         !(g_str_equal (list->pdata[at], first) && (kind == &metric_list || g_str_equal (list->pdata[at + 1], second))))
    at += 2;
  if (at < list->len)
    g_ptr_array_remove_range (list, at, 2);

  if (edit != REMOVE)
    {
      at = edit == PUT_FIRST ? 0 : at;
      g_ptr_array_insert (list, (int) at, g_strdup (second));
      g_ptr_array_insert (list, (int) at, g_strdup (first));
    }

  if (list->len > 0)
    set_list (change->file, kind, group, list);
  else
    g_key_file_remove_group (change->file, group, NULL);
  return ballast_saved_change_commit (change, error);
}

/**
 * ballast_saved_list_metrics:
 * @self: the saved things
 * @profile: (type filename): a trial's path
 * @error: return location for an error
 *
 * Returns: (transfer full): a name and a formula for each of its derived metrics, or %NULL with @error set
 */
char **
ballast_saved_list_metrics (BallastSaved *self, const char *profile, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && profile != NULL, NULL);

  g_autofree char *path = ballast_resolve_path (profile);

  return read_list (self, &metric_list, path, error);
}

/**
 * ballast_saved_save_metric:
 * @self: the saved things
 * @profile: (type filename): a trial's path
 * @name: the metric's name
 * @formula: its formula
 * @error: return location for an error
 *
 * Adds a derived metric after the profile's others, or replaces the formula of the one with this name.
 *
 * Returns: whether it was saved
 */
gboolean
ballast_saved_save_metric (BallastSaved *self, const char *profile, const char *name, const char *formula,
                           GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && profile != NULL && name != NULL && formula != NULL, FALSE);

  g_autofree char *path = ballast_resolve_path (profile);

  return edit_pairs (self, &metric_list, path, SET_IN_PLACE, name, formula, error);
}

/**
 * ballast_saved_remove_metric:
 * @self: the saved things
 * @profile: (type filename): a trial's path
 * @name: the metric's name, which need not be saved
 * @error: return location for an error
 *
 * Returns: whether it is gone
 */
gboolean
ballast_saved_remove_metric (BallastSaved *self, const char *profile, const char *name, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && profile != NULL && name != NULL, FALSE);

  g_autofree char *path = ballast_resolve_path (profile);

  return edit_pairs (self, &metric_list, path, REMOVE, name, "", error);
}

/**
 * ballast_saved_list_mappings:
 * @self: the saved things
 * @error: return location for an error
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): a recorded and a local path for each
 *   mapping, the newest first; or %NULL with @error set
 */
char **
ballast_saved_list_mappings (BallastSaved *self, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self), NULL);

  return read_list (self, &mapping_list, "", error);
}

/**
 * ballast_saved_save_mapping:
 * @self: the saved things
 * @recorded: (type filename): a file or folder as profiles name it
 * @local: (type filename): where it is here
 * @error: return location for an error
 *
 * Returns: whether it was saved
 */
gboolean
ballast_saved_save_mapping (BallastSaved *self, const char *recorded, const char *local, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && recorded != NULL && local != NULL, FALSE);

  return edit_pairs (self, &mapping_list, "", PUT_FIRST, recorded, local, error);
}

/**
 * ballast_saved_remove_mapping:
 * @self: the saved things
 * @recorded: (type filename): the mapping's recorded path
 * @local: (type filename): its local path
 * @error: return location for an error
 *
 * Returns: whether it is gone
 */
gboolean
ballast_saved_remove_mapping (BallastSaved *self, const char *recorded, const char *local, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_SAVED (self) && recorded != NULL && local != NULL, FALSE);

  return edit_pairs (self, &mapping_list, "", REMOVE, recorded, local, error);
}
