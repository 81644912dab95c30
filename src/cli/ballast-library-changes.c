/* The actions of "ballast-cli library" that change what it says about its trials. */

#include "cli/ballast-library-command.h"
#include "cli/ballast-terminal.h"

#include <glib/gi18n.h>

#define N_LEVELS 3

static const GOptionEntry no_entries[] = { { NULL } };

static guint
count_levels (const char *place)
{
  g_auto (GStrv) names = ballast_library_split_path (place);

  return MIN (g_strv_length (names), N_LEVELS);
}

/* Gives the call's place these names, of which NULL ones stay. */
static gboolean
relocate (BallastLibraryCall *call, const char *const *to, GError **error)
{
  g_autoptr (GPtrArray) entries = ballast_library_list_path (call->library, call->place, FALSE, error);

  if (entries == NULL)
    return FALSE;

  BallastLibraryEntry *first = entries->pdata[0];
  const char *application = ballast_library_entry_get_application (first);

  switch (count_levels (call->place))
    {
    case 1:
      return ballast_library_rename_application (call->library, application, to[0], error);
    case 2:
      return ballast_library_move_experiment (call->library, application, ballast_library_entry_get_experiment (first),
                                              to[0], to[1], error);
    default:
      return ballast_library_move (call->library, ballast_library_entry_get_id (first), to[0], to[1], to[2], error);
    }
}

gboolean
ballast_run_library_rename (BallastLibraryCall *call, GError **error)
{
  const char *to[N_LEVELS] = { NULL };

  call->command->has_no_format = TRUE;
  if (!ballast_library_call_parse (call, no_entries, 2, 2, error))
    return FALSE;
  if (g_str_has_prefix (call->words[0], BALLAST_LIBRARY_PREFIX))
    return ballast_refuse_call (error, _ ("Give the new name alone, or use “move” for a whole path."));

  to[count_levels (call->place) - 1] = call->words[0];
  return relocate (call, to, error);
}

gboolean
ballast_run_library_move (BallastLibraryCall *call, GError **error)
{
  const char *to[N_LEVELS] = { NULL };

  call->command->has_no_format = TRUE;
  if (!ballast_library_call_parse (call, no_entries, 2, 2, error))
    return FALSE;

  g_auto (GStrv) names = ballast_library_split_path (call->words[0]);

  if (g_strv_length (names) > count_levels (call->place))
    return ballast_refuse_call (error,
                                _ ("The target has more names than what is moved. Write a name’s own / as \\/."));

  for (guint i = 0; names[i] != NULL; i++)
    to[i] = names[i];
  return relocate (call, to, error);
}

gboolean
ballast_run_library_tag (BallastLibraryCall *call, GError **error)
{
  gboolean removes = FALSE;
  const GOptionEntry options[] = {
    { "remove", 0, 0, G_OPTION_ARG_NONE, &removes, N_ ("Take these tags away"), NULL },
    { NULL },
  };

  call->command->has_no_format = TRUE;
  if (!ballast_library_call_parse (call, options, 2, G_MAXUINT, error))
    return FALSE;

  g_autoptr (GPtrArray) entries = ballast_library_list_path (call->library, call->place, FALSE, error);
  const char *const *tags = (const char *const *) call->words;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    if (!ballast_library_change_tags (call->library, ballast_library_entry_get_id (entries->pdata[i]),
                                      removes ? NULL : tags, removes ? tags : NULL, error))
      return FALSE;
  return entries != NULL;
}

gboolean
ballast_run_library_note (BallastLibraryCall *call, GError **error)
{
  call->command->has_no_format = TRUE;

  g_autoptr (BallastLibraryEntry) entry =
      ballast_library_call_parse (call, no_entries, 1, 2, error) ? ballast_library_call_lookup (call, error) : NULL;

  if (entry == NULL)
    return FALSE;
  if (call->words[0] != NULL)
    return ballast_library_set_note (call->library, ballast_library_entry_get_id (entry), call->words[0], error);

  g_auto (GStrv) lines = g_strsplit (ballast_library_entry_get_note (entry), "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    ballast_print_line ("%s", lines[i]);
  return TRUE;
}

/* The formula is tried on the trial first, so that a mistake is not kept. */
static gboolean
add_metric (BallastLibraryCall *call, gint64 id, const char *definition, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (definition, -1);
  g_auto (GStrv) halves = g_strsplit (valid, "=", 2);

  if (g_strv_length (halves) != 2)
    return ballast_refuse_call (error, _ ("Write a derived metric as NAME=FORMULA."));

  g_autoptr (BallastTrial) trial = ballast_library_open_trial (call->library, id, NULL, error);
  g_autoptr (BallastTrial) derived =
      trial != NULL ? ballast_trial_derive (trial, halves[0], halves[1], NULL, error) : NULL;

  if (derived == NULL)
    return FALSE;

  g_autofree char *formula = ballast_trial_spell_out_formula (trial, halves[1]);

  return ballast_library_save_metric (call->library, id, g_strstrip (halves[0]), formula, error);
}

static gboolean
remove_metric (BallastLibraryCall *call, gint64 id, char **pairs, const char *name, GError **error)
{
  for (guint i = 0; pairs[i] != NULL; i += 2)
    if (g_str_equal (pairs[i], name))
      return ballast_library_remove_metric (call->library, id, name, error);

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_NOT_FOUND, _ ("%s has no derived metric “%s”."), call->place, name);
  return FALSE;
}

