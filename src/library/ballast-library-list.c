/* Listing a library's trials: all of them, by a path, or by the words of a search. */

#include "library/ballast-library-private.h"

#include <glib/gi18n-lib.h>

#define N_LEVELS 3
#define MAX_SUGGESTIONS 5

static const char *
get_level (BallastLibraryEntry *entry, guint level)
{
  return level == 0   ? ballast_library_entry_get_application (entry)
         : level == 1 ? ballast_library_entry_get_experiment (entry)
                      : ballast_library_entry_get_name (entry);
}

/* Names that collate alike are still kept apart, so that each application's trials lie together. */
static int
compare_entries (gconstpointer a, gconstpointer b, gpointer keys)
{
  int order = 0;

  for (guint level = 0; level < N_LEVELS && order == 0; level++)
    {
      const char *left = get_level (*(BallastLibraryEntry *const *) a, level);
      const char *right = get_level (*(BallastLibraryEntry *const *) b, level);

      order = strcmp (g_hash_table_lookup (keys, left), g_hash_table_lookup (keys, right)) ?: strcmp (left, right);
    }
  return order;
}

static void
sort_entries (GPtrArray *entries)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (guint i = 0; i < entries->len * N_LEVELS; i++)
    {
      const char *name = get_level (entries->pdata[i / N_LEVELS], i % N_LEVELS);

      if (!g_hash_table_contains (keys, name))
        g_hash_table_insert (keys, (gpointer) name, g_utf8_collate_key_for_filename (name, -1));
    }
  g_ptr_array_sort_with_data (entries, compare_entries, keys);
}

static char *
fold (const char *text)
{
  if (g_str_is_ascii (text))
    return g_ascii_strdown (text, -1);

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

/* A word of a search has lost its quotes, and so must the text. */
static gboolean
holds (const char *text, const char *word)
{
  g_autofree char *folded = fold (text);
  g_autoptr (GString) unquoted = g_string_new (folded);

  g_string_replace (unquoted, "\"", "", 0);
  return strstr (unquoted->str, word) != NULL;
}

/* A quote that is still open, as while typing, runs to the end. */
static GStrv
split_words (const char *search)
{
  g_autofree char *folded = fold (search);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autoptr (GString) word = g_string_new (NULL);

  for (const char *at = folded; *at != '\0'; at += *at != '\0')
    {
      for (gboolean is_quoted = FALSE; *at != '\0' && (is_quoted || !g_ascii_isspace (*at)); at++)
        if (*at == '"')
          is_quoted = !is_quoted;
        else
          g_string_append_c (word, *at);
      if (word->len > 0)
        g_strv_builder_add (words, word->str);
      g_string_truncate (word, 0);
    }
  return g_strv_builder_end (words);
}

static gboolean
is_in_names (BallastLibraryEntry *entry, const char *word)
{
  g_autofree char *tags = g_strjoinv ("\n", (GStrv) ballast_library_entry_get_tags (entry));
  g_autofree char *text =
      g_strconcat (get_level (entry, 0), "/", get_level (entry, 1), "/", get_level (entry, 2), "\n", tags, "\n",
                   ballast_library_entry_get_note (entry), "\n", ballast_library_entry_get_format (entry), NULL);

  return holds (text, word);
}

static gboolean
is_number (const char *word)
{
  return *word != '\0' && word[strspn (word, "0123456789")] == '\0';
}

/* Time stamps and process ids hold every short number, so a number is found only as the whole value of a named key. */
static gboolean
is_in_metadata (BallastDatabase *database, BallastLibraryEntry *entry, const char *word)
{
  if (is_number (word))
    return FALSE;

  g_autoptr (sqlite3_stmt) rows = ballast_database_query (
      database, "SELECT name, value FROM metadata WHERE trial_id = ?", "i", ballast_library_entry_get_id (entry));
  g_auto (GStrv) halves = g_strsplit (word, "=", 2);

  while (ballast_database_next_row (database, rows))
    {
      const char *value = (const char *) sqlite3_column_text (rows, 1) ?: "";
      g_autofree char *name = halves[1] != NULL ? fold ((const char *) sqlite3_column_text (rows, 0) ?: "") : NULL;

      if (holds (value, word))
        return TRUE;
      if (name != NULL && g_str_equal (name, halves[0]) &&
          (is_number (halves[1]) ? g_str_equal (value, halves[1]) : holds (value, halves[1])))
        return TRUE;
    }
  return FALSE;
}

/**
 * ballast_library_list:
 * @self: a library
 * @search: (nullable): words that each entry must have
 * @error: return location for an error
 *
 * Returns: (transfer container) (element-type BallastLibraryEntry): the entries by application, experiment and name
 */
GPtrArray *
ballast_library_list (BallastLibrary *self, const char *search, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self), NULL);

  g_autoptr (BallastDatabase) database = ballast_library_begin (self, BALLAST_DATABASE_READ);
  g_autoptr (GPtrArray) entries = ballast_library_select (database, "removed IS NULL", NULL);
  g_auto (GStrv) words = split_words (search ?: "");

  for (guint word = 0; words[word] != NULL; word++)
    for (guint i = entries->len; i-- > 0;)
      if (!is_in_names (entries->pdata[i], words[word]) && !is_in_metadata (database, entries->pdata[i], words[word]))
        g_ptr_array_remove_index_fast (entries, i);

  sort_entries (entries);
  return ballast_database_commit (database, error) ? g_steal_pointer (&entries) : NULL;
}

