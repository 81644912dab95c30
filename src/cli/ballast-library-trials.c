/* The actions of "ballast-cli library" that bring trials in, list them and take them out. */

#include "cli/ballast-library-command.h"
#include "cli/ballast-terminal.h"
#include "cli/ballast-waiting.h"

#include <glib/gi18n.h>
#include <math.h>

static void
write_tags (BallastRecords *records, BallastOutputFormat format, const char *const *tags)
{
  g_autofree char *joined = g_strjoinv (", ", (GStrv) tags);

  if (format == BALLAST_OUTPUT_CSV)
    {
      ballast_records_put_text (records, "tags", joined);
      return;
    }

  ballast_records_begin_list (records, "tags", "");
  for (guint i = 0; tags[i] != NULL; i++)
    ballast_records_put_text (records, NULL, tags[i]);
  ballast_records_end_list (records);
}

static void
write_records (GPtrArray *entries, BallastOutputFormat format)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);

  ballast_records_begin_list (records, "trials",
                              "application,experiment,trial,path,format,threads,added,size,origin,tags,note");
  for (guint i = 0; i < entries->len; i++)
    {
      BallastLibraryEntry *entry = entries->pdata[i];
      guint n_threads = ballast_library_entry_get_n_threads (entry);
      g_autofree char *added = g_date_time_format (ballast_library_entry_get_date (entry), "%FT%TZ");

      ballast_records_begin_row (records);
      ballast_records_put_text (records, "application", ballast_library_entry_get_application (entry));
      ballast_records_put_text (records, "experiment", ballast_library_entry_get_experiment (entry));
      ballast_records_put_text (records, "trial", ballast_library_entry_get_name (entry));
      ballast_records_put_text (records, "path", ballast_library_entry_get_path (entry));
      ballast_records_put_text (records, "format", ballast_library_entry_get_format (entry));
      ballast_records_put_number (records, "threads", n_threads > 0 ? (double) n_threads : NAN);
      ballast_records_put_text (records, "added", added);
      ballast_records_put_number (records, "size", (double) ballast_library_entry_get_size (entry));
      ballast_records_put_text (records, "origin", ballast_library_entry_get_origin (entry));
      write_tags (records, format, ballast_library_entry_get_tags (entry));
      ballast_records_put_text (records, "note", ballast_library_entry_get_note (entry));
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

void
ballast_library_call_report (BallastLibraryCall *self, GPtrArray *entries, const char *format)
{
  if (self->command->format != BALLAST_OUTPUT_TABLE)
    write_records (entries, self->command->format);
  else
    for (guint i = 0; i < entries->len; i++)
      ballast_print_line (format, ballast_library_entry_get_path (entries->pdata[i]));
}

static void
print_table (GPtrArray *entries)
{
  const char *titles[] = { _ ("Trial"), _ ("Threads"), _ ("Format"), C_ ("date", "Added"), C_ ("in bytes", "Size"),
                           _ ("Tags"),  _ ("Note") };
  g_autoptr (BallastColumns) columns = ballast_columns_new ("lrllrll");

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    ballast_columns_add (columns, titles[i]);
  for (guint i = 0; i < entries->len; i++)
    {
      BallastLibraryEntry *entry = entries->pdata[i];
      guint n_threads = ballast_library_entry_get_n_threads (entry);
      g_autoptr (GDateTime) added = g_date_time_to_local (ballast_library_entry_get_date (entry));

      ballast_columns_add (columns, ballast_library_entry_get_path (entry));
      ballast_columns_take (columns, n_threads > 0 ? g_strdup_printf ("%'u", n_threads) : g_strdup (""));
      ballast_columns_add (columns, ballast_library_entry_get_format (entry));
      ballast_columns_take (columns, g_date_time_format (added ?: ballast_library_entry_get_date (entry), "%F %R"));
      ballast_columns_take (columns, g_format_size (ballast_library_entry_get_size (entry)));
      ballast_columns_take (columns, g_strjoinv (", ", (GStrv) ballast_library_entry_get_tags (entry)));
      ballast_columns_add (columns, ballast_library_entry_get_note (entry));
    }
  ballast_columns_print (columns);
}

/* Takes @entries, which are NULL after an error. */
static gboolean
show_entries (BallastLibraryCall *call, GPtrArray *entries, const char *if_none)
{
  g_autoptr (GPtrArray) owned = entries;

  if (entries == NULL)
    return FALSE;
  if (call->command->format != BALLAST_OUTPUT_TABLE)
    write_records (entries, call->command->format);
  else if (entries->len > 0)
    print_table (entries);
  else
    ballast_print_line ("%s", if_none);
  return TRUE;
}

gboolean
ballast_run_library_list (BallastLibraryCall *call, GError **error)
{
  gboolean is_removed = FALSE;
  const GOptionEntry entries[] = {
    { "removed", 0, 0, G_OPTION_ARG_NONE, &is_removed, N_ ("List the trials that can be restored"), NULL },
    { NULL },
  };

  if (!ballast_library_call_parse (call, entries, 0, 1, error))
    return FALSE;
  if (call->place != NULL)
    return show_entries (call, ballast_library_list_path (call->library, call->place, is_removed, error), "");
  if (is_removed)
    return show_entries (call, ballast_library_list_removed (call->library, error), _ ("No trial has been removed."));
  return show_entries (call, ballast_library_list (call->library, NULL, error),
                       _ ("The library is empty. “ballast-cli library add” stores a profile in it."));
}

gboolean
ballast_run_library_search (BallastLibraryCall *call, GError **error)
{
  if (!ballast_library_call_parse_words (call, (const GOptionEntry[]){ { NULL } }, 1, G_MAXUINT, error))
    return FALSE;

  /* What the shell kept together stays together. */
  g_autofree char *joined = g_strjoinv ("\" \"", call->words);
  g_autofree char *search = g_strconcat ("\"", joined, "\"", NULL);

  return show_entries (call, ballast_library_list (call->library, search, error), _ ("No trial matches."));
}

typedef struct
{
  BallastLibraryCall *call;
  BallastTrial *trial;
  BallastProgress *progress;
} Storing;

static void
store_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Storing *storing = data;
  char **names = storing->call->names;
  /* A slash, as in "run/trace", would have to be escaped in every reference; a line break is refused. */
  g_autofree char *own_name = g_strdelimit (g_strdup (ballast_trial_get_name (storing->trial)), "/\t\r\n", '-');
  GError *error = NULL;
  BallastLibraryEntry *entry = ballast_library_add (storing->call->library, storing->trial, names[0], names[1],
                                                    names[2] ?: own_name, storing->progress, NULL, &error);

  if (entry != NULL)
    g_task_return_pointer (task, entry, g_object_unref);
  else
    g_task_return_error (task, error);
}

