/* "ballast-cli library": its actions, and what they share. */

#include "cli/ballast-library-command.h"

#include "cli/ballast-terminal.h"

#include <glib/gi18n.h>
#include <signal.h>

static const struct
{
  const char *name;
  const char *usage;
  const char *summary;
  gboolean (*run) (BallastLibraryCall *call, GError **error);
} actions[] = {
  { "add", N_ ("PROFILE…"), N_ ("Store profiles, under --application and --experiment"), ballast_run_library_add },
  { "import", N_ ("PATH…"), N_ ("Find the trials in folders and archives, name them and store them"),
    ballast_run_library_import },
  { "list", N_ ("[PLACE]"), N_ ("List the stored trials"), ballast_run_library_list },
  { "search", N_ ("WORD…"), N_ ("List the trials with these words in names, tags, note or metadata"),
    ballast_run_library_search },
  { "export", N_ ("TRIAL -o FILE.ppk"), N_ ("Write a trial as one file"), ballast_run_library_export },
  { "rename", N_ ("PLACE NAME"), N_ ("Give it another name"), ballast_run_library_rename },
  { "move", N_ ("PLACE TARGET"), N_ ("Move it to another application or experiment"), ballast_run_library_move },
  { "tag", N_ ("PLACE TAG…"), N_ ("Tag its trials"), ballast_run_library_tag },
  { "note", N_ ("TRIAL [TEXT]"), N_ ("Show or set a trial’s note"), ballast_run_library_note },
  { "derive", N_ ("TRIAL [NAME=FORMULA…]"), N_ ("Show or add a trial’s derived metrics"), ballast_run_library_derive },
  { "remove", N_ ("PLACE…"), N_ ("Remove trials; they can be restored for 30 days"), ballast_run_library_remove },
  { "restore", N_ ("PLACE…"), N_ ("Bring removed trials back"), ballast_run_library_restore },
  { "purge", NULL, N_ ("Delete the removed trials for good, and free their space"), ballast_run_library_purge },
};

static void
call_clear (BallastLibraryCall *self)
{
  g_object_unref (self->library);
  for (guint i = 0; i < G_N_ELEMENTS (self->names); i++)
    g_free (self->names[i]);
  g_free (self->place);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastLibraryCall, call_clear)

void
ballast_library_call_add_names (BallastLibraryCall *self)
{
  const GOptionEntry entries[] = {
    { "application", 0, 0, G_OPTION_ARG_FILENAME, &self->names[0], N_ ("The application’s name"), N_ ("NAME") },
    { "experiment", 0, 0, G_OPTION_ARG_FILENAME, &self->names[1], N_ ("The experiment’s name"), N_ ("NAME") },
    { "trial", 0, 0, G_OPTION_ARG_FILENAME, &self->names[2], N_ ("The trial’s name"), N_ ("NAME") },
  };

  g_array_append_vals (self->command->shared_entries, entries, G_N_ELEMENTS (entries));
}

static gboolean
check_count (BallastLibraryCall *self, guint count, guint least, guint most, GError **error)
{
  g_autofree char *message = g_strdup_printf (_ ("Call it as: %s %s"), g_get_prgname (), self->command->usage);

  return (count >= least && count <= most) || ballast_refuse_call (error, message);
}

gboolean
ballast_library_call_parse_words (BallastLibraryCall *self, const GOptionEntry *entries, guint least, guint most,
                                  GError **error)
{
  if (!ballast_command_parse (self->command, entries, error))
    return FALSE;
  self->words = self->command->profiles;
  return check_count (self, g_strv_length (self->words), least, most, error);
}

gboolean
ballast_library_call_parse (BallastLibraryCall *self, const GOptionEntry *entries, guint least, guint most,
                            GError **error)
{
  ballast_library_call_add_names (self);
  if (!ballast_library_call_parse_words (self, entries, 0, G_MAXUINT, error))
    return FALSE;
  if ((self->names[2] != NULL && self->names[1] == NULL) || (self->names[1] != NULL && self->names[0] == NULL))
    return ballast_refuse_call (error, _ ("--trial needs --experiment, and --experiment needs --application."));

  if (self->names[0] != NULL)
    self->place = ballast_library_join_path (self->names[0], self->names[1], self->names[2]);
  else if (self->words[0] != NULL)
    self->place = g_strdup (*self->words++);
  return check_count (self, (self->place != NULL) + g_strv_length (self->words), least, most, error);
}

BallastLibraryEntry *
ballast_library_call_lookup (BallastLibraryCall *self, GError **error)
{
  return ballast_library_lookup (self->library, self->place, error);
}

static void
print_actions (void)
{
  g_autoptr (BallastLibrary) library = ballast_library_dup_default ();
  g_autofree char *path = g_filename_display_name (ballast_library_get_path (library));

  ballast_print_line ("%s", _ ("Usage: ballast-cli library ACTION [OPTION…]"));
  ballast_print_line ("%s", "");
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    ballast_print_line ("  %-8s %s", actions[i].name, _ (actions[i].summary));
  ballast_print_line ("%s", "");
  ballast_print_paragraph (_ ("A TRIAL is APPLICATION/EXPERIMENT/TRIAL, and a PLACE is that or its beginning. Other "
                              "commands take library:APPLICATION/EXPERIMENT/TRIAL for a PROFILE."));
  ballast_print_line (_ ("The library is %s; BALLAST_LIBRARY names another."), path);
}

gboolean
ballast_run_library (BallastCommand *command, GError **error)
{
  const char *word = command->arguments[1];
  const char *names[G_N_ELEMENTS (actions) + 1] = { NULL };
  guint action = 0;

  if (word == NULL)
    return ballast_refuse_call (error, _ ("Say what to do, such as add, list, remove or export."));
  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, word))
    {
      print_actions ();
      return TRUE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    names[i] = actions[i].name;
  /* Translators: the subject of "%s cannot be “%s”. It takes one of: %s." */
  if (!ballast_parse_choice (_ ("The action"), word, names, &action, error))
    return FALSE;

  g_auto (BallastLibraryCall) call = { command, ballast_library_dup_default () };
  g_autofree char *program = g_strconcat (g_get_prgname (), " ", actions[action].name, NULL);
  g_auto (GStrv) all = command->arguments;

  /* A limit on the size of files is then an error like a full disk, and does not end the program. */
  (void) signal (SIGXFSZ, SIG_IGN);
  g_set_prgname (program);
  command->arguments = g_strdupv (all + 1);
  command->operands = BALLAST_OPERANDS_OWN;
  command->usage = actions[action].usage != NULL ? _ (actions[action].usage) : "";
  command->summary = _ (actions[action].summary);
  return actions[action].run (&call, error);
}