/**
 * ballast_library_list_removed:
 * @self: a library
 * @error: return location for an error
 *
 * Returns: (transfer container) (element-type BallastLibraryEntry): the trials that can be restored, the latest removed
 *   first
 */
GPtrArray *
ballast_library_list_removed (BallastLibrary *self, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self), NULL);

  g_autoptr (BallastDatabase) database = ballast_library_begin (self, BALLAST_DATABASE_READ);
  g_autoptr (GPtrArray) entries =
      ballast_library_select (database, "removed IS NOT NULL ORDER BY removed DESC, id DESC", NULL);

  return ballast_database_commit (database, error) ? g_steal_pointer (&entries) : NULL;
}

/**
 * ballast_library_find:
 * @self: a library
 * @fingerprint: what ballast_library_fingerprint() gave
 * @error: return location for an error
 *
 * Returns: (transfer full) (nullable): the oldest entry with that content
 */
BallastLibraryEntry *
ballast_library_find (BallastLibrary *self, const char *fingerprint, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self) && fingerprint != NULL, NULL);

  g_autoptr (BallastDatabase) database = ballast_library_begin (self, BALLAST_DATABASE_READ);
  g_autoptr (GPtrArray) entries =
      ballast_library_select (database, "removed IS NULL AND fingerprint = ? ORDER BY id LIMIT 1", fingerprint);

  return ballast_database_commit (database, error) && entries->len > 0 ? g_object_ref (entries->pdata[0]) : NULL;
}

static const char *
skip_prefix (const char *path)
{
  return g_str_has_prefix (path, BALLAST_LIBRARY_PREFIX) ? path + strlen (BALLAST_LIBRARY_PREFIX) : path;
}

/**
 * ballast_library_split_path:
 * @path: names joined by `/`, with or without %BALLAST_LIBRARY_PREFIX
 *
 * Returns: (transfer full) (array zero-terminated=1): the names, of which there is at least one
 */
char **
ballast_library_split_path (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GString) name = g_string_new (NULL);
  const char *at = skip_prefix (path);

  do
    {
      for (; *at != '\0' && *at != '/'; at++)
        g_string_append_c (name, *at == '\\' && (at[1] == '/' || at[1] == '\\') ? *++at : *at);
      g_strv_builder_add (names, g_strstrip (name->str));
      g_string_truncate (name, 0);
    }
  while (*at != '\0' && *++at != '\0');
  return g_strv_builder_end (names);
}

static guint
count_shared_levels (BallastLibraryEntry *entry, char **names)
{
  guint level = 0;

  while (level < N_LEVELS && names[level] != NULL && g_str_equal (names[level], get_level (entry, level)))
    level++;
  return level;
}

/* People also leave the slashes within a name as they are. */
static gboolean
is_spelled_plainly (BallastLibraryEntry *entry, const char *path)
{
  g_autofree char *plain = g_strjoin ("/", get_level (entry, 0), get_level (entry, 1), get_level (entry, 2), NULL);

  return g_str_equal (plain, skip_prefix (path));
}