static BallastLibraryEntry *
store (BallastLibraryCall *call, GError **error)
{
  if (!ballast_command_open (call->command, error))
    return NULL;

  g_autoptr (BallastTrial) trial = g_steal_pointer (&call->command->trial);
  g_autoptr (BallastProgress) progress = ballast_progress_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, ballast_keep_result, (gpointer) &result);
  Storing storing = { call, trial, progress };

  g_task_set_task_data (task, &storing, NULL);
  g_task_run_in_thread (task, store_in_thread);
  ballast_wait_for_result (&result, _ ("Storing…"), progress);
  return g_task_propagate_pointer (task, error);
}

static void
notice_twin (BallastLibraryCall *call, BallastLibraryEntry *entry)
{
  g_autoptr (BallastLibraryEntry) twin =
      ballast_library_find (call->library, ballast_library_entry_get_fingerprint (entry), NULL);

  if (twin == NULL || ballast_library_entry_get_id (twin) == ballast_library_entry_get_id (entry))
    return;

  g_autofree char *notice =
      g_strdup_printf (_ ("The same trial was already stored as %s."), ballast_library_entry_get_path (twin));

  ballast_command_print_notice (call->command, notice);
}

static gboolean
add_one (BallastLibraryCall *call, char **tags, const char *note, GPtrArray *added, GError **error)
{
  g_autoptr (BallastLibraryEntry) entry = store (call, error);

  if (entry == NULL)
    return FALSE;

  gint64 id = ballast_library_entry_get_id (entry);
  gboolean has_worked =
      (tags == NULL || ballast_library_set_tags (call->library, id, (const char *const *) tags, error)) &&
      (note == NULL || ballast_library_set_note (call->library, id, note, error));

  notice_twin (call, entry);
  g_ptr_array_add (added, ballast_library_lookup (call->library, ballast_library_entry_get_path (entry), NULL)
                              ?: g_object_ref (entry));
  return has_worked;
}

gboolean
ballast_run_library_add (BallastLibraryCall *call, GError **error)
{
  g_auto (GStrv) tags = NULL;
  g_autofree char *note = NULL;
  const GOptionEntry entries[] = {
    { "tag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &tags, N_ ("Give it this tag; repeatable"), N_ ("TAG") },
    { "note", 0, 0, G_OPTION_ARG_FILENAME, &note, N_ ("Give it this note"), N_ ("TEXT") },
    { NULL },
  };
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_failed = 0;

  ballast_library_call_add_names (call);
  if (!ballast_library_call_parse_words (call, entries, 1, G_MAXUINT, error))
    return FALSE;

  guint n_profiles = g_strv_length (call->words);

  if (call->names[0] == NULL || call->names[1] == NULL)
    return ballast_refuse_call (error, _ ("Say where it belongs, with --application and --experiment."));
  if (call->names[2] != NULL && n_profiles > 1)
    return ballast_refuse_call (error, _ ("--trial names one profile. Without it, each keeps its own name."));
  for (guint i = 0; tags != NULL && tags[i] != NULL; i++)
    if (!ballast_library_check_name (tags[i], error))
      return FALSE;

  /* One bad profile does not stop the others. */
  for (guint i = 0; i < n_profiles; i++)
    {
      g_autoptr (GError) cause = NULL;

      call->command->profile = call->words[i];
      if (add_one (call, tags, note, added, n_profiles > 1 ? &cause : error))
        continue;
      if (cause != NULL)
        ballast_print_error (cause->message);
      n_failed++;
    }

  if (added->len > 0)
    ballast_library_call_report (call, added, _ ("Added %s"));
  if (n_failed > 0 && n_profiles > 1)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 ngettext ("%u of the profiles failed.", "%u of the profiles failed.", n_failed), n_failed);
  return n_failed == 0;
}

gboolean
ballast_run_library_export (BallastLibraryCall *call, GError **error)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file to write"), N_ ("FILE.ppk") },
    { NULL },
  };

  call->command->has_no_format = TRUE;
  if (!ballast_library_call_parse (call, entries, 1, 1, error))
    return FALSE;
  if (output == NULL)
    return ballast_refuse_call (error, _ ("Name the file to write with -o FILE.ppk."));

  g_autoptr (BallastLibraryEntry) entry = ballast_library_call_lookup (call, error);

  if (entry == NULL)
    return FALSE;

  /* The command may name the profile in an error after the entry is gone. */
  call->command->profile = g_intern_string (ballast_library_entry_get_path (entry));
  call->command->operands = BALLAST_OPERANDS_ONE;
  return ballast_command_open (call->command, error) &&
         ballast_command_pack (call->command, output, NULL, BALLAST_PACK_DEFAULT, error);
}
