#include "cli/ballast-command.h"
#include "cli/ballast-terminal.h"
#include "model/ballast-locale-private.h"

#include <glib/gi18n.h>

static gboolean
store (BallastTrial *trial, char **names, GError **error)
{
  g_autoptr (BallastLibrary) library = ballast_library_dup_default ();
  g_autoptr (BallastLibraryEntry) entry =
      ballast_library_add (library, trial, names[0], names[1], names[2], NULL, NULL, error);

  return entry != NULL;
}

/* The merged trial repeats the notices of its runs, so they are not printed as each is opened. */
static BallastTrial *
merge_profiles (char **profiles, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; profiles[i] != NULL; i++)
    {
      BallastTrial *run = ballast_trial_open (profiles[i], NULL, NULL, error);

      if (run == NULL)
        return NULL;
      g_ptr_array_add (runs, run);
    }
  return ballast_trial_merge ((BallastTrial **) runs->pdata, runs->len, error);
}

gboolean
ballast_run_merge (BallastCommand *command, GError **error)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The .ppk file to write, or library:APPLICATION/EXPERIMENT/TRIAL"), N_ ("TARGET") },
    { NULL },
  };

  command->has_no_format = TRUE;
  command->operands = BALLAST_OPERANDS_SEVERAL;
  if (!ballast_command_parse (command, entries, error))
    return FALSE;

  g_auto (GStrv) names =
      output != NULL && g_str_has_prefix (output, BALLAST_LIBRARY_PREFIX) ? ballast_library_split_path (output) : NULL;

  if (output == NULL || (names != NULL && g_strv_length (names) != 3))
    return ballast_refuse_call (error,
                                _ ("Name the result with -o FILE.ppk or -o library:APPLICATION/EXPERIMENT/TRIAL."));

  /* The library keeps the notices, for readers of any language. */
  if (names != NULL)
    ballast_locale_make_plain ();

  g_autoptr (BallastTrial) merged = merge_profiles (command->profiles, error);

  if (merged == NULL)
    return FALSE;
  for (const char *const *notice = ballast_trial_get_notices (merged); *notice != NULL; notice++)
    ballast_print_notice (*notice);
  if (names != NULL)
    return store (merged, names, error);

  command->trial = g_steal_pointer (&merged);
  return ballast_command_pack (command, output, NULL, BALLAST_PACK_DEFAULT, error);
}