static void
refuse_path (BallastLibrary *self, const char *path, const char *message, GPtrArray *suggestions, GError **error)
{
  g_autofree char *file = g_filename_display_name (ballast_library_get_path (self));
  g_autofree char *shown = g_utf8_make_valid (skip_prefix (path), -1);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, message, shown);
  for (guint i = 0; i < MIN (suggestions->len, MAX_SUGGESTIONS); i++)
    g_string_append_printf (text, "\n  %s", ballast_library_entry_get_path (suggestions->pdata[i]));
  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, "%s: %s%s", file, text->str,
               suggestions->len > MAX_SUGGESTIONS ? "\n  …" : "");
}

static int
rate_likeness (BallastLibraryEntry *entry, char **names)
{
  int rating = 0;

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *word = fold (names[i]);

      rating += holds (ballast_library_entry_get_path (entry), word) ? (int) strlen (word) : 0;
    }
  return rating + (int) count_shared_levels (entry, names);
}

static int
compare_likeness (gconstpointer a, gconstpointer b, gpointer names)
{
  return rate_likeness (*(BallastLibraryEntry *const *) b, names) -
         rate_likeness (*(BallastLibraryEntry *const *) a, names);
}

/**
 * ballast_library_list_path:
 * @self: a library
 * @path: an application, an experiment or a trial, with or without %BALLAST_LIBRARY_PREFIX
 * @is_removed: whether to look among the removed trials
 * @error: return location for an error, which lists the nearest names
 *
 * Returns: (transfer container) (element-type BallastLibraryEntry): its entries, of which there is at least one
 */
GPtrArray *
ballast_library_list_path (BallastLibrary *self, const char *path, gboolean is_removed, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self) && path != NULL, NULL);

  g_autoptr (GPtrArray) all =
      is_removed ? ballast_library_list_removed (self, error) : ballast_library_list (self, NULL, error);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (GStrv) names = ballast_library_split_path (path);

  if (all == NULL)
    return NULL;

  for (guint i = 0; i < all->len; i++)
    if (names[count_shared_levels (all->pdata[i], names)] == NULL)
      g_ptr_array_add (found, g_object_ref (all->pdata[i]));
  if (found->len > 0)
    return g_steal_pointer (&found);

  for (guint i = 0; i < all->len; i++)
    if (is_spelled_plainly (all->pdata[i], path))
      g_ptr_array_add (found, g_object_ref (all->pdata[i]));
  if (found->len == 1)
    return g_steal_pointer (&found);

  g_ptr_array_sort_with_data (all, compare_likeness, names);
  if (found->len > 1)
    refuse_path (self, path, _ ("“%s” could be any of:"), found, error);
  else if (is_removed)
    refuse_path (self, path,
                 all->len > 0 ? _ ("No removed trial is “%s”. The nearest are:")
                              : _ ("No removed trial is “%s”: there is none."),
                 all, error);
  else
    refuse_path (self, path,
                 all->len > 0 ? _ ("The library has no “%s”. The nearest are:")
                              : _ ("The library has no “%s”: it is empty."),
                 all, error);
  return NULL;
}

/**
 * ballast_library_lookup:
 * @self: a library
 * @path: `APPLICATION/EXPERIMENT/TRIAL`, with or without %BALLAST_LIBRARY_PREFIX
 * @error: return location for an error, which lists the nearest names
 *
 * Returns: (transfer full): the entry, or %NULL with @error set
 */
BallastLibraryEntry *
ballast_library_lookup (BallastLibrary *self, const char *path, GError **error)
{
  g_return_val_if_fail (BALLAST_IS_LIBRARY (self) && path != NULL, NULL);

  g_autoptr (GPtrArray) entries = ballast_library_list_path (self, path, FALSE, error);
  g_auto (GStrv) names = ballast_library_split_path (path);

  if (entries == NULL)
    return NULL;
  if (g_strv_length (names) >= N_LEVELS)
    return g_object_ref (entries->pdata[0]);

  refuse_path (self, path, _ ("“%s” is not one trial. It holds:"), entries, error);
  return NULL;
}