gboolean
ballast_run_library_derive (BallastLibraryCall *call, GError **error)
{
  gboolean removes = FALSE;
  const GOptionEntry options[] = {
    { "remove", 0, 0, G_OPTION_ARG_NONE, &removes, N_ ("Remove the derived metrics with these names"), NULL },
    { NULL },
  };

  call->command->has_no_format = TRUE;

  g_autoptr (BallastLibraryEntry) entry = ballast_library_call_parse (call, options, 1, G_MAXUINT, error)
                                              ? ballast_library_call_lookup (call, error)
                                              : NULL;
  gint64 id = entry != NULL ? ballast_library_entry_get_id (entry) : 0;
  g_auto (GStrv) pairs = entry != NULL ? ballast_library_list_metrics (call->library, id, error) : NULL;

  if (pairs == NULL)
    return FALSE;

  for (guint i = 0; call->words[0] == NULL && pairs[i] != NULL; i += 2)
    ballast_print_line ("%s=%s", pairs[i], pairs[i + 1]);
  for (char **word = call->words; *word != NULL; word++)
    if (!(removes ? remove_metric (call, id, pairs, *word, error) : add_metric (call, id, *word, error)))
      return FALSE;
  return TRUE;
}

/* The trials of all the call's places. Of removed ones with the same name, that is the latest. */
static GPtrArray *
gather (BallastLibraryCall *call, gboolean is_removed, gboolean takes_groups, GError **error)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint word = 0; word <= g_strv_length (call->words); word++)
    {
      const char *place = word == 0 ? call->place : call->words[word - 1];
      g_autoptr (GPtrArray) entries = ballast_library_list_path (call->library, place, is_removed, error);

      if (entries == NULL)
        return NULL;
      if (!takes_groups && count_levels (place) < N_LEVELS)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("“%s” is not one trial. To remove all that it holds, add --recursive."), place);
          return NULL;
        }

      for (guint i = 0; i < entries->len; i++)
        if (!g_hash_table_contains (paths, ballast_library_entry_get_path (entries->pdata[i])))
          {
            g_hash_table_add (paths, (gpointer) ballast_library_entry_get_path (entries->pdata[i]));
            g_ptr_array_add (all, g_object_ref (entries->pdata[i]));
          }
    }
  return g_steal_pointer (&all);
}

static gboolean
remove_or_restore (BallastLibraryCall *call, gboolean restores, gboolean takes_groups, GError **error)
{
  g_autoptr (GPtrArray) entries = gather (call, restores, takes_groups, error);

  if (entries == NULL)
    return FALSE;

  g_autofree gint64 *ids = g_new (gint64, entries->len);

  for (guint i = 0; i < entries->len; i++)
    ids[i] = ballast_library_entry_get_id (entries->pdata[i]);
  if (!(restores ? ballast_library_restore : ballast_library_remove) (call->library, ids, entries->len, error))
    return FALSE;

  ballast_library_call_report (call, entries, restores ? _ ("Restored %s") : _ ("Removed %s"));
  return TRUE;
}

gboolean
ballast_run_library_remove (BallastLibraryCall *call, GError **error)
{
  gboolean is_recursive = FALSE;
  const GOptionEntry options[] = {
    { "recursive", 'r', 0, G_OPTION_ARG_NONE, &is_recursive, N_ ("Remove whole applications or experiments"), NULL },
    { NULL },
  };

  return ballast_library_call_parse (call, options, 1, G_MAXUINT, error) &&
         remove_or_restore (call, FALSE, is_recursive, error);
}

gboolean
ballast_run_library_restore (BallastLibraryCall *call, GError **error)
{
  return ballast_library_call_parse (call, no_entries, 1, G_MAXUINT, error) &&
         remove_or_restore (call, TRUE, TRUE, error);
}

gboolean
ballast_run_library_purge (BallastLibraryCall *call, GError **error)
{
  g_autoptr (GPtrArray) entries = ballast_library_call_parse_words (call, no_entries, 0, 0, error)
                                      ? ballast_library_list_removed (call->library, error)
                                      : NULL;

  if (entries == NULL || !ballast_library_purge (call->library, error))
    return FALSE;
  ballast_library_call_report (call, entries, _ ("Deleted %s"));
  return TRUE;
}
